/* One step of a script: starts, events, touches, timers, then step handlers. */
#include "script/lua/inside.h"

#include <stdlib.h>

void dio_lua_listen(lua_State *L, int name) {
    luaL_getsubtable(L, -1, lua_tostring(L, name));
    lua_pushvalue(L, name + 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* These two leave the arguments on top of the stack. */
static void call(lua_State *L, int function, int argument_count) {
    if (!function) return;
    dio_lua_push(L, function);
    dio_lua_call_handler(L, argument_count);
}

static void call_listeners(lua_State *L, int listeners, const char *name, int argument_count) {
    if (!listeners) return;
    int top = lua_gettop(L);
    dio_lua_push(L, listeners);
    lua_Integer count = lua_getfield(L, -1, name) == LUA_TTABLE ? (lua_Integer)lua_rawlen(L, -1) : 0;
    for (int i = argument_count; i-- > 0;) lua_pushvalue(L, top - i);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, top + 2, i);
        dio_lua_call_handler(L, argument_count);
    }
    lua_settop(L, top);
}

static int handler_of(const DioScript *script, int32_t entity, DioLuaHandler handler) {
    uint32_t breed = script->actors.items[entity].breed;
    return breed ? script->conducts.items[breed - 1].handlers[handler] : 0;
}

/* The first argument is the entity's handle. Its category's handler may remove it, and then no other is
 * called. */
static void tell(lua_State *L, int32_t entity, DioLuaHandler handler, const char *name, int argument_count) {
    const DioScript *script = dio_lua_script(L);
    call(L, handler_of(script, entity, handler), argument_count);
    int listeners = script->actors.items[entity].listeners;
    if (listeners && dio_lua_tag(L, -argument_count)->entity == entity)
        call_listeners(L, listeners, name, argument_count);
    lua_pop(L, argument_count);
}

static bool hears(const DioLuaActor *actor, DioLuaHandler handler) {
    return actor->hears >> handler & 1 && !actor->is_leaving;
}

void dio_lua_start_actor(lua_State *L, int32_t entity) {
    DioLuaActor *actor = dio_lua_actor(L, entity);
    if (!actor->is_unstarted) return;
    actor->is_unstarted = false;
    dio_lua_push(L, actor->handle);
    call(L, handler_of(dio_lua_script(L), entity, DIO_LUA_START), 1);
    lua_pop(L, 1);
}

static void start(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    if (!script->has_started) {
        script->has_started = true;
        dio_lua_take_carried(L);
    }
    if (script->must_start) {
        script->must_start = false;
        call_listeners(L, script->tables[DIO_LUA_LISTENERS], "start", 0);
    }
    for (size_t i = 0; script->has_unstarted && i < script->actors.count; i++)
        dio_lua_start_actor(L, (int32_t)i);
    script->has_unstarted = false;
}

static bool has_listeners(lua_State *L, const char *name) {
    dio_lua_push_table(L, DIO_LUA_LISTENERS);
    bool has = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_pop(L, 2);
    return has;
}

/* An entity that went in this step still hears its events, such as the one that it went with. */
static void hear_event(lua_State *L, int32_t entity, const char *name, bool world_listens) {
    const DioScript *script = dio_lua_script(L);
    if (!dio_lua_actor(L, entity)->handle && !world_listens) return;
    bool is_stranger = !dio_lua_actor(L, entity)->handle && !dio_lua_is_present(script, entity);
    dio_lua_push_handle(L, entity);
    if (is_stranger) dio_lua_retire(L, entity, true);
    int listeners = script->actors.items[entity].listeners;
    int event_handler = handler_of(script, entity, DIO_LUA_EVENT);
    int use_handler = strcmp(name, "use") == 0 ? handler_of(script, entity, DIO_LUA_USE) : 0;
    if (strcmp(name, "step") != 0 && strcmp(name, "touch") != 0) call_listeners(L, listeners, name, 1);
    call(L, use_handler, 1);
    lua_pushstring(L, name);
    call(L, event_handler, 2);
    if (world_listens) call_listeners(L, script->tables[DIO_LUA_LISTENERS], "event", 2);
    lua_pop(L, 2);
}

static void hear_events(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    const DioWorld *world = script->world;
    bool world_listens = script->events_heard < world->events.count && has_listeners(L, "event");
    while (script->events_heard < world->events.count) {
        DioEvent event = world->events.items[script->events_heard++];
        bool is_sound = strncmp(event.name, DIO_LUA_SOUND_EVENT, strlen(DIO_LUA_SOUND_EVENT)) == 0;
        if (is_sound || event.entity >= world->entities.count) continue;
        /* It may be of one whose number a newborn has taken. */
        if (script->events_heard <= dio_lua_actor(L, (int32_t)event.entity)->events_before &&
            dio_lua_actor(L, (int32_t)event.entity)->birth == world->step + 1)
            continue;
        hear_event(L, (int32_t)event.entity, event.name, world_listens);
    }
}

static void gather_touchers(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    const DioWorld *world = script->world;
    const DioStagehand *stagehand = dio_lua_stagehand(world);
    bool any_listens = false;
    for (size_t i = 0; !any_listens && i < script->actors.count; i++)
        any_listens = hears(&script->actors.items[i], DIO_LUA_TOUCH);
    script->finder.touchers.count = 0;
    if (!any_listens || !stagehand->bounds) return;
    if (world->player != DIO_NONE) dio_lua_actor(L, world->player);
    dio_lua_need(L, DIO_RESERVE(script->finder.touchers, script->actors.count));
    for (int32_t i = 0; (size_t)i < script->actors.count; i++) {
        const DioLuaActor *actor = &script->actors.items[i];
        DioToucher *toucher = &script->finder.touchers.items[script->finder.touchers.count];
        toucher->entity = i;
        toucher->listens = hears(actor, DIO_LUA_TOUCH);
        toucher->is_felt = (actor->breed || i == world->player) && !actor->is_leaving;
        if ((toucher->listens || toucher->is_felt) && stagehand->bounds(world, i, &toucher->bounds))
            script->finder.touchers.count++;
    }
}

/* Those that were not there in the last step, or were between others of the same numbers. */
static void find_new_contacts(lua_State *L) {
    DioScript *script = dio_lua_script(L);
    DioContacts before = script->contacts;
    script->contacts = script->old_contacts;
    script->old_contacts = before;
    dio_lua_need(L, dio_contacts_find(&script->finder, &script->contacts));
    if (script->finder.gave_up)
        dio_lua_warn(L, "limit", "some touches are missed: more entities overlap than the limit, %d pairs",
                     DIO_MAX_CONTACTS);
    script->new_contacts.count = 0;
    for (size_t i = 0, old = 0; i < script->contacts.count; i++) {
        const DioContact *contact = &script->contacts.items[i];
        while (old < before.count && dio_contact_order(&before.items[old], contact) < 0) old++;
        if (old == before.count || dio_contact_order(&before.items[old], contact) != 0 ||
            !script->actors.items[contact->listener].is_known ||
            !script->actors.items[contact->other].is_known)
            dio_lua_need(L, DIO_APPEND(script->new_contacts, *contact));
    }
    for (size_t i = 0; i < script->finder.touchers.count; i++)
        script->actors.items[script->finder.touchers.items[i].entity].is_known = true;
}

static void hear_touches(lua_State *L) {
    const DioScript *script = dio_lua_script(L);
    gather_touchers(L);
    find_new_contacts(L);
    for (size_t i = 0; i < script->new_contacts.count; i++) {
        DioContact contact = script->new_contacts.items[i];
        const DioLuaActor *listener = &script->actors.items[contact.listener];
        const DioLuaActor *other = &script->actors.items[contact.other];
        /* An earlier handler may have removed either, and spawned another in its place. */
        if (!listener->is_known || listener->is_leaving || !other->is_known || other->is_leaving) continue;
        dio_lua_push_handle(L, contact.listener);
        dio_lua_push_handle(L, contact.other);
        tell(L, contact.listener, DIO_LUA_TOUCH, "touch", 2);
    }
}

static void hear_step(lua_State *L) {
    const DioScript *script = dio_lua_script(L);
    const DioWorld *world = script->world;
    for (int32_t i = 0; (size_t)i < script->actors.count; i++) {
        const DioLuaActor *actor = &script->actors.items[i];
        if (!hears(actor, DIO_LUA_STEP) || actor->birth == world->step + 1) continue;
        dio_lua_push(L, actor->handle);
        lua_pushnumber(L, world->step_seconds);
        tell(L, i, DIO_LUA_STEP, "step", 2);
    }
    lua_pushnumber(L, world->step_seconds);
    call_listeners(L, script->tables[DIO_LUA_LISTENERS], "step", 1);
    lua_pop(L, 1);
}

static int run_step(lua_State *L) {
    dio_lua_script(L)->events_heard = 0;
    dio_lua_read_news(L);
    start(L);

    hear_events(L);
    hear_touches(L);
    dio_lua_run_timers(L);
    hear_step(L);
    hear_events(L);
    dio_lua_forget_leavers(L);
    return 0;
}

void dio_lua_step(DioWorld *world) {
    dio_lua_enter(world->story->script, run_step, NULL);
}
