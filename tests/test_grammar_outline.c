/* A grammar's settings and constants as a document. */
#include "document/document.h"
#include "kinds/grammar/edit/outline.h"
#include "kinds/grammar/syntax.h"
#include "support/testing.h"

#include <diorama/grammar.h>
#include <stdio.h>

static DioDocument *open_text(const char *text) {
    DioDocument *document = dio_document_open(
        &dio_grammar_syntax, (DioBytes){(const uint8_t *)text, strlen(text)}, &(DioReporter){.file = ""});
    REQUIRE(document);
    return document;
}

static void assert_bytes(const DioDocument *document, const char *expected) {
    DioText bytes = {0};
    dio_document_bytes(document, &bytes);
    assert_string_equal(dio_text_string(&bytes), expected);
    dio_text_release(&bytes);
}

static bool commit(DioDocument *document) {
    return dio_document_commit(document, "edit", false, &(DioReporter){.file = ""});
}

/* An `expected` of NULL means that it is refused. */
static void assert_set(const char *text, const char *pointer, DioNode value, const char *expected) {
    DioDocument *document = open_text(text);
    DioArena arena = {0};
    DioTarget target;
    REQUIRE(dio_document_follow(document, pointer, &arena, &target, &(DioReporter){.file = ""}));
    if (target.node) {
        dio_document_replace(document, target.parent, target.node, &value);
    } else {
        dio_document_put(document, target.parent, target.key, &value);
    }
    assert_int_equal(commit(document), expected != NULL);
    assert_bytes(document, expected ? expected : text);
    dio_arena_release(&arena);
    dio_document_close(document);
}

TEST(plain_numbers_are_numbers_and_all_else_is_its_text) {
    DioDocument *document = open_text("const a = -3\nconst b = 2.50 # c\nconst c = (4)\nconst d = a +\n  b\n"
                                      "A := box\nseed 18446744073709551615\nstart A turn(90)\n"
                                      "bounds(0, 0, -a, 1, max(1, 2), 1)\n");
    const DioNode *root = dio_document_root(document);
    const DioNode *constants = dio_node_find(root, "constants");
    assert_int_equal(dio_node_find(constants, "a")->type, DIO_NODE_INTEGER);
    assert_near(dio_node_find(constants, "a")->number, -3, 0);
    assert_int_equal(dio_node_find(constants, "b")->type, DIO_NODE_FLOAT);
    assert_string_equal(dio_node_string(dio_node_find(constants, "c"), ""), "(4)");
    assert_string_equal(dio_node_string(dio_node_find(constants, "d"), ""), "a +\n  b");
    assert_string_equal(dio_node_find(root, "seed")->text, "18446744073709551615");
    assert_string_equal(dio_node_string(dio_node_find(root, "start"), ""), "A turn(90)");
    assert_string_equal(dio_node_string(dio_node_child(dio_node_find(root, "bounds"), 4), ""), "max(1, 2)");
    dio_document_close(document);
}

TEST(a_new_value_keeps_the_spelling_and_the_comment_of_the_old) {
    assert_set("const a = 3   # up\n", "/constants/a", dio_number_value(5), "const a = 5   # up\n");
    assert_set("const a = 0.5\n", "/constants/a", dio_number_value(1), "const a = 1.0\n");
    assert_set("const a = 0xFF8800\n", "/constants/a", dio_number_value(171), "const a = 0x0000AB\n");
    assert_set("const a = 0xff\n", "/constants/a", dio_number_value(171), "const a = 0xab\n");
    assert_set("const a = 0xff\n", "/constants/a", dio_number_value(-2), "const a = -2\n");
    assert_set("const a = 1 +\n  2 # c\n", "/constants/a", dio_string_value("7 % 4"),
               "const a = 7 % 4 # c\n");
    assert_set("budget(3)", "/budget", dio_number_value(9), "budget 9");
    assert_set("bounds(0,0,0,1,h,1)", "/bounds/4", dio_number_value(9), "bounds(0,0,0,1,9,1)");
}

TEST(a_new_constant_follows_the_last_in_its_style) {
    DioNode two = dio_number_value(2);
    assert_set("const a=1 # c\r\nA := box\r\n", "/constants/bb", two,
               "const a=1 # c\r\nconst bb=2\r\nA := box\r\n");
    assert_set("const a    = 1\nconst long = 1", "/constants/bb", two,
               "const a    = 1\nconst long = 1\nconst bb   = 2");
    assert_set("const a = 1\nconst long = 1\n", "/constants/bb", two,
               "const a = 1\nconst long = 1\nconst bb = 2\n");
    assert_set("include \"x\"\n\nA := box\n", "/constants/b", two,
               "include \"x\"\nconst b = 2\n\nA := box\n");
}

TEST(a_new_seed_goes_with_the_settings_and_parts_no_comment_from_its_rule) {
    DioNode seed = dio_number_value(7);
    assert_set("const a = 1\nstart A\n\nA := box\n", "/seed", seed,
               "const a = 1\nstart A\nseed 7\n\nA := box\n");
    assert_set("const a = 1\n\nA := box\n", "/seed", seed, "const a = 1\nseed 7\n\nA := box\n");
    assert_set("# Town\n\n# First\nA := box\n", "/seed", seed, "# Town\n\nseed 7\n# First\nA := box\n");
    assert_set("# Town\nA := box\n", "/seed", seed, "# Town\nseed 7\nA := box\n");
    assert_set("  A := box\n", "/seed", seed, "  A := box\nseed 7\n");
    assert_set("", "/seed", seed, "seed 7\n");
}

TEST(what_is_no_value_or_no_name_is_refused) {
    const char *text = "seed 1\nconst a = 1\n";
    const char *const formulas[] = {"", "1 +", "1 2", "1\nA := box", "1 # c"};
    for (size_t i = 0; i < DIO_COUNT(formulas); i++)
        assert_set(text, "/constants/a", dio_string_value(formulas[i]), NULL);
    assert_set(text, "/constants/a", dio_boolean_value(false), NULL);
    assert_set(text, "/constants/floor", dio_number_value(1), NULL);
    assert_set(text, "/constants/b = 1 #", dio_number_value(1), NULL);
    assert_set(text, "/constants", dio_number_value(1), NULL);
    assert_set(text, "/seed", dio_number_value(-1), NULL);
    assert_set(text, "/seed", dio_number_value(1.5), NULL);
    assert_set(text, "/sead", dio_number_value(1), NULL);
    assert_set(text, "/bounds", dio_number_value(1), NULL);
}

enum { NAMES = 8 };
typedef struct Model {
    bool has[NAMES], has_seed;
    double numbers[NAMES], seed;
    const char *formulas[NAMES]; /* NULL for a number */
} Model;
static const char *const names[NAMES] = {"a", "bb", "c_3", "Wide", "e", "ff", "g", "height"};

static void write_random_file(Random *random, Model *model, DioText *text) {
    static const char *const comments[] = {"", " # const e = 1", "\t#\xC3\xA9 seed 3", "#"};
    static const char *const fillers[] = {"", "# above", "  # inside", "A := box", "A := A if 0"};
    const char *end = random_below(random, 2) ? "\r\n" : "\n";
    dio_text_print(text, "%s", random_below(random, 2) ? "\xEF\xBB\xBF" : "");
    for (int i = 0; i < NAMES; i++) {
        dio_text_print(text, "%s%s", fillers[random_below(random, DIO_COUNT(fillers))], end);
        if (!(model->has[i] = random_below(random, 2))) continue;
        uint32_t form = random_below(random, 3);
        uint32_t whole = random_below(random, 300);
        char number[32];
        model->numbers[i] = whole;
        snprintf(number, sizeof number, form == 0 ? "%u" : form == 1 ? "%u.00" : "0x%X", whole);
        bool wraps = random_below(random, 4) == 0;
        dio_text_print(text, "const %-*s=%s %s%s%s", (int)random_below(random, 8), names[i], wraps ? end : "",
                       number, comments[random_below(random, DIO_COUNT(comments))], end);
    }
    dio_text_print(text, "A := box%s    | cone%s", end, end);
    if ((model->has_seed = random_below(random, 2))) dio_text_print(text, "seed 0 # last");
}

static void note_random_edit(Random *random, DioDocument *document, Model *model, uint32_t name) {
    static const char *const formulas[] = {"1 + 2", "max(3, 4)", "(5)"};
    const DioNode *constants = dio_outline_constants(dio_document_root(document));
    uint32_t sort = random_below(random, 4);
    model->has[name] = sort != 0;
    model->formulas[name] = sort == 1 ? formulas[random_below(random, DIO_COUNT(formulas))] : NULL;
    model->numbers[name] = ((double)random_below(random, 2000) - 500) / (sort == 2 ? 8 : 1);
    DioNode value =
        sort == 1 ? dio_string_value(model->formulas[name]) : dio_number_value(model->numbers[name]);
    dio_document_put(document, constants, names[name], sort ? &value : NULL);
}

/* The grammar's own reader must agree too, and find every rule still there. */
static void assert_holds(const DioDocument *document, const Model *model, uint32_t *options) {
    DioText bytes = {0};
    dio_document_bytes(document, &bytes);
    DioDocument *again = open_text(dio_text_string(&bytes));
    DioGrammar *grammar = dio_grammar_parse("a.grammar", bytes.bytes, bytes.length, NULL);
    if (!grammar) FAIL("it does not load:\n%s", bytes.bytes);
    const DioNode *constants = dio_outline_constants(dio_document_root(again));
    size_t count = 0;
    for (int i = 0; i < NAMES; i++) {
        const DioNode *node = dio_node_find(constants, names[i]);
        assert_int_equal(node != NULL, model->has[i]);
        count += model->has[i];
        if (node && model->formulas[i]) assert_string_equal(dio_node_string(node, ""), model->formulas[i]);
        if (!node || model->formulas[i]) continue;
        int32_t index = dio_names_find(&grammar->constant_of_name, names[i]);
        assert_near(dio_node_number(node, NAN), model->numbers[i], 0);
        assert_near(grammar->constants.items[index].value.number, model->numbers[i], 0);
    }
    assert_int_equal(grammar->constants.count, count);
    assert_near(dio_node_number(dio_node_find(dio_document_root(again), "seed"), -1),
                model->has_seed ? model->seed : -1, 0);
    if (!*options) *options = grammar->symbols.items->rules.count;
    assert_int_equal(grammar->symbols.items->rules.count, *options);
    dio_grammar_destroy(grammar);
    dio_document_close(again);
    dio_text_release(&bytes);
}

TEST(random_edits_give_the_tree_expected_and_undo_to_the_same_bytes) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Random random = {seed};
        Model model = {0};
        DioText original = {0};
        uint32_t options = 0;
        write_random_file(&random, &model, &original);
        DioDocument *document = open_text(original.bytes);
        assert_holds(document, &model, &options);
        for (int step = 0; step < 12; step++) {
            uint32_t first = random_below(&random, NAMES);
            for (uint32_t i = random_below(&random, 4); i > 0; i--)
                note_random_edit(&random, document, &model, (first + i) % NAMES);
            if (random_below(&random, 3) == 0) {
                DioNode value = dio_number_value(model.seed = random_below(&random, 1000));
                model.has_seed = random_below(&random, 3);
                dio_document_put(document, dio_document_root(document), "seed",
                                 model.has_seed ? &value : NULL);
            }
            if (!commit(document)) FAIL("seed %d, step %d is refused", (int)seed, step);
            assert_holds(document, &model, &options);
            const char *text = dio_document_source(document)->text;
            for (const char *at = text; strchr(original.bytes, '\r') && (at = strchr(at, '\n')); at++)
                REQUIRE(at > text && at[-1] == '\r');
        }
        while (dio_document_undo(document, &(DioReporter){.file = ""})) continue;
        assert_bytes(document, original.bytes);
        dio_document_close(document);
        dio_text_release(&original);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(plain_numbers_are_numbers_and_all_else_is_its_text),
        CASE(a_new_value_keeps_the_spelling_and_the_comment_of_the_old),
        CASE(a_new_constant_follows_the_last_in_its_style),
        CASE(a_new_seed_goes_with_the_settings_and_parts_no_comment_from_its_rule),
        CASE(what_is_no_value_or_no_name_is_refused),
        CASE(random_edits_give_the_tree_expected_and_undo_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
