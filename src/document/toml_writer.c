#include "document/toml_writer.h"

#include "document/json.h"
#include "document/syntax.h"

#include <string.h>

enum { NUMBERS_ON_A_LINE = 12 };

static void write(DioText *text, const char *words) {
    dio_text_add(text, words, strlen(words));
}

void dio_toml_write_key(DioText *text, const char *key) {
    bool plain =
        *key && !key[strspn(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-")];
    if (plain) {
        write(text, key);
    } else {
        dio_json_write_string(key, text);
    }
}

static void write_inline(DioText *text, const DioNode *node) {
    if (node->type == DIO_NODE_STRING) {
        dio_json_write_string(node->text, text);
    } else if (node->type == DIO_NODE_BOOLEAN) {
        write(text, node->number != 0 ? "true" : "false");
    } else if (dio_node_is_number(node)) {
        dio_spell_number(text, node->number, NULL, 0);
    } else {
        bool table = node->type == DIO_NODE_TABLE;
        /* A longer list of numbers is of points, so they are set in pairs. */
        bool points = !table && node->count > 2 && dio_node_is_number(node->children);
        write(text, table ? "{" : "[");
        for (uint32_t i = 0; i < node->count; i++) {
            if (i > 0)
                write(text, points && i % 2 ? "," : points && i % NUMBERS_ON_A_LINE == 0 ? ",\n    " : ", ");
            if (table) dio_toml_write_key(text, node->children[i].key);
            if (table) write(text, " = ");
            write_inline(text, &node->children[i]);
        }
        write(text, table ? "}" : "]");
    }
}

bool dio_toml_has_headers(const DioNode *node) {
    if (node->type == DIO_NODE_TABLE) return node->count > 0 && node->children->type == DIO_NODE_TABLE;
    for (uint32_t i = 0; dio_node_is_list_of_tables(node) && i < node->children->count; i++)
        if (dio_node_is_list_of_tables(&node->children->children[i])) return true;
    return false;
}

static void write_assignment(DioText *text, const DioNode *node) {
    dio_toml_write_key(text, node->key);
    write(text, " = ");
    if (dio_node_is_list_of_tables(node)) {
        write(text, "[\n");
        for (uint32_t i = 0; i < node->count; i++) {
            write(text, "    ");
            write_inline(text, &node->children[i]);
            write(text, ",\n");
        }
        write(text, "]");
    } else {
        write_inline(text, node);
    }
    write(text, "\n");
}

static void write_table(DioText *text, const DioNode *table, DioText *path) {
    const DioNode *end = table->children + table->count;
    for (const DioNode *node = table->children; node < end; node++)
        if (!dio_toml_has_headers(node)) write_assignment(text, node);
    size_t own_length = path->length;
    for (const DioNode *node = table->children; node < end; node++) {
        if (!dio_toml_has_headers(node)) continue;
        bool single = node->type == DIO_NODE_TABLE;
        path->length = own_length;
        if (own_length) write(path, ".");
        dio_toml_write_key(path, node->key);
        for (size_t i = 0, length = path->length; i < (single ? 1 : node->count); i++) {
            path->length = length;
            dio_text_print(text, "%s%s%.*s%s\n", own_length ? "" : "\n", single ? "[" : "[[", (int)length,
                           dio_text_string(path), single ? "]" : "]]");
            write_table(text, single ? node : &node->children[i], path);
        }
    }
}

void dio_toml_write(const DioNode *root, DioText *text) {
    DioText path = {0};
    write_table(text, root, &path);
    text->failed |= path.failed;
    dio_text_release(&path);
}
