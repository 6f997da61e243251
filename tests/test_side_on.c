/* The games `platformer` and `slopes`, against the figures in docs/games. */
#include "support/scenes.h"

#define GROUND OBJECT("Static", RECT(-40, 1, 380, 2))
#define PLAYER OBJECT("Player", RECT(3, 0, 1, 1))
#define MORTAL OBJECT("Player", RECT(3, 0, 1, 1) ",'invincible':false")

static DioWorld *world;

static DioActor *player(void) {
    return scene_of(world)->player;
}

static double feet(void) {
    return player()->shape.box.max.y;
}

static double x_of(const DioActor *actor) {
    return dio_actor_centre(actor).x;
}

/* The player has landed by the time it returns. */
static void start(const char *game, const char *objects) {
    dio_world_destroy(world);
    world = load_scene(game, objects);
    run_steps(world, 10, NULL);
}

static double jump_height(int held_steps, int *air_steps) {
    double ground = feet();
    double top = ground;
    hold(world, "jump", true);
    for (*air_steps = 0; *air_steps == 0 || feet() < ground - 1e-9; ++*air_steps) {
        if (*air_steps == held_steps) hold(world, "jump", false);
        dio_world_step(world);
        top = fmin(top, feet());
    }
    hold(world, "jump", false);
    dio_world_step(world);
    return ground - top;
}

TEST(a_jump_is_as_high_as_the_key_is_held) {
    int steps = 0;
    start("platformer", GROUND PLAYER);
    assert_near(jump_height(1000, &steps), 4.425, 1e-9);
    assert_near(steps, 120, 1);
    assert_near(jump_height(1, &steps), 1.1625, 1e-9);
    double middling = jump_height(20, &steps);
    REQUIRE(middling > 2 && middling < 4);
    hold(world, "right", true);
    hold(world, "run", true);
    run_steps(world, 300, NULL);
    assert_near(jump_height(1000, &steps), 5.28, 0.005);
}

TEST(the_player_speeds_up_and_slows_at_the_stated_rates) {
    start("platformer", GROUND PLAYER);
    hold(world, "right", true);
    run_steps(world, 50, NULL);
    assert_near(player()->velocity.x, 8 * 0.5, 1e-9);
    run_steps(world, 50, NULL);
    assert_near(player()->velocity.x, 6, 1e-9);
    hold(world, "run", true);
    run_steps(world, 20, NULL);
    assert_near(player()->velocity.x, 6 + 13 * 0.2, 1e-9);
    run_steps(world, 200, NULL);
    assert_near(player()->velocity.x, 10, 1e-9);
    hold(world, "right", false);
    run_steps(world, 20, NULL);
    assert_near(player()->velocity.x, 10 - 11 * 0.2, 1e-9);
    hold(world, "left", true);
    run_steps(world, 20, NULL);
    assert_near(player()->velocity.x, 7.8 - 23 * 0.2, 1e-9);
}

TEST(the_gait_changes_only_on_the_ground) {
    start("platformer", GROUND PLAYER);
    hold(world, "right", true);
    run_steps(world, 100, NULL);
    hold(world, "jump", true);
    run_steps(world, 2, NULL);
    hold(world, "run", true);
    run_steps(world, 60, NULL);
    assert_near(player()->velocity.x, 6, 1e-9);
}

static size_t jumps_after_a_ledge(int steps_late) {
    start("platformer", OBJECT("Static", RECT(0, 1, 6, 1)) PLAYER);
    hold(world, "right", true);
    while (feet() <= 1) dio_world_step(world);
    run_steps(world, steps_late, NULL);
    tap(world, "jump");
    return run_steps(world, 20, "jump");
}

static size_t jumps_pressed_at_a_height(double height) {
    start("slopes", GROUND OBJECT("Player", RECT(3, -10, 1, 1)));
    while (feet() < 1 - height) dio_world_step(world);
    tap(world, "jump");
    return run_steps(world, 60, "jump");
}

TEST(a_jump_counts_just_after_a_ledge_and_just_before_landing) {
    assert_int_equal(jumps_after_a_ledge(5), 1);
    assert_int_equal(jumps_after_a_ledge(15), 0);
    assert_int_equal(jumps_pressed_at_a_height(1), 1);
    assert_int_equal(jumps_pressed_at_a_height(4), 0);
}

TEST(only_slopes_needs_the_key_let_go_between_jumps_and_only_it_has_a_meter) {
    int steps = 0;
    start("platformer", GROUND PLAYER);
    hold(world, "jump", true);
    assert_int_equal(run_steps(world, 300, "jump"), 3);
    start("slopes", GROUND PLAYER);
    hold(world, "jump", true);
    assert_int_equal(run_steps(world, 300, "jump"), 1);
    hold(world, "jump", false);
    hold(world, "right", true);
    hold(world, "run", true);
    run_steps(world, 300, NULL);
    assert_near(player()->velocity.x, 13, 1e-9);
    assert_near(jump_height(1000, &steps), 6.54, 0.005);
}

TEST(a_lift_overshoots_its_range_by_its_braking_distance) {
    start("platformer", GROUND PLAYER OBJECT("Lift", RECT(10, -20, 3, 0.5) ",'name':'a'")
                            OBJECT("Lift", RECT(30, -30, 3, 0.5) ",'name':'b','vertical':false,'range':12"));
    REQUIRE(actor_named(world, "a")->shape.box.min.y > -20 && actor_named(world, "b")->shape.box.min.x > 30);
    DioBox swing = DIO_EMPTY_BOX;
    for (int i = 0; i < 6000; i++) {
        dio_world_step(world);
        swing = dio_box_with(swing, (DioVec2){actor_named(world, "b")->shape.box.min.x - 30,
                                              actor_named(world, "a")->shape.box.min.y + 20});
    }
    assert_near(swing.min.x, -7.5, 0.05);
    assert_near(swing.max.x, 7.5, 0.05);
    assert_near(swing.min.y, -3, 0.05);
    assert_near(swing.max.y, 3, 0.05);
}

TEST(a_lift_carries_its_rider_both_ways) {
    const char *const levels[] = {OBJECT("Lift", RECT(2, -5, 3, 0.5)) OBJECT("Player", RECT(3, -6, 1, 1)),
                                  OBJECT("Lift", RECT(2, -5, 3, 0.5) ",'vertical':false")
                                      OBJECT("Player", RECT(3, -6, 1, 1))};
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        start("slopes", levels[i]);
        const DioActor *lift = actor_named(world, "Lift");
        double offset = x_of(player()) - x_of(lift);
        for (int step = 0; step < 1000; step++) {
            dio_world_step(world);
            assert_near(feet(), lift->shape.box.min.y, 1e-6);
            assert_near(x_of(player()) - x_of(lift), offset, 1e-6);
        }
    }
}

TEST(a_lift_pushes_what_it_meets_and_turns_back_rather_than_crush_it) {
    start("slopes", GROUND PLAYER OBJECT("Lift", RECT(1, 0, 2, 0.5) ",'vertical':false")
                        OBJECT("Static", RECT(5, -5, 1, 6)));
    run_steps(world, 120, NULL);
    assert_near(player()->shape.box.max.x, 5, 1e-6);
    run_steps(world, 150, NULL);
    REQUIRE(actor_named(world, "Lift")->shape.box.max.x < 3 && scene_of(world)->status == DIO_PLAYING);
}

TEST(standing_in_the_switch_holds_the_lifts_and_leaving_it_frees_them) {
    start("platformer", GROUND OBJECT("Player", RECT(1, 0, 1, 1)) OBJECT("Lift", RECT(10, -5, 3, 0.5)));
    run_steps(world, 100, NULL);
    assert_near(actor_named(world, "Lift")->shape.box.min.y, -5, 0.001);
    hold(world, "right", true);
    run_steps(world, 100, NULL);
    REQUIRE(actor_named(world, "Lift")->shape.box.min.y > -4.9);
}

TEST(the_platformers_camera_goes_only_right_and_keeps_the_player_in_view) {
    start("platformer", GROUND PLAYER);
    assert_near(scene_of(world)->view.min.x, 0, 0);
    hold(world, "right", true);
    run_steps(world, 300, NULL);
    assert_near(dio_world_player(world)->position[0] - scene_of(world)->view.min.x, 7, 1e-9);
    hold(world, "right", false);
    run_steps(world, 100, NULL);
    double left = scene_of(world)->view.min.x;
    hold(world, "left", true);
    run_steps(world, 300, NULL);
    assert_near(scene_of(world)->view.min.x, left, 0);
    assert_near(player()->shape.box.min.x, left, 1e-9);
}

TEST(a_thrower_paces_throws_four_times_in_five_and_in_the_end_chases) {
    start("platformer", GROUND OBJECT("Player", RECT(-20, 0, 1, 1)) OBJECT("Thrower", RECT(12, -1, 1, 2)));
    const DioActor *thrower = actor_named(world, "Thrower");
    size_t throws = 0;
    bool jumped = false;
    for (int i = 0; i < 1480; i++) {
        throws += run_steps(world, 1, "throw");
        jumped |= thrower->shape.box.max.y < -2;
        assert_near(x_of(thrower), 12.5, 0.72);
    }
    assert_near((double)throws, 14.3 / 0.75 * 0.8, 4);
    REQUIRE(jumped && thrower->flipped && actor_named(world, "Projectile")->velocity.x == -4);
    run_steps(world, 920, NULL);
    double from = x_of(thrower);
    run_steps(world, 100, NULL);
    assert_near(x_of(thrower) - from, -2, 1e-6);
    REQUIRE(scene_of(world)->actors.count < 12); /* spent projectiles make room for new ones */
}

TEST(a_thrower_changes_storeys_both_ways_and_never_drops_out_of_the_level) {
    start("platformer", GROUND OBJECT("Static", RECT(-40, -3, 380, 1)) OBJECT("Player", RECT(-40, 0, 1, 1))
                            OBJECT("Thrower", RECT(40, -1, 1, 2)));
    const DioActor *thrower = actor_named(world, "Thrower");
    double storey = 1;
    int changes = 0;
    for (int i = 0; i < 4000; i++) {
        dio_world_step(world);
        REQUIRE(!thrower->gone && thrower->shape.box.max.y < 1 + 1e-6);
        if (fabs(thrower->shape.box.max.y - (-2 - storey)) > 1e-6 || thrower->velocity.y != 0) continue;
        storey = -2 - storey;
        changes++;
    }
    REQUIRE(changes >= 2);
}

TEST(an_enemys_touch_kills_unless_the_player_is_invincible_or_swings_first) {
#define THROWER OBJECT("Thrower", RECT(4.5, -1, 1, 2))
    start("platformer", GROUND MORTAL THROWER);
    hold(world, "right", true);
    assert_int_equal(run_steps(world, 50, "die"), 1);
    assert_string_equal(dio_world_player(world)->state, "dead");
    assert_int_equal(run_steps(world, 150, "restart"), 1);

    start("platformer", GROUND PLAYER THROWER);
    hold(world, "right", true);
    assert_int_equal(run_steps(world, 50, "knockout"), 1);

    start("platformer", GROUND MORTAL THROWER);
    tap(world, "attack");
    assert_int_equal(run_steps(world, 1, "knockout"), 1);
    REQUIRE(actor_named(world, "Thrower")->upside_down);
    assert_near(actor_named(world, "Thrower")->velocity.y, -8, 0.26);
    run_steps(world, 195, NULL);
    assert_int_equal(count_living(world, "Thrower"), 1);
    assert_int_equal(count_living(world, "Blade"), 0);
    run_steps(world, 10, NULL);
    assert_int_equal(count_living(world, "Thrower"), 0);
}

#define HILL OBJECT("Slope", RECT(10, -9, 20, 10)) OBJECT("Slope", RECT(30, -9, 20, 10) ",'risesRight':false")

static double travel_in_a_step(void) {
    double from = x_of(player());
    dio_world_step(world);
    return (x_of(player()) - from) / 0.01;
}

TEST(a_ramp_slows_a_climb_and_speeds_a_descent_and_holds_the_uphill_corner) {
    start("slopes", GROUND PLAYER HILL);
    hold(world, "right", true);
    while (x_of(player()) < 15) dio_world_step(world);
    assert_near(travel_in_a_step(), 6 / 1.5, 1e-6);
    assert_near(player()->velocity.x, 6, 1e-9);
    assert_near(feet(), 1 - (player()->shape.box.max.x - 10) / 2, 1e-6);
    while (x_of(player()) < 35) dio_world_step(world);
    assert_near(travel_in_a_step(), 6 * 1.5, 1e-6);
    assert_near(feet(), 1 - (50 - player()->shape.box.min.x) / 2, 1e-6);
    int steps = 0;
    REQUIRE(jump_height(1000, &steps) > 4.4);
}

TEST(letting_go_on_a_ramp_brakes_hard_and_then_slides) {
    start("slopes", GROUND PLAYER HILL);
    hold(world, "right", true);
    while (x_of(player()) < 20) dio_world_step(world);
    hold(world, "right", false);
    run_steps(world, 2, NULL);
    assert_near(player()->velocity.x, 6 - 0.02 * (11 + 60 * 1.5), 1e-9);
    run_steps(world, 10, NULL);
    assert_near(travel_in_a_step(), -5 * 0.5 * cos(atan(0.5)), 1e-6);
}

/* Seeded chains of ramps and boxes of any steepness, whose joints are a little off, as an editor leaves them.
 */
TEST(running_over_ramps_never_bounces_and_never_snags) {
    Random random = {5};
    for (int round = 0; round < 30; round++) {
        DioText objects = {0};
        double y = -20;
        dio_text_print(&objects, OBJECT("Static", RECT(0, -20, 20, 20)) OBJECT("Player", RECT(1, -21, 1, 1)));
        double x = 20;
        while (x < 70) {
            double width = random_between(&random, 0.7, 5);
            double rise =
                (random_between(&random, 0.2, 3)) * (y < -26   ? -1
                                                     : y > -14 ? 1
                                                               : (double)random_below(&random, 3) - 1);
            double error = round % 2 ? random_between(&random, -0.01, 0.01) : 0;
            dio_text_print(
                &objects,
                "{'category':<%s>,'rect':{'x':%.17g,'y':%.17g,'width':%.17g,'height':%.17g,'yUp':false}%s},",
                rise != 0 ? "Slope" : "Static", x, fmin(y, y - rise) + error, width,
                rise != 0 ? fabs(rise) : 5, rise < 0 ? ",'risesRight':false" : "");
            x += width;
            y -= rise;
        }
        start("slopes", dio_text_string(&objects));
        hold(world, "right", true);
        hold(world, "run", round % 3 != 0);
        while (x_of(player()) < x - 1) {
            double speed = player()->velocity.x;
            dio_world_step(world);
            if (player()->velocity.y != 0 || player()->velocity.x < speed || player()->velocity.x == 0)
                FAIL("round %d: a bounce or a snag at x = %g", round, x_of(player()));
        }
        dio_text_release(&objects);
    }
}

TEST(a_body_settles_in_a_valley) {
    start("slopes", OBJECT("Slope", RECT(0, -3, 6, 4) ",'risesRight':false")
                        OBJECT("Slope", RECT(6, -3, 3, 4)) OBJECT("Player", RECT(1, -4, 1, 1)));
    run_steps(world, 400, NULL);
    for (int i = 0; i < 50; i++) assert_near(travel_in_a_step(), 0, 1e-6);
    /* Both bottom corners rest: (6 - left) * 2/3 = (left + 0.6 - 6) * 4/3. */
    assert_near(player()->shape.box.min.x, 5.6, 1e-6);
}

TEST(a_platform_is_passed_from_below_and_the_side_and_holds_from_above) {
    start("slopes",
          GROUND PLAYER OBJECT("Platform", "'multiline':[{'x':6,'y':-2},{'x':0,'y':-2},{'x':0,'y':-2}]")
              OBJECT("Platform", "'multiline':[{'x':12,'y':0.5},{'x':20,'y':0.5}]"));
    assert_int_equal(count_living(world, "Platform"), 2);
    hold(world, "jump", true);
    run_steps(world, 150, NULL);
    assert_near(feet(), -2, 1e-9);
    hold(world, "right", true);
    while (x_of(player()) < 16) dio_world_step(world);
    assert_near(feet(), 1, 1e-9);
}

static size_t strike(const char *event) {
    hold(world, "jump", true);
    size_t count = run_steps(world, 100, event);
    hold(world, "jump", false);
    return count;
}

#define ABOVE(category, content) OBJECT(category, RECT(3, -3, 1, 1) ",'content':'" content "'")

TEST(a_struck_block_gives_its_content_once) {
    const char *const levels[] = {GROUND PLAYER ABOVE("Block", "coin"), GROUND PLAYER ABOVE("Brick", "coin"),
                                  GROUND PLAYER ABOVE("Wood", "coin")};
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        start("slopes", levels[i]);
        assert_int_equal(strike("coin"), 1);
        assert_int_equal(strike("coin"), 0);
        assert_string_equal(dio_world_entity(world, 2)->state, "spent");
    }
}

TEST(an_item_rises_for_a_second_and_then_goes_left_and_turns_at_a_wall) {
    start("slopes", GROUND PLAYER ABOVE("Block", "life") OBJECT("Static", RECT(-2, -5, 1, 6)));
    hold(world, "jump", true);
    while (!run_steps(world, 1, "sprout")) {
    }
    run_steps(world, 99, NULL);
    const DioActor *item = actor_named(world, "Item");
    assert_near(x_of(item), 3.5, 1e-9);
    assert_near(item->shape.box.max.y, -3, 0.011);
    run_steps(world, 51, NULL);
    assert_near(x_of(item), 2, 0.04);
    assert_int_equal(run_steps(world, 300, "life"), 1);
    assert_int_equal(scene_of(world)->lives, 4);
}

/* The item comes back off a wall to the waiting player. */
#define FED(content) GROUND PLAYER ABOVE("Block", content) OBJECT("Static", RECT(-2, -5, 1, 6))

static double height(void) {
    return dio_box_size(player()->shape.box).y;
}

TEST(a_big_player_crouches_shatters_bricks_and_survives_one_hit) {
    start("slopes", FED("powerup") OBJECT("Walker", RECT(20, 0, 1, 1)) OBJECT("Brick", RECT(5, -3, 1, 1)));
    strike(NULL);
    assert_int_equal(run_steps(world, 350, "powerup"), 1);
    assert_near(height(), 1.54, 1e-9);
    hold(world, "down", true);
    run_steps(world, 2, NULL);
    assert_near(height(), 1.54 - 0.55, 1e-9);
    hold(world, "down", false);
    dio_scene_move(world, DIO_THE_PLAYER, 2, 0);
    assert_int_equal(strike("shatter"), 1);
    assert_int_equal(count_living(world, "Brick"), 0);
    assert_int_equal(run_steps(world, 300, "hurt"), 1);
    assert_near(height(), 0.9375, 1e-9);
    REQUIRE(scene_of(world)->status == DIO_PLAYING);
    assert_int_equal(run_steps(world, 500, "die"), 1);
}

TEST(a_small_player_only_bumps_a_brick_and_knocks_out_what_is_on_it) {
    start("slopes", GROUND PLAYER ABOVE("Brick", "") OBJECT("Walker", RECT(3.5, -4, 1, 1)));
    assert_int_equal(strike("knockout"), 1);
    assert_int_equal(count_living(world, "Brick"), 1);
}

TEST(a_star_knocks_out_walkers_for_ten_seconds) {
    start("slopes", FED("starman") OBJECT("Walker", RECT(29, 0, 1, 1)) OBJECT("Walker", RECT(36, 0, 1, 1)));
    strike(NULL);
    assert_int_equal(run_steps(world, 1300, "knockout"), 1);
    assert_int_equal(run_steps(world, 300, "die"), 1);
}

TEST(walkers_turn_at_walls_and_at_each_other_and_walk_off_ledges) {
    start("slopes", GROUND OBJECT("Player", RECT(-10, 0, 1, 1)) OBJECT("Static", RECT(0, -1, 1, 2))
                        OBJECT("Static", RECT(30, -1, 2, 2)) OBJECT("Walker", RECT(2, 0, 1, 1) ",'name':'a'")
                            OBJECT("Walker", RECT(9, 0, 1, 1) ",'name':'b'")
                                OBJECT("Walker", RECT(30, -2, 1, 1) ",'name':'c'"));
    const DioActor *a = actor_named(world, "a");
    const DioActor *b = actor_named(world, "b");
    assert_near(x_of(b), 9.5 - 2 * 0.1, 1e-9);
    run_steps(world, 100, NULL);
    REQUIRE(a->velocity.x == 2 && b->velocity.x == -2);
    run_steps(world, 150, NULL);
    REQUIRE(a->velocity.x == -2 && b->velocity.x == 2);
    assert_near(actor_named(world, "c")->shape.box.max.y, 1, 1e-9);
}

TEST(a_stomp_flattens_a_walker_and_bounces_the_player) {
    start("slopes", GROUND OBJECT("Player", RECT(3, -3, 1, 1)) OBJECT("Walker", RECT(3.5, 0, 1, 1))
                        OBJECT("Coin", RECT(3, -2, 1, 1)));
    while (!run_steps(world, 1, "stomp")) REQUIRE(scene_of(world)->status == DIO_PLAYING);
    assert_near(player()->velocity.y, -15, 0);
    assert_int_equal(count_living(world, "Coin"), 0);
    assert_int_equal(run_steps(world, 205, "die"), 0);
    assert_int_equal(count_living(world, "Walker"), 0);
}

TEST(falling_past_the_death_line_or_out_of_the_scene_restarts_the_level) {
    const char *const games[] = {"slopes", "platformer"};
    const double depths[] = {4, 50 + 0.9375};
    for (size_t i = 0; i < DIO_COUNT(games); i++) {
        start(games[i], PLAYER);
        while (!run_steps(world, 1, "die")) {
        }
        assert_near(feet(), depths[i] + 0.075, 0.076);
        while (!run_steps(world, 1, "restart")) {
        }
        assert_near(dio_world_player(world)->position[1], 0, 0.02);
    }
}

/* The oracle: points of the player against the file's own rectangles and triangles, along the whole of each
 * step. */
static bool is_inside(const DioActor *solid, const char *category, DioVec2 at) {
    const double margin = 1e-5;
    DioBox box = solid->shape.box;
    if (at.x < box.min.x + margin || at.x > box.max.x - margin || at.y < box.min.y + margin ||
        at.y > box.max.y - margin)
        return false;
    if (strcmp(category, "Slope") != 0) return true;
    double across = (at.x - box.min.x) / (box.max.x - box.min.x);
    double up = (box.max.y - at.y) / (box.max.y - box.min.y);
    return up + margin <
           (dio_node_boolean(dio_node_find(solid->region->node, "risesRight"), true) ? across : 1 - across);
}

typedef struct Walk {
    DioVec2 last;
    double farthest, time;
    int checked;
} Walk;

static void check_outside_solids(DioWorld *played, void *context) {
    Walk *walk = context;
    const DioScene *scene = scene_of(played);
    DioBox box = scene->player->shape.box;
    bool restarted = scene->time < walk->time;
    walk->time = scene->time;
    if (scene->status == DIO_LOST) return;
    /* No step is as long as the player is wide, so to pass through anything it would have to be seen in it.
     */
    REQUIRE(restarted || !walk->checked || fabs(box.min.x - walk->last.x) < 0.6);
    REQUIRE(restarted || !walk->checked || fabs(box.max.y - walk->last.y) < 0.9);
    walk->last = (DioVec2){box.min.x, box.max.y};
    walk->farthest = fmax(walk->farthest, box.min.x);
    walk->checked++;
    for (size_t i = 0; i < scene->actors.count; i++) {
        const DioActor *solid = scene->actors.items[i];
        if (solid->gone || !dio_boxes_touch(solid->shape.box, box)) continue;
        const char *category = dio_world_entity(played, i)->category;
        if (!strstr("Static Slope Pipe Lift Block Brick Wood", category)) continue;
        for (int across = 0; across <= 4; across++)
            for (int down = 0; down <= 8; down++)
                if (is_inside(solid, category,
                              (DioVec2){box.min.x + (box.max.x - box.min.x) * across / 4,
                                        box.min.y + (box.max.y - box.min.y) * down / 8}))
                    FAIL("at step %d the player is inside entity %zu, a %s", walk->checked, i, category);
    }
}

static void walk_at_random(DioWorld *played, double least_distance) {
    static const char *const actions[] = {"right", "left", "jump", "run", "down", "attack", NULL};
    Walk walk = {0};
    play_at_random(played, 7, 100000, actions, check_outside_solids, &walk);
    if (walk.checked < 60000 || walk.farthest < least_distance)
        FAIL("only %d steps, as far as %g", walk.checked, walk.farthest);
    dio_world_destroy(played);
}

TEST(a_random_player_never_passes_through_a_solid) {
    walk_at_random(load_level("examples/platformer/level.json"), 40);
    walk_at_random(load_level("examples/slopes/level.json"), 60);
    if (sample_path("levels/platformer.json"))
        walk_at_random(load_level(sample_path("levels/platformer.json")), 30);
    if (sample_path("levels/slopes.json")) walk_at_random(load_level(sample_path("levels/slopes.json")), 40);
}

/* A shut room of ramps, blocks and lifts that overlap anyhow. */
TEST(nor_does_it_in_a_heap_of_random_solids) {
    Random random = {11};
    for (int round = 0; round < 4; round++) {
        DioText objects = {0};
        dio_text_print(&objects, GROUND PLAYER OBJECT("Static", RECT(-1, -40, 1, 41))
                                     OBJECT("Static", RECT(24, -40, 1, 41)) ABOVE("Block", "powerup"));
        for (int i = 0; i < 24; i++) {
            static const char *const kinds[][2] = {{"Static", ""},
                                                   {"Slope", ""},
                                                   {"Slope", ",'risesRight':false"},
                                                   {"Lift", ""},
                                                   {"Lift", ",'vertical':false"}};
            const char *const *kind = kinds[random_below(&random, DIO_COUNT(kinds))];
            double x = random_between(&random, 5, 22);
            double y = random_between(&random, -9, 0.5);
            double width = random_between(&random, 0.05, 3);
            dio_text_print(
                &objects,
                "{'category':<%s>,'rect':{'x':%.3f,'y':%.3f,'width':%.3f,'height':%.3f,'yUp':false}%s},",
                kind[0], x, y, width, random_between(&random, 0.05, 1.5), kind[1]);
        }
        walk_at_random(load_scene("slopes", dio_text_string(&objects)), 15);
        dio_text_release(&objects);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_jump_is_as_high_as_the_key_is_held),
        CASE(the_player_speeds_up_and_slows_at_the_stated_rates),
        CASE(the_gait_changes_only_on_the_ground),
        CASE(a_jump_counts_just_after_a_ledge_and_just_before_landing),
        CASE(only_slopes_needs_the_key_let_go_between_jumps_and_only_it_has_a_meter),
        CASE(a_lift_overshoots_its_range_by_its_braking_distance),
        CASE(a_lift_carries_its_rider_both_ways),
        CASE(a_lift_pushes_what_it_meets_and_turns_back_rather_than_crush_it),
        CASE(standing_in_the_switch_holds_the_lifts_and_leaving_it_frees_them),
        CASE(the_platformers_camera_goes_only_right_and_keeps_the_player_in_view),
        CASE(a_thrower_paces_throws_four_times_in_five_and_in_the_end_chases),
        CASE(a_thrower_changes_storeys_both_ways_and_never_drops_out_of_the_level),
        CASE(an_enemys_touch_kills_unless_the_player_is_invincible_or_swings_first),
        CASE(a_ramp_slows_a_climb_and_speeds_a_descent_and_holds_the_uphill_corner),
        CASE(letting_go_on_a_ramp_brakes_hard_and_then_slides),
        CASE(running_over_ramps_never_bounces_and_never_snags),
        CASE(a_body_settles_in_a_valley),
        CASE(a_platform_is_passed_from_below_and_the_side_and_holds_from_above),
        CASE(a_struck_block_gives_its_content_once),
        CASE(an_item_rises_for_a_second_and_then_goes_left_and_turns_at_a_wall),
        CASE(a_big_player_crouches_shatters_bricks_and_survives_one_hit),
        CASE(a_small_player_only_bumps_a_brick_and_knocks_out_what_is_on_it),
        CASE(a_star_knocks_out_walkers_for_ten_seconds),
        CASE(walkers_turn_at_walls_and_at_each_other_and_walk_off_ledges),
        CASE(a_stomp_flattens_a_walker_and_bounces_the_player),
        CASE(falling_past_the_death_line_or_out_of_the_scene_restarts_the_level),
        CASE(a_random_player_never_passes_through_a_solid),
        CASE(nor_does_it_in_a_heap_of_random_solids),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_world_destroy(world);
    return failures;
}
