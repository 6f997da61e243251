/* The property panel that is made from a schema. */
#include "support/dots.h"

static const DioField lamp_fields[] = {
    {"power", .type = DIO_FIELD_NUMBER, .required = true, .positive = true, .max = 1e6},
    {"on", .type = DIO_FIELD_BOOLEAN},
};
static const DioSchema lamp = {"lamp", lamp_fields, DIO_COUNT(lamp_fields)};
static const DioField fields[] = {
    {"depth", .type = DIO_FIELD_NUMBER, .initial = 2.5},
    {"count", .type = DIO_FIELD_INTEGER, .help = "How many.", .initial = 3, .min = 1, .max = 9},
    {"share", .type = DIO_FIELD_NUMBER, .max = 1},
    {"reach", .type = DIO_FIELD_NUMBER, .computed = true},
    {"solid", .type = DIO_FIELD_BOOLEAN, .initial = 1},
    {"id", .type = DIO_FIELD_NAME},
    {"title", .type = DIO_FIELD_STRING},
    {"tint", .type = DIO_FIELD_RGBA, .initial = 0xFF030201},
    {"data", .type = DIO_FIELD_ANY},
    {"mode", .type = DIO_FIELD_CHOICE, .initial = 1, .choices = (const char *const[]){"slow", "fast", NULL}},
    {"fog", .type = DIO_FIELD_COLOR, .initial = 0x102030},
    {"steps", .type = DIO_FIELD_NUMBERS},
    {"span", .type = DIO_FIELD_PAIR},
    {"at", .type = DIO_FIELD_VECTOR},
    {"scale", .type = DIO_FIELD_EXTENT, .initial = 1},
    {"tags", .type = DIO_FIELD_NAMES},
    {"sides", .type = DIO_FIELD_NAME_OR_PAIR},
    {"lamp", .type = DIO_FIELD_TABLE, .element = &lamp},
    {"lamps", .type = DIO_FIELD_TABLES, .element = &lamp},
    {"named", .type = DIO_FIELD_NAMED_TABLES, .element = &lamp},
};
static const DioSchema schema = {"thing", fields, DIO_COUNT(fields)};

static const DioSchema echo = {"echo", &(const DioField){"depth", .type = DIO_FIELD_STRING}, 1};

static bool is_markup;
static DioText count_help;
static DioWidgets scripted;

static DioTouch note_help(void *ui, DioLabel label, double *value, double min, double max, bool whole) {
    if (whole && !count_help.length) dio_text_print(&count_help, "%s", label.help);
    return scripted.slider(ui, label, value, min, max, whole);
}

static void panel(DioDesk *desk, const DioWidgets *widgets) {
    const DioNode *root = dio_document_root(desk->document);
    DioWidgets noting = scripted = *widgets;
    noting.slider = note_help;
    dio_desk_properties(desk, &noting,
                        (DioProperties){&root, 1, (const DioSchema *const[]){&schema, &echo, NULL},
                                        (const char *const[]){"secret", NULL}, is_markup});
}

static DioDesk *open_table(const char *text, bool as_markup) {
    static DioKind kind;
    static DioEditor editor;
    kind = *dots_kind(DIO_SCENE_NONE);
    editor = *kind.editor;
    editor.panel = panel;
    kind.editor = &editor;
    is_markup = as_markup;
    return desk_open_as(&kind, "table.json", text);
}

static void assert_shows(DioDesk *desk, const char *lines) {
    const char *shown = desk_panel(desk);
    if (!strstr(shown, lines)) FAIL("no\n%s\nin\n%s", lines, shown);
}

typedef struct Change {
    const char *key, *before, *typed, *after; /* a NULL `after` is refused */
} Change;

static void check_changes(const Change *changes, size_t count, bool as_markup) {
    DioArena arena = {0};
    for (const Change *change = changes; change < changes + count; change++) {
        DioDesk *desk =
            open_table(dio_arena_print(&arena, "{\"%s\": %s}", change->key, change->before), as_markup);
        desk_panel_set(desk, change->key, change->typed);
        assert_string_equal(desk_text(desk), dio_arena_print(&arena, "{\"%s\": %s}", change->key,
                                                             change->after ? change->after : change->before));
        assert_int_equal(!*dio_desk_message(desk), change->after != NULL);
        dio_desk_close(desk);
    }
    dio_arena_release(&arena);
}

TEST(every_field_shows_its_default_faintly_and_its_range_in_its_help) {
    DioDesk *desk = open_table("{\"secret\": 1}", false);
    assert_string_equal(
        desk_panel(desk),
        "numbers depth = 2.5 (faint)\nslider count = 3 (faint)\nslider share = 0 (faint)\n"
        "string reach =  (faint)\nflag solid = true (faint)\nstring id =  (faint)\n"
        "string title =  (faint)\ncolor tint = #010203ff (faint)\nstring data =  (faint)\n"
        "choice mode = fast (faint)\ncolor fog = #102030 (faint)\nstring steps =  (faint)\n"
        "numbers span = 0 0 (faint)\nnumbers at = 0 0 0 (faint)\nnumbers scale = 1 1 1 (faint)\n"
        "string tags =  (faint)\nstring sides =  (faint)\nstring add a key =  (faint)\n"
        "button Add lamp\nbutton Add to lamps\nstring Add to named =  (faint)\n");
    assert_string_equal(dio_text_string(&count_help), "How many.\nFrom 1 to 9.\nThe default is 3.");
    assert_false(dio_desk_has_edits(desk));
    dio_desk_close(desk);
}

TEST(every_type_of_field_is_written_as_its_format_has_it) {
    static const Change changes[] = {
        {"depth", "1.0", "4", "4.0"},
        {"count", "2", "7", "7"},
        {"solid", "true", "false", "false"},
        {"id", "12", "13", "13"},
        {"id", "\"12\"", "13", "\"13\""},
        {"title", "\"a\"", "say \"hi\"", "\"say \\\"hi\\\"\""},
        {"title", "\"a\\nb\"", "\"a\\nc\"", "\"a\\nc\""},
        {"tint", "[1,2,3,4]", "#0a0b0c0d", "[10,11,12,13]"},
        {"data", "[1, {\"a\": 2}]", "[1, {\"a\": true}]", "[1, {\"a\": true}]"},
        {"data", "1", "words", "\"words\""},
        {"mode", "\"fast\"", "slow", "\"slow\""},
        {"fog", "\"#000000\"", "#80a0c0", "\"#80a0c0\""},
        {"steps", "[1.50, 2]", "1.5 3", "[1.50, 3]"},
        {"steps", "[1, 2, 3, 4, 5]", "1 2, 3", "[1, 2, 3]"},
        {"at", "[1, 2, 3]", "1 5 3", "[1, 5, 3]"},
        {"tags", "[\"a\", \"b\"]", "a, b c ,d", "[\"a\", \"b c\", \"d\"]"},
        {"sides", "\"a\"", "a, b", "[\"a\", \"b\"]"},
        {"sides", "[\"a\", \"b\"]", "c", "\"c\""},
        {"depth", "\"deep\"", "3", "3"},
        {"lamp", "5", "{}", "{}"},
        {"stray", "{\"a\": [1, 2]}", "{\"a\": [1, 3]}", "{\"a\": [1, 3]}"},
    };
    check_changes(changes, DIO_COUNT(changes), false);
}

TEST(a_value_that_a_load_would_refuse_is_not_written) {
    static const Change changes[] = {
        {"depth", "1", "1e9"},
        {"steps", "[1, 2, 3, 4, 5]", "1 two"},
        {"sides", "\"a\"", "a, b, c"},
        {"data", "1", "[1, 2"},
    };
    check_changes(changes, DIO_COUNT(changes), false);
}

TEST(in_markup_every_value_is_a_string_in_the_manner_that_it_had) {
    static const Change changes[] = {
        {"depth", "\"1\"", "4.5", "\"4.5\""},         {"solid", "\"1\"", "false", "\"0\""},
        {"solid", "\"No\"", "true", "\"yes\""},       {"fog", "\"0x000000\"", "#80a0c0", "\"0x80a0c0\""},
        {"fog", "\"red\"", "#80a0c0", "\"#80a0c0\""}, {"mode", "\"FAST\"", "slow", "\"slow\""},
        {"at", "\"1 2 3\"", "1 5 3", "\"1 5 3\""},    {"scale", "\"2\"", "3 3 3", "\"3\""},
        {"scale", "\"2\"", "2 3 2", "\"2 3 2\""},     {"steps", "\"1 2\"", "1 2 3", "\"1 2 3\""},
        {"stray", "\"a\"", "[1", "\"[1\""},           {"steps", "\"1 2\"", "1 two"},
    };
    check_changes(changes, DIO_COUNT(changes), true);
    DioDesk *desk = open_table("{\"Fog\": \"orange\", \"child\": {}}", true);
    assert_shows(desk, "color fog = #ffa500\n");
    assert_null(strstr(desk_panel(desk), "child"));
    desk_panel_set(desk, "fog", "#010203");
    assert_string_equal(desk_text(desk), "{\"Fog\": \"#010203\", \"child\": {}}");
    dio_desk_close(desk);
}

TEST(a_key_can_be_given_added_and_taken_out_again) {
    DioDesk *desk = open_table("{\"secret\": 1}", false);
    desk_panel_set(desk, "reach", "7");
    desk_panel_set(desk, "add a key", " my note = mind the gap");
    desk_panel_set(desk, "title", "A");
    assert_string_equal(desk_text(desk),
                        "{\"secret\": 1, \"reach\": 7, \"my note\": \"mind the gap\", \"title\": \"A\"}");
    assert_shows(desk, "numbers reach = 7\nbutton ×\n");
    assert_shows(desk, "string my note = \"mind the gap\"\nbutton ×\n");
    desk_panel_set(desk, "add a key", "no value");
    assert_non_null(strstr(dio_desk_message(desk), "Type a key and its value"));
    desk_panel_set(desk, "title", "");
    desk_panel_press(desk, "×#2");
    assert_string_equal(desk_text(desk), "{\"secret\": 1, \"reach\": 7}");
    desk_panel_press(desk, "×");
    assert_string_equal(desk_text(desk), "{\"secret\": 1}");
    assert_string_equal(dio_document_undo_label(desk->document), "Remove reach");
    dio_desk_close(desk);
}

TEST(a_slider_writes_short_numbers_and_is_one_step) {
    DioDesk *desk = open_table("{\"share\": 0}", false);
    desk_panel_hold(desk, "share", "0.123456");
    assert_string_equal(desk_text(desk), "{\"share\": 0.123}");
    desk_panel_hold(desk, "share", "0.5");
    desk_panel_set(desk, "share", "0.5");
    desk_panel_set(desk, "share", "0.0625");
    assert_string_equal(desk_text(desk), "{\"share\": 0.0625}");
    desk_undo(desk);
    assert_string_equal(desk_text(desk), "{\"share\": 0.5}");
    desk_undo(desk);
    assert_string_equal(desk_text(desk), "{\"share\": 0}");
    dio_desk_close(desk);
}

TEST(tables_inside_are_sections_that_can_be_added_and_removed) {
    DioDesk *desk = open_table("{\"secret\": 1}", false);
    desk_panel_press(desk, "Add lamp");
    desk_panel_press(desk, "Add to lamps");
    desk_panel_press(desk, "Add to lamps");
    desk_panel_set(desk, "Add to named", "red");
    desk_panel_set(desk, "power#3", "8");
    assert_shows(desk, "section lamp\nnumbers power = 1\nflag on = false (faint)\n");
    assert_shows(desk, "section lamps 2\nnumbers power = 8\n");
    desk_panel_press(desk, "Remove lamps 1");
    assert_shows(desk, "section lamps 1\nnumbers power = 8\n");
    assert_shows(desk, "section named / red\n");
    desk_panel_press(desk, "Remove lamp");
    const DioNode *root = dio_document_root(desk->document);
    assert_null(dio_node_find(root, "lamp"));
    assert_int_equal(dio_node_find(root, "lamps")->count, 1);
    assert_near(
        dio_node_number(dio_node_find(dio_node_find(dio_node_find(root, "named"), "red"), "power"), 0), 1, 0);
    dio_desk_close(desk);
}

TEST(what_is_too_long_for_a_panel_is_only_named) {
    DioText many = {0};
    DioText text = {0};
    for (int i = 0; i < 500; i++) dio_text_print(&many, "{},");
    dio_text_print(&text, "{\"lamps\": [%s{}], \"stray\": [%s{}]}", many.bytes, many.bytes);
    DioDesk *desk = open_table(text.bytes, false);
    assert_shows(desk, "text lamps: 501, too many to list\n");
    assert_shows(desk, "text stray: an array, to edit as text\n");
    dio_desk_close(desk);
    dio_text_release(&many);
    dio_text_release(&text);
}

TEST(a_change_goes_to_all_that_is_selected_as_one_step) {
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_click(desk, (DioVec2){8, 6}, 0);
    desk_click(desk, (DioVec2){0, 0}, DIO_SHIFT);
    assert_shows(desk, "numbers x = 8\nnumbers y = 6\n");
    desk_panel_set(desk, "y", "9");
    assert_string_equal(desk_text(desk), DOTS(DOT_AT(0, 9) ", " DOT_AT(4, 0) ", " DOT_AT(8, 9)));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), THREE_DOTS);
    dio_desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_field_shows_its_default_faintly_and_its_range_in_its_help),
        CASE(every_type_of_field_is_written_as_its_format_has_it),
        CASE(a_value_that_a_load_would_refuse_is_not_written),
        CASE(in_markup_every_value_is_a_string_in_the_manner_that_it_had),
        CASE(a_key_can_be_given_added_and_taken_out_again),
        CASE(a_slider_writes_short_numbers_and_is_one_step),
        CASE(tables_inside_are_sections_that_can_be_added_and_removed),
        CASE(what_is_too_long_for_a_panel_is_only_named),
        CASE(a_change_goes_to_all_that_is_selected_as_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
