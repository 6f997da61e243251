#include "support/grammar_texts.h"

#include <stdio.h>

static double value_of(const char *expression) {
    char text[200];
    snprintf(text, sizeof text, "const n = 100\nstart A(3)\nA(n) := box at(%s, 0, 0)", expression);
    DioGrammar *grammar = parse_sound_grammar(text);
    DioCity *city = dio_grammar_build(grammar, NULL, NULL);
    DioBlock block = DIO_BLOCK_RESULT;
    REQUIRE(city && dio_city_shape(city, 0, &block));
    dio_city_destroy(city);
    dio_grammar_destroy(grammar);
    return block.frame[9];
}

TEST(operators_bind_by_precedence_and_then_from_the_left) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{"2 + 3 * 4", 14},
                 {"(2 + 3) * 4", 20},
                 {"9 - 4 - 2", 3},
                 {"9 - (4 - 2)", 7},
                 {"24 / 4 * 2 % 5", 2},
                 {"2 * 3 + 4 * 5 - 1", 25},
                 {"1 || 0 && 0", 1},
                 {"3 > 2 > 1", 0},
                 {"2 == 2 < 2", 1},
                 {"1 + 1 == 2 && 2 != 3", 1},
                 {"-n % 5", 2},
                 {"!0 + 1", 2},
                 {"--n", 3},
                 {"2--n", 5},
                 {"n>=3&&n<=3", 1},
                 {"0xE+1", 15},
                 {"25e-2 + .5 + 1. + 1E+1", 11.75},
                 {"010", 10}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) assert_near(value_of(cases[i].text), cases[i].value, 0);
}

TEST(marks_line_endings_tabs_and_utf16_change_nothing) {
    DioGrammar *plain = parse_sound_grammar("A := box\n  # note\n\n  and cone turn(3)\n");
    const char *windows = "\xEF\xBB\xBF"
                          "A\t:= box\r\n# note\r\n\r\n\tand cone turn(3)";
    assert_int_equal(expect_same_city(plain, parse_sound_grammar(windows)), 2);
    for (size_t big = 0; big < 2; big++) {
        char wide[200] = {big ? '\xFE' : '\xFF', big ? '\xFF' : '\xFE'};
        size_t size = 2;
        for (const char *at = windows + 3; *at; at++, size += 2) wide[size + big] = *at;
        assert_int_equal(expect_same_city(plain, dio_grammar_parse("wide.grammar", wide, size, NULL)), 2);
    }
    dio_grammar_destroy(plain);
    assert_null(dio_grammar_parse(NULL, "A := box\0 and cone", 18, NULL));
}

/* Gives the count of shapes, and destroys the grammar. */
static size_t expect_round_trip(DioGrammar *grammar) {
    REQUIRE(grammar);
    char *text = dio_grammar_print(grammar, scratch_path(""), NULL);
    REQUIRE(text);
    DioGrammar *again = parse_sound_grammar(text);
    char *text_again = dio_grammar_print(again, scratch_path(""), NULL);
    assert_string_equal(text, text_again);
    size_t count = expect_same_city(grammar, again);
    free(text);
    free(text_again);
    dio_grammar_destroy(grammar);
    return count;
}

TEST(printing_keeps_every_statement) {
    write_scratch_text("triangle.obj", TRIANGLE_OBJ);
    assert_true(expect_round_trip(parse_sound_grammar(EVERY_STATEMENT)) > 6);
}

TEST(printing_keeps_each_bit_of_a_number_and_only_needed_brackets) {
    DioGrammar *grammar =
        parse_sound_grammar("const a = ((0.1) + (0.30000000000000004 * -0)) - (5e-324 - "
                            "1.7976931348623157e308)\nconst b = -(a + 1) * !(-a)\nstart box color(16711680)");
    char *text = dio_grammar_print(grammar, NULL, NULL);
    assert_string_equal(text,
                        "const a = (0.1 + 0.30000000000000004 * -0) - (4.94065645841247e-324 - "
                        "1.7976931348623157e+308)\nconst b = -(a + 1) * !-a\nstart box color(0xFF0000)\n");
    free(text);
    dio_grammar_destroy(grammar);
}

TEST(a_printed_mesh_is_named_from_the_folder_that_the_text_is_for) {
    write_scratch_text("kit/parts/wall.obj", TRIANGLE_OBJ);
    write_scratch_text("kit/walls.grammar", "node Wall = mesh(\"parts/wall.obj\")");
    write_scratch_text("kitchen/deep/empty", "");
    DioGrammar *grammar = parse_sound_grammar("include \"kit/walls.grammar\"\nA := Wall");
    const char *const expected[][2] = {{"", "(\"kit/parts/wall.obj\")"},
                                       {"kitchen/deep", "(\"../../kit/parts/wall.obj\")"},
                                       {"kit/parts", "(\"wall.obj\")"},
                                       {"absent", "(\"/"}};
    for (size_t i = 0; i < DIO_COUNT(expected); i++) {
        char *text = dio_grammar_print(grammar, scratch_path(expected[i][0]), NULL);
        REQUIRE(text && strstr(text, expected[i][1]));
        free(text);
    }
    char *anywhere = dio_grammar_print(grammar, NULL, NULL);
    assert_int_equal(expect_same_city(grammar, parse_sound_grammar(anywhere)), 1);
    free(anywhere);
    dio_grammar_destroy(grammar);
}

static void expect_no_complaint(DioGrammar *grammar) {
    DioDiagnostics *said = dio_diagnostics_create();
    dio_city_destroy(dio_grammar_build(grammar, NULL, said));
    if (dio_diagnostics_count(said)) FAIL("%s", dio_diagnostics_get(said, 0)->message);
    dio_diagnostics_destroy(said);
}

TEST(the_sample_city_has_no_warnings_and_survives_printing) {
    char path[1024];
    snprintf(path, sizeof path, "%s/grammar/kenney-city.grammar",
             getenv("DIORAMA_DATA") ? getenv("DIORAMA_DATA") : "../shared/data");
    if (!dio_file_stamp(path)) {
        print_message("Skipped: the sample grammar is not here\n");
        return;
    }
    DioGrammar *grammar = dio_grammar_load(path, NULL);
    expect_no_complaint(grammar);
    assert_int_equal(expect_round_trip(grammar), 6342);
}

TEST(the_examples_survive_printing) {
    const char *const paths[] = {"examples/town/town.grammar", "examples/castle/castle.grammar",
                                 "examples/tree/tree.grammar"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++)
        assert_true(expect_round_trip(dio_grammar_load(paths[i], NULL)) > 100);
}

TEST(each_grammar_in_the_manual_grows_with_no_warnings) {
    DioArena arena = {0};
    DioFile file;
    REQUIRE(!dio_file_open(&file, "docs/grammar.md"));
    const DioSource *manual = dio_file_load_text(&file, &arena, &(DioReporter){0});
    dio_file_close(&file);
    REQUIRE(manual);
    int count = 0;
    for (const char *at = manual->text; (at = strstr(at, "\n\n```grammar\n")); count++) {
        at += strlen("\n\n```grammar\n");
        DioGrammar *grammar = parse_sound_grammar(dio_arena_string(&arena, at, strcspn(at, "`")));
        expect_no_complaint(grammar);
        assert_true(expect_round_trip(grammar) > 1);
    }
    assert_true(count >= 3);
    dio_arena_release(&arena);
}

#define ONE_OF(random, ...)                                                                                  \
    ((const char *[]){__VA_ARGS__}[random_below(random, DIO_COUNT(((const char *[]){__VA_ARGS__})))])
#define PUT(text, ...) dio_text_print(text, "%s", __VA_ARGS__)

/* It stays finite, since nothing divides by what may be 0. */
static void put_expression(DioText *text, Random *random, int depth) {
    for (uint32_t more = depth ? random_below(random, 4) : 0;; more--) {
        PUT(text, ONE_OF(random, "", "", "", "-", "!", "-!"));
        uint32_t way = random_below(random, depth ? 4 : 2);
        if (way == 0) dio_text_print(text, "%.17g", random_between(random, 0, 2));
        if (way == 1)
            PUT(text, ONE_OF(random, "n", "k", "depth", "1", "(x > y)", "rand(0, 1)", "probe(S0, 0, 0.5, 0)",
                             "ground(z, 1)"));
        if (way > 1) {
            PUT(text, ONE_OF(random, "(", "(", "(", "abs(", "floor(", "pick(1, ", "min(2, ", "max(0, "));
            put_expression(text, random, depth - 1);
            PUT(text, ")");
        }
        if (!more) return;
        PUT(text, ONE_OF(random, "||", "&&", "<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "+", "-", "*",
                         "/ 3 -", "% 2 *"));
    }
}

static void put_within(DioText *text, Random *random, const char *before, const char *after) {
    PUT(text, before);
    put_expression(text, random, 2);
    PUT(text, after);
}

static void put_choice(DioText *text, Random *random, int depth);

static void put_successor(DioText *text, Random *random, int depth) {
    uint32_t way = random_below(random, depth ? 5 : 4);
    if (way < 2) put_within(text, random, ONE_OF(random, "S0((", "S1((", "S2(("), ") % 3)");
    if (way == 2 || way == 3) PUT(text, ONE_OF(random, "box", "cone", "wedge", "nil", "Spot"));
    if (way == 4) {
        PUT(text, "(");
        put_choice(text, random, depth - 1);
        PUT(text, ")");
    }
    put_within(text, random, " at(1, 0, ", ")");
    if (random_below(random, 2))
        put_within(text, random, ONE_OF(random, " turn(", " pitch(", " snap roll("), ")");
}

static void put_choice(DioText *text, Random *random, int depth) {
    for (uint32_t options = 1 + random_below(random, 3); options > 0; options--) {
        for (uint32_t successors = 1 + random_below(random, 3); successors > 0; successors--) {
            put_successor(text, random, depth);
            if (successors > 1) PUT(text, ONE_OF(random, " and ", "\n and ", " else "));
        }
        if (random_below(random, 2)) put_within(text, random, " weight 0.1 + abs(", ")");
        uint32_t guard = random_below(random, 5);
        if (guard == 0) put_within(text, random, " if ", "");
        if (guard == 1) PUT(text, " otherwise");
        if (options > 1) PUT(text, " | ");
    }
}

TEST(random_grammars_grow_the_same_city_once_printed) {
    Random random = {1};
    size_t shapes = 0;
    for (int i = 0; i < 200; i++) {
        DioText text = {0};
        dio_text_print(&text,
                       "seed %d\nconst k = rand(0, 2)\nstart S0(1)\nnode Spot\nnode S0(n) = box solid limit "
                       "3\nnode S1(n) limit 2 stage 1\nnode S2(n) = sphere color(rgb(n, k, 0)) limit 2\n",
                       i);
        for (int rule = 0; rule < 4; rule++) {
            dio_text_print(&text, "\nS%d(n) := ", rule % 3);
            put_choice(&text, &random, 2);
        }
        shapes += expect_round_trip(parse_sound_grammar(text.bytes));
        dio_text_release(&text);
    }
    assert_true(shapes > 1000);
}

TEST(a_mutated_grammar_gives_an_error_with_a_place_or_else_prints_and_grows) {
    write_scratch_text("triangle.obj", TRIANGLE_OBJ);
    Random random = {2};
    DioDiagnostics *said = dio_diagnostics_create();
    const char *path = scratch_path("main.grammar");
    int accepted = 0;
    for (int i = 0; i < 4000; i++) {
        char text[] = EVERY_STATEMENT;
        uint32_t size = sizeof text - 1;
        for (uint32_t edits = 1 + random_below(&random, 3); edits > 0; edits--) {
            uint32_t at = random_below(&random, size - 8);
            uint32_t cut = random_below(&random, 3) ? 0 : random_below(&random, 8);
            memmove(text + at, text + at + cut, size - at - cut);
            size -= cut;
            if (!cut)
                text[at] = (char)(random_below(&random, 8) ? text[random_below(&random, size)]
                                                           : (int)random_below(&random, 256));
        }
        dio_diagnostics_clear(said);
        DioGrammar *grammar = dio_grammar_parse(path, text, size, said);
        assert_true(grammar || dio_diagnostics_get(said, 0)->line > 0);
        DioCity *city =
            grammar ? dio_grammar_build(grammar, DIO_GROW_OPTIONS(.max_attempts = 1000), said) : NULL;
        bool grew = city != NULL;
        dio_city_destroy(city);
        accepted += grew;
        if (grew)
            expect_round_trip(grammar);
        else
            dio_grammar_destroy(grammar);
    }
    assert_in_range(accepted, 50, 2000);
    dio_diagnostics_destroy(said);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(operators_bind_by_precedence_and_then_from_the_left),
        CASE(marks_line_endings_tabs_and_utf16_change_nothing),
        CASE(printing_keeps_every_statement),
        CASE(printing_keeps_each_bit_of_a_number_and_only_needed_brackets),
        CASE(a_printed_mesh_is_named_from_the_folder_that_the_text_is_for),
        CASE(the_sample_city_has_no_warnings_and_survives_printing),
        CASE(the_examples_survive_printing),
        CASE(each_grammar_in_the_manual_grows_with_no_warnings),
        CASE(random_grammars_grow_the_same_city_once_printed),
        CASE(a_mutated_grammar_gives_an_error_with_a_place_or_else_prints_and_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
