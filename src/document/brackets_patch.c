/* Changing what is between brackets. The text between two children that stay is written again as a whole,
 * with its comments, so that the commas come out right whatever is added and removed there. */
#include "document/brackets.h"

#include "document/json.h"
#include "document/toml_writer.h"

#include <math.h>
#include <string.h>

/* Only a whole number shows whether the author gives such numbers a point. */
static const DioNode *spelt_like(const DioNode *parent, const DioNode *old) {
    enum { NEAR = 8 };
    for (uint32_t i = 0; old->number != floor(old->number) && i < parent->count && i < NEAR; i++) {
        const DioNode *sibling = &parent->children[i];
        if (sibling->type == DIO_NODE_FLOAT && sibling->number == floor(sibling->number)) return sibling;
    }
    return old;
}

void dio_patch_child(const DioDialect *dialect, DioTextPatch *patch, const DioChange *change) {
    const DioNode *old = change->node;
    const DioNode *value = change->value;
    DioPen pen = {dialect, patch, old->span.begin};
    if (change->type == DIO_CHANGE_REPLACE) {
        dio_pen_value(
            &pen, value,
            dio_node_is_container(value)
                ? dio_pen_model(&pen, change->parent, (uint32_t)(old - change->parent->children), value)
                : spelt_like(change->parent, old));
    } else if (dialect->is_toml) {
        dio_toml_write_key(&pen.text, value->key);
    } else {
        dio_json_write_string(value->key, &pen.text);
    }
    dio_patch_splice_text(patch, change->type == DIO_CHANGE_REPLACE ? old->span : old->key_span, &pen.text);
}

/* The gaps from before child `first` to before child `last`; the children between them are removed. */
typedef struct Stretch {
    DioPen pen;
    const DioNode *parent;
    uint32_t first, last;
    uint32_t place;   /* of the next child written, in the container as it will be */
    bool has_comment; /* the text so far ends in one */
} Stretch;

static void copy_comments(Stretch *stretch, uint32_t index, bool on_own_lines) {
    const char *text = stretch->pen.patch->source->text;
    DioSpan gap = dio_gap_before(stretch->parent, index);
    for (uint32_t at = gap.begin; at < gap.end; at++) {
        if (text[at] != '#') continue;
        DioSpan comment = {at, at + (uint32_t)strcspn(text + at, "\r\n")};
        while (comment.begin > gap.begin && strchr(" \t\r\n", text[comment.begin - 1])) comment.begin--;
        if (dio_has_line_break(stretch->pen.patch->source, comment) == on_own_lines) {
            dio_pen_copy(&stretch->pen, comment);
            stretch->has_comment = true;
        }
        at = comment.end;
    }
}

static void write_space(Stretch *stretch, DioSpan space) {
    DioPen *pen = &stretch->pen;
    const DioSource *source = pen->patch->source;
    bool known = space.begin != DIO_NO_SPAN.begin;
    if (stretch->has_comment && !(known && dio_has_line_break(source, space))) {
        dio_pen_add(pen, dio_line_ending(source));
        dio_pen_copy(pen, dio_indentation_at(source, dio_gap_before(stretch->parent, stretch->last).end));
    } else if (known) {
        dio_pen_copy(pen, space);
    } else {
        dio_pen_add(pen, " ");
    }
    stretch->has_comment = false;
}

static void write_new_child(Stretch *stretch, const DioNode *value) {
    DioPen *pen = &stretch->pen;
    const DioNode *parent = stretch->parent;
    uint32_t near = stretch->first - (stretch->first > 0);
    write_space(stretch, dio_space_before(pen->patch->source, parent, stretch->first, stretch->place++));
    if (value->key) dio_pen_key(pen, value->key, &parent->children[near]);
    dio_pen_value(pen, value, dio_pen_model(pen, parent, near, value));
}

static DioSpan last_space(const Stretch *stretch, size_t added) {
    const DioSource *source = stretch->pen.patch->source;
    const DioNode *parent = stretch->parent;
    DioSpan first = dio_gap_tail(source, dio_gap_before(parent, stretch->first));
    DioSpan last = dio_gap_tail(source, dio_gap_before(parent, stretch->last));
    if (stretch->last == parent->count) return stretch->place || stretch->has_comment ? last : (DioSpan){0};
    if (stretch->place == 0) return first;
    if (stretch->last == 0) return dio_space_before(source, parent, 1, stretch->place);
    return !added && stretch->first && dio_has_line_break(source, first) ? first : last;
}

static void rewrite(Stretch *stretch, const DioChange *changes, size_t count) {
    DioPen *pen = &stretch->pen;
    const DioNode *parent = stretch->parent;
    DioSpan span = {dio_gap_before(parent, stretch->first).begin, dio_gap_before(parent, stretch->last).end};
    bool ends_with_comma = stretch->last < parent->count ||
                           dio_gap_has_comma(pen->patch->source, dio_gap_before(parent, parent->count));
    size_t added = 0;
    for (size_t i = 0; i < count; i++) added += changes[i].type == DIO_CHANGE_INSERT;
    pen->at = span.begin;
    if (stretch->first && (added || ends_with_comma)) dio_pen_add(pen, ",");
    copy_comments(stretch, stretch->first, false);
    for (size_t i = 0, left = added; i < count; i++) {
        if (changes[i].type != DIO_CHANGE_INSERT) continue;
        write_new_child(stretch, changes[i].value);
        if (--left || ends_with_comma) dio_pen_add(pen, ",");
    }
    for (uint32_t i = stretch->first; i <= stretch->last; i++) copy_comments(stretch, i, true);
    write_space(stretch, last_space(stretch, added));
    dio_patch_splice_text(pen->patch, span, &pen->text);
}

static void fill_empty(const DioDialect *dialect, DioTextPatch *patch, const DioChange *changes,
                       size_t count) {
    DioNode full = *changes->parent;
    DioNode *children = DIO_NEW(patch->arena, DioNode, count);
    if (!children) return;
    for (size_t i = 0; i < count; i++) children[i] = *changes[i].value;
    full.children = children;
    full.count = (uint32_t)count;
    DioPen pen = {dialect, patch, full.span.begin};
    dio_pen_value(&pen, &full, dio_patch_model(patch, full.key));
    DioSpan inside = dio_gap_before(changes->parent, 0);
    if (memchr(patch->source->text + inside.begin, '#', inside.end - inside.begin) && !pen.text.failed) {
        pen.text.length--;
        dio_pen_copy(&pen, (DioSpan){inside.begin, full.span.end});
    }
    dio_patch_splice_text(patch, full.span, &pen.text);
}

static uint32_t index_of(const DioChange *change) {
    return change->node ? (uint32_t)(change->node - change->parent->children) : change->parent->count;
}

void dio_patch_brackets(const DioDialect *dialect, DioTextPatch *patch, const DioChange *changes,
                        size_t count) {
    const DioNode *parent = changes->parent;
    if (!parent->count) {
        fill_empty(dialect, patch, changes, count);
        return;
    }
    uint32_t gained = 0;
    for (size_t i = 0; i < count;) {
        if (changes[i].type == DIO_CHANGE_RENAME || changes[i].type == DIO_CHANGE_REPLACE) {
            dio_patch_child(dialect, patch, &changes[i++]);
            continue;
        }
        uint32_t first = index_of(&changes[i]);
        Stretch stretch = {{dialect, patch}, parent, first, first, first + gained};
        size_t start = i;
        for (; i < count && index_of(&changes[i]) == stretch.last; i++) {
            if (changes[i].type != DIO_CHANGE_INSERT && changes[i].type != DIO_CHANGE_REMOVE) break;
            stretch.last += changes[i].type == DIO_CHANGE_REMOVE;
        }
        rewrite(&stretch, changes + start, i - start);
        gained = stretch.place - stretch.last;
    }
}
