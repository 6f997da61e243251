#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

enum { LONGEST_PAIR = 512 }; /* bytes of the first name in "UP-DOWN" */

static int32_t sector_named(const DioSurvey *survey, const char *name) {
    return name ? dio_names_find(&survey->names, name) : DIO_NONE;
}

static const char *or_empty(const char *name) {
    return name ? name : "";
}

uint32_t dio_wall_tables(const DioNode *wall, const DioNode **tables) {
    const DioNode *stack = dio_array_in(wall, "walls");
    *tables = stack->count ? stack->children : wall;
    return stack->count ? stack->count : wall != NULL;
}

int32_t dio_survey_next(const DioSurvey *survey, const DioNode *table) {
    return sector_named(survey, dio_name_in(table, "next"));
}

void dio_survey_pair(const DioSurvey *survey, const DioNode *next, int32_t pair[2]) {
    int splits = 0;
    if (next && next->type == DIO_NODE_ARRAY && next->count == 2) {
        for (int i = 0; i < 2; i++) pair[i] = sector_named(survey, next->children[i].text);
        splits = pair[0] != DIO_NONE && pair[1] != DIO_NONE;
    }
    const char *text = dio_node_string(next, "");
    for (const char *hyphen = strchr(text, '-'); hyphen && hyphen - text < LONGEST_PAIR;
         hyphen = strchr(hyphen + 1, '-')) {
        char upper[LONGEST_PAIR] = "";
        memcpy(upper, text, (size_t)(hyphen - text));
        int32_t found[2] = {sector_named(survey, upper), sector_named(survey, hyphen + 1)};
        if (found[0] == DIO_NONE || found[1] == DIO_NONE) continue;
        memcpy(pair, found, sizeof found);
        splits++;
    }
    if (splits != 1) pair[0] = pair[1] = DIO_NONE;
}

static bool holds_numbers(const DioNode *array) {
    for (uint32_t i = 0; i < array->count; i++)
        if (!(fabs(dio_node_number(&array->children[i], NAN)) <= DIO_LARGEST_NUMBER)) return false;
    return true;
}

static const DioNode *loop_node(const DioNode *sector, uint32_t index) {
    const DioNode *loops = dio_array_in(sector, "loops");
    return index < loops->count ? &loops->children[index]
                                : dio_node_child(dio_array_in(sector, "fences"), index - loops->count);
}

static void read_loop(DioSurvey *survey, DioVertexId id, DioSurveyLoop *loop) {
    const DioNode *v = dio_array_in(loop->node, "v");
    const DioNode *walls = dio_array_in(loop->node, "walls");
    loop->name = loop->is_fence ? "" : or_empty(dio_name_in(loop->node, "name"));
    loop->walls = survey->walls + survey->wall_count;
    loop->count = v->count % 2 == 0 && holds_numbers(v) ? (int32_t)v->count / 2 : 0;
    survey->wall_count += (size_t)loop->count;
    for (id.index = 0; id.index < loop->count; id.index++) {
        const DioNode *x = &v->children[(ptrdiff_t)2 * id.index];
        loop->walls[id.index] =
            (DioSurveyWall){{x[0].number, x[1].number}, id, dio_node_child(walls, (size_t)id.index)};
    }
}

void dio_survey_measure(DioSurveySector *sector) {
    sector->box = DIO_EMPTY_BOX;
    for (int32_t i = 0; i < sector->loop_count; i++) {
        DioSurveyLoop *loop = &sector->loops[i];
        loop->box = DIO_EMPTY_BOX;
        for (int32_t j = 0; j < loop->count; j++) loop->box = dio_box_with(loop->box, loop->walls[j].at);
        sector->box = dio_box_union(sector->box, loop->box);
    }
}

static void read_slope(DioArena *arena, DioSurveySector *sector, int side) {
    DioSurveyFlat *flat = &sector->flats[side];
    const DioSurveyLoop *border = dio_border_of(sector);
    const DioNode *tilt = dio_array_in(flat->node, "tilt");
    const DioNode *heights = dio_array_in(dio_node_find(sector->node, dio_wedge_keys[side]), "z");
    if (border->count == 0) return;
    if (tilt->count == 2 && holds_numbers(tilt)) {
        flat->tilted = true;
        flat->gradient = (DioVec2){tilt->children[0].number, tilt->children[1].number};
        flat->rise = -dio_dot(flat->gradient, border->walls[0].at);
    } else if (heights->count == (uint32_t)border->count && holds_numbers(heights)) {
        DioLoop points = dio_loop_points(arena, border);
        if (!points.count || !dio_fit_wedge(&points, heights->children, &flat->gradient, &flat->rise)) return;
        flat->gradient = dio_scale(flat->gradient, side ? -1 : 1);
        flat->rise *= side ? -1 : 1;
    }
}

DioSurveyItem dio_survey_item(const DioNode *node, int32_t sector) {
    const char *name = dio_name_in(node, "thing");
    double angle = dio_number_in(node, "angle", 0);
    DioSpot spot = {
        sector, {dio_number_in(node, "x", 0), dio_number_in(node, "y", 0)}, dio_number_in(node, "z", 0)};
    return (DioSurveyItem){node, or_empty(name), spot, name ? dio_radians(angle) : angle};
}

DioSurveyItem dio_survey_spot(const DioNode *node, int32_t sector) {
    DioSurveyItem item = dio_survey_item(node, sector);
    return (DioSurveyItem){node, or_empty(dio_name_in(node, "name")), item.spot,
                           dio_radians(dio_number_in(node, "angle", 0)), true};
}

static void read_sector(DioSurvey *survey, int32_t index) {
    DioSurveySector *sector = &survey->sectors[index];
    const DioNode *things = dio_array_in(sector->node, "things");
    const DioNode *spots = dio_array_in(sector->node, "spots");
    int32_t closed = (int32_t)dio_array_in(sector->node, "loops")->count;
    sector->loop_count = closed + (int32_t)dio_array_in(sector->node, "fences")->count;
    sector->thing_count = (int32_t)(things->count + spots->count);
    sector->loops = DIO_NEW(&survey->arena, DioSurveyLoop, sector->loop_count);
    sector->things = DIO_NEW(&survey->arena, DioSurveyItem, sector->thing_count);
    if (!sector->loops || !sector->things) return;
    sector->border = DIO_NONE;
    for (int32_t i = 0; i < sector->loop_count; i++) {
        sector->loops[i] = (DioSurveyLoop){loop_node(sector->node, (uint32_t)i), .is_fence = i >= closed};
        read_loop(survey, (DioVertexId){index, i, 0}, &sector->loops[i]);
        if (sector->border == DIO_NONE && strcmp(sector->loops[i].name, "border") == 0) sector->border = i;
    }
    dio_survey_measure(sector);
    survey->box = dio_box_union(survey->box, sector->box);
    for (int side = 0; side < 2; side++) {
        DioSurveyFlat *flat = &sector->flats[side];
        flat->node = dio_node_find(sector->node, dio_flat_keys[side]);
        flat->z = dio_number_in(flat->node, "z", 0);
        flat->to = dio_number_in(dio_node_find(sector->node, dio_mover_keys[side]), "to", flat->z);
        dio_survey_pair(survey, dio_node_find(flat->node, "next"), flat->pair);
        read_slope(&survey->arena, sector, side);
    }
    for (uint32_t i = 0; i < things->count; i++)
        sector->things[i] = dio_survey_item(&things->children[i], index);
    for (uint32_t i = 0; i < spots->count; i++) {
        DioSurveyItem *item = &sector->things[things->count + i];
        *item = dio_survey_spot(&spots->children[i], index);
        item->spot.z = dio_survey_height(&sector->flats[0], item->spot.at);
    }
}

void dio_survey_aim_door(const DioSurvey *survey, DioSurveySector *sector) {
    const DioNode *door = dio_node_find(sector->node, "door");
    if (!door || dio_node_find(door, "to")) return;
    double lowest = HUGE_VAL;
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
        const DioNode *tables = NULL;
        for (uint32_t i = dio_wall_tables(walk.wall->node, &tables); i-- > 0;) {
            int32_t next = dio_survey_next(survey, &tables[i]);
            if (next != DIO_NONE && survey->sectors[next].flats[1].z > sector->flats[1].z)
                lowest = dio_min(lowest, survey->sectors[next].flats[1].z);
        }
    }
    sector->flats[1].to = isfinite(lowest) ? lowest : sector->flats[1].z;
}

static void name_sectors(DioSurvey *survey, const DioNode *sectors) {
    size_t numbers = 0;
    survey->sector_count = (int32_t)sectors->count;
    for (int32_t i = 0; i < survey->sector_count; i++) {
        const DioNode *node = &sectors->children[i];
        const char *name = dio_name_in(node, "name");
        survey->sectors[i] = (DioSurveySector){node, or_empty(name)};
        if (name && sector_named(survey, name) == DIO_NONE)
            survey->arena.failed |= !dio_names_set(&survey->names, name, i);
        for (uint32_t j = 0; loop_node(node, j); j++) numbers += dio_array_in(loop_node(node, j), "v")->count;
    }
    survey->walls = DIO_NEW(&survey->arena, DioSurveyWall, numbers / 2);
}

bool dio_survey_read(DioSurvey *survey, const DioNode *root) {
    const DioNode *sectors = dio_array_in(root, "sectors");
    const DioNode *lights = dio_array_in(root, "lights");
    const DioNode *player = dio_node_find(root, "player");
    dio_survey_release(survey);
    survey->root = root;
    survey->sectors = DIO_NEW(&survey->arena, DioSurveySector, sectors->count);
    survey->lights = DIO_NEW(&survey->arena, DioSurveyItem, lights->count);
    if (!survey->arena.failed) name_sectors(survey, sectors);
    for (int32_t i = 0; i < survey->sector_count && !survey->arena.failed; i++) read_sector(survey, i);
    if (survey->arena.failed) {
        dio_survey_release(survey);
        return false;
    }
    for (int32_t i = 0; i < survey->sector_count; i++) dio_survey_aim_door(survey, &survey->sectors[i]);
    for (uint32_t i = 0; i < lights->count; i++) {
        const DioNode *light = &lights->children[i];
        survey->lights[survey->light_count++] =
            dio_survey_item(light, sector_named(survey, dio_name_in(light, "sector")));
    }
    const char *start = dio_node_find(player, "sector") ? dio_name_in(player, "sector") : "main";
    survey->player = dio_survey_item(player, sector_named(survey, start));
    return true;
}

void dio_survey_release(DioSurvey *survey) {
    dio_names_release(&survey->names);
    dio_arena_release(&survey->arena);
    *survey = (DioSurvey){.player = {.name = "", .spot.sector = DIO_NONE}, .box = DIO_EMPTY_BOX};
}

int32_t dio_survey_locate(const DioSurvey *survey, DioVec2 at, DioRange heights) {
    int32_t best = DIO_NONE;
    for (int32_t i = 0; i < survey->sector_count; i++) {
        const DioSurveySector *sector = &survey->sectors[i];
        if (dio_reaches_into(sector, heights) && dio_survey_contains(sector, at) &&
            (best == DIO_NONE || sector->flats[0].z > survey->sectors[best].flats[0].z))
            best = i;
    }
    return best;
}

const DioSurveyWall *dio_survey_wall(const DioSurvey *survey, DioVertexId id) {
    if (id.sector < 0 || id.sector >= survey->sector_count) return NULL;
    const DioSurveySector *sector = &survey->sectors[id.sector];
    if (id.loop < 0 || id.loop >= sector->loop_count) return NULL;
    return id.index >= 0 && id.index < sector->loops[id.loop].count ? &sector->loops[id.loop].walls[id.index]
                                                                    : NULL;
}

bool dio_survey_has(const DioSurvey *survey, DioLevelPart part) {
    DioVertexId id = part.id;
    if (part.type == DIO_PART_PLAYER) return true;
    if (part.type == DIO_PART_LIGHT) return id.index >= 0 && id.index < survey->light_count;
    if (id.sector < 0 || id.sector >= survey->sector_count) return false;
    if (part.type == DIO_PART_THING)
        return id.index >= 0 && id.index < survey->sectors[id.sector].thing_count;
    if (part.type == DIO_PART_LOOP) return id.loop >= 0 && id.loop < survey->sectors[id.sector].loop_count;
    return (part.type != DIO_PART_VERTEX && part.type != DIO_PART_WALL) || dio_survey_wall(survey, id);
}
