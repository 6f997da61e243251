/* The keys, and what the bar says. */
#include "kinds/level2d/edit/edit.h"

static bool holds_tool(const DioDesk *desk) {
    return desk->tool && dio_edit2d(desk)->scene;
}

static bool draws_line(const DioDesk *desk) {
    return desk->tool == DIO_REGION_TOOL_LINE && dio_edit2d(desk)->clicks.count;
}

/* NULL while a tool is held, when the keys are the tool's. */
static const DioRegion *first_selected(const DioDesk *desk) {
    return !desk->tool && desk->selection.count ? dio_picked_region(desk, desk->selection.items[0]) : NULL;
}

static bool has_selection(const DioDesk *desk) {
    return first_selected(desk) != NULL;
}

static bool has_category(const DioDesk *desk) {
    return holds_tool(desk) || has_selection(desk);
}

static void step_category(DioDesk *desk, bool forwards) {
    DioEdit2d *edit = dio_edit2d(desk);
    const DioRegion *region = first_selected(desk);
    size_t from = region ? edit->marks[region->index].category : edit->category;
    edit->category = (from + (forwards ? 1 : edit->category_count - 1)) % edit->category_count;
    if (region) dio_edit2d_set_category(desk, edit->category);
}

static void next_category(DioDesk *desk) {
    step_category(desk, true);
}

static void previous_category(DioDesk *desk) {
    step_category(desk, false);
}

void dio_edit2d_ask_category_name(DioDesk *desk) {
    const DioEdit2d *edit = dio_edit2d(desk);
    dio_desk_ask(desk, "Category's name", edit->categories[edit->category].name, dio_edit2d_rename_category);
}

void dio_edit2d_ask_new_category(DioDesk *desk) {
    dio_desk_ask(desk, "New category", "", dio_edit2d_add_category);
}

static void ask_name(DioDesk *desk) {
    const DioRegion *region = first_selected(desk);
    if (region) dio_desk_ask(desk, "Name", region->name, dio_edit2d_set_name);
}

// clang-format off
const DioEditCommand dio_edit2d_commands[] = {
    {'r', 0, "Rename category", "Renames the category that the tool draws.", holds_tool, dio_edit2d_ask_category_name},
    {'r', 0, "Rename", "Names the selected regions.", has_selection, ask_name},
    {'r', 0, "Rectangle", "Click two opposite corners.", .tool = DIO_REGION_TOOL_RECTANGLE, .in_toolbar = true},
    {'l', 0, "Line", "Click each point; Enter or Esc finishes.", .tool = DIO_REGION_TOOL_LINE, .in_toolbar = true},
    {DIO_KEY_ENTER, 0, "Finish line", "Ends this line, and keeps the tool.", draws_line, dio_edit2d_finish_tool},
    {' ', 0, "Next category", "Of the tool, or of the selection.", has_category, next_category},
    {' ', DIO_SHIFT, "Previous category", "Of the tool, or of the selection.", has_category, previous_category},
    {0},
};
// clang-format on

static const char *what_the_mouse_does(const DioDesk *desk) {
    bool begun = dio_edit2d(desk)->clicks.count > 0;
    const DioRegion *lone = dio_lone_region(desk);
    if (desk->tool == DIO_REGION_TOOL_RECTANGLE)
        return begun ? "click the opposite corner" : "click a corner";
    if (desk->tool)
        return begun ? "click to add a point, right-click to take one back" : "click the first point";
    if (!desk->selection.count) return "click or drag a band to select, right-click to delete";
    if (lone && lone->shape == DIO_SHAPE_MULTILINE)
        return "drag a point, or a middle to add one; right-click a point to delete it";
    return lone ? "drag to move, an edge to resize; Shift+wheel rotates"
                : "drag to move; Shift+wheel rotates";
}

void dio_edit2d_describe(const DioDesk *desk, DioText *status) {
    const DioEdit2d *edit = dio_edit2d(desk);
    if (!edit->scene) return;
    const DioRegion *shown = edit->reshaped.node ? &edit->reshaped : first_selected(desk);
    dio_text_print(status, "[%s]  ", shown ? shown->category : edit->categories[edit->category].name);
    if (desk->drag && !desk->drag->handle) {
        dio_text_print(status, "by %g, %g", dio_tidy_number(edit->shift.x), dio_tidy_number(edit->shift.y));
    } else if (shown == &edit->reshaped && shown->shape != DIO_SHAPE_MULTILINE) {
        dio_text_print(status, "%g × %g at %g°", shown->rect.width, shown->rect.height,
                       dio_degrees(shown->angle) + 0.0);
    } else {
        dio_text_print(status, "%s", what_the_mouse_does(desk));
    }
}
