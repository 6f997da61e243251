/* Values as attributes' strings, before they are escaped. */
#include "document/markup/writing.h"

#include <math.h>

static void add_string(DioText *text, const char *string) {
    dio_text_add(text, string, strlen(string));
}

static const char *word_for(bool flag, const char *old) {
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes"};
    for (size_t i = 0; i < DIO_COUNT(words); i++)
        if (dio_equal_ignoring_case(old, words[i])) return i % 2 == flag ? old : words[i ^ 1];
    return words[flag];
}

/* Word for word, so that the spaces stay, and each number that is still right. */
static void spell_words(DioTextPatch *patch, const char *old, const DioNode *values, size_t count,
                        DioText *text) {
    for (const DioNode *value = values; value < values + count; value++) {
        size_t gap = strspn(old, DIO_HTML_SPACE);
        const char *word = old + gap;
        size_t length = strcspn(word, DIO_HTML_SPACE);
        dio_text_add(text, length ? old : " ", length ? gap : value > values);
        if (length) old = word + length;
        const char *cursor = word;
        double number = 0;
        bool was_number = dio_scan_number(&cursor, &number) && cursor == word + length;
        if (value->type == DIO_NODE_STRING) {
            add_string(text, value->text);
        } else if (!dio_node_is_number(value) || !isfinite(value->number)) {
            dio_error(patch->reporter, "wrong-type", DIO_NO_SPAN,
                      "an attribute's list holds only finite numbers and words");
        } else if (was_number && number == value->number) {
            dio_text_add(text, word, length);
        } else {
            dio_spell_number(text, value->number, NULL, 0);
        }
    }
    const char *end = old + strlen(old);
    while (end > old && dio_is_markup_space(end[-1])) end--;
    add_string(text, end);
}

/* With room for them, the numbers that make up a string. 0 if it holds anything else. */
static size_t scan_numbers(const char *string, DioNode *numbers) {
    size_t count = 0;
    for (double number = 0; *(string += strspn(string, DIO_HTML_SPACE)); count++) {
        if (!dio_scan_number(&string, &number) || (*string && !dio_is_markup_space(*string))) return 0;
        if (numbers) numbers[count] = dio_number_value(number);
    }
    return count;
}

/* Several numbers in place of as many others are taken one by one. */
static void spell_string(DioTextPatch *patch, const char *old, const char *string, DioText *text) {
    size_t count = scan_numbers(string, NULL);
    DioNode *numbers =
        count > 1 && count == scan_numbers(old, NULL) ? DIO_NEW(patch->arena, DioNode, count) : NULL;
    if (numbers) spell_words(patch, old, numbers, scan_numbers(string, numbers), text);
    if (!numbers) add_string(text, string);
}

typedef struct Piece {
    const char *begin, *key, *key_end, *value, *value_end, *end; /* `end` is at its ";", if it has one */
    bool is_property;
} Piece;

static const char *back_over_space(const char *begin, const char *end) {
    while (end > begin && dio_is_markup_space(end[-1])) end--;
    return end;
}

static Piece piece_at(const char *begin) {
    Piece piece = {begin, begin + strspn(begin, DIO_HTML_SPACE), .end = begin + strcspn(begin, ";")};
    const char *colon = begin + strcspn(begin, ":;");
    piece.is_property = *colon == ':';
    piece.key_end = back_over_space(piece.key, colon);
    piece.value = piece.is_property ? colon + 1 + strspn(colon + 1, DIO_HTML_SPACE) : colon;
    piece.value_end = back_over_space(piece.is_property ? piece.value : begin, piece.end);
    return piece;
}

static bool has_key(Piece piece, const char *key) {
    const char *letter = piece.key;
    while (letter < piece.key_end && dio_lower(*letter) == dio_lower(*key)) letter++, key++;
    return piece.is_property && letter == piece.key_end && !*key;
}

static Piece last_with_key(const char *string, const char *key) {
    Piece found = {0};
    for (const char *at = string; *at;) {
        Piece piece = piece_at(at);
        if (key ? has_key(piece, key) : piece.is_property) found = piece;
        at = piece.end + (*piece.end == ';');
    }
    return found;
}

static void add_between(DioText *text, const char *begin, const char *end) {
    dio_text_add(text, begin, (size_t)(end - begin));
}

static void add_key(DioTextPatch *patch, const char *key, DioText *text) {
    if (!*key || strpbrk(key, ":;" DIO_HTML_SPACE))
        dio_error(patch->reporter, "bad-name", DIO_NO_SPAN, "\"%s\" cannot be the name of a property", key);
    add_string(text, key);
}

static void add_value(DioTextPatch *patch, Piece old, const DioNode *value, DioText *text) {
    const char *was =
        old.begin ? dio_arena_string(patch->arena, old.value, (size_t)(old.value_end - old.value)) : "";
    size_t start = text->length;
    if (was) dio_spell_markup_value(patch, was, value, text);
    if (!text->failed && (value->type == DIO_NODE_TABLE || strchr(dio_text_string(text) + start, ';')))
        dio_error(patch->reporter, "wrong-type", DIO_NO_SPAN,
                  "a property's value cannot hold a table or a \";\"");
}

/* A ";" at the end stays at the end. */
static void append_property(DioTextPatch *patch, const char *old, const DioNode *value, DioText *text) {
    const char *end = back_over_space(old, old + strlen(old));
    Piece last = last_with_key(old, NULL);
    bool ends_each = end > old && end[-1] == ';';
    bool is_tight = last.begin && last.value == last.key_end + 1;
    add_between(text, old, end);
    if (end > old && !ends_each) add_string(text, ";");
    if (last.begin && (last.begin > old || memchr(old, '\n', (size_t)(last.key - old))))
        add_between(text, last.begin, last.key);
    else if (end > old && !is_tight)
        add_string(text, " ");
    add_key(patch, value->key, text);
    add_string(text, is_tight ? ":" : ": ");
    add_value(patch, (Piece){0}, value, text);
    if (ends_each) add_string(text, ";");
    add_string(text, end);
}

static void remove_property(const char *old, Piece piece, DioText *text) {
    const char *next = *piece.end ? piece.end + 1 + strspn(piece.end + 1, DIO_HTML_SPACE) : piece.end;
    if (piece.begin > old) {
        add_between(text, old, piece.begin - 1);
        add_string(text, *piece.end ? piece.end : piece.value_end);
    } else if (*next) {
        add_between(text, old, piece.key);
        add_string(text, next);
    }
}

static void change_property(DioTextPatch *patch, const char *old, DioChange change, DioText *text) {
    Piece piece = last_with_key(old, (change.type == DIO_CHANGE_INSERT ? change.value : change.node)->key);
    if (!piece.begin) {
        if (change.type == DIO_CHANGE_INSERT) append_property(patch, old, change.value, text);
        if (change.type != DIO_CHANGE_INSERT) add_string(text, old);
    } else if (change.type == DIO_CHANGE_REMOVE) {
        remove_property(old, piece, text);
    } else if (change.type == DIO_CHANGE_RENAME) {
        add_between(text, old, piece.key);
        add_key(patch, change.value->key, text);
        add_string(text, piece.key_end);
    } else {
        add_between(text, old, piece.value);
        add_value(patch, piece, change.value, text);
        add_string(text, piece.value_end);
    }
}

/* Properties are found by key, so renames come last. */
void dio_spell_properties(DioTextPatch *patch, const char *old, const DioChange *changes, size_t count,
                          DioText *text) {
    DioText now = {0};
    add_string(&now, old);
    for (size_t i = 0; i < 2 * count; i++) {
        if ((changes[i % count].type == DIO_CHANGE_RENAME) != (i >= count)) continue;
        DioText next = {.failed = now.failed};
        change_property(patch, dio_text_string(&now), changes[i % count], &next);
        dio_text_release(&now);
        now = next;
    }
    add_string(text, dio_text_string(&now));
    text->failed |= now.failed;
    dio_text_release(&now);
}

/* The table's keys are set, and all others go. */
static void spell_table(DioTextPatch *patch, const char *old, const DioNode *table, DioText *text) {
    size_t most = table->count + 1;
    for (const char *letter = old; *letter; letter++) most += *letter == ':';
    DioChange *changes = DIO_NEW(patch->arena, DioChange, most);
    DioNode *gone = DIO_NEW(patch->arena, DioNode, most);
    size_t count = 0;
    if (!changes || !gone) return;
    for (; count < table->count; count++)
        changes[count] = (DioChange){DIO_CHANGE_INSERT, .value = &table->children[count]};
    for (const char *at = old; *at;) {
        Piece piece = piece_at(at);
        at = piece.end + (*piece.end == ';');
        gone[count].key = dio_arena_string(patch->arena, piece.key, (size_t)(piece.key_end - piece.key));
        if (!piece.is_property || !gone[count].key ||
            dio_markup_property(table, gone[count].key, patch->arena))
            continue;
        changes[count] = (DioChange){DIO_CHANGE_REMOVE, .node = &gone[count]};
        count++;
    }
    dio_spell_properties(patch, old, changes, count, text);
}

void dio_spell_markup_value(DioTextPatch *patch, const char *old, const DioNode *value, DioText *text) {
    if (value->type == DIO_NODE_ARRAY && value->count == 1 && value->children->type == DIO_NODE_TABLE)
        value = value->children;
    switch (value->type) {
    case DIO_NODE_STRING: spell_string(patch, old, value->text, text); break;
    case DIO_NODE_BOOLEAN: add_string(text, word_for(value->number != 0, old)); break;
    case DIO_NODE_INTEGER:
    case DIO_NODE_FLOAT: spell_words(patch, old, value, 1, text); break;
    case DIO_NODE_ARRAY: spell_words(patch, old, value->children, value->count, text); break;
    case DIO_NODE_TABLE: spell_table(patch, old, value, text); break;
    default:
        dio_error(patch->reporter, "wrong-type", DIO_NO_SPAN, "an attribute cannot hold %s",
                  dio_node_type_name(value));
    }
}
