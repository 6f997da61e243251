#include "kinds/terrain/grown/village.h"

#include <stdlib.h>

bool dio_village_claims(const DioVillage *village, const DioFootprint *footprint) {
    DioBoxQuery query = {&village->cover_tree,
                         dio_box_grown(dio_footprint_box(footprint), village->clearance)};
    for (int32_t index = 0; village->cover.count && dio_box_query_next(&query, &index);)
        if (dio_footprint_gap(&village->cover.items[index], footprint) <= village->clearance) return true;
    return false;
}

void dio_village_let_go(DioVillage *village) {
    if (--village->shares) return;
    dio_world_destroy(village->world);
    free(village->cover.items);
    dio_arena_release(&village->arena);
    free(village);
}
