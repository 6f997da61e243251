/* The rule set `physics` with hostile shapes, odd steps and huge levels. */
#include "support/rigid_levels.h"

#include <time.h>

#define EXAMPLE "examples/physics/level.json"
static const char *const every_action[] = {"right", "left",  "jump",        "run", "dash",
                                           "fire",  "click", "right-click", NULL};

static void check_finite(DioWorld *world, void *context) {
    (void)context;
    REQUIRE(dio_scene_is_live(scene_of(world)));
    for (size_t i = 0; dio_world_entity(world, i); i++)
        REQUIRE(isfinite(dio_world_entity(world, i)->position[0] + dio_world_entity(world, i)->position[1]));
}

static void expect_message_or_game(const char *objects) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_scene(level_text("physics", "", objects), NULL, found);
    if (world) play_at_random(world, 1, 100, every_action, check_finite, NULL);
    if (!world) assert_string_equal(dio_diagnostics_get(found, 0)->code, "limit");
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

TEST(a_shape_of_any_size_anywhere_gives_a_message_or_a_game) {
    static const char *const categories[] = {"Static", "Gear", "Box", "Slime"};
    static const double shapes[][5] = {
        {6, 1, 1e-4, 1, 0},        {6, 1, 1e-4, 1e-4, 10}, {6, 1, 1e-30, 250, 45}, {6, 1, 250, 1e-4, 1e30},
        {6, 1, 250, 250, 3},       {6, 1, 1e8, 1e8, 30},   {6, 1, 1e30, 1, 0},     {1e30, 1, 1, 1, 0},
        {6, -3e38, 3e38, 3e38, 7}, {9e8, 9e8, 1, 1, 0}};
    char objects[512];
    for (size_t i = 0; i < DIO_COUNT(categories); i++)
        for (size_t j = 0; j < DIO_COUNT(shapes); j++) {
            const double *shape = shapes[j];
            snprintf(objects, sizeof objects,
                     FLOOR PLAYER OBJECT(
                         "%s", "'rotRect':{'cx':%g,'cy':%g,'width':%g,'height':%g,'angle':%g,'yUp':true}"),
                     categories[i], shape[0], shape[1], shape[2], shape[3], shape[4]);
            expect_message_or_game(objects);
        }
    expect_message_or_game(FLOOR PLAYER_AT(1e30, 5));
    expect_message_or_game(FLOOR PLAYER_AT(-9e8, 9e8));
    expect_message_or_game(PLAYER TERRAIN(POINT(-1e30, 0) THEN(1e30, 0)));
}

TEST(terrain_that_doubles_back_or_is_very_long_or_short_still_bears_the_player) {
    const char *const levels[] = {
        PLAYER TERRAIN(POINT(0, -0.5) THEN(10, -0.5) THEN(0, -0.5) THEN(10, -0.5)),
        PLAYER TERRAIN(POINT(0, 0) THEN(5, 0) THEN(5.0000001, 0) THEN(10, 0))
            TERRAIN(POINT(0, 0) THEN(1e-30, 0)),
        PLAYER TERRAIN(POINT(-9e8, 0) THEN(8e8, 0)),
        PLAYER_AT(9e8, 3) TERRAIN(POINT(0, 0) THEN(1e9, 0)),
    };
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        DioWorld *world = load_settled(levels[i]);
        assert_near(feet_of(world).y, 0, 0.002);
        double start = feet_of(world).x;
        hold(world, "right", true);
        run_steps(world, 49, NULL);
        assert_near(feet_of(world).x - start, 20 / PLAYER_MASS * 0.49 * 0.49 / 2, 0.02);
        dio_world_destroy(world);
    }
}

TEST(a_program_may_fling_the_player_or_a_solid_anywhere) {
    DioWorld *world = load_settled(FLOOR PLAYER OBJECT("Box", RECT_UP(9, 0, 1, 1)));
    size_t solid = 0;
    REQUIRE(dio_scene_add(world, DIO_SCENE_ENTITY(.rect = {0, -1e30, 1e30, 1e30}, .solid = true), &solid));
    run_steps(world, 5, NULL);
    REQUIRE(dio_scene_move(world, solid, 1e30, 1) && dio_scene_move(world, DIO_THE_PLAYER, 1e38, 1e30));
    play_at_random(world, 1, 50, every_action, check_finite, NULL);
    dio_world_destroy(world);
}

TEST(the_game_is_the_same_at_any_length_of_step) {
    static const char *const keys[] = {"'dt':0.0001", "'dt':0.003", "'dt':0.0625", "'dt':1"};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        DioWorld *world =
            try_with_keys(keys[i], FLOOR PLAYER_AT(5, 3) OBJECT("Box", RECT_UP(18, 0, 2, 2)), NULL);
        REQUIRE(world);
        int second = (int)lround(1 / dio_world_step_seconds(world));
        run_steps(world, second, NULL);
        hold(world, "right", true);
        hold(world, "jump", true);
        run_steps(world, second, NULL);
        assert_near(feet_of(world).x, 5 + 5 - 5 * 5 / (2 * 20 / PLAYER_MASS), 0.03);
        assert_near(feet_of(world).y, 15.04 - GRAVITY / 2, 0.05);
        assert_near(centre_of(world, "Box").y, 1, 0.02);
        dio_world_destroy(world);
    }
}

TEST(the_bridge_refuses_what_the_solver_could_not_bear) {
    DioPhysics *physics = dio_physics_create(&(DioPhysicsDef){{0, -10}});
    const DioBodyDef body = {DIO_BODY_DYNAMIC};
    const DioShapeDef box = {DIO_BOX_SHAPE, 1, 1, .density = 1};
    const DioShapeDef bad[] = {
        {DIO_BOX_SHAPE, 0, 1, .density = 1},       {DIO_CIRCLE_SHAPE, NAN, .density = 1},
        {DIO_BOX_SHAPE, 1e30, 1, .density = 1},    {DIO_BOX_SHAPE, 1, 1, .density = 0},
        {DIO_CAPSULE_SHAPE, 2, 1, .density = 1},   {DIO_BOX_SHAPE, 1, 1, {9e4, 0}, .density = 1},
        {DIO_BOX_SHAPE, 1, 1, {0, 0}, HUGE_VAL, 1}};
    for (size_t i = 0; i < DIO_COUNT(bad); i++)
        assert_int_equal(dio_body_create(physics, &body, &bad[i], 1).index, 0);
    assert_int_equal(dio_body_create(physics, &(DioBodyDef){.state.position = {NAN, 0}}, &box, 1).index, 0);
    DioBodyId old = dio_body_create(physics, &body, &box, 1);
    dio_body_destroy(physics, old);
    DioBodyId id = dio_body_create(physics, &body, &box, 1);
    DioBodyState state;
    assert_false(dio_body_get_state(physics, old, &state));
    dio_body_set_velocity(physics, id, (DioVec2){NAN, 1e300});
    dio_body_apply_impulse(physics, id, (DioVec2){HUGE_VAL, 0}, (DioVec2){0});
    assert_false(dio_physics_step(physics, NAN));
    assert_true(dio_physics_step(physics, 0.001) && dio_body_get_state(physics, id, &state));
    assert_near(state.position.y, DIO_PHYSICS_TOP_SPEED * 0.001, 1e-3);
    dio_physics_destroy(physics);
}

#define AWAY_LEVEL                                                                                           \
    FLOOR PLAYER OBJECT("Gear", TURNED(-9, 9, 4, 4, 0)) OBJECT("Box", TURNED(-20, 30, 1, 2, 20))             \
        OBJECT("Slime", TURNED(-30, 1, 1, 1, 0)) OBJECT("Slime", "'name':'top'," TURNED(-29.5, 3, 1, 1, 0))

TEST(what_sleeps_and_wakes_goes_on_as_it_was) {
    DioWorld *worlds[2];
    for (int away = 0; away < 2; away++) {
        DioWorld *world = worlds[away] = load_scene("physics", AWAY_LEVEL);
        run_steps(world, 50, NULL);
        if (away) {
            dio_scene_aim(scene_of(world), (DioVec2){288, 0});
            REQUIRE(dio_scene_move(world, DIO_THE_PLAYER, 295, 0));
            run_steps(world, 300, NULL);
            assert_false(actor_named(world, "Gear")->awake || actor_named(world, "Box")->awake);
            dio_scene_aim(scene_of(world), (DioVec2){0, 0});
            REQUIRE(dio_scene_move(world, DIO_THE_PLAYER, -295, 0));
        }
        run_steps(world, 50, NULL);
    }
    static const char *const names[] = {"Gear", "Box", "Slime", "top"};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        assert_near(dio_length(dio_sub(centre_of(worlds[0], names[i]), centre_of(worlds[1], names[i]))), 0,
                    0.01);
        assert_near(actor_named(worlds[0], names[i])->shape.angle,
                    actor_named(worlds[1], names[i])->shape.angle, 0.002);
    }
    dio_world_destroy(worlds[0]);
    dio_world_destroy(worlds[1]);
}

static DioWorld *load_long_level(int count) {
    DioText text = {0};
    dio_text_print(
        &text,
        "{'game':'physics','categories':['Player','Terrain','Static','Gear','Box'],'scene':{" RECT_UP(
            0, -20, 1e6,
            40) ",'pixelUnitSize':{'x':16,'y':16},'dt':0.01},'objects':[{'category':0," RECT_UP(4, 1, 1,
                                                                                                1) "}");
    for (int i = 1; i < count; i++) {
        int x = i / 4 * 8;
        if (i % 4 == 1)
            dio_text_print(&text, ",{'category':1,'multiline':[{'x':%d,'y':0},{'x':%d,'y':0}]}", x, x + 8);
        if (i % 4 != 1)
            dio_text_print(&text, ",{'category':%d,'rect':{'x':%d,'y':%d,'width':%d,'height':2,'yUp':true}}",
                           i % 4 ? i % 4 : 4, x,
                           i % 4 == 2 ? -9
                           : i % 4    ? 9
                                      : -7,
                           i % 4 == 2 ? 8 : 2);
    }
    dio_text_print(&text, "]}");
    DioWorld *world = try_scene(dio_text_string(&text), NULL, NULL);
    REQUIRE(world);
    dio_text_release(&text);
    hold(world, "right", true);
    hold(world, "run", true);
    return world;
}

/* The two take turns, and each counts its best lap, so that a busy machine slows neither alone. */
TEST(a_level_of_100000_objects_steps_as_fast_as_one_of_10000) {
    DioWorld *worlds[] = {load_long_level(10000), load_long_level(100000)};
    double best[] = {HUGE_VAL, HUGE_VAL};
    for (int lap = 0; lap < 40; lap++) {
        clock_t start = clock();
        run_steps(worlds[lap % 2], 80, NULL);
        best[lap % 2] = dio_min(best[lap % 2], (double)(clock() - start));
    }
    printf("%.0f and %.0f microseconds a step\n", best[0] / 80 * 1e6 / CLOCKS_PER_SEC,
           best[1] / 80 * 1e6 / CLOCKS_PER_SEC);
    REQUIRE(best[1] < 1.5 * best[0]);
    for (int i = 0; i < 2; i++) {
        assert_near(feet_of(worlds[i]).x, 4.5 + 16 * 10 - 10 * 10 / (2 * 20 / PLAYER_MASS), 0.1);
        dio_world_destroy(worlds[i]);
    }
}

TEST(the_same_input_gives_the_same_game) {
    DioWorld *worlds[] = {load_level(EXAMPLE), load_level(EXAMPLE)};
    for (int i = 0; i < 2; i++) play_at_random(worlds[i], 5, 1500, every_action, check_finite, NULL);
    for (size_t i = 0; dio_world_entity(worlds[0], i); i++)
        assert_memory_equal(dio_world_entity(worlds[0], i)->position,
                            dio_world_entity(worlds[1], i)->position, sizeof(double[3]));
    dio_world_destroy(worlds[0]);
    dio_world_destroy(worlds[1]);
}

int main(void) {
    if (lacks_box2d()) return 0;
    const struct CMUnitTest tests[] = {
        CASE(a_shape_of_any_size_anywhere_gives_a_message_or_a_game),
        CASE(terrain_that_doubles_back_or_is_very_long_or_short_still_bears_the_player),
        CASE(a_program_may_fling_the_player_or_a_solid_anywhere),
        CASE(the_game_is_the_same_at_any_length_of_step),
        CASE(the_bridge_refuses_what_the_solver_could_not_bear),
        CASE(what_sleeps_and_wakes_goes_on_as_it_was),
        CASE(a_level_of_100000_objects_steps_as_fast_as_one_of_10000),
        CASE(the_same_input_gives_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
