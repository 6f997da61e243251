/* Background images and overlays: reading them and drawing them. */
#include "kinds/level2d/scene.h"

#include <stdlib.h>

/* The array, or NULL if it is absent, ignored or not one. */
static const DioNode *wanted_array(const DioScene *scene, DioValue value, bool taken) {
    if (!value.node) return NULL;
    if (!taken) {
        dio_warning(scene->reporter, "no-effect", value.node->key_span, "%s ignores \"%s\"",
                    scene->rules->name, value.node->key);
    } else if (value.node->type != DIO_NODE_ARRAY) {
        dio_error(scene->reporter, "wrong-type", value.node->span, "\"%s\" takes an array, not %s",
                  value.node->key, dio_node_type_name(value.node));
    }
    return taken && value.node->type == DIO_NODE_ARRAY ? value.node : NULL;
}

static bool read_entry(const DioScene *scene, const DioSchema *schema, const DioNode *node, void *record) {
    if (node->type == DIO_NODE_TABLE) dio_schema_read(schema, node, record, scene->reporter);
    if (node->type != DIO_NODE_TABLE)
        dio_error(scene->reporter, "wrong-type", node->span, "an %s is a table, not %s", schema->name,
                  dio_node_type_name(node));
    return node->type == DIO_NODE_TABLE;
}

static void read_image(DioScene *scene, const DioNode *node) {
    DioObjectRecord record = {0};
    DioRegion region = {0};
    if (!read_entry(scene, &dio_image_schema, node, &record)) return;
    if (scene->rules->images_need_sprite && !record.sprite.given && !record.tile.given)
        dio_error(scene->reporter, "missing-key", node->span, "the image has no \"sprite\"");
    DioActor *image = &scene->images[scene->image_count];
    *image = (DioActor){.index = (int32_t)scene->image_count,
                        .layer = scene->rules->image_layer,
                        .type = &dio_picture_type,
                        .tint = DIO_WHITE};
    dio_actor_take_properties(scene, image, &record);
    if (!dio_read_geometry(node, &record, &region, &scene->world->arena, scene->reporter) ||
        !dio_scene_check_shape(scene, &region, scene->rules->image_shapes, "an image"))
        return;
    dio_scene_check_direction(scene, dio_region_geometry(&region));
    image->shape = (DioTurnedBox){dio_box_of(region.rect), dio_scene_angle(scene, region.angle)};
    image->picture = dio_box_at((DioVec2){0}, region.rect.width, region.rect.height);
    scene->image_count++;
}

static void read_overlay(DioScene *scene, const DioNode *node) {
    DioOverlayRecord record;
    DioGeometryRecord parallax;
    if (!read_entry(scene, &dio_overlay_schema, node, &record)) return;
    dio_schema_read(&dio_parallax_schema, record.parallax.node, &parallax, scene->reporter);
    const DioLook *look = record.sprite.node ? dio_looks_load(&scene->looks, record.sprite.text,
                                                              record.sprite.node->span, scene->reporter)
                                             : NULL;
    if (!look) return;
    if (!look->machine)
        dio_error(scene->reporter, "bad-sprite", record.sprite.node->span,
                  "\"%s\" is drawn from the colliders, so it cannot be an overlay", look->name);
    if (record.seamless.flag && look->built_in && !look->repeats)
        dio_error(scene->reporter, "bad-sprite", record.seamless.node->span,
                  "the built-in sprite \"%s\" does not repeat, so it cannot be seamless", look->name);
    scene->overlays[scene->overlay_count++] = (DioOverlay){
        look, {parallax.x.number, parallax.y.number}, record.placement.number != 0, record.seamless.flag};
}

void dio_backdrop_read(DioScene *scene) {
    DioArena *arena = &scene->world->arena;
    const DioNode *images =
        wanted_array(scene, scene->level.top.background_images, scene->rules->image_shapes);
    const DioNode *overlays = wanted_array(scene, scene->level.top.overlays, scene->rules->takes_overlays);
    scene->images = DIO_NEW(arena, DioActor, images ? images->count : 0);
    scene->overlays = DIO_NEW(arena, DioOverlay, overlays ? overlays->count : 0);
    if (!scene->images || !scene->overlays) return;
    for (uint32_t i = 0; images && i < images->count; i++) read_image(scene, &images->children[i]);
    for (uint32_t i = 0; overlays && i < overlays->count; i++) read_overlay(scene, &overlays->children[i]);
    DioBox *boxes = malloc((scene->image_count + 1) * sizeof *boxes);
    for (size_t i = 0; boxes && i < scene->image_count; i++) boxes[i] = dio_actor_reach(&scene->images[i]);
    arena->failed |=
        !boxes || !dio_box_tree_build(&scene->image_tree, arena, boxes, (int32_t)scene->image_count);
    free(boxes);
}

void dio_backdrop_draw(const DioScene *scene, const DioView *view) {
    view->list->layer = (int64_t)INT32_MIN - 1;
    dio_draw_box(view->list, view->list->clip, (DioColor)scene->level.scene.background_color.number);
    size_t first = dio_scene_gather_images(scene, view->seen);
    for (size_t i = first, end = scene->drawn.count; i < end; i++) {
        view->list->layer = scene->drawn.items[i]->layer;
        dio_actor_draw(scene, scene->drawn.items[i], view);
    }
    dio_scene_forget(scene, first);
    dio_tiles_draw(&scene->tiles, view);
}

void dio_scene_draw_mask(const DioScene *scene, DioBox box, const DioView *view) {
    DioDrawList *list = view->list;
    int32_t plane = list->plane;
    DioBox before = dio_draw_clip(list, dio_view_box(view, box));
    list->plane = DIO_PLANE_MASK;
    list->layer = (int64_t)INT32_MIN - 2;
    dio_draw_box(list, list->clip, DIO_BLACK);
    dio_backdrop_draw(scene, view);
    list->plane = plane;
    list->clip = before;
}

/* Each lines up with the first view, and then falls behind the camera by its parallax. */
void dio_overlays_draw(const DioScene *scene, const DioView *view) {
    DioDrawList *list = view->list;
    DioVec2 travelled = dio_sub(dio_box_centre(view->seen), dio_box_centre(scene->first_view));
    list->layer = 0;
    for (const DioOverlay *overlay = scene->overlays; overlay < scene->overlays + scene->overlay_count;
         overlay++) {
        const DioFrame *frame = dio_look_frame(&scene->looks, overlay->look);
        DioVec2 behind = {travelled.x * (1 - overlay->parallax.x), travelled.y * (1 - overlay->parallax.y)};
        DioBox box = dio_view_box(view, !view->whole        ? dio_box_moved(scene->first_view, behind)
                                        : overlay->seamless ? scene->first_view
                                                            : scene->bounds);
        list->plane = overlay->foreground ? DIO_PLANE_WEATHER : DIO_PLANE_SKY;
        if (!frame || (view->whole && overlay->foreground)) continue;
        DioPlace place = dio_place_of(box);
        DioVec2 strip[4];
        dio_box_corners((DioBox){{list->clip.min.x, box.min.y}, {list->clip.max.x, box.max.y}}, strip);
        if (overlay->seamless) {
            place.across.x = place.down.y * frame->canvas_width / frame->canvas_height;
            dio_draw_pattern(list, frame, strip, place, DIO_WHITE);
        } else {
            dio_look_draw(&scene->looks, overlay->look, 0, place, DIO_WHITE, view);
        }
    }
}
