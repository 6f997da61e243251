/* Writes a tree as JSON that is pleasant to edit. yajl's generator has one line for everything, or one for
 * each value. */
#include "document/json.h"

#include "document/syntax.h"

#include <string.h>

enum { INDENT = 3, LONGEST_LINE = 150 };

void dio_json_write_string(const char *string, DioText *text) {
    dio_text_add(text, "\"", 1);
    for (const char *end = string + strlen(string); string < end;) {
        uint32_t character = dio_utf8_next(&string, end);
        if (character == '\n') {
            dio_text_add(text, "\\n", 2);
        } else if (character < ' ' || (character >= 0x7F && character < 0xA0)) {
            dio_text_print(text, "\\u%04x", character);
        } else {
            dio_text_add(text, "\\", character == '"' || character == '\\');
            dio_text_add_code_point(text, character);
        }
    }
    dio_text_add(text, "\"", 1);
}

/* With a negative depth, writes one line, and gives up once past `limit`. */
static void write_value(const DioNode *node, int depth, size_t limit, DioText *text);

static void write_children(const DioNode *node, int depth, size_t limit, DioText *text) {
    bool table = node->type == DIO_NODE_TABLE;
    dio_text_add(text, table ? "{" : "[", 1);
    for (uint32_t i = 0; i < node->count && (depth >= 0 || text->length <= limit); i++) {
        if (i) dio_text_add(text, ", ", depth < 0 ? 2 : 1);
        if (depth >= 0) dio_text_print(text, "\n%*s", (depth + 1) * INDENT, "");
        if (table) dio_json_write_string(node->children[i].key, text);
        if (table) dio_text_add(text, ": ", 2);
        write_value(&node->children[i], depth < 0 ? depth : depth + 1, limit, text);
    }
    if (depth >= 0 && node->count) dio_text_print(text, "\n%*s", depth * INDENT, "");
    dio_text_add(text, table ? "}" : "]", 1);
}

static void write_value(const DioNode *node, int depth, size_t limit, DioText *text) {
    size_t start = text->length;
    switch (node->type) {
    case DIO_NODE_TABLE:
    case DIO_NODE_ARRAY:
        if (depth != 0) write_children(node, -1, depth < 0 ? limit : start + LONGEST_LINE, text);
        if (depth < 0 || (depth > 0 && text->length <= start + LONGEST_LINE)) break;
        text->length = start;
        write_children(node, depth, limit, text);
        break;
    case DIO_NODE_STRING: dio_json_write_string(node->text, text); break;
    case DIO_NODE_INTEGER:
    case DIO_NODE_FLOAT: dio_spell_number(text, node->number, NULL, 0); break;
    case DIO_NODE_BOOLEAN: dio_text_print(text, "%s", node->number != 0 ? "true" : "false"); break;
    default: dio_text_print(text, "null");
    }
}

void dio_json_write(const DioNode *node, DioText *text) {
    write_value(node, 0, 0, text);
}
