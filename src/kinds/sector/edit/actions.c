/* Changes to what is selected. */
#include "kinds/sector/edit/studio.h"

#include <stdlib.h>
#include <string.h>

DioRemodel dio_studio_remodel(const DioDesk *desk) {
    return (DioRemodel){desk->document, &dio_studio(desk)->survey, dio_studio_heights(desk)};
}

bool dio_studio_finish(DioDesk *desk, const DioRemodel *remodel, bool done, const char *label) {
    if (!done) dio_desk_say(desk, "%s", remodel->refusal);
    return done && dio_desk_commit(desk, label);
}

/* A move can put a thing in another sector's list, and add vertices to a loop, so picks are found again by
 * where they went. */
typedef struct Trail {
    DioPick pick;
    DioVec2 to;
    uint32_t name; /* of a thing, hashed */
} Trail;

static bool is_at(DioVec2 at, const Trail *trail) {
    return dio_length(dio_sub(at, trail->to)) < 1e-3;
}

static DioPick find_thing(const DioDesk *desk, const Trail *trail) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    for (int32_t turn = 0; turn < survey->sector_count; turn++) {
        int32_t i = (trail->pick.index[0] + turn) % survey->sector_count;
        for (int32_t j = 0; j < survey->sectors[i].thing_count; j++) {
            const DioSurveyItem *thing = &survey->sectors[i].things[j];
            DioPick pick = {DIO_PICKED_THING, {i, 0, j}};
            if (is_at(thing->spot.at, trail) && dio_hash_name(thing->name) == trail->name &&
                !dio_desk_is_selected(desk, pick))
                return pick;
        }
    }
    return (DioPick){0};
}

static DioPick find_again(const DioDesk *desk, const Trail *trail) {
    DioPick pick = trail->pick;
    if (pick.type == DIO_PICKED_THING) return find_thing(desk, trail);
    if (pick.type != DIO_PICKED_VERTEX && !dio_picks_a_wall(pick)) return pick;
    pick.index[2] = 0;
    for (const DioSurveyLoop *loop = dio_picked_loop(&dio_studio(desk)->survey, pick);
         loop && pick.index[2] < loop->count; pick.index[2]++)
        if (is_at(loop->walls[pick.index[2]].at, trail)) return pick;
    return (DioPick){0};
}

static Trail trail_of(const DioSurvey *survey, DioPick pick, DioVec2 by) {
    const DioSurveyItem *item = dio_picked_item(survey, pick);
    const DioSurveyLoop *loop = dio_picked_loop(survey, pick);
    if (item) return (Trail){pick, dio_add(item->spot.at, by), dio_hash_name(item->name)};
    return (Trail){pick, loop ? dio_add(loop->walls[pick.index[2]].at, by) : by};
}

void dio_studio_move(DioDesk *desk, DioVec2 by) {
    DioRemodel remodel = dio_studio_remodel(desk);
    DioLevelParts parts = dio_selected_parts(desk, DIO_PART_SECTOR);
    size_t count = desk->selection.count;
    Trail *trails = calloc(count + 1, sizeof *trails);
    for (size_t i = 0; trails && i < count; i++)
        trails[i] = trail_of(remodel.survey, desk->selection.items[i], by);
    if (!trails) dio_desk_say(desk, "Out of memory");
    if (trails && parts.count &&
        dio_studio_finish(desk, &remodel, dio_remodel_move(&remodel, parts.items, parts.count, by), "Move")) {
        dio_desk_select_none(desk);
        for (size_t i = 0; i < count; i++) {
            DioPick pick = find_again(desk, &trails[i]);
            if (pick.type) dio_desk_select(desk, pick);
        }
    }
    free(trails);
    free(parts.items);
}

void dio_studio_raise(DioDesk *desk, DioPartType sectors_as, double by) {
    DioRemodel remodel = dio_studio_remodel(desk);
    DioLevelParts parts = dio_selected_parts(desk, sectors_as);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].type != DIO_PART_VERTEX && parts.items[i].type != DIO_PART_WALL)
            parts.items[count++] = parts.items[i];
    if (count == 0) {
        dio_desk_say(desk, "Select a sector, a floor, a ceiling, a thing or a light to change its height");
    } else {
        dio_studio_finish(desk, &remodel, dio_remodel_raise(&remodel, parts.items, count, by),
                          by > 0 ? "Raise" : "Lower");
    }
    free(parts.items);
}

void dio_studio_split(DioDesk *desk, DioPick wall, DioVec2 at) {
    DioRemodel remodel = dio_studio_remodel(desk);
    if (!dio_studio_finish(desk, &remodel, dio_remodel_split(&remodel, dio_picked_id(wall), at),
                           "Split a wall"))
        return;
    dio_desk_select_none(desk);
    dio_desk_select(desk, dio_studio_pick(DIO_PICKED_VERTEX, remodel.made));
}

void dio_studio_rename(DioDesk *desk, const char *name) {
    DioRemodel remodel = dio_studio_remodel(desk);
    if (desk->selection.count == 0 || !dio_picks_a_room(*desk->selection.items)) return;
    dio_studio_finish(desk, &remodel, dio_remodel_rename(&remodel, desk->selection.items->index[0], name),
                      "Rename");
}

/* A height on the face that is picked, or a NaN for a whole wall. */
static double height_on(const DioSurvey *survey, DioPick pick) {
    const double hair = 1e-4;
    const DioNode *tables = NULL;
    const DioSurveyWall *wall =
        pick.type >= DIO_PICKED_FACE ? dio_survey_wall(survey, dio_picked_id(pick)) : NULL;
    uint32_t count = wall ? dio_wall_tables(wall->node, &tables) : 0;
    uint32_t face = (uint32_t)(pick.type - DIO_PICKED_FACE);
    if (face / 2 >= count) return NAN;
    const DioSurveyFlat *flats = survey->sectors[pick.index[0]].flats;
    uint32_t band = face / 2;
    if (face % 2)
        return flats[0].z + hair + (band ? dio_node_number(dio_node_find(&tables[band - 1], "z"), 0) : 0);
    return (band + 1 < count ? flats[0].z + dio_node_number(dio_node_find(&tables[band], "z"), 0)
                             : flats[1].z) -
           hair;
}

void dio_studio_coat(DioDesk *desk, const char *texture) {
    static const DioPartType coats[] = {DIO_PART_FLOOR, DIO_PART_CEILING, DIO_PART_SECTOR};
    DioRemodel remodel = dio_studio_remodel(desk);
    DioLevelParts parts = dio_selected_parts(desk, coats[dio_studio(desk)->coat]);
    double z = parts.count ? height_on(remodel.survey, *desk->selection.items) : NAN;
    for (size_t i = 1; i < desk->selection.count; i++)
        if (height_on(remodel.survey, desk->selection.items[i]) != z) z = NAN;
    dio_studio_finish(desk, &remodel, dio_remodel_texture(&remodel, parts.items, parts.count, texture, z),
                      "Set a texture");
    free(parts.items);
}

/* A pillar or a fence goes with any of its walls. */
static DioPartType removed_with(const DioSurvey *survey, DioLevelPart part) {
    if (part.type == DIO_PART_FLOOR || part.type == DIO_PART_CEILING) return DIO_PART_SECTOR;
    return part.type == DIO_PART_WALL && part.id.loop != survey->sectors[part.id.sector].border
               ? DIO_PART_LOOP
               : part.type;
}

void dio_studio_remove(DioDesk *desk) {
    DioRemodel remodel = dio_studio_remodel(desk);
    DioLevelParts parts = dio_selected_parts(desk, DIO_PART_SECTOR);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++) {
        DioLevelPart part = {removed_with(remodel.survey, parts.items[i]), parts.items[i].id};
        if (part.type != DIO_PART_WALL && part.type != DIO_PART_PLAYER) parts.items[count++] = part;
    }
    if (count == 0) {
        dio_desk_say(desk, "Only sectors, pillars, vertices, things and lights can be deleted");
    } else if (dio_studio_finish(desk, &remodel, dio_remodel_delete(&remodel, parts.items, count),
                                 "Delete")) {
        dio_desk_select_none(desk);
    }
    free(parts.items);
}

void dio_studio_copy(const DioDesk *desk, DioText *text) {
    DioLevelParts parts = dio_selected_parts(desk, DIO_PART_SECTOR);
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].type == DIO_PART_FLOOR || parts.items[i].type == DIO_PART_CEILING)
            parts.items[i].type = DIO_PART_SECTOR;
    dio_survey_copy(&dio_studio(desk)->survey, parts.items, parts.count, text);
    free(parts.items);
}

void dio_studio_paste(DioDesk *desk, const char *text) {
    DioRemodel remodel = dio_studio_remodel(desk);
    const DioSurvey *survey = remodel.survey;
    int32_t sector_count = survey->sector_count;
    int32_t light_count = survey->light_count;
    int32_t *thing_counts = calloc((size_t)sector_count + 1, sizeof *thing_counts);
    for (int32_t i = 0; thing_counts && i < sector_count; i++)
        thing_counts[i] = survey->sectors[i].thing_count;
    DioVec2 at = dio_studio_snap(
        desk, desk->pointer.pane == DIO_PANE_PLAN ? desk->pointer.at : desk->plan.centre, NULL);
    if (dio_studio_finish(desk, &remodel, dio_remodel_paste(&remodel, text, at), "Paste")) {
        dio_desk_select_none(desk);
        for (int32_t i = 0; i < remodel.made_count && survey->sector_count > sector_count; i++)
            dio_desk_select(desk, (DioPick){DIO_PICKED_SECTOR, {remodel.made.sector + i}});
        for (int32_t i = 0; thing_counts && survey->sector_count == sector_count && i < sector_count; i++)
            for (int32_t j = thing_counts[i]; j < survey->sectors[i].thing_count; j++)
                dio_desk_select(desk, (DioPick){DIO_PICKED_THING, {i, 0, j}});
        for (int32_t i = light_count; i < survey->light_count; i++)
            dio_desk_select(desk, (DioPick){DIO_PICKED_LIGHT, {0, 0, i}});
    }
    free(thing_counts);
}
