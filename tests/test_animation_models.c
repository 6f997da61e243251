/* Models in the animator: sampling, events at times, blended poses, and the machine that a walker is given.
 */
#include "animation/rig.h"
#include "animation/sprites.h"
#include "support/machines.h"
#include "support/sketches.h"

#include <stdio.h>

static DioVec3 sample(DioChannelPath path, DioInterpolation interpolation, const float *values, double time) {
    double value[4];
    dio_channel_sample(&(DioChannel){0, 2, path, interpolation, (const float[]){1, 3}, values}, time, value);
    if (path != DIO_CHANNEL_ROTATION) return (DioVec3){value[0], value[1], value[2]};
    return dio_rotate((DioQuat){value[0], value[1], value[2], value[3]}, (DioVec3){1, 0, 0});
}

TEST(keys_step_or_run_straight_and_hold_at_either_end) {
    const float values[] = {0, 10, 0, 4, 20, 0};
    assert_vec3(sample(DIO_CHANNEL_POSITION, DIO_KEYS_LINEAR, values, 1.5), 1, 12.5, 0, 1e-12);
    assert_vec3(sample(DIO_CHANNEL_POSITION, DIO_KEYS_LINEAR, values, 0), 0, 10, 0, 0);
    assert_vec3(sample(DIO_CHANNEL_POSITION, DIO_KEYS_LINEAR, values, 9), 4, 20, 0, 0);
    assert_vec3(sample(DIO_CHANNEL_SCALE, DIO_KEYS_STEP, values, 2.99), 0, 10, 0, 0);
    assert_vec3(sample(DIO_CHANNEL_SCALE, DIO_KEYS_STEP, values, 3), 4, 20, 0, 0);
}

TEST(a_spline_with_the_tangents_of_a_cubic_is_that_cubic) {
    /* t cubed, t squared and 5. The first in-tangent and the last out-tangent are not used. */
    const float values[] = {99, 99, 99, 1, 1, 5, 3, 2, 0, 27, 6, 0, 27, 9, 5, 99, 99, 99};
    for (int i = 0; i <= 8; i++) {
        double t = 1 + i / 4.0;
        assert_vec3(sample(DIO_CHANNEL_POSITION, DIO_KEYS_CUBIC, values, t), t * t * t, t * t, 5, 1e-12);
    }
}

TEST(a_rotation_turns_evenly_the_shorter_way) {
    const float to_120_degrees[] = {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F};
    assert_vec3(sample(DIO_CHANNEL_ROTATION, DIO_KEYS_LINEAR, to_120_degrees, 1.5), sqrt(0.75), 0.5, 0, 1e-6);
}

/* An arm: a shoulder 1 up, and a hand 2 along it, listed first. */
static const char *write_arm(const char *const names[5]) {
    Sketch sketch = {0};
    FLOATS(&sketch, 1, 0, 1);
    FLOATS(&sketch, 3, 0, 1, 0, 8, 1, 0);
    double sine = sin(dio_radians(85));
    double cosine = cos(dio_radians(85));
    FLOATS(&sketch, 4, 0, 0, sine, cosine, 0, 0, sine, cosine);
    FLOATS(&sketch, 4, 0, 0, -sine, cosine, 0, 0, -sine, cosine);
    FLOATS(&sketch, 3, 1, 1, 1, 3, 3, 3);
    static const char *const paths[] = {"translation", "rotation", "rotation", "scale", "translation"};
    DioText keys = {0};
    dio_text_print(&keys, "'nodes': [{'translation': [2, 0, 0]}, {'translation': [0, 1, 0], 'children': "
                          "[0]}], 'animations': [");
    for (int i = 0; i < 5 && names[i]; i++)
        dio_text_print(&keys,
                       "%s{'name': '%s', 'samplers': [{'input': 0, 'output': %d}], 'channels': [{'sampler': "
                       "0, 'target': {'node': 1, 'path': '%s'}}]}",
                       i ? "," : "", names[i], i % 4 + 1, paths[i]);
    dio_text_print(&keys, "]");
    const char *path = sketch_write(&sketch, "arm.glb", keys.bytes);
    dio_text_release(&keys);
    return path;
}

typedef struct Arm {
    Loaded loaded;
    Rig rig;
} Arm;

static Arm arm_from(const char *keys) {
    Arm arm = {load_model(write_arm((const char *const[5]){"slide", "up", "down", "grow", ""}))};
    char text[1000];
    snprintf(text, sizeof text, "{'model': 'arm.glb', 'parameters': {'v': 0, 'go': false}, %s}", keys);
    arm.rig = rig_of(load_machine(write_json("arm.anim.json", text)));
    return arm;
}

static DioVec3 hand_of(const Arm *arm, double seconds_ago) {
    DioAffine nodes[2];
    dio_rig_pose(arm->rig.set, arm->rig.id, arm->loaded.model, seconds_ago, nodes);
    return nodes[1].origin;
}

static void put_down(Arm *arm) {
    rig_release(&arm->rig);
    unload(&arm->loaded);
}

TEST(a_pose_goes_from_parent_to_child_now_or_a_moment_ago) {
    Arm arm = arm_from("'initial': 'animation_4'");
    advance(&arm.rig, 3, 0.375);
    assert_vec3(hand_of(&arm, 0), 3, 1, 0, 1e-9);
    assert_vec3(hand_of(&arm, 0.25), 9, 1, 0, 1e-9); /* before it wrapped */
    assert_int_equal(layer_of(&arm.rig, 0).animation, 4);
    assert_null(layer_of(&arm.rig, 0).image);
    dio_animator_pause(arm.rig.set, arm.rig.id);
    assert_vec3(hand_of(&arm, 0.25), 3, 1, 0, 1e-9);
    put_down(&arm);
}

TEST(turns_of_170_degrees_each_way_blend_to_a_half_turn_at_full_length) {
    Arm arm = arm_from("'states': {'aim': {'blend': 'v', 'clips': {'up': -1, 'down': 1}}}");
    assert_vec3(hand_of(&arm, 0), -2, 1, 0, 1e-6);
    put_down(&arm);
}

TEST(a_crossfade_mixes_local_poses_with_the_rest_pose_for_what_a_clip_leaves_alone) {
    Arm arm = arm_from(
        "'states': {'grow': {'transitions': [{'to': 'up', 'when': 'go', 'blendTime': 0.5}]}, 'up': {}}");
    advance(&arm.rig, 1, 0.25);
    dio_animator_set_boolean(arm.rig.set, arm.rig.id, "go", true);
    advance(&arm.rig, 1, 0.25);
    assert_vec3(hand_of(&arm, 0), 3 * cos(dio_radians(85)), 1 + 3 * sin(dio_radians(85)), 0, 1e-6);
    assert_vec3(hand_of(&arm, 0.25), 3, 1, 0, 1e-6);
    put_down(&arm);
}

TEST(after_an_exit_time_the_old_clip_holds_its_last_pose) {
    Arm arm = arm_from("'clips': {'still': {'animation': 'slide', 'speed': 0.001}}, 'states': {"
                       "'slide': {'transitions': [{'to': 'still', 'hasExitTime': true, 'blendTime': 1}]}, "
                       "'still': {'speed': 0}}");
    advance(&arm.rig, 1, 1.25);
    assert_vec3(hand_of(&arm, 0), 2 + 0.75 * 8, 1, 0, 1e-4);
    put_down(&arm);
}

#define EVENTS                                                                                               \
    "'events': [{'time': 1, 'name': 'end'}, {'time': 0.3, 'name': 'a'}, {'time': 0, 'name': 'start'}, "      \
    "{'time': 0.3, 'name': 'b'}]"

TEST(events_at_times_fire_once_in_order_however_time_is_cut) {
    const char *keys = "'clips': {'slide': {" EVENTS
                       "}}, 'events': [{'time': 0.3, 'name': 'c'}, {'time': 2, 'name': 'never'}]";
    Arm arm = arm_from(keys);
    advance(&arm.rig, 13, 0.1);
    assert_text(arm.rig.frames, "start@1 a@3 b@3 c@3 end@10 start@10 a@13 b@13 c@13 ");
    Arm whole = arm_from(keys);
    advance(&whole.rig, 1, 1.3);
    assert_text(whole.rig.all, arm.rig.all.bytes);
    put_down(&whole);
    put_down(&arm);
}

TEST(a_clip_may_be_reversed_and_faster_and_its_events_follow) {
    Arm arm = arm_from("'initial': 'back', 'clips': {'back': {'animation': 'slide', 'direction': 'reverse', "
                       "'speed': 2, 'loop': false, " EVENTS "}}");
    advance(&arm.rig, 2, 0.05);
    assert_near(layer_of(&arm.rig, 0).animation_time, 0.8, 1e-9);
    assert_vec3(hand_of(&arm, 0), 2 + 0.8 * 8, 1, 0, 1e-9);
    advance(&arm.rig, 20, 0.05);
    assert_text(arm.rig.frames, "end@1 a@7 b@7 start@10 ");
    assert_true(status_of(&arm.rig).finished);
    assert_vec3(hand_of(&arm, 0.05), 2, 1, 0, 1e-6);
    put_down(&arm);
}

TEST(a_wrong_animator_for_a_model_says_why) {
    write_arm((const char *const[5]){"slide"});
    sketch_write(&(Sketch){0}, "rock.glb", "'nodes': []");
    assert_refused("{'model': 'gone.glb', 'states': {'a': {}}}", "cannot find the model \"gone.glb\"");
    assert_refused("{'model': 'rock.glb'}", "has no animations");
    assert_refused("{'model': 'arm.glb', 'image': 'hero.png'}", "has no \"image\"");
    assert_refused("{'model': 'arm.glb', 'states': {'slid': {}}}", "did you mean \"slide\"");
    assert_refused("{'model': 'arm.glb', 'clips': {'a': {'animation': 'Slide'}}}",
                   "unknown animation \"Slide\"");
    assert_refused("{'model': 'arm.glb', 'clips': {'slide': {'direction': 'pingpong'}}}",
                   "\"forward\" or in \"reverse\"");
    assert_refused("{'model': 'arm.glb', 'clips': {'slide': {'events': [{'time': 1.1, 'name': 'a'}]}}}",
                   "past the animation's end");
    assert_refused("{'model': 'arm.glb', 'events': [{'frame': 0, 'name': 'a'}]}", "has no \"time\"");
}

TEST(a_file_moves_the_model_that_uses_it_and_no_sprite) {
    Loaded loaded = load_model(write_arm((const char *const[5]){"slide"}));
    DioStore store = {.arena = &loaded.arena};
    DioReporter reporter = {.list = loaded.found};
    const char *path = write_json("a.anim.json", "{'model': 'elsewhere.glb', 'states': {'slide': {}}}");
    assert_non_null(dio_rig_read(&store, loaded.model, path, &reporter));
    assert_null(dio_machine_read(&store, path, &reporter));
    assert_non_null(strstr(dio_diagnostics_get(loaded.found, 0)->message, "a sprite is using it"));
    assert_int_equal(reporter.error_count, 1);
    dio_store_release(&store);
    unload(&loaded);
}

/* The heaviest animation after each of: standing, walking, running, jumping, falling and landing. */
static void assert_walks(const char *const names[5], const char *expected) {
    static const struct {
        double speed, rising;
        bool grounded, jumps;
    } moments[] = {{0, 0, true},        {4, 0, true},   {8, 0, true},
                   {8, 5, false, true}, {8, -5, false}, {4, 0, true}};
    Loaded loaded = load_model(write_arm(names));
    Rig rig = {.set = dio_animators_create()};
    REQUIRE(rig.id = dio_animator_add(
                rig.set, dio_rig_for_walker(&(DioStore){.arena = &loaded.arena}, loaded.model, 4), 0));
    char shown[DIO_COUNT(moments) + 1] = "";
    for (size_t i = 0; i < DIO_COUNT(moments); i++) {
        dio_animator_set_number(rig.set, rig.id, "speed", moments[i].speed);
        dio_animator_set_number(rig.set, rig.id, "verticalSpeed", moments[i].rising);
        dio_animator_set_boolean(rig.set, rig.id, "grounded", moments[i].grounded);
        if (moments[i].jumps) dio_animator_trigger(rig.set, rig.id, "jump");
        advance(&rig, 20, 1.0 / 60);
        assert_near(layer_of(&rig, 0).weight, 1, 0);
        shown[i] = (char)(layer_of(&rig, 0).time > 0 ? '0' + layer_of(&rig, 0).animation : '-');
    }
    assert_string_equal(shown, expected);
    rig_release(&rig);
    unload(&loaded);
}

TEST(a_walker_finds_its_clips_by_their_usual_names) {
    assert_walks((const char *const[5]){"fall", "jump", "sprint", "walk", "idle"}, "432103");
    assert_walks((const char *const[5]){"Runner|Jump_Idle", "Runner|WalkBack", "Runner|Walking",
                                        "Runner|IDLE", "Runner|Jump"},
                 "322442");
    assert_walks((const char *const[5]){"Drunk", "Fox_Run"}, "-11111");
    assert_walks((const char *const[5]){"wave", "spin"}, "000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(keys_step_or_run_straight_and_hold_at_either_end),
        CASE(a_spline_with_the_tangents_of_a_cubic_is_that_cubic),
        CASE(a_rotation_turns_evenly_the_shorter_way),
        CASE(a_pose_goes_from_parent_to_child_now_or_a_moment_ago),
        CASE(turns_of_170_degrees_each_way_blend_to_a_half_turn_at_full_length),
        CASE(a_crossfade_mixes_local_poses_with_the_rest_pose_for_what_a_clip_leaves_alone),
        CASE(after_an_exit_time_the_old_clip_holds_its_last_pose),
        CASE(events_at_times_fire_once_in_order_however_time_is_cut),
        CASE(a_clip_may_be_reversed_and_faster_and_its_events_follow),
        CASE(a_wrong_animator_for_a_model_says_why),
        CASE(a_file_moves_the_model_that_uses_it_and_no_sprite),
        CASE(a_walker_finds_its_clips_by_their_usual_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
