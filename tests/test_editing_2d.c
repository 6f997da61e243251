/* The gestures and keys of the 2D editor, and the text that each leaves. */
#include "support/flat_levels.h"

static DioDesk *open_level(const char *text) {
    return desk_open("level.json", text);
}

static DioDesk *open_and_select(const char *text, DioVec2 at) {
    DioDesk *desk = open_level(text);
    desk_click(desk, at, 0);
    assert_int_equal(desk->selection.count, 1);
    return desk;
}

static int32_t picked_at(DioDesk *desk, DioVec2 at) {
    desk_point(desk, at, 0);
    return desk->hovered.type ? desk->hovered.index[0] : -1;
}

TEST(the_smallest_region_is_picked_and_a_line_within_three_tenths) {
    DioDesk *desk = open_level(RPG(THEN(1, RECT(3, 3, 1, 1)) THEN(1, RECT(1, 1, 8, 8)) THEN(
        1, LINE(POINT(2, 7) ", " POINT(12, 7))) THEN(1, TURNED(14, 4, 6, 1, 45))));
    assert_int_equal(picked_at(desk, AT(3.5, 3.5)), 1);
    assert_int_equal(picked_at(desk, AT(5, 5)), 2);
    assert_int_equal(picked_at(desk, AT(5, 7.28)), 3);
    assert_int_equal(picked_at(desk, AT(11, 7.32)), -1);
    assert_int_equal(picked_at(desk, AT(15.5, 2.5)), 4); /* up and to the right, on the screen */
    assert_int_equal(picked_at(desk, AT(15.5, 5.5)), -1);
    desk_click(desk, AT(5, 5), 0);
    desk_click(desk, AT(11, 12), 0);
    assert_int_equal(desk->selection.count, 0);
    dio_desk_close(desk);
}

TEST(clicks_go_through_a_pile_of_equals_and_the_chosen_one_is_dragged_out) {
    DioDesk *desk = open_and_select(RPG(THEN(1, RECT(2, 2, 2, 2)) THEN(2, RECT(2, 2, 2, 2))), AT(3, 3));
    static const int32_t order[] = {1, 2, 1};
    for (size_t i = 0; i < DIO_COUNT(order); i++) {
        desk_click(desk, AT(3, 3), 0);
        assert_int_equal(desk->selection.items[0].index[0], order[i]);
    }
    desk_drag(desk, AT(3, 3), AT(8, 3), 0);
    assert_text(desk, RPG(THEN(1, RECT(7, 2, 2, 2)) THEN(2, RECT(2, 2, 2, 2))));
    dio_desk_close(desk);
}

TEST(an_angle_is_counter_clockwise_on_the_screen_when_y_runs_up_too) {
    DioDesk *desk = open_level(PHYSICS(THEN(1, TURNED_IN("true", 14, 4, 6, 1, 45))));
    assert_true(dio_plan_to_pixel(desk, AT(0, 1)).y < dio_plan_to_pixel(desk, AT(0, 0)).y);
    assert_int_equal(picked_at(desk, AT(15.5, 5.5)), 1);
    assert_int_equal(picked_at(desk, AT(15.5, 2.5)), -1);
    dio_desk_close(desk);
}

TEST(moving_changes_only_the_numbers_that_moved) {
    DioDesk *desk = open_level(RPG(THEN(1, "\"name\": \"\", " RECT(2.0, 3.250, 4e0, 2) ", \"mine\": [1,2]")));
    desk_drag(desk, AT(4, 4), AT(7.2, 4.3), 0);
    assert_text(desk, RPG(THEN(1, "\"name\": \"\", " RECT(5.0, 3.250, 4e0, 2) ", \"mine\": [1,2]")));
    desk_drag(desk, AT(7, 4), AT(7, 6), 0);
    assert_text(desk, RPG(THEN(1, "\"name\": \"\", " RECT(5.0, 5.0, 4e0, 2) ", \"mine\": [1,2]")));
    dio_desk_close(desk);
}

TEST(without_snapping_a_move_keeps_to_the_decimals_that_can_be_seen) {
    DioDesk *desk = open_level(RPG(THEN(1, RECT(2, 3, 4, 2))));
    desk_key(desk, 's', 0);
    desk_drag(desk, AT(4, 4), AT(5.23456, 4), 0);
    assert_text(desk, RPG(THEN(1, RECT(3.23, 3, 4, 2))));
    dio_desk_close(desk);
}

TEST(a_band_selects_what_it_encloses_and_all_of_it_moves_in_one_step) {
    const char *before = RPG(THEN(1, RECT(2, 2, 2, 2)) THEN(1, TURNED(6, 3, 2, 1, 390))
                                 THEN(1, LINE(POINT(2, 6) ", " POINT(5, 6.5))) THEN(2, RECT(7, 6, 9, 1)));
    DioDesk *desk = open_level(before);
    desk_drag(desk, AT(1, 1), AT(9, 8), 0);
    assert_int_equal(desk->selection.count, 3);
    desk_drag(desk, AT(3, 3), AT(4, 5), 0);
    assert_text(desk, RPG(THEN(1, RECT(3, 4, 2, 2)) THEN(1, TURNED(7, 5, 2, 1, 390))
                              THEN(1, LINE(POINT(3, 8) ", " POINT(6, 8.5))) THEN(2, RECT(7, 6, 9, 1))));
    desk_undo(desk);
    assert_text(desk, before);
    dio_desk_close(desk);
}

TEST(escape_takes_back_a_drag_or_a_resize_under_way) {
    const char *before = RPG(THEN(1, RECT(2, 3, 4, 2)));
    DioDesk *desk = open_and_select(before, AT(4, 4));
    for (int x = 4; x <= 6; x += 2) {
        desk_hold(desk, AT(x, 4), AT(9, 9), 0);
        desk_key(desk, DIO_KEY_ESCAPE, 0);
        desk_let_go(desk);
        assert_text(desk, before);
    }
    dio_desk_close(desk);
}

TEST(edges_and_corners_resize_and_never_turn_a_rectangle_inside_out) {
    DioDesk *desk = open_and_select(RPG(THEN(1, RECT(2, 3, 4, 2))), AT(4, 4));
    desk_drag(desk, AT(6.24, 4), AT(8.1, 7), 0);
    assert_text(desk, RPG(THEN(1, RECT(2, 3, 6, 2))));
    desk_drag(desk, AT(2.2, 3.2), AT(1.2, 1.2), 0);
    assert_text(desk, RPG(THEN(1, RECT(1, 1, 7, 4))));
    desk_drag(desk, AT(3, 5), AT(3, -1), 0);
    assert_text(desk, RPG(THEN(1, RECT(1, 1, 7, 1))));
    desk_drag(desk, AT(7.7, 1.5), AT(8.7, 1.5), 0); /* too far in to be the edge */
    assert_text(desk, RPG(THEN(1, RECT(2, 1, 7, 1))));
    dio_desk_close(desk);
}

/* The end moves 2 along the axis, and so the centre 1: (cos 30, sin 30), upwards on the screen. */
TEST(a_turned_rectangle_resizes_along_its_own_axis_whichever_way_y_runs) {
    DioDesk *desk = open_and_select(RPG(THEN(1, TURNED(6, 6, 4, 2, 30))), AT(6, 6));
    desk_drag(desk, AT(7.732, 5), AT(9.5, 4), 0);
    assert_text(desk, RPG(THEN(1, TURNED(6.866025, 5.5, 6, 2, 30))));
    dio_desk_close(desk);
    desk = open_and_select(PHYSICS(THEN(1, TURNED_IN("true", 6, 6, 4, 2, 30))), AT(6, 6));
    desk_drag(desk, AT(7.732, 7), AT(9.5, 8), 0);
    assert_text(desk, PHYSICS(THEN(1, TURNED_IN("true", 6.866025, 6.5, 6, 2, 30))));
    dio_desk_close(desk);
}

TEST(the_wheel_turns_a_rect_into_a_rot_rect_and_back_in_place) {
    const char *before = RPG(THEN(1, RECT(2, 3, 4, 1) ", \"layer\": 2"));
    DioDesk *desk = open_and_select(before, AT(4, 3.5));
    desk_wheel(desk, 1, DIO_SHIFT);
    assert_text(desk, RPG(THEN(1, TURNED(4, 3.5, 4, 1, 10) ", \"layer\": 2")));
    desk_wheel(desk, -3, DIO_SHIFT | DIO_CONTROL);
    assert_text(desk, RPG(THEN(1, TURNED(4, 3.5, 4, 1, 7) ", \"layer\": 2")));
    for (int half = 0; half < 14; half++) desk_wheel(desk, -0.5, DIO_SHIFT | DIO_CONTROL);
    assert_text(desk, before);
    dio_desk_close(desk);
}

TEST(the_handle_above_a_rectangle_turns_it_in_steps_of_fifteen_degrees) {
    DioDesk *desk = open_and_select(RPG(THEN(1, RECT(4, 5, 4, 2))), AT(6, 6));
    desk_drag(desk, AT(6, 5 - 26 / desk->plan.zoom), AT(3, 3.2), 0);
    assert_text(desk, RPG(THEN(1, TURNED(6, 6, 4, 2, 45))));
    dio_desk_close(desk);
    desk = open_and_select(PHYSICS(THEN(1, RECT_UP(4, 5, 4, 2))), AT(6, 6));
    desk_drag(desk, AT(6, 7 + 26 / desk->plan.zoom), AT(9, 6), 0);
    assert_text(desk, PHYSICS(THEN(1, TURNED_IN("true", 6, 6, 4, 2, -90))));
    dio_desk_close(desk);
}

TEST(a_lines_points_are_dragged_added_and_deleted) {
    DioDesk *desk = open_and_select(RPG(THEN(1, LINE(POINT(2, 2.5) ", " POINT(8, 2.5)))), AT(3.5, 2.5));
    desk_drag(desk, AT(8.2, 2.5), AT(10.1, 2.6), 0);
    assert_text(desk, RPG(THEN(1, LINE(POINT(2, 2.5) ", " POINT(10, 2.5)))));
    desk_drag(desk, AT(6, 2.5), AT(6.2, 5.1), 0);
    assert_text(desk, RPG(THEN(1, LINE(POINT(2, 2.5) ", " POINT(6, 5) ", " POINT(10, 2.5)))));
    desk_right_click(desk, AT(2, 2.5));
    assert_text(desk, RPG(THEN(1, LINE(POINT(6, 5) ", " POINT(10, 2.5)))));
    desk_right_click(desk, AT(6, 5));
    assert_text(desk, RPG(""));
    dio_desk_close(desk);
}

TEST(a_closed_line_stays_closed) {
    DioDesk *desk = open_and_select(
        RPG(THEN(1, LINE(POINT(2, 2) ", " POINT(8, 2) ", " POINT(8, 8) ", " POINT(2, 2)))), AT(3.5, 2));
    desk_drag(desk, AT(2, 2), AT(1, 4), 0);
    assert_text(desk, RPG(THEN(1, LINE(POINT(1, 4) ", " POINT(8, 2) ", " POINT(8, 8) ", " POINT(1, 4)))));
    dio_desk_close(desk);
}

TEST(a_new_rectangle_takes_in_both_clicked_cells) {
    DioDesk *desk = open_level(RPG(""));
    desk_key(desk, 'r', 0);
    desk_key(desk, ' ', 0);
    desk_click(desk, AT(5.9, 2.1), 0);
    desk_click(desk, AT(3.9, 4.1), 0);
    desk_click(desk, AT(9, 9), 0);
    desk_right_click(desk, AT(9, 9));
    desk_click(desk, AT(-0.5, 1.5), 0);
    desk_click(desk, AT(-0.4, 1.5), 0);
    desk_key(desk, 's', 0);
    desk_click(desk, AT(1.25, 1.5), 0);
    desk_click(desk, AT(1.25, 3), 0); /* no width */
    desk_click(desk, AT(2, 3), 0);
    desk_click(desk, AT(7, 7), 0);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_text(
        desk, RPG(THEN(1, RECT(3, 2, 3, 3)) THEN(1, RECT(-1, 1, 1, 1)) THEN(1, RECT(1.25, 1.5, 0.75, 1.5))));
    dio_desk_close(desk);
}

TEST(a_new_rectangle_has_the_scenes_direction_and_what_it_needs_to_work) {
    DioDesk *desk = open_level(PHYSICS(""));
    desk_panel_press(desk, "Static");
    desk_click(desk, AT(2.5, 2.5), 0);
    desk_click(desk, AT(4.5, 2.5), 0);
    assert_text(desk, PHYSICS(THEN(1, RECT_UP(2, 2, 3, 1) ", \"sprite\": \"terrain\"")));
    dio_desk_close(desk);
    desk = open_level(RPG(""));
    desk_panel_press(desk, "+ Soldier");
    desk_click(desk, AT(5.5, 5.5), 0);
    desk_click(desk, AT(5.5, 5.5), 0);
    assert_holds(desk_text(desk), "\"patrolRect\": " RECT_IN("false", 3, 3, 5, 5));
    assert_int_equal(desk->soundness, DIO_SOUND);
    dio_desk_close(desk);
}

TEST(a_line_is_clicked_point_by_point_and_needs_two_that_differ) {
    DioDesk *desk = open_level(RPG(""));
    desk_key(desk, 'l', 0);
    desk_key(desk, ' ', 0);
    desk_click(desk, AT(2.2, 2.2), 0);
    desk_click(desk, AT(1.9, 1.9), 0);
    desk_key(desk, DIO_KEY_ENTER, 0);
    assert_text(desk, RPG(""));
    desk_click(desk, AT(2.2, 2.2), 0);
    desk_click(desk, AT(9, 9), 0);
    desk_right_click(desk, AT(1, 1));
    desk_click(desk, AT(5.4, 2.6), 0);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_text(desk, RPG(THEN(1, NEW_LINE(POINT(2, 2), POINT(5, 3)))));
    assert_int_equal(desk->tool, 0);
    dio_desk_close(desk);
}

TEST(a_right_click_deletes_what_is_under_it_and_the_key_the_selection) {
    DioDesk *desk = open_and_select(RPG(THEN(1, RECT(1, 1, 2, 2)) THEN(2, RECT(5, 1, 2, 2))
                                            THEN(1, RECT(9, 1, 2, 2)) THEN(2, RECT(13, 1, 2, 2))),
                                    AT(6, 2));
    desk_right_click(desk, AT(7.2, 2)); /* within reach of its edge, but not on it */
    desk_right_click(desk, AT(2, 2));
    desk_click(desk, AT(6, 2), 0);
    desk_click(desk, AT(14, 2), DIO_SHIFT);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_text(desk, RPG(THEN(1, RECT(9, 1, 2, 2))));
    assert_int_equal(desk->selection.count, 0);
    dio_desk_close(desk);
}

TEST(r_names_the_selection_and_an_empty_name_is_not_written) {
    const char *before = RPG(THEN(1, RECT(2, 3, 4, 2)));
    DioDesk *desk = open_and_select(before, AT(4, 4));
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "caf\xC3\xA9 \"1\"");
    assert_text(desk, RPG(THEN(1, RECT(2, 3, 4, 2) ", \"name\": \"caf\xC3\xA9 \\\"1\\\"\"")));
    desk_key(desk, 'r', 0);
    assert_string_equal(dio_text_string(&desk->prompt.answer), "caf\xC3\xA9 \"1\"");
    dio_desk_answer(desk, "");
    assert_text(desk, before);
    dio_desk_close(desk);
}

TEST(spare_categories_are_in_the_file_only_up_to_the_last_in_use) {
    const char *before = RPG(THEN(2, RECT(2, 3, 4, 2)));
    DioDesk *desk = open_and_select(before, AT(4, 4));
    desk_key(desk, ' ', 0);
    desk_key(desk, ' ', 0);
    assert_text(desk, RPG_WITH(RPG_CATEGORIES ", \"Category 3\", \"Category 4\"", THEN(4, RECT(2, 3, 4, 2))));
    assert_int_equal(desk->soundness, DIO_UNFINISHED);
    desk_panel_set(desk, "category", "Category 29");
    assert_holds(desk_text(desk), "\"Category 29\"]");
    desk_key(desk, ' ', 0);
    assert_text(desk, RPG(THEN(0, RECT(2, 3, 4, 2))));
    desk_key(desk, ' ', DIO_SHIFT);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_text(desk, RPG(""));
    dio_desk_close(desk);
}

TEST(spares_that_the_file_came_with_are_kept) {
    DioDesk *desk =
        open_and_select(RPG_WITH(RPG_CATEGORIES ", \"Category 3\"", THEN(3, RECT(2, 3, 4, 2))), AT(4, 4));
    desk_key(desk, ' ', DIO_SHIFT);
    assert_text(desk, RPG_WITH(RPG_CATEGORIES ", \"Category 3\"", THEN(2, RECT(2, 3, 4, 2))));
    dio_desk_close(desk);
}

TEST(categories_are_renamed_and_added_without_moving_any) {
    DioDesk *desk = open_level(RPG(""));
    desk_key(desk, 'r', 0);
    for (int i = 0; i < 4; i++) desk_key(desk, ' ', 0);
    assert_holds(desk_status(desk), "Category 4");
    assert_text(desk, RPG(""));
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "Goal");
    desk_panel_press(desk, "Add");
    dio_desk_answer(desk, "Spring");
    assert_holds(desk_status(desk), "Spring");
    desk_panel_press(desk, "Bush");
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "");
    assert_string_equal(dio_desk_message(desk), "A category needs a name");
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "Cliff");
    assert_text(desk, RPG_WITH("\"Link\", \"Static\", \"Cliff\", \"Category 3\", \"Goal\", \"Spring\"", ""));
    dio_desk_close(desk);
}

static void copy_all_and_paste(const char *from, DioDesk *to, DioVec2 at) {
    DioDesk *desk = desk_open("other.json", from);
    DioText text = {0};
    desk_key(desk, 'a', DIO_CONTROL);
    dio_desk_copy(desk, &text);
    dio_desk_close(desk);
    desk_point(to, at, 0);
    dio_desk_paste(to, dio_text_string(&text));
    dio_text_release(&text);
}

TEST(pasted_regions_come_to_the_pointer_and_find_their_categories_by_name) {
    DioDesk *desk = open_level(RPG(""));
    copy_all_and_paste(FLAT_LEVEL("", "false", "\"Bush\", \"Portal\", \"Player\"",
                                  OBJECT(0, RECT(0, 0, 2, 2) ", \"mine\": null") THEN(1, RECT(2, 0, 1, 1))
                                      THEN(1, RECT(3, 0, 1, 1)) THEN(2, RECT(3, 1, 1, 1))),
                       desk, AT(10.2, 5.1));
    assert_text(desk, RPG_WITH(RPG_CATEGORIES ", \"Portal\"",
                               THEN(2, RECT(8, 4, 2, 2) ", \"mine\": null") THEN(3, RECT(10, 4, 1, 1))
                                   THEN(3, RECT(11, 4, 1, 1)) THEN(0, RECT(11, 5, 1, 1))));
    assert_int_equal(desk->selection.count, 4);
    desk_undo(desk);
    assert_text(desk, RPG(""));
    dio_desk_close(desk);
}

TEST(regions_look_the_same_when_pasted_where_y_runs_the_other_way) {
    DioDesk *desk = open_level(PHYSICS(""));
    copy_all_and_paste(FLAT_LEVEL("", "false", "\"Static\"",
                                  OBJECT(0, RECT(0, 0, 4, 1)) THEN(0, TURNED(2, 2, 2, 2, 20))
                                      THEN(0, LINE(POINT(0, 4) ", " POINT(4, 3)))),
                       desk, AT(2, 7));
    assert_text(desk, PHYSICS(THEN(1, RECT_UP(0, 8, 4, 1)) THEN(1, TURNED_IN("true", 2, 7, 2, 2, 20))
                                  THEN(1, NEW_LINE(POINT(0, 5), POINT(4, 6)))));
    dio_desk_close(desk);
}

TEST(text_that_is_not_regions_is_not_pasted) {
    static const char *const texts[] = {"",
                                        "hello",
                                        "[1]",
                                        "{}",
                                        "{\"objects\": [3]}",
                                        FLAT_LEVEL("", "false", "\"Static\"", OBJECT(0, RECT(0, 0, 0, 1)))};
    DioDesk *desk = open_level(RPG(""));
    for (size_t i = 0; i < DIO_COUNT(texts); i++) dio_desk_paste(desk, texts[i]);
    assert_string_equal(dio_desk_message(desk), "The clipboard holds no regions of a 2D level");
    assert_text(desk, RPG(""));
    dio_desk_close(desk);
}

TEST(the_panel_shows_what_the_category_reads_and_keys_that_nothing_does) {
    DioDesk *desk =
        open_and_select(RPG_WITH("\"Link\", \"NPC\", \"Bush\"",
                                 THEN(1, RECT(2, 3, 2, 2) ", \"mood\": 3") THEN(2, RECT(8, 3, 2, 2))),
                        AT(3, 4));
    assert_holds(desk_panel(desk), "string text");
    assert_holds(desk_panel(desk), "mood");
    assert_null(strstr(desk_panel(desk), "sprite"));
    desk_panel_set(desk, "text", "Hello");
    desk_panel_set(desk, "size", "3 0");
    assert_string_equal(dio_desk_message(desk), "Width and height must be above 0");
    desk_panel_set(desk, "size", "3 2");
    desk_panel_set(desk, "x, y", "2 2.5");
    desk_click(desk, AT(9, 4), DIO_SHIFT);
    desk_panel_set(desk, "layer", "4");
    assert_text(desk, RPG_WITH("\"Link\", \"NPC\", \"Bush\"",
                               THEN(1, RECT(2, 2.5, 3, 2) ", \"mood\": 3, \"text\": \"Hello\", \"layer\": 4")
                                   THEN(2, RECT(8, 3, 2, 2) ", \"layer\": 4")));
    dio_desk_close(desk);
}

TEST(a_sprite_is_chosen_among_the_levels_own_and_ours) {
    REQUIRE(dio_make_folders_for(scratch_path("sprites/oak.png"), NULL));
    write_plain_png("sprites/oak.png", 4, 4, 0xFF00FF00);
    DioDesk *desk = open_and_select(RPG(THEN(2, RECT(2, 3, 2, 2))), AT(3, 4));
    desk_panel_set(desk, "swatches", "oak");
    assert_text(desk, RPG(THEN(2, RECT(2, 3, 2, 2) ", \"sprite\": \"oak\"")));
    desk_panel_set(desk, "swatches", "coin");
    assert_holds(desk_panel(desk), "swatches = coin");
    assert_string_equal(desk_problems(desk), "");
    dio_desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_smallest_region_is_picked_and_a_line_within_three_tenths),
        CASE(clicks_go_through_a_pile_of_equals_and_the_chosen_one_is_dragged_out),
        CASE(an_angle_is_counter_clockwise_on_the_screen_when_y_runs_up_too),
        CASE(moving_changes_only_the_numbers_that_moved),
        CASE(without_snapping_a_move_keeps_to_the_decimals_that_can_be_seen),
        CASE(a_band_selects_what_it_encloses_and_all_of_it_moves_in_one_step),
        CASE(escape_takes_back_a_drag_or_a_resize_under_way),
        CASE(edges_and_corners_resize_and_never_turn_a_rectangle_inside_out),
        CASE(a_turned_rectangle_resizes_along_its_own_axis_whichever_way_y_runs),
        CASE(the_wheel_turns_a_rect_into_a_rot_rect_and_back_in_place),
        CASE(the_handle_above_a_rectangle_turns_it_in_steps_of_fifteen_degrees),
        CASE(a_lines_points_are_dragged_added_and_deleted),
        CASE(a_closed_line_stays_closed),
        CASE(a_new_rectangle_takes_in_both_clicked_cells),
        CASE(a_new_rectangle_has_the_scenes_direction_and_what_it_needs_to_work),
        CASE(a_line_is_clicked_point_by_point_and_needs_two_that_differ),
        CASE(a_right_click_deletes_what_is_under_it_and_the_key_the_selection),
        CASE(r_names_the_selection_and_an_empty_name_is_not_written),
        CASE(spare_categories_are_in_the_file_only_up_to_the_last_in_use),
        CASE(spares_that_the_file_came_with_are_kept),
        CASE(categories_are_renamed_and_added_without_moving_any),
        CASE(pasted_regions_come_to_the_pointer_and_find_their_categories_by_name),
        CASE(regions_look_the_same_when_pasted_where_y_runs_the_other_way),
        CASE(text_that_is_not_regions_is_not_pasted),
        CASE(the_panel_shows_what_the_category_reads_and_keys_that_nothing_does),
        CASE(a_sprite_is_chosen_among_the_levels_own_and_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
