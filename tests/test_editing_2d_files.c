/* The 2D editor on new, unfinished, broken and real files, and what it draws of them. */
#include "support/flat_levels.h"

#include "kinds/level2d/kind.h"
#include "kinds/level2d/scene.h"

#include <glob.h>
#include <stdio.h>

static DioDrawList drawn(const DioDesk *desk) {
    DioDrawList list = {0};
    dio_draw_begin(&list, DESK_WIDTH, DESK_HEIGHT);
    dio_desk_draw(desk, DIO_PANE_PLAN, &list);
    REQUIRE(dio_draw_end(&list));
    return list;
}

/* How many pictures are drawn over a point. */
static int pictures_at(const DioDesk *desk, DioVec2 at) {
    DioDrawList list = drawn(desk);
    DioBox pixel = dio_box_around(dio_plan_to_pixel(desk, at), 0);
    int count = 0;
    for (const DioItem *item = list.items.items; item < list.items.items + list.items.count; item++) {
        DioBox box = DIO_EMPTY_BOX;
        for (int i = 0; i < 4; i++) box = dio_box_with(box, AT(item->corners[i][0], item->corners[i][1]));
        count += item->type != DIO_ITEM_FLAT && item->type != DIO_ITEM_GLYPH && dio_box_encloses(box, pixel);
    }
    dio_draw_release(&list);
    return count;
}

/* All the letters that are drawn, without spaces. */
static void assert_letters(const DioDesk *desk, const char *expected) {
    DioDrawList list = drawn(desk);
    DioText text = {0};
    for (size_t i = 0; i < list.items.count; i++)
        if (list.items.items[i].type == DIO_ITEM_GLYPH)
            dio_text_add_code_point(&text, list.items.items[i].first);
    assert_string_equal(dio_text_string(&text), expected);
    dio_text_release(&text);
    dio_draw_release(&list);
}

TEST(a_new_level_is_a_platformer_that_lacks_only_its_player) {
    DioDesk *desk = desk_open_as(&dio_level2d_kind, "new.json", NULL);
    char expected[600];
    snprintf(expected, sizeof expected,
             "{\n"
             "   \"core_version\": \"%s\",\n"
             "   \"game\": \"platformer\",\n"
             "   \"categories\": [\"Static\", \"Lift\", \"Thrower\", \"Player\", \"Goal\", \"Hazard\", "
             "\"Decoration\", \"Spot\", \"Door\"],\n"
             "   \"scene\": {\n"
             "      \"rect\": " RECT_IN("false", 0, -12, 48,
                                        15) ",\n"
                                            "      \"pixelUnitSize\": {\"x\": 16, \"y\": 16},\n"
                                            "      \"dt\": 0.01,\n"
                                            "      \"backgroundColor\": [90, 160, 230, 255]\n"
                                            "   },\n"
                                            "   \"objects\": []\n"
                                            "}\n",
             dio_version());
    assert_text(desk, expected);
    assert_int_equal(desk->soundness, DIO_UNFINISHED);
    assert_holds(desk_problems(desk), "error no-player");
    desk_panel_press(desk, "Player");
    desk_click(desk, AT(2.5, 0.5), 0);
    desk_click(desk, AT(2.5, 0.5), 0);
    assert_holds(desk_text(desk), "\"objects\": [\n      {\"category\": 3, " RECT(2, 0, 1, 1) "}\n   ]\n}\n");
    assert_string_equal(desk_problems(desk), "");
    dio_desk_close(desk);
}

TEST(a_new_level_of_each_game_plays_once_it_has_a_player) {
    static const char *const games[] = {"slopes", "physics", "rpg"};
    for (size_t i = 0; i < DIO_COUNT(games); i++) {
        const char *path = scratch_path(games[i]);
        DioDesk *desk = desk_open_path(&dio_level2d_kind, path, DIO_LOAD_OPTIONS(.game = games[i]));
        desk_panel_press(desk, "Player");
        desk_click(desk, AT(2.5, 0.5), 0);
        desk_click(desk, AT(2.5, 0.5), 0);
        assert_string_equal(desk_problems(desk), "");
        DioWorld *world =
            dio_world_load_memory("new.json", desk_text(desk), strlen(desk_text(desk)), NULL, NULL);
        REQUIRE(world);
        assert_string_equal(world->game, games[i]);
        dio_world_destroy(world);
        dio_desk_close(desk);
    }
}

TEST(a_new_level_takes_the_game_and_the_scene_that_are_being_played) {
    DioWorld *played = load_level("examples/physics/level.json");
    desk_use_scratch_state();
    DioDesk *desk = dio_desk_open(&dio_level2d_kind, scratch_path("next.json"), NULL, played, NULL);
    REQUIRE(desk);
    assert_holds(desk_text(desk), "\"game\": \"physics\"");
    assert_holds(desk_text(desk), "\"rect\": " RECT_IN("true", 0, 0, 256, 13));
    dio_desk_close(desk);
    dio_world_destroy(played);
}

TEST(a_long_level_opens_where_the_game_begins_or_has_got_to) {
    const char *path = "examples/physics/level.json";
    DioDesk *desk = desk_open_path(NULL, path, NULL);
    DioBox view = dio_plan_in_view(desk);
    assert_true(view.min.x < 0 && view.max.x > 24 && view.max.x < 64);
    dio_desk_close(desk);
    DioWorld *played = load_level(path);
    ((DioScene *)played->state)->view = (DioBox){{100, 0}, {124, 13}};
    desk = dio_desk_open(&dio_level2d_kind, path, NULL, played, NULL);
    REQUIRE(desk);
    dio_desk_resize(desk, DIO_PANE_PLAN, AT(DESK_WIDTH, DESK_HEIGHT));
    assert_near(desk->plan.centre.x, 112, 1e-9);
    dio_desk_close(desk);
    dio_world_destroy(played);
}

#define BRICK OBJECT(0, RECT(2, 2, 4, 4) ", \"sprite\": \"brick\"")

TEST(unfinished_levels_are_shown_and_saved_with_their_problems) {
    static const char *const levels[][2] = {
        {FLAT_LEVEL(GAME(slopes), "false", "\"Static\"", BRICK), "error no-player"},
        {FLAT_LEVEL("", "false", "\"Static\"", BRICK), "error which-game"},
        {FLAT_LEVEL("", "false", "\"Static\", \"Mine\"", BRICK THEN(1, RECT(9, 9, 1, 1))),
         "error unknown-category"},
        {FLAT_LEVEL(GAME(physics), "false", "\"Static\"", BRICK), "error wrong-direction"},
        {FLAT_LEVEL(GAME(rpg), "false", "\"Static\"", BRICK THEN(0, RECT(9, 9, 1, 1) ", \"sprite\": \"no\"")),
         "objects[1].sprite"},
    };
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        DioDesk *desk = desk_open("unfinished.json", levels[i][0]);
        assert_int_equal(desk->soundness, DIO_UNFINISHED);
        assert_holds(desk_problems(desk), levels[i][1]);
        assert_int_equal(pictures_at(desk, AT(4, 4)), 1);
        desk_drag(desk, AT(4, 4), AT(5, 4), 0);
        assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVED);
        assert_holds(desk_file_text(desk->path), RECT(3, 2, 4, 4));
        dio_desk_close(desk);
    }
}

TEST(an_object_that_breaks_the_format_is_reached_from_its_problem_and_mended) {
    DioDesk *desk = desk_open("broken.json", RPG(THEN(1, RECT(2, 2, 0, 1))));
    assert_int_equal(desk->soundness, DIO_BROKEN);
    assert_int_equal(dio_desk_save(desk, scratch_path("refused.json"), false), DIO_SAVE_FAILED);
    dio_desk_jump_to(desk, dio_diagnostics_get(desk->problems, 0));
    desk_panel_set(desk, "width", "3");
    assert_text(desk, RPG(THEN(1, RECT(2, 2, 3, 1))));
    assert_int_equal(desk->soundness, DIO_SOUND);
    dio_desk_close(desk);
}

TEST(a_level_without_a_scene_is_given_one_round_its_regions) {
    DioDesk *desk = desk_open(
        "old.json", "{\"categories\": [\"Link\"], \"objects\": [" OBJECT(0, RECT(-2.5, 90, 1, 1)) "]}");
    assert_int_equal(desk->soundness, DIO_BROKEN);
    desk_panel_press(desk, "Add scene");
    assert_holds(desk_text(desk), RECT(-3, 0, 51, 91));
    assert_int_equal(desk->soundness, DIO_SOUND);
    dio_desk_close(desk);
}

TEST(nothing_can_be_drawn_in_json_that_is_no_level) {
    static const char *const texts[] = {"[]", "{}", "{\"categories\": {\"a\": 1}, \"objects\": [1, {}]}",
                                        "{\"categories\": [], \"objects\": 2}"};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        DioDesk *desk = desk_open_as(&dio_level2d_kind, "odd.json", texts[i]);
        assert_int_equal(desk->soundness, DIO_BROKEN);
        desk_key(desk, 'r', 0);
        dio_desk_key(desk, ' ', 0);
        desk_click(desk, AT(0, 0), 0);
        desk_click(desk, AT(0, 0), 0);
        dio_desk_paste(desk, RPG(""));
        desk_panel(desk);
        desk_status(desk);
        assert_true(desk_draw(desk, DIO_PANE_PLAN) > 0);
        assert_text(desk, texts[i]);
        dio_desk_close(desk);
    }
}

TEST(background_images_are_shown_but_not_picked_and_overlays_are_left_out) {
    DioDesk *desk = desk_open(
        "backdrop.json",
        FLAT_LEVEL(GAME(physics) "\"backgroundImages\": [{" RECT_UP(
                       2, 2, 4, 4) ", \"sprite\": \"wall\"}],"
                                   "\"overlays\": [{\"placement\": \"background\", \"sprite\": \"bg_sky\"}],",
                   "true", "\"Static\"", ""));
    assert_int_equal(pictures_at(desk, AT(4, 4)), 1);
    assert_int_equal(pictures_at(desk, AT(9, 9)), 0);
    desk_click(desk, AT(4, 4), 0);
    desk_key(desk, 'a', DIO_CONTROL);
    assert_int_equal(desk->selection.count, 0);
    dio_desk_close(desk);
}

TEST(a_sprite_follows_its_region_while_that_is_dragged) {
    DioDesk *desk = desk_open("drag.json", FLAT_LEVEL(GAME(rpg), "false", "\"Static\"", BRICK));
    desk_hold(desk, AT(4, 4), AT(12, 4), 0);
    assert_int_equal(pictures_at(desk, AT(4, 4)), 0);
    assert_int_equal(pictures_at(desk, AT(12, 4)), 1);
    desk_let_go(desk);
    desk_hold(desk, AT(12, 6), AT(12, 10), 0);
    assert_int_equal(pictures_at(desk, AT(12, 9)), 1);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_int_equal(pictures_at(desk, AT(12, 9)), 0);
    dio_desk_close(desk);
}

TEST(labels_give_the_category_and_any_name_and_thin_out) {
    DioDesk *desk = desk_open(
        "labels.json", RPG(THEN(2, RECT(2, 2, 6, 2)) THEN(1, RECT(2, 2, 6, 2) ", \"name\": \"gate\"")));
    assert_letters(desk, "Static:gateLink");
    desk->plan.zoom = 2;
    assert_letters(desk, "");
    dio_desk_close(desk);
}

TEST(with_nothing_selected_the_panel_sets_the_game_and_the_scene) {
    DioDesk *desk =
        desk_open("scene.json", FLAT_LEVEL("", "false", "\"Player\"", OBJECT(0, RECT(1, 1, 1, 1))));
    assert_int_equal(desk->soundness, DIO_UNFINISHED);
    desk_panel_set(desk, "game", "rpg");
    desk_panel_set(desk, "width", "40");
    assert_holds(desk_text(desk), RECT(0, 0, 40, 15));
    assert_holds(desk_text(desk), "\"game\": \"rpg\"");
    assert_int_equal(desk->soundness, DIO_SOUND);
    dio_desk_close(desk);
}

static void do_anything(DioDesk *desk, Random *random) {
    static const int keys[] = {
        'r', 'l', ' ', 's', DIO_KEY_ESCAPE, DIO_KEY_ESCAPE, DIO_KEY_ENTER, DIO_KEY_DELETE, DIO_KEY_UP};
    DioVec2 from = {random_below(random, 24) / 2.0, random_below(random, 20) / 2.0};
    DioVec2 to = {random_between(random, 0, 12), random_between(random, 0, 10)};
    switch (random_below(random, 9)) {
    case 0:
    case 1: desk_click(desk, from, 0); break;
    case 2:
    case 3: desk_drag(desk, from, to, 0); break;
    case 4: desk_right_click(desk, from); break;
    case 5: dio_desk_key(desk, "daz"[random_below(random, 3)], DIO_CONTROL); break;
    case 6: desk_wheel(desk, desk->selection.count ? round(to.x) - 6 : 0, DIO_SHIFT); break;
    default: dio_desk_key(desk, keys[random_below(random, DIO_COUNT(keys))], 0);
    }
    if (desk->prompt.question) dio_desk_answer(desk, random_below(random, 2) ? "Portal" : "");
}

TEST(no_run_of_gestures_breaks_the_format_and_all_can_be_undone) {
    const char *before = RPG(THEN(1, RECT(2, 2, 4, 3)) THEN(2, TURNED(8, 3, 4, 2, 30))
                                 THEN(1, LINE(POINT(1, 8) ", " POINT(5, 6) ", " POINT(9, 8))));
    size_t steps = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Random random = {seed};
        DioDesk *desk = desk_open("random.json", before);
        for (int i = 0; i < 100; i++) {
            do_anything(desk, &random);
            if (desk->soundness == DIO_BROKEN) FAIL("%s%s", desk_problems(desk), desk_text(desk));
            assert_null(strstr(dio_desk_message(desk), "Not changed"));
            desk_draw(desk, DIO_PANE_PLAN);
            desk_panel(desk);
        }
        dio_desk_key(desk, DIO_KEY_ESCAPE, 0);
        for (; dio_document_undo_label(desk->document); steps++) desk_undo(desk);
        assert_text(desk, before);
        dio_desk_close(desk);
    }
    assert_true(steps > 50);
}

static size_t line_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

static void move_all_and_undo(const char *pattern) {
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        DioDesk *desk = desk_open_path(NULL, found.gl_pathv[i], NULL);
        const char *before = desk_file_text(found.gl_pathv[i]);
        DioSoundness soundness = desk->soundness;
        desk_key(desk, 'a', DIO_CONTROL);
        desk_key(desk, DIO_KEY_RIGHT, 0);
        assert_string_not_equal(desk_text(desk), before);
        assert_int_equal(line_count(desk_text(desk)), line_count(before));
        assert_int_equal(desk->soundness, soundness);
        assert_true(desk_draw(desk, DIO_PANE_PLAN) > desk->selection.count);
        desk_undo(desk);
        if (dio_desk_save(desk, scratch_path("copy.json"), true) != DIO_SAVED)
            FAIL("%s: %s", found.gl_pathv[i], dio_desk_message(desk));
        assert_string_equal(desk_file_text(desk->path), before);
        dio_desk_close(desk);
    }
    globfree(&found);
}

TEST(real_levels_keep_their_lines_when_moved_and_their_bytes_when_that_is_undone) {
    move_all_and_undo("examples/*/level.json");
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/levels2d", getenv("DIORAMA_DATA") ? getenv("DIORAMA_DATA") : "");
    if (!dio_is_folder(pattern)) {
        puts("Skipped: editing the sample 2D levels, for want of DIORAMA_DATA");
        return;
    }
    snprintf(pattern, sizeof pattern, "%s/levels2d/levels/*.json", getenv("DIORAMA_DATA"));
    move_all_and_undo(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_new_level_is_a_platformer_that_lacks_only_its_player),
        CASE(a_new_level_of_each_game_plays_once_it_has_a_player),
        CASE(a_new_level_takes_the_game_and_the_scene_that_are_being_played),
        CASE(a_long_level_opens_where_the_game_begins_or_has_got_to),
        CASE(unfinished_levels_are_shown_and_saved_with_their_problems),
        CASE(an_object_that_breaks_the_format_is_reached_from_its_problem_and_mended),
        CASE(a_level_without_a_scene_is_given_one_round_its_regions),
        CASE(nothing_can_be_drawn_in_json_that_is_no_level),
        CASE(background_images_are_shown_but_not_picked_and_overlays_are_left_out),
        CASE(a_sprite_follows_its_region_while_that_is_dragged),
        CASE(labels_give_the_category_and_any_name_and_thin_out),
        CASE(with_nothing_selected_the_panel_sets_the_game_and_the_scene),
        CASE(no_run_of_gestures_breaks_the_format_and_all_can_be_undone),
        CASE(real_levels_keep_their_lines_when_moved_and_their_bytes_when_that_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
