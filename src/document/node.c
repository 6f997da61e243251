#include "document/node.h"

#include <string.h>

const DioNode *dio_node_find(const DioNode *table, const char *key) {
    for (uint32_t i = table && table->type == DIO_NODE_TABLE ? table->count : 0; i-- > 0;)
        if (strcmp(table->children[i].key, key) == 0) return &table->children[i];
    return NULL;
}

const char *dio_node_type_name(const DioNode *node) {
    static const char *const names[] = {
        [DIO_NODE_TABLE] = "a table",    [DIO_NODE_ARRAY] = "an array", [DIO_NODE_STRING] = "a string",
        [DIO_NODE_INTEGER] = "a number", [DIO_NODE_FLOAT] = "a number", [DIO_NODE_BOOLEAN] = "a boolean",
        [DIO_NODE_DATE] = "a date",      [DIO_NODE_NULL] = "null",
    };
    return names[node->type];
}

const char *dio_node_type(const DioNode *node) {
    const char *name = node ? dio_node_type_name(node) : "";
    return strchr(name, ' ') ? strchr(name, ' ') + 1 : name;
}

const DioNode *dio_node_child(const DioNode *table_or_array, size_t index) {
    return table_or_array && index < table_or_array->count ? &table_or_array->children[index] : NULL;
}

const char *dio_node_key(const DioNode *node) {
    return node ? node->key : NULL;
}

double dio_node_number(const DioNode *node, double otherwise) {
    return node && dio_node_is_number(node) ? node->number : otherwise;
}

bool dio_node_boolean(const DioNode *node, bool otherwise) {
    return node && node->type == DIO_NODE_BOOLEAN ? node->number != 0 : otherwise;
}

const char *dio_node_string(const DioNode *node, const char *otherwise) {
    return node && node->type == DIO_NODE_STRING ? node->text : otherwise;
}

bool dio_node_equal(const DioNode *a, const DioNode *b) {
    if (dio_node_is_number(a) && dio_node_is_number(b)) /* digits tell apart what a double cannot */
        return a->number == b->number && (!a->text || !b->text || strcmp(a->text, b->text) == 0);
    if (a->type != b->type || a->count != b->count) return false;
    if (a->type == DIO_NODE_STRING) return strcmp(a->text, b->text) == 0;
    if (a->type == DIO_NODE_BOOLEAN) return a->number == b->number;
    for (uint32_t i = 0; i < a->count; i++)
        if ((a->type == DIO_NODE_TABLE && strcmp(a->children[i].key, b->children[i].key) != 0) ||
            !dio_node_equal(&a->children[i], &b->children[i]))
            return false;
    return true;
}

bool dio_node_copy(DioNode *to, const DioNode *from, DioArena *arena) {
    *to = *from;
    if (from->key) to->key = dio_arena_string(arena, from->key, strlen(from->key));
    if (from->text) to->text = dio_arena_string(arena, from->text, strlen(from->text));
    DioNode *children = from->count ? DIO_NEW(arena, DioNode, from->count) : NULL;
    to->children = children;
    for (uint32_t i = 0; children && i < from->count; i++)
        if (!dio_node_copy(&children[i], &from->children[i], arena)) break;
    return !arena->failed;
}
