/* The path tracer's light, against answers from mathematics. */
#include "support/traces.h"

TEST(white_things_vanish_in_a_white_furnace) {
    begin_world();
    set_white_sky();
    DioModelMaterial white = matte(1, 1, 1);
    add_walls(white, 5);
    add_figure(ball_of(white), (DioAffine){{1, 0, 0}, {0.4, 0.7, 0}, {0, 0, -1}, {0.2, -0.5, 0}});
    aim((DioVec3){0, 0, 2}, (DioVec3){0, 0, 0}, 1.4);
    expose(24, 24, 64);
    assert_near(mean_light().y, 1, 0.015);
    assert_true(error_from(1) < 0.1);

    vista->figures.items[0] = vista->figures.items[5];
    vista->figures.count = 1;
    expose(24, 24, 4);
    assert_near(mean_light().y, 1, 0.002);
}

TEST(gloss_never_gains_light_and_over_white_loses_none) {
    const float roughnesses[] = {0, 0.25F, 0.5F, 0.8F, 1};
    const double heights[] = {0.05, 0.4, 5};
    for (size_t i = 0; i < 30; i++) {
        begin_world();
        set_white_sky();
        DioModelMaterial material = matte(1, 1, 1);
        material.roughness = roughnesses[i % 5];
        material.metalness = i >= 15 ? 1.0F : 0.0F;
        add_floor(material);
        aim((DioVec3){0, heights[i / 5 % 3], 1}, (DioVec3){0, 0, 0}, 1e-3);
        expose(2, 2, 1024);
        double light = mean_light().y;
        if (light > 1.01 || ((i < 15 || material.roughness == 0) && light < 0.98))
            FAIL("case %zu reflects %g", i, light);
        /* Seen from straight on, one bounce off the roughest GGX returns 1 - ln 2. */
        if (i == 29) assert_near(light, 1 - log(2), 0.015);
    }
}

TEST(inside_a_glowing_box_light_is_its_emission_over_what_the_walls_absorb) {
    const float albedos[] = {0.2F, 0.5F, 0.8F};
    for (size_t i = 0; i < DIO_COUNT(albedos); i++) {
        begin_world();
        add_walls(glowing(albedos[i], 0.5F), 6);
        expose(16, 16, 64);
        assert_near(mean_light().y * (1 - albedos[i]) / 0.5, 1, 0.01);
    }
}

TEST(error_falls_at_least_as_the_root_of_the_samples) {
    begin_world();
    add_walls(glowing(0.5F, 0.5F), 6);
    expose(16, 16, 4);
    double before = error_from(1);
    for (uint32_t samples = 16; samples <= 256; samples *= 4) {
        expose(16, 16, samples);
        assert_true(error_from(1) < 0.6 * before);
        before = error_from(1);
    }
    assert_true(before < 0.02);
}

TEST(a_plane_under_a_sun_follows_the_cosine) {
    for (int degrees = 10; degrees <= 90; degrees += 20) {
        begin_world();
        add_floor(matte(0.5F, 0.25F, 1));
        set_sun(dio_gaze(1, dio_radians(degrees)), 2, true);
        DioVec3 light = light_on_floor(0, 0, 16);
        assert_near(light.x, 0.5 * 2 / DIO_PI * sin(dio_radians(degrees)), 2e-4);
        assert_near(light.z, 4 * light.y, 1e-5);
    }
}

TEST(a_wall_is_lit_half_by_the_sky_and_half_by_the_ground) {
    begin_world();
    scenery.sky_light = (DioSkyLight){0x0000ff, 0xff0000, DIO_PI};
    scenery.skybox.image = bitmap_of(&GREEN, 1, 1);
    add_figure(&card_of(matte(1, 1, 1))->model, placed(0, 0, -1, 5));
    expose(4, 4, 256);
    assert_near(mean_light().x, 0.5, 0.005);
    assert_near(mean_light().y, 1, 0.005);
    assert_near(mean_light().z, 0.5, 0.005);
}

/* From a point to a parallel rectangle that has a corner straight above it, one unit up. */
static double corner_form_factor(double a, double b) {
    return (a / hypot(1, a) * atan(b / hypot(1, a)) + b / hypot(1, b) * atan(a / hypot(1, b))) / (2 * DIO_PI);
}

static double square_form_factor(DioVec3 centre, double half) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        DioVec2 side = {i % 2 ? 1 : -1, i / 2 ? 1 : -1};
        sum +=
            side.x * side.y *
            corner_form_factor((centre.x + side.x * half) / centre.y, (centre.z + side.y * half) / centre.y);
    }
    return sum;
}

TEST(a_glowing_square_gives_its_form_factor_and_only_from_its_front) {
    const double halves[] = {0.01, 0.5, 20};
    for (size_t i = 0; i < DIO_COUNT(halves); i++) {
        begin_world();
        add_floor(matte(1, 1, 1));
        Card *light = card_of(glowing(0, 100));
        DioFigure *figure = add_figure(&light->model, hung(0.7, 1, 0.2, halves[i]));
        double expected = 100 * square_form_factor(figure->place.origin, halves[i]);
        assert_near(light_on_floor(0, 0, 256).y / expected, 1, 0.01);
        figure->place = laid(0.7, 1, 0.2, halves[i]);
        assert_near(light_on_floor(0, 0, 16).y, 0, 0);
        light->material.double_sided = true;
        assert_near(light_on_floor(0, 0, 256).y / expected, 1, 0.01);
    }
}

TEST(a_glow_that_is_seldom_aimed_at_under_a_bright_sky_gives_as_much) {
    begin_world();
    set_white_sky();
    add_floor(matte(1, 1, 1));
    DioFigure *light = add_figure(&card_of(glowing(0, 4))->model, hung(0.3, 1, 0.2, 0.6));
    assert_near(light_on_floor(0, 0, 1024).y, 1 + 3 * square_form_factor(light->place.origin, 0.6), 0.01);
}

TEST(a_glowing_ball_gives_its_form_factor) {
    begin_world();
    add_floor(matte(1, 1, 1));
    add_figure(ball_of(glowing(0, 10)), placed(3, 4, 0, 2));
    /* The square of radius over distance, times the cosine. Its facets make it a little smaller. */
    assert_near(light_on_floor(0, 0, 256).y / (10.0 / 25 * 0.8), 0.985, 0.02);
}

TEST(thousands_of_small_lights_add_up_without_fireflies) {
    enum { SIDE = 60 };
    static DioPose poses[SIDE * SIDE];
    double expected = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        DioVec3 at = {i % SIDE - 20.3, 2 + i % 3, row - 30.6};
        poses[i] = dio_pose_of((DioTransform){
            at, dio_quat_about((DioVec3){1, 0, 0}, DIO_PI / 2), {i % 2 ? 0.01 : -0.01, 0.01, 3}});
        expected += 2000 * square_form_factor(at, 0.01);
    }
    begin_world();
    add_floor(matte(1, 1, 1));
    set_scatter((DioModelLook){{&card_of(glowing(0, 2000))->model}}, poses, DIO_COUNT(poses));
    aim((DioVec3){0, 0.1, 0.1}, (DioVec3){0, 0, 0}, 1e-4);
    expose(32, 32, 16);
    assert_near(mean_light().y / expected, 1, 0.02);
    /* Bounced rays alone would find a light once in 2,500 tries: an error of 12 times the answer. */
    assert_true(error_from(expected) < 0.35 * expected);
}

TEST(a_point_light_falls_as_the_square_and_ends_at_its_distance) {
    begin_world();
    add_floor(matte(1, 1, 1));
    add_lamp((DioLocalLight){{0, 3, 0}, .color = 0xffffff, 50, .decay = 2});
    assert_near(light_on_floor(0, 0, 1).y, 50 / DIO_PI / 9, 1e-3);
    assert_near(light_on_floor(4, 0, 1).y, 50 / DIO_PI / 25 * 0.6, 1e-3);
    vista->lights.items[0].distance = 4.9;
    assert_near(light_on_floor(4, 0, 1).y, 0, 0);
}

TEST(a_spot_lights_only_its_cone) {
    begin_world();
    add_floor(matte(1, 1, 1));
    add_lamp((DioLocalLight){{0, 3, 0}, {0, -1, 0}, 0xffffff, 50, .decay = 2, .angle = DIO_PI / 4});
    assert_near(light_on_floor(2.9, 0, 1).y, 50 / DIO_PI * 3 / pow(hypot(3, 2.9), 3), 1e-3);
    assert_near(light_on_floor(3.1, 0, 1).y, 0, 0);
}

TEST(hundreds_of_lamps_add_up) {
    Random random = {5};
    double expected = 0;
    begin_world();
    add_floor(matte(1, 1, 1));
    for (int i = 0; i < 500; i++) {
        DioVec3 at = {random_between(&random, -40, 40), random_between(&random, -2, 6),
                      random_between(&random, -40, 40)};
        add_lamp((DioLocalLight){at, .color = 0xffffff, 1 + i % 7, .decay = 2});
        expected += (1 + i % 7) / DIO_PI * dio_max(at.y, 0) / pow(dio_length3(at), 3);
    }
    assert_near(light_on_floor(0, 0, 256).y / expected, 1, 0.01);
}

TEST(a_lamp_shines_out_of_its_own_model_but_not_through_another) {
    begin_world();
    add_floor(matte(1, 1, 1));
    add_lamp((DioLocalLight){{0, 3, 0}, .color = 0xffffff, 9 * DIO_PI, .decay = 2});
    DioFigure *ball = add_figure(ball_of(matte(0, 0, 0)), placed(0, 3, 0, 1));
    assert_near(light_on_floor(0, 0, 1).y, 1, 1e-3);
    ball->place.origin.y = 1.5;
    assert_near(light_on_floor(0, 0, 1).y, 0, 0);
}

TEST(a_penumbra_is_the_share_of_the_suns_disc_that_shows) {
    const double height = 20;
    begin_world();
    add_floor(matte(1, 1, 1));
    set_sun(DIO_UP, DIO_PI, true);
    add_figure(&card_of(matte(0, 0, 0))->model, laid(-50, height, 0, 50));
    for (int i = -3; i <= 3; i++) {
        double off = 0.35 * i; /* in radii of the disc */
        double within = dio_clamp(off, -1, 1);
        double shown = 0.5 + (asin(within) + within * sqrt(1 - within * within)) / DIO_PI;
        assert_near(light_on_floor(off * height * tan(dio_radians(1)), 0, 256).y, shown, 0.01);
    }
}

TEST(smooth_water_mirrors_the_sky_as_fresnel_says_and_hides_its_bed_by_depth) {
    begin_world();
    scenery.sky_color = 0xffffff;
    scenery.waters = KEPT(DioWater, {0, 2, 0}, 1000, 0.75);
    scenery.water_count = 1;
    add_floor(unlit(1, 0, 0));
    const double cosines[] = {0.999, 0.5, 0.2};
    for (size_t i = 0; i < DIO_COUNT(cosines); i++) {
        double fresnel = 0.04 + 0.96 * pow(1 - cosines[i], 5);
        vista->lens = (DioLens){{0, 3, 0}, 0, -asin(cosines[i]), 1e-3};
        expose(4, 4, 256);
        assert_near(mean_light().y, fresnel, 0.015);
        assert_near(mean_light().x, fresnel + (1 - fresnel) * 0.25, 0.015);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(white_things_vanish_in_a_white_furnace),
        CASE(gloss_never_gains_light_and_over_white_loses_none),
        CASE(inside_a_glowing_box_light_is_its_emission_over_what_the_walls_absorb),
        CASE(error_falls_at_least_as_the_root_of_the_samples),
        CASE(a_plane_under_a_sun_follows_the_cosine),
        CASE(a_wall_is_lit_half_by_the_sky_and_half_by_the_ground),
        CASE(a_glowing_square_gives_its_form_factor_and_only_from_its_front),
        CASE(a_glow_that_is_seldom_aimed_at_under_a_bright_sky_gives_as_much),
        CASE(a_glowing_ball_gives_its_form_factor),
        CASE(thousands_of_small_lights_add_up_without_fireflies),
        CASE(a_point_light_falls_as_the_square_and_ends_at_its_distance),
        CASE(a_spot_lights_only_its_cone),
        CASE(hundreds_of_lamps_add_up),
        CASE(a_lamp_shines_out_of_its_own_model_but_not_through_another),
        CASE(a_penumbra_is_the_share_of_the_suns_disc_that_shows),
        CASE(smooth_water_mirrors_the_sky_as_fresnel_says_and_hides_its_bed_by_depth),
    };
    return cmocka_run_group_tests(tests, NULL, end_traces);
}
