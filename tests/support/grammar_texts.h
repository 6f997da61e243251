/* What the tests of the grammar's language share. */
#ifndef DIO_TESTS_GRAMMAR_TEXTS_H
#define DIO_TESTS_GRAMMAR_TEXTS_H

#include "base/files.h"
#include "support/testing.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"

/* Every part of the language. */
#define EVERY_STATEMENT                                                                                      \
    "const span = 6 # cells\nconst half = span / 2 + rand(0, 0.1)\nseed 0xFFFFFFFFFFFFFFFF\nbudget span * "  \
    "1e3\n"                                                                                                  \
    "bounds(-half, -1, -half, half, 9, half)\nstart Path(2, -0.1) turn(90)\n"                                \
    "node Path(n, lean) = box scale(1, 0.1, 1) and mesh(\"triangle.obj\") color(rgb(1, 0.5, 0)) solid(1, "   \
    "0.1, 1)\n"                                                                                              \
    "node Post = cylinder scale(0.2) solid limit 2 + 1 stage 3\n"                                            \
    "Path(n, lean) := Path(n - 1, lean) at(1, 0, 0) else nil and Post at(0, 0.2, 0) roll(lean) if n > 0 && " \
    "!(x > 9)\n"                                                                                             \
    "    | (Path(2, 0) weight 2 | cone pitch(5) | Mark) turn(pick(90, -90)) at(1, 0, 0) snap otherwise\n"    \
    "Post := Post at(0, 0.3, 0) else sphere weight 1 + probe(Path, 0, -0.15, 0) if depth % 2 == 0 || "       \
    "ground(y, z) <= 0\n"                                                                                    \
    "Post := pyramid scale(max(1, abs(-2), sqrt(floor(4.5))), min(1, 2), randint(1, 2)) and wedge\nnode "    \
    "Mark\n"

static inline const char *write_scratch_text(const char *name, const char *text) {
    return write_scratch(name, text, strlen(text));
}

static inline DioGrammar *parse_grammar(const char *text, DioDiagnostics *diagnostics) {
    return dio_grammar_parse(scratch_path("main.grammar"), text, strlen(text), diagnostics);
}

static inline DioGrammar *parse_sound_grammar(const char *text) {
    DioDiagnostics *diagnostics = dio_diagnostics_create();
    DioGrammar *grammar = parse_grammar(text, diagnostics);
    if (!grammar)
        FAIL("%s\n%u: %s", text, dio_diagnostics_get(diagnostics, 0)->line,
             dio_diagnostics_get(diagnostics, 0)->message);
    dio_diagnostics_destroy(diagnostics);
    return grammar;
}

static inline const char *last_part(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static inline void expect_same_blocks(const DioCity *a, const DioCity *b,
                                      bool (*get)(const DioCity *, size_t, DioBlock *)) {
    DioBlock first = DIO_BLOCK_RESULT;
    DioBlock second = DIO_BLOCK_RESULT;
    size_t count = 0;
    for (; get(a, count, &first); count++) {
        assert_true(get(b, count, &second));
        assert_memory_equal(first.frame, second.frame, sizeof first.frame);
        assert_int_equal(first.color, second.color);
        assert_string_equal(first.symbol, second.symbol);
        assert_string_equal(last_part(first.shape), last_part(second.shape));
    }
    assert_false(get(b, count, &second));
}

/* Destroys the second grammar, and gives the count of shapes. */
static inline size_t expect_same_city(DioGrammar *grammar, DioGrammar *other) {
    REQUIRE(grammar && other);
    DioCity *a = dio_grammar_build(grammar, DIO_GROW_OPTIONS(.max_attempts = 50000), NULL);
    DioCity *b = dio_grammar_build(other, DIO_GROW_OPTIONS(.max_attempts = 50000), NULL);
    REQUIRE(a && b);
    assert_int_equal(dio_city_attempts(a), dio_city_attempts(b));
    expect_same_blocks(a, b, dio_city_shape);
    expect_same_blocks(a, b, dio_city_marker);
    size_t count = dio_city_shape_count(a);
    dio_city_destroy(a);
    dio_city_destroy(b);
    dio_grammar_destroy(other);
    return count;
}

#endif
