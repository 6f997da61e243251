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
