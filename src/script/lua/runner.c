/* A script's life: declared, attached to its world, and closed. */
#include "script/lua/inside.h"

#include <stdlib.h>

static int index_api(lua_State *L) {
    const char *name = dio_lua_push_text(L, 2, NULL);
    dio_lua_spend(L, 1000);
    dio_lua_fail_unknown(L, "function", name, dio_lua_nearest_key(L, 1, name));
}

static void make_tables(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    for (int i = 0; i < DIO_LUA_TABLE_COUNT; i++) {
        lua_newtable(L);
        if (lua_topointer(L, -1) != script->meter.block)
            dio_lua_fail(L, "this build of Lua lays out its tables in a way that Diorama does not know");
        if (i == DIO_LUA_BROKEN || i == DIO_LUA_WALKS || i == DIO_LUA_LAST_PLACES) {
            lua_createtable(L, 0, 1);
            lua_pushliteral(L, "k");
            lua_setfield(L, -2, "__mode");
            lua_setmetatable(L, -2);
        }
        script->tables[i] = dio_lua_keep(L);
    }
}

static void open_api(lua_State *L) {
    dio_lua_push_table(L, DIO_LUA_API);
    luaL_setfuncs(L, dio_lua_declarations, 0);
    luaL_setfuncs(L, dio_lua_stage_functions, 0);
    luaL_setfuncs(L, dio_lua_save_functions, 0);
    lua_newtable(L);
    lua_setfield(L, -2, "state");
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, index_api);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, "diorama");
}

static int run_top_level(lua_State *L) {
    const char *path = *(const char **)lua_touserdata(L, 1);
    make_tables(L);
    dio_lua_open_library(L);
    dio_lua_open_handles(L);
    open_api(L);
    dio_lua_run_file(L, path, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return 0;
}

DioScript *dio_script_declare(DioLoad *load, const char *path) {
    DioScript *script = calloc(1, sizeof *script);
    const char *saves = load->options.saves;
    if (script && saves) script->saves = dio_arena_string(&script->arena, saves, strlen(saves));
    if (!script || script->arena.failed || !dio_lua_create(script)) {
        dio_report_out_of_memory(load->reporter);
        dio_script_close(script);
        return NULL;
    }
    script->random.state = load->options.seed;
    script->reporter = load->reporter;
    script->store = (DioStore){.arena = &script->arena, .finder.watch = load->watch};
    size_t errors = load->reporter->error_count;
    bool declared = dio_lua_enter(script, run_top_level, &path) && load->reporter->error_count == errors;
    dio_store_release(&script->store);
    script->reporter = NULL;
    if (!declared) {
        dio_script_close(script);
        return NULL;
    }
    load->breeds = script->breeds.items;
    load->breed_count = script->breeds.count;
    return script;
}

static int meet_world(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    DioWorld *world = script->world;
    script->first_sound = world->sounds.count;
    for (size_t i = 0; i < script->sounds.count; i++)
        dio_lua_need(L, DIO_APPEND(world->sounds, script->sounds.items[i]));
    dio_lua_need(L, dio_world_add_system(world, DIO_PRIORITY_SCRIPT, dio_lua_step));
    dio_lua_read_news(L);
    return 0;
}

bool dio_script_attach(DioScript *script, DioWorld *world, DioReporter *reporter) {
    if (!script) return true;
    world->story->script = script;
    world->story->release_script = dio_script_close;
    world->story->keeps_news = true;
    script->world = world;
    script->must_start = true;
    script->reporter = reporter;
    size_t errors = reporter->error_count;
    bool attached = dio_lua_enter(script, meet_world, NULL) && reporter->error_count == errors;
    script->reporter = NULL;
    return attached;
}

const DioScriptDoor *dio_script_door(const DioScript *script, size_t index) {
    return script && index < script->doors.count ? &script->doors.items[index] : NULL;
}

void dio_script_close(DioScript *script) {
    if (!script) return;
    script->running = NULL;
    if (script->lua) lua_close(script->lua);
    if (script->locale) freelocale(script->locale);
    void *lists[] = {script->files.items,        script->breeds.items,       script->conducts.items,
                     script->doors.items,        script->sounds.items,       script->actors.items,
                     script->timers.items,       script->event_names.items,  script->contacts.items,
                     script->old_contacts.items, script->new_contacts.items, script->sorting.items};
    for (size_t i = 0; i < DIO_COUNT(lists); i++) free(lists[i]);
    dio_contact_finder_release(&script->finder);
    dio_names_release(&script->breed_of_name);
    dio_names_release(&script->event_of_name);
    dio_keys_release(&script->reported);
    dio_text_release(&script->text);
    dio_arena_release(&script->scratch);
    dio_arena_release(&script->arena);
    free(script);
}
