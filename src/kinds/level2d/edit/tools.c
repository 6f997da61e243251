/* Drawing new regions, and deleting old ones. */
#include "kinds/level2d/edit/edit.h"

#include <string.h>

static const double PATROL_MARGIN = 2; /* units round a new soldier */

/* With snapping, a click stands for its whole cell. */
static DioBox clicked_box(const DioDesk *desk, DioVec2 at) {
    if (!desk->snaps) return dio_box_around(dio_snap_point(desk, at), 0);
    DioVec2 corner = {floor(at.x / desk->cell) * desk->cell, floor(at.y / desk->cell) * desk->cell};
    return (DioBox){corner, dio_add(corner, (DioVec2){desk->cell, desk->cell})};
}

DioBox dio_edit2d_tool_box(const DioDesk *desk) {
    const DioEdit2d *edit = dio_edit2d(desk);
    return dio_box_union(clicked_box(desk, desk->pointer.at),
                         clicked_box(desk, edit->clicks.count ? edit->clicks.items[0] : desk->pointer.at));
}

/* What a new rectangle needs in order to work, or to be seen where no painting or tile shows it. */
static void add_needs(const DioDesk *desk, DioTree *tree, DioBox box) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioScene *scene = edit->scene;
    const DioCategoryRule *rule = dio_edit2d_rule(desk, edit->categories[edit->category].name);
    if (!rule) return;
    if (strcmp(rule->name, "Static") == 0 && scene->rules->side_on && !scene->image_count &&
        !scene->tiles.count)
        dio_tree_string(tree, "sprite", "terrain");
    if (rule->properties & DIO_TAKES_PATROL)
        dio_tree_rect(tree, "patrolRect", dio_rect_of(dio_box_grown(box, PATROL_MARGIN)), desk->plan.y_up);
}

static void add_line(const DioEdit2d *edit, DioTree *tree) {
    dio_tree_open_array(tree, "multiline");
    for (size_t i = 0; i < edit->clicks.count; i++) {
        dio_tree_open_table(tree, NULL);
        dio_tree_number(tree, "x", dio_tidy_number(edit->clicks.items[i].x));
        dio_tree_number(tree, "y", dio_tidy_number(edit->clicks.items[i].y));
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}

bool dio_edit2d_can_add(DioDesk *desk) {
    bool can =
        dio_edit2d(desk)->scene && dio_edit2d_array(desk, "objects") && dio_edit2d_array(desk, "categories");
    if (!can) dio_desk_say(desk, "The file needs its \"objects\" and \"categories\" first");
    return can;
}

/* A rectangle, or with NULL the line that has been clicked. */
static void add_region(DioDesk *desk, const DioBox *box) {
    DioEdit2d *edit = dio_edit2d(desk);
    const DioNode *objects = dio_edit2d_array(desk, "objects");
    if (!dio_edit2d_can_add(desk)) return;
    DioArena arena = {0};
    DioTree tree = {&arena};
    dio_tree_number(&tree, "category", (double)edit->category);
    if (box) {
        dio_tree_rect(&tree, "rect", dio_rect_of(*box), desk->plan.y_up);
        add_needs(desk, &tree, *box);
    } else {
        add_line(edit, &tree);
    }
    const DioNode *object = dio_tree_finish(&tree);
    if (object) {
        dio_document_insert(desk->document, objects, NULL, object);
        dio_edit2d_file_categories(desk, edit->category, false);
        dio_desk_commit(desk, box ? "Draw rectangle" : "Draw line");
    } else {
        dio_desk_say(desk, "Out of memory");
    }
    dio_arena_release(&arena);
}

void dio_edit2d_finish_tool(DioDesk *desk) {
    DioEdit2d *edit = dio_edit2d(desk);
    if (desk->tool == DIO_REGION_TOOL_LINE && edit->clicks.count >= 2) add_region(desk, NULL);
    edit->clicks.count = 0;
}

static void add_click(DioDesk *desk, DioVec2 at) {
    DioEdit2d *edit = dio_edit2d(desk);
    bool repeats =
        edit->clicks.count && dio_length(dio_sub(edit->clicks.items[edit->clicks.count - 1], at)) == 0;
    if (!repeats && !DIO_APPEND(edit->clicks, at)) dio_desk_say(desk, "Out of memory");
}

static void close_rectangle(DioDesk *desk) {
    DioBox box = dio_edit2d_tool_box(desk);
    if (box.min.x == box.max.x || box.min.y == box.max.y) return;
    dio_edit2d(desk)->clicks.count = 0;
    add_region(desk, &box);
}

void dio_edit2d_remove(DioDesk *desk) {
    const DioNode *objects = dio_edit2d_array(desk, "objects");
    for (size_t i = 0; i < desk->selection.count; i++)
        dio_document_remove(desk->document, objects, desk->editor->node_of(desk, desk->selection.items[i]));
    dio_edit2d_file_categories(desk, 0, true);
    if (dio_desk_commit(desk, "Delete")) dio_desk_select_none(desk);
}

/* A point of the selected line, if it can spare one; else the region. */
static bool remove_at(DioDesk *desk, const DioPointer *pointer) {
    int32_t grip = 0;
    DioPick pick = dio_edit2d_pick(desk, pointer, &grip);
    const DioRegion *region = dio_picked_region(desk, pick);
    if (!region) return false;
    if (grip >= DIO_GRIP_LINE && (grip - DIO_GRIP_LINE) % 2 == 0 && region->point_count > 2) {
        const DioNode *line = dio_region_geometry(region);
        dio_document_remove(desk->document, line, &line->children[(grip - DIO_GRIP_LINE) / 2]);
        dio_desk_commit(desk, "Delete point");
        return true;
    }
    dio_desk_select_none(desk);
    if (grip) pick = dio_edit2d_pick(desk, pointer, &grip); /* a handle reaches beyond its region */
    if (!pick.type) return false;
    dio_desk_select(desk, pick);
    dio_edit2d_remove(desk);
    return true;
}

bool dio_edit2d_click(DioDesk *desk, const DioPointer *pointer, DioButton button) {
    DioEdit2d *edit = dio_edit2d(desk);
    if (button == DIO_BUTTON_MIDDLE) return false;
    if (!desk->tool) return button == DIO_BUTTON_RIGHT && remove_at(desk, pointer);
    if (button == DIO_BUTTON_RIGHT) {
        edit->clicks.count -= edit->clicks.count > 0;
    } else if (desk->tool == DIO_REGION_TOOL_LINE) {
        add_click(desk, dio_snap_point(desk, pointer->at));
    } else if (edit->clicks.count) {
        close_rectangle(desk);
    } else {
        add_click(desk, pointer->at);
    }
    return true;
}
