/* A clip as the state machine sees it: spans of time, with events at their starts. It knows nothing of what
 * is shown, so it can time a skeleton as well as a sprite. */
#ifndef DIO_ANIMATION_TIMELINE_H
#define DIO_ANIMATION_TIMELINE_H

#include "base/memory.h"

#include <diorama/animation.h>

#define DIO_TIME_SLACK 1e-6 /* a boundary this near counts as reached */

/* Sorted by frame, and within a frame as listed. */
typedef struct DioFrameEvents {
    const DioFrameEvent *items;
    uint32_t count;
} DioFrameEvents;

typedef struct DioStep {
    double start, length;
    uint32_t frame;
    bool plain;               /* leaving it neither fires an event nor finishes */
    DioFrameEvents events[2]; /* the clip's, then the machine's */
} DioStep;

/* One lap of steps, which is played for ever or up to a last step of a last lap. */
typedef struct DioTimeline {
    const DioStep *steps;
    uint32_t step_count, last_step;
    double lap_length, last_lap;
    double length; /* to the end, or of one lap if it loops */
    bool loops, has_events;
} DioTimeline;

typedef struct DioTiming {
    const double *seconds; /* of each frame */
    uint32_t frame_count;  /* at least 1 */
    DioDirection direction;
    uint32_t passes; /* 0 for ever */
    DioFrameEvents events[2];
} DioTiming;

/* False when out of memory. */
bool dio_timeline_build(DioTimeline *timeline, DioArena *arena, const DioTiming *timing);

typedef struct DioPlayhead {
    uint32_t step;
    double lap, into; /* `into` the step; at the end of a timeline it goes on growing */
    bool finished;
} DioPlayhead;
DioPlayhead dio_timeline_at(const DioTimeline *timeline, double time);

static inline bool dio_is_pingpong(DioDirection direction) {
    return direction == DIO_PINGPONG || direction == DIO_PINGPONG_REVERSE;
}

#endif
