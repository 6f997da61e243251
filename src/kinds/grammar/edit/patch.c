/* How changes to a grammar's settings and constants become text. */
#include "kinds/grammar/build/words.h"
#include "kinds/grammar/edit/outline.h"

#include <inttypes.h>
#include <string.h>

static const double LARGEST_EXACT = 0x1p53;

static void refuse(DioTextPatch *patch, const char *why, const char *name) {
    dio_error(patch->reporter, "bad-value", DIO_NO_SPAN, "\"%s\" %s", name ? name : "bounds", why);
}

static void spell_number(const DioSource *source, const DioNode *value, const DioNode *old, DioText *text) {
    bool has_like = old && dio_node_is_number(old);
    const char *like = has_like ? source->text + old->span.begin : NULL;
    int digits = has_like ? (int)dio_hex_digits_of(source, old) : 0;
    double number = value->number;
    if (digits && number >= 0 && number < LARGEST_EXACT && number == floor(number)) {
        bool is_lower = strspn(like + 2, "0123456789ABCDEF") < (size_t)digits;
        dio_text_print(text, is_lower ? "%.2s%0*" PRIx64 : "%.2s%0*" PRIX64, like, digits, (uint64_t)number);
    } else if (value->type == DIO_NODE_INTEGER && value->text && number >= LARGEST_EXACT) {
        dio_text_print(text, "%s", value->text);
    } else {
        size_t start = text->length;
        has_like &= !digits;
        dio_spell_number(text, number, has_like ? like : NULL,
                         has_like ? old->span.end - old->span.begin : 0);
        /* The point is what gives its slider fractions. */
        if (has_like && old->type == DIO_NODE_FLOAT && !text->failed && !strpbrk(text->bytes + start, ".eE"))
            dio_text_add(text, ".0", 2);
    }
}

/* Whether a formula parses is found when the whole text is parsed again. */
static void spell(DioTextPatch *patch, const DioNode *value, const DioNode *old, DioText *text) {
    if (value->type == DIO_NODE_STRING && !strpbrk(value->text, "\r\n#")) {
        dio_text_print(text, "%s", value->text);
    } else if (dio_node_is_number(value) && isfinite(value->number)) {
        spell_number(patch->source, value, old, text);
    } else {
        refuse(patch, "takes a number, or a formula of one line with no comment",
               old ? old->key : value->key);
    }
}

static void spell_bounds(DioTextPatch *patch, const DioNode *value, DioText *text) {
    if (value->type != DIO_NODE_ARRAY || value->count != 6) {
        refuse(patch, "takes six values", NULL);
        return;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        dio_text_print(text, "%s", i ? ", " : "(");
        spell(patch, &value->children[i], NULL, text);
    }
    dio_text_add(text, ")", 1);
}

static void check_name(DioTextPatch *patch, const char *name) {
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
        refuse(patch, "is no name for a constant: use ASCII letters, digits and \"_\"", name);
}

/* Its "=" is spaced as that of the constant beside it, and stands under it if the constants are lined up. */
static void write_constant(DioTextPatch *patch, const DioNode *table, const DioNode *beside,
                           const DioNode *value, DioText *text) {
    const char *source = patch->source->text;
    int width = 0;
    int before = 1;
    int after = 1;
    if (beside) {
        const char *gap = source + beside->key_span.end;
        before = (int)strspn(gap, " \t");
        after = gap[before] == '=' && gap[before + 1] != ' ' && gap[before + 1] != '\t' ? 0 : 1;
        width = (int)strlen(beside->key) + before;
        const DioNode *other = beside > table->children ? beside - 1 : beside + (table->count > 1);
        int other_gap = (int)strspn(source + other->key_span.end, " \t");
        if (before <= 1 && (other_gap <= 1 || (int)strlen(other->key) + other_gap != width)) width = 0;
    }
    check_name(patch, value->key);
    dio_text_print(text, "const %-*s%s=%s", width ? width - 1 : 0, value->key, before ? " " : "",
                   after ? " " : "");
    spell(patch, value, NULL, text);
}

static void write_setting(DioTextPatch *patch, const DioNode *value, DioText *text) {
    const DioWord *word = dio_word_find(value->key, strlen(value->key));
    if (!word || word->role != DIO_WORD_SETTING) {
        refuse(patch, "is not in a grammar, which has seed, budget, bounds, start and constants", value->key);
    } else if (word->meaning == DIO_SET_BOUNDS) {
        dio_text_print(text, "%s", word->text);
        spell_bounds(patch, value, text);
    } else {
        dio_text_print(text, "%s ", word->text);
        spell(patch, value, NULL, text);
    }
}

static uint32_t past_ending(const DioSource *source, uint32_t line_end) {
    return line_end == source->size ? line_end : line_end + 1 + !strncmp(source->text + line_end, "\r\n", 2);
}

/* With nothing like it to stand beside, a statement follows the includes that open the file. Nothing may go
 * before a first statement that is indented, as that would then continue it. */
static uint32_t place_of_first(const DioSource *source) {
    uint32_t place = UINT32_MAX;
    DioSpan line = dio_first_code_line(source, 0);
    for (; line.begin < source->size; line = dio_first_code_line(source, place)) {
        const char *text = source->text + line.begin;
        bool is_include = !strncmp(text, "include", 7) && text[7] && strchr(" \t\"", text[7]);
        if (!is_include && *text != ' ' && *text != '\t') break;
        place = past_ending(source, dio_statement_at(source, line.begin).end);
    }
    if (place != UINT32_MAX) return place;
    return line.begin < source->size ? dio_comments_above(source, line.begin) : source->size;
}

static uint32_t place_beside(const DioSource *source, const DioNode *node, bool before) {
    if (!node) return place_of_first(source);
    DioSpan lines = dio_statement_at(source, node->key_span.begin);
    if (before && source->text[lines.begin] != ' ' && source->text[lines.begin] != '\t')
        return dio_comments_above(source, lines.begin);
    return past_ending(source, lines.end);
}

static void insert(DioTextPatch *patch, const DioChange *change) {
    const DioSource *source = patch->source;
    const DioNode *constants = dio_outline_constants(patch->root);
    bool is_setting = change->parent == patch->root;
    const DioNode *before = change->node == constants ? NULL : change->node;
    const DioNode *beside = before                                 ? before
                            : is_setting && patch->root->count > 1 ? constants - 1
                            : constants->count ? &constants->children[constants->count - 1]
                                               : NULL;
    uint32_t place = place_beside(source, beside, before != NULL);
    bool line_is_open = place > 0 && source->text[place - 1] != '\n' && source->text[place - 1] != '\r';
    DioText text = {0};
    if (line_is_open) dio_text_print(&text, "%s", dio_line_ending(source));
    if (is_setting) {
        write_setting(patch, change->value, &text);
    } else {
        write_constant(patch, constants, beside, change->value, &text);
    }
    if (!line_is_open) dio_text_print(&text, "%s", dio_line_ending(source));
    dio_patch_splice_text(patch, (DioSpan){place, place}, &text);
}

static void replace(DioTextPatch *patch, const DioChange *change) {
    DioText text = {0};
    if (change->node->type == DIO_NODE_ARRAY) {
        spell_bounds(patch, change->value, &text);
    } else {
        /* As in "budget(2 * n)", where the bracket is all that parts it from the word. */
        if (change->node->key && change->node->key_span.end == change->node->span.begin)
            dio_text_add(&text, " ", 1);
        spell(patch, change->value, change->node, &text);
    }
    dio_patch_splice_text(patch, change->node->span, &text);
}

static void apply(DioTextPatch *patch, const DioChange *change) {
    const DioNode *constants = dio_outline_constants(patch->root);
    if (change->parent->type == DIO_NODE_ARRAY && change->type != DIO_CHANGE_REPLACE) {
        refuse(patch, "takes six values", NULL);
    } else if (change->type == DIO_CHANGE_INSERT) {
        insert(patch, change);
    } else if (change->node == constants) {
        refuse(patch, "is a table of them; name one, as in /constants/size", constants->key);
    } else if (change->type == DIO_CHANGE_REPLACE) {
        replace(patch, change);
    } else if (change->type == DIO_CHANGE_REMOVE) {
        DioSpan lines = dio_statement_at(patch->source, change->node->key_span.begin);
        dio_patch_splice(patch, (DioSpan){lines.begin, past_ending(patch->source, lines.end)}, "");
    } else if (change->parent == constants) {
        check_name(patch, change->value->key);
        dio_patch_splice(patch, change->node->key_span, change->value->key);
    } else {
        refuse(patch, "is a word of the language, and cannot be renamed", change->node->key);
    }
}

void dio_outline_patch(DioTextPatch *patch, const DioChange *changes, size_t count) {
    for (size_t i = 0; i < count; i++) apply(patch, &changes[i]);
}
