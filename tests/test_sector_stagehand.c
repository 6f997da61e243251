/* What scripts and doors do to sector levels. */
#include "support/comparison.h"
#include "support/staged_worlds.h"

#include "kinds/sector/things.h"

static const DioStagehand *const hand = &dio_sector_stagehand;

static DioWorld *open_level(const char *text) {
    return open_stage("house.toml", text);
}

static bool lists(const DioWorld *world, const char *sector_name, int32_t thing) {
    const DioSector *sector = &level_of(world)->sectors[sector_named(level_of(world), sector_name)];
    for (int32_t i = 0; i < sector->thing_count; i++)
        if (sector->things[i] == thing) return true;
    return false;
}

TEST(a_file_places_breeds_with_their_size_name_and_properties) {
    DioWorld *world = open_level(HOUSE(
        "things.pot.texture = 'gem'",
        "things = [{thing = 'Gem', x = 2, y = 2, z = 1, name = 'ruby', properties = {value = 5}},"
        " {thing = 'Gem', x = 3, y = 2, z = 1, w = 2}, {thing = 'pot', name = 'urn', x = 4, y = 2, z = 1}]"));
    DioBounds box;
    assert_true(hand->bounds(world, entity_named(world, "ruby"), &box));
    assert_memory_equal(&box, (&(DioBounds){{1.75, 1.75, 0.625}, {2.25, 2.25, 1.375}}), sizeof box);
    assert_true(hand->bounds(world, entity_named(world, "Gem"), &box));
    assert_memory_equal(&box, (&(DioBounds){{2, 1, 0.625}, {4, 3, 1.375}}), sizeof box);
    assert_string_equal(ENTITY(world, entity_named(world, "ruby")).category, "Gem");
    assert_string_equal(ENTITY(world, entity_named(world, "urn")).category, "thing");
    assert_int_equal(world->story->news.count, 2);
    assert_holds(dio_text_string(&world->story->news_text), "5");
    dio_world_destroy(world);
}

TEST(mistakes_in_things_and_spots_are_reported_where_they_are) {
    static const char *const cases[][2] = {
        {HOUSE("", "things = [{thing = 'Gem', x = 2, y = 2, z = 1, properties = {valeu = 5}}]"),
         "7:62 sector \"hall\", thing 0: \"Gem\" has no property \"valeu\"; did you mean \"value\"?"},
        {HOUSE("", "things = [{thing = 'Gen', x = 2, y = 2, z = 1}]"), "did you mean \"Gem\"?"},
        {HOUSE("", "things = [{thing = 'Gem', x = 2, y = 2, z = 1, properties = 3}]"), "must be a table"},
        {HOUSE("things.pot.texture = 'gem'",
               "things = [{thing = 'pot', x = 2, y = 2, z = 1, properties = {a = 1}}]"),
         "except on a thing that the script defines"},
        {HOUSE("things.Gem.texture = 'gem'", ""), "2:8 [things.Gem] takes the place of the look"},
        {HOUSE("", "spots = [{name = 'up', x = 2, y = 2}]"), "there is already a spot \"up\", on line 7"},
        {HOUSE("", "spots = [{name = 'far', x = 9, y = 2}]"),
         "outside sector \"hall\"; it is in sector \"shop\""},
        {HOUSE("", "spots = [{name = 'a', x = 2, y = 2, trigger = 'use'}]"), "no effect without \"to\""},
        {HOUSE("", "spots = [{name = 'a', x = 2, y = 2, to = ''}]"), "\"to\" is empty"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++)
        assert_holds(problems_of("house.toml", cases[i][0]), cases[i][1]);
}

TEST(an_exit_takes_the_player_to_a_spot_on_another_storey) {
    DioWorld *world = open_level(HOUSE("", "spots = [{name = 'pad', x = 4, y = 3, to = '#up'}]"));
    int32_t pad = entity_named(world, "pad");
    assert_string_equal(ENTITY(world, pad).category, "exit");
    dio_world_set_action(world, "forward", true);
    for (int i = 0; i < 60 && !events_in(world, 1.0 / 60, pad, "enter"); i++) continue;
    DioCamera camera = DIO_CAMERA();
    world->kind->camera(world, 0, &camera);
    assert_string_equal(camera.sector, "loft");
    assert_memory_equal(camera.position, ((double[]){10, 1, 4.5}), sizeof camera.position);
    assert_near(camera.yaw, 90, 1e-9);
    dio_world_set_action(world, "forward", false);
    assert_null(hand->move(world, world->player, AT(10, 1, 1.5)));
    assert_string_equal(ENTITY(world, world->player).sector, "shop");
    assert_int_equal(events_in(world, 1, entity_named(world, "up"), "enter"), 0);
    dio_world_destroy(world);
}

TEST(a_thing_is_listed_in_the_storeys_that_it_reaches) {
    DioWorld *world = open_level(HOUSE("", ""));
    int32_t gem = spawn(world, GEM, 4, 3, 1);
    const struct {
        DioVec3 to;
        const char *home, *also, *never;
    } moves[] = {{{7.9, 3, 1}, "hall", "shop", "attic"}, {{10, 3, 1}, "shop", "shop", "loft"},
                 {{10, 3, 4}, "loft", "loft", "attic"},  {{10, 3, 4.9}, "loft", "attic", "shop"},
                 {{10, 3, 7}, "attic", "attic", "loft"}, {{10, 3, 2.6}, "shop", "shop", "hall"},
                 {{-3, 3, 1}, "porch", "porch", "hall"}};
    for (size_t i = 0; i < DIO_COUNT(moves); i++) {
        assert_null(hand->move(world, gem, moves[i].to));
        assert_memory_equal(ENTITY(world, gem).position, &moves[i].to, sizeof(DioVec3));
        assert_string_equal(ENTITY(world, gem).sector, moves[i].home);
        assert_true(lists(world, moves[i].home, 0) && lists(world, moves[i].also, 0));
        assert_false(lists(world, moves[i].never, 0));
    }
    assert_holds(hand->move(world, gem, AT(50, 0, 0)), "no sector");
    assert_string_equal(ENTITY(world, gem).sector, "porch");
    DioVec3 rest;
    assert_true(hand->ground(world, AT(10, 3, 7), &rest) && rest.z == 3);
    assert_true(hand->ground(world, AT(10, 3, 2), &rest) && rest.z == 0);
    assert_false(hand->ground(world, AT(50, 3, 2), &rest));
    dio_world_destroy(world);
}

static DioVec3 random_place(const DioLevel *level, Random *random) {
    RayCamera camera = random_camera(level, random, ANYWHERE, 1, 1);
    return dio_spot_to_file(level, (DioSpot){0, {camera.eye.x, camera.eye.y}, camera.eye.z});
}

/* The lists must be those that loading the things where they now are would make. */
static void assert_linked_as_at_load(const DioLevel *level) {
    DioArena arena = {0};
    DioLevel fresh = *level;
    fresh.sectors = DIO_NEW(&arena, DioSector, level->sector_count);
    REQUIRE(fresh.sectors);
    for (int32_t i = 0; i < level->sector_count; i++) {
        fresh.sectors[i] = level->sectors[i];
        fresh.sectors[i].thing_count = fresh.towering_count = 0;
    }
    REQUIRE(dio_things_link(&fresh, &arena));
    for (int32_t i = 0; i < level->sector_count; i++) {
        assert_int_equal(fresh.sectors[i].thing_count, level->sectors[i].thing_count);
        for (int32_t j = 0; j < fresh.sectors[i].thing_count; j++)
            assert_int_equal(fresh.sectors[i].things[j], level->sectors[i].things[j]);
    }
    assert_int_equal(fresh.towering_count, level->towering_count);
    dio_arena_release(&arena);
}

static void stir(DioWorld *world, Random *random) {
    const DioLevel *level = level_of(world);
    int32_t crowd[40];
    for (size_t turn = 0; turn < 6000; turn++) {
        int32_t *entity = &crowd[turn % DIO_COUNT(crowd)];
        uint32_t choice = turn < DIO_COUNT(crowd) ? 0 : random_below(random, 60);
        if (choice == 0 && turn >= DIO_COUNT(crowd)) assert_null(hand->remove(world, *entity));
        if (choice == 0)
            assert_null(hand->spawn(world, random_below(random, 4), random_place(level, random), entity));
        if (choice == 1) assert_null(hand->move(world, *entity, random_place(level, random)));
        const double *at = ENTITY(world, *entity).position;
        DioVec3 to = {at[0] + random_between(random, -0.1, 0.1), at[1] + random_between(random, -0.1, 0.1),
                      at[2] + random_between(random, -0.1, 0.1)};
        DioSpot spot = dio_spot_from_file(level, to);
        if (dio_level_locate(level, spot.at, spot.z) == DIO_NONE) continue;
        assert_null(hand->move(world, *entity, to));
        assert_null(hand->turn(world, *entity, random_between(random, -180, 180)));
        assert_true(sector_holds(level, sector_named(level, ENTITY(world, *entity).sector),
                                 (Point){spot.at.x, spot.at.y, spot.z}, 1e-6));
        if (turn % 200 == 0) assert_linked_as_at_load(level);
    }
}

TEST(a_level_that_has_been_stirred_is_drawn_as_the_ray_caster_sees_it) {
    static const char *const paths[] = {KEEP, "tests/levels/storeys.toml", "tests/levels/tangle.toml",
                                        "tests/levels/yards.toml"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        DioFile file;
        assert_null(dio_file_open(&file, paths[i]));
        DioWorld *world = try_stage(scratch_path("level.toml"), file, NULL);
        dio_file_close(&file);
        REQUIRE(world);
        DioLevel *level = level_of(world);
        Random random = {i};
        stir(world, &random);
        int moved = 0;
        for (const DioSector *sector = level->sectors; sector < level->sectors + level->sector_count;
             sector++) {
            moved += !hand->move_flat(world, sector->name, false,
                                      sector->floor.z + random_between(&random, -2, 1), 3);
            moved += !hand->move_flat(world, sector->name, true,
                                      sector->ceiling.z + random_between(&random, -1, 2), 3);
        }
        assert_true(moved > 2);
        step_for(world, 1);
        light_fully(level);
        drop_all_mipmaps(world);
        compare(
            world,
            (Comparison){
                .cameras = 45, .samples = 400, .tolerance = 2, .least_for_one = 95, .least_for_all = 99.5});
        dio_world_destroy(world);
    }
}

TEST(a_solid_thing_stops_the_player_only_where_it_is) {
    DioWorld *world = open_level(HOUSE("", ""));
    int32_t post = spawn(world, POST, 4, 3, 1);
    dio_world_set_action(world, "forward", true);
    step_for(world, 2);
    assert_near(ENTITY(world, 0).position[0], 4 - 0.2 - 0.3, 1e-3);
    assert_null(hand->move(world, post, AT(10, 3, 1)));
    step_for(world, 2);
    assert_near(ENTITY(world, 0).position[0], 10 - 0.2 - 0.3, 1e-3);
    assert_null(hand->remove(world, post));
    step_for(world, 2);
    assert_near(ENTITY(world, 0).position[0], 12 - 0.3, 1e-3);
    assert_false(hand->bounds(world, post, &(DioBounds){0}));
    assert_holds(hand->move(world, post, AT(1, 1, 1)), "removed");
    dio_world_destroy(world);
}

TEST(spawning_stops_at_the_limit_and_reuses_what_was_removed) {
    DioWorld *world = open_level(HOUSE("", ""));
    int32_t last = 0;
    for (int i = 0; i < DIO_MAX_SPAWNED; i++) last = spawn(world, GEM, 4, 3, 1);
    assert_holds(hand->spawn(world, GEM, AT(4, 3, 1), &(int32_t){0}), "limit");
    assert_null(hand->remove(world, last));
    assert_int_equal(spawn(world, GUARD, 10, 3, 4), last);
    assert_string_equal(ENTITY(world, last).category, "Guard");
    dio_world_destroy(world);
}

/* The left half of a thing at 4,3, from so many eighths of a turn to its left of +x. */
static uint32_t seen_from(DioWorld *world, int eighths) {
    double bearing = -eighths * DIO_PI / 4;
    RayCamera camera = {
        0, {4 + 2 * cos(bearing), 3 + 2 * sin(bearing), 1}, bearing + DIO_PI, 0, DIO_PI / 2, 64, 64};
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 64, .height = 64), NULL);
    uint32_t pixel = pixel_of(render_from(renderer, world, &camera), 28, 32);
    dio_renderer_destroy(renderer);
    return pixel;
}

static uint32_t cell(int number, bool mirrored) {
    return 0xFF000008 | (uint32_t)number << 4 | (mirrored ? 0 : 0xFF00);
}

TEST(five_clips_make_eight_views_of_each_frame) {
    static const int cells[] = {0, 2, 4, 6, 8, 6, 4, 2};
    DioWorld *world = open_level(HOUSE("", ""));
    int32_t guard = spawn(world, GUARD, 4, 3, 1);
    for (int i = 0; i < 8; i++) assert_int_equal(seen_from(world, i), cell(cells[i], i > 4));
    assert_null(hand->turn(world, guard, 90));
    step_for(world, 0.6);
    for (int i = 0; i < 8; i++) assert_int_equal(seen_from(world, i - 2), cell(cells[i] + 1, i > 4));
    /* It shouts only to the front and to the right. */
    assert_null(hand->set(world, guard, "alarmed", 7));
    dio_world_step(world);
    assert_int_equal(seen_from(world, -2), cell(10, false));
    assert_int_equal(seen_from(world, -1), cell(12, true));
    assert_int_equal(seen_from(world, 4), cell(12, false));
    dio_world_destroy(world);
}

TEST(a_numbered_image_that_is_left_out_is_its_opposite_mirrored) {
    for (uint32_t i = 1; i <= 5; i++) {
        uint32_t pixels[] = {cell((int)i, false), cell((int)i, true)};
        char name[16];
        (void)snprintf(name, sizeof name, "imp%u.png", i);
        REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)pixels, 2, 1, 8}, scratch_path(name), NULL));
    }
    DioWorld *world = open_level(HOUSE("things.imp = {texture = 'imp', directional = true}",
                                       "things = [{thing = 'imp', x = 4, y = 3, z = 1}]"));
    for (int i = 0; i < 8; i++) assert_int_equal(seen_from(world, i), cell(i > 4 ? 9 - i : i + 1, i > 4));
    dio_world_destroy(world);
}

TEST(a_thing_leaves_its_fellows_step_when_a_parameter_is_set) {
    DioWorld *world = open_level(
        HOUSE("things.man = {animation = 'guard.anim.json', directional = true}",
              "things = [{thing = 'man', x = 4, y = 3, z = 1}, {thing = 'man', x = 1, y = 1, z = 1},"
              " {thing = 'man', x = 7, y = 5, z = 1}]"));
    step_for(world, 0.6);
    assert_null(hand->set(world, 3, "alarmed", 0));
    assert_int_equal(ENTITY(world, 3).frame, 1);
    assert_int_equal(events_in(world, 1, 3, "tick"), 1);
    assert_null(hand->set(world, 1, "alarmed", 1));
    assert_int_equal(events_in(world, 1, 1, "hey"), 5);
    assert_int_equal(events_in(world, 1, 1, "tick"), 0);
    assert_int_equal(events_in(world, 1, 2, "hey"), 0);
    assert_int_equal(events_in(world, 1, 2, "tick"), 1);
    assert_string_equal(ENTITY(world, 1).state, "shout");
    assert_string_equal(ENTITY(world, 2).state, "idle");
    assert_int_equal(ENTITY(world, 3).frame, ENTITY(world, 2).frame);
    assert_null(hand->remove(world, 2));
    assert_int_equal(events_in(world, 1, 2, "tick"), 0);
    assert_string_equal(ENTITY(world, 2).state, "removed");
    assert_holds(hand->set(world, 1, "armed", 1), "no such parameter");
    assert_holds(hand->set(world, spawn(world, GEM, 1, 1, 1), "alarmed", 1), "no animator");
    dio_world_destroy(world);
}

TEST(a_locked_door_opens_only_for_the_script_and_then_stays_open) {
    DioWorld *world = open_level(HOUSE("", ""));
    int32_t gate = entity_named(world, "gate");
    assert_null(hand->turn(world, world->player, 180));
    assert_null(hand->lock(world, gate, true));
    tap(world, "use");
    assert_int_equal(events_in(world, 1, gate, "locked"), 1);
    assert_string_equal(ENTITY(world, gate).state, "closed");
    assert_null(hand->open(world, gate, true));
    assert_int_equal(events_in(world, 5, gate, "opening"), 1);
    assert_string_equal(ENTITY(world, gate).state, "open");
    assert_null(hand->move(world, world->player, AT(-0.5, 3, 1.5)));
    assert_null(hand->open(world, gate, false));
    step_for(world, 3);
    assert_near(ENTITY(world, gate).position[2], 1.65, 0.051);
    assert_null(hand->move(world, world->player, AT(1, 3, 1.5)));
    assert_int_equal(events_in(world, 1, gate, "closed"), 1);
    assert_null(hand->lock(world, gate, false));
    tap(world, "use");
    assert_int_equal(events_in(world, 4, gate, "closed"), 1);
    assert_holds(hand->open(world, world->player, true), "only a door");
    dio_world_destroy(world);
}

TEST(things_spots_and_the_player_ride_a_floor_that_never_crushes) {
    DioWorld *world = open_level(HOUSE("", "spots = [{name = 'mark', x = 6, y = 1}]"));
    int32_t gem = spawn(world, GEM, 4, 3, 1);
    assert_null(hand->move_flat(world, "hall", false, 2, 2));
    step_for(world, 0.5);
    assert_near(ENTITY(world, 0).position[2], 2.5, 1e-9);
    assert_near(ENTITY(world, gem).position[2], 2, 1e-9);
    assert_near(ENTITY(world, entity_named(world, "mark")).position[2], 1, 1e-9);
    assert_null(hand->move(world, gem, AT(4, 3, 1.5)));
    assert_null(hand->move_flat(world, "hall", false, 5, 1000));
    step_for(world, 2);
    double floor = level_of(world)->sectors[0].floor.z;
    assert_true(floor <= 5 - 1.65 && floor > 5 - 1.65 - 20.0 / 60);
    assert_near(ENTITY(world, gem).position[2], floor + 0.5, 1e-9);
    assert_near(ENTITY(world, 0).position[2], floor + 1.5, 1e-9);
    assert_null(hand->move(world, world->player, AT(10, 3, 1.5)));
    dio_world_step(world);
    assert_near(level_of(world)->sectors[0].floor.z, 5, 0);

    int32_t rider = spawn(world, GEM, 4, 8, 1);
    assert_null(hand->open(world, entity_named(world, "lift"), true));
    step_for(world, 9);
    assert_near(ENTITY(world, rider).position[2], 3, 1e-9);
    dio_world_destroy(world);
}

TEST(a_flat_that_cannot_move_says_why) {
    DioWorld *world = open_level(HOUSE("", ""));
    assert_holds(hand->move_flat(world, "cellar", false, 0, 1), "no sector");
    assert_holds(hand->move_flat(world, "attic", false, 6, 1), "flat portal");
    assert_holds(hand->move_flat(world, "porch", true, 6, 1), "sky");
    assert_holds(hand->move_flat(world, "gate", true, 1, 1), "is a door");
    assert_holds(hand->move_flat(world, "lift", false, 1, 1), "is a lift");
    assert_holds(hand->move_flat(world, "lift", true, 1, 1), "through the floor");
    assert_holds(hand->move_flat(world, "shop", false, 3, 1), "through the ceiling");
    assert_holds(hand->move_flat(world, "shop", false, 1, 0), "speed");
    /* A fast floor waits for a slow ceiling. */
    assert_null(hand->move_flat(world, "shop", true, 3, 0.25));
    assert_null(hand->move_flat(world, "shop", false, 3, 100));
    step_for(world, 1);
    assert_near(level_of(world)->sectors[1].floor.z, 2.75, 1e-9);
    dio_world_destroy(world);
}

static bool count_things(const DioPlaced *placed, void *context) {
    *(double *)context += placed->is_instance ? placed->place.origin.x : 0;
    return true;
}

TEST(an_export_has_the_things_that_are_seen_now) {
    DioWorld *world = open_level(
        HOUSE("", "things = [{thing = 'Gem', x = 1, y = 2, z = 1}, {thing = 'Ghost', x = 2, y = 2, z = 1}]"));
    assert_null(hand->remove(world, 1));
    assert_null(hand->move(world, spawn(world, GUARD, 4, 3, 1), AT(8.5, 3, 4)));
    DioWorld *meshes = world->kind->as_meshes(world, NULL, &(DioReporter){0});
    REQUIRE(meshes);
    double sum = 0;
    assert_true(meshes->kind->each_placed(meshes, count_things, &sum));
    assert_near(sum, 8.5, 0);
    dio_world_destroy(meshes);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_file_places_breeds_with_their_size_name_and_properties),
        CASE(mistakes_in_things_and_spots_are_reported_where_they_are),
        CASE(an_exit_takes_the_player_to_a_spot_on_another_storey),
        CASE(a_thing_is_listed_in_the_storeys_that_it_reaches),
        CASE(a_level_that_has_been_stirred_is_drawn_as_the_ray_caster_sees_it),
        CASE(a_solid_thing_stops_the_player_only_where_it_is),
        CASE(spawning_stops_at_the_limit_and_reuses_what_was_removed),
        CASE(five_clips_make_eight_views_of_each_frame),
        CASE(a_numbered_image_that_is_left_out_is_its_opposite_mirrored),
        CASE(a_thing_leaves_its_fellows_step_when_a_parameter_is_set),
        CASE(a_locked_door_opens_only_for_the_script_and_then_stays_open),
        CASE(things_spots_and_the_player_ride_a_floor_that_never_crushes),
        CASE(a_flat_that_cannot_move_says_why),
        CASE(an_export_has_the_things_that_are_seen_now),
    };
    write_art();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
