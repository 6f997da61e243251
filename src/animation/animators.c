/* Adding, removing, steering and asking about animators. */
#include "animation/animators.h"

#include "base/geometry.h"

#include <stdlib.h>
#include <string.h>

DioAnimators *dio_animators_create(void) {
    return calloc(1, sizeof(DioAnimators));
}

void dio_animators_destroy(DioAnimators *set) {
    if (!set) return;
    for (size_t i = 0; i < set->records.count; i++) free(set->records.items[i].values);
    free(set->clocks.items);
    free(set->records.items);
    free(set->events.items);
    free(set);
}

static DioAnimatorRecord *take_record(DioAnimators *set) {
    if (set->first_free) {
        DioAnimatorRecord *record = &set->records.items[set->first_free - 1];
        set->first_free = record->place;
        return record;
    }
    if (set->records.count == UINT32_MAX || !DIO_APPEND(set->records, (DioAnimatorRecord){0})) return NULL;
    return &set->records.items[set->records.count - 1];
}

DioAnimator dio_animator_add(DioAnimators *set, const DioMachine *machine, uint64_t entity) {
    size_t place = set->clocks.count;
    if (!machine || set->advancing || !DIO_RESERVE(set->clocks, place + 1)) return 0;
    size_t count = machine->parameter_count;
    double *values = count ? calloc(2 * count, sizeof *values) : NULL;
    DioAnimatorRecord *record = values || !count ? take_record(set) : NULL;
    if (!record) {
        free(values);
        return 0;
    }
    for (size_t i = 0; i < count; i++) values[i] = machine->parameters[i].initial;
    *record =
        (DioAnimatorRecord){record->generation + 1, (uint32_t)place, .values = values, .machine = machine};
    DioAnimator id = (uint64_t)record->generation << 32 | (uint64_t)(record - set->records.items);
    set->clocks.items[set->clocks.count++] =
        (DioClock){machine->initial->steps[0].length,
                   .scale = 1,
                   .state = machine->initial,
                   .entity = entity,
                   .id = id,
                   .duties = DIO_CLOCK_UNANNOUNCED | DIO_CLOCK_UNSTARTED | DIO_CLOCK_UNTESTED};
    if (machine->initial->blend) dio_blend_follow(dio_clock_of(set, record), record);
    return id;
}

bool dio_animator_remove(DioAnimators *set, DioAnimator animator) {
    DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (!record) return false;
    DioClock moved = set->clocks.items[--set->clocks.count];
    set->clocks.items[record->place] = moved;
    set->records.items[(uint32_t)moved.id].place = record->place;
    free(record->values);
    record->values = NULL;
    set->removed_any = true;
    record->place = set->first_free;
    /* A record whose generations have run out is not used again. */
    if (++record->generation != 0) set->first_free = (uint32_t)animator + 1;
    return true;
}

static void cut_to(DioClock *clock, DioAnimatorRecord *record, int32_t state) {
    if (!(clock->duties & DIO_CLOCK_UNANNOUNCED)) {
        record->announced = clock->state;
        record->announced_frame = dio_clock_frame(clock, record);
    }
    dio_animator_switch(clock, record, &record->machine->states[state], 0, true);
    clock->duties = (clock->duties | DIO_CLOCK_UNANNOUNCED) & (uint8_t)~DIO_CLOCK_PAUSED;
}

bool dio_animator_play(DioAnimators *set, DioAnimator animator, const char *state) {
    DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    int32_t index = record ? dio_machine_find_state(record->machine, state) : DIO_NONE;
    if (index == DIO_NONE) return false;
    cut_to(dio_clock_of(set, record), record, index);
    return true;
}

bool dio_animator_seek(DioAnimators *set, DioAnimator animator, int32_t state, double time) {
    DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (!record || (uint32_t)state >= record->machine->state_count || !(time >= 0 && isfinite(time)))
        return false;
    DioClock *clock = dio_clock_of(set, record);
    cut_to(clock, record, state);
    if (time == 0) return true;
    const DioMachineState *now = clock->state;
    if (now->blend && now->speed > 0) clock->elapsed = time / now->speed;
    clock->duties &= (uint8_t)~DIO_CLOCK_UNSTARTED;
    dio_clock_move(clock, dio_timeline_at(&now->clip->timeline, now->blend ? time * record->mix.rate : time));
    return true;
}

bool dio_animator_pause(DioAnimators *set, DioAnimator animator) {
    const DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (record) dio_clock_of(set, record)->duties |= DIO_CLOCK_PAUSED;
    return record != NULL;
}

bool dio_animator_resume(DioAnimators *set, DioAnimator animator) {
    const DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (record) dio_clock_of(set, record)->duties &= (uint8_t)~DIO_CLOCK_PAUSED;
    return record != NULL;
}

bool dio_animator_set_speed(DioAnimators *set, DioAnimator animator, double speed) {
    const DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (!record || !(speed >= 0 && isfinite(speed))) return false;
    dio_clock_of(set, record)->scale = speed;
    return true;
}

bool dio_animator_set(DioAnimators *set, DioAnimator animator, int32_t parameter, double value) {
    const DioAnimatorRecord *record = dio_animator_to_change(set, animator);
    if (!record || (uint32_t)parameter >= record->machine->parameter_count) return false;
    DioParameterType type = record->machine->parameters[parameter].type;
    if (type == DIO_PARAMETER_NUMBER ? !isfinite(value) : value != 0 && value != 1) return false;
    if (type == DIO_PARAMETER_TRIGGER && value == 1) {
        record->values[record->machine->parameter_count + (uint32_t)parameter] = 0;
        dio_clock_of(set, record)->duties |= DIO_CLOCK_TRIGGERED;
    }
    if (record->values[parameter] == value) return true;
    record->values[parameter] = value;
    dio_clock_of(set, record)->duties |= DIO_CLOCK_UNTESTED;
    return true;
}

double dio_animator_get(const DioAnimators *set, DioAnimator animator, int32_t parameter) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    return record && (uint32_t)parameter < record->machine->parameter_count ? record->values[parameter] : 0;
}

static bool set_named(DioAnimators *set, DioAnimator animator, const char *name, DioParameterType type,
                      double value) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    int32_t index = record ? dio_machine_find_parameter(record->machine, name) : DIO_NONE;
    return index != DIO_NONE && record->machine->parameters[index].type == type &&
           dio_animator_set(set, animator, index, value);
}

bool dio_animator_set_number(DioAnimators *set, DioAnimator animator, const char *name, double value) {
    return set_named(set, animator, name, DIO_PARAMETER_NUMBER, value);
}

bool dio_animator_set_boolean(DioAnimators *set, DioAnimator animator, const char *name, bool value) {
    return set_named(set, animator, name, DIO_PARAMETER_BOOLEAN, value);
}

bool dio_animator_trigger(DioAnimators *set, DioAnimator animator, const char *name) {
    return set_named(set, animator, name, DIO_PARAMETER_TRIGGER, 1);
}

bool dio_animator_reset(DioAnimators *set, DioAnimator animator, const char *name) {
    return set_named(set, animator, name, DIO_PARAMETER_TRIGGER, 0);
}

bool dio_animator_is_playing(const DioAnimators *set, DioAnimator animator, const char *state) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    if (!record || !state) return false;
    const DioClock *clock = dio_clock_of(set, record);
    return !(clock->duties & DIO_CLOCK_PAUSED) && strcmp(clock->state->name, state) == 0;
}

bool dio_animator_finished(const DioAnimators *set, DioAnimator animator) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    return record && dio_clock_finished(dio_clock_of(set, record));
}

bool dio_animator_status(const DioAnimators *set, DioAnimator animator, DioAnimatorStatus *status) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    if (!record) return false;
    const DioClock *clock = dio_clock_of(set, record);
    DioAnimatorStatus whole = {sizeof whole,
                               dio_clock_frame(clock, record),
                               clock->state->name,
                               record->previous ? record->previous->name : "",
                               dio_max(dio_clock_time(clock), 0),
                               dio_blend_weight(clock, record),
                               clock->scale,
                               (clock->duties & DIO_CLOCK_PAUSED) != 0,
                               dio_clock_finished(clock)};
    dio_copy_sized(status, &whole);
    return true;
}
