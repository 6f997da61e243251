/* The linker sends the library's allocations here, to be counted or refused. */
#include "support/testing.h"

#include <stdatomic.h>

static atomic_long allocations;
static long refused = -1; /* the one that fails */

static bool allowed(void) {
    return allocations++ != refused;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker chooses these names
#define WRAP(name, parameters, arguments)                                                                    \
    void *__real_##name parameters;                                                                          \
    void *__wrap_##name parameters;                                                                          \
    void *__wrap_##name parameters {                                                                         \
        return allowed() ? __real_##name arguments : NULL;                                                   \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void draw_many_frames(const char *path) {
    DioWorld *world = load_level(path);
    long before = allocations;
    DioRenderer *renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 400, .height = 240, .thread_count = 3), NULL);
    REQUIRE(dio_render(renderer, world, NULL, NULL));
    REQUIRE(allocations > before);
    dio_world_set_action(world, "forward", true);
    dio_world_set_axis(world, "look-x", 0.2);
    for (int frame = 0; frame < 40; frame++) {
        step_for(world, 0.3);
        before = allocations;
        REQUIRE(dio_render(renderer, world, NULL, NULL) && dio_render_map(renderer, world, NULL, NULL));
        assert_int_equal(allocations, before);
    }
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
}

TEST(no_frame_but_the_first_allocates) {
    for_each_level(draw_many_frames);
}

static bool load_and_draw(const char *path, DioDiagnostics *found) {
    DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.thread_count = 1, .assets = TEST_ASSETS), found);
    DioRenderer *renderer =
        world ? dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 32, .height = 20, .thread_count = 1), found)
              : NULL;
    bool drawn = renderer && dio_render(renderer, world, NULL, found);
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    return drawn;
}

static bool is_out_of_memory(const DioDiagnostics *found) {
    for (size_t i = 0; i < dio_diagnostics_count(found); i++)
        if (strcmp(dio_diagnostics_get(found, i)->message, "out of memory") == 0) return true;
    return false;
}

/* Under AddressSanitizer this also shows that nothing leaks. */
TEST(an_allocation_that_fails_ends_in_an_error) {
    static const char *const paths[] = {"tests/levels/tangle.toml", "tests/levels/storeys.toml",
                                        GENERATED_MAPS "/build9.map", GENERATED_MAPS "/untidy.wad"};
    DioDiagnostics *found = dio_diagnostics_create();
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        dio_diagnostics_clear(found);
        allocations = 0;
        REQUIRE(load_and_draw(paths[i], found));
        for (long total = allocations, next = 0; next < total; next += 1 + total / 500) {
            dio_diagnostics_clear(found);
            allocations = 0;
            refused = next;
            bool drawn = load_and_draw(paths[i], found);
            refused = -1;
            /* If it was the text of a warning, that says so. */
            if (drawn ? !is_out_of_memory(found) : dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0)
                FAIL("%s: allocation %ld failed unnoticed", paths[i], next);
        }
    }
    dio_diagnostics_destroy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_frame_but_the_first_allocates),
        CASE(an_allocation_that_fails_ends_in_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
