/* Widgets that list themselves, and of which one is touched. */
#include "support/desks.h"

typedef struct Script {
    const char *label, *value; /* NULL where nothing is touched */
    size_t label_length;
    long turn; /* among the widgets of that label */
    DioTouch touch;
    bool was_touched;
    DioText lines;
} Script;

static bool is_touched(Script *script, const char *label) {
    bool touched = script->label && strlen(label) == script->label_length &&
                   strncmp(label, script->label, script->label_length) == 0 && --script->turn == 0;
    script->was_touched |= touched;
    return touched;
}

/* Ends a widget's line, which holds its value. */
static bool list(Script *script, DioLabel label) {
    dio_text_print(&script->lines, "%s\n", label.faint ? " (faint)" : "");
    return script->value && is_touched(script, label.text);
}

static DioText *line(Script *script, const char *type, DioLabel label) {
    dio_text_print(&script->lines, "%s %s =", type, label.text);
    return &script->lines;
}

static bool section(void *ui, const char *title, bool open_at_first) {
    (void)open_at_first;
    dio_text_print(&((Script *)ui)->lines, "section %s\n", title);
    return true;
}

static void text(void *ui, const char *words, uint32_t color) {
    (void)color;
    dio_text_print(&((Script *)ui)->lines, "text %s\n", words);
}

static void same_line(void *ui) {
    (void)ui;
}

static bool button(void *ui, DioLabel label) {
    Script *script = ui;
    dio_text_print(&script->lines, "button %s\n", label.text);
    return !script->value && is_touched(script, label.text);
}

static bool row(void *ui, const char *words, uint32_t color, bool chosen) {
    (void)color;
    Script *script = ui;
    dio_text_print(&script->lines, "row %s%s\n", words, chosen ? " (chosen)" : "");
    return !script->value && is_touched(script, words);
}

static DioTouch flag(void *ui, DioLabel label, bool *value) {
    Script *script = ui;
    dio_text_print(line(script, "flag", label), " %s", *value ? "true" : "false");
    if (!list(script, label)) return DIO_TOUCH_NONE;
    *value = strcmp(script->value, "true") == 0;
    return script->touch;
}

static DioTouch some_numbers(Script *script, const char *type, DioLabel label, double *values, size_t count) {
    DioText *lines = line(script, type, label);
    for (size_t i = 0; i < count; i++) dio_text_print(lines, " %.10g", values[i]);
    if (!list(script, label)) return DIO_TOUCH_NONE;
    const char *cursor = script->value;
    for (size_t i = 0; i < count; i++, cursor += strspn(cursor, " "))
        REQUIRE(dio_scan_number(&cursor, &values[i]));
    REQUIRE(!*cursor);
    return script->touch;
}

static DioTouch numbers(void *ui, DioLabel label, double *values, size_t count) {
    return some_numbers(ui, "numbers", label, values, count);
}

static DioTouch slider(void *ui, DioLabel label, double *value, double min, double max, bool whole) {
    DioTouch touch = some_numbers(ui, "slider", label, value, 1);
    if (touch) *value = dio_clamp(whole ? round(*value) : *value, min, max);
    return touch;
}

static DioTouch string(void *ui, DioLabel label, DioText *value) {
    Script *script = ui;
    dio_text_print(line(script, "string", label), " %s", dio_text_string(value));
    if (!list(script, label)) return DIO_TOUCH_NONE;
    dio_text_release(value);
    dio_text_add(value, script->value, strlen(script->value));
    return script->touch;
}

static DioTouch choice(void *ui, DioLabel label, const char *const *names, size_t count, size_t *chosen) {
    Script *script = ui;
    dio_text_print(line(script, "choice", label), " %s", *chosen < count ? names[*chosen] : "");
    if (!list(script, label)) return DIO_TOUCH_NONE;
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (strcmp(names[*chosen], script->value) == 0) return script->touch;
    FAIL("\"%s\" offers no \"%s\"", label.text, script->value);
}

static DioTouch color(void *ui, DioLabel label, uint32_t *value, bool has_alpha) {
    Script *script = ui;
    uint32_t digits = __builtin_bswap32(*value);
    dio_text_print(line(script, "color", label), " #%0*x", has_alpha ? 8 : 6,
                   has_alpha ? digits : digits >> 8);
    if (!list(script, label)) return DIO_TOUCH_NONE;
    digits = (uint32_t)strtoul(script->value + 1, NULL, 16);
    *value = __builtin_bswap32(strlen(script->value) == 7 ? digits << 8 | 0xFF : digits);
    return script->touch;
}

static DioTouch swatches(void *ui, size_t count, const char *(*name)(void *context, size_t index),
                         const DioImage *(*image)(void *context, size_t index), void *context,
                         size_t *chosen) {
    Script *script = ui;
    DioLabel label = {"swatches"};
    dio_text_print(&script->lines, "swatches = %s", *chosen < count ? name(context, *chosen) : "");
    if (*chosen < count) image(context, *chosen);
    if (!list(script, label)) return DIO_TOUCH_NONE;
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (strcmp(name(context, *chosen), script->value) == 0) return script->touch;
    FAIL("there is no swatch \"%s\"", script->value);
}

static const char *run(DioDesk *desk, Script *script) {
    static DioArena kept;
    const DioWidgets widgets = {.ui = script,
                                .section = section,
                                .text = text,
                                .same_line = same_line,
                                .button = button,
                                .row = row,
                                .flag = flag,
                                .numbers = numbers,
                                .slider = slider,
                                .string = string,
                                .choice = choice,
                                .color = color,
                                .swatches = swatches};
    desk->editor->panel(desk, &widgets);
    dio_desk_tick(desk, 0, (DioVec3){0});
    const char *lines = dio_arena_string(&kept, dio_text_string(&script->lines), script->lines.length);
    dio_text_release(&script->lines);
    return lines;
}

const char *desk_panel(DioDesk *desk) {
    return run(desk, &(Script){0});
}

static void touch_widget(DioDesk *desk, const char *label, const char *value, DioTouch touch) {
    const char *mark = strrchr(label, '#');
    long turn = mark ? strtol(mark + 1, NULL, 10) : 0;
    Script script = {label, value, turn ? (size_t)(mark - label) : strlen(label), turn ? turn : 1, touch};
    const char *lines = run(desk, &script);
    if (!script.was_touched) FAIL("no \"%s\" in the panel:\n%s", label, lines);
}

void desk_panel_set(DioDesk *desk, const char *label, const char *value) {
    touch_widget(desk, label, value, DIO_TOUCH_DONE);
}

void desk_panel_hold(DioDesk *desk, const char *label, const char *value) {
    touch_widget(desk, label, value, DIO_TOUCH_HELD);
}

void desk_panel_press(DioDesk *desk, const char *label) {
    touch_widget(desk, label, NULL, DIO_TOUCH_DONE);
}
