/* Changes inside a start tag. */
#include "document/markup/writing.h"

bool dio_check_markup_name(DioTextPatch *patch, const char *name) {
    bool is_name = name && ((dio_lower(*name) >= 'a' && dio_lower(*name) <= 'z') || *name == '_');
    for (const char *letter = name; is_name && *letter; letter++)
        is_name = (unsigned char)*letter > ' ' && !strchr("\"'`<>=/&", *letter);
    if (!is_name)
        dio_error(patch->reporter, "bad-name", DIO_NO_SPAN,
                  "\"%s\" cannot be the name of a tag or an attribute", name ? name : "");
    return is_name;
}

static void add_escaped(DioText *text, const char *string, size_t length, char quote) {
    for (const char *letter = string; letter < string + length; letter++) {
        const char *reference = *letter == '&'     ? "&amp;"
                                : *letter == '<'   ? "&lt;"
                                : *letter == '>'   ? "&gt;"
                                : *letter != quote ? NULL
                                : quote == '"'     ? "&quot;"
                                                   : "&#39;";
        dio_text_add(text, reference ? reference : letter, reference ? strlen(reference) : 1);
    }
}

static char quote_of(const char *source, const DioNode *attribute) {
    char first = source[attribute->span.begin];
    return (char)(!dio_is_bare(attribute) && (first == '"' || first == '\'') ? first : 0);
}

static const DioNode *first_valued(const char *source, const DioNode *node, bool quoted) {
    if (node->type == DIO_NODE_STRING) return (quoted ? quote_of(source, node) : *node->text) ? node : NULL;
    const DioNode *found = NULL;
    for (uint32_t i = 0; !found && i < node->count; i++)
        found = first_valued(source, &node->children[i], quoted);
    return found;
}

/* 0 where `like` does without, and the string can too. */
static char quote_for(const DioTextPatch *patch, const DioNode *like, const char *string) {
    const char *source = patch->source->text;
    bool has_value = like && !dio_is_bare(like);
    if (has_value && (quote_of(source, like) || (*string && !strpbrk(string, DIO_HTML_SPACE "\"'`<>=") &&
                                                 string[strlen(string) - 1] != '/')))
        return quote_of(source, like);
    like = first_valued(source, patch->root, true);
    return (char)(like ? quote_of(source, like) : '"');
}

static void add_quoted(DioText *text, const char *string, char quote) {
    dio_text_add(text, &quote, quote != 0);
    add_escaped(text, string, strlen(string), quote);
    dio_text_add(text, &quote, quote != 0);
}

void dio_write_attribute(const DioMarkupEdit *edit, const DioNode *value, const DioNode *like,
                         DioText *text) {
    if (!dio_check_markup_name(edit->patch, value->key)) return;
    dio_text_print(text, "%s", value->key);
    if (dio_is_bare(value) && !edit->is_xml) return;
    if (!like || dio_is_bare(like)) like = first_valued(edit->text, edit->patch->root, false);
    DioText string = {0};
    dio_spell_markup_value(edit->patch, "",
                           dio_is_bare(value) ? &(DioNode){DIO_NODE_BOOLEAN, .number = 1} : value, &string);
    if (like) dio_add_span(text, edit->text, (DioSpan){like->key_span.end, like->span.begin});
    if (!like) dio_text_add(text, "=", 1);
    add_quoted(text, dio_text_string(&string), quote_for(edit->patch, like, dio_text_string(&string)));
    text->failed |= string.failed;
    dio_text_release(&string);
}

/* Steps over whole characters and references of a value's source, while they stand for fewer than `wanted`
 * bytes, or with `passes` until they stand for that many. Gives the bytes that they do stand for. */
static size_t step_over(const char **raw, const char *end, size_t wanted, bool passes) {
    DioText decoded = {0};
    size_t count = 0;
    while (*raw < end && count < wanted) {
        size_t length = 1;
        while (**raw == '&' && *raw + length < end && (*raw)[length - 1] != ';' &&
               !strchr("& ", (*raw)[length]))
            length++;
        decoded.length = 0;
        if (length > 1) dio_html_decode(*raw, length, &decoded);
        size_t width = length > 1 ? decoded.length : 1;
        if (count + width > wanted && !passes) break;
        count += width;
        *raw += length;
    }
    dio_text_release(&decoded);
    return count;
}

/* Keeps the source of the start and the end that two strings share. False if that reads as something else. */
static bool respell(const char *raw, const char *end, const char *old, const char *string, char quote,
                    DioText *text) {
    size_t old_length = strlen(old);
    size_t length = strlen(string);
    size_t head = 0;
    size_t tail = 0;
    while (old[head] && old[head] == string[head]) head++;
    while (head + tail < old_length && head + tail < length &&
           old[old_length - tail - 1] == string[length - tail - 1])
        tail++;
    const char *head_end = raw;
    const char *tail_begin = raw;
    head = step_over(&head_end, end, head, false);
    size_t passed = step_over(&tail_begin, end, old_length - tail, true);
    if (passed > old_length || head + old_length - passed > length) return false;
    dio_text_add(text, raw, (size_t)(head_end - raw));
    add_escaped(text, string + head, length - head - (old_length - passed), quote);
    dio_text_add(text, tail_begin, (size_t)(end - tail_begin));
    DioText decoded = {0};
    dio_html_decode(dio_text_string(text), text->length, &decoded);
    bool is_right = strcmp(dio_text_string(&decoded), string) == 0;
    text->failed |= decoded.failed;
    dio_text_release(&decoded);
    return is_right;
}

static void write_string(DioTextPatch *patch, const DioNode *attribute, const char *string) {
    const char *source = patch->source->text;
    DioSpan span = attribute->span;
    char quote = quote_for(patch, attribute, string);
    DioSpan inside = {span.begin + (quote != 0), span.end - (quote != 0)};
    DioText text = {0};
    /* `a="x="b` would look like a value that lacks its closing quote. */
    bool needs_space =
        dio_ends_with_ignoring_case(string, "=") && !strchr(DIO_HTML_SPACE "/>", source[span.end]);
    if (!needs_space && !dio_is_bare(attribute) && quote == quote_of(source, attribute) &&
        respell(source + inside.begin, source + inside.end, attribute->text, string, quote, &text)) {
        span = inside;
    } else {
        text.length = 0;
        if (dio_is_bare(attribute)) span.begin = span.end;
        dio_text_add(&text, "=", dio_is_bare(attribute));
        add_quoted(&text, string, quote);
        dio_text_add(&text, " ", needs_space);
    }
    dio_patch_splice_text(patch, span, &text);
}

void dio_rewrite_attribute(DioTextPatch *patch, const DioNode *attribute, DioText *string) {
    patch->arena->failed |= string->failed;
    if (strcmp(dio_text_string(string), attribute->text) != 0)
        write_string(patch, attribute, dio_text_string(string));
    dio_text_release(string);
}

static void replace_value(const DioMarkupEdit *edit, const DioNode *attribute, const DioNode *value) {
    if (dio_is_bare(attribute) && value->type == DIO_NODE_BOOLEAN && value->number != 0) return;
    DioText string = {0};
    dio_spell_markup_value(edit->patch, attribute->text, value, &string);
    dio_rewrite_attribute(edit->patch, attribute, &string);
}

/* Of the attribute before this one, or of the tag's name. */
static uint32_t end_before(const DioMarkupEdit *edit, uint32_t index) {
    return index ? edit->parent->children[index - 1].span.end : edit->parent->key_span.end;
}

static DioSpan gap_before(const DioMarkupEdit *edit, uint32_t index) {
    DioSpan gap = {edit->parent->children[index].key_span.begin,
                   edit->parent->children[index].key_span.begin};
    while (dio_is_markup_space(edit->text[gap.begin - 1])) gap.begin--;
    return gap;
}

static bool breaks_line(const DioMarkupEdit *edit, DioSpan gap) {
    return strcspn(edit->text + gap.begin, "\r\n") < gap.end - gap.begin;
}

/* Takes out a run of attributes, from its first, with the space on one side of it. */
static void remove_run(const DioMarkupEdit *edit, uint32_t first) {
    uint32_t next = first;
    while (next < edit->attribute_count && edit->removed[next]) next++;
    DioSpan before = gap_before(edit, first);
    DioSpan span = {before.begin, end_before(edit, next)};
    if (next < edit->attribute_count) {
        DioSpan after = gap_before(edit, next);
        if (after.begin == after.end || (breaks_line(edit, before) && !breaks_line(edit, after)))
            span = (DioSpan){before.end, after.end};
    } else if (edit->text[span.begin - 1] == '/') {
        span.begin = before.end; /* or the tag would close itself */
    }
    dio_patch_splice(edit->patch, span, "");
}

static void insert_attribute(const DioMarkupEdit *edit, const DioChange *change) {
    const DioNode *children = edit->parent->children;
    const DioNode *same = dio_markup_attribute(edit->parent, change->value->key);
    if (same && !edit->removed[same - children]) {
        replace_value(edit, same, change->value);
        return;
    }
    if (!edit->parent->key || strpbrk(change->value->key, ":@")) {
        dio_error(edit->patch->reporter, "bad-pointer", DIO_NO_SPAN, "there is no element \"%s\" here",
                  change->value->key);
        return;
    }
    uint32_t count = edit->attribute_count;
    uint32_t index =
        change->node && change->node < children + count ? (uint32_t)(change->node - children) : count;
    uint32_t like = index < count ? index : count - 1;
    /* Nothing may follow `a=`, which would take it for its value. */
    while (index &&
           (edit->removed[index - 1] || children[index - 1].span.begin == children[index - 1].span.end))
        index--;
    DioText text = {0};
    if (count && breaks_line(edit, gap_before(edit, like)))
        dio_add_span(&text, edit->text, gap_before(edit, like));
    else
        dio_text_add(&text, " ", 1);
    dio_write_attribute(edit, change->value, count ? &children[like] : NULL, &text);
    uint32_t at = end_before(edit, index);
    dio_text_add(&text, " ", !strchr(DIO_HTML_SPACE "/>", edit->text[at]));
    dio_patch_splice_text(edit->patch, (DioSpan){at, at}, &text);
}

void dio_patch_attributes(const DioMarkupEdit *edit) {
    for (const DioChange *change = edit->changes; change < edit->changes + edit->count; change++) {
        if ((change->type == DIO_CHANGE_INSERT ? change->value : change->node)->type == DIO_NODE_TABLE)
            continue;
        if (change->type == DIO_CHANGE_INSERT) insert_attribute(edit, change);
        if (change->type == DIO_CHANGE_INSERT || edit->removed[change->node - edit->parent->children])
            continue;
        if (change->type == DIO_CHANGE_REPLACE) replace_value(edit, change->node, change->value);
        if (change->type == DIO_CHANGE_RENAME && dio_check_markup_name(edit->patch, change->value->key))
            dio_patch_splice(edit->patch, change->node->key_span, change->value->key);
    }
    for (uint32_t i = 0; i < edit->attribute_count; i++)
        if (edit->removed[i] && (!i || !edit->removed[i - 1])) remove_run(edit, i);
}
