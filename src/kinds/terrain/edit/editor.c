/* The editor of terrain scenes: its files, its loads and its commands. */
#include "kinds/terrain/edit/state.h"
#include "kinds/terrain/kind.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MADE_SINCE = 64
}; /* things, such as the solids that a slider leaves behind, before all is read anew */

static const DioNode *parse_html(DioArena *arena, DioReporter *reporter) {
    return dio_markup_parse(arena, dio_scene_markup(false), reporter);
}

static const DioNode *parse_xml(DioArena *arena, DioReporter *reporter) {
    return dio_markup_parse(arena, dio_scene_markup(true), reporter);
}

static void patch_html(DioTextPatch *patch, const DioChange *changes, size_t count) {
    dio_markup_patch(patch, changes, count, false);
}

static void patch_xml(DioTextPatch *patch, const DioChange *changes, size_t count) {
    dio_markup_patch(patch, changes, count, true);
}

static const DioSyntax *syntax(const char *path, const DioFile *file) {
    static const DioSyntax html = {parse_html, patch_html, dio_markup_child, .has_properties = true};
    static const DioSyntax xml = {parse_xml, patch_xml, dio_markup_child, .has_properties = true};
    (void)file;
    return dio_scene_is_xml(path) ? &xml : &html;
}

static void blank(const DioDesk *desk, DioText *text) {
    dio_text_print(
        text, "%s%s", dio_scene_is_xml(desk->path) ? "" : "<!doctype html>\n",
        "<Scene sky=\"#9fd3f0\">\n"
        "  <Terrain world-size=\"120\" max-height=\"12\" base-color=\"#6a9a45\"></Terrain>\n"
        "  <Player pos=\"0 2 8\"></Player>\n"
        "  <GameObject name=\"block\" place=\"at: 4 0\">\n"
        "    <static-part size=\"2\" color=\"#c9985a\" pos=\"0 1 0\"></static-part>\n"
        "  </GameObject>\n"
        "  <SpawnGroup name=\"trees\" count=\"60\" region-min=\"-40 0 -45\" region-max=\"40 0 -10\"\n"
        "    min-spacing=\"4\" scale-min=\"0.7\" scale-max=\"1.3\">\n"
        "    <GameObject>\n"
        "      <static-part size=\"0.4 2 0.4\" color=\"#6b4a2b\" pos=\"0 1 0\"></static-part>\n"
        "      <static-part shape=\"sphere\" size=\"3\" color=\"#3f7d3a\" pos=\"0 3 0\"></static-part>\n"
        "    </GameObject>\n"
        "  </SpawnGroup>\n"
        "</Scene>\n");
}

DioWorld *dio_load_edited_scene(DioDesk *desk, const DioLoad *load, const DioWorld *before,
                                size_t *unfinished) {
    DioSceneReuse reuse = {dio_scene_editor(desk)->assets, before};
    DioWorld *world = reuse.assets ? dio_world_create(desk->kind) : NULL;
    bool loaded = world && dio_terrain_fill(world, load, &reuse);
    if (unfinished) *unfinished = reuse.unfinished;
    if (!loaded) dio_world_destroy(world);
    return loaded ? world : NULL;
}

/* A file with a fault is read again at each load, so that the fault is told again. */
static bool blames_other_file(const DioDesk *desk) {
    const DioDiagnostic *problem = NULL;
    for (size_t i = 0; (problem = dio_diagnostics_get(desk->problems, i)); i++)
        if (problem->severity == DIO_SEVERITY_ERROR && strcmp(problem->file, desk->path) != 0) return true;
    return false;
}

static DioSoundness load(DioDesk *desk, const DioLoad *request, DioWorld **world) {
    DioSceneEditor *editor = dio_scene_editor(desk);
    dio_scene_preview(desk, NULL);
    const DioSceneAssets *old = editor->assets;
    bool starts_anew = !old || old->arena.failed ||
                       old->things.count > editor->assets_at_first + MOST_MADE_SINCE ||
                       dio_watch_changed(&old->watch);
    if (starts_anew) {
        dio_scene_assets_let_go(editor->assets);
        editor->assets = dio_scene_assets_create();
    }
    size_t unfinished = 0;
    *world = dio_load_edited_scene(desk, request, editor->draft ? editor->draft : desk->world, &unfinished);
    dio_world_destroy(editor->draft);
    editor->draft = NULL;
    if (!editor->assets) return DIO_BROKEN;
    if (starts_anew) editor->assets_at_first = editor->assets->things.count;
    if (!dio_watch_add_all(request->watch, &editor->assets->watch)) dio_desk_say(desk, "Out of memory");
    if (blames_other_file(desk)) {
        dio_scene_assets_let_go(editor->assets);
        editor->assets = NULL;
    }
    return !*world ? DIO_BROKEN : unfinished ? DIO_UNFINISHED : DIO_SOUND;
}

static void release(DioDesk *desk) {
    DioSceneEditor *editor = dio_scene_editor(desk);
    dio_scene_preview(desk, NULL);
    dio_world_destroy(editor->draft);
    dio_scene_assets_let_go(editor->assets);
    dio_text_release(&editor->model);
    free(editor->rows.items);
}

static const DioNode *node_of(const DioDesk *desk, DioPick pick) {
    return pick.type && pick.index[0] < dio_scene_row_count(desk) ? dio_scene_row(desk, pick.index[0])->node
                                                                  : NULL;
}

static DioPick pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    DioSceneHit hit = dio_scene_hit(desk, pointer);
    *handle = hit.handle;
    return dio_row_pick(hit.row);
}

static DioPick pick_again(const DioDesk *desk, const DioPointer *pointer, DioPick picked) {
    int32_t inner = dio_scene_hit(desk, pointer).inner;
    return inner ? dio_row_pick(inner) : picked;
}

static DioPick pick_at_offset(const DioDesk *desk, uint32_t offset) {
    int32_t row = dio_scene_row_count(desk) - 1;
    while (row >= 0 && (offset < dio_scene_row(desk, row)->node->span.begin ||
                        offset >= dio_scene_row(desk, row)->node->span.end))
        row--;
    return dio_row_pick(row);
}

/* What has no place of its own, such as a template, is shown by what holds it. */
static DioBounds bounds(const DioDesk *desk, DioPick picked) {
    if (!picked.type) return desk->world ? desk->world->scenery->bounds : DIO_EMPTY_BOUNDS;
    int32_t row = picked.index[0];
    while (row != DIO_NONE && !dio_row_in_space(desk, row)) row = dio_scene_row(desk, row)->parent;
    return row == DIO_NONE ? DIO_EMPTY_BOUNDS : dio_row_bounds(desk, row, &DIO_IDENTITY);
}

static void describe(const DioDesk *desk, DioText *status) {
    const DioSceneEditor *editor = dio_scene_editor(desk);
    double distance = dio_scene_cast(desk, &desk->pointer, 0);
    DioVec3 at = dio_along3(desk->pointer.eye, desk->pointer.direction, isfinite(distance) ? distance : 0);
    if (isfinite(distance)) dio_text_print(status, "x %.1f  y %.1f  z %.1f    ", at.x, at.y, at.z);
    if (desk->drag) {
        dio_text_print(status, "By %g east and %g south. Esc puts it back.", editor->shift.x,
                       editor->shift.y);
        return;
    }
    dio_text_print(
        status, "%s",
        desk->world_is_stale    ? "The picture is out of date. Click a problem, and mend it in the panel."
        : desk->tool            ? "Click the ground to add one; with Shift, several. Esc stops."
        : desk->hovered_handle  ? "Drag to resize."
        : desk->selection.count ? "Drag to move. Shift+wheel turns. P selects the parent."
                                : "Click to select. Right drag orbits, middle drag pans, the wheel zooms.");
}

static bool has_selection(const DioDesk *desk) {
    return desk->selection.count > 0;
}

static void select_parent(DioDesk *desk) {
    int32_t parent = dio_scene_row(desk, desk->selection.items->index[0])->parent;
    dio_desk_select_none(desk);
    if (parent > 0) dio_desk_select(desk, dio_row_pick(parent));
}

static void take_model(DioDesk *desk, const char *url) {
    DioText *model = &dio_scene_editor(desk)->model;
    dio_text_release(model);
    dio_text_add(model, url, strlen(url));
    if (model->length && !model->failed) dio_desk_take_tool(desk, DIO_SCENE_TOOL_MODEL);
}

static void ask_for_model(DioDesk *desk) {
    dio_desk_ask(desk, "The model's file, from the scene's folder",
                 dio_text_string(&dio_scene_editor(desk)->model), take_model);
}

#define NUDGE(name, ...)                                                                                     \
    static void name(DioDesk *desk) {                                                                        \
        dio_scene_nudge(desk, (DioVec3){__VA_ARGS__});                                                       \
    }
NUDGE(nudge_left, -1, 0, 0)
NUDGE(nudge_right, 1, 0, 0)
NUDGE(nudge_away, 0, 0, 1)
NUDGE(nudge_nearer, 0, 0, -1)
NUDGE(nudge_higher, 0, 1, 0)
NUDGE(nudge_lower, 0, -1, 0)

static const DioEditCommand commands[] = {
    {'b', 0, "Box", "Put a solid on the ground.", .tool = DIO_SCENE_TOOL_BOX, true},
    {'m', 0, "Model", "Put a model or a sprite on the ground.", NULL, ask_for_model, DIO_SCENE_TOOL_MODEL,
     true},
    {'r', 0, "Region", "Add a group that scatters things over a region.", .tool = DIO_SCENE_TOOL_GROUP, true},
    {'x', 0, "Exclusion", "Keep every group out of a disc.", .tool = DIO_SCENE_TOOL_EXCLUSION, true},
    {'l', 0, "Light", "Put a lamp over the ground.", .tool = DIO_SCENE_TOOL_LIGHT, true},
    {'o', 0, "Spot", "Put a named spot on the ground. With \"to\", it is a door.",
     .tool = DIO_SCENE_TOOL_SPOT, true},
    {'p', 0, "Parent", "Select what holds the selection.", has_selection, select_parent},
    {DIO_KEY_LEFT, 0, "Nudge left", "Move the selection a cell to the left.", has_selection, nudge_left},
    {DIO_KEY_RIGHT, 0, "Nudge right", "Move it a cell to the right.", has_selection, nudge_right},
    {DIO_KEY_UP, 0, "Nudge away", "Move it a cell away.", has_selection, nudge_away},
    {DIO_KEY_DOWN, 0, "Nudge nearer", "Move it a cell nearer.", has_selection, nudge_nearer},
    {DIO_KEY_PAGE_UP, 0, "Raise", "Raise it by a cell.", has_selection, nudge_higher},
    {DIO_KEY_PAGE_DOWN, 0, "Lower", "Lower it by a cell.", has_selection, nudge_lower},
    {0},
};

const DioEditor dio_terrain_editor = {
    .scene = DIO_SCENE_ORBIT,
    .cell = 0.25,
    .commands = commands,
    .state_size = sizeof(DioSceneEditor),
    .release = release,
    .syntax = syntax,
    .blank = blank,
    .load = load,
    .refresh = dio_scene_rows_refresh,
    .node_of = node_of,
    .pick = pick,
    .pick_again = pick_again,
    .pick_within = dio_scene_pick_within,
    .pick_at_offset = pick_at_offset,
    .bounds = bounds,
    .preview = dio_scene_preview,
    .drop = dio_scene_drop,
    .click = dio_scene_click,
    .wheel = dio_scene_wheel,
    .remove = dio_delete_elements,
    .copy = dio_copy_elements,
    .paste = dio_paste_elements,
    .draw = dio_scene_draw,
    .panel = dio_scene_panel,
    .describe = describe,
};
