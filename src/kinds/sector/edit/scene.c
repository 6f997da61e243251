/* Picking in the 3D pane, and what is drawn over it. */
#include "kinds/sector/edit/studio.h"

#include <stdio.h>

/* The world may be older than the text, so its sectors are known by their names. */
static DioPick pick_of(const DioDesk *desk, const DioSighting *sighting) {
    const DioSurvey *survey = dio_studio_shown(desk);
    int32_t sector = sighting->seen ? dio_names_find(&survey->names,
                                                     dio_studio_level(desk)->sectors[sighting->sector].name)
                                    : DIO_NONE;
    if (sector == DIO_NONE) return (DioPick){0};
    if (sighting->seen <= DIO_SEEN_CEILING)
        return (DioPick){sighting->seen == DIO_SEEN_FLOOR ? DIO_PICKED_FLOOR : DIO_PICKED_CEILING, {sector}};
    if (sighting->seen == DIO_SEEN_THING) {
        int32_t index = dio_survey_find_thing(survey, sector, sighting->thing);
        return index == DIO_NONE ? (DioPick){0} : (DioPick){DIO_PICKED_THING, {sector, 0, index}};
    }
    DioVertexId id;
    if (!dio_survey_find_wall(survey, sector, sighting->wall, &id)) return (DioPick){0};
    return dio_studio_pick(DIO_PICKED_FACE + 2 * sighting->band + (sighting->seen == DIO_SEEN_LOWER), id);
}

static bool mark_is_seen(const DioOutlook *outlook, const DioSurveyItem *item, DioVec3 *seen) {
    if (!dio_sight_project(outlook, item->spot.at, item->spot.z, seen)) return false;
    DioSighting before = dio_sight_at(outlook, (DioVec2){seen->x, seen->y});
    return before.seen == DIO_SEEN_THING || (before.seen && before.depth > seen->z - 0.01);
}

/* Lights and spots are not in the picture, and are shown by marks. Start a walk over them as `{0}`. */
typedef struct Mark {
    DioPick pick;
    DioSurveyItem item;
    int32_t light, sector, thing; /* the next to try */
} Mark;

static bool next_mark(const DioSurvey *survey, Mark *mark) {
    if (mark->light < survey->light_count) {
        mark->pick = (DioPick){DIO_PICKED_LIGHT, {0, 0, mark->light}};
        mark->item = survey->lights[mark->light++];
        return true;
    }
    for (; mark->sector < survey->sector_count; mark->sector++, mark->thing = 0)
        for (const DioSurveySector *sector = &survey->sectors[mark->sector];
             mark->thing < sector->thing_count; mark->thing++) {
            if (!sector->things[mark->thing].is_spot) continue;
            mark->pick = (DioPick){DIO_PICKED_THING, {mark->sector, 0, mark->thing}};
            mark->item = sector->things[mark->thing++];
            mark->item.spot.z += 0.25; /* clear of the floor, which would hide it */
            return true;
        }
    return false;
}

DioPick dio_studio_pick_in_scene(const DioDesk *desk, DioVec2 pixel, double *depth) {
    DioOutlook outlook;
    if (!dio_studio_outlook(desk, &outlook)) return (DioPick){0};
    for (Mark mark = {0}; next_mark(dio_studio_shown(desk), &mark);) {
        DioVec3 seen;
        if (!dio_sight_project(&outlook, mark.item.spot.at, mark.item.spot.z, &seen) ||
            hypot(seen.x - pixel.x, seen.y - pixel.y) > DIO_GRAB_PIXELS + 2 ||
            !mark_is_seen(&outlook, &mark.item, &seen))
            continue;
        *depth = seen.z;
        return mark.pick;
    }
    DioSighting sighting = dio_sight_at(&outlook, pixel);
    *depth = sighting.depth;
    return pick_of(desk, &sighting);
}

/* What the plan picks for a surface. A whole sector shows by its floor. */
static DioPick whole_of(DioPick pick) {
    if (pick.type >= DIO_PICKED_FACE) pick.type = DIO_PICKED_WALL;
    if (pick.type == DIO_PICKED_FLOOR) pick.type = DIO_PICKED_SECTOR;
    return pick;
}

static DioColor tint_of(const void *context, const DioSighting *sighting) {
    const DioDesk *desk = context;
    DioPick pick = pick_of(desk, sighting);
    if (!pick.type) return 0;
    if (dio_desk_is_selected(desk, pick) || dio_desk_is_selected(desk, whole_of(pick)))
        return DIO_SELECTED_COLOR & 0x44FFFFFF;
    bool is_hovered = dio_same_pick(desk->hovered, pick) || dio_same_pick(desk->hovered, whole_of(pick));
    return is_hovered && !desk->drag && !desk->tool ? DIO_HOVERED_COLOR & 0x2CFFFFFF : 0;
}

static void frame_if_picked(const DioDesk *desk, DioPick pick, DioBox box, DioDrawList *list) {
    bool is_selected = dio_desk_is_selected(desk, pick);
    if (!is_selected && !dio_same_pick(desk->hovered, pick)) return;
    DioVec2 corners[4];
    dio_box_corners(box, corners);
    dio_draw_outline(list, corners, 2, is_selected ? DIO_SELECTED_COLOR : DIO_HOVERED_COLOR);
}

static void label_height(const DioDesk *desk, DioDrawList *list) {
    DioPick pick = desk->drag->pick;
    if (desk->drag->from.pane != DIO_PANE_SCENE || !dio_picks_a_room(pick)) return;
    const DioSurvey *survey = dio_studio_shown(desk);
    if (pick.index[0] >= survey->sector_count) return;
    char text[48];
    (void)snprintf(text, sizeof text, "z = %g",
                   survey->sectors[pick.index[0]].flats[pick.type == DIO_PICKED_CEILING].z);
    dio_draw_label(list, text, dio_add(desk->drag->to.pixel, (DioVec2){0, -20}), DIO_SELECTED_COLOR);
}

void dio_studio_draw_scene(const DioDesk *desk, DioDrawList *list) {
    const DioSurvey *survey = dio_studio_shown(desk);
    DioOutlook outlook;
    if (!dio_studio_outlook(desk, &outlook)) return;
    bool any_picked = desk->selection.count || desk->hovered.type;
    if (any_picked) dio_sight_tint(&outlook, tint_of, desk, list);
    for (int32_t i = 0; any_picked && i < outlook.level->thing_count; i++) {
        const DioThing *thing = &outlook.level->things[i];
        DioPick pick = pick_of(desk, &(DioSighting){DIO_SEEN_THING, thing->spot.sector, .thing = thing});
        if (pick.type && (dio_desk_is_selected(desk, pick) || dio_same_pick(desk->hovered, pick)))
            frame_if_picked(desk, pick, dio_sight_thing(&outlook, thing), list);
    }
    for (Mark mark = {0}; next_mark(survey, &mark);) {
        DioVec3 seen;
        if (!mark_is_seen(&outlook, &mark.item, &seen)) continue;
        DioVec2 pixel = {seen.x, seen.y};
        if (mark.item.is_spot) {
            dio_draw_flag(list, &mark.item, pixel, 200);
        } else {
            dio_draw_lamp(list, pixel, 200);
        }
        frame_if_picked(desk, mark.pick, dio_box_around(pixel, 12), list);
    }
    if (desk->drag) label_height(desk, list);
}
