#include "edit/sheet.h"

#include "document/json.h"
#include "edit/inside.h"

#include <string.h>

enum { MOST_VALUES_IN_A_LINE = 200 };

const char *dio_sheet_keep(DioPropertySheet *sheet, DioText *text) {
    const char *kept = dio_arena_string(&sheet->arena, dio_text_string(text), text->length);
    sheet->arena.failed |= text->failed;
    dio_text_release(text);
    return kept ? kept : "";
}

const char *dio_sheet_print(DioPropertySheet *sheet, const char *format, ...) {
    DioText text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&text, format, arguments);
    va_end(arguments);
    return dio_sheet_keep(sheet, &text);
}

bool dio_sheet_same_key(const DioPropertySheet *sheet, const char *a, const char *b) {
    return sheet->is_markup ? dio_equal_ignoring_case(a, b) : strcmp(a, b) == 0;
}

const DioNode *dio_sheet_find(const DioPropertySheet *sheet, const DioNode *table, const char *key) {
    if (!sheet->is_markup) return dio_node_find(table, key);
    for (uint32_t i = 0; i < table->count; i++)
        if (table->children[i].type == DIO_NODE_STRING &&
            dio_sheet_same_key(sheet, table->children[i].key, key))
            return &table->children[i];
    return NULL;
}

void dio_sheet_note(DioPropertySheet *sheet, DioTouch touch, const char *verb, const char *key) {
    sheet->touch = touch;
    sheet->label = dio_sheet_print(sheet, "%s %s", verb, key);
}

void dio_sheet_put(DioPropertySheet *sheet, DioTables tables, const char *key, const DioNode *value,
                   DioTouch touch) {
    if (sheet->touch) return; /* two changes at once could overlap */
    for (size_t i = 0; i < tables.count; i++) {
        const DioNode *old = dio_sheet_find(sheet, tables.items[i], key);
        dio_document_put(sheet->desk->document, tables.items[i], old ? old->key : key, value);
    }
    dio_sheet_note(sheet, touch, value ? "Set" : "Remove", key);
}

const char *dio_sheet_ask(DioPropertySheet *sheet, DioLabel label, const char *shown) {
    DioText text = {0};
    dio_text_add(&text, shown, strlen(shown));
    if (sheet->widgets->string(sheet->widgets->ui, label, &text) == DIO_TOUCH_DONE)
        return dio_sheet_keep(sheet, &text);
    dio_text_release(&text);
    return NULL;
}

const DioNode *dio_sheet_parse(DioPropertySheet *sheet, const char *typed) {
    DioNode *string = DIO_NEW(&sheet->arena, DioNode, 1);
    if (string) *string = dio_string_value(typed);
    if (sheet->is_markup) return string;
    DioReporter reporter = {.list = dio_diagnostics_create(),
                            .source = dio_source_create(&sheet->arena, typed, strlen(typed))};
    const DioNode *value = reporter.source ? dio_json_parse(&sheet->arena, &reporter) : NULL;
    bool is_meant_as_json = strspn(typed + strspn(typed, " "), "[{\"") > 0;
    if (!value && is_meant_as_json) dio_desk_say_why(sheet->desk, "That is not JSON", reporter.list);
    dio_diagnostics_destroy(reporter.list);
    return value || is_meant_as_json ? value : string;
}

/* Whether JSON can spell all of it, in so many values. */
static bool fits_a_line(const DioNode *node, int *room) {
    bool fits = --*room >= 0 && node->type != DIO_NODE_DATE && isfinite(node->number);
    for (uint32_t i = 0; fits && i < node->count; i++) fits = fits_a_line(&node->children[i], room);
    return fits;
}

static const char *as_json(DioPropertySheet *sheet, const DioNode *node) {
    DioText lines = {0};
    DioText line = {0};
    dio_json_write(node, &lines);
    for (const char *at = dio_text_string(&lines); *at; at += strspn(at, "\n ")) {
        if (line.length) dio_text_add(&line, " ", 1);
        dio_text_add(&line, at, strcspn(at, "\n"));
        at += strcspn(at, "\n");
    }
    line.failed |= lines.failed;
    dio_text_release(&lines);
    return dio_sheet_keep(sheet, &line);
}

void dio_sheet_show_raw(DioPropertySheet *sheet, DioTables tables, DioLabel label, const DioNode *node) {
    if (node && !fits_a_line(node, &(int){MOST_VALUES_IN_A_LINE})) {
        sheet->widgets->text(
            sheet->widgets->ui,
            dio_sheet_print(sheet, "%s: %s, to edit as text", label.text, dio_node_type_name(node)), 0);
        return;
    }
    const char *typed = dio_sheet_ask(sheet, label,
                                      !node              ? ""
                                      : sheet->is_markup ? node->text
                                                         : as_json(sheet, node));
    if (!typed) return;
    const DioNode *value = *typed ? dio_sheet_parse(sheet, typed) : NULL;
    if (value || !*typed) dio_sheet_put(sheet, tables, label.text, value, DIO_TOUCH_DONE);
}
