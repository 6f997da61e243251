#include "kinds/terrain/kind.h"
#include "support/desks.h"

#include <stdio.h>

/* Level ground, unless it is given a ramp that rises by a metre in four towards +X. */
#define FLAT "<Terrain world-size=\"64\" heightmap=\"black.png\"></Terrain>"
#define RAMP                                                                                                 \
    "<Terrain world-size=\"64\" max-height=\"16\" heightmap=\"ramp.png\" height-smoothing=\"0\"></Terrain>"
#define ON(ground, elements)                                                                                 \
    "<Scene>\n  " ground "\n  <Player pos=\"-30 0 30\"></Player>\n" elements "</Scene>\n"
#define BOX(attributes) "  <static-part size=\"2\"" attributes "></static-part>\n"
#define GROUP(attributes) "  <SpawnGroup count=\"9\" " attributes ">\n  " BOX("") "  </SpawnGroup>\n"

static DioDesk *open_scene(const char *text) {
    uint8_t pixels[] = {0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 255, 255, 255, 255, 255};
    DioImage ramp = {.width = 2, .height = 2, .stride = 8, .pixels = pixels};
    REQUIRE(dio_image_write_png(&ramp, scratch_path("ramp.png"), NULL));
    write_plain_png("black.png", 2, 2, 0xFF000000);
    DioDesk *desk = desk_open("scene.html", text);
    desk->camera = DIO_CAMERA(.position = {0, 60, 20}, .pitch = -70, .fov = 70);
    return desk;
}

static void click_at(DioDesk *desk, DioVec3 point, unsigned modifiers) {
    desk_click_pixel(desk, DIO_PANE_SCENE, desk_pixel_of(desk, point), DIO_BUTTON_LEFT, modifiers);
}

static void hold(DioDesk *desk, DioVec3 from, DioVec3 to) {
    desk_hold_pixels(desk, DIO_PANE_SCENE, desk_pixel_of(desk, from), desk_pixel_of(desk, to),
                     DIO_BUTTON_LEFT, 0);
}

static void drag(DioDesk *desk, DioVec3 from, DioVec3 to) {
    hold(desk, from, to);
    desk_let_go(desk);
}

static void close_with(DioDesk *desk, const char *expected) {
    assert_string_equal(desk_text(desk), expected);
    dio_desk_close(desk);
}

static void check_drag(const char *text, DioVec3 from, DioVec3 to, const char *expected) {
    DioDesk *desk = open_scene(text);
    drag(desk, from, to);
    assert_string_equal(desk_text(desk), expected);
    desk_undo(desk);
    close_with(desk, text);
}

TEST(a_drag_changes_only_the_numbers_that_position_the_object) {
    DioVec3 from = {2, 1, 3};
    DioVec3 to = {7.5, 1, 3};
#define MOVES(before, after) check_drag(ON(FLAT, before), from, to, ON(FLAT, after))
    MOVES(BOX(" pos='2.0 0.00 +3'"), BOX(" pos='7.5 0.00 +3'"));
    MOVES(BOX(" pos='9 9 9' transform='scale: 1; pos: 2 0 3.0'"),
          BOX(" pos='9 9 9' transform='scale: 1; pos: 7.5 0 3.0'"));
    MOVES(BOX(" transform.pos='2 0 3'"), BOX(" transform.pos='7.5 0 3'"));
    MOVES("<static-part size=2><Transform pos='2 0 3'></Transform></static-part>",
          "<static-part size=2><Transform pos='7.5 0 3'></Transform></static-part>");
    MOVES("<GameObject place='at: 2 3.0; y-offset: 0'>" BOX("") "</GameObject>",
          "<GameObject place='at: 7.5 3.0; y-offset: 0'>" BOX("") "</GameObject>");
    check_drag(ON(FLAT, BOX("")), (DioVec3){0, 1, 0}, (DioVec3){4, 1, -2}, ON(FLAT, BOX(" pos=\"4 0 -2\"")));
}

TEST(a_child_moves_within_its_turned_and_scaled_parent) {
#define PAIR(pos)                                                                                            \
    ON(FLAT,                                                                                                 \
       "<GameObject euler='0 90 0' scale='2'>" BOX(" pos='" pos "'") BOX(" pos='0 0 -5'") "</GameObject>")
    check_drag(PAIR("0 0 5"), (DioVec3){10, 2, 0}, (DioVec3){14, 2, 6}, PAIR("-3 0 7"));
}

TEST(an_object_keeps_its_height_over_the_ground) {
    check_drag(ON(RAMP, BOX(" pos='0 10 0'")), (DioVec3){0, 11, 0}, (DioVec3){8, 13, 0},
               ON(RAMP, BOX(" pos='8 12 0'")));
}

TEST(a_grammar_is_picked_by_what_it_grew_and_grows_again_where_it_is_put) {
#define GROWN(attributes)                                                                                    \
    ON(RAMP, "<Grammar url='hut.grammar' " attributes "></Grammar>" BOX(" pos='0 8 20'"))
    static const char hut[] = "Hut := box at(10, 0, 0) scale(4, 3, 4)\n";
    write_scratch("hut.grammar", hut, strlen(hut));
    DioDesk *desk = open_scene(GROWN("place='at: 0 0'"));
    const DioVillage *village = ((const DioTerrainScene *)desk->world->state)->villages.items[0];
    drag(desk, (DioVec3){0, 9, 20}, (DioVec3){0, 9, 21});
    assert_ptr_equal(((const DioTerrainScene *)desk->world->state)->villages.items[0], village);
    desk_undo(desk);
    /* The ground is at 11 under its upper wall, and then at 9. */
    drag(desk, (DioVec3){10, 14, 0}, (DioVec3){2, 12, -6});
    assert_string_equal(desk_text(desk), GROWN("place='at: -8 -6'"));
    village = ((const DioTerrainScene *)desk->world->state)->villages.items[0];
    assert_near(village->world->scenery->bounds.max.y, 12, 1e-3);
    desk_wheel(desk, 9, DIO_SHIFT);
    close_with(desk, GROWN("place='at: -8 -6' euler='0 90 0'"));
}

TEST(a_region_moves_by_its_outline_and_resizes_by_its_handles) {
    DioDesk *desk = open_scene(ON(FLAT, GROUP("region-min='-10 5 10' region-max='10.0 0 -10'")));
    drag(desk, (DioVec3){5, 0, 10}, (DioVec3){5, 0, 14});
    assert_string_equal(desk_text(desk), ON(FLAT, GROUP("region-min='-10 5 14' region-max='10.0 0 -6'")));
    drag(desk, (DioVec3){-10, 0, -6}, (DioVec3){-15, 0, -8});
    assert_string_equal(desk_text(desk), ON(FLAT, GROUP("region-min='-15 5 14' region-max='10.0 0 -8'")));
    drag(desk, (DioVec3){10, 0, 3}, (DioVec3){-25, 0, 9});
    close_with(desk, ON(FLAT, GROUP("region-min='-15 5 14' region-max='-14.75 0 -8'")));
}

TEST(an_exclusion_resizes_as_a_disc_or_as_a_rectangle) {
#define BOTH(disc, rectangle)                                                                                \
    ON(FLAT, "<SpawnExclusion " disc "></SpawnExclusion><SpawnExclusion " rectangle "></SpawnExclusion>")
    DioDesk *desk = open_scene(BOTH("at='-10 0' radius=5", "at='10 0' size='8 8'"));
    click_at(desk, (DioVec3){-5, 0, 0}, 0);
    drag(desk, (DioVec3){-15, 0, 0}, (DioVec3){-18, 0, 0});
    click_at(desk, (DioVec3){14, 0, 2}, 0);
    drag(desk, (DioVec3){14, 0, 0}, (DioVec3){18, 0, 0});
    close_with(desk, BOTH("at='-10 0' radius=8", "at='12 0' size='12 8'"));
}

static void check_turn(const char *text, DioVec3 at, const char *expected) {
    DioDesk *desk = open_scene(text);
    click_at(desk, at, 0);
    desk_wheel(desk, 9, DIO_SHIFT);
    close_with(desk, expected);
}

TEST(the_wheel_turns_about_the_upright_in_whichever_form_the_file_has) {
    DioVec3 top = {0, 1, 0};
    check_turn(ON(FLAT, BOX("")), top, ON(FLAT, BOX(" euler=\"0 90 0\"")));
    check_turn(ON(FLAT, BOX(" rotation='0.0 5 0'")), top, ON(FLAT, BOX(" rotation='0.0 95 0'")));
    check_turn(ON(FLAT, BOX(" rot='0 0 0 1'")), top, ON(FLAT, BOX(" rot='0 0.707107 0 0.707107'")));
    check_turn(ON(FLAT, BOX(" euler='180 30 0'")), top, ON(FLAT, BOX(" euler='180 -60 0'")));
    check_turn(ON(FLAT, "<GameObject place='at: 0 0'>" BOX(" pos='3 0 0'") "</GameObject>"),
               (DioVec3){3, 1, 0},
               ON(FLAT, "<GameObject place='at: 0 0'>" BOX(" pos='0 0 -3' euler='0 90 0'") "</GameObject>"));
}

TEST(sprites_spots_and_doors_are_dragged_and_turned_by_their_own_attributes) {
    write_plain_png("sprite.png", 4, 4, 0xFF00FF00);
    DioVec3 origin = {0, 0, 0};
    check_drag(ON(FLAT, "<Spot name=a place='at: 0 0'></Spot>"), origin, (DioVec3){5, 0, -2},
               ON(FLAT, "<Spot name=a place='at: 5 -2'></Spot>"));
    check_turn(ON(FLAT, "<Door name=a to='#a' place='at: 0 0'></Door>"), origin,
               ON(FLAT, "<Door name=a to='#a' place='at: 0 0' euler='0 90 0'></Door>"));
    /* Its own plane is edge on, but it is seen and picked from the front. */
    check_drag(ON(FLAT, "<Sprite url=sprite.png height=9 euler='0 90 0' place='at: 0 0'></Sprite>"),
               (DioVec3){3, 4, 0}, (DioVec3){8, 4, 0},
               ON(FLAT, "<Sprite url=sprite.png height=9 euler='0 90 0' place='at: 5 0'></Sprite>"));
}

static void check_same_scene(const DioWorld *shown, const char *text) {
    DioWorld *plain = load_level(write_scratch("plain.html", text, strlen(text)));
    const DioTerrainScene *a = shown->state;
    const DioTerrainScene *b = plain->state;
    assert_int_equal(a->element_count, b->element_count);
    for (size_t i = 0; i < a->element_count; i++)
        assert_memory_equal(&a->elements[i].world, &b->elements[i].world, sizeof(DioAffine));
    for (size_t i = 0; i < a->group_count; i++) {
        assert_int_equal(a->groups[i].count, b->groups[i].count);
        assert_memory_equal(a->groups[i].poses, b->groups[i].poses, a->groups[i].count * sizeof(DioPose));
    }
    dio_world_destroy(plain);
}

#define CROWDED                                                                                              \
    ON(RAMP,                                                                                                 \
       "<SpawnExclusion at='-20 0' radius=6></SpawnExclusion><static-part size=8 pos='20 13 "                \
       "0'></static-part>" GROUP(                                                                            \
           "region-min='-8 0 -25' region-max='8 0 -15'") "<SpawnGroup count=150 seed=2 region-min='-30 0 "   \
                                                         "-30' region-max='30 0 30' min-spacing-others=4 "   \
                                                         "avoid-overlaps footprint-radius=0.3>"              \
                                                         "<static-part "                                     \
                                                         "size=0.1></static-part></SpawnGroup>")

TEST(what_a_drag_shows_is_what_a_plain_load_of_its_result_gives) {
    static const DioVec3 drags[][2] = {
        {{-14, 4.5, 0}, {-10, 5.5, 9}}, {{20, 17, 0}, {12, 15, 10}}, {{4, 9, -15}, {4, 9, -5}}};
    for (size_t i = 0; i < DIO_COUNT(drags); i++) {
        DioDesk *desk = open_scene(CROWDED);
        drag(desk, drags[i][0], drags[i][1]);
        char result[1024];
        snprintf(result, sizeof result, "%s", desk_text(desk));
        assert_string_not_equal(result, CROWDED);
        check_same_scene(desk->world, result);
        desk_undo(desk);
        dio_desk_select_none(desk);
        hold(desk, drags[i][0], drags[i][1]);
        check_same_scene(desk->world, result);
        assert_true(desk_draw(desk, DIO_PANE_SCENE) > 0);
        if (i) desk_key(desk, DIO_KEY_ESCAPE, 0);
        if (i) check_same_scene(desk->world, CROWDED);
        close_with(desk, CROWDED);
    }
}

TEST(no_setting_of_a_group_or_its_ground_leaves_old_instances_behind) {
    static const char *const settings[][2] = {{"SpawnGroup/seed", "5"},
                                              {"SpawnGroup/count", "12"},
                                              {"SpawnGroup/align-to-terrain", "1"},
                                              {"SpawnGroup/surface-epsilon", "40"},
                                              {"SpawnGroup/random-yaw", "1"},
                                              {"SpawnGroup/yaw-step-deg", "90"},
                                              {"SpawnGroup/base-y-offset", "1"},
                                              {"SpawnGroup/scale-max", "2"},
                                              {"SpawnGroup/scale-min", "0.5"},
                                              {"SpawnGroup/scale-discrete", "1 2"},
                                              {"SpawnGroup/static-part/pos", "1"},
                                              {"SpawnGroup/min-spacing", "3"},
                                              {"SpawnGroup/height-min", "7"},
                                              {"SpawnGroup/height-max", "9"},
                                              {"SpawnGroup/density-mask", "ramp.png"},
                                              {"SpawnGroup/max-slope-attempts", "2"},
                                              {"SpawnGroup/cluster-count", "2"},
                                              {"SpawnGroup/cluster-radius", "2"},
                                              {"Terrain/max-height", "15"},
                                              {"SpawnExclusion/radius", "12"},
                                              {"SpawnGroup:1/max-slope-deg", "5"},
                                              {"Terrain/heightmap", "black.png"},
                                              {"SpawnGroup:1/min-slope-deg", "3"}};
    DioDesk *desk = open_scene(CROWDED);
    for (size_t i = 0; i < DIO_COUNT(settings); i++) {
        char pointer[64];
        snprintf(pointer, sizeof pointer, "/Scene/%s", settings[i][0]);
        DioNode value = dio_string_value(settings[i][1]);
        REQUIRE(dio_document_set(desk->document, pointer, &value, &(DioReporter){0}));
        dio_desk_reload(desk);
        check_same_scene(desk->world, desk_text(desk));
    }
    dio_desk_close(desk);
}

TEST(a_file_is_read_once_until_it_changes) {
    DioDesk *desk = open_scene(ON(FLAT, BOX("")));
    const uint16_t *samples = desk->world->scenery->lands->field.samples;
    drag(desk, (DioVec3){0, 1, 0}, (DioVec3){4, 1, 0});
    assert_ptr_equal(desk->world->scenery->lands->field.samples, samples);
    write_plain_png("black.png", 5, 5, 0xFF000000);
    desk_wait(desk, 0.5);
    assert_int_equal(desk->world->scenery->lands->field.columns, 5);
    dio_desk_close(desk);
}

TEST(several_are_moved_copied_and_deleted_together) {
#define TWO(first, second) BOX(" pos=\"" first "\"") BOX(" pos=\"" second "\"")
    DioDesk *desk = open_scene(ON(FLAT, TWO("-2 0 0", "2 0 0")));
    desk_drag_pixels(desk, DIO_PANE_SCENE, desk_pixel_of(desk, (DioVec3){-8, 0, -8}),
                     desk_pixel_of(desk, (DioVec3){8, 0, 8}), DIO_BUTTON_LEFT, 0);
    drag(desk, (DioVec3){2, 1, 0}, (DioVec3){2, 1, 5});
    dio_desk_point(desk, DIO_PANE_SCENE, desk_pixel_of(desk, (DioVec3){10, 0, -10}), 0);
    desk_key(desk, 'd', DIO_CONTROL);
    assert_string_equal(desk_text(desk), ON(FLAT, TWO("-2 0 5", "2 0 5") TWO("8 0 -10", "12 0 -10")));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), ON(FLAT, TWO("-2 0 5", "2 0 5")));
    desk_key(desk, DIO_KEY_PAGE_UP, 0);
    desk_key(desk, DIO_KEY_LEFT, 0);
    assert_string_equal(desk_text(desk), ON(FLAT, TWO("-2.25 0.25 5", "1.75 0.25 5")));
    desk_key(desk, DIO_KEY_DELETE, 0);
    dio_desk_paste(desk, "<GameObject> is not closed");
    assert_non_null(strstr(dio_desk_message(desk), "Not pasted"));
    close_with(desk, ON(FLAT, ""));
}

TEST(the_panel_lists_elements_and_edits_attributes_and_property_strings) {
#define CAMP(attributes)                                                                                     \
    ON(FLAT, "  <GameObject name='camp' " attributes                                                         \
             "></GameObject>\n" GROUP("profile='tree' region-max='9 0 9'"))
    DioDesk *desk = open_scene(CAMP("place='at: 1.0 2' mood='calm'"));
    desk_panel_press(desk, "  GameObject  camp");
    assert_non_null(strstr(desk_panel(desk), "mood = calm"));
    desk_panel_set(desk, "at", "1 6");
    desk_panel_set(desk, "max-slope-deg", "30");
    desk_panel_set(desk, "mood", "<wild>");
    desk_panel_press(desk, "Scene");
    desk_panel_press(desk, "  SpawnGroup  (1)");
    assert_non_null(strstr(desk_panel(desk), "scale-max = 2.2 (faint)"));
    close_with(desk, CAMP("place='at: 1.0 6; max-slope-deg: 30' mood='&lt;wild&gt;'"));
}

TEST(what_is_still_to_come_leaves_a_scene_unfinished_and_shown) {
    static const char *const unfinished[] = {
        ON(FLAT, "<GLTFLoader url=none.glb clip=run></GLTFLoader>"), ON(FLAT, "<GLTFDynamic></GLTFDynamic>"),
        ON("<Terrain heightmap=none.png></Terrain>", GROUP("region-max='9 0 9' density-mask=none.png")),
        ON(FLAT, "<SpawnGroup count=1 region-max='9 0 9'></SpawnGroup>"),
        ON("", GROUP("region-max='9 0 9'") "<GameObject place='at: 0 0'></GameObject>")};
    for (size_t i = 0; i < DIO_COUNT(unfinished); i++) {
        DioDesk *desk = open_scene(unfinished[i]);
        assert_int_equal(desk->soundness, DIO_UNFINISHED);
        assert_false(desk->world_is_stale);
        click_at(desk, (DioVec3){0, 0, 0}, 0);
        assert_int_equal(desk->selection.count, 1);
        dio_desk_close(desk);
    }
}

TEST(a_problem_leads_to_its_element_where_it_can_be_mended) {
    DioDesk *desk = open_scene(ON(FLAT, BOX("") BOX(" mass=\"heavy\"")));
    assert_int_equal(desk->soundness, DIO_BROKEN);
    dio_desk_jump_to(desk, dio_diagnostics_get(desk->problems, 0));
    desk_panel_set(desk, "mass", "3");
    assert_int_equal(desk->soundness, DIO_SOUND);
    close_with(desk, ON(FLAT, BOX("") BOX(" mass=\"3\"")));
}

TEST(a_new_file_and_all_that_the_tools_add_have_no_problems) {
    DioDesk *desk = desk_open_as(&dio_terrain_kind, "new.html", NULL);
    for (const char *key = "brxlo"; *key; key++) {
        desk_key(desk, *key, 0);
        click_at(desk, (DioVec3){-30 + 15.0 * (double)strlen(key), 3, 30}, 0);
        assert_string_equal(desk_problems(desk), "");
    }
    assert_int_equal(((const DioTerrainScene *)desk->world->state)->group_count, 2);
    dio_desk_close(desk);
    desk = open_scene(ON(FLAT, ""));
    desk_key(desk, 'm', 0);
    dio_desk_answer(desk, "a&b.glb");
    click_at(desk, (DioVec3){3, 0, -4}, 0);
    close_with(desk, ON(FLAT, "  <GameObject place=\"at: 3 -4\">\n    <GLTFLoader "
                              "url=\"a&amp;b.glb\"></GLTFLoader>\n  </GameObject>\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_drag_changes_only_the_numbers_that_position_the_object),
        CASE(a_child_moves_within_its_turned_and_scaled_parent),
        CASE(an_object_keeps_its_height_over_the_ground),
        CASE(a_grammar_is_picked_by_what_it_grew_and_grows_again_where_it_is_put),
        CASE(a_region_moves_by_its_outline_and_resizes_by_its_handles),
        CASE(an_exclusion_resizes_as_a_disc_or_as_a_rectangle),
        CASE(the_wheel_turns_about_the_upright_in_whichever_form_the_file_has),
        CASE(sprites_spots_and_doors_are_dragged_and_turned_by_their_own_attributes),
        CASE(what_a_drag_shows_is_what_a_plain_load_of_its_result_gives),
        CASE(no_setting_of_a_group_or_its_ground_leaves_old_instances_behind),
        CASE(a_file_is_read_once_until_it_changes),
        CASE(several_are_moved_copied_and_deleted_together),
        CASE(the_panel_lists_elements_and_edits_attributes_and_property_strings),
        CASE(what_is_still_to_come_leaves_a_scene_unfinished_and_shown),
        CASE(a_problem_leads_to_its_element_where_it_can_be_mended),
        CASE(a_new_file_and_all_that_the_tools_add_have_no_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
