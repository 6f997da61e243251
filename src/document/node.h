/* The tree that every text format parses into. Each value and key knows its bytes in the source. */
#ifndef DIO_DOCUMENT_NODE_H
#define DIO_DOCUMENT_NODE_H

#include "base/source.h"

#include <diorama/document.h>

typedef enum DioNodeType {
    DIO_NODE_TABLE,
    DIO_NODE_ARRAY,
    DIO_NODE_STRING,
    DIO_NODE_INTEGER,
    DIO_NODE_FLOAT,
    DIO_NODE_BOOLEAN,
    DIO_NODE_DATE,
    DIO_NODE_NULL,
} DioNodeType;

struct DioNode {
    DioNodeType type;
    uint32_t count; /* children of a table or an array, in file order */
    const struct DioNode *children;
    const char *key; /* NULL outside a table */
    DioSpan key_span;
    DioSpan span;     /* for a table with a header, that header */
    const char *text; /* a string; in TOML, also an integer in decimal */
    double number;    /* 1 or 0 for a boolean */
};

/* For messages: "a table", "a number". */
const char *dio_node_type_name(const DioNode *node);

/* Whether two values mean the same, however they are spelt. The order of keys counts. */
bool dio_node_equal(const DioNode *a, const DioNode *b);
/* With all its children and strings. False when out of memory. */
bool dio_node_copy(DioNode *to, const DioNode *from, DioArena *arena);

static inline bool dio_node_is_container(const DioNode *node) {
    return node->type == DIO_NODE_TABLE || node->type == DIO_NODE_ARRAY;
}
static inline bool dio_node_is_list_of_tables(const DioNode *node) {
    return node->type == DIO_NODE_ARRAY && node->count > 0 && node->children->type == DIO_NODE_TABLE;
}
static inline bool dio_node_is_number(const DioNode *node) {
    return node->type == DIO_NODE_INTEGER || node->type == DIO_NODE_FLOAT;
}

#endif
