/* What a handler can ask of the world. */
#include "script/lua/inside.h"

#include "base/suggest.h"

enum { LONGEST_TEXT = 4096, ENTITIES_AN_INSTRUCTION = 2 };

static int player(lua_State *L) {
    const DioWorld *world = dio_lua_check_world(L);
    if (world->player == DIO_NONE) {
        lua_pushnil(L);
    } else {
        dio_lua_push_handle(L, world->player);
    }
    return 1;
}

static int find(lua_State *L) {
    const char *name = dio_lua_check_name(L, 1);
    const DioWorld *world = dio_lua_check_world(L);
    dio_lua_push_table(L, DIO_LUA_NAMED);
    if (lua_getfield(L, -1, name) != LUA_TNIL && dio_lua_tag(L, -1)->entity != DIO_LUA_REMOVED) return 1;
    lua_pushnil(L);
    lua_replace(L, -2);
    if (!*name) return 1;
    dio_lua_spend(L, world->entities.count / ENTITIES_AN_INSTRUCTION);
    for (int32_t i = 0; (size_t)i < world->entities.count; i++) {
        if (strcmp(world->entities.items[i].name, name) != 0 || !dio_lua_is_present(dio_lua_script(L), i))
            continue;
        dio_lua_push_handle(L, i);
        lua_pushvalue(L, -1);
        lua_setfield(L, -4, name);
        break;
    }
    return 1;
}

/* A kind has categories of which this world may have none, so only a near miss is worth a warning. */
static void warn_of_misspelling(lua_State *L, const char *category) {
    enum { COST = 50 };
    const DioScript *script = dio_lua_script(L);
    DioSuggestion suggestion = {.wanted = category};
    for (size_t i = 0; i < script->breeds.count; i++)
        dio_suggestion_offer(&suggestion, script->breeds.items[i].name);
    const char *last = NULL;
    for (size_t i = 0; i < script->world->entities.count; i++) {
        if (script->world->entities.items[i].category == last) continue;
        last = script->world->entities.items[i].category;
        dio_lua_spend(L, COST);
        dio_suggestion_offer(&suggestion, last);
    }
    if (suggestion.best && suggestion.distance > 0)
        dio_lua_warn(L, "unknown-category", "this world has no \"%s\"; did you mean \"%s\"?", category,
                     suggestion.best);
}

static int all(lua_State *L) {
    const char *category = dio_lua_check_name(L, 1);
    const DioWorld *world = dio_lua_check_world(L);
    const DioScript *script = dio_lua_script(L);
    uint32_t breed = (uint32_t)(dio_names_find(&script->breed_of_name, category) + 1);
    lua_Integer count = 0;
    dio_lua_spend(L, world->entities.count / ENTITIES_AN_INSTRUCTION);
    lua_newtable(L);
    for (int32_t i = 0; (size_t)i < world->entities.count; i++) {
        bool matches = breed ? (size_t)i < script->actors.count && script->actors.items[i].breed == breed
                             : dio_equal_ignoring_case(world->entities.items[i].category, category);
        if (!matches || !dio_lua_is_present(script, i)) continue;
        dio_lua_push_handle(L, i);
        lua_rawseti(L, -2, ++count);
    }
    if (!breed && !count) warn_of_misspelling(L, category);
    return 1;
}

static void check_fields(lua_State *L, int fields) {
    luaL_checktype(L, fields, LUA_TTABLE);
    lua_Integer count = dio_lua_push_keys(L, fields);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        const char *key = lua_rawgeti(L, -1, i) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        if (strcmp(key, "name") != 0 && dio_lua_is_reserved(L, key))
            dio_lua_fail(L, "an entity's \"%s\" cannot be set; give your own field another name", key);
    }
}

static void give_fields(lua_State *L, int fields, int handle) {
    for (lua_pushnil(L); lua_next(L, fields);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, handle);
    }
    dio_lua_push_table(L, DIO_LUA_NAMED);
    lua_pushliteral(L, "name");
    if (lua_rawget(L, fields) == LUA_TSTRING) {
        lua_pushvalue(L, handle);
        lua_rawset(L, handle + 1);
    }
    lua_settop(L, handle);
}

static int spawn(lua_State *L) {
    enum { FIELDS = 5, COST = 200 };
    DioScript *script = dio_lua_script(L);
    const char *category = dio_lua_check_name(L, 1);
    DioWorld *world = dio_lua_check_world(L);
    int32_t breed = dio_names_find(&script->breed_of_name, category);
    if (breed == DIO_NONE) {
        const char *nearest = dio_names_nearest(&script->breed_of_name, category);
        if (nearest) dio_lua_fail_unknown(L, "category", category, nearest);
        dio_lua_fail(L, "unknown category \"%s\"; spawn takes one that diorama.define has made", category);
    }
    if (lua_gettop(L) == FIELDS - 1 && lua_istable(L, -1)) { /* z was left out */
        lua_pushnil(L);
        lua_insert(L, -2);
    }
    lua_settop(L, FIELDS);
    DioVec3 position = dio_lua_check_vector(L, 2, 0);
    if (!lua_isnil(L, FIELDS)) check_fields(L, FIELDS);
    dio_lua_spend(L, COST);
    int32_t entity = DIO_NONE;
    size_t events_before = world->events.count;
    const char *refusal = DIO_LUA_ASK(world, spawn, (size_t)breed, position, &entity);
    if (refusal) {
        dio_lua_answer(L, "spawn", refusal);
        lua_pushnil(L);
        lua_replace(L, -3);
        return 2;
    }
    dio_lua_read_news(L);
    dio_lua_push_handle(L, entity);
    dio_lua_actor(L, entity)->birth = world->step + 1;
    dio_lua_actor(L, entity)->events_before = events_before;
    if (!lua_isnil(L, FIELDS)) give_fields(L, FIELDS, lua_gettop(L));
    dio_lua_start_actor(L, entity);
    return 1;
}

static int ground(lua_State *L) {
    enum { COST = 100 };
    const DioWorld *world = dio_lua_check_world(L);
    const DioStagehand *stagehand = dio_lua_stagehand(world);
    DioVec3 near = dio_lua_check_vector(L, 1, 0);
    DioVec3 rest;
    dio_lua_spend(L, COST);
    if (!stagehand->ground || !stagehand->ground(world, near, &rest)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, rest.x);
    lua_pushnumber(L, rest.y);
    lua_pushnumber(L, rest.z);
    return 3;
}

static const char *move_flat(lua_State *L, bool is_ceiling) {
    DioWorld *world = dio_lua_check_world(L);
    const char *sector = dio_lua_check_name(L, 1);
    double z = dio_lua_check_number(L, 2);
    double speed = dio_lua_check_number(L, 3);
    luaL_argcheck(L, speed > 0, 3, "the speed must be above 0");
    return DIO_LUA_ASK(world, move_flat, sector, is_ceiling, z, speed);
}

static int move_floor(lua_State *L) {
    return dio_lua_answer(L, "floor", move_flat(L, false));
}

static int move_ceiling(lua_State *L) {
    return dio_lua_answer(L, "ceiling", move_flat(L, true));
}

/* Lines stay lines; other control characters and broken UTF-8 are replaced. */
static void show(lua_State *L, DioText *shown) {
    size_t length;
    const char *text = luaL_optlstring(L, 1, "", &length);
    luaL_argcheck(L, length <= LONGEST_TEXT, 1, "longer than the limit, 4096 bytes");
    dio_lua_spend(L, length);
    dio_text_release(shown);
    for (const char *end = text + length, *stop; text < end; text = stop + (stop < end)) {
        stop = memchr(text, '\n', (size_t)(end - text));
        if (!stop) stop = end;
        dio_text_add_printable(shown, text, (size_t)(stop - text));
        dio_text_add(shown, "\n", stop < end);
    }
    dio_lua_need(L, !shown->failed);
}

static int say(lua_State *L) {
    DioStory *story = dio_lua_check_world(L)->story;
    double seconds = lua_isnoneornil(L, 2) ? 4 : dio_lua_check_number(L, 2);
    luaL_argcheck(L, seconds > 0, 2, "the time must be above 0");
    luaL_checkstring(L, 1);
    show(L, &story->caption);
    story->caption_left = seconds;
    return 0;
}

static int status(lua_State *L) {
    show(L, &dio_lua_check_world(L)->story->status);
    return 0;
}

static int finish(lua_State *L) {
    DioStory *story = dio_lua_check_world(L)->story;
    show(L, &story->ending);
    story->has_ended = true;
    return 0;
}

static int world_time(lua_State *L) {
    lua_pushnumber(L, dio_world_time(dio_lua_check_world(L)));
    return 1;
}

static DioAction check_action(lua_State *L) {
    const char *name = dio_lua_check_name(L, 1);
    int32_t action = dio_action_named(name);
    if (action == DIO_NONE) dio_lua_fail_unknown(L, "action", name, dio_nearest_name(name, dio_action_names));
    return (DioAction)action;
}

static int held(lua_State *L) {
    DioAction action = check_action(L);
    lua_pushboolean(L, dio_input_active(&dio_lua_check_world(L)->input, action));
    return 1;
}

static int pressed(lua_State *L) {
    DioAction action = check_action(L);
    lua_pushboolean(L, dio_lua_check_world(L)->input.pressed[action]);
    return 1;
}

const luaL_Reg dio_lua_stage_functions[] = {{"player", player},
                                            {"find", find},
                                            {"all", all},
                                            {"spawn", spawn},
                                            {"ground", ground},
                                            {"floor", move_floor},
                                            {"ceiling", move_ceiling},
                                            {"say", say},
                                            {"status", status},
                                            {"finish", finish},
                                            {"after", dio_lua_after},
                                            {"time", world_time},
                                            {"held", held},
                                            {"pressed", pressed},
                                            {0}};
