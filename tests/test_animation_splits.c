/* However time is cut into steps, the same things happen. */
#include "support/machines.h"

enum { STATES = 4, MOST_FRAMES = 6, MOST_EVENTS = 4, CASES = 400 };

/* Times are whole milliseconds here, so the model is exact. */
typedef struct Part {
    int frame_count, milliseconds[MOST_FRAMES], direction, repeat;
    bool once;
    int slowness; /* 1 / speed */
    int next;     /* by exit time, or -1 */
    int event_count, event_frames[MOST_EVENTS];
} Part;

typedef struct Model {
    Part parts[STATES];
    int shared_frame; /* of an event for every state */
} Model;

typedef struct Outcome {
    int state, frame;
    bool finished;
    DioText log;
} Outcome;

static const char *const state_names[] = {"a", "b", "c", "d"};
static const char *const event_names[] = {"e0", "e1", "e2", "e3"};

static int below(Random *random, int bound) {
    return (int)random_below(random, (uint32_t)bound);
}

static Model random_model(Random *random) {
    Model model = {.shared_frame = below(random, MOST_FRAMES)};
    for (Part *part = model.parts; part < model.parts + STATES; part++) {
        part->frame_count = 1 + below(random, MOST_FRAMES);
        for (int i = 0; i < part->frame_count; i++)
            part->milliseconds[i] = 1 + below(random, below(random, 2) ? 4 : 150);
        part->direction = below(random, 4);
        part->repeat = below(random, 3) ? 0 : 1 + below(random, 5);
        part->once = below(random, 3) == 0;
        part->slowness = 1 + below(random, 3);
        part->next = below(random, 4) ? below(random, STATES) : -1;
        part->event_count = below(random, MOST_EVENTS + 1);
        for (int i = 0; i < part->event_count; i++) part->event_frames[i] = below(random, part->frame_count);
    }
    return model;
}

/* Walks a playhead by hand, a frame at a time, until the next frame would start after `end`. */
static Outcome predict(const Model *model, int end) {
    Outcome now = {0};
    for (int time = 0;;) {
        const Part *part = &model->parts[now.state];
        const char *name = state_names[now.state];
        bool bounces = part->direction >= DIO_PINGPONG;
        int first_way = part->direction == DIO_REVERSE || part->direction == DIO_PINGPONG_REVERSE ? -1 : 1;
        int first = first_way > 0 ? 0 : part->frame_count - 1;
        int passes = part->repeat ? part->repeat : part->once ? 1 + bounces : 0;
        dio_text_print(&now.log, "%s:enter ", name);
        now.frame = first;
        for (int way = first_way, pass = 1;;) {
            for (int i = 0; i < part->event_count; i++)
                if (part->event_frames[i] == now.frame)
                    dio_text_print(&now.log, "%s:%s ", name, event_names[i]);
            if (model->shared_frame == now.frame) dio_text_print(&now.log, "%s:shared ", name);
            time += part->milliseconds[now.frame] * part->slowness;
            if (time > end) return now;
            bool at_edge = now.frame + way < 0 || now.frame + way == part->frame_count;
            /* A lone frame is both turning frames of a ping-pong, and those are never doubled. */
            if (passes && at_edge && (pass++ == passes || (bounces && part->frame_count == 1))) {
                dio_text_print(&now.log, "%s:finish ", name);
                now.finished = part->next < 0;
                if (now.finished) return now;
                break;
            }
            if (at_edge && bounces) way = -way;
            int following = part->frame_count == 1 || (at_edge && !bounces) ? first : now.frame + way;
            if (!passes && following == first && part->next >= 0) break;
            now.frame = following;
        }
        dio_text_print(&now.log, "%s:exit ", name);
        now.state = part->next;
    }
}

static DioMachine *build(const Model *model) {
    static const DioRectangle frames[MOST_FRAMES] = {{0, 0, 1, 1}, {1, 0, 1, 1}, {2, 0, 1, 1},
                                                     {3, 0, 1, 1}, {4, 0, 1, 1}, {5, 0, 1, 1}};
    double durations[STATES][MOST_FRAMES];
    DioFrameEvent events[STATES][MOST_EVENTS];
    DioClipPlan clips[STATES];
    DioStatePlan states[STATES];
    DioTransitionPlan transitions[STATES];
    size_t transition_count = 0;
    for (int i = 0; i < STATES; i++) {
        const Part *part = &model->parts[i];
        for (int j = 0; j < part->frame_count; j++) durations[i][j] = part->milliseconds[j] / 1000.0;
        for (int j = 0; j < part->event_count; j++)
            events[i][j] = (DioFrameEvent){(uint32_t)part->event_frames[j], event_names[j]};
        clips[i] =
            DIO_CLIP_PLAN(.name = state_names[i], .frames = frames, .frame_count = (size_t)part->frame_count,
                          .durations = durations[i], .direction = (DioDirection)part->direction,
                          .once = part->once, .repeat = (uint32_t)part->repeat, .events = events[i],
                          .event_count = (size_t)part->event_count);
        states[i] = DIO_STATE_PLAN(.name = state_names[i], .speed = 1.0 / part->slowness);
        if (part->next >= 0)
            transitions[transition_count++] =
                DIO_TRANSITION_PLAN(.from = state_names[i], .to = state_names[part->next],
                                    .has_exit_time = true);
    }
    return dio_machine_create(
        DIO_MACHINE_PLAN(.clips = clips, .clip_count = STATES, .states = states, .state_count = STATES,
                         .transitions = transitions, .transition_count = transition_count,
                         .events = &(DioFrameEvent){(uint32_t)model->shared_frame, "shared"},
                         .event_count = 1),
        NULL);
}

static double next_step(Random *random, int style) {
    switch (style) {
    case 0: return HUGE_VAL;
    case 1: return 1.0 / 60;
    case 2: return below(random, 8) / 1000.0; /* often on a boundary, and sometimes 0 */
    default: return pow(10, random_between(random, -7, 0.3));
    }
}

TEST(each_event_fires_exactly_once_and_in_order_however_time_is_cut) {
    for (uint64_t seed = 0; seed < CASES; seed++) {
        Random random = {seed};
        Model model = random_model(&random);
        int end = 1 + below(&random, 4000);
        Outcome expected = predict(&model, end);
        for (int style = 0; style < 4; style++) {
            Rig rig = rig_of(build(&model));
            for (double left = end / 1000.0; left > 0;) {
                double step = dio_min(next_step(&random, style), left);
                advance(&rig, 1, step);
                left -= step;
            }
            DioAnimatorStatus status = status_of(&rig);
            if (strcmp(dio_text_string(&rig.all), dio_text_string(&expected.log)) != 0 ||
                strcmp(status.state, state_names[expected.state]) != 0 ||
                status.frame != (uint32_t)expected.frame || status.finished != expected.finished)
                FAIL("seed %d, style %d: %s %u after\n%.400s\nbut expected %s %d after\n%.400s", (int)seed,
                     style, status.state, status.frame, rig.all.bytes, state_names[expected.state],
                     expected.frame, expected.log.bytes);
            rig_release(&rig);
        }
        dio_text_release(&expected.log);
    }
}

/* Two states that hand over by exit time, one loop, and a clip that has finished. */
TEST(ten_hours_of_ticks_do_not_drift) {
    Rig rig = rig_from(
        "'clips': {'a': {'frames': [0, 1, 2, 3]}, 'b': {'frames': [0, 1], 'loop': false}}, 'states': {"
        "'a': {'transitions': [{'to': 'b', 'hasExitTime': true}]}, 'b': {'transitions': [{'to': 'a', "
        "'hasExitTime': true}]},"
        "'loop': {'clip': 'a'}, 'end': {'clip': 'b'}}");
    DioAnimator ids[] = {rig.id, dio_animator_add(rig.set, rig.machine, 0),
                         dio_animator_add(rig.set, rig.machine, 0)};
    dio_animator_play(rig.set, ids[1], "loop");
    dio_animator_play(rig.set, ids[2], "end");
    for (uint32_t tick = 1; tick <= 10 * 3600 * 60; tick++) {
        dio_animators_update(rig.set, 1.0 / 60);
        for (int i = 0; i < 2 && tick % 7 == 0; i++) {
            rig.id = ids[i];
            if (status_of(&rig).frame != tick / 5 % (i ? 4 : 6) % 4)
                FAIL("animator %d is on the wrong frame at tick %u", i, tick);
        }
    }
    for (int i = 0; i < 3; i++) {
        rig.id = ids[i];
        assert_near(status_of(&rig).time, i ? 36000 : 0, 1e-8);
    }
    rig_release(&rig);
}

TEST(one_step_of_an_hour_loses_nothing) {
    Rig rig = rig_from("'clips': {'walk': {'frames': [0, 1, 2, 3], 'events': [{'frame': 3, 'name': 's'}]}}");
    advance(&rig, 1, 3600);
    assert_int_equal(rig.frames.length, 3 * 3600 * strlen("s@1 "));
    rig_release(&rig);
}

TEST(laps_in_which_nothing_happens_are_skipped_exactly) {
    Rig rig = rig_from(
        "'clips': {'a': {'frames': [0, 1, 2], 'fps': 1000, 'direction': 'pingpong', 'repeat': 1000000000}}");
    advance(&rig, 1, 1e6 + 0.0025);
    assert_int_equal(status_of(&rig).frame, 2);
    advance(&rig, 1, 1e6 - 0.002); /* 2,000,000,001 frames in all */
    assert_false(status_of(&rig).finished);
    advance(&rig, 1, 0.001);
    assert_text(rig.all, "a:enter a:finish ");
    assert_int_equal(status_of(&rig).frame, 0);
    rig_release(&rig);
}

TEST(a_step_too_long_to_report_ends_and_says_so) {
    static const char *const machines[] = {
        "'clips': {'a': {'frames': [0, 1], 'durations': [1e-300, 1e-300], 'events': [{'frame': 0, 'name': "
        "'e'}]}}",
        "'clips': {'a': {'frames': [0], 'fps': 1e9, 'repeat': 1000000000, 'events': [{'frame': 0, 'name': "
        "'e'}]}}",
        "'clips': {'a': {'frames': [0], 'fps': 1e9}}, 'states': {'a': {'speed': 1e6, 'transitions': [{'to': "
        "'a', 'hasExitTime': true}]}}",
        "'clips': {'a': {'frames': [0]}}, 'any': [{'to': 'a', 'self': true, 'when': 'time < 0', "
        "'hasExitTime': true}]",
    };
    for (size_t i = 0; i < DIO_COUNT(machines); i++) {
        Rig rig = rig_from(machines[i]);
        dio_animator_set_speed(rig.set, rig.id, 1e300);
        assert_false(dio_animators_update(rig.set, 1e300));
        size_t count = 0;
        while (dio_animators_next_event(rig.set, &count)) continue;
        assert_true(count < 1100000);
        assert_true(isfinite(status_of(&rig).time) && isfinite(layer_of(&rig, 0).time));
        rig_release(&rig);
    }
}

TEST(a_ring_of_states_with_no_clip_is_gone_round_once) {
    Rig rig = rig_from("'clips': {'x': {'frames': [0]}}, 'states': {'a': {'clip': null, 'transitions': "
                       "[{'to': 'b', 'hasExitTime': true}]},"
                       "'b': {'clip': null, 'transitions': [{'to': 'a', 'hasExitTime': true}]}}");
    advance(&rig, 1, 1);
    assert_true(rig.all.length < 100);
    rig_release(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_event_fires_exactly_once_and_in_order_however_time_is_cut),
        CASE(ten_hours_of_ticks_do_not_drift),
        CASE(one_step_of_an_hour_loses_nothing),
        CASE(laps_in_which_nothing_happens_are_skipped_exactly),
        CASE(a_step_too_long_to_report_ends_and_says_so),
        CASE(a_ring_of_states_with_no_clip_is_gone_round_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
