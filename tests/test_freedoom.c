/* All 68 maps of Freedoom: against the ray caster, and against their conversions. */
#include "support/comparison.h"

#include <stdio.h>

#ifdef DIO_SANITIZE
enum { EVERY = 9 }; /* sanitizers are slow, and find the same faults in fewer maps */
#else
enum { EVERY = 1 };
#endif
enum { FIRST_GAME = 36, MAPS = 68 };

static void check_map(const char *path, const char *name) {
    DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.level = name), NULL);
    REQUIRE(world);
    assert_string_equal(dio_world_name(world), name);
    check_conversion(path, name, world);
    /* Of two things that stand on one spot, either may show. */
    Comparison how = {.cameras = 21,
                      .from_start = true,
                      .samples = 1000,
                      .tolerance = 2,
                      .least_for_one = 90,
                      .least_for_all = 99.5};
    compare(world, how);
    light_fully(level_of(world));
    name_surfaces_by_color(world);
    how.tolerance = 0;
    how.least_for_one = 99.5;
    compare(world, how);
    dio_world_destroy(world);
}

TEST(every_map_agrees_with_the_ray_caster_and_with_its_conversion) {
    const char *first = freedoom_path();
    if (!first) skip();
    DioArena arena = {0};
    const char *second = dio_path_join(&arena, dio_path_folder(&arena, first), "freedoom2.wad");
    for (int i = 0; i < MAPS; i += EVERY) {
        char name[16];
        if (i < FIRST_GAME) snprintf(name, sizeof name, "E%dM%d", 1 + i / 9, 1 + i % 9);
        if (i >= FIRST_GAME) snprintf(name, sizeof name, "MAP%02d", 1 + i - FIRST_GAME);
        check_map(i < FIRST_GAME ? first : second, name);
    }
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(every_map_agrees_with_the_ray_caster_and_with_its_conversion)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
