/* The sector editor's gestures. The 3D pane is 800 pixels wide with a view of 90 degrees, so a point that is
 * d ahead, r to the right and h above the eye is at (400 + 400 r / d, 300 - 400 h / d). */
#include "support/shop.h"

#include "kinds/sector/edit/studio.h"
#include "kinds/sector/kind.h"
#include "kinds/sector/trace.h"

#include <stdio.h>

#define AT(x, y) ((DioVec2){x, y})
#define assert_holds(text, part) (strstr(text, part) ? (void)0 : FAIL("no \"%s\" in:\n%s", part, text))

static const DioLevel *level(const DioDesk *desk) {
    return level_of(desk->world);
}

static const DioSector *room(const DioDesk *desk, int32_t index) {
    REQUIRE(index >= 0 && index < level(desk)->sector_count);
    return &level(desk)->sectors[index];
}

static void assert_sound(const DioDesk *desk) {
    assert_string_equal(desk_problems(desk), "");
    assert_int_equal(desk->soundness, DIO_SOUND);
}

static void assert_only(const DioDesk *desk, DioPick pick) {
    assert_int_equal(desk->selection.count, 1);
    assert_memory_equal(desk->selection.items, &pick, sizeof pick);
}

static const char *replaced(const char *old, const char *new) {
    static char text[2 * sizeof SHOP_LEVEL];
    const char *place = strstr(SHOP_LEVEL, old);
    REQUIRE(place);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(place - SHOP_LEVEL), SHOP_LEVEL, new,
                   place + strlen(old));
    return text;
}

static DioVec2 seen_at(double ahead, double right, double above) {
    return AT(400 + 400 * right / ahead, 300 - 400 * above / ahead);
}

static void click_scene(DioDesk *desk, DioVec2 pixel) {
    desk_click_pixel(desk, DIO_PANE_SCENE, pixel, DIO_BUTTON_LEFT, 0);
}

static void assert_camera_inside(const DioDesk *desk) {
    const double *eye = desk->camera.position;
    REQUIRE(desk->camera.sector);
    assert_true(dio_spot_is_inside(
        level(desk), (DioSpot){sector_named(level(desk), desk->camera.sector), {eye[0], eye[1]}, eye[2]}));
}

TEST(a_new_file_is_a_lit_room_with_a_player_and_needs_no_images) {
    DioDesk *desk = desk_open_as(&dio_sector_kind, "new.toml", NULL);
    assert_sound(desk);
    assert_int_equal(level(desk)->sector_count, 1);
    assert_int_equal(level(desk)->light_count, 1);
    assert_int_equal(dio_texel(room(desk, 0)->floor.material.texture, 0, 0), 0xFF94887C);
    dio_desk_close(desk);
}

TEST(clicking_again_goes_down_through_stacked_rooms) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    assert_sound(desk);
    const int32_t order[] = {LOFT, SHOP, LOFT};
    for (size_t i = 0; i < DIO_COUNT(order); i++) {
        desk_click(desk, AT(10, 3), 0);
        assert_only(desk, (DioPick){DIO_PICKED_SECTOR, {order[i]}});
    }
    dio_desk_close(desk);
}

TEST(the_height_filter_picks_among_stacked_rooms) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, '[', 0);
    for (int i = 0; i < 2; i++) {
        desk_click(desk, AT(10, 3), 0);
        assert_only(desk, (DioPick){DIO_PICKED_SECTOR, {SHOP}});
    }
    desk_key(desk, ']', 0);
    desk_click(desk, AT(12, 0), 0);
    assert_only(desk, (DioPick){DIO_PICKED_VERTEX, {LOFT, 0, 1}});
    desk_panel_set(desk, "at height", "2.6");
    desk_click(desk, AT(10, 3), 0);
    assert_int_equal(desk->selection.count, 0);
    desk_key(desk, '\\', 0);
    desk_click(desk, AT(10, 3), 0);
    assert_only(desk, (DioPick){DIO_PICKED_SECTOR, {LOFT}});
    dio_desk_close(desk);
}

TEST(a_rectangle_beside_a_room_is_joined_to_it_in_one_step) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'r', 0);
    desk_click(desk, AT(2.1, 6.05), 0);
    desk_click(desk, AT(4.9, 9.1), 0);
    assert_sound(desk);
    assert_only(desk, (DioPick){DIO_PICKED_SECTOR, {3}});
    assert_memory_equal(&room(desk, 3)->box, (&(DioBox){{2, 6}, {5, 9}}), sizeof(DioBox));
    assert_int_equal(dio_trace(level(desk), (DioSpot){HALL, {3, 5}, 1}, AT(3, 8), 1).sector, 3);
    desk_undo(desk);
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    dio_desk_close(desk);
}

TEST(a_polygon_closes_on_its_first_point_and_a_right_click_takes_one_back) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'l', 0);
    desk_click(desk, AT(0, 0), 0);
    desk_click(desk, AT(0, 6), 0);
    desk_click(desk, AT(-9, 9), 0);
    desk_right_click(desk, AT(-9, 9));
    desk_click(desk, AT(-3, 3), 0);
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    desk_click(desk, AT(0, 0), 0);
    assert_sound(desk);
    assert_int_equal(room(desk, 3)->wall_count, 3);
    assert_near(room(desk, 3)->box.min.x, -3, 0);
    dio_desk_close(desk);
}

TEST(points_snap_to_vertices_and_walls_that_are_off_the_grid) {
    DioDesk *desk = open_with_images(replaced("v = [0,0, 8,0, 8,6, 0,6]", "v = [-0.3,0, 8,0, 8,6, -0.3,6]"));
    DioVec2 vertex = dio_studio_snap(desk, AT(-0.33, 6.03), NULL);
    DioVec2 on_wall = dio_studio_snap(desk, AT(-0.34, 2.1), NULL);
    assert_memory_equal(&vertex, &AT(-0.3, 6), sizeof vertex);
    assert_memory_equal(&on_wall, &AT(-0.3, 2), sizeof vertex);
    dio_desk_close(desk);
}

TEST(an_outline_that_is_refused_says_why_and_changes_nothing) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'l', 0);
    const DioVec2 bow[] = {{-4, 0}, {-1, 3}, {-1, 0}, {-4, 3}};
    for (size_t i = 0; i < DIO_COUNT(bow); i++) desk_click(desk, bow[i], 0);
    desk_key(desk, DIO_KEY_ENTER, 0);
    assert_string_not_equal(dio_desk_message(desk), "");
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    dio_desk_close(desk);
}

TEST(a_balcony_takes_the_height_of_the_room_it_meets_and_its_deck_rises_whole) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'b', 0);
    desk_click(desk, AT(6, 1), 0);
    desk_click(desk, AT(8, 3), 0);
    desk_key(desk, DIO_KEY_ENTER, 0);
    assert_sound(desk);
    assert_int_equal(dio_level_locate(level(desk), AT(7, 2), 4), 3);
    assert_int_equal(dio_level_locate(level(desk), AT(7, 2), 1), 4);
    assert_near(room(desk, 3)->floor.z, 3, 0);
    desk_panel_set(desk, "floor z", "3.25");
    assert_sound(desk);
    assert_near(room(desk, 3)->floor.z, 3.25, 0);
    assert_near(room(desk, 4)->ceiling.z, 3, 0);
    dio_desk_close(desk);
}

TEST(a_pillar_is_solid_and_goes_with_one_of_its_walls) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'p', 0);
    desk_click(desk, AT(4, 1), 0);
    desk_click(desk, AT(6, 3), 0);
    desk_key(desk, DIO_KEY_ENTER, 0);
    assert_sound(desk);
    assert_int_equal(dio_level_locate(level(desk), AT(5, 2), 1), DIO_NONE);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    desk_click(desk, AT(5, 3.02), 0);
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_int_equal(dio_level_locate(level(desk), AT(5, 2), 1), HALL);
    dio_desk_close(desk);
}

TEST(a_dragged_vertex_shows_in_the_world_before_the_text_and_escape_puts_it_back) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_hold(desk, AT(0, 6), AT(-1.1, 6.9), 0);
    assert_true(dio_sector_contains(level(desk), HALL, AT(-0.5, 6.5)));
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    desk_let_go(desk);
    assert_false(dio_sector_contains(level(desk), HALL, AT(-0.5, 6.5)));
    desk_drag(desk, AT(0, 6), AT(-1.1, 6.9), 0);
    assert_string_equal(desk_text(desk), replaced("8,6, 0,6]", "8,6, -1,7]"));
    dio_desk_close(desk);
}

TEST(a_wall_dragged_over_the_camera_keeps_it_inside) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_hold(desk, AT(0, 4.5), AT(1.5, 4.5), 0);
    assert_camera_inside(desk);
    assert_true(desk->camera.position[0] > 1.5);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    assert_near(desk->camera.position[0], 1, 1e-9);
    dio_desk_close(desk);
}

TEST(a_thing_stays_selected_when_it_is_dragged_into_another_room) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, '[', 0);
    desk_hold(desk, AT(5, 5), AT(10, 2), 0);
    assert_near(level(desk)->things[0].spot.at.x, 10, 0);
    desk_let_go(desk);
    assert_sound(desk);
    assert_only(desk, (DioPick){DIO_PICKED_THING, {SHOP}});
    dio_desk_close(desk);
}

TEST(a_drag_on_a_floor_is_a_band_until_the_room_is_selected) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_drag(desk, AT(4, 4), AT(6, 5.5), 0);
    assert_only(desk, (DioPick){DIO_PICKED_THING, {HALL}});
    desk_key(desk, 'a', DIO_CONTROL);
    desk_drag(desk, AT(4, 2), AT(5, 4), 0);
    assert_sound(desk);
    assert_memory_equal(&room(desk, LOFT)->box, (&(DioBox){{9, 2}, {13, 8}}), sizeof(DioBox));
    assert_near(level(desk)->things[0].spot.at.y, 7, 0);
    dio_desk_close(desk);
}

TEST(a_right_click_splits_a_wall_and_deletes_a_vertex) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_right_click(desk, AT(3.1, 6));
    assert_holds(desk_text(desk), "8,6, 3,6, 0,6");
    assert_only(desk, (DioPick){DIO_PICKED_VERTEX, {HALL, 0, 3}});
    desk_right_click(desk, AT(3, 6));
    assert_int_equal(room(desk, HALL)->wall_count, 4);
    dio_desk_close(desk);
}

TEST(the_3d_pane_picks_the_surface_or_thing_that_it_shows) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    const struct {
        DioVec2 pixel;
        DioPick pick;
    } cases[] = {
        {seen_at(3, 0, -1.5), {DIO_PICKED_FLOOR, {HALL}}},
        {seen_at(9, 0, -1.5), {DIO_PICKED_FLOOR, {SHOP}}},
        {seen_at(6, 0, 3.5), {DIO_PICKED_CEILING, {HALL}}},
        {seen_at(5, -3, 0), {DIO_PICKED_FACE, {HALL, 0, 0}}},
        {seen_at(7, 0, 1), {DIO_PICKED_FACE, {HALL, 0, 1}}},
        {seen_at(7, 0, 1.4), {DIO_PICKED_FACE + 3, {HALL, 0, 1}}},
        {seen_at(11, 0, 0), {DIO_PICKED_FACE, {SHOP, 0, 1}}},
        {seen_at(4, 2, -1), {DIO_PICKED_THING, {HALL}}},
    };
    size_t plain = desk_draw(desk, DIO_PANE_SCENE);
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        click_scene(desk, cases[i].pixel);
        assert_only(desk, cases[i].pick);
        assert_true(desk_draw(desk, DIO_PANE_SCENE) > plain);
    }
    dio_desk_close(desk);
}

TEST(a_ceiling_follows_the_pointer_in_the_3d_pane) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_hold_pixels(desk, DIO_PANE_SCENE, seen_at(9, 0, 0.75), seen_at(9, 0, 0.5), DIO_BUTTON_LEFT, 0);
    assert_near(room(desk, SHOP)->ceiling.z, 2, 1e-9);
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), replaced("z = 2.25", "z = 2"));
    dio_desk_close(desk);
}

TEST(the_wheel_and_the_page_keys_step_heights) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_point(desk, AT(10, 3), 0);
    desk_wheel(desk, 1, DIO_SHIFT);
    assert_near(room(desk, LOFT)->floor.z, 3.25, 0);
    desk_key(desk, DIO_KEY_PAGE_UP, DIO_CONTROL);
    assert_near(room(desk, LOFT)->ceiling.z, 5.25, 0);
    click_scene(desk, seen_at(9, 0, -1.5));
    desk_key(desk, DIO_KEY_PAGE_DOWN, 0);
    assert_near(room(desk, SHOP)->floor.z, -0.25, 0);
    assert_sound(desk);
    dio_desk_close(desk);
}

TEST(the_picker_keeps_a_textures_scale_and_offsets) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_click(desk, AT(4, 2), 0);
    desk_panel_set(desk, "swatches", "moss");
    assert_string_equal(desk_text(desk), replaced("tiles 2,2 3,4", "moss 2,2 3,4"));
    desk_undo(desk);
    click_scene(desk, seen_at(7, 0, 1.4));
    desk_panel_set(desk, "swatches", "moss");
    assert_string_equal(desk_text(desk), replaced("clay 5,5", "moss 5,5"));
    desk_undo(desk);
    click_scene(desk, seen_at(7, 0, 1));
    desk_panel_set(desk, "plain colour", "#102030ff");
    assert_string_equal(desk_text(desk), replaced("clay 3,3", "#102030 3,3"));
    dio_desk_close(desk);
}

TEST(the_panel_edits_the_level_or_the_selection) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    assert_holds(desk_panel(desk), "mipmaps");
    desk_click(desk, AT(2, 1), 0);
    desk_panel_set(desk, "falloff", "0.5");
    assert_near(level(desk)->lights[0].falloff, 0.5, 0);
    desk_click(desk, AT(4, 2), 0);
    desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "nave");
    assert_sound(desk);
    assert_null(strstr(desk_text(desk), "hall"));
    assert_camera_inside(desk);
    dio_desk_close(desk);
}

TEST(things_lights_and_the_player_are_placed_in_either_pane) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 't', 0);
    click_scene(desk, seen_at(9, -1, -1.5));
    assert_int_equal(level(desk)->things[1].spot.sector, SHOP);
    assert_memory_equal(&level(desk)->things[1].spot.at, &AT(10, 2), sizeof(DioVec2));
    desk_panel_set(desk, "swatches", "moss");
    desk_click(desk, AT(3, 5), 0);
    assert_string_equal(level(desk)->things[1].look->name, "moss");
    desk_key(desk, 'i', 0);
    desk_click(desk, AT(10, 5), 0);
    assert_int_equal(level(desk)->lights[1].spot.sector, LOFT);
    desk_key(desk, 'm', 0);
    desk_click(desk, AT(11, 1), 0);
    assert_int_equal(level(desk)->start.sector, LOFT);
    assert_sound(desk);
    dio_desk_close(desk);
}

TEST(spots_are_placed_moved_copied_and_kept) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_key(desk, 'n', 0);
    desk_click(desk, AT(3, 1), 0);
    click_scene(desk, seen_at(9, -1, -1.5));
    assert_sound(desk);
    assert_holds(desk_text(desk), "name = \"spot1\"\nx = 3\ny = 1\n");
    assert_holds(desk_text(desk), "name = \"spot2\"\nx = 10\ny = 2\n");
    assert_int_equal(level(desk)->spots[1].sector, SHOP);
    desk_panel_set(desk, "to", "#spot1");
    assert_string_equal(level(desk)->spots[1].leads_to, "#spot1");

    dio_desk_take_tool(desk, 0);
    desk_click(desk, AT(3, 1), 0);
    assert_only(desk, (DioPick){DIO_PICKED_THING, {HALL, 0, 1}});
    dio_studio_move(desk, AT(7, 4));
    assert_sound(desk);
    assert_int_equal(level(desk)->spots[1].sector, SHOP);
    assert_holds(desk_text(desk), "name = \"spot1\"\nx = 10\ny = 5\n");
    assert_int_equal(level(desk)->thing_count, 1);

    DioText copied = {0};
    dio_studio_copy(desk, &copied);
    desk_point(desk, AT(6, 1), 0);
    dio_studio_paste(desk, dio_text_string(&copied));
    dio_text_release(&copied);
    assert_sound(desk);
    assert_holds(desk_text(desk), "name = \"spot3\"\nx = 6\ny = 1\n");

    dio_desk_select_none(desk);
    click_scene(desk, seen_at(9, -1, -1.25));
    assert_only(desk, (DioPick){DIO_PICKED_THING, {SHOP, 0, 0}});
    dio_studio_remove(desk);
    assert_int_equal(level(desk)->spot_count, 2);

    desk_click(desk, AT(4, 4), 0);
    dio_studio_move(desk, AT(-20, 0));
    assert_near(level(desk)->spots[0].at.x, -14, 1e-9);
    dio_desk_close(desk);
}

TEST(what_is_pasted_goes_to_the_pointer_and_is_selected) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    desk_click(desk, AT(5, 5), 0);
    desk_point(desk, AT(3, 2), 0);
    desk_key(desk, 'd', DIO_CONTROL);
    assert_only(desk, (DioPick){DIO_PICKED_THING, {HALL, 0, 1}});
    desk_click(desk, AT(10, 3), 0);
    desk_point(desk, AT(-4, 0), 0);
    desk_key(desk, 'd', DIO_CONTROL);
    assert_only(desk, (DioPick){DIO_PICKED_SECTOR, {3}});
    assert_memory_equal(&room(desk, 3)->box, (&(DioBox){{-4, 0}, {0, 6}}), sizeof(DioBox));
    desk_key(desk, DIO_KEY_DELETE, 0);
    assert_int_equal(level(desk)->sector_count, 3);
    dio_desk_close(desk);
}

TEST(the_camera_starts_at_the_played_worlds_player_and_can_be_dragged) {
    dio_desk_close(open_with_images(SHOP_LEVEL));
    DioWorld *played = load_level(scratch_path("shop.toml"));
    dio_player_place(played, (DioSpot){SHOP, {10, 2}, 1.5}, 1, 0);
    DioDesk *desk = dio_desk_open(&dio_sector_kind, scratch_path("shop.toml"), NULL, played, NULL);
    dio_world_destroy(played);
    REQUIRE(desk);
    assert_string_equal(desk->camera.sector, "shop");
    assert_near(desk->camera.yaw, dio_degrees(1), 1e-9);
    dio_desk_resize(desk, DIO_PANE_PLAN, AT(DESK_WIDTH, DESK_HEIGHT));
    desk_drag(desk, AT(10, 2), AT(4, 2), 0);
    assert_string_equal(desk->camera.sector, "hall");
    desk_point(desk, AT(11, 5), 0);
    desk_key(desk, 'c', 0);
    assert_string_equal(desk->camera.sector, "loft");
    assert_near(desk->camera.position[2], 4.5, 1e-9);
    assert_string_equal(desk_text(desk), SHOP_LEVEL);
    dio_desk_close(desk);
}

TEST(the_camera_goes_through_a_deck_and_comes_straight_back_from_a_wall) {
    DioDesk *desk = open_with_images(SHOP_LEVEL);
    for (int i = 0; i < 200; i++) dio_studio_fly(desk, (DioVec3){0, 0.1, 0}, AT(0, 0));
    assert_near(desk->camera.position[0], 11.9, 0.1);
    dio_studio_fly(desk, (DioVec3){0, -1, 0}, AT(0, 0));
    assert_near(desk->camera.position[0], 10.9, 0.1);
    for (int i = 0; i < 25; i++) dio_studio_fly(desk, (DioVec3){0, 0, 0.1}, AT(0, 0));
    assert_string_equal(desk->camera.sector, "loft");
    dio_desk_close(desk);
}

TEST(a_random_flight_never_leaves_the_keep) {
    DioDesk *desk = desk_open_path(NULL, KEEP, NULL);
    Random random = {7};
    for (int leg = 0; leg < 150; leg++) {
        DioVec3 move = {random_between(&random, -1, 1), random_between(&random, 0, 1),
                        random_between(&random, -0.5, 0.5)};
        DioVec2 turn = {random_between(&random, -9, 9), random_between(&random, -3, 3)};
        for (int i = 0; i < 12; i++) {
            dio_studio_fly(desk, move, turn);
            assert_camera_inside(desk);
        }
        click_scene(desk, AT(random_below(&random, DESK_WIDTH), random_below(&random, DESK_HEIGHT)));
        assert_int_equal(desk->selection.count, 1);
        assert_non_null(desk->editor->node_of(desk, *desk->selection.items));
    }
    dio_desk_close(desk);
}

TEST(a_level_with_errors_keeps_its_plan_and_its_problems_lead_to_their_parts) {
    const struct {
        const char *old, *new;
        DioSoundness soundness;
        DioPick pick;
    } cases[] = {
        {"{next = \"hall\"}", "{next = \"hole\"}", DIO_BROKEN, {DIO_PICKED_WALL, {SHOP, 0, 3}}},
        {"z = 0.5}", "z = true}", DIO_BROKEN, {DIO_PICKED_THING, {HALL}}},
        {"name = \"loft\"\nlight = 0.5",
         "name = \"loft\"\nlight = []",
         DIO_BROKEN,
         {DIO_PICKED_SECTOR, {LOFT}}},
        {"x = 1, y = 3", "x = -1, y = 3", DIO_UNFINISHED, {DIO_PICKED_PLAYER}},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        DioDesk *desk = open_with_images(replaced(cases[i].old, cases[i].new));
        assert_int_equal(desk->soundness, cases[i].soundness);
        assert_true((desk->world != NULL) == (cases[i].soundness == DIO_UNFINISHED));
        assert_true(desk_draw(desk, DIO_PANE_PLAN) > 24);
        dio_desk_jump_to(desk,
                         dio_diagnostics_get(desk->problems, dio_diagnostics_count(desk->problems) - 1));
        assert_only(desk, cases[i].pick);
        desk_panel(desk);
        desk_drag(desk, AT(0, 6), AT(-1, 7), 0);
        assert_holds(desk_text(desk), "-1,7]");
        dio_desk_close(desk);
    }
}

TEST(an_empty_file_is_unfinished_until_a_room_is_drawn) {
    DioDesk *desk = open_with_images("");
    assert_int_equal(desk->soundness, DIO_UNFINISHED);
    desk_draw(desk, DIO_PANE_SCENE);
    desk_key(desk, 'r', 0);
    desk_click(desk, AT(1, 1), 0);
    desk_click(desk, AT(7, 5), 0);
    assert_int_equal(desk->soundness, DIO_SOUND);
    assert_camera_inside(desk);
    dio_desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_new_file_is_a_lit_room_with_a_player_and_needs_no_images),
        CASE(clicking_again_goes_down_through_stacked_rooms),
        CASE(the_height_filter_picks_among_stacked_rooms),
        CASE(a_rectangle_beside_a_room_is_joined_to_it_in_one_step),
        CASE(a_polygon_closes_on_its_first_point_and_a_right_click_takes_one_back),
        CASE(points_snap_to_vertices_and_walls_that_are_off_the_grid),
        CASE(an_outline_that_is_refused_says_why_and_changes_nothing),
        CASE(a_balcony_takes_the_height_of_the_room_it_meets_and_its_deck_rises_whole),
        CASE(a_pillar_is_solid_and_goes_with_one_of_its_walls),
        CASE(a_dragged_vertex_shows_in_the_world_before_the_text_and_escape_puts_it_back),
        CASE(a_wall_dragged_over_the_camera_keeps_it_inside),
        CASE(a_thing_stays_selected_when_it_is_dragged_into_another_room),
        CASE(a_drag_on_a_floor_is_a_band_until_the_room_is_selected),
        CASE(a_right_click_splits_a_wall_and_deletes_a_vertex),
        CASE(the_3d_pane_picks_the_surface_or_thing_that_it_shows),
        CASE(a_ceiling_follows_the_pointer_in_the_3d_pane),
        CASE(the_wheel_and_the_page_keys_step_heights),
        CASE(the_picker_keeps_a_textures_scale_and_offsets),
        CASE(the_panel_edits_the_level_or_the_selection),
        CASE(things_lights_and_the_player_are_placed_in_either_pane),
        CASE(spots_are_placed_moved_copied_and_kept),
        CASE(what_is_pasted_goes_to_the_pointer_and_is_selected),
        CASE(the_camera_starts_at_the_played_worlds_player_and_can_be_dragged),
        CASE(the_camera_goes_through_a_deck_and_comes_straight_back_from_a_wall),
        CASE(a_random_flight_never_leaves_the_keep),
        CASE(a_level_with_errors_keeps_its_plan_and_its_problems_lead_to_their_parts),
        CASE(an_empty_file_is_unfinished_until_a_room_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
