/* Finds a world's script. All that needs Lua is in lua/. */
#include "script/runner.h"

#include "assets/store.h"

#include <string.h>

bool dio_script_open(DioLoad *load, DioScript **script) {
    *script = NULL;
    if (load->options.flags & DIO_LOAD_UNSCRIPTED) return true;
    DioArena arena = {0};
    DioStore store = {.arena = &arena, .finder.watch = load->watch};
    const char *stem = dio_path_stem(&arena, load->path);
    const char *name = stem ? dio_arena_print(&arena, "%s.lua", stem) : NULL;
    const char *path = name ? dio_store_locate(&store, load->path, name) : NULL;
    bool opened = !arena.failed;
    if (!opened) {
        dio_report_out_of_memory(load->reporter);
    } else if (path) {
        *script = dio_script_declare(load, path);
        opened = *script != NULL;
    }
    dio_store_release(&store);
    dio_arena_release(&arena);
    return opened;
}

void dio_script_write_state(const DioWorld *world, DioText *json) {
    const DioStory *story = world->story;
    if (story->script && dio_script_write_live_state(story->script, json)) return;
    const char *carried = story->carried.length ? dio_text_string(&story->carried) : "{}";
    dio_text_add(json, carried, strlen(carried));
}

#ifndef DIO_HAS_LUA
DioScript *dio_script_declare(DioLoad *load, const char *path) {
    DioReporter reporter = dio_reporter_fork(load->reporter, path);
    dio_error(&reporter, "not-built", DIO_NO_SPAN, "this world has a script, and this build has no Lua");
    dio_set_fix(&reporter, "install liblua5.4-dev and build with -DDIORAMA_LUA=ON");
    dio_reporter_join(load->reporter, &reporter);
    return NULL;
}

// NOLINTBEGIN(misc-unused-parameters)
#define UNUSED __attribute__((unused))
bool dio_script_attach(DioScript *script, DioWorld *world UNUSED, DioReporter *reporter UNUSED) {
    return !script;
}

void dio_script_close(DioScript *script UNUSED) {}

const DioScriptDoor *dio_script_door(const DioScript *script UNUSED, size_t index UNUSED) {
    return NULL;
}

bool dio_script_write_live_state(DioScript *script UNUSED, DioText *json UNUSED) {
    return false;
}
// NOLINTEND(misc-unused-parameters)
#endif
