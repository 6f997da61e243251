/* Checks what a script passes to the API, and passes back what a kind answers. */
#include "script/lua/inside.h"

#include "base/suggest.h"

enum { LONGEST_NAME = 1024 };

const char *dio_lua_check_name(lua_State *L, int index) {
    size_t length;
    const char *name = luaL_checklstring(L, index, &length);
    luaL_argcheck(L, length <= LONGEST_NAME, index, "longer than the limit, 1024 bytes");
    luaL_argcheck(L, strlen(name) == length, index, "it holds a zero byte");
    return name;
}

const char *dio_lua_copy(lua_State *L, const char *text) {
    const char *copy = dio_arena_string(&dio_lua_script(L)->arena, text, strlen(text));
    dio_lua_need(L, copy);
    return copy;
}

double dio_lua_check_number(lua_State *L, int index) {
    int is_number;
    double number = lua_tonumberx(L, index, &is_number);
    luaL_argexpected(L, is_number, index, "number");
    luaL_argcheck(L, fabs(number) <= 1e6, index, "expected a number within a million");
    return number;
}

DioVec3 dio_lua_check_vector(lua_State *L, int index, double z) {
    double x = dio_lua_check_number(L, index);
    double y = dio_lua_check_number(L, index + 1);
    return (DioVec3){x, y, lua_isnoneornil(L, index + 2) ? z : dio_lua_check_number(L, index + 2)};
}

void dio_lua_check_keys(lua_State *L, int table, const char *const *keys) {
    luaL_checktype(L, table, LUA_TTABLE);
    lua_Integer count = dio_lua_push_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, -1, i) != LUA_TSTRING)
            dio_lua_fail(L, "each value here needs a key, as in key = value");
        const char *key = lua_tostring(L, -1);
        const char *const *known = keys;
        while (*known && strcmp(*known, key) != 0) known++;
        if (!*known) dio_lua_fail_unknown(L, "key", key, dio_nearest_name(key, keys));
    }
    lua_pop(L, 1);
}

/* Of two that are as near, the first in the alphabet, whatever order the table holds them in. */
const char *dio_lua_nearest_key(lua_State *L, int table, const char *name) {
    DioSuggestion best = {.wanted = name};
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        DioSuggestion one = {.wanted = name};
        if (lua_type(L, -2) == LUA_TSTRING) dio_suggestion_offer(&one, lua_tostring(L, -2));
        if (one.best && (!best.best || one.distance < best.distance ||
                         (one.distance == best.distance && strcmp(one.best, best.best) < 0)))
            best = one;
    }
    return best.best;
}

void dio_lua_check_top_level(lua_State *L, const char *function) {
    if (dio_lua_script(L)->world)
        dio_lua_fail(L, "%s is for the script's top level, so that all a game uses is known when it loads",
                     function);
}

DioWorld *dio_lua_check_world(lua_State *L) {
    DioWorld *world = dio_lua_script(L)->world;
    if (!world)
        dio_lua_fail(L, "the top level runs before there is a world; do this in diorama.on(\"start\", ...)");
    return world;
}

int dio_lua_answer(lua_State *L, const char *function, const char *refusal) {
    enum { COST = 20 };
    dio_lua_spend(L, COST);
    lua_pushboolean(L, !refusal);
    if (!refusal) return 1;
    dio_lua_warn(L, "no-effect", "'%s' did nothing: %s", function, refusal);
    lua_pushstring(L, refusal);
    return 2;
}

const DioStagehand *dio_lua_stagehand(const DioWorld *world) {
    static const DioStagehand idle = {0};
    return world->kind->stagehand ? world->kind->stagehand : &idle;
}
