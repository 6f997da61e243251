/* Drawing looks and actors. */
#include "kinds/level2d/scene.h"

const DioFrame *dio_look_frame(const DioLooks *looks, const DioLook *look) {
    DioFrameShare shares[DIO_MOST_SHARES];
    if (!look || !look->machine) return NULL;
    return dio_animator_shares(looks->animators, look->animator, shares)
               ? shares->frame
               : dio_machine_first_frame(look->machine);
}

void dio_look_draw(const DioLooks *looks, const DioLook *look, DioAnimator animator, DioPlace place,
                   DioColor tint, const DioView *view) {
    if (!look || !look->machine) return;
    DioFrameShare shares[DIO_MOST_SHARES] = {{dio_machine_first_frame(look->machine), 1}};
    if (!animator) animator = look->animator;
    dio_draw_mix(view->list, shares, animator ? dio_animator_shares(looks->animators, animator, shares) : 1,
                 place, tint);
}

static DioVec2 with_length(DioVec2 way, double length) {
    return dio_scale(way, length / dio_length(way));
}

void dio_look_repeat(const DioLooks *looks, const DioLook *look, DioPlace place, DioColor tint,
                     const DioView *view) {
    const DioFrame *frame = dio_look_frame(looks, look);
    if (!frame || dio_cross(place.across, place.down) == 0) return;
    DioVec2 far = dio_add(place.corner, place.across);
    const DioVec2 corners[] = {place.corner, far, dio_add(far, place.down),
                               dio_add(place.corner, place.down)};
    DioPlace copy = {place.corner,
                     look->fits_across ? place.across
                                       : with_length(place.across, look->size.x * view->scale.x),
                     with_length(place.down, look->size.y * fabs(view->scale.y))};
    bool anchored = look->anchored && place.across.y == 0;
    if (anchored) copy.corner = view->origin;
    dio_draw_pattern(view->list, frame, corners, copy, tint);
    const DioFrame *cap = dio_look_frame(looks, look->cap);
    if (!cap) return;
    copy.down = with_length(place.down, look->cap->size.y * fabs(view->scale.y));
    if (anchored) copy.corner.y = place.corner.y;
    DioVec2 down = dio_length(copy.down) < dio_length(place.down) ? copy.down : place.down;
    const DioVec2 row[] = {place.corner, far, dio_add(far, down), dio_add(place.corner, down)};
    dio_draw_pattern(view->list, cap, row, copy, tint);
}

static DioPlace upright_copy(const DioLook *look, DioVec2 corner, const DioView *view) {
    return (DioPlace){corner, {look->size.x * view->scale.x, 0}, {0, look->size.y * fabs(view->scale.y)}};
}

void dio_look_fill(const DioLooks *looks, const DioLook *look, const DioVec2 corners[4],
                   const DioView *view) {
    const DioFrame *frame = dio_look_frame(looks, look);
    DioVec2 shape[4];
    for (int i = 0; i < 4; i++) shape[i] = dio_view_point(view, corners[i]);
    if (frame) dio_draw_pattern(view->list, frame, shape, upright_copy(look, view->origin, view), DIO_WHITE);
}

/* A gentle line shears the strip, so that its columns stay upright and meet the next line's. */
void dio_look_line(const DioLooks *looks, const DioLook *look, DioVec2 from, DioVec2 to,
                   const DioView *view) {
    const DioFrame *frame = dio_look_frame(looks, look);
    from = dio_view_point(view, from);
    to = dio_view_point(view, to);
    DioVec2 way = dio_sub(to, from);
    if (!frame || dio_length(way) == 0) return;
    DioPlace copy = upright_copy(look, from, view);
    if (2 * way.x > fabs(way.y)) {
        copy.across.y = copy.across.x * way.y / way.x;
        copy.corner = dio_along(from, way, (view->origin.x - from.x) / way.x);
    } else {
        copy = (DioPlace){from, with_length(way, copy.across.x), with_length(dio_right_of(way), copy.down.y)};
    }
    const DioVec2 corners[] = {from, to, dio_add(to, copy.down), dio_add(from, copy.down)};
    dio_draw_pattern(view->list, frame, corners, copy, DIO_WHITE);
}

DioPlace dio_actor_place(const DioActor *actor, DioBox picture, const DioView *view) {
    DioVec2 centre = dio_along(dio_actor_centre(actor), actor->moved, -view->lag);
    double angle = actor->shape.angle - actor->turned * view->lag;
    double top = view->scale.y < 0 ? picture.max.y : picture.min.y;
    DioVec2 corner = dio_add(centre, dio_turned((DioVec2){picture.min.x, top}, angle));
    DioVec2 across = dio_turned((DioVec2){picture.max.x - picture.min.x, 0}, angle);
    DioVec2 down = dio_turned((DioVec2){0, picture.min.y + picture.max.y - 2 * top}, angle);
    DioPlace place = {dio_view_point(view, corner),
                      {across.x * view->scale.x, across.y * view->scale.y},
                      {down.x * view->scale.x, down.y * view->scale.y}};
    if (actor->flipped) place = dio_place_mirrored(place);
    return actor->upside_down ? dio_place_upside_down(place) : place;
}

/* A `map` picture is drawn from the colliders within it. Where y runs up, ground reaches down from above the
 * view. */
static void draw_map(const DioScene *scene, const DioActor *image, const DioView *view) {
    DioBox box = dio_turned_bounds(image->shape);
    DioBox before = dio_draw_clip(view->list, dio_view_box(view, box));
    if (scene->rules->draw_ground) scene->rules->draw_ground(scene, image->look->name, box, view);
    DioBox wanted = {{dio_max(box.min.x, view->seen.min.x), dio_max(box.min.y, view->seen.min.y)},
                     {dio_min(box.max.x, view->seen.max.x),
                      scene->rules->y_up ? box.max.y : dio_min(box.max.y, view->seen.max.y)}};
    size_t first = dio_scene_gather(scene, dio_box_grown(wanted, 1));
    for (size_t i = first, end = scene->drawn.count; i < end; i++)
        if (scene->drawn.items[i]->type->trace)
            scene->drawn.items[i]->type->trace(scene, scene->drawn.items[i], view);
    dio_scene_forget(scene, first);
    view->list->clip = before;
}

void dio_actor_draw(const DioScene *scene, const DioActor *actor, const DioView *view) {
    if (actor->hidden || (!actor->look && !actor->tile && !actor->color)) return;
    DioPlace place = dio_actor_place(actor, actor->picture, view);
    DioVec2 far = dio_add(place.corner, place.across);
    const DioVec2 corners[] = {place.corner, far, dio_add(far, place.down),
                               dio_add(place.corner, place.down)};
    dio_draw_shape(view->list, corners, actor->color);
    if (actor->tile) {
        dio_tiles_draw_one(&scene->tiles, actor->tile, view, place, actor->tint);
    } else if (actor->look && !actor->look->machine) {
        draw_map(scene, actor, view);
    } else if (actor->repeats) {
        dio_look_repeat(&scene->looks, actor->look, place, actor->tint, view);
    } else {
        dio_look_draw(&scene->looks, actor->look, actor->animator, place, actor->tint, view);
    }
}
