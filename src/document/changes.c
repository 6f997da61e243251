/* Noting changes to a document: finding the least that differs, and sorting it out for the syntax. */
#include "document/document_inside.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

DioNode dio_number_value(double number) {
    return (DioNode){DIO_NODE_FLOAT, .number = number + 0.0}; /* never -0 */
}

DioNode dio_string_value(const char *text) {
    return (DioNode){DIO_NODE_STRING, .text = text};
}

DioNode dio_boolean_value(bool flag) {
    return (DioNode){DIO_NODE_BOOLEAN, .number = flag};
}

double dio_tidy_number(double number) {
    return fabs(number) < 1e9 ? round(number * 1e6) / 1e6 + 0.0 : number;
}

static void note(DioDocument *document, DioChange change, const char *key, bool is_put) {
    if (change.value) {
        DioNode keyed = *change.value;
        DioNode *copy = DIO_NEW(&document->pending, DioNode, 1);
        keyed.key = change.parent->type != DIO_NODE_ARRAY ? key ? key : "" : NULL;
        if (!copy || !dio_node_copy(copy, &keyed, &document->pending)) return;
        change.value = copy;
    }
    document->pending.failed |=
        !DIO_APPEND(document->noted, (DioNoted){change, document->noted.count, is_put});
}

void dio_document_remove(DioDocument *document, const DioNode *parent, const DioNode *child) {
    note(document, (DioChange){DIO_CHANGE_REMOVE, parent, child}, NULL, false);
}

void dio_document_insert(DioDocument *document, const DioNode *parent, const DioNode *before,
                         const DioNode *value) {
    note(document, (DioChange){DIO_CHANGE_INSERT, parent, before, value}, value->key, false);
}

void dio_document_rename(DioDocument *document, const DioNode *table, const DioNode *child, const char *key) {
    if (strcmp(child->key, key) != 0)
        note(document, (DioChange){DIO_CHANGE_RENAME, table, child, &(DioNode){DIO_NODE_NULL}}, key, false);
}

/* A key may be given several times: its n-th use in one table answers to its n-th in the other. */
static const DioNode *counterpart(const DioNode *table, const DioNode *child, const DioNode *other) {
    size_t earlier = 0;
    for (const DioNode *node = table->children; node < child; node++)
        earlier += strcmp(node->key, child->key) == 0;
    for (uint32_t i = 0; i < other->count; i++)
        if (strcmp(other->children[i].key, child->key) == 0 && earlier-- == 0) return &other->children[i];
    return NULL;
}

static void compare_tables(DioDocument *document, const DioNode *old, const DioNode *value) {
    for (uint32_t i = 0; i < old->count; i++)
        if (!counterpart(old, &old->children[i], value))
            dio_document_remove(document, old, &old->children[i]);
    for (uint32_t i = 0, placed = 0; i <= value->count; i++) {
        const DioNode *kept = i < value->count ? counterpart(value, &value->children[i], old) : NULL;
        if (!kept && i < value->count) continue;
        for (; placed < i; placed++) dio_document_insert(document, old, kept, &value->children[placed]);
        if (kept) dio_document_replace(document, old, kept, &value->children[placed++]);
    }
}

static void compare_arrays(DioDocument *document, const DioNode *old, const DioNode *value) {
    uint32_t at = 0;
    uint32_t old_end = old->count;
    uint32_t new_end = value->count;
    while (at < old_end && at < new_end && dio_node_equal(&old->children[at], &value->children[at])) at++;
    for (; at < old_end && at < new_end; old_end--, new_end--)
        if (!dio_node_equal(&old->children[old_end - 1], &value->children[new_end - 1])) break;
    for (; at < old_end && at < new_end; at++)
        dio_document_replace(document, old, &old->children[at], &value->children[at]);
    for (uint32_t i = at; i < old_end; i++) dio_document_remove(document, old, &old->children[i]);
    for (uint32_t i = at; i < new_end; i++)
        dio_document_insert(document, old, dio_node_child(old, old_end), &value->children[i]);
}

void dio_document_replace(DioDocument *document, const DioNode *parent, const DioNode *child,
                          const DioNode *value) {
    if (!value) {
        dio_document_remove(document, parent, child);
    } else if (child->type == value->type && dio_node_is_container(child)) {
        (child->type == DIO_NODE_TABLE ? compare_tables : compare_arrays)(document, child, value);
    } else if (!dio_node_equal(child, value)) {
        note(document, (DioChange){DIO_CHANGE_REPLACE, parent, child, value}, child->key, false);
    }
}

void dio_document_put(DioDocument *document, const DioNode *table, const char *key, const DioNode *value) {
    const DioNode *old = dio_node_find(table, key);
    if (value && old) dio_document_replace(document, table, old, value);
    if (value && !old) note(document, (DioChange){DIO_CHANGE_INSERT, table, NULL, value}, key, true);
    for (uint32_t i = 0; !value && old && i < table->count; i++)
        if (strcmp(table->children[i].key, key) == 0)
            dio_document_remove(document, table, &table->children[i]);
}

void dio_document_put_number(DioDocument *document, const DioNode *table, const char *key, double number) {
    DioNode value = dio_number_value(number);
    dio_document_put(document, table, key, &value);
}

void dio_document_put_string(DioDocument *document, const DioNode *table, const char *key, const char *text) {
    DioNode value = dio_string_value(text);
    dio_document_put(document, table, key, &value);
}

void dio_document_splice(DioDocument *document, DioSpan span, const char *text) {
    dio_patch_splice(&document->patch, span, text);
}

static int compare_numbers(uintptr_t a, uintptr_t b) {
    return (a > b) - (a < b);
}

static int by_place(const void *first, const void *second) {
    const DioNoted *a = first;
    const DioNoted *b = second;
    int order = compare_numbers((uintptr_t)a->change.parent, (uintptr_t)b->change.parent);
    if (!order)
        order = compare_numbers((uintptr_t)a->change.node - 1, (uintptr_t)b->change.node - 1); /* NULL last */
    if (!order) order = compare_numbers(a->change.type, b->change.type);
    return order ? order : compare_numbers(a->order, b->order);
}

static int by_parent(const void *parent, const void *noted) {
    return compare_numbers((uintptr_t)parent, (uintptr_t)((const DioNoted *)noted)->change.parent);
}

/* Marks, by an order that no change has, those inside a node that is going. */
static void drop_within(DioDocument *document, const DioNode *node) {
    if (!dio_node_is_container(node)) return;
    DioNoted *all = document->noted.items;
    DioNoted *found = bsearch(node, all, document->noted.count, sizeof *all, by_parent);
    while (found && found > all && found[-1].change.parent == node) found--;
    for (; found && found < all + document->noted.count && found->change.parent == node; found++)
        found->order = SIZE_MAX;
    for (uint32_t i = 0; i < node->count; i++) drop_within(document, &node->children[i]);
}

static bool holds_changes(const DioDocument *document, const DioNode *node) {
    if (!dio_node_is_container(node)) return false;
    for (uint32_t i = 0; i < node->count; i++)
        if (holds_changes(document, &node->children[i])) return true;
    return bsearch(node, document->noted.items, document->noted.count, sizeof(DioNoted), by_parent) != NULL;
}

static bool is_overruled(const DioNoted *noted, const DioNoted *end) {
    const DioChange *change = &noted->change;
    if (change->type == DIO_CHANGE_INSERT && !noted->is_put) return false;
    for (const DioNoted *later = noted + 1;
         later < end && later->change.parent == change->parent && later->change.node == change->node;
         later++) {
        if (noted->is_put ? later->is_put && strcmp(later->change.value->key, change->value->key) == 0
                          : later->change.type == change->type || later->change.type == DIO_CHANGE_REMOVE)
            return true;
    }
    return false;
}

void dio_document_plan(DioDocument *document) {
    DioNoted *noted = document->noted.items;
    size_t count = document->noted.count;
    DioChange *changes = count ? DIO_NEW(&document->pending, DioChange, count) : NULL;
    if (!changes || document->pending.failed) return;
    qsort(noted, count, sizeof *noted, by_place);
    for (size_t i = 0; i < count; i++)
        if (noted[i].change.type >= DIO_CHANGE_REPLACE) drop_within(document, noted[i].change.node);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        DioChange *change = &noted[i].change;
        change->holds_changes = change->type == DIO_CHANGE_RENAME && holds_changes(document, change->node);
        if (noted[i].order != SIZE_MAX && !is_overruled(&noted[i], noted + count)) changes[kept++] = *change;
        if (kept && (i + 1 == count || noted[i + 1].change.parent != change->parent)) {
            document->syntax->patch(&document->patch, changes, kept);
            kept = 0;
        }
    }
}
