/* d.state as JSON, and back. What would not come back the same is refused. */
#include "script/lua/inside.h"

#include "document/json.h"

#include <errno.h>
#include <stdlib.h>

enum { DEEPEST = 64, LONGEST = DIO_LUA_STATE_MIB << 20, SLOTS_A_LEVEL = 8 };

/* The way from d.state to a value. */
typedef struct Trail {
    const struct Trail *outer;
    const void *table; /* that holds it */
    const char *key;   /* NULL in a list */
    lua_Integer index;
    int depth;
} Trail;

static void add_trail(DioText *text, const Trail *trail) {
    if (!trail) return;
    add_trail(text, trail->outer);
    if (trail->key) {
        dio_text_print(text, ".%.40s", trail->key);
    } else {
        dio_text_print(text, "[%lld]", trail->index);
    }
}

_Noreturn static void refuse(lua_State *L, const Trail *trail, const char *why) {
    DioText *text = &dio_lua_script(L)->text;
    dio_text_release(text);
    add_trail(text, trail);
    dio_lua_fail(L, "diorama.state%.200s cannot be kept: %s", dio_text_string(text), why);
}

static void write_string(lua_State *L, const Trail *trail) {
    size_t length;
    const char *text = lua_tolstring(L, -1, &length);
    if (length > LONGEST) refuse(L, trail, "the state is larger than the limit, 1 MiB");
    dio_lua_spend(L, length);
    for (const char *at = text, *end = text + length; at < end;) {
        const char *start = at;
        uint32_t character = dio_utf8_next(&at, end);
        if (character == 0 || (character == DIO_REPLACEMENT_CHARACTER && at - start != 3))
            refuse(L, trail, "a string must be UTF-8 text with no zero byte");
    }
    dio_json_write_string(text, &dio_lua_script(L)->text);
}

static void write_number(lua_State *L, const Trail *trail) {
    char digits[40];
    double number = lua_tonumber(L, -1);
    if (!isfinite(number)) refuse(L, trail, "a number must be finite");
    if (lua_isinteger(L, -1)) {
        snprintf(digits, sizeof digits, "%lld", lua_tointeger(L, -1));
    } else {
        snprintf(digits, sizeof digits, "%.15g", number);
        if (strtod(digits, NULL) != number) snprintf(digits, sizeof digits, "%.17g", number);
        if (!strpbrk(digits, ".e")) memcpy(digits + strlen(digits), ".0", sizeof ".0");
    }
    dio_text_add(&dio_lua_script(L)->text, digits, strlen(digits));
}

static void write_value(lua_State *L, const Trail *trail);

static void write_table(lua_State *L, const Trail *outer) {
    DioText *json = &dio_lua_script(L)->text;
    int table = lua_gettop(L);
    Trail trail = {outer, lua_topointer(L, table), .depth = outer ? outer->depth + 1 : 1};
    if (dio_lua_tag(L, table)->entity != DIO_LUA_NO_HANDLE)
        refuse(L, outer, "it is an entity; keep its name");
    for (const Trail *above = outer; above; above = above->outer)
        if (above->table == trail.table) refuse(L, outer, "it is a table that holds itself");
    if (trail.depth > DEEPEST) refuse(L, outer, "tables nest deeper than the limit, 64");
    luaL_checkstack(L, SLOTS_A_LEVEL, NULL);
    lua_Integer count = dio_lua_push_keys(L, table);
    bool is_list = outer && lua_rawgeti(L, table, 1) != LUA_TNIL;
    dio_text_add(json, is_list ? "[" : "{", 1);
    for (trail.index = 1; trail.index <= count; trail.index++) {
        lua_settop(L, table + 1);
        int type = lua_rawgeti(L, table + 1, trail.index);
        if (is_list ? !lua_isinteger(L, -1) || lua_tointeger(L, -1) != trail.index : type != LUA_TSTRING)
            refuse(L, outer,
                   outer ? "its keys must be all strings, or 1, 2, 3 and so on with no gap"
                         : "its keys must be strings");
        dio_text_add(json, ",", trail.index > 1);
        if (!is_list) {
            trail.key = lua_tostring(L, -1);
            write_string(L, &trail);
            dio_text_add(json, ":", 1);
        }
        lua_rawget(L, table);
        write_value(L, &trail);
    }
    dio_text_add(json, is_list ? "]" : "}", 1);
    lua_settop(L, table);
}

static void write_value(lua_State *L, const Trail *trail) {
    DioText *json = &dio_lua_script(L)->text;
    switch (lua_type(L, -1)) {
    case LUA_TTABLE: write_table(L, trail); break;
    case LUA_TSTRING: write_string(L, trail); break;
    case LUA_TNUMBER: write_number(L, trail); break;
    case LUA_TBOOLEAN:
        dio_text_add(json, lua_toboolean(L, -1) ? "true" : "false", 5U - (unsigned)lua_toboolean(L, -1));
        break;
    case LUA_TFUNCTION: refuse(L, trail, "it is a function");
    default: refuse(L, trail, "it is a coroutine");
    }
    dio_lua_need(L, !json->failed);
    if (json->length > LONGEST) refuse(L, NULL, "it is larger than the limit, 1 MiB");
}

static void push_own_state(lua_State *L) {
    dio_lua_push_table(L, DIO_LUA_API);
    lua_pushliteral(L, "state");
    if (lua_rawget(L, -2) != LUA_TTABLE) refuse(L, NULL, "it must be a table");
    lua_remove(L, -2);
}

void dio_lua_write_state(lua_State *L) {
    dio_text_release(&dio_lua_script(L)->text);
    push_own_state(L);
    write_value(L, NULL);
    lua_pop(L, 1);
}

static int write_state(lua_State *L) {
    dio_lua_write_state(L);
    return 0;
}

bool dio_script_write_live_state(DioScript *script, DioText *json) {
    bool is_busy = script->depth > 0; /* a handler has led to the program's own code */
    if (!script->has_started || is_busy || !dio_lua_enter(script, write_state, NULL)) return false;
    dio_text_add(json, script->text.bytes, script->text.length);
    return true;
}

const DioNode *dio_lua_parse(lua_State *L, const char *json, size_t size, const DioSource **source) {
    DioArena *scratch = &dio_lua_script(L)->scratch;
    dio_arena_release(scratch);
    *scratch = (DioArena){0};
    DioReporter reporter = {.source = *source = dio_source_create(scratch, json, size)};
    const DioNode *root = *source ? dio_json_parse(scratch, &reporter) : NULL;
    dio_lua_need(L, root || (reporter.error_count && !scratch->failed));
    return root && root->type == DIO_NODE_TABLE ? root : NULL;
}

static void push_node(lua_State *L, const DioNode *node, const DioSource *source) {
    luaL_checkstack(L, SLOTS_A_LEVEL, NULL);
    errno = 0;
    long long whole = node->type == DIO_NODE_INTEGER ? strtoll(source->text + node->span.begin, NULL, 10) : 0;
    if (node->type == DIO_NODE_INTEGER && errno == 0) {
        lua_pushinteger(L, whole); /* the node's own number has only 53 bits */
    } else if (dio_node_is_number(node)) {
        lua_pushnumber(L, node->number);
    } else if (node->type == DIO_NODE_BOOLEAN) {
        lua_pushboolean(L, node->number != 0);
    } else if (!dio_node_is_container(node)) {
        lua_pushstring(L, node->type == DIO_NODE_STRING ? node->text : NULL);
    } else {
        lua_newtable(L);
        for (uint32_t i = 0; i < node->count; i++) {
            push_node(L, &node->children[i], source);
            if (node->type == DIO_NODE_ARRAY) {
                lua_rawseti(L, -2, i + 1);
            } else {
                lua_setfield(L, -2, node->children[i].key);
            }
        }
    }
}

bool dio_lua_push_state(lua_State *L, const char *json, size_t size) {
    const DioSource *source;
    const DioNode *root = dio_lua_parse(L, json, size, &source);
    if (root) push_node(L, root, source);
    return root != NULL;
}

/* It goes into the table that the top level saw, over any defaults that were put there. */
void dio_lua_take_carried(lua_State *L) {
    const DioText *carried = &dio_lua_script(L)->world->story->carried;
    if (carried->length == 0) return;
    if (!dio_lua_push_state(L, carried->bytes, carried->length)) {
        dio_lua_warn(L, "bad-state", "the state that was carried here is not a JSON object, and is ignored");
        return;
    }
    push_own_state(L);
    for (lua_pushnil(L); lua_next(L, -3);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
}
