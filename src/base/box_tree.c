#include "base/box_tree.h"

#include <stdlib.h>

/* Nodes lie in depth-first order, so a query needs no stack. */
typedef struct DioBoxNode {
    DioBox box;
    int32_t item;  /* -1 for a branch */
    int32_t after; /* the first node that is not below this one */
} DioBoxNode;

typedef struct Item {
    uint32_t curve; /* the centre's place on a Z-order curve */
    int32_t index;
} Item;

static uint32_t spread_bits(double value, double low, double high) {
    uint32_t bits = (uint32_t)dio_clamp((value - low) / (high - low) * 65535, 0, 65535);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static int compare_items(const void *first, const void *second) {
    const Item *a = first;
    const Item *b = second;
    return a->curve != b->curve ? (a->curve < b->curve ? -1 : 1) : a->index - b->index;
}

static DioBox add_nodes(DioBoxTree *tree, const DioBox *boxes, const Item *items, int32_t count) {
    DioBoxNode *node = &tree->nodes[tree->node_count++];
    if (count == 1) {
        *node = (DioBoxNode){.box = boxes[items->index], .item = items->index};
    } else {
        DioBox first = add_nodes(tree, boxes, items, count / 2);
        DioBox second = add_nodes(tree, boxes, items + count / 2, count - count / 2);
        *node = (DioBoxNode){.box = dio_box_union(first, second), .item = -1};
    }
    node->after = tree->node_count;
    return node->box;
}

bool dio_box_tree_build(DioBoxTree *tree, DioArena *arena, const DioBox *boxes, int32_t count) {
    *tree = (DioBoxTree){0};
    if (count == 0) return true;
    tree->nodes = DIO_NEW(arena, DioBoxNode, 2 * (size_t)count);
    Item *items = tree->nodes ? malloc((size_t)count * sizeof *items) : NULL;
    if (!items) return false;
    DioBox all = DIO_EMPTY_BOX;
    for (int32_t i = 0; i < count; i++) all = dio_box_union(all, boxes[i]);
    for (int32_t i = 0; i < count; i++) {
        DioVec2 centre = dio_box_centre(boxes[i]);
        uint32_t x = spread_bits(centre.x, all.min.x, all.max.x);
        items[i] = (Item){x | spread_bits(centre.y, all.min.y, all.max.y) << 1, i};
    }
    qsort(items, (size_t)count, sizeof *items, compare_items);
    add_nodes(tree, boxes, items, count);
    free(items);
    return true;
}

bool dio_box_query_next(DioBoxQuery *query, int32_t *index) {
    while (query->node < query->tree->node_count) {
        const DioBoxNode *node = &query->tree->nodes[query->node];
        bool touches = dio_boxes_touch(node->box, query->box);
        query->node = touches ? query->node + 1 : node->after;
        if (touches && node->item >= 0) {
            *index = node->item;
            return true;
        }
    }
    return false;
}
