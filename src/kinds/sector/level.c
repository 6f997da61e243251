#include "kinds/sector/level.h"

#include "base/suggest.h"

#include <stdlib.h>

static const double ON_BOUNDARY = 1e-7;
static const double NEAR_PLANE = 1e-5;

DioWall dio_wall_between(DioVec2 a, DioVec2 b, int32_t sector) {
    DioVec2 edge = dio_sub(b, a);
    double length = dio_length(edge);
    return (DioWall){
        .a = a, .b = b, .direction = {edge.x / length, edge.y / length}, .length = length, .sector = sector};
}

DioVec2 dio_wall_nearest(const DioWall *wall, DioVec2 at) {
    return dio_along(wall->a, wall->direction,
                     dio_clamp(dio_dot(wall->direction, dio_sub(at, wall->a)), 0, wall->length));
}

double dio_wall_distance(const DioWall *wall, DioVec2 at) {
    return dio_length(dio_sub(at, dio_wall_nearest(wall, at)));
}

DioRange dio_band_opening(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at) {
    if (band->next == DIO_NONE) return (DioRange){0};
    const DioSector *own = &level->sectors[wall->sector];
    const DioSector *next = &level->sectors[band->next];
    double floor = dio_max(dio_flat_height(&own->floor, at), dio_flat_height(&next->floor, at));
    double ceiling = dio_min(dio_flat_height(&own->ceiling, at), dio_flat_height(&next->ceiling, at));
    return (DioRange){dio_max(dio_max(floor, dio_step_height(&next->floor, at)), dio_band_bottom(wall, band)),
                      dio_min(dio_min(ceiling, dio_step_height(&next->ceiling, at)), band->top)};
}

double dio_rail_top(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at) {
    double first = dio_band_opening(level, wall, band, wall->a).low;
    double last = dio_band_opening(level, wall, band, wall->b).low;
    return first + (last - first) * dio_dot(wall->direction, dio_sub(at, wall->a)) / wall->length +
           band->rail;
}

DioRange dio_band_passage(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 at) {
    DioRange open = dio_band_opening(level, wall, band, at);
    if (band->blocks) open.low = band->rail > 0 ? dio_rail_top(level, wall, band, at) : open.high;
    return open;
}

DioRange dio_flat_travel(const DioLevel *level, const DioSector *sector, const DioFlat *flat) {
    double other = flat->rest;
    if (sector->mover != DIO_NONE && level->movers[sector->mover].door == (flat == &sector->ceiling))
        other = level->movers[sector->mover].target;
    return (DioRange){dio_min(flat->rest, other), dio_max(flat->rest, other)};
}

bool dio_sector_contains(const DioLevel *level, int32_t sector_index, DioVec2 at) {
    const DioSector *sector = &level->sectors[sector_index];
    bool inside = false;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        inside ^= dio_edge_is_passed(wall->a, wall->b, at);
    return inside;
}

static double distance_to_walls(const DioLevel *level, int32_t sector_index, DioVec2 at) {
    const DioSector *sector = &level->sectors[sector_index];
    double nearest = HUGE_VAL;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        if (fabs(dio_wall_side(wall, at)) < nearest) nearest = dio_min(nearest, dio_wall_distance(wall, at));
    return nearest;
}

static bool between_flats(const DioSector *sector, DioVec2 at, double z) {
    return z >= dio_flat_height(&sector->floor, at) - ON_BOUNDARY &&
           z <= dio_flat_height(&sector->ceiling, at) + ON_BOUNDARY;
}

bool dio_spot_is_inside(const DioLevel *level, DioSpot spot) {
    return between_flats(&level->sectors[spot.sector], spot.at, spot.z) &&
           (dio_sector_contains(level, spot.sector, spot.at) ||
            distance_to_walls(level, spot.sector, spot.at) <= ON_BOUNDARY);
}

static DioVec2 clear_of_walls(const DioLevel *level, int32_t sector, DioVec2 at) {
    if (distance_to_walls(level, sector, at) >= NEAR_PLANE) return at;
    /* A widening spiral finds room in a corner of any shape. */
    const double golden_angle = 2.399963229728653;
    for (int i = 0; i < 400; i++) {
        DioVec2 moved = dio_along(at, dio_heading(1 + i * golden_angle), NEAR_PLANE * (3 + i));
        if (dio_sector_contains(level, sector, moved) &&
            distance_to_walls(level, sector, moved) >= NEAR_PLANE)
            return moved;
    }
    return at;
}

DioSpot dio_spot_settle(const DioLevel *level, DioSpot spot) {
    const DioSector *sector = &level->sectors[spot.sector];
    spot.at = clear_of_walls(level, spot.sector, spot.at);
    double low = dio_flat_height(&sector->floor, spot.at) + NEAR_PLANE;
    double high = dio_flat_height(&sector->ceiling, spot.at) - NEAR_PLANE;
    spot.z = low < high ? dio_clamp(spot.z, low, high) : (low + high) / 2;
    return spot;
}

int32_t dio_flat_beyond(const DioLevel *level, const DioFlat *flat, DioVec2 at) {
    for (int32_t i = 0; i < flat->beyond_count; i++)
        if (dio_sector_contains(level, flat->beyond[i], at)) return flat->beyond[i];
    int32_t nearest = flat->beyond[0];
    for (int32_t i = 1; i < flat->beyond_count; i++)
        if (distance_to_walls(level, flat->beyond[i], at) < distance_to_walls(level, nearest, at))
            nearest = flat->beyond[i];
    return nearest;
}

bool dio_level_index(DioLevel *level, DioArena *arena) {
    DioBox *boxes = calloc((size_t)level->sector_count + 1, sizeof *boxes);
    if (!boxes) return false;
    for (int32_t i = 0; i < level->sector_count; i++) {
        DioSector *sector = &level->sectors[i];
        sector->box = DIO_EMPTY_BOX;
        for (int32_t j = 0; j < sector->wall_count; j++) {
            const DioWall *wall = &level->walls[sector->first_wall + j];
            sector->box = dio_box_with(dio_box_with(sector->box, wall->a), wall->b);
        }
        boxes[i] = sector->box;
    }
    bool built = dio_box_tree_build(&level->sector_tree, arena, boxes, level->sector_count);
    free(boxes);
    return built;
}

static double highest_point(const DioLevel *level, const DioSector *sector) {
    double lifted = dio_flat_travel(level, sector, &sector->ceiling).high - sector->ceiling.z;
    double highest = -HUGE_VAL;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        highest = dio_max(highest, dio_flat_height(&sector->ceiling, wall->a) + lifted);
    return highest;
}

typedef struct Peak {
    double z;
    int32_t sector;
} Peak;

static int highest_first(const void *first, const void *second) {
    double a = ((const Peak *)first)->z;
    double b = ((const Peak *)second)->z;
    return (a < b) - (a > b);
}

bool dio_level_find_skylines(DioLevel *level) {
    DioArena scratch = {0};
    Peak *peaks = DIO_NEW(&scratch, Peak, level->sector_count);
    int32_t *waiting = DIO_NEW(&scratch, int32_t, level->sector_count);
    bool complete = peaks && waiting;
    size_t count = 0;
    for (int32_t i = 0; complete && i < level->sector_count; i++) {
        level->sectors[i].skyline = -HUGE_VAL;
        if (level->sectors[i].ceiling.material.sky)
            peaks[count++] = (Peak){highest_point(level, &level->sectors[i]), i};
    }
    if (count) qsort(peaks, count, sizeof *peaks, highest_first);
    /* Each peak gives its height to all under the same sky that no higher one has reached. */
    for (const Peak *peak = peaks; peak < peaks + count; peak++) {
        if (level->sectors[peak->sector].skyline > -HUGE_VAL) continue;
        level->sectors[peak->sector].skyline = peak->z;
        waiting[0] = peak->sector;
        for (int32_t left = 1; left > 0;) {
            const DioSector *sector = &level->sectors[waiting[--left]];
            for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
                 wall++) {
                if (!wall->bands->open_sky || level->sectors[wall->bands->next].skyline >= peak->z) continue;
                level->sectors[wall->bands->next].skyline = peak->z;
                waiting[left++] = wall->bands->next;
            }
        }
    }
    dio_arena_release(&scratch);
    return complete;
}

int32_t dio_level_locate(const DioLevel *level, DioVec2 at, double z) {
    int32_t within = DIO_NONE;
    int32_t touching = DIO_NONE;
    DioBoxQuery query = {.tree = &level->sector_tree, .box = dio_box_around(at, ON_BOUNDARY)};
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        if (!dio_spot_is_inside(level, (DioSpot){i, at, z})) continue;
        int32_t *found = dio_sector_contains(level, i, at) ? &within : &touching;
        if (*found == DIO_NONE || i < *found) *found = i;
    }
    return within != DIO_NONE ? within : touching;
}

int32_t dio_level_nearest_storey(const DioLevel *level, DioVec2 at, double z) {
    int32_t nearest = DIO_NONE;
    double least = HUGE_VAL;
    DioBoxQuery query = {.tree = &level->sector_tree, .box = dio_box_around(at, ON_BOUNDARY)};
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        double floor = dio_flat_height(&level->sectors[i].floor, at);
        double miss = dio_max(floor - z, z - dio_flat_height(&level->sectors[i].ceiling, at));
        if (miss >= least || !dio_spot_is_inside(level, (DioSpot){i, at, floor})) continue;
        nearest = i;
        least = miss;
    }
    return nearest;
}

const char *dio_level_nearest_name(const DioLevel *level, const char *name) {
    DioSuggestion suggestion = {.wanted = name};
    for (int32_t i = 0; i < level->sector_count; i++)
        dio_suggestion_offer(&suggestion, level->sectors[i].name);
    return suggestion.best;
}

void dio_flood_add(DioFlood *flood, int32_t index) {
    for (int32_t i = 0; i < flood->count; i++)
        if (flood->items[i] == index) return;
    if ((size_t)flood->count < DIO_COUNT(flood->items)) flood->items[flood->count++] = index;
}
