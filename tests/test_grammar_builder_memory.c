#include "support/allocations.h"
#include "support/grammar_texts.h"

static const char *const AS_TEXT =
    "const reach = 4\nconst lean = reach / 8\nseed 9\nbudget 5000\nbounds(-reach, 0, -4, reach, 9, 4)\nstart "
    "Row(3, 1) turn(90)\n"
    "node Row(n, w) = mesh(\"triangle.obj\") and box scale(w, 0.1, 1) solid(1, 0.1, 1)\n"
    "node Tower = cone color(0x336699) solid limit 3 stage 2\nnode Flag\n"
    "Row(n, w) := Row(n - 1, 0.5) at(1, 0, 0) and Tower at(0, 1, 0) weight 2 * w if n > 0\n"
    "  | (Flag | Row(3, 1)) turn(-90) at(1, 0, 0) otherwise\n"
    "Tower := Tower at(0, 1, 0) snap turn(1) pitch(lean) roll(3) scale(0.9) color(255) else Tower at(0, 1, "
    "0) else Flag weight 3\n"
    "  | mesh(\"triangle.obj\") weight 1 | nil weight 0.5";

static void add_nodes(DioGrammar *grammar, const char *mesh, DioDiagnostics *said) {
    const DioSuccessor *slab = DIO_SUCCESSOR(.symbol = "box", .scale = {DIO_FORMULA("w"), DIO_NUMBER(0.1)});
    const DioSuccessor *spire = DIO_SUCCESSOR(.symbol = "cone", .color = DIO_NUMBER(0x336699));
    dio_grammar_load_node(grammar, "Row(n, w)", mesh, said);
    dio_grammar_set_node(grammar, "Row",
                         DIO_NODE_PLAN(.shapes = &slab, .shape_count = 1, .size[1] = DIO_NUMBER(0.1)), said);
    dio_grammar_node(grammar, "Tower", said);
    dio_grammar_set_node(grammar, "Tower",
                         DIO_NODE_PLAN(.shapes = &spire, .shape_count = 1, .solid = true, .stage = 2), said);
    dio_grammar_set_node(grammar, "Tower", DIO_NODE_PLAN(.limit = DIO_NUMBER(3)), said);
    dio_grammar_node(grammar, "Flag", said);
}

static void add_rules(DioGrammar *grammar, const char *mesh, DioDiagnostics *said) {
    const DioAmount arguments[] = {DIO_FORMULA("n - 1"), DIO_NUMBER(0.5)};
    const DioSuccessor *row =
        DIO_SUCCESSOR(.symbol = "Row", .arguments = arguments, .argument_count = 2, .at = {DIO_NUMBER(1)});
    const DioSuccessor *tower = DIO_SUCCESSOR(.symbol = "Tower", .at[1] = DIO_NUMBER(1));
    const DioSuccessor *corner =
        DIO_SUCCESSOR(.symbol = "(Flag | Row(3, 1)) turn(-90)", .at = {DIO_NUMBER(1)});
    dio_grammar_and(grammar, "Row(n, w)", DIO_SUCCESSORS(row, tower),
                    DIO_ODDS(.weight = DIO_FORMULA("2 * w"), .condition = DIO_FORMULA("n > 0")), said);
    dio_grammar_and(grammar, "Row(n, w)", &corner, 1, DIO_ODDS(.otherwise = true), said);
    DioSuccessor upright = *tower;
    upright.fallback = DIO_SUCCESSOR(.symbol = "Flag");
    const DioSuccessor *leaning =
        DIO_SUCCESSOR(.symbol = "Tower", .at[1] = DIO_NUMBER(1), .snap = true, .turn = DIO_NUMBER(1),
                      .pitch = DIO_FORMULA("lean"), .roll = DIO_NUMBER(3), .scale = {DIO_NUMBER(0.9)},
                      .color = DIO_NUMBER(255), .fallback = &upright);
    dio_grammar_or(grammar, "Tower",
                   DIO_SUCCESSORS(leaning, DIO_SUCCESSOR(.mesh = mesh), DIO_SUCCESSOR(.symbol = "nil")),
                   (const double[]){3, 1, 0.5}, said);
}

static DioGrammar *build_by_calls(const char *mesh, DioDiagnostics *said) {
    DioGrammar *grammar = dio_grammar_create();
    dio_grammar_constant(grammar, "reach", &(DioAmount)DIO_NUMBER(4), said);
    dio_grammar_constant(grammar, "lean", &(DioAmount)DIO_FORMULA("reach / 8"), said);
    dio_grammar_set(grammar,
                    DIO_GRAMMAR_SETTINGS(.seed = 9, .budget = DIO_NUMBER(5000),
                                         .bounds = {DIO_FORMULA("-reach"),
                                                    {0},
                                                    DIO_NUMBER(-4),
                                                    DIO_FORMULA("reach"),
                                                    DIO_NUMBER(9),
                                                    DIO_NUMBER(4)}),
                    said);
    add_nodes(grammar, mesh, said);
    add_rules(grammar, mesh, said);
    dio_grammar_set(
        grammar, DIO_GRAMMAR_SETTINGS(.start = DIO_SUCCESSOR(.symbol = "Row(3, 1)", .turn = DIO_NUMBER(90))),
        said);
    return grammar;
}

TEST(calls_make_the_grammar_that_the_text_does) {
    DioGrammar *built = build_by_calls(write_scratch_text("triangle.obj", TRIANGLE_OBJ), NULL);
    DioGrammar *parsed = parse_sound_grammar(AS_TEXT);
    char *from_calls = dio_grammar_print(built, NULL, NULL);
    char *from_text = dio_grammar_print(parsed, NULL, NULL);
    REQUIRE(from_calls && from_text);
    assert_string_equal(from_calls, from_text);
    assert_true(expect_same_city(built, parsed) > 10);
    assert_true(expect_same_city(built, parse_sound_grammar(from_calls)) > 10);
    free(from_calls);
    free(from_text);
    dio_grammar_destroy(built);
}

TEST(a_grammar_that_was_read_and_grown_can_be_added_to) {
    DioGrammar *grammar = parse_sound_grammar("A := B and B and B and B and B and B\nB := box");
    dio_city_destroy(dio_grammar_build(grammar, NULL, NULL));
    assert_true(dio_grammar_or(grammar, "B", DIO_SUCCESSORS(DIO_SUCCESSOR(.symbol = "C")), NULL, NULL));
    assert_null(dio_grammar_build(grammar, NULL, NULL));
    assert_true(dio_grammar_and(grammar, "C", DIO_SUCCESSORS(DIO_SUCCESSOR(.symbol = "cone")), NULL, NULL));
    assert_int_equal(
        expect_same_city(
            grammar, parse_sound_grammar("A := B and B and B and B and B and B\nB := box | C\nC := cone")),
        6);
    dio_grammar_destroy(grammar);
}

static DioGrammar *fresh;
static DioDiagnostics *heard;

static void begin(void) {
    heard = dio_diagnostics_create();
    fresh = parse_sound_grammar("const size = 1\nbudget 99\nnode House\nHouse := box turn(size)");
}

static void expect_refusal(bool accepted, bool should_accept, const char *phrase) {
    assert_int_equal(accepted, should_accept);
    assert_null(dio_grammar_build(fresh, NULL, heard));
    assert_null(dio_grammar_print(fresh, NULL, NULL));
    bool found = false;
    for (size_t i = 0; i < dio_diagnostics_count(heard); i++)
        found |= strstr(dio_diagnostics_get(heard, i)->message, phrase) != NULL;
    if (!found) FAIL("\"%s\" is not in: %s", phrase, dio_diagnostics_get(heard, 0)->message);
    dio_grammar_destroy(fresh);
    dio_diagnostics_destroy(heard);
}
#define REFUSED(phrase, function, ...)                                                                       \
    (begin(), expect_refusal(function(fresh, __VA_ARGS__, heard), false, phrase))
#define FOUND_LATER(phrase, function, ...)                                                                   \
    (begin(), expect_refusal(function(fresh, __VA_ARGS__, heard), true, phrase))
#define JUST(...) DIO_SUCCESSORS(DIO_SUCCESSOR(__VA_ARGS__)), NULL

TEST(calls_pass_the_checks_that_text_does) {
    REFUSED("a second node", dio_grammar_node, "House");
    REFUSED("reserved word", dio_grammar_node, "box");
    REFUSED("the end of the text", dio_grammar_node, "Two words");
    REFUSED("the end of the text", dio_grammar_node, "A\nB");
    REFUSED("cannot find the mesh", dio_grammar_load_node, "A", "absent.obj");
    REFUSED("a second constant", dio_grammar_constant, "size", &(DioAmount)DIO_NUMBER(2));
    REFUSED("expected a value", dio_grammar_constant, "a", &(DioAmount)DIO_FORMULA("1 +"));
    REFUSED("a second \"budget\"", dio_grammar_set, DIO_GRAMMAR_SETTINGS(.budget = DIO_NUMBER(1)));
    REFUSED("parameters of \"House\" differ", dio_grammar_or, "House(n)", JUST(.symbol = "box"));
    REFUSED("did you mean \"House\"?", dio_grammar_set_node, "Hous", NULL);
    FOUND_LATER("symbol \"A\": no symbol \"Hous\"; did you mean \"House\"?", dio_grammar_or, "A",
                JUST(.symbol = "Hous"));
    FOUND_LATER("takes 0 arguments", dio_grammar_or, "A", JUST(.symbol = "House(1)"));
    FOUND_LATER("can never finish", dio_grammar_and, "A", JUST(.symbol = "A"));
    FOUND_LATER("cannot be used in a constant", dio_grammar_constant, "a", &(DioAmount)DIO_FORMULA("depth"));
    FOUND_LATER("no shapes", dio_grammar_set_node, "House", DIO_NODE_PLAN(.solid = true));
}

TEST(what_no_text_could_say_is_refused) {
    DioSuccessor ring = *DIO_SUCCESSOR(.symbol = "House");
    ring.fallback = &ring;
    const DioSuccessor *house = DIO_SUCCESSOR(.symbol = "House");
    const DioAmount one = DIO_NUMBER(1);
    REFUSED("is missing", dio_grammar_node, NULL);
    REFUSED("needs a value", dio_grammar_constant, "a", NULL);
    REFUSED("not finite", dio_grammar_or, "A", JUST(.symbol = "box", .turn = DIO_NUMBER(NAN)));
    REFUSED("needs a successor", dio_grammar_or, "A", &house, 0, NULL);
    REFUSED("a symbol or a mesh", dio_grammar_or, "A", DIO_SUCCESSORS(NULL), NULL);
    REFUSED("a symbol or a mesh", dio_grammar_or, "A", JUST(.symbol = "box", .mesh = "a.obj"));
    REFUSED("only with a plain symbol", dio_grammar_or, "A",
            JUST(.symbol = "box", .arguments = &one, .argument_count = 1));
    REFUSED("in a ring", dio_grammar_or, "A", DIO_SUCCESSORS(&ring), NULL);
    REFUSED("can have a fallback", dio_grammar_set, DIO_GRAMMAR_SETTINGS(.start = &ring));
    REFUSED("a condition and be", dio_grammar_and, "A", &house, 1,
            DIO_ODDS(.condition = one, .otherwise = true));
    REFUSED("from 0 to 15", dio_grammar_set_node, "House", DIO_NODE_PLAN(.stage = 16));
    REFUSED("a primitive or a mesh", dio_grammar_set_node, "House",
            DIO_NODE_PLAN(.shapes = &house, .shape_count = 1));
    REFUSED("is incomplete", dio_grammar_node, "");
}

static void refuse_each_allocation(DioGrammar *(*make)(const char *, DioDiagnostics *), const char *path) {
    for (long nth = 0;; nth++) {
        DioDiagnostics *said = dio_diagnostics_create();
        allocations = 0;
        refused = nth;
        DioGrammar *grammar = make(path, said);
        char *text = dio_grammar_print(grammar, ".", said);
        DioCity *city = text ? dio_grammar_build(grammar, NULL, said) : NULL;
        bool was_refused = allocations > refused;
        refused = -1;
        bool failed = dio_diagnostics_total(said, DIO_SEVERITY_ERROR) > 0;
        if (failed != was_refused) FAIL("allocation %ld", nth);
        assert_true(failed || city);
        dio_city_destroy(city);
        free(text);
        dio_grammar_destroy(grammar);
        dio_diagnostics_destroy(said);
        if (was_refused) continue;
        assert_true(nth > 20);
        return;
    }
}

TEST(any_allocation_may_fail_in_reading_building_checking_or_printing) {
    refuse_each_allocation(build_by_calls, write_scratch_text("triangle.obj", TRIANGLE_OBJ));
    write_scratch_text("spare.grammar", "node Spare = box");
    refuse_each_allocation(
        dio_grammar_load, write_scratch_text("whole.grammar", "include \"spare.grammar\"\n" EVERY_STATEMENT));
}

TEST(any_allocation_may_fail_in_reporting_errors) {
    const char *path =
        write_scratch_text("wrong.grammar", "const a = b\nA := Nope and mesh(\"triangel.obj\") and A\nB := "
                                            "box colour(1.5)\nC = (\nD(n) := nil\nD := nil");
    for (long nth = 0, made = 1; nth < made; nth++) {
        DioDiagnostics *said = dio_diagnostics_create();
        allocations = 0;
        refused = nth;
        DioGrammar *grammar = dio_grammar_load(path, said);
        made = allocations > made ? allocations : made;
        refused = -1;
        assert_true(!grammar && dio_diagnostics_total(said, DIO_SEVERITY_ERROR) > 0);
        dio_diagnostics_destroy(said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(calls_make_the_grammar_that_the_text_does),
        CASE(a_grammar_that_was_read_and_grown_can_be_added_to),
        CASE(calls_pass_the_checks_that_text_does),
        CASE(what_no_text_could_say_is_refused),
        CASE(any_allocation_may_fail_in_reading_building_checking_or_printing),
        CASE(any_allocation_may_fail_in_reporting_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
