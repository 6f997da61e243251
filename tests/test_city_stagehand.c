/* What scripts and doors do to cities. A usual block here is 5 across, so a unit is a metre. */
#include "support/staged_worlds.h"

#include "kinds/grammar/play/folk.h"
#include "physics/dynamics.h"

#define CITY(nodes, more)                                                                                    \
    "const door = 0x804020\nnode Player\nnode Well\n" nodes                                                  \
    "\nTown := box at(20, 0, 20) scale(5) color(door) and Player and Well at(20, 5, 20) turn(90) and "       \
    "Well" more "\n"

static const DioStagehand *const hand = &dio_town_stagehand;

static DioWorld *open_city(const char *text) {
    return open_stage("city.grammar", text);
}

TEST(the_first_marker_of_a_name_is_a_spot_and_every_door_is_a_door) {
    DioWorld *world =
        open_city(CITY("node Gate door(\"#Well\")", " and Gate at(3, 0, 0) and Gate at(0, 0, 9) scale(4)"));
    const char *const categories[] = {"player", "spot", "spot", "door", "door"};
    assert_int_equal(world->entities.count, DIO_COUNT(categories));
    for (size_t i = 0; i < DIO_COUNT(categories); i++)
        assert_string_equal(ENTITY(world, i).category, categories[i]);
    DioBounds box;
    assert_true(hand->bounds(world, 4, &box));
    assert_memory_equal(&box, (&(DioBounds){{-2, 0, 7}, {2, 4, 11}}), sizeof box);
    dio_world_set_action(world, "forward", true);
    for (int i = 0; i < 120 && !events_in(world, 1.0 / 60, 3, "enter"); i++) continue;
    DioCamera camera = DIO_CAMERA();
    world->kind->camera(world, 0, &camera);
    assert_memory_equal(ENTITY(world, 0).position, ((double[]){20, 5, 20}), sizeof(double[3]));
    assert_near(camera.position[1], 6.4, 1e-9);
    assert_near(camera.yaw, 0, 1e-4); /* a quarter turn to the left of +X is -Z */
    dio_world_destroy(world);
}

TEST(a_door_may_wait_for_the_use_key_which_then_does_not_replay_the_growth) {
    DioWorld *world = open_city(
        CITY("node Gate limit 1 door(\"keep.toml#gate\", \"use\") stage 1", " and Gate at(1, 0, 0)"));
    step_for(world, 0.1);
    assert_int_equal(world->story->destination.length, 0);
    tap(world, "use");
    dio_world_step(world);
    assert_string_equal(dio_text_string(&world->story->destination), "keep.toml#gate");
    assert_near(((const DioTown *)world->state)->grow_seconds, 0, 0);
    dio_world_destroy(world);
}

TEST(mistakes_in_doors_and_markers_are_reported_where_they_are) {
    static const char *const cases[][2] = {
        {CITY("node Gate door(keep)", " and Gate"), "4:16 expected where it leads"},
        {CITY("node Gate door(\"a\", \"push\")", " and Gate"), "4:21 expected \"touch\" or \"use\""},
        {CITY("node Gate door(\"a\") door(\"b\")", " and Gate"), "4:21 a second \"door\""},
        {CITY("node Gate = box door(\"a\")", " and Gate"), "4:22 a door is a marker"},
        {CITY("node Gem door(\"a\")", " and Gem"), "the script cannot also define it"},
        {CITY("node Gem = box", " and Gem"), "not the one that the script defines"},
        {"node Gem\nRow := Gem and Row at(1, 0, 0) if x < 10001\n",
         "1:6 there are more doors and scripted markers than the limit"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++)
        assert_holds(problems_of("city.grammar", cases[i][0]), cases[i][1]);
}

/* How many there are, and the place of the last. */
static size_t figures_of(const DioWorld *world, double lag, DioAffine *place) {
    DioDrawList list = {.clip = {{0, 0}, {64, 64}}};
    dio_folk_show(world, lag, &list);
    size_t count = list.vista.figures.count;
    if (count) *place = list.vista.figures.items[count - 1].place;
    dio_draw_release(&list);
    return count;
}

TEST(breeds_are_grown_spawned_moved_animated_and_removed) {
    DioWorld *world =
        open_city(CITY("node Guard\nnode Ghost", " and Guard at(4, 0, 0) scale(2) and Ghost and Ghost"));
    int32_t guard = entity_named(world, "Guard");
    DioBounds box;
    DioAffine place = {0};
    assert_int_equal(world->story->news.count, 3);
    assert_true(hand->bounds(world, guard, &box));
    assert_memory_equal(&box, (&(DioBounds){{3, 0, -1}, {5, 2, 1}}), sizeof box);
    assert_int_equal(figures_of(world, 0, &place), 1);
    assert_near(place.z.x, 2, 1e-9);

    int32_t other = spawn(world, GUARD, 0, 0, 5);
    assert_null(hand->set(world, other, "alarmed", 1));
    assert_int_equal(events_in(world, 1, other, "hey"), 5);
    assert_int_equal(events_in(world, 1, guard, "hey"), 0);
    assert_string_equal(ENTITY(world, guard).state, "idle");
    assert_null(hand->move(world, other, AT(1, 0, 5)));
    assert_null(hand->turn(world, other, 90));
    assert_int_equal(figures_of(world, 0.25, &place), 2);
    assert_near(place.origin.x, 0.75, 1e-9);
    assert_near(place.z.x, -1, 1e-9);

    assert_null(hand->remove(world, other));
    assert_int_equal(figures_of(world, 0, &place), 1);
    assert_holds(hand->turn(world, other, 0), "removed");
    assert_int_equal(spawn(world, GEM, 0, 0, 0), other);
    for (int i = 1; i < DIO_MAX_SPAWNED; i++) spawn(world, GHOST, 0, 0, 0);
    assert_holds(hand->spawn(world, GEM, AT(0, 0, 0), &other), "limit");
    dio_world_destroy(world);
}

TEST(the_ground_is_the_first_surface_below) {
    DioWorld *world = open_city(CITY("", " and pyramid at(-20, 0, 0) scale(5)"));
    DioVec3 rest;
    assert_true(hand->ground(world, AT(20, 30, 20), &rest));
    assert_near(rest.y, 5, 1e-6);
    assert_true(hand->ground(world, AT(-19, 30, 0.5), &rest));
    assert_near(rest.y, 3, 1e-6);
    assert_true(hand->ground(world, AT(0, -9, 0), &rest));
    assert_near(rest.y, 0, 0.03);
    dio_world_destroy(world);
}

TEST(a_solid_breed_stops_the_walker_and_holds_it_up) {
    if (!dio_dynamics_is_built_in()) skip();
    DioWorld *world = open_city(CITY("", ""));
    int32_t post = spawn(world, POST, 4, -0.1, 0);
    dio_world_set_action(world, "forward", true);
    step_for(world, 2);
    dio_world_set_action(world, "forward", false);
    assert_near(ENTITY(world, 0).position[0], 4 - 0.5 - 0.3, 0.02);
    step_for(world, 1);
    assert_null(hand->move(world, world->player, AT(4, 3, 0)));
    step_for(world, 1);
    assert_near(ENTITY(world, 0).position[1], 1.9, 0.02);
    assert_null(hand->remove(world, post));
    step_for(world, 1);
    assert_near(ENTITY(world, 0).position[1], 0, 0.03);
    assert_null(hand->push(world, world->player, AT(0, 12, 0)));
    step_for(world, 0.5);
    assert_near(ENTITY(world, 0).position[1], 12.0 * 12 / (2 * 24), 0.15);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_first_marker_of_a_name_is_a_spot_and_every_door_is_a_door),
        CASE(a_door_may_wait_for_the_use_key_which_then_does_not_replay_the_growth),
        CASE(mistakes_in_doors_and_markers_are_reported_where_they_are),
        CASE(breeds_are_grown_spawned_moved_animated_and_removed),
        CASE(the_ground_is_the_first_surface_below),
        CASE(a_solid_breed_stops_the_walker_and_holds_it_up),
    };
    write_art();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
