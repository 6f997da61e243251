/* The soldiers of `rpg`, and fighting them. */
#include "kinds/level2d/rpg/rpg.h"
#include "support/scenes.h"

/* The player's centre is at (0.5, 0.75). A soldier's is 0.8125 right of its corner and 1.3 below. */
#define PLAYER OBJECT("Player", RECT(0, 0, 1, 1))
#define PATROL(x, y, width, height)                                                                          \
    ",'patrolRect':{'x':" #x ",'y':" #y ",'width':" #width ",'height':" #height ",'yUp':false}"
#define SOLDIER(x, y, ...) OBJECT("Soldier", RECT(x, y, 1, 1) __VA_ARGS__)
#define FAR_PATROL PATROL(30, -20, 2, 2)

static double distance_between(DioVec2 a, DioVec2 b) {
    return dio_length(dio_sub(a, b));
}

static DioVec2 soldier_at(const DioWorld *world) {
    return dio_actor_centre(actor_named(world, "Soldier"));
}

static int steps_until(DioWorld *world, const char *event, int most) {
    int steps = 1;
    while (!run_steps(world, 1, event))
        if (++steps > most) FAIL("no %s in %d steps", event, most);
    return steps;
}

TEST(a_soldier_walks_its_corners_in_order_upright_leg_first_and_rests_at_each) {
    const DioVec2 corners[] = {{20, 10}, {20, 14}, {26, 14}, {26, 10}};
    DioWorld *world = load_scene("rpg", PLAYER SOLDIER(22.1875, 10.7, PATROL(20, 10, 6, 4)));
    const DioActor *soldier = actor_named(world, "Soldier");
    assert_near(distance_between(dio_box_size(soldier->shape.box), (DioVec2){0.8, 0.8}), 0, 1e-9);
    assert_near(distance_between(dio_box_size(soldier->picture), (DioVec2){1.625, 2}), 0, 1e-9);
    run_steps(world, 100, NULL);
    assert_near(distance_between(soldier_at(world), (DioVec2){23, 10}), 0, 1e-6);
    run_steps(world, 150, NULL);
    int shortest = 500;
    int longest = 0;
    for (int leg = 0; leg < 40; leg++) {
        assert_near(distance_between(soldier_at(world), corners[leg % 4]), 0, 1e-6);
        int rest = 0;
        for (; rest < 600 && distance_between(soldier_at(world), corners[leg % 4]) < 1e-6; rest++)
            run_steps(world, 1, NULL);
        shortest = dio_min_int(shortest, rest);
        longest = dio_max_int(longest, rest);
        run_steps(world, (leg % 2 ? 300 : 200) - 1, NULL); /* at 2 u/s */
    }
    assert_in_range(shortest, 100, 150);
    assert_in_range(longest, 450, 501);
    dio_world_destroy(world);
}

/* Each soldier stands level with the player, and its patrol leads up. */
static double gain_in_a_second(const char *objects) {
    DioWorld *world = load_scene("rpg", objects);
    double x = soldier_at(world).x;
    run_steps(world, 100, NULL);
    x -= soldier_at(world).x;
    dio_world_destroy(world);
    return x;
}

TEST(a_soldier_chases_what_is_within_its_sight) {
    assert_near(gain_in_a_second(PLAYER SOLDIER(7.6, -0.55, FAR_PATROL)), 3.5, 1e-6);
    assert_near(gain_in_a_second(PLAYER SOLDIER(7.8, -0.55, FAR_PATROL)), 0, 1e-6);
    assert_near(gain_in_a_second(PLAYER SOLDIER(19, -0.55, FAR_PATROL ",'sight':20")), 3.5, 1e-6);
    assert_near(gain_in_a_second(PLAYER SOLDIER(3, -0.55, FAR_PATROL ",'sight':0")), 0, 1e-6);
}

/* From (6.5, 0.75), round the nearer end of a thin wall at x = 3.5 that runs from y = -9 to 3.5. */
TEST(a_chase_takes_the_shorter_way_round_a_wall) {
    DioWorld *world = load_scene("rpg", PLAYER SOLDIER(5.6875, -0.55, FAR_PATROL) OBJECT(
                                            "Cliff", "'multiline':[{'x':3.55,'y':-9},{'x':3.55,'y':3.5}]"));
    double taut = 2 * hypot(2.55, 3.15) + 0.9;
    double on_grid = 2 * (2.5 * sqrt(2) + 0.75) + 1;
    double walked = steps_until(world, "hurt", 1000) * 0.035;
    assert_true(walked > taut - hypot(0.8, 0.85)); /* they touch before their centres meet */
    assert_true(walked < on_grid - 0.8);
    dio_world_destroy(world);
}

TEST(a_chase_threads_passages_a_unit_wide_at_any_step) {
    const double steps[] = {0.001, 0.01, 0.1, 1};
    for (size_t i = 0; i < DIO_COUNT(steps); i++) {
        DioWorld *world = load_scene(
            "rpg", PLAYER SOLDIER(8, 0, FAR_PATROL ",'sight':20") OBJECT("Static", RECT(2, -40, 1, 45))
                       OBJECT("Static", RECT(2, 6, 1, 40)) OBJECT("Static", RECT(4, -40, 1, 35))
                           OBJECT("Static", RECT(4, -4, 1, 40)));
        scene_of(world)->dt = steps[i];
        steps_until(world, "hurt", (int)(12 / steps[i]));
        dio_world_destroy(world);
    }
}

#define PEN                                                                                                  \
    OBJECT("Static",                                                                                         \
           "'multiline':[{'x':-2,'y':-2},{'x':3,'y':-2},{'x':3,'y':3},{'x':-2,'y':3},{'x':-2,'y':-2}]")

TEST(a_soldier_with_no_way_to_the_player_rests) {
    DioWorld *world = load_scene("rpg", PLAYER PEN SOLDIER(5, 0, FAR_PATROL));
    DioVec2 start = soldier_at(world);
    run_steps(world, 2000, NULL);
    assert_near(distance_between(soldier_at(world), start), 0, 0);
    dio_world_destroy(world);
}

TEST(a_patrol_goes_round_a_solid_and_does_not_wait_for_a_corner_that_is_taken) {
    DioWorld *world = load_scene(
        "rpg", PLAYER SOLDIER(19.1875, 8.7, PATROL(20, 10, 6, 6)) OBJECT("Bush", RECT(19, 12, 2, 1))
                   OBJECT("NPC", RECT(19.5, 15.5, 1, 1)) OBJECT("Static", RECT(25, 15, 2, 2)));
    for (int step = 0; distance_between(soldier_at(world), (DioVec2){26, 10}) > 1e-3; step++) {
        REQUIRE(step < 4000);
        run_steps(world, 1, NULL);
    }
    dio_world_destroy(world);
}

TEST(a_soldier_gets_past_an_npc_in_its_way) {
    DioWorld *world =
        load_scene("rpg", PLAYER OBJECT("NPC", RECT(3, 0.1, 1, 1)) SOLDIER(6, -0.55, FAR_PATROL));
    steps_until(world, "hurt", 250);
    dio_world_destroy(world);
}

static bool is_cut_down(double degrees, double distance, const char *way, double dt) {
    DioWorld *world = load_scene("rpg", PLAYER SOLDIER(9, 9, FAR_PATROL ",'sight':0"));
    DioScene *scene = scene_of(world);
    tap(world, way);
    run_steps(world, 5, NULL);
    DioActor *soldier = actor_named(world, "Soldier");
    soldier->awake = false; /* so that it stands still */
    dio_actor_teleport(
        scene, soldier,
        dio_along(dio_actor_centre(scene->player), dio_heading(dio_radians(degrees)), distance));
    scene->dt = dt;
    tap(world, "attack");
    size_t hits = run_steps(world, (int)ceil(0.25 / dt), "knockout");
    assert_int_equal(count_living(world, "Soldier"), 1 - hits);
    dio_world_destroy(world);
    return hits;
}

TEST(the_sword_sweeps_the_half_circle_ahead_in_a_quarter_of_a_second) {
    const char *const ways[] = {"right", "down", "left", "up"};
    for (int way = 0; way < 4; way++) {
        double dt = way % 2 ? 1 : 0.01;
        for (int aside = -90; aside <= 90; aside += 45)
            assert_true(is_cut_down(90 * way + aside, 1.9, ways[way], dt));
        assert_false(is_cut_down(90 * way + 135, 1.5, ways[way], dt));
        assert_false(is_cut_down(90 * way - 135, 1.5, ways[way], dt));
        assert_false(is_cut_down(90 * way, 2.3, ways[way], dt));
    }
}

TEST(a_swing_cannot_start_again_until_it_is_over) {
    DioWorld *world = load_scene("rpg", PLAYER);
    size_t swings = 0;
    for (int step = 0; step < 100; step++) {
        tap(world, "attack");
        swings += run_steps(world, 1, "attack");
    }
    assert_int_equal(swings, 4);
    assert_string_equal(dio_world_player(world)->state, "attack_down");
    dio_world_destroy(world);
}

TEST(a_soldiers_touch_throws_the_player_back_and_the_third_ends_the_game) {
    DioWorld *world = load_scene("rpg", PLAYER SOLDIER(3, -0.55, FAR_PATROL));
    steps_until(world, "hurt", 100);
    run_steps(world, 30, NULL);
    assert_near(dio_world_player(world)->position[0], -1.5, 0.01);
    assert_true(30 + steps_until(world, "hurt", 300) >= 150);
    assert_true(steps_until(world, "die", 300) >= 150);
    steps_until(world, "restart", 200);
    assert_int_equal(((const DioRpgPlayer *)scene_of(world)->player)->hearts, 3);
    dio_world_destroy(world);
}

TEST(nobody_is_hurt_in_a_talk) {
    DioWorld *world =
        load_scene("rpg", PLAYER OBJECT("NPC", RECT(0, 2, 1, 1)) SOLDIER(3, -0.55, PATROL(0.5, 0.75, 1, 1)));
    tap(world, "use");
    assert_int_equal(run_steps(world, 1000, "hurt"), 0);
    dio_world_destroy(world);
}

static void add_to_digest(DioWorld *world, void *digest) {
    for (size_t i = 0; dio_world_entity(world, i); i++)
        *(double *)digest += dio_world_entity(world, i)->position[0] * (double)(i + 1) +
                             dio_world_entity(world, i)->position[1];
}

TEST(the_same_input_and_seed_give_the_same_game) {
    const char *const actions[] = {"right", "left", "up", "down", "attack", NULL};
    double digests[3] = {0};
    for (size_t i = 0; i < DIO_COUNT(digests); i++) {
        DioWorld *world = dio_world_load("examples/rpg/level.json", DIO_LOAD_OPTIONS(.seed = i / 2), NULL);
        REQUIRE(world);
        play_at_random(world, 1, 3000, actions, add_to_digest, &digests[i]);
        dio_world_destroy(world);
    }
    assert_true(digests[0] == digests[1] && digests[1] != digests[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_soldier_walks_its_corners_in_order_upright_leg_first_and_rests_at_each),
        CASE(a_soldier_chases_what_is_within_its_sight),
        CASE(a_chase_takes_the_shorter_way_round_a_wall),
        CASE(a_chase_threads_passages_a_unit_wide_at_any_step),
        CASE(a_soldier_with_no_way_to_the_player_rests),
        CASE(a_patrol_goes_round_a_solid_and_does_not_wait_for_a_corner_that_is_taken),
        CASE(a_soldier_gets_past_an_npc_in_its_way),
        CASE(the_sword_sweeps_the_half_circle_ahead_in_a_quarter_of_a_second),
        CASE(a_swing_cannot_start_again_until_it_is_over),
        CASE(a_soldiers_touch_throws_the_player_back_and_the_third_ends_the_game),
        CASE(nobody_is_hurt_in_a_talk),
        CASE(the_same_input_and_seed_give_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
