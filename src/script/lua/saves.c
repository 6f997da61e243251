/* Saved progress: SLOT.json in the game's folder or, without one, a line "SLOT JSON" in the story. */
#include "script/lua/inside.h"

#include <dirent.h>
#include <errno.h>

enum { MOST_SLOTS = 16, LONGEST_SLOT = 32, COST = 500 * 1000, LARGEST_FILE = 4 * DIO_LUA_STATE_MIB << 20 };
typedef enum Found { MISSING, DAMAGED, SOUND } Found;

/* In lower case, since some file systems tell no difference. */
static const char *check_slot(lua_State *L) {
    const char *name = lua_isnoneornil(L, 1) ? "save" : dio_lua_check_name(L, 1);
    char slot[LONGEST_SLOT + 1] = "";
    size_t length = strlen(name);
    for (size_t i = 0; i < length && i < LONGEST_SLOT; i++) slot[i] = dio_lower(name[i]);
    if (length == 0 || strspn(slot, "abcdefghijklmnopqrstuvwxyz0123456789-_") != length)
        dio_lua_fail(L, "a slot's name is 1 to %d letters, digits, - and _, not \"%.100s\"", LONGEST_SLOT,
                     name);
    return lua_pushstring(L, slot);
}

static void check_room(lua_State *L, size_t slots) {
    if (slots >= MOST_SLOTS) dio_lua_fail(L, "the game has more slots than the limit, %d", MOST_SLOTS);
}

/* The slot's line, or NULL; and how many there are. */
static char *find_line(const DioText *saved, const char *slot, size_t *length, size_t *count) {
    char *found = NULL;
    *count = 0;
    for (size_t at = 0, size; at < saved->length; at += size, ++*count) {
        char *line = saved->bytes + at;
        size = strcspn(line, "\n") + 1;
        if (strncmp(line, slot, strlen(slot)) != 0 || line[strlen(slot)] != ' ') continue;
        found = line;
        *length = size;
    }
    return found;
}

static void save_in_memory(lua_State *L, DioText *saved, const char *slot) {
    size_t length = 0;
    size_t count;
    const char *line = find_line(saved, slot, &length, &count);
    if (!line) check_room(L, count);
    size_t before = line ? (size_t)(line - saved->bytes) : 0;
    DioText after = {0};
    dio_text_add(&after, dio_text_string(saved), before);
    dio_text_print(&after, "%s%s %s\n", dio_text_string(saved) + before + length, slot,
                   dio_lua_script(L)->text.bytes);
    bool failed = after.failed;
    dio_text_release(failed ? &after : saved);
    dio_lua_need(L, !failed);
    *saved = after;
}

static const char *push_path(lua_State *L, const char *slot) {
    return lua_pushfstring(L, "%s/%s.json", dio_lua_script(L)->saves, slot);
}

/* Pushes the state, if it is sound. */
static Found read_file(lua_State *L, const char *path) {
    DioScript *script = dio_lua_script(L);
    if (dio_file_stamp(path) == 0) return MISSING;
    DioFile file;
    DioBytes bytes = {0};
    dio_arena_release(&script->scratch);
    if (!dio_file_open(&file, path) && file.size <= LARGEST_FILE)
        bytes = dio_file_load(&file, 0, file.size, &script->scratch);
    dio_file_close(&file);
    dio_lua_need(L, !script->scratch.failed);
    if (!bytes.data) return DAMAGED;
    const char *json = lua_pushlstring(L, (const char *)bytes.data, bytes.size);
    return dio_lua_push_state(L, json, bytes.size) ? SOUND : DAMAGED;
}

static size_t count_files(const char *folder) {
    DIR *listing = opendir(folder);
    size_t count = 0;
    if (!listing) return 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        count += dio_ends_with_ignoring_case(entry->d_name, ".json");
    closedir(listing);
    return count;
}

static const char *save_in_folder(lua_State *L, const char *slot) {
    DioScript *script = dio_lua_script(L);
    const char *path = push_path(L, slot);
    Found found = read_file(L, path);
    if (found == MISSING) check_room(L, count_files(script->saves));
    if (found == DAMAGED) {
        const char *aside = lua_pushfstring(L, "%s.damaged", path);
        if (rename(path, aside) != 0)
            return lua_pushfstring(L, "cannot set aside the damaged %s: %s", path, strerror(errno));
        dio_lua_warn(L, "damaged-save", "the damaged save is kept as %s", aside);
    }
    dio_text_add(&script->text, "\n", 1);
    DioDiagnostics *faults = script->text.failed ? NULL : dio_diagnostics_create();
    dio_lua_need(L, faults);
    bool written = dio_make_folders_for(path, faults) &&
                   dio_file_replace(path, script->text.bytes, script->text.length, faults);
    const DioDiagnostic *fault = dio_diagnostics_get(faults, 0);
    char why[DIO_LUA_MESSAGE_SIZE];
    snprintf(why, sizeof why, "%s: %s", fault ? fault->file : path, fault ? fault->message : "out of memory");
    dio_diagnostics_destroy(faults);
    return written ? NULL : lua_pushstring(L, why);
}

static int save(lua_State *L) {
    DioStory *story = dio_lua_check_world(L)->story;
    const char *slot = check_slot(L);
    dio_lua_spend(L, COST);
    dio_lua_write_state(L);
    if (dio_lua_script(L)->saves) return dio_lua_answer(L, "save", save_in_folder(L, slot));
    save_in_memory(L, &story->saved, slot);
    return dio_lua_answer(L, "save", NULL);
}

static int load(lua_State *L) {
    const DioStory *story = dio_lua_check_world(L)->story;
    const char *slot = check_slot(L);
    dio_lua_spend(L, COST / 5);
    if (dio_lua_script(L)->saves) {
        const char *path = push_path(L, slot);
        Found found = read_file(L, path);
        if (found == SOUND) return 1;
        if (found == DAMAGED) dio_lua_warn(L, "damaged-save", "%s is damaged, and is not loaded", path);
    } else {
        size_t length = 0;
        size_t count;
        const char *line = find_line(&story->saved, slot, &length, &count);
        if (line && dio_lua_push_state(L, line + strlen(slot), length - strlen(slot))) return 1;
    }
    lua_pushnil(L);
    return 1;
}

const luaL_Reg dio_lua_save_functions[] = {{"save", save}, {"load", load}, {0}};
