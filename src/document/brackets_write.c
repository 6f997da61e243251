/* New text, in the manner of the old. */
#include "document/brackets.h"

#include "document/json.h"
#include "document/toml_writer.h"

#include <math.h>
#include <string.h>

enum { NEAR = 8 }; /* siblings looked at for a manner */

bool dio_has_line_break(const DioSource *source, DioSpan span) {
    return memchr(source->text + span.begin, '\n', span.end - span.begin) != NULL;
}

bool dio_is_bracketed(const DioSource *source, const DioNode *node) {
    if (node->span.begin == node->span.end) return false;
    if (node->type == DIO_NODE_TABLE) return source->text[node->span.begin] == '{';
    return node->type == DIO_NODE_ARRAY && (!node->count || node->children->span.begin > node->span.begin);
}

DioSpan dio_gap_before(const DioNode *container, uint32_t index) {
    const DioNode *next = dio_node_child(container, index);
    return (DioSpan){index ? container->children[index - 1].span.end : container->span.begin + 1,
                     !next       ? container->span.end - 1
                     : next->key ? next->key_span.begin
                                 : next->span.begin};
}

DioSpan dio_gap_tail(const DioSource *source, DioSpan gap) {
    const char *text = source->text;
    uint32_t at = gap.end;
    while (at > gap.begin && (text[at - 1] == ' ' || text[at - 1] == '\t')) at--;
    if (at == gap.begin || text[at - 1] != '\n') return (DioSpan){at, gap.end};
    at--;
    return (DioSpan){at - (at > gap.begin && text[at - 1] == '\r'), gap.end};
}

bool dio_gap_has_comma(const DioSource *source, DioSpan gap) {
    for (uint32_t at = gap.begin; at < gap.end; at++) {
        if (source->text[at] == ',') return true;
        if (source->text[at] == '#') at += (uint32_t)strcspn(source->text + at, "\n");
    }
    return false;
}

static DioSpan space_at(const DioSource *source, const DioNode *container, uint32_t index) {
    return dio_gap_tail(source, dio_gap_before(container, index));
}

DioSpan dio_space_before(const DioSource *source, const DioNode *container, uint32_t index, uint32_t place) {
    DioSpan first = space_at(source, container, 0);
    if (place == 0) return first;
    if (container->count < 2) return dio_has_line_break(source, first) ? first : DIO_NO_SPAN;
    /* Points are often set in pairs, as in [1,2, 3,4]. */
    bool numbers = container->type == DIO_NODE_ARRAY && dio_node_is_number(container->children);
    for (uint32_t i = 2 - place % 2; numbers && i < container->count && i < NEAR; i += 2)
        if (!dio_has_line_break(source, space_at(source, container, i)))
            return space_at(source, container, i);
    return space_at(source, container,
                    index < 1                  ? 1
                    : index < container->count ? index
                                               : container->count - 1);
}

void dio_pen_add(DioPen *pen, const char *words) {
    dio_text_add(&pen->text, words, strlen(words));
}

void dio_pen_copy(DioPen *pen, DioSpan span) {
    dio_text_add(&pen->text, pen->patch->source->text + span.begin, span.end - span.begin);
}

void dio_pen_key(DioPen *pen, const char *key, const DioNode *model) {
    const char *text = pen->patch->source->text;
    if (pen->dialect->is_toml) {
        dio_toml_write_key(&pen->text, key);
    } else {
        dio_json_write_string(key, &pen->text);
    }
    /* More than a space on either side is there to line up a column. */
    DioSpan between = model && model->key ? (DioSpan){model->key_span.end, model->span.begin} : (DioSpan){0};
    bool plain = between.begin < between.end && between.end - between.begin <= 3 &&
                 between.begin + strspn(text + between.begin, " :=") == between.end;
    if (plain) {
        dio_pen_copy(pen, between);
    } else {
        dio_pen_add(pen, pen->dialect->after_key);
    }
}

static bool are_alike(const DioNode *a, const DioNode *b) {
    return a->type == b->type || (dio_node_is_number(a) && dio_node_is_number(b));
}

const DioNode *dio_pen_model(DioPen *pen, const DioNode *parent, uint32_t index, const DioNode *value) {
    bool container = dio_node_is_container(value);
    const DioNode *model = value->key ? dio_node_find(parent, value->key) : NULL;
    if (model && are_alike(model, value) && (model->count || !container)) return model;
    model = container && value->key ? dio_patch_model(pen->patch, value->key) : NULL;
    if (model && model->type == value->type) return model;
    /* A neighbour's point says nothing of a number with another meaning, which may have to be whole. */
    if (!parent || !parent->count || (value->key && dio_node_is_number(value))) return NULL;
    uint32_t nearest = index < parent->count ? index : parent->count - 1;
    for (uint32_t i = 0; i < parent->count && i < NEAR; i++) {
        model = &parent->children[(nearest + parent->count - i) % parent->count];
        if (are_alike(model, value) && (model->count || !container) &&
            (!value->key || value->type != DIO_NODE_ARRAY || !value->count ||
             are_alike(model->children, value->children)))
            return model;
    }
    return NULL;
}

/* Of the line being written, where it began in the new text, or else of the place that it goes to. */
typedef struct Indent {
    const struct Indent *outer;
    const char *text;
    size_t length;
} Indent;

static void write_indent(DioPen *pen, const Indent *indent) {
    if (indent->outer) write_indent(pen, indent->outer);
    dio_text_add(&pen->text, indent->text, indent->length);
}

static Indent usual_indent(const DioPen *pen, const Indent *outer) {
    const DioSource *source = pen->patch->source;
    for (uint32_t line = 1; line < source->line_count; line++) {
        DioSpan span = dio_indentation_at(source, source->line_starts[line]);
        if (span.end > span.begin && !strchr("\r\n#", source->text[span.end]))
            return (Indent){outer, source->text + span.begin, span.end - span.begin};
    }
    return (Indent){outer, pen->dialect->indent, strlen(pen->dialect->indent)};
}

static void break_line(DioPen *pen, const Indent *indent) {
    dio_pen_add(pen, dio_line_ending(pen->patch->source));
    write_indent(pen, indent);
}

/* Writes white space of the model's. A line break is indented from `outer` as it is from the model. */
static void write_space(DioPen *pen, const DioNode *model, DioSpan space, const Indent *outer, Indent *line) {
    const DioSource *source = pen->patch->source;
    if (space.begin == DIO_NO_SPAN.begin) {
        dio_pen_add(pen, " ");
    } else if (!dio_has_line_break(source, space)) {
        dio_pen_copy(pen, space);
    } else {
        DioSpan base = dio_indentation_at(source, model->span.begin);
        DioSpan own = dio_indentation_at(source, space.end);
        own.begin += base.end - base.begin;
        *line = (Indent){outer, source->text + own.begin, own.end > own.begin ? own.end - own.begin : 0};
        break_line(pen, line);
    }
}

static void write_value(DioPen *pen, const DioNode *value, const DioNode *model, const Indent *indent);

static void write_child(DioPen *pen, const DioNode *value, uint32_t index, const DioNode *model,
                        const Indent *line) {
    const DioNode *child = &value->children[index];
    if (value->type == DIO_NODE_TABLE) dio_pen_key(pen, child->key, dio_node_child(model, 0));
    write_value(pen, child, dio_pen_model(pen, model, index, child), line);
}

static void write_like(DioPen *pen, const DioNode *value, const DioNode *model, const Indent *outer) {
    const DioSource *source = pen->patch->source;
    Indent line = *outer;
    for (uint32_t i = 0; i < value->count; i++) {
        if (i) dio_pen_add(pen, ",");
        write_space(pen, model,
                    i < model->count ? space_at(source, model, i) : dio_space_before(source, model, i, i),
                    outer, &line);
        write_child(pen, value, i, model, &line);
    }
    if (dio_gap_has_comma(source, dio_gap_before(model, model->count))) dio_pen_add(pen, ",");
    write_space(pen, model, space_at(source, model, model->count), outer, &line);
}

/* With nothing to go by, tables stand one to a line and all else is on one. */
static void write_plainly(DioPen *pen, const DioNode *value, const DioNode *model, const Indent *outer) {
    bool toml = pen->dialect->is_toml;
    bool tall =
        dio_node_is_list_of_tables(value) && (toml ? value->key != NULL : pen->patch->source->line_count > 2);
    bool points = toml && value->type == DIO_NODE_ARRAY && value->count > 4 && value->count % 2 == 0 &&
                  dio_node_is_number(value->children);
    Indent line = tall ? usual_indent(pen, outer) : *outer;
    for (uint32_t i = 0; i < value->count; i++) {
        if (i) dio_pen_add(pen, tall || (points && i % 2) ? "," : ", ");
        if (tall) break_line(pen, &line);
        write_child(pen, value, i, model, &line);
    }
    if (tall && toml) dio_pen_add(pen, ",");
    if (tall) break_line(pen, outer);
}

/* The spaces of a TOML table with dotted keys are not between its children. */
static bool shows_layout(const DioSource *source, const DioNode *model) {
    for (uint32_t i = 0; model->type == DIO_NODE_TABLE && i < model->count; i++)
        if (dio_node_is_container(&model->children[i]) && !dio_is_bracketed(source, &model->children[i]))
            return false;
    return model->count && dio_is_bracketed(source, model);
}

static void write_container(DioPen *pen, const DioNode *value, const DioNode *model, const Indent *indent) {
    bool table = value->type == DIO_NODE_TABLE;
    if (model && model->type != value->type) model = NULL;
    dio_pen_add(pen, table ? "{" : "[");
    if (value->count)
        (model && shows_layout(pen->patch->source, model) ? write_like : write_plainly)(pen, value, model,
                                                                                        indent);
    dio_pen_add(pen, table ? "}" : "]");
}

static void write_string(DioPen *pen, const char *string, const char *like) {
    bool literal = like && *like == '\'';
    for (const char *at = string; literal && *at; at++) literal = *at != '\'' && *at >= ' ' && *at != 0x7F;
    if (literal) {
        dio_text_print(&pen->text, "'%s'", string);
    } else {
        dio_json_write_string(string, &pen->text);
    }
}

static void write_value(DioPen *pen, const DioNode *value, const DioNode *model, const Indent *indent) {
    const char *like = model && are_alike(model, value) ? pen->patch->source->text + model->span.begin : NULL;
    if (dio_node_is_container(value)) {
        write_container(pen, value, model, indent);
    } else if (value->type == DIO_NODE_STRING) {
        write_string(pen, value->text, like);
    } else if (value->type == DIO_NODE_INTEGER && value->text && fabs(value->number) > 1e15) {
        dio_pen_add(pen, value->text);
    } else if (dio_node_is_number(value) && isfinite(value->number)) {
        dio_spell_number(&pen->text, value->number, like, like ? model->span.end - model->span.begin : 0);
    } else if (value->type == DIO_NODE_BOOLEAN) {
        dio_pen_add(pen, value->number != 0 ? "true" : "false");
    } else if (value->type == DIO_NODE_NULL && !pen->dialect->is_toml) {
        dio_pen_add(pen, "null");
    } else {
        dio_error(pen->patch->reporter, "bad-edit", DIO_NO_SPAN, "%s cannot be written here",
                  dio_node_is_number(value) ? "a number that is not finite" : dio_node_type_name(value));
    }
}

void dio_pen_value(DioPen *pen, const DioNode *value, const DioNode *model) {
    const char *written = dio_text_string(&pen->text);
    const char *line = memrchr(written, '\n', pen->text.length);
    DioSpan outer = dio_indentation_at(pen->patch->source, pen->at);
    Indent indent = {NULL, pen->patch->source->text + outer.begin, outer.end - outer.begin};
    if (line) {
        indent.length = strspn(++line, " \t");
        indent.text = dio_arena_string(pen->patch->arena, line, indent.length);
    }
    if (indent.text) write_value(pen, value, model, &indent);
}
