/* How the player of `physics` feels to steer. */
#include "support/rigid_levels.h"

static double highest_within(DioWorld *world, int steps) {
    double highest = -HUGE_VAL;
    for (; steps > 0; steps--, dio_world_step(world)) highest = dio_max(highest, feet_of(world).y);
    return highest;
}

TEST(a_jump_is_lower_the_sooner_the_key_is_let_go) {
    DioWorld *world = load_settled(FLOOR PLAYER);
    double last = 1;
    for (int held = 1; held < 50; held += 12) {
        hold(world, "jump", true);
        run_steps(world, held, NULL);
        hold(world, "jump", false);
        double height = highest_within(world, 150);
        REQUIRE(height > last + 0.1 && height < last + 1.2);
        last = height;
    }
    hold(world, "jump", true);
    assert_int_equal(run_steps(world, 400, "jump"), 1);
    dio_world_destroy(world);
}

TEST(a_jump_still_counts_just_after_a_ledge) {
    for (int late = 6; late <= 16; late += 10) {
        DioWorld *world = load_settled(TERRAIN(POINT(0, 0) THEN(10, 0)) PLAYER);
        hold(world, "right", true);
        while (feet_of(world).x < 10) dio_world_step(world);
        run_steps(world, late, NULL);
        assert_near(velocity_of(world, "Player").x, 5, 0.01); /* the corner does not drag it down */
        tap(world, "jump");
        assert_int_equal(run_steps(world, 30, "jump"), late < 10);
        dio_world_destroy(world);
    }
}

TEST(a_jump_pressed_just_before_landing_is_kept) {
    for (int early = 8; early <= 18; early += 10) {
        DioWorld *world = load_scene("physics", FLOOR PLAYER_AT(5, 4.46)); /* 3 units take 0.5 s */
        run_steps(world, 50 - early, NULL);
        tap(world, "jump");
        assert_int_equal(run_steps(world, 50, "jump"), early < 10);
        dio_world_destroy(world);
    }
}

TEST(the_player_neither_slides_where_it_lands_on_a_slope_nor_creeps_in_a_valley) {
    const char *const levels[] = {
        TERRAIN(POINT(0, 0) THEN(10, 2)) PLAYER_AT(5, 9),
        TERRAIN(POINT(0, 7) THEN(10, -7)) PLAYER_AT(5, 9),
        OBJECT("Static", TURNED(5, 0, 9, 1, 40)) PLAYER_AT(5, 9),
        TERRAIN(POINT(0, 4) THEN(5, 0) THEN(10, 4)) PLAYER_AT(5, 9),
    };
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        DioWorld *world = load_settled(levels[i]);
        DioVec2 landed = feet_of(world);
        assert_near(landed.x, 5, 0.06);
        run_steps(world, 1000, NULL);
        assert_near(dio_length(dio_sub(feet_of(world), landed)), 0, 1e-4);
        assert_string_equal(dio_world_player(world)->state, "idle");
        dio_world_destroy(world);
    }
}

TEST(running_and_dashing_over_hills_never_leaves_the_ground_or_loses_speed) {
    DioWorld *world = load_settled(TERRAIN(POINT(0, 0) THEN(20, 0) THEN(26, 4) THEN(31, -1) THEN(36, 2) THEN(
        40, 2) THEN(43, -2) THEN(50, -2) THEN(51, -1.5) THEN(60, -6) THEN(90, 0)) PLAYER);
    const DioRegion *line = actor_named(world, "Terrain")->region;
    hold(world, "right", true);
    hold(world, "run", true);
    run_steps(world, 110, NULL);
    for (int step = 0; feet_of(world).x < 80; step++) {
        if (step % 200 == 100) tap(world, "dash");
        REQUIRE(dio_length(velocity_of(world, "Player")) > 7); /* a step may cut the corner of a valley */
        double nearest = HUGE_VAL;
        for (size_t i = 1; i < line->point_count; i++)
            nearest = dio_min(nearest, distance_to(dio_add(feet_of(world), (DioVec2){0, RADIUS}),
                                                   dio_region_point(line, i - 1), dio_region_point(line, i)));
        assert_near(nearest, RADIUS, 0.05);
    }
    dio_world_destroy(world);
}

/* A floor of short slabs, or a wall of small boxes, after `objects`. */
static DioWorld *load_seams(const char *objects, bool wall) {
    DioText text = {0};
    dio_text_print(&text, "%s", objects);
    for (int i = 0; i < 120; i++)
        dio_text_print(&text,
                       wall ? OBJECT("Static", "'rect':{'x':8,'y':%g,'width':1,'height':%g,'yUp':true}")
                            : OBJECT("Terrain", "'multiline':[{'x':%g,'y':0},{'x':%g,'y':0}]"),
                       i * 0.5, wall ? 0.5 : i * 0.5 + 0.5);
    DioWorld *world = load_settled(dio_text_string(&text));
    dio_text_release(&text);
    return world;
}

TEST(neither_the_player_nor_a_crate_that_it_pushes_catches_on_the_joints_of_slabs) {
    DioWorld *world = load_seams(PLAYER OBJECT("Box", TURNED(14, 0.75, 1.5, 1.5, 0)), false);
    hold(world, "right", true);
    run_steps(world, 400, NULL);
    while (feet_of(world).x < 55) {
        DioVec2 velocity = velocity_of(world, "Player");
        assert_near(velocity.x, 5, 0.1);
        assert_near(feet_of(world).y, 0, 0.002);
        assert_near(centre_of(world, "Box").x - feet_of(world).x, RADIUS + 0.75, 0.03);
        assert_near(centre_of(world, "Box").y, 0.75, 0.02);
    }
    dio_world_destroy(world);
}

TEST(pressing_against_a_wall_changes_nothing_about_a_jump) {
    DioWorld *world = load_seams(FLOOR PLAYER, true);
    hold(world, "right", true);
    run_steps(world, 100, NULL);
    hold(world, "jump", true);
    for (int step = 1; step < 125; step++) {
        dio_world_step(world);
        double time = step * 0.01;
        assert_near(feet_of(world).y, 15.04 * time - GRAVITY / 2 * time * time, 0.06);
        assert_near(feet_of(world).x, 8 - RADIUS, 0.02);
    }
    dio_world_destroy(world);
}

TEST(a_cliff_cannot_be_walked_up_and_a_crevice_can_be_jumped_out_of) {
    DioWorld *world = load_settled(TERRAIN(POINT(0, 0) THEN(15, 0) THEN(19, 10)) PLAYER);
    hold(world, "right", true);
    hold(world, "run", true);
    REQUIRE(highest_within(world, 400) < 0.3);
    dio_world_destroy(world);

    world = load_settled(TERRAIN(POINT(3, 6) THEN(5, 0) THEN(7, 6)) PLAYER_AT(5, 6));
    double wedged = feet_of(world).y;
    hold(world, "jump", true);
    assert_near(highest_within(world, 100) - wedged, 4.7, 0.05);
    dio_world_destroy(world);
}

TEST(a_crate_bears_the_player_and_a_plank_tips_under_it) {
    DioWorld *world = load_settled(FLOOR PLAYER OBJECT("Box", TURNED(12, 0.5, 1, 1, 0)));
    run_steps(world, 200, NULL);
    DioVec2 crate = centre_of(world, "Box");
    REQUIRE(dio_scene_move(world, DIO_THE_PLAYER, crate.x + 0.3 - feet_of(world).x, 5));
    run_steps(world, 500, NULL);
    assert_near(feet_of(world).y, 1, 0.02);
    assert_near(centre_of(world, "Box").x, crate.x, 0.02);
    dio_world_destroy(world);

    world = load_settled(FLOOR PLAYER OBJECT("Static", RECT_UP(14.5, 0, 1, 1))
                             OBJECT("Box", TURNED(15, 1.5, 12, 1, 0)));
    assert_near(actor_named(world, "Box")->shape.angle, 0, 0.01);
    REQUIRE(dio_scene_move(world, DIO_THE_PLAYER, 15.5, 2.5));
    run_steps(world, 200, NULL);
    REQUIRE(actor_named(world, "Box")->shape.angle < -0.1);
    dio_world_destroy(world);
}

TEST(the_player_walks_over_the_teeth_of_a_gear_against_its_turning) {
    DioWorld *world = load_scene("physics", OBJECT("Gear", TURNED(5, -3.5, 7, 7, 0)) PLAYER_AT(6, 1.46));
    hold(world, "left", true);
    run_steps(world, 130, NULL);
    REQUIRE(feet_of(world).x < 3.5);
    dio_world_destroy(world);
}

TEST(a_player_who_starts_in_the_ground_is_lifted_out) {
    DioWorld *world = load_settled(FLOOR OBJECT("Player", RECT_UP(4, 0, 1, 1)));
    assert_near(feet_of(world).y, 0, 0.002);
    dio_world_destroy(world);
}

TEST(nothing_tunnels_through_the_thinnest_wall_or_floor) {
    DioWorld *world = load_scene("physics", OBJECT("Static", RECT_UP(0, -45, 100, 0.0001)) PLAYER_AT(5, 49)
                                                OBJECT("Static", RECT_UP(60, -45, 0.0001, 90)));
    hold(world, "right", true);
    hold(world, "run", true);
    for (int step = 0; step < 900; step++) {
        tap(world, "dash");
        dio_world_step(world);
        REQUIRE(feet_of(world).y > -45.1 && feet_of(world).x < 60 - RADIUS + 0.05);
    }
    assert_near(feet_of(world).x, 60 - RADIUS, 0.05);
    dio_world_destroy(world);
}

int main(void) {
    if (lacks_box2d()) return 0;
    const struct CMUnitTest tests[] = {
        CASE(a_jump_is_lower_the_sooner_the_key_is_let_go),
        CASE(a_jump_still_counts_just_after_a_ledge),
        CASE(a_jump_pressed_just_before_landing_is_kept),
        CASE(the_player_neither_slides_where_it_lands_on_a_slope_nor_creeps_in_a_valley),
        CASE(running_and_dashing_over_hills_never_leaves_the_ground_or_loses_speed),
        CASE(neither_the_player_nor_a_crate_that_it_pushes_catches_on_the_joints_of_slabs),
        CASE(pressing_against_a_wall_changes_nothing_about_a_jump),
        CASE(a_cliff_cannot_be_walked_up_and_a_crevice_can_be_jumped_out_of),
        CASE(a_crate_bears_the_player_and_a_plank_tips_under_it),
        CASE(the_player_walks_over_the_teeth_of_a_gear_against_its_turning),
        CASE(a_player_who_starts_in_the_ground_is_lifted_out),
        CASE(nothing_tunnels_through_the_thinnest_wall_or_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
