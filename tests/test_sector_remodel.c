/* What each edit does to a sector level's text. */
#include "support/desks.h"
#include "support/remodels.h"
#include "support/scenes.h"

#define PLAYER "player = {sector = \"hall\", x = 1, y = 3, z = 1.5}\n"
#define BRICK "{texture = \"brick 2,2\"}"
#define ROOM(name, floor, ceiling, v, walls)                                                                 \
    "\n[[sectors]]\nname = \"" name "\"\nfloor = {z = " #floor ", texture = \"tiles\"}\n"                    \
    "ceiling = {z = " #ceiling ", texture = \"beams\"}\n[[sectors.loops]]\nname = \"border\"\nv = [" v "]\n" \
    "walls = [" walls "]\n"
#define HALL_WITH(east) PLAYER ROOM("hall", 0, 6, "0,0, 8,0, 8,6, 0,6", BRICK ", " east ", " BRICK ", " BRICK)
#define HALL HALL_WITH(BRICK)
#define EAST(name, floor, ceiling)                                                                           \
    ROOM(name, floor, ceiling, "8,0, 12,0, 12,6, 8,6", BRICK ", " BRICK ", " BRICK ", {next = \"hall\"}")
#define SHOP HALL_WITH("{next = \"shop\", upper = \"planks\"}") EAST("shop", 0, 2.2)
#define LOFT                                                                                                 \
    HALL_WITH("{walls = [{next = \"shop\", upper = \"planks\", z = 2.5}, {next = \"loft\"}]}")               \
    EAST("shop", 0, 2.2) EAST("loft", 2.5, 6)

static Works works;
static DioRemodel *const remodel = &works.remodel;

static void start(const char *text) {
    works_close(&works);
    works_open(&works, text);
}

static DioWorld *load_works(DioDiagnostics *list) {
    DioLoadOptions options = {sizeof options, .assets = TEST_ASSETS};
    return dio_world_load_memory("level.toml", works_text(&works), strlen(works_text(&works)), &options,
                                 list);
}

/* The level must load with no warning either, but for rooms that stand apart. */
static void does(bool done) {
    works_commit(&works, done);
    DioDiagnostics *list = dio_diagnostics_create();
    dio_world_destroy(load_works(list));
    for (size_t i = 0; i < dio_diagnostics_count(list); i++)
        if (strcmp(dio_diagnostics_get(list, i)->code, "unreachable") != 0)
            FAIL("%s\n%s", dio_diagnostics_get(list, i)->message, works_text(&works));
    dio_diagnostics_destroy(list);
}

static void refuses(bool done, const char *reason) {
    REQUIRE(!done);
    if (!strstr(remodel->refusal, reason)) FAIL("refused otherwise: %s", remodel->refusal);
    uint64_t version = dio_document_version(remodel->document);
    works_commit(&works, true);
    assert_int_equal(dio_document_version(remodel->document), version);
}

static void has(const char *text) {
    if (!strstr(works_text(&works), text)) FAIL("no %s in\n%s", text, works_text(&works));
}

static int32_t room(const char *name) {
    int32_t index = dio_names_find(&works.survey.names, name);
    if (index == DIO_NONE) FAIL("no sector %s in\n%s", name, works_text(&works));
    return index;
}

/* Where each wall of a loop leads, such as "- shop+loft - -". */
static void leads(const char *name, int32_t loop, const char *expected) {
    DioText text = {0};
    const DioSurveyLoop *walls = &works.survey.sectors[room(name)].loops[loop];
    for (int32_t i = 0; i < walls->count; i++) {
        const DioNode *tables = NULL;
        for (uint32_t j = 0, count = dio_wall_tables(walls->walls[i].node, &tables); j < count; j++)
            dio_text_print(&text, "%s%s",
                           j   ? "+"
                           : i ? " "
                               : "",
                           dio_node_string(dio_node_find(&tables[j], "next"), "-"));
    }
    assert_string_equal(dio_text_string(&text), expected);
    dio_text_release(&text);
}

TEST(a_room_beside_part_of_a_wall_cuts_a_portal_and_deleting_it_gives_the_text_back) {
    start(HALL);
    does(dio_remodel_draw(remodel, OUTLINE({8, 2}, {8, 4}, {11, 4}, {11, 2})));
    assert_int_equal(remodel->made.sector, 1);
    leads("hall", 0, "- - room1 - - -");
    leads("room1", 0, "- - - hall");
    has("v = [0,0, 8,0, 8,2, 8,4, 8,6, 0,6]");
    has("v = [8,2, 11,2, 11,4, 8,4]");
    assert_near(works.survey.sectors[1].flats[1].z, 6, 0);
    does(dio_remodel_delete(remodel, ONE(SECTOR, 1)));
    assert_string_equal(works_text(&works), HALL);
}

TEST(the_first_room_gets_the_player) {
    start("# Nothing yet\n");
    does(dio_remodel_draw(remodel, OUTLINE({0, 0}, {6, 0}, {6, 1}, {1, 1}, {1, 6}, {0, 6})));
    assert_int_equal(works.survey.player.spot.sector, 0);
    refuses(dio_remodel_delete(remodel, ONE(SECTOR, 0)), "at least one sector");
}

TEST(an_outline_that_crosses_itself_or_a_room_is_refused) {
    start(HALL);
    refuses(dio_remodel_draw(remodel, OUTLINE({10, 0}, {12, 2}, {12, 0}, {10, 2})), "itself");
    refuses(dio_remodel_draw(remodel, OUTLINE({10, 0}, {11, 0}, {12, 0})), "itself");
    refuses(dio_remodel_draw(remodel, OBLONG(6, 1, 10, 2)), "crosses sector \"hall\"");
    refuses(dio_remodel_draw(remodel, OBLONG(0, 0, 8, 6)), "nothing of");
    refuses(dio_remodel_draw(remodel, OBLONG(20, 0, NAN, 6)), "too far");
    refuses(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 0), (DioVec2){12, 3}), "crosses");
    refuses(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 9), (DioVec2){1, 1}), "no longer");
}

TEST(an_inner_room_at_the_border_takes_over_the_portal_there_and_the_pillars_that_it_encloses) {
    start(SHOP);
    does(dio_remodel_pillar(remodel, OBLONG(6, 2, 7, 3)));
    does(dio_remodel_draw(remodel, OBLONG(5, 1, 8, 4)));
    leads("shop", 0, "- - - hall room1 hall");
    leads("room1", 0, "hall shop hall hall");
    leads("room1", 1, "- - - -");
    does(dio_remodel_delete(remodel, ONE(SECTOR, 2)));
    does(dio_remodel_delete(remodel, ONE(LOOP, 0, 1)));
    assert_string_equal(works_text(&works), SHOP);
}

TEST(a_storey_over_a_neighbour_makes_a_stack) {
    start(SHOP);
    remodel->heights = (DioRange){3, 6};
    does(dio_remodel_draw(remodel, OBLONG(8, 0, 12, 6)));
    leads("hall", 0, "- shop+room1 - -");
    assert_near(works.survey.sectors[2].flats[0].z, 2.45, 0);
    does(dio_remodel_delete(remodel, ONE(SECTOR, 2)));
    leads("hall", 0, "- shop - -");
}

TEST(rooms_that_were_back_to_back_stay_so) {
    start(HALL ROOM("cell", 0, 3, "8,0, 12,0, 12,6, 8,6", BRICK ", " BRICK ", " BRICK ", " BRICK));
    does(dio_remodel_raise(remodel, ONE(FLOOR, 1), 0.5));
    leads("hall", 0, "- - - -");
}

/* Gives the sectors passed through, such as "hall shop". */
static void walks(const char *from, DioVec2 at, double yaw, double seconds, const char *expected) {
    DioWorld *world = load_works(NULL);
    REQUIRE(world);
    dio_player_place(world, (DioSpot){room(from), at, works.survey.sectors[room(from)].flats[0].z + 1.5}, yaw,
                     0);
    hold(world, "forward", true);
    DioText path = {0};
    for (int32_t step = 0, last = DIO_NONE; step < seconds * 60; step++) {
        int32_t now = ((const DioSectorState *)world->state)->player.body.eye.sector;
        if (now != last) dio_text_print(&path, "%s%s", step ? " " : "", level_of(world)->sectors[now].name);
        last = now;
        run_steps(world, 1, NULL);
    }
    assert_string_equal(dio_text_string(&path), expected);
    dio_text_release(&path);
    dio_world_destroy(world);
}

TEST(a_player_walks_over_and_under_a_bridge) {
    start(LOFT);
    does(dio_remodel_draw(remodel, OBLONG(-3, 0, 0, 6)));
    does(dio_remodel_raise(remodel, ONE(FLOOR, 3), 2.5));
    does(dio_remodel_bridge(remodel, OBLONG(0, 2, 8, 4), NAN, 0.25));
    assert_near(works.survey.sectors[room("bridge1")].flats[0].z, 2.5, 0);
    walks("room1", (DioVec2){-1, 3}, 0, 3, "room1 bridge1 loft");
    walks("loft", (DioVec2){9, 3}, DIO_PI, 3, "loft bridge1 room1");
    walks("hall", (DioVec2){4, 1}, DIO_PI / 2, 2, "hall under-bridge1 hall");
    walks("shop", (DioVec2){9, 3}, DIO_PI, 3, "shop under-bridge1");
    assert_int_equal(works.survey.player.spot.sector, room("under-bridge1"));
    refuses(dio_remodel_bridge(remodel, OBLONG(1, 0.5, 2, 1), 7, 0.25), "must fit");
}

TEST(a_bridge_in_the_keep_opens_the_balconys_railing) {
    start(desk_file_text(KEEP));
    remodel->heights = (DioRange){1, 2};
    does(dio_remodel_bridge(remodel, OBLONG(32, 11.5, 47, 13), NAN, 0.5));
    walks("balcony", (DioVec2){30, 12.25}, 0, 1.5, "balcony bridge1");
}

TEST(an_opening_joins_storeys_by_flat_portals_and_deleting_its_shaft_shuts_them) {
    start(LOFT);
    remodel->heights = (DioRange){3, 4};
    does(dio_remodel_opening(remodel, OBLONG(9.5, 2, 12, 4), false));
    has("floor = {z = 2.5, next = \"opening1-shaft1\"}");
    has("ceiling = {z = 2.2, next = \"shaft1-opening2\"}");
    walks("loft", (DioVec2){8.5, 3}, 0, 2, "loft opening1 shaft1 opening2");
    does(dio_remodel_raise(remodel, ONE(FLOOR, room("opening1")), 0.25));
    has("ceiling = {z = 2.75, next = \"opening1-shaft1\"}");
    does(dio_remodel_rename(remodel, room("shaft1"), "well"));
    has("next = \"well-opening2\"");
    does(dio_remodel_delete(remodel, ONE(SECTOR, room("well"))));
    assert_null(strstr(works_text(&works), "well"));
}

TEST(moving_a_vertex_changes_only_the_numbers_that_moved_in_all_joined_rooms) {
    start(LOFT);
    does(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 1), (DioVec2){0.5, 0}));
    DioText expected = {0};
    for (const char *at = LOFT; *at; at++) {
        dio_text_add(&expected, at, 1);
        if (strncmp(at, "8,0", 3) == 0) dio_text_print(&expected, ".5");
    }
    assert_string_equal(works_text(&works), dio_text_string(&expected));
    dio_text_release(&expected);
}

TEST(points_on_a_longer_wall_ride_along_it_and_bend_it) {
    start(HALL);
    does(dio_remodel_draw(remodel, OBLONG(4, 3, 8, 4.5)));
    does(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 2), (DioVec2){4, 0}));
    has("v = [4,3, 10,3, 11,4.5, 4,4.5]");
    start(SHOP);
    does(dio_remodel_split(remodel, (DioVertexId){0, 0, 1}, (DioVec2){7, 3}));
    does(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 2), (DioVec2){1, 0}));
    has("v = [8,0, 12,0, 12,6, 8,6, 9,3]");
    does(dio_remodel_delete(remodel, ONE(VERTEX, 1, 0, 4)));
    assert_string_equal(works_text(&works), SHOP);
}

TEST(a_room_that_is_moved_parts_from_its_neighbours_and_joins_new_ones) {
    start(SHOP);
    does(dio_remodel_add_thing(remodel, "bush", (DioVec2){10, 3}));
    does(dio_remodel_move(remodel, ONE(SECTOR, 1), (DioVec2){-12, 0}));
    leads("hall", 0, "- - - shop");
    leads("shop", 0, "- hall - -");
    has("thing = \"bush\"\nx = -2\ny = 3\nz = 0.5\n");
    does(dio_remodel_move(remodel, ONE(THING, 1, 0, 0), (DioVec2){4, 0}));
    assert_int_equal(works.survey.sectors[0].thing_count, 1);
}

TEST(lowering_a_floor_keeps_the_bands_where_they_were_and_takes_the_player_along) {
    start(LOFT);
    does(dio_remodel_raise(remodel, ONE(FLOOR, 0), -1));
    has("upper = \"planks\", z = 3.5, lower = \"brick 2,2\"}");
    has("x = 1, y = 3, z = 0.5}");
    refuses(dio_remodel_raise(remodel, ONE(CEILING, 1), 1), "overlaps");
    refuses(dio_remodel_raise(remodel, ONE(FLOOR, 1), 3), "above its ceiling");
}

TEST(a_texture_goes_to_the_step_at_a_height_and_keeps_its_size) {
    start(SHOP);
    does(dio_remodel_texture(remodel, ONE(WALL, 0, 0, 0), "stone", NAN));
    does(dio_remodel_texture(remodel, ONE(WALL, 0, 0, 1), "rock", 4));
    has("[{texture = \"stone 2,2\"}, {next = \"shop\", upper = \"rock\"}, ");
    refuses(dio_remodel_texture(remodel, ONE(WALL, 0, 0, 1), "rock", 1), "open");
}

TEST(the_first_light_leaves_no_room_black_and_a_name_changes_everywhere) {
    start(LOFT);
    does(dio_remodel_add_light(remodel, (DioVec2){2, 2}));
    has("light = 0.5");
    does(dio_remodel_place_player(remodel, (DioVec2){10, 3}, 1));
    has("player = {sector = \"loft\", x = 10, y = 3, z = 4, angle = 1}");
    refuses(dio_remodel_rename(remodel, 0, "shop"), "already");
    does(dio_remodel_rename(remodel, 0, "great \"room\""));
    assert_null(strstr(works_text(&works), "hall"));
}

TEST(a_paste_has_fresh_names_and_keeps_its_inner_links) {
    start(LOFT);
    does(dio_remodel_bridge(remodel, OBLONG(3, 1, 5, 2), 3, 0.5));
    DioText text = {0};
    dio_survey_copy(&works.survey, ONE(SECTOR, 0), &text);
    does(dio_remodel_paste(remodel, dio_text_string(&text), (DioVec2){0, 20}));
    assert_int_equal(remodel->made_count, 3);
    leads("hall2", 0, "- - - -");
    leads("bridge2", 0, "hall2 hall2 hall2 hall2");
    refuses(dio_remodel_paste(remodel, dio_text_string(&text), (DioVec2){-1, -1}), "overlaps");
    refuses(dio_remodel_paste(remodel, "not a level", (DioVec2){0}), "clipboard");
    refuses(dio_remodel_paste(remodel, "sectors = [1, {loops = 2}]", (DioVec2){0}), "clipboard");
    dio_text_release(&text);
}

TEST(a_level_with_errors_can_be_surveyed_and_mended) {
    start(PLAYER ROOM("hall", 0, 6, "0,0, 8,0, 8,6, 9,3", BRICK ", " BRICK ", " BRICK ", " BRICK));
    assert_null(load_works(NULL));
    does(dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 3), (DioVec2){-9, 3}));
    assert_string_equal(works_text(&works), HALL);
}

static DioSoundness reload(DioLevelMemory *memory, uint32_t *texel) {
    DioLoad load = {scratch_path("level.toml"), .reporter = &(DioReporter){.file = ""},
                    .source = dio_document_source(remodel->document), .root = works.survey.root};
    DioWorld *world = NULL;
    DioSoundness soundness = dio_load_edited_level(memory, &load, &world);
    *texel = world ? level_of(world)->sectors[0].floor.material.texture->texels[0] : 0;
    dio_world_destroy(world);
    return soundness;
}

TEST(a_reload_sees_a_changed_image_and_tells_unfinished_from_broken) {
    DioLevelMemory memory = {0};
    uint32_t texel = 0;
    start(HALL);
    for (uint32_t i = 0; i < 4; i++) {
        if (i % 2 == 0) write_plain_png("tiles.png", 4 + 60 * i, 4, 0xFF000010 + i);
        assert_int_equal(reload(&memory, &texel), DIO_SOUND);
        assert_int_equal(texel, 0xFF000010 + i / 2 * 2);
    }
    start(ROOM("hall", 0, 6, "0,0, 8,0, 8,6", BRICK ", " BRICK ", " BRICK));
    assert_int_equal(reload(&memory, &texel), DIO_UNFINISHED);
    assert_int_equal(texel, 0xFF000012);
    start(PLAYER ROOM("hall", 7, 6, "0,0, 8,0, 8,6, 0,6", BRICK ", " BRICK ", " BRICK ", " BRICK));
    assert_int_equal(reload(&memory, &texel), DIO_BROKEN);
    dio_level_memory_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_room_beside_part_of_a_wall_cuts_a_portal_and_deleting_it_gives_the_text_back),
        CASE(the_first_room_gets_the_player),
        CASE(an_outline_that_crosses_itself_or_a_room_is_refused),
        CASE(an_inner_room_at_the_border_takes_over_the_portal_there_and_the_pillars_that_it_encloses),
        CASE(a_storey_over_a_neighbour_makes_a_stack),
        CASE(rooms_that_were_back_to_back_stay_so),
        CASE(a_player_walks_over_and_under_a_bridge),
        CASE(a_bridge_in_the_keep_opens_the_balconys_railing),
        CASE(an_opening_joins_storeys_by_flat_portals_and_deleting_its_shaft_shuts_them),
        CASE(moving_a_vertex_changes_only_the_numbers_that_moved_in_all_joined_rooms),
        CASE(points_on_a_longer_wall_ride_along_it_and_bend_it),
        CASE(a_room_that_is_moved_parts_from_its_neighbours_and_joins_new_ones),
        CASE(lowering_a_floor_keeps_the_bands_where_they_were_and_takes_the_player_along),
        CASE(a_texture_goes_to_the_step_at_a_height_and_keeps_its_size),
        CASE(the_first_light_leaves_no_room_black_and_a_name_changes_everywhere),
        CASE(a_paste_has_fresh_names_and_keeps_its_inner_links),
        CASE(a_level_with_errors_can_be_surveyed_and_mended),
        CASE(a_reload_sees_a_changed_image_and_tells_unfinished_from_broken),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    works_close(&works);
    return failures;
}
