/* What picks stand for in the text, and which pick stands for a part of the text or of the world. */
#include "kinds/sector/edit/studio.h"

#include <string.h>

static const DioSurveySector *sector_of(const DioSurvey *survey, DioPick pick) {
    return pick.index[0] >= 0 && pick.index[0] < survey->sector_count ? &survey->sectors[pick.index[0]]
                                                                      : NULL;
}

const DioSurveyItem *dio_picked_item(const DioSurvey *survey, DioPick pick) {
    const DioSurveySector *sector = sector_of(survey, pick);
    int32_t index = pick.index[2];
    switch (pick.type) {
    case DIO_PICKED_THING: return sector && index < sector->thing_count ? &sector->things[index] : NULL;
    case DIO_PICKED_LIGHT: return index < survey->light_count ? &survey->lights[index] : NULL;
    case DIO_PICKED_PLAYER: return survey->player.node ? &survey->player : NULL;
    default: return NULL;
    }
}

const DioSurveyLoop *dio_picked_loop(const DioSurvey *survey, DioPick pick) {
    bool exists = (pick.type == DIO_PICKED_VERTEX || dio_picks_a_wall(pick)) &&
                  dio_survey_wall(survey, dio_picked_id(pick));
    return exists ? &survey->sectors[pick.index[0]].loops[pick.index[1]] : NULL;
}

const DioNode *dio_studio_node_of(const DioDesk *desk, DioPick pick) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *item = dio_picked_item(survey, pick);
    const DioSurveyLoop *loop = dio_picked_loop(survey, pick);
    const DioSurveySector *sector = dio_picks_a_room(pick) ? sector_of(survey, pick) : NULL;
    if (item) return item->node;
    if (sector)
        return pick.type == DIO_PICKED_SECTOR ? sector->node
                                              : sector->flats[pick.type - DIO_PICKED_FLOOR].node;
    if (!loop) return pick.type == DIO_PICKED_CAMERA ? survey->root : NULL;
    if (pick.type == DIO_PICKED_VERTEX)
        return dio_node_child(dio_node_find(loop->node, "v"), 2 * (size_t)pick.index[2]);
    const DioNode *wall = loop->walls[pick.index[2]].node;
    if (pick.type == DIO_PICKED_WALL) return wall;
    const DioNode *tables = NULL;
    uint32_t band = (uint32_t)(pick.type - DIO_PICKED_FACE) / 2;
    return band < dio_wall_tables(wall, &tables) ? &tables[band] : NULL;
}

DioLevelPart dio_picked_part(DioPick pick, DioPartType sectors_as) {
    static const DioPartType types[] = {
        [DIO_PICKED_VERTEX] = DIO_PART_VERTEX, [DIO_PICKED_WALL] = DIO_PART_WALL,
        [DIO_PICKED_FLOOR] = DIO_PART_FLOOR,   [DIO_PICKED_CEILING] = DIO_PART_CEILING,
        [DIO_PICKED_THING] = DIO_PART_THING,   [DIO_PICKED_LIGHT] = DIO_PART_LIGHT,
        [DIO_PICKED_PLAYER] = DIO_PART_PLAYER};
    return (DioLevelPart){pick.type == DIO_PICKED_SECTOR   ? sectors_as
                          : pick.type >= DIO_PICKED_CAMERA ? DIO_PART_WALL
                                                           : types[pick.type],
                          dio_picked_id(pick)};
}

DioLevelParts dio_selected_parts(const DioDesk *desk, DioPartType sectors_as) {
    DioLevelParts parts = {0};
    if (!DIO_RESERVE(parts, desk->selection.count)) return parts;
    for (size_t i = 0; i < desk->selection.count; i++)
        if (desk->selection.items[i].type != DIO_PICKED_CAMERA)
            parts.items[parts.count++] = dio_picked_part(desk->selection.items[i], sectors_as);
    return parts;
}

/* A table with a header spans only that, so its children are asked too. */
static bool holds(const DioNode *node, uint32_t offset) {
    if (!node) return false;
    if ((offset >= node->span.begin && offset < node->span.end) ||
        (node->key && offset >= node->key_span.begin && offset < node->key_span.end))
        return true;
    for (uint32_t i = 0; i < node->count; i++)
        if (holds(&node->children[i], offset)) return true;
    return false;
}

static DioPick pick_in_sector(const DioSurveySector *sector, int32_t index, uint32_t offset) {
    for (int32_t i = 0; i < sector->thing_count; i++)
        if (holds(sector->things[i].node, offset)) return (DioPick){DIO_PICKED_THING, {index, 0, i}};
    for (int32_t i = 0; i < sector->loop_count; i++)
        for (int32_t j = 0; j < sector->loops[i].count; j++)
            if (holds(sector->loops[i].walls[j].node, offset))
                return (DioPick){DIO_PICKED_WALL, {index, i, j}};
    for (int32_t i = 0; i < 2; i++)
        if (holds(sector->flats[i].node, offset)) return (DioPick){DIO_PICKED_FLOOR + i, {index}};
    return (DioPick){DIO_PICKED_SECTOR, {index}};
}

DioPick dio_studio_pick_at_offset(const DioDesk *desk, uint32_t offset) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (holds(survey->sectors[i].node, offset)) return pick_in_sector(&survey->sectors[i], i, offset);
    for (int32_t i = 0; i < survey->light_count; i++)
        if (holds(survey->lights[i].node, offset)) return (DioPick){DIO_PICKED_LIGHT, {0, 0, i}};
    return (DioPick){holds(survey->player.node, offset) ? DIO_PICKED_PLAYER : 0};
}

static DioBox box_of(const DioDesk *desk, DioPick pick) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *item = dio_picked_item(survey, pick);
    const DioSurveyLoop *loop = dio_picked_loop(survey, pick);
    const DioSurveySector *sector = dio_picks_a_room(pick) ? sector_of(survey, pick) : NULL;
    if (item) return dio_box_around(item->spot.at, 1);
    if (sector) return sector->box;
    if (pick.type == DIO_PICKED_CAMERA)
        return dio_box_around((DioVec2){desk->camera.position[0], desk->camera.position[1]}, 1);
    if (!loop) return survey->sector_count ? survey->box : (DioBox){{0, 0}, {16, 16}};
    DioBox box = dio_box_around(loop->walls[pick.index[2]].at, 1);
    return pick.type == DIO_PICKED_VERTEX
               ? box
               : dio_box_union(box, dio_box_around(dio_survey_wall_end(loop, pick.index[2]), 1));
}

DioBounds dio_studio_bounds(const DioDesk *desk, DioPick pick) {
    DioBox box = box_of(desk, pick);
    return (DioBounds){{box.min.x, box.min.y, 0}, {box.max.x, box.max.y, 0}};
}

bool dio_survey_find_wall(const DioSurvey *survey, int32_t sector, const DioWall *wall, DioVertexId *id) {
    DioVec2 start = dio_along(wall->a, wall->direction, -wall->start);
    const DioSurveySector *room = &survey->sectors[sector];
    for (int32_t i = 0; i < room->loop_count; i++)
        for (int32_t j = 0; j < room->loops[i].count; j++) {
            DioVec2 miss = dio_sub(room->loops[i].walls[j].at, start);
            if (dio_dot(miss, miss) > 1e-10) continue;
            DioVec2 edge = dio_sub(dio_survey_wall_end(&room->loops[i], j), start);
            if (!(dio_dot(edge, wall->direction) > dio_length(edge) * (1 - 1e-9))) continue;
            *id = (DioVertexId){sector, i, j};
            return true;
        }
    return false;
}

int32_t dio_survey_find_thing(const DioSurvey *survey, int32_t sector, const DioThing *thing) {
    for (int32_t i = 0; i < survey->sectors[sector].thing_count; i++) {
        const DioSurveyItem *item = &survey->sectors[sector].things[i];
        if (!item->is_spot && item->spot.at.x == thing->spot.at.x && item->spot.at.y == thing->spot.at.y &&
            item->spot.z == thing->spot.z && strcmp(item->name, thing->look->name) == 0)
            return i;
    }
    return DIO_NONE;
}
