/* Worked timelines: what shows and what fires, update by update. */
#include "support/machines.h"

#define TICK (1.0 / 60)
#define WALK "'walk': {'frames': [2, 3, 4, 5], 'events': [{'frame': 3, 'name': 'step'}]}"
#define ATTACK                                                                                               \
    "'attack_1': {'frames': [8, 9, 10, 11, 12], 'fps': 10, 'loop': false, 'events': [{'frame': 3, 'name': "  \
    "'attack_hit'}]}"
#define HURT "'hurt': {'frames': [17, 18, 19], 'fps': 10, 'direction': 'pingpong', 'loop': false}"
#define ONE_CLIP(clip) rig_from("'clips': {" clip "}")
#define WHOLE(walk_keys)                                                                                     \
    rig_from(                                                                                                \
        "'version': 1, 'pivot': [0.5, 1], 'parameters': {'moveX': 0, 'velY': 0, 'grounded': true,"           \
        "'jump': {'type': 'trigger'}, 'hit': {'type': 'trigger'}, 'attack': {'type': 'trigger', 'hold': "    \
        "0.4}},"                                                                                             \
        "'clips': {'idle': {'frames': [0, 1], 'fps': 8}," WALK "," ATTACK "," HURT ","                       \
        "'jump_rise': {'frames': [6]}, 'jump_fall': {'frames': [{'x': 448, 'y': 0, 'w': 64, 'h': 64}]},"     \
        "'attack_2': {'frames': [13, 14, 15, 16], 'durations': [0.1, 0.1, 0.05, 0.25], 'loop': false,"       \
        "  'events': [{'frame': 2, 'name': 'attack_hit'}]}},"                                                \
        "'initial': 'idle', 'any': [{'to': 'hurt', 'when': 'hit', 'blendTime': 0}], 'states': {"             \
        "'idle': {'transitions': [{'to': 'jump_rise', 'when': 'jump'}, {'to': 'attack_1', 'when': "          \
        "'attack'},"                                                                                         \
        "  {'to': 'walk', 'when': 'moveX != 0'" walk_keys "}]},"                                             \
        "'walk': {'transitions': [{'to': 'jump_rise', 'when': 'jump'}, {'to': 'idle', 'when': 'moveX == "    \
        "0'}]},"                                                                                             \
        "'jump_rise': {'transitions': [{'to': 'idle', 'when': 'grounded && velY <= 0'},"                     \
        "  {'to': 'jump_fall', 'when': 'velY < 0.1'}]},"                                                     \
        "'jump_fall': {'transitions': [{'to': 'idle', 'when': 'grounded'}]},"                                \
        "'attack_1': {'transitions': [{'to': 'attack_2', 'when': 'attack', 'hasExitTime': true},"            \
        "  {'to': 'idle', 'hasExitTime': true}]},"                                                           \
        "'attack_2': {'transitions': [{'to': 'idle', 'hasExitTime': true}]},"                                \
        "'hurt': {'transitions': [{'to': 'idle', 'hasExitTime': true}]}}")

static uint32_t frame_after(Rig *rig, int count, double seconds) {
    advance(rig, count, seconds);
    return status_of(rig).frame;
}

static const char *state_after(Rig *rig, int count, double seconds) {
    advance(rig, count, seconds);
    return status_of(rig).state;
}

static void expect_frames(Rig *rig, const char *digits) {
    for (; *digits; digits++) assert_int_equal(frame_after(rig, 1, 0.1), *digits - '0');
}

TEST(a_frame_lasts_five_ticks_at_twelve_a_second) {
    Rig rig = ONE_CLIP(WALK);
    assert_int_equal(frame_after(&rig, 4, TICK), 0);
    assert_int_equal(frame_after(&rig, 1, TICK), 1);
    assert_int_equal(frame_after(&rig, 14, TICK), 3);
    assert_int_equal(frame_after(&rig, 1, TICK), 0);
    rig_release(&rig);
}

TEST(an_event_fires_once_however_long_its_frame_shows) {
    Rig rig = ONE_CLIP(WALK);
    advance(&rig, 60, TICK);
    assert_text(rig.frames, "step@15 step@35 step@55 ");
    rig_release(&rig);
}

TEST(a_long_step_fires_the_events_of_the_loops_it_jumps) {
    Rig rig = ONE_CLIP(WALK);
    assert_int_equal(frame_after(&rig, 1, 1), 0);
    assert_text(rig.frames, "step@1 step@1 step@1 ");
    rig_release(&rig);
}

TEST(the_first_frame_fires_at_the_start_and_at_each_wrap) {
    Rig rig = ONE_CLIP(
        "'walk': {'frames': [2, 3, 4, 5], 'events': [{'frame': 2, 'name': 'b'}, {'frame': 0, 'name': 'a'}]}");
    assert_int_equal(frame_after(&rig, 1, 0.75), 1);
    assert_text(rig.frames, "a@1 b@1 a@1 b@1 a@1 ");
    rig_release(&rig);
}

TEST(a_one_shot_clip_holds_its_last_frame_and_is_still_playing) {
    Rig rig = ONE_CLIP(ATTACK);
    assert_int_equal(frame_after(&rig, 2, 10), 4);
    assert_text(rig.all, "attack_1:enter attack_1:attack_hit attack_1:finish ");
    assert_near(status_of(&rig).time, 20, 1e-9);
    assert_true(dio_animator_finished(rig.set, rig.id));
    assert_true(dio_animator_is_playing(rig.set, rig.id, "attack_1"));
    rig_release(&rig);
}

TEST(speed_and_scale_multiply) {
    Rig rig = rig_from("'clips': {" WALK "}, 'states': {'walk': {'speed': 2}}");
    assert_true(dio_animator_set_speed(rig.set, rig.id, 0.25));
    assert_int_equal(frame_after(&rig, 1, 0.5), 3);
    assert_near(status_of(&rig).time, 0.25, 1e-9);
    rig_release(&rig);
}

TEST(ping_pong_does_not_double_a_turning_frame_and_reverse_starts_at_the_end) {
    Rig rig = ONE_CLIP("'a': {'frames': [0, 1, 2, 3], 'fps': 10, 'direction': 'pingpong'},"
                       "'b': {'frames': [0, 1, 2, 3], 'fps': 10, 'direction': 'reverse'}");
    expect_frames(&rig, "1232101");
    assert_true(dio_animator_play(rig.set, rig.id, "b"));
    assert_int_equal(status_of(&rig).frame, 3);
    expect_frames(&rig, "2103210");
    rig_release(&rig);
}

TEST(ping_pong_that_does_not_loop_goes_there_and_back) {
    Rig rig = ONE_CLIP(HURT);
    expect_frames(&rig, "1210");
    assert_false(status_of(&rig).finished);
    expect_frames(&rig, "0");
    assert_true(status_of(&rig).finished);
    rig_release(&rig);
}

TEST(a_long_frame_after_a_very_short_one_shows_for_its_whole_time) {
    Rig rig = ONE_CLIP("'a': {'frames': [0, 1, 2], 'durations': [0.001, 2, 0.1]}");
    for (int update = 1; update <= 120; update++) assert_int_equal(frame_after(&rig, 1, TICK), 1);
    assert_int_equal(frame_after(&rig, 1, TICK), 2);
    rig_release(&rig);
}

TEST(nothing_moves_while_paused) {
    Rig rig = ONE_CLIP(WALK);
    advance(&rig, 1, 0.1);
    assert_true(dio_animator_pause(rig.set, rig.id) && dio_animator_pause(rig.set, rig.id));
    advance(&rig, 1, 5);
    assert_false(dio_animator_is_playing(rig.set, rig.id, "walk"));
    assert_true(dio_animator_resume(rig.set, rig.id) && dio_animator_resume(rig.set, rig.id));
    assert_int_equal(frame_after(&rig, 1, 0.1), 2);
    assert_near(status_of(&rig).time, 0.2, 1e-9);
    assert_text(rig.frames, "");
    rig_release(&rig);
}

TEST(a_fade_rises_evenly) {
    Rig rig = WHOLE("");
    assert_true(dio_animator_set_number(rig.set, rig.id, "moveX", 1));
    for (int update = 1; update <= 4; update++) {
        assert_string_equal(state_after(&rig, 1, 0.025), "walk");
        assert_near(status_of(&rig).blend_weight, update * 0.25, 1e-9);
        assert_near(layer_of(&rig, 1).weight, 1 - update * 0.25, 1e-9);
    }
    assert_string_equal(status_of(&rig).previous, "idle");
    rig_release(&rig);
}

TEST(an_interrupted_fade_fades_out_as_one) {
    Rig rig = WHOLE("");
    dio_animator_set_number(rig.set, rig.id, "moveX", 1);
    advance(&rig, 2, 0.025);
    assert_true(dio_animator_trigger(rig.set, rig.id, "jump"));
    dio_animator_set_number(rig.set, rig.id, "velY", 5);
    advance(&rig, 1, 0.025);
    static const char *const clips[] = {"jump_rise", "walk", "idle"};
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(layer_of(&rig, i).clip, clips[i]);
        assert_near(layer_of(&rig, i).weight, i ? 0.375 : 0.25, 1e-9);
        assert_near(layer_of(&rig, i).time, i ? 0.075 : 0.025, 1e-9);
    }
    rig_release(&rig);
}

TEST(an_attack_returns_to_idle_at_its_end) {
    Rig rig = WHOLE("");
    dio_animator_trigger(rig.set, rig.id, "attack");
    assert_string_equal(state_after(&rig, 4, 0.1), "attack_1");
    assert_string_equal(state_after(&rig, 1, 0.1), "idle");
    assert_near(status_of(&rig).time, 0, 1e-9);
    assert_text(rig.frames, "attack_hit@3 ");
    rig_release(&rig);
}

TEST(a_held_trigger_makes_a_combo) {
    Rig rig = WHOLE("");
    dio_animator_trigger(rig.set, rig.id, "attack");
    advance(&rig, 2, 0.1);
    dio_animator_trigger(rig.set, rig.id, "attack");
    assert_string_equal(state_after(&rig, 3, 0.1), "attack_2");
    assert_string_equal(state_after(&rig, 4, 0.1), "attack_2");
    assert_string_equal(state_after(&rig, 1, 0.1), "idle");
    assert_text(rig.frames, "attack_hit@3 attack_hit@7 ");
    rig_release(&rig);
}

TEST(the_rest_of_a_step_is_spent_in_the_next_state) {
    Rig rig = WHOLE("");
    dio_animator_trigger(rig.set, rig.id, "attack");
    assert_int_equal(frame_after(&rig, 1, 0.65), 1);
    assert_text(
        rig.all,
        "idle:enter idle:exit attack_1:enter attack_1:attack_hit attack_1:finish attack_1:exit idle:enter ");
    assert_near(status_of(&rig).time, 0.15, 1e-9);
    assert_near(status_of(&rig).blend_weight, 1, 0);
    rig_release(&rig);
}

TEST(a_jump_rises_falls_and_lands) {
    Rig rig = WHOLE("");
    dio_animator_trigger(rig.set, rig.id, "jump");
    assert_true(dio_animator_set_boolean(rig.set, rig.id, "grounded", false));
    dio_animator_set_number(rig.set, rig.id, "velY", 5);
    for (int i = 0; i < 2; i++) assert_string_equal(state_after(&rig, 1, 0.1), "jump_rise");
    dio_animator_set_number(rig.set, rig.id, "velY", 0);
    for (int i = 0; i < 2; i++) assert_string_equal(state_after(&rig, 1, 0.1), "jump_fall");
    dio_animator_set_boolean(rig.set, rig.id, "grounded", true);
    assert_string_equal(state_after(&rig, 1, 0.1), "idle");
    rig_release(&rig);
}

TEST(a_loop_reaches_its_exit_time_and_holds_its_last_frame_as_it_fades) {
    Rig rig = WHOLE(", 'hasExitTime': true");
    dio_animator_set_number(rig.set, rig.id, "moveX", 1);
    assert_string_equal(state_after(&rig, 2, 0.1), "idle");
    assert_string_equal(state_after(&rig, 1, 0.1), "walk");
    assert_near(status_of(&rig).time, 0.05, 1e-9);
    assert_near(status_of(&rig).blend_weight, 0.5, 1e-9);
    assert_int_equal(layer_of(&rig, 1).frame, 1);
    rig_release(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_frame_lasts_five_ticks_at_twelve_a_second),
        CASE(an_event_fires_once_however_long_its_frame_shows),
        CASE(a_long_step_fires_the_events_of_the_loops_it_jumps),
        CASE(the_first_frame_fires_at_the_start_and_at_each_wrap),
        CASE(a_one_shot_clip_holds_its_last_frame_and_is_still_playing),
        CASE(speed_and_scale_multiply),
        CASE(ping_pong_does_not_double_a_turning_frame_and_reverse_starts_at_the_end),
        CASE(ping_pong_that_does_not_loop_goes_there_and_back),
        CASE(a_long_frame_after_a_very_short_one_shows_for_its_whole_time),
        CASE(nothing_moves_while_paused),
        CASE(a_fade_rises_evenly),
        CASE(an_interrupted_fade_fades_out_as_one),
        CASE(an_attack_returns_to_idle_at_its_end),
        CASE(a_held_trigger_makes_a_combo),
        CASE(the_rest_of_a_step_is_spent_in_the_next_state),
        CASE(a_jump_rises_falls_and_lands),
        CASE(a_loop_reaches_its_exit_time_and_holds_its_last_frame_as_it_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
