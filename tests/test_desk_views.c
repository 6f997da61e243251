/* The plan's view and the scene's camera. */
#include "render/view.h"
#include "support/dots.h"
#include "world/story.h"

#define FAR_DOTS DOTS(DOT_AT(-100, 20) ", " DOT_AT(300, 60))

static void assert_same_point(DioVec2 a, DioVec2 b) {
    assert_near(dio_length(dio_sub(a, b)), 0, 1e-6);
}

static DioDesk *open_scene(DioSceneView scene) {
    return desk_open_as(dots_kind(scene), "dots.json", FAR_DOTS);
}

static DioVec3 eye_of(const DioDesk *desk) {
    return (DioVec3){desk->camera.position[0], desk->camera.position[1], desk->camera.position[2]};
}

TEST(only_the_first_size_fits_the_world_into_view) {
    DioDesk *desk = dots_open(FAR_DOTS);
    DioBox view = dio_plan_in_view(desk);
    assert_true(dio_box_encloses(view, (DioBox){{-100, 20}, {300, 60}}) && view.max.x - view.min.x < 500);
    double zoom = desk->plan.zoom;
    dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){200, 100});
    assert_near(desk->plan.zoom, zoom, 0);
    assert_same_point(dio_plan_to_pixel(desk, (DioVec2){100, 40}), (DioVec2){100, 50});
    desk->plan = (DioPlanView){{100, 40}, 2, .y_up = true};
    assert_same_point(dio_plan_to_pixel(desk, (DioVec2){110, 45}), (DioVec2){120, 40});
    assert_same_point(dio_plan_from_pixel(desk, (DioVec2){120, 40}), (DioVec2){110, 45});
    dio_desk_close(desk);
}

TEST(f_shows_the_selection_or_else_everything) {
    DioDesk *desk = dots_open(FAR_DOTS);
    DioPlanView whole = desk->plan;
    desk_click(desk, (DioVec2){300, 60}, 0);
    desk_key(desk, 'f', 0);
    assert_same_point(desk->plan.centre, (DioVec2){300, 60});
    assert_true(desk->plan.zoom > 10 * whole.zoom);
    desk_key(desk, DIO_KEY_ESCAPE, 0);
    desk_key(desk, 'f', 0);
    assert_same_point(desk->plan.centre, whole.centre);
    assert_near(desk->plan.zoom, whole.zoom, 0);
    dio_desk_close(desk);
}

TEST(a_plan_pans_with_the_pointer_and_zooms_about_it) {
    for (int y_up = 0; y_up < 2; y_up++) {
        DioDesk *desk = dots_open(THREE_DOTS);
        desk->plan.y_up = y_up;
        DioVec2 pixel = {650, 120};
        DioVec2 at = dio_plan_from_pixel(desk, (DioVec2){100, 200});
        desk_drag_pixels(desk, DIO_PANE_PLAN, (DioVec2){100, 200}, pixel, DIO_BUTTON_MIDDLE, 0);
        assert_same_point(dio_plan_to_pixel(desk, at), pixel);
        double zoom = desk->plan.zoom;
        desk_wheel(desk, 2, DIO_ALT);
        desk_key(desk, '+', DIO_SHIFT);
        assert_true(desk->plan.zoom > 1.5 * zoom);
        assert_same_point(dio_plan_to_pixel(desk, at), pixel);
        for (int i = 0; i < 3; i++) desk_key(desk, '-', 0);
        assert_near(desk->plan.zoom, zoom, 1e-9);
        desk_wheel(desk, 1, 0);
        assert_true(dio_plan_to_pixel(desk, at).y > pixel.y + 10);
        assert_near(dio_plan_to_pixel(desk, at).x, pixel.x, 1e-6);
        dio_desk_close(desk);
    }
}

TEST(the_wheel_with_control_changes_the_cell_and_with_shift_is_the_kinds) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_wheel(desk, 0.5, DIO_CONTROL);
    assert_near(desk->cell, 1, 0);
    desk_wheel(desk, 0.5, DIO_CONTROL);
    assert_near(desk->cell, 2, 0);
    assert_near(dio_snap(desk, 5.1), 6, 0);
    assert_false(signbit(dio_snap(desk, -0.1)));
    desk_wheel(desk, 30, DIO_CONTROL);
    assert_near(desk->cell, 64, 0);
    desk_wheel(desk, -30, DIO_CONTROL);
    assert_near(desk->cell, 0.0625, 0);
    desk_wheel(desk, -2, DIO_SHIFT | DIO_CONTROL);
    assert_near(((DotsState *)desk->state)->notches, -2, 0);
    dio_desk_close(desk);
}

TEST(the_grid_stays_sparse_at_any_zoom) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk->plan = (DioPlanView){{0.5, 0.5}, 100};
    assert_int_equal(desk_draw(desk, DIO_PANE_PLAN), 8 + 6);
    for (int i = 0; i < 20; i++) {
        desk_wheel(desk, -7, DIO_ALT);
        assert_in_range(desk_draw(desk, DIO_PANE_PLAN), 20, (DESK_WIDTH + DESK_HEIGHT) / 8 + 2);
    }
    dio_desk_close(desk);
}

/* Through the matrix that OpenGL is given. */
static DioVec2 pixel_as_drawn(const DioDesk *desk, DioVec3 point) {
    DioVec2 size = desk->pane_sizes[DIO_PANE_SCENE];
    DioDrawList list = {0};
    DioScenery scenery = {0};
    dio_compose_scenery(&(DioWorld){.scenery = &scenery, .step_seconds = 1, .story = &(DioStory){0}},
                        &desk->camera, DIO_SIGHT_WINDOW, (DioMapFloor){0}, &list);
    DioView view = dio_view_of(&list.vista, (int32_t)size.x, (int32_t)size.y);
    float matrix[16];
    dio_view_matrix(&view, 0, matrix);
    DioVec3 from = dio_sub3(point, view.eye);
    double clip[4];
    for (int i = 0; i < 4; i++)
        clip[i] = matrix[i] * from.x + matrix[4 + i] * from.y + matrix[8 + i] * from.z + matrix[12 + i];
    return (DioVec2){(1 + clip[0] / clip[3]) * size.x / 2, (1 - clip[1] / clip[3]) * size.y / 2};
}

TEST(rays_and_pixels_agree_with_the_picture_at_any_aspect) {
    DioDesk *desk = open_scene(DIO_SCENE_ORBIT);
    Random random = {5};
    for (int i = 0; i < 200; i++) {
        DioVec2 size = {100 + random_below(&random, 2000), 100 + random_below(&random, 2000)};
        dio_desk_resize(desk, DIO_PANE_SCENE, size);
        desk->camera.yaw = random_between(&random, -180, 180);
        desk->camera.pitch = random_between(&random, -89, 89);
        desk->camera.fov = random_between(&random, 20, 120);
        desk->camera.pixel_aspect = i % 2 ? 0 : 1.2;
        DioVec2 pixel = {random_between(&random, 0, size.x), random_between(&random, 0, size.y)};
        dio_desk_point(desk, DIO_PANE_SCENE, pixel, 0);
        DioVec3 point = dio_along3(desk->pointer.eye, desk->pointer.direction, 50);
        assert_near(dio_length(dio_sub(pixel_as_drawn(desk, point), pixel)), 0, 0.05);
        assert_same_point(desk_pixel_of(desk, point), pixel);
        assert_false(
            dio_scene_to_pixel(desk, dio_along3(desk->pointer.eye, desk->pointer.direction, -1), &pixel));
    }
    dio_desk_close(desk);
}

TEST(a_scene_orbits_its_middle_pans_with_the_pointer_and_zooms_on_it) {
    DioDesk *desk = open_scene(DIO_SCENE_ORBIT);
    DioVec3 middle = {100, 0, 40};
    DioVec3 dot = {300, 0, 60};
    DioBox pane = {{0, 0}, {DESK_WIDTH, DESK_HEIGHT}};
    assert_true(dio_box_encloses(pane, dio_box_around(desk_pixel_of(desk, dot), 0)));
    DioCamera before = desk->camera;
    double distance = dio_length3(dio_sub3(eye_of(desk), middle));
    desk_drag_pixels(desk, DIO_PANE_SCENE, (DioVec2){100, 100}, (DioVec2){180, 160}, DIO_BUTTON_RIGHT, 0);
    assert_true(desk->camera.yaw < before.yaw && desk->camera.pitch < before.pitch);
    assert_same_point(desk_pixel_of(desk, middle), dio_box_centre(pane));
    assert_near(dio_length3(dio_sub3(eye_of(desk), middle)), distance, 1e-6);
    assert_null(desk->prompt.question);

    DioVec2 pixel = {300, 400};
    desk_drag_pixels(desk, DIO_PANE_SCENE, desk_pixel_of(desk, dot), pixel, DIO_BUTTON_MIDDLE, 0);
    assert_same_point(desk_pixel_of(desk, dot), pixel);
    distance = dio_length3(dio_sub3(eye_of(desk), dot));
    desk_wheel(desk, 5, 0);
    assert_same_point(desk_pixel_of(desk, dot), pixel);
    assert_true(dio_length3(dio_sub3(eye_of(desk), dot)) < distance / 2);
    assert_true(dio_same_pick(desk->hovered, DOT(1)));

    desk_drag_pixels(desk, DIO_PANE_SCENE, pixel, (DioVec2){300, 9000}, DIO_BUTTON_RIGHT, 0);
    assert_near(desk->camera.pitch, -89, 0);
    desk_click_pixel(desk, DIO_PANE_SCENE, pixel, DIO_BUTTON_RIGHT, 0);
    assert_non_null(desk->prompt.question);
    dio_desk_close(desk);
}

TEST(a_flying_scene_looks_and_moves_while_the_right_button_is_down) {
    DioDesk *desk = open_scene(DIO_SCENE_FLY);
    const DotsState *state = desk->state;
    assert_near(desk->camera.position[1], 2, 0);
    desk_hold_pixels(desk, DIO_PANE_SCENE, (DioVec2){100, 100}, (DioVec2){180, 60}, DIO_BUTTON_RIGHT, 0);
    assert_true(dio_desk_is_flying(desk) && state->turned.y > 0);
    assert_near(state->turned.x, 2 * state->turned.y, 1e-9);
    assert_false(dio_desk_key(desk, 's', 0));
    dio_desk_release(desk, DIO_BUTTON_RIGHT);
    assert_false(dio_desk_is_flying(desk));
    dio_desk_press(desk, DIO_BUTTON_RIGHT);
    dio_desk_tick(desk, 0.5, (DioVec3){0, 1, 0});
    dio_desk_release(desk, DIO_BUTTON_RIGHT);
    assert_true(state->flown.x == 0 && state->flown.y > 1);
    assert_null(desk->prompt.question);
    dio_desk_close(desk);
}

TEST(a_drag_stays_in_the_pane_where_it_began) {
    DioDesk *desk = open_scene(DIO_SCENE_FLY);
    desk_hold(desk, (DioVec2){300, 60}, (DioVec2){200, 60}, 0);
    dio_desk_point(desk, DIO_PANE_SCENE, (DioVec2){5, 5}, 0);
    desk_let_go(desk);
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(-100, 20) ", " DOT_AT(200, 60)));
    dio_desk_close(desk);
}

TEST(a_live_world_steps_gets_spare_clicks_and_goes_on_after_an_edit) {
    DioDesk *desk = open_scene(DIO_SCENE_LIVE);
    desk_click_pixel(desk, DIO_PANE_SCENE, (DioVec2){700, 150}, DIO_BUTTON_LEFT, 0);
    desk_wait(desk, 1);
    assert_near(desk->world->input.axes[DIO_AXIS_POINTER_X], 0.5, 0);
    assert_near(desk->world->input.axes[DIO_AXIS_POINTER_Y], 0.5, 0);
    desk_click_pixel(desk, DIO_PANE_SCENE, (DioVec2){100, 300}, DIO_BUTTON_LEFT, 0);
    desk_click_pixel(desk, DIO_PANE_SCENE, (DioVec2){300, 60}, DIO_BUTTON_LEFT, 0);
    desk_panel_set(desk, "size", "2");
    desk_wait(desk, 0.5);
    assert_int_equal(desk->world->step, 90);
    assert_near(desk->camera.position[1], 92, 0);
    assert_int_equal(((DotsWorld *)desk->world->state)->clicks, 1);
    dio_desk_close(desk);
}

TEST(a_scene_opens_on_the_view_that_was_being_played) {
    for (DioSceneView scene = DIO_SCENE_ORBIT; scene <= DIO_SCENE_LIVE; scene++) {
        DioDesk *before = open_scene(scene);
        before->world->step = 40;
        DioDesk *desk = dio_desk_open(before->kind, before->path, NULL, before->world, NULL);
        REQUIRE(desk);
        dio_desk_close(before);
        dio_desk_resize(desk, DIO_PANE_SCENE, (DioVec2){640, 480});
        assert_near(desk->camera.position[1], 42, 0);
        assert_null(desk->played);
        dio_desk_close(desk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_the_first_size_fits_the_world_into_view),
        CASE(f_shows_the_selection_or_else_everything),
        CASE(a_plan_pans_with_the_pointer_and_zooms_about_it),
        CASE(the_wheel_with_control_changes_the_cell_and_with_shift_is_the_kinds),
        CASE(the_grid_stays_sparse_at_any_zoom),
        CASE(rays_and_pixels_agree_with_the_picture_at_any_aspect),
        CASE(a_scene_orbits_its_middle_pans_with_the_pointer_and_zooms_on_it),
        CASE(a_flying_scene_looks_and_moves_while_the_right_button_is_down),
        CASE(a_drag_stays_in_the_pane_where_it_began),
        CASE(a_live_world_steps_gets_spare_clicks_and_goes_on_after_an_edit),
        CASE(a_scene_opens_on_the_view_that_was_being_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
