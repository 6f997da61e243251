/* The rules of the animator's calls, conditions, events and fades. */
#include "animation/sprites.h"
#include "support/machines.h"

#define CLIPS                                                                                                \
    "'clips': {'a': {'frames': [0, 1], 'fps': 10, 'events': [{'frame': 1, 'name': 'one'}]}, 'b': "           \
    "{'frames': [2, 3], 'fps': 10, 'loop': false}},"
#define PARAMETERS                                                                                           \
    "'parameters': {'x': 3, 'y': -2, 'on': true, 'off': false, 'go': {'type': 'trigger'}, 'held': {'type': " \
    "'trigger', 'hold': 0.3}},"

static Rig rig_when(const char *condition) {
    DioText keys = {0};
    dio_text_print(&keys,
                   CLIPS PARAMETERS "'states': {'a': {'transitions': [{'to': 'b', 'when': '%s'}]}, 'b': {}}",
                   condition);
    Rig rig = rig_from(keys.bytes);
    dio_text_release(&keys);
    return rig;
}

TEST(conditions_follow_the_order_of_operators) {
    static const struct {
        const char *text;
        bool holds;
    } cases[] = {
        {"on || off && off", true},
        {"(on || off) && off", false},
        {"!off == on", true},
        {"!(x > 2)", false},
        {"x > 2 == y < 0", true},
        {"-y == 2", true},
        {"--y == 2", false},
        {"abs(y) <= 2", true},
        {"abs (-x) < 3", false},
        {"x>=3&&y!=-2", false},
        {"x < 3.5e0", true},
        {".5 > y", true},
        {"off == off == on", true},
        {"off == off && off", false},
        {"true != false", true},
        {"finished || go", false},
        {"on == (x == 3 && (off || abs(y) > 1))", true},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        Rig rig = rig_when(cases[i].text);
        advance(&rig, 1, 0);
        if (dio_animator_is_playing(rig.set, rig.id, "b") != cases[i].holds) FAIL("wrong: %s", cases[i].text);
        rig_release(&rig);
    }
}

TEST(time_in_a_condition_is_not_wrapped_and_ten_tenths_are_one) {
    Rig rig = rig_when("time >= 1");
    advance(&rig, 10, 0.1);
    assert_string_equal(status_of(&rig).state, "a");
    advance(&rig, 1, 0.1);
    assert_string_equal(status_of(&rig).state, "b");
    rig_release(&rig);
}

TEST(a_finished_clip_leaves_when_its_condition_comes_true) {
    Rig rig = rig_from(CLIPS PARAMETERS
                       "'states': {'b': {'transitions': [{'to': 'c', 'when': 'off', 'hasExitTime': true}]},"
                       "'c': {'clip': 'b', 'transitions': [{'to': 'a', 'when': 'finished'}]}, 'a': {}}");
    advance(&rig, 9, 0.1);
    dio_animator_set_boolean(rig.set, rig.id, "off", true);
    advance(&rig, 2, 0.1);
    assert_string_equal(status_of(&rig).state, "c");
    advance(&rig, 1, 0.1);
    assert_string_equal(status_of(&rig).state, "a");
    rig_release(&rig);
}

TEST(a_trigger_lasts_until_its_age_exceeds_its_hold) {
    Rig rig = rig_when("false");
    int32_t go = dio_machine_find_parameter(rig.machine, "go");
    int32_t held = dio_machine_find_parameter(rig.machine, "held");
    assert_true(dio_animator_set(rig.set, rig.id, go, 1) && dio_animator_trigger(rig.set, rig.id, "held"));
    dio_animator_pause(rig.set, rig.id);
    advance(&rig, 1, 9);
    dio_animator_resume(rig.set, rig.id);
    assert_true(dio_animator_get(rig.set, rig.id, go) == 1);
    for (int update = 1; update <= 4; update++) {
        advance(&rig, 1, 0.1);
        assert_true(dio_animator_get(rig.set, rig.id, go) == 0);
        assert_true(dio_animator_get(rig.set, rig.id, held) == (update <= 3));
    }
    assert_true(dio_animator_trigger(rig.set, rig.id, "held") && dio_animator_reset(rig.set, rig.id, "held"));
    assert_true(dio_animator_get(rig.set, rig.id, held) == 0);
    rig_release(&rig);
}

TEST(any_state_comes_first_and_skips_its_own_target_unless_told) {
    Rig rig = rig_from(
        CLIPS PARAMETERS
        "'any': [{'to': 'a', 'when': 'go', 'self': true}, {'to': 'b', 'when': 'off'}],"
        "'states': {'a': {'transitions': [{'to': 'c', 'when': 'off'}]}, 'b': {}, 'c': {'clip': 'b'}}");
    dio_animator_trigger(rig.set, rig.id, "go");
    advance(&rig, 1, 0.01);
    dio_animator_set_boolean(rig.set, rig.id, "off", true);
    advance(&rig, 3, 0.01);
    assert_text(rig.all, "a:enter a:exit a:enter a:exit b:enter ");
    rig_release(&rig);
}

TEST(at_speed_zero_time_stops_but_conditions_are_tested) {
    Rig rig = rig_when("x > 5");
    assert_true(dio_animator_set_speed(rig.set, rig.id, 0));
    advance(&rig, 2, 1);
    dio_animator_set_number(rig.set, rig.id, "x", 6);
    advance(&rig, 1, 1);
    assert_text(rig.all, "a:enter a:exit b:enter ");
    assert_near(status_of(&rig).time + status_of(&rig).blend_weight, 0, 0);
    rig_release(&rig);
}

TEST(play_cuts_restarts_and_unpauses) {
    Rig rig = rig_when("on");
    advance(&rig, 1, 0.05);
    dio_animator_pause(rig.set, rig.id);
    assert_true(dio_animator_play(rig.set, rig.id, "b"));
    DioAnimatorStatus status = status_of(&rig);
    assert_true(status.time == 0 && status.blend_weight == 1 && !status.paused);
    assert_string_equal(status.previous, "b");
    advance(&rig, 1, 0.05);
    assert_text(rig.all, "a:enter a:exit b:enter b:exit b:enter ");
    rig_release(&rig);
}

TEST(a_wrong_call_changes_nothing) {
    Rig rig = rig_when("x != 3 || off || go");
    assert_false(dio_animator_play(rig.set, rig.id, "c") || dio_animator_play(rig.set, rig.id, NULL));
    assert_false(dio_animator_set_speed(rig.set, rig.id, -1) || dio_animator_set_speed(rig.set, rig.id, NAN));
    assert_false(dio_animator_set_number(rig.set, rig.id, "off", 1) ||
                 dio_animator_set_number(rig.set, rig.id, "x", HUGE_VAL));
    assert_false(dio_animator_set_boolean(rig.set, rig.id, "go", true) ||
                 dio_animator_trigger(rig.set, rig.id, "nope"));
    assert_false(dio_animator_set(rig.set, rig.id, -1, 1) || dio_animator_set(rig.set, rig.id, 3, 0.5));
    assert_false(dio_animators_update(rig.set, -1) || dio_animators_update(rig.set, HUGE_VAL));
    advance(&rig, 1, 0.05);
    assert_true(dio_animator_is_playing(rig.set, rig.id, "a"));
    assert_near(status_of(&rig).time, 0.05, 1e-12);
    rig_release(&rig);
}

TEST(a_removed_animator_is_never_confused_with_the_next) {
    Rig rig = rig_when("false");
    DioAnimator old = rig.id;
    rig.id = dio_animator_add(rig.set, rig.machine, 8);
    dio_animator_play(rig.set, rig.id, "b");
    assert_true(dio_animator_remove(rig.set, old));
    DioAnimator fresh = dio_animator_add(rig.set, rig.machine, 9);
    assert_false(dio_animator_remove(rig.set, old) || dio_animator_pause(rig.set, old) ||
                 dio_animator_pause(rig.set, 0));
    assert_false(dio_animator_is_playing(rig.set, old, "a"));
    assert_true(dio_animator_is_playing(rig.set, fresh, "a") &&
                dio_animator_is_playing(rig.set, rig.id, "b"));
    rig_release(&rig);
}

/* Entity 7 removes itself at its first frame event, and makes entity 8 play. */
static void meddle(const DioAnimationEvent *event, void *user) {
    Rig *rig = user;
    if (event->type != DIO_ANIMATION_FRAME) return;
    dio_text_print(&rig->frames, "%d:%s:%u ", (int)event->entity, event->state, event->frame);
    if (event->entity != 7) return;
    assert_near(status_of(rig).time, 0.5, 1e-9); /* all have advanced by now */
    assert_false(dio_animators_update(rig->set, 1));
    assert_true(dio_animator_remove(rig->set, event->animator) && dio_animator_play(rig->set, rig->id, "b"));
    for (int i = 0; i < 100; i++) assert_true(dio_animator_add(rig->set, rig->machine, 9));
}

TEST(a_listener_may_play_add_and_remove) {
    Rig rig = rig_when("false");
    rig.id = dio_animator_add(rig.set, rig.machine, 8);
    dio_animators_listen(rig.set, meddle, &rig);
    assert_true(dio_animators_update(rig.set, 0.5));
    assert_text(rig.frames, "7:a:1 8:a:1 8:a:1 8:a:1 ");
    assert_string_equal(status_of(&rig).state, "b");
    rig_release(&rig);
}

static bool on_third_call(uint64_t entity, void *calls) {
    assert_int_equal(entity, 7);
    return ++*(int *)calls == 3;
}

TEST(a_callback_is_asked_once_an_update_whether_from_a_file_or_a_plan) {
    int calls = 0;
    const char *long_name = "a_name_of_more_than_thirty_one_bytes_is_never_cut";
    const DioClipPlan clips[] = {
        DIO_CLIP_PLAN(.name = "a", .frames = &(DioRectangle){0, 0, 8, 8}, .frame_count = 1),
        DIO_CLIP_PLAN(.name = long_name, .frames = &(DioRectangle){8, 0, 8, 4}, .frame_count = 1)};
    DioTransitionPlan transition =
        DIO_TRANSITION_PLAN(.from = "a", .to = long_name, .condition = on_third_call, .user = &calls,
                            .cut = true);
    const char *path = write_json("c.anim.json", "{'image': 'hero.png', 'grid': {'w': 8, 'h': 4}," CLIPS
                                                 "'any': [{'to': 'b', 'when': '@third', 'blendTime': 0}]}");
    DioMachine *machines[] = {
        dio_machine_create(DIO_MACHINE_PLAN(.clips = clips, .clip_count = 2, .transitions = &transition,
                                            .transition_count = 1),
                           NULL),
        dio_machine_load(
            path,
            DIO_MACHINE_OPTIONS(.conditions = &(DioNamedCondition){"third", on_third_call, &calls},
                                .condition_count = 1),
            NULL)};
    for (size_t i = 0; i < 2; i++) {
        Rig rig = rig_of(machines[i]);
        calls = 0;
        advance(&rig, 4, 0.01);
        assert_int_equal(calls, 3);
        assert_string_equal(status_of(&rig).state, i ? "b" : long_name);
        assert_near(status_of(&rig).time, 0.02, 1e-12);
        DioAnimationLayer layer = layer_of(&rig, 0);
        assert_true(layer.weight == 1 && layer.area.x == (i ? 16 : 8) && layer.area.height == 4 &&
                    !layer.image == !i);
        rig_release(&rig);
    }
}

TEST(a_state_with_no_clip_keeps_the_last_picture_and_counts_as_finished) {
    Rig rig = rig_from(
        CLIPS
        "'states': {'a': {'transitions': [{'to': 'rest', 'when': 'time > 0.1'}]}, 'rest': {'clip': null}}");
    for (int update = 1; update < 20; update++) {
        advance(&rig, 1, 0.06);
        if (update > 2)
            assert_true(status_of(&rig).finished && status_of(&rig).frame == 1 &&
                        layer_of(&rig, 0).area.x == 64);
    }
    assert_text(rig.all, "a:enter a:one a:exit rest:enter ");
    rig_release(&rig);
}

TEST(a_fading_clip_plays_on_but_fires_nothing) {
    Rig rig =
        rig_from(CLIPS "'blendTime': 1, 'states': {'a': {'transitions': [{'to': 'b'}]}, 'b': {'speed': 0}}");
    for (uint32_t update = 1; update < 10; update++) {
        advance(&rig, 1, 0.1);
        assert_int_equal(layer_of(&rig, 1).frame, update % 2);
        assert_near(layer_of(&rig, 0).weight, update * 0.1, 1e-9);
    }
    assert_text(rig.frames, "");
    rig_release(&rig);
}

/* Each state gives way after 0.3 of its fade, so the shares are 0.3, 0.3 * 0.7, 0.3 * 0.7 * 0.7 and so on. */
TEST(many_interruptions_keep_the_heaviest_and_always_add_up_to_one) {
    Rig rig = rig_from("'blendTime': 1, 'clips': {'a': {'frames': [0]}, 'b': {'frames': [1]}, 'c': "
                       "{'frames': [2]}, 'd': {'frames': [3]},"
                       "'e': {'frames': [4]}, 'f': {'frames': [5]}}, 'states': {'a': {'transitions': [{'to': "
                       "'b'}]}, 'b': {'transitions': [{'to': 'c'}]},"
                       "'c': {'transitions': [{'to': 'd'}]}, 'd': {'transitions': [{'to': 'e'}]}, 'e': "
                       "{'transitions': [{'to': 'f'}]}, 'f': {}}");
    for (size_t update = 1; update <= 5; update++) {
        advance(&rig, 1, 0.3);
        DioFrameShare shares[DIO_MOST_SHARES];
        size_t count = dio_animator_shares(rig.set, rig.id, shares);
        assert_int_equal(count, update < 4 ? update + 1 : 4);
        double sum = 0;
        for (size_t i = 0; i < count; i++) sum += shares[i].weight;
        assert_near(sum, 1, 1e-6);
    }
    static const char *const kept[] = {"f", "e", "d", "c", "a"}; /* "b" had 0.1029 against 0.2401 for "a" */
    for (size_t i = 0; i < DIO_COUNT(kept); i++) assert_string_equal(layer_of(&rig, i).clip, kept[i]);
    assert_near(layer_of(&rig, 4).weight, 0.7 * 0.2401 / (1 - 0.1029), 1e-9);
    rig_release(&rig);
}

TEST(a_grid_has_a_margin_and_spacing) {
    Rig rig = rig_of(load_machine(
        write_json("g.anim.json", "{'image': 'hero.png', 'grid': {'w': 100, 'h': 50, 'margin': 3, 'spacing': "
                                  "2}, 'pivot': [0.25, 0.5], 'clips': {'a': {'frames': [7]}}}")));
    DioAnimationLayer layer = layer_of(&rig, 0); /* 3 + 5 * 100 + 4 * 2 = 511, so a row has five */
    assert_true(layer.area.x == 3 + 2 * 102 && layer.area.y == 3 + 52 && layer.pivot[0] == 0.25 &&
                layer.image->width == 512);
    assert_true(dio_machine_is_still(rig.machine));
    rig_release(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(conditions_follow_the_order_of_operators),
        CASE(time_in_a_condition_is_not_wrapped_and_ten_tenths_are_one),
        CASE(a_finished_clip_leaves_when_its_condition_comes_true),
        CASE(a_trigger_lasts_until_its_age_exceeds_its_hold),
        CASE(any_state_comes_first_and_skips_its_own_target_unless_told),
        CASE(at_speed_zero_time_stops_but_conditions_are_tested),
        CASE(play_cuts_restarts_and_unpauses),
        CASE(a_wrong_call_changes_nothing),
        CASE(a_removed_animator_is_never_confused_with_the_next),
        CASE(a_listener_may_play_add_and_remove),
        CASE(a_callback_is_asked_once_an_update_whether_from_a_file_or_a_plan),
        CASE(a_state_with_no_clip_keeps_the_last_picture_and_counts_as_finished),
        CASE(a_fading_clip_plays_on_but_fires_nothing),
        CASE(many_interruptions_keep_the_heaviest_and_always_add_up_to_one),
        CASE(a_grid_has_a_margin_and_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
