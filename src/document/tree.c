#include "document/tree.h"

#include <stdlib.h>
#include <string.h>

/* While a node is open, its count remembers where its parent's children start. */
void dio_tree_add(DioTree *tree, DioNode node) {
    bool opens = node.type == DIO_NODE_TABLE || node.type == DIO_NODE_ARRAY;
    if (opens) node.count = (uint32_t)tree->first_child;
    tree->arena->failed |= !tree->arena->failed && !DIO_APPEND(tree->unfinished, node);
    if (opens) tree->first_child = tree->unfinished.count;
}

void dio_tree_open_table(DioTree *tree, const char *key) {
    dio_tree_add(tree, (DioNode){DIO_NODE_TABLE, .key = key});
}

void dio_tree_open_array(DioTree *tree, const char *key) {
    dio_tree_add(tree, (DioNode){DIO_NODE_ARRAY, .key = key});
}

static void take_children(DioTree *tree, DioNode *parent) {
    size_t count = tree->unfinished.count - tree->first_child;
    DioNode *children = DIO_NEW(tree->arena, DioNode, count);
    if (children && count)
        memcpy(children, tree->unfinished.items + tree->first_child, count * sizeof *children);
    tree->unfinished.count = tree->first_child;
    tree->first_child = parent->count;
    parent->children = children;
    parent->count = (uint32_t)count;
}

void dio_tree_close(DioTree *tree) {
    if (!tree->arena->failed) take_children(tree, &tree->unfinished.items[tree->first_child - 1]);
}

void dio_tree_string(DioTree *tree, const char *key, const char *text) {
    dio_tree_add(tree, (DioNode){DIO_NODE_STRING, .key = key, .text = text});
}

void dio_tree_number(DioTree *tree, const char *key, double number) {
    dio_tree_add(tree, (DioNode){DIO_NODE_FLOAT, .key = key, .number = number + 0.0}); /* never -0 */
}

void dio_tree_pair(DioTree *tree, const char *key, double first, double second) {
    dio_tree_open_array(tree, key);
    dio_tree_number(tree, NULL, first);
    dio_tree_number(tree, NULL, second);
    dio_tree_close(tree);
}

void dio_tree_boolean(DioTree *tree, const char *key, bool value) {
    dio_tree_add(tree, (DioNode){DIO_NODE_BOOLEAN, .key = key, .number = value});
}

DioNode *dio_tree_finish(DioTree *tree) {
    DioNode *root = tree->arena->failed ? NULL : DIO_NEW(tree->arena, DioNode, 1);
    if (root) take_children(tree, root);
    free(tree->unfinished.items);
    *tree = (DioTree){.arena = tree->arena};
    return tree->arena->failed ? NULL : root;
}
