/* Each limit of a script's sandbox, and what makes two runs the same. */
#include "support/stages.h"

#include <locale.h>

#define LOOP "while true do end"
#define CLOSING(body) "local c <close> = setmetatable({}, {__close = function() " body " end}) "
#define ENDLESS "setmetatable({}, {__len = function() return math.maxinteger - 1 end})"
#define STEP_LIMIT "limit for one step, 10 million instructions"
#define MEMORY_LIMIT "more memory than the limit, 64 MiB"

TEST(nothing_reaches_outside) {
    expect_success(
        "local names = {} for name in pairs(_G) do names[#names + 1] = name end "
        "assert(table.concat(names, ' ') == '_G _VERSION assert coroutine diorama error getmetatable "
        "ipairs math next pairs pcall print rawequal rawget rawlen rawset require select setmetatable "
        "string table tonumber tostring type utf8 xpcall') assert(not string.dump and not (''). dump)");
    expect_failure("io.open('stage.lua')", "scripts have no io");
    expect_failure("load('return 1')", "scripts have no load");
    expect_failure("setmetatable({}, {__gc = function() " LOOP " end})", "scripts have no __gc");
    expect_failure("setmetatable({}, {__mode = 'k'})", "scripts have no __mode");
    expect_failure("setmetatable(d.player(), {})", "protected metatable");
}

TEST(a_finaliser_that_is_added_later_never_runs) {
    expect_success("local meta = {} setmetatable({}, meta) meta.__gc = function() " LOOP " end "
                   "for i = 1, 100000 do local garbage = {} end");
}

TEST(require_takes_only_text_by_a_relative_path) {
    write_lua("compiled.lua", "\033LuaT");
    write_lua("marked.lua", "\xEF\xBB\xBF\033LuaT");
    write_lua("notes.txt", "return 1");
    expect_refusal("require 'compiled'", 1, "only text is run");
    expect_refusal("require 'marked'", 1, "only text is run");
    expect_refusal("require './notes.txt'", 1, "cannot find");
    expect_refusal("require './notes.txt\\0'", 1, "zero byte");
    expect_refusal("require '/compiled'", 1, "from this file's folder");
    expect_refusal("require '\\\\compiled'", 1, "from this file's folder");
    write_lua("one.lua", "require 'two'");
    write_lua("two.lua", "\nrequire 'one'");
    expect_refusal("require 'one'", 2, "stage.lua -> one.lua -> two.lua -> one.lua");
    for (int i = 1; i <= 33; i++) {
        char name[30];
        char text[30];
        snprintf(name, sizeof name, "deep%d.lua", i);
        snprintf(text, sizeof text, i < 33 ? "require 'deep%d'" : "return %d", i + 1);
        write_lua(name, text);
    }
    dio_world_destroy(stage("require 'deep2'"));
    expect_refusal("require 'deep1'", 1, "deeper than the limit, 32");
}

TEST(an_endless_loop_is_stopped_wherever_it_is) {
    static const char *const loops[] = {
        LOOP,
        "while true do pcall(function() " LOOP " end) end",
        "xpcall(function() " LOOP " end, function() " LOOP " end)",
        "xpcall(error, function() " LOOP " end)",
        "while true do coroutine.resume(coroutine.create(function() " LOOP " end)) end",
        "while true do coroutine.wrap(function() end)() end",
        "coroutine.wrap(function() " CLOSING(LOOP) LOOP " end)()",
        "local co = coroutine.create(function() " CLOSING(
            LOOP) "coroutine.yield() end) coroutine.resume(co) coroutine.close(co)",
        "local function f() " CLOSING("f()") LOOP " end f()",
        "table.sort({1, 2}, function() " LOOP " end)",
        "('a'):gsub('a', function() " LOOP " end)",
        "tostring(setmetatable({}, {__tostring = function() " LOOP " end}))",
        "while true do d.save() end",
    };
    for (size_t i = 0; i < DIO_COUNT(loops); i++) {
        char body[300];
        snprintf(body, sizeof body, "do end; %s", loops[i]);
        expect_failure(body, STEP_LIMIT);
    }
    expect_refusal("\n" LOOP, 2, "limit for its top level, 50 million instructions");
}

TEST(a_coroutine_that_was_stopped_can_be_closed) {
    DioWorld *world =
        stage("local co = coroutine.create(function() " CLOSING(LOOP) LOOP
              " end)\n"
              "d.on('start', function() coroutine.resume(co) end)"
              "d.on('step', function() coroutine.close(co) d.status(coroutine.status(co)) end)");
    steps(world, 1);
    expect_problem(world, 1, STEP_LIMIT);
    expect_status(world, "dead");
    dio_world_destroy(world);
}

TEST(many_endless_handlers_cost_a_step_three_budgets) {
    DioWorld *world = stage(
        "local n = 0 for i = 1, 100 do d.on('step', function() n = n + 1 d.status(n)\n" LOOP " end) end");
    steps(world, 1);
    expect_problem(world, 2, STEP_LIMIT);
    expect_status(world, "3");
    dio_world_destroy(world);
}

TEST(the_library_is_bounded_too) {
    static const char *const calls[] = {
        "string.find(('a'):rep(300), '.-.-.-.-.-b')",
        "string.match(('a'):rep(300), 'a*a*a*a*a*b')",
        "string.gmatch(('a'):rep(300), '(a*)a*a*a*%1b')()",
        "string.gsub(('a'):rep(300), ('a?'):rep(60) .. 'b', '')",
        "string.find(('('):rep(1e6), '%b()')",
        "string.find(('a'):rep(1e5), '[' .. ('b'):rep(1e6) .. ']')",
        "local s = ('a'):rep(4e6) for i = 1, 1e4 do s:find(s:sub(1, 1e3) .. 'b', 1, true) end",
        "string.rep('', math.maxinteger)",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(" ENDLESS ", 1, 0)",
        "table.remove(" ENDLESS ", 1)",
        "table.sort(" ENDLESS ")",
        "local t = {} for i = 1, 1900 do t = setmetatable({}, {__index = t}) end table.move(t, 1, 5e6, 1, "
        "{})",
        "table.concat(" ENDLESS ")",
        "table.unpack({}, math.mininteger, math.maxinteger)",
        "local s = ('a'):rep(4e6) for i = 1, 1e4 do utf8.len(s) end",
        "local s = ('a'):rep(1e5) for i = 1, 1e4 do s:byte(1, -1) end",
        "local s = ('a'):rep(4e6) for i = 1, 1e4 do local t = s .. i end",
        "local t = {} for i = 1, 2e4 do t[-i] = i end for i = 1, 1e4 do pairs(t) end",
    };
    for (size_t i = 0; i < DIO_COUNT(calls); i++) expect_failure(calls[i], STEP_LIMIT);
    expect_failure("string.find(('a'):rep(300), ('a?'):rep(300))", "pattern too complex");
}

TEST(slow_instructions_are_stopped_by_the_clock) {
    expect_failure("local a, b = ('a'):rep(1e3):rep(1e4), ('a'):rep(1e3):rep(1e4) while a == b do end",
                   "limit on time");
}

TEST(so_is_a_slow_compilation) {
    DioText text = {0};
    dio_text_print(&text, "return a");
    for (int i = 0; i < 400000; i++) dio_text_add(&text, " and a", 6);
    write_lua("slow.lua", dio_text_string(&text));
    dio_text_release(&text);
    expect_refusal("require 'slow'", 1, "limit on time");
}

TEST(recursion_is_stopped) {
    expect_failure("local function f() return 1 + f() end f()", "stack overflow");
    expect_failure("local function f() return ('a'):gsub('a', f) end f()", "stack overflow");
    expect_failure("local function f() coroutine.wrap(f)() end f()", "stack overflow");
    expect_failure("local t = setmetatable({}, {__index = function(t) return t.x + 1 end}) return t.x",
                   "stack overflow");
    DioWorld *world = stage("d.define('Gem', {start = function()\nd.spawn('Gem', 0, 0) end}) d.on('start', "
                            "function() d.spawn('Gem', 0, 0) end)");
    steps(world, 1);
    expect_problem(world, 2, "stack overflow");
    dio_world_destroy(world);
}

TEST(a_grab_for_memory_is_stopped) {
    static const char *const grabs[] = {
        "local t = {} while true do t[#t + 1] = ('x'):rep(1e3):rep(100) end",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "pcall(string.rep, 'x', 1e12)",
        "local s = ('x'):rep(1e3):rep(3e4) local all = s .. s .. s .. s .. s .. s .. s .. s",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 1e3 do t[i] = s end pcall(table.concat, t)",
        "coroutine.resume(coroutine.create(function() string.pack('c2000000000', '') end))",
    };
    for (size_t i = 0; i < DIO_COUNT(grabs); i++) expect_failure(grabs[i], MEMORY_LIMIT);
    expect_failure("hoard = {} while true do hoard[#hoard + 1] = ('x'):rep(1e3):rep(100) end", MEMORY_LIMIT);
    expect_success(
        "local kept = ('x'):rep(1e3):rep(2e4) for i = 1, 100 do local garbage = kept:sub(1, 1e6 + i) end");
}

TEST(what_a_script_keeps_outside_lua_is_capped) {
    expect_failure("for i = 1, 1e6 do d.player():emit('e' .. i) end",
                   "more names of events than the limit, 4096");
    expect_failure("for i = 1, 1e6 do d.player():emit('e') end", "more events than the limit, 100000");
    expect_failure("for i = 1, 1e6 do d.after(9, print) end", "more timers wait than the limit, 100000");
    expect_failure("d.say(('x'):rep(4097))", "longer than the limit, 4096 bytes");
    DioWorld *world = stage("d.define('Gem', {touch = function() end}) d.on('start', function() for i = 1, "
                            "400 do d.spawn('Gem', 50, 0) end end)");
    steps(world, 2);
    expect_problem(world, 0, "more entities overlap than the limit, 100000 pairs");
    dio_world_destroy(world);
}

TEST(tables_are_walked_in_the_order_of_their_keys) {
    expect_success("local f, o, co = function() end, {}, coroutine.create(print) "
                   "local order = {1, 2, 10, math.maxinteger - 1, math.maxinteger, -3, 0, 0.5, '', 'B', 'a', "
                   "'a\\0', 'ab', false, true, f, o, co, type}"
                   "local t = {} for i = #order, 1, -1 do t[order[i]] = i end "
                   "local n = 0 for k, v in pairs(t) do n = n + 1 assert(v == n and k == order[n]) end "
                   "assert(n == #order)"
                   "for i = 0, #order do assert(next(t, order[i]) == order[i + 1]) end "
                   "for i = #order, 0, -1 do assert(next(t, order[i]) == order[i + 1]) end "
                   "n = 0 for k in next, t do n = n + 1 t[k] = nil t.a = nil end assert(n == #order - 1 and "
                   "next(t) == nil)"
                   "for i = 1, 50000 do t['k' .. i] = i end local last = '' "
                   "for k in next, t do assert(k > last) last = k end assert(last == 'k9999')");
}

static void expect_same(const char *script, uint64_t other_seed, bool same) {
    DioWorld *worlds[] = {stage(script), stage_with(script, (Staging){.options.seed = other_seed})};
    for (int i = 0; i < 2; i++) steps(worlds[i], 1);
    assert_true(worlds[0]->story->status.length > 0);
    assert_int_equal(strcmp(worlds[0]->story->status.bytes, worlds[1]->story->status.bytes) == 0, same);
    for (int i = 0; i < 2; i++) dio_world_destroy(worlds[i]);
}

TEST(two_runs_are_the_same) {
    const char *chance = "d.on('start', function() local a = math.random(1e9) math.randomseed() d.status(a "
                         ".. math.random()) end)";
    expect_same(chance, 0, true);
    expect_same(chance, 1, false);
    expect_same("d.on('start', function() d.status(tostring({}) .. tostring(print) .. tostring(type) .. "
                "('%s %% %5s'):format(function() end, coroutine.running())) end)",
                0, true);
    expect_same("d.on('start', function() for i = 1, 1e9 do for k in pairs{a = 1, b = 2, c = 3} do end "
                "d.status(i) end end)",
                0, true);
    expect_failure("string.format('%-20p', {})", "scripts have no %p");
}

TEST(numbers_ignore_the_locale) {
    use_foreign_locale();
    expect_success("assert(tostring(0.5) == '0.5' and ('%.1f'):format(2.5) == '2.5' and not tonumber('0,5') "
                   "and 'B' < 'a')");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(nothing_reaches_outside),
        CASE(a_finaliser_that_is_added_later_never_runs),
        CASE(require_takes_only_text_by_a_relative_path),
        CASE(an_endless_loop_is_stopped_wherever_it_is),
        CASE(a_coroutine_that_was_stopped_can_be_closed),
        CASE(many_endless_handlers_cost_a_step_three_budgets),
        CASE(the_library_is_bounded_too),
        CASE(slow_instructions_are_stopped_by_the_clock),
        CASE(so_is_a_slow_compilation),
        CASE(recursion_is_stopped),
        CASE(a_grab_for_memory_is_stopped),
        CASE(what_a_script_keeps_outside_lua_is_capped),
        CASE(tables_are_walked_in_the_order_of_their_keys),
        CASE(two_runs_are_the_same),
        CASE(numbers_ignore_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
