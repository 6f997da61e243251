#include "animation/timeline.h"

#include "base/geometry.h"

/* A shorter step would vanish in the rounding of a sum, and the playhead would never leave it. */
#define SHORTEST_STEP 1e-9

static uint32_t first_at_or_after(DioFrameEvents events, uint32_t frame) {
    uint32_t low = 0;
    for (uint32_t high = events.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (events.items[middle].frame < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static DioFrameEvents events_on(DioFrameEvents events, uint32_t frame) {
    if (events.count == 0) return events;
    uint32_t first = first_at_or_after(events, frame);
    return (DioFrameEvents){events.items + first, first_at_or_after(events, frame + 1) - first};
}

static bool has_events(const DioStep *step) {
    return step->events[0].count || step->events[1].count;
}

static uint32_t frame_of_step(const DioTiming *timing, uint32_t step) {
    uint32_t last = timing->frame_count - 1;
    uint32_t frame = step <= last ? step : 2 * last - step;
    return timing->direction == DIO_REVERSE || timing->direction == DIO_PINGPONG_REVERSE ? last - frame
                                                                                         : frame;
}

static void set_end(DioTimeline *timeline, const DioTiming *timing) {
    uint64_t frames = timing->frame_count;
    uint64_t last =
        dio_is_pingpong(timing->direction) ? timing->passes * (frames - 1) : timing->passes * frames - 1;
    uint64_t last_lap = last / timeline->step_count;
    timeline->last_lap = (double)last_lap;
    timeline->last_step = (uint32_t)(last % timeline->step_count);
    const DioStep *step = &timeline->steps[timeline->last_step];
    timeline->length = timeline->last_lap * timeline->lap_length + step->start + step->length;
}

bool dio_timeline_build(DioTimeline *timeline, DioArena *arena, const DioTiming *timing) {
    uint32_t count = timing->frame_count;
    if (dio_is_pingpong(timing->direction) && count > 2) count = 2 * count - 2;
    DioStep *steps = DIO_NEW(arena, DioStep, count);
    if (!steps) return false;
    *timeline = (DioTimeline){steps, count, .last_step = count - 1, .loops = timing->passes == 0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t frame = frame_of_step(timing, i);
        steps[i] =
            (DioStep){timeline->lap_length, dio_max(timing->seconds[frame], SHORTEST_STEP), frame,
                      .events = {events_on(timing->events[0], frame), events_on(timing->events[1], frame)}};
        timeline->lap_length += steps[i].length;
        timeline->has_events |= has_events(&steps[i]);
    }
    timeline->length = timeline->lap_length;
    if (!timeline->loops) set_end(timeline, timing);
    for (uint32_t i = 0; i < count; i++)
        steps[i].plain =
            (timeline->loops || i != timeline->last_step) && !has_events(&steps[(i + 1) % count]);
    return true;
}

DioPlayhead dio_timeline_at(const DioTimeline *timeline, double time) {
    double reach = dio_max(time, 0) + DIO_TIME_SLACK;
    if (!timeline->loops && reach >= timeline->length) {
        double into = time - timeline->length + timeline->steps[timeline->last_step].length;
        return (DioPlayhead){timeline->last_step, timeline->last_lap, into, true};
    }
    double within = reach < timeline->lap_length ? reach : fmod(reach, timeline->lap_length);
    uint32_t step = 0;
    for (uint32_t high = timeline->step_count; step + 1 < high;) {
        uint32_t middle = step + (high - step) / 2;
        if (timeline->steps[middle].start <= within) {
            step = middle;
        } else {
            high = middle;
        }
    }
    DioPlayhead playhead = {step, round((reach - within) / timeline->lap_length),
                            within - DIO_TIME_SLACK - timeline->steps[step].start};
    /* Rounding must not carry a playhead past the step at which it stops. */
    if (!timeline->loops && playhead.lap + (step > timeline->last_step) > timeline->last_lap)
        playhead = (DioPlayhead){timeline->last_step, timeline->last_lap,
                                 timeline->steps[timeline->last_step].length, true};
    return playhead;
}
