/* Finding states, and what they refer to, in the document. */
#include "animation/reader.h"
#include "kinds/animator/edit/editing.h"

#include <string.h>

const DioNode *dio_animator_part(const DioDesk *desk, const char *key, DioNodeType type) {
    return dio_find_of_type(dio_document_root(desk->document), key, type);
}

const DioNode *dio_listed_states(const DioDesk *desk) {
    const DioNode *states = dio_animator_part(desk, "states", DIO_NODE_TABLE);
    return states && states->count ? states : NULL;
}

/* Only the machine knows the clips that come from a sheet or a model. */
const char *dio_state_name(const DioDesk *desk, int32_t index) {
    const DioNode *states = dio_listed_states(desk);
    if (!states && desk->world && !desk->world_is_stale)
        return dio_machine_state(dio_desk_preview(desk)->machine, (size_t)index);
    if (!states) states = dio_animator_part(desk, "clips", DIO_NODE_TABLE);
    return dio_node_key(dio_node_child(states, (size_t)index));
}

int32_t dio_state_named(const DioDesk *desk, const char *name) {
    const char *other = NULL;
    for (int32_t i = 0; (other = dio_state_name(desk, i)); i++)
        if (!strcmp(name, other)) return i;
    return DIO_NONE;
}

const DioNode *dio_state_node(const DioDesk *desk, int32_t index) {
    const DioNode *state = dio_node_child(dio_listed_states(desk), (size_t)index);
    return state && state->type == DIO_NODE_TABLE ? state : NULL;
}

const DioNode *dio_transitions_of(const DioNode *state) {
    return dio_find_of_type(state, "transitions", DIO_NODE_ARRAY);
}

const char *dio_clip_of_state(const DioNode *state, const char *name) {
    if (dio_node_find(state, "blend") || dio_node_find(state, "clips")) return NULL;
    const DioNode *clip = dio_node_find(state, "clip");
    return clip ? dio_node_string(clip, NULL) : name;
}

bool dio_state_plays(const DioNode *state, const char *name, const char *clip) {
    const char *own = dio_clip_of_state(state, name);
    return own ? !strcmp(own, clip) : dio_node_find(dio_node_find(state, "clips"), clip) != NULL;
}

static bool is_in_a_word(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           (dio_lower(letter) >= 'a' && dio_lower(letter) <= 'z');
}

bool dio_condition_reads(const char *condition, const char *parameter) {
    for (const char *at = condition; *parameter && (at = strstr(at, parameter)); at++)
        if ((at == condition || !is_in_a_word(at[-1])) && !is_in_a_word(at[strlen(parameter)])) return true;
    return false;
}

int32_t dio_selected_state(const DioDesk *desk) {
    DioPick last = desk->selection.count ? desk->selection.items[desk->selection.count - 1] : (DioPick){0};
    return last.type == DIO_PICK_STATE && dio_state_name(desk, last.index[0]) ? last.index[0] : DIO_NONE;
}
