#include "kinds/sector/links.h"

#include "kinds/sector/things.h"

#include <stdlib.h>
#include <string.h>

/* A solid thing must also be known wherever a body can touch it. */
static double link_reach(const DioLevel *level, const DioThing *thing) {
    return thing->reach + (thing->look->solid ? level->body.radius : 0);
}

static bool within_reach(const DioLevel *level, int32_t sector_index, const DioThing *thing) {
    const DioSector *sector = &level->sectors[sector_index];
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        if (dio_wall_distance(wall, thing->spot.at) <= link_reach(level, thing)) return true;
    return dio_sector_contains(level, sector_index, thing->spot.at);
}

/* Heights are not tested at wall portals: doors and lifts change them, and a spare link does no harm. */
static void spread(const DioLevel *level, const DioThing *thing, DioFlood *flood) {
    DioRange heights = dio_thing_heights(level, thing);
    flood->count = 0;
    dio_flood_add(flood, thing->spot.sector);
    DioSpot spot = dio_thing_spot(level, thing);
    double reach = link_reach(level, thing);
    int32_t holder = dio_spot_is_inside(level, spot) ? DIO_NONE : dio_level_locate(level, spot.at, spot.z);
    if (holder != DIO_NONE) dio_flood_add(flood, holder);
    for (int32_t i = 0; i < flood->count; i++) {
        const DioSector *sector = &level->sectors[flood->items[i]];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++) {
            if (fabs(dio_wall_side(wall, spot.at)) > reach || dio_wall_distance(wall, spot.at) > reach)
                continue;
            for (int32_t j = 0; j < wall->band_count; j++)
                if (wall->bands[j].next != DIO_NONE) dio_flood_add(flood, wall->bands[j].next);
        }
        const DioFlat *crossed[] = {
            heights.low <= dio_flat_height(&sector->floor, thing->spot.at) ? &sector->floor : NULL,
            heights.high >= dio_flat_height(&sector->ceiling, thing->spot.at) ? &sector->ceiling : NULL};
        for (size_t side = 0; side < DIO_COUNT(crossed); side++)
            for (int32_t j = 0; crossed[side] && j < crossed[side]->beyond_count; j++)
                if (within_reach(level, crossed[side]->beyond[j], thing))
                    dio_flood_add(flood, crossed[side]->beyond[j]);
    }
}

/* Whether it rises into the sky, where no portal leads to it. */
static bool towers(const DioLevel *level, const DioThing *thing) {
    const DioSector *sector = &level->sectors[thing->spot.sector];
    if (!sector->ceiling.material.sky) return false;
    double top = dio_thing_heights(level, thing).high;
    if (top <= dio_min(sector->ceiling.z, sector->skyline)) return false;
    double seen_to = sector->ceiling.z;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        if (wall->bands->open_sky) seen_to = sector->skyline;
    return top > seen_to;
}

static bool list_towering(DioLevel *level, DioArena *arena) {
    int32_t *towering = DIO_NEW(arena, int32_t, level->thing_count);
    for (int32_t i = 0; towering && i < level->thing_count; i++)
        if (!level->things[i].removed && towers(level, &level->things[i]))
            towering[level->towering_count++] = i;
    level->towering = towering;
    return towering != NULL;
}

typedef struct Link {
    int32_t sector, thing;
} Link;

bool dio_things_link(DioLevel *level, DioArena *arena) {
    DIO_LIST(Link) links = {0};
    DioFlood flood;
    bool complete = true;
    for (int32_t i = 0; complete && i < level->thing_count; i++) {
        level->things[i].reach = dio_thing_reach(&level->things[i]);
        if (level->things[i].removed) continue;
        spread(level, &level->things[i], &flood);
        for (int32_t j = 0; complete && j < flood.count; j++) {
            complete = DIO_APPEND(links, (Link){flood.items[j], i});
            level->sectors[flood.items[j]].thing_count++;
        }
    }
    int32_t *lists = complete ? DIO_NEW(arena, int32_t, links.count) : NULL;
    for (int32_t i = 0, used = 0; lists && i < level->sector_count; i++) {
        level->sectors[i].things = lists + used;
        used += level->sectors[i].thing_count;
        level->sectors[i].thing_count = 0;
    }
    for (size_t i = 0; lists && i < links.count; i++) {
        DioSector *sector = &level->sectors[links.items[i].sector];
        lists[sector->things - lists + sector->thing_count++] = links.items[i].thing;
    }
    free(links.items);
    return lists && list_towering(level, arena);
}

void dio_links_release(DioLinks *links) {
    for (size_t i = 0; i < links->of_sector.count; i++) free(links->of_sector.items[i].items);
    for (size_t i = 0; i < links->of_thing.count; i++) free(links->of_thing.items[i].items);
    free(links->of_sector.items);
    free(links->of_thing.items);
    *links = (DioLinks){0};
}

/* Points the level at one of the lists. */
static void show(const DioLinks *links, DioLevel *level, int32_t sector) {
    const DioIndices *list = &links->of_sector.items[sector];
    *(sector < level->sector_count ? &level->sectors[sector].things : &level->towering) = list->items;
    *(sector < level->sector_count ? &level->sectors[sector].thing_count : &level->towering_count) =
        (int32_t)list->count;
}

static bool know_things(DioLinks *links, int32_t count) {
    while (links->of_thing.count < (size_t)count)
        if (!DIO_APPEND(links->of_thing, (DioIndices){0})) return false;
    return true;
}

static bool copy_list(DioLinks *links, const int32_t *things, int32_t count) {
    int32_t sector = (int32_t)links->of_sector.count;
    if (!DIO_APPEND(links->of_sector, (DioIndices){0})) return false;
    for (int32_t i = 0; i < count; i++)
        if (!DIO_APPEND(links->of_sector.items[sector], things[i]) ||
            !DIO_APPEND(links->of_thing.items[things[i]], sector))
            return false;
    return true;
}

bool dio_links_prepare(DioLinks *links, DioLevel *level) {
    if (links->of_sector.count) return true;
    bool complete = know_things(links, level->thing_count);
    for (int32_t i = 0; complete && i < level->sector_count; i++)
        complete = copy_list(links, level->sectors[i].things, level->sectors[i].thing_count);
    if (!complete || !copy_list(links, level->towering, level->towering_count)) {
        dio_links_release(links);
        return false;
    }
    for (int32_t i = 0; i <= level->sector_count; i++) show(links, level, i);
    return true;
}

static bool is_among(int32_t wanted, const int32_t *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (items[i] == wanted) return true;
    return false;
}

/* Where a thing is in a list, or would go. */
static size_t place_in(const DioIndices *list, int32_t thing) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (list->items[middle] < thing) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void enlist(DioIndices *list, int32_t thing) {
    size_t at = place_in(list, thing);
    memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof *list->items);
    list->items[at] = thing;
}

/* A list shrinks again, so that a crowd on the move leaves no trail of memory. */
static void delist(DioIndices *list, int32_t thing) {
    enum { SMALL = 64 };
    size_t at = place_in(list, thing);
    memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof *list->items);
    if (list->capacity <= SMALL || list->count > list->capacity / 4) return;
    int32_t *smaller = realloc(list->items, list->capacity / 2 * sizeof *list->items);
    if (smaller) *list = (DioIndices){smaller, list->count, list->capacity / 2};
}

static bool reserve(DioLinks *links, DioLevel *level, DioIndices *old, const DioFlood *flood) {
    for (int32_t i = 0; i < flood->count; i++) {
        DioIndices *list = &links->of_sector.items[flood->items[i]];
        if (is_among(flood->items[i], old->items, old->count)) continue;
        if (!DIO_RESERVE(*list, list->count + 1)) return false;
        show(links, level, flood->items[i]);
    }
    return DIO_RESERVE(*old, (size_t)flood->count);
}

bool dio_links_put(DioLinks *links, DioLevel *level, int32_t index, const DioThing *thing) {
    DioFlood flood;
    flood.count = 0;
    if (!thing->removed) spread(level, thing, &flood);
    if (!thing->removed && towers(level, thing)) dio_flood_add(&flood, level->sector_count);
    if (!know_things(links, index + 1)) return false;
    DioIndices *old = &links->of_thing.items[index];
    if (!reserve(links, level, old, &flood)) return false;
    for (size_t i = 0; i < old->count; i++) {
        if (is_among(old->items[i], flood.items, (size_t)flood.count)) continue;
        delist(&links->of_sector.items[old->items[i]], index);
        show(links, level, old->items[i]);
    }
    for (int32_t i = 0; i < flood.count; i++) {
        if (is_among(flood.items[i], old->items, old->count)) continue;
        enlist(&links->of_sector.items[flood.items[i]], index);
        show(links, level, flood.items[i]);
    }
    for (old->count = 0; old->count < (size_t)flood.count; old->count++)
        old->items[old->count] = flood.items[old->count];
    level->things[index] = *thing;
    return true;
}
