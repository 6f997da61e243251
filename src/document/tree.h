/* Makes a document in memory, value by value, as if it had been parsed. Its nodes have no place in any text.
 */
#ifndef DIO_DOCUMENT_TREE_H
#define DIO_DOCUMENT_TREE_H

#include "base/text.h"
#include "document/node.h"

/* Start one as `{.arena = arena}`; it is then inside the root table. Running out of memory sets the arena's
 * `failed` flag. Keys and strings are borrowed, and the key is NULL inside an array. */
typedef struct DioTree {
    DioArena *arena;
    DIO_LIST(DioNode) unfinished; /* each open table or array, followed by its children so far */
    size_t first_child;           /* of the innermost open one */
} DioTree;

/* Adds a value as it is given; a table or an array is left open. */
void dio_tree_add(DioTree *tree, DioNode node);
void dio_tree_open_table(DioTree *tree, const char *key);
void dio_tree_open_array(DioTree *tree, const char *key);
void dio_tree_close(DioTree *tree);
void dio_tree_string(DioTree *tree, const char *key, const char *text);
void dio_tree_number(DioTree *tree, const char *key, double number);
void dio_tree_pair(DioTree *tree, const char *key, double first, double second);
void dio_tree_boolean(DioTree *tree, const char *key, bool value);
/* Gives the root, or NULL if memory ran out, and frees all else. */
DioNode *dio_tree_finish(DioTree *tree);

#endif
