/* Shows a move without making it: the survey is read again and shifted, and the world draws a copy of its
 * level that follows. Light is not baked again. */
#include "kinds/sector/edit/studio.h"

#include "kinds/sector/links.h"

#include <stdlib.h>
#include <string.h>

void dio_rehearsal_end(DioDesk *desk) {
    DioRehearsal *rehearsal = &dio_studio(desk)->rehearsal;
    if (rehearsal->world && rehearsal->world == desk->world) *dio_studio_level(desk) = rehearsal->level;
    rehearsal->world = NULL;
    rehearsal->is_on = false;
    dio_arena_release(&rehearsal->arena);
    rehearsal->arena = (DioArena){0};
}

void dio_rehearsal_release(DioRehearsal *rehearsal) {
    dio_survey_release(&rehearsal->survey);
    free(rehearsal->moves.items);
}

/* From where it is in the text, so that one which is both selected and carried moves once. */
static void shift_item(DioSurveyItem *item, const DioSurveyItem *from, DioVec2 by, double rise) {
    item->spot.at = dio_add(from->spot.at, by);
    item->spot.z = from->spot.z + rise;
}

static void carry_items(DioSurvey *shown, const DioSurvey *survey, int32_t sector, DioVec2 by, double rise) {
    for (int32_t i = 0; i < survey->sectors[sector].thing_count; i++)
        shift_item(&shown->sectors[sector].things[i], &survey->sectors[sector].things[i], by, rise);
    for (int32_t i = 0; rise == 0 && i < survey->light_count; i++)
        if (survey->lights[i].spot.sector == sector) shift_item(&shown->lights[i], &survey->lights[i], by, 0);
    if (survey->player.spot.sector == sector) shift_item(&shown->player, &survey->player, by, rise);
}

static void shift_part(DioSurvey *shown, const DioSurvey *survey, DioLevelPart part, DioVec2 by,
                       double rise) {
    int32_t index = part.id.index;
    int32_t sector = part.id.sector;
    if (part.type == DIO_PART_THING)
        shift_item(&shown->sectors[sector].things[index], &survey->sectors[sector].things[index], by, rise);
    if (part.type == DIO_PART_LIGHT) shift_item(&shown->lights[index], &survey->lights[index], by, rise);
    if (part.type == DIO_PART_PLAYER) shift_item(&shown->player, &survey->player, by, rise);
    if (part.type == DIO_PART_SECTOR || (part.type == DIO_PART_FLOOR && rise != 0))
        carry_items(shown, survey, sector, by, rise);
    for (int i = 0; i < 2; i++)
        if (part.type == DIO_PART_SECTOR || part.type == (i ? DIO_PART_CEILING : DIO_PART_FLOOR)) {
            shown->sectors[sector].flats[i].z = survey->sectors[sector].flats[i].z + rise;
            shown->sectors[sector].flats[i].to = survey->sectors[sector].flats[i].to + rise;
        }
}

static void *copy_of(DioArena *arena, const void *items, int32_t count, size_t size) {
    void *copy = dio_arena_alloc(arena, (size_t)count + 1, size);
    return copy && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static void follow_wall(DioWall *wall, const DioSurvey *survey, const DioSurvey *shown) {
    DioVertexId id;
    if (!dio_survey_find_wall(survey, wall->sector, wall, &id)) return;
    const DioSurveyLoop *before = &survey->sectors[id.sector].loops[id.loop];
    const DioSurveyLoop *after = &shown->sectors[id.sector].loops[id.loop];
    double length = dio_length(dio_sub(dio_survey_wall_end(before, id.index), before->walls[id.index].at));
    DioVec2 from = after->walls[id.index].at;
    DioVec2 to = dio_survey_wall_end(after, id.index);
    DioVec2 run = dio_sub(to, from);
    if (dio_length(run) < 1e-6) return;
    double end = (wall->start + wall->length) / length;
    DioWall moved = dio_wall_between(dio_along(from, run, wall->start / length),
                                     end > 1 - 1e-9 ? to : dio_along(from, run, end), wall->sector);
    wall->start *= dio_length(run) / length;
    wall->a = moved.a;
    wall->b = moved.b;
    wall->direction = moved.direction;
    wall->length = moved.length;
}

static void follow_sector(DioLevel *level, int32_t index, const DioStudio *studio, bool is_reshaped) {
    const DioSurvey *shown = &studio->rehearsal.survey;
    DioSector *sector = &level->sectors[index];
    DioFlat *flats[] = {&sector->floor, &sector->ceiling};
    for (int i = 0; i < 2; i++) {
        double rise = shown->sectors[index].flats[i].z - studio->survey.sectors[index].flats[i].z;
        flats[i]->z += rise;
        flats[i]->rest += rise;
    }
    sector->thing_count = 0;
    for (int32_t i = 0; is_reshaped && i < sector->wall_count; i++)
        follow_wall(&level->walls[sector->first_wall + i], &studio->survey, shown);
}

static bool follow(DioLevel *level, DioStudio *studio) {
    DioRehearsal *rehearsal = &studio->rehearsal;
    DioArena *arena = &rehearsal->arena;
    level->sectors = copy_of(arena, level->sectors, level->sector_count, sizeof(DioSector));
    level->walls = copy_of(arena, level->walls, level->wall_count, sizeof(DioWall));
    level->things = copy_of(arena, level->things, level->thing_count, sizeof(DioThing));
    bool *is_reshaped = DIO_NEW(arena, bool, level->sector_count);
    if (!level->sectors || !level->walls || !level->things || !is_reshaped) return false;
    for (size_t i = 0; i < rehearsal->moves.count; i++)
        is_reshaped[rehearsal->moves.items[i].id.sector] = true;
    for (int32_t i = 0; i < level->sector_count; i++) follow_sector(level, i, studio, is_reshaped[i]);
    for (DioThing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        int32_t index = dio_survey_find_thing(&studio->survey, thing->spot.sector, thing);
        if (index != DIO_NONE) thing->spot = rehearsal->survey.sectors[thing->spot.sector].things[index].spot;
    }
    level->towering_count = 0;
    return dio_level_index(level, arena) && dio_level_find_skylines(level) && dio_things_link(level, arena);
}

void dio_rehearse(DioDesk *desk, const DioLevelParts *parts, DioVec2 by, double rise) {
    DioStudio *studio = desk->state;
    DioRehearsal *rehearsal = &studio->rehearsal;
    DioSurvey *shown = &rehearsal->survey;
    dio_rehearsal_end(desk);
    rehearsal->moves.count = 0;
    if (!dio_survey_read(shown, studio->survey.root) ||
        (rise == 0 && !dio_survey_moves(&studio->survey, parts->items, parts->count, by, &rehearsal->moves)))
        return;
    rehearsal->is_on = true;
    for (size_t i = 0; i < rehearsal->moves.count; i++) {
        DioVertexMove move = rehearsal->moves.items[i];
        DioSurveySector *sector = &shown->sectors[move.id.sector];
        sector->loops[move.id.loop].walls[move.id.index].at = move.to;
        sector->box = dio_box_with(sector->box, move.to);
    }
    for (size_t i = 0; i < parts->count; i++) shift_part(shown, &studio->survey, parts->items[i], by, rise);
    DioLevel *level = dio_studio_level(desk);
    if (!level || desk->world_is_stale || level->sector_count != shown->sector_count) return;
    DioLevel copy = *level;
    if (!follow(&copy, studio)) return;
    rehearsal->world = desk->world;
    rehearsal->level = *level;
    *level = copy;
}
