#include "support/grammar_texts.h"

#include <stdio.h>

static DioDiagnostics *said;

static bool is_from_growing(const DioDiagnostic *diagnostic) {
    return strcmp(diagnostic->code, "refused") == 0 || strcmp(diagnostic->code, "empty") == 0 ||
           strstr(diagnostic->message, "growth stopped");
}

static const DioDiagnostic *nth_said(size_t nth) {
    for (size_t i = 0; i < dio_diagnostics_count(said); i++)
        if (!is_from_growing(dio_diagnostics_get(said, i)) && nth-- == 0) return dio_diagnostics_get(said, i);
    return NULL;
}

static void check_text(const char *text) {
    dio_diagnostics_clear(said);
    DioGrammar *grammar = parse_grammar(text, said);
    assert_int_equal(grammar == NULL, dio_diagnostics_total(said, DIO_SEVERITY_ERROR) > 0);
    if (grammar) dio_city_destroy(dio_grammar_build(grammar, DIO_GROW_OPTIONS(.max_attempts = 50), said));
    dio_grammar_destroy(grammar);
}

static bool says(const DioDiagnostic *diagnostic, const char *phrase) {
    return diagnostic && (strstr(diagnostic->message, phrase) || strstr(diagnostic->fix, phrase));
}

/* There must be one diagnostic at each "@" and no other. The first has this severity, code and phrase. */
static void expect(const char *marked, DioSeverity severity, const char *code, const char *phrase) {
    char text[1024] = "";
    for (size_t from = 0, to = 0; marked[from]; from++)
        if (marked[from] != '@') text[to++] = marked[from];
    check_text(text);
    size_t count = 0;
    uint32_t line = 1;
    uint32_t column = 1;
    for (const char *at = marked; *at; at++) {
        const DioDiagnostic *found = *at == '@' ? nth_said(count++) : NULL;
        if (*at == '@' && (!found || found->line != line || found->column != column))
            FAIL("%s\nat %u:%u: %s", marked, found ? found->line : 0, found ? found->column : 0,
                 found ? found->message : "nothing");
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + (*at != '@' && (*at & 0xC0) != 0x80);
    }
    if (nth_said(count)) FAIL("%s\nalso: %s", marked, nth_said(count)->message);
    const DioDiagnostic *first = nth_said(0);
    if (first && (first->severity != severity || strcmp(first->code, code) != 0 || !says(first, phrase)))
        FAIL("%s\n%s: %s (%s)", marked, first->code, first->message, first->fix);
}
#define ERROR(marked, code, phrase) expect(marked, DIO_SEVERITY_ERROR, code, phrase)
#define WARNING(marked, code, phrase) expect(marked, DIO_SEVERITY_WARNING, code, phrase)
#define SILENCE(text) expect(text, DIO_SEVERITY_ERROR, "", "")

TEST(bad_syntax_is_marked_where_it_is) {
    ERROR("A := box |@", "syntax", "expected a symbol, a shape");
    ERROR("A := box at(1, @, 2)", "syntax", "expected a value");
    ERROR("A := box turn @90", "syntax", "expected \"(\"");
    ERROR("A := box turn(@1.2.3)", "syntax", "not a number");
    ERROR("A := box turn(@1e999)", "syntax", "too large");
    ERROR("A := box turn(@0x)", "syntax", "not a number");
    ERROR("A := box turn(@2x)", "syntax", "not a number");
    ERROR("A := mesh(@\"a.obj)\nB := box", "syntax", "not closed");
    ERROR("A := mesh(@a)", "syntax", "double quotes");
    ERROR("A := box # é\nB := box @é", "syntax", "U+00E9");
    ERROR("A := box @\xff", "syntax", "not UTF-8");
    ERROR("seed @-1\nA := box", "syntax", "whole number");
    ERROR("seed @18446744073709551616\nA := box", "syntax", "whole number");
    ERROR("node A stage @16\nA := box", "syntax", "from 0 to 15");
    ERROR("node A = @B\nA := box", "syntax", "expected a shape");
    ERROR("start A @| A\nA := box", "syntax", "the end of the line");
    ERROR("A := box if 1 @otherwise", "syntax", "\"if\" or \"otherwise\"");
    ERROR("@\"A\" := box", "syntax", "not a string");
}

TEST(the_usual_slips_are_explained) {
    ERROR("A := box\n@| cone\n| sphere", "syntax", "indent the line");
    ERROR("A := box and@\ncone", "syntax", "must be indented");
    ERROR("A := B\n  @B := box", "syntax", "column 1");
    ERROR("A := B\n  @node B", "syntax", "column 1");
    ERROR("A := B\nB @= box", "syntax", "\":=\"");
    ERROR("A := B and@\nB @= box", "syntax", "the statement ends");
    ERROR("A @-> box", "syntax", "\":=\"");
    ERROR("node A @:= box\nB := A", "syntax", "given with \"=\"");
    ERROR("size @= 3\nA := box turn(size)", "syntax", "const size");
    ERROR("const a = 0@,5\nA := box turn(a)", "syntax", "with a point");
    ERROR("A := box @scale(0,5)", "argument-count", "with a point");
    ERROR("A := box @at(0, 0,5, 0)", "argument-count", "with a point");
    ERROR("A := box color(@#ff8800)", "syntax", "write 0xff8800");
    ERROR("const red = @#FF0000\nA := box color(red)", "syntax", "write 0xFF0000");
    ERROR("A := box color(@#ff8800)\n  | cone", "syntax", "write 0xff8800");
    SILENCE("A := box color(pick(1, #facade\n  2))");
    ERROR("A := @(box | cone\nB := box", "syntax", "never closed");
    ERROR("A := box at@(1, 2,\n 3\nB := box", "syntax", "never closed");
    ERROR("A := box turn(1)@)", "syntax", "missing \"(\"");
    ERROR("A := box @colour(1)", "syntax", "did you mean \"color\"?");
    ERROR("A := box @cone", "syntax", "\"and\"");
    ERROR("A := B @B\nB := box", "syntax", "put \"and\" between");
    ERROR("A := box @or cone", "syntax", "\"|\" between options");
    ERROR("A := box if x @= 1", "syntax", "\"==\"");
    ERROR("A := box if x > 1 @and y > 1", "syntax", "\"&&\" between conditions");
    ERROR("A := box if 1 @weight 2", "syntax", "then \"weight\"");
    ERROR("A := box @solid", "syntax", "\"node\" line");
    ERROR("@nod B = box\nA := B", "syntax", "did you mean \"node\"?");
    ERROR("A := box\n@// note", "syntax", "comments start");
}

TEST(reserved_words_name_nothing) {
    ERROR("const @x = 1\nA := box", "reserved-word", "a constant");
    ERROR("@box := cone", "reserved-word", "a symbol");
    ERROR("@start := cone", "reserved-word", "a symbol");
    ERROR("A(@depth) := box", "reserved-word", "a parameter");
    ERROR("node @floor = box\nA := box", "reserved-word", "a symbol");
    SILENCE("Box := Floor\nnode Floor = box");
}

TEST(unknown_names_are_met_with_the_nearest) {
    ERROR("A := @Hous\nnode House", "unknown-symbol", "did you mean \"House\"?");
    ERROR("A := @HOUSE\nnode House", "unknown-symbol", "did you mean \"House\"?");
    ERROR("A := @LitShop\nnode Top", "unknown-symbol", "no symbol");
    assert_false(says(nth_said(0), "did you mean"));
    ERROR("A := @Box", "unknown-symbol", "did you mean \"box\"?");
    ERROR("start @Twon\nTown := box", "unknown-symbol", "did you mean \"Town\"?");
    ERROR("A := box if probe(@Rod, 0, 0, 0)\nnode Road = box solid", "unknown-symbol",
          "did you mean \"Road\"?");
    ERROR("const size = 1\nA := box turn(@sise)", "unknown-constant", "did you mean \"size\"?");
    ERROR("start A(1)\nA(width) := box turn(@widht)", "unknown-constant", "did you mean \"width\"?");
    ERROR("A := B(1) turn(@n)\nB(n) := box", "unknown-constant", "no constant \"n\"");
    ERROR("const a = @b\nconst b = @b\nA := box", "unknown-constant", "only those before it");
    ERROR("A := box turn(@randit(1, 2))", "unknown-function", "did you mean \"randint\"?");
}

TEST(arguments_are_counted) {
    ERROR("A := @B\nB(n) := box", "argument-count", "takes 1 argument, not 0");
    ERROR("A := @B(1, 2)\nnode B", "argument-count", "takes 0 arguments, not 2");
    ERROR("@A(n) := box", "argument-count", "start A(...)");
    ERROR("A := box @at(1, 2) @scale(1, 2) @turn(1, 2) @snap(1)", "argument-count", "at(x, y, z)");
    ERROR("A := box turn(@rand(1) + @pick + @x(1) + @rgb(1, 1))", "argument-count", "rand(low, high)");
    ERROR("node A solid(@1, 2)\nA := box", "argument-count", "solid(width");
    ERROR("node A = box solid\nA := box if probe(@A, 1)", "argument-count", "cannot take 2 arguments");
    ERROR("@bounds(1, 2, 3)\nA := box", "argument-count", "bounds(x0");
}

TEST(nothing_is_defined_twice_or_in_two_ways) {
    ERROR("start A(1)\nnode A(n)\n@A := box", "heads-disagree", "as A(n); the first is at");
    ERROR("start A(1)\nA(n) := box\n@A(m) := box", "heads-disagree", "main.grammar:2");
    ERROR("start A(1, 2)\n@A(n, n) := box", "duplicate-name", "two parameters");
    ERROR("A := box\nnode A\nnode @A", "duplicate-name", "main.grammar:2");
    ERROR("const a = 1\nconst @a = 2\nA := box", "duplicate-name", "main.grammar:1");
    ERROR("seed 1\n@seed 1\nbudget 9\n@budget 9\nstart box\n@start "
          "box\nbounds(0,0,0,1,1,1)\n@bounds(0,0,0,1,1,1)",
          "duplicate-setting", "\"seed\"");
    ERROR("node A limit 1 stage 0 @stage 1\nA := box", "duplicate-setting", "\"stage\"");
}

TEST(solids_constants_and_bounds_must_make_sense) {
    ERROR("node @A solid\nA := box", "empty-solid", "give a size");
    ERROR("A := box if probe(@A, 0, 0, 0)", "not-solid", "\"A\" is not solid");
    ERROR("const a = @depth + @x + @y + @z + @ground(0, 0) + probe(@A, 0, 0, 0)\nA := box", "not-constant",
          "a constant");
    ERROR("budget @rand(1, 9)\nA := box", "not-constant", "draw the number in a constant");
    ERROR("const top = 0\nbounds(0, @0, 0, 1, top, 1)\nA := box", "empty-bounds", "y runs from 0 to 0");
    ERROR("bounds(@2, 0, 0, 1, 1, 1)\nA := box", "empty-bounds", "x runs from 2 to 1");
    check_text("# nothing\nnode A");
    assert_string_equal(nth_said(0)->code, "no-start");
}

TEST(a_symbol_that_can_never_finish_is_an_error) {
    ERROR("@A := A", "never-finishes", "\"A\" can never finish");
    ERROR("S := A\n@A := box and B | (A | B)\nB := A weight 2", "never-finishes", "runs through B");
    ERROR("@A := A | nil weight 0", "never-finishes", "\"A\"");
    ERROR("@A := A | nil otherwise", "never-finishes", "\"A\"");
    ERROR("const stop = 0\n@A := A | @nil if stop", "never-finishes", "\"A\"");
    ERROR("@A := A and @Nothing", "never-finishes", "\"A\"");
    SILENCE("A := A if depth < 3");
    SILENCE("A := A weight 3 - depth");
    SILENCE("node A limit 3\nA := B\nB := A");
    SILENCE("A := A | nil");
}

TEST(every_error_is_found_in_one_run_and_none_follows_from_another) {
    ERROR("const a = 1 +@\n"
          "node B(n) = box scale@(n\n"
          "A := B(a) and C and @D and E(1, 2)\n"
          "C := (box @} cone)\n"
          "   | sphere\n"
          "E(p, @1) := box\n"
          "F := box if probe(B, 0, 0, @nope)\n"
          "@G := G",
          "syntax", "expected a value");
}

TEST(what_the_start_never_reaches_is_a_warning) {
    WARNING("A := box\n@B := C\nnode @C", "unused-symbol", "\"B\"");
    WARNING("const @a = 1\nconst @b = a\nA := box\n@B := box turn(b)", "unused-constant", "\"a\"");
    WARNING("const @n = 1\nstart A(2)\nA(n) := box turn(n)", "unused-constant", "\"n\"");
    SILENCE("const a = 99\nconst b = a\nconst c = 1\nconst d = 1\nbudget b\nnode A = box turn(c) limit d\nA "
            ":= nil");
}

TEST(a_cycle_that_may_not_end_is_a_warning) {
    WARNING("node @A = box solid\nA := A at(1, 0, 0)", "no-bounds", "\"A\"");
    WARNING("B := A at(1, 0, 0) and A at(0, 0, 1) | nil\nnode @A = box solid\nA := B", "no-bounds",
            "through B");
    SILENCE("bounds(-5, 0, -5, 5, 5, 5)\nnode A = box solid\nA := A at(1, 0, 0)");
    SILENCE("node A = box solid\nA := A at(1, 0, 0) | nil");
    WARNING("@A := A and A | nil", "may-not-finish", "on average");
    WARNING("const w = 2\n@A := (A and A and A) | nil weight w", "may-not-finish", "on average");
    SILENCE("A := A and A | nil weight 1.001");
    SILENCE("A := A and A | nil weight 1 + depth");
    SILENCE("A := A and A if depth < 3 | nil");
    SILENCE("node A limit 3\nA := A and A");
}

TEST(two_symbols_are_warned_of_when_their_larger_eigenvalue_reaches_one) {
    Random random = {3};
    int warned = 0;
    for (int i = 0; i < 300; i++) {
        double weights[4];
        for (int j = 0; j < 4; j++) weights[j] = 1 + random_below(&random, 12);
        char text[200];
        snprintf(text, sizeof text,
                 "A := A and A weight %g | B and B and B weight %g | nil weight 14\nB := A and A weight %g | "
                 "B weight %g | nil weight 9",
                 weights[0], weights[1], weights[2], weights[3]);
        double a = 2 * weights[0] / (weights[0] + weights[1] + 14);
        double b = 3 * weights[1] / (weights[0] + weights[1] + 14);
        double c = 2 * weights[2] / (weights[2] + weights[3] + 9);
        double d = weights[3] / (weights[2] + weights[3] + 9);
        check_text(text);
        assert_int_equal(nth_said(0) != NULL, (a + d + sqrt((a - d) * (a - d) + 4 * b * c)) / 2 >= 1 - 1e-12);
        warned += nth_said(0) != NULL;
    }
    assert_in_range(warned, 60, 240);
}

TEST(a_fallback_that_is_never_tried_is_a_warning) {
    WARNING("A := B else @box\nnode B", "needless-else", "\"B\" has no \"limit\"");
    WARNING("A := cone else @box", "needless-else", "a bare shape");
    WARNING("A := (B | B) else @box\nnode B limit 1", "needless-else", "of its own");
    WARNING("A := B else nil else @box\nnode B = box solid", "needless-else", "nil is never refused");
}

TEST(an_option_that_is_never_eligible_is_a_warning) {
    WARNING("A := box | @cone weight 0", "never-eligible", "weight is 0");
    WARNING("const n = 2\nA := (box | @cone if n > 3)", "never-eligible", "always false");
    WARNING("A := box\nA := @cone otherwise", "never-eligible", "another is always eligible");
    SILENCE("A := box if x > 0 | cone otherwise");
    SILENCE("const coin = randint(0, 1)\nconst side = coin\nA := box if side | cone if !side");
}

TEST(a_solid_always_inside_its_parent_is_a_warning) {
    WARNING("node A = box solid\nnode B = cone solid\nA := @B", "inside-parent", "box of \"A\"");
    WARNING("node A solid(4, 1, 2)\nnode B solid(1, 1, 3)\nA := (@B at(0, 0, 5) turn(90) | nil) at(0, 0, -5)",
            "inside-parent", "\"B\"");
    SILENCE("node A solid(4, 1, 2)\nnode B solid(1, 1, 3)\nA := B at(0, 1, 0) turn(90)");
    SILENCE(
        "node A = box solid\nnode B = box solid\nA := (B | nil) at(1, 0, 0) and (B) at(rand(0, 3), 0, 0)");
}

TEST(a_mesh_that_is_missing_or_broken_is_marked_where_it_is_named) {
    write_scratch_text("models/house.obj", TRIANGLE_OBJ);
    SILENCE("A := mesh(\"models/house.obj\") and mesh(\"Models\\House.obj\")");
    ERROR("A := mesh(@\"models/huose.obj\")", "missing-file", "did you mean \"models/house.obj\"?");
    write_scratch_text("broken.obj", "v 0 0 0\nf 1 2 3\n");
    check_text("A := box\n  | mesh(\"broken.obj\") | mesh(\"broken.obj\")");
    assert_string_equal(last_part(nth_said(0)->file), "broken.obj");
    assert_true(says(nth_said(1), "\"broken.obj\" cannot be used") && nth_said(1)->line == 2 && !nth_said(2));
    write_scratch_text("bare.obj", "mtllib absent.mtl\nusemtl brick\n" TRIANGLE_OBJ);
    check_text("A := mesh(\"bare.obj\")");
    assert_true(says(nth_said(0), "absent.mtl"));
    assert_int_equal(dio_diagnostics_total(said, DIO_SEVERITY_ERROR), 0);
}

TEST(an_include_is_read_once_and_its_settings_are_not) {
    write_scratch_text("parts/tile.obj", TRIANGLE_OBJ);
    write_scratch_text("parts/tiles.grammar",
                       "const spare = 1\nseed 4\nbudget 1\nbounds(1,1,1,0,0,0)\nstart "
                       "mesh(\"absent.obj\")\nDemo := Tile\nnode Tile = mesh(\"tile.obj\")");
    write_scratch_text("parts/all.grammar", "include \"tiles.grammar\"");
    const char *text = "include \"parts/all.grammar\"\ninclude \"parts/../parts/tiles.grammar\"\nA := Tile "
                       "and Tile turn(rand(0, 9))";
    SILENCE(text);
    DioGrammar *grammar = parse_sound_grammar(text);
    assert_int_equal(
        expect_same_city(
            grammar,
            parse_sound_grammar("A := Tile and Tile turn(rand(0, 9))\nnode Tile = mesh(\"parts/tile.obj\")")),
        2);
    dio_grammar_destroy(grammar);
}

TEST(an_error_in_an_included_file_shows_how_it_was_reached) {
    ERROR("include @\"absent.grammar\"\nA := FromThere", "missing-file", "absent.grammar");
    write_scratch_text("inner.grammar", "\nInner := box and Nope");
    write_scratch_text("outer.grammar", "\n\ninclude \"inner.grammar\"");
    check_text("A := Inner\ninclude \"outer.grammar\"");
    const DioDiagnostic *error = nth_said(0);
    assert_string_equal(last_part(error->file), "inner.grammar");
    assert_string_equal(error->excerpt, "Inner := box and Nope");
    assert_true(error->line == 2 && error->column == 18 && error->mark_start == 17 &&
                error->mark_length == 4);
    assert_true(says(error, "(included from ") && says(error, "outer.grammar:3, from ") &&
                says(error, "main.grammar:2)"));
}

TEST(an_include_cycle_shows_its_chain) {
    const char *one = write_scratch_text("one.grammar", "include \"two.grammar\"");
    const char *two = write_scratch_text("two.grammar", "include \"./one.grammar\"");
    check_text("include \"one.grammar\"\nA := box");
    char chain[1024];
    snprintf(chain, sizeof chain, ": %s -> %s -> %s", one, two, one);
    assert_string_equal(nth_said(0)->code, "include-cycle");
    assert_true(says(nth_said(0), chain) && !nth_said(1));
}

TEST(includes_go_32_deep) {
    for (int i = 1; i <= 33; i++) {
        char name[32];
        char text[64];
        snprintf(name, sizeof name, "deep%d.grammar", i);
        snprintf(text, sizeof text, i < 33 ? "include \"deep%d.grammar\"" : "node Last%d", i + 1);
        write_scratch_text(name, text);
    }
    SILENCE("include \"deep2.grammar\"\nA := Last34");
    check_text("include \"deep1.grammar\"\nA := Last34");
    assert_true(says(nth_said(0), "the limit, 32") && !nth_said(1));
}

static void check_nested(const char *before, const char *open, const char *middle, const char *close,
                         int depth) {
    DioText text = {0};
    dio_text_print(&text, "%s", before);
    for (int i = 0; i < depth; i++) dio_text_add(&text, open, strlen(open));
    dio_text_print(&text, "%s", middle);
    for (int i = 0; i < depth; i++) dio_text_add(&text, close, strlen(close));
    check_text(text.bytes);
    dio_text_release(&text);
}

TEST(nesting_goes_256_deep) {
    const char *const ways[][4] = {{"A := ", "(", "box", ")"},
                                   {"A := box if ", "(x||1&&1<1+1*", "x", ")"},
                                   {"A := box if ", "abs(", "1", ")"},
                                   {"A := box if ", "-", "1", ""}};
    for (size_t i = 0; i < DIO_COUNT(ways); i++) {
        check_nested(ways[i][0], ways[i][1], ways[i][2], ways[i][3], 256);
        assert_null(nth_said(0));
        for (int depth = 257; depth < 100000; depth *= 100) {
            check_nested(ways[i][0], ways[i][1], ways[i][2], ways[i][3], depth);
            assert_true(says(nth_said(0), "the limit, 256") && !nth_said(1));
        }
    }
    check_nested("A := box if 1", "+1", "", "", 100000);
    assert_null(nth_said(0));
}

TEST(a_chain_of_100000_symbols_is_checked_without_recursion) {
    DioText text = {0};
    for (int i = 0; i < 100000; i++) dio_text_print(&text, "S%d := S%d\n", i, i + 1);
    dio_text_print(&text, "S100000 := S0 and S0");
    check_text(text.bytes);
    assert_true(says(nth_said(0), "\"S0\" can never finish") && says(nth_said(0), "through S1, S2,") &&
                !nth_said(1));
    dio_text_print(&text, " | nil");
    check_text(text.bytes);
    assert_true(says(nth_said(0), "on average") && !nth_said(1));
    dio_text_release(&text);
}

static int begin(void **unused) {
    (void)unused;
    said = dio_diagnostics_create();
    return !said;
}

static int end(void **unused) {
    (void)unused;
    dio_diagnostics_destroy(said);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(bad_syntax_is_marked_where_it_is),
        CASE(the_usual_slips_are_explained),
        CASE(reserved_words_name_nothing),
        CASE(unknown_names_are_met_with_the_nearest),
        CASE(arguments_are_counted),
        CASE(nothing_is_defined_twice_or_in_two_ways),
        CASE(solids_constants_and_bounds_must_make_sense),
        CASE(a_symbol_that_can_never_finish_is_an_error),
        CASE(every_error_is_found_in_one_run_and_none_follows_from_another),
        CASE(what_the_start_never_reaches_is_a_warning),
        CASE(a_cycle_that_may_not_end_is_a_warning),
        CASE(two_symbols_are_warned_of_when_their_larger_eigenvalue_reaches_one),
        CASE(a_fallback_that_is_never_tried_is_a_warning),
        CASE(an_option_that_is_never_eligible_is_a_warning),
        CASE(a_solid_always_inside_its_parent_is_a_warning),
        CASE(a_mesh_that_is_missing_or_broken_is_marked_where_it_is_named),
        CASE(an_include_is_read_once_and_its_settings_are_not),
        CASE(an_error_in_an_included_file_shows_how_it_was_reached),
        CASE(an_include_cycle_shows_its_chain),
        CASE(includes_go_32_deep),
        CASE(nesting_goes_256_deep),
        CASE(a_chain_of_100000_symbols_is_checked_without_recursion),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
