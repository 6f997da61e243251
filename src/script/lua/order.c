/* Lua walks a table in an order that changes from run to run. These walk it in the order of its keys: 1, 2, 3
 * and so on, other numbers, strings by their bytes, false, true, then objects in the order they were made. */
#include "script/lua/inside.h"

#include <stdlib.h>

typedef enum Rank { COUNTING, NUMBER, STRING, BOOLEAN, OBJECT, BUILT_IN } Rank;
enum { COST_A_KEY = 10, POSITION = 0 /* where a list of keys keeps the index of the last one given */ };

typedef struct Key {
    Rank rank;
    double number;
    lua_Integer whole; /* or a string's length */
    const char *text;
    lua_Integer source;
} Key;

static Key key_at(lua_State *L, int index) {
    size_t length;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        lua_Integer whole = lua_tointeger(L, index);
        return (Key){whole > 0 ? COUNTING : NUMBER, lua_tonumber(L, index), whole};
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        return (Key){STRING, 0, (lua_Integer)length, text};
    }
    case LUA_TBOOLEAN: return (Key){BOOLEAN, 0, lua_toboolean(L, index)};
    default: {
        const DioLuaTag *tag = dio_lua_tag(L, index);
        return tag ? (Key){OBJECT, 0, tag->serial} : (Key){BUILT_IN, 0, (intptr_t)lua_topointer(L, index)};
    }
    }
}

static int compare(const void *first, const void *second) {
    const Key *a = first;
    const Key *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    int bytes = a->text && b->text
                    ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole))
                    : 0;
    return bytes ? bytes : (a->whole > b->whole) - (a->whole < b->whole);
}

/* As lua_next, but it passes over the methods that an entity's handle has gathered. */
static bool find_next(lua_State *L, int table) {
    while (lua_next(L, table)) {
        if (!lua_iscfunction(L, -1) || dio_lua_tag(L, table)->entity == DIO_LUA_NO_HANDLE ||
            lua_type(L, -2) != LUA_TSTRING || !dio_lua_is_reserved(L, lua_tostring(L, -2)))
            return true;
        lua_pop(L, 1);
    }
    return false;
}

lua_Integer dio_lua_push_keys(lua_State *L, int table) {
    table = lua_absindex(L, table);
    lua_Integer count = 0;
    bool is_sorted = true;
    Key last = {COUNTING};
    lua_createtable(L, 4, 1);
    for (lua_pushnil(L); find_next(L, table);) {
        Key key = key_at(L, -2);
        is_sorted = is_sorted && compare(&last, &key) < 0;
        last = key;
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, ++count);
    }
    dio_lua_spend(L, (uint64_t)count * COST_A_KEY);
    if (is_sorted) return count;
    /* Nothing that is counted may differ with the order found, so this takes none of Lua's memory. */
    DioScript *script = dio_lua_script(L);
    dio_lua_need(L, DIO_RESERVE(script->sorting, (size_t)count * sizeof(Key)));
    Key *keys = (void *)script->sorting.items;
    for (lua_Integer i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].source = i;
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);
    for (lua_Integer start = 0; start < count; start++) { /* each cycle of the permutation, in place */
        lua_Integer at = start;
        lua_rawgeti(L, -1, start + 1);
        for (lua_Integer from; (from = keys[at].source) != start && from != at; at = from) {
            lua_rawgeti(L, -2, from + 1);
            lua_rawseti(L, -3, at + 1);
            keys[at].source = at;
        }
        keys[at].source = at;
        lua_rawseti(L, -2, at + 1);
    }
    return count;
}

/* Pushes the first key after `position` that the table still has, and its value. Gives its position, or 0. */
static lua_Integer push_following(lua_State *L, int table, int keys, lua_Integer position) {
    while (lua_rawgeti(L, keys, ++position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) return position;
        lua_pop(L, 2);
    }
    return 0;
}

static int walk(lua_State *L) {
    lua_Integer position =
        push_following(L, lua_upvalueindex(1), lua_upvalueindex(2), lua_tointeger(L, lua_upvalueindex(3)));
    if (!position) return 1;
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    return 2;
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    dio_lua_push_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, walk, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int push_first(lua_State *L) {
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, 1, 1) != LUA_TNIL) return 2;
    Key least = {0};
    uint64_t count = 0;
    for (lua_pushnil(L); find_next(L, 1); lua_pop(L, 1)) {
        Key key = key_at(L, -2);
        if (count++ && compare(&key, &least) >= 0) continue;
        least = key;
        lua_copy(L, -2, -4);
        lua_copy(L, -1, -3);
    }
    dio_lua_spend(L, count);
    return count ? 2 : 1;
}

/* A walk's sorted keys are kept from one call to the next, so that the whole of it takes n log n. */
static int next(lua_State *L) {
    enum { TABLE = 1, KEY, WALKS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    dio_lua_push_table(L, DIO_LUA_WALKS);
    lua_pushvalue(L, TABLE);
    lua_Integer position = 0;
    if (lua_rawget(L, WALKS) == LUA_TTABLE) {
        lua_rawgeti(L, KEYS, POSITION);
        lua_rawgeti(L, KEYS, lua_tointeger(L, -1));
        if (lua_rawequal(L, -1, KEY)) position = lua_tointeger(L, -2);
    }
    if (!position && !lua_isnil(L, KEY)) {
        lua_settop(L, WALKS);
        Key given = key_at(L, KEY);
        for (lua_Integer count = dio_lua_push_keys(L, TABLE); position < count; position++, lua_pop(L, 1)) {
            lua_rawgeti(L, KEYS, position + 1);
            Key key = key_at(L, -1);
            if (compare(&key, &given) > 0) break;
        }
    }
    position = lua_isnil(L, KEY) ? 0 : push_following(L, TABLE, KEYS, position);
    lua_pushvalue(L, TABLE);
    if (position) {
        lua_pushinteger(L, position);
        lua_rawseti(L, KEYS, POSITION);
        lua_pushvalue(L, KEYS);
    } else {
        lua_pushnil(L);
    }
    lua_rawset(L, WALKS);
    return lua_isnil(L, KEY) ? push_first(L) : position ? 2 : 1;
}

const luaL_Reg dio_lua_order_functions[] = {{"pairs", pairs}, {"next", next}, {0}};
