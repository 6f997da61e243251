/* Finding things in markup, and handing out its changes. */
#include "document/attributes.h"
#include "document/markup/writing.h"

#include <stdlib.h>

const DioNode *dio_markup_parse(DioArena *arena, DioHtmlOptions options, DioReporter *reporter) {
    DioReporter counting = {.source = reporter->source};
    DioReporter *used = reporter->muted ? &counting : reporter;
    size_t errors = used->error_count;
    const DioNode *root = dio_html_parse(arena, options, used);
    return used->error_count == errors ? root : NULL;
}

/* An element's span starts before its name, and an attribute's does not. */
static bool holds_properties(const DioNode *node) {
    return node->key && node->span.begin >= node->key_span.begin;
}

static void patch_properties(DioTextPatch *patch, const DioChange *changes, size_t count) {
    const DioNode *attribute = patch->root;
    uint32_t at = changes->parent->key_span.begin;
    while (attribute->type == DIO_NODE_TABLE && attribute->count) {
        const DioNode *child = attribute->children + attribute->count - 1;
        while (child > attribute->children && child->key_span.begin > at) child--;
        attribute = child;
    }
    DioText string = {0};
    dio_spell_properties(patch, dio_node_string(attribute, ""), changes, count, &string);
    dio_rewrite_attribute(patch, attribute, &string);
}

void dio_markup_patch(DioTextPatch *patch, const DioChange *changes, size_t count, bool is_xml) {
    const DioNode *parent = changes->parent;
    if (holds_properties(parent)) {
        patch_properties(patch, changes, count);
        return;
    }
    DioMarkupEdit edit = {patch,
                          patch->source->text,
                          parent,
                          dio_count_attributes(parent),
                          changes,
                          count,
                          DIO_NEW(patch->arena, bool, parent->count + 1),
                          is_xml};
    if (!edit.removed) return;
    for (size_t i = 0; i < count; i++)
        if (changes[i].type == DIO_CHANGE_REMOVE) edit.removed[changes[i].node - parent->children] = true;
    dio_patch_attributes(&edit);
    dio_patch_elements(&edit);
}

const DioNode *dio_markup_attribute(const DioNode *element, const char *name) {
    for (uint32_t i = 0; i < element->count && element->children[i].type == DIO_NODE_STRING; i++)
        if (dio_equal_ignoring_case(element->children[i].key, name)) return &element->children[i];
    return NULL;
}

const DioNode *dio_markup_property(const DioNode *attribute, const char *key, DioArena *arena) {
    DioNode table = attribute->type == DIO_NODE_TABLE
                        ? *attribute
                        : dio_attribute_properties(attribute, arena, &(DioReporter){.muted = true});
    for (uint32_t i = table.count; i-- > 0;)
        if (dio_equal_ignoring_case(table.children[i].key, key)) return &table.children[i];
    return NULL;
}

static bool is_labelled(const DioNode *element, const char *label) {
    const DioNode *name = dio_markup_attribute(element, "name");
    const DioNode *id = dio_markup_attribute(element, "id");
    return (name && strcmp(name->text, label) == 0) || (id && strcmp(id->text, label) == 0);
}

const DioNode *dio_markup_child(const DioNode *parent, const char *part, DioArena *arena) {
    if (holds_properties(parent)) return dio_markup_property(parent, part, arena);
    const DioNode *attribute = dio_markup_attribute(parent, part);
    if (attribute) return attribute;
    size_t length = *part == '@' ? 0 : strcspn(part, ":");
    const char *tag = dio_arena_string(arena, part, length);
    const char *which = part[length] ? part + length + 1 : "0";
    bool counts = length && *which && !which[strspn(which, "0123456789")];
    size_t left = counts ? strtoul(which, NULL, 10) : 0;
    for (uint32_t i = dio_count_attributes(parent); tag && i < parent->count; i++) {
        const DioNode *child = &parent->children[i];
        if (length && !dio_equal_ignoring_case(child->key, tag)) continue;
        if (counts ? left-- == 0 : is_labelled(child, which)) return child;
    }
    return NULL;
}

static void set_child(DioDocument *document, const DioNode *parent, const DioNode *child, const char *key,
                      const DioNode *value) {
    DioNode keyed = value ? *value : (DioNode){0};
    keyed.key = key;
    if (child && value) dio_document_replace(document, parent, child, &keyed);
    if (child && !value) dio_document_remove(document, parent, child);
    if (!child && value) dio_document_insert(document, parent, NULL, &keyed);
}

void dio_markup_set(DioDocument *document, const DioNode *element, const char *attribute,
                    const char *property, const DioNode *value, DioArena *arena) {
    const DioNode *found = dio_markup_attribute(element, attribute);
    if (!property) {
        set_child(document, element, found, attribute, value);
    } else if (found) {
        set_child(document, found, dio_markup_property(found, property, arena), property, value);
    } else if (value) {
        /* Inside an array, since a table by itself would be an element. */
        DioNode table[2] = {{DIO_NODE_TABLE, 1, &table[1]}, *value};
        table[1].key = property;
        set_child(document, element, NULL, attribute, &(DioNode){DIO_NODE_ARRAY, 1, table});
    }
}
