#include "document/xml.h"

#include "base/limits.h"
#include "document/tree.h"

#include <expat.h>
#include <string.h>

#define SPACE " \t\r\n"

typedef struct Parser {
    XML_Parser expat;
    DioReporter *reporter;
    DioTree tree;
    DioText text; /* since the last tag */
    DioSpan text_span;
    uint32_t depth;
    bool stopped;
} Parser;

static DioSpan event_span(const Parser *parser) {
    XML_Index index = XML_GetCurrentByteIndex(parser->expat);
    uint32_t begin = index < 0 ? 0 : (uint32_t)index;
    return (DioSpan){begin, begin + (uint32_t)XML_GetCurrentByteCount(parser->expat)};
}

static void stop(Parser *parser) {
    parser->stopped = true;
    XML_StopParser(parser->expat, XML_FALSE);
}

static const char *copy(Parser *parser, const char *text) {
    return dio_arena_string(parser->tree.arena, text, strlen(text));
}

static void finish_text(Parser *parser) {
    const char *text = parser->text.length ? parser->text.bytes : "";
    parser->tree.arena->failed |= parser->text.failed;
    if (!parser->text.failed && text[strspn(text, SPACE)])
        dio_tree_add(&parser->tree,
                     (DioNode){DIO_NODE_STRING, .key = DIO_XML_TEXT, .key_span = parser->text_span,
                               .span = parser->text_span, .text = copy(parser, text)});
    parser->text.length = 0;
}

static void on_text(void *context, const char *text, int length) {
    Parser *parser = context;
    if (!parser->text.length) parser->text_span.begin = event_span(parser).begin;
    parser->text_span.end = event_span(parser).end;
    dio_text_add(&parser->text, text, (size_t)length);
}

/* expat tells only where the tag is; it has checked it, so the attributes are easy to find. */
static void add_attributes(Parser *parser, const char **attributes, uint32_t at) {
    const char *source = parser->reporter->source->text;
    for (; *attributes; attributes += 2) {
        DioNode node = {DIO_NODE_STRING, .key = copy(parser, attributes[0]),
                        .text = copy(parser, attributes[1])};
        at += (uint32_t)strspn(source + at, SPACE);
        node.key_span = (DioSpan){at, at + (uint32_t)strlen(attributes[0])};
        at += (uint32_t)strcspn(source + at, "\"'");
        node.span =
            (DioSpan){at, at + 2 + (uint32_t)strcspn(source + at + 1, source[at] == '"' ? "\"" : "'")};
        at = node.span.end;
        dio_tree_add(&parser->tree, node);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    Parser *parser = context;
    DioSpan span = event_span(parser);
    DioSpan name_span = {span.begin + 1, span.begin + 1 + (uint32_t)strlen(name)};
    if (++parser->depth > DIO_MAX_NESTING) {
        dio_error(parser->reporter, "limit", name_span, "elements nest deeper than the limit, %d",
                  DIO_MAX_NESTING);
        stop(parser);
        return;
    }
    finish_text(parser);
    dio_tree_add(&parser->tree,
                 (DioNode){DIO_NODE_TABLE, .key = copy(parser, name), .key_span = name_span, .span = span});
    add_attributes(parser, attributes, name_span.end);
    if (parser->tree.arena->failed) stop(parser);
}

static DioNode *open_element(const Parser *parser) {
    return &parser->tree.unfinished.items[parser->tree.first_child - 1];
}

static void on_end(void *context, const char *name) {
    Parser *parser = context;
    (void)name;
    if (!parser->stopped) finish_text(parser);
    if (parser->stopped || parser->tree.arena->failed) return;
    parser->depth--;
    if (event_span(parser).end > open_element(parser)->span.end)
        open_element(parser)->span.end = event_span(parser).end;
    dio_tree_close(&parser->tree);
}

/* Declarations are the only way for a small file to grow huge, or to name another file. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int declares) {
    Parser *parser = context;
    (void)name, (void)system, (void)public;
    if (!declares) return;
    dio_error(parser->reporter, "syntax", event_span(parser),
              "declarations inside a DOCTYPE, such as entities, are not read");
    stop(parser);
}

static void report_syntax(Parser *parser) {
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    uint32_t at = event_span(parser).begin;
    DioSpan span = {at, at + 1};
    DioReporter *reporter = parser->reporter;
    if (error == XML_ERROR_NO_MEMORY || parser->tree.arena->failed) {
        parser->tree.arena->failed = true;
    } else if (parser->depth && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS)) {
        const DioNode *open = open_element(parser);
        dio_error(reporter, "syntax", span, "%s <%s> on line %u",
                  error == XML_ERROR_TAG_MISMATCH ? "this tag does not close"
                                                  : "the file ends without closing",
                  open->key, dio_source_line_at(reporter->source, open->span.begin) + 1);
    } else if (error == XML_ERROR_UNCLOSED_TOKEN) {
        dio_error(reporter, "syntax", span, "the file ends inside this tag");
    } else {
        dio_error(reporter, "syntax", span, "this is not valid XML: %s", XML_ErrorString(error));
    }
}

const DioNode *dio_xml_parse(DioArena *arena, DioReporter *reporter) {
    reporter->name_place = NULL;
    if (!dio_check_encoding(reporter)) return NULL;
    /* The source is UTF-8 by now, whatever its first line says. */
    Parser parser = {XML_ParserCreate("UTF-8"), reporter, .tree.arena = arena};
    bool parsed = false;
    arena->failed |= !parser.expat;
    if (parser.expat) {
        XML_SetUserData(parser.expat, &parser);
        XML_SetElementHandler(parser.expat, on_start, on_end);
        XML_SetCharacterDataHandler(parser.expat, on_text);
        XML_SetStartDoctypeDeclHandler(parser.expat, on_doctype);
        /* expat would take a zero among the first bytes for a sign of UTF-16. */
        size_t length = strlen(reporter->source->text);
        parsed = XML_Parse(parser.expat, reporter->source->text, (int)length, XML_TRUE) == XML_STATUS_OK;
        if (!parsed && !parser.stopped) report_syntax(&parser);
        XML_ParserFree(parser.expat);
    }
    dio_text_release(&parser.text);
    const DioNode *holder = dio_tree_finish(&parser.tree);
    if (!holder) dio_report_out_of_memory(reporter);
    return holder && parsed ? holder->children : NULL;
}

const DioNode *dio_xml_attribute(const DioNode *element, const char *name) {
    for (uint32_t i = 0; element && i < element->count && element->children[i].type == DIO_NODE_STRING; i++)
        if (strcmp(element->children[i].key, name) == 0) return &element->children[i];
    return NULL;
}

DioSpan dio_xml_span_within(const DioSource *source, const DioNode *text, size_t begin, size_t end) {
    uint32_t at = text->span.begin;
    for (size_t i = 0; i < begin; i++, at++) {
        at += source->text[at] == '\r' && source->text[at + 1] == '\n';
        if (at >= text->span.end || source->text[at] != text->text[i]) return text->span;
    }
    return (DioSpan){at, at + (uint32_t)(end - begin)};
}
