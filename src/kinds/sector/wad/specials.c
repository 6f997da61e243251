/* Doors, lifts, moving floors and stairs, from the specials of lines. There are no keys, and nothing to
 * shoot. */
#include "kinds/sector/wad/map.h"

#include <stdlib.h>

enum { TICS_PER_SECOND = 35, DOOR_WAIT = 150, LIFT_WAIT = 105, DOOR_LIP = 4, BOSS_TAG = 666 };

/* Where a sector goes. */
typedef enum Goal { OPEN, LOWEST_FLOOR, HIGHEST_FLOOR, NEXT_FLOOR, LOWEST_CEILING, HIGHER, STAIRS } Goal;

typedef struct Special {
    Goal goal;
    int32_t extra, speed, wait; /* `extra` is added to the goal, or is the height of a stair */
    /* The numbers that ask for it: of the sector behind the line, by a switch, and by walking over. */
    uint8_t manual[4], switches[8], tripwires[4];
} Special;

// clang-format off
static const Special specials[] = {
    {OPEN,            0,  8, DOOR_WAIT, {1, 26, 27, 28},  {29, 63},                                {4, 90}},
    {OPEN,            0,  8, 0,         {31, 32, 33, 34}, {46, 61, 103},                           {2, 86}},
    {OPEN,            0, 32, DOOR_WAIT, {117},            {111, 114},                              {105, 108}},
    {OPEN,            0, 32, 0,         {118},            {99, 112, 115, 133, 134, 135, 136, 137}, {106, 109}},
    {LOWEST_FLOOR,    0, 16, LIFT_WAIT, {0},              {21, 62},                                {10, 88}},
    {LOWEST_FLOOR,    0, 32, LIFT_WAIT, {0},              {122, 123},                              {120, 121}},
    {LOWEST_FLOOR,    0,  4, 0,         {0},              {23, 60},                                {37, 38, 82, 84}},
    {HIGHEST_FLOOR,   0,  4, 0,         {0},              {45, 102},                               {19, 83}},
    {HIGHEST_FLOOR,   8, 16, 0,         {0},              {70, 71},                                {36, 98}},
    {NEXT_FLOOR,      0,  4, 0,         {0},              {18, 69},                                {119, 128}},
    {NEXT_FLOOR,      0,  2, 0,         {0},              {20, 47, 68},                            {22, 95}},
    {NEXT_FLOOR,      0, 16, 0,         {0},              {131, 132},                              {129, 130}},
    {LOWEST_CEILING,  0,  4, 0,         {0},              {24, 64, 101},                           {5, 91}},
    {HIGHER,         24,  4, 0,         {0},              {15, 66},                                {58, 59, 92, 93}},
    {HIGHER,         32,  2, 0,         {0},              {14, 67},                                {0}},
    {STAIRS,          8,  1, 0,         {0},              {7},                                     {8}},
    {STAIRS,         16, 16, 0,         {0},              {127},                                   {100}},
};
// clang-format on

typedef enum Trigger { NO_TRIGGER, MANUAL, SWITCH, TRIPWIRE } Trigger;

static bool lists(const uint8_t *numbers, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] == number) return true;
    return false;
}

static Trigger look_up(uint32_t number, const Special **found) {
    for (const Special *special = specials; number && special < specials + DIO_COUNT(specials); special++) {
        *found = special;
        if (lists(special->manual, sizeof special->manual, number)) return MANUAL;
        if (lists(special->switches, sizeof special->switches, number)) return SWITCH;
        if (lists(special->tripwires, sizeof special->tripwires, number)) return TRIPWIRE;
    }
    return NO_TRIGGER;
}

typedef struct Neighbours {
    bool any;
    int32_t lowest_floor, highest_floor, next_floor, lowest_ceiling;
    int32_t stairs[8], stair_count; /* those behind its lines with the same floor texture */
} Neighbours;

static void meet(DioDoomMap *map, Neighbours *all, int32_t index, int32_t other_index, bool behind) {
    const DioDoomSector *own = &map->sectors[index];
    const DioDoomSector *other = &map->sectors[other_index];
    Neighbours *around = &all[index];
    if (!around->any) *around = (Neighbours){true, other->floor, other->floor, own->floor, other->ceiling};
    around->lowest_floor = dio_min_int(around->lowest_floor, other->floor);
    around->highest_floor = dio_max_int(around->highest_floor, other->floor);
    around->lowest_ceiling = dio_min_int(around->lowest_ceiling, other->ceiling);
    if (other->floor > own->floor && (around->next_floor == own->floor || other->floor < around->next_floor))
        around->next_floor = other->floor;
    if (behind && (size_t)around->stair_count < DIO_COUNT(around->stairs) &&
        dio_equal_ignoring_case(own->floor_flat.text, other->floor_flat.text))
        around->stairs[around->stair_count++] = other_index;
}

static int32_t goal_of(const Special *special, const DioDoomSector *sector, const Neighbours *around) {
    switch (special->goal) {
    case OPEN: return dio_max_int(around->lowest_ceiling - DOOR_LIP, sector->ceiling);
    case LOWEST_FLOOR: return dio_min_int(around->lowest_floor, sector->floor);
    case HIGHEST_FLOOR:
        return around->highest_floor + (around->highest_floor == sector->floor ? 0 : special->extra);
    case NEXT_FLOOR: return around->next_floor;
    case LOWEST_CEILING: return around->lowest_ceiling;
    default: return sector->floor + special->extra;
    }
}

static void set_mover(DioDoomMap *map, DioDoomSector *sector, const Special *special, int32_t to,
                      uint32_t tag) {
    bool door = special->goal == OPEN;
    if (!door) to = dio_min_int(to, sector->ceiling);
    if (!sector->mover.moves && to != (door ? sector->ceiling : sector->floor))
        sector->mover = (DioDoomMover){true, door, to, special->speed, special->wait};
    if (!tag || !sector->mover.moves || sector->mover.door != door || sector->mover.tag ||
        !dio_room_count(&map->import->rooms, (int32_t)(sector - map->sectors)))
        return;
    sector->mover.tag = tag;
    map->goals_of_tag[tag] |= (uint8_t)(1 << special->goal);
}

static void start(DioDoomMap *map, const Neighbours *all, int32_t index, const Special *special,
                  uint32_t tag) {
    if (!all[index].any) return;
    int32_t to = goal_of(special, &map->sectors[index], &all[index]);
    set_mover(map, &map->sectors[index], special, to, tag);
    for (int32_t i = 0; special->goal == STAIRS && i < all[index].stair_count; i++) {
        DioDoomSector *stair = &map->sectors[all[index].stairs[i]];
        if (stair->mover.moves) continue;
        set_mover(map, stair, special, to += special->extra, tag);
        if (!stair->mover.moves) return;
        index = all[index].stairs[i];
        i = -1;
    }
}

/* A sector can move in only one way: as a door if it is one, or else the farthest that it is asked to. */
static const Special *choose(uint32_t asked, const DioDoomSector *sector, const Neighbours *around) {
    const Special *chosen = NULL;
    int32_t farthest = 0;
    for (const Special *special = specials; special < specials + DIO_COUNT(specials); special++) {
        if (!(asked >> (special - specials) & 1)) continue;
        int32_t goal = goal_of(special, sector, around);
        if (special->goal == OPEN && goal > sector->ceiling) return special;
        int32_t travel = special->goal == OPEN ? 0 : abs(dio_min_int(goal, sector->ceiling) - sector->floor);
        if (travel > farthest) chosen = special;
        farthest = dio_max_int(farthest, travel);
    }
    return chosen;
}

/* Whether a line's special moves anything. */
static bool has_effect(const DioDoomMap *map, const uint8_t *line, Trigger trigger, const Special *special) {
    int32_t back = dio_doom_side_sector(map, line, 1);
    if (trigger == MANUAL) return back != DIO_NONE && map->sectors[back].mover.door;
    return trigger != NO_TRIGGER && map->goals_of_tag[dio_u16(line + DIO_LINE_TAG)] >> special->goal & 1;
}

static void report_idle_lines(DioDoomMap *map) {
    DioTally unknown = {0};
    DioTally idle = {0};
    for (int32_t i = 0; (uint32_t)i < map->lines.count; i++) {
        const uint8_t *line = dio_record(map->lines, (uint32_t)i);
        const Special *special = NULL;
        Trigger trigger = look_up(dio_u16(line + DIO_LINE_SPECIAL), &special);
        if (dio_u16(line + DIO_LINE_SPECIAL) && !has_effect(map, line, trigger, special))
            dio_tally(trigger == NO_TRIGGER ? &unknown : &idle, i);
    }
    dio_tally_report(map->import, &unknown, "unsupported", "linedef",
                     "a special that Diorama lacks, such as a teleporter or an exit, does nothing");
    dio_tally_report(map->import, &idle, "unsupported", "linedef",
                     "the special does nothing, as its sectors have nowhere to go or move in another way");
}

void dio_doom_plan_movers(DioDoomMap *map) {
    DioArena *scratch = &map->import->scratch;
    Neighbours *all = DIO_NEW(scratch, Neighbours, map->sector_records.count);
    uint32_t *asked_of_tag = DIO_NEW(scratch, uint32_t, UINT16_MAX + 1); /* a bit for each special */
    map->goals_of_tag = DIO_NEW(scratch, uint8_t, UINT16_MAX + 1);
    if (scratch->failed) return;
    for (uint32_t i = 0; i < map->lines.count; i++) {
        int32_t front = dio_doom_side_sector(map, dio_record(map->lines, i), 0);
        int32_t back = dio_doom_side_sector(map, dio_record(map->lines, i), 1);
        if (front == DIO_NONE || back == DIO_NONE || front == back) continue;
        meet(map, all, front, back, true);
        meet(map, all, back, front, false);
    }
    for (uint32_t i = 0; i < map->lines.count; i++) {
        const uint8_t *line = dio_record(map->lines, i);
        const Special *special = NULL;
        Trigger trigger = look_up(dio_u16(line + DIO_LINE_SPECIAL), &special);
        uint32_t tag = dio_u16(line + DIO_LINE_TAG);
        int32_t back = dio_doom_side_sector(map, line, 1);
        if (trigger == MANUAL && back != DIO_NONE) {
            start(map, all, back, special, 0);
        } else if (trigger >= SWITCH && tag != 0) {
            asked_of_tag[tag] |= 1U << (special - specials);
        }
    }
    for (int32_t i = 0; (uint32_t)i < map->sector_records.count; i++) {
        const DioDoomSector *sector = &map->sectors[i];
        const Special *special = choose(asked_of_tag[sector->tag], sector, &all[i]);
        /* What a boss's death would open is opened by hand. */
        if (!special && sector->tag == BOSS_TAG)
            look_up(all[i].lowest_floor < sector->floor ? 23 : 103, &special);
        if (special) start(map, all, i, special, sector->tag);
    }
    report_idle_lines(map);
}

void dio_doom_write_mover(DioDoomMap *map, const DioRoom *room) {
    DioImport *import = map->import;
    const DioDoomMover *mover = &map->sectors[room->sector].mover;
    if (!mover->moves) return;
    dio_tree_open_table(&import->tree, mover->door ? "door" : "lift");
    dio_tree_number(&import->tree, "to", mover->to / DIO_DOOM_UNITS);
    dio_import_number(import, "speed", mover->speed / 4.0 * TICS_PER_SECOND / DIO_DOOM_UNITS);
    dio_tree_number(&import->tree, "wait", round(10.0 * mover->wait / TICS_PER_SECOND) / 10);
    if (mover->tag) {
        dio_tree_string(&import->tree, "tag", dio_import_text(import, "%u", mover->tag));
    } else if (dio_room_count(&import->rooms, room->sector) > 1) {
        dio_tree_string(&import->tree, "tag", dio_import_text(import, "sector %d", room->sector));
    }
    dio_tree_close(&import->tree);
}

void dio_doom_write_trigger(DioDoomMap *map, const uint8_t *line, bool front, bool portal) {
    const Special *special = NULL;
    Trigger trigger = look_up(dio_u16(line + DIO_LINE_SPECIAL), &special);
    uint32_t tag = dio_u16(line + DIO_LINE_TAG);
    if (((trigger == SWITCH && front) || (trigger == TRIPWIRE && portal)) &&
        has_effect(map, line, trigger, special))
        dio_tree_string(&map->import->tree, trigger == SWITCH ? "switch" : "tripwire",
                        dio_import_text(map->import, "%u", tag));
}
