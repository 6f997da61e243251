/* A machine described in C becomes the document that it would be as a file. */
#include "animation/reader.h"
#include "document/tree.h"

#include <stdlib.h>
#include <string.h>

typedef struct Planner {
    DioTree tree;
    DioMachinePlan plan;
    DioReporter *reporter;
    DioNamedCondition *conditions; /* room for one for each transition */
    size_t condition_count;
} Planner;

/* The caller's structs may be longer or shorter than ours; the first says how long. */
static void copy_item(void *item, const void *items, size_t index) {
    uint32_t size = 0;
    memcpy(&size, items, sizeof size);
    dio_copy_sized(item, (const char *)items + index * size);
}

static const char *name_of(const Planner *planner, const char *name, const char *what, size_t index) {
    if (!name) dio_error(planner->reporter, "missing-key", DIO_NO_SPAN, "%s %zu has no name", what, index);
    return name ? name : "";
}

static void add_text(DioTree *tree, const char *key, const char *text) {
    if (text) dio_tree_string(tree, key, text);
}

static void add_unless_zero(DioTree *tree, const char *key, double number) {
    if (number != 0) dio_tree_number(tree, key, number);
}

static void add_events(DioTree *tree, const DioFrameEvent *events, size_t count) {
    dio_tree_open_array(tree, "events");
    for (size_t i = 0; events && i < count; i++) {
        dio_tree_open_table(tree, NULL);
        dio_tree_number(tree, "frame", events[i].frame);
        add_text(tree, "name", events[i].name);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}

static void add_clip(Planner *planner, size_t index) {
    DioTree *tree = &planner->tree;
    DioClipPlan clip = DIO_CLIP_PLAN();
    copy_item(&clip, planner->plan.clips, index);
    dio_tree_open_table(tree, name_of(planner, clip.name, "clip", index));
    dio_tree_open_array(tree, "frames");
    for (size_t i = 0; clip.frames && i < clip.frame_count; i++) {
        dio_tree_open_table(tree, NULL);
        dio_tree_number(tree, "x", clip.frames[i].x);
        dio_tree_number(tree, "y", clip.frames[i].y);
        dio_tree_number(tree, "w", clip.frames[i].width);
        dio_tree_number(tree, "h", clip.frames[i].height);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
    if (clip.durations) {
        dio_tree_open_array(tree, "durations");
        for (size_t i = 0; i < clip.frame_count; i++) dio_tree_number(tree, NULL, clip.durations[i]);
        dio_tree_close(tree);
    }
    add_unless_zero(tree, "fps", clip.fps);
    add_unless_zero(tree, "repeat", clip.repeat);
    if (clip.once) dio_tree_boolean(tree, "loop", false);
    dio_tree_string(tree, "direction",
                    (uint32_t)clip.direction <= DIO_PINGPONG_REVERSE ? dio_direction_names[clip.direction]
                                                                     : "?");
    add_events(tree, clip.events, clip.event_count);
    dio_tree_close(tree);
}

static void add_parameter(Planner *planner, size_t index) {
    DioTree *tree = &planner->tree;
    DioParameter parameter = DIO_PARAMETER();
    copy_item(&parameter, planner->plan.parameters, index);
    dio_tree_open_table(tree, name_of(planner, parameter.name, "parameter", index));
    dio_tree_string(
        tree, "type",
        (uint32_t)parameter.type <= DIO_PARAMETER_TRIGGER ? dio_parameter_type_names[parameter.type] : "?");
    if (parameter.type == DIO_PARAMETER_BOOLEAN) {
        dio_tree_boolean(tree, "value", parameter.initial != 0);
    } else {
        add_unless_zero(tree, "value", parameter.initial);
    }
    add_unless_zero(tree, "hold", parameter.hold);
    dio_tree_close(tree);
}

static DioTransitionPlan transition_at(const Planner *planner, size_t index) {
    DioTransitionPlan transition = DIO_TRANSITION_PLAN();
    copy_item(&transition, planner->plan.transitions, index);
    return transition;
}

static void add_transition(Planner *planner, size_t index) {
    DioTree *tree = &planner->tree;
    DioTransitionPlan transition = transition_at(planner, index);
    if (transition.condition && transition.when)
        dio_error(planner->reporter, "conflict", DIO_NO_SPAN,
                  "transition %zu has both an expression and a callback", index);
    if (transition.condition && (transition.when = dio_arena_print(tree->arena, "@%zu", index)))
        planner->conditions[planner->condition_count++] =
            (DioNamedCondition){transition.when + 1, transition.condition, transition.user};
    dio_tree_open_table(tree, NULL);
    add_text(tree, "to", transition.to);
    add_text(tree, "when", transition.when);
    if (transition.cut || transition.blend_time != 0)
        dio_tree_number(tree, "blendTime", transition.cut ? 0 : transition.blend_time);
    dio_tree_boolean(tree, "hasExitTime", transition.has_exit_time);
    if (transition.self) dio_tree_boolean(tree, "self", true);
    dio_tree_close(tree);
}

static DioStatePlan state_at(const Planner *planner, size_t index) {
    DioStatePlan state = DIO_STATE_PLAN();
    DioClipPlan clip = DIO_CLIP_PLAN();
    if (planner->plan.state_count) {
        copy_item(&state, planner->plan.states, index);
    } else {
        copy_item(&clip, planner->plan.clips, index);
        state.name = clip.name ? clip.name : "";
    }
    return state;
}

/* Chains each state's transitions in order. Those from any state come under `count`. */
static bool chain_transitions(Planner *planner, size_t count, size_t *first, size_t *next) {
    DioIndexedName *entries = DIO_NEW(planner->tree.arena, DioIndexedName, count);
    if (!entries) return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = (DioIndexedName){name_of(planner, state_at(planner, i).name, "state", i), (int32_t)i};
    DioNameIndex names = dio_name_index_of(entries, count);
    for (size_t i = planner->plan.transition_count; i-- > 0;) {
        const char *from = transition_at(planner, i).from;
        int32_t state = from ? dio_name_index_require(names, from, "unknown-state", "state", DIO_NO_SPAN,
                                                      planner->reporter)
                             : (int32_t)count;
        if (state == DIO_NONE) continue;
        next[i] = first[state];
        first[state] = i + 1; /* 0 ends a chain */
    }
    return true;
}

static void add_chain(Planner *planner, const char *key, size_t first, const size_t *next) {
    dio_tree_open_array(&planner->tree, key);
    for (size_t at = first; at; at = next[at - 1]) add_transition(planner, at - 1);
    dio_tree_close(&planner->tree);
}

static void add_blend(Planner *planner, const DioStatePlan *state) {
    add_text(&planner->tree, "blend", state->blend);
    if (!state->clips) return;
    dio_tree_open_table(&planner->tree, "clips");
    for (size_t i = 0; i < state->clip_count; i++)
        dio_tree_number(&planner->tree, name_of(planner, state->clips[i].clip, "blended clip", i),
                        state->clips[i].at);
    dio_tree_close(&planner->tree);
}

static void add_states(Planner *planner) {
    DioTree *tree = &planner->tree;
    const DioMachinePlan *plan = &planner->plan;
    size_t count = plan->state_count ? plan->state_count : plan->clip_count;
    size_t *first = DIO_NEW(tree->arena, size_t, count + 1);
    size_t *next = DIO_NEW(tree->arena, size_t, plan->transition_count);
    planner->conditions = DIO_NEW(tree->arena, DioNamedCondition, plan->transition_count);
    if (!first || !next || !planner->conditions || !chain_transitions(planner, count, first, next)) return;
    add_chain(planner, "any", first[count], next);
    if (plan->state_count == 0 && plan->transition_count == 0) return;
    dio_tree_open_table(tree, "states");
    for (size_t i = 0; i < count; i++) {
        DioStatePlan state = state_at(planner, i);
        dio_tree_open_table(tree, state.name ? state.name : "");
        if (state.no_clip) dio_tree_add(tree, (DioNode){DIO_NODE_NULL, .key = "clip"});
        if (!state.no_clip) add_text(tree, "clip", state.clip);
        if (state.frozen || state.speed != 0) dio_tree_number(tree, "speed", state.frozen ? 0 : state.speed);
        add_blend(planner, &state);
        add_chain(planner, "transitions", first[i], next);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}

static const DioNode *make_document(Planner *planner) {
    DioTree *tree = &planner->tree;
    DioMachinePlan *plan = &planner->plan;
    if (!plan->clips) plan->clip_count = 0;
    if (!plan->states) plan->state_count = 0;
    if (!plan->transitions) plan->transition_count = 0;
    if (plan->pivot) dio_tree_pair(tree, "pivot", plan->pivot[0], plan->pivot[1]);
    add_text(tree, "initial", plan->initial);
    add_events(tree, plan->events, plan->event_count);
    dio_tree_open_table(tree, "parameters");
    for (size_t i = 0; plan->parameters && i < plan->parameter_count; i++) add_parameter(planner, i);
    dio_tree_close(tree);
    dio_tree_open_table(tree, "clips");
    for (size_t i = 0; i < plan->clip_count; i++) add_clip(planner, i);
    dio_tree_close(tree);
    add_states(planner);
    return dio_tree_finish(tree);
}

DioMachine *dio_machine_create(const DioMachinePlan *plan, DioDiagnostics *diagnostics) {
    DioArena arena = {0};
    DioArena scratch = {0};
    DioReporter reporter = {.list = diagnostics};
    Planner planner = {
        .tree.arena = &scratch, .plan.struct_size = sizeof planner.plan, .reporter = &reporter};
    dio_copy_sized(&planner.plan, plan);
    const DioNode *root = make_document(&planner);
    DioBitmap *bitmap = planner.plan.image ? DIO_NEW(&arena, DioBitmap, 1) : NULL;
    if (bitmap) *bitmap = dio_bitmap_of(*planner.plan.image);
    DioStore store = {.arena = &arena};
    DioMachineReader reader = {&store, &reporter, NULL, bitmap, planner.conditions, planner.condition_count};
    if (!root) dio_report_out_of_memory(&reporter);
    DioMachine *machine = root ? dio_machine_from_document(&reader, root) : NULL;
    dio_arena_release(&scratch);
    return dio_machine_own(reporter.error_count ? NULL : machine, &arena);
}
