/* Builds the tree of a site as it now is, sharing all that is unchanged with the document's. */
#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

static const double WEDGE_SLACK = 5e-4; /* a height this near to the plane keeps its text */

/* The element of an array that a new number takes the place of, so that it keeps its span. */
static DioNode number_for(const DioNode *old, double number, double slack) {
    if (old && fabs(old->number - number) <= slack && dio_node_is_number(old)) return *old;
    DioNode value = dio_number_value(number);
    if (old) value.span = old->span;
    return value;
}

/* The place in the document's arrays that a vertex comes from, unless the one before it has taken that. */
static size_t old_index(const DioSurveyLoop *loop, int32_t index) {
    DioVertexId origin = loop->walls[index].origin;
    bool repeats = index > 0 && memcmp(&origin, &loop->walls[index - 1].origin, sizeof origin) == 0;
    return origin.sector == DIO_NONE || repeats ? UINT32_MAX : (size_t)origin.index;
}

static DioNode write_loop(DioArena *arena, const DioSurveyLoop *loop) {
    const DioNode *table = loop->node;
    const DioNode *old_v = dio_array_in(table, "v");
    const DioNode *old_walls = dio_array_in(table, "walls");
    uint32_t spare = old_walls->count > old_v->count / 2 ? old_walls->count - old_v->count / 2 : 0;
    DioNode *v = DIO_NEW(arena, DioNode, 2 * loop->count);
    DioNode *walls = DIO_NEW(arena, DioNode, (uint32_t)loop->count + spare);
    if (loop->count == 0 || !v || !walls) return table ? *table : (DioNode){DIO_NODE_TABLE};
    for (int32_t i = 0; i < loop->count; i++) {
        const DioSurveyWall *wall = &loop->walls[i];
        size_t old = old_index(loop, i);
        v[2 * (size_t)i] = number_for(dio_node_child(old_v, 2 * old), wall->at.x, 0);
        v[2 * (size_t)i + 1] = number_for(dio_node_child(old_v, 2 * old + 1), wall->at.y, 0);
        walls[i] = wall->node ? *wall->node : (DioNode){DIO_NODE_TABLE};
    }
    /* Walls too many are the author's to sort out. */
    for (uint32_t i = 0; i < spare; i++)
        walls[(uint32_t)loop->count + i] = old_walls->children[old_v->count / 2 + i];
    if (!loop->is_fence) table = dio_with_name(arena, table, "name", loop->name);
    table = dio_with_array(arena, table, "v", v, 2 * (size_t)loop->count);
    return *dio_with_array(arena, table, "walls", walls, (uint32_t)loop->count + spare);
}

/* A list that has become empty goes. */
static const DioNode *with_list(DioArena *arena, const DioNode *table, const char *key, const DioNode *items,
                                size_t count) {
    if (count > 0) return dio_with_array(arena, table, key, items, count);
    return dio_array_in(table, key)->count > 0 ? dio_without(arena, table, key) : table;
}

static const DioNode *with_loops(DioArena *arena, const DioNode *table, const DioSurveySector *sector) {
    DioNode *loops = DIO_NEW(arena, DioNode, sector->loop_count);
    size_t closed = 0;
    if (!loops) return table;
    for (int32_t i = 0; i < sector->loop_count; i++) {
        loops[i] = write_loop(arena, &sector->loops[i]);
        closed += !sector->loops[i].is_fence;
    }
    table = with_list(arena, table, "loops", loops, closed);
    return with_list(arena, table, "fences", loops + closed, (size_t)sector->loop_count - closed);
}

static const DioNode *with_wedge(DioArena *arena, const DioNode *table, const DioSurveySector *sector,
                                 int side) {
    const DioSurveyFlat *flat = &sector->flats[side];
    const DioSurveyLoop *border = dio_border_of(sector);
    const DioNode *wedge = dio_node_find(table, dio_wedge_keys[side]);
    const DioNode *old = dio_array_in(wedge, "z");
    bool was_read =
        flat->rise != 0 || dio_length(flat->gradient) > 0 || dio_node_number(dio_node_child(old, 0), 1) == 0;
    DioNode *heights = wedge && was_read && border->count ? DIO_NEW(arena, DioNode, border->count) : NULL;
    if (!heights || flat->tilted) return table;
    for (int32_t i = 0; i < border->count; i++) {
        double height = (dio_survey_height(flat, border->walls[i].at) - flat->z) * (side ? -1 : 1);
        height = fabs(height) < WEDGE_SLACK ? 0 : round(height * 1e4) / 1e4;
        heights[i] = number_for(dio_node_child(old, old_index(border, i)), height, WEDGE_SLACK);
    }
    return dio_with(arena, table, dio_wedge_keys[side],
                    *dio_with_array(arena, wedge, "z", heights, (size_t)border->count));
}

static bool spells_pair(const DioSurvey *survey, const DioNode *next, const DioSurveyFlat *flat) {
    DioSurveyFlat spelt = {0};
    dio_survey_pair(survey, next, spelt.pair);
    return dio_same_pair(&spelt, flat);
}

/* Any new name may make "UP-DOWN" ambiguous, so every flat portal is looked at. */
static void spell_pair(DioSite *site, int32_t index, DioSurveyFlat *flat) {
    const DioNode *old = dio_node_find(flat->node, "next");
    if (flat->pair[0] == DIO_NONE || spells_pair(&site->now, old, flat)) return;
    const char *upper = site->now.sectors[flat->pair[0]].name;
    const char *lower = site->now.sectors[flat->pair[1]].name;
    const char *joined = dio_arena_print(site->arena, "%s-%s", upper, lower);
    DioNode *names = DIO_NEW(site->arena, DioNode, 2);
    if (!joined || !names) return;
    DioNode next = dio_string_value(joined);
    if ((old && old->count == 2) || !spells_pair(&site->now, &next, flat)) {
        for (size_t i = 0; i < 2; i++) {
            names[i] = dio_string_value(i ? lower : upper);
            if (old && old->count == 2) names[i].span = old->children[i].span;
        }
        next = (DioNode){DIO_NODE_ARRAY, 2, names};
    }
    flat->node = dio_with(site->arena, flat->node, "next", next);
    site->rooms[index].touched = true;
}

static DioNode write_item(DioSite *site, const DioSiteItem *item) {
    DioSpot spot = item->now.spot;
    const DioNode *table = item->now.node;
    bool is_new = item->was.sector == DIO_NONE;
    if (spot.sector == DIO_NONE) return *table;
    const char *sector = site->now.sectors[spot.sector].name;
    bool implied =
        item->type == DIO_PART_PLAYER && !dio_node_find(table, "sector") && strcmp(sector, "main") == 0;
    if (item->type != DIO_PART_THING && !implied) table = dio_with_name(site->arena, table, "sector", sector);
    if (is_new || spot.at.x != item->was.at.x) table = dio_with_number(site->arena, table, "x", spot.at.x);
    if (is_new || spot.at.y != item->was.at.y) table = dio_with_number(site->arena, table, "y", spot.at.y);
    if (item->now.is_spot) return *table;
    if (is_new || spot.z != item->was.z) table = dio_with_number(site->arena, table, "z", spot.z);
    return table ? *table : (DioNode){DIO_NODE_TABLE};
}

/* Those that stay come first, so that they keep their places. A sector's spots follow its things. */
static const DioNode *with_items(DioSite *site, const DioNode *table, DioPartType type, int32_t sector,
                                 bool spots) {
    size_t count = 0;
    for (size_t i = 0; i < site->items.count; i++)
        count += site->items.items[i].type == type &&
                 (sector == DIO_NONE || site->items.items[i].now.spot.sector == sector);
    DioNode *nodes = DIO_NEW(site->arena, DioNode, count);
    size_t first = spots ? dio_array_in(table, "things")->count : 0;
    count = 0;
    for (size_t i = 0; nodes && i < 2 * site->items.count; i++) {
        const DioSiteItem *item = &site->items.items[i % site->items.count];
        bool stays = sector == DIO_NONE || item->was.sector == sector;
        if (item->type != type || item->now.is_spot != spots || item->gone ||
            (sector != DIO_NONE && item->now.spot.sector != sector) || stays != (i < site->items.count))
            continue;
        if (item->is_made)
            site->remodel->made = (DioVertexId){dio_max_int(sector, 0), 0, (int32_t)(first + count)};
        nodes[count++] = write_item(site, item);
    }
    return with_list(site->arena, table,
                     spots                    ? "spots"
                     : type == DIO_PART_THING ? "things"
                                              : "lights",
                     nodes, count);
}

static DioNode write_sector(DioSite *site, int32_t index) {
    DioSurveySector *sector = &site->now.sectors[index];
    for (int side = 0; side < 2; side++) spell_pair(site, index, &sector->flats[side]);
    if (!site->rooms[index].touched) return *sector->node;
    const DioNode *table = sector->node;
    for (int side = 0; side < 2; side++) {
        const DioSurveyFlat *flat = &sector->flats[side];
        bool same = index < site->was->sector_count && flat->z == site->was->sectors[index].flats[side].z;
        const DioNode *node = same ? flat->node : dio_with_number(site->arena, flat->node, "z", flat->z);
        table = with_wedge(site->arena, table, sector, side);
        if (node) table = dio_with(site->arena, table, dio_flat_keys[side], *node);
    }
    table = with_items(site, table, DIO_PART_THING, index, false);
    return *with_loops(site->arena, with_items(site, table, DIO_PART_THING, index, true), sector);
}

const DioNode *dio_site_tree(DioSite *site) {
    const DioNode *root = site->now.root;
    for (size_t i = 0; i < site->items.count; i++) {
        const DioSiteItem *item = &site->items.items[i];
        DioSpot now = item->now.spot;
        if (item->type == DIO_PART_PLAYER && now.sector != DIO_NONE) {
            DioNode player = write_item(site, item);
            if (player.count > 0) root = dio_with(site->arena, root, "player", player);
        }
        bool same = !item->gone && now.sector == item->was.sector && now.z == item->was.z &&
                    now.at.x == item->was.at.x && now.at.y == item->was.at.y;
        if (item->type != DIO_PART_THING || same) continue;
        site->rooms[now.sector].touched = true;
        if (item->was.sector != DIO_NONE) site->rooms[item->was.sector].touched = true;
    }
    DioNode *sectors = DIO_NEW(site->arena, DioNode, site->now.sector_count);
    size_t count = 0;
    for (int32_t i = 0; sectors && i < site->now.sector_count; i++)
        if (!site->rooms[i].gone) sectors[count++] = write_sector(site, i);
    return with_items(site, with_list(site->arena, root, "sectors", sectors, count), DIO_PART_LIGHT, DIO_NONE,
                      false);
}
