/* The widget that suits each type of field. */
#include "document/attributes.h"
#include "edit/inside.h"
#include "edit/sheet.h"

#include <string.h>

enum { MOST_BOXES = 4, MOST_IN_A_LINE = 64, WIDEST_SLIDER = 1000, SLIDER_STOPS = 200 };

typedef struct Row {
    DioPropertySheet *sheet;
    const DioWidgets *widgets;
    DioTables tables;
    DioField field;      /* with an offset of 0 */
    const DioNode *node; /* NULL if the file does not give it */
    DioLabel label;
    double numbers[MOST_BOXES]; /* its value; a flag, a choice and a colour are as in a DioValue */
    size_t count;
} Row;

static bool read_markup(const DioField *field, const DioNode *node, Row *row, DioReporter *reporter) {
    union {
        double numbers[3];
        bool flag;
        uint32_t whole;
        DioNumbers list;
        const char *text;
    } member = {0};
    if (!dio_attribute_read(field, node, &member, &row->sheet->arena, reporter)) return false;
    if (field->type == DIO_FIELD_BOOLEAN) {
        row->numbers[0] = member.flag;
    } else if (field->type == DIO_FIELD_CHOICE || field->type == DIO_FIELD_COLOR) {
        row->numbers[0] = member.whole;
    } else {
        memcpy(row->numbers, member.numbers, sizeof member.numbers);
    }
    return true;
}

/* Reads a value as a load would. */
static bool read_value(Row *row, DioNode node, DioReporter *reporter) {
    node.key = row->field.key;
    if (row->sheet->is_markup) return read_markup(&row->field, &node, row, reporter);
    DioValue value;
    const DioSchema schema = {"", &row->field, 1};
    if (!dio_schema_read(&schema, &(DioNode){DIO_NODE_TABLE, 1, &node}, &value, reporter)) return false;
    row->numbers[0] = value.number;
    if (node.type != DIO_NODE_ARRAY || row->field.type == DIO_FIELD_RGBA) return true;
    row->count = node.count;
    for (uint32_t i = 0; i < node.count && i < MOST_BOXES; i++) row->numbers[i] = node.children[i].number;
    return true;
}

/* A value that a load would refuse is not written. */
static void put(Row *row, DioNode value, DioTouch touch) {
    DioDesk *desk = row->sheet->desk;
    DioReporter reporter = {.list = dio_diagnostics_create()};
    if (read_value(row, value, &reporter)) {
        dio_sheet_put(row->sheet, row->tables, row->field.key, &value, touch);
    } else {
        dio_desk_say_why(desk, "Not changed", reporter.list);
        if (touch == DIO_TOUCH_DONE) desk->inside->steps.is_held = false;
    }
    dio_diagnostics_destroy(reporter.list);
}

static DioNode array_of(Row *row, size_t most, DioNode **children) {
    *children = DIO_NEW(&row->sheet->arena, DioNode, most);
    return (DioNode){DIO_NODE_ARRAY, 0, *children};
}

static void put_numbers(Row *row, const double *numbers, size_t count, DioTouch touch) {
    DioText text = {0};
    DioNode *children = NULL;
    DioNode array = array_of(row, count, &children);
    for (size_t i = 0; children && i < count; i++) {
        children[array.count++] = dio_number_value(numbers[i]);
        if (i) dio_text_add(&text, " ", 1);
        dio_spell_number(&text, numbers[i], NULL, 0);
    }
    DioNode words = dio_string_value(dio_sheet_keep(row->sheet, &text));
    bool is_single = row->field.type == DIO_FIELD_NUMBER || row->field.type == DIO_FIELD_INTEGER;
    if (children) put(row, row->sheet->is_markup ? words : is_single ? children[0] : array, touch);
}

/* One part of a list that was typed with commas, or for numbers with spaces too. */
static DioNode next_part(Row *row, const char **cursor, bool is_number) {
    const char *start = *cursor;
    size_t length = strcspn(start, is_number ? ", " : ",");
    *cursor += length + strspn(start + length, ", ");
    while (length && start[length - 1] == ' ') length--;
    const char *word = dio_sheet_print(row->sheet, "%.*s", (int)length, start);
    double number = 0;
    return is_number && dio_parse_number(word, &number) ? dio_number_value(number) : dio_string_value(word);
}

static DioNode parse_typed(Row *row, const char *typed) {
    DioFieldType type = row->field.type;
    double number = 0;
    if (type == DIO_FIELD_NAME && row->node && row->node->type == DIO_NODE_INTEGER &&
        !typed[strspn(typed, "0123456789")] && dio_parse_number(typed, &number))
        return (DioNode){DIO_NODE_INTEGER, .text = typed, .number = number};
    if (row->sheet->is_markup || type == DIO_FIELD_NAME || type == DIO_FIELD_STRING)
        return dio_string_value(typed);
    DioNode *children = NULL;
    DioNode array = array_of(row, strlen(typed), &children);
    bool of_names = type == DIO_FIELD_NAMES || type == DIO_FIELD_NAME_OR_PAIR;
    for (typed += strspn(typed, ", "); children && *typed;)
        children[array.count++] = next_part(row, &typed, !of_names);
    bool may_be_single =
        type == DIO_FIELD_NUMBER || type == DIO_FIELD_INTEGER || type == DIO_FIELD_NAME_OR_PAIR;
    return may_be_single && array.count == 1 ? children[0] : array;
}

/* NULL if a line of text would not give the same value back. */
static const char *as_typed(const Row *row) {
    const DioNode *node = row->node;
    if (!node) return "";
    if (node->type != DIO_NODE_ARRAY) return node->text && !strchr(node->text, '\n') ? node->text : NULL;
    DioText text = {0};
    bool is_plain = node->count <= MOST_IN_A_LINE;
    for (uint32_t i = 0; is_plain && i < node->count; i++) {
        const DioNode *child = &node->children[i];
        if (i) dio_text_add(&text, ", ", 2);
        if (child->text) dio_text_add(&text, child->text, strlen(child->text));
        if (!child->text) dio_spell_number(&text, child->number, NULL, 0);
        is_plain = !child->text || (*child->text && !strpbrk(child->text, ",\n"));
    }
    const char *typed = dio_sheet_keep(row->sheet, &text);
    return is_plain ? typed : NULL;
}

static void show_text(Row *row) {
    const char *shown = as_typed(row);
    if (!shown) dio_sheet_show_raw(row->sheet, row->tables, row->label, row->node);
    const char *typed = shown ? dio_sheet_ask(row->sheet, row->label, shown) : NULL;
    if (!typed) return;
    if (*typed || row->field.required) {
        put(row, parse_typed(row, typed), DIO_TOUCH_DONE);
    } else {
        dio_sheet_put(row->sheet, row->tables, row->field.key, NULL, DIO_TOUCH_DONE);
    }
}

static void show_numbers(Row *row) {
    const DioField *field = &row->field;
    double range = field->max - field->min;
    bool slides = row->count == 1 && range > 0 && range <= WIDEST_SLIDER;
    double *numbers = row->numbers;
    DioTouch touch = slides ? row->widgets->slider(row->widgets->ui, row->label, numbers, field->min,
                                                   field->max, field->type == DIO_FIELD_INTEGER)
                            : row->widgets->numbers(row->widgets->ui, row->label, numbers, row->count);
    if (!touch) return;
    if (slides && touch == DIO_TOUCH_HELD) {
        double parts = pow(10, dio_max(ceil(log10(SLIDER_STOPS / range)), 0));
        numbers[0] = round(numbers[0] * parts) / parts;
    }
    bool spreads = field->type == DIO_FIELD_EXTENT && row->sheet->is_markup && numbers[0] == numbers[1] &&
                   numbers[1] == numbers[2] && !(row->node && strchr(row->node->text, ' '));
    put_numbers(row, numbers, spreads ? 1 : row->count, touch);
}

/* Markup has three ways to say it, and keeps the one that it has. */
static void show_flag(Row *row) {
    static const char *const words[][2] = {{"false", "true"}, {"0", "1"}, {"no", "yes"}};
    bool flag = row->numbers[0] != 0;
    size_t way = 0;
    for (size_t i = 1; row->sheet->is_markup && row->node && i < DIO_COUNT(words); i++)
        if (dio_equal_ignoring_case(row->node->text, words[i][flag])) way = i;
    DioTouch touch = row->widgets->flag(row->widgets->ui, row->label, &flag);
    if (touch)
        put(row, row->sheet->is_markup ? dio_string_value(words[way][flag]) : dio_boolean_value(flag), touch);
}

static void show_choice(Row *row) {
    size_t count = 0;
    while (row->field.choices[count]) count++;
    size_t chosen = (size_t)dio_clamp(row->numbers[0], 0, (double)count - 1);
    DioTouch touch = row->widgets->choice(row->widgets->ui, row->label, row->field.choices, count, &chosen);
    if (touch && chosen < count) put(row, dio_string_value(row->field.choices[chosen]), touch);
}

static void show_color(Row *row) {
    bool has_alpha = row->field.type == DIO_FIELD_RGBA;
    uint32_t given = (uint32_t)row->numbers[0];
    DioColor color = has_alpha ? given : DIO_RGBA(given >> 16 & 255, given >> 8 & 255, given & 255, 255);
    DioTouch touch = row->widgets->color(row->widgets->ui, row->label, &color, has_alpha);
    if (!touch) return;
    if (has_alpha) {
        put_numbers(row, (double[]){color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24}, 4, touch);
        return;
    }
    const char *mark = row->node && strncmp(row->node->text, "0x", 2) == 0 ? "0x" : "#";
    put(row,
        dio_string_value(dio_sheet_print(row->sheet, "%s%02x%02x%02x", mark, color & 255, color >> 8 & 255,
                                         color >> 16 & 255)),
        touch);
}

/* How many numbers it takes; 0 if it takes other things, or any count. */
static size_t width_of(DioFieldType type) {
    if (type == DIO_FIELD_VECTOR || type == DIO_FIELD_EXTENT) return 3;
    return type == DIO_FIELD_PAIR ? 2 : type == DIO_FIELD_NUMBER || type == DIO_FIELD_INTEGER;
}

static const char *help_of(DioPropertySheet *sheet, const DioField *field) {
    DioText help = {0};
    dio_text_print(&help, "%s", field->help ? field->help : "");
    if (field->min < field->max && field->max == DIO_NO_BOUND) {
        dio_text_print(&help, "\n%s %.10g.", field->positive ? "Above" : "At least", field->min);
    } else if (field->min < field->max && field->min != -DIO_NO_BOUND) {
        dio_text_print(&help, "\nFrom %s%.10g to %.10g.", field->positive ? "above " : "", field->min,
                       field->max);
    }
    if (width_of(field->type) && !field->computed && !field->required)
        dio_text_print(&help, "\nThe default is %.10g.", field->initial);
    if (field->type == DIO_FIELD_NAMES || field->type == DIO_FIELD_NAME_OR_PAIR)
        dio_text_print(&help, "\nPut commas between names.");
    return dio_sheet_keep(sheet, &help);
}

void dio_sheet_show_field(DioPropertySheet *sheet, DioTables tables, const DioField *field) {
    const DioNode *node = dio_sheet_find(sheet, tables.items[0], field->key);
    Row row = {sheet,
               sheet->widgets,
               tables,
               *field,
               node,
               {field->key, help_of(sheet, field), !node},
               {field->initial, field->initial, field->initial},
               width_of(field->type)};
    row.field.offset = 0;
    DioFieldType type = field->type;
    bool is_text = type == DIO_FIELD_NAME || type == DIO_FIELD_NAMES || type == DIO_FIELD_NAME_OR_PAIR;
    if (type == DIO_FIELD_ANY || (sheet->is_markup && is_text) ||
        (node && !read_value(&row, *node, &(DioReporter){.muted = true}))) {
        dio_sheet_show_raw(sheet, tables, row.label, node);
    } else if (type == DIO_FIELD_BOOLEAN) {
        show_flag(&row);
    } else if (type == DIO_FIELD_CHOICE) {
        show_choice(&row);
    } else if (type == DIO_FIELD_COLOR || type == DIO_FIELD_RGBA) {
        show_color(&row);
    } else if (!is_text && row.count && row.count <= MOST_BOXES && (node || !field->computed)) {
        show_numbers(&row);
    } else {
        show_text(&row);
    }
}
