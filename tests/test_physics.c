/* The categories and figures of the rule set `physics`. */
#include "support/rigid_levels.h"

TEST(the_sample_level_is_taken_for_physics_and_has_six_slabs) {
    const char *path = sample_path("levels/physics.json");
    if (!path) return;
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load(path, NULL, found);
    REQUIRE(world);
    assert_int_equal(dio_diagnostics_count(found), 0);
    assert_string_equal(dio_scene_game(world), "physics");
    assert_int_equal(count_living(world, "Terrain"), 6);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

TEST(the_player_is_a_capsule_under_the_centre_of_its_picture_and_falls_at_24) {
    DioWorld *world = load_scene("physics", OBJECT("Player", RECT_UP(4, 19, 1, 2)));
    const DioActor *player = actor_named(world, "Player");
    assert_near(dio_actor_centre(player).x, 4.5, 1e-9);
    assert_near(dio_actor_centre(player).y, 19.5, 1e-9);
    assert_near(dio_box_size(player->shape.box).x, 1.2, 1e-9);
    assert_near(dio_box_size(player->shape.box).y, 1.92, 1e-9);
    assert_near(player->picture.min.y, 0.5 - 1.6, 1e-9);
    assert_near(dio_box_size(player->picture).x, 2, 1e-9);
    run_steps(world, 100, NULL);
    /* In n equal sub-steps a fall is longer by one part in n. */
    assert_near(19.5 - dio_actor_centre(player).y, GRAVITY / 2 * (1 + 1.0 / 400), 0.002);
    dio_world_destroy(world);
}

TEST(arrows_push_with_force_20_up_to_5_or_10_with_z) {
    DioWorld *world = load_settled(FLOOR PLAYER);
    hold(world, "right", true);
    run_steps(world, 30, NULL);
    assert_near(velocity_of(world, "Player").x, 20 / PLAYER_MASS * 0.305, 0.02);
    run_steps(world, 100, NULL);
    assert_near(velocity_of(world, "Player").x, 5, 0.01);
    assert_string_equal(dio_world_player(world)->state, "walk");
    hold(world, "run", true);
    run_steps(world, 100, NULL);
    assert_near(velocity_of(world, "Player").x, 10, 0.01);
    assert_string_equal(dio_world_player(world)->state, "run");
    dio_world_destroy(world);
}

TEST(a_jump_is_an_impulse_of_30_and_4_7_high) {
    DioWorld *world = load_settled(FLOOR PLAYER);
    hold(world, "jump", true);
    assert_int_equal(run_steps(world, 1, "jump"), 1);
    assert_near(velocity_of(world, "Player").y, 15.04 - GRAVITY * 0.015, 0.05);
    assert_string_equal(dio_world_player(world)->state, "jump");
    run_steps(world, 61, NULL);
    assert_near(feet_of(world).y, 4.7, 0.02);
    assert_int_equal(run_steps(world, 100, "land"), 1);
    assert_near(feet_of(world).y, 0, 0.002);
    dio_world_destroy(world);
}

TEST(a_dash_pushes_with_force_50_for_half_a_second) {
    DioWorld *world = load_settled(FLOOR PLAYER);
    tap(world, "left");
    run_steps(world, 10, NULL);
    tap(world, "dash");
    assert_int_equal(run_steps(world, 49, "dash"), 1);
    assert_string_equal(dio_world_player(world)->state, "dash");
    assert_near(velocity_of(world, "Player").x, -50 / PLAYER_MASS * 0.495, 0.05);
    run_steps(world, 1, NULL);
    REQUIRE(velocity_of(world, "Player").x > -50 / PLAYER_MASS * 0.495);
    dio_world_destroy(world);
}

TEST(a_fireball_flies_level_at_30_for_3_seconds_through_walls_and_crates) {
    DioWorld *world = try_with_keys(
        "'dt':0.01,'wakeDistance':200",
        FLOOR PLAYER OBJECT("Static", RECT_UP(10, 0, 1, 9)) OBJECT("Box", RECT_UP(20, 0, 2, 2)), NULL);
    REQUIRE(world);
    tap(world, "fire");
    assert_int_equal(run_steps(world, 1, "fire"), 1);
    run_steps(world, 100, NULL);
    DioVec2 velocity = velocity_of(world, "Fireball");
    assert_near(velocity.x, 30, 1e-6);
    assert_near(velocity.y, 0, 1e-6);
    run_steps(world, 198, NULL);
    assert_int_equal(count_living(world, "Fireball"), 1);
    run_steps(world, 1, NULL);
    assert_int_equal(count_living(world, "Fireball"), 0);
    dio_world_destroy(world);
}

TEST(a_slime_is_harmless_and_a_fireball_makes_it_shrink_away_in_a_second) {
    DioWorld *world = load_settled(FLOOR PLAYER OBJECT("Slime", TURNED(9, 3, 1, 1, 0))
                                       OBJECT("Slime", "'name':'second'," TURNED(14, 3, 1, 1, 0)));
    const DioActor *slime = actor_named(world, "Slime");
    assert_near(dio_box_size(slime->shape.box).x, 2.5, 1e-9);
    assert_near(dio_box_size(slime->picture).x, 5, 1e-9);
    assert_near(dio_box_size(slime->picture).y, 4, 1e-9);
    assert_near(dio_actor_centre(slime).y, 1, 0.01);
    hold(world, "right", true);
    assert_int_equal(run_steps(world, 200, "die"), 0);
    /* It takes 2/7 of the player's speed, and a friction of sqrt(1 * 0.2) * 5 * 24 stops both. */
    assert_near(dio_actor_centre(slime).x, 9.21, 0.03);
    hold(world, "right", false);
    tap(world, "fire");
    assert_int_equal(run_steps(world, 99, "knockout"), 1);
    assert_string_equal(dio_world_entity(world, (size_t)slime->index)->state, "dead");
    run_steps(world, 5, NULL);
    assert_true(slime->gone);
    assert_false(actor_named(world, "second")->gone);
    dio_world_destroy(world);
}

TEST(a_crate_starts_with_an_impulse_of_a_whole_number_across_and_10_up) {
    bool seen[10] = {0};
    const char *text = level_text("physics", "", FLOOR PLAYER OBJECT("Box", TURNED(15, 5, 2, 1, 30)));
    for (uint64_t seed = 0; seed < 60; seed++) {
        DioWorld *world = try_scene(text, DIO_LOAD_OPTIONS(.seed = seed), NULL);
        REQUIRE(world);
        DioVec2 impulse = dio_scale(velocity_of(world, "Box"), 2);
        assert_near(impulse.y, 10 - 2 * GRAVITY * 0.00625, 0.01);
        assert_near(impulse.x, round(impulse.x), 0.01);
        assert_near(actor_named(world, "Box")->shape.angle, DIO_PI / 6, 1e-6);
        REQUIRE(lround(impulse.x) >= -5 && lround(impulse.x) <= 4);
        seen[lround(impulse.x) + 5] = true;
        dio_world_destroy(world);
    }
    for (size_t i = 0; i < DIO_COUNT(seen); i++) assert_true(seen[i]);
}

TEST(a_crate_slides_down_a_turned_static_with_friction_0_2_and_never_bounces) {
    DioWorld *world = load_settled(FLOOR PLAYER OBJECT("Static", TURNED(40, 25, 60, 1, 20))
                                       OBJECT("Box", TURNED(60, 35, 4, 2, 20)));
    double before = dio_length(velocity_of(world, "Box"));
    run_steps(world, 49, NULL);
    double angle = dio_radians(20);
    assert_near(dio_length(velocity_of(world, "Box")) - before, GRAVITY * (sin(angle) - 0.2 * cos(angle)) / 2,
                0.02);
    dio_world_destroy(world);

    world = load_scene("physics", FLOOR PLAYER OBJECT("Box", TURNED(15, 8, 3, 3, 0)));
    while (centre_of(world, "Box").y > 1.52) dio_world_step(world);
    for (int i = 0; i < 50; i++, dio_world_step(world)) assert_near(centre_of(world, "Box").y, 1.5, 0.03);
    dio_world_destroy(world);
}

TEST(terrain_lies_half_a_unit_deep_on_the_right_of_its_line_and_a_renderable_has_no_body) {
    DioWorld *world = load_settled(TERRAIN(POINT(10, 0) THEN(0, 0)) OBJECT("Renderable", RECT_UP(0, 2, 10, 1))
                                       PLAYER_AT(5, 6));
    assert_near(feet_of(world).y, 0.5, 0.002);
    dio_world_destroy(world);
}

static double rest_on_gear(const char *objects) {
    DioWorld *world = load_scene("physics", objects);
    run_steps(world, 8, NULL);
    double distance = dio_length(dio_add(feet_of(world), (DioVec2){0, RADIUS})) - RADIUS;
    dio_world_destroy(world);
    return distance;
}

TEST(a_gear_is_a_disc_with_twelve_teeth_that_turns_clockwise_and_carries_the_player) {
    assert_near(rest_on_gear(OBJECT("Gear", TURNED(0, 0, 20, 10, 30)) PLAYER_AT(0, 10.97)), 9.5, 0.02);
    assert_near(rest_on_gear(OBJECT("Gear", TURNED(0, 0, 20, 10, 45)) PLAYER_AT(0, 10.47)), 9, 0.02);
    DioWorld *world = load_scene("physics", OBJECT("Gear", TURNED(0, 0, 7, 7, 0)) PLAYER_AT(0, 4.96));
    run_steps(world, 150, NULL);
    assert_near(actor_named(world, "Gear")->shape.angle, -0.75, 1e-3);
    assert_near(atan2(feet_of(world).x, feet_of(world).y + RADIUS), 0.75, 0.02);
    assert_string_equal(dio_world_player(world)->state, "idle");
    dio_world_destroy(world);
}

TEST(clicks_drop_a_crate_and_a_slime_under_the_pointer) {
    DioWorld *world = load_settled(FLOOR PLAYER_AT(40, 1.46));
    dio_world_set_axis(world, "pointer-x", 0.5);
    dio_world_set_axis(world, "pointer-y", 0.6);
    tap(world, "click");
    assert_int_equal(run_steps(world, 1, "drop"), 1);
    assert_near(centre_of(world, "Box").x, 46, 1e-3);
    assert_near(centre_of(world, "Box").y, 10.4, 1e-3);
    assert_near(dio_box_size(actor_named(world, "Box")->shape.box).x, 1, 1e-9);
    dio_world_set_axis(world, "pointer-x", -0.75);
    tap(world, "right-click");
    run_steps(world, 300, NULL);
    assert_near(centre_of(world, "Slime").x, 31, 0.01);
    assert_near(centre_of(world, "Slime").y, 1, 0.01);
    assert_near(centre_of(world, "Box").y, 0.5, 0.01);
    dio_world_destroy(world);
}

TEST(the_camera_keeps_the_player_12_from_its_left_edge_and_never_goes_back) {
    DioWorld *world = load_settled(FLOOR PLAYER);
    hold(world, "right", true);
    run_steps(world, 500, NULL);
    hold(world, "right", false);
    run_steps(world, 50, NULL);
    double left = scene_of(world)->view.min.x;
    assert_near(feet_of(world).x - left, 12, 1e-3);
    hold(world, "left", true);
    run_steps(world, 400, NULL);
    assert_near(scene_of(world)->view.min.x, left, 1e-9);
    assert_near(feet_of(world).x, left + RADIUS, 0.01);
    dio_world_destroy(world);
}

static void walk_into(const char *objects, const char *event) {
    DioWorld *world = load_scene("physics", objects);
    hold(world, "right", true);
    assert_int_equal(run_steps(world, 70, event), 0);
    assert_int_equal(run_steps(world, 170, event), 1);
    dio_world_destroy(world);
}

TEST(a_goal_wins_and_a_hazard_or_a_pit_loses) {
    walk_into(FLOOR PLAYER OBJECT("Goal", RECT_UP(10, 0, 1, 2)), "win");
    walk_into(FLOOR PLAYER OBJECT("Hazard", RECT_UP(10, 0, 1, 1)), "die");
    walk_into(TERRAIN(POINT(0, -45) THEN(7, -45)) PLAYER_AT(5, -43), "die");
}

TEST(solid_tiles_hold_the_player) {
    DioWorld *world = try_scene(level_text("physics",
                                           "'tilesets':[{'tiles':[{'tile':1,'color':[9,9,9,255]}]}],"
                                           "'tileLayers':[{'x':4,'y':2,'solid':true,'rows':['1 1 1']}],",
                                           PLAYER_AT(5, 6)),
                                NULL, NULL);
    REQUIRE(world);
    run_steps(world, 100, NULL);
    assert_near(feet_of(world).y, 2, 0.002);
    dio_world_destroy(world);
}

static void glide(DioWorld *world, size_t entity, void *way) {
    dio_scene_move(world, entity, ((const DioVec2 *)way)->x, ((const DioVec2 *)way)->y);
}

static void add_glider(DioWorld *world, DioRect rect, DioVec2 *way) {
    REQUIRE(dio_scene_add(world, DIO_SCENE_ENTITY(.rect = rect, .solid = true, .on_step = glide, .user = way),
                          NULL));
}

TEST(a_solid_that_a_program_moves_carries_pushes_and_crushes) {
    DioVec2 way = {0};
    DioWorld *world = load_scene("physics", PLAYER_AT(5, 2));
    add_glider(world, (DioRect){4, -1, 2, 1}, &way);
    run_steps(world, 50, NULL);
    for (int turn = 0; turn < 2; turn++) {
        way = (DioVec2){0.03, turn ? -0.04 : 0.04};
        run_steps(world, 100, NULL);
        assert_near(feet_of(world).x, 8 + 3 * turn, 0.03);
        assert_near(feet_of(world).y, 4 - 4 * turn, 0.01);
    }
    dio_world_destroy(world);

    way = (DioVec2){0.03, 0};
    world = load_settled(FLOOR PLAYER OBJECT("Static", RECT_UP(10, 0, 1, 5)));
    add_glider(world, (DioRect){2, 0, 1, 3}, &way);
    assert_int_equal(run_steps(world, 150, "die"), 0);
    assert_near(feet_of(world).x, 7.5 + RADIUS, 0.04);
    assert_int_equal(run_steps(world, 70, "die"), 1);
    dio_world_destroy(world);
}

/* Whether any repeating picture covers a point. */
static bool is_painted(const DioWorld *world, DioVec2 point) {
    DioDrawList list = {0};
    DioCamera camera = {.position = {point.x, point.y, 13}};
    dio_draw_begin(&list, 400, 400);
    dio_scene_compose(world, &camera, DIO_SIGHT_PICTURE, &list);
    bool painted = false;
    for (const DioItem *item = list.items.items; item < list.items.items + list.items.count; item++) {
        bool inside = false;
        for (int i = 0; item->type == DIO_ITEM_PATTERN && i < 4; i++)
            inside ^= dio_edge_is_passed(
                (DioVec2){item->corners[i][0], item->corners[i][1]},
                (DioVec2){item->corners[(i + 1) % 4][0], item->corners[(i + 1) % 4][1]}, (DioVec2){200, 200});
        painted |= inside;
    }
    dio_draw_release(&list);
    return painted;
}

TEST(a_map_picture_shows_earth_where_the_player_cannot_go) {
    const char *objects = PLAYER TERRAIN(POINT(0, 0) THEN(20, 0) THEN(30, 5)) TERRAIN(POINT(2, 8) THEN(8, 8))
        TERRAIN(POINT(40, 9) THEN(50, 9) THEN(50, 8) THEN(45, 4) THEN(40, 8) THEN(40, 9))
            OBJECT("Static", RECT_UP(12, 4, 2, 2));
    const char *image = "'backgroundImages':[{'sprite':'map'," RECT_UP(0, -20, 60, 40) "}],";
    DioWorld *world = try_scene(level_text("physics", image, objects), NULL, NULL);
    REQUIRE(world);
    const DioVec2 earth[] = {{10, -15}, {26, 2}, {5, 7.8}, {45, 6}, {13, 5}};
    const DioVec2 air[] = {{10, 1}, {26, 4}, {5, 5}, {45, 2}, {41, 5}, {13, 2}, {35, -5}};
    for (size_t i = 0; i < DIO_COUNT(earth); i++) assert_true(is_painted(world, earth[i]));
    for (size_t i = 0; i < DIO_COUNT(air); i++) assert_false(is_painted(world, air[i]));
    dio_world_destroy(world);
}

TEST(without_box2d_a_level_names_the_package) {
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(try_scene(level_text("physics", "", FLOOR PLAYER), NULL, found));
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->message, "libbox2d-dev"));
    dio_diagnostics_destroy(found);
}

int main(void) {
    const struct CMUnitTest without[] = {CASE(without_box2d_a_level_names_the_package)};
    if (lacks_box2d()) return cmocka_run_group_tests(without, NULL, NULL);
    const struct CMUnitTest tests[] = {
        CASE(the_sample_level_is_taken_for_physics_and_has_six_slabs),
        CASE(the_player_is_a_capsule_under_the_centre_of_its_picture_and_falls_at_24),
        CASE(arrows_push_with_force_20_up_to_5_or_10_with_z),
        CASE(a_jump_is_an_impulse_of_30_and_4_7_high),
        CASE(a_dash_pushes_with_force_50_for_half_a_second),
        CASE(a_fireball_flies_level_at_30_for_3_seconds_through_walls_and_crates),
        CASE(a_slime_is_harmless_and_a_fireball_makes_it_shrink_away_in_a_second),
        CASE(a_crate_starts_with_an_impulse_of_a_whole_number_across_and_10_up),
        CASE(a_crate_slides_down_a_turned_static_with_friction_0_2_and_never_bounces),
        CASE(terrain_lies_half_a_unit_deep_on_the_right_of_its_line_and_a_renderable_has_no_body),
        CASE(a_gear_is_a_disc_with_twelve_teeth_that_turns_clockwise_and_carries_the_player),
        CASE(clicks_drop_a_crate_and_a_slime_under_the_pointer),
        CASE(the_camera_keeps_the_player_12_from_its_left_edge_and_never_goes_back),
        CASE(a_goal_wins_and_a_hazard_or_a_pit_loses),
        CASE(solid_tiles_hold_the_player),
        CASE(a_solid_that_a_program_moves_carries_pushes_and_crushes),
        CASE(a_map_picture_shows_earth_where_the_player_cannot_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
