/* How animators are stored. An update sweeps a dense array of clocks, a cache line each, and looks at an
 * animator's other record only to run an expression or change its state. */
#ifndef DIO_ANIMATION_ANIMATORS_H
#define DIO_ANIMATION_ANIMATORS_H

#include "animation/machine.h"

enum {
    DIO_CLOCK_PAUSED = 1,
    DIO_CLOCK_UNANNOUNCED = 2, /* the state's entry has not been reported */
    DIO_CLOCK_UNSTARTED = 4,   /* nor have the events of its first frame */
    DIO_CLOCK_UNTESTED = 8,    /* what the conditions read has changed */
    DIO_CLOCK_TRIGGERED = 16,  /* a trigger may be ageing */
    DIO_CLOCK_BLENDING = 32,   /* the state is a blend */
};

/* Time is counted down within a step and never summed over many, so that rounding cannot build up. */
typedef struct DioClock {
    double left; /* of the step, in the clip's seconds; once finished, of a whole second */
    double scale;
    double elapsed; /* since the state was entered, before its speed: this alone drives a fade */
    const DioMachineState *state;
    uint64_t entity;
    DioAnimator id;
    double laps; /* of the clip; once finished, whole seconds since */
    uint32_t step;
    uint8_t duties; /* any DIO_CLOCK_ flag takes it off the quick path */
    bool finished;
} DioClock;

/* A clip that is no longer the state's. Its time is `time` + `speed` * the clock's `elapsed`. */
typedef struct DioFading {
    const DioAnimationClip *clip;
    double time, speed, weight;
} DioFading;
enum { DIO_MOST_FADING = 4 };

typedef struct DioMix {
    const DioAnimationClip *lighter; /* NULL where one clip shows alone */
    double share;                    /* the lighter's */
    double rate;                     /* the heavier clip's seconds for each of the state's */
} DioMix;

typedef struct DioAnimatorRecord {
    uint32_t generation; /* odd while it is in use */
    uint32_t place;      /* of its clock, or the next free record */
    double *values;      /* of each parameter, and then the age of each */
    const DioMachine *machine;
    const DioMachineState *previous, *announced; /* NULL at first */
    double blend_time;
    uint32_t fading_count, announced_frame;
    DioFading fading[DIO_MOST_FADING]; /* newest first; the weights add up to 1 */
    DioFading kept[2]; /* the picture of a state with no clip, heavier first; a clip may be NULL */
    DioMix mix;        /* in a blend, as of the last update */
} DioAnimatorRecord;

struct DioAnimators {
    DIO_LIST(DioClock) clocks;
    DIO_LIST(DioAnimatorRecord) records;
    uint32_t first_free; /* counted from 1, and 0 for none */
    DIO_LIST(DioAnimationEvent) events;
    DioAnimationListener *listener;
    void *listener_user;
    int64_t allowance; /* the work that this update may still spend on long steps */
    bool advancing, delivering, lost_events;
    bool removed_any; /* since the last update, so its events may name animators that are gone */
};

/* NULL for an animator that does not exist. */
static inline DioAnimatorRecord *dio_animator_record(const DioAnimators *set, DioAnimator animator) {
    uint32_t index = (uint32_t)animator;
    uint32_t generation = (uint32_t)(animator >> 32);
    bool live =
        index < set->records.count && set->records.items[index].generation == generation && generation % 2;
    return live ? &set->records.items[index] : NULL;
}

/* The same, but NULL while a condition is asking. */
static inline DioAnimatorRecord *dio_animator_to_change(const DioAnimators *set, DioAnimator animator) {
    return set->advancing ? NULL : dio_animator_record(set, animator);
}

static inline DioClock *dio_clock_of(const DioAnimators *set, const DioAnimatorRecord *record) {
    return &set->clocks.items[record->place];
}

/* Since the state was entered. Within the slack of a boundary it can be just below 0. */
static inline double dio_clock_time(const DioClock *clock) {
    if (clock->state->blend) return clock->elapsed * clock->state->speed;
    const DioTimeline *timeline = &clock->state->clip->timeline;
    const DioStep *step = &timeline->steps[clock->step];
    if (clock->finished) return timeline->length + clock->laps + (1 - clock->left);
    return clock->laps * timeline->lap_length + step->start + (step->length - clock->left);
}

static inline bool dio_clock_finished(const DioClock *clock) {
    return clock->finished || clock->state->clip == &dio_no_clip;
}

static inline uint32_t dio_clock_frame(const DioClock *clock, const DioAnimatorRecord *record) {
    const DioAnimationClip *kept = clock->state->clip == &dio_no_clip ? record->kept[0].clip : NULL;
    if (kept) return kept->timeline.steps[dio_timeline_at(&kept->timeline, record->kept[0].time).step].frame;
    return clock->state->steps[clock->step].frame;
}

/* The clip's seconds for each of the clock's. */
static inline double dio_clock_rate(const DioClock *clock, const DioAnimatorRecord *record) {
    return clock->state->blend ? clock->state->speed * record->mix.rate : clock->state->speed;
}

/* From 0 to the timeline's length. */
double dio_clock_position(const DioClock *clock);
void dio_clock_move(DioClock *clock, DioPlayhead playhead);
/* In a blend: reads the parameter, and hands the clock to the heaviest clip at the same phase. */
void dio_blend_follow(DioClock *clock, DioAnimatorRecord *record);

/* Starts a state at time 0, and fades out what was showing. With `hold`, the old clip stays on its frame. */
void dio_animator_switch(DioClock *clock, DioAnimatorRecord *record, const DioMachineState *state,
                         double blend_time, bool hold);
double dio_blend_weight(const DioClock *clock, const DioAnimatorRecord *record);

/* All that a machine yields: clips, each at a time and with a weight. Sprites are one use of it. */
typedef struct DioClipShare {
    const DioAnimationClip *clip;
    double time, weight; /* the time is within the clip's length */
    uint32_t step;
} DioClipShare;
enum { DIO_MOST_CLIP_SHARES = DIO_MOST_FADING + 2 };
size_t dio_animator_clips(const DioAnimators *set, DioAnimator animator,
                          DioClipShare shares[DIO_MOST_CLIP_SHARES]);
/* The same as they were a moment before, within the last update. */
size_t dio_animator_clips_before(const DioAnimators *set, DioAnimator animator, double seconds_ago,
                                 DioClipShare shares[DIO_MOST_CLIP_SHARES]);

static inline double dio_motion_time(DioClipShare share) {
    return dio_clamp(share.clip->start + share.clip->rate * share.time, 0, share.clip->motion->seconds);
}

#endif
