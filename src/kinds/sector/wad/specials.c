/* Doors and lifts from line specials. There are no keys or remote switches: each opens where it stands. */
#include "kinds/sector/wad/map.h"

enum { SECTOR_TAG = 24, TICS_PER_SECOND = 35 };

typedef enum Effect { NO_EFFECT, DOOR_BEHIND, TAGGED_DOORS, TAGGED_LIFTS } Effect;

static Effect effect_of(uint32_t special) {
    // clang-format off
    switch (special) {
    case 1: case 26: case 27: case 28: case 31: case 32: case 33: case 34: case 117: case 118:
        return DOOR_BEHIND;
    case 2: case 4: case 29: case 46: case 61: case 63: case 86: case 90: case 99: case 103: case 105: case 106:
    case 108: case 109: case 111: case 112: case 114: case 115: case 133: case 134: case 135: case 136: case 137:
        return TAGGED_DOORS;
    case 10: case 21: case 62: case 88: case 120: case 121: case 122: case 123:
        return TAGGED_LIFTS;
    default:
        return NO_EFFECT;
    }
    // clang-format on
}

static void add_mover(DioLevel *level, int32_t index, bool door) {
    DioSector *sector = &level->sectors[index];
    double lowest = HUGE_VAL;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++) {
        if (wall->bands->next == DIO_NONE || wall->bands->next == index) continue;
        const DioSector *next = &level->sectors[wall->bands->next];
        lowest = dio_min(lowest, door ? next->ceiling.z - 4 / DIO_DOOM_UNITS : next->floor.z);
    }
    bool has_room = lowest != HUGE_VAL && (door ? lowest > sector->ceiling.z : lowest < sector->floor.z);
    if (sector->mover != DIO_NONE || !has_room) return;
    sector->mover = level->mover_count++;
    level->movers[sector->mover] = (DioMover){index,
                                              door,
                                              lowest,
                                              (door ? 2 : 4) * TICS_PER_SECOND / DIO_DOOM_UNITS,
                                              (door ? 150.0 : 105.0) / TICS_PER_SECOND,
                                              DIO_TRIGGER_USE};
}

bool dio_doom_add_movers(DioDoomMap *map) {
    DioLevel *level = map->level;
    level->movers = DIO_NEW(map->arena, DioMover, level->sector_count);
    uint8_t *effect_of_tag = DIO_NEW(&map->wad.scratch, uint8_t, UINT16_MAX + 1);
    if (!level->movers || !effect_of_tag) return false;
    uint32_t ignored = 0;
    for (uint32_t i = 0; i < map->lines.count; i++) {
        const uint8_t *line = dio_record(map->lines, i);
        Effect effect = effect_of(dio_u16(line + DIO_LINE_SPECIAL));
        int32_t behind = dio_doom_side_sector(map, line, 1);
        if (effect == DOOR_BEHIND && behind != DIO_NONE) {
            add_mover(level, behind, true);
        } else if (effect >= TAGGED_DOORS && dio_u16(line + DIO_LINE_TAG) != 0) {
            effect_of_tag[dio_u16(line + DIO_LINE_TAG)] = (uint8_t)effect;
        } else {
            ignored += dio_u16(line + DIO_LINE_SPECIAL) != 0;
        }
    }
    for (int32_t i = 0; i < level->sector_count; i++) {
        Effect effect = effect_of_tag[dio_u16(dio_record(map->sectors, (uint32_t)i) + SECTOR_TAG)];
        if (effect != NO_EFFECT) add_mover(level, i, effect == TAGGED_DOORS);
    }
    if (ignored)
        dio_warning(map->wad.reporter, "unsupported", DIO_NO_SPAN,
                    "%u line specials other than doors and lifts do nothing", ignored);
    return true;
}
