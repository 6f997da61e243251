/* What a script's top level declares: categories, sounds, doors and handlers. */
#include "script/lua/inside.h"

#include "base/suggest.h"

enum { MOST_DECLARED = 1000, MOST_PROPERTIES = 64, MOST_SOUND_MIB = 256, TABLE = 2 };

static void check_count(lua_State *L, size_t count, const char *things) {
    if (count >= MOST_DECLARED)
        dio_lua_fail(L, "a script has more %s than the limit, %d", things, MOST_DECLARED);
}

/* Pushes the key's value. False if it has none. */
static bool push_option(lua_State *L, const char *key, int type) {
    lua_pushstring(L, key);
    int found = lua_rawget(L, TABLE);
    if (found != type && found != LUA_TNIL)
        dio_lua_fail(L, "\"%s\" must be a %s, not a %s", key, lua_typename(L, type), lua_typename(L, found));
    return found == type;
}

static bool flag_option(lua_State *L, const char *key) {
    bool flag = push_option(L, key, LUA_TBOOLEAN) && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

static const char *name_option(lua_State *L, const char *key) {
    const char *name = push_option(L, key, LUA_TSTRING) ? dio_lua_copy(L, dio_lua_check_name(L, -1)) : NULL;
    lua_pop(L, 1);
    return name;
}

static double size_option(lua_State *L, const char *key, double fallback) {
    double size = push_option(L, key, LUA_TNUMBER) ? lua_tonumber(L, -1) : fallback;
    if (!(size > 0 && size <= 1e6)) dio_lua_fail(L, "\"%s\" must be above 0 and at most a million", key);
    lua_pop(L, 1);
    return size;
}

static const char *const *read_properties(lua_State *L, int *defaults) {
    if (!push_option(L, "properties", LUA_TTABLE)) lua_newtable(L);
    int given = lua_gettop(L);
    lua_Integer count = dio_lua_push_keys(L, given);
    if (count > MOST_PROPERTIES)
        dio_lua_fail(L, "there are more \"properties\" than the limit, %d", MOST_PROPERTIES);
    const char **keys = DIO_NEW(&dio_lua_script(L)->arena, const char *, count + 1);
    dio_lua_need(L, keys);
    lua_newtable(L);
    for (lua_Integer i = 0; i < count; i++) {
        if (lua_rawgeti(L, given + 1, i + 1) != LUA_TSTRING)
            dio_lua_fail(L, "\"properties\" takes names with defaults, as in {value = 1}");
        keys[i] = dio_lua_copy(L, dio_lua_check_name(L, -1));
        if (dio_lua_is_reserved(L, keys[i]))
            dio_lua_fail(L, "\"%s\" cannot be a property, because every entity has it already", keys[i]);
        lua_pushvalue(L, -1);
        int type = lua_rawget(L, given);
        if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
            dio_lua_fail(L, "the default of \"%s\" must be a number, a string or a boolean", keys[i]);
        lua_rawset(L, -3);
    }
    *defaults = dio_lua_keep(L);
    return keys;
}

static void check_category(lua_State *L, const char *name) {
    const DioScript *script = dio_lua_script(L);
    check_count(L, script->breeds.count, "categories");
    if (!*name) dio_lua_fail(L, "a category needs a name");
    for (size_t i = 0; i < script->breeds.count; i++) {
        const DioBreed *other = &script->breeds.items[i];
        if (dio_equal_ignoring_case(other->name, name))
            dio_lua_fail(L, "\"%s\" is defined already, at %s:%u", name,
                         script->files.items[script->conducts.items[i].place.file].chunk + 1, other->line);
    }
}

static int define(lua_State *L) {
    /* The first are in the order of DioLuaHandler. */
    static const char *const keys[] = {"start",       "step",    "event",      "touch",  "use",
                                       "look",        "clip",    "width",      "height", "solid",
                                       "directional", "dynamic", "properties", "bright", NULL};
    DioScript *script = dio_lua_script(L);
    const char *name = dio_lua_check_name(L, 1);
    dio_lua_check_top_level(L, "define");
    check_category(L, name);
    dio_lua_check_keys(L, TABLE, keys);
    DioLuaBreed conduct = {.place = dio_lua_place(L)};
    DioBreed breed = {.file = script->files.items[conduct.place.file].path, .line = conduct.place.line};
    breed.look = name_option(L, "look");
    breed.clip = name_option(L, "clip");
    breed.width = size_option(L, "width", 1);
    breed.height = size_option(L, "height", breed.width);
    breed.solid = flag_option(L, "solid");
    breed.directional = flag_option(L, "directional");
    breed.bright = flag_option(L, "bright");
    breed.dynamic = flag_option(L, "dynamic");
    for (int i = 0; i < DIO_LUA_HANDLER_COUNT; i++)
        if (push_option(L, keys[i], LUA_TFUNCTION)) conduct.handlers[i] = dio_lua_keep(L);
    breed.properties = read_properties(L, &conduct.defaults);
    breed.name = dio_lua_copy(L, name);
    dio_lua_need(L, DIO_APPEND(script->conducts, conduct) && DIO_APPEND(script->breeds, breed) &&
                        dio_names_set(&script->breed_of_name, breed.name, (int32_t)script->breeds.count - 1));
    return 0;
}

static int on(lua_State *L) {
    static const char *const names[] = {"start", "step", "event", NULL};
    const char *name = dio_lua_check_name(L, 1);
    const char *nearest = dio_nearest_name(name, names);
    if (!nearest || strcmp(nearest, name) != 0) {
        if (nearest) dio_lua_fail_unknown(L, "handler", name, nearest);
        dio_lua_fail(L, "unknown handler \"%s\"; there are \"start\", \"step\" and \"event\"", name);
    }
    dio_lua_check_top_level(L, "diorama.on");
    luaL_checktype(L, 2, LUA_TFUNCTION);
    dio_lua_push_table(L, DIO_LUA_LISTENERS);
    dio_lua_listen(L, 1);
    return 0;
}

/* Pushes an object whose methods know this index. */
static int push_object(lua_State *L, const luaL_Reg *methods, size_t index) {
    lua_newtable(L);
    lua_pushinteger(L, (lua_Integer)index);
    luaL_setfuncs(L, methods, 1);
    return 1;
}

static size_t own_index(lua_State *L) {
    return (size_t)lua_tointeger(L, lua_upvalueindex(1));
}

static DioSound *own_sound(lua_State *L) {
    return &dio_lua_check_world(L)->sounds.items[dio_lua_script(L)->first_sound + own_index(L)];
}

static int play(lua_State *L) {
    DioSound *sound = own_sound(L);
    const DioWorld *world = dio_lua_script(L)->world;
    bool is_playing = sound->loops && sound->muffling == 0;
    sound->muffling = 0;
    if (!is_playing && world->entities.count)
        dio_lua_emit(L, world->player == DIO_NONE ? 0 : world->player, sound->event);
    return 0;
}

static int stop(lua_State *L) {
    own_sound(L)->muffling = 1;
    return 0;
}

/* What is missing is reported and the script goes on, so that one pass finds it all. */
static DioBytes read_sound(lua_State *L, const char *name) {
    DioScript *script = dio_lua_script(L);
    DioLuaFault fault = {dio_lua_place(L), "missing-file"};
    const char *problem =
        name[0] == '/' ? "its path must be from this file's folder" : "there is no such file";
    const char *path =
        name[0] == '/' ? NULL
                       : dio_store_locate(&script->store, script->files.items[fault.place.file].path, name);
    DioBytes bytes = path ? dio_store_bytes(&script->store, path, &script->arena, &problem) : (DioBytes){0};
    dio_lua_need(L, !script->arena.failed);
    if (!problem) return bytes;
    snprintf(fault.message, sizeof fault.message, "cannot read the sound \"%.300s\": %s", name, problem);
    dio_lua_report(script, DIO_SEVERITY_ERROR, &fault, NULL);
    return bytes;
}

static int sound(lua_State *L) {
    static const luaL_Reg methods[] = {{"play", play}, {"stop", stop}, {0}};
    static const char *const keys[] = {"loop", NULL};
    DioScript *script = dio_lua_script(L);
    const char *name = dio_lua_check_name(L, 1);
    dio_lua_check_top_level(L, "sound");
    check_count(L, script->sounds.count, "sounds");
    bool has_options = !lua_isnoneornil(L, TABLE);
    if (has_options) dio_lua_check_keys(L, TABLE, keys);
    bool loops = has_options && flag_option(L, "loop");
    const char *event =
        lua_pushfstring(L, DIO_LUA_SOUND_EVENT "%s%s", dio_lua_from_world(L, name), loops ? " (loop)" : "");
    size_t total = 0;
    for (size_t i = 0; i < script->sounds.count; i++) {
        if (dio_equal_ignoring_case(script->sounds.items[i].event, event)) return push_object(L, methods, i);
        total += script->sounds.items[i].size;
    }
    DioBytes bytes = read_sound(L, name);
    /* A loop is always due, and is held silent until it is played. */
    DioSound made = {
        dio_lua_copy(L, event), bytes.data, bytes.size, dio_lua_copy(L, name), loops, loops, loops};
    dio_lua_need(L, DIO_APPEND(script->sounds, made));
    if ((total + bytes.size) >> 20 >= MOST_SOUND_MIB) dio_lua_check_size(L, HUGE_VAL);
    return push_object(L, methods, script->sounds.count - 1);
}

static int enter(lua_State *L) {
    DioWorld *world = dio_lua_check_world(L);
    const char *leads_to = dio_lua_script(L)->doors.items[own_index(L)].leads_to;
    dio_lua_write_state(L); /* so that state which cannot travel is reported at this line */
    dio_story_leave_for(world, leads_to);
    return 0;
}

static int door(lua_State *L) {
    static const luaL_Reg methods[] = {{"enter", enter}, {0}};
    DioScript *script = dio_lua_script(L);
    const char *to = dio_lua_check_name(L, 1);
    dio_lua_check_top_level(L, "door");
    check_count(L, script->doors.count, "doors");
    if (!*to || *to == '/')
        dio_lua_fail(L, "a door leads to FILE, FILE#SPOT or #SPOT, from this file's folder");
    DioLuaPlace place = dio_lua_place(L);
    DioScriptDoor made = {dio_lua_copy(L, *to == '#' ? to : dio_lua_from_world(L, to)),
                          script->files.items[place.file].path, place.line};
    dio_lua_need(L, DIO_APPEND(script->doors, made));
    return push_object(L, methods, script->doors.count - 1);
}

const luaL_Reg dio_lua_declarations[] = {
    {"define", define}, {"on", on}, {"sound", sound}, {"door", door}, {0}};
