/* A scene as a draw list. */
#include "base/limits.h"
#include "kinds/level2d/scene.h"

#include <stdlib.h>

static const DioVec2 USUAL_FRAME = {1280, 720};

static DioVec2 art_pixels(const DioScene *scene, DioVec2 units) {
    return (DioVec2){units.x * scene->looks.pixels_per_unit.x, units.y * scene->looks.pixels_per_unit.y};
}

/* Frame pixels to an art pixel: a whole number, unless the picture must shrink to fit. */
static double zoom_to_fit(DioVec2 pixels, DioVec2 frame) {
    double zoom = dio_min(frame.x / pixels.x, frame.y / pixels.y);
    return zoom >= 1 ? floor(zoom + 1e-9) : zoom;
}

void dio_scene_best_size(const DioWorld *world, DioSight sight, uint32_t size[2]) {
    const double generous = 1.25;
    const DioScene *scene = world->state;
    bool whole = sight == DIO_SIGHT_MAP || (sight == DIO_SIGHT_PICTURE && scene->rules == &dio_no_rules);
    DioVec2 pixels =
        art_pixels(scene, dio_box_size(sight == DIO_SIGHT_MAP ? scene->bounds : scene->first_view));
    double zoom = zoom_to_fit(pixels, dio_scale(USUAL_FRAME, generous));
    if (whole && zoom < 1)
        zoom = dio_min(zoom_to_fit(pixels, (DioVec2){DIO_MAX_IMAGE_SIDE / 2.0, DIO_MAX_IMAGE_SIDE / 2.0}), 1);
    if (sight == DIO_SIGHT_WINDOW && scene->rules == &dio_no_rules) return;
    size[0] = (uint32_t)dio_clamp(round(pixels.x * zoom), 1, DIO_MAX_IMAGE_SIDE);
    size[1] = (uint32_t)dio_clamp(round(pixels.y * zoom), 1, DIO_MAX_IMAGE_SIDE);
}

/* The game's own view keeps its shape, between black bars; any other fills the frame. */
static DioView frame_view(const DioScene *scene, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    DioVec2 frame = {list->width, list->height};
    DioVec2 size = dio_box_size(camera ? scene->first_view : scene->bounds);
    DioVec2 centre =
        camera ? (DioVec2){camera->position[0], camera->position[1]} : dio_box_centre(scene->bounds);
    bool fills = camera && camera->position[2] > 0;
    if (fills) size = dio_scale(size, camera->position[2] / size.y);
    DioVec2 pixels = art_pixels(scene, size);
    double zoom = zoom_to_fit(pixels, frame);
    DioVec2 stage = fills ? frame : (DioVec2){round(pixels.x * zoom), round(pixels.y * zoom)};
    DioVec2 corner = {floor((frame.x - stage.x) / 2), floor((frame.y - stage.y) / 2)};
    list->clip = list->stage = (DioBox){corner, dio_add(corner, stage)};

    DioView view = {list,
                    .scale = art_pixels(scene, (DioVec2){zoom, scene->level.settings.y_up ? -zoom : zoom}),
                    .whole = sight == DIO_SIGHT_MAP, .lag = camera && !scene->paused ? camera->lag : 0};
    DioVec2 middle = dio_box_centre(list->stage);
    view.origin = (DioVec2){floor(middle.x - centre.x * view.scale.x + 0.5),
                            floor(middle.y - centre.y * view.scale.y + 0.5)};
    view.seen = dio_box_at(
        (DioVec2){(middle.x - view.origin.x) / view.scale.x, (middle.y - view.origin.y) / view.scale.y},
        stage.x / view.scale.x, stage.y / fabs(view.scale.y));
    view.time = dio_max(scene->time - view.lag * scene->dt, 0);
    return view;
}

static DioColor color_of(const char *category, uint8_t alpha) {
    static const DioColor colors[] = {0x5050F0, 0x50D060, 0xF0A040, 0x30C8F0,
                                      0xE070D0, 0xD0D040, 0x4090FF, 0xFF8090};
    return colors[dio_hash_name(category) % DIO_COUNT(colors)] | (DioColor)alpha << 24;
}

static void draw_guide(DioPlace place, DioColor fill, DioColor edge, const DioView *view) {
    DioVec2 far = dio_add(place.corner, place.across);
    const DioVec2 corners[] = {place.corner, far, dio_add(far, place.down),
                               dio_add(place.corner, place.down)};
    dio_draw_shape(view->list, corners, fill);
    dio_draw_outline(view->list, corners, 2, edge);
}

static void draw_guides(const DioScene *scene, const DioActor *actor, bool regions, const DioView *view) {
    const char *category = scene->world->entities.items[actor->index].category;
    DioActor unflipped = {actor->shape, .moved = actor->moved, .turned = actor->turned};
    DioVec2 size = dio_box_size(actor->shape.box);
    view->list->plane = DIO_PLANE_GUIDES;
    if (regions)
        draw_guide(dio_actor_place(&unflipped, actor->picture, view), color_of(category, 64),
                   color_of(category, 255), view);
    if (scene->shows_colliders && actor->type->draw_collider) {
        actor->type->draw_collider(scene, actor, view);
    } else if (scene->shows_colliders && (actor->traits || actor->type->touch)) {
        draw_guide(dio_actor_place(&unflipped, dio_box_at((DioVec2){0}, size.x, size.y), view), 0,
                   DIO_COLLIDER_COLOR, view);
    }
}

/* A level that is only shown, and has no picture at all, is shown as its regions. */
static bool is_bare(const DioScene *scene) {
    return scene->rules == &dio_no_rules && !scene->tiles.count && !scene->looks.all.count &&
           !scene->level.top.tilesets.node;
}

size_t dio_scene_gather_in_order(const DioScene *scene, DioBox seen) {
    size_t first = dio_scene_gather(scene, dio_box_grown(seen, 1));
    if (scene->rules->draw_order && scene->drawn.count > first)
        qsort(scene->drawn.items + first, scene->drawn.count - first, sizeof(DioActor *),
              scene->rules->draw_order);
    return first;
}

void dio_scene_draw_actor(const DioScene *scene, const DioActor *actor, const DioView *view) {
    view->list->plane = DIO_PLANE_WORLD;
    view->list->layer = actor->layer;
    (actor->type->draw ? actor->type->draw : dio_actor_draw)(scene, actor, view);
}

void dio_scene_compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    const DioScene *scene = world->state;
    DioView view = frame_view(scene, camera, sight, list);
    dio_overlays_draw(scene, &view);
    list->plane = DIO_PLANE_WORLD;
    dio_backdrop_draw(scene, &view);
    bool regions = scene->shows_regions != is_bare(scene);
    size_t first = dio_scene_gather_in_order(scene, view.seen);
    for (size_t i = first, end = scene->drawn.count; i < end; i++) {
        const DioActor *actor = scene->drawn.items[i];
        dio_scene_draw_actor(scene, actor, &view);
        if (regions || scene->shows_colliders) draw_guides(scene, actor, regions, &view);
    }
    dio_scene_forget(scene, first);
    list->plane = DIO_PLANE_HUD;
    list->layer = 0;
    if (!view.whole && scene->running) dio_hud_draw(scene, &view);
}
