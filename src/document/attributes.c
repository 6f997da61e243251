#include "document/attributes.h"

#include "base/suggest.h"
#include "document/html.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reading {
    const DioField *field;
    const DioNode *value; /* trimmed */
    void *member;
    DioArena *arena;
    DioReporter *reporter;
} Reading;

static bool is_space(char letter) {
    return letter && strchr(DIO_HTML_SPACE, letter);
}

/* Where character references have changed the length, a part's span is that of the whole. */
static DioSpan span_within(const DioNode *value, size_t length, size_t begin, size_t end) {
    size_t width = value->span.end - value->span.begin;
    if (value->span.begin == UINT32_MAX || begin == end || (width != length && width != length + 2))
        return value->span;
    uint32_t start = value->span.begin + (width != length);
    return (DioSpan){start + (uint32_t)begin, start + (uint32_t)end};
}

static DioNode trimmed(const DioNode *value, size_t length, size_t begin, size_t end, DioArena *arena) {
    while (begin < end && is_space(value->text[begin])) begin++;
    while (begin < end && is_space(value->text[end - 1])) end--;
    const char *text =
        end == length ? value->text + begin : dio_arena_string(arena, value->text + begin, end - begin);
    return (DioNode){DIO_NODE_STRING, .key = value->key, .key_span = value->key_span,
                     .span = span_within(value, length, begin, end), .text = text ? text : ""};
}

DioNode dio_attribute_properties(const DioNode *value, DioArena *arena, DioReporter *reporter) {
    const char *text = value->text;
    size_t length = strlen(text);
    size_t most = 0;
    for (size_t i = 0; i < length; i++) most += text[i] == ':';
    DioNode *children = DIO_NEW(arena, DioNode, most);
    DioNode table = {DIO_NODE_TABLE, 0, children, value->key, value->key_span, value->span};
    for (size_t begin = 0, end = 0; children && begin < length; begin = end + 1) {
        end = begin + strcspn(text + begin, ";");
        size_t colon = begin + strcspn(text + begin, ":;");
        DioNode key = trimmed(value, length, begin, colon, arena);
        if (colon < end) {
            DioNode *child = &children[table.count++];
            *child = trimmed(value, length, colon + 1, end, arena);
            child->key = key.text;
            child->key_span = key.span;
        } else if (*key.text) {
            dio_error(reporter, "syntax", key.span, "\"%s\" in \"%s\" has no \":\"", key.text, value->key);
            dio_set_fix(reporter, "write \"key: value; key: value\"");
        }
    }
    return table;
}

static bool read_number(const Reading *reading, size_t length, size_t begin, size_t end, double *number) {
    const char *text = reading->value->text;
    const char *cursor = text + begin;
    DioSpan span = span_within(reading->value, length, begin, end);
    if (dio_scan_number(&cursor, number) && cursor == text + end) {
        if (dio_field_check_number(reading->field, *number, span, reading->reporter)) return true;
        dio_add_to_message(reading->reporter, ". %s", reading->field->help);
        return false;
    }
    dio_error(reading->reporter, "bad-number", span, "\"%s\" takes %s, not \"%.*s\"", reading->field->key,
              reading->field->type <= DIO_FIELD_INTEGER ? "a finite number" : "finite numbers",
              (int)(end - begin), text + begin);
    if (memchr(text + begin, ',', end - begin))
        dio_set_fix(reading->reporter, "write a decimal with a point, and put only spaces between numbers");
    return false;
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (size_t i = 0; text[i]; i++) count += !is_space(text[i]) && (i == 0 || is_space(text[i - 1]));
    return count;
}

static bool read_words(const Reading *reading, double *numbers, size_t count) {
    const char *text = reading->value->text;
    size_t length = strlen(text);
    for (size_t i = 0, begin = 0; i < count; i++) {
        size_t end = begin + strcspn(text + begin, DIO_HTML_SPACE);
        if (!read_number(reading, length, begin, end, &numbers[i])) return false;
        begin = end + strspn(text + end, DIO_HTML_SPACE);
    }
    return true;
}

static size_t width_of(DioFieldType type) {
    return type == DIO_FIELD_VECTOR || type == DIO_FIELD_EXTENT ? 3 : type == DIO_FIELD_PAIR ? 2 : 1;
}

static bool read_numbers(const Reading *reading) {
    static const char *const wanted[] = {"one number", "two numbers", "three numbers"};
    size_t width = width_of(reading->field->type);
    size_t count = count_words(reading->value->text);
    bool spreads = reading->field->type == DIO_FIELD_EXTENT;
    double numbers[3] = {0};
    if (!read_words(reading, numbers, count < width ? count : width)) return false;
    if (count != width && !(spreads && count == 1)) {
        dio_error(reading->reporter, "wrong-type", reading->value->span, "\"%s\" takes %s%s, and has %zu",
                  reading->field->key, wanted[width - 1], spreads ? " or one" : "", count);
        return false;
    }
    if (count == 1) numbers[1] = numbers[2] = numbers[0];
    memcpy(reading->member, numbers, width * sizeof *numbers);
    return true;
}

static bool read_list(const Reading *reading) {
    size_t count = count_words(reading->value->text);
    double *numbers = DIO_NEW(reading->arena, double, count);
    if (!numbers || !read_words(reading, numbers, count)) return false;
    *(DioNumbers *)reading->member = (DioNumbers){numbers, count};
    return true;
}

static int32_t index_among(const char *word, const char *const *words) {
    for (int32_t i = 0; words && words[i]; i++)
        if (dio_equal_ignoring_case(word, words[i])) return i;
    return -1;
}

static bool read_switch(const Reading *reading) {
    static const char *const words[] = {"false", "true", "no", "yes", NULL};
    const DioNode *value = reading->value;
    bool bare = !*value->text && value->span.begin == value->key_span.begin;
    int32_t word = bare ? 1 : index_among(value->text, words);
    double number = word % 2;
    if (word >= 0 || dio_parse_number(value->text, &number)) {
        *(bool *)reading->member = number != 0;
        return true;
    }
    dio_error(reading->reporter, "wrong-type", value->span,
              "\"%s\" takes 1, true, yes, 0, false or no, not \"%s\"", reading->field->key, value->text);
    dio_did_you_mean(reading->reporter, dio_nearest_name(value->text, words));
    return false;
}

static bool read_choice(const Reading *reading) {
    const DioField *field = reading->field;
    int32_t synonym = index_among(reading->value->text, field->synonyms);
    int32_t choice =
        index_among(synonym < 0 ? reading->value->text : field->synonyms[synonym | 1], field->choices);
    if (choice >= 0) *(int32_t *)reading->member = choice;
    if (choice < 0)
        dio_field_report_choice(field, reading->value->text, reading->value->span, reading->reporter);
    return choice >= 0;
}

static bool read_color(const Reading *reading) {
    static const char *const names[] = {"red",    "green",  "lime",  "blue",  "yellow",
                                        "purple", "cyan",   "white", "black", "gray",
                                        "grey",   "orange", "pink",  "gold",  NULL};
    static const uint32_t colors[] = {0xFF0000, 0x00FF00, 0x00FF00, 0x0000FF, 0xFFFF00, 0xFF00FF, 0x00FFFF,
                                      0xFFFFFF, 0x000000, 0x808080, 0x808080, 0xFFA500, 0xFFC0CB, 0xFFD700};
    const char *text = reading->value->text;
    const char *digits = text[0] == '#'                                ? text + 1
                         : text[0] == '0' && dio_lower(text[1]) == 'x' ? text + 2
                                                                       : "";
    int32_t named = index_among(text, names);
    if (named >= 0 || (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6)) {
        *(uint32_t *)reading->member = named >= 0 ? colors[named] : (uint32_t)strtoul(digits, NULL, 16);
        return true;
    }
    dio_error(reading->reporter, "wrong-type", reading->value->span,
              "\"%s\" takes a colour such as \"#80a0c0\", \"0x80a0c0\" or \"orange\", not \"%s\"",
              reading->field->key, text);
    dio_did_you_mean(reading->reporter, dio_nearest_name(text, names));
    return false;
}

/* The rest of a page may be in any encoding, as nothing reads it. */
static bool read_string(const Reading *reading) {
    const char *text = reading->value->text;
    const char *end = text + strlen(text);
    for (const char *cursor = text, *start = text; cursor < end; start = cursor) {
        if (dio_utf8_next(&cursor, end) != DIO_REPLACEMENT_CHARACTER || cursor - start == 3) continue;
        dio_error(reading->reporter, "encoding", reading->value->span, "\"%s\" is not UTF-8",
                  reading->field->key);
        dio_set_fix(reading->reporter, "save the file as UTF-8");
        return false;
    }
    *(const char **)reading->member = dio_arena_string(reading->arena, text, (size_t)(end - text));
    return !reading->arena->failed;
}

bool dio_attribute_read(const DioField *field, const DioNode *value, void *record, DioArena *arena,
                        DioReporter *reporter) {
    size_t length = strlen(value->text);
    DioNode bare = trimmed(value, length, 0, length, arena);
    Reading reading = {field, &bare, (char *)record + field->offset, arena, reporter};
    switch (field->type) {
    case DIO_FIELD_BOOLEAN: return read_switch(&reading);
    case DIO_FIELD_CHOICE: return read_choice(&reading);
    case DIO_FIELD_COLOR: return read_color(&reading);
    case DIO_FIELD_STRING: return read_string(&reading);
    case DIO_FIELD_NUMBERS: return read_list(&reading);
    default: return read_numbers(&reading);
    }
}

void dio_attributes_start(const DioSchema *schema, void *record) {
    for (const DioField *field = schema->fields; field < schema->fields + schema->field_count; field++) {
        void *member = (char *)record + field->offset;
        if (field->computed || field->type == DIO_FIELD_STRING || field->type == DIO_FIELD_NUMBERS) continue;
        switch (field->type) {
        case DIO_FIELD_BOOLEAN: *(bool *)member = field->initial != 0; break;
        case DIO_FIELD_CHOICE: *(int32_t *)member = (int32_t)field->initial; break;
        case DIO_FIELD_COLOR: *(uint32_t *)member = (uint32_t)field->initial; break;
        default:
            memcpy(member, (double[]){field->initial, field->initial, field->initial},
                   width_of(field->type) * sizeof(double));
        }
    }
}

const DioField *dio_attribute_field(const DioSchema *schema, const char *key) {
    for (size_t i = 0; i < schema->field_count; i++)
        if (dio_equal_ignoring_case(schema->fields[i].key, key)) return &schema->fields[i];
    return NULL;
}
