/* Keys, and the commands that every kind has. */
#include "edit/inside.h"

static bool can_undo(const DioDesk *desk) {
    return desk->drag || dio_document_undo_label(desk->document);
}

static bool can_redo(const DioDesk *desk) {
    return desk->drag || dio_document_redo_label(desk->document);
}

static bool can_delete(const DioDesk *desk) {
    return desk->selection.count && desk->editor->remove;
}

static bool can_duplicate(const DioDesk *desk) {
    return desk->selection.count && desk->editor->copy && desk->editor->paste;
}

static bool can_select_all(const DioDesk *desk) {
    return desk->editor->pick_within != NULL;
}

static bool has_grid(const DioDesk *desk) {
    return desk->editor->has_plan;
}

static bool can_snap(const DioDesk *desk) {
    return desk->editor->has_plan || desk->editor->drop;
}

static bool has_view(const DioDesk *desk) {
    return desk->editor->has_plan || desk->editor->scene == DIO_SCENE_ORBIT;
}

static bool can_nudge(const DioDesk *desk) {
    return desk->selection.count && desk->editor->has_plan && desk->editor->drop;
}

/* What follows a deleted thing takes its number, and must not take its place in the selection. */
static void delete_selection(DioDesk *desk) {
    uint64_t version = dio_document_version(desk->document);
    uint64_t selectings = desk->inside->selectings;
    desk->editor->remove(desk);
    if (dio_document_version(desk->document) != version && desk->inside->selectings == selectings)
        dio_desk_select_none(desk);
}

void dio_desk_copy(DioDesk *desk, DioText *text) {
    if (desk->selection.count && desk->editor->copy) desk->editor->copy(desk, text);
    if (text->failed) dio_desk_say_out_of_memory(desk);
}

void dio_desk_paste(DioDesk *desk, const char *text) {
    if (!desk->editor->paste) return;
    dio_desk_interrupt(desk);
    dio_desk_begin_action(desk);
    desk->editor->paste(desk, text);
    dio_desk_end_action(desk);
}

static void duplicate(DioDesk *desk) {
    DioText text = {0};
    dio_desk_copy(desk, &text);
    if (text.length && !text.failed) dio_desk_paste(desk, text.bytes);
    dio_text_release(&text);
}

static void select_all(DioDesk *desk) {
    dio_desk_select_none(desk);
    dio_desk_select_within(desk, desk->editor->has_plan ? DIO_PANE_PLAN : DIO_PANE_SCENE, NULL);
}

static void nudge(DioDesk *desk, double right, double up) {
    DioDrag drag = {desk->selection.items[desk->selection.count - 1]};
    DioBounds bounds = dio_desk_bounds(desk, drag.pick);
    DioVec2 from = dio_bounds_are_empty(bounds) ? (DioVec2){0, 0} : (DioVec2){bounds.min.x, bounds.min.y};
    DioVec2 to = dio_along(from, (DioVec2){right, desk->plan.y_up ? up : -up}, desk->cell);
    drag.from = (DioPointer){DIO_PANE_PLAN, dio_plan_to_pixel(desk, from), from};
    drag.to = (DioPointer){DIO_PANE_PLAN, dio_plan_to_pixel(desk, to), to};
    desk->editor->drop(desk, &drag);
}

static void nudge_left(DioDesk *desk) {
    nudge(desk, -1, 0);
}

static void nudge_right(DioDesk *desk) {
    nudge(desk, 1, 0);
}

static void nudge_up(DioDesk *desk) {
    nudge(desk, 0, 1);
}

static void nudge_down(DioDesk *desk) {
    nudge(desk, 0, -1);
}

static void toggle_grid(DioDesk *desk) {
    desk->shows_grid = !desk->shows_grid;
}

static void toggle_snapping(DioDesk *desk) {
    desk->snaps = !desk->snaps;
    dio_desk_say(desk, "Snapping is %s", desk->snaps ? "on" : "off");
}

static void show_selection(DioDesk *desk) {
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (size_t i = 0; i < desk->selection.count; i++)
        bounds = dio_bounds_union(bounds, dio_desk_bounds(desk, desk->selection.items[i]));
    dio_desk_frame(desk, bounds);
    if (dio_bounds_are_empty(bounds)) dio_desk_show(desk, (DioPick){0});
}

static void zoom_in(DioDesk *desk) {
    dio_desk_zoom(desk, desk->pointer.pane, desk->pointer.pixel, 1);
}

static void zoom_out(DioDesk *desk) {
    dio_desk_zoom(desk, desk->pointer.pane, desk->pointer.pixel, -1);
}

static const DioEditCommand editing[] = {
    {'z', DIO_CONTROL, "Undo", "Take back the last edit.", can_undo, dio_desk_undo, .in_toolbar = true},
    {'z', DIO_CONTROL | DIO_SHIFT, "Redo", "Make it again; so does Ctrl+Y.", can_redo, dio_desk_redo,
     .in_toolbar = true},
    {DIO_KEY_DELETE, 0, "Delete", "Delete the selection.", can_delete, delete_selection},
    {'d', DIO_CONTROL, "Duplicate", "Copy the selection to the pointer.", can_duplicate, duplicate},
    {'a', DIO_CONTROL, "Select all", "Select everything.", can_select_all, select_all},
    {DIO_KEY_LEFT, 0, "Nudge left", "Move the selection a cell to the left.", can_nudge, nudge_left},
    {DIO_KEY_RIGHT, 0, "Nudge right", "Move it a cell to the right.", can_nudge, nudge_right},
    {DIO_KEY_UP, 0, "Nudge up", "Move it up a cell.", can_nudge, nudge_up},
    {DIO_KEY_DOWN, 0, "Nudge down", "Move it down a cell.", can_nudge, nudge_down},
};

/* These leave a drag under way. */
static const DioEditCommand viewing[] = {
    {'g', 0, "Grid", "Show or hide the grid.", has_grid, toggle_grid},
    {'s', 0, "Snap", "Turn snapping to the grid on or off.", can_snap, toggle_snapping},
    {'f', 0, "Fit", "Show the selection, or everything.", has_view, show_selection, .in_toolbar = true},
    {'+', 0, "Zoom in", "Zoom in on the pointer.", has_view, zoom_in},
    {'-', 0, "Zoom out", "Zoom out.", has_view, zoom_out},
};

const DioEditCommand *dio_desk_command(const DioDesk *desk, size_t index) {
    for (const DioEditCommand *command = desk->editor->commands; command && command->label; command++)
        if (index-- == 0) return command;
    if (index < DIO_COUNT(editing)) return &editing[index];
    index -= DIO_COUNT(editing);
    return index < DIO_COUNT(viewing) ? &viewing[index] : NULL;
}

static bool applies(const DioDesk *desk, const DioEditCommand *command) {
    return !command->applies || command->applies(desk);
}

void dio_desk_run(DioDesk *desk, const DioEditCommand *command) {
    if (!applies(desk, command)) return;
    for (size_t i = 0; i < DIO_COUNT(viewing); i++) {
        if (command != &viewing[i]) continue;
        command->run(desk);
        dio_desk_point_again(desk);
        return;
    }
    dio_desk_interrupt(desk);
    dio_desk_begin_action(desk);
    if (command->run) {
        command->run(desk);
    } else {
        dio_desk_take_tool(desk, command->tool);
    }
    dio_desk_end_action(desk);
    dio_desk_hover(desk);
}

static bool escape(DioDesk *desk) {
    if (dio_desk_cancel_gesture(desk) || dio_desk_cancel_held(desk)) return true;
    bool meant = desk->tool || desk->selection.count;
    dio_desk_begin_action(desk);
    if (desk->tool) {
        dio_desk_take_tool(desk, 0);
    } else {
        dio_desk_select_none(desk);
    }
    dio_desk_end_action(desk);
    dio_desk_hover(desk);
    return meant;
}

/* Typing is the shell's. */
static bool key_in_prompt(DioDesk *desk, int key) {
    if (key != DIO_KEY_ESCAPE && key != DIO_KEY_ENTER) return false;
    dio_desk_answer(desk, key == DIO_KEY_ENTER ? dio_text_string(&desk->prompt.answer) : NULL);
    return true;
}

static bool run_key(DioDesk *desk, int key, unsigned modifiers) {
    const DioEditCommand *command = NULL;
    for (size_t i = 0; key && (command = dio_desk_command(desk, i)); i++)
        if (command->key == key && command->modifiers == modifiers && applies(desk, command)) break;
    if (command) dio_desk_run(desk, command);
    return command != NULL;
}

bool dio_desk_key(DioDesk *desk, int key, unsigned modifiers) {
    if (desk->prompt.question) return key_in_prompt(desk, key);
    if (key == DIO_KEY_ESCAPE) return escape(desk);
    if (dio_desk_is_flying(desk)) return false;
    if (run_key(desk, key, modifiers)) return true;
    if (key == 'y' && modifiers == DIO_CONTROL) return run_key(desk, 'z', DIO_CONTROL | DIO_SHIFT);
    if (key == DIO_KEY_BACKSPACE && !desk->tool) return run_key(desk, DIO_KEY_DELETE, modifiers);
    /* Which of these need Shift depends on the keyboard. */
    return (key == '+' || key == '=' || key == '-') && run_key(desk, key == '-' ? '-' : '+', 0);
}
