#include "document/json.h"

#include "base/limits.h"
#include "document/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

typedef struct Parser {
    yajl_handle yajl;
    DioReporter *reporter;
    DioTree tree;
    uint32_t token_end, depth;
    const char *key;
    DioSpan key_span;
    bool finishing, refused;
} Parser;

/* yajl tells where a token ends; it starts after the last one and whatever separates them. */
static DioSpan next_token(Parser *parser) {
    const DioSource *source = parser->reporter->source;
    uint32_t begin = parser->token_end + (uint32_t)strspn(source->text + parser->token_end, " \t\r\n\v\f,:");
    parser->token_end = parser->finishing ? source->size : (uint32_t)yajl_get_bytes_consumed(parser->yajl);
    return (DioSpan){begin, parser->token_end};
}

static int add_value(Parser *parser, DioNode node) {
    node.span = next_token(parser);
    node.key = parser->key;
    node.key_span = parser->key ? parser->key_span : node.span;
    parser->key = NULL;
    dio_tree_add(&parser->tree, node);
    return !parser->tree.arena->failed;
}

static int on_null(void *parser) {
    return add_value(parser, (DioNode){DIO_NODE_NULL});
}

static int on_boolean(void *parser, int value) {
    return add_value(parser, (DioNode){DIO_NODE_BOOLEAN, .number = value != 0});
}

/* Up to 15 digits and a power of ten are both exact, so their quotient is rounded once, as strtod would. */
static double number_of(const char *text, size_t length) {
    double digits = 0;
    double scale = 0;
    size_t at = text[0] == '-';
    for (; at < length && length <= 15 && dio_lower(text[at]) != 'e'; at++) {
        scale = text[at] == '.' ? 1 : scale * 10;
        if (text[at] != '.') digits = digits * 10 + (text[at] - '0');
    }
    if (at == length) return (text[0] == '-' ? -digits : digits) / (scale == 0 ? 1 : scale);
    double number = HUGE_VAL;
    dio_scan_number(&text, &number);
    return number;
}

static int on_number(void *context, const char *text, size_t length) {
    Parser *parser = context;
    const DioSource *source = parser->reporter->source;
    if (parser->finishing) text = source->text + source->size - length; /* yajl's copy has no end mark */
    bool whole = strspn(text, "-0123456789") >= length;
    return add_value(parser,
                     (DioNode){whole ? DIO_NODE_INTEGER : DIO_NODE_FLOAT, .number = number_of(text, length)});
}

static const char *copy_string(Parser *parser, const unsigned char *text, size_t length) {
    if (length && memchr(text, 0, length)) {
        uint32_t end = (uint32_t)yajl_get_bytes_consumed(parser->yajl);
        dio_warning(parser->reporter, "no-effect", (DioSpan){end - 1, end},
                    "this string is read only up to its \\u0000");
    }
    return dio_arena_string(parser->tree.arena, (const char *)text, length);
}

static int on_string(void *parser, const unsigned char *text, size_t length) {
    return add_value(parser, (DioNode){DIO_NODE_STRING, .text = copy_string(parser, text, length)});
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    Parser *parser = context;
    parser->key = copy_string(parser, text, length);
    parser->key_span = next_token(parser);
    return parser->key != NULL;
}

static int open_value(Parser *parser, DioNodeType type) {
    if (++parser->depth <= DIO_MAX_NESTING) return add_value(parser, (DioNode){type});
    dio_error(parser->reporter, "limit", next_token(parser), "values nest deeper than the limit, %d",
              DIO_MAX_NESTING);
    parser->refused = true;
    return 0;
}

static int on_table(void *parser) {
    return open_value(parser, DIO_NODE_TABLE);
}

static int on_array(void *parser) {
    return open_value(parser, DIO_NODE_ARRAY);
}

static int on_close(void *context) {
    Parser *parser = context;
    parser->depth--;
    parser->tree.unfinished.items[parser->tree.first_child - 1].span.end = next_token(parser).end;
    dio_tree_close(&parser->tree);
    return !parser->tree.arena->failed;
}

/* The mistakes that people make most, in plainer words than yajl's. */
static bool report_common_fault(Parser *parser, uint32_t at) {
    DioReporter *reporter = parser->reporter;
    const char *text = reporter->source->text;
    const char *comma = memchr(text + parser->token_end, ',', at - parser->token_end);
    DioSpan span = {at, at + 1};
    if (at == reporter->source->size) {
        dio_error(reporter, "syntax", (DioSpan){parser->token_end, parser->token_end},
                  parser->depth ? "the file ends before its brackets are closed" : "the file is empty");
    } else if (comma && (text[at] == '}' || text[at] == ']')) {
        dio_error(reporter, "syntax", (DioSpan){(uint32_t)(comma - text), (uint32_t)(comma - text) + 1},
                  "JSON allows no comma before a closing bracket");
        dio_set_fix(reporter, "remove the comma");
    } else if (text[at] == '/' || text[at] == '#') {
        dio_error(reporter, "syntax", span, "JSON has no comments");
    } else if (text[at] == '\'') {
        dio_error(reporter, "syntax", span, "a JSON string takes double quotes");
    } else {
        return false;
    }
    return true;
}

static void report_syntax(Parser *parser) {
    const char *text = parser->reporter->source->text;
    uint32_t at = parser->token_end + (uint32_t)strspn(text + parser->token_end, " \t\r\n\v\f");
    if (text[at] == ',' || text[at] == ':') at += 1 + (uint32_t)strspn(text + at + 1, " \t\r\n\v\f");
    if (report_common_fault(parser, at)) return;
    unsigned char *message = yajl_get_error(parser->yajl, 0, NULL, 0);
    const char *cause = message ? strstr((const char *)message, ": ") : NULL;
    cause = cause ? cause + 2 : "";
    int length = (int)strcspn(cause, "\n");
    dio_error(parser->reporter, "syntax", (DioSpan){at, at + 1}, "this is not valid JSON: %.*s",
              length - (length && cause[length - 1] == '.'), cause);
    if (message) yajl_free_error(parser->yajl, message);
}

static const DioNode *child_at(const DioNode *parent, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = parent->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (parent->children[middle].span.end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < parent->count && parent->children[low].key_span.begin <= offset ? &parent->children[low]
                                                                                 : NULL;
}

static void name_place(const void *document, DioSpan span, DioText *message) {
    enum { LONGEST_KEY = 40 };
    for (const DioNode *parent = document, *child; (child = child_at(parent, span.begin)); parent = child) {
        if (child->key) {
            dio_text_add(message, ".", parent != document);
            dio_text_add_printable(message, child->key, strnlen(child->key, LONGEST_KEY));
        } else {
            dio_text_print(message, "[%td]", child - parent->children);
        }
    }
}

void dio_json_name_places(DioReporter *reporter, const DioNode *root) {
    reporter->name_place = name_place;
    reporter->document = root;
}

const DioNode *dio_json_parse(DioArena *arena, DioReporter *reporter) {
    static const yajl_callbacks callbacks = {on_null,  on_boolean, NULL,     NULL,     on_number, on_string,
                                             on_table, on_key,     on_close, on_array, on_close};
    reporter->name_place = NULL;
    if (!dio_check_encoding(reporter)) return NULL;
    Parser parser = {.reporter = reporter, .tree.arena = arena};
    parser.yajl = yajl_alloc(&callbacks, NULL, &parser);
    if (!parser.yajl) return NULL;
    yajl_config(parser.yajl, yajl_dont_validate_strings, 1);
    yajl_status status =
        yajl_parse(parser.yajl, (const unsigned char *)reporter->source->text, reporter->source->size);
    parser.finishing = true;
    if (status == yajl_status_ok) status = yajl_complete_parse(parser.yajl);
    if (status == yajl_status_error && !parser.refused) report_syntax(&parser);
    yajl_free(parser.yajl);
    const DioNode *holder = dio_tree_finish(&parser.tree);
    if (!holder) dio_report_out_of_memory(reporter);
    if (!holder || status != yajl_status_ok) return NULL;
    dio_json_name_places(reporter, holder->children);
    return holder->children;
}

const DioNode *dio_json_parse_value(const char *json, const char *name, DioArena *arena,
                                    DioReporter *parent) {
    DioReporter reporter = dio_reporter_fork(parent, name);
    reporter.source = dio_source_around(arena, (DioEncoding){0}, json, strlen(json));
    const DioNode *value = reporter.source ? dio_json_parse(arena, &reporter) : NULL;
    if (!value && !reporter.error_count) dio_report_out_of_memory(&reporter);
    return dio_reporter_join(parent, &reporter) ? value : NULL;
}

typedef struct Scan {
    char string[32];
    size_t length;
    int32_t depth;
    bool quoted, escaped;
} Scan;

static bool completes_key(Scan *scan, char byte, const char *const *keys) {
    if (scan->quoted) {
        scan->quoted = scan->escaped || byte != '"';
        scan->escaped = !scan->escaped && byte == '\\';
        if (scan->quoted && scan->length + 1 < sizeof scan->string) scan->string[scan->length++] = byte;
    } else if (byte == '"') {
        *scan = (Scan){.depth = scan->depth, .quoted = true};
    } else if (byte == ':') {
        for (; scan->depth == 1 && *keys; keys++)
            if (strcmp(*keys, scan->string) == 0) return true;
    } else {
        scan->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    }
    return false;
}

bool dio_json_has_key(const DioFile *file, const char *const *keys) {
    Scan scan = {0};
    char bytes[16384];
    /* A file past the limit will be refused, whatever its kind. */
    size_t end = file->size <= (size_t)DIO_MAX_TEXT_MIB << 20 ? file->size : sizeof bytes;
    for (size_t at = 0; at < end; at += sizeof bytes) {
        size_t count = file->size - at < sizeof bytes ? file->size - at : sizeof bytes;
        if (!dio_file_read(file, at, bytes, count)) break;
        for (size_t i = 0; i < count; i++) /* without its zeros, UTF-16 reads as ASCII */
            if (bytes[i] && completes_key(&scan, bytes[i], keys)) return true;
    }
    return false;
}
