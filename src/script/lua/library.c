/* Lua's own library, less what reaches outside, and with what could outrun a limit or differ between runs
 * replaced. */
#include "script/lua/inside.h"

#include <lualib.h>

enum {
    BYTES_AN_INSTRUCTION = 4,
    RESUME_COST = 128 /* what a new thread can run before it is first counted */
};

/* For a function that may read the whole of its strings. */
static int call_scanning(lua_State *L) {
    for (int i = lua_gettop(L); i > 0; i--)
        dio_lua_spend(L, 1 + (lua_type(L, i) == LUA_TSTRING ? lua_rawlen(L, i) / BYTES_AN_INSTRUCTION : 0));
    return dio_lua_call_original(L);
}

/* For one whose work is in step with how many values it gives. */
static int call_listing(lua_State *L) {
    int count = dio_lua_call_original(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    dio_lua_spend(L, (uint64_t)count);
    return count;
}

static bool shows_address(lua_State *L, int index) {
    if (lua_type(L, index) < LUA_TTABLE) return false;
    if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

const char *dio_lua_push_text(lua_State *L, int index, size_t *length) {
    if (!shows_address(L, index)) return luaL_tolstring(L, index, length);
    const DioLuaTag *tag = dio_lua_tag(L, index);
    lua_pushfstring(L, tag ? "%s: #%I" : "%s: built in", luaL_typename(L, index),
                    (lua_Integer)(tag ? tag->serial : 0));
    return lua_tolstring(L, -1, length);
}

static int tostring(lua_State *L) {
    luaL_checkany(L, 1);
    dio_lua_push_text(L, 1, NULL);
    return 1;
}

static int format(lua_State *L) {
    size_t length;
    const char *at = luaL_checklstring(L, 1, &length);
    const char *end = at + length;
    for (int argument = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        if (*++at == '%') continue;
        at += strspn(at, "-+ #0123456789.");
        if (at == end) break;
        if (*at == 'p') dio_lua_fail(L, "scripts have no %%p, because addresses differ from run to run");
        if (*at == 's' && argument <= lua_gettop(L) && lua_type(L, argument) >= LUA_TTABLE) {
            dio_lua_push_text(L, argument, NULL);
            lua_replace(L, argument);
        }
        argument++;
    }
    return call_scanning(L);
}

static int repeat(lua_State *L) {
    size_t length;
    size_t gap;
    luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &gap);
    if (count > 0) {
        dio_lua_check_size(L, (double)count * (double)(length + gap));
        dio_lua_spend(L, (uint64_t)count / BYTES_AN_INSTRUCTION);
    }
    return dio_lua_call_original(L);
}

/* Finalisers run with the count of instructions off, and weak tables show when the collector ran. */
static int setmetatable(lua_State *L) {
    static const char *const refused[] = {"__gc", "__mode"};
    for (size_t i = 0; lua_istable(L, 2) && i < DIO_COUNT(refused); i++, lua_pop(L, 1)) {
        lua_pushstring(L, refused[i]);
        if (lua_rawget(L, 2) != LUA_TNIL)
            dio_lua_fail(L, "scripts have no %s, because what it does differs from run to run", refused[i]);
    }
    return dio_lua_call_original(L);
}

/* Under the results lie `true` and as many other values as `skipped`. */
static int finish_protected(lua_State *L, int status, lua_KContext skipped) {
    dio_lua_note_status(L, status);
    if (dio_lua_script(L)->meter.halted) {
        lua_settop(L, 0);
        dio_lua_check_meter(L);
    }
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(L) - (int)skipped;
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    return 2;
}

static int pcall(lua_State *L) {
    enum { COST = 20 };
    luaL_checkany(L, 1);
    dio_lua_spend(L, COST);
    lua_pushboolean(L, true);
    lua_insert(L, 1);
    return finish_protected(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, 0, finish_protected), 0);
}

/* An error that the count raises reaches its handler with the count off. */
static int handle_unless_halted(lua_State *L) {
    if (dio_lua_script(L)->meter.halted) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    int argument_count = lua_gettop(L) - 2;
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_halted, 1);
    lua_replace(L, 2);
    lua_pushboolean(L, true);
    lua_pushvalue(L, 1);
    lua_rotate(L, 3, 2);
    return finish_protected(L, lua_pcallk(L, argument_count, LUA_MULTRET, 2, 2, finish_protected), 2);
}

static int finish_body(lua_State *L, int status, lua_KContext unused) {
    (void)unused;
    dio_lua_note_status(L, status);
    return status == LUA_OK || status == LUA_YIELD ? lua_gettop(L) : lua_error(L);
}

/* A coroutine that the count had killed would close its variables with the count off, so it catches its own
 * errors first. */
static int run_body(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return finish_body(L, lua_pcallk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, 0, finish_body), 0);
}

static int create(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, run_body, 1);
    return dio_lua_call_original(L);
}

/* For resume and close. They are protected so that `running` is put back whatever happens. */
static int switch_thread(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    luaL_checktype(L, 1, LUA_TTHREAD);
    dio_lua_spend(L, RESUME_COST);
    script->running = lua_tothread(L, 1);
    lua_pushvalue(L, 1); /* it must outlive the call */
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, 2);
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    script->running = L;
    dio_lua_note_status(L, status);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    dio_lua_check_meter(L);
    return status == LUA_OK ? lua_gettop(L) - 1 : lua_error(L);
}

static int resume_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    int count = switch_thread(L);
    return lua_toboolean(L, -count) ? count - 1 : lua_error(L);
}

/* Its upvalues are the originals of create and resume. */
static int wrap(lua_State *L) {
    create(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, -2);
    lua_pushcclosure(L, resume_wrapped, 2);
    return 1;
}

/* Replaces functions of the table on top of the stack. */
static void replace(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
}

static void erase(lua_State *L, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, -2, name);
}

static void open_base(lua_State *L) {
    static const char *const absent[] = {"load", "loadfile", "dofile", "collectgarbage", "warn"};
    static const luaL_Reg functions[] = {{"tostring", tostring},
                                         {"tonumber", call_scanning},
                                         {"pcall", pcall},
                                         {"xpcall", xpcall},
                                         {"print", dio_lua_print},
                                         {"require", dio_lua_require},
                                         {"setmetatable", setmetatable},
                                         {0}};
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    for (size_t i = 0; i < DIO_COUNT(absent); i++) erase(L, absent[i]);
    replace(L, functions);
    replace(L, dio_lua_order_functions);
}

static void open_coroutines(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"create", create}, {"resume", switch_thread}, {"close", switch_thread}, {0}};
    luaL_requiref(L, LUA_COLIBNAME, luaopen_coroutine, true);
    lua_getfield(L, -1, "create");
    lua_getfield(L, -2, "resume");
    lua_pushcclosure(L, wrap, 2);
    lua_setfield(L, -2, "wrap");
    replace(L, functions);
}

static void open_text(lua_State *L) {
    static const luaL_Reg strings[] = {{"format", format},
                                       {"rep", repeat},
                                       {"byte", call_listing},
                                       {"pack", call_scanning},
                                       {"unpack", call_listing},
                                       {"packsize", call_scanning},
                                       {0}};
    static const luaL_Reg unicode[] = {
        {"len", call_scanning}, {"offset", call_scanning}, {"codepoint", call_listing}, {0}};
    luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
    erase(L, "dump");
    replace(L, strings);
    replace(L, dio_lua_pattern_functions);
    luaL_requiref(L, LUA_UTF8LIBNAME, luaopen_utf8, true);
    replace(L, unicode);
}

/* With no seed, Lua's own would take the time of day. */
static int randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) lua_pushinteger(L, (lua_Integer)dio_random_bits(&dio_lua_script(L)->random));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 2);
    return 2;
}

static void open_math(lua_State *L) {
    static const luaL_Reg functions[] = {{"randomseed", randomseed}, {0}};
    luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
    replace(L, functions);
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
}

void dio_lua_open_library(lua_State *L) {
    int top = lua_gettop(L);
    open_base(L);
    open_coroutines(L);
    open_text(L);
    open_math(L);
    luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, true);
    replace(L, dio_lua_table_functions);
    lua_settop(L, top);
}
