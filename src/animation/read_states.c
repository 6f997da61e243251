/* The states and transitions of an .anim.json, and which of them can never be used. */
#include "animation/reader.h"
#include "base/suggest.h"

#include <string.h>

typedef struct StateReader {
    DioMachineReader *reader;
    DioReporter *reporter;
    DioMachineState *states;
    bool names_unknown;
    bool targets_unknown; /* so nothing can be said about what is reachable */
} StateReader;

static const DioMachineState *find_state(StateReader *states, DioValue name) {
    int32_t index = DIO_NONE;
    if (name.node && !states->names_unknown)
        index = dio_name_index_require(states->reader->machine->state_names, name.text, "unknown-state",
                                       "state", name.node->span, states->reporter);
    states->targets_unknown |= index == DIO_NONE;
    return index == DIO_NONE ? NULL : &states->states[index];
}

static void read_callback(const DioMachineReader *reader, DioTransition *transition, const DioNode *when) {
    DioSuggestion suggestion = {.wanted = when->text + 1};
    for (size_t i = 0; i < reader->condition_count; i++) {
        const DioNamedCondition *known = &reader->conditions[i];
        if (!known->name || !known->test || strcmp(known->name, suggestion.wanted) != 0) continue;
        transition->callback = known->test;
        transition->user = known->user;
        return;
    }
    if (!dio_error(reader->reporter, "unknown-callback", when->span, "unknown callback \"%s\"",
                   suggestion.wanted))
        return;
    for (size_t i = 0; i < reader->condition_count; i++)
        if (reader->conditions[i].name) dio_suggestion_offer(&suggestion, reader->conditions[i].name);
    dio_did_you_mean(reader->reporter, suggestion.best);
    if (reader->condition_count == 0)
        dio_set_fix(reader->reporter,
                    "only a C program can give callbacks, to dio_machine_load; elsewhere use a parameter");
}

/* Returns whether it always passes. */
static bool read_transition(StateReader *states, DioTransition *transition, const DioNode *node,
                            bool from_any) {
    DioMachineReader *reader = states->reader;
    DioTransitionRecord record;
    dio_schema_read(&dio_transition_schema, node, &record, states->reporter);
    *transition = (DioTransition){
        .target = find_state(states, record.to),
        .blend_time = record.blend_time.node ? record.blend_time.number : reader->top.blend_time.number,
        .has_exit_time = record.has_exit_time.flag,
        .skips_target = from_any && !record.self.flag,
        .when = record.when.node ? dio_machine_string(reader, record.when.text) : ""};
    if (record.self.node && !from_any)
        dio_warning(states->reporter, "no-effect", record.self.node->key_span,
                    "\"self\" is ignored: it is for the transitions in \"any\"");
    if (!record.when.node) return !record.when.given;
    if (record.when.text[0] == '@') {
        read_callback(reader, transition, record.when.node);
        return false;
    }
    DioExpressionScope scope = {reader->machine->parameters, reader->machine->parameter_names};
    DioExpression *expression = &transition->expression;
    *expression = dio_expression_compile(reader->arena, record.when.node, scope, states->reporter);
    return expression->code && expression->constant &&
           dio_expression_holds(expression, &(DioExpressionInputs){0});
}

/* The first transitions found to pass always: one that does at once, and one that does at the exit time. */
typedef struct Certain {
    const DioTransition *first[2];
} Certain;

/* `state` is NULL for the transitions from any state. */
static const DioTransition *hider_of(Certain certain, const DioTransition *transition,
                                     const DioMachineState *state) {
    for (size_t i = 0; i <= transition->has_exit_time; i++) {
        const DioTransition *hider = certain.first[i];
        if (!hider || !hider->target) continue;
        bool spared =
            state ? hider->target == state : hider->target != transition->target || !transition->skips_target;
        if (!hider->skips_target || !spared) return hider;
    }
    return NULL;
}

static DioTransitions read_transitions(StateReader *states, DioValue list, const DioMachineState *state,
                                       Certain *certain) {
    uint32_t count = dio_value_count(list);
    states->targets_unknown |= list.given && !list.node;
    DioTransition *all = count ? DIO_NEW(states->reader->arena, DioTransition, count) : NULL;
    if (!all) return (DioTransitions){0};
    for (uint32_t i = 0; i < count; i++) {
        const DioNode *node = &list.node->children[i];
        bool always = read_transition(states, &all[i], node, !state);
        const DioTransition *hider = hider_of(*certain, &all[i], state);
        if (hider)
            dio_warning(states->reporter, "hidden-transition", node->span,
                        "this transition is hidden behind the one to \"%s\", which always passes",
                        hider->target->name);
        if (always && !hider) certain->first[all[i].has_exit_time] = &all[i];
    }
    return (DioTransitions){all, count};
}

static const DioAnimationClip *find_clip(const DioMachineReader *reader, const DioNode *state,
                                         const DioNode *clip) {
    if (clip && clip->type != DIO_NODE_NULL && !clip->text)
        dio_error(reader->reporter, "wrong-type", clip->span, "\"clip\" takes a name or null, not %s",
                  dio_node_type_name(clip));
    if ((clip && !clip->text) || reader->clips_unknown) return &dio_no_clip;
    int32_t index = dio_name_index_require(reader->clip_names, clip ? clip->text : state->key, "unknown-clip",
                                           "clip", clip ? clip->span : state->key_span, reader->reporter);
    if (index == DIO_NONE && !clip)
        dio_set_fix(reader->reporter,
                    "a state plays the clip of its own name unless \"clip\" names another, or is null");
    return index == DIO_NONE ? &dio_no_clip : &reader->machine->clips[index];
}

static void read_state(StateReader *states, DioMachineState *state, const DioNode *node, Certain certain) {
    states->targets_unknown |= node->type != DIO_NODE_TABLE;
    if (node->type != DIO_NODE_TABLE) return;
    DioStateRecord record;
    dio_entry_enter(states->reader, "state", node->key);
    dio_schema_read(&dio_machine_state_schema, node, &record, states->reporter);
    if (record.blend.given || record.clips.given)
        state->blend = dio_read_blend(states->reader, &record);
    else
        state->clip = find_clip(states->reader, node, record.clip.node);
    if (state->blend) state->clip = state->blend->stops[0].clip;
    state->speed = record.speed.number;
    state->transitions[1] = read_transitions(states, record.transitions, state, &certain);
    dio_entry_leave(states->reader);
}

static void report_unreachable(const StateReader *states, const DioNode *table) {
    const DioMachine *machine = states->reader->machine;
    bool *reached = DIO_NEW(&states->reader->scratch, bool, machine->state_count);
    const DioMachineState **found =
        DIO_NEW(&states->reader->scratch, const DioMachineState *, machine->state_count);
    if (!reached || !found) return;
    size_t count = 1;
    found[0] = machine->initial;
    reached[machine->initial - machine->states] = true;
    for (size_t i = 0; i < count; i++)
        for (size_t list = i > 0; list < 2; list++) /* those from any state are followed once */
            for (uint32_t j = 0; j < found[i]->transitions[list].count; j++) {
                const DioMachineState *target = found[i]->transitions[list].items[j].target;
                if (!reached[target - machine->states]) found[count++] = target;
                reached[target - machine->states] = true;
            }
    for (uint32_t i = 0; i < machine->state_count; i++)
        if (!reached[i] && dio_name_index_find(machine->state_names, machine->states[i].name) == (int32_t)i)
            dio_warning(states->reporter, "unreachable-state", table->children[i].key_span,
                        "no transitions lead from \"%s\" to the state \"%s\", so only a program can play it",
                        machine->initial->name, machine->states[i].name);
}

void dio_read_machine_states(DioMachineReader *reader) {
    DioMachine *machine = reader->machine;
    const DioNode *table = dio_find_of_type(reader->root, "states", DIO_NODE_TABLE);
    if (table && table->count == 0) table = NULL;
    uint32_t count = table ? table->count : machine->clip_count;
    DioMachineState *all = DIO_NEW(reader->arena, DioMachineState, count);
    if (!all) return;
    bool refused = reader->top.states.given && !reader->top.states.node;
    StateReader states = {reader, reader->reporter, all, !table && (reader->clips_unknown || refused)};
    machine->states = all;
    machine->state_count = count;
    machine->state_names = table ? dio_index_keys(reader, table, "state") : reader->clip_names;
    for (uint32_t i = 0; i < count; i++)
        all[i] = (DioMachineState){.speed = 1,
                                   .clip = table ? &dio_no_clip : &machine->clips[i],
                                   .name = table ? dio_machine_string(reader, table->children[i].key)
                                                 : machine->clips[i].name};
    if (reader->arena->failed) return;
    machine->initial = reader->top.initial.given ? find_state(&states, reader->top.initial) : all;
    Certain certain = {{0}};
    DioTransitions any = read_transitions(&states, reader->top.any, NULL, &certain);
    for (uint32_t i = 0; i < count; i++) {
        all[i].transitions[0] = any;
        if (table) read_state(&states, &all[i], &table->children[i], certain);
    }
    if (table && !states.targets_unknown && !reader->arena->failed) report_unreachable(&states, table);
    dio_states_prepare(all, count);
}
