/* The table library, with its work counted. A length is asked for once, since __len may answer anything. */
#include "script/lua/inside.h"

static lua_Integer length_of(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    return luaL_len(L, 1);
}

/* How many tables one access to this one may pass through. */
static uint64_t depth_of(lua_State *L, int index, const char *event) {
    enum { LONGEST_CHAIN = 2000 }; /* Lua's own limit */
    uint64_t depth = 1;
    lua_pushvalue(L, index);
    for (; depth < LONGEST_CHAIN && luaL_getmetafield(L, -1, event) != LUA_TNIL; depth++) lua_replace(L, -2);
    lua_pop(L, 1);
    return depth;
}

static void spend_on_range(lua_State *L, lua_Integer first, lua_Integer last, int target) {
    if (first >= last) return;
    lua_Unsigned count = (lua_Unsigned)last - (lua_Unsigned)first;
    dio_lua_spend(L, count > INT32_MAX
                         ? count
                         : count * (depth_of(L, 1, "__index") + depth_of(L, target, "__newindex") - 1));
}

/* Its range is the arguments `first` and `first` + 1, which it fills in. */
static int call_on_range(lua_State *L, int first) {
    lua_Integer from = luaL_optinteger(L, first, 1);
    lua_Integer to = lua_isnoneornil(L, first + 1) ? length_of(L) : luaL_checkinteger(L, first + 1);
    spend_on_range(L, from, to, 1);
    lua_settop(L, first - 1);
    lua_pushinteger(L, from);
    lua_pushinteger(L, to);
    return dio_lua_call_original(L);
}

static int concat(lua_State *L) {
    return call_on_range(L, 3);
}

static int unpack(lua_State *L) {
    return call_on_range(L, 2);
}

static int move(lua_State *L) {
    spend_on_range(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3), lua_isnoneornil(L, 5) ? 1 : 5);
    return dio_lua_call_original(L);
}

static int insert(lua_State *L) {
    lua_Integer end = luaL_intop(+, length_of(L), 1);
    if (lua_gettop(L) != 2 && lua_gettop(L) != 3) dio_lua_fail(L, "wrong number of arguments to 'insert'");
    lua_Integer at = lua_gettop(L) == 3 ? luaL_checkinteger(L, 2) : end;
    luaL_argcheck(L, at == end || (at >= 1 && at < end), 2, "position out of bounds");
    spend_on_range(L, at, end, 1);
    for (; end > at; end--) {
        lua_geti(L, 1, end - 1);
        lua_seti(L, 1, end);
    }
    lua_seti(L, 1, at);
    return 0;
}

static int remove_item(lua_State *L) {
    lua_Integer last = length_of(L);
    lua_Integer at = luaL_optinteger(L, 2, last);
    luaL_argcheck(L, at == last || (at >= 1 && at - 1 <= last), 2, "position out of bounds");
    spend_on_range(L, at, last, 1);
    lua_geti(L, 1, at);
    for (; at < last; at++) {
        lua_geti(L, 1, at + 1);
        lua_seti(L, 1, at);
    }
    lua_pushnil(L);
    lua_seti(L, 1, at);
    return 1;
}

enum { LIST = 1, ORDER, FROM, TO }; /* on the stack while sorting */

/* Whether the value on top of the stack goes before the one under it. */
static bool goes_first(lua_State *L) {
    dio_lua_spend(L, 2 + (lua_type(L, -1) == LUA_TSTRING ? lua_rawlen(L, -1) / 16 : 0));
    if (lua_isnil(L, ORDER)) return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, ORDER);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end) {
    for (lua_Integer left = start, right = middle, at = start; at < end; at++) {
        lua_rawgeti(L, FROM, left);
        lua_rawgeti(L, FROM, right);
        bool takes_right = left == middle || (right < end && goes_first(L));
        lua_remove(L, takes_right ? -2 : -1);
        lua_rawseti(L, TO, at);
        ++*(takes_right ? &right : &left);
    }
}

/* A merge sort, which keeps equal values in order. Lua's own picks pivots by the clock. */
static int sort(lua_State *L) {
    lua_Integer count = length_of(L);
    if (!lua_isnoneornil(L, ORDER)) luaL_checktype(L, ORDER, LUA_TFUNCTION);
    if (count < 2) return 0;
    spend_on_range(L, 0, count, 1);
    lua_settop(L, ORDER);
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    for (lua_Integer run = 1, end = count + 1; run < count; run *= 2, lua_insert(L, FROM))
        for (lua_Integer start = 1; start < end; start += 2 * run)
            merge(L, start, start + run < end ? start + run : end,
                  start + 2 * run < end ? start + 2 * run : end);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

const luaL_Reg dio_lua_table_functions[] = {{"concat", concat},
                                            {"unpack", unpack},
                                            {"move", move},
                                            {"insert", insert},
                                            {"remove", remove_item},
                                            {"sort", sort},
                                            {0}};
