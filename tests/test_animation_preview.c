/* Steering the preview of an animator, and reloading it. */
#include "kinds/animator/preview.h"
#include "support/machines.h"

static const char *state_of(const DioWorld *world) {
    return dio_world_entity(world, 0)->state;
}

static void tap(DioWorld *world, const char *action, int times) {
    for (int i = 0; i < times; i++) {
        REQUIRE(dio_world_set_action(world, action, true) && dio_world_set_action(world, action, false));
        dio_world_step(world);
    }
}

static void click(DioWorld *world, DioBox box) {
    dio_world_set_axis(world, "pointer-x", dio_box_centre(box).x / DIO_PAGE_WIDTH * 2 - 1);
    dio_world_set_axis(world, "pointer-y", 1 - dio_box_centre(box).y / DIO_PAGE_HEIGHT * 2);
    tap(world, dio_action_names[DIO_ACTION_CLICK], 1);
}

static DioBox box_of_state(const DioWorld *world, const char *name) {
    const DioGraph *graph = &((const DioPreview *)world->state)->graph;
    for (size_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].state && strcmp(graph->nodes[i].state->name, name) == 0)
            return graph->nodes[i].box;
    FAIL("no state \"%s\" is shown", name);
}

TEST(keys_change_parameters_and_pause) {
    DioWorld *world = load_level(HERO);
    tap(world, "right", 2);
    assert_string_equal(state_of(world), "run");
    tap(world, "left", 2);
    assert_string_equal(state_of(world), "idle");
    tap(world, "down", 2);
    tap(world, "jump", 1);
    assert_string_equal(state_of(world), "attack");
    tap(world, "pause", 1);
    step_for(world, 2);
    assert_int_equal(dio_world_entity(world, 0)->frame, 0);
    tap(world, "enter", 7); /* 8 steps in all pass 0.12 seconds */
    assert_int_equal(dio_world_entity(world, 0)->frame, 1);
    assert_string_equal(dio_world_event(world, 0)->name, "hit");
    dio_world_destroy(world);
}

TEST(clicks_play_states_and_work_the_rows) {
    DioWorld *world = load_level(HERO);
    click(world, box_of_state(world, "cheer"));
    assert_string_equal(state_of(world), "cheer");
    click(world, dio_row_box(4 + DIO_SETTING_TRANSITIONS));
    click(world, box_of_state(world, "walk"));
    step_for(world, 1);
    assert_string_equal(state_of(world), "walk");
    click(world, dio_row_button(dio_row_box(0), 1));
    click(world, dio_row_button(dio_row_box(0), 1));
    click(world, dio_row_box(4 + DIO_SETTING_TRANSITIONS));
    assert_string_equal(state_of(world), "run");
    dio_world_destroy(world);
}

TEST(a_reload_keeps_the_state_its_time_and_the_parameters) {
    DioWorld *before = load_level(HERO);
    assert_true(dio_world_set_parameter(before, "speed", 1));
    assert_false(dio_world_set_parameter(before, "sped", 1));
    step_for(before, 0.35);
    DioWorld *world = load_level(HERO);
    world->kind->resume(world, before);
    assert_int_equal(dio_world_entity(world, 0)->frame, 4);
    step_for(world, 0.1);
    assert_string_equal(state_of(world), "walk");
    assert_int_equal(dio_world_entity(world, 0)->frame, 5);
    dio_world_destroy(before);
    dio_world_destroy(world);
}

static DioWorld *random_world(Random *random, uint32_t states, uint32_t transitions) {
    DioText text = {0};
    dio_text_print(
        &text,
        "{'image': 'hero.png', 'grid': {'w': 64, 'h': 64}, 'clips': {'a': {'frames': [0]}}, 'states': {");
    for (uint32_t i = 0; i < states; i++) {
        dio_text_print(&text, "%s'state number %u': {'clip': 'a', 'transitions': [", i ? "," : "", i);
        for (uint32_t j = 0; j < transitions; j++)
            dio_text_print(&text, "%s{'to': 'state number %u', 'when': 'time > %u'}", j ? "," : "",
                           random_below(random, states), j);
        dio_text_print(&text, "]}");
    }
    dio_text_print(&text, "}}");
    DioWorld *world = load_level(write_json("random.anim.json", text.bytes));
    dio_text_release(&text);
    return world;
}

TEST(states_never_overlap_or_leave_their_panel_and_those_left_out_are_counted) {
    static const uint32_t sizes[][2] = {{1, 0}, {1, 2}, {2, 3}, {9, 0}, {12, 2}, {20, 1}, {40, 2}, {300, 3}};
    Random random = {1};
    DioDrawList list = {0};
    for (size_t size = 0; size < DIO_COUNT(sizes); size++) {
        DioWorld *world = random_world(&random, sizes[size][0], sizes[size][1]);
        const DioGraph *graph = &((const DioPreview *)world->state)->graph;
        assert_int_equal(graph->node_count + graph->states_left_out, sizes[size][0]);
        assert_int_equal(graph->arrow_count + graph->arrows_left_out, sizes[size][0] * sizes[size][1]);
        for (size_t i = 0; i < graph->node_count; i++) {
            REQUIRE(dio_box_holds(DIO_GRAPH_PANEL, graph->nodes[i].box.min) &&
                    dio_box_holds(DIO_GRAPH_PANEL, graph->nodes[i].box.max));
            for (size_t j = 0; j < i; j++)
                REQUIRE(!dio_boxes_touch(graph->nodes[i].box, graph->nodes[j].box));
        }
        step_for(world, 0.05);
        for (uint32_t side = 1; side <= 4096; side *= 8) {
            dio_draw_begin(&list, side, side);
            world->kind->compose(world, NULL, DIO_SIGHT_WINDOW, &list);
            REQUIRE(dio_draw_end(&list));
        }
        dio_world_destroy(world);
    }
    dio_draw_release(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(keys_change_parameters_and_pause),
        CASE(clicks_play_states_and_work_the_rows),
        CASE(a_reload_keeps_the_state_its_time_and_the_parameters),
        CASE(states_never_overlap_or_leave_their_panel_and_those_left_out_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
