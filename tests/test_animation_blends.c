/* Blends of clips along a parameter. */
#include "support/machines.h"

#include <stdio.h>

/* A walk of 1 s and a run of 0.5 s, each with an event half way. */
#define CLIPS                                                                                                \
    "'parameters': {'v': 0, 'go': false}, 'clips': {'idle': {'frames': [0], 'fps': 0.5},"                    \
    "'walk': {'frames': [1, 2, 3, 4], 'fps': 4, 'events': [{'frame': 2, 'name': 'walk'}]},"                  \
    "'run': {'frames': [5, 6], 'fps': 4, 'events': [{'frame': 1, 'name': 'run'}]}, 'once': {'frames': [7], " \
    "'loop': false}}"
#define MOVE "'blend': 'v', 'clips': {'run': 6, 'idle': 0, 'walk': 2}"

static Rig moving_at(double value, const char *states) {
    char keys[1000];
    snprintf(keys, sizeof keys, CLIPS ", %s", states);
    Rig rig = rig_from(keys);
    REQUIRE(dio_animator_set_number(rig.set, rig.id, "v", value));
    return rig;
}

static void assert_layer(const Rig *rig, size_t index, const char *clip, double weight, double time) {
    DioAnimationLayer layer = layer_of(rig, index);
    REQUIRE(layer.clip);
    assert_string_equal(layer.clip, clip);
    assert_near(layer.weight, weight, 1e-9);
    assert_near(layer.time, time, 1e-5);
}

TEST(neighbours_share_the_weight_and_one_phase) {
    Rig rig = moving_at(3, "'states': {'move': {" MOVE "}}");
    advance(&rig, 7, 0.05); /* of a lap of 0.75 * 1 + 0.25 * 0.5 seconds */
    assert_layer(&rig, 0, "walk", 0.75, 0.4);
    assert_layer(&rig, 1, "run", 0.25, 0.2);
    assert_near(layer_of(&rig, 2).weight, 0, 0);
    assert_near(status_of(&rig).time, 0.35, 1e-12);
    dio_animator_set_number(rig.set, rig.id, "v", 99);
    advance(&rig, 1, 0.025);
    assert_layer(&rig, 0, "run", 1, 0.225);
    assert_near(layer_of(&rig, 1).weight, 0, 0);
    dio_animator_set_number(rig.set, rig.id, "v", -1);
    advance(&rig, 1, 0);
    assert_layer(&rig, 0, "idle", 1, 0.9);
    assert_text(rig.all, "move:enter ");
    rig_release(&rig);
}

TEST(only_the_heavier_clip_fires_even_in_a_long_step) {
    Rig rig = moving_at(5, "'states': {'move': {" MOVE "}}");
    advance(&rig, 1, 2 * 0.625);
    dio_animator_set_number(rig.set, rig.id, "v", 3);
    advance(&rig, 2, 0.875 / 2);
    assert_text(rig.frames, "run@1 run@1 walk@2 ");
    rig_release(&rig);
}

TEST(an_event_at_the_same_phase_fires_once_a_lap_however_the_parameter_moves) {
    Rig rig = moving_at(2, "'states': {'move': {" MOVE ", 'speed': 2}}");
    Random random = {11};
    double phase = 0;
    for (int i = 0; i < 3000; i++) {
        double share = random_between(&random, 0, 1);
        double seconds = random_between(&random, 0, 0.05);
        dio_animator_set_number(rig.set, rig.id, "v", 2 + 4 * share);
        advance(&rig, 1, seconds);
        phase += 2 * seconds / (1 - 0.5 * share);
    }
    size_t count = 0;
    for (const char *at = rig.frames.bytes; (at = strchr(at, '@')); at++) count++;
    assert_int_equal(count, (size_t)(phase + 0.5));
    DioAnimationLayer layer = layer_of(&rig, 0);
    assert_near(layer.time / (layer.clip[0] == 'w' ? 1 : 0.5), fmod(phase, 1), 1e-6);
    rig_release(&rig);
}

TEST(both_clips_play_on_in_step_while_a_blend_fades_out) {
    Rig rig = moving_at(3, "'states': {'move': {" MOVE
                           ", 'transitions': [{'to': 'idle', 'when': 'go', 'blendTime': 0.7}]}, 'idle': {}}");
    advance(&rig, 1, 0.175);
    dio_animator_set_boolean(rig.set, rig.id, "go", true);
    advance(&rig, 1, 0.35);
    assert_layer(&rig, 0, "idle", 0.5, 0.35);
    assert_layer(&rig, 1, "walk", 0.375, 0.6);
    assert_layer(&rig, 2, "run", 0.125, 0.3);
    assert_text(rig.frames, "");
    rig_release(&rig);
}

TEST(an_exit_time_is_the_end_of_the_shared_lap_and_both_clips_are_held) {
    Rig rig = moving_at(
        5, "'states': {'move': {" MOVE
           ", 'transitions': [{'to': 'stop', 'when': 'time > 1', 'hasExitTime': true, 'blendTime': 0}]},"
           "'stop': {'clip': null}}");
    advance(&rig, 1, 1.24);
    assert_string_equal(status_of(&rig).state, "move");
    advance(&rig, 1, 0.11);
    assert_near(status_of(&rig).time, 0.1, 1e-9);
    assert_layer(&rig, 0, "run", 0.75, 0.5);
    assert_layer(&rig, 1, "walk", 0.25, 1);
    rig_release(&rig);
}

TEST(a_transition_from_any_state_does_not_restart_its_blend) {
    Rig rig = moving_at(5, "'any': [{'to': 'move'}], 'states': {'move': {" MOVE "}}");
    advance(&rig, 3, 0.1);
    assert_text(rig.all, "move:enter ");
    rig_release(&rig);
}

TEST(a_planned_blend_of_clips_that_end_finishes_once) {
    const DioRectangle frame = {0, 0, 1, 1};
    const DioClipPlan clips[] = {
        DIO_CLIP_PLAN(.name = "tap", .frames = &frame, .frame_count = 1, .fps = 1, .once = true),
        DIO_CLIP_PLAN(.name = "slam", .frames = &frame, .frame_count = 1, .fps = 1, .repeat = 3)};
    Rig rig = rig_of(dio_machine_create(
        DIO_MACHINE_PLAN(.clips = clips, .clip_count = 2, .parameter_count = 1, .state_count = 1,
                         .parameters = &DIO_PARAMETER(.name = "force", .initial = 0.75),
                         .states = &DIO_STATE_PLAN(.name = "hit", .blend = "force",
                                                   .clips = (DioBlendClip[]){{"tap", 0}, {"slam", 1}},
                                                   .clip_count = 2)),
        NULL));
    assert_layer(&rig, 0, "slam", 0.75, 0);
    advance(&rig, 1, 2);
    assert_layer(&rig, 1, "tap", 0.25, 0.8);
    assert_false(status_of(&rig).finished);
    advance(&rig, 1, 0.5);
    dio_animator_set_number(rig.set, rig.id, "force", 0);
    advance(&rig, 2, 1);
    assert_layer(&rig, 0, "tap", 1, 1);
    assert_true(status_of(&rig).finished);
    assert_text(rig.all, "hit:enter hit:finish ");
    rig_release(&rig);
}

TEST(a_wrong_blend_says_why) {
    static const char *const cases[][2] = {
        {"'blend': 'w', 'clips': {'walk': 0}", "unknown parameter \"w\""},
        {"'blend': 'go', 'clips': {'walk': 0}", "a blend needs a number"},
        {"'blend': 'v', 'clips': {'wlak': 0}", "did you mean \"walk\""},
        {"'blend': 'v', 'clips': {'walk': 'slow'}", "the value at which it alone shows"},
        {"'blend': 'v', 'clips': {'walk': 1, 'run': 1}", "are both at 1"},
        {"'blend': 'v', 'clips': {'walk': 1, 'once': 2}", "only one loops"},
        {"'blend': 'v', 'clips': ['walk']", "takes names and values"},
        {"'blend': 'v', 'clips': {}", "takes names and values"},
        {"'blend': 'v'", "needs both"},
        {"'clips': {'walk': 1}", "needs both"},
        {"'clip': 'run', " MOVE, "not both"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        char text[1000];
        snprintf(text, sizeof text,
                 "{'image': 'hero.png', 'grid': {'w': 64, 'h': 64}, " CLIPS ", 'states': {'move': {%s}}}",
                 cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(neighbours_share_the_weight_and_one_phase),
        CASE(only_the_heavier_clip_fires_even_in_a_long_step),
        CASE(an_event_at_the_same_phase_fires_once_a_lap_however_the_parameter_moves),
        CASE(both_clips_play_on_in_step_while_a_blend_fades_out),
        CASE(an_exit_time_is_the_end_of_the_shared_lap_and_both_clips_are_held),
        CASE(a_transition_from_any_state_does_not_restart_its_blend),
        CASE(a_planned_blend_of_clips_that_end_finishes_once),
        CASE(a_wrong_blend_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
