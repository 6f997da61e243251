/* The world under the regions: its tiles, pictures and sprites, as a drag would leave them. */
#include "kinds/level2d/edit/edit.h"

static const DioColor GROUND = DIO_RGBA(30, 33, 41, 255), OUTSIDE = DIO_RGBA(16, 17, 22, 120);

static bool fills_its_region(const DioActor *actor) {
    DioVec2 size = dio_box_size(actor->picture);
    return !actor->type->draw && actor->region->shape != DIO_SHAPE_MULTILINE &&
           fabs(size.x - actor->region->rect.width) + fabs(size.y - actor->region->rect.height) < 1e-6;
}

/* A character has a size of its own, which only its constructor knows, so it waits for the drop. */
static void draw_actor(const DioDesk *desk, const DioActor *actor, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    if (!actor->region || actor->region->node != edit->reshaped.node || !fills_its_region(actor)) {
        dio_scene_draw_actor(edit->scene, actor, view);
        return;
    }
    DioActor reshaped = *actor;
    reshaped.shape = dio_region_box(desk, &edit->reshaped);
    reshaped.picture = dio_box_at((DioVec2){0}, edit->reshaped.rect.width, edit->reshaped.rect.height);
    dio_scene_draw_actor(edit->scene, &reshaped, view);
}

static void draw_actors(const DioDesk *desk, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioView shifted = dio_view_shifted(view, edit->shift);
    size_t first = dio_scene_gather_in_order(edit->scene, dio_box_union(view->seen, shifted.seen));
    for (size_t i = first, end = edit->scene->drawn.count; i < end; i++) {
        const DioActor *actor = edit->scene->drawn.items[i];
        draw_actor(desk, actor,
                   actor->region && dio_region_is_moving(desk, actor->region->index) ? &shifted : view);
    }
    dio_scene_forget(edit->scene, first);
}

static void dim_outside(DioDrawList *list, DioBox scene) {
    DioBox all = list->clip;
    DioVec2 low = {dio_clamp(scene.min.x, all.min.x, all.max.x),
                   dio_clamp(scene.min.y, all.min.y, all.max.y)};
    DioVec2 high = {dio_clamp(scene.max.x, all.min.x, all.max.x),
                    dio_clamp(scene.max.y, all.min.y, all.max.y)};
    dio_draw_box(list, (DioBox){all.min, {all.max.x, low.y}}, OUTSIDE);
    dio_draw_box(list, (DioBox){{all.min.x, high.y}, all.max}, OUTSIDE);
    dio_draw_box(list, (DioBox){{all.min.x, low.y}, {low.x, high.y}}, OUTSIDE);
    dio_draw_box(list, (DioBox){{high.x, low.y}, {all.max.x, high.y}}, OUTSIDE);
}

void dio_edit2d_draw_world(const DioDesk *desk, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioDrawList *list = view->list;
    list->plane = DIO_PLANE_SKY;
    dio_draw_box(list, list->clip, GROUND);
    if (!edit->scene) return;
    list->plane = DIO_PLANE_WORLD;
    dio_backdrop_draw(edit->scene, view);
    draw_actors(desk, view);
    list->plane = DIO_PLANE_WEATHER;
    list->layer = 0;
    dim_outside(list, dio_view_box(view, edit->scene->bounds));
}
