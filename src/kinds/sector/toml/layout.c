/* Warnings about the level as a whole: what cannot be reached, is out of place, or is in another's space. */
#include "kinds/sector/toml/reader.h"

typedef struct Search {
    bool *reached;
    int32_t *queue;
    int32_t count;
} Search;

static void reach(Search *search, int32_t sector) {
    if (sector == DIO_NONE || search->reached[sector]) return;
    search->reached[sector] = true;
    search->queue[search->count++] = sector;
}

/* Returns how many more sectors are reached from this one. */
static int32_t spread(const DioLevel *level, Search *search, int32_t start) {
    int32_t first = search->count;
    reach(search, start);
    for (int32_t i = first; i < search->count; i++) {
        const DioSector *sector = &level->sectors[search->queue[i]];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++)
            for (int32_t j = 0; j < wall->band_count; j++) reach(search, wall->bands[j].next);
        for (int32_t j = 0; j < sector->floor.beyond_count; j++) reach(search, sector->floor.beyond[j]);
        for (int32_t j = 0; j < sector->ceiling.beyond_count; j++) reach(search, sector->ceiling.beyond[j]);
    }
    return search->count - first - 1;
}

static void check_reachable(DioReader *reader) {
    const DioLevel *level = reader->level;
    Search search = {DIO_NEW(&reader->scratch, bool, level->sector_count),
                     DIO_NEW(&reader->scratch, int32_t, level->sector_count), 0};
    if (!search.reached || !search.queue) return;
    spread(level, &search, level->start.sector);
    for (int32_t i = 0; i < level->sector_count; i++) {
        if (search.reached[i] || reader->drafts[i].irregular) continue;
        dio_enter_sector(reader, i);
        dio_warning(reader->reporter, "unreachable", dio_span_of(reader->drafts[i].node, "name"),
                    "it cannot be reached from the player's sector, \"%s\"",
                    level->sectors[level->start.sector].name);
        int32_t joined = spread(level, &search, i);
        if (joined > 0) dio_add_to_message(reader->reporter, "; nor can %d joined to it", joined);
        dio_scope_leave(reader->reporter);
    }
}

/* The heights that are inside the sector all over a box, so that slopes raise no false alarm. */
static DioRange sure_heights(const DioSector *sector, DioBox box) {
    DioRange heights = {-HUGE_VAL, HUGE_VAL};
    for (int i = 0; i < 4; i++) {
        DioVec2 corner = {i % 2 ? box.max.x : box.min.x, i / 2 ? box.max.y : box.min.y};
        heights.low = dio_max(heights.low, dio_flat_height(&sector->floor, corner));
        heights.high = dio_min(heights.high, dio_flat_height(&sector->ceiling, corner));
    }
    return heights;
}

static void check_overlap(DioReader *reader, int32_t index, int32_t other_index) {
    const DioSector *sector = &reader->level->sectors[index];
    const DioSector *other = &reader->level->sectors[other_index];
    DioBox both = {
        {dio_max(sector->box.min.x, other->box.min.x), dio_max(sector->box.min.y, other->box.min.y)},
        {dio_min(sector->box.max.x, other->box.max.x), dio_min(sector->box.max.y, other->box.max.y)}};
    DioRange own = sure_heights(sector, both);
    DioRange others = sure_heights(other, both);
    DioRange shared = {dio_max(own.low, others.low), dio_min(own.high, others.high)};
    if (shared.high - shared.low <= DIO_CONTACT) return;
    double area = dio_shared_area(&reader->drafts[index], &reader->drafts[other_index]);
    if (area <= 2 * DIO_CONTACT * (both.max.x - both.min.x + both.max.y - both.min.y)) return;
    dio_enter_sector(reader, index);
    (reader->on_trial ? dio_error : dio_warning)(
        reader->reporter, "overlap", dio_span_of(reader->drafts[index].node, "name"),
        "it overlaps sector \"%s\" over %.4g square units, from z = %g to %g", other->name, area, shared.low,
        shared.high);
    dio_scope_leave(reader->reporter);
}

static void check_fences(DioReader *reader, int32_t index) {
    const DioDraft *draft = &reader->drafts[index];
    for (const DioLoop *loop = draft->loops; loop < draft->loops + draft->loop_count; loop++) {
        DioVec2 middle = dio_box_centre(loop->box);
        if (loop->fence == DIO_NONE || dio_sector_contains(reader->level, index, middle)) continue;
        dio_enter_sector(reader, index);
        dio_warning(reader->reporter, "outside", loop->v->span, "fence %d is outside the sector",
                    loop->fence);
        dio_scope_leave(reader->reporter);
    }
}

void dio_check_layout(DioReader *reader) {
    const DioLevel *level = reader->level;
    bool all_sound = true;
    for (int32_t i = 0; i < level->sector_count; i++) {
        all_sound &= reader->drafts[i].sound || reader->drafts[i].irregular;
        if (reader->drafts[i].sound) check_fences(reader, i);
        DioBoxQuery query = {.tree = &level->sector_tree,
                             .box = dio_box_grown(level->sectors[i].box, -DIO_CONTACT)};
        for (int32_t j = 0; reader->drafts[i].sound && dio_box_query_next(&query, &j);)
            if (j < i && reader->drafts[j].sound) check_overlap(reader, i, j);
    }
    if (all_sound && !reader->links_broken && level->start.sector != DIO_NONE) check_reachable(reader);
}
