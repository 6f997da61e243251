/* Builds a grammar of roads and houses by calls, prints it as text, and grows it. */
#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

static void add_roads(DioGrammar *grammar, DioDiagnostics *problems) {
    const DioSuccessor *asphalt =
        DIO_SUCCESSOR(.symbol = "box scale(1, 0.1, 1)", .color = DIO_NUMBER(0x4A4D52));
    dio_grammar_node(grammar, "Road(ahead)", problems);
    dio_grammar_set_node(grammar, "Road", DIO_NODE_PLAN(.shapes = &asphalt, .shape_count = 1, .solid = true),
                         problems);

    const DioSuccessor *onwards = DIO_SUCCESSOR(.symbol = "Road(ahead - 1)", .at = {DIO_NUMBER(1)});
    const DioSuccessor *left = DIO_SUCCESSOR(.symbol = "Lot turn(90)", .at = {DIO_NUMBER(1)});
    const DioSuccessor *right = DIO_SUCCESSOR(.symbol = "Lot turn(-90)", .at = {DIO_NUMBER(1)});
    dio_grammar_and(grammar, "Road(ahead)", DIO_SUCCESSORS(onwards, left, right),
                    DIO_ODDS(.condition = DIO_FORMULA("ahead > 0")), problems);

    const DioSuccessor *exits[3];
    DioSuccessor streets[3];
    for (int i = 0; i < 3; i++) {
        streets[i] = *DIO_SUCCESSOR(.symbol = "Street", .turn = DIO_NUMBER(90.0 * (i - 1)));
        exits[i] = &streets[i];
    }
    dio_grammar_and(grammar, "Road(ahead)", exits, 3, DIO_ODDS(.otherwise = true), problems);
    dio_grammar_and(grammar, "Street",
                    DIO_SUCCESSORS(DIO_SUCCESSOR(.symbol = "Road(3)", .at = {DIO_NUMBER(1)})), NULL,
                    problems);
}

static void add_houses(DioGrammar *grammar, DioDiagnostics *problems) {
    /* A lot waits until every road has its place. */
    dio_grammar_node(grammar, "Lot", problems);
    dio_grammar_set_node(grammar, "Lot", DIO_NODE_PLAN(.size = {[1] = DIO_NUMBER(0.1)}, .stage = 1),
                         problems);
    const DioSuccessor *house = DIO_SUCCESSOR(.symbol = "Storey", .scale = {DIO_NUMBER(0.8)},
                                              .color = DIO_FORMULA("pick(0xF0E2C0, 0xC98F6B)"));
    dio_grammar_and(grammar, "Lot", &house, 1, NULL, problems);

    const DioSuccessor *walls = DIO_SUCCESSOR(.symbol = "box");
    const DioSuccessor *roof = DIO_SUCCESSOR(.symbol = "wedge at(0, 1, 0) scale(1, 0.5, 1) color(0x9C3B2A)");
    const DioSuccessor *upstairs =
        DIO_SUCCESSOR(.symbol = "Storey", .at = {[1] = DIO_NUMBER(1)}, .fallback = roof);
    dio_grammar_or(grammar, "Storey", DIO_SUCCESSORS(upstairs, roof), (const double[]){2, 1}, problems);
    dio_grammar_set_node(grammar, "Storey",
                         DIO_NODE_PLAN(.shapes = &walls, .shape_count = 1, .limit = DIO_NUMBER(4)), problems);
}

int main(void) {
    DioDiagnostics *problems = dio_diagnostics_create();
    if (!problems) return 1;
    DioGrammar *grammar = dio_grammar_create();
    add_roads(grammar, problems);
    add_houses(grammar, problems);
    const DioGrammarSettings *settings =
        DIO_GRAMMAR_SETTINGS(.seed = 7, .start = DIO_SUCCESSOR(.symbol = "Road(0)"),
                             .bounds = {DIO_NUMBER(-8.5), DIO_NUMBER(0), DIO_NUMBER(-8.5), DIO_NUMBER(8.5),
                                        DIO_NUMBER(10), DIO_NUMBER(8.5)});
    dio_grammar_set(grammar, settings, problems);

    DioCity *city = dio_grammar_build(grammar, NULL, problems);
    char *text = city ? dio_grammar_print(grammar, NULL, problems) : NULL;
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++)
        fprintf(stderr, "%s\n", dio_diagnostics_get(problems, i)->message);
    if (text) puts(text);
    for (size_t i = 0; text && dio_city_count(city, i); i++)
        printf("# %s: %llu\n", dio_city_count(city, i)->symbol,
               (unsigned long long)dio_city_count(city, i)->placed);

    int status = text ? 0 : 1;
    free(text);
    dio_city_destroy(city);
    dio_grammar_destroy(grammar);
    dio_diagnostics_destroy(problems);
    return status;
}
