/* A game's state, as it is carried and saved. */
#include "support/stages.h"

#define VALUES                                                                                               \
    "{whole = 3, round = 3.0, most = math.maxinteger, least = math.mininteger, third = 1 / 3, tiny = "       \
    "5e-324,"                                                                                                \
    " huge = 1e300, zero = -0.0, yes = true, no = false, empty = {}, list = {1, 'two', {3.5, {}}},"          \
    " text = 'a\"\\\\\\n\\1\\127\\u{e9}\\u{fffd}\\u{1f600}</b>', [''] = '', ['1'] = {['a b'] = 1}}"
#define SAME                                                                                                 \
    "local function same(a, b) if type(a) ~= 'table' then return ('%q'):format(a) == ('%q'):format(b) end "  \
    "for k in pairs(b) do if a[k] == nil then return false end end "                                         \
    "for k, v in pairs(a) do if not same(v, b[k]) then return false end end return true end "

static DioWorld *run(const char *body, const char *saves) {
    DioText text = {0};
    dio_text_print(&text, "%s d.on('start', function() %s\nd.status('done') end)", SAME, body);
    DioWorld *world = stage_with(dio_text_string(&text), (Staging){.options.saves = saves});
    dio_text_release(&text);
    steps(world, 1);
    return world;
}

static void expect_done(DioWorld *world) {
    expect_status(world, "done");
    dio_world_destroy(world);
}

static void expect_state(const DioWorld *world, const char *expected) {
    DioText json = {0};
    dio_script_write_state(world, &json);
    assert_string_equal(dio_text_string(&json), expected);
    dio_text_release(&json);
}

TEST(state_is_json_and_comes_back_the_same) {
    DioWorld *before = run("d.state = {b = {1, 2.0}, a = 'x', c = {}}", NULL);
    expect_state(before, "{\"a\":\"x\",\"b\":[1,2.0],\"c\":{}}");
    expect_done(before);
    before = run("d.state = " VALUES, NULL);
    DioWorld *after =
        stage(SAME "d.on('start', function() assert(same(d.state, " VALUES ")) d.status('done') end)");
    dio_script_write_state(before, &after->story->carried);
    expect_state(after, dio_text_string(&after->story->carried));
    steps(after, 1);
    expect_done(after);
    expect_done(before);
}

TEST(what_is_carried_goes_over_the_defaults_of_the_top_level) {
    DioWorld *world =
        stage("local s = d.state s.gems, s.lives = 0, 3 d.on('start', function() s.gems = s.gems + 1 end)");
    dio_text_print(&world->story->carried, "{\"gems\": 4}");
    steps(world, 1);
    expect_state(world, "{\"gems\":5,\"lives\":3}");
    dio_world_destroy(world);
}

TEST(what_would_not_come_back_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"d.state.a = {{}, {f = print}}", "diorama.state.a[2].f cannot be kept: it is a function"},
        {"d.state.a = {b = d.state}", "diorama.state.a.b cannot be kept: it is a table that holds itself"},
        {"d.state.a = d.player()", "it is an entity"},
        {"d.state.a = coroutine.running()", "it is a coroutine"},
        {"d.state.a = 0/0", "must be finite"},
        {"d.state.a = -math.huge", "must be finite"},
        {"d.state.a = {1, nil, 3}", "with no gap"},
        {"d.state.a = {1, x = 2}", "with no gap"},
        {"d.state[1] = 1", "keys must be strings"},
        {"d.state = 1", "must be a table"},
        {"d.state.a = '\\xff'", "UTF-8"},
        {"d.state.a = '\\u{d800}'", "UTF-8"},
        {"d.state['a\\0'] = 1", "zero byte"},
        {"for i = 1, 64 do d.state = {a = d.state} end", "deeper than the limit, 64"},
        {"for i = 1, 60 do d.state = {a = d.state, b = d.state} end", "larger than the limit, 1 MiB"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        char body[200];
        snprintf(body, sizeof body, "%s d.save()", cases[i][0]);
        expect_failure(body, cases[i][1]);
    }
    DioWorld *world = run("d.state.f = print", NULL);
    expect_state(world, "{}");
    expect_problem(world, 0, "diorama.state.f cannot be kept");
    expect_done(world);
}

TEST(progress_is_kept_by_slot_in_memory_or_in_a_folder) {
    const char *folders[] = {NULL, scratch_path("a game/s\xC3\xA4ves")};
    for (size_t i = 0; i < DIO_COUNT(folders); i++) {
        DioWorld *world = run(
            "assert(d.load() == nil) d.state = {n = 1} assert(d.save()) d.save('s') d.save('Save-2') d.state "
            "= " VALUES
            " d.save('s') assert(same(d.load('S'), d.state) and d.load().n == 1 and d.load('save-2').n == 1)"
            " for i = 4, 16 do d.save(i) end assert(select(2, pcall(d.save, 17)):find('more slots than the "
            "limit, 16'))",
            folders[i]);
        assert_int_equal(world->story->saved.length == 0, folders[i] != NULL);
        expect_done(world);
    }
    assert_true(dio_file_holds(scratch_path("a game/s\xC3\xA4ves/save.json"),
                               (DioBytes){(const uint8_t *)"{\"n\":1}\n", 8}));
    expect_done(run("assert(same(d.load('s'), " VALUES ")) assert(d.save())", folders[1]));
    expect_failure("d.save('../up')", "letters, digits, - and _");
    expect_failure("d.load('')", "letters, digits, - and _");
    expect_failure("d.save(('a'):rep(33))", "1 to 32");
}

TEST(a_damaged_save_is_reported_and_set_aside) {
    const char *folder = scratch_path("damaged");
    const char *const texts[] = {"{\"n\": 1", "[1]", ""};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        write_lua("damaged/save.json", texts[i]);
        DioWorld *world = run("assert(d.load() == nil)", folder);
        expect_problem(world, 1, "save.json is damaged");
        expect_done(world);
        world = run("assert(d.save() and d.load())", folder);
        expect_problem(world, 1, "is kept as");
        expect_done(world);
        assert_true(dio_file_holds(scratch_path("damaged/save.json.damaged"),
                                   (DioBytes){(const uint8_t *)texts[i], strlen(texts[i])}));
    }
}

TEST(a_save_that_cannot_be_written_says_so_and_the_game_goes_on) {
    write_lua("file", "");
    DioWorld *world = run("assert(d.save() == false)", scratch_path("file/saves"));
    expect_problem(world, 1, "'save' did nothing");
    expect_done(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(state_is_json_and_comes_back_the_same),
        CASE(what_is_carried_goes_over_the_defaults_of_the_top_level),
        CASE(what_would_not_come_back_is_refused_by_name),
        CASE(progress_is_kept_by_slot_in_memory_or_in_a_folder),
        CASE(a_damaged_save_is_reported_and_set_aside),
        CASE(a_save_that_cannot_be_written_says_so_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
