/* Copied states are a small animator of their own, with the clips and the parameters that they use. */
#include "animation/reader.h"
#include "document/json.h"
#include "kinds/animator/edit/editing.h"

#include <string.h>

static bool reads(const DioNode *state, const char *parameter) {
    const DioNode *transitions = dio_transitions_of(state);
    for (uint32_t i = 0; transitions && i < transitions->count; i++)
        if (dio_condition_reads(dio_node_string(dio_node_find(&transitions->children[i], "when"), ""),
                                parameter))
            return true;
    return dio_condition_reads(dio_node_string(dio_node_find(state, "blend"), ""), parameter);
}

static bool plays(const DioNode *state, const char *clip) {
    return dio_state_plays(state, state->key, clip);
}

static DioNode used_part(const DioDesk *desk, const char *key, const DioNode *states,
                         bool (*uses)(const DioNode *state, const char *name), DioArena *arena) {
    const DioNode *table = dio_animator_part(desk, key, DIO_NODE_TABLE);
    DioNode *used = table ? DIO_NEW(arena, DioNode, table->count) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; used && i < table->count; i++) {
        uint32_t user = 0;
        while (user < states->count && !uses(&states->children[user], table->children[i].key)) user++;
        if (user < states->count) used[count++] = table->children[i];
    }
    return (DioNode){DIO_NODE_TABLE, count, used, key};
}

void dio_copy_states(const DioDesk *desk, DioText *text) {
    DioArena arena = {0};
    DioNode *copies = DIO_NEW(&arena, DioNode, desk->selection.count);
    DioNode states = {DIO_NODE_TABLE, 0, copies, "states"};
    const char *name = NULL;
    for (int32_t i = 0; copies && (name = dio_state_name(desk, i)); i++) {
        if (!dio_desk_is_selected(desk, (DioPick){DIO_PICK_STATE, {i}})) continue;
        const DioNode *state = dio_state_node(desk, i);
        copies[states.count++] = state ? *state : (DioNode){DIO_NODE_TABLE, .key = name};
    }
    const DioNode parts[] = {used_part(desk, "parameters", &states, reads, &arena),
                             used_part(desk, "clips", &states, plays, &arena), states};
    if (states.count) dio_json_write(&(DioNode){DIO_NODE_TABLE, DIO_COUNT(parts), parts}, text);
    text->failed |= arena.failed;
    dio_arena_release(&arena);
}

typedef struct Pasting {
    DioDesk *desk;
    DioArena arena;
    const DioNode *states; /* as they were copied */
    DioNode *pasted;       /* one for each, under its new name */
    DioNames taken;        /* the file's states, and the new ones */
    size_t dropped;        /* transitions to states that are in neither */
} Pasting;

static void take(Pasting *pasting, const char *name) {
    pasting->arena.failed |= !name || !dio_names_set(&pasting->taken, name, 0);
}

static const char *free_name(Pasting *pasting, const char *wanted) {
    const char *name = wanted;
    for (unsigned number = 2; name && dio_names_find(&pasting->taken, name) != DIO_NONE; number++)
        name = dio_arena_print(&pasting->arena, "%s_%u", wanted, number);
    take(pasting, name);
    return name;
}

/* Copies a table's children, after `room` new ones, so that they can be changed. */
static DioNode *unshare(DioArena *arena, DioNode *table, uint32_t room) {
    DioNode *children = DIO_NEW(arena, DioNode, (size_t)table->count + room + 1);
    if (!children) return NULL;
    for (uint32_t i = 0; i < table->count; i++) children[room + i] = table->children[i];
    table->children = children;
    table->count += room;
    return children;
}

/* False if it leads nowhere. One between copied states joins their copies. */
static bool follow(Pasting *pasting, DioNode *transition) {
    const DioNode *to = dio_find_of_type(transition, "to", DIO_NODE_STRING);
    if (!to) return false;
    const DioNode *copied = dio_node_find(pasting->states, to->text);
    if (!copied) return dio_state_named(pasting->desk, to->text) != DIO_NONE;
    ptrdiff_t place = to - transition->children;
    DioNode *keys = unshare(&pasting->arena, transition, 0);
    if (keys) keys[place].text = pasting->pasted[copied - pasting->states->children].key;
    return true;
}

static void adapt(Pasting *pasting, DioNode *state, const char *old_name) {
    bool loses_clip = state->key != old_name && dio_clip_of_state(state, old_name) == old_name;
    DioNode *keys = unshare(&pasting->arena, state, loses_clip);
    if (!keys) return;
    if (loses_clip) keys[0] = (DioNode){DIO_NODE_STRING, .key = "clip", .text = old_name};
    const DioNode *found = dio_transitions_of(state);
    DioNode *list = found ? &keys[found - keys] : NULL;
    DioNode *transitions = list ? unshare(&pasting->arena, list, 0) : NULL;
    if (!transitions) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (follow(pasting, &transitions[i])) transitions[kept++] = transitions[i];
    pasting->dropped += list->count - kept;
    list->count = kept;
}

static void add_missing(Pasting *pasting, const DioNode *copied, const char *key) {
    const DioNode *table = dio_find_of_type(copied, key, DIO_NODE_TABLE);
    const DioNode *own = dio_animator_part(pasting->desk, key, DIO_NODE_TABLE);
    DioNode *missing = table ? DIO_NEW(&pasting->arena, DioNode, table->count) : NULL;
    DioNode entries = {DIO_NODE_TABLE, 0, missing};
    for (uint32_t i = 0; missing && i < table->count; i++)
        if (!dio_node_find(own, table->children[i].key)) missing[entries.count++] = table->children[i];
    dio_add_entries(pasting->desk, dio_document_root(pasting->desk->document), key, entries);
}

static void paste(Pasting *pasting, const DioNode *copied) {
    DioDesk *desk = pasting->desk;
    const DioNode *states = pasting->states;
    DioNode *pasted = pasting->pasted = DIO_NEW(&pasting->arena, DioNode, states->count);
    int32_t first = 0;
    for (; dio_state_name(desk, first); first++) take(pasting, dio_state_name(desk, first));
    for (uint32_t i = 0; pasted && i < states->count; i++) {
        pasted[i] = states->children[i];
        pasted[i].key = free_name(pasting, pasted[i].key);
    }
    for (uint32_t i = 0; pasted && i < states->count && !pasting->arena.failed; i++)
        adapt(pasting, &pasted[i], states->children[i].key);
    add_missing(pasting, copied, "parameters");
    add_missing(pasting, copied, "clips");
    if (pasting->arena.failed) {
        dio_document_discard(desk->document);
        dio_desk_say(desk, "Out of memory");
        return;
    }
    dio_add_entries(desk, dio_document_root(desk->document), "states",
                    (DioNode){DIO_NODE_TABLE, states->count, pasted});
    if (!dio_desk_commit(desk, "Paste states")) return;
    dio_desk_select_none(desk);
    for (int32_t i = 0; (uint32_t)i < states->count; i++)
        dio_desk_select(desk, (DioPick){DIO_PICK_STATE, {first + i}});
    dio_play_pick(desk, (DioPick){DIO_PICK_STATE, {first}});
    if (pasting->dropped)
        dio_desk_say(desk, "Left out %zu transition%s to states that are not here", pasting->dropped,
                     pasting->dropped == 1 ? "" : "s");
}

static bool holds_tables(const DioNode *states) {
    for (uint32_t i = 0; states && i < states->count; i++)
        if (states->children[i].type != DIO_NODE_TABLE) return false;
    return states && states->count;
}

void dio_paste_states(DioDesk *desk, const char *text) {
    Pasting pasting = {desk};
    DioReporter reporter = {.source = dio_source_create(&pasting.arena, text, strlen(text))};
    const DioNode *copied = reporter.source ? dio_json_parse(&pasting.arena, &reporter) : NULL;
    pasting.states = dio_find_of_type(copied, "states", DIO_NODE_TABLE);
    if (!holds_tables(pasting.states)) {
        dio_desk_say(desk, pasting.arena.failed ? "Out of memory" : "The clipboard holds no states");
    } else if (dio_list_states_in_file(desk)) {
        paste(&pasting, copied);
    }
    dio_names_release(&pasting.taken);
    dio_arena_release(&pasting.arena);
}
