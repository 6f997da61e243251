/* From paths to a picture: the denoiser, tone mapping, threads and progress. */
#include "support/traces.h"

enum { SIDE = 48 };

/* A room that is open behind the eye, with a ball in it. */
static void build_room(void) {
    begin_world();
    set_white_sky();
    set_sun((DioVec3){1, 1, 2}, 2, true);
    add_walls(matte(0.6F, 0.6F, 0.6F), 5);
    add_figure(ball_of(matte(0.8F, 0.5F, 0.2F)), placed(0.2, -0.5, -0.2, 1));
    aim((DioVec3){0, 0, 2}, (DioVec3){0, 0, 0}, 1.4);
}

static double error_against(const double *expected) {
    double sum = 0;
    for (size_t i = 0; i < film_size(); i++) sum += pow(dio_film_light(&film, i).y - expected[i], 2);
    return sqrt(sum / (double)film_size());
}

TEST(the_denoiser_lowers_error_and_keeps_the_mean) {
    static double converged[SIDE * SIDE];
    build_room();
    expose(SIDE, SIDE, 128);
    for (size_t i = 0; i < film_size(); i++) converged[i] = dio_film_light(&film, i).y;
    expose(SIDE, SIDE, 8);
    double error = error_against(converged);
    double mean = mean_light().y;
    REQUIRE(dio_film_denoise(&film, vista, pool));
    assert_true(error_against(converged) < 0.6 * error);
    assert_near(mean_light().y / mean, 1, 0.015);
}

TEST(the_denoiser_keeps_a_texture_of_single_pixels) {
    begin_world();
    scenery.sky_light = (DioSkyLight){0xffffff, 0, DIO_PI};
    Card *card = card_of(matte(1, 1, 1));
    card->material.color_texture = (DioModelTexture){
        bitmap_of((uint32_t[]){WHITE, grey_of(0.2), grey_of(0.2), WHITE}, 2, 2), .nearest = true};
    for (int i = 0; i < 8; i++) card->vertices[i / 2].uv[i % 2] *= SIDE / 2.0F;
    add_figure(&card->model, placed(0, 0, -1, 1));
    static double expected[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) expected[i] = (i + i / SIDE) % 2 ? 0.1 : 0.5;
    expose(SIDE, SIDE, 5);
    assert_true(error_against(expected) > 0.03);
    REQUIRE(dio_film_denoise(&film, vista, pool));
    assert_true(error_against(expected) < 0.012);
}

TEST(tone_mapping_keeps_middle_tones_and_hue_and_never_clips) {
    const DioVec3 orange = {1, 0.4, 0.1};
    assert_near(dio_tone_map(dio_scale3(orange, 0.5)).y, 0.2, 1e-12);
    DioVec3 before = dio_tone_map(dio_scale3(orange, 0.01));
    for (int i = 1; i < 120; i++) {
        DioVec3 shown = dio_tone_map(dio_scale3(orange, 0.01 * pow(1.1, i)));
        assert_true(shown.x > before.x && shown.y > before.y && shown.z > before.z && shown.x < 1);
        assert_near((shown.y - shown.z) / (shown.x - shown.z), 1.0 / 3, 1e-9);
        before = shown;
    }
    assert_true(before.z > 0.9);
    assert_true(dio_tone_map(dio_scale3(orange, 1.5)).z < 0.2);
}

TEST(only_a_bright_glow_has_a_halo_and_it_fades_outwards) {
    begin_world();
    Card *card = card_of(glowing(0, 0.5F));
    add_figure(&card->model, placed(0, 0, -10, 1));
    REQUIRE(try_to_trace(tracing_of(1)));
    assert_color(seen_at(1.3, 0, -10), BLACK, 0);
    card->material.emissive[0] = 5;
    REQUIRE(try_to_trace(tracing_of(1)));
    assert_true((seen_at(1.3, 0, -10) & 255) > (seen_at(3, 0, -10) & 255) + 50);
    assert_color(seen_at(1.3, 0, -10), seen_at(-1.3, 0, -10), 1);
    assert_color(seen_at(9.5, 0, -10), BLACK, 0);
}

static void note_progress(void *context, double share) {
    double *seen = context;
    seen[1] += share < seen[0];
    seen[2] += share > 0 && share < 1;
    seen[0] = share;
}

TEST(one_thread_and_three_give_the_same_bytes_and_progress_rises_to_one) {
    static uint32_t alone[HEIGHT][WIDTH];
    double seen[3] = {0}; /* the latest share; how often it fell; how often it was part way */
    build_room();
    add_figure(&card_of(glowing(0.5F, 4))->model, hung(0, 0.9, 0, 0.3));
    add_figure(&card_of(matte(1, 0, 0))->model, placed(0, 0, -1, 0.5)); /* ties with the wall */
    add_lamp((DioLocalLight){{0.5, 0, 0.5}, .color = 0xff8000, 1, .decay = 2});
    DioTracing tracing = tracing_of(2);
    tracing.progress = note_progress;
    tracing.context = seen;
    REQUIRE(try_to_trace(tracing));
    assert_true(seen[0] == 1 && seen[1] == 0 && seen[2] > 10);
    memcpy(alone, pixels, sizeof pixels);
    memset(pixels, 0, sizeof pixels);
    tracing.pool = dio_pool_create(3);
    REQUIRE(try_to_trace(tracing));
    dio_pool_destroy(tracing.pool);
    assert_memory_equal(alone, pixels, sizeof pixels);
}

TEST(the_public_renderer_traces_without_a_backend_and_names_its_limits) {
    DioDiagnostics *problems = dio_diagnostics_create();
    DioWorld *world = dio_world_load("examples/starters/sector/level.toml", NULL, problems);
    DioRenderer *renderer = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.width = 32, .height = 32, .flags = DIO_RENDER_PATH_TRACE, .samples = 1),
        problems);
    REQUIRE(world && renderer);
    const DioImage *image = dio_render(renderer, world, NULL, problems);
    REQUIRE(image);
    assert_true(color_distance(pixel_of(image, 16, 0), pixel_of(image, 16, 31)) > 20);
    assert_null(dio_renderer_create(DIO_RENDERER_OPTIONS(.flags = DIO_RENDER_PATH_TRACE, .samples = 65537),
                                    problems));
    assert_non_null(strstr(dio_diagnostics_get(problems, 0)->message, "65536"));
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    dio_diagnostics_destroy(problems);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_denoiser_lowers_error_and_keeps_the_mean),
        CASE(the_denoiser_keeps_a_texture_of_single_pixels),
        CASE(tone_mapping_keeps_middle_tones_and_hue_and_never_clips),
        CASE(only_a_bright_glow_has_a_halo_and_it_fades_outwards),
        CASE(one_thread_and_three_give_the_same_bytes_and_progress_rises_to_one),
        CASE(the_public_renderer_traces_without_a_backend_and_names_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, end_traces);
}
