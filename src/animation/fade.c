/* Crossfades. One costs nothing while it runs: its weights and old clips are worked out when asked for. */
#include "animation/animators.h"
#include "base/geometry.h"

static double weight_at(const DioAnimatorRecord *record, double elapsed) {
    if (record->fading_count == 0 || elapsed + DIO_TIME_SLACK >= record->blend_time) return 1;
    return dio_max(elapsed, 0) / record->blend_time;
}

double dio_blend_weight(const DioClock *clock, const DioAnimatorRecord *record) {
    return weight_at(record, clock->elapsed);
}

/* At the very end of a loop, a picture must not wrap to its start. */
static DioFading held(DioFading picture) {
    const DioTimeline *timeline = &picture.clip->timeline;
    if (timeline->loops) picture.time = dio_min(picture.time, timeline->length - 2 * DIO_TIME_SLACK);
    picture.speed = 0;
    return picture;
}

static uint32_t blend_pictures(const DioClock *clock, const DioAnimatorRecord *record, bool hold,
                               DioFading pictures[2]) {
    const DioMix *mix = &record->mix;
    DioFading heavier = {clock->state->clip, dio_clock_position(clock), dio_clock_rate(clock, record),
                         1 - mix->share};
    pictures[0] = hold ? held(heavier) : heavier;
    if (!mix->lighter) return 1;
    double ratio = mix->lighter->timeline.length / heavier.clip->timeline.length;
    DioFading lighter = {mix->lighter, heavier.time * ratio, heavier.speed * ratio, mix->share};
    pictures[1] = hold ? held(lighter) : lighter;
    return 2;
}

/* The state's own pictures, with weights that add up to 1. Returns how many. */
static inline uint32_t current_pictures(const DioClock *clock, const DioAnimatorRecord *record, bool hold,
                                        DioFading pictures[2]) {
    const DioMachineState *state = clock->state;
    const DioAnimationClip *clip = state->clip;
    if (state->blend) return blend_pictures(clock, record, hold, pictures);
    if (clip == &dio_no_clip) {
        pictures[0] = record->kept[0];
        pictures[1] = record->kept[1];
        return pictures[1].clip ? 2 : pictures[0].clip != NULL;
    }
    if (!hold)
        pictures[0] = (DioFading){clip, dio_clock_time(clock), state->speed, 1};
    else if (clip->motion)
        pictures[0] = held((DioFading){clip, dio_clock_position(clock), 0, 1});
    else
        pictures[0] = (DioFading){clip, state->steps[clock->step].start, 0, 1};
    return 1;
}

static uint32_t drop_lightest(DioFading *mix, uint32_t count) {
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (mix[i].weight <= mix[lightest].weight) lightest = i;
    double rest = 1 - mix[lightest].weight;
    for (uint32_t i = 0; i + 1 < count; i++) {
        mix[i] = mix[i + (i >= lightest)];
        mix[i].weight /= rest;
    }
    return count - 1;
}

/* Puts the state's pictures, which start `mix`, in front of those that are fading. */
static void freeze_mix(const DioClock *clock, DioAnimatorRecord *record, DioFading *mix, uint32_t count) {
    double weight = dio_blend_weight(clock, record);
    if (weight == 0) count = 0;
    for (uint32_t i = 0; i < count; i++) mix[i].weight *= weight;
    for (uint32_t i = 0; weight < 1 && i < record->fading_count; i++, count++) {
        mix[count] = record->fading[i];
        mix[count].time += mix[count].speed * clock->elapsed;
        mix[count].weight *= 1 - weight;
    }
    while (count > DIO_MOST_FADING) count = drop_lightest(mix, count);
    for (uint32_t i = 0; i < count; i++) record->fading[i] = mix[i];
    record->fading_count = count;
}

void dio_animator_switch(DioClock *clock, DioAnimatorRecord *record, const DioMachineState *state,
                         double blend_time, bool hold) {
    DioFading mix[DIO_MOST_CLIP_SHARES];
    uint32_t count = current_pictures(clock, record, hold || state->clip == &dio_no_clip, mix);
    for (uint32_t i = 0; state->clip == &dio_no_clip && i < 2; i++)
        record->kept[i] = i < count ? mix[i] : (DioFading){0};
    if (blend_time == 0 || count == 0) {
        record->fading_count = 0;
    } else if (count == 1 && dio_blend_weight(clock, record) == 1) {
        record->fading[0] = mix[0];
        record->fading_count = 1;
    } else {
        freeze_mix(clock, record, mix, count);
    }
    record->blend_time = blend_time;
    record->previous = clock->state;
    clock->laps = 0;
    clock->state = state;
    clock->step = 0;
    clock->left = state->steps[0].length;
    clock->elapsed = 0;
    clock->finished = false;
    clock->duties &= (uint8_t)~DIO_CLOCK_BLENDING;
    clock->duties |= state->polls ? DIO_CLOCK_UNSTARTED : DIO_CLOCK_UNSTARTED | DIO_CLOCK_UNTESTED;
    if (state->blend) dio_blend_follow(clock, record);
}

static DioClipShare share_at(const DioAnimationClip *clip, uint32_t step, double into, double weight) {
    const DioStep *at = &clip->timeline.steps[step];
    return (DioClipShare){clip, at->start + dio_clamp(into, 0, at->length), weight, step};
}

/* A loop that is taken back past its start comes from its end. */
static DioClipShare share_of(DioFading fading, double elapsed, double weight) {
    const DioTimeline *timeline = &fading.clip->timeline;
    double time = dio_min(fading.time + fading.speed * elapsed, 1e30);
    if (timeline->loops && time < -DIO_TIME_SLACK) time = fmod(time, timeline->length) + timeline->length;
    DioPlayhead playhead = dio_timeline_at(timeline, time);
    return share_at(fading.clip, playhead.step, playhead.into, fading.weight * weight);
}

size_t dio_animator_clips_before(const DioAnimators *set, DioAnimator animator, double seconds_ago,
                                 DioClipShare shares[DIO_MOST_CLIP_SHARES]) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    if (!record) return 0;
    const DioClock *clock = dio_clock_of(set, record);
    const DioMachineState *state = clock->state;
    double back = clock->duties & DIO_CLOCK_PAUSED ? 0 : dio_max(seconds_ago, 0) * clock->scale;
    double weight = weight_at(record, clock->elapsed - back);
    DioFading own[2];
    size_t count = current_pictures(clock, record, false, own);
    if (count == 0) return 0;
    /* The clock knows its own step exactly. */
    bool exact = state->clip != &dio_no_clip && (back == 0 || (state->blend && clock->finished));
    double own_back = exact ? 0 : dio_min(back, dio_max(clock->elapsed, 0));
    for (size_t i = exact; i < count; i++) shares[i] = share_of(own[i], -own_back, weight);
    if (exact) {
        double into = state->steps[clock->step].length - (clock->finished ? 0 : clock->left);
        shares[0] = share_at(state->clip, clock->step, into, own[0].weight * weight);
    }
    for (uint32_t i = 0; weight < 1 && i < record->fading_count; i++)
        shares[count++] = share_of(record->fading[i], clock->elapsed - back, 1 - weight);
    return count;
}

size_t dio_animator_clips(const DioAnimators *set, DioAnimator animator,
                          DioClipShare shares[DIO_MOST_CLIP_SHARES]) {
    return dio_animator_clips_before(set, animator, 0, shares);
}
