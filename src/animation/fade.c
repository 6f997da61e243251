/* Crossfades. One costs nothing while it runs: its weights and old clips are worked out when asked for. */
#include "animation/animators.h"
#include "base/geometry.h"

double dio_blend_weight(const DioClock *clock, const DioAnimatorRecord *record) {
    if (record->fading_count == 0 || clock->elapsed + DIO_TIME_SLACK >= record->blend_time) return 1;
    return dio_max(clock->elapsed, 0) / record->blend_time;
}

/* The state's own picture; its clip is NULL if it has none. */
static DioFading current_picture(const DioClock *clock, const DioAnimatorRecord *record, bool hold) {
    const DioMachineState *state = clock->state;
    if (state->clip == &dio_no_clip) return record->kept;
    if (hold) return (DioFading){state->clip, state->steps[clock->step].start};
    return (DioFading){state->clip, dio_clock_time(clock), state->speed};
}

/* Puts a picture in front of those that are fading, which together keep what weight it does not have. */
static void freeze_mix(const DioClock *clock, DioAnimatorRecord *record, DioFading newest) {
    DioFading mix[DIO_MOST_FADING + 1] = {newest};
    uint32_t count = newest.weight > 0;
    uint32_t lightest = 0;
    for (uint32_t i = 0; i < record->fading_count; i++, count++) {
        mix[count] = record->fading[i];
        mix[count].time += mix[count].speed * clock->elapsed;
        mix[count].weight *= 1 - newest.weight;
        if (mix[count].weight <= mix[lightest].weight) lightest = count;
    }
    bool too_many = count > DIO_MOST_FADING;
    record->fading_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (too_many && i == lightest) continue;
        if (too_many) mix[i].weight /= 1 - mix[lightest].weight;
        record->fading[record->fading_count++] = mix[i];
    }
}

void dio_animator_switch(DioClock *clock, DioAnimatorRecord *record, const DioMachineState *state,
                         double blend_time, bool hold) {
    DioFading picture = current_picture(clock, record, hold || state->clip == &dio_no_clip);
    if (state->clip == &dio_no_clip) record->kept = picture;
    picture.weight = dio_blend_weight(clock, record);
    if (blend_time == 0 || !picture.clip) {
        record->fading_count = 0;
    } else if (picture.weight == 1) {
        record->fading[0] = picture;
        record->fading_count = 1;
    } else {
        freeze_mix(clock, record, picture);
    }
    record->blend_time = blend_time;
    record->previous = clock->state;
    clock->laps = 0;
    clock->state = state;
    clock->step = 0;
    clock->left = state->steps[0].length;
    clock->elapsed = 0;
    clock->finished = false;
    clock->duties |= state->polls ? DIO_CLOCK_UNSTARTED : DIO_CLOCK_UNSTARTED | DIO_CLOCK_UNTESTED;
}

static DioClipShare share_at(const DioAnimationClip *clip, uint32_t step, double into, double weight) {
    const DioStep *at = &clip->timeline.steps[step];
    return (DioClipShare){clip, at->start + dio_clamp(into, 0, at->length), weight, step};
}

static DioClipShare share_of(DioFading fading, double elapsed, double weight) {
    DioPlayhead playhead =
        dio_timeline_at(&fading.clip->timeline, dio_min(fading.time + fading.speed * elapsed, 1e30));
    return share_at(fading.clip, playhead.step, playhead.into, weight);
}

size_t dio_animator_clips(const DioAnimators *set, DioAnimator animator,
                          DioClipShare shares[DIO_MOST_CLIP_SHARES]) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    if (!record) return 0;
    const DioClock *clock = dio_clock_of(set, record);
    const DioMachineState *state = clock->state;
    double weight = dio_blend_weight(clock, record);
    if (state->clip != &dio_no_clip) {
        double into = state->steps[clock->step].length - (clock->finished ? 0 : clock->left);
        shares[0] = share_at(state->clip, clock->step, into, weight);
    } else if (record->kept.clip) {
        shares[0] = share_of(record->kept, 0, weight);
    } else {
        return 0;
    }
    size_t count = 1;
    for (uint32_t i = 0; weight < 1 && i < record->fading_count; i++)
        shares[count++] =
            share_of(record->fading[i], clock->elapsed, record->fading[i].weight * (1 - weight));
    return count;
}
