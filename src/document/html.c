#include "document/html.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "document/tree.h"

#include <string.h>

typedef struct Parser {
    DioHtmlOptions options;
    DioReporter *reporter;
    const char *text, *at;
    DioTree tree;
    size_t open[DIO_MAX_NESTING]; /* each open element's place in the tree's list */
    size_t depth;
    bool stopped;
} Parser;

typedef struct Word {
    const char *begin, *end;
} Word;

static DioSpan span_of(const Parser *parser, Word word) {
    return (DioSpan){(uint32_t)(word.begin - parser->text), (uint32_t)(word.end - parser->text)};
}

static const char *copy_of(Parser *parser, Word word) {
    const char *copy = dio_arena_string(parser->tree.arena, word.begin, (size_t)(word.end - word.begin));
    return copy ? copy : "";
}

static bool starts_with(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (dio_lower(*text) != dio_lower(*start)) return false;
    return true;
}

static bool is_named(Word word, const char *name) {
    return (size_t)(word.end - word.begin) == strlen(name) && starts_with(word.begin, name);
}

static const char *named_among(Word word, const char *const *names) {
    while (*names && !is_named(word, *names)) names++;
    return *names;
}

static void skip_space(Parser *parser) {
    parser->at += strspn(parser->at, DIO_HTML_SPACE);
}

static Word take_until(Parser *parser, const char *enders) {
    Word word = {parser->at, parser->at + strcspn(parser->at, enders)};
    parser->at = word.end;
    return word;
}

/* What never ends hides the rest of the file, which is an error only inside an element that is read. */
static void run_out(Parser *parser, Word start, const char *what) {
    (parser->depth ? dio_error : dio_warning)(parser->reporter, "syntax", span_of(parser, start),
                                              "the file ends inside this %s", what);
    parser->stopped = parser->depth > 0;
    parser->at += strlen(parser->at);
}

static void skip_past(Parser *parser, const char *ending, const char *what) {
    const char *found = strstr(parser->at + 2, ending);
    if (found) parser->at = found + strlen(ending);
    if (!found) run_out(parser, (Word){parser->at, parser->at + 2}, what);
}

static DioNode *open_element(const Parser *parser, size_t depth) {
    return &parser->tree.unfinished.items[parser->open[depth - 1]];
}

static uint32_t line_of(const Parser *parser, DioSpan span) {
    return dio_source_line_at(parser->reporter->source, span.begin) + 1;
}

static void add_attribute(Parser *parser, Word name, Word whole, Word value) {
    DioText decoded = {0};
    if (memchr(value.begin, '&', (size_t)(value.end - value.begin))) {
        dio_html_decode(value.begin, (size_t)(value.end - value.begin), &decoded);
        value = (Word){dio_text_string(&decoded), dio_text_string(&decoded) + decoded.length};
    }
    parser->tree.arena->failed |= decoded.failed;
    dio_tree_add(&parser->tree,
                 (DioNode){DIO_NODE_STRING, .key = copy_of(parser, name), .key_span = span_of(parser, name),
                           .span = span_of(parser, whole), .text = copy_of(parser, value)});
    dio_text_release(&decoded);
}

/* A value with no closing quote runs on to the next attribute's opening one. */
static void check_quoted(Parser *parser, Word name, Word value) {
    if (!parser->depth || value.end == value.begin || value.end[-1] != '=' ||
        strchr(DIO_HTML_SPACE "/>", *parser->at))
        return;
    dio_error(parser->reporter, "syntax", span_of(parser, (Word){value.begin - 1, value.begin}),
              "the value of \"%s\" has no closing quote", copy_of(parser, name));
    parser->stopped = true;
}

static void read_attribute(Parser *parser) {
    Word name = {parser->at++};
    name.end = take_until(parser, DIO_HTML_SPACE "/>=").end;
    Word whole = name;
    Word value = {name.end, name.end};
    skip_space(parser);
    if (*parser->at == '=') {
        parser->at++;
        skip_space(parser);
        whole.begin = parser->at;
        if (*parser->at == '"' || *parser->at == '\'') {
            const char *quote = *parser->at++ == '"' ? "\"" : "'";
            value = take_until(parser, quote);
            if (!*parser->at) {
                run_out(parser, (Word){whole.begin, value.begin}, "value, which has no closing quote");
                return;
            }
            parser->at++;
            check_quoted(parser, name, value);
        } else {
            value = take_until(parser, DIO_HTML_SPACE ">");
            if (parser->depth && *parser->at == '>' && value.end > value.begin && value.end[-1] == '/')
                parser->at = --value.end;
        }
        whole.end = parser->at;
    }
    if (parser->depth) add_attribute(parser, name, whole, value);
}

/* Reads to the end of a start tag, and says whether it closes itself. */
static bool read_attributes(Parser *parser, Word name) {
    for (skip_space(parser); *parser->at != '>' && !parser->stopped; skip_space(parser)) {
        if (!*parser->at) {
            if (parser->depth) run_out(parser, name, "tag");
            return false;
        }
        if (*parser->at == '<' && parser->depth) {
            dio_error(parser->reporter, "syntax", span_of(parser, name), "the tag <%s> has no \">\"",
                      copy_of(parser, name));
            return false;
        }
        if (*parser->at != '/') {
            read_attribute(parser);
        } else if (*++parser->at == '>') {
            parser->at++;
            return true;
        }
    }
    parser->at += *parser->at == '>';
    return false;
}

static void close_element(Parser *parser) {
    open_element(parser, parser->depth--)->span.end = (uint32_t)(parser->at - parser->text);
    dio_tree_close(&parser->tree);
}

/* Reads the start tag of an element that is not kept, and any text of its that may look like tags. */
static void skip_element(Parser *parser, Word name, const char *raw) {
    size_t depth = parser->depth;
    parser->depth = 0;
    bool closed = read_attributes(parser, name) && (parser->options.is_xml || depth);
    parser->depth = depth;
    if (!raw || closed) return;
    const char *end = strstr(parser->at, "</");
    while (end && !(starts_with(end + 2, raw) && strchr(DIO_HTML_SPACE "/>", end[2 + strlen(raw)])))
        end = strstr(end + 2, "</");
    if (end) parser->at = end;
    if (end) skip_past(parser, ">", "tag");
    if (!end) run_out(parser, name, raw);
}

static void read_start_tag(Parser *parser) {
    static const char *const raw_texts[] = {"script", "style",   "title",    "textarea", "xmp",
                                            "iframe", "noembed", "noframes", NULL};
    parser->at++;
    Word name = take_until(parser, DIO_HTML_SPACE "/><");
    DioSpan span = span_of(parser, name);
    const char *raw = named_among(name, raw_texts);
    if (raw && parser->depth) dio_warning(parser->reporter, "no-effect", span, "<%s> is ignored", raw);
    if (!parser->depth && named_among(name, parser->options.inner))
        dio_warning(parser->reporter, "misplaced", span, "<%s> is ignored, as it is outside <%s>",
                    copy_of(parser, name), parser->options.roots[0]);
    if (raw || (!parser->depth && !named_among(name, parser->options.roots))) {
        skip_element(parser, name, raw);
        return;
    }
    if (parser->depth == DIO_MAX_NESTING) {
        dio_error(parser->reporter, "limit", span, "elements nest deeper than the limit, %d",
                  DIO_MAX_NESTING);
        parser->stopped = true;
        return;
    }
    const char *key = copy_of(parser, name);
    parser->open[parser->depth++] = parser->tree.unfinished.count;
    dio_tree_add(&parser->tree,
                 (DioNode){DIO_NODE_TABLE, .key = key, .key_span = span, .span.begin = span.begin - 1});
    if (!read_attributes(parser, name) || parser->tree.arena->failed) return;
    close_element(parser);
    if (parser->options.is_xml) return;
    dio_warning(parser->reporter, "self-closed", span,
                "<%s/> is read as closed, but a browser would leave it open", key);
    dio_set_fix(parser->reporter, "end it with \"></%s>\"", key);
}

static void close_down_to(Parser *parser, size_t depth) {
    while (parser->depth > depth && !parser->tree.arena->failed) {
        const DioNode *open = open_element(parser, parser->depth);
        dio_error(parser->reporter, "syntax", open->key_span, "<%s> is never closed", open->key);
        dio_set_fix(parser->reporter, "add </%s>", open->key);
        close_element(parser);
    }
}

static void read_end_tag(Parser *parser) {
    static const char *const page_ends[] = {"body", "html", NULL};
    parser->at += 2;
    Word name = take_until(parser, DIO_HTML_SPACE "/><");
    take_until(parser, "><");
    if (parser->depth && *parser->at != '>')
        dio_error(parser->reporter, "syntax", span_of(parser, name), "the tag </%s> has no \">\"",
                  copy_of(parser, name));
    parser->at += *parser->at == '>';
    size_t depth = parser->depth;
    while (depth && !is_named(name, open_element(parser, depth)->key)) depth--;
    if (depth || named_among(name, page_ends)) close_down_to(parser, depth);
    if (!parser->depth || parser->tree.arena->failed) return;
    const DioNode *open = open_element(parser, parser->depth);
    const char *misspelt =
        depth ? NULL : dio_nearest_name(copy_of(parser, name), (const char *const[]){open->key, NULL});
    if (!depth) {
        dio_error(parser->reporter, "syntax", span_of(parser, name), "</%s> does not close <%s> on line %u",
                  copy_of(parser, name), open->key, line_of(parser, open->key_span));
        dio_did_you_mean(parser->reporter, misspelt);
    }
    if (depth || misspelt) close_element(parser);
}

static void read_markup(Parser *parser) {
    char next = dio_lower(parser->at[1]);
    if (starts_with(parser->at, "<!--")) {
        skip_past(parser, "-->", "comment");
    } else if (starts_with(parser->at, "<![CDATA[")) {
        skip_past(parser, "]]>", "section");
    } else if (next == '!' || next == '?') {
        skip_past(parser, ">", "tag");
    } else if (next == '/') {
        read_end_tag(parser);
    } else if (next >= 'a' && next <= 'z') {
        read_start_tag(parser);
    } else {
        if (parser->depth)
            dio_warning(parser->reporter, "no-effect", span_of(parser, (Word){parser->at, parser->at + 1}),
                        "this is read as text, and ignored: a tag's name follows its \"<\" at once");
        parser->at++;
    }
}

const DioNode *dio_html_parse(DioArena *arena, DioHtmlOptions options, DioReporter *reporter) {
    const DioSource *source = reporter->source;
    Parser parser = {options, reporter, source->text, source->text, .tree.arena = arena};
    reporter->name_place = NULL;
    uint32_t length = (uint32_t)strlen(source->text);
    parser.stopped = length < source->size;
    if (parser.stopped)
        dio_error(reporter, "syntax", (DioSpan){length, length + 1}, "this is not text: it has a zero byte");
    while (!parser.stopped && !arena->failed && *take_until(&parser, "<").end) read_markup(&parser);
    if (!parser.stopped) close_down_to(&parser, 0);
    const DioNode *roots = dio_tree_finish(&parser.tree);
    if (!roots) dio_report_out_of_memory(reporter);
    return parser.stopped ? NULL : roots;
}
