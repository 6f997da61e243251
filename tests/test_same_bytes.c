/* The picture depends on neither the instruction set nor the number of threads. */
#include "support/comparison.h"

static void compare_at_size(const char *path, uint32_t width, uint32_t height, int cameras) {
    DioWorld *worlds[2];
    for (uint32_t i = 0; i < 2; i++) {
        worlds[i] =
            dio_world_load(path, DIO_LOAD_OPTIONS(.thread_count = 1 + 4 * i, .assets = TEST_ASSETS), NULL);
        REQUIRE(worlds[i]);
    }
    DioRenderer *plain = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.width = width, .height = height, .thread_count = 1, .simd = "scalar"), NULL);
    DioRenderer *others[3 * DIO_SIMD_COUNT];
    size_t count = 0;
    for (int simd = 0; simd < DIO_SIMD_COUNT; simd++)
        for (uint32_t threads = simd == DIO_SIMD_SCALAR ? 3 : 1;
             threads < 8 && dio_simd_usable((DioSimd)simd); threads = threads * 3 - (threads == 1))
            others[count++] = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = width, .height = height,
                                                                       .thread_count = threads,
                                                                       .simd = dio_simd_name((DioSimd)simd)),
                                                  NULL);
    Random random = {width};
    for (int i = 0; i < cameras; i++) {
        RayCamera camera = random_camera(level_of(worlds[0]), &random,
                                         i % 2 ? ANYWHERE : (Place)(i / 2 % PLACES), width, height);
        const DioImage *expected = render_from(plain, worlds[0], &camera);
        for (size_t j = 0; j < count; j++)
            if (!same_pixels(expected, render_from(others[j], worlds[1], &camera)))
                FAIL("%s, camera %d at %ux%u: %s on %u threads differs", path, i, width, height,
                     dio_renderer_simd(others[j]), dio_renderer_thread_count(others[j]));
    }
    REQUIRE(same_pixels(dio_render_map(plain, worlds[0], NULL, NULL),
                        dio_render_map(others[count - 1], worlds[1], NULL, NULL)));
    while (count > 0) dio_renderer_destroy(others[--count]);
    dio_renderer_destroy(plain);
    dio_world_destroy(worlds[0]);
    dio_world_destroy(worlds[1]);
}

#ifdef EMULATED
enum { SLOWNESS = 3 };
#else
enum { SLOWNESS = 1 };
#endif

static void compare_paths(const char *path) {
    compare_at_size(path, 301, 227, 32 / SLOWNESS);
    compare_at_size(path, 803, 611, 12 / SLOWNESS); /* tall enough for light in blocks */
    compare_at_size(path, 1, 1, 4);
}

TEST(every_instruction_set_and_thread_count_gives_the_same_bytes) {
    DioSimd fastest = DIO_SIMD_SCALAR;
    dio_simd_choose(NULL, &fastest, &(DioReporter){0});
    print_message(fastest == DIO_SIMD_SCALAR ? "Skipped: this machine has only the %s path\n"
                                             : "comparing %s\n",
                  dio_simd_name(fastest));
    for_each_level(compare_paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(every_instruction_set_and_thread_count_gives_the_same_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
