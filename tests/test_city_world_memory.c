/* A grammar as a world, through the library: its list, cancelling it, and running out of memory. */
#include "support/allocations.h"
#include "support/testing.h"

#include <diorama/instances.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char CITY[] = "const size = 3\nstart A\nnode A limit size\nnode Player\n"
                           "A := box scale(2, 0.1, 1) turn(20) color(depth) and Player and A at(1, 0, 0)\n";

static DioWorld *load_city(const char *text, const DioLoadOptions *options, DioDiagnostics *found) {
    return dio_world_load_memory("city.grammar", text, strlen(text), options, found);
}

static bool count_players(const DioInstance *instance, void *count) {
    assert_string_equal(instance->recipe, "");
    *(int *)count += strcmp(instance->symbol, "Player") == 0;
    return true;
}

TEST(the_list_names_symbols_and_follows_the_defines) {
    DioWorld *world = load_city(CITY, DIO_LOAD_OPTIONS(.defines = (const char *[]){"size=5", NULL}), NULL);
    int players = 0;
    assert_non_null(world);
    assert_int_equal(dio_world_each_instance(world, count_players, &players), 10);
    assert_int_equal(players, 5);
    dio_world_destroy(world);
}

static bool cancel(uint64_t attempts, void *last) {
    *(uint64_t *)last = attempts;
    return true;
}

TEST(a_cancelled_load_fails_with_an_error_and_says_when_growth_has_ended) {
    DioDiagnostics *found = dio_diagnostics_create();
    uint64_t last = 1;
    assert_null(load_city(
        CITY,
        DIO_LOAD_OPTIONS(.defines = (const char *[]){"size=1000000", NULL}, .cancel = cancel, .user = &last),
        found));
    assert_int_equal(dio_diagnostics_total(found, DIO_SEVERITY_ERROR), 1);
    assert_int_equal(last, 0);
    dio_diagnostics_destroy(found);
}

static bool load_walk_and_export(const char *glb, const char *obj, DioDiagnostics *found) {
    DioWorld *world = load_city(CITY, NULL, found);
    for (int i = 0; world && i < 3; i++) {
        dio_world_set_action(world, "forward", true);
        dio_world_step(world);
    }
    bool done = world && dio_world_export(world, glb, found) && dio_world_export(world, obj, found);
    dio_world_destroy(world);
    return done;
}

TEST(any_allocation_may_fail_in_loading_walking_or_exporting) {
    char folder[] = "/tmp/diorama-city-XXXXXX";
    char paths[3][64];
    assert_non_null(mkdtemp(folder));
    for (int i = 0; i < 3; i++)
        snprintf(paths[i], sizeof paths[i], "%s/city.%s", folder, (const char *[]){"glb", "obj", "mtl"}[i]);
    long failures = 0;
    for (long nth = 0, was_refused = true; was_refused; nth++) {
        DioDiagnostics *found = dio_diagnostics_create();
        refused = allocations + nth;
        bool done = load_walk_and_export(paths[0], paths[1], found);
        was_refused = allocations > refused;
        refused = -1;
        assert_int_equal(done, dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0);
        assert_true(done || was_refused);
        failures += !done;
        dio_diagnostics_destroy(found);
        for (int i = 0; i < 3; i++) unlink(paths[i]);
    }
    assert_true(failures > 50);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_list_names_symbols_and_follows_the_defines),
        CASE(a_cancelled_load_fails_with_an_error_and_says_when_growth_has_ended),
        CASE(any_allocation_may_fail_in_loading_walking_or_exporting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
