/* Changing the parts of TOML that go by lines: assignments, dotted keys and [headers]. A table or an array
 * that has no text of its own goes with its last child. */
#include "document/brackets.h"
#include "document/toml.h"
#include "document/toml_writer.h"

#include <string.h>

static const DioDialect TOML = {.is_toml = true, .after_key = " = ", .indent = "    "};

typedef enum Form {
    ASSIGNED, /* the value of `key = value` */
    DOTTED,   /* the `a` of `a.b = value` */
    HEADED,   /* a table with a header, or the root */
    IMPLIED,  /* the `a` of `[a.b]` */
    LISTED    /* an array of `[[a]]` */
} Form;

static Form form_of(const DioSource *source, const DioNode *node) {
    if (!dio_node_is_container(node) || dio_is_bracketed(source, node)) return ASSIGNED;
    if (node->type == DIO_NODE_ARRAY) return LISTED;
    if (node->span.begin == node->span.end) return HEADED;
    if (source->text[node->span.begin] != '[') return DOTTED;
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i].span.begin == node->span.begin) return IMPLIED;
    return HEADED;
}

static uint32_t line_start(const DioSource *source, uint32_t offset) {
    return source->line_starts[dio_source_line_at(source, offset)];
}

static uint32_t after_line(const DioSource *source, uint32_t offset) {
    uint32_t next = dio_source_line_at(source, offset) + 1;
    return next < source->line_count ? source->line_starts[next] : source->size;
}

/* Goes up from a line over those that start with one of these, after their indentation. */
static uint32_t above(const DioSource *source, uint32_t offset, const char *starts) {
    uint32_t line = dio_source_line_at(source, offset);
    while (line &&
           strchr(starts, source->text[dio_indentation_at(source, source->line_starts[line - 1]).end]))
        line--;
    return source->line_starts[line];
}

static uint32_t above_blanks(const DioSource *source, uint32_t offset) {
    return above(source, offset, "\r\n");
}

/* The end of a table's last assignment or, with `deep`, of all that it holds; 0 if there is none. */
static uint32_t last_end(const DioSource *source, const DioNode *node, bool deep) {
    uint32_t end = node->span.end;
    for (uint32_t i = 0; i < node->count; i++) {
        const DioNode *child = &node->children[i];
        Form form = form_of(source, child);
        uint32_t its = form == ASSIGNED         ? child->span.end
                       : deep || form == DOTTED ? last_end(source, child, deep)
                                                : 0;
        if (its > end) end = its;
    }
    return end;
}

static void remove_lines(DioTextPatch *patch, const DioNode *node, bool assignments_too) {
    const DioSource *source = patch->source;
    Form form = form_of(source, node);
    if (form == ASSIGNED && assignments_too)
        dio_patch_splice(
            patch, (DioSpan){line_start(source, node->key_span.begin), after_line(source, node->span.end)},
            "");
    if (form == HEADED)
        dio_patch_splice(patch,
                         (DioSpan){above_blanks(source, node->span.begin),
                                   after_line(source, last_end(source, node, false))},
                         "");
    for (uint32_t i = 0; form != ASSIGNED && i < node->count; i++)
        remove_lines(patch, &node->children[i], assignments_too && form != HEADED);
}

/* From the start of a line's keys, past any brackets, to the end of one of them. */
static DioSpan keys_up_to(const DioSource *source, uint32_t end) {
    uint32_t start = line_start(source, end);
    return (DioSpan){start + (uint32_t)strspn(source->text + start, " \t["), end};
}

/* A table's or an array's keys from the root, as a header spells them. */
static DioSpan path_of(const DioSource *source, const DioNode *node) {
    if (node->span.begin == node->span.end) return (DioSpan){0};
    if (form_of(source, node) == IMPLIED) return keys_up_to(source, node->key_span.end);
    uint32_t end = (node->type == DIO_NODE_ARRAY ? node->children : node)->span.end;
    while (strchr("] \t", source->text[end - 1])) end--;
    return keys_up_to(source, end);
}

static void rename_lines(DioTextPatch *patch, const DioChange *change, const DioNode *node, bool dotted) {
    const DioSource *source = patch->source;
    Form form = form_of(source, node);
    if (form == HEADED || (form == ASSIGNED && dotted)) {
        DioSpan key = change->node->key_span;
        DioSpan model = keys_up_to(source, key.end);
        uint32_t start = keys_up_to(source, form == HEADED ? node->span.begin : node->key_span.begin).begin;
        DioNode here = {.key_span = {start + key.begin - model.begin, start + key.end - model.begin}};
        if (strncmp(source->text + start, source->text + model.begin, model.end - model.begin) == 0) {
            dio_patch_child(&TOML, patch,
                            &(DioChange){DIO_CHANGE_RENAME, change->parent, &here, change->value});
        } else {
            dio_error(patch->reporter, "bad-edit", key,
                      "this key is spelt in several ways, so it cannot be renamed");
        }
    }
    for (uint32_t i = 0; form != ASSIGNED && i < node->count; i++)
        rename_lines(patch, change, &node->children[i], dotted && form != HEADED);
}

static void end_line(DioPen *pen) {
    dio_pen_add(pen, dio_line_ending(pen->patch->source));
}

static const DioNode *last_assignment(const DioSource *source, const DioNode *table) {
    for (uint32_t i = table && table->type == DIO_NODE_TABLE ? table->count : 0; i-- > 0;)
        if (form_of(source, &table->children[i]) == ASSIGNED) return &table->children[i];
    return NULL;
}

/* Each line is written with its ending before it, which a splice at the start of a line moves to its end. */
static void write_assignment(DioPen *pen, const DioNode *value, const DioNode *table, DioSpan lead) {
    end_line(pen);
    dio_pen_copy(pen, lead);
    dio_pen_key(pen, value->key, last_assignment(pen->patch->source, table));
    dio_pen_value(pen, value, dio_pen_model(pen, table, UINT32_MAX, value));
}

static DioSpan indentation_in(const DioSource *source, const DioNode *table) {
    const DioNode *last = last_assignment(source, table);
    return last ? dio_indentation_at(source, last->key_span.begin) : (DioSpan){0};
}

static bool takes_headers(const DioSource *source, const DioNode *value, const DioNode *model) {
    for (uint32_t i = 0; value->type == DIO_NODE_ARRAY && i < value->count; i++)
        if (value->children[i].type != DIO_NODE_TABLE) return false;
    if (value->type != DIO_NODE_TABLE && !dio_node_is_list_of_tables(value)) return false;
    return model ? form_of(source, model) >= HEADED : dio_toml_has_headers(value);
}

static void write_headed(DioPen *pen, const DioNode *value, const DioNode *model, const char *path,
                         bool listed);

static void write_headed_child(DioPen *pen, const DioNode *child, const DioNode *model, const char *path) {
    DioText longer = {0};
    dio_text_print(&longer, "%s%s", path, *path ? "." : "");
    dio_toml_write_key(&longer, child->key);
    if (child->type == DIO_NODE_TABLE) write_headed(pen, child, model, dio_text_string(&longer), false);
    for (uint32_t i = 0; child->type == DIO_NODE_ARRAY && i < child->count; i++)
        write_headed(pen, &child->children[i], dio_pen_model(pen, model, i, &child->children[i]),
                     dio_text_string(&longer), true);
    pen->text.failed |= longer.failed;
    dio_text_release(&longer);
}

static void write_headed(DioPen *pen, const DioNode *value, const DioNode *model, const char *path,
                         bool listed) {
    const DioSource *source = pen->patch->source;
    bool follows = model && form_of(source, model) == HEADED;
    uint32_t top = follows ? above(source, model->span.begin, "#") : 0;
    if (follows && top ? above_blanks(source, top) < top : !strchr(path, '.')) end_line(pen);
    end_line(pen);
    if (follows) dio_pen_copy(pen, dio_indentation_at(source, model->span.begin));
    dio_text_print(&pen->text, "%s%s%s", listed ? "[[" : "[", path, listed ? "]]" : "]");
    for (int headers = 0; headers < 2; headers++)
        for (uint32_t i = 0; i < value->count; i++) {
            const DioNode *child = &value->children[i];
            const DioNode *like = dio_pen_model(pen, model, i, child);
            if (takes_headers(source, child, like) != headers) continue;
            if (headers) {
                write_headed_child(pen, child, like, path);
            } else {
                write_assignment(pen, child, model, follows ? indentation_in(source, model) : (DioSpan){0});
            }
        }
}

/* Lines that go to one place are ranked: assignments first, since a header would take them for its own, and
 * then headers from the deepest table outwards. */
static void insert_lines(DioPen *pen, uint32_t at, int32_t rank) {
    DioTextPatch *patch = pen->patch;
    bool at_line_start = at == 0 || patch->source->text[at - 1] == '\n';
    if (at_line_start) end_line(pen);
    patch->arena->failed |= pen->text.failed;
    if (!patch->arena->failed)
        dio_patch_splice(patch, (DioSpan){at, at},
                         dio_text_string(&pen->text) +
                             (at_line_start ? strlen(dio_line_ending(patch->source)) : 0));
    if (!patch->arena->failed) patch->splices.items[patch->splices.count - 1].rank = rank;
    dio_text_release(&pen->text);
}

static int32_t header_rank(DioSpan path, bool in_table) {
    return INT32_MAX - 2 * (int32_t)(path.end - path.begin) - in_table;
}

static const char *text_of(DioTextPatch *patch, DioSpan span) {
    const char *text =
        dio_arena_string(patch->arena, patch->source->text + span.begin, span.end - span.begin);
    return text ? text : "";
}

static void insert_element(DioTextPatch *patch, const DioNode *array, const DioNode *before,
                           const DioNode *value) {
    const DioSource *source = patch->source;
    uint32_t index = before ? (uint32_t)(before - array->children) : array->count;
    if (value->type != DIO_NODE_TABLE) {
        dio_error(patch->reporter, "bad-edit", array->span, "only a table can go in this array, not %s",
                  dio_node_type_name(value));
        return;
    }
    DioPen pen = {&TOML, patch};
    DioSpan path = path_of(source, array);
    const DioNode *near = &array->children[index - (index > 0)];
    write_headed(&pen, value, near, text_of(patch, path), true);
    insert_lines(&pen,
                 index ? after_line(source, last_end(source, near, true))
                       : above_blanks(source, near->span.begin),
                 header_rank(path, !index));
}

static uint32_t place_of_assignment(const DioSource *source, const DioNode *table, const DioNode *before) {
    if (before && form_of(source, before) == ASSIGNED) return line_start(source, before->key_span.begin);
    uint32_t end = last_end(source, table, false);
    if (end) return after_line(source, end);
    return table->count ? above_blanks(source, above(source, table->children->key_span.begin, "#"))
                        : source->size;
}

static void insert_key(DioTextPatch *patch, const DioNode *table, const DioNode *before,
                       const DioNode *value) {
    const DioSource *source = patch->source;
    DioPen pen = {&TOML, patch};
    Form form = form_of(source, table);
    const DioNode *model = dio_pen_model(&pen, table, UINT32_MAX, value);
    if (form != DOTTED && takes_headers(source, value, model)) {
        uint32_t end = last_end(source, table, true);
        write_headed_child(&pen, value, model, text_of(patch, path_of(source, table)));
        insert_lines(&pen, end ? after_line(source, end) : source->size,
                     header_rank(path_of(source, table), true));
        return;
    }
    uint32_t key_end = table->key_span.end;
    DioSpan dotted = {line_start(source, key_end),
                      key_end + (uint32_t)strspn(source->text + key_end, " \t.")};
    write_assignment(&pen, value, table, form == DOTTED ? dotted : indentation_in(source, table));
    insert_lines(&pen, place_of_assignment(source, table, before), 0);
}

/* An implied table gets a header for its first assignments. */
static void insert_under_new_header(DioTextPatch *patch, const DioNode *table, const DioNode *values,
                                    uint32_t count) {
    DioPen pen = {&TOML, patch};
    DioSpan path = path_of(patch->source, table);
    write_headed(&pen, &(DioNode){DIO_NODE_TABLE, count, values}, table, text_of(patch, path), false);
    insert_lines(&pen, after_line(patch->source, last_end(patch->source, table, true)),
                 header_rank(path, true));
}

static void patch_lines(DioTextPatch *patch, const DioChange *changes, size_t count) {
    const DioSource *source = patch->source;
    const DioNode *parent = changes->parent;
    Form form = form_of(source, parent);
    DioNode *waiting = DIO_NEW(patch->arena, DioNode, count);
    uint32_t waiting_count = 0;
    for (const DioChange *change = changes; waiting && change < changes + count; change++) {
        bool rewrites = change->type == DIO_CHANGE_RENAME || change->type == DIO_CHANGE_REPLACE;
        if (rewrites && form_of(source, change->node) == ASSIGNED) {
            dio_patch_child(&TOML, patch, change);
            continue;
        }
        if (change->holds_changes)
            dio_error(patch->reporter, "bad-edit", change->node->key_span,
                      "the lines inside this table repeat its key, so it is renamed in a step of its own");
        if (change->type == DIO_CHANGE_RENAME) rename_lines(patch, change, change->node, true);
        if (change->type >= DIO_CHANGE_REPLACE) remove_lines(patch, change->node, true);
        if (change->type != DIO_CHANGE_INSERT && change->type != DIO_CHANGE_REPLACE) continue;
        DioPen pen = {&TOML, patch};
        if (form == IMPLIED &&
            !takes_headers(source, change->value, dio_pen_model(&pen, parent, UINT32_MAX, change->value))) {
            waiting[waiting_count++] = *change->value;
        } else {
            (form == LISTED ? insert_element : insert_key)(patch, parent, change->node, change->value);
        }
    }
    if (waiting_count) insert_under_new_header(patch, parent, waiting, waiting_count);
}

/* Whether a table is, or has, a dotted key between braces. */
static bool is_dotted_in_braces(const DioSource *source, const DioNode *table) {
    if (form_of(source, table) == DOTTED) {
        const DioNode *leaf = table;
        while (leaf->count && form_of(source, leaf) == DOTTED) leaf = leaf->children;
        return !strchr("#\r\n", source->text[leaf->span.end + strspn(source->text + leaf->span.end, " \t")]);
    }
    for (uint32_t i = 0; table->type == DIO_NODE_TABLE && dio_is_bracketed(source, table) && i < table->count;
         i++)
        if (form_of(source, &table->children[i]) == DOTTED) return true;
    return false;
}

static void patch_toml(DioTextPatch *patch, const DioChange *changes, size_t count) {
    const DioSource *source = patch->source;
    for (size_t i = 0; i < count && is_dotted_in_braces(source, changes->parent); i++) {
        if (changes[i].type == DIO_CHANGE_REPLACE && form_of(source, changes[i].node) == ASSIGNED) continue;
        dio_error(patch->reporter, "bad-edit", changes->parent->span,
                  "among dotted keys in braces, values can be changed but not added or removed");
        dio_set_fix(patch->reporter, "write {a = {b = 1}} for {a.b = 1}");
        return;
    }
    if (form_of(source, changes->parent) == ASSIGNED) {
        dio_patch_brackets(&TOML, patch, changes, count);
    } else {
        patch_lines(patch, changes, count);
    }
}

const DioSyntax dio_toml_syntax = {dio_toml_parse, patch_toml, .mend = dio_toml_mend};
