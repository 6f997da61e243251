/* Finds the boxes that touch a box, among many that do not move. */
#ifndef DIO_BASE_BOX_TREE_H
#define DIO_BASE_BOX_TREE_H

#include "base/geometry.h"
#include "base/memory.h"

typedef struct DioBoxTree {
    struct DioBoxNode *nodes;
    int32_t node_count;
} DioBoxTree;

/* False when out of memory. */
bool dio_box_tree_build(DioBoxTree *tree, DioArena *arena, const DioBox *boxes, int32_t count);

/* Start one as `{.tree = tree, .box = box}`. */
typedef struct DioBoxQuery {
    const DioBoxTree *tree;
    DioBox box;
    int32_t node;
} DioBoxQuery;
/* Gives the index of the next box that touches, or returns false. */
bool dio_box_query_next(DioBoxQuery *query, int32_t *index);

#endif
