/* The C API for 2D levels: the file, and a program's own categories. */
#include "support/scenes.h"

#include <stdio.h>

#define GROUND OBJECT("Static", RECT(-40, 1, 380, 2))
#define PLAYER OBJECT("Player", RECT(3, 0, 1, 1))

static const char LEVEL[] =
    "{\r\n"
    "\t\"zebra\" : [1.50, {\"deep\": null}],\r\n"
    "\t\"categories\" : [\"Wall\", \"Tür\"],\r\n"
    "\t\"scene\" : {\"rect\": {\"x\": 0, \"y\": -16, \"width\": 80, \"height\": 24, \"yUp\": true},\r\n"
    "\t\t\"pixelUnitSize\": {\"x\": 16, \"y\": 8}, \"dt\": 2E-2, \"backgroundColor\": [1, 2, 3, 4]},\r\n"
    "\t\"objects\" : [\r\n"
    "\t\t{\"category\": 1, \"name\": \"\\u00e9\\ud83d\\ude00\", \"rotRect\": {\"cx\": 10, \"cy\": 20, "
    "\"width\": 4, \"height\": 2, \"angle\": 30, \"yUp\": true}},\r\n"
    "\t\t{\"category\": 0, \"multiline\": [{\"x\": 0.1, \"y\": 2}, {\"x\": -3, \"y\": 4}], \"a/b\": {\"x\": "
    "1, \"y\": 2, \"width\": 3, \"height\": 4, \"yUp\": true}}\r\n"
    "\t]\r\n"
    "}";

static DioLevel2d *open_bytes(const void *bytes, size_t size) {
    DioLevel2d *level = dio_level2d_open(write_scratch("ein ämtchen.json", bytes, size), NULL);
    REQUIRE(level);
    return level;
}

static void expect_saved(const DioLevel2d *level, const void *bytes, size_t size) {
    char saved[4096];
    const char *path = scratch_path("saved.json");
    REQUIRE(dio_level2d_save(level, path, NULL));
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    assert_int_equal(fread(saved, 1, sizeof saved, file), size);
    fclose(file);
    assert_memory_equal(saved, bytes, size);
}

TEST(a_level_of_any_categories_opens_and_answers) {
    DioLevel2d *level = open_bytes(LEVEL, strlen(LEVEL));
    const DioSceneSettings *scene = dio_level2d_settings(level);
    REQUIRE(scene->rect.y == -16 && scene->rect.width == 80 && scene->y_up && scene->view.width == 0);
    REQUIRE(scene->pixels_per_unit[1] == 8 && scene->step_seconds == 0.02 && scene->background[0] == 1 &&
            scene->background[3] == 4);
    const DioRegion *door = dio_level2d_region(level, 0);
    const DioRegion *wall = dio_level2d_region(level, 1);
    assert_null(dio_level2d_region(level, 2));
    assert_string_equal(door->category, "Tür");
    assert_string_equal(door->name, "é\xF0\x9F\x98\x80");
    REQUIRE(door->shape == DIO_SHAPE_ROT_RECT && door->rect.x == 8 && door->rect.y == 19);
    assert_near(door->angle, asin(0.5), 1e-12);
    REQUIRE(wall->point_count == 2 && wall->points[0] == 0.1 && wall->points[3] == 4 && !*wall->name);
    DioRect rect;
    REQUIRE(dio_node_rect(dio_node_find(wall->node, "a/b"), &rect) && rect.height == 4 &&
            !dio_node_rect(wall->node, &rect));
    const DioNode *first = dio_node_child(dio_level2d_document(level), 0);
    assert_string_equal(dio_node_key(first), "zebra");
    assert_string_equal(dio_node_type(dio_node_find(dio_node_child(first, 1), "deep")), "null");
    REQUIRE(dio_node_number(dio_node_child(first, 0), 0) == 1.5 &&
            dio_node_number(dio_node_child(first, 9), 7) == 7);
    dio_level2d_close(level);
}

TEST(numbers_are_read_as_the_c_library_reads_them) {
    Random random = {3};
    DioLevel2d *level = open_bytes(LEVEL, strlen(LEVEL));
    for (int i = 0; i < 2000; i++) {
        char text[40];
        double number = random_between(&random, -1, 1) * pow(10, random_between(&random, -8, 16));
        snprintf(text, sizeof text, "%.*g", 1 + (int)random_below(&random, 17), number);
        REQUIRE(dio_level2d_set(level, "/zebra", text, NULL));
        REQUIRE(dio_node_number(dio_node_find(dio_level2d_document(level), "zebra"), NAN) ==
                strtod(text, NULL));
    }
    dio_level2d_close(level);
}

TEST(saving_gives_back_every_byte_in_any_encoding) {
    uint8_t bytes[4096] = "\xEF\xBB\xBF";
    memcpy(bytes + 3, LEVEL, sizeof LEVEL);
    for (size_t skipped = 0; skipped <= 3; skipped += 3) {
        DioLevel2d *level = open_bytes(bytes + skipped, strlen(LEVEL) + 3 - skipped);
        expect_saved(level, bytes + skipped, strlen(LEVEL) + 3 - skipped);
        dio_level2d_close(level);
    }
    for (size_t big = 0; big < 2; big++) {
        size_t size = 0;
        bytes[size++] = big ? 0xFE : 0xFF;
        bytes[size++] = big ? 0xFF : 0xFE;
        for (const char *at = LEVEL; *at; at++, size += 2) {
            bytes[size + !big] = 0;
            bytes[size + big] = (uint8_t)(*at == '\xC3' ? *++at | 0x40 : *at);
        }
        DioLevel2d *level = open_bytes(bytes, size);
        REQUIRE(dio_level2d_set(level, "/extra", "\"\xF0\x9F\x98\x80\"", NULL));
        assert_string_equal(dio_node_string(dio_node_find(dio_level2d_document(level), "extra"), ""),
                            "\xF0\x9F\x98\x80");
        REQUIRE(dio_level2d_set(level, "/extra", NULL, NULL));
        expect_saved(level, bytes, size);
        dio_level2d_close(level);
    }
}

static void expect_change(const char *pointer, const char *json, const char *old, const char *new) {
    char expected[4096];
    const char *at = strstr(LEVEL, old);
    REQUIRE(at);
    snprintf(expected, sizeof expected, "%.*s%s%s", (int)(at - LEVEL), LEVEL, new, at + strlen(old));
    DioLevel2d *level = open_bytes(LEVEL, strlen(LEVEL));
    REQUIRE(dio_level2d_set(level, pointer, json, NULL));
    expect_saved(level, expected, strlen(expected));
    dio_level2d_close(level);
}

TEST(a_change_touches_only_its_own_bytes_and_follows_the_files_manner) {
    expect_change("/objects/0/rotRect/cx", "11.5", "\"cx\": 10", "\"cx\": 11.5");
    expect_change("/objects/1/a~1b/x", "9", "{\"x\": 1,", "{\"x\": 9,");
    expect_change("/game", "\"none\"", "\t]\r\n}", "\t],\r\n\t\"game\" : \"none\"\r\n}");
    expect_change("/categories/-", "\"Pit\"", "Tür\"]", "Tür\", \"Pit\"]");
    expect_change("/zebra/1/up", "1", "null}", "null, \"up\": 1}");
    expect_change("/zebra/0", NULL, "1.50, ", "");
    expect_change("/zebra/1", NULL, ", {\"deep\": null}", "");
    expect_change("/zebra/1/deep", NULL, "\"deep\": null", "");
}

TEST(a_bad_change_or_a_failed_save_loses_nothing) {
    static const char *const bad[][2] = {{"/objects/0/rotRect/width", "0"},
                                         {"/scene", NULL},
                                         {"/objects/2", "{}"},
                                         {"/objects/01", "{}"},
                                         {"/nothing/here", "1"},
                                         {"objects", "[]"},
                                         {"/zebra", "1, \"x\": 2"},
                                         {"/zebra/0/x", "1"},
                                         {"", NULL},
                                         {"/absent", NULL}};
    DioLevel2d *level = open_bytes(LEVEL, strlen(LEVEL));
    DioDiagnostics *found = dio_diagnostics_create();
    for (size_t i = 0; i < DIO_COUNT(bad); i++) {
        dio_diagnostics_clear(found);
        assert_false(dio_level2d_set(level, bad[i][0], bad[i][1], found));
        REQUIRE(dio_diagnostics_total(found, DIO_SEVERITY_ERROR) > 0);
    }
    char beneath_a_file[1024];
    snprintf(beneath_a_file, sizeof beneath_a_file, "%s/level.json", dio_level2d_path(level));
    assert_false(dio_level2d_save(level, beneath_a_file, found));
    expect_saved(level, LEVEL, strlen(LEVEL));
    dio_diagnostics_destroy(found);
    dio_level2d_close(level);
}

TEST(a_positive_angle_turns_counter_clockwise_whichever_way_y_runs) {
    for (int up = 0; up < 2; up++) {
        DioText objects = {0};
        dio_text_print(&objects,
                       "%s" OBJECT("Decoration",
                                   "'rotRect':{'cx':0,'cy':0,'width':4,'height':1e-9,'angle':30,'yUp':%s}"),
                       up ? OBJECT("Player", RECT_UP(3, 0, 1, 1)) : PLAYER, up ? "true" : "false");
        DioWorld *world = load_scene(up ? "physics" : "rpg", dio_text_string(&objects));
        DioVec2 corners[4];
        dio_turned_corners(actor_named(world, "Decoration")->shape, corners);
        assert_near(corners[1].x, 1.732, 0.001);
        assert_near(corners[1].y, up ? 1 : -1, 0.001);
        dio_world_destroy(world);
        dio_text_release(&objects);
    }
}

typedef struct Tally {
    int built, steps, entries, exits;
} Tally;

static void collect(DioWorld *world, size_t entity, void *user) {
    (void)user;
    REQUIRE(dio_scene_emit(world, entity, (char[]){"gem"}) && dio_scene_remove(world, entity));
    assert_false(dio_scene_remove(world, entity));
}

static const char *make_gem(DioWorld *world, const DioRegion *region, void *tally) {
    ((Tally *)tally)->built++;
    if (dio_node_number(dio_node_find(region->node, "carats"), 1) < 1) return "a gem has a carat or more";
    return dio_scene_add(world, DIO_SCENE_ENTITY(.rect = region->rect, .sprite = "coin", .on_touch = collect),
                         NULL)
               ? NULL
               : "no room";
}

static void creep(DioWorld *world, size_t entity, void *tally) {
    ((Tally *)tally)->steps++;
    dio_scene_move(world, entity, 0.01, 0);
}

static const char *make_raft(DioWorld *world, const DioRegion *region, void *tally) {
    dio_scene_add(
        world, DIO_SCENE_ENTITY(.rect = region->rect, .solid = true, .on_step = creep, .user = tally), NULL);
    return NULL;
}

static DioWorld *load_with_categories(const char *game, const char *objects, Tally *tally,
                                      DioDiagnostics *found) {
    const DioCategory categories[] = {DIO_CATEGORY(.name = "Gem", .construct = make_gem, .user = tally),
                                      DIO_CATEGORY(.name = "Raft", .construct = make_raft, .user = tally)};
    return try_scene(level_text(game, "", objects),
                     DIO_LOAD_OPTIONS(.categories = categories, .category_count = 2), found);
}

TEST(a_programs_category_joins_the_rule_set_and_is_built_again_at_each_start) {
    Tally tally = {0};
    DioWorld *world = load_with_categories(
        "", GROUND OBJECT("Coin", RECT(-9, 0, 1, 1)) PLAYER OBJECT("Gem", RECT(6, 0, 1, 1) ",'name':'ruby'"),
        &tally, NULL);
    REQUIRE(world && tally.built == 1);
    assert_string_equal(dio_scene_game(world), "slopes");
    assert_string_equal(dio_world_entity(world, 3)->name, "ruby");
    hold(world, "right", true);
    assert_int_equal(run_steps(world, 200, "gem"), 1);
    assert_int_equal(count_living(world, "Gem"), 0);
    hold(world, "right", false);
    REQUIRE(dio_scene_end(world, false) && !dio_scene_end(world, true));
    assert_int_equal(run_steps(world, 200, "restart"), 1);
    REQUIRE(tally.built == 2 && count_living(world, "Gem") == 1);
    dio_world_destroy(world);
}

TEST(a_constructor_that_refuses_fails_the_load_at_its_region) {
    Tally tally = {0};
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(load_with_categories("platformer", PLAYER OBJECT("Gem", RECT(6, 0, 1, 1) ",'carats':0"),
                                     &tally, found));
    assert_string_equal(dio_diagnostics_get(found, 0)->message,
                        "objects[1], category \"Gem\": a gem has a carat or more");
    assert_int_equal(dio_diagnostics_get(found, 0)->line, 5);
    dio_diagnostics_destroy(found);
}

TEST(a_programs_solid_carries_the_player) {
    Tally tally = {0};
    DioWorld *world =
        load_with_categories("platformer", PLAYER OBJECT("Raft", RECT(0, 1, 8, 1)), &tally, NULL);
    run_steps(world, 300, NULL);
    assert_int_equal(tally.steps, 300);
    assert_near(dio_world_entity(world, 1)->position[0], 3, 1e-9);
    assert_near(dio_world_player(world)->position[0], 6, 0.05);
    dio_world_destroy(world);
}

static void count_crossing(DioWorld *world, bool entered, void *tally) {
    (void)world;
    ++*(entered ? &((Tally *)tally)->entries : &((Tally *)tally)->exits);
}

TEST(a_trigger_fires_once_on_entry_and_in_the_side_on_games_on_exit) {
    for (const DioRules *const *rules = dio_rule_sets; *rules; rules++) {
        Tally tally = {0};
        DioWorld *world =
            load_scene((*rules)->name, (*rules)->y_up ? OBJECT("Static", RECT_UP(-40, -3, 380, 2))
                                                            OBJECT("Player", RECT_UP(3, 0, 1, 1))
                                                      : GROUND OBJECT("Player", RECT(3, -1, 1, 1)));
        REQUIRE(
            dio_scene_add_trigger(world, (DioRect){6, -5, 3, 10}, DIO_THE_PLAYER, count_crossing, &tally));
        assert_false(dio_scene_add_trigger(world, (DioRect){6, -5, 3, 10}, 99, count_crossing, &tally));
        hold(world, "right", true);
        run_steps(world, 400, NULL);
        assert_int_equal(tally.entries, 1);
        assert_int_equal(tally.exits, strstr("platformer slopes", (*rules)->name) != NULL);
        dio_world_destroy(world);
    }
}

TEST(a_goal_wins_and_a_hazard_kills_in_every_game) {
    for (const DioRules *const *rules = dio_rule_sets; *rules; rules++)
        for (int goal = 0; goal < 2; goal++) {
            DioText objects = {0};
            dio_text_print(&objects, "%s{'category':<%s>,%s},",
                           (*rules)->y_up ? OBJECT("Player", RECT_UP(3, 0, 1, 1)) : PLAYER,
                           goal ? "Goal" : "Hazard",
                           (*rules)->y_up ? RECT_UP(0, -2, 9, 3) : RECT(0, -2, 9, 3));
            DioWorld *world = load_scene((*rules)->name, dio_text_string(&objects));
            assert_int_equal(run_steps(world, 100, goal ? "win" : "die"), 1);
            dio_world_destroy(world);
            dio_text_release(&objects);
        }
}

TEST(pausing_stops_the_game_and_a_free_camera_takes_the_keys) {
    DioWorld *world = load_scene("slopes", GROUND PLAYER OBJECT("Walker", RECT(30, 0, 1, 1)));
    tap(world, "pause");
    run_steps(world, 50, NULL);
    assert_near(dio_world_entity(world, 2)->position[0], 30, 1e-9);
    tap(world, "enter");
    tap(world, "fly");
    hold(world, "right", true);
    run_steps(world, 50, NULL);
    DioCamera camera = DIO_CAMERA();
    dio_world_camera(world, 1, &camera);
    assert_near(dio_world_entity(world, 2)->position[0], 29, 1e-9);
    assert_near(dio_world_player(world)->position[0], 3, 1e-9);
    REQUIRE(camera.position[0] > 10 && camera.position[2] == 15);
    dio_world_set_axis(world, "wheel", -1);
    run_steps(world, 1, NULL);
    dio_world_camera(world, 1, &camera);
    assert_near(camera.position[2], 30, 1e-9);
    dio_world_destroy(world);
}

TEST(what_is_far_from_the_view_sleeps_until_the_view_comes_near) {
    DioWorld *world = load_scene("slopes", GROUND PLAYER OBJECT("Walker", RECT(200, 0, 1, 1)));
    run_steps(world, 100, NULL);
    assert_near(dio_world_entity(world, 2)->position[0], 200, 1e-9);
    dio_scene_move(world, DIO_THE_PLAYER, 140, 0);
    run_steps(world, 101, NULL);
    assert_near(dio_world_entity(world, 2)->position[0], 198, 0.03);
    dio_scene_move(world, DIO_THE_PLAYER, -140, 0);
    run_steps(world, 100, NULL);
    assert_near(dio_world_entity(world, 2)->position[0], 198, 0.05);
    dio_world_destroy(world);
}

TEST(a_mover_that_leaves_the_scene_is_removed_unless_it_started_outside) {
    DioWorld *world =
        load_scene("slopes", OBJECT("Static", RECT(-90, 1, 99, 1)) OBJECT("Player", RECT(-30, 0, 1, 1))
                                 OBJECT("Walker", RECT(-48, 0, 1, 1)) OBJECT("Walker", RECT(-60, 0, 1, 1)));
    run_steps(world, 300, NULL);
    assert_string_equal(dio_world_entity(world, 2)->state, "removed");
    assert_near(dio_world_entity(world, 3)->position[0], -66, 1e-6);
    dio_world_destroy(world);
}

TEST(scene_calls_on_another_kind_of_world_do_nothing) {
    DioWorld *world = load_level("examples/starters/sector/level.toml");
    REQUIRE(!dio_scene_game(world) && !dio_scene_level(world) && !dio_scene_end(world, true) &&
            !dio_scene_move(world, 0, 1, 1));
    REQUIRE(!dio_scene_add(world, DIO_SCENE_ENTITY(.rect = {0, 0, 1, 1}), NULL) &&
            !dio_scene_emit(world, 0, "a"));
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_level_of_any_categories_opens_and_answers),
        CASE(numbers_are_read_as_the_c_library_reads_them),
        CASE(saving_gives_back_every_byte_in_any_encoding),
        CASE(a_change_touches_only_its_own_bytes_and_follows_the_files_manner),
        CASE(a_bad_change_or_a_failed_save_loses_nothing),
        CASE(a_positive_angle_turns_counter_clockwise_whichever_way_y_runs),
        CASE(a_programs_category_joins_the_rule_set_and_is_built_again_at_each_start),
        CASE(a_constructor_that_refuses_fails_the_load_at_its_region),
        CASE(a_programs_solid_carries_the_player),
        CASE(a_trigger_fires_once_on_entry_and_in_the_side_on_games_on_exit),
        CASE(a_goal_wins_and_a_hazard_kills_in_every_game),
        CASE(pausing_stops_the_game_and_a_free_camera_takes_the_keys),
        CASE(what_is_far_from_the_view_sleeps_until_the_view_comes_near),
        CASE(a_mover_that_leaves_the_scene_is_removed_unless_it_started_outside),
        CASE(scene_calls_on_another_kind_of_world_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
