/* Editing an animator at the desk. */
#include "kinds/animator/kind.h"
#include "kinds/animator/page.h"
#include "support/desks.h"

#define PARAMETERS(speed, armed)                                                                             \
    "{\n  \"image\": \"a.png\", \"grid\": {\"w\": 4, \"h\": 4},\n"                                           \
    "  \"parameters\": {\"speed\": " speed ", \"armed\": {\"type\": \"boolean\"" armed                       \
    "}, \"hit\": {\"type\": \"trigger\"}},\n"
#define CLIPS(more)                                                                                          \
    "  \"clips\": {\n    \"idle\": {\"frames\": [0]},\n    \"walk\": {\"frames\": [1, 2]},\n"                \
    "    \"hurt\": {\"frames\": [3]" more "\n  },\n"
#define TOP PARAMETERS("0", "") CLIPS("}")
#define ANY "  \"any\": [{\"to\": \"hurt\", \"when\": \"hit\"}],\n"
#define IDLE "    \"idle\": {\"transitions\": [{\"to\": \"walk\", \"when\": \"speed > 2\"}]},\n"
#define WALK "    \"walk\": {\"transitions\": [{\"to\": \"idle\", \"when\": \"speed < 1\"}]},\n"
#define STATES(rows) "  \"states\": {\n" rows "\n  }\n}\n"
#define REST ANY STATES(IDLE WALK "    \"hurt\": {}")
#define HERO TOP REST

static DioDesk *open_hero(const char *text) {
    write_plain_png("a.png", 16, 4, 0xFF2080C0);
    return desk_open("a.anim.json", text);
}

static const char *playing(const DioDesk *desk) {
    return dio_preview_status(desk->world->state).state;
}

/* A NULL name is "any state". */
static void click_state(DioDesk *desk, const char *name, unsigned modifiers) {
    const DioPreview *preview = desk->world->state;
    DioPage page = dio_page_of(desk->world, desk->pane_sizes[DIO_PANE_SCENE], NULL);
    const DioGraphNode *node = preview->graph.nodes;
    while (strcmp(node->state ? node->state->name : "", name ? name : "") != 0) node++;
    desk_click_pixel(desk, DIO_PANE_SCENE, dio_box_centre(dio_page_to_frame(&page, node->box)),
                     DIO_BUTTON_LEFT, modifiers);
}

static void assert_one_step(DioDesk *desk, const char *before, const char *after) {
    assert_string_equal(desk_text(desk), after);
    assert_int_equal(desk->soundness, DIO_SOUND);
    desk_undo(desk);
    assert_string_equal(desk_text(desk), before);
    dio_desk_close(desk);
}

TEST(parameters_drive_the_preview_and_reach_the_file_only_when_stored) {
    DioDesk *desk = open_hero(HERO);
    desk_panel_hold(desk, "speed", "2.5");
    desk_wait(desk, 0.05);
    assert_string_equal(playing(desk), "walk");
    desk_panel_set(desk, "armed", "true");
    desk_panel_press(desk, "hit");
    desk_wait(desk, 0.05);
    assert_string_equal(playing(desk), "hurt");
    REQUIRE(!dio_desk_has_edits(desk));
    desk_key(desk, 'd', 0);
    assert_string_equal(playing(desk), "hurt");
    assert_one_step(desk, HERO, PARAMETERS("2.5", ", \"value\": true") CLIPS("}") REST);
}

TEST(a_slider_reaches_past_what_its_parameter_is_compared_with) {
    DioDesk *desk = open_hero(TOP ANY STATES("\"idle\": {\"transitions\": [{\"to\": \"hurt\", \"when\": "
                                             "\"speed < 0.2 || speed > 9 && time > -70\"}]}, "
                                             "\"hurt\": {}"));
    desk_panel_set(desk, "speed", "1000");
    REQUIRE(strstr(desk_panel(desk), "slider speed = 20\n"));
    desk_panel_set(desk, "speed", "-1000");
    REQUIRE(strstr(desk_panel(desk), "slider speed = 0\n"));
    dio_desk_close(desk);
}

TEST(a_clicked_state_plays_on_through_an_edit_of_its_clip) {
    DioDesk *desk = open_hero(HERO);
    click_state(desk, "walk", 0);
    desk_wait(desk, 0.5);
    assert_string_equal(playing(desk), "walk");
    desk_panel_set(desk, "when", "speed < 0.5");
    assert_string_equal(playing(desk), "walk");
    assert_near(dio_preview_status(desk->world->state).time, 0.5, 0.02);
    desk_key(desk, 't', 0);
    desk_wait(desk, 0.05);
    assert_string_equal(playing(desk), "idle");
    desk_undo(desk);
    desk_panel_press(desk, "hurt");
    assert_string_equal(playing(desk), "hurt");
    desk_panel_set(desk, "fps", "5");
    assert_one_step(desk, HERO, PARAMETERS("0", "") CLIPS(", \"fps\": 5}") REST);
}

TEST(transitions_are_added_aimed_reordered_and_removed) {
    DioDesk *desk = open_hero(HERO);
    click_state(desk, NULL, 0);
    desk_panel_press(desk, "+ transition");
    desk_panel_set(desk, "to#2", "walk");
    desk_panel_press(desk, "Try earlier");
    assert_string_equal(desk_text(desk), TOP
                        "  \"any\": [{\"to\": \"walk\", \"when\": \"false\"}, {\"to\": \"hurt\", \"when\": "
                        "\"hit\"}],\n" STATES(IDLE WALK "    \"hurt\": {}"));
    desk_panel_press(desk, "Remove");
    assert_string_equal(desk_text(desk), HERO);
    dio_desk_close(desk);
}

TEST(a_renamed_state_keeps_its_clip_and_all_that_leads_to_it) {
    const char *before = TOP "  \"initial\": \"idle\",\n" REST;
    DioDesk *desk = open_hero(before);
    click_state(desk, "idle", 0);
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "walk");
    REQUIRE(strstr(dio_desk_message(desk), "already"));
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "rest");
    assert_string_equal(playing(desk), "rest");
    assert_one_step(
        desk, before,
        TOP "  \"initial\": \"rest\",\n" ANY STATES("    \"rest\": {\"clip\": \"idle\", \"transitions\": "
                                                    "[{\"to\": \"walk\", \"when\": \"speed > 2\"}]},\n"
                                                    "    \"walk\": {\"transitions\": [{\"to\": \"rest\", "
                                                    "\"when\": \"speed < 1\"}]},\n    \"hurt\": {}"));
}

TEST(deleted_states_take_the_ways_to_them_but_the_last_stays) {
    const char *before = TOP "  \"initial\": \"walk\",\n" REST;
    DioDesk *desk = open_hero(before);
    desk_key(desk, 'a', DIO_CONTROL);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_string_equal(desk_text(desk), before);
    click_state(desk, "walk", 0);
    click_state(desk, "hurt", DIO_SHIFT);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_one_step(desk, before, TOP "  \"any\": [],\n" STATES("    \"idle\": {\"transitions\": []}"));
}

TEST(pasted_states_get_free_names_and_lead_to_each_other) {
    DioDesk *desk = open_hero(HERO);
    click_state(desk, "idle", 0);
    click_state(desk, "walk", DIO_SHIFT);
    desk_key(desk, 'd', DIO_CONTROL);
    assert_int_equal(desk->selection.count, 2);
    dio_desk_paste(desk, "{\"states\": {\"a\": 3}}");
    dio_desk_paste(desk, "hello");
    assert_one_step(desk, HERO,
                    TOP ANY STATES(IDLE WALK "    \"hurt\": {},\n"
                                             "    \"idle_2\": {\"clip\": \"idle\", \"transitions\": "
                                             "[{\"to\": \"walk_2\", \"when\": \"speed > 2\"}]},\n"
                                             "    \"walk_2\": {\"clip\": \"walk\", \"transitions\": "
                                             "[{\"to\": \"idle_2\", \"when\": \"speed < 1\"}]}"));
}

#define BARE "{\"image\": \"a.png\", \"grid\": {\"w\": 4, \"h\": 4}, \"clips\": {\"up\": {\"frames\": [0]}"

TEST(a_state_pasted_into_another_file_brings_its_clip_and_parameters) {
    DioDesk *desk = open_hero(HERO);
    DioText copied = {0};
    click_state(desk, "walk", 0);
    dio_desk_copy(desk, &copied);
    dio_desk_close(desk);
    desk = open_hero(BARE "}}");
    dio_desk_paste(desk, dio_text_string(&copied));
    dio_text_release(&copied);
    REQUIRE(strstr(dio_desk_message(desk), "Left out 1 transition"));
    assert_one_step(desk, BARE "}}",
                    BARE
                    ", \"walk\": {\"frames\": [1, 2]}}, \"states\": {\"up\": {}, \"walk\": {\"transitions\": "
                    "[]}}, \"parameters\": {\"speed\": 0}}");
}

TEST(a_new_state_gets_a_clip_and_the_clips_stay_states) {
    DioDesk *desk = open_hero(BARE "}}");
    desk_key(desk, 'n', 0);
    dio_desk_answer(desk, "down");
    assert_string_equal(playing(desk), "down");
    assert_one_step(desk, BARE "}}",
                    BARE ", \"down\": {\"frames\": [0]}}, \"states\": {\"up\": {}, \"down\": {}}}");
}

TEST(a_problem_jumps_to_its_state_even_with_no_preview) {
    DioDesk *desk = open_hero(PARAMETERS("0", "") CLIPS(", \"fps\": -1}") REST);
    REQUIRE(!desk->world && desk->soundness == DIO_BROKEN);
    dio_desk_jump_to(desk, dio_diagnostics_get(desk->problems, 0));
    REQUIRE(strstr(desk_panel(desk), "section State hurt"));
    desk_panel_set(desk, "fps", "2");
    REQUIRE(desk->world && desk->soundness == DIO_SOUND);
    dio_desk_close(desk);
}

TEST(a_new_file_is_unfinished_until_it_has_an_image) {
    write_plain_png("big.png", 16, 16, 0xFF2080C0);
    DioDesk *desk = desk_open_as(&dio_animator_kind, "fresh.anim.json", NULL);
    REQUIRE(desk->soundness == DIO_UNFINISHED && strstr(desk_problems(desk), "fresh.png"));
    assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVED);
    desk_panel_set(desk, "image", "big.png");
    assert_string_equal(playing(desk), "idle");
    desk_panel_press(desk, "+ trigger");
    dio_desk_answer(desk, "go");
    REQUIRE(strstr(desk_panel(desk), "button go"));
    dio_desk_close(desk);
}

TEST(a_sheet_is_a_foreign_file) {
    DioDiagnostics *problems = dio_diagnostics_create();
    REQUIRE(!dio_desk_open(&dio_animator_kind, write_scratch("s.json", "{\"frames\":[]}", 13), NULL, NULL,
                           problems));
    assert_string_equal(dio_diagnostics_get(problems, 0)->code, "foreign-file");
    dio_diagnostics_destroy(problems);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(parameters_drive_the_preview_and_reach_the_file_only_when_stored),
        CASE(a_slider_reaches_past_what_its_parameter_is_compared_with),
        CASE(a_clicked_state_plays_on_through_an_edit_of_its_clip),
        CASE(transitions_are_added_aimed_reordered_and_removed),
        CASE(a_renamed_state_keeps_its_clip_and_all_that_leads_to_it),
        CASE(deleted_states_take_the_ways_to_them_but_the_last_stays),
        CASE(pasted_states_get_free_names_and_lead_to_each_other),
        CASE(a_state_pasted_into_another_file_brings_its_clip_and_parameters),
        CASE(a_new_state_gets_a_clip_and_the_clips_stay_states),
        CASE(a_problem_jumps_to_its_state_even_with_no_preview),
        CASE(a_new_file_is_unfinished_until_it_has_an_image),
        CASE(a_sheet_is_a_foreign_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
