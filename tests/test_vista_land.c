/* Land in view, and the map. */
#include "support/vistas.h"

static void begin_evenly_lit(void) {
    begin_world();
    scenery.sky_light = (DioSkyLight){0xffffff, 0xffffff, DIO_PI};
}

/* 0 for red, 1 for green and 2 for blue. */
static int strongest(uint32_t color) {
    uint32_t red = color & 255;
    uint32_t green = color >> 8 & 255;
    uint32_t blue = color >> 16 & 255;
    return red > green && red > blue ? 0 : green > blue ? 1 : blue > green ? 2 : -1;
}

TEST(no_sky_shows_between_the_levels_of_rough_land) {
    Random random = {3};
    begin_evenly_lit();
    scenery.sky_color = 0xff0000;
    DioLand *land = set_land(512, 40, 513, rough_ground);
    land->color = 0x00ff00;
    land->skirt_depth = 0;
    land->levels = 8;
    for (int i = 0; i < 36; i++) {
        if (i % 12 == 0) land->resolution = 2 << i / 6;
        if (i % 12 == 0) scenery.id = ++last_id;
        vista->is_still = i % 2;
        DioVec2 at = {random_between(&random, -40, 40), random_between(&random, -40, 40)};
        vista->lens = (DioLens){
            {at.x, 42, at.y}, random_between(&random, 0, 7), random_between(&random, -1.5, -0.75), 1.2};
        draw();
        for (int j = 0; j < WIDTH * HEIGHT; j++) assert_int_equal(pixels[j / WIDTH][j % WIDTH] & 255, 0);
    }
}

TEST(the_drawn_land_passes_within_two_centimetres_of_the_ground_near_the_eye) {
    Random random = {4};
    const DioModel *above = &card_of(unlit(1, 0, 0))->model;
    const DioModel *below = &card_of(unlit(0, 0, 1))->model;
    begin_evenly_lit();
    DioLand *land = set_land(256, 10, 129, rough_ground);
    land->color = 0x00ff00;
    land->levels = 3;
    for (int i = 0; i < 20; i++) {
        DioVec3 at = {random_between(&random, -100, 100), 0, random_between(&random, -100, 100)};
        at.y = dio_heightfield_ground(&land->field, at.x, at.z);
        vista->lens = (DioLens){{at.x, at.y + 2, at.z}, 0, -1.55, 0.5};
        vista->figures.count = 0;
        add_figure(i % 2 ? above : below, laid(at.x, at.y + (i % 2 ? 0.02 : -0.02), at.z, 0.1));
        draw();
        assert_int_equal(strongest(seen_at(at.x, at.y, at.z)), i % 2 ? 0 : 1);
    }
}

static double foothill(double x, double z) {
    return x < 20 ? dio_clamp((x + 60) / 80, 0 * z, 1) : dio_max(1 - (x - 20) / 6, 0);
}

TEST(bands_go_by_height_and_rock_by_slope) {
    begin_evenly_lit();
    DioLand *land = set_land(128, 20, 129, foothill);
    land->has_bands = true;
    land->low = 0xc00000;
    land->mid = 0x00c000;
    land->high = 0x0000c0;
    land->shore_height = 0.2;
    land->snow_height = 0.7;
    land->slope_threshold = 0.4;
    land->slope_softness = 0.05;
    vista->lens = (DioLens){{10, 90, 0}, 0, -1.55, DIO_PI / 2};
    draw();
    assert_int_equal(strongest(seen_at(-52, 2, 0)), 0);
    assert_int_equal(strongest(seen_at(-24, 9, 0)), 1);
    assert_int_equal(strongest(seen_at(12, 18, 0)), 2);
    assert_color(seen_at(23, 10, 0), BLACK, 4);
}

TEST(wireframe_leaves_gaps_and_borders_cross_the_middle_of_the_land) {
    begin_evenly_lit();
    DioLand *land = set_land(64, 1, 3, level_ground);
    land->color = 0x00c000;
    land->levels = 2;
    land->resolution = 2;
    land->shows_chunk_borders = true;
    vista->lens = (DioLens){{0, 40, 0}, 0, -1.55, DIO_PI / 2};
    draw();
    assert_int_equal(strongest(seen_at(0, 0, 10)), 0);
    assert_int_equal(strongest(seen_at(4, 0, 10)), 1);
    land->wireframe = true;
    draw_changed();
    assert_color(seen_at(4, 0, 10), BLACK, 0);
    assert_int_equal(strongest(seen_at(8, 0, 8)), 1);
}

TEST(a_map_has_minus_z_at_the_top_and_a_textures_first_row_at_plus_z) {
    begin_world();
    vista->lens = (DioLens){{10, 0, -5}, 1, 1, 1, .map_span = 120};
    scenery.fog = &(DioFog){DIO_FOG_EXPONENTIAL, 0xffffff, 1};
    set_land(100, 1, 3, level_ground)->texture =
        bitmap_of((uint32_t[]){0xFF0000C0, 0xFF00C000, 0xFFC00000, 0xFFC00000}, 2, 2);
    set_scatter((DioModelLook){{dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){8, 8, 8}, 0xffff00)},
                               .max_distance = 1},
                (DioPose[]){pose_at(20, 0, -40, 1)}, 1);
    draw();
    assert_color(seen_at(-40, 0, 40), 0xFF0000C0, 12);
    assert_color(seen_at(40, 0, 40), 0xFF00C000, 12);
    assert_color(seen_at(-40, 0, -40), 0xFFC00000, 12);
    assert_int_equal(count_of(rgb(1, 1, 0)), 64);
    assert_color(pixels[25][90], rgb(1, 1, 0), 0);
}

static double cone(double x, double z) {
    return dio_max(1 - hypot(x, z) / 40, 0);
}

TEST(a_map_lights_hills_from_the_top_left_and_marks_what_is_too_small_to_see) {
    begin_world();
    vista->lens.map_span = 120;
    set_land(100, 20, 101, cone)->color = 0x808080;
    DioScatter *scatter = set_scatter((DioModelLook){{&card_of(unlit(0, 0, 1))->model}},
                                      (DioPose[]){pose_at(30, 0, -45, 0.1)}, 1);
    scatter->map_color = 0xff0000;
    draw();
    assert_true((seen_at(-15, 0, -15) & 255) > 135 && (seen_at(15, 0, 15) & 255) < 110);
    assert_int_equal(strongest(seen_at(30, 0, -45)), 0);
    assert_int_equal(strongest(seen_at(30, 0, -41)), -1);
    scatter->map_color = 0;
    draw_changed();
    assert_int_equal(strongest(seen_at(30, 0, -45)), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_sky_shows_between_the_levels_of_rough_land),
        CASE(the_drawn_land_passes_within_two_centimetres_of_the_ground_near_the_eye),
        CASE(bands_go_by_height_and_rock_by_slope),
        CASE(wireframe_leaves_gaps_and_borders_cross_the_middle_of_the_land),
        CASE(a_map_has_minus_z_at_the_top_and_a_textures_first_row_at_plus_z),
        CASE(a_map_lights_hills_from_the_top_left_and_marks_what_is_too_small_to_see),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
