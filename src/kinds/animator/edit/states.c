/* Adding, renaming and removing states. What names them follows. */
#include "document/tree.h"
#include "kinds/animator/edit/editing.h"

#include <string.h>

void dio_add_entries(DioDesk *desk, const DioNode *table, const char *key, DioNode entries) {
    const DioNode *there = dio_node_find(table, key);
    if (!there || there->type != entries.type) {
        if (entries.count) dio_document_put(desk->document, table, key, &entries);
        return;
    }
    for (uint32_t i = 0; i < entries.count; i++)
        dio_document_insert(desk->document, there, NULL, &entries.children[i]);
}

bool dio_list_states_in_file(DioDesk *desk) {
    if (dio_listed_states(desk) || !dio_state_name(desk, 0)) return true;
    DioArena arena = {0};
    DioTree tree = {&arena};
    const char *name = NULL;
    for (int32_t i = 0; (name = dio_state_name(desk, i)); i++) {
        dio_tree_open_table(&tree, name);
        dio_tree_close(&tree);
    }
    const DioNode *states = dio_tree_finish(&tree);
    if (states) dio_add_entries(desk, dio_document_root(desk->document), "states", *states);
    if (!states) dio_desk_say(desk, "Out of memory");
    bool listed = states && dio_desk_commit_held(desk, "List the states");
    dio_arena_release(&arena);
    return listed;
}

static bool is_free(DioDesk *desk, const char *name) {
    bool is_taken = dio_state_named(desk, name) != DIO_NONE;
    if (is_taken) dio_desk_say(desk, "There is already a state \"%s\"", name);
    if (!*name) dio_desk_say(desk, "A state needs a name");
    return *name && !is_taken;
}

static bool has_clip(const DioDesk *desk, const char *name) {
    const DioPreview *preview = dio_desk_preview(desk);
    for (uint32_t i = 0; preview && i < preview->machine->clip_count; i++)
        if (!strcmp(preview->machine->clips[i].name, name)) return true;
    return dio_node_find(dio_animator_part(desk, "clips", DIO_NODE_TABLE), name) != NULL;
}

/* It plays the clip of its name. If there is none, a sprite gets one to fill in and a model plays its first.
 */
void dio_add_state(DioDesk *desk, const char *name) {
    if (!is_free(desk, name) || !dio_list_states_in_file(desk)) return;
    const DioNode *root = dio_document_root(desk->document);
    const DioPreview *preview = dio_desk_preview(desk);
    DioNode state = {DIO_NODE_TABLE, .key = name};
    DioNode first = dio_number_value(0);
    DioNode frames = {DIO_NODE_ARRAY, 1, &first, "frames"};
    DioNode clip = {DIO_NODE_TABLE, 1, &frames, name};
    if (!has_clip(desk, name) && dio_node_find(root, "model")) {
        first = preview ? dio_string_value(preview->machine->clips->name) : (DioNode){DIO_NODE_NULL};
        first.key = "clip";
        state = (DioNode){DIO_NODE_TABLE, 1, &first, name};
    } else if (!has_clip(desk, name)) {
        dio_add_entries(desk, root, "clips", (DioNode){DIO_NODE_TABLE, 1, &clip});
    }
    dio_add_entries(desk, root, "states", (DioNode){DIO_NODE_TABLE, 1, &state});
    if (!dio_desk_commit(desk, "Add a state")) return;
    DioPick added = {DIO_PICK_STATE, {dio_state_named(desk, name)}};
    dio_desk_select_none(desk);
    dio_desk_select(desk, added);
    dio_play_pick(desk, added);
}

static bool is_named(const DioNode *reference, const char *name) {
    const char *text = dio_node_string(reference, NULL);
    return text && !strcmp(text, name);
}

static void redirect(DioDocument *document, const DioNode *transitions, const char *from, const char *to) {
    for (uint32_t i = 0; transitions && i < transitions->count; i++)
        if (is_named(dio_node_find(&transitions->children[i], "to"), from))
            dio_document_put_string(document, &transitions->children[i], "to", to);
}

void dio_rename_state(DioDesk *desk, const char *name) {
    int32_t index = dio_selected_state(desk);
    if (index == DIO_NONE || dio_state_named(desk, name) == index || !is_free(desk, name) ||
        !dio_list_states_in_file(desk))
        return;
    DioDocument *document = desk->document;
    const DioNode *root = dio_document_root(document);
    const DioNode *states = dio_listed_states(desk);
    const DioNode *state = &states->children[index];
    for (uint32_t i = 0; i < states->count; i++)
        redirect(document, dio_transitions_of(&states->children[i]), state->key, name);
    redirect(document, dio_animator_part(desk, "any", DIO_NODE_ARRAY), state->key, name);
    if (is_named(dio_node_find(root, "initial"), state->key))
        dio_document_put_string(document, root, "initial", name);
    if (state->type == DIO_NODE_TABLE && dio_clip_of_state(state, state->key) == state->key) {
        DioNode clip = dio_string_value(state->key); /* which it found by its old name */
        clip.key = "clip";
        dio_document_insert(document, state, dio_node_child(state, 0), &clip);
    }
    dio_document_rename(document, states, state, name);
    if (dio_desk_commit(desk, "Rename a state")) dio_play_pick(desk, (DioPick){DIO_PICK_STATE, {index}});
}

static bool goes(const DioDesk *desk, const DioNode *reference) {
    const char *name = dio_node_string(reference, NULL);
    int32_t index = name ? dio_state_named(desk, name) : DIO_NONE;
    return index != DIO_NONE && dio_desk_is_selected(desk, (DioPick){DIO_PICK_STATE, {index}});
}

static size_t remove_ways_in(DioDesk *desk, const DioNode *transitions) {
    size_t count = 0;
    for (uint32_t i = 0; transitions && i < transitions->count; i++) {
        if (!goes(desk, dio_node_find(&transitions->children[i], "to"))) continue;
        dio_document_remove(desk->document, transitions, &transitions->children[i]);
        count++;
    }
    return count;
}

void dio_remove_states(DioDesk *desk) {
    int32_t going = 0;
    for (size_t i = 0; i < desk->selection.count; i++)
        going += desk->selection.items[i].type == DIO_PICK_STATE;
    if (!going) return;
    if (!dio_state_name(desk, going)) {
        dio_desk_say(desk, "An animator needs at least one state");
        return;
    }
    if (!dio_list_states_in_file(desk)) return;
    const DioNode *root = dio_document_root(desk->document);
    const DioNode *states = dio_listed_states(desk);
    size_t ways = remove_ways_in(desk, dio_animator_part(desk, "any", DIO_NODE_ARRAY));
    for (int32_t i = 0; (uint32_t)i < states->count; i++) {
        if (dio_desk_is_selected(desk, (DioPick){DIO_PICK_STATE, {i}})) {
            dio_document_remove(desk->document, states, &states->children[i]);
        } else {
            ways += remove_ways_in(desk, dio_transitions_of(&states->children[i]));
        }
    }
    if (goes(desk, dio_node_find(root, "initial"))) dio_document_put(desk->document, root, "initial", NULL);
    if (!dio_desk_commit(desk, "Delete states")) return;
    dio_desk_select_none(desk);
    if (ways) dio_desk_say(desk, "Also deleted %zu transition%s that led there", ways, ways == 1 ? "" : "s");
}

void dio_start_in_state(DioDesk *desk) {
    const char *name = dio_state_name(desk, dio_selected_state(desk));
    if (!name) return;
    dio_document_put_string(desk->document, dio_document_root(desk->document), "initial", name);
    dio_desk_commit(desk, "Choose the first state");
}
