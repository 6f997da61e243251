/* A text file's values, as a tree that keeps the file's order. Every call accepts a NULL node. */
#ifndef DIORAMA_DOCUMENT_H
#define DIORAMA_DOCUMENT_H

#include <diorama/api.h>

typedef struct DioNode DioNode;

/* "table", "array", "string", "number", "boolean", "date" or "null"; "" for no node. */
DIO_API const char *dio_node_type(const DioNode *node);

/* Each gives NULL where there is no such child. Of a key given twice, the last is found. */
DIO_API const DioNode *dio_node_find(const DioNode *table, const char *key);
DIO_API const DioNode *dio_node_child(const DioNode *table_or_array, size_t index);
DIO_API const char *dio_node_key(const DioNode *node); /* NULL outside a table */

/* Each gives `otherwise` for a node of another type. */
DIO_API double dio_node_number(const DioNode *node, double otherwise);
DIO_API bool dio_node_boolean(const DioNode *node, bool otherwise);
DIO_API const char *dio_node_string(const DioNode *node, const char *otherwise);

#endif
