/* Bodies in terrain scenes. */
#include "support/playgrounds.h"
#include "support/sketches.h"

TEST(a_body_falls_sixty_metres_a_second_each_second) {
    DioWorld *world = playground(LEVEL FAR_PLAYER
                                 "<dynamic-part name='ball' shape='sphere' pos='0 100 0'/>"
                                 "<dynamic-part name='slow' pos='9 100 0' gravity-scale='0.5' vel='2 0 0'/>");
    assert_near(dio_world_step_seconds(world), 0.02, 0);
    step_for(world, 1);
    /* Each step moves at its final speed, which adds half a step. */
    assert_near(where(world, "ball").y, 100 - 30 * 1 * 1.02, 0.01);
    assert_vec3(where(world, "slow"), 11, 100 - 15 * 1 * 1.02, 0, 0.01);
    dio_world_destroy(world);
}

TEST(damping_slows_by_a_factor_of_e_to_its_power_each_second) {
    DioWorld *world =
        playground(LEVEL FAR_PLAYER
                   "<dynamic-part name='a' pos='0 9 0' gravity-scale='0' vel='10 0 0' linear-damping='2'/>");
    step_for(world, 1);
    assert_near(object_named(world, "a")->velocity.x, 10 * exp(-2), 0.01);
    dio_world_destroy(world);
}

TEST(a_bounce_keeps_the_square_of_the_restitution_of_its_height) {
    for (int floor = 0; floor < 2; floor++) {
        DioWorld *world = playground(
            "%s" FAR_PLAYER "<dynamic-part name='ball' shape='sphere' pos='0 20.5 0' restitution='0.5'/>",
            floor ? "<static-part pos='0 -0.5 0' size='200 1 200'/>" : LEVEL);
        step_for(world, 0.9);
        double highest = 0;
        for (int i = 0; i < 50; i++, dio_world_step(world))
            highest = dio_max(highest, where(world, "ball").y - 0.5);
        assert_near(highest, 5, 0.5);
        dio_world_destroy(world);
    }
}

TEST(fitted_colliders_are_the_scaled_box_with_its_margin) {
    write_box_model();
    /* At a scale of 2 with a margin of 0.1, the box is 4.2 by 6.2 by 2.2, about a centre 3 above the origin.
     */
    DioWorld *world = playground(
        LEVEL FAR_PLAYER "<GLTFDynamic name='box' url='box.glb' pos='0 1 0' scale='2' collider-margin='0.1'/>"
                         "<GLTFDynamic name='sphere' url='box.glb' pos='20 2 0' scale='2' "
                         "collider-margin='0.1' collider-shape='sphere'/>"
                         "<GLTFDynamic name='capsule' url='box.glb' pos='40 1 0' scale='2' "
                         "collider-margin='0.1' collider-shape='capsule'/>"
                         "<GLTFDynamic name='thin' url='box.glb' pos='60 1 0' collider-margin='-0.6' "
                         "body-type='kinematic-position'/>");
    const DioObject *capsule = object_named(world, "capsule");
    const DioObject *thin = object_named(world, "thin");
    assert_vec3(dio_hull_of(capsule->element, &capsule->place).size, 2.2, 6.2, 2.2, 1e-6);
    assert_vec3(dio_hull_of(thin->element, &thin->place).size, 0.8, 1.8, 0.1, 1e-6);
    step_for(world, 0.6);
    assert_near(where(world, "box").y, 0.1, 0.02);
    assert_near(where(world, "capsule").y, 0.1, 0.02);
    assert_near(where(world, "sphere").y, sqrt(4.2 * 4.2 + 6.2 * 6.2 + 2.2 * 2.2) / 2 - 3, 0.02);
    dio_world_destroy(world);
}

static void check_crates(DioWorld *world, double half, double seconds) {
    for (; dio_world_time(world) < seconds; dio_world_step(world))
        for (size_t i = 0; world->step > 0 && dio_world_entity(world, i); i++) {
            DioVec3 at = place_of(dio_world_entity(world, i));
            if ((int32_t)i != world->player && at.y < ground_at(world, at) + half - 0.05)
                FAIL("crate %zu is %g above the ground at step %d", i, at.y - ground_at(world, at),
                     (int)world->step);
        }
    for (size_t i = 0; dio_world_entity(world, i); i++)
        if ((int32_t)i != world->player) assert_string_equal(dio_world_entity(world, i)->state, "resting");
    dio_world_destroy(world);
}

TEST(crates_on_hillsides_come_to_rest_and_never_fall_through) {
    const double heights[] = {-3, 0, 0.425, 5, 300};
    for (int seed = 0; seed < 10; seed++)
        check_crates(playground("<Terrain world-size='120' max-height='%d' seed='%d'/><Player pos='59 0 59'/>"
                                "<SpawnGroup profile='physics-box' count='25' seed='%d' base-y-offset='%g' "
                                "max-slope-deg='90' "
                                "region-min='-58 0 -58' region-max='58 0 58'><dynamic-part "
                                "profile='physics-crate'/></SpawnGroup>",
                                20 + 3 * seed, seed, seed, heights[seed % 5]),
                     0.425, 20);
}

TEST(balls_roll_downhill_and_stop_there) {
    check_crates(
        playground("<Terrain world-size='100' max-height='15'/><SpawnGroup count='12' base-y-offset='2' "
                   "region-min='-45 0 -45' region-max='45 0 45'><dynamic-part shape='sphere'/></SpawnGroup>"),
        0.5, 60);
}

TEST(a_crate_holds_on_forty_degrees_and_ice_slides_as_far_as_the_edge_of_the_land) {
    DioWorld *world =
        playground("%s<dynamic-part name='crate' size='1 0.4 1' euler='0 0 40' pos='0 0.3 9'/>"
                   "<dynamic-part name='ice' size='1 0.4 1' euler='0 0 40' pos='0 0.3 -9' friction='0'/>",
                   slope(40));
    step_for(world, 1);
    assert_near(where(world, "ice").x, -30 * sin(dio_radians(40)) * cos(dio_radians(40)), 0.5);
    step_for(world, 5);
    assert_near(where(world, "crate").x, 0, 0.05);
    assert_near(where(world, "ice").x, -49.3, 0.3);
    REQUIRE(where(world, "ice").y > ground_at(world, where(world, "ice")));
    dio_world_destroy(world);
}

TEST(bodies_rest_on_a_floor_of_any_size) {
    for (int size = 40; size < 10000; size *= 10) {
        DioWorld *world = playground(
            "<static-part pos='0 -0.5 0' size='%d 1 %d'/><Player pos='9 0 9'/><dynamic-part name='box' "
            "pos='0 30 0'/>"
            "<dynamic-part name='sphere' shape='sphere' pos='3 30 0'/>"
            "<dynamic-part name='capsule' shape='capsule' size='1 2 1' euler='0 0 90' pos='7 30 0'/>",
            size, size);
        step_for(world, 4);
        const char *const names[] = {"box", "sphere", "capsule"};
        for (size_t i = 0; i < DIO_COUNT(names); i++) assert_near(where(world, names[i]).y, 0.5, 0.02);
        dio_world_destroy(world);
    }
}

TEST(a_fast_body_does_not_pass_through_a_thin_wall) {
    DioWorld *world = playground(
        LEVEL FAR_PLAYER "<static-part pos='31 10 0' size='0.1 20 20'/>"
                         "<dynamic-part name='shot' shape='sphere' size='0.2' pos='0 9 0' vel='300 0 0'/>");
    step_for(world, 0.5);
    assert_near(where(world, "shot").x, 30.5, 0.5);
    dio_world_destroy(world);
}

TEST(a_stack_rests_and_falls_when_its_base_is_taken) {
    DioWorld *world =
        playground(LEVEL FAR_PLAYER "<dynamic-part name='base' pos='0 0.5 0'/><dynamic-part pos='0 1.5 0'/>"
                                    "<dynamic-part pos='0 2.5 0'/><dynamic-part name='top' pos='0 3.5 0'/>");
    step_for(world, 3);
    assert_string_equal(state_of(world, "top"), "resting");
    assert_vec3(where(world, "top"), 0, 3.5, 0, 0.06);
    REQUIRE(dio_object_remove(object_named(world, "base")));
    step_for(world, 2);
    assert_near(where(world, "top").y, 2.5, 0.06);
    dio_world_destroy(world);
}

TEST(kinematic_parts_carry_and_push_and_their_children_follow) {
    DioWorld *world =
        playground(LEVEL FAR_PLAYER "<kinematic-part name='raft' pos='0 2 0' size='4 0.5 4' vel='2 0.5 "
                                    "0'><PointLight name='lamp' pos='0 1 0'/></kinematic-part>"
                                    "<dynamic-part name='cargo' pos='0 2.75 0'/>"
                                    "<kinematic-part pos='-5 1 20' size='1 2 4' vel='2 0 0'/><dynamic-part "
                                    "name='sleeper' pos='0 0.5 20'/>"
                                    "<kinematic-part pos='0 5 40' rot-vel='0 0.39269908 0'><PointLight "
                                    "name='arm' pos='3 0 0'/></kinematic-part>");
    step_for(world, 4);
    assert_vec3(where(world, "raft"), 8, 4, 0, 1e-6);
    assert_vec3(where(world, "lamp"), 8, 5, 0, 1e-6);
    assert_vec3(where(world, "cargo"), 8, 4.75, 0, 0.12);
    assert_near(where(world, "sleeper").x, 4, 0.1);
    assert_vec3(where(world, "arm"), 0, 5, 37, 1e-5);
    DioDrawList frame = frame_of(world, 0.5);
    assert_vec3(frame.vista.lights.items[0].position, 7.98, 4.995, 0, 1e-6);
    dio_draw_release(&frame);
    dio_world_destroy(world);
}

TEST(a_sensor_tells_of_what_passes_through_it) {
    DioWorld *world = playground(
        LEVEL "<Player/><static-part name='gate' pos='0 1 -4' size='4 2 1' is-sensor='1'/>"
              "<static-part pos='9 5 0' size='4' is-sensor='1'/><dynamic-part name='a' pos='9 9 0'/>");
    assert_int_equal(count_events(world, 0.3, "enter"), 1);
    assert_int_equal(count_events(world, 1, "exit"), 1);
    assert_near(where(world, "a").y, 0.5, 0.02);
    dio_world_set_action(world, "forward", true);
    while (!dio_world_event(world, 0) && dio_world_time(world) < 5) dio_world_step(world);
    REQUIRE(dio_world_event(world, 0));
    assert_string_equal(dio_world_event(world, 0)->name, "enter");
    assert_string_equal(dio_world_entity(world, dio_world_event(world, 0)->entity)->name, "gate");
    assert_near(where(world, "player").z, -3.2, 0.25);
    assert_int_equal(count_events(world, 1, "exit"), 1);
    dio_world_destroy(world);
}

TEST(bodies_float_as_deep_as_their_density_says_or_sink) {
    DioWorld *world = playground(
        LEVEL FAR_PLAYER
        "<Water pos='0 5 0' size='50'/><dynamic-part name='oak' size='2 1 2' pos='0 9 0' mass='3000'/>"
        "<dynamic-part name='stone' pos='9 9 0' mass='2500'/><dynamic-part name='cork' pos='-9 9 0'/>");
    assert_int_equal(count_events(world, 0.6, "splash"), 3);
    step_for(world, 8);
    assert_near(where(world, "oak").y, 5 + 0.5 - 0.75, 0.05);
    assert_near(where(world, "stone").y, 0.5, 0.03);
    assert_near(where(world, "cork").y, 5.1, 0.05);
    assert_string_equal(state_of(world, "cork"), "resting");
    dio_world_destroy(world);
}

TEST(each_land_holds_up_what_is_over_it_and_what_misses_them_all_is_stopped) {
    DioWorld *world = playground(
        LEVEL "<Terrain pos='300 7 0' world-size='50' max-height='0'/>"
              "<dynamic-part name='far' pos='300 20 0'/><dynamic-part name='between' pos='200 20 0'/>");
    assert_int_equal(count_events(world, 4, "lost"), 1);
    assert_near(where(world, "far").y, 7.5, 0.02);
    assert_string_equal(state_of(world, "between"), "lost");
    REQUIRE(dio_object_set_position(object_named(world, "between"), (double[]){9, 9, 9}));
    step_for(world, 1);
    assert_vec3(where(world, "between"), 9, 0.5, 9, 0.02);
    dio_world_destroy(world);
}

TEST(only_the_fixed_bodies_near_what_is_awake_are_made) {
    DioWorld *world = playground(
        "<Terrain world-size='2000' max-height='0'/><SpawnGroup count='100000' region-min='-999 0 -999' "
        "region-max='999 0 999'><static-part size='3 8 3'/></SpawnGroup><dynamic-part name='a' pos='0 -5 "
        "0'/>");
    const DioTerrainPlay *play = dio_play_of(world);
    assert_int_equal(world->entities.count, 2);
    assert_null(play->fixtures);
    DioVec3 post = dio_pose_transform(&play->scene->groups->poses[77777]).position;
    step_for(world, 1);
    assert_int_equal(dio_dynamics_count_at(play->dynamics, post), 0);
    REQUIRE(dio_object_set_position(object_named(world, "a"), (double[]){post.x, 30, post.z}));
    step_for(world, 2);
    assert_near(where(world, "a").y, 4.5, 0.03);
    REQUIRE(dio_dynamics_count_at(play->dynamics, post) > 0);
    step_for(world, 6);
    assert_int_equal(dio_dynamics_count_at(play->dynamics, post), 0);
    REQUIRE(dio_object_apply_impulse(object_named(world, "a"), (double[]){0, 10, 0}));
    step_for(world, 1);
    assert_near(where(world, "a").y, 4.5, 0.03);
    dio_world_destroy(world);
}

TEST(a_large_scene_settles_from_the_player_outwards) {
    DioWorld *world =
        playground("<Terrain world-size='2000' max-height='0'/><SpawnGroup count='1200' base-y-offset='0.6' "
                   "region-min='-999 0 -999' region-max='999 0 999'><dynamic-part/></SpawnGroup>");
    dio_world_step(world);
    double nearest_waiting = HUGE_VAL;
    double furthest_moving = 0;
    for (const DioEntity *entity = world->entities.items;
         entity < world->entities.items + world->entities.count; entity++) {
        double distance = dio_length3(dio_level3(place_of(entity)));
        if (strcmp(entity->state, "waiting") == 0) nearest_waiting = dio_min(distance, nearest_waiting);
        if (strcmp(entity->state, "moving") == 0) furthest_moving = dio_max(distance, furthest_moving);
    }
    REQUIRE(furthest_moving > 0 && furthest_moving <= nearest_waiting && isfinite(nearest_waiting));
    check_crates(world, 0.5, 3);
}

TEST(extreme_but_legal_values_leave_every_position_finite) {
    const char *const oddities[] = {"scale='0'",
                                    "scale='-1 2 -3'",
                                    "scale='1e6'",
                                    "scale='1e-9'",
                                    "size='0'",
                                    "size='1e6 0.001 1'",
                                    "mass='0'",
                                    "mass='1e6'",
                                    "vel='1e6 -1e6 1e6'",
                                    "rot-vel='1e6 1 0'",
                                    "gravity-scale='-1e6'",
                                    "gravity-scale='1e6'",
                                    "friction='1e6' restitution='1e6'",
                                    "linear-damping='1e6' angular-damping='1e6'",
                                    "transform='pos: 1e6 1e6 -1e6'",
                                    "is-sensor='1'",
                                    "shape='capsule' size='0 9 0'",
                                    "shape='sphere' scale='1e6 0 0'",
                                    "shape='capsule' size='9 0 0'"};
    const char *const tags[] = {"dynamic-part", "kinematic-part", "static-part"};
    for (size_t i = 0; i < 3 * DIO_COUNT(oddities); i++) {
        DioWorld *world = playground("<Terrain heightmap='ramp.png' world-size='60'/>%.0s<Water pos='0 25 "
                                     "0'/><Player pos='0 26 0' speed='%s'/>"
                                     "<%s pos='0 26 0' %s><ParticleSystem/></%s><dynamic-part pos='0.3 26 0' "
                                     "%s/><dynamic-part pos='0 28 0'/><NPC/>",
                                     slope(0), i % 2 ? "1e6" : "5", tags[i % 3], oddities[i / 3], tags[i % 3],
                                     oddities[i * 7 % DIO_COUNT(oddities)]);
        hold_for(world, "forward", 1);
        for (size_t j = 0; dio_world_entity(world, j); j++)
            if (!isfinite(dio_length3(place_of(dio_world_entity(world, j)))))
                FAIL("entity %zu, with %s", j, oddities[i / 3]);
        DioDrawList frame = frame_of(world, 0.5);
        REQUIRE(isfinite(dio_length3(frame.vista.lens.eye) + frame.vista.lens.pitch));
        dio_draw_release(&frame);
        dio_world_destroy(world);
    }
}

TEST(thousands_of_bodies_in_one_place_come_out_a_few_at_a_time) {
    DioWorld *world = playground(LEVEL FAR_PLAYER "<SpawnGroup count='5000'><dynamic-part/></SpawnGroup>");
    step_for(world, 0.2);
    int moving = 0;
    for (size_t i = 0; dio_world_entity(world, i); i++)
        moving += strcmp(dio_world_entity(world, i)->state, "moving") == 0;
    assert_in_range(moving, 10, 300);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_body_falls_sixty_metres_a_second_each_second),
        CASE(damping_slows_by_a_factor_of_e_to_its_power_each_second),
        CASE(a_bounce_keeps_the_square_of_the_restitution_of_its_height),
        CASE(fitted_colliders_are_the_scaled_box_with_its_margin),
        CASE(crates_on_hillsides_come_to_rest_and_never_fall_through),
        CASE(balls_roll_downhill_and_stop_there),
        CASE(a_crate_holds_on_forty_degrees_and_ice_slides_as_far_as_the_edge_of_the_land),
        CASE(bodies_rest_on_a_floor_of_any_size),
        CASE(a_fast_body_does_not_pass_through_a_thin_wall),
        CASE(a_stack_rests_and_falls_when_its_base_is_taken),
        CASE(kinematic_parts_carry_and_push_and_their_children_follow),
        CASE(a_sensor_tells_of_what_passes_through_it),
        CASE(bodies_float_as_deep_as_their_density_says_or_sink),
        CASE(each_land_holds_up_what_is_over_it_and_what_misses_them_all_is_stopped),
        CASE(only_the_fixed_bodies_near_what_is_awake_are_made),
        CASE(a_large_scene_settles_from_the_player_outwards),
        CASE(extreme_but_legal_values_leave_every_position_finite),
        CASE(thousands_of_bodies_in_one_place_come_out_a_few_at_a_time),
    };
    return lacks_physics() ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
