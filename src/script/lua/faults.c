/* Runs Lua under protection, and turns what goes wrong into diagnostics. */
#include "script/lua/inside.h"

#include "base/suggest.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_OVERRUNS = 3, MOST_PRINTED = 50, MOST_REPORTED = 1000, DEEPEST_SEARCH = 250 };

_Noreturn void dio_lua_fail(lua_State *L, const char *format, ...) {
    char message[DIO_LUA_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(L, "%s", message);
    __builtin_unreachable();
}

_Noreturn void dio_lua_fail_unknown(lua_State *L, const char *what, const char *name, const char *nearest) {
    if (nearest) dio_lua_fail(L, "unknown %s \"%.100s\"; did you mean \"%s\"?", what, name, nearest);
    dio_lua_fail(L, "unknown %s \"%.100s\"", what, name);
}

void dio_lua_need(lua_State *L, bool had_memory) {
    if (had_memory) return;
    dio_lua_note_status(L, LUA_ERRMEM);
    dio_lua_check_meter(L);
}

static DioLuaPlace place_in(const DioScript *script, const lua_Debug *debug, int line) {
    for (size_t i = 0; line > 0 && i < script->files.count; i++)
        if (strcmp(script->files.items[i].chunk, debug->source) == 0) return (DioLuaPlace){i, (uint32_t)line};
    return (DioLuaPlace){0};
}

DioLuaPlace dio_lua_place(lua_State *L) {
    lua_Debug debug;
    for (int level = 0; level < DEEPEST_SEARCH && lua_getstack(L, level, &debug); level++)
        if (lua_getinfo(L, "Sl", &debug) && debug.currentline > 0)
            return place_in(dio_lua_script(L), &debug, debug.currentline);
    return (DioLuaPlace){0};
}

/* Lua starts a message with "FILE:LINE: ". Gives what follows. */
static const char *read_place(const DioScript *script, const char *message, DioLuaPlace *place) {
    for (size_t i = 0; i < script->files.count; i++) {
        const char *name = script->files.items[i].chunk + 1;
        size_t length = strnlen(name, LUA_IDSIZE - 1);
        if (strncmp(message, name, length) != 0 || message[length] != ':') continue;
        char *end;
        unsigned long line = strtoul(message + length + 1, &end, 10);
        if (end[0] != ':' || end[1] != ' ' || line > INT32_MAX) continue;
        *place = (DioLuaPlace){i, (uint32_t)line};
        return end + 2;
    }
    return message;
}

/* The word that a message quotes, if the line has it; else the line without its indent. */
static DioSpan span_of(const DioSource *source, const DioLuaFault *fault) {
    uint32_t number = fault->place.line;
    if (!source || number == 0) return DIO_NO_SPAN;
    DioSpan line = dio_source_line(source, (number < source->line_count ? number : source->line_count) - 1);
    line.begin += (uint32_t)strspn(source->text + line.begin, " \t");
    if (strstr(fault->message, "near <eof>")) return (DioSpan){line.end, line.end};
    const char *near = strstr(fault->message, " near '");
    const char *quote = near ? near + strlen(" near ") : strpbrk(fault->message, "'\"");
    const char *end = !quote ? NULL : near ? strrchr(quote + 1, *quote) : strchr(quote + 1, *quote);
    size_t length = end ? (size_t)(end - quote - 1) : 0;
    const char *word =
        length ? memmem(source->text + line.begin, line.end - line.begin, quote + 1, length) : NULL;
    if (!word) return line;
    return (DioSpan){(uint32_t)(word - source->text), (uint32_t)(word + length - source->text)};
}

static void file_diagnostic(DioScript *script, DioSeverity severity, const DioLuaFault *fault,
                            const char *fix) {
    const DioLuaFile *file = script->files.count ? &script->files.items[fault->place.file] : NULL;
    DioReporter reporter =
        script->reporter ? dio_reporter_fork(script->reporter, NULL) : dio_story_reporter(script->world);
    reporter.file = file ? file->path : NULL;
    reporter.source = file ? file->source : NULL;
    (severity == DIO_SEVERITY_ERROR ? dio_error : dio_warning)(
        &reporter, fault->code, span_of(reporter.source, fault), "%s", fault->message);
    if (fix) dio_set_fix(&reporter, "%s", fix);
    if (script->reporter) dio_reporter_join(script->reporter, &reporter);
}

void dio_lua_report(DioScript *script, DioSeverity severity, const DioLuaFault *fault, const char *fix) {
    const uint64_t key[] = {fault->place.file, fault->place.line, severity, dio_hash_name(fault->code)};
    if (!script->reporter) {
        if (dio_keys_hold(&script->reported, key, sizeof key)) return;
        if (dio_keys_count(&script->reported) < MOST_REPORTED)
            dio_keys_add(&script->reported, key, sizeof key);
    }
    file_diagnostic(script, severity, fault, fix);
}

void dio_lua_warn(lua_State *L, const char *code, const char *format, ...) {
    DioLuaFault fault = {dio_lua_place(L), code};
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);
    dio_lua_report(dio_lua_script(L), DIO_SEVERITY_WARNING, &fault, NULL);
}

int dio_lua_print(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    if (script->printed > MOST_PRINTED) return 0;
    DioLuaFault note = {dio_lua_place(L), "print"};
    for (int i = 1, count = lua_gettop(L); i <= count; i++, lua_pop(L, 1)) {
        size_t used = strlen(note.message);
        snprintf(note.message + used, sizeof note.message - used, "%s%.500s", i > 1 ? " " : "",
                 dio_lua_push_text(L, i, NULL));
    }
    if (script->printed++ == MOST_PRINTED)
        snprintf(note.message, sizeof note.message, "print has reached its limit, %d lines", MOST_PRINTED);
    file_diagnostic(script, DIO_SEVERITY_WARNING, &note, NULL);
    return 0;
}

/* Helps with "attempt to call a nil value (global 'pritn')" and its like. */
static void add_hint(lua_State *L, DioLuaFault *fault) {
    static const char *const absent[] = {"io",       "os",     "debug", "package",        "load",
                                         "loadfile", "dofile", "warn",  "collectgarbage", "dump"};
    char sort[8];
    char name[64];
    const char *tail = strstr(fault->message, "a nil value (");
    if (!tail || sscanf(tail, "a nil value (%7s '%63[^']", sort, name) != 2) return;
    size_t used = strlen(fault->message);
    char *end = fault->message + used;
    for (size_t i = 0; i < DIO_COUNT(absent); i++) {
        if (strcmp(name, absent[i]) != 0) continue;
        snprintf(end, sizeof fault->message - used, "; scripts have no %s", name);
        return;
    }
    if (strcmp(sort, "method") == 0) {
        dio_lua_push_table(L, DIO_LUA_METHODS);
    } else if (strcmp(sort, "global") == 0) {
        lua_pushglobaltable(L);
    } else {
        return;
    }
    const char *nearest = dio_lua_nearest_key(L, -1, name);
    if (nearest && strcmp(nearest, name) != 0)
        snprintf(end, sizeof fault->message - used, "; did you mean \"%s\"?", nearest);
}

static const char *push_message(lua_State *L) {
    if (lua_isstring(L, 1)) return lua_tostring(L, 1);
    return lua_pushfstring(L, "error was called with a %s", luaL_typename(L, 1));
}

static int describe_error(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    DioLuaFault *fault = &script->fault;
    if (script->meter.halted) return 1;
    *fault = (DioLuaFault){dio_lua_place(L), "script"};
    snprintf(fault->message, sizeof fault->message, "%.500s",
             read_place(script, push_message(L), &fault->place));
    if (strstr(fault->message, " near ")) fault->code = "syntax";
    add_hint(L, fault);
    return 1;
}

int dio_lua_add_place(lua_State *L) {
    const DioScript *script = dio_lua_script(L);
    DioLuaPlace place = dio_lua_place(L);
    if (script->meter.halted || place.line == 0) return 1;
    const char *message = push_message(L);
    const char *name = script->files.items[place.file].chunk + 1;
    if (read_place(script, message, &place) == message)
        lua_pushfstring(L, "%s:%d: %s", lua_pushlstring(L, name, strnlen(name, LUA_IDSIZE - 1)),
                        (int)place.line, message);
    return 1;
}

/* Leaves the script's fault set, and the error on the stack, if it fails. */
static bool protect(lua_State *L, int argument_count, int describer) {
    DioScript *script = dio_lua_script(L);
    int status = lua_pcall(L, argument_count, 0, describer);
    dio_lua_note_status(L, status);
    if (status == LUA_ERRERR && !script->meter.halted)
        script->fault = (DioLuaFault){{0}, "limit", "calls nest deeper than the limit"};
    return status == LUA_OK && !script->meter.halted;
}

bool dio_lua_enter(DioScript *script, lua_CFunction function, void *argument) {
    lua_State *L = script->lua;
    locale_t outer = uselocale(script->locale);
    dio_lua_refill(script, script->world ? DIO_LUA_STEP_BUDGET : DIO_LUA_TOP_BUDGET);
    script->depth = script->overruns = 0;
    lua_pushcfunction(L, describe_error);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, argument);
    bool succeeded = protect(L, 1, 1);
    lua_settop(L, 0);
    if (!succeeded) dio_lua_report(script, DIO_SEVERITY_ERROR, &script->fault, NULL);
    uselocale(outer);
    return succeeded;
}

static bool is_broken(lua_State *L, int function) {
    dio_lua_push_table(L, DIO_LUA_BROKEN);
    lua_pushvalue(L, function);
    bool broken = lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    return broken;
}

static void switch_off(lua_State *L, int function) {
    DioScript *script = dio_lua_script(L);
    if (script->fault.place.line == 0) {
        lua_Debug debug;
        lua_pushvalue(L, function);
        lua_getinfo(L, ">S", &debug);
        script->fault.place = place_in(script, &debug, debug.linedefined);
    }
    dio_lua_report(script, DIO_SEVERITY_ERROR, &script->fault,
                   "this handler is switched off until the world is loaded again");
    if (script->meter.halted && script->depth == 0) {
        script->overruns++;
        dio_lua_recover(script);
    }
    script->has_broken = true;
    dio_lua_push_table(L, DIO_LUA_BROKEN);
    lua_pushvalue(L, function);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    if (script->meter.halted) dio_lua_check_meter(L); /* on through the handler that called this one */
}

void dio_lua_call_handler(lua_State *L, int argument_count) {
    DioScript *script = dio_lua_script(L);
    int function = lua_gettop(L);
    if (script->overruns < MOST_OVERRUNS && !(script->has_broken && is_broken(L, function))) {
        lua_pushcfunction(L, describe_error);
        lua_pushvalue(L, function);
        for (int i = argument_count; i > 0; i--) lua_pushvalue(L, function - i);
        script->depth++;
        bool succeeded = protect(L, argument_count, function + 1);
        script->depth--;
        if (!succeeded) switch_off(L, function);
    }
    lua_settop(L, function - 1);
}
