/* Editing a grammar at the desk. */
#include "base/random.h"
#include "edit/ranges.h"
#include "kinds/grammar/kind.h"
#include "kinds/grammar/world/town.h"
#include "support/desks.h"

#define RULES                                                                                                \
    "Town := Wall(floors) and sphere at(5, 0, 0) scale(2)\r\n"                                               \
    "node Wall(n) = box\r\n"                                                                                 \
    "Wall(n) := Wall(n - 1) at(0, 1, 0) if n > 1\r\n"                                                        \
    "         | Top at(0, 1, 0) otherwise\r\n"                                                               \
    "Top := cone scale(wide) color(tint)\r\n"
#define TOWER(floors, wide, tint)                                                                            \
    "const floors = " floors "   # storeys\r\nconst wide   = " wide "\r\nconst tint   = " tint "\r\n" RULES
#define USUAL TOWER("3", "0.5", "0xff8000")

static const DioTown *town_of(const DioDesk *desk) {
    REQUIRE(desk->world);
    return desk->world->state;
}

static size_t shapes(const DioDesk *desk) {
    return town_of(desk)->city->shapes.count;
}

static void assert_shows(DioDesk *desk, const char *words) {
    if (!strstr(desk_panel(desk), words)) FAIL("no \"%s\" in:\n%s", words, desk_panel(desk));
}

static void click_at(DioDesk *desk, DioVec3 point) {
    desk_click_pixel(desk, DIO_PANE_SCENE, desk_pixel_of(desk, point), DIO_BUTTON_LEFT, 0);
}

TEST(a_held_slider_regrows_the_city_and_is_one_step) {
    DioDesk *desk = desk_open("a.grammar", USUAL);
    assert_int_equal(shapes(desk), 3 + 2);
    desk_panel_hold(desk, "floors", "5");
    assert_int_equal(shapes(desk), 5 + 2);
    desk_panel_hold(desk, "floors", "8");
    desk_panel_set(desk, "floors", "8");
    assert_string_equal(desk_text(desk), TOWER("8", "0.5", "0xff8000"));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), USUAL);
    assert_int_equal(shapes(desk), 3 + 2);
    dio_desk_close(desk);
}

TEST(fractions_colours_and_formulas_keep_their_form) {
    DioDesk *desk = desk_open("a.grammar", TOWER("1 + 2", "0.5", "0xff8000"));
    desk_panel_set(desk, "wide", "1");
    desk_panel_set(desk, "tint", "#0a1b2cff");
    desk_panel_set(desk, "floors", "2 * 2");
    assert_string_equal(desk_text(desk), TOWER("2 * 2", "1.0", "0x0a1b2c"));
    desk_panel_set(desk, "floors", "2 *");
    assert_string_equal(desk_text(desk), TOWER("2 * 2", "1.0", "0x0a1b2c"));
    REQUIRE(strstr(dio_desk_message(desk), "Not changed"));
    dio_desk_close(desk);
}

typedef struct Slider {
    double min, max, moves_to;
    bool whole;
    DioTouch touch;
    char help[32];
} Slider;

static DioTouch watch_slider(void *ui, DioLabel label, double *value, double min, double max, bool whole) {
    Slider *slider = ui;
    *slider = (Slider){min, max, slider->moves_to, whole, slider->touch};
    strncat(slider->help, label.help ? label.help : "", sizeof slider->help - 1);
    if (slider->touch) *value = slider->moves_to;
    return slider->touch;
}

static bool opens_constants(void *ui, const char *title, bool open_at_first) {
    (void)ui, (void)open_at_first;
    return !strcmp(title, "Constants");
}

static DioTouch ignore_string(void *ui, DioLabel label, DioText *value) {
    (void)ui, (void)label, (void)value;
    return DIO_TOUCH_NONE;
}

static Slider slide(DioDesk *desk, DioTouch touch, double value) {
    Slider slider = {.moves_to = value, .touch = touch};
    desk->editor->panel(
        desk, &(DioWidgets){&slider, opens_constants, .slider = watch_slider, .string = ignore_string});
    return slider;
}

TEST(a_slider_keeps_its_range_until_it_is_let_go_at_the_end) {
    DioDesk *desk = desk_open("a.grammar", "# A town\n\n# how\n# tall\nconst n = 30\nA := box at(n, 0, 0)\n");
    Slider first = slide(desk, DIO_TOUCH_HELD, 100);
    REQUIRE(first.min == 0 && first.max == 100 && first.whole);
    assert_string_equal(first.help, "how tall");
    assert_near(slide(desk, DIO_TOUCH_HELD, 1).max, 100, 0);
    assert_near(slide(desk, DIO_TOUCH_DONE, 1).max, 100, 0);
    assert_near(slide(desk, DIO_TOUCH_DONE, 100).max, 100, 0);
    assert_near(slide(desk, DIO_TOUCH_DONE, -3).max, 200, 0);
    assert_near(slide(desk, DIO_TOUCH_DONE, 5).min, -10, 0);
    assert_near(slide(desk, DIO_TOUCH_NONE, 0).max, 100, 0);
    dio_desk_close(desk);
    assert_near(dio_slider_range(0.4, false).max, 1, 0);
    assert_near(dio_slider_range(0.002, false).max, 0.005, 1e-12);
    assert_near(dio_slider_range(-1.7, false).min, -5, 0);
}

TEST(n_writes_a_new_seed_which_takes_the_place_of_the_option) {
    const char *text = "const a = rand(0, 1)\nA := box at(a, 0, 0)\n";
    DioDesk *desk =
        desk_open_path(NULL, write_scratch("a.grammar", text, strlen(text)), DIO_LOAD_OPTIONS(.seed = 5));
    assert_shows(desk, "--seed = 5");
    double before = town_of(desk)->city->constants[0];
    desk_key(desk, 'n', 0);
    uint64_t seed = town_of(desk)->grammar->seed;
    DioText expected = {0};
    dio_text_print(&expected, "const a = rand(0, 1)\nseed %u\nA := box at(a, 0, 0)\n", (unsigned)seed);
    assert_string_equal(desk_text(desk), expected.bytes);
    DioWorld *alone = dio_world_load_memory("a.grammar", expected.bytes, expected.length, NULL, NULL);
    REQUIRE(alone && town_of(desk)->city->constants[0] != before);
    assert_near(town_of(desk)->city->constants[0], ((DioTown *)alone->state)->city->constants[0], 0);
    desk_key(desk, 'n', 0);
    REQUIRE(town_of(desk)->grammar->seed != seed);
    desk_panel_set(desk, "seed", "18446744073709551615");
    REQUIRE(town_of(desk)->grammar->seed == UINT64_MAX);
    dio_world_destroy(alone);
    dio_text_release(&expected);
    dio_desk_close(desk);
}

TEST(constants_of_includes_and_of_options_get_no_slider) {
    const char *text = "include \"parts.grammar\"\n" USUAL "start Town\n";
    write_scratch("parts.grammar", "\nconst far = 4", 14);
    DioDesk *desk = desk_open_path(NULL, write_scratch("a.grammar", text, strlen(text)),
                                   DIO_LOAD_OPTIONS(.defines = (const char *[]){"floors=6", "wide=2", NULL}));
    assert_shows(desk, "far = 4  parts.grammar:2");
    assert_shows(desk, "--define floors=6 hides the file's 3");
    REQUIRE(!strstr(desk_panel(desk), "slider"));
    assert_int_equal(shapes(desk), 6 + 2);
    desk_panel_press(desk, "Use the file's");
    assert_int_equal(shapes(desk), 3 + 2);
    assert_shows(desk, "slider floors = 3");
    assert_string_equal(desk_text(desk), text);
    dio_desk_close(desk);
}

TEST(a_click_shows_the_rule_that_made_a_block_and_the_chain_to_it) {
    DioDesk *desk = desk_open("a.grammar", USUAL);
    size_t plain = desk_draw(desk, DIO_PANE_SCENE);
    click_at(desk, (DioVec3){0, 3.2, 0});
    REQUIRE(desk_draw(desk, DIO_PANE_SCENE) >= plain + 12);
    assert_shows(desk,
                 "Top: cone, shape 3\ntext Made at a.grammar:8\ntext Top := cone scale(wide) color(tint)\n"
                 "text Asked for at a.grammar:7\n"
                 "text Wall(n) := Wall(n - 1) at(0, 1, 0) if n > 1\n  | Top at(0, 1, 0) otherwise\n");
    assert_shows(desk, "row Top  a.grammar:7\nrow Wall x2  a.grammar:6\nrow Wall  a.grammar:4\n"
                       "row Town  a.grammar:4\n");
    desk_panel_set(desk, "wide", "0.7");
    assert_int_equal(desk->selection.count, 1);
    desk_panel_set(desk, "floors", "9"); /* shape 3 is now a wall */
    assert_int_equal(desk->selection.count, 0);
    dio_desk_close(desk);
}

TEST(all_blocks_of_a_symbol_light_up_until_it_is_dropped) {
    DioDesk *desk = desk_open("a.grammar", USUAL);
    assert_shows(desk, "row Town  1\nrow Wall  3\nrow Top  1\n");
    click_at(desk, (DioVec3){0, 0.5, 0});
    desk_key(desk, 'l', 0);
    desk_panel_set(desk, "floors", "4");
    const DioScatter *scatter = &town_of(desk)->scatters[DIO_TOWN_SHAPES];
    for (size_t i = 0; i < scatter->count; i++)
        assert_int_equal(dio_copy_tint(scatter, i) == dio_copy_tint(scatter, 0), i < 4);
    REQUIRE(dio_copy_tint(scatter, 0) != DIO_RGB_WHITE);
    assert_shows(desk, "Wall: 4 placed of 4 tried");
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    desk_panel(desk);
    assert_int_equal(dio_copy_tint(scatter, 0), DIO_RGB_WHITE);
    assert_int_equal(dio_copy_tint(scatter, 4), 0xFF8000);
    dio_desk_close(desk);
}

/* Straight down on a field of balls of radius 0.5, one on each whole point. */
TEST(picking_follows_the_shapes_in_a_city_of_a_hundred_thousand) {
    DioDesk *desk = desk_open("a.grammar", "Rows := Row and Rows at(0, 0, 1) if depth < 250\n"
                                           "Row := sphere and Row at(1, 0, 0) if x < 399.5\n");
    assert_int_equal(shapes(desk), 100000);
    DioRandom random = {1};
    for (int i = 0; i < 300; i++) {
        DioVec3 eye = {dio_random_between(&random, 0, 399), 9, dio_random_between(&random, 0, 249)};
        double off = hypot(eye.x - round(eye.x), eye.z - round(eye.z));
        int32_t handle = 0;
        DioPick pick = desk->editor->pick(desk, &(DioPointer){.eye = eye, .direction = {0, -1, 0}}, &handle);
        if (off > 0.501) assert_int_equal(pick.type, 0);
        if (off < 0.45) REQUIRE(pick.type && pick.index[0] == 400 * round(eye.z) + round(eye.x));
    }
    dio_desk_close(desk);
}

TEST(a_runaway_is_cut_short_and_the_last_city_stays) {
    DioDesk *desk = desk_open(
        "a.grammar", "const n = 1\nbudget 1e8\nstart A(n * n)\nA(k) := A(k - 1) and A(k - 1) if k > 1\n"
                     "  | nil weight sqrt(rand(1, 2)) if n > 1 && k <= 1 | box otherwise\n");
    desk_panel_hold(desk, "n", "8");
    REQUIRE(strstr(desk_problems(desk), "error cancelled") && strstr(desk_status(desk), "Too slow"));
    REQUIRE(desk->world_is_stale && desk->soundness == DIO_UNFINISHED && shapes(desk) == 1);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    REQUIRE(desk->soundness == DIO_SOUND && !strstr(desk_status(desk), "Too slow"));
    dio_desk_close(desk);
}

TEST(parts_with_no_start_are_unfinished_and_a_mistake_is_broken) {
    static const struct {
        const char *text;
        DioSoundness soundness;
    } files[] = {{"const a = 1\nnode A = box scale(a)\n", DIO_UNFINISHED},
                 {"const a = 1\nA(n) := box scale(n, a, 1)\n", DIO_UNFINISHED},
                 {"const a = 0\nA := box scale(a)\n", DIO_UNFINISHED},
                 {"const a = 1\nA := B(a)\nB := box\n", DIO_BROKEN},
                 {"const a = 1\nA := Nowhere\n", DIO_BROKEN}};
    for (size_t i = 0; i < DIO_COUNT(files); i++) {
        DioDesk *desk = desk_open("a.grammar", files[i].text);
        assert_int_equal(desk->soundness, files[i].soundness);
        assert_shows(desk, "slider a");
        assert_int_equal(dio_desk_save(desk, scratch_path("b.grammar"), true) == DIO_SAVED,
                         files[i].soundness == DIO_UNFINISHED);
        dio_desk_close(desk);
    }
}

TEST(a_problem_jumps_to_its_symbol) {
    DioDesk *desk = desk_open("a.grammar", "A := box\nB := cone\n  | box\n");
    dio_desk_jump_to(desk, dio_diagnostics_get(desk->problems, 0));
    assert_shows(desk, "B: 0 placed of 0 tried\ntext Rule at a.grammar:2\ntext B := cone\n  | box\n");
    dio_desk_close(desk);
}

TEST(a_new_file_grows_a_town_with_no_problems) {
    DioDesk *desk = desk_open_as(&dio_grammar_kind, "new.grammar", NULL);
    assert_string_equal(desk_problems(desk), "");
    REQUIRE(shapes(desk) > 100);
    dio_desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_held_slider_regrows_the_city_and_is_one_step),
        CASE(fractions_colours_and_formulas_keep_their_form),
        CASE(a_slider_keeps_its_range_until_it_is_let_go_at_the_end),
        CASE(n_writes_a_new_seed_which_takes_the_place_of_the_option),
        CASE(constants_of_includes_and_of_options_get_no_slider),
        CASE(a_click_shows_the_rule_that_made_a_block_and_the_chain_to_it),
        CASE(all_blocks_of_a_symbol_light_up_until_it_is_dropped),
        CASE(picking_follows_the_shapes_in_a_city_of_a_hundred_thousand),
        CASE(a_runaway_is_cut_short_and_the_last_city_stays),
        CASE(parts_with_no_start_are_unfinished_and_a_mistake_is_broken),
        CASE(a_problem_jumps_to_its_symbol),
        CASE(a_new_file_grows_a_town_with_no_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
