/* Adding, renaming and removing elements. */
#include "document/markup/writing.h"

#define BLANK " \t"

typedef struct Style {
    const DioMarkupEdit *edit;
    const char *eol;
    const char *step;    /* of indentation */
    const char *closing; /* of an empty element's start tag; NULL if it has an end tag */
    const char *hanging; /* before attributes that stand one to a line; else NULL */
    bool first_hangs;
    const DioNode *attribute; /* whose quotes are followed; may be NULL */
} Style;

static uint32_t back_over(const char *text, uint32_t at, const char *letters) {
    while (at && strchr(letters, text[at - 1])) at--;
    return at;
}

static bool starts_line(const char *text, uint32_t at) {
    at = back_over(text, at, BLANK);
    return !at || strchr("\r\n", text[at - 1]);
}

/* Where the next line starts, if there are only blanks before that; else 0. */
static uint32_t next_line(const char *text, uint32_t at) {
    at += (uint32_t)strspn(text + at, BLANK);
    uint32_t end = at + (text[at] == '\r');
    end += text[end] == '\n';
    return end > at ? end : 0;
}

static bool follows_blank_line(const DioSource *source, uint32_t at) {
    uint32_t line = dio_source_line_at(source, at);
    return line && next_line(source->text, source->line_starts[line - 1]);
}

static uint32_t start_tag_end(const char *text, const DioNode *element) {
    uint32_t count = dio_count_attributes(element);
    uint32_t at = count ? element->children[count - 1].span.end : element->key_span.end;
    return at + (uint32_t)strcspn(text + at, ">") + 1;
}

static bool closes_itself(const char *text, const DioNode *element) {
    return start_tag_end(text, element) == element->span.end;
}

static DioSpan self_closing(const char *text, const DioNode *element) {
    return (DioSpan){back_over(text, element->span.end - 2, DIO_HTML_SPACE), element->span.end};
}

static uint32_t end_tag_begin(const char *text, const DioNode *element) {
    uint32_t at = element->span.end - 1;
    while (text[at] != '<') at--;
    return at;
}

static const char *copy_of(const DioMarkupEdit *edit, DioSpan span) {
    const char *copy = dio_arena_string(edit->patch->arena, edit->text + span.begin, span.end - span.begin);
    return copy ? copy : "";
}

static const char *indent_at(const DioMarkupEdit *edit, uint32_t at) {
    return copy_of(edit, dio_indentation_at(edit->patch->source, at));
}

/* How much further one line is indented than another; NULL if it is not. */
static const char *indent_beyond(const DioMarkupEdit *edit, uint32_t inner, uint32_t outer) {
    const char *whole = indent_at(edit, inner);
    size_t shared = strlen(indent_at(edit, outer));
    return starts_line(edit->text, inner) && strlen(whole) > shared ? whole + shared : NULL;
}

static const char *first_step(const DioMarkupEdit *edit, const DioNode *element) {
    const char *step = NULL;
    for (uint32_t i = dio_count_attributes(element); !step && i < element->count; i++) {
        const DioNode *child = &element->children[i];
        if (element->key) step = indent_beyond(edit, child->span.begin, element->span.begin);
        if (!step) step = first_step(edit, child);
    }
    return step;
}

static const DioNode *last_leaf(const DioNode *element) {
    while (dio_count_attributes(element) < element->count) element = &element->children[element->count - 1];
    return element;
}

static Style style_like(const DioMarkupEdit *edit, const DioNode *like) {
    const char *step = first_step(edit, edit->patch->root);
    Style style = {edit, dio_line_ending(edit->patch->source), step ? step : "  ",
                   edit->is_xml ? "/>" : NULL};
    if (!like->key) return style;
    const DioNode *leaf = last_leaf(like);
    if (closes_itself(edit->text, leaf))
        style.closing = dio_is_markup_space(edit->text[leaf->span.end - 3]) ? " />" : "/>";
    else if (leaf != edit->parent)
        style.closing = NULL;
    uint32_t count = dio_count_attributes(like);
    if (count) style.attribute = like->children;
    for (uint32_t i = count > 1; i < count; i++) {
        style.hanging = indent_beyond(edit, like->children[i].key_span.begin, like->span.begin);
        if (!style.hanging) break;
    }
    style.first_hangs = style.hanging && starts_line(edit->text, like->children->key_span.begin);
    return style;
}

/* With a NULL indent, all on one line. */
static void write_element(const Style *style, const DioNode *value, const char *indent, DioText *text) {
    DioTextPatch *patch = style->edit->patch;
    if (!dio_check_markup_name(patch, value->key)) return;
    dio_text_print(text, "<%s", value->key);
    uint32_t attributes = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->children[i].type == DIO_NODE_TABLE) continue;
        if (indent && style->hanging && (attributes || style->first_hangs))
            dio_text_print(text, "%s%s%s", style->eol, indent, style->hanging);
        else
            dio_text_add(text, " ", 1);
        dio_write_attribute(style->edit, &value->children[i], style->attribute, text);
        attributes++;
    }
    bool is_empty = attributes == value->count;
    dio_text_print(text, "%s", is_empty && style->closing ? style->closing : ">");
    const char *inner =
        indent && !is_empty ? dio_arena_print(patch->arena, "%s%s", indent, style->step) : NULL;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->children[i].type != DIO_NODE_TABLE) continue;
        if (inner) dio_text_print(text, "%s%s", style->eol, inner);
        write_element(style, &value->children[i], inner, text);
    }
    if (inner) dio_text_print(text, "%s%s", style->eol, indent);
    if (!is_empty || !style->closing) dio_text_print(text, "</%s>", value->key);
}

static bool inserts_element(const DioChange *change) {
    return change->type == DIO_CHANGE_INSERT && change->value->type == DIO_NODE_TABLE;
}

static void splice_at(const DioMarkupEdit *edit, uint32_t at, DioText *text) {
    dio_patch_splice_text(edit->patch, (DioSpan){at, at}, text);
}

/* A comment at the end of a line stays with what it follows. */
static uint32_t line_after(const char *text, uint32_t at) {
    const char *comment = text + at + strspn(text + at, BLANK);
    const char *end = strncmp(comment, "<!--", 4) == 0 ? strstr(comment + 2, "-->") : NULL;
    return next_line(text, end ? (uint32_t)(end + 3 - text) : at);
}

/* After the sibling before it, and so above any comment on the one that follows. */
static void insert_among(const DioMarkupEdit *edit, const DioChange *change) {
    const DioNode *children = edit->parent->children;
    uint32_t index = change->node ? (uint32_t)(change->node - children) : edit->parent->count;
    while (index > edit->attribute_count && edit->removed[index - 1]) index--;
    bool is_first = index <= edit->attribute_count;
    const DioNode *like = &children[is_first ? edit->attribute_count : index - 1];
    Style style = style_like(edit, like);
    const char *indent = starts_line(edit->text, like->span.begin) ? indent_at(edit, like->span.begin) : NULL;
    uint32_t lead = back_over(edit->text, like->span.begin, BLANK);
    uint32_t line = indent && !is_first ? line_after(edit->text, like->span.end) : 0;
    bool takes_lines = indent && (is_first || line);
    DioText text = {0};
    if (indent && !is_first && (!line || follows_blank_line(edit->patch->source, lead)))
        dio_text_print(&text, "%s", style.eol);
    dio_add_span(&text, edit->text, (DioSpan){lead, like->span.begin});
    write_element(&style, change->value, indent, &text);
    if (takes_lines) dio_text_print(&text, "%s", style.eol);
    splice_at(edit, is_first ? lead : line ? line : like->span.end, &text);
}

static void write_first_children(const DioMarkupEdit *edit, const char *indent, DioText *text) {
    Style style = style_like(edit, edit->parent);
    const char *inner =
        indent ? dio_arena_print(edit->patch->arena, "%s%s", indent, edit->parent->key ? style.step : "")
               : NULL;
    for (const DioChange *change = edit->changes; change < edit->changes + edit->count; change++) {
        if (!inserts_element(change)) continue;
        if (inner) dio_text_print(text, "%s", inner);
        write_element(&style, change->value, inner, text);
        if (inner) dio_text_print(text, "%s", style.eol);
    }
}

static void open_up(const DioMarkupEdit *edit) {
    const DioNode *parent = edit->parent;
    const DioSource *source = edit->patch->source;
    bool closed = parent->key && closes_itself(edit->text, parent);
    uint32_t at = !parent->key ? source->size : closed ? parent->span.end : end_tag_begin(edit->text, parent);
    bool has_line = !closed && starts_line(edit->text, at);
    const char *indent = !parent->key ? ""
                         : has_line || starts_line(edit->text, parent->span.begin)
                             ? indent_at(edit, parent->span.begin)
                             : NULL;
    DioText text = {0};
    dio_text_print(&text, "%s%s", closed ? ">" : "", indent && !has_line ? dio_line_ending(source) : "");
    write_first_children(edit, indent, &text);
    if (indent && !has_line) dio_text_print(&text, "%s", indent);
    if (closed) dio_text_print(&text, "</%s>", parent->key);
    if (has_line) at = back_over(edit->text, at, BLANK);
    dio_patch_splice_text(edit->patch, closed ? self_closing(edit->text, parent) : (DioSpan){at, at}, &text);
}

/* Takes out those that go from one line, with the line if it has nothing else. Gives the next child. */
static uint32_t remove_run(const DioMarkupEdit *edit, uint32_t index) {
    const DioNode *children = edit->parent->children;
    DioSpan span = children[index++].span;
    for (; edit->removed[index] && back_over(edit->text, children[index].span.begin, BLANK) == span.end;
         index++)
        span.end = children[index].span.end;
    bool is_first = starts_line(edit->text, span.begin);
    uint32_t line = is_first ? next_line(edit->text, span.end) : 0;
    if (line && follows_blank_line(edit->patch->source, span.begin) && next_line(edit->text, line))
        line = next_line(edit->text, line);
    if (is_first) span.end = line ? line : span.end + (uint32_t)strspn(edit->text + span.end, BLANK);
    if (line || !is_first) span.begin = back_over(edit->text, span.begin, BLANK);
    dio_patch_splice(edit->patch, span, "");
    return index;
}

static void rename_element(const DioMarkupEdit *edit, const DioNode *element, const char *name) {
    if (!dio_check_markup_name(edit->patch, name)) return;
    dio_patch_splice(edit->patch, element->key_span, name);
    if (closes_itself(edit->text, element)) return;
    uint32_t at = end_tag_begin(edit->text, element) + 2;
    dio_patch_splice(edit->patch, (DioSpan){at, at + (uint32_t)strlen(element->key)}, name);
}

static void replace_element(const DioMarkupEdit *edit, const DioNode *element, DioNode value) {
    if (value.type != DIO_NODE_TABLE) {
        dio_error(edit->patch->reporter, "wrong-type", element->key_span,
                  "<%s> is an element, and cannot become %s", element->key, dio_node_type_name(&value));
        return;
    }
    Style style = style_like(edit, element);
    DioText text = {0};
    value.key = element->key;
    write_element(&style, &value,
                  starts_line(edit->text, element->span.begin) ? indent_at(edit, element->span.begin) : NULL,
                  &text);
    dio_patch_splice_text(edit->patch, element->span, &text);
}

void dio_patch_elements(const DioMarkupEdit *edit) {
    const DioNode *parent = edit->parent;
    bool has_elements = edit->attribute_count < parent->count;
    bool opens = false;
    for (const DioChange *change = edit->changes; change < edit->changes + edit->count; change++) {
        opens |= inserts_element(change) && !has_elements;
        if (inserts_element(change) && has_elements) insert_among(edit, change);
        if (change->type == DIO_CHANGE_INSERT || change->node->type != DIO_NODE_TABLE ||
            edit->removed[change->node - parent->children])
            continue;
        if (change->type == DIO_CHANGE_RENAME) rename_element(edit, change->node, change->value->key);
        if (change->type == DIO_CHANGE_REPLACE) replace_element(edit, change->node, *change->value);
    }
    if (opens) open_up(edit);
    for (uint32_t i = edit->attribute_count; i < parent->count;)
        i = edit->removed[i] ? remove_run(edit, i) : i + 1;
}
