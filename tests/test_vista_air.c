/* Fog, sky, water and the camera's effects. */
#include "support/vistas.h"

static double white_through_fog(DioFog fog, DioVec3 at) {
    begin_world();
    vista->lens.eye.y = at.y;
    scenery.fog = &fog;
    add_figure(&card_of(unlit(1, 1, 1))->model, placed(at.x, at.y, at.z, 5));
    draw();
    scenery.fog = NULL;
    return (seen_at(at.x, at.y, at.z) & 255) / 255.0;
}

TEST(each_mode_of_fog_follows_its_formula_by_distance_from_the_eye) {
    for (int distance = 10; distance < 130; distance += 25) {
        DioVec3 at = {0.28 * distance, 0, -0.96 * distance};
        assert_near(white_through_fog((DioFog){DIO_FOG_EXPONENTIAL, 0, 0.02}, at), exp(-0.02 * distance),
                    0.005);
        assert_near(white_through_fog((DioFog){DIO_FOG_EXPONENTIAL_SQUARED, 0, 0.02}, at),
                    exp(-pow(0.02 * distance, 2)), 0.005);
        assert_near(white_through_fog((DioFog){DIO_FOG_LINEAR, 0, 0.02, 20, 100}, at),
                    dio_clamp((100.0 - distance) / 80, 0, 1), 0.005);
    }
}

TEST(mist_thickens_the_fog_at_its_base_and_not_high_above) {
    DioFog fog = {DIO_FOG_EXPONENTIAL,       0, 0.02, .height_falloff = 1, .base_height = 10,
                  .volumetric_strength = 0.5};
    assert_near(white_through_fog(fog, (DioVec3){0, 10, -40}), exp(-1.5 * 0.8), 0.005);
    assert_near(white_through_fog(fog, (DioVec3){0, 90, -40}), exp(-0.8), 0.005);
}

TEST(the_sky_has_its_colour_overhead_and_the_fogs_at_the_horizon) {
    begin_world();
    scenery.sky_color = 0x2050c0;
    scenery.fog = &(DioFog){DIO_FOG_EXPONENTIAL, 0xd0c0b0, 0.01};
    vista->lens.pitch = 0.55;
    draw();
    assert_color(seen_at(0, 1.8, -1), 0xFFC05020, 1);
    assert_color(seen_at(0, -0.02, -1), 0xFFB0C0D0, 0);
}

/* As in three.js, the image's middle lies along +X, and +Z is a quarter further right. */
TEST(a_skybox_is_wrapped_round_the_world_turns_and_lights_what_faces_it) {
    const uint32_t quarters[] = {WHITE, RED, GREEN, BLUE};
    uint32_t texels[32][64];
    for (int i = 0; i < 32 * 64; i++)
        texels[i / 64][i % 64] = i / 64 < 16 ? quarters[(i % 64 + 8) / 16 % 4] : BLACK;
    begin_world();
    scenery.skybox = (DioSkybox){bitmap_of(texels[0], 64, 32), 0, true};
    draw();
    assert_color(seen_at(0, 0.5, -1), RED, 0);
    assert_color(seen_at(0, -0.5, -1), BLACK, 0);
    vista->lens.yaw = -DIO_PI / 2;
    draw();
    assert_color(seen_at(1, 0.5, 0), GREEN, 0);
    scenery.skybox.rotation = 90; /* about +Y, which brings +Z round to +X */
    add_figure(&card_of(matte(1, 1, 1))->model, laid(4, -2, 0, 1));
    draw_changed();
    assert_color(seen_at(1, 0.5, 0), BLUE, 0);
    assert_color(seen_at(4, -2, 0), grey_of(0.5), 2);
}

static double beach(double x, double z) {
    return dio_clamp(0.5 + x / 40, 0 * z, 1);
}

TEST(water_hides_deep_ground_shows_shallow_ground_and_fogs_a_diver) {
    begin_world();
    scenery.sky_light = (DioSkyLight){0xffffff, 0xffffff, DIO_PI};
    set_land(128, 20, 65, beach)->color = 0xc00000;
    scenery.waters = &(DioWater){{0, 10, 0}, 100, 0.8, 1, 0.3, {0, 0, 0.5}, {0, 1, 0}, 0.1};
    scenery.water_count = 1;
    vista->lens = (DioLens){{0, 35, 0}, 0, -1.55, DIO_PI / 2};
    draw();
    double dry = seen_at(5, 12.5, 0) & 255;
    assert_int_equal(seen_at(5, 12.5, 0) & 0xFFFF00, 0);
    assert_near((seen_at(-4, 10, 0) & 255) / dry, 1 - 0.8, 0.05);
    assert_true((seen_at(-18, 10, 0) & 255) < 3 && (seen_at(-18, 10, 0) >> 16 & 255) > 150);
    int most_foam = 0;
    for (int z = -10; z < 10; z++) most_foam = dio_max_int(most_foam, (int)(seen_at(-0.3, 10, z) >> 8 & 255));
    assert_true(most_foam > 60);

    vista->lens = (DioLens){{-30, 5, 0}, .fov = DIO_PI / 2};
    add_figure(&card_of(unlit(0, 0, 1))->model, placed(-30, 5, -8, 1));
    draw();
    assert_color(seen_at(-30, 5, -8), rgb(0, 1 - exp(-0.8), exp(-0.8)), 1);
}

TEST(filmic_tones_follow_the_aces_fit_and_a_vignette_darkens_only_towards_the_corners) {
    begin_world();
    scenery.effects = (DioEffects){true, 0.5, 0.5};
    add_figure(&card_of(unlit(2, 2, 2))->model, placed(0, 0, -1, 5));
    draw();
    double light = 2 / 0.6;
    double tone = srgb((light * (light + 0.0245786) - 0.000090537) /
                       (light * (0.983729 * light + 0.432951) + 0.238081));
    assert_color(pixels[HEIGHT / 2][WIDTH / 3], rgb(tone, tone, tone), 1);
    assert_color(pixels[0][0], rgb(tone / 2, tone / 2, tone / 2), 5);
}

TEST(grain_specks_the_picture_and_keeps_its_brightness) {
    begin_world();
    scenery.effects.grain = 0.2;
    add_figure(&card_of(unlit(0.5F, 0.5F, 0.5F))->model, placed(0, 0, -1, 5));
    draw();
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) sum += pixels[i / WIDTH][i % WIDTH] & 255;
    assert_near(sum / WIDTH / HEIGHT, 255 * srgb(0.5), 1);
    assert_true(count_of(grey_of(0.5)) < WIDTH * HEIGHT / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_mode_of_fog_follows_its_formula_by_distance_from_the_eye),
        CASE(mist_thickens_the_fog_at_its_base_and_not_high_above),
        CASE(the_sky_has_its_colour_overhead_and_the_fogs_at_the_horizon),
        CASE(a_skybox_is_wrapped_round_the_world_turns_and_lights_what_faces_it),
        CASE(water_hides_deep_ground_shows_shallow_ground_and_fogs_a_diver),
        CASE(filmic_tones_follow_the_aces_fit_and_a_vignette_darkens_only_towards_the_corners),
        CASE(grain_specks_the_picture_and_keeps_its_brightness),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
