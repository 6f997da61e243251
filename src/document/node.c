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
