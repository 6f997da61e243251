/* The tools: those that draw an outline, and those that place something. */
#include "kinds/sector/edit/studio.h"

#include <stdio.h>

static bool draws_outlines(const DioDesk *desk) {
    return desk->tool && desk->tool <= DIO_PEN_SHAFT;
}

static bool is_same(DioVec2 a, DioVec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void select_made(DioDesk *desk, const DioRemodel *remodel) {
    DioVertexId made = remodel->made;
    dio_desk_select_none(desk);
    switch (desk->tool) {
    case DIO_PEN_PILLAR:
        for (made.index = 0; dio_survey_wall(remodel->survey, made); made.index++)
            dio_desk_select(desk, dio_studio_pick(DIO_PICKED_WALL, made));
        return;
    case DIO_PEN_BRIDGE: /* both faces of the deck, which then rise together */
        dio_desk_select(desk, (DioPick){DIO_PICKED_FLOOR, {made.sector}});
        dio_desk_select(desk, (DioPick){DIO_PICKED_CEILING, {made.sector + 1}});
        return;
    case DIO_PEN_SPOT:
    case DIO_PEN_THING:
        dio_desk_select(desk, (DioPick){DIO_PICKED_THING, {made.sector, 0, made.index}});
        return;
    case DIO_PEN_LIGHT: dio_desk_select(desk, (DioPick){DIO_PICKED_LIGHT, {0, 0, made.index}}); return;
    case DIO_PEN_PLAYER: dio_desk_select(desk, (DioPick){DIO_PICKED_PLAYER}); return;
    default:
        for (int32_t i = 0; i < remodel->made_count; i++)
            dio_desk_select(desk, (DioPick){DIO_PICKED_SECTOR, {made.sector + i}});
    }
}

static bool build(DioDesk *desk, DioRemodel *remodel, DioSketch sketch) {
    const DioStudio *studio = desk->state;
    switch (desk->tool) {
    case DIO_PEN_PILLAR:
        return dio_studio_finish(desk, remodel, dio_remodel_pillar(remodel, sketch), "Draw a pillar");
    case DIO_PEN_BRIDGE:
        return dio_studio_finish(desk, remodel,
                                 dio_remodel_bridge(remodel, sketch,
                                                    studio->deck_is_given ? studio->deck : NAN,
                                                    studio->deck_thickness),
                                 "Draw a bridge");
    case DIO_PEN_SHAFT:
        return dio_studio_finish(
            desk, remodel, dio_remodel_opening(remodel, sketch, !studio->shaft_goes_down), "Draw an opening");
    default: return dio_studio_finish(desk, remodel, dio_remodel_draw(remodel, sketch), "Draw a sector");
    }
}

static void span_rectangle(DioVec2 first, DioVec2 second, DioVec2 corners[4]) {
    dio_box_corners(dio_box_with((DioBox){first, first}, second), corners);
}

/* Two points stand for a rectangle. An outline that is refused is kept, to be mended. */
void dio_studio_close_outline(DioDesk *desk) {
    DioStudio *studio = desk->state;
    DioSketch sketch = {studio->outline.items, (int32_t)studio->outline.count};
    DioVec2 corners[4];
    if (sketch.count == 2) {
        span_rectangle(sketch.points[0], sketch.points[1], corners);
        sketch = (DioSketch){corners, 4};
    }
    DioRemodel remodel = dio_studio_remodel(desk);
    if (build(desk, &remodel, sketch)) {
        studio->outline.count = 0;
        select_made(desk, &remodel);
    } else if (desk->tool == DIO_PEN_RECTANGLE) {
        studio->outline.count = 1;
    }
}

static bool closes_outline(const DioDesk *desk, DioVec2 at) {
    const DioStudio *studio = desk->state;
    return studio->outline.count > 2 &&
           (dio_length(dio_sub(at, *studio->outline.items)) * desk->plan.zoom <= DIO_GRAB_PIXELS ||
            is_same(dio_studio_snap(desk, at, NULL), *studio->outline.items));
}

static void add_point(DioDesk *desk, DioVec2 at) {
    DioStudio *studio = desk->state;
    DioVec2 point = dio_studio_snap(desk, at, NULL);
    if (closes_outline(desk, at)) {
        dio_studio_close_outline(desk);
    } else if (studio->outline.count == 0 ||
               !is_same(point, studio->outline.items[studio->outline.count - 1])) {
        if (!DIO_APPEND(studio->outline, point)) dio_desk_say(desk, "Out of memory");
        if (desk->tool == DIO_PEN_RECTANGLE && studio->outline.count == 2) dio_studio_close_outline(desk);
    }
}

/* Where the floor is under the pointer in the 3D pane; its room is then the only one meant. */
static bool aim_at_floor(const DioDesk *desk, DioVec2 pixel, DioRemodel *remodel, DioVec2 *at) {
    DioOutlook outlook;
    double depth = 0;
    DioPick pick = dio_studio_pick_in_scene(desk, pixel, &depth);
    if (pick.type != DIO_PICKED_FLOOR || !dio_studio_outlook(desk, &outlook)) return false;
    DioVec2 forward = dio_heading(outlook.lens.yaw);
    *at = dio_along(dio_along(outlook.lens.eye.at, forward, depth), dio_right_of(forward),
                    (pixel.x - outlook.size.x / 2) * dio_sight_units_per_pixel(&outlook, depth).x);
    const DioSurveyFlat *flats = remodel->survey->sectors[pick.index[0]].flats;
    remodel->heights.low = remodel->heights.high = (flats[0].z + flats[1].z) / 2;
    return true;
}

static void place(DioDesk *desk, const DioPointer *pointer) {
    DioRemodel remodel = dio_studio_remodel(desk);
    DioVec2 at = pointer->at;
    if (pointer->pane == DIO_PANE_SCENE && !aim_at_floor(desk, pointer->pixel, &remodel, &at)) {
        dio_desk_say(desk, "Click a floor, or in the plan");
        return;
    }
    at = dio_snap_point(desk, at);
    const char *thing = dio_studio_thing(desk);
    bool placed = false;
    if (desk->tool == DIO_PEN_LIGHT) {
        placed = dio_studio_finish(desk, &remodel, dio_remodel_add_light(&remodel, at), "Add a light");
    } else if (desk->tool == DIO_PEN_SPOT) {
        placed = dio_studio_finish(desk, &remodel, dio_remodel_add_spot(&remodel, at), "Add a spot");
    } else if (desk->tool == DIO_PEN_PLAYER) {
        placed = dio_studio_finish(desk, &remodel, dio_remodel_place_player(&remodel, at, NAN),
                                   "Place the player");
    } else if (*thing) {
        placed = dio_studio_finish(desk, &remodel, dio_remodel_add_thing(&remodel, thing, at), "Add a thing");
    } else {
        dio_desk_say(desk, "Choose the thing's picture in the panel first");
    }
    if (placed) select_made(desk, &remodel);
}

const char *dio_studio_thing(const DioDesk *desk) {
    const DioStudio *studio = desk->state;
    const char *first = dio_node_key(dio_node_child(dio_node_find(studio->survey.root, "things"), 0));
    return studio->thing.length || !first ? dio_text_string(&studio->thing) : first;
}

/* With no tool, the right button splits a wall, and deletes a vertex, a thing or a light. */
static bool right_click(DioDesk *desk, const DioPointer *pointer) {
    DioStudio *studio = desk->state;
    if (pointer->pane != DIO_PANE_PLAN) return false;
    if (desk->tool) {
        if (studio->outline.count) {
            studio->outline.count--;
        } else {
            dio_desk_take_tool(desk, 0);
        }
        return true;
    }
    DioPick pick = dio_studio_pick_in_plan(desk, pointer->at, &(int32_t){0});
    if (pick.type == DIO_PICKED_WALL) {
        dio_studio_split(desk, pick, dio_studio_snap(desk, pointer->at, NULL));
        return true;
    }
    if (pick.type != DIO_PICKED_VERTEX && pick.type != DIO_PICKED_THING && pick.type != DIO_PICKED_LIGHT)
        return false;
    dio_desk_select_none(desk);
    dio_desk_select(desk, pick);
    dio_studio_remove(desk);
    return true;
}

bool dio_studio_click(DioDesk *desk, const DioPointer *pointer, DioButton button) {
    if (button != DIO_BUTTON_LEFT) return button == DIO_BUTTON_RIGHT && right_click(desk, pointer);
    if (!draws_outlines(desk)) {
        place(desk, pointer);
    } else if (pointer->pane == DIO_PANE_PLAN) {
        add_point(desk, pointer->at);
    } else {
        return false;
    }
    return true;
}

static void label_size(const DioDesk *desk, DioVec2 from, DioVec2 to, DioDrawList *list) {
    char text[64];
    if (desk->tool == DIO_PEN_RECTANGLE) {
        (void)snprintf(text, sizeof text, "%.4g x %.4g", fabs(to.x - from.x), fabs(to.y - from.y));
    } else {
        (void)snprintf(text, sizeof text, "%.4g", dio_length(dio_sub(to, from)));
    }
    dio_draw_label(list, text, dio_add(dio_plan_to_pixel(desk, to), (DioVec2){0, -22}), DIO_TOOL_COLOR);
}

void dio_studio_draw_pen(const DioDesk *desk, DioDrawList *list) {
    const DioStudio *studio = desk->state;
    if (!desk->tool) return;
    const DioVec2 *points = studio->outline.items;
    size_t count = studio->outline.count;
    DioVec2 tip = draws_outlines(desk) ? dio_studio_snap(desk, desk->pointer.at, NULL)
                                       : dio_snap_point(desk, desk->pointer.at);
    if (desk->pointer.pane != DIO_PANE_PLAN && count == 0) return;
    if (desk->pointer.pane != DIO_PANE_PLAN) tip = points[count - 1];
    if (count && closes_outline(desk, desk->pointer.at)) tip = *points;
    if (count == 1 || (count == 2 && is_same(tip, points[1]))) {
        DioVec2 corners[4];
        span_rectangle(dio_plan_to_pixel(desk, *points), dio_plan_to_pixel(desk, tip), corners);
        dio_draw_shape(list, corners,
                       DIO_TOOL_COLOR & (desk->tool == DIO_PEN_RECTANGLE ? 0x40FFFFFF : 0x18FFFFFF));
        if (desk->tool == DIO_PEN_RECTANGLE) dio_draw_outline(list, corners, 2, DIO_TOOL_COLOR);
    }
    for (size_t i = 0; i < count; i++) {
        DioVec2 from = dio_plan_to_pixel(desk, points[i]);
        if (desk->tool != DIO_PEN_RECTANGLE)
            dio_draw_line(list, from, dio_plan_to_pixel(desk, i + 1 < count ? points[i + 1] : tip), 2,
                          DIO_TOOL_COLOR);
        dio_draw_handle(list, from, DIO_TOOL_COLOR);
    }
    if (count > 1)
        dio_draw_line(list, dio_plan_to_pixel(desk, tip), dio_plan_to_pixel(desk, *points), 1,
                      DIO_TOOL_COLOR & 0x90FFFFFF);
    dio_draw_handle(list, dio_plan_to_pixel(desk, tip), DIO_TOOL_COLOR);
    if (count && !is_same(tip, points[count - 1])) label_size(desk, points[count - 1], tip, list);
}
