/* Growing grammars: order, chance, collision, and what stops it. */
#include "support/testing.h"

#include "base/space.h"
#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

typedef struct Grown {
    DioGrammar *grammar;
    DioCity *city;
    DioDiagnostics *found;
} Grown;

static Grown try_growing(const char *text, const DioGrowOptions *options) {
    Grown grown = {.found = dio_diagnostics_create()};
    grown.grammar = dio_grammar_parse("a.grammar", text, strlen(text), grown.found);
    if (!grown.grammar) FAIL("%s\n%s", text, dio_diagnostics_get(grown.found, 0)->message);
    grown.city = dio_grammar_build(grown.grammar, options, grown.found);
    return grown;
}

static Grown grow(const char *text, const DioGrowOptions *options) {
    Grown grown = try_growing(text, options);
    if (!grown.city || dio_city_is_partial(grown.city))
        FAIL("%s\n%s", text, dio_diagnostics_get(grown.found, 0)->message);
    return grown;
}

static void release(Grown grown) {
    dio_city_destroy(grown.city);
    dio_grammar_destroy(grown.grammar);
    dio_diagnostics_destroy(grown.found);
}

static DioSymbolCount count_of(const DioCity *city, const char *symbol) {
    for (size_t i = 0; dio_city_count(city, i); i++)
        if (strcmp(dio_city_count(city, i)->symbol, symbol) == 0) return *dio_city_count(city, i);
    FAIL("no symbol %s", symbol);
}

static DioBlock shape_of(const DioCity *city, size_t index) {
    DioBlock block = DIO_BLOCK_RESULT;
    REQUIRE(dio_city_shape(city, index, &block));
    return block;
}

static size_t shapes_grown(const char *text) {
    Grown grown = grow(text, NULL);
    size_t count = dio_city_shape_count(grown.city);
    release(grown);
    return count;
}

static void expect_counts(const DioCity *city, uint64_t attempts, size_t shapes, const char *const *symbols,
                          const uint64_t *placed) {
    assert_int_equal(dio_city_attempts(city), attempts);
    assert_int_equal(dio_city_shape_count(city), shapes);
    for (size_t i = 0; symbols[i]; i++) assert_int_equal(count_of(city, symbols[i]).placed, placed[i]);
}

/* A path under the folder of other people's files; NULL, after a report, if it is not there. */
static const char *sample(const char *name, char path[512]) {
    snprintf(path, 512, "%s/%s", getenv("DIORAMA_DATA") ? getenv("DIORAMA_DATA") : "../shared/data", name);
    if (access(path, R_OK) == 0) return path;
    print_message("Skipped: there is no %s\n", path);
    return NULL;
}

TEST(the_sample_town_has_its_published_counts) {
    char path[512];
    static char page[1 << 16];
    FILE *file = sample("../spec/grammar.md", path) ? fopen(path, "rb") : NULL;
    if (!file) return;
    REQUIRE(fread(page, 1, sizeof page - 1, file) > 0 && fclose(file) == 0);
    char *text = strstr(page, "```\n") + 4;
    *strstr(text, "```") = '\0';
    Grown town = grow(text, NULL);
    expect_counts(town.city, 5075, 2592, (const char *const[]){"Road", "House", "Floor", "Tree", NULL},
                  (uint64_t[]){456, 445, 628, 173});
    assert_int_equal(dio_diagnostics_count(town.found), 0);
    release(town);
}

TEST(the_sample_city_has_its_published_counts) {
    static const char *const symbols[] = {"Road", "HouseLot", "TowerLot", "SlabLot", "Park", NULL};
    char path[512];
    if (!sample("grammar/kenney-city.grammar", path)) return;
    DioGrammar *grammar = dio_grammar_load(path, NULL);
    DioCity *small = dio_grammar_build(grammar, NULL, NULL);
    DioCity *large = dio_grammar_build(
        grammar, DIO_GROW_OPTIONS(.defines = (const char *const[]){"size=150", NULL}), NULL);
    REQUIRE(small && large);
    expect_counts(small, 27897, 6342, symbols, (uint64_t[]){536, 580, 15, 11, 1359});
    expect_counts(large, 246342, 57098, symbols, (uint64_t[]){5096, 5674, 101, 128, 10859});
    dio_city_destroy(small);
    dio_city_destroy(large);
    dio_grammar_destroy(grammar);
}

static double slope(double x, double z, void *user) {
    (void)user;
    return x / 2 + z;
}

TEST(modifiers_act_in_turn_and_right_angles_are_exact) {
    static const double frames[][12] = {
        {0, 0, -1, 0, 1, 0, 1, 0, 0, 0, 0, -1}, {0, 1, 0, -1, 0, 0, 0, 0, 1, 1, 0, 0},
        {1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0},  {-2, 0, 0, 0, 3, 0, 0, 0, 4, -2, 3, 4},
        {1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 5, 3},   {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 7, 0}};
    Grown grown = grow(
        "A := box turn(90) at(1, 0, 0) and box at(1, 0, 0) pitch(-630) and box roll(360090) and\n"
        "  box scale(-2, 3, 4) at(1, 1, 1) and box at(4, 99, 3) snap and box at(0, ground(2, 6), 0) and\n"
        "  box turn(30) color(rgb(1, 0.5, -1))",
        DIO_GROW_OPTIONS(.ground = slope));
    for (size_t i = 0; i < DIO_COUNT(frames); i++)
        assert_memory_equal(shape_of(grown.city, i).frame, frames[i], sizeof frames[i]);
    assert_near(shape_of(grown.city, 6).frame[0], sqrt(3) / 2, 1e-7);
    assert_near(shape_of(grown.city, 6).frame[2], -0.5, 0);
    assert_int_equal(shape_of(grown.city, 6).color, 0xFF8000);
    release(grown);
}

TEST(boxes_collide_as_they_are_and_not_as_their_hulls) {
#define PAIR(first, second) "A := B " first " and B " second "\nnode B = box solid"
    assert_int_equal(shapes_grown(PAIR("", "at(1, 0, 0)")), 2);
    assert_int_equal(shapes_grown(PAIR("", "at(0.99991, 0, 0)")), 2);
    assert_int_equal(shapes_grown(PAIR("", "at(0.99989, 0, 0)")), 1);
    assert_int_equal(shapes_grown(PAIR("", "at(0, 1, 0) scale(9, 1, 9)")), 2);
    assert_int_equal(shapes_grown(PAIR("", "at(0.9, 0, 0.9) turn(45)")), 2);
    assert_int_equal(shapes_grown(PAIR("", "at(0.8, 0, 0.8) turn(45)")), 1);
    assert_int_equal(shapes_grown(PAIR("scale(1000)", "at(0, 5, 0) scale(0.00001)")), 1);
    assert_int_equal(shapes_grown(PAIR("at(0, 5, 0) scale(0.00001)", "scale(1000)")), 1);
    /* Two bars that cross edge over edge, where no face's normal parts them. */
    assert_int_equal(shapes_grown(PAIR("roll(45) scale(9, 1, 1) at(0, -0.5, 0)",
                                       "at(0, 1.42, 0) pitch(45) scale(1, 1, 9) at(0, -0.5, 0)")),
                     2);
    assert_int_equal(shapes_grown(PAIR("roll(45) scale(9, 1, 1) at(0, -0.5, 0)",
                                       "at(0, 1.41, 0) pitch(45) scale(1, 1, 9) at(0, -0.5, 0)")),
                     1);
    assert_int_equal(
        shapes_grown(
            "A := B and B at(2.9, 0, 0) and B at(3, 0, 0)\nnode B = box and box at(pick(2, 2), 0, 0) solid"),
        4);
}

typedef struct Corners {
    DioVec3 at[8], edges[3];
} Corners;

static Corners corners_of(DioBlock block) {
    DioAffine frame;
    memcpy(&frame, block.frame, sizeof frame);
    Corners corners = {.edges = {frame.x, frame.y, frame.z}};
    for (int i = 0; i < 8; i++)
        corners.at[i] = dio_affine_point(&frame, (DioVec3){(i & 1) - 0.5, i >> 1 & 1, (i >> 2) - 0.5});
    return corners;
}

static double depth_of_overlap(const Corners *a, const Corners *b, double enough) {
    const DioVec3 edges[] = {a->edges[0], a->edges[1], a->edges[2], b->edges[0], b->edges[1], b->edges[2]};
    double least = HUGE_VAL;
    for (int i = 0; i < 36 && least > enough; i++) {
        DioVec3 axis = dio_cross3(dio_unit3(edges[i / 6]), dio_unit3(edges[i % 6]));
        if (i / 6 >= i % 6 || dio_length3(axis) < 1e-5) continue;
        double ranges[2][2] = {{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}};
        for (int j = 0; j < 16; j++) {
            double along = dio_dot3((j < 8 ? a : b)->at[j % 8], axis) / dio_length3(axis);
            ranges[j / 8][0] = fmin(ranges[j / 8][0], along);
            ranges[j / 8][1] = fmax(ranges[j / 8][1], along);
        }
        least = fmin(least, fmin(ranges[0][1] - ranges[1][0], ranges[1][1] - ranges[0][0]));
    }
    return least;
}

/* A refused box leaves a ghost in its place, so both kinds of answer can be checked. */
TEST(in_random_heaps_no_solids_overlap_all_are_in_bounds_and_none_is_refused_in_vain) {
    static const char *const places[] = {"at(rand(-9, 9), rand(-9, 9), rand(-9, 9))",
                                         "at(randint(-8, 8) / 2, randint(-2, 2), randint(-8, 8) / 2)"};
    static const char *const turns[] = {"", "turn(pick(0, 90, 45))",
                                        "turn(rand(0, 360)) pitch(rand(0, 90)) roll(rand(0, 90))"};
    static const char *const scales[] = {"", "scale(S, S, -S)", "scale(S, 1, 1) turn(30)",
                                         "scale(pick(0.01, 0.3, 1, 1, 2, 7))"};
    enum { TRIED = 200 };
    for (uint64_t seed = 0; seed < 24; seed++) {
        DioText text = {0};
        dio_text_print(&text,
                       "bounds(-9, -9, -9, 9, 9, 9)\nnode Heap limit %d\nHeap := (Solid else Ghost) %s %s ",
                       TRIED, places[seed % 2], turns[seed / 2 % 3]);
        for (const char *letter = scales[seed / 6]; *letter; letter++)
            dio_text_print(&text, "%.*s", *letter == 'S' ? INT16_MAX : 1,
                           *letter == 'S' ? "pick(0.003, 0.02, 0.1, 0.5, 3, 12)" : letter);
        dio_text_print(&text, " and Heap\nnode Solid = box solid\nnode Ghost = box\n");
        Grown grown = grow(text.bytes, DIO_GROW_OPTIONS(.has_seed = true, .seed = seed));
        Corners solids[TRIED];
        size_t count = 0;
        for (size_t i = 0; i < TRIED; i++) {
            Corners box = corners_of(shape_of(grown.city, i));
            double worst = -HUGE_VAL;
            for (int j = 0; j < 8; j++)
                worst = fmax(worst, fmax(fmax(fabs(box.at[j].x), fabs(box.at[j].y)), fabs(box.at[j].z)) - 9);
            for (size_t j = 0; j < count && worst < 1; j++)
                worst = fmax(worst, depth_of_overlap(&box, &solids[j], 0));
            bool placed = strcmp(shape_of(grown.city, i).symbol, "Solid") == 0;
            if (placed ? worst > 1.2e-4 : worst < 0.8e-4)
                FAIL("%s\nbox %zu, with seed %d, is wrong by %g", text.bytes, i, (int)seed, worst);
            if (placed) solids[count++] = box;
        }
        REQUIRE(count > 10 && count < TRIED);
        release(grown);
        dio_text_release(&text);
    }
}

TEST(choices_follow_their_weights) {
    Random random = {4};
    for (int round = 0; round < 10; round++) {
        const double draws = 20000;
        double weights[3] = {random_between(&random, 0.1, 5), random_between(&random, 0.1, 5), 1};
        DioText text = {0};
        dio_text_print(&text,
                       "node Row limit %g\nRow := (A weight %.17g | B weight %.17g%s | C%s) and Row\nnode "
                       "A\nnode B\nnode C\nnode D",
                       draws, weights[0], weights[1], round % 2 ? " + 0 * depth" : "",
                       round % 2 ? " | D weight 9 if depth < 0 | D otherwise" : "");
        Grown grown = grow(text.bytes, DIO_GROW_OPTIONS(.has_seed = true, .seed = (uint64_t)round));
        for (int i = 0; i < 3; i++) {
            double share = weights[i] / (weights[0] + weights[1] + 1);
            assert_near((double)count_of(grown.city, (const char *[]){"A", "B", "C"}[i]).placed,
                        draws * share, 4 * sqrt(draws * share * (1 - share)));
        }
        assert_int_equal(dio_city_marker_count(grown.city), draws);
        assert_int_equal(count_of(grown.city, "D").attempts, 0);
        release(grown);
        dio_text_release(&text);
    }
}

TEST(a_chain_a_million_deep_grows_whether_or_not_something_waits_at_each_link) {
    assert_int_equal(shapes_grown("node A = box solid limit 1000000\nA := A at(0, 1, 0)"), 1000000);
    Grown grown = grow("node A limit 1000000\nA := A and box at(depth, 0, 0)", NULL);
    assert_near(shape_of(grown.city, 0).frame[9], 999999, 0);
    assert_near(shape_of(grown.city, 999999).frame[9], 0, 0);
    release(grown);
}

TEST(a_host_sets_constants_the_seed_the_first_frame_and_the_bounds) {
    const char *text =
        "const a = 1\nconst b = a * 2\nconst c = rand(0, 1)\nseed 5\nbounds(-1, -1, -1, 1, 1, 1)\n"
        "start A at(b, 0, 0) color(a)\nnode A = box at(0, c, 0) solid(1, 1, 1)";
    Grown own = grow(text, DIO_GROW_OPTIONS(.bounds = (double[]){-9, -9, -9, 9, 9, 9}));
    Grown set =
        grow(text, DIO_GROW_OPTIONS(.defines = (const char *const[]){"a=7", "a=0x10", NULL}, .has_seed = true,
                                    .frame = (double[]){2, 0, 0, 0, 1, 0, 0, 0, 1, 100, 0, 0},
                                    .bounds = (double[]){0, -9, -9, 999, 9, 9}));
    assert_near(shape_of(own.city, 0).frame[9], 2, 0);
    assert_near(shape_of(set.city, 0).frame[9], 164, 0);
    assert_int_equal(shape_of(set.city, 0).color, 16);
    REQUIRE(shape_of(own.city, 0).frame[10] != shape_of(set.city, 0).frame[10]);
    release(own);
    release(set);
}

static bool add_step(const char *symbol, const char *file, uint32_t line, void *text) {
    dio_text_print(text, "%s %s:%u; ", symbol, file, line);
    return true;
}

TEST(a_shape_knows_the_rules_that_led_to_it) {
    Grown grown = grow("A := box and\n  (B | B)\nnode B limit 2\nB := B else\n  C\nnode C = cone",
                       DIO_GROW_OPTIONS(.keep_trails = true));
    DioText trail = {0};
    REQUIRE(dio_city_trail(grown.city, 1, add_step, &trail) &&
            !dio_city_trail(grown.city, 2, add_step, &trail));
    assert_string_equal(trail.bytes, "C a.grammar:5; B a.grammar:4; B a.grammar:2; A a.grammar:1; ");
    assert_string_equal(shape_of(grown.city, 1).shape, "cone");
    dio_text_release(&trail);
    release(grown);
}

/* Some diagnostic has this severity and these words, and marks that text; NULL for one with no place. */
static void expect(Grown grown, DioSeverity severity, const char *marked, const char *says) {
    for (size_t i = 0; i < dio_diagnostics_count(grown.found); i++) {
        const DioDiagnostic *found = dio_diagnostics_get(grown.found, i);
        if (found->severity != severity || !strstr(found->message, says)) continue;
        if (marked && strncmp(found->excerpt + found->mark_start, marked, strlen(marked)) != 0)
            FAIL("%s: marks %s", says, found->excerpt + found->mark_start);
        REQUIRE((severity == DIO_SEVERITY_WARNING) == (grown.city && !dio_city_is_partial(grown.city)));
        release(grown);
        return;
    }
    for (size_t i = 0; i < dio_diagnostics_count(grown.found); i++)
        print_error("%s\n", dio_diagnostics_get(grown.found, i)->message);
    FAIL("nothing says: %s", says);
}

static double bottomless(double x, double z, void *user) {
    (void)user;
    return x * z * NAN;
}

TEST(a_bad_value_while_growing_is_an_error_with_its_trail) {
#define LEADS(rule) try_growing("A := B(0)\nB(n) := C(n)\n" rule, NULL)
    expect(LEADS("C(n) := box at(1 / n, 0, 0)"), DIO_SEVERITY_ERROR, "1 / n",
           "not finite: it comes to infinity; in A > B > C");
    expect(LEADS("C(n) := box if sqrt(n - 1)"), DIO_SEVERITY_ERROR, "sqrt", "no number");
    expect(LEADS("C(n) := box if 1 % n"), DIO_SEVERITY_ERROR, "1 % n", "not finite");
    expect(LEADS("C(n) := box weight n - 2 | nil"), DIO_SEVERITY_ERROR, "n - 2",
           "negative: it comes to -2; in A > B > C");
    expect(LEADS("C(n) := box scale(1, n, 1)"), DIO_SEVERITY_ERROR, "scale", "by zero; in A > B > C");
    expect(LEADS("C(n) := box color(n - 1)"), DIO_SEVERITY_ERROR, "color", "this is -1");
    expect(LEADS("node C(n) solid(1, n, 1)"), DIO_SEVERITY_ERROR, "C(n)",
           "above 0, and one is 0; in A > B > C");
    expect(LEADS("node C(n) = box limit 99\nC(n) := C(n) scale(1e9)"), DIO_SEVERITY_ERROR, "C(n)",
           "too large");
    expect(try_growing("const a = 1 / 0\nA := box scale(a)", NULL), DIO_SEVERITY_ERROR, "1 / 0",
           "not finite");
    expect(try_growing("A := box snap", DIO_GROW_OPTIONS(.ground = bottomless)), DIO_SEVERITY_ERROR, "snap",
           "not finite");
    assert_int_equal(shapes_grown("A := box if depth == 0 || 1 / 0"), 1);
}

TEST(a_bad_option_is_an_error) {
#define WITH(...) try_growing("const size = 1\nA := box scale(size)", DIO_GROW_OPTIONS(__VA_ARGS__))
    expect(WITH(.defines = (const char *const[]){"Sise=2", NULL}), DIO_SEVERITY_ERROR, NULL,
           "did you mean \"size\"");
    expect(WITH(.defines = (const char *const[]){"size=2,5", NULL}), DIO_SEVERITY_ERROR, NULL, "NAME=NUMBER");
    expect(WITH(.defines = (const char *const[]){"size", NULL}), DIO_SEVERITY_ERROR, NULL, "NAME=NUMBER");
    expect(WITH(.frame = (double[12]){1}), DIO_SEVERITY_ERROR, NULL, "flat");
    expect(WITH(.bounds = (double[6]){0}), DIO_SEVERITY_ERROR, NULL, "empty");
}

TEST(growth_that_comes_to_nothing_is_a_warning) {
    expect(try_growing("A := nil", NULL), DIO_SEVERITY_WARNING, "A", "the result is empty");
    expect(try_growing("bounds(0, 0, 0, 9, 9, 9)\nstart A\nnode A = box solid", NULL), DIO_SEVERITY_WARNING,
           "A", "the start, \"A\", is refused, so nothing grows: 1 out of bounds");
    expect(try_growing("A := B and C and C\nnode B = box solid\nnode C = cone solid", NULL),
           DIO_SEVERITY_WARNING, "C", "\"C\" is refused every time: 2 in collision");
}

static bool cancel_late(uint64_t attempts, void *user) {
    (void)user;
    return attempts > 0;
}

TEST(a_grammar_that_never_ends_stops_at_a_limit_and_names_the_rule) {
#define ENDLESS "Town := Road\nRoad := Road at(1, 0, 0) and Post if x >= 0\nnode Post = box\n"
    Grown grown = try_growing("budget 7\nTown := Road\nRoad := box and Road at(1, 0, 0) if x >= 0", NULL);
    assert_int_equal(dio_city_attempts(grown.city), 7);
    assert_int_equal(dio_city_shape_count(grown.city), 3);
    expect(grown, DIO_SEVERITY_ERROR,
           "Road :=", "its budget of 7 attempts; the most tried: \"Road\" (3), \"Town\" (1); in Town > Road");
    assert_int_equal(shapes_grown("budget 3\nA := box and nil"), 1);
    expect(try_growing("budget 1e30\n" ENDLESS, DIO_GROW_OPTIONS(.max_attempts = 999)), DIO_SEVERITY_ERROR,
           "Road :=", "the limit of 999 attempts");
    expect(try_growing(ENDLESS, DIO_GROW_OPTIONS(.max_bytes = 1 << 20)), DIO_SEVERITY_ERROR,
           "Road :=", "bytes of working memory");
    expect(try_growing("node A solid(1, 1, 1)\nA := A at(1, 0, 0)", DIO_GROW_OPTIONS(.max_bytes = 1 << 20)),
           DIO_SEVERITY_ERROR, "A solid", "1048576 bytes");
    expect(try_growing("A := box and A if x >= 0", DIO_GROW_OPTIONS(.max_shapes = 50)), DIO_SEVERITY_ERROR,
           "A :=", "the limit of 50 shapes");
    expect(try_growing(ENDLESS, DIO_GROW_OPTIONS(.cancel = cancel_late)), DIO_SEVERITY_ERROR, "Road at",
           "cancelled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_sample_town_has_its_published_counts),
        CASE(the_sample_city_has_its_published_counts),
        CASE(modifiers_act_in_turn_and_right_angles_are_exact),
        CASE(boxes_collide_as_they_are_and_not_as_their_hulls),
        CASE(in_random_heaps_no_solids_overlap_all_are_in_bounds_and_none_is_refused_in_vain),
        CASE(choices_follow_their_weights),
        CASE(a_chain_a_million_deep_grows_whether_or_not_something_waits_at_each_link),
        CASE(a_host_sets_constants_the_seed_the_first_frame_and_the_bounds),
        CASE(a_shape_knows_the_rules_that_led_to_it),
        CASE(a_bad_value_while_growing_is_an_error_with_its_trail),
        CASE(a_bad_option_is_an_error),
        CASE(growth_that_comes_to_nothing_is_a_warning),
        CASE(a_grammar_that_never_ends_stops_at_a_limit_and_names_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
