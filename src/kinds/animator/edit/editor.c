/* Animators at the desk: the preview runs on while its file is edited. */
#include "document/json.h"
#include "edit/soundness.h"
#include "kinds/animator/edit/editing.h"
#include "kinds/animator/kind.h"
#include "kinds/animator/page.h"

#include <string.h>

static const DioSyntax *syntax(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, dio_animator_kind.extension) ? &dio_json_syntax : NULL;
}

static void blank(const DioDesk *desk, DioText *text) {
    DioArena arena = {0};
    const char *stem = dio_path_stem(&arena, desk->path);
    const char *name = stem ? dio_path_stem(&arena, stem) : NULL;
    const char *image = name ? dio_arena_print(&arena, "%s.png", name) : NULL;
    dio_text_print(text, "{\n  \"version\": 1,\n  \"image\": ");
    dio_json_write_string(image ? image : "", text);
    dio_text_print(text, ",\n"
                         "  \"grid\": {\"w\": 16, \"h\": 16},\n"
                         "  \"clips\": {\n    \"idle\": {\"frames\": [0]}\n  },\n"
                         "  \"states\": {\n    \"idle\": {}\n  }\n"
                         "}\n");
    text->failed |= !image;
    dio_arena_release(&arena);
}

/* A callback is for a program to give. */
static bool is_only_lacking(const DioDiagnostic *error) {
    static const char *const codes[] = {"missing-file", "no-frames", "unknown-callback"};
    for (size_t i = 0; i < DIO_COUNT(codes); i++)
        if (!strcmp(error->code, codes[i])) return true;
    return !strcmp(error->code, "missing-key") && strstr(error->message, "the animator has no");
}

static DioSoundness load(DioDesk *desk, const DioLoad *request, DioWorld **world) {
    (void)desk;
    *world = dio_world_create(&dio_animator_kind);
    if (*world && dio_animator_kind.load(*world, request)) return DIO_SOUND;
    if (!request->reporter->error_count) dio_report_out_of_memory(request->reporter);
    dio_world_destroy(*world);
    *world = NULL;
    return dio_judge_errors(request->reporter->list, is_only_lacking);
}

static const DioNode *node_of(const DioDesk *desk, DioPick pick) {
    const DioNode *root = dio_document_root(desk->document);
    size_t index = (size_t)pick.index[0];
    if (pick.type == DIO_PICK_CLIP)
        return dio_node_child(dio_animator_part(desk, "clips", DIO_NODE_TABLE), index);
    if (pick.type == DIO_PICK_ANY_STATE) return root;
    const DioNode *states = dio_listed_states(desk);
    return states ? dio_node_child(states, index) : dio_state_name(desk, pick.index[0]) ? root : NULL;
}

/* The graph may be of an older text, so its states are found by name. */
static DioPick pick_of(const DioDesk *desk, const DioGraphNode *node) {
    if (!node->state) return (DioPick){DIO_PICK_ANY_STATE};
    int32_t index = dio_state_named(desk, node->state->name);
    return index == DIO_NONE ? (DioPick){0} : (DioPick){DIO_PICK_STATE, {index}};
}

static DioBox box_of(const DioDesk *desk, const DioGraphNode *node) {
    DioPage page = dio_page_of(desk->world, desk->pane_sizes[DIO_PANE_SCENE], NULL);
    return dio_page_to_frame(&page, node->box);
}

static DioPick pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    const DioPreview *preview = dio_desk_preview(desk);
    *handle = 0;
    for (size_t i = 0; preview && i < preview->graph.node_count; i++)
        if (dio_box_holds(box_of(desk, &preview->graph.nodes[i]), pointer->pixel))
            return pick_of(desk, &preview->graph.nodes[i]);
    return (DioPick){0};
}

static void pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks) {
    (void)pane;
    const DioPreview *preview = dio_desk_preview(desk);
    for (int32_t i = 0; !band && dio_state_name(desk, i); i++)
        if (!DIO_APPEND(*picks, (DioPick){DIO_PICK_STATE, {i}})) return;
    for (size_t i = 0; band && preview && i < preview->graph.node_count; i++) {
        DioPick found = pick_of(desk, &preview->graph.nodes[i]);
        if (found.type == DIO_PICK_STATE && dio_boxes_touch(box_of(desk, &preview->graph.nodes[i]), *band) &&
            !DIO_APPEND(*picks, found))
            return;
    }
}

static int32_t entry_at(const DioNode *table, uint32_t offset) {
    for (uint32_t i = 0; table && i < table->count; i++)
        if (offset >= table->children[i].key_span.begin && offset < table->children[i].span.end)
            return (int32_t)i;
    return DIO_NONE;
}

static DioPick pick_at_offset(const DioDesk *desk, uint32_t offset) {
    int32_t state = entry_at(dio_listed_states(desk), offset);
    if (state != DIO_NONE) return (DioPick){DIO_PICK_STATE, {state}};
    const DioNode *any = dio_animator_part(desk, "any", DIO_NODE_ARRAY);
    if (any && offset >= any->span.begin && offset < any->span.end) return (DioPick){DIO_PICK_ANY_STATE};
    const DioNode *clips = dio_animator_part(desk, "clips", DIO_NODE_TABLE);
    int32_t clip = entry_at(clips, offset);
    if (clip == DIO_NONE) return (DioPick){0};
    for (int32_t i = 0; dio_state_name(desk, i); i++)
        if (dio_state_plays(dio_state_node(desk, i), dio_state_name(desk, i), clips->children[clip].key))
            return (DioPick){DIO_PICK_STATE, {i}};
    return (DioPick){DIO_PICK_CLIP, {clip}};
}

static void draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    (void)pane;
    const DioPreview *preview = dio_desk_preview(desk);
    for (size_t i = 0; preview && i < preview->graph.node_count; i++) {
        DioPick shown = pick_of(desk, &preview->graph.nodes[i]);
        DioVec2 corners[4];
        dio_box_corners(dio_box_grown(box_of(desk, &preview->graph.nodes[i]), 3), corners);
        if (dio_desk_is_selected(desk, shown)) {
            dio_draw_outline(list, corners, 2, DIO_SELECTED_COLOR);
        } else if (shown.type && dio_same_pick(shown, desk->hovered)) {
            dio_draw_outline(list, corners, 1, DIO_HOVERED_COLOR);
        }
    }
}

static void describe(const DioDesk *desk, DioText *status) {
    const DioPreview *preview = dio_desk_preview(desk);
    if (!preview) {
        dio_text_print(status, "Nothing to play yet: mend the problems listed");
    } else if (preview->holding) {
        dio_text_print(status, "Staying in %s; T follows transitions again",
                       dio_preview_status(preview).state);
    } else {
        dio_text_print(status, "Click a state to play and edit it");
    }
}

static bool has_state(const DioDesk *desk) {
    return dio_selected_state(desk) != DIO_NONE;
}

static bool has_preview(const DioDesk *desk) {
    return desk->world != NULL;
}

static void ask_for_state(DioDesk *desk) {
    dio_desk_ask(desk, "The new state's name", "", dio_add_state);
}

static void ask_for_name(DioDesk *desk) {
    dio_desk_ask(desk, "The state's name", dio_state_name(desk, dio_selected_state(desk)), dio_rename_state);
}

static void replay(DioDesk *desk) {
    dio_play_pick(desk, (DioPick){DIO_PICK_STATE, {dio_selected_state(desk)}});
}

static void toggle_transitions(DioDesk *desk) {
    DioPreview *preview = dio_desk_preview(desk);
    if (preview) dio_preview_hold(preview, !preview->holding);
}

static void toggle_pause(DioDesk *desk) {
    DioPreview *preview = dio_desk_preview(desk);
    if (preview)
        (dio_preview_status(preview).paused ? dio_animator_resume : dio_animator_pause)(preview->set,
                                                                                        preview->animator);
}

static const DioEditCommand commands[] = {
    {'n', 0, "New state", "Add a state.", NULL, ask_for_state, .in_toolbar = true},
    {'r', 0, "Rename", "Rename the state, and all that leads to it.", has_state, ask_for_name,
     .in_toolbar = true},
    {'i', 0, "Initial", "Start in this state.", has_state, dio_start_in_state, .in_toolbar = true},
    {'d', 0, "Defaults", "Store the parameters' values in the file.", dio_parameters_differ,
     dio_store_parameters, .in_toolbar = true},
    {' ', 0, "Replay", "Play the selected state from its start.", has_state, replay},
    {'t', 0, "Transitions", "Follow transitions, or stay in this state.", has_preview, toggle_transitions},
    {'p', 0, "Pause", "Pause the preview, or go on.", has_preview, toggle_pause},
    {0},
};

const DioEditor dio_animator_editor = {
    .scene = DIO_SCENE_LIVE,
    .cell = 1,
    .commands = commands,
    .syntax = syntax,
    .blank = blank,
    .load = load,
    .node_of = node_of,
    .pick = pick,
    .pick_within = pick_within,
    .pick_at_offset = pick_at_offset,
    .chosen = dio_play_pick,
    .remove = dio_remove_states,
    .copy = dio_copy_states,
    .paste = dio_paste_states,
    .draw = draw,
    .panel = dio_animator_panel,
    .describe = describe,
};
