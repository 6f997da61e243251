/* An entity's handle is a table, so that a script's own fields cost nothing. Its tag holds the entity's
 * number until the entity goes; from then on it answers from a last copy, whatever takes the number. */
#include "script/lua/inside.h"

typedef enum Field { NAME, CATEGORY, STATE, FRAME, REMOVED, FIELD_COUNT } Field;
static const char *const field_names[FIELD_COUNT] = {"name", "category", "state", "frame", "removed"};

DioLuaActor *dio_lua_actor(lua_State *L, int32_t entity) {
    DioScript *script = dio_lua_script(L);
    while (script->actors.count <= (size_t)entity)
        dio_lua_need(L, DIO_APPEND(script->actors, (DioLuaActor){0}));
    return &script->actors.items[entity];
}

bool dio_lua_is_present(const DioScript *script, int32_t entity) {
    if ((size_t)entity < script->actors.count && script->actors.items[entity].handle)
        return !script->actors.items[entity].is_leaving;
    return strcmp(script->world->entities.items[entity].state, "removed") != 0;
}

static void push_field(lua_State *L, int32_t entity, Field field) {
    const DioScript *script = dio_lua_script(L);
    const DioEntity *now = &script->world->entities.items[entity];
    uint32_t breed = script->actors.items[entity].breed;
    switch (field) {
    case NAME: lua_pushstring(L, now->name); break;
    case CATEGORY: lua_pushstring(L, breed ? script->breeds.items[breed - 1].name : now->category); break;
    case STATE: lua_pushstring(L, now->state); break;
    case FRAME: lua_pushinteger(L, now->frame); break;
    default: lua_pushboolean(L, false); break;
    }
}

static void set_raw(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    lua_insert(L, -2);
    lua_rawset(L, table);
}

/* The upvalue maps a name to a method, or to a Field. A method is put in the handle, where Lua will find it
 * next time without a call. */
static int index_handle(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 1);
    }
    if (type != LUA_TNUMBER) return 1;
    int32_t entity = dio_lua_check_handle(L, 1);
    Field field = (Field)lua_tointeger(L, -1);
    if (entity != DIO_LUA_REMOVED) {
        push_field(L, entity, field);
    } else if (field == STATE) {
        lua_pushliteral(L, "removed");
    } else if (field == FRAME) {
        lua_pushinteger(L, 0);
    } else {
        lua_pushboolean(L, true);
    }
    return 1;
}

bool dio_lua_is_reserved(lua_State *L, const char *field) {
    dio_lua_push_table(L, DIO_LUA_METHODS);
    bool reserved = lua_getfield(L, -1, field) != LUA_TNIL;
    lua_pop(L, 2);
    return reserved;
}

static int add_field(lua_State *L) {
    if (lua_type(L, 2) == LUA_TSTRING && dio_lua_is_reserved(L, lua_tostring(L, 2)))
        dio_lua_fail(L, "an entity's \"%s\" cannot be set; give your own field another name",
                     lua_tostring(L, 2));
    lua_rawset(L, 1);
    return 0;
}

static int describe_handle(lua_State *L) {
    lua_getfield(L, 1, "category");
    lua_getfield(L, 1, "name");
    const char *name = lua_tostring(L, -1);
    lua_pushfstring(L, name && *name ? "%s \"%s\"" : "%s", lua_tostring(L, -2), name);
    return 1;
}

void dio_lua_open_handles(lua_State *L) {
    static const luaL_Reg events[] = {
        {"__index", index_handle}, {"__newindex", add_field}, {"__tostring", describe_handle}, {0}};
    dio_lua_push_table(L, DIO_LUA_HANDLE_METATABLE);
    lua_pushliteral(L, "entity");
    lua_setfield(L, -2, "__metatable");
    dio_lua_push_table(L, DIO_LUA_METHODS);
    luaL_setfuncs(L, dio_lua_methods, 0);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, field_names[i]);
    }
    luaL_setfuncs(L, events, 1);
    lua_pop(L, 1);
}

void dio_lua_push_handle(lua_State *L, int32_t entity) {
    DioLuaActor *actor = dio_lua_actor(L, entity);
    if (actor->handle) {
        dio_lua_push(L, actor->handle);
        return;
    }
    lua_createtable(L, 0, 4);
    for (Field field = NAME; field <= CATEGORY; field++) { /* these never change */
        push_field(L, entity, field);
        set_raw(L, -2, field_names[field]);
    }
    dio_lua_push_table(L, DIO_LUA_HANDLE_METATABLE);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    actor->handle = dio_lua_keep(L);
    dio_lua_tag(L, -1)->entity = entity;
    memcpy(actor->position, dio_lua_script(L)->world->entities.items[entity].position,
           sizeof actor->position);
}

int32_t dio_lua_check_handle(lua_State *L, int index) {
    int32_t entity = lua_istable(L, index) ? dio_lua_tag(L, index)->entity : DIO_LUA_NO_HANDLE;
    if (entity != DIO_LUA_NO_HANDLE) return entity;
    if (index == 1) dio_lua_fail(L, "an entity's method is called with a colon, as in entity:position()");
    return luaL_typeerror(L, index, "entity");
}

DioVec3 dio_lua_check_position(lua_State *L, int index) {
    int32_t entity = dio_lua_check_handle(L, index);
    double last[3];
    const double *at =
        entity == DIO_LUA_REMOVED ? last : dio_lua_script(L)->world->entities.items[entity].position;
    if (entity == DIO_LUA_REMOVED) {
        dio_lua_push_table(L, DIO_LUA_LAST_PLACES);
        lua_pushvalue(L, index);
        if (lua_rawget(L, -2) != LUA_TSTRING) return (DioVec3){0};
        memcpy(last, lua_tostring(L, -1), sizeof last);
        lua_pop(L, 2);
    }
    return (DioVec3){at[0], at[1], at[2]};
}

static void forget_name(lua_State *L, int handle) {
    dio_lua_push_table(L, DIO_LUA_NAMED);
    lua_pushliteral(L, "name");
    lua_rawget(L, handle);
    lua_pushvalue(L, -1);
    lua_rawget(L, handle + 1);
    if (!lua_rawequal(L, -1, handle)) return;
    lua_pushnil(L);
    lua_replace(L, -2);
    lua_rawset(L, handle + 1);
}

void dio_lua_retire(lua_State *L, int32_t entity, bool is_there) {
    DioScript *script = dio_lua_script(L);
    DioLuaActor *actor = dio_lua_actor(L, entity);
    if (!actor->handle || actor->is_leaving) return;
    actor->is_leaving = script->has_leavers = true;
    actor->is_unstarted = false;
    if (actor->hears >> DIO_LUA_USE & 1) dio_lua_need(L, dio_story_set_usable(script->world, entity, false));
    dio_lua_push(L, actor->handle);
    int handle = lua_gettop(L);
    dio_lua_tag(L, handle)->entity = DIO_LUA_REMOVED;
    forget_name(L, handle);
    dio_lua_push_table(L, DIO_LUA_LAST_PLACES);
    lua_pushvalue(L, handle);
    const double *position = is_there ? script->world->entities.items[entity].position : actor->position;
    lua_pushlstring(L, (const char *)position, sizeof actor->position);
    lua_rawset(L, -3);
    lua_settop(L, handle - 1);
}

static void forget(lua_State *L, DioLuaActor *actor) {
    dio_lua_drop(L, actor->handle);
    dio_lua_drop(L, actor->listeners);
    *actor = (DioLuaActor){0};
}

void dio_lua_forget_leavers(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    for (size_t i = 0; script->has_leavers && i < script->actors.count; i++)
        if (script->actors.items[i].is_leaving) forget(L, &script->actors.items[i]);
    script->has_leavers = false;
}

static void welcome(lua_State *L, DioNews news) {
    DioScript *script = dio_lua_script(L);
    dio_lua_retire(L, news.entity, false);
    DioLuaActor *actor = dio_lua_actor(L, news.entity);
    forget(L, actor);
    actor->breed = (uint32_t)news.breed + 1;
    actor->is_unstarted = script->has_unstarted = true;
    for (int i = 0; i < DIO_LUA_HANDLER_COUNT; i++)
        if (script->conducts.items[news.breed].handlers[i]) actor->hears |= (uint8_t)(1 << i);
    if (actor->hears >> DIO_LUA_USE & 1)
        dio_lua_need(L, dio_story_set_usable(script->world, news.entity, true));
    dio_lua_push_handle(L, news.entity);
    dio_lua_give_properties(L, news.breed,
                            dio_text_string(&script->world->story->news_text) + news.properties,
                            news.properties_size);
    lua_pop(L, 1);
}

static void restart(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    for (size_t i = 0; i < script->actors.count; i++) {
        script->actors.items[i].hears = 0;
        dio_lua_retire(L, (int32_t)i, false);
    }
    dio_lua_forget_leavers(L);
    dio_lua_clear_timers(L);
    script->actors.count = script->contacts.count = 0;
    script->must_start = true;
}

void dio_lua_read_news(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    DioStory *story = script->world->story;
    /* What came before a restart speaks of numbers that others have now. */
    for (size_t i = script->news_read; i < story->news.count; i++)
        if (story->news.items[i].type == DIO_NEWS_RESTART) script->news_read = i;
    while (script->news_read < story->news.count) {
        DioNews news = story->news.items[script->news_read++];
        if (news.type == DIO_NEWS_RESTART) restart(L);
        if (news.type == DIO_NEWS_BORN) welcome(L, news);
        if (news.type == DIO_NEWS_GONE) dio_lua_retire(L, news.entity, true);
    }
    script->news_read = story->news.count = story->news_text.length = 0;
}
