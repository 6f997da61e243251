/* Runs a script's files, each once. */
#include "script/lua/inside.h"

enum { DEEPEST = 32, MOST_FILES = 1000 };

typedef struct DioLuaRequire {
    size_t file;
    int depth;
    const struct DioLuaRequire *outer;
} DioLuaRequire;

const char *dio_lua_from_world(lua_State *L, const char *name) {
    const char *file = dio_lua_script(L)->files.items[dio_lua_place(L).file].chunk + 1;
    const char *slash = strrchr(file, '/');
    lua_pushlstring(L, file, slash ? (size_t)(slash + 1 - file) : 0);
    lua_pushstring(L, name);
    lua_concat(L, 2);
    return lua_tostring(L, -1);
}

static size_t add_file(lua_State *L, const char *path, const char *name) {
    DioScript *script = dio_lua_script(L);
    if (script->files.count == MOST_FILES)
        dio_lua_fail(L, "a script has more files than the limit, %d", MOST_FILES);
    DioLuaFile file = {dio_lua_copy(L, path), dio_arena_print(&script->arena, "=%s", name), NULL, LUA_NOREF};
    dio_lua_need(L, file.chunk && DIO_RESERVE(script->files, script->files.count + 1));
    const char *problem;
    dio_arena_release(&script->scratch);
    DioBytes bytes = dio_store_bytes(&script->store, path, &script->scratch, &problem);
    if (!problem) file.source = dio_source_create(&script->arena, bytes.data, bytes.size);
    if (file.source && file.source->text[0] == LUA_SIGNATURE[0])
        problem = "it is compiled Lua, and only text is run";
    if (!problem || script->files.count == 0) script->files.items[script->files.count++] = file;
    if (problem) dio_lua_fail(L, "cannot read \"%s\": %s", name, problem);
    dio_lua_need(L, file.source);
    dio_lua_spend(L, bytes.size);
    return script->files.count - 1;
}

/* A little at a time, since the compiler is not counted and can take far longer than its text suggests. */
static const char *read_part(lua_State *L, void *context, size_t *size) {
    enum { PART = 256 };
    DioBytes *unread = context;
    dio_lua_check_meter(L);
    *size = unread->size < PART ? unread->size : PART;
    const uint8_t *line_end = memchr(unread->data, '\n', *size);
    if (line_end)
        *size = (size_t)(line_end + 1 - unread->data); /* so that the line it has reached is known */
    *unread = (DioBytes){unread->data + *size, unread->size - *size};
    return (const char *)unread->data - *size;
}

void dio_lua_run_file(lua_State *L, const char *path, const char *name) {
    DioScript *script = dio_lua_script(L);
    DioLuaRequire link = {add_file(L, path, name), 0, script->requiring};
    const DioLuaFile *file = &script->files.items[link.file];
    link.depth = link.outer ? link.outer->depth + 1 : 0;
    DioBytes unread = {(const uint8_t *)file->source->text, file->source->size};
    lua_pushcfunction(L, dio_lua_add_place);
    int status = lua_load(L, read_part, &unread, file->chunk, "t");
    dio_lua_need(L, status != LUA_ERRMEM);
    /* The compiler gives no place for this. */
    if (status != LUA_OK && lua_type(L, -1) == LUA_TSTRING &&
        strcmp(lua_tostring(L, -1), "C stack overflow") == 0)
        lua_pushfstring(
            L, "%s:%d: this is nested deeper than Lua's limit, about 200", name,
            (int)dio_source_line_at(file->source, file->source->size - (uint32_t)unread.size - 1) + 1);
    if (status != LUA_OK) lua_error(L);
    script->requiring = &link;
    status = lua_pcall(L, 0, 1, -2);
    script->requiring = link.outer;
    dio_lua_note_status(L, status);
    if (status != LUA_OK) lua_error(L);
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    int value = dio_lua_keep(L);
    script->files.items[link.file].value = value;
}

static void add_chain(const DioScript *script, const DioLuaRequire *link, luaL_Buffer *chain) {
    if (!link) return;
    add_chain(script, link->outer, chain);
    luaL_addstring(chain, script->files.items[link->file].chunk + 1);
    luaL_addstring(chain, " -> ");
}

_Noreturn static void fail_unfinished(lua_State *L, size_t file) {
    const DioScript *script = dio_lua_script(L);
    const char *name = script->files.items[file].chunk + 1;
    const DioLuaRequire *link = script->requiring;
    while (link && link->file != file) link = link->outer;
    if (!link) dio_lua_fail(L, "\"%s\" has already failed to load", name);
    luaL_Buffer chain;
    luaL_buffinit(L, &chain);
    add_chain(script, script->requiring, &chain);
    luaL_pushresult(&chain);
    dio_lua_fail(L, "these files require each other: %s%s", lua_tostring(L, -1), name);
}

/* "story", "../story", "story.lua", or "parts.story" for "parts/story". */
static const char *push_file_name(lua_State *L, const char *name) {
    if (dio_ends_with_ignoring_case(name, ".lua")) return lua_pushstring(L, name);
    return lua_pushfstring(L, "%s.lua", strpbrk(name, "/\\") ? name : luaL_gsub(L, name, ".", "/"));
}

int dio_lua_require(lua_State *L) {
    enum { COST = 5000 };
    DioScript *script = dio_lua_script(L);
    const char *name = luaL_gsub(L, push_file_name(L, dio_lua_check_name(L, 1)), "\\", "/");
    dio_lua_check_top_level(L, "require");
    dio_lua_spend(L, COST);
    if (name[0] == '/' || strchr(name, ':'))
        dio_lua_fail(L, "require takes a path from this file's folder, not \"%s\"", lua_tostring(L, 1));
    const char *path =
        dio_store_locate(&script->store, script->files.items[dio_lua_place(L).file].path, name);
    dio_lua_need(L, !script->arena.failed);
    if (!path)
        dio_lua_fail(L, "cannot find \"%s\": there is no %s beside this file", lua_tostring(L, 1), name);
    for (size_t i = 0; i < script->files.count; i++) {
        const DioLuaFile *file = &script->files.items[i];
        if (strcmp(file->path, path) != 0 && !dio_is_same_file(file->path, path)) continue;
        if (file->value == LUA_NOREF) fail_unfinished(L, i);
        dio_lua_push(L, file->value);
        return 1;
    }
    if (script->requiring && script->requiring->depth == DEEPEST)
        dio_lua_fail(L, "files require files deeper than the limit, %d", DEEPEST);
    dio_lua_run_file(L, path, dio_lua_from_world(L, name));
    return 1;
}
