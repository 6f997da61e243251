/* The path tracer and OpenGL, given the same frames. */
#include "animation/cards.h"
#include "support/traces.h"

/* The share of pixels in which the two differ by more than `tolerance`. The picture must not be plain. */
static double disagreement(int tolerance) {
    static uint32_t drawn[HEIGHT][WIDTH];
    draw_changed();
    assert_true(count_of(pixels[0][0]) < 0.9 * WIDTH * HEIGHT);
    memcpy(drawn, pixels, sizeof pixels);
    REQUIRE(try_to_trace(tracing_of(4)));
    double count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += color_distance(drawn[y][x], pixels[y][x]) > tolerance;
    return count / (WIDTH * HEIGHT);
}

static void scatter_cards(void) {
    enum { COUNT = 40 };
    DioPose poses[COUNT];
    DioRgb *tints = DIO_NEW(&arena, DioRgb, COUNT);
    Random random = {3};
    REQUIRE(tints);
    for (uint32_t i = 0; i < COUNT; i++) {
        DioVec3 at = {random_between(&random, -9, 9), random_between(&random, -4, 4),
                      random_between(&random, -9, 9)};
        poses[i] =
            dio_pose_of((DioTransform){at, dio_quat_of_euler(dio_scale3(at, 9)), {i % 3 ? 2 : -2, 1.5, 1}});
        tints[i] = 0xffU << i % 3 * 8 | 0xffU << i % 2 * 8;
    }
    begin_world();
    set_scatter((DioModelLook){{&card_of(unlit(0.5F, 0.5F, 0.5F))->model}}, poses, COUNT)->tints = tints;
}

TEST(both_put_things_in_the_same_places_through_any_lens) {
    scatter_cards();
    const DioLens lenses[] = {{{1, 2, 16}, 0.1, -0.2, 1.5},
                              {{9, 5, 14}, 0.6, -0.3, 0.9, 1.2},
                              {{1, 0, 2}, .fov = 1, .map_span = 18}};
    for (size_t i = 0; i < DIO_COUNT(lenses); i++) {
        vista->lens = lenses[i];
        assert_true(disagreement(100) < 0.002);
    }
}

TEST(both_show_the_same_sky_fog_and_particles) {
    begin_world();
    scenery.sky_color = 0x4080e0;
    scenery.fog =
        KEPT(DioFog, DIO_FOG_EXPONENTIAL, 0xd0c0b0, 0.03, .height_falloff = 1, .volumetric_strength = 0.5);
    scenery.effects = (DioEffects){.vignette = 0.4, .vignette_offset = 0.3};
    set_sun((DioVec3){0.3, 0.4, -1}, 3, false);
    add_figure(&card_of(unlit(0.1F, 0.4F, 0.1F))->model, laid(0, -2, 0, 500));
    for (int i = 0; i < 4; i++)
        REQUIRE(DIO_APPEND(
            vista->particles,
            (DioParticle){{(float)i - 2, -1.5F, -4.0F - (float)i}, 3, {0.9F, 0.3F, 0.1F, 0.8F}, i % 2}));
    assert_true(disagreement(4) < 0.02);
}

TEST(both_light_open_ground_in_the_same_units) {
    begin_world();
    scenery.sky_light = (DioSkyLight){0x80a0ff, 0x604020, 0.8};
    set_sun((DioVec3){1, 1, 0}, 1.2, false);
    add_lamp((DioLocalLight){{0, 0, -5}, .color = 0xff8040, 4, 12, 2});
    add_figure(&card_of(matte(0.7F, 0.6F, 0.5F))->model, laid(0, -2, 0, 500));
    assert_true(disagreement(3) < 0.02);
}

/* Four texels, stored turned as a packer would, of which the top right is clear. It is 2 m square. */
static const DioModel *corner_sprite(void) {
    const uint32_t stored[] = {WHITE, GREEN, RED, WHITE, BLUE, 0};
    DioFrame frame = dio_frame_of(bitmap_of(stored, 3, 2), 1, 0, 2, 2);
    frame.rotated = true;
    const DioCards *cards = dio_cards_of(&arena, dio_machine_of_frame(&arena, frame),
                                         &(DioGuiseWish){.height = 2}, &(DioReporter){0});
    REQUIRE(cards);
    return dio_first_card(cards);
}

/* Its shadow is as wide as it is, from whichever side the sun shines. */
TEST(both_stand_a_sprite_square_to_the_lens_and_its_shadow_square_to_the_sun) {
    for (int round = 0; round < 4; round++) {
        begin_world();
        double yaw = round < 2 ? 0 : 0.7;
        vista->lens = (DioLens){dio_along3((DioVec3){0, 1, 0}, dio_gaze(yaw, -0.5), -6), yaw, -0.5, 1.2};
        set_sun((DioVec3){-1, 1, 0}, DIO_PI * sqrt(2), true);
        add_figure(&card_of(matte(1, 1, 1))->model, laid(0, 0, 0, 50));
        add_figure(corner_sprite(), laid(0, 0, 0, 1));
        if (round % 2) REQUIRE(try_to_trace(tracing_of(16)));
        if (round % 2 == 0) draw();
        uint32_t ground = seen_at(-2.5, 0, 0);
        REQUIRE(color_distance(ground, BLACK) > 220);
        const uint32_t texels[] = {GREEN, BLUE, RED};
        for (int i = 0; i < 3; i++) {
            double right = i == 1 ? 0.5 : -0.5;
            uint32_t seen = seen_at(right * cos(yaw), i == 2 ? 1.5 : 0.5, -right * sin(yaw));
            assert_color(seen & ~texels[i], 0, 60); /* the tracer pales what is brighter than white */
            REQUIRE(color_distance(seen, BLACK) > 180);
        }
        assert_color(seen_at(0.5 * cos(yaw), 1.5, -0.5 * sin(yaw)), ground, 12);
        REQUIRE((color_distance(seen_at(1.5, 0, 0.5), ground) > 100) !=
                (color_distance(seen_at(1.5, 0, -0.5), ground) > 100));
        assert_color(seen_at(2.6, 0, 0.5), ground, 12);
    }
}

static int end_both(void **unused) {
    close_backend();
    return end_traces(unused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(both_put_things_in_the_same_places_through_any_lens),
        CASE(both_show_the_same_sky_fog_and_particles),
        CASE(both_stand_a_sprite_square_to_the_lens_and_its_shadow_square_to_the_sun),
        CASE(both_light_open_ground_in_the_same_units),
    };
    return cmocka_run_group_tests(tests, NULL, end_both);
}
