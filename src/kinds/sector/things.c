#include "kinds/sector/things.h"

#include <stdlib.h>

DioRange dio_thing_heights(const DioLevel *level, const DioThing *thing) {
    double z = dio_thing_z(level, thing);
    if (thing->look->type == DIO_THING_VOXEL)
        return (DioRange){z, z + thing->size[2] * thing->look->cells[2] / DIO_CELLS_PER_UNIT};
    double half = thing->look->type == DIO_THING_FLAT ? 0 : thing->size[1] / 2;
    return (DioRange){z - half, z + half};
}

const DioTexture *dio_thing_image(const DioThing *thing, DioVec2 eye) {
    if (thing->look->type != DIO_THING_FACE || !thing->look->directional) return thing->look->images[0];
    DioVec2 to_eye = dio_sub(eye, thing->spot.at);
    int64_t facing =
        (int64_t)floor(0.5 - (atan2(to_eye.y, to_eye.x) + thing->angle) * DIO_FACINGS / (2 * DIO_PI));
    return thing->look->images[facing & (DIO_FACINGS - 1)];
}

double dio_thing_girth(const DioThing *thing) {
    /* A sprite is mostly air at its sides, and a box is narrower than its diagonal. */
    return thing->reach * (thing->look->type == DIO_THING_FACE ? 0.4 : 0.75);
}

static double reach_of(const DioThing *thing) {
    const int32_t *cells = thing->look->cells;
    switch (thing->look->type) {
    case DIO_THING_VOXEL:
        return hypot(thing->size[0] * cells[0], thing->size[1] * cells[1]) / (2 * DIO_CELLS_PER_UNIT);
    case DIO_THING_FLAT: return hypot(thing->size[0], thing->size[1]) / 2;
    default: return thing->size[0] / 2;
    }
}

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
    int32_t holder = dio_spot_is_inside(level, thing->spot)
                         ? DIO_NONE
                         : dio_level_locate(level, thing->spot.at, thing->spot.z);
    if (holder != DIO_NONE) dio_flood_add(flood, holder);
    for (int32_t i = 0; i < flood->count; i++) {
        const DioSector *sector = &level->sectors[flood->items[i]];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++) {
            if (dio_wall_distance(wall, thing->spot.at) > link_reach(level, thing)) continue;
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

static bool list_towering(DioLevel *level, DioArena *arena) {
    int32_t *towering = DIO_NEW(arena, int32_t, level->thing_count);
    for (int32_t i = 0; towering && i < level->thing_count; i++) {
        const DioSector *sector = &level->sectors[level->things[i].spot.sector];
        double seen_to = sector->ceiling.z;
        for (const DioWall *wall = dio_walls_begin(level, sector);
             sector->ceiling.material.sky && wall < dio_walls_end(level, sector); wall++)
            if (wall->bands->open_sky) seen_to = sector->skyline;
        if (sector->ceiling.material.sky && dio_thing_heights(level, &level->things[i]).high > seen_to)
            towering[level->towering_count++] = i;
    }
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
        level->things[i].reach = reach_of(&level->things[i]);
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
