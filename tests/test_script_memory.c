/* What a script does when memory runs out, and that it does not creep. */
#include "support/allocations.h"
#include "support/stages.h"

#include <malloc.h>

static const char BUSY[] =
    "local d, part = diorama, require 'part' local chime, door = d.sound('a.wav'), d.door('next.toml')\n"
    "d.define('Gem', {look = 'gem', properties = {value = 1}, use = function() end,\n"
    "  touch = function(e) e:emit('taken') chime:play() end})\n"
    "d.on('start', function() local gem = d.spawn('Gem', 0, 0, {name = 'g'}) gem:on('taken', gem.remove)\n"
    "  d.state = {b = {1, 'x'}, a = #d.all('Gem'), c = ('ab'):gsub('a', 'c')} d.save() assert(d.load().a == "
    "2)\n"
    "  d.after(0, coroutine.wrap(function() door:enter() d.say('hello') d.status(tostring(gem.removed)) "
    "end)) end)";

/* Under AddressSanitizer this also shows that nothing leaks. */
TEST(an_allocation_that_fails_is_reported) {
    write_lua("stage.lua", BUSY);
    write_lua("part.lua", "return {}");
    write_lua("a.wav", "RIFF");
    DioDiagnostics *found = dio_diagnostics_create();
    int failures = 0;
    for (long next = -1, total = 0; next < total; next++) {
        dio_diagnostics_clear(found);
        allocations = 0;
        refused = next;
        DioWorld *world = stage_open_file((Staging){"[[0, \"a\", 5, {\"value\": 2}]]", .diagnostics = found});
        if (world) steps(world, 3);
        refused = -1;
        if (next < 0) total = allocations;
        if (world && strcmp(dio_text_string(&world->story->status), "true") != 0) {
            REQUIRE(next >= 0 && problem_count(world) > 0);
            const char *message = dio_diagnostics_get(world->story->problems, 0)->message;
            if (!strstr(message, "memory")) FAIL("allocation %ld: %s", next, message);
            failures++;
        }
        const DioDiagnostic *first = dio_diagnostics_get(found, 0);
        if (first && !strstr(first->message, "out of memory"))
            FAIL("allocation %ld: %s", next, first->message);
        dio_world_destroy(world);
    }
    assert_true(failures > 5);
    dio_diagnostics_destroy(found);
}

static size_t bytes_in_use(void) {
#ifdef DIO_SANITIZE
    size_t __sanitizer_get_current_allocated_bytes(void);
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

/* A leak of two bytes a step would fail it. */
TEST(an_hour_of_spawning_and_removing_takes_no_more_than_a_minute_does) {
    enum { MINUTE = 3600 };
    DioWorld *world =
        stage("local n = 0 d.define('Gem', {properties = {value = 1}, touch = function(e) e:emit('met') end,"
              " use = print, start = function(e) e:on('met', function() d.after(0.05, function() e:remove() "
              "end) end) end})"
              "d.on('step', function() n = n + 1 d.spawn('Gem', 0, 0, {name = 'g' .. n}) d.status(n) end)");
    size_t most[2] = {0};
    for (int minute = 0; minute < 60; minute++) {
        for (int i = 0; i < 10; i++) {
            steps(world, MINUTE / 10);
            if (bytes_in_use() > most[minute > 0]) most[minute > 0] = bytes_in_use();
        }
    }
    expect_status(world, "216000");
    assert_true(world->entities.count < 12 && most[1] < most[0] + 200000);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_allocation_that_fails_is_reported),
        CASE(an_hour_of_spawning_and_removing_takes_no_more_than_a_minute_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
