/* Selecting, dragging, keys and history, which are the same for every kind. */
#include "support/dots.h"

static const DioVec2 first = {0, 0}, second = {4, 0}, third = {8, 6}, nowhere = {2, 4};

static DotsState *state_of(const DioDesk *desk) {
    return desk->state;
}

/* The numbers of the dots, in the order picked. */
static const char *selected(const DioDesk *desk) {
    static char digits[10];
    REQUIRE(desk->selection.count < sizeof digits);
    for (size_t i = 0; i < desk->selection.count; i++)
        digits[i] = (char)('0' + desk->selection.items[i].index[0]);
    digits[desk->selection.count] = '\0';
    for (int32_t i = 0; i < 10; i++)
        assert_int_equal(dio_desk_is_selected(desk, DOT(i)), strchr(digits, '0' + i) != NULL);
    return digits;
}

TEST(the_pointer_hovers_over_a_pick_and_its_handle) {
    DioDesk *desk = dots_open(THREE_DOTS);
    assert_int_equal(desk->hovered.type, 0);
    desk_point(desk, (DioVec2){5, 0}, 0);
    assert_true(dio_same_pick(desk->hovered, DOT(1)));
    assert_int_equal(desk->hovered_handle, DOT_SIZE_HANDLE);
    desk_point(desk, third, 0);
    assert_true(dio_same_pick(desk->hovered, DOT(2)));
    assert_int_equal(desk->hovered_handle, 0);
    desk_point(desk, nowhere, 0);
    assert_int_equal(desk->hovered.type, 0);
    dio_desk_close(desk);
}

TEST(a_click_selects_and_with_shift_or_control_toggles) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, first, 0);
    desk_click(desk, third, 0);
    assert_string_equal(selected(desk), "2");
    desk_click(desk, first, DIO_SHIFT);
    desk_click(desk, second, DIO_CONTROL);
    assert_string_equal(selected(desk), "201");
    desk_click(desk, first, DIO_SHIFT);
    desk_click(desk, nowhere, DIO_SHIFT);
    assert_string_equal(selected(desk), "21");
    desk_click(desk, second, 0);
    assert_string_equal(selected(desk), "1");
    desk_click(desk, nowhere, 0);
    assert_string_equal(selected(desk), "");
    assert_false(dio_desk_has_edits(desk));
    dio_desk_close(desk);
}

TEST(a_drag_on_empty_space_is_a_band) {
    DioDesk *desk = dots_open(THREE_DOTS);
    size_t plain = desk_draw(desk, DIO_PANE_PLAN);
    desk_click(desk, third, 0);
    desk_hold(desk, (DioVec2){6, 1}, (DioVec2){-1, -1}, 0);
    assert_true(desk_draw(desk, DIO_PANE_PLAN) > plain);
    desk_let_go(desk);
    assert_string_equal(selected(desk), "01");
    assert_int_equal(desk_draw(desk, DIO_PANE_PLAN), plain);
    desk_drag(desk, (DioVec2){7, 5}, (DioVec2){10, 7}, DIO_SHIFT);
    assert_string_equal(selected(desk), "012");
    dio_desk_close(desk);
}

TEST(a_bands_corner_stays_on_the_ground_while_the_view_scrolls) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_hold(desk, (DioVec2){-1, -1}, (DioVec2){10, 1}, 0);
    desk_wheel(desk, -5, 0);
    desk_let_go(desk);
    assert_string_equal(selected(desk), "012");
    dio_desk_close(desk);
}

TEST(a_shaky_click_moves_nothing) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_key(desk, 's', 0);
    desk_point(desk, second, 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    dio_desk_point(desk, DIO_PANE_PLAN, dio_add(desk->pointer.pixel, (DioVec2){2, 2}), 0);
    assert_null(desk->drag);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), THREE_DOTS);
    assert_string_equal(selected(desk), "1");
    dio_desk_close(desk);
}

TEST(a_drag_is_previewed_and_changes_the_text_only_when_dropped) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, first, 0);
    desk_hold(desk, second, (DioVec2){6.2, 2.9}, 0);
    assert_string_equal(selected(desk), "1");
    assert_true(desk->drag && state_of(desk)->is_previewed);
    assert_near(state_of(desk)->previewed.y, 3, 0);
    assert_string_equal(desk_text(desk), THREE_DOTS);
    assert_int_equal(state_of(desk)->loads, 1);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(0, 0) ", " DOT_AT(6, 3) ", " DOT_AT(8, 6)));
    assert_int_equal(state_of(desk)->loads, 2);
    assert_false(desk->drag || state_of(desk)->is_previewed);
    dio_desk_close(desk);
}

TEST(dragging_one_of_the_selection_moves_it_all) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, first, 0);
    desk_click(desk, third, DIO_SHIFT);
    desk_drag(desk, first, (DioVec2){0, -2}, 0);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(0, -2) ", " DOT_AT(4, 0) ", " DOT_AT(8, 4)));
    dio_desk_close(desk);
}

TEST(a_handles_held_commits_are_one_step_and_keep_the_selection) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, third, 0);
    desk_hold(desk, (DioVec2){1, 0}, (DioVec2){3, 0}, 0);
    assert_non_null(strstr(desk_text(desk), "\"size\": 3"));
    desk_point(desk, (DioVec2){7, 0}, 0);
    desk_let_go(desk);
    assert_non_null(strstr(desk_text(desk), "\"size\": 7"));
    assert_string_equal(selected(desk), "2");
    desk_key(desk, DIO_KEY_UP, 0);
    desk_undo(desk);
    assert_non_null(strstr(desk_text(desk), "\"size\": 7"));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), THREE_DOTS);
    dio_desk_close(desk);
}

TEST(escape_cancels_a_drag_and_leaves_no_step) {
    DioDesk *desk = dots_open(THREE_DOTS);
    for (int handle = 0; handle < 2; handle++) {
        desk_hold(desk, (DioVec2){handle, 0}, (DioVec2){3, 3}, 0);
        desk_key(desk, DIO_KEY_ESCAPE, 0);
        assert_false(desk->drag || state_of(desk)->is_previewed);
        desk_point(desk, (DioVec2){6, 5}, 0);
        desk_let_go(desk);
        assert_string_equal(desk_text(desk), THREE_DOTS);
        assert_string_equal(selected(desk), "0");
        assert_false(dio_document_undo_label(desk->document) || dio_document_redo_label(desk->document));
    }
    dio_desk_close(desk);
}

TEST(escape_ends_the_prompt_the_slider_the_tool_and_the_selection_in_turn) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, second, 0);
    desk_key(desk, 't', 0);
    desk_right_click(desk, nowhere);
    desk_panel_hold(desk, "size", "3");
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_null(desk->prompt.question);
    assert_true(dio_desk_has_edits(desk));
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_false(dio_desk_has_edits(desk));
    assert_int_equal(desk->tool, DOT_TOOL);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_int_equal(desk->tool, 0);
    assert_int_equal(state_of(desk)->put_downs, 1);
    assert_string_equal(selected(desk), "1");
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_string_equal(selected(desk), "");
    assert_false(dio_desk_key(desk, DIO_KEY_ESCAPE, 0));
    dio_desk_close(desk);
}

TEST(undo_during_a_drag_cancels_it_first) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_drag(desk, first, nowhere, 0);
    desk_hold(desk, (DioVec2){5, 0}, (DioVec2){8, 0}, 0);
    desk_undo(desk);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), THREE_DOTS);
    desk_hold(desk, third, nowhere, 0);
    desk_key(desk, 'y', DIO_CONTROL);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(2, 4) ", " DOT_AT(4, 0) ", " DOT_AT(8, 6)));
    dio_desk_close(desk);
}

TEST(snapping_may_be_turned_off_during_a_drag) {
    DioDesk *desk = dots_open(DOTS(DOT_AT(0, 0)));
    desk_hold(desk, first, (DioVec2){2.3141, 0}, 0);
    desk_key(desk, 's', 0);
    assert_near(state_of(desk)->previewed.x, 2.31, 0);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(2.31, 0)));
    dio_desk_close(desk);
}

TEST(undo_and_redo_bring_back_the_selection_of_their_step) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, second, 0);
    desk_click(desk, first, DIO_SHIFT);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(8, 6)));
    assert_string_equal(selected(desk), "");
    desk_click(desk, third, 0);
    desk_point(desk, nowhere, 0);
    desk_key(desk, 'd', DIO_CONTROL);
    assert_non_null(strstr(desk_text(desk), "{\"x\": 2, \"y\": 4, \"name\": \"copy of 0\"}"));
    desk_key(desk, 'a', DIO_CONTROL);
    assert_string_equal(selected(desk), "01");
    desk_undo(desk);
    assert_string_equal(selected(desk), "0");
    desk_undo(desk);
    assert_string_equal(selected(desk), "10");
    assert_string_equal(dio_desk_message(desk), "Undone: Delete");
    assert_false(dio_desk_key(desk, 'z', DIO_CONTROL));
    desk_redo(desk);
    assert_string_equal(selected(desk), "");
    desk_redo(desk);
    assert_string_equal(selected(desk), "1");
    dio_desk_close(desk);
}

TEST(the_selection_drops_what_no_longer_exists) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_key(desk, 'a', DIO_CONTROL);
    const DioNode *dots = dio_node_find(dio_document_root(desk->document), "dots");
    dio_document_remove(desk->document, dots, &dots->children[2]);
    assert_true(dio_desk_commit(desk, "Remove"));
    assert_string_equal(selected(desk), "01");
    dio_desk_close(desk);
}

TEST(arrow_keys_nudge_by_a_cell_the_way_they_point) {
    DioDesk *desk = dots_open(DOTS(DOT_AT(0, 0)));
    assert_false(dio_desk_key(desk, DIO_KEY_LEFT, 0));
    desk_click(desk, first, 0);
    desk_key(desk, DIO_KEY_LEFT, 0);
    desk_key(desk, DIO_KEY_UP, 0);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(-1, -1)));
    desk->plan.y_up = true;
    desk_wheel(desk, -1, DIO_CONTROL);
    desk_key(desk, DIO_KEY_RIGHT, 0);
    desk_key(desk, DIO_KEY_DOWN, 0);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(-0.5, -1.5)));
    dio_desk_close(desk);
}

TEST(a_kinds_command_comes_first_where_it_applies) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_key(desk, 'g', 0);
    assert_int_equal(desk_draw(desk, DIO_PANE_PLAN), 0);
    desk_drag(desk, (DioVec2){-1, -1}, (DioVec2){6, 1}, 0);
    desk_key(desk, 'g', 0);
    assert_false(desk->shows_grid);
    assert_string_equal(dio_desk_message(desk), "A pair");
    desk_wait(desk, 4);
    assert_string_equal(dio_desk_message(desk), "");
    assert_false(dio_desk_key(desk, 'g', DIO_CONTROL));
    dio_desk_close(desk);
}

TEST(a_tool_gets_the_clicks_and_drags_nothing) {
    DioDesk *desk = dots_open(DOTS(DOT_AT(0, 0)));
    desk_run(desk, "Dot");
    desk_drag(desk, first, nowhere, 0);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(0, 0) ", " DOT_AT(0, 0)));
    dio_desk_close(desk);
}

TEST(a_prompt_turns_keys_and_clicks_off_until_it_is_answered) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_drag_pixels(desk, DIO_PANE_PLAN, (DioVec2){9, 9}, (DioVec2){50, 9}, DIO_BUTTON_RIGHT, 0);
    assert_null(desk->prompt.question);
    desk_right_click(desk, nowhere);
    assert_string_equal(desk->prompt.question, "Name");
    assert_false(dio_desk_key(desk, 't', 0));
    desk_click(desk, first, 0);
    assert_string_equal(selected(desk), "");
    desk_key(desk, DIO_KEY_ENTER, 0);
    assert_non_null(strstr(desk_text(desk), "\"name\": \"dot\""));
    desk_right_click(desk, nowhere);
    dio_desk_answer(desk, "café");
    assert_non_null(strstr(desk_text(desk), "\"name\": \"café\""));
    assert_null(desk->prompt.question);
    dio_desk_close(desk);
}

TEST(a_commit_that_would_not_parse_says_why_and_changes_nothing) {
    DioDesk *desk = dots_open(THREE_DOTS);
    dio_document_splice(desk->document, (DioSpan){0, 1}, "}");
    assert_false(dio_desk_commit(desk, "Spoil"));
    assert_non_null(strstr(dio_desk_message(desk), "Not changed: line 1"));
    assert_string_equal(desk_text(desk), THREE_DOTS);
    dio_desk_close(desk);
}

TEST(the_last_world_is_kept_while_the_text_has_an_error) {
    DioDesk *desk = dots_open(THREE_DOTS);
    const DioWorld *world = desk->world;
    desk_drag(desk, (DioVec2){1, 0}, (DioVec2){-3, 0}, 0);
    assert_int_equal(desk->soundness, DIO_BROKEN);
    assert_true(desk->world == world && desk->world_is_stale);
    assert_non_null(strstr(desk_problems(desk), "error bad-number 1:36"));
    desk_undo(desk);
    assert_false(desk->world_is_stale);
    assert_string_equal(desk_problems(desk), "");
    dio_desk_close(desk);
}

TEST(a_problem_jumps_to_its_object_past_wide_characters) {
    DioDesk *desk = dots_open(
        DOTS("\r\n{\"x\":0,\"y\":0,\"name\":\"日本語の名前です、とても長い\"},{\"z\":1,\"x\":900,\"y\":5}"));
    desk->plan = (DioPlanView){.zoom = 30};
    dio_desk_jump_to(desk, dio_diagnostics_get(desk->problems, 0));
    assert_string_equal(selected(desk), "1");
    assert_true(dio_box_encloses(dio_plan_in_view(desk), dio_box_around((DioVec2){900, 5}, 1)));
    dio_desk_jump_to(desk, &(DioDiagnostic){.line = 2, .column = 1, .file = "other.json"});
    assert_string_equal(selected(desk), "1");
    assert_non_null(strstr(dio_desk_message(desk), "other.json, line 2"));
    dio_desk_close(desk);
}

TEST(a_changed_asset_reloads_the_world_but_not_during_a_drag) {
    DioArena arena = {0};
    DioDesk *desk = dots_open(
        dio_arena_print(&arena, "{\"skin\": \"%s\", \"dots\": [" DOT_AT(0, 0) "]}", scratch_path("skin")));
    desk_wait(desk, 1);
    desk_hold(desk, first, nowhere, 0);
    write_scratch("skin", "red", 3);
    desk_wait(desk, 1);
    assert_int_equal(state_of(desk)->loads, 1);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    desk_let_go(desk);
    desk_wait(desk, 1);
    assert_int_equal(state_of(desk)->loads, 2);
    dio_desk_close(desk);
    dio_arena_release(&arena);
}

static void expect_refusal(const char *path, const char *code, uint32_t line, const char *fix) {
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(dio_desk_open(dots_kind(DIO_SCENE_NONE), path, NULL, NULL, found));
    const DioDiagnostic *error = dio_diagnostics_get(found, 0);
    REQUIRE(error);
    assert_string_equal(error->code, code);
    assert_int_equal(error->line, line);
    assert_non_null(strstr(error->fix, fix));
    dio_diagnostics_destroy(found);
}

TEST(what_cannot_be_edited_is_refused_with_the_reason) {
    expect_refusal(write_scratch("torn.json", "{\n\"dots\": ]", 11), "syntax", 2, "");
    expect_refusal(write_scratch("theirs.json", "{\"foreign\": 1}", 14), "foreign-file", 0,
                   "diorama convert");
    expect_refusal("examples", "cannot-read", 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_pointer_hovers_over_a_pick_and_its_handle),
        CASE(a_click_selects_and_with_shift_or_control_toggles),
        CASE(a_drag_on_empty_space_is_a_band),
        CASE(a_bands_corner_stays_on_the_ground_while_the_view_scrolls),
        CASE(a_shaky_click_moves_nothing),
        CASE(a_drag_is_previewed_and_changes_the_text_only_when_dropped),
        CASE(dragging_one_of_the_selection_moves_it_all),
        CASE(a_handles_held_commits_are_one_step_and_keep_the_selection),
        CASE(escape_cancels_a_drag_and_leaves_no_step),
        CASE(escape_ends_the_prompt_the_slider_the_tool_and_the_selection_in_turn),
        CASE(undo_during_a_drag_cancels_it_first),
        CASE(snapping_may_be_turned_off_during_a_drag),
        CASE(undo_and_redo_bring_back_the_selection_of_their_step),
        CASE(the_selection_drops_what_no_longer_exists),
        CASE(arrow_keys_nudge_by_a_cell_the_way_they_point),
        CASE(a_kinds_command_comes_first_where_it_applies),
        CASE(a_tool_gets_the_clicks_and_drags_nothing),
        CASE(a_prompt_turns_keys_and_clicks_off_until_it_is_answered),
        CASE(a_commit_that_would_not_parse_says_why_and_changes_nothing),
        CASE(the_last_world_is_kept_while_the_text_has_an_error),
        CASE(a_problem_jumps_to_its_object_past_wide_characters),
        CASE(a_changed_asset_reloads_the_world_but_not_during_a_drag),
        CASE(what_cannot_be_edited_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
