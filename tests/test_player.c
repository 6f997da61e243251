/* The player's body, doors and lifts, driven through the public input. */
#include "support/cameras.h"

/* A corridor of three sectors from x = 0 to 12. The middle one, from 4 to 6, has the keys given. */
static DioWorld *corridor(const char *middle, const char *portal, double far_floor) {
    DioText text = {0};
    dio_text_print(
        &text,
        "player = {x = 2, y = 2, z = 1.5}\nthings.box = {texture = '-', solid = true}\n"
        "[[sectors]]\nname = 'main'\nfloor = {texture = '-'}\nceiling = {z = 5, texture = '-'}\n"
        "loops = [{name = 'border', v = [0,0, 4,0, 4,4, 0,4], walls = [{texture = '-'}, {next = 'middle', "
        "texture = '-' %s}, {texture = '-'}, {texture = '-'}]}]\n"
        "[[sectors]]\nname = 'middle'\n%s\n"
        "loops = [{name = 'border', v = [4,0, 6,0, 6,4, 4,4], walls = [{texture = '-'}, {next = 'far', "
        "texture = '-'}, {texture = '-'}, {next = 'main', texture = '-'}]}]\n"
        "[[sectors]]\nname = 'far'\nfloor = {z = %g, texture = '-'}\nceiling = {z = 5, texture = '-'}\n"
        "loops = [{name = 'border', v = [6,0, 12,0, 12,4, 6,4], walls = [{texture = '-'}, {texture = '-'}, "
        "{texture = '-'}, {next = 'middle', texture = '-'}]}]\n",
        portal, middle, far_floor);
    DioWorld *world = load_text(text.bytes);
    dio_text_release(&text);
    return world;
}
#define FLATS(floor, ceiling)                                                                                \
    "floor = {z = " #floor ", texture = '-'}\nceiling = {z = " #ceiling ", texture = '-'}\n"

static void hold(DioWorld *world, const char *action, double seconds) {
    REQUIRE(dio_world_set_action(world, action, true));
    step_for(world, seconds);
    dio_world_set_action(world, action, false);
}

static void expect_eye(const DioWorld *world, const char *sector, double x, double y, double z) {
    const DioEntity *player = dio_world_player(world);
    assert_string_equal(player->sector, sector);
    assert_near(player->position[0], x, 2e-3);
    assert_near(player->position[1], y, 2e-3);
    assert_near(player->position[2], z, 2e-3);
}

static const DioEntity *entity_named(const DioWorld *world, const char *name) {
    for (size_t i = 0; dio_world_entity(world, i); i++)
        if (strcmp(dio_world_entity(world, i)->name, name) == 0) return dio_world_entity(world, i);
    FAIL("no entity \"%s\"", name);
}

TEST(walking_covers_the_level_s_speed_and_stops_a_radius_from_the_wall) {
    DioWorld *world = corridor(FLATS(0, 5), "", 0);
    hold(world, "forward", 1);
    step_for(world, 1); /* what was lost speeding up is made good slowing down */
    expect_eye(world, "far", 2 + 4.5, 2, 1.5);
    hold(world, "forward", 2);
    expect_eye(world, "far", 11.7, 2, 1.5);
    dio_world_destroy(world);
}

TEST(a_slanted_walk_slides_along_the_wall_and_past_its_joints_into_the_corner) {
    DioWorld *world = corridor(FLATS(0, 5), "", 0);
    dio_world_set_axis(world, "mouse-x", 45);
    hold(world, "forward", 4);
    expect_eye(world, "far", 11.7, 3.7, 1.5);
    dio_world_destroy(world);
}

TEST(a_low_step_is_climbed_and_a_high_one_takes_a_jump) {
    DioWorld *world = corridor(FLATS(0.6, 5), "", 1.5);
    hold(world, "forward", 2);
    expect_eye(world, "middle", 5.7, 2, 2.1);
    dio_world_set_action(world, "forward", true);
    hold(world, "jump", 0.1);
    step_for(world, 3);
    expect_eye(world, "far", 11.7, 2, 3);
    dio_world_destroy(world);
}

TEST(a_jump_rises_by_the_level_s_height_unless_the_ceiling_is_in_the_way) {
    static const char *const rooms[] = {FLATS(0, 5), FLATS(0, 2)};
    static const double peaks[] = {2.5, 2 - 0.15};
    for (size_t i = 0; i < DIO_COUNT(rooms); i++) {
        DioWorld *world = corridor(rooms[i], "", 0);
        hold(world, "forward", 2 / 3.0);
        step_for(world, 1);
        hold(world, "jump", 0);
        double peak = 0;
        for (int step = 0; step < 60; step++) {
            dio_world_step(world);
            peak = fmax(peak, dio_world_player(world)->position[2]);
        }
        assert_near(peak, peaks[i], 2e-3);
        expect_eye(world, "middle", 5, 2, 1.5);
        dio_world_destroy(world);
    }
}

TEST(a_low_passage_takes_a_crouch_which_lasts_until_there_is_room) {
    DioWorld *world = corridor(FLATS(0, 1.2), "", 0);
    hold(world, "forward", 2);
    expect_eye(world, "main", 3.7, 2, 1.5);
    dio_world_set_action(world, "forward", true);
    hold(world, "down", 0.7);
    step_for(world, 0.1);
    assert_near(dio_world_player(world)->position[2], 1.2 - 0.15, 1e-6);
    step_for(world, 3);
    expect_eye(world, "far", 11.7, 2, 1.5);
    dio_world_destroy(world);
}

TEST(a_grate_blocks_unless_told_not_to_and_a_railing_can_be_vaulted) {
    static const char *const portals[] = {", middle = '-'", ", solid = true", ", middle = '-', solid = false",
                                          ", middle = '-', middleHeight = 1"};
    for (size_t i = 0; i < DIO_COUNT(portals); i++) {
        DioWorld *world = corridor(FLATS(0, 5), portals[i], 0);
        hold(world, "forward", 1.5);
        assert_string_equal(dio_world_player(world)->sector, i == 2 ? "far" : "main");
        dio_world_set_action(world, "jump", true);
        hold(world, "forward", 3);
        assert_string_equal(dio_world_player(world)->sector, i >= 2 ? "far" : "main");
        dio_world_destroy(world);
    }
}

TEST(a_solid_thing_stops_the_player) {
    DioWorld *world =
        corridor(FLATS(0, 5) "things = [{thing = 'box', x = 4.2, y = 2, z = 1, w = 2, h = 2}]", "", 0);
    hold(world, "forward", 2);
    expect_eye(world, "main", 4.2 - 0.4 - 0.3, 2, 1.5);
    dio_world_destroy(world);
}

TEST(a_ramp_is_followed_down_without_leaving_the_ground) {
    DioWorld *world = corridor(FLATS(0, 5) "slopeFloor = {z = [0, 1.5, 1.5, 0], sidewall = '-'}", "", 1.5);
    hold(world, "forward", 3);
    expect_eye(world, "far", 11.7, 2, 3);
    dio_world_set_action(world, "run", true);
    dio_world_set_action(world, "back", true);
    for (int step = 0; step < 120; step++) {
        dio_world_step(world);
        assert_string_not_equal(dio_world_player(world)->state, "falling");
    }
    expect_eye(world, "main", 0.3, 2, 1.5);
    dio_world_destroy(world);
}

TEST(a_slope_past_sixty_degrees_cannot_be_walked_up) {
    DioWorld *world = corridor(FLATS(0, 9) "slopeFloor = {z = [0, 4, 4, 0], sidewall = '-'}", "", 0);
    hold(world, "forward", 3);
    REQUIRE(dio_world_player(world)->position[2] < 1.51);
    assert_string_not_equal(dio_world_player(world)->state, "falling");
    dio_world_destroy(world);
}

/* Twelve steps, each with the same headroom, between two landings. */
static DioWorld *stairwell(double rise, double tread, double headroom) {
    DioText text = {0};
    dio_text_print(&text, "player = {sector = 0, x = -1, y = 1, z = 1.5}\n");
    for (int i = 0; i <= 12; i++) {
        double from = i == 0 ? -3 : i * tread;
        double to = i == 12 ? 9 : (i + 1) * tread;
        dio_text_print(
            &text,
            "[[sectors]]\nname = %d\nfloor = {z = %g, texture = '-'}\nceiling = {z = %g, texture = '-'}\n", i,
            i * rise, i * rise + headroom);
        dio_text_print(&text,
                       "loops = [{name = 'border', v = [%g,0, %g,0, %g,2, %g,2], walls = [{texture = '-'}, ",
                       from, to, to, from);
        dio_text_print(&text,
                       i < 12 ? "{texture = '-', next = %d}, {texture = '-'}, "
                              : "{texture = '-'}, {texture = '-'}, ",
                       i + 1);
        dio_text_print(&text, i > 0 ? "{texture = '-', next = %d}]}]\n" : "{texture = '-'}]}]\n", i - 1);
    }
    DioWorld *world = load_text(text.bytes);
    dio_text_release(&text);
    return world;
}

TEST(stairs_under_a_stepped_ceiling_are_walked_both_ways_at_walking_speed) {
    static const double shapes[][3] = {{0.2, 0.28, 2.2}, {0.2, 0.28, 2}, {0.5, 0.5, 2.5}};
    for (size_t i = 0; i < DIO_COUNT(shapes); i++) {
        DioWorld *world = stairwell(shapes[i][0], shapes[i][1], shapes[i][2]);
        for (int step = 0; step < 480; step++) {
            double x = dio_world_player(world)->position[0];
            hold(world, step < 240 ? "forward" : "back", 1 / 60.0);
            assert_near(dio_world_player(world)->position[0], x, 4.5 / 60 + 2e-3);
            if (step == 239) expect_eye(world, "12", 8.7, 1, 12 * shapes[i][0] + 1.5);
        }
        expect_eye(world, "0", -2.7, 1, 1.5);
        dio_world_destroy(world);
    }
}

TEST(a_player_wedged_between_a_thing_and_a_wall_can_walk_out) {
    DioWorld *world =
        corridor(FLATS(0, 5) "things = [{thing = 'box', x = 5, y = 1, z = 1, w = 8, h = 2}]", "", 0);
    dio_player_place(world, (DioSpot){1, {5, 0.4}, 1.5}, 0, 0);
    hold(world, "left", 1);
    step_for(world, 1);
    hold(world, "forward", 3);
    expect_eye(world, "far", 11.7, 0.3, 1.5);
    dio_world_destroy(world);
}

TEST(a_railing_rises_with_its_lift) {
    DioWorld *world = corridor(FLATS(0, 5) "lift = {to = 2, trigger = 'loop', wait = 5}",
                               ", middle = '-', middleHeight = 1", 0);
    step_for(world, 6);
    hold(world, "fly", 0.1);
    dio_player_place(world, (DioSpot){0, {2, 2}, 3.6}, 0, 0); /* its feet are just above the lift's floor */
    hold(world, "forward", 2);
    expect_eye(world, "main", 3.7, 2, 3.6);
    dio_world_destroy(world);
}

TEST(a_tripwire_calls_its_tag_only_from_its_own_side) {
    DioWorld *world = corridor(FLATS(0, 5) "lift = {to = -0.5, speed = 5, wait = 1, tag = 'trap'}",
                               ", tripwire = 'trap'", 0);
    const DioEntity *lift = entity_named(world, "middle");
    hold(world, "forward", 0.4);
    assert_string_equal(lift->state, "resting");
    hold(world, "forward", 0.4);
    assert_string_equal(lift->state, "waiting");
    step_for(world, 2);
    hold(world, "back", 0.8);
    assert_string_equal(dio_world_player(world)->sector, "main");
    assert_string_equal(lift->state, "resting");
    dio_world_destroy(world);
}

TEST(a_door_on_another_storey_is_out_of_reach) {
    DioWorld *world = corridor(FLATS(2.5, 2.5) "door = {trigger = 'touch'}", "", 0);
    hold(world, "forward", 1);
    hold(world, "use", 1);
    assert_string_equal(entity_named(world, "middle")->state, "closed");
    dio_world_destroy(world);
}

TEST(flying_hangs_in_the_air_and_still_stops_at_the_ceiling) {
    DioWorld *world = corridor(FLATS(0, 5), "", 0);
    hold(world, "fly", 0.1);
    hold(world, "up", 2);
    step_for(world, 2);
    expect_eye(world, "main", 2, 2, 5 - 0.15);
    hold(world, "fly", 2);
    expect_eye(world, "main", 2, 2, 1.5);
    dio_world_destroy(world);
}

TEST(a_door_opens_on_use_closes_after_its_wait_and_never_on_the_player) {
    DioWorld *world = corridor(FLATS(0, 0) "door = {to = 3, speed = 3, wait = 2}", "", 0);
    const DioEntity *door = entity_named(world, "middle");
    hold(world, "use", 0.5); /* too far away */
    hold(world, "forward", 1);
    expect_eye(world, "main", 3.7, 2, 1.5);
    hold(world, "use", 0.5);
    assert_near(door->position[2], 1.5, 1e-9);
    step_for(world, 2.4);
    assert_string_equal(door->state, "open");
    step_for(world, 1.3);
    assert_string_equal(door->state, "closed");
    hold(world, "use", 1);
    hold(world, "forward", 0.3);
    for (int step = 0; step < 600; step++) {
        dio_world_step(world);
        REQUIRE(door->position[2] >= 1.65);
    }
    assert_string_equal(dio_world_player(world)->sector, "middle");
    dio_world_destroy(world);
}

TEST(a_lift_carries_the_player_and_what_stands_on_it) {
    DioWorld *world = corridor(
        FLATS(0, 5) "lift = {to = 3, trigger = 'touch'}\nthings = [{thing = 'box', x = 5, y = 0.5, z = 0.5}]",
        "", 3);
    hold(world, "forward", 2 / 3.0);
    step_for(world, 8);
    expect_eye(world, "middle", 5, 2, 4.5);
    assert_near(entity_named(world, "box")->position[2], 3.5, 1e-9);
    hold(world, "forward", 6);
    expect_eye(world, "far", 11.7, 2, 4.5);
    assert_string_equal(entity_named(world, "middle")->state, "resting");
    dio_world_destroy(world);
}

TEST(a_reload_keeps_the_player_and_the_lift_where_they_were_if_they_still_fit) {
    DioWorld *before = corridor(FLATS(0, 5) "lift = {to = 3, trigger = 'touch'}", "", 0);
    hold(before, "forward", 2 / 3.0);
    step_for(before, 3);
    static const char *const edits[] = {FLATS(0, 5) "lift = {to = 3, trigger = 'touch', speed = 1}",
                                        FLATS(1, 3)};
    for (size_t i = 0; i < DIO_COUNT(edits); i++) {
        DioWorld *after = corridor(edits[i], "", 0);
        after->kind->resume(after, before);
        step_for(after, 2);
        expect_eye(after, "middle", 5, 2, i == 0 ? 4.5 : 2.5);
        dio_world_destroy(after);
    }
    dio_world_destroy(before);
}

TEST(a_lift_that_would_crush_the_player_turns_back) {
    DioWorld *world = corridor(FLATS(0, 3) "lift = {to = 3, trigger = 'touch'}", "", 0);
    hold(world, "forward", 2 / 3.0);
    step_for(world, 5);
    expect_eye(world, "middle", 5, 2, 1.5);
    dio_world_destroy(world);
}

static void walk_to(DioWorld *world, double x, double y, const char *sector, double floor) {
    const DioEntity *player = dio_world_player(world);
    for (int step = 0; step < 900 && hypot(x - player->position[0], y - player->position[1]) > 0.15; step++) {
        DioCamera camera = {.struct_size = sizeof camera};
        dio_world_camera(world, 1, &camera);
        dio_world_set_axis(world, "mouse-x",
                           atan2(y - player->position[1], x - player->position[0]) * 180 / M_PI - camera.yaw);
        hold(world, "forward", 1 / 60.0);
    }
    step_for(world, 1.2);
    if (strcmp(player->sector, sector) != 0 ||
        (!isnan(floor) && fabs(player->position[2] - 1.5 - floor) > 1e-6))
        FAIL("heading for %g,%g: in %s at %g,%g,%g", x, y, player->sector, player->position[0],
             player->position[1], player->position[2]);
}

static void wait_for_arrival(DioWorld *world, const char *lift, const char *state) {
    for (int step = 0; step < 900; step++) {
        dio_world_step(world);
        for (size_t i = 0; dio_world_event(world, i); i++)
            if (dio_world_entity(world, dio_world_event(world, i)->entity) == entity_named(world, lift) &&
                strcmp(dio_world_event(world, i)->name, state) == 0)
                return;
    }
    FAIL("%s was never %s", lift, state);
}

TEST(the_keep_can_be_walked_all_the_way_round) {
    DioWorld *world = load_level(KEEP);
    walk_to(world, 10.5, 9, "under-bridge", 0);
    walk_to(world, 24.2, 14, "yard", 0);
    walk_to(world, 24.2, 16.5, "yard", 0);
    walk_to(world, 18, 16.5, "ramp", NAN);
    walk_to(world, 10.5, 16.5, "bridge", 4);
    walk_to(world, 10.5, 9, "bridge", 4);
    walk_to(world, 10.5, -1.5, "rampart", 4);
    walk_to(world, 30.5, -1.5, "passage", 4);
    walk_to(world, 30.5, 2.5, "balcony", 4);
    walk_to(world, 43, 2.5, "balcony", 4);
    wait_for_arrival(world, "lift", "waiting");
    walk_to(world, 45.5, 2.5, "lift", 4);
    wait_for_arrival(world, "lift", "resting");
    walk_to(world, 45.5, 6, "hall", 0);
    walk_to(world, 33, 5.5, "hall", 0);
    walk_to(world, 31, 9, "arcade", 0);
    walk_to(world, 26, 9, "yard", 0);     /* out through the door */
    walk_to(world, 39, 9, "pool", -6.25); /* in again, and down the well */
    walk_to(world, 34, 4.75, "crypt", -6);
    walk_to(world, 25.5, 4.75, "tunnel", -6);
    wait_for_arrival(world, "hoist", "resting");
    walk_to(world, 23.2, 4.75, "hoist", -6);
    wait_for_arrival(world, "hoist", "waiting");
    walk_to(world, 23.2, 8, "yard", 0);
    dio_world_destroy(world);
}

static void change_input(DioWorld *world, Random *random) {
    static const char *const actions[] = {"back", "left", "right", "turn-left", "jump",
                                          "run",  "run",  "up",    "down",      "use"};
    for (size_t i = 0; i < DIO_COUNT(actions); i++)
        dio_world_set_action(world, actions[i], random_below(random, 4) == 0);
    dio_world_set_action(world, "forward", random_below(random, 5) > 0);
    dio_world_set_action(world, "fly", random_below(random, 25) == 0);
    dio_world_set_axis(world, "mouse-x",
                       random_below(random, 2) ? random_between(random, -120, 120)
                                               : 45 * random_below(random, 3));
    dio_world_set_axis(world, "mouse-y", random_between(random, -30, 30));
}

static void walk_at_random(const char *path) {
    DioWorld *world = load_level(path);
    const DioLevel *level = level_of(world);
    const DioPlayer *player = &((DioSectorState *)world->state)->player;
    Random random = {11};
    double walked = 0;
    int crossings = 0;
    for (int step = 0; step < 150000; step++) {
        /* After one long walk, a fresh start now and then reaches every room, and the tight spots too. */
        bool first_walk = step < 100000;
        if (!first_walk && step % 250 == 0) {
            RayCamera camera = random_camera(level, &random, (Place)(step / 250 % PLACES), 1, 1);
            dio_player_place(world, (DioSpot){camera.sector, {camera.eye.x, camera.eye.y}, camera.eye.z},
                             camera.yaw, 0);
        }
        if (random_below(&random, 30) == 0) change_input(world, &random);
        DioSpot before = player->body.eye;
        dio_world_step(world);
        DioSpot eye = player->body.eye;
        DioSectorLens view;
        dio_player_view(world, random_between(&random, 0, 1), &view);
        double stride = dio_length(dio_sub(eye.at, before.at));
        if (!sector_holds(level, eye.sector, (Point){eye.at.x, eye.at.y, eye.z}, 1e-6) || stride > 1 ||
            !sector_holds(level, view.eye.sector, (Point){view.eye.at.x, view.eye.at.y, view.eye.z}, 1e-6))
            FAIL("%s, step %d: at %g,%g,%g in %s", path, step, eye.at.x, eye.at.y, eye.z,
                 level->sectors[eye.sector].name);
        if (first_walk) assert_near(dio_body_clearance(level, &player->body).depth, 0, 1e-3);
        walked += stride;
        crossings += eye.sector != before.sector;
    }
    print_message("%-12s %.0f units, %d crossings\n", dio_world_name(world), walked, crossings);
    REQUIRE(walked > 2000 && (crossings > 50 || level->sector_count == 1));
    dio_world_destroy(world);
}

TEST(a_random_walk_never_leaves_the_map_or_its_sector) {
    for_each_level(walk_at_random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(walking_covers_the_level_s_speed_and_stops_a_radius_from_the_wall),
        CASE(a_slanted_walk_slides_along_the_wall_and_past_its_joints_into_the_corner),
        CASE(a_low_step_is_climbed_and_a_high_one_takes_a_jump),
        CASE(a_jump_rises_by_the_level_s_height_unless_the_ceiling_is_in_the_way),
        CASE(a_low_passage_takes_a_crouch_which_lasts_until_there_is_room),
        CASE(a_grate_blocks_unless_told_not_to_and_a_railing_can_be_vaulted),
        CASE(a_solid_thing_stops_the_player),
        CASE(a_ramp_is_followed_down_without_leaving_the_ground),
        CASE(a_slope_past_sixty_degrees_cannot_be_walked_up),
        CASE(stairs_under_a_stepped_ceiling_are_walked_both_ways_at_walking_speed),
        CASE(a_player_wedged_between_a_thing_and_a_wall_can_walk_out),
        CASE(a_railing_rises_with_its_lift),
        CASE(a_tripwire_calls_its_tag_only_from_its_own_side),
        CASE(a_door_on_another_storey_is_out_of_reach),
        CASE(flying_hangs_in_the_air_and_still_stops_at_the_ceiling),
        CASE(a_door_opens_on_use_closes_after_its_wait_and_never_on_the_player),
        CASE(a_lift_carries_the_player_and_what_stands_on_it),
        CASE(a_reload_keeps_the_player_and_the_lift_where_they_were_if_they_still_fit),
        CASE(a_lift_that_would_crush_the_player_turns_back),
        CASE(the_keep_can_be_walked_all_the_way_round),
        CASE(a_random_walk_never_leaves_the_map_or_its_sector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
