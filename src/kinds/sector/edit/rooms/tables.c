#include "kinds/sector/edit/rooms/tables.h"

#include <math.h>
#include <string.h>

static const DioNode EMPTY_TABLE = {DIO_NODE_TABLE};
static const DioNode EMPTY_ARRAY = {DIO_NODE_ARRAY};

const char *dio_name_in(const DioNode *table, const char *key) {
    const DioNode *value = dio_node_find(table, key);
    return value && (value->type == DIO_NODE_STRING || value->type == DIO_NODE_INTEGER) ? value->text : NULL;
}

double dio_number_in(const DioNode *table, const char *key, double otherwise) {
    double number = dio_node_number(dio_node_find(table, key), otherwise);
    return isfinite(number) ? number : otherwise;
}

bool dio_flag_in(const DioNode *table, const char *key) {
    return dio_node_boolean(dio_node_find(table, key), false);
}

const DioNode *dio_array_in(const DioNode *table, const char *key) {
    const DioNode *value = dio_node_find(table, key);
    return value && value->type == DIO_NODE_ARRAY ? value : &EMPTY_ARRAY;
}

/* A NULL value removes the key. */
static const DioNode *altered(DioArena *arena, const DioNode *table, const char *key, const DioNode *value) {
    if (!table || table->type != DIO_NODE_TABLE) table = &EMPTY_TABLE;
    const DioNode *old = dio_node_find(table, key);
    DioNode *copy = old || value ? DIO_NEW(arena, DioNode, table->count + 2) : NULL;
    if (!copy) return table;
    *copy = *table;
    copy->children = copy + 1;
    copy->count = 0;
    for (uint32_t i = 0; i < table->count + !old; i++) {
        bool kept = i < table->count && &table->children[i] != old;
        if (!kept && !value) continue;
        DioNode *child = &copy[++copy->count];
        *child = kept ? table->children[i] : *value;
        if (!kept) child->key = key;
    }
    return copy;
}

const DioNode *dio_with(DioArena *arena, const DioNode *table, const char *key, DioNode value) {
    return altered(arena, table, key, &value);
}

const DioNode *dio_without(DioArena *arena, const DioNode *table, const char *key) {
    return altered(arena, table, key, NULL);
}

const DioNode *dio_with_key_of(DioArena *arena, const DioNode *table, const char *key, const DioNode *from) {
    return altered(arena, table, key, dio_node_find(from, key));
}

const DioNode *dio_with_name(DioArena *arena, const DioNode *table, const char *key, const char *name) {
    const char *old = dio_name_in(table, key);
    return old && strcmp(old, name) == 0 ? table : dio_with(arena, table, key, dio_string_value(name));
}

const DioNode *dio_with_number(DioArena *arena, const DioNode *table, const char *key, double number) {
    if (fabs(dio_number_in(table, key, NAN) - number) < 1e-9) return table;
    return dio_with(arena, table, key, dio_number_value(dio_tidy_number(number)));
}

const DioNode *dio_with_array(DioArena *arena, const DioNode *table, const char *key, const DioNode *children,
                              size_t count) {
    DioNode array = *dio_array_in(table, key);
    array.children = children;
    array.count = children ? (uint32_t)count : 0;
    return dio_with(arena, table, key, array);
}

static void forget_place(DioArena *arena, DioNode *node) {
    DioNode *children = node->count ? DIO_NEW(arena, DioNode, node->count) : NULL;
    node->span = node->key_span = (DioSpan){0};
    for (uint32_t i = 0; children && i < node->count; i++) {
        children[i] = node->children[i];
        forget_place(arena, &children[i]);
    }
    if (children) node->children = children;
}

const DioNode *dio_placeless(DioArena *arena, const DioNode *node) {
    DioNode *copy = DIO_NEW(arena, DioNode, 1);
    if (!copy) return node;
    *copy = *node;
    forget_place(arena, copy);
    return copy;
}

bool dio_tables_alike(const DioNode *a, const DioNode *b) {
    if (!a || !b) return a == b;
    if (dio_node_is_number(a) && dio_node_is_number(b))
        return a->number == b->number || (isnan(a->number) && isnan(b->number));
    if (a->type != b->type || a->count != b->count || a->number != b->number) return false;
    if (a->type == DIO_NODE_STRING) return strcmp(a->text, b->text) == 0;
    for (uint32_t i = 0; a->children != b->children && i < a->count; i++) {
        const DioNode *child = &a->children[i];
        if (!dio_tables_alike(child,
                              a->type == DIO_NODE_TABLE ? dio_node_find(b, child->key) : &b->children[i]))
            return false;
    }
    return true;
}

static void note_child(DioDocument *document, const DioNode *parent, const DioNode *child,
                       const DioNode *altered) {
    if (child->type == altered->type && (child->type == DIO_NODE_TABLE || child->type == DIO_NODE_ARRAY)) {
        dio_note_differences(document, child, altered);
    } else if (!dio_tables_alike(child, altered)) {
        dio_document_replace(document, parent, child, altered);
    }
}

static void note_keys(DioDocument *document, const DioNode *table, const DioNode *altered) {
    for (uint32_t i = 0; i < table->count; i++) {
        const DioNode *child = &table->children[i];
        const DioNode *match = dio_node_find(altered, child->key);
        if (match) note_child(document, table, child, match);
        if (!match) dio_document_remove(document, table, child);
    }
    for (uint32_t i = 0; i < altered->count; i++)
        if (!dio_node_find(table, altered->children[i].key))
            dio_document_insert(document, table, NULL, &altered->children[i]);
}

static void note_elements(DioDocument *document, const DioNode *array, const DioNode *altered) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < altered->count; i++) {
        const DioNode *element = &altered->children[i];
        uint32_t match = element->span.end ? next : array->count;
        while (match < array->count && array->children[match].span.begin != element->span.begin) match++;
        if (match == array->count) {
            dio_document_insert(document, array, dio_node_child(array, next), element);
            continue;
        }
        while (next < match) dio_document_remove(document, array, &array->children[next++]);
        note_child(document, array, &array->children[next++], element);
    }
    while (next < array->count) dio_document_remove(document, array, &array->children[next++]);
}

void dio_note_differences(DioDocument *document, const DioNode *node, const DioNode *altered) {
    if (node->children == altered->children && node->count == altered->count) return;
    (node->type == DIO_NODE_TABLE ? note_keys : note_elements)(document, node, altered);
}
