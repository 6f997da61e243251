/* The values that a world's file gives an entity become its fields, each of its default's type. */
#include "script/lua/inside.h"

static bool push_boolean(lua_State *L, const DioNode *node) {
    const char *text = node->type == DIO_NODE_STRING ? node->text : NULL;
    /* An attribute with no value is true, as in HTML. */
    bool yes =
        text ? !*text || dio_equal_ignoring_case(text, "true") || strcmp(text, "1") == 0 : node->number == 1;
    bool no = text ? dio_equal_ignoring_case(text, "false") || strcmp(text, "0") == 0 : node->number == 0;
    lua_pushboolean(L, yes);
    return yes || no;
}

static bool push_number(lua_State *L, const DioNode *node, bool prefers_integer) {
    double number = node->number;
    if (node->type == DIO_NODE_STRING ? !dio_parse_number(node->text, &number) : !dio_node_is_number(node))
        return false;
    if (prefers_integer && fabs(number) <= 0x1p53 && number == floor(number)) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushnumber(L, number);
    }
    return true;
}

/* The default is on top of the stack. */
static bool push_value(lua_State *L, const DioNode *node) {
    if (dio_node_is_container(node) || node->type == DIO_NODE_NULL) return false;
    if (lua_isboolean(L, -1)) return push_boolean(L, node);
    if (lua_type(L, -1) == LUA_TNUMBER) return push_number(L, node, lua_isinteger(L, -1));
    if (dio_node_is_number(node)) return push_number(L, node, true) && lua_tostring(L, -1);
    return lua_pushstring(L, node->type == DIO_NODE_STRING ? node->text
                             : node->number == 0           ? "false"
                                                           : "true");
}

static void report_mismatch(lua_State *L, int handle, size_t breed, const DioNode *node, const char *type) {
    DioScript *script = dio_lua_script(L);
    DioLuaFault fault = {script->conducts.items[breed].place, "wrong-type"};
    const char *given =
        node->type == DIO_NODE_STRING ? lua_pushfstring(L, "\"%s\"", node->text) : dio_node_type_name(node);
    snprintf(fault.message, sizeof fault.message,
             "the property \"%.100s\" is a %s, but the world gives %.100s to %.200s", node->key, type, given,
             dio_lua_push_text(L, handle, NULL));
    dio_lua_report(script, DIO_SEVERITY_ERROR, &fault, NULL);
}

static const DioNode *child_named(const DioNode *table, const char *key) {
    const DioNode *found = NULL;
    for (uint32_t i = 0; table && i < table->count; i++) {
        if (strcmp(table->children[i].key, key) == 0) return &table->children[i];
        if (dio_equal_ignoring_case(table->children[i].key, key)) found = &table->children[i];
    }
    return found;
}

void dio_lua_give_properties(lua_State *L, size_t breed, const char *json, size_t size) {
    const DioScript *script = dio_lua_script(L);
    const DioSource *source;
    const DioNode *given = size ? dio_lua_parse(L, json, size, &source) : NULL;
    int handle = lua_gettop(L);
    for (const char *const *key = script->breeds.items[breed].properties; *key; key++) {
        const DioNode *node = child_named(given, *key);
        dio_lua_push(L, script->conducts.items[breed].defaults);
        const char *type = lua_typename(L, lua_getfield(L, -1, *key));
        if (node && !push_value(L, node)) {
            report_mismatch(L, handle, breed, node, type);
            lua_settop(L, handle + 2);
        }
        lua_pushstring(L, *key);
        lua_insert(L, -2);
        lua_rawset(L, handle);
        lua_settop(L, handle);
    }
}
