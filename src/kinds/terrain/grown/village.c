#include "kinds/terrain/grown/village.h"

#include "world/kind.h"

#include <stdlib.h>

static bool note_shape(const DioPlaced *placed, void *context) {
    DioVillage *village = context;
    village->instance_count += placed->is_instance;
    return !placed->model ||
           DIO_APPEND(village->shapes, (DioVillageShape){placed->model, placed->place, !placed->is_instance});
}

static bool build_tree(DioVillage *village, DioBoxTree *tree, const DioBox *boxes, size_t count) {
    return !count || (count <= INT32_MAX && dio_box_tree_build(tree, &village->arena, boxes, (int32_t)count));
}

bool dio_village_index(DioVillage *village) {
    if (!village->world->kind->each_placed(village->world, note_shape, village)) return false;
    size_t most = village->cover.count > village->shapes.count ? village->cover.count : village->shapes.count;
    DioBox *boxes = malloc((most + 1) * sizeof *boxes);
    if (!boxes) return false;
    for (size_t i = 0; i < village->cover.count; i++) boxes[i] = dio_footprint_box(&village->cover.items[i]);
    bool built = build_tree(village, &village->cover_tree, boxes, village->cover.count);
    for (size_t i = 0; i < village->shapes.count; i++) {
        const DioVillageShape *shape = &village->shapes.items[i];
        DioBounds bounds = dio_bounds_through(shape->model->bounds, &shape->place);
        boxes[i] = (DioBox){dio_on_map(bounds.min), dio_on_map(bounds.max)};
    }
    built = built && build_tree(village, &village->shape_tree, boxes, village->shapes.count);
    free(boxes);
    return built;
}

bool dio_village_claims(const DioVillage *village, const DioFootprint *footprint) {
    DioBoxQuery query = {&village->cover_tree,
                         dio_box_grown(dio_footprint_box(footprint), village->clearance)};
    for (int32_t index = 0; dio_box_query_next(&query, &index);)
        if (dio_footprint_gap(&village->cover.items[index], footprint) <= village->clearance) return true;
    return false;
}

void dio_village_let_go(DioVillage *village) {
    if (--village->shares) return;
    dio_world_destroy(village->world);
    free(village->cover.items);
    free(village->shapes.items);
    dio_arena_release(&village->arena);
    free(village);
}
