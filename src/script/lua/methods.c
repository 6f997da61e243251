/* What a script can ask of an entity. */
#include "script/lua/inside.h"

enum { MOST_EVENT_NAMES = 4096, MOST_EVENTS = 100000 };
#define GONE "the entity has been removed"
#define ASK(function, ...)                                                                                   \
    (entity == DIO_LUA_REMOVED ? GONE : DIO_LUA_ASK(dio_lua_script(L)->world, function, entity, __VA_ARGS__))

static int position(lua_State *L) {
    DioVec3 at = dio_lua_check_position(L, 1);
    lua_pushnumber(L, at.x);
    lua_pushnumber(L, at.y);
    lua_pushnumber(L, at.z);
    return 3;
}

static int distance(lua_State *L) {
    dio_lua_check_handle(L, 1);
    dio_lua_check_handle(L, 2);
    lua_pushnumber(L, dio_length3(dio_sub3(dio_lua_check_position(L, 1), dio_lua_check_position(L, 2))));
    return 1;
}

static int move(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    DioWorld *world = dio_lua_script(L)->world;
    DioVec3 to =
        dio_lua_check_vector(L, 2, entity == DIO_LUA_REMOVED ? 0 : world->entities.items[entity].position[2]);
    if (entity != DIO_LUA_REMOVED && dio_story_waypoint(world, entity)) dio_waypoints_moved(world);
    return dio_lua_answer(L, "move", ASK(move, to));
}

static int turn(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    double yaw = luaL_checknumber(L, 2);
    luaL_argcheck(L, isfinite(yaw), 2, "expected a finite number");
    return dio_lua_answer(L, "turn", ASK(turn, fmod(yaw, 360)));
}

static int push(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    DioVec3 velocity = dio_lua_check_vector(L, 2, 0);
    return dio_lua_answer(L, "push", ASK(push, velocity));
}

static int set(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    const char *parameter = dio_lua_check_name(L, 2);
    double value = lua_isnone(L, 3)      ? 1
                   : lua_isboolean(L, 3) ? lua_toboolean(L, 3)
                                         : dio_lua_check_number(L, 3);
    return dio_lua_answer(L, "set", ASK(set, parameter, value));
}

static int remove_entity(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    DioWorld *world = dio_lua_script(L)->world;
    const char *refusal = entity == DIO_LUA_REMOVED ? NULL : DIO_LUA_ASK(world, remove, entity);
    dio_lua_read_news(L);
    return dio_lua_answer(L, "remove", refusal);
}

static int open_door(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    return dio_lua_answer(L, "open", ASK(open, true));
}

static int close_door(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    return dio_lua_answer(L, "close", ASK(open, false));
}

static const char *set_locked(lua_State *L, bool locked) {
    int32_t entity = dio_lua_check_handle(L, 1);
    DioWaypoint *waypoint =
        entity == DIO_LUA_REMOVED ? NULL : dio_story_waypoint(dio_lua_script(L)->world, entity);
    if (waypoint) waypoint->locked = locked;
    return waypoint ? NULL : ASK(lock, locked);
}

static int lock(lua_State *L) {
    return dio_lua_answer(L, "lock", set_locked(L, true));
}

static int unlock(lua_State *L) {
    return dio_lua_answer(L, "unlock", set_locked(L, false));
}

void dio_lua_emit(lua_State *L, int32_t entity, const char *name) {
    DioWorld *world = dio_lua_script(L)->world;
    if (world->events.count >= MOST_EVENTS)
        dio_lua_fail(L, "a step has more events than the limit, %d", MOST_EVENTS);
    dio_lua_need(L, dio_world_emit(world, entity, name));
}

/* An event's name may be kept for as long as the world. */
static const char *lasting_name(lua_State *L, const char *name) {
    DioScript *script = dio_lua_script(L);
    int32_t known = dio_names_find(&script->event_of_name, name);
    if (known != DIO_NONE) return script->event_names.items[known];
    if (script->event_names.count == MOST_EVENT_NAMES)
        dio_lua_fail(L, "a script has more names of events than the limit, %d", MOST_EVENT_NAMES);
    name = dio_lua_copy(L, name);
    dio_lua_need(L, DIO_APPEND(script->event_names, name) &&
                        dio_names_set(&script->event_of_name, name, (int32_t)script->event_names.count - 1));
    return name;
}

static int emit(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    const char *name = dio_lua_check_name(L, 2);
    if (entity != DIO_LUA_REMOVED) dio_lua_emit(L, entity, lasting_name(L, name));
    return dio_lua_answer(L, "emit", entity == DIO_LUA_REMOVED ? GONE : NULL);
}

static int on(lua_State *L) {
    int32_t entity = dio_lua_check_handle(L, 1);
    const char *what = dio_lua_check_name(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    if (entity == DIO_LUA_REMOVED) return dio_lua_answer(L, "on", GONE);
    DioLuaActor *actor = dio_lua_actor(L, entity);
    if (!actor->listeners) {
        lua_newtable(L);
        actor->listeners = dio_lua_keep(L);
    }
    if (strcmp(what, "step") == 0) actor->hears |= 1 << DIO_LUA_STEP;
    if (strcmp(what, "touch") == 0) actor->hears |= 1 << DIO_LUA_TOUCH;
    if (strcmp(what, "use") == 0)
        dio_lua_need(L, dio_story_set_usable(dio_lua_script(L)->world, entity, true));
    dio_lua_push(L, actor->listeners);
    dio_lua_listen(L, 2);
    return dio_lua_answer(L, "on", NULL);
}

const luaL_Reg dio_lua_methods[] = {{"position", position},
                                    {"distance", distance},
                                    {"move", move},
                                    {"turn", turn},
                                    {"push", push},
                                    {"set", set},
                                    {"remove", remove_entity},
                                    {"open", open_door},
                                    {"close", close_door},
                                    {"lock", lock},
                                    {"unlock", unlock},
                                    {"emit", emit},
                                    {"on", on},
                                    {0}};
