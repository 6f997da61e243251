/* The keys, the wheel, and what the bar says of them. */
#include "kinds/sector/edit/studio.h"

static bool has_outline(const DioDesk *desk) {
    return dio_studio(desk)->outline.count > 1;
}

static bool has_one_room(const DioDesk *desk) {
    return !desk->tool && desk->selection.count == 1 && dio_picks_a_room(*desk->selection.items);
}

static bool has_one_wall(const DioDesk *desk) {
    return desk->selection.count == 1 && dio_picks_a_wall(*desk->selection.items);
}

static bool is_cut(const DioDesk *desk) {
    return dio_studio(desk)->is_cut;
}

static void ask_for_name(DioDesk *desk) {
    dio_desk_ask(desk, "The sector's name",
                 dio_studio(desk)->survey.sectors[desk->selection.items->index[0]].name, dio_studio_rename);
}

static void halve_wall(DioDesk *desk) {
    DioPick wall = *desk->selection.items;
    const DioSurveyLoop *loop = dio_picked_loop(&dio_studio(desk)->survey, wall);
    if (loop)
        dio_studio_split(
            desk, wall,
            dio_scale(dio_add(loop->walls[wall.index[2]].at, dio_survey_wall_end(loop, wall.index[2])), 0.5));
}

/* With nothing selected, it takes what the pointer is on. */
static void step_height(DioDesk *desk, DioPartType sectors_as, double steps) {
    if (desk->selection.count == 0 && desk->hovered.type) dio_desk_select(desk, desk->hovered);
    dio_studio_raise(desk, sectors_as, steps * dio_height_step(desk));
}

bool dio_studio_wheel(DioDesk *desk, const DioPointer *pointer, double notches) {
    DioStudio *studio = desk->state;
    studio->notches += notches;
    double steps = trunc(studio->notches);
    studio->notches -= steps;
    DioPartType part = pointer->modifiers & DIO_CONTROL ? DIO_PART_CEILING : DIO_PART_FLOOR;
    if (steps != 0) step_height(desk, pointer->modifiers & DIO_ALT ? DIO_PART_SECTOR : part, steps);
    return true;
}

#define ACTION(name, call)                                                                                   \
    static void name(DioDesk *desk) {                                                                        \
        call;                                                                                                \
    }
ACTION(raise_floor, step_height(desk, DIO_PART_FLOOR, 1))
ACTION(lower_floor, step_height(desk, DIO_PART_FLOOR, -1))
ACTION(raise_ceiling, step_height(desk, DIO_PART_CEILING, 1))
ACTION(lower_ceiling, step_height(desk, DIO_PART_CEILING, -1))
ACTION(raise_room, step_height(desk, DIO_PART_SECTOR, 1))
ACTION(lower_room, step_height(desk, DIO_PART_SECTOR, -1))
ACTION(cut_higher, dio_studio_step_cut(desk, 1))
ACTION(cut_lower, dio_studio_step_cut(desk, -1))
ACTION(cut_nowhere, dio_studio(desk)->is_cut = false)
ACTION(bring_camera, dio_studio_put_camera(desk, desk->pointer.pane == DIO_PANE_PLAN ? desk->pointer.at
                                                                                     : desk->plan.centre))

#define PEN(letter, name, pen, text)                                                                         \
    { letter, 0, name, text, .tool = DIO_PEN_##pen, .in_toolbar = true }
const DioEditCommand dio_studio_commands[] = {
    {'r', 0, "Rename", "Rename the selected sector.", has_one_room, ask_for_name},
    PEN('r', "Rectangle", RECTANGLE, "Draw a sector by two corners."),
    PEN('l', "Polygon", ROOM, "Draw a sector point by point. Shared edges become portals."),
    PEN('p', "Pillar", PILLAR, "Draw a solid block in a room."),
    PEN('b', "Bridge", BRIDGE, "Draw a bridge or a balcony, with a room over it and one under it."),
    PEN('o', "Opening", SHAFT, "Open a ceiling or a floor into another storey."),
    PEN('t', "Thing", THING, "Place things."),
    PEN('n', "Spot", SPOT, "Place named spots. Give one \"to\" to make it an exit."),
    PEN('i', "Light", LIGHT, "Place point lights."),
    PEN('m', "Player", PLAYER, "Move the player's start."),
    {DIO_KEY_ENTER, 0, "Close", "Close the outline. Two points make a rectangle.", has_outline,
     dio_studio_close_outline},
    {'v', 0, "Split", "Add a vertex in the middle of the selected wall.", has_one_wall, halve_wall},
    {'c', 0, "Camera", "Put the camera at the pointer.", NULL, bring_camera},
    {DIO_KEY_PAGE_UP, 0, "Raise", "Raise the selection; of a sector, the floor.", NULL, raise_floor},
    {DIO_KEY_PAGE_DOWN, 0, "Lower", "Lower it.", NULL, lower_floor},
    {DIO_KEY_PAGE_UP, DIO_CONTROL, "Raise ceiling", "Raise a sector's ceiling.", NULL, raise_ceiling},
    {DIO_KEY_PAGE_DOWN, DIO_CONTROL, "Lower ceiling", "Lower it.", NULL, lower_ceiling},
    {DIO_KEY_PAGE_UP, DIO_ALT, "Raise room", "Raise a whole sector.", NULL, raise_room},
    {DIO_KEY_PAGE_DOWN, DIO_ALT, "Lower room", "Lower it.", NULL, lower_room},
    {']', 0, "Storey up", "Show only the rooms of the next storey up.", NULL, cut_higher},
    {'[', 0, "Storey down", "Show only the rooms of the next storey down.", NULL, cut_lower},
    {'\\', 0, "All storeys", "Turn the height filter off.", is_cut, cut_nowhere},
    {0}};

static const char *hint_for_tool(const DioDesk *desk) {
    size_t points = dio_studio(desk)->outline.count;
    if (desk->tool > DIO_PEN_SHAFT) return "click in the plan, or on a floor in the 3D view";
    if (desk->tool == DIO_PEN_RECTANGLE) return points ? "click the opposite corner" : "click a corner";
    if (points < 2) return "click the outline's points";
    return points == 2 ? "click on, or Enter for the rectangle; right click takes a point back"
                       : "Enter or the first point closes it; right click takes a point back";
}

static void describe_pick(const DioDesk *desk, DioPick pick, DioText *status) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *item = dio_picked_item(survey, pick);
    bool in_plan = desk->pointer.pane == DIO_PANE_PLAN;
    const char *room = pick.index[0] < survey->sector_count ? survey->sectors[pick.index[0]].name : "";
    if (dio_picks_a_wall(pick)) {
        dio_text_print(status, "Wall of \"%s\": drag to move%s", room,
                       in_plan ? ", right click to split" : "");
    } else if (pick.type == DIO_PICKED_VERTEX) {
        dio_text_print(status, "Vertex of \"%s\": drag to move, right click to delete", room);
    } else if (pick.type == DIO_PICKED_SECTOR) {
        dio_text_print(status,
                       dio_desk_is_selected(desk, pick)
                           ? "\"%s\": drag to move, click for the room below, Shift+wheel for its floor"
                           : "\"%s\": click to select, or drag a band",
                       room);
    } else if (dio_picks_a_room(pick)) {
        dio_text_print(status, "%s of \"%s\": drag up or down",
                       pick.type == DIO_PICKED_FLOOR ? "Floor" : "Ceiling", room);
    } else if (item) {
        dio_text_print(status,
                       item->is_spot ? "Spot \"%s\": drag to move"
                                     : "%s: drag to move, Shift+wheel for its height",
                       pick.type == DIO_PICKED_THING   ? item->name
                       : pick.type == DIO_PICKED_LIGHT ? "Light"
                                                       : "Player");
    } else if (pick.type == DIO_PICKED_CAMERA) {
        dio_text_print(status, "Camera: drag to move, or its handle to turn");
    } else {
        dio_text_print(status, "Click to select, or drag a band; C brings the camera here");
    }
    if (!in_plan) dio_text_print(status, "; hold the right button and WASD to fly");
}

void dio_studio_describe(const DioDesk *desk, DioText *status) {
    if (is_cut(desk)) dio_text_print(status, "[height %g] ", dio_studio(desk)->cut);
    if (!desk->tool) describe_pick(desk, desk->hovered, status);
    for (const DioEditCommand *command = dio_studio_commands; desk->tool && command->label; command++)
        if (command->tool == desk->tool)
            dio_text_print(status, "%s: %s", command->label, hint_for_tool(desk));
}
