/* Deleting, copying and pasting elements, and the tools, which paste something ready-made. */
#include "document/tree.h"
#include "kinds/terrain/edit/state.h"

#include <string.h>

static const DioVec2 BESIDE = {2, 2}; /* where a copy goes if the pointer is not over the ground */

void dio_delete_elements(DioDesk *desk) {
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        const DioSceneRow *text = dio_scene_row(desk, row);
        if (dio_row_leads_selection(desk, row))
            dio_document_remove(desk->document, dio_scene_row(desk, text->parent)->node, text->node);
    }
    dio_desk_commit(desk, "Delete");
}

void dio_copy_elements(const DioDesk *desk, DioText *text) {
    const DioSource *source = dio_document_source(desk->document);
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        if (!dio_row_leads_selection(desk, row)) continue;
        DioSpan span = dio_scene_row(desk, row)->node->span;
        DioSpan indent = dio_indentation_at(source, span.begin);
        dio_text_add(text, source->text + indent.begin, indent.end - indent.begin);
        dio_text_add(text, source->text + span.begin, span.end - span.begin);
        dio_text_print(text, "%s", dio_line_ending(source));
    }
}

/* A scene that holds the text's elements; or the text's own first scene. NULL if there are none. */
static const DioNode *parse_elements(const char *text, DioArena *arena) {
    const char *page = dio_arena_print(arena, "<Scene>%s</Scene>", text);
    DioReporter reporter = {.source = page ? dio_source_create(arena, page, strlen(page)) : NULL};
    const DioNode *scene = dio_node_child(
        reporter.source ? dio_markup_parse(arena, dio_scene_markup(true), &reporter) : NULL, 0);
    const DioRecipeRow *first = scene && scene->count ? dio_recipe_named(scene->children->key) : NULL;
    if (first && first->parts & DIO_PART_BIT(SCENE)) scene = scene->children;
    return scene && scene->count && scene->children[scene->count - 1].type == DIO_NODE_TABLE ? scene : NULL;
}

static bool is_in_group(const DioDesk *desk, int32_t row) {
    do row = dio_scene_row(desk, row)->parent;
    while (row != DIO_NONE && !dio_row_has(dio_scene_row(desk, row), DIO_PART_BIT(GROUP)));
    return row != DIO_NONE;
}

/* What holds a place of its own on the ground cannot be a template. */
static bool stands_alone(const DioNode *scene) {
    for (uint32_t i = 0; i < scene->count; i++) {
        const DioNode *node = &scene->children[i];
        DioSceneRow row = {node, dio_recipe_named(node->key)};
        if (dio_row_is_area(&row) || dio_markup_attribute(node, "place")) return true;
    }
    return false;
}

/* New elements follow the selection, so that a copy stays in its original's parent. DIO_NONE means the end.
 */
static int32_t row_to_follow(const DioDesk *desk, bool at_top) {
    int32_t row = desk->selection.count ? desk->selection.items[desk->selection.count - 1].index[0] : 0;
    if (dio_scene_row(desk, row)->parent == DIO_NONE) return DIO_NONE;
    while (at_top && dio_scene_row(desk, dio_scene_row(desk, row)->parent)->parent != DIO_NONE)
        row = dio_scene_row(desk, row)->parent;
    return row;
}

/* What was copied out of a parent may have a height that buries it. */
static double lift_of(const DioDesk *desk, int32_t row) {
    const DioElement *element = dio_row_in_space(desk, row);
    if (!element || element->is_placed || element->left_out || dio_row_is_area(dio_scene_row(desk, row)))
        return 0;
    DioBounds bounds = dio_row_bounds(desk, row, &DIO_IDENTITY);
    double ground = dio_scene_ground(desk, dio_on_map(element->world.origin));
    return (bounds.min.y + bounds.max.y) / 2 < ground - 1 ? ground - bounds.min.y : 0;
}

static void bring_to_pointer(DioDesk *desk, const DioPointer *pointer, const char *label) {
    DioBox box = DIO_EMPTY_BOX;
    for (size_t i = 0; i < desk->selection.count; i++)
        if (dio_row_in_space(desk, desk->selection.items[i].index[0]))
            box = dio_box_with(box, dio_on_map(dio_row_anchor(desk, desk->selection.items[i].index[0])));
    double distance = box.min.x <= box.max.x ? dio_scene_cast(desk, pointer, 0) : HUGE_VAL;
    DioVec2 shift =
        isfinite(distance)
            ? dio_snap_point(desk, dio_sub(dio_on_map(dio_along3(pointer->eye, pointer->direction, distance)),
                                           dio_box_centre(box)))
            : BESIDE;
    DioSceneChange change = dio_begin_scene_change(desk);
    for (size_t i = 0; i < desk->selection.count; i++)
        dio_shift_row(&change, desk->selection.items[i].index[0], shift,
                      lift_of(desk, desk->selection.items[i].index[0]));
    dio_commit_scene_change(desk, &change, label);
}

static void add_elements(DioDesk *desk, const DioNode *scene, int32_t after, const char *label) {
    int32_t parent = after == DIO_NONE ? 0 : dio_scene_row(desk, after)->parent;
    int32_t row =
        after == DIO_NONE ? dio_scene_row(desk, 0)->extent : after + dio_scene_row(desk, after)->extent;
    const DioNode *next =
        row < parent + dio_scene_row(desk, parent)->extent ? dio_scene_row(desk, row)->node : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        if (scene->children[i].type != DIO_NODE_TABLE) continue;
        dio_document_insert(desk->document, dio_scene_row(desk, parent)->node, next, &scene->children[i]);
        count++;
    }
    if (!dio_desk_commit_held(desk, label)) return;
    dio_desk_select_none(desk);
    for (; count-- && row < dio_scene_row_count(desk); row += dio_scene_row(desk, row)->extent)
        dio_desk_select(desk, dio_row_pick(row));
    bring_to_pointer(desk, &desk->pointer, label);
}

void dio_paste_elements(DioDesk *desk, const char *text) {
    DioArena arena = {0};
    const DioNode *scene = parse_elements(text, &arena);
    if (scene && dio_scene_row_count(desk)) {
        int32_t after = row_to_follow(desk, false);
        bool leaves_parent = after != DIO_NONE && is_in_group(desk, after) && stands_alone(scene);
        add_elements(desk, scene, leaves_parent ? row_to_follow(desk, true) : after, "Paste");
    } else {
        dio_desk_say(desk, "%s",
                     arena.failed ? "Out of memory"
                     : scene      ? "Not pasted: there is no <Scene> to put it in"
                                  : "Not pasted: the text holds no whole elements");
    }
    dio_arena_release(&arena);
}

static const char *const READY_MADE[] = {
    [DIO_SCENE_TOOL_BOX] =
        "<GameObject place='at: 0 0'><static-part size='2' color='#c9985a' pos='0 1 0'/></GameObject>",
    [DIO_SCENE_TOOL_GROUP] =
        "<SpawnGroup count='30' region-min='-10 0 -10' region-max='10 0 10' min-spacing='2' random-yaw='1' "
        "scale-min='0.6' scale-max='1.4'>"
        "<static-part shape='sphere' size='1.5' color='#3f7d3a' pos='0 0.4 0'/></SpawnGroup>",
    [DIO_SCENE_TOOL_EXCLUSION] = "<SpawnExclusion at='0 0' radius='8'/>",
    [DIO_SCENE_TOOL_LIGHT] = "<GameObject place='at: 0 0'><PointLight color='#ffd9a0' intensity='20' "
                             "distance='15' pos='0 2 0'/></GameObject>",
    [DIO_SCENE_TOOL_SPOT] = "<Spot name='spot' place='at: 0 0'/>",
};

static const DioNode *placed_model(const char *url, DioArena *arena) {
    DioTree tree = {.arena = arena};
    dio_tree_open_table(&tree, "GameObject");
    dio_tree_string(&tree, "place", "at: 0 0");
    dio_tree_open_table(&tree, dio_names_a_sprite(url) ? "Sprite" : "GLTFLoader");
    dio_tree_string(&tree, "url", url);
    dio_tree_close(&tree);
    dio_tree_close(&tree);
    return dio_tree_finish(&tree);
}

bool dio_scene_click(DioDesk *desk, const DioPointer *pointer, DioButton button) {
    if (!desk->tool || !dio_scene_row_count(desk)) return false;
    if (button == DIO_BUTTON_LEFT && !isfinite(dio_scene_cast(desk, pointer, 0))) {
        dio_desk_say(desk, "Click on the ground");
        return true;
    }
    DioArena arena = {0};
    const DioNode *scene = button != DIO_BUTTON_LEFT ? NULL
                           : desk->tool == DIO_SCENE_TOOL_MODEL
                               ? placed_model(dio_text_string(&dio_scene_editor(desk)->model), &arena)
                               : parse_elements(READY_MADE[desk->tool], &arena);
    if (scene) add_elements(desk, scene, row_to_follow(desk, true), "Add");
    if (!(pointer->modifiers & DIO_SHIFT)) dio_desk_take_tool(desk, 0);
    dio_arena_release(&arena);
    return true;
}
