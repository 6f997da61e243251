/* One update: transitions, time, events and triggers. */
#include "animation/animators.h"
#include "base/geometry.h"

/* A long step over short frames could take for ever. Frames, events and tests come out of one allowance for
 * the update; once that is spent, each animator still has enough for an ordinary step. */
enum { UPDATE_ALLOWANCE = 1 << 20, LEAST_ALLOWANCE = 64 };
#define LONGEST_STEP 1e18
#define RARELY(condition) __builtin_expect(!!(condition), 0)

typedef struct Animator {
    DioAnimators *set;
    DioClock *clock;
    DioAnimatorRecord *record;
} Animator;

typedef enum Moment { DURING_CLIP, AT_EXIT_TIME, AFTER_CLIP } Moment;

static Animator animator_at(DioAnimators *set, DioClock *clock) {
    return (Animator){set, clock, &set->records.items[(uint32_t)clock->id]};
}

static inline void emit(const Animator *it, DioAnimationEventType type, const DioMachineState *state,
                        uint32_t frame, const char *name) {
    DioAnimators *set = it->set;
    if (set->allowance-- <= 0 ||
        !DIO_APPEND(set->events,
                    (DioAnimationEvent){type, frame, it->clock->id, it->clock->entity, state->name, name}))
        set->lost_events = true;
}

static inline void emit_for_state(const Animator *it, DioAnimationEventType type, const char *name) {
    emit(it, type, it->clock->state, dio_clock_frame(it->clock, it->record), name);
}

static inline void emit_for_step(const Animator *it, const DioStep *step) {
    for (size_t list = 0; list < DIO_COUNT(step->events); list++)
        for (uint32_t i = 0; i < step->events[list].count && it->set->allowance >= 0; i++)
            emit(it, DIO_ANIMATION_FRAME, it->clock->state, step->frame, step->events[list].items[i].name);
    it->set->lost_events |= it->set->allowance < 0 && step->events[0].count + step->events[1].count > 0;
}

static const DioTransition *first_passing(const Animator *it, Moment moment,
                                          const DioExpressionInputs *inputs) {
    const DioMachineState *state = it->clock->state;
    for (size_t list = 0; list < DIO_COUNT(state->transitions); list++)
        for (uint32_t i = 0; i < state->transitions[list].count; i++) {
            const DioTransition *transition = &state->transitions[list].items[i];
            if (moment == (transition->has_exit_time ? DURING_CLIP : AT_EXIT_TIME)) continue;
            if (transition->skips_target && transition->target == state->original) continue;
            if (transition->callback
                    ? transition->callback(it->clock->entity, transition->user)
                    : !transition->expression.code || dio_expression_holds(&transition->expression, inputs))
                return transition;
        }
    return NULL;
}

static const DioTransition *test_transitions(const Animator *it) {
    DioExpressionInputs inputs = {it->record->values, 0, dio_clock_finished(it->clock)};
    if (it->clock->state->uses_time) inputs.time = dio_clock_time(it->clock);
    return first_passing(it, inputs.finished ? AFTER_CLIP : DURING_CLIP, &inputs);
}

static void use_triggers(const Animator *it, const DioExpression *expression) {
    for (uint32_t i = 0; i < expression->length; i++) {
        const DioInstruction *instruction = &expression->code[i];
        if (instruction->operand == DIO_OPERAND_PARAMETER &&
            it->record->machine->parameters[instruction->parameter].type == DIO_PARAMETER_TRIGGER)
            it->record->values[instruction->parameter] = 0;
    }
}

static void age_triggers(const Animator *it, double seconds) {
    const DioMachine *machine = it->record->machine;
    double *values = it->record->values;
    it->clock->duties &= (uint8_t)~DIO_CLOCK_TRIGGERED;
    for (uint32_t i = 0; i < machine->parameter_count; i++) {
        if (machine->parameters[i].type != DIO_PARAMETER_TRIGGER || values[i] == 0) continue;
        double hold = machine->parameters[i].hold;
        double age = values[machine->parameter_count + i] += seconds;
        values[i] = age <= (hold > 0 ? hold + DIO_TIME_SLACK : 0);
        it->clock->duties |= values[i] != 0 ? DIO_CLOCK_TRIGGERED : DIO_CLOCK_UNTESTED;
    }
}

static void take(const Animator *it, const DioTransition *transition, bool at_exit_time) {
    if (transition->expression.uses_triggers) use_triggers(it, &transition->expression);
    emit_for_state(it, DIO_ANIMATION_EXIT, "exit");
    dio_animator_switch(it->clock, it->record, transition->target, transition->blend_time, at_exit_time);
    emit_for_state(it, DIO_ANIMATION_ENTER, "enter");
}

/* The playhead has reached the end of the clip, or of a lap of a loop. */
static const DioTransition *reach_end(const Animator *it) {
    const DioMachineState *state = it->clock->state;
    const DioTimeline *timeline = &state->clip->timeline;
    if (!timeline->loops && state->clip != &dio_no_clip) emit_for_state(it, DIO_ANIMATION_FINISH, "finish");
    if (!state->has_exit_time) return NULL;
    it->set->allowance -= state->test_cost;
    double time = timeline->loops ? (it->clock->laps + 1) * timeline->lap_length : timeline->length;
    if (state->blend) time = dio_clock_time(it->clock) + it->clock->left / it->record->mix.rate;
    return first_passing(it, AT_EXIT_TIME,
                         &(DioExpressionInputs){it->record->values, time, !timeline->loops});
}

/* At the start of a lap, passes over whole ones if nothing can happen in them or no time is left to look. */
static void skip_laps(const Animator *it, const DioTimeline *timeline) {
    double beyond = DIO_TIME_SLACK - it->clock->left;
    bool eventful = timeline->has_events || (timeline->loops && it->clock->state->has_exit_time);
    if (beyond < timeline->lap_length || (eventful && it->set->allowance > 0)) return;
    double within = fmod(beyond, timeline->lap_length);
    double laps = round((beyond - within) / timeline->lap_length);
    if (!timeline->loops && laps > timeline->last_lap - it->clock->laps) {
        laps = timeline->last_lap - it->clock->laps;
        within = beyond - laps * timeline->lap_length;
    }
    it->clock->laps += laps;
    it->clock->left = DIO_TIME_SLACK - within;
    it->set->lost_events |= eventful && laps > 0;
}

static void count_whole_seconds(const Animator *it) {
    double seconds = floor(DIO_TIME_SLACK - it->clock->left) + 1;
    it->clock->laps += seconds;
    it->clock->left = dio_clamp(it->clock->left + seconds, DIO_TIME_SLACK, 2);
}

/* Crosses each boundary that has been reached, and stops at the end of a clip if a transition passes there.
 */
static const DioTransition *cross_boundaries(const Animator *it) {
    DioClock *clock = it->clock;
    const DioTimeline *timeline = &clock->state->clip->timeline;
    while (clock->left <= DIO_TIME_SLACK && !clock->finished) {
        if (clock->step == timeline->last_step &&
            (timeline->loops || it->clock->laps == timeline->last_lap)) {
            const DioTransition *passed = reach_end(it);
            if (passed) return passed;
            if (!timeline->loops) {
                clock->finished = true;
                clock->duties |= DIO_CLOCK_UNTESTED;
                clock->left += 1;
                it->clock->laps = 0;
                break;
            }
        }
        if (++clock->step == timeline->step_count) {
            clock->step = 0;
            it->clock->laps++;
            skip_laps(it, timeline);
        }
        clock->left += timeline->steps[clock->step].length;
        it->set->allowance--;
        emit_for_step(it, &timeline->steps[clock->step]);
    }
    if (clock->left <= DIO_TIME_SLACK) count_whole_seconds(it);
    return NULL;
}

static void spend(const Animator *it, double seconds) {
    DioClock *clock = it->clock;
    for (uint32_t instant_switches = 0;;) {
        const DioMachineState *state = clock->state;
        double rate = dio_clock_rate(clock, it->record);
        if (clock->duties & DIO_CLOCK_UNSTARTED) emit_for_step(it, &state->steps[0]);
        clock->duties &= (uint8_t)~DIO_CLOCK_UNSTARTED;
        clock->elapsed += seconds;
        clock->left -= seconds * rate;
        const DioTransition *passed = clock->left <= DIO_TIME_SLACK ? cross_boundaries(it) : NULL;
        if (!passed) return;
        if (rate > 0) seconds = dio_clamp(-clock->left / rate, -DIO_TIME_SLACK, seconds);
        clock->elapsed -= seconds;
        take(it, passed, true);
        /* States with no clip take no time, so a ring of them is gone round only once. */
        instant_switches = state->clip == &dio_no_clip ? instant_switches + 1 : 0;
        it->set->lost_events |= it->set->allowance <= 0;
        if (it->set->allowance <= 0 || instant_switches >= it->record->machine->state_count) return;
    }
}

static void announce(const Animator *it) {
    if (it->record->announced)
        emit(it, DIO_ANIMATION_EXIT, it->record->announced, it->record->announced_frame, "exit");
    emit_for_state(it, DIO_ANIMATION_ENTER, "enter");
}

/* The whole of an update. A clock with no duties has been tested already, with the result `passed`. */
__attribute__((noinline)) static void advance_fully(DioAnimators *set, DioClock *clock, double seconds,
                                                    const DioTransition *passed) {
    if (clock->duties & DIO_CLOCK_PAUSED) return;
    const Animator animator = animator_at(set, clock);
    const Animator *it = &animator;
    if (set->allowance < LEAST_ALLOWANCE) set->allowance = LEAST_ALLOWANCE;
    if (clock->duties & DIO_CLOCK_BLENDING) dio_blend_follow(clock, it->record);
    if (clock->duties & DIO_CLOCK_UNANNOUNCED) announce(it);
    if (clock->duties) passed = test_transitions(it);
    clock->duties &= (uint8_t) ~(DIO_CLOCK_UNANNOUNCED | DIO_CLOCK_UNTESTED);
    if (passed) take(it, passed, false);
    spend(it, dio_min(seconds * clock->scale, LONGEST_STEP));
    if (clock->duties & DIO_CLOCK_TRIGGERED) age_triggers(it, seconds);
}

/* Moves on one frame if that is all there is to do. */
static inline bool step_plainly(DioClock *clock, const DioMachineState *state, double *left) {
    bool wraps = clock->step + 1 == state->clip->timeline.step_count;
    uint32_t next = wraps ? 0 : clock->step + 1;
    *left += state->steps[next].length;
    if (!state->steps[clock->step].plain || (wraps && state->has_exit_time) || !(*left > DIO_TIME_SLACK))
        return false;
    clock->step = next;
    if (wraps) clock->laps++;
    return true;
}

/* The time of this loop goes on jumps, so the usual case is laid out as a straight line. */
static void advance_all(DioAnimators *set, double seconds) {
    DioClock *clock = set->clocks.items;
    for (size_t remaining = set->clocks.count; remaining > 0; remaining--, clock++) {
        const DioMachineState *state = clock->state;
        const DioTransition *lone = state->lone;
        const DioTransition *passed = NULL;
        if (RARELY(clock->duties)) {
            advance_fully(set, clock, seconds, NULL);
            continue;
        }
        if (!RARELY(!lone)) {
            if (RARELY(lone->callback(clock->entity, lone->user))) passed = lone;
        } else if (RARELY(state->polls)) {
            const Animator animator = animator_at(set, clock);
            passed = test_transitions(&animator);
        }
        double scaled = seconds * clock->scale;
        double left = clock->left - scaled * state->speed;
        if (RARELY(passed || (RARELY(!(left > DIO_TIME_SLACK)) && !step_plainly(clock, state, &left)))) {
            advance_fully(set, clock, seconds, passed);
            continue;
        }
        clock->left = left;
        clock->elapsed += scaled;
    }
}

bool dio_animators_update(DioAnimators *set, double seconds) {
    if (!(seconds >= 0 && isfinite(seconds)) || set->advancing || set->delivering) return false;
    set->events.count = 0;
    set->lost_events = set->removed_any = false;
    set->allowance = UPDATE_ALLOWANCE + (int64_t)set->clocks.count * LEAST_ALLOWANCE;
    set->advancing = true;
    advance_all(set, seconds);
    set->advancing = false;
    set->delivering = true;
    size_t cursor = 0;
    for (const DioAnimationEvent *event; set->listener && (event = dio_animators_next_event(set, &cursor));)
        set->listener(event, set->listener_user);
    set->delivering = false;
    return !set->lost_events;
}

const DioAnimationEvent *dio_animators_next_event(const DioAnimators *set, size_t *cursor) {
    while (*cursor < set->events.count) {
        const DioAnimationEvent *event = &set->events.items[(*cursor)++];
        if (!set->removed_any || dio_animator_record(set, event->animator)) return event;
    }
    return NULL;
}

void dio_animators_listen(DioAnimators *set, DioAnimationListener *listener, void *user) {
    set->listener = listener;
    set->listener_user = user;
}
