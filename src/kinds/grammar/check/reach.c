/* What the start never reaches. An option counts even if it is never eligible, as that has its own warning.
 */
#include "kinds/grammar/check/graph.h"

static void use_term(bool *used, const DioTerm *term) {
    if (!term) return;
    if (term->type == DIO_TERM_CONSTANT) used[term->index] = true;
    for (uint32_t i = 0; i < term->count; i++) use_term(used, &term->operands[i]);
}

static void use_terms(bool *used, DioTerms terms) {
    for (uint32_t i = 0; i < terms.count; i++) use_term(used, &terms.items[i]);
}

static void use_successor(bool *used, const DioNext *next) {
    use_terms(used, next->arguments);
    for (uint32_t i = 0; i < next->modifier_count; i++) use_terms(used, next->modifiers[i].arguments);
}

static void use_node(bool *used, const DioSymbol *symbol) {
    for (uint32_t i = 0; i < symbol->shape_count; i++) use_successor(used, &symbol->shapes[i]);
    use_terms(used, symbol->solid);
    use_term(used, symbol->limit);
}

static void walk_from_start(const DioRuleGraph *graph, uint32_t *waiting, bool *reached, bool *used) {
    size_t symbol_count = graph->grammar->symbols.count;
    waiting[0] = (uint32_t)symbol_count;
    for (size_t count = 1; count > 0;) {
        uint32_t index = waiting[--count];
        const DioRuleVertex *vertex = &graph->vertices.items[index];
        if (index < symbol_count) use_node(used, vertex->owner);
        for (uint32_t i = 0; i < vertex->choice.count; i++) {
            use_term(used, vertex->choice.options[i].weight);
            use_term(used, vertex->choice.options[i].condition);
        }
        for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++) {
            const DioRuleEdge *edge = &graph->edges.items[i];
            use_successor(used, edge->next);
            if (edge->target == DIO_NONE || reached[edge->target]) continue;
            reached[edge->target] = true;
            waiting[count++] = (uint32_t)edge->target;
        }
    }
}

void dio_review_reach(DioRuleGraph *graph, DioReporter *reporter) {
    const DioGrammar *grammar = graph->grammar;
    uint32_t *waiting = DIO_NEW(&graph->arena, uint32_t, graph->vertices.count);
    bool *reached = DIO_NEW(&graph->arena, bool, graph->vertices.count);
    bool *used = DIO_NEW(&graph->arena, bool, grammar->constants.count);
    if (graph->arena.failed) return;
    walk_from_start(graph, waiting, reached, used);
    use_term(used, grammar->budget);
    use_terms(used, grammar->bounds);
    for (size_t i = grammar->constants.count; i-- > 0;)
        if (used[i]) use_term(used, &grammar->constants.items[i].value);
    for (size_t i = 0; i < grammar->constants.count; i++) {
        const DioConstant *constant = &grammar->constants.items[i];
        if (!used[i] && !dio_is_included(constant->where))
            dio_grammar_warning(reporter, "unused-constant", constant->where,
                                "nothing that grows uses the constant \"%s\"", constant->name);
    }
    for (size_t i = 0; i < grammar->symbols.count; i++) {
        const DioSymbol *symbol = &grammar->symbols.items[i];
        if (!reached[i] && !dio_is_included(symbol->where))
            dio_grammar_warning(reporter, "unused-symbol", symbol->where, "the start never leads to \"%s\"",
                                symbol->name);
    }
}
