/* Asking about machines, and making those of one state. */
#include "animation/machine.h"

#include "animation/sheet.h"

#include <string.h>

static const DioStep no_step = {0};
const DioAnimationClip dio_no_clip = {.timeline = {&no_step, 1}, .name = ""};

static void note_transitions(DioMachineState *state, DioTransitions transitions) {
    for (uint32_t i = 0; i < transitions.count; i++) {
        const DioTransition *transition = &transitions.items[i];
        state->uses_time |= transition->expression.uses_time;
        state->polls |= transition->callback || transition->expression.uses_time;
        state->has_exit_time |= transition->has_exit_time;
        state->test_cost += 1 + (int64_t)transition->expression.length;
    }
}

void dio_states_prepare(DioMachineState *states, uint32_t count) {
    DioMachineState common = {0};
    if (count) note_transitions(&common, states[0].transitions[0]);
    for (DioMachineState *state = states; state < states + count; state++) {
        state->steps = state->clip->timeline.steps;
        state->uses_time = common.uses_time;
        state->polls = common.polls;
        state->has_exit_time = common.has_exit_time;
        state->test_cost = common.test_cost;
        DioTransitions own = state->transitions[1];
        note_transitions(state, own);
        if (state->transitions[0].count == 0 && own.count == 1 && own.items->callback &&
            !state->has_exit_time)
            state->lone = own.items;
        state->original = state;
        for (uint32_t i = 0; state->blend && i < state->blend->count; i++) {
            DioMachineState *copy = &state->blend->copies[i];
            *copy = *state;
            copy->clip = state->blend->stops[i].clip;
            copy->steps = copy->clip->timeline.steps;
        }
    }
}

/* The frames are borrowed. */
static const DioMachine *machine_of_clip(DioArena *arena, const char *name, const DioFrame *frames,
                                         const DioTiming *timing) {
    struct Parts {
        DioMachine machine;
        DioMachineState state;
        DioAnimationClip clip;
        DioIndexedName name;
    } *parts = DIO_NEW(arena, struct Parts, 1);
    name = dio_arena_string(arena, name, strlen(name));
    if (!parts || !name) return NULL;
    parts->clip = (DioAnimationClip){.name = name, .frames = frames, .frame_count = timing->frame_count};
    if (!dio_timeline_build(&parts->clip.timeline, arena, timing)) return NULL;
    parts->state = (DioMachineState){.speed = 1, .clip = &parts->clip, .name = name};
    dio_states_prepare(&parts->state, 1);
    parts->name.name = name;
    parts->machine = (DioMachine){&parts->clip,    &parts->state,    &parts->state,
                                  .clip_count = 1, .state_count = 1, .state_names = {&parts->name, 1}};
    return &parts->machine;
}

const DioMachine *dio_machine_of_loop(DioArena *arena, const char *name, const DioFrame *frames,
                                      const double *seconds, uint32_t count) {
    DioFrame *copy = DIO_NEW(arena, DioFrame, count);
    if (!copy || count == 0) return NULL;
    memcpy(copy, frames, count * sizeof *copy);
    return machine_of_clip(arena, name, copy, &(DioTiming){seconds, count});
}

const DioMachine *dio_machine_of_frame(DioArena *arena, DioFrame frame) {
    return dio_machine_of_loop(arena, "", &frame, &(double){1}, 1);
}

const DioMachine *dio_machine_of_name(DioArena *arena, const DioSheet *sheet, const char *name) {
    int32_t index = dio_name_index_find(sheet->clip_names, name);
    if (index == DIO_NONE) {
        index = dio_name_index_find(sheet->frame_names, name);
        return index == DIO_NONE
                   ? NULL
                   : dio_machine_of_loop(arena, name, &sheet->frames[index].frame, &(double){1}, 1);
    }
    const DioSheetClip *clip = &sheet->clips[index];
    DioFrame *frames = DIO_NEW(arena, DioFrame, clip->frame_count);
    double *seconds = DIO_NEW(arena, double, clip->frame_count);
    if (!frames || !seconds) return NULL;
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        frames[i] = sheet->frames[clip->frames[i]].frame;
        seconds[i] = sheet->frames[clip->frames[i]].seconds;
    }
    return machine_of_clip(arena, name, frames,
                           &(DioTiming){seconds, clip->frame_count, clip->direction, clip->passes});
}

bool dio_machine_is_still(const DioMachine *machine) {
    const DioAnimationClip *clip = machine->initial->clip;
    return machine->state_count == 1 && clip->frame_count == 1 && !clip->timeline.has_events;
}

const DioFrame *dio_machine_first_frame(const DioMachine *machine) {
    const DioAnimationClip *clip = machine->initial->clip->frames ? machine->initial->clip : machine->clips;
    return &clip->frames[clip->timeline.steps[0].frame];
}

const char *dio_machine_state(const DioMachine *machine, size_t index) {
    return index < machine->state_count ? machine->states[index].name : NULL;
}

const DioParameter *dio_machine_parameter(const DioMachine *machine, size_t index) {
    return index < machine->parameter_count ? &machine->parameters[index] : NULL;
}

int32_t dio_machine_find_state(const DioMachine *machine, const char *name) {
    return name ? dio_name_index_find(machine->state_names, name) : DIO_NONE;
}

int32_t dio_machine_find_parameter(const DioMachine *machine, const char *name) {
    return name ? dio_name_index_find(machine->parameter_names, name) : DIO_NONE;
}
