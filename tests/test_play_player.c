/* The player of a terrain scene, and its camera. */
#include "support/playgrounds.h"
#include "support/sketches.h"

static DioVec3 feet(const DioWorld *world) {
    return place_of(dio_world_player(world));
}

static const char *state(const DioWorld *world) {
    return dio_world_player(world)->state;
}

static DioCamera camera_of(const DioWorld *world) {
    DioCamera camera = DIO_CAMERA(.fov = 0);
    dio_world_camera(world, 1, &camera);
    return camera;
}

static DioVec3 eye_of(const DioWorld *world) {
    DioCamera camera = camera_of(world);
    return (DioVec3){camera.position[0], camera.position[1], camera.position[2]};
}

TEST(it_falls_on_the_parabola_and_lands_once) {
    DioWorld *world = playground(LEVEL "<Player pos='0 60 0'/>");
    step_for(world, 1);
    assert_near(feet(world).y, 30, 1e-6);
    assert_int_equal(count_events(world, 1, "land"), 1);
    assert_near(feet(world).y, 0, 0);
    assert_string_equal(state(world), "standing");
    dio_world_destroy(world);
}

TEST(it_jumps_its_jump_height) {
    for (int i = 1; i < 4; i++) {
        DioWorld *world = playground(LEVEL "<Player jump-height='%g'/>", 0.7 * i * i);
        tap(world, "jump");
        double highest = 0;
        for (int step = 0; step < 60; step++, dio_world_step(world))
            highest = dio_max(highest, feet(world).y);
        assert_near(highest, 0.7 * i * i, 0.004);
        dio_world_destroy(world);
    }
}

TEST(it_walks_at_its_speed_away_from_the_camera_and_faces_that_way) {
    DioWorld *world = playground(LEVEL "<Player speed='4'/><OrbitCamera target-yaw='1.5707963268'/>");
    hold_for(world, "forward", 1);
    DioVec3 from = feet(world);
    hold_for(world, "forward", 1);
    assert_vec3(dio_sub3(feet(world), from), -4, 0, 0, 1e-6);
    assert_vec3(object_named(world, "player")->place.z, -1, 0, 0, 1e-6);
    dio_world_set_action(world, "run", true);
    hold_for(world, "right", 1);
    assert_vec3(object_named(world, "player")->velocity, 0, 0, -7.2, 1e-6);
    assert_string_equal(state(world), "running");
    dio_world_destroy(world);
}

TEST(a_jump_counts_just_after_a_ledge_and_just_before_a_landing) {
    for (int late = 0; late < 2; late++) {
        DioWorld *world = playground(LEVEL "<static-part pos='0 4 0' size='2 8 2'/><Player pos='0 8.1 0'/>");
        step_for(world, 0.2);
        dio_world_set_action(world, "right", true);
        while (strcmp(state(world), "falling") != 0 && dio_world_time(world) < 2) dio_world_step(world);
        step_for(world, late ? 0.2 : 0.04);
        tap(world, "jump");
        assert_int_equal(count_events(world, 1, "jump"), !late);
        dio_world_destroy(world);
        world = playground(LEVEL "<Player pos='0 30 0'/>");
        step_for(world, late ? 0.94 : 0.7);
        tap(world, "jump");
        assert_int_equal(count_events(world, 1, "jump"), late);
        dio_world_destroy(world);
    }
}

TEST(it_keeps_to_slopes_of_forty_five_degrees_both_ways_and_slides_off_steeper) {
    for (int solid = 0; solid < 2; solid++)
        for (int degrees = 15; degrees <= 75; degrees += degrees == 45 ? 5 : degrees == 50 ? 25 : 15) {
            DioWorld *world =
                solid ? playground("<static-part size='200 0.1 20' euler='0 0 %d'/><Player pos='0 1.3 0'/>",
                                   degrees)
                      : playground("%s<Player/>", slope(degrees));
            step_for(world, 0.3);
            DioVec3 from = feet(world);
            step_for(world, 0.3);
            if (degrees <= 45) assert_vec3(feet(world), from.x, from.y, from.z, 0.002);
            hold_for(world, "right", 0.6);
            if (degrees > 45) {
                REQUIRE(feet(world).y < from.y - 5);
            } else {
                assert_near(feet(world).x - from.x, 5.3 * 0.6, 0.25);
                dio_world_set_action(world, "run", true);
                dio_world_set_action(world, "left", true);
                for (int i = 0; i < 50; i++) {
                    dio_world_step(world);
                    REQUIRE(dio_play_of(world)->hero.walker.grounded);
                }
            }
            dio_world_destroy(world);
        }
}

TEST(a_cliff_cannot_be_climbed_by_jumping_but_can_be_walked_along) {
    write_profile("cliff.png", (const uint8_t[]){0, 0, 255}, 3);
    DioWorld *world = playground("<Terrain heightmap='cliff.png' world-size='100' max-height='80' "
                                 "height-smoothing='0'/><Player pos='-2 0 0'/>");
    dio_world_set_action(world, "right", true);
    dio_world_set_action(world, "forward", true);
    for (int i = 0; i < 100; i++) {
        dio_world_step(world);
        assert_string_equal(state(world), "walking");
    }
    assert_near(feet(world).z, -2 * 5.3 * sqrt(0.5), 0.3);
    for (int i = 0; i < 40; i++) {
        tap(world, "jump");
        step_for(world, 0.1);
        REQUIRE(feet(world).y < 2.6);
    }
    dio_world_destroy(world);
}

TEST(it_slides_along_a_wall_and_walks_on_a_floor_of_any_size_at_full_speed) {
    for (int size = 40; size < 10000; size *= 10) {
        DioWorld *world = playground("<static-part pos='0 -0.5 0' size='%d 1 %d'/><static-part pos='1 0 0' "
                                     "size='1 9 %d'/><Player pos='0 0.1 0'/>",
                                     size, size, size);
        hold(world, "right", true);
        hold_for(world, "forward", 0.5);
        double from = feet(world).z;
        hold(world, "forward", true);
        for (int i = 0; i < 100; i++) {
            dio_world_step(world);
            assert_string_equal(state(world), "walking");
            assert_near(feet(world).y, 0, 0.01);
        }
        assert_vec3(feet(world), 0.2, 0, from - 2 * 5.3 * sqrt(0.5), 0.03);
        dio_world_destroy(world);
    }
}

TEST(it_climbs_steps_of_thirty_centimetres_and_no_higher) {
    const double speeds[] = {0.6, 5.3, 20};
    for (int i = 0; i < 6; i++) {
        double rise = i % 2 ? 0.38 : 0.3;
        double speed = speeds[i / 2];
        DioWorld *world = playground(
            LEVEL "<Player speed='%g'/><static-part pos='11 0 0' size='20 %g 4'/>"
                  "<static-part pos='11.4 0 0' size='20 %g 4'/><static-part pos='11.8 0 0' size='20 %g 4'/>",
            speed, 2 * rise, 4 * rise, 6 * rise);
        hold_for(world, "right", 0.1 + 3 / speed);
        assert_near(feet(world).y, i % 2 ? 0 : 0.9, 0.01);
        if (i % 2) assert_near(feet(world).x, 0.7, 0.02);
        dio_world_destroy(world);
    }
}

TEST(it_stops_where_rising_land_meets_a_roof) {
    DioWorld *world =
        playground("%s<Player speed='1'/><static-part pos='0 1.85 0' size='40 0.1 9'/>", slope(4));
    hold_for(world, "right", 9);
    assert_near(feet(world).y, 1.8 - 1.5, 0.04);
    hold_for(world, "left", 2);
    REQUIRE(feet(world).y < 0.25);
    dio_world_destroy(world);
}

TEST(it_pushes_light_crates_faster_than_heavy_ones_and_cannot_move_a_tonne) {
    const double masses[] = {1.2, 30, 1000};
    double moved[3];
    for (int i = 0; i < 3; i++) {
        DioWorld *world = playground(
            LEVEL "<Player/><dynamic-part name='crate' size='0.85' pos='1.5 0.425 0' mass='%g'/>", masses[i]);
        step_for(world, 1);
        hold_for(world, "right", 2);
        moved[i] = where(world, "crate").x - 1.5;
        REQUIRE(feet(world).x < where(world, "crate").x - 0.6);
        dio_world_destroy(world);
    }
    REQUIRE(moved[0] > 4 && moved[1] > 1 && moved[1] < 0.8 * moved[0] && moved[2] < 0.02);
}

TEST(kinematic_parts_carry_it_turn_it_round_and_push_it) {
    const char *const parts[] = {
        "pos='0 4.5 0' size='8 1 8' vel='2 1 0'", "pos='0 4.5 0' size='8 1 8' vel='0 -2 0'",
        "pos='0 4.5 0' size='8 1 8' rot-vel='0 0.78539816 0'", "pos='0 1 0' size='1 2 8' vel='3 0 0'"};
    const DioVec3 ends[] = {{7, 7, 0}, {3, 1, 0}, {0, 5, -3}, {6.8, 0, 0}};
    for (int i = 0; i < 4; i++) {
        DioWorld *world = playground(LEVEL "<Player pos='3 5 0'/><kinematic-part %s/>", parts[i]);
        step_for(world, 2);
        assert_vec3(feet(world), ends[i].x, ends[i].y, ends[i].z, 0.16);
        dio_world_destroy(world);
    }
}

TEST(it_is_lifted_out_of_the_ground_and_out_of_a_half_buried_block) {
    DioWorld *world = playground(LEVEL "<Player pos='0 -40 0'/><static-part pos='0 2 0' size='30 5 30'/>");
    step_for(world, 1);
    assert_vec3(feet(world), 0, 4.5, 0, 0.01);
    dio_world_destroy(world);
}

TEST(it_stays_on_the_square_and_is_put_back_if_it_falls_out_of_the_world) {
    DioWorld *world = playground(LEVEL "<Player pos='95 0 0'/>");
    hold_for(world, "right", 3);
    assert_vec3(feet(world), 99.7, 0, 0, 1e-6);
    dio_world_destroy(world);
    world = playground(LEVEL "<Player pos='500 0 0'/>");
    assert_int_equal(count_events(world, 5, "respawn"), 1);
    assert_vec3(feet(world), 99.7, 0, 0, 1e-6);
    dio_world_destroy(world);
    world = playground("<static-part size='4 1 4'/><Player pos='0 1 0'/>");
    hold_for(world, "right", 0.8);
    assert_int_equal(count_events(world, 4, "respawn"), 1);
    assert_vec3(feet(world), 0, 0.5, 0, 0.01);
    dio_world_destroy(world);
}

TEST(it_swims_with_its_head_out_dives_and_wades_ashore) {
    DioWorld *world = playground("%s<Water size='100'/><Player pos='-20 30 0'/>", slope(20));
    assert_int_equal(count_events(world, 6, "splash"), 1);
    assert_string_equal(state(world), "swimming");
    assert_near(feet(world).y, -1.05, 0.05);
    hold_for(world, "down", 1);
    REQUIRE(feet(world).y < -3);
    hold_for(world, "right", 8);
    assert_string_equal(state(world), "walking");
    REQUIRE(feet(world).y > 1);
    dio_world_destroy(world);
}

TEST(it_flies_until_told_to_stop) {
    DioWorld *world = playground(LEVEL);
    tap(world, "fly");
    hold_for(world, "jump", 1);
    step_for(world, 2);
    assert_string_equal(state(world), "flying");
    assert_near(feet(world).y, 5.3 * 2.5, 0.05);
    tap(world, "fly");
    assert_int_equal(count_events(world, 1, "land"), 1);
    dio_world_destroy(world);
}

/* How deep the player's capsule is in an upright post, or a ball, of the scene's one group. */
static double depth_in_group(const DioWorld *world) {
    const DioGroup *group = dio_play_of(world)->scene->groups;
    double deepest = 0;
    for (size_t i = 0; i < group->count; i++) {
        DioAffine place = dio_affine_of(dio_pose_transform(&group->poses[i]));
        if (dio_length3(dio_sub3(place.origin, feet(world))) > 6) continue;
        DioAffine back = dio_affine_inverse(&place);
        for (int j = 0; j <= 9; j++) {
            DioVec3 at = dio_affine_point(&back, dio_along3(feet(world), DIO_UP, 0.3 + 0.1 * j));
            DioVec3 past = {dio_max(fabs(at.x) - 1.5, 0), dio_max(fabs(at.y) - 0.5, 0),
                            dio_max(fabs(at.z) - 1, 0)};
            deepest = dio_max(deepest, 0.3 - (group->choices[i] ? dio_length3(at) - 1.5 : dio_length3(past)));
        }
    }
    return deepest;
}

TEST(a_random_player_is_never_in_the_ground_or_a_fixed_body_nor_is_its_camera_underground) {
    const char *const actions[] = {"forward", "back", "left", "right", "run", "jump", "turn-left", "forward"};
    for (int seed = 0; seed < 8; seed++) {
        DioWorld *world = playground(
            "<Terrain world-size='50' max-height='%d' seed='%d'/><Player pos='0 40 0'/><FollowCamera/>"
            "<SpawnGroup count='160' seed='%d' random-yaw='1' align-to-terrain='%d' base-y-offset='%g' "
            "max-slope-deg='90' "
            "region-min='-25 0 -25' region-max='25 0 25'><static-part size='3 1 2'/><static-part "
            "shape='sphere' size='3'/></SpawnGroup>",
            4 + 3 * seed, seed, seed, seed % 2, 0.25 * seed);
        Random random = {(uint64_t)seed + 1};
        double travelled = 0;
        for (int step = 0; step < 1500; step++) {
            if (step % 5 == 0)
                dio_world_set_action(world, actions[random_below(&random, 8)], random_below(&random, 2));
            dio_world_set_axis(world, "mouse-y", random_between(&random, -5, 5));
            DioVec3 from = feet(world);
            dio_world_step(world);
            travelled += dio_length3(dio_level3(dio_sub3(feet(world), from)));
            REQUIRE(dio_length3(dio_level3(dio_sub3(feet(world), from))) < 1);
            REQUIRE(feet(world).y >= ground_at(world, feet(world)) && fabs(feet(world).x) < 25 &&
                    fabs(feet(world).z) < 25);
            if (depth_in_group(world) > 0.07)
                FAIL("%g deep, with seed %d at step %d", depth_in_group(world), seed, step);
            DioVec3 eye = eye_of(world);
            if (fabs(eye.x) < 25 && fabs(eye.z) < 25) REQUIRE(eye.y > ground_at(world, eye) + 0.2);
        }
        if (travelled < 40) FAIL("it went only %g m with seed %d", travelled, seed);
        dio_world_destroy(world);
    }
}

TEST(the_first_picture_is_of_where_it_will_land_and_then_it_is_kept_in_view) {
    DioWorld *world = playground(LEVEL "<Player pos='5 60 0'/><FollowCamera fov='90'/>");
    assert_vec3(eye_of(world), 5, 1.6 + 6 * sin(0.35), 6 * cos(0.35), 1e-9);
    assert_near(camera_of(world).pitch, -dio_degrees(0.35), 1e-9);
    assert_near(camera_of(world).fov, dio_degrees(2 * atan(16.0 / 9)), 1e-9);
    for (int i = 0; i < 100; i++) {
        dio_world_step(world);
        DioVec3 sight = dio_unit3(dio_sub3(feet(world), eye_of(world)));
        REQUIRE(dio_dot3(sight, dio_gaze(0, dio_radians(camera_of(world).pitch))) > cos(dio_radians(30)));
    }
    dio_world_destroy(world);
}

TEST(the_mouse_turns_the_camera_at_once_and_the_wheel_zooms_within_limits) {
    DioWorld *world = playground(LEVEL "<OrbitCamera min-distance='2' max-distance='9'/>");
    dio_world_set_axis(world, "mouse-x", 90);
    assert_near(camera_of(world).yaw, -90, 1e-9);
    for (int way = -1; way <= 1; way += 2) {
        dio_world_set_axis(world, "wheel", 50 * way);
        step_for(world, 2);
        double distance = way < 0 ? 9 : 2;
        assert_vec3(eye_of(world), -distance * cos(DIO_PI / 6), 1.25 + distance / 2, 0, 1e-6);
    }
    dio_world_destroy(world);
}

TEST(a_follow_camera_swings_behind_and_comes_in_front_of_walls) {
    for (int swings = 0; swings < 2; swings++) {
        DioWorld *world = playground(
            LEVEL "<FollowCamera auto-rotate='%d'/><static-part pos='0 5 3' size='2 10 1'/>", swings);
        step_for(world, 0.1);
        assert_near(eye_of(world).z, 2.3, 0.05);
        hold_for(world, "right", 1);
        REQUIRE(swings ? camera_of(world).yaw < -30 : camera_of(world).yaw == 0);
        dio_world_destroy(world);
    }
}

TEST(a_reload_keeps_the_player_and_the_camera_on_the_new_ground) {
    DioWorld *world = playground(LEVEL "<Player pos='0 60 0'/>");
    dio_world_set_axis(world, "mouse-x", 40);
    hold_for(world, "forward", 3);
    DioWorld *next = playground("<Terrain max-height='0' pos='0 -9 0'/><Player pos='0 60 0'/>");
    next->kind->resume(next, world);
    assert_vec3(feet(next), feet(world).x, -9, feet(world).z, 1e-9);
    assert_near(camera_of(next).yaw, -40, 1e-9);
    assert_near(eye_of(next).y, -9 + 1.25 + 2, 1e-6);
    dio_world_destroy(world);
    dio_world_destroy(next);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(it_falls_on_the_parabola_and_lands_once),
        CASE(it_jumps_its_jump_height),
        CASE(it_walks_at_its_speed_away_from_the_camera_and_faces_that_way),
        CASE(a_jump_counts_just_after_a_ledge_and_just_before_a_landing),
        CASE(it_keeps_to_slopes_of_forty_five_degrees_both_ways_and_slides_off_steeper),
        CASE(a_cliff_cannot_be_climbed_by_jumping_but_can_be_walked_along),
        CASE(it_slides_along_a_wall_and_walks_on_a_floor_of_any_size_at_full_speed),
        CASE(it_climbs_steps_of_thirty_centimetres_and_no_higher),
        CASE(it_stops_where_rising_land_meets_a_roof),
        CASE(it_pushes_light_crates_faster_than_heavy_ones_and_cannot_move_a_tonne),
        CASE(kinematic_parts_carry_it_turn_it_round_and_push_it),
        CASE(it_is_lifted_out_of_the_ground_and_out_of_a_half_buried_block),
        CASE(it_stays_on_the_square_and_is_put_back_if_it_falls_out_of_the_world),
        CASE(it_swims_with_its_head_out_dives_and_wades_ashore),
        CASE(it_flies_until_told_to_stop),
        CASE(a_random_player_is_never_in_the_ground_or_a_fixed_body_nor_is_its_camera_underground),
        CASE(the_first_picture_is_of_where_it_will_land_and_then_it_is_kept_in_view),
        CASE(the_mouse_turns_the_camera_at_once_and_the_wheel_zooms_within_limits),
        CASE(a_follow_camera_swings_behind_and_comes_in_front_of_walls),
        CASE(a_reload_keeps_the_player_and_the_camera_on_the_new_ground),
    };
    return lacks_physics() ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
