/* A game through the library: travel, a tour of its worlds, worlds inside worlds, and running out of memory.
 */
#include "support/allocations.h"
#include "support/testing.h"

#include "api/tour.h"
#include "app/session.h"

#include <stdio.h>

static const char *write_text(const char *name, const char *text) {
    return write_scratch(name, text, strlen(text));
}

static const char *write_game(void) {
    write_text("b.xml",
               "<Scene><Player/><Spot name='porch' pos='7 0 0'/><Door name='back' to='A.xml'/></Scene>");
    return write_text("a.xml",
                      "<Scene><Player/><Door name='gate' to='./b.xml#porch' trigger='use'/></Scene>");
}

TEST(a_program_with_its_own_loop_goes_through_a_door) {
    DioWorld *world = load_level(write_game());
    assert_null(dio_world_travel(world, NULL, NULL));
    assert_string_equal(dio_world_usable(world)->name, "gate");
    dio_world_set_action(world, "use", true);
    dio_world_step(world);
    assert_string_equal(dio_world_destination(world), "./b.xml#porch");
    DioWorld *next = dio_world_travel(world, NULL, NULL);
    REQUIRE(next && !dio_world_destination(world));
    dio_world_destroy(world);
    assert_string_equal(dio_world_path(next), scratch_path("b.xml"));
    assert_near(dio_world_player(next)->position[0], 7, 1e-6);
    assert_near(dio_world_time(next), 0.02, 1e-12);
    assert_true(next->input.held[DIO_ACTION_USE] && !next->input.pressed[DIO_ACTION_USE]);
    assert_string_equal(dio_world_state(next), "{}");
    assert_null(dio_world_usable(next));
    assert_null(dio_world_ending(next));
    dio_world_destroy(next);
}

TEST(a_tour_gathers_the_worlds_that_doors_lead_to_and_no_others) {
    DioWatch watch = {0};
    const char *apart = write_text("c.xml", "<Scene/>");
    assert_true(dio_tour_game(write_game(), NULL, &watch, NULL));
    assert_true(dio_watch_holds(&watch, scratch_path("a.xml")) &&
                dio_watch_holds(&watch, scratch_path("b.xml")));
    assert_false(dio_watch_holds(&watch, apart));
    dio_watch_release(&watch);
}

static void expect_no_nesting(const DioLoad *outer, const char *path, const char *message) {
    DioReporter reporter = {.list = dio_diagnostics_create()};
    assert_null(dio_engine.load_inner(&(DioLoad){.path = path, .reporter = &reporter, .outer = outer}));
    assert_non_null(strstr(dio_diagnostics_get(reporter.list, 0)->message, message));
    dio_diagnostics_destroy(reporter.list);
}

TEST(worlds_nest_32_deep_and_a_cycle_shows_its_chain) {
    const char *a = write_game();
    const char *b = scratch_path("b.xml");
    DioLoad chain[32];
    for (size_t i = 0; i < DIO_COUNT(chain); i++) chain[i] = (DioLoad){a, .outer = i ? &chain[i - 1] : NULL};
    DioWorld *deepest =
        dio_engine.load_inner(&(DioLoad){b, .reporter = &(DioReporter){0}, .outer = &chain[30]});
    assert_non_null(deepest);
    dio_world_destroy(deepest);
    expect_no_nesting(&chain[31], b, "the limit, 32");
    char cycle[1024];
    snprintf(cycle, sizeof cycle, "%s -> %s -> %s", a, b, a);
    expect_no_nesting(&(DioLoad){b, .outer = chain}, a, cycle);
}

/* Whatever is refused, it succeeds or says why. */
static void starve(bool (*attempt)(const char *path, DioDiagnostics *found), const char *path) {
    long failures = 0;
    for (long nth = 0, was_refused = true; was_refused; nth++) {
        DioDiagnostics *found = dio_diagnostics_create();
        refused = allocations + nth;
        bool done = attempt(path, found);
        was_refused = allocations > refused;
        refused = -1;
        assert_true(done || (was_refused && dio_diagnostics_total(found, DIO_SEVERITY_ERROR)));
        failures += !done;
        dio_diagnostics_destroy(found);
    }
    assert_true(failures > 20);
}

static bool travel_and_reload(const char *path, DioDiagnostics *found) {
    DioSession session = {path, {sizeof session.options}, .keeps_events = true, .saves_for_user = true};
    bool done = dio_session_load(&session, found);
    if (done) {
        dio_session_input(&session, (DioInputChange){.index = DIO_ACTION_USE, .value = 1});
        dio_session_step(&session, found);
        done = dio_session_travel(&session, found) && dio_session_load(&session, found);
    }
    if (done) assert_near(dio_world_player(session.world)->position[0], 7, 1e-6);
    dio_session_release(&session);
    return done;
}

static const char *second_world; /* named beforehand, as naming it allocates */

static bool tour(const char *path, DioDiagnostics *found) {
    DioWatch watch = {0};
    bool done = dio_tour_game(path, NULL, &watch, found);
    if (done) assert_true(dio_watch_holds(&watch, second_world));
    dio_watch_release(&watch);
    return done;
}

static bool find_bad_doors(const char *path, DioDiagnostics *found) {
    assert_false(dio_tour_game(path, NULL, NULL, found));
    return dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 4;
}

TEST(any_allocation_may_fail_in_travelling_reloading_or_touring) {
    starve(travel_and_reload, write_game());
    second_world = scratch_path("b.xml");
    starve(tour, write_game());
    write_text("broken.xml", "<Scene><Plyer/></Scene>");
    starve(find_bad_doors, write_text("bad.xml", "<Scene><Door name='a' to='broken.xml'/><Door name='b' "
                                                 "to='brokn.xml'/><Door name='c' to='#d'/></Scene>"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_program_with_its_own_loop_goes_through_a_door),
        CASE(a_tour_gathers_the_worlds_that_doors_lead_to_and_no_others),
        CASE(worlds_nest_32_deep_and_a_cycle_shows_its_chain),
        CASE(any_allocation_may_fail_in_travelling_reloading_or_touring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
