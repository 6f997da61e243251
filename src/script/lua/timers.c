/* Functions that wait for a step. Those due together run in the order in which they were set. */
#include "script/lua/inside.h"

enum { MOST_TIMERS = 100000 };

static bool is_before(DioLuaTimer a, DioLuaTimer b) {
    return a.step != b.step ? a.step < b.step : a.order < b.order;
}

int dio_lua_after(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    const DioWorld *world = dio_lua_check_world(L);
    double seconds = dio_lua_check_number(L, 1);
    luaL_argcheck(L, seconds >= 0, 1, "the time cannot be negative");
    luaL_checktype(L, 2, LUA_TFUNCTION);
    if (script->timers.count == MOST_TIMERS)
        dio_lua_fail(L, "more timers wait than the limit, %d", MOST_TIMERS);
    dio_lua_need(L, DIO_RESERVE(script->timers, script->timers.count + 1));
    lua_settop(L, 2);
    double steps = dio_max(1, ceil(seconds / world->step_seconds - 1e-6));
    DioLuaTimer timer = {world->step + (uint64_t)steps, script->timers_made++, dio_lua_keep(L)};
    DioLuaTimer *heap = script->timers.items;
    size_t at = script->timers.count++;
    for (; at > 0 && is_before(timer, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = timer;
    return 0;
}

static int take_first(DioScript *script) {
    DioLuaTimer *heap = script->timers.items;
    int function = heap[0].function;
    size_t count = --script->timers.count;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], heap[count])) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return function;
}

void dio_lua_run_timers(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    while (script->timers.count && script->timers.items[0].step <= script->world->step) {
        int function = take_first(script);
        dio_lua_push(L, function);
        dio_lua_drop(L, function);
        dio_lua_call_handler(L, 0);
    }
}

void dio_lua_clear_timers(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    while (script->timers.count) dio_lua_drop(L, script->timers.items[--script->timers.count].function);
}
