/* Counts a script's instructions and memory, and halts it at a limit. A halt is an error that is raised again
 * at every instruction, so nothing in Lua can catch it. */
#include "script/lua/inside.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MIB = 1 << 20,
    HOOK_PERIOD = 128,
    BYTES_AN_INSTRUCTION = 64,
    LIMIT = DIO_LUA_MEMORY_MIB * MIB,
    GARBAGE = 8 * MIB,       /* that may lie beyond the limit before it is collected */
    MOST_GRACE = 32 * MIB,   /* for the other handlers, once one has filled the memory and kept it */
    HARD_LIMIT = 3 * LIMIT,  /* within one instruction */
    LARGEST_STACK = 17 * MIB /* a million values */
};

static void on_count(lua_State *L, lua_Debug *debug);

static void count_every(lua_State *L, int instructions) {
    lua_sethook(L, on_count, LUA_MASKCOUNT, instructions);
}

static bool is_crowded(const DioLuaMeter *meter) {
    return meter->bytes > meter->allowed + GARBAGE;
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    DioScript *script = user;
    DioLuaMeter *meter = &script->meter;
    DioLuaTag *tag = block ? (DioLuaTag *)block - 1 : NULL;
    size_t held = block ? old_size + sizeof *tag : 0;
    if (size == 0) {
        meter->bytes -= held;
        free(tag);
        return NULL;
    }
    if (size > held && (size > HARD_LIMIT || meter->bytes - held + size > HARD_LIMIT)) {
        /* The stack cannot be read while it is itself being moved. */
        if (size > LARGEST_STACK) meter->refused_at = dio_lua_place(script->running);
        meter->refused = true;
        meter->left -= (int64_t)(meter->bytes / BYTES_AN_INSTRUCTION); /* for the collection that follows */
        return NULL;
    }
    tag = realloc(tag, sizeof *tag + size);
    if (!tag) return NULL;
    meter->bytes += sizeof *tag + size - held;
    if (!block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD)) {
        *tag = (DioLuaTag){++meter->objects, DIO_LUA_NO_HANDLE};
        meter->block = tag + 1;
    }
    if (size > held) meter->left -= (int64_t)((size - held) / BYTES_AN_INSTRUCTION);
    if (script->running && (meter->left < 0 || is_crowded(meter)) && lua_gethookcount(script->running) != 1)
        count_every(script->running, 1);
    return tag + 1;
}

DioLuaTag *dio_lua_tag(lua_State *L, int index) {
    union {
        const void *block;
        DioLuaTag *after;
    } object = {lua_topointer(L, index)};
    int type = lua_type(L, index);
    if (type == LUA_TTABLE) return object.after - 1;
    if (type == LUA_TTHREAD) return (DioLuaTag *)lua_getextraspace(lua_tothread(L, index)) - 1;
    if (type != LUA_TFUNCTION) return NULL;
    if (lua_iscfunction(L, index)) { /* one with no upvalues is only an address */
        if (!lua_getupvalue(L, index, 1)) return NULL;
        lua_pop(L, 1);
    }
    return object.after - 1;
}

static void begin_halt(lua_State *L, const char *what, int limit, const char *unit) {
    DioScript *script = dio_lua_script(L);
    if (script->meter.halted) return;
    script->meter.halted = true;
    script->fault = (DioLuaFault){dio_lua_place(L), "limit"};
    snprintf(script->fault.message, sizeof script->fault.message, "the script %s, %d %s", what, limit, unit);
}

static void halt_for_memory(lua_State *L) {
    enum { DEEP = 100000 };
    lua_Debug debug;
    if (lua_getstack(L, DEEP, &debug))
        begin_halt(L, "has a stack overflow: its calls fill the memory", DIO_LUA_MEMORY_MIB, "MiB");
    begin_halt(L, "needs more memory than the limit", DIO_LUA_MEMORY_MIB, "MiB");
}

/* One instruction can be slow, as when it compares two huge strings. The clock is for those alone, and is
 * read only as the second changes. */
static bool has_stalled(DioLuaMeter *meter) {
    time_t second = time(NULL);
    struct timespec used;
    if (second == meter->second || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0) return false;
    meter->second = second;
    double seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    if (meter->first_seconds == 0) meter->first_seconds = seconds;
    return seconds - meter->first_seconds > 1.5;
}

void dio_lua_check_meter(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    DioLuaMeter *meter = &script->meter;
    if (!meter->halted && is_crowded(meter)) {
        lua_gc(L, LUA_GCCOLLECT);
        if (meter->bytes > meter->allowed) halt_for_memory(L);
        meter->left -= (int64_t)(meter->bytes / BYTES_AN_INSTRUCTION);
    }
    if (meter->left < 0)
        begin_halt(L,
                   script->world ? "ran past the limit for one step" : "ran past the limit for its top level",
                   (int)(meter->budget / 1000000), "million instructions");
    if (has_stalled(meter)) begin_halt(L, "ran past the limit on time", 2, "seconds");
    if (!meter->halted) return;
    count_every(L, 1);
    lua_pushboolean(L, false);
    lua_error(L);
}

static void on_count(lua_State *L, lua_Debug *debug) {
    (void)debug;
    int period = lua_gethookcount(L);
    dio_lua_script(L)->meter.left -= period;
    dio_lua_check_meter(L);
    if (period != HOOK_PERIOD) count_every(L, HOOK_PERIOD);
}

void dio_lua_check_size(lua_State *L, double bytes) {
    if (bytes <= LIMIT) return;
    halt_for_memory(L);
    dio_lua_check_meter(L);
}

void dio_lua_note_status(lua_State *L, int status) {
    DioScript *script = dio_lua_script(L);
    DioLuaMeter *meter = &script->meter;
    if (status != LUA_ERRMEM || meter->halted) return;
    halt_for_memory(L);
    if (meter->refused_at.line) script->fault.place = meter->refused_at;
    if (!meter->refused) script->fault = (DioLuaFault){script->fault.place, "out-of-memory", "out of memory"};
}

void dio_lua_refill(DioScript *script, int64_t budget) {
    DioLuaMeter *meter = &script->meter;
    meter->budget = meter->left = budget;
    meter->halted = meter->refused = false;
    meter->refused_at.line = 0;
    meter->first_seconds = 0;
    script->running = script->lua;
    count_every(script->lua, HOOK_PERIOD);
}

void dio_lua_recover(DioScript *script) {
    DioLuaMeter *meter = &script->meter;
    if (meter->bytes > LIMIT) lua_gc(script->lua, LUA_GCCOLLECT);
    size_t kept = meter->bytes + MIB;
    meter->allowed = kept < LIMIT ? LIMIT : kept < LIMIT + MOST_GRACE ? kept : LIMIT + MOST_GRACE;
    dio_lua_refill(script, meter->budget);
}

bool dio_lua_create(DioScript *script) {
    script->meter.allowed = LIMIT;
    script->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    script->lua = script->locale ? lua_newstate(allocate, script) : NULL;
    if (script->lua) *(DioScript **)lua_getextraspace(script->lua) = script;
    return script->lua != NULL;
}
