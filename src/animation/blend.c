/* Blends: clips along a parameter, which share one phase. */
#include "animation/animators.h"

double dio_clock_position(const DioClock *clock) {
    const DioTimeline *timeline = &clock->state->clip->timeline;
    const DioStep *step = &timeline->steps[clock->step];
    if (clock->finished) return timeline->length;
    double in_lap = step->start + dio_clamp(step->length - clock->left, 0, step->length);
    return timeline->loops ? in_lap : clock->laps * timeline->lap_length + in_lap;
}

void dio_clock_move(DioClock *clock, DioPlayhead playhead) {
    double past_step = playhead.into - clock->state->steps[playhead.step].length;
    clock->step = playhead.step;
    clock->finished = playhead.finished;
    clock->left = playhead.finished - past_step;
    clock->laps = playhead.finished ? 0 : playhead.lap;
}

/* The last stop that is not above the value, or the first. */
static uint32_t stop_below(const DioBlend *blend, double value) {
    uint32_t low = 0;
    for (uint32_t high = blend->count; low + 1 < high;) {
        uint32_t middle = low + (high - low) / 2;
        *(blend->stops[middle].at <= value ? &low : &high) = middle;
    }
    return low;
}

/* The end of a clip is left for an update to reach, so that it is reported. */
static void hand_over(DioClock *clock, const DioMachineState *copy) {
    const DioTimeline *timeline = &copy->clip->timeline;
    double time = dio_clock_position(clock) / clock->state->clip->timeline.length * timeline->length;
    clock->state = copy;
    if (clock->duties & DIO_CLOCK_UNSTARTED) {
        clock->left = copy->steps[0].length;
    } else {
        double latest = clock->finished ? timeline->length : timeline->length - 2 * DIO_TIME_SLACK;
        dio_clock_move(clock, dio_timeline_at(timeline, clock->finished ? latest : dio_min(time, latest)));
    }
}

void dio_blend_follow(DioClock *clock, DioAnimatorRecord *record) {
    const DioBlend *blend = clock->state->blend;
    double value = record->values[blend->parameter];
    uint32_t index = stop_below(blend, value);
    const DioBlendStop *low = &blend->stops[index];
    const DioBlendStop *high = index + 1 < blend->count ? low + 1 : low;
    double share = high == low ? 0 : dio_clamp((value - low->at) / (high->at - low->at), 0, 1);
    bool upper = share > 0.5;
    const DioMachineState *heavier = &blend->copies[index + upper];
    double length = (1 - share) * low->clip->timeline.length + share * high->clip->timeline.length;
    record->mix = (DioMix){(upper ? low : high)->clip, upper ? 1 - share : share,
                           heavier->clip->timeline.length / length};
    if (record->mix.share == 0) record->mix.lighter = NULL;
    clock->duties |= DIO_CLOCK_BLENDING;
    if (clock->state != heavier) hand_over(clock, heavier);
}
