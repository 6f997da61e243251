/* What scripts and doors do to terrain scenes. */
#include "support/sketches.h"
#include "support/troupes.h"

static DioVec3 position_of(const DioWorld *world, int32_t entity) {
    return place_of(&world->entities.items[entity]);
}

static DioVec3 feet_of(const DioWorld *world) {
    return position_of(world, world->player);
}

static DioBounds bounds_of(const DioWorld *world, int32_t entity) {
    DioBounds bounds;
    REQUIRE(hand->bounds(world, entity, &bounds));
    return bounds;
}

static size_t figures_in(const DioWorld *world) {
    DioDrawList list = frame_of(world, 1);
    size_t count = list.vista.figures.count;
    dio_draw_release(&list);
    return count;
}

static void expect_problem(const char *body, const DioBreed *breed, uint32_t line, const char *words) {
    DioDiagnostics *found = dio_diagnostics_create();
    dio_world_destroy(try_troupe(body, breed ? breed : BREEDS, breed ? 1 : DIO_COUNT(BREEDS), found));
    REQUIRE(dio_diagnostics_count(found) == 1);
    const DioDiagnostic *problem = dio_diagnostics_get(found, 0);
    if (!strstr(problem->message, words)) FAIL("expected %s in %s", words, problem->message);
    assert_int_equal(problem->line, line);
    if (breed) assert_string_equal(problem->file, breed->file);
    dio_diagnostics_destroy(found);
}

TEST(a_spot_stands_on_the_ground_and_turns_one_who_arrives) {
    DioWorld *world = playground_with(
        DIO_LOAD_OPTIONS(.spot = "gate"),
        "%s<Spot name='gate' place='at: 10 5' radius='2' yaw='60' euler='0 30 0'/>", slope(20));
    double height = 10 * tan(dio_radians(20));
    assert_vec3(feet_of(world), 10, height, 5, 0.1);
    DioBounds gate = bounds_of(world, entity_named(world, "gate"));
    assert_vec3(gate.min, 8, height, 3, 0.1);
    assert_vec3(gate.max, 12, height + 2, 7, 0.1);
    assert_string_equal(dio_world_entity(world, (size_t)entity_named(world, "gate"))->category, "spot");
    assert_vec3(object_named(world, "player")->place.z, -1, 0, 0, 1e-9);
    hold_for(world, "forward", 1);
    REQUIRE(feet_of(world).x < 6);
    assert_near(feet_of(world).z, 5, 1e-6);
    dio_world_destroy(world);
}

TEST(a_door_takes_the_player_by_touch_or_by_use) {
    DioWorld *world = playground(LEVEL "<Door pos='0 0 -3' to='#far'/><Spot name='far' pos='40 0 0'/>"
                                       "<Door name='out' pos='40 0 -9' to='keep.toml#gate' trigger='use'/>");
    hold_for(world, "forward", 2);
    assert_near(feet_of(world).x, 40, 1e-6);
    assert_string_equal(dio_text_string(&world->story->destination), "");
    assert_string_equal(dio_world_entity(world, (size_t)entity_named(world, "out"))->category, "door");
    tap(world, "use");
    dio_world_step(world);
    assert_string_equal(dio_text_string(&world->story->destination), "keep.toml#gate");
    dio_world_destroy(world);
}

TEST(a_breed_is_a_tag_with_properties_and_may_be_placed_or_scattered) {
    DioWorld *world =
        troupe("<Terrain world-size='99' max-height='0' pos='0 4 0'/>"
               "<gem name='a' place='at: 3 4' VALUE='7' shinesat='dusk' scale='2'/>"
               "<SpawnGroup count='5' region-min='9 0 9' region-max='20 0 20'><Post/></SpawnGroup>");
    const DioStory *story = world->story;
    assert_int_equal(story->news.count, 6);
    DioNews first = story->news.items[0];
    assert_int_equal(first.entity, entity_named(world, "a"));
    assert_int_equal(first.breed, GEM);
    const char *json = story->news_text.bytes + first.properties;
    REQUIRE(strstr(json, "\"value\"") && strstr(json, "\"7\"") && strstr(json, "\"shinesAt\""));
    assert_int_equal(story->news.items[5].breed, POST);
    assert_string_equal(world->entities.items[first.entity].category, "Gem");
    assert_string_equal(state_of(world, "a"), "walk");
    assert_vec3(bounds_of(world, first.entity).min, 2.5, 4, 3.5, 1e-6);
    assert_vec3(bounds_of(world, first.entity).max, 3.5, 5.5, 4.5, 1e-6);
    assert_int_equal(count_events(world, 2.2, "step"), 2);
    assert_null(hand->set(world, first.entity, "gone", 1));
    assert_string_equal(hand->set(world, first.entity, "nothing", 1), "its animator has no such parameter");
    assert_string_equal(hand->set(world, story->news.items[5].entity, "gone", 1), "it has no animator");
    dio_world_step(world);
    assert_string_equal(state_of(world, "a"), "fade");
    dio_world_destroy(world);
}

TEST(mistakes_are_reported_in_the_scene_or_in_the_script) {
    write_sprites();
    expect_problem("\n<Gen/>", NULL, 2, "did you mean \"Gem\"");
    expect_problem("\n<Gem valu='1'/>", NULL, 2, "did you mean \"value\"");
    expect_problem("<Door name='a'/>", NULL, 1, "it has no \"to\"");
    expect_problem("<Spot/>", NULL, 1, "it has no \"name\"");
    expect_problem("<Sprite url='strip.anim.json' clip='wlak'/>", NULL, 1, "did you mean \"walk\"");
    expect_problem("<Sprite url='plain.png' directional/>", NULL, 1, "no clip has views");
    write_box_model();
    expect_problem("<GLTFLoader url='box.glb' height='2'/>", NULL, 1, "no effect on a model");
    const char *script = write_scratch("troupe.lua", "\n\ndefine()\n", 11);
    expect_problem("", &(DioBreed){"fog", .file = script, .line = 3}, 3, "already a tag <Fog>");
    expect_problem("", &(DioBreed){"A", "lost.png", .file = script, .line = 3}, 3, "there is no file");
    expect_problem("", &(DioBreed){"A", "plain.png", "run", .file = script, .line = 3}, 3, "no clip \"run\"");
}

TEST(spawning_stops_at_the_limit_and_takes_the_places_of_the_removed) {
    DioWorld *world = troupe(LEVEL FAR_PLAYER);
    size_t own = world->entities.count;
    for (int i = 0; i < DIO_MAX_SPAWNED; i++) spawned(world, GEM, 0, 0, 0);
    int32_t entity = DIO_NONE;
    assert_non_null(strstr(hand->spawn(world, GEM, (DioVec3){0}, &entity), "limit, 10000"));
    for (int i = 0; i < DIO_MAX_SPAWNED; i++) assert_null(hand->remove(world, (int32_t)own + i));
    assert_string_equal(hand->remove(world, (int32_t)own), "it has been removed");
    assert_string_equal(hand->remove(world, world->player), "the player cannot be removed");
    assert_non_null(hand->spawn(world, GEM, (DioVec3){1e6, 0, 0}, &entity));
    assert_false(hand->bounds(world, (int32_t)own, &(DioBounds){0}));
    assert_int_equal(world->story->news.count, 2 * DIO_MAX_SPAWNED);
    assert_int_equal(figures_in(world), 1);

    /* Every sort takes every other's place, at any point in a step's work. */
    Random random = {8};
    int32_t alive[40] = {0};
    for (int turn = 0; turn < 30000; turn++) {
        uint32_t slot = random_below(&random, DIO_COUNT(alive));
        if (alive[slot]) assert_null(hand->remove(world, alive[slot]));
        alive[slot] = spawned(world, random_below(&random, DIO_COUNT(BREEDS)), 4.0 * slot - 80, 1, 0);
        assert_vec3(position_of(world, alive[slot]), 4.0 * slot - 80, 1, 0, 0);
        if (turn % 3 == 0) assert_null(hand->push(world, alive[slot], (DioVec3){0, 0, 1}));
        if (turn % 50 == 0) dio_world_step(world);
    }
    const DioTerrainPlay *play = dio_play_of(world);
    assert_int_equal(world->entities.count, own + DIO_MAX_SPAWNED);
    REQUIRE(play->drifters.count <= 40 && play->animated.count <= 40 && play->waiting_count <= 40);
    dio_world_destroy(world);
}

TEST(what_is_moved_turned_and_pushed_goes_there) {
    DioWorld *world = troupe(
        LEVEL "<GameObject name='cart'><static-part name='load' pos='0 1 2'/></GameObject>" FAR_PLAYER);
    int32_t cart = entity_named(world, "cart");
    assert_null(hand->move(world, cart, (DioVec3){5, 0, 5}));
    assert_null(hand->turn(world, cart, 90));
    assert_vec3(where(world, "load"), 3, 1, 5, 1e-9);
    assert_near(bounds_of(world, cart).max.y, 1.5, 0.1);
    assert_null(hand->push(world, cart, (DioVec3){0, 0, 2}));
    step_for(world, 1);
    assert_vec3(where(world, "load"), 3, 1, 7, 1e-6);
    assert_non_null(hand->move(world, cart, (DioVec3){0, -9999, 0}));
    assert_null(hand->remove(world, cart));
    assert_string_equal(state_of(world, "load"), "removed");
    assert_int_equal(world->story->news.count, 2);
    assert_int_equal(figures_in(world), 1);
    dio_world_destroy(world);
}

TEST(without_a_script_a_named_model_stays_in_the_scenery) {
    DioWorld *world = playground(LEVEL "<static-part name='wall'/>");
    assert_int_equal(world->entities.count, 1);
    assert_int_equal(world->scenery->scatter_count, 1);
    dio_world_destroy(world);
}

TEST(a_solid_stops_the_player_and_is_touched_until_it_goes) {
    if (lacks_physics()) return;
    for (int round = 0; round < 6; round++) {
        DioWorld *world =
            troupe(round % 2 ? LEVEL "<static-part name='wall' pos='0 1.5 -4' size='2 3 2'/>" : LEVEL);
        int32_t wall = round % 2 ? entity_named(world, "wall") : spawned(world, POST, 0, 0, -4);
        if (round < 4) {
            hold_for(world, "forward", 2);
            assert_near(feet_of(world).z, -3 + DIO_HERO_RADIUS, 0.05);
            REQUIRE(dio_bounds_touch(bounds_of(world, wall), bounds_of(world, world->player)));
        }
        assert_null(round < 2 ? hand->remove(world, wall)
                              : hand->move(world, wall, (DioVec3){0, round % 2 ? 1.5 : 0, -10}));
        hold_for(world, "forward", 3);
        if (round < 2) REQUIRE(feet_of(world).z < -15);
        if (round >= 2) assert_near(feet_of(world).z, -9 + DIO_HERO_RADIUS, 0.05);
        dio_world_destroy(world);
    }
}

TEST(a_platform_that_a_script_moves_carries_the_player) {
    if (lacks_physics()) return;
    DioWorld *world =
        troupe(LEVEL "<static-part name='lift' pos='0 1 0' size='4 2 4'/><Player pos='1 2.1 0'/>");
    step_for(world, 0.5);
    int32_t lift = entity_named(world, "lift");
    for (int step = 1; step <= 100; step++) {
        assert_null(hand->move(world, lift, (DioVec3){0.1 * step, 1 + 0.03 * step, 0}));
        dio_world_step(world);
    }
    step_for(world, 0.2);
    assert_vec3(feet_of(world), 11, 5, 0, 0.15);
    dio_world_destroy(world);
}

TEST(a_dynamic_breed_falls_and_rests_on_its_base) {
    if (lacks_physics()) return;
    DioWorld *world = troupe(LEVEL FAR_PLAYER);
    int32_t crate = spawned(world, CRATE, 0, 10, 0);
    assert_null(hand->push(world, crate, (DioVec3){0, 15, 0}));
    step_for(world, 0.24);
    assert_near(position_of(world, crate).y, 10 + 15.0 * 15 / (2 * 60), 0.25);
    step_for(world, 3);
    assert_vec3(position_of(world, crate), 0, 0, 0, 0.1);
    dio_world_destroy(world);
}

TEST(the_ground_is_the_land_even_under_water) {
    DioWorld *world = playground("%s<Water size='100'/>", slope(20));
    DioVec3 rest;
    REQUIRE(hand->ground(world, (DioVec3){-10, 50, 3}, &rest));
    assert_vec3(rest, -10, -10 * tan(dio_radians(20)), 3, 0.1);
    assert_false(hand->ground(world, (DioVec3){500, 0, 0}, &rest));
    dio_world_destroy(world);
}

/* The first figure, from an eye at this bearing from +Z towards +X. `frame` is its place in "strip.png". */
typedef struct Seen {
    int frame;
    bool mirrored;
    DioBounds bounds;
} Seen;

static Seen seen_from(const DioWorld *world, double degrees) {
    DioDrawList list = {0};
    dio_draw_begin(&list, 160, 120);
    DioCamera camera =
        DIO_CAMERA(.position = {9 * sin(dio_radians(degrees)), 1, 9 * cos(dio_radians(degrees))},
                   .yaw = degrees, .fov = 90);
    dio_terrain_kind.compose(world, &camera, DIO_SIGHT_PICTURE, &list);
    const DioFigure *figure = list.vista.figures.items;
    const DioModel *card = figure->look->models[0];
    REQUIRE(card->is_card);
    Seen seen = {card->materials->color_texture.bitmap->image.pixels[0] / 20,
                 dio_affine_determinant(&figure->place) < 0, card->bounds};
    dio_draw_release(&list);
    return seen;
}

TEST(a_directional_sprite_shows_the_side_that_is_seen) {
    DioWorld *world = troupe(LEVEL "<Imp name='imp'/>" FAR_PLAYER);
    /* It faces +Z, which is to the left for an eye on +X. */
    static const int frames[] = {0, 1, 2, 3, 4, 3, 2, 1};
    for (int side = 0; side < 8; side++) {
        Seen seen = seen_from(world, 45 * side + 10);
        assert_int_equal(seen.frame, frames[side]);
        assert_int_equal(seen.mirrored, side > 4);
    }
    assert_vec3(seen_from(world, 0).bounds.max, 0.5, 2, 0.5, 1e-6);
    assert_null(hand->turn(world, entity_named(world, "imp"), 0));
    assert_int_equal(seen_from(world, 0).frame, 4);
    dio_world_destroy(world);
}

TEST(a_sprite_walks_as_its_player_or_npc_does) {
    write_sprites();
#define FRAME(name, x) "'" name "': {'frame': {'x': " #x ", 'y': 0, 'w': 2, 'h': 4}}"
    write_json("sheet.json",
               "{'frames': {" FRAME("idle_0.png", 0) "," FRAME("idle_1.png", 0) "," FRAME(
                   "walk_1.png", 2) "," FRAME("walk_0.png", 2) "}, 'meta': {'image': 'strip.png'}}");
    const char *const walkers[] = {"<Player url='strip.anim.json'/>", "<Player url='sheet.json'/>",
                                   "<NPC url='strip.anim.json' target-x='50' height='1.5'/>",
                                   "<NPC url='sheet.json' target-x='50' width='0.75'/>"};
    for (size_t i = 0; i < DIO_COUNT(walkers); i++) {
        DioWorld *world = playground(LEVEL "%s", walkers[i]);
        assert_int_equal(seen_from(world, 0).frame, 0);
        assert_near(seen_from(world, 0).bounds.max.y, 1.5, 1e-6);
        hold_for(world, "forward", 0.4);
        assert_int_equal(seen_from(world, 0).frame, 1);
        dio_world_destroy(world);
    }
}

TEST(still_sprites_are_scenery_however_many) {
    write_sprites();
    DioWorld *world =
        playground(LEVEL "<SpawnGroup count='200000' region-min='-99 0 -99' region-max='99 0 99'>"
                         "<Sprite url='plain.png' width='3' height='5'/></SpawnGroup>");
    assert_int_equal(world->entities.count, 1);
    assert_int_equal(world->scenery->scatters->count, 200000);
    assert_vec3(world->scenery->scatters->prefabs->pieces->look.models[0]->bounds.max, 1.5, 5, 1.5, 1e-6);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_spot_stands_on_the_ground_and_turns_one_who_arrives),
        CASE(a_door_takes_the_player_by_touch_or_by_use),
        CASE(a_breed_is_a_tag_with_properties_and_may_be_placed_or_scattered),
        CASE(mistakes_are_reported_in_the_scene_or_in_the_script),
        CASE(spawning_stops_at_the_limit_and_takes_the_places_of_the_removed),
        CASE(what_is_moved_turned_and_pushed_goes_there),
        CASE(without_a_script_a_named_model_stays_in_the_scenery),
        CASE(a_solid_stops_the_player_and_is_touched_until_it_goes),
        CASE(a_platform_that_a_script_moves_carries_the_player),
        CASE(a_dynamic_breed_falls_and_rests_on_its_base),
        CASE(the_ground_is_the_land_even_under_water),
        CASE(a_directional_sprite_shows_the_side_that_is_seen),
        CASE(a_sprite_walks_as_its_player_or_npc_does),
        CASE(still_sprites_are_scenery_however_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
