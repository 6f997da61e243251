/* The functions that the sandbox replaces, against Lua's own; contacts, against trying every pair; and the
 * annotations and the manual, against the API. */
#include "script/contacts.h"
#include "support/stages.h"

#include <lauxlib.h>
#include <lualib.h>

/* Defines `try`, which makes a random call and says what came of it. */
static const char TRIALS[] =
    "local seed = 1 local function roll(n) seed = seed * 6364136223846793005 + 1442695040888963407 return "
    "(seed >> 33) % n + 1 end "
    "local function pick(t) return t[roll(#t)] end "
    "local function join(t, n) local s = '' for _ = 2, roll(n) do s = s .. pick(t) end return s end "
    "local letters = {'a', 'a', 'b', 'B', '1', ' ', '(', ')', '-', ']', '%', '^', '\\0', '\\200'} "
    "local items = {'a', 'a', 'b', '.', '.', '*', '+', '-', '?', '(', ')', '()', '(.)', '(a*)', '^', '$', "
    "'%', '[', ']', '%a', '%D', '%s', '%w',"
    " '%p', '%u', '%l', '%x', '%c', '%G', '%1', '%2', '%0', '%b()', '%baa', '%b', '%f[%w]', '%f[^a]', '%f', "
    "'[a-c]', '[^a]', '[]]', '[%]a-]', '\\0'} "
    "local function place() return pick{false, roll(21) - 11, roll(4)} or nil end "
    "local function list() local t = {} for i = 1, roll(9) - 1 do t[i] = roll(9) end return t end "
    "local function after(t, ...) local s = '' for i = -2, 20 do s = s .. (t[i] or '_') end return s, ... "
    "end "
    "local calls = {"
    " function(s, p) return s:find(p, place(), roll(5) == 1) end, function(s, p) return s:match(p, place()) "
    "end,"
    " function(s, p) local all = '' for a, b in s:gmatch(p, place()) do all = all .. a .. '|' .. (b or '') "
    "end return all end,"
    " function(s, p) return s:gsub(p, join({'x', '%0', '%1', '%2', '%%', '%'}, 4), place()) end,"
    " function(s, p) return s:gsub(p, pick{{a = 'A', b = false, B = {}, 7}, function(a, b) return b or #(a "
    ".. '') end}) end,"
    " function() local t = list() return after(t, table.insert(t, place() or 1, 0)) end,"
    " function() local t = list() return after(t, table.insert(t, 0), table.remove(t, place())) end,"
    " function() local t = list() return after(t, table.remove(t, place())) end,"
    " function() local t = list() return after(t, table.sort(t, pick{false, function(a, b) return a > b end} "
    "or nil)) end,"
    " function() return after(table.move(list(), roll(4), roll(8), roll(5))) end,"
    " function() return table.concat(list(), ',', place(), place()) end, function() return "
    "table.unpack(list(), place(), place()) end,"
    " function(s) return s:rep(roll(4) - 2, '-'), ('%5s%%%q'):format(1, s), s:byte(1, -1) end,"
    " function(s) local f = coroutine.wrap(function(a) return xpcall(function() error(coroutine.yield(a, 1), "
    "0) end, string.upper) end)"
    "  return f(s), select(2, f(s)), pcall(f) end} "
    "local function try() local s, p = join(letters, 10), join(items, 6) local got = "
    "table.pack(pcall(pick(calls), s, p))"
    " if not got[1] then got.n = 1 end local said = ('%q %q:'):format(s, p)"
    " for i = 1, got.n do said = said .. (' %q'):format(got[i]) end return (said:gsub('[^ -~]', '?')) end ";

TEST(replaced_functions_answer_as_the_originals_do) {
    DioText script = {0};
    dio_text_print(&script,
                   "%s if not diorama then return try end d.on('step', function() d.status(try()) end)",
                   TRIALS);
    lua_State *bare = luaL_newstate();
    luaL_openlibs(bare);
    if (luaL_dostring(bare, script.bytes)) FAIL("%s", lua_tostring(bare, -1));
    DioWorld *world = stage(script.bytes);
    int answered = 0;
    for (int i = 0; i < 20000; i++, lua_settop(bare, 1)) {
        lua_pushvalue(bare, 1);
        lua_call(bare, 0, 1);
        steps(world, 1);
        expect_status(world, lua_tostring(bare, -1));
        answered += strstr(lua_tostring(bare, -1), ": true") != NULL;
    }
    assert_in_range(answered, 10000, 19500);
    dio_world_destroy(world);
    lua_close(bare);
    dio_text_release(&script);
}

TEST(a_sort_keeps_equal_values_in_order) {
    expect_success(
        "local t = {} for i = 1, 5000 do t[i] = {i % 7, i} end table.sort(t, function(a, b) return a[1] < "
        "b[1] end)"
        "for i = 2, 5000 do assert(t[i - 1][1] * 1e4 + t[i - 1][2] < t[i][1] * 1e4 + t[i][2]) end");
}

TEST(contacts_are_those_that_trying_every_pair_finds) {
    Random random = {5};
    DioContactFinder finder = {0};
    DioContacts found = {0};
    for (int round = 0; round < 60; round++) {
        double unit = pow(4, round % 10 - 3);
        finder.touchers.count = 0;
        for (int32_t i = 0; i < 300; i++) {
            DioVec3 at = {random_below(&random, 40), random_below(&random, 40),
                          random_between(&random, 0, 4)};
            DioVec3 size = {random_below(&random, 1U << random_below(&random, 7)), random_below(&random, 3),
                            1};
            at = dio_scale3(dio_sub3(at, (DioVec3){20, 20, 0}), unit);
            REQUIRE(DIO_APPEND(finder.touchers,
                               (DioToucher){{at, dio_along3(at, size, unit)}, i, i % 3 != 0, i % 5 != 0}));
        }
        REQUIRE(dio_contacts_find(&finder, &found));
        size_t count = 0;
        for (const DioToucher *all = finder.touchers.items, *a = all; a < all + 300; a++) {
            for (const DioToucher *b = all; b < all + 300; b++) {
                if (a == b || !a->listens || !b->is_felt || !dio_bounds_touch(a->bounds, b->bounds)) continue;
                REQUIRE(count < found.count && found.items[count].listener == a->entity &&
                        found.items[count].other == b->entity);
                count++;
            }
        }
        assert_true(count == found.count && count > 50);
    }
    /* A search gives up after five million comparisons, of the twenty billion pairs here. */
    finder.touchers.count = 0;
    for (int32_t i = 0; i < 200000; i++) {
        DioVec3 at = {i % 500 * 1.5, floor(i / 500.0) * 1.5, 0};
        REQUIRE(
            DIO_APPEND(finder.touchers, (DioToucher){{at, dio_add3(at, (DioVec3){1, 1, 1})}, i, true, true}));
    }
    assert_true(dio_contacts_find(&finder, &found) && found.count == 0 && !finder.gave_up);
    free(found.items);
    dio_contact_finder_release(&finder);
}

static const char *text_of(const char *path, DioArena *arena) {
    DioFile file;
    REQUIRE(!dio_file_open(&file, path));
    const DioSource *source = dio_file_load_text(&file, arena, &(DioReporter){0});
    dio_file_close(&file);
    REQUIRE(source);
    return source->text;
}

TEST(the_annotations_and_the_manual_name_exactly_the_api) {
    DioArena arena = {0};
    const char *annotations = text_of("share/lua/diorama.lua", &arena);
    DioText script = {0};
    dio_text_print(&script, "local notes, manual = [====[%s]====], [====[%s]====] local methods = {",
                   annotations, text_of("docs/lua.md", &arena));
    extern const luaL_Reg dio_lua_methods[];
    for (const luaL_Reg *method = dio_lua_methods; method->name; method++)
        dio_text_print(&script, "%s = print, ", method->name);
    dio_text_print(
        &script, "%s",
        "} local owners = {['diorama.'] = d, ['Entity:'] = methods, ['Sound:'] = d.sound('a.wav'), ['Door:'] "
        "= d.door('#a')}"
        "local named = {} for owner, name in notes:gmatch('\\nfunction (%a+[.:])(%a+)%(') do"
        " assert(type(owners[owner][name]) == 'function', name) named[owner .. name] = true end "
        "for owner, functions in pairs(owners) do for name, f in pairs(functions) do if type(f) == "
        "'function' then"
        " assert(named[owner .. name], name .. ' has no annotation')"
        " assert(manual:find('`%a+[.:]' .. name .. '%('), name .. ' is not in the manual') end end end");
    write_lua("a.wav", "RIFF");
    dio_world_destroy(stage(script.bytes));
    lua_State *bare = luaL_newstate();
    assert_int_equal(luaL_loadstring(bare, annotations), LUA_OK);
    lua_close(bare);
    dio_text_release(&script);
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(replaced_functions_answer_as_the_originals_do),
        CASE(a_sort_keeps_equal_values_in_order),
        CASE(contacts_are_those_that_trying_every_pair_finds),
        CASE(the_annotations_and_the_manual_name_exactly_the_api),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
