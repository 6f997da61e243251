/* The panel: the states, and the selected one's properties, transitions and clips. Each function that gives a
 * flag gives true once it has committed, after which no node may be used. */
#include "kinds/animator/edit/editing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 1000 };

void dio_play_pick(DioDesk *desk, DioPick pick) {
    DioPreview *preview = dio_desk_preview(desk);
    const char *name = pick.type == DIO_PICK_STATE ? dio_state_name(desk, pick.index[0]) : NULL;
    if (!preview || !name || dio_machine_find_state(preview->machine, name) == DIO_NONE) return;
    dio_preview_hold(preview, true);
    dio_animator_play(preview->set, preview->animator, name);
}

static bool edit_table(DioDesk *desk, const DioWidgets *widgets, const DioNode *table,
                       const DioSchema *schema, const char *const *hidden) {
    return table->type == DIO_NODE_TABLE &&
           dio_desk_properties(desk, widgets,
                               (DioProperties){&table, 1, (const DioSchema *const[]){schema, NULL}, hidden});
}

static bool section(const DioWidgets *widgets, const char *what, const char *name) {
    DioText title = {0};
    dio_text_print(&title, "%s %s", what, name);
    bool open = widgets->section(widgets->ui, dio_text_string(&title), true);
    dio_text_release(&title);
    return open;
}

static bool button(const DioWidgets *widgets, const char *text, const char *help) {
    return widgets->button(widgets->ui, (DioLabel){text, help});
}

/* A name that is no state's is offered too, so that the list shows what the file says. */
static bool choose_target(DioDesk *desk, const DioWidgets *widgets, const DioNode *transition) {
    const char *target = dio_node_string(dio_node_find(transition, "to"), "");
    DIO_LIST(const char *) names = {0};
    bool listed = true;
    for (int32_t i = 0; listed && dio_state_name(desk, i); i++)
        listed = DIO_APPEND(names, dio_state_name(desk, i));
    int32_t known = dio_state_named(desk, target);
    size_t chosen = known == DIO_NONE ? names.count : (size_t)known;
    listed = listed && (known != DIO_NONE || DIO_APPEND(names, target));
    DioLabel label = {"to", dio_schema_field(&dio_transition_schema, "to")->help};
    bool changed = listed && widgets->choice(widgets->ui, label, names.items, names.count, &chosen) &&
                   chosen < names.count;
    if (changed) dio_document_put_string(desk->document, transition, "to", names.items[chosen]);
    free((void *)names.items);
    if (changed) dio_desk_commit(desk, "Change a transition");
    return changed;
}

static bool edit_transition(DioDesk *desk, const DioWidgets *widgets, const DioNode *list, uint32_t index,
                            bool from_any) {
    const DioNode *transition = &list->children[index];
    const char *const hidden[] = {"to", from_any || dio_node_find(transition, "self") ? NULL : "self", NULL};
    if (transition->type == DIO_NODE_TABLE &&
        (choose_target(desk, widgets, transition) ||
         edit_table(desk, widgets, transition, &dio_transition_schema, hidden)))
        return true;
    bool removes = button(widgets, "Remove", "Removes this transition.");
    if (index) widgets->same_line(widgets->ui);
    bool rises = index && button(widgets, "Try earlier", "Swaps it with the transition before.");
    if (!removes && !rises) return false;
    if (rises) dio_document_insert(desk->document, list, transition - 1, transition);
    dio_document_remove(desk->document, list, transition);
    dio_desk_commit(desk, rises ? "Move a transition" : "Remove a transition");
    return true;
}

/* A new one has a condition that never passes, so that it changes nothing until it is filled in. */
static void add_transition(DioDesk *desk, int32_t state) {
    if (state != DIO_NONE && !dio_list_states_in_file(desk)) return;
    const DioNode *owner =
        state == DIO_NONE ? dio_document_root(desk->document) : dio_state_node(desk, state);
    const char *target = dio_state_name(desk, state == 0 && dio_state_name(desk, 1));
    if (!owner || !target) return;
    const DioNode keys[] = {{DIO_NODE_STRING, .key = "to", .text = target},
                            {DIO_NODE_STRING, .key = "when", .text = "false"}};
    dio_add_entries(desk, owner, state == DIO_NONE ? "any" : "transitions",
                    (DioNode){DIO_NODE_ARRAY, 1, &(DioNode){DIO_NODE_TABLE, DIO_COUNT(keys), keys}});
    dio_desk_commit(desk, "Add a transition");
}

static bool edit_transitions(DioDesk *desk, const DioWidgets *widgets, int32_t state) {
    const DioNode *list = state == DIO_NONE ? dio_animator_part(desk, "any", DIO_NODE_ARRAY)
                                            : dio_transitions_of(dio_state_node(desk, state));
    for (uint32_t i = 0; list && i < list->count && i < MOST_ROWS; i++)
        if (section(widgets, "Transition to",
                    dio_node_string(dio_node_find(&list->children[i], "to"), "?")) &&
            edit_transition(desk, widgets, list, i, state == DIO_NONE))
            return true;
    bool adds = button(widgets, "+ transition", "Adds a transition, which is tried last.");
    if (adds) add_transition(desk, state);
    return adds;
}

static bool edit_clip(DioDesk *desk, const DioWidgets *widgets, const char *name) {
    static const char *const of_sprites[] = {"frames", "fps", "durations", NULL};
    static const char *const of_models[] = {"animation", "speed", NULL};
    if (!section(widgets, "Clip", name)) return false;
    const DioNode *root = dio_document_root(desk->document);
    const DioNode *clip = dio_node_find(dio_animator_part(desk, "clips", DIO_NODE_TABLE), name);
    if (clip)
        return edit_table(desk, widgets, clip, &dio_animation_clip_schema,
                          dio_node_find(root, "model") ? of_sprites : of_models);
    if (!button(widgets, "Give it an entry", "The file says nothing of this clip yet.")) return false;
    dio_add_entries(desk, root, "clips",
                    (DioNode){DIO_NODE_TABLE, 1, &(DioNode){DIO_NODE_TABLE, .key = name}});
    dio_desk_commit(desk, "Add a clip");
    return true;
}

static bool edit_state(DioDesk *desk, const DioWidgets *widgets, int32_t index) {
    const DioNode *state = dio_state_node(desk, index);
    const char *name = dio_state_name(desk, index);
    if (section(widgets, "State", name)) {
        if (state && edit_table(desk, widgets, state, &dio_machine_state_schema,
                                (const char *[]){"transitions", NULL}))
            return true;
        if (!dio_listed_states(desk) &&
            button(widgets, "List the states", "Each clip is a state now. This gives each an entry.")) {
            if (dio_list_states_in_file(desk)) dio_desk_commit(desk, "List the states");
            return true;
        }
    }
    if (edit_transitions(desk, widgets, index)) return true;
    const char *clip = dio_clip_of_state(state, name);
    if (clip) return edit_clip(desk, widgets, clip);
    const DioNode *blended = dio_node_find(state, "clips");
    for (uint32_t i = 0; blended && blended->type == DIO_NODE_TABLE && i < blended->count; i++)
        if (edit_clip(desk, widgets, blended->children[i].key)) return true;
    return false;
}

static void show_row(DioDesk *desk, const DioWidgets *widgets, const char *text, DioPick pick,
                     bool is_playing) {
    if (!widgets->row(widgets->ui, text, is_playing ? DIO_SELECTED_COLOR : 0,
                      dio_desk_is_selected(desk, pick)))
        return;
    dio_desk_select_none(desk);
    dio_desk_select(desk, pick);
    dio_play_pick(desk, pick);
}

/* The graph serves for most, so the list starts closed unless it leaves some out. */
static void list_states(DioDesk *desk, const DioWidgets *widgets) {
    const DioPreview *preview = dio_desk_preview(desk);
    if (!widgets->section(widgets->ui, "States", !preview || preview->graph.states_left_out)) return;
    const char *playing = preview ? dio_preview_status(preview).state : "";
    const char *name = NULL;
    for (int32_t i = 0; i < MOST_ROWS && (name = dio_state_name(desk, i)); i++)
        show_row(desk, widgets, name, (DioPick){DIO_PICK_STATE, {i}}, !strcmp(name, playing));
    show_row(desk, widgets, "(any state)", (DioPick){DIO_PICK_ANY_STATE}, false);
}

void dio_animator_panel(DioDesk *desk, const DioWidgets *widgets) {
    static const char *const shown_elsewhere[] = {"any",       "states",  "clips", "$schema",
                                                  "converted", "version", NULL};
    dio_list_parameters(desk, widgets);
    list_states(desk, widgets);
    DioPick last = desk->selection.count ? desk->selection.items[desk->selection.count - 1] : (DioPick){0};
    const DioNode *clip =
        dio_node_child(dio_animator_part(desk, "clips", DIO_NODE_TABLE), (size_t)last.index[0]);
    if (dio_selected_state(desk) != DIO_NONE) {
        edit_state(desk, widgets, last.index[0]);
    } else if (last.type == DIO_PICK_ANY_STATE) {
        edit_transitions(desk, widgets, DIO_NONE);
    } else if (last.type == DIO_PICK_CLIP && clip) {
        edit_clip(desk, widgets, clip->key);
    } else if (widgets->section(widgets->ui, "File", true)) {
        edit_table(desk, widgets, dio_document_root(desk->document), &dio_machine_schema, shown_elsewhere);
    }
}
