#include "kinds/grammar/check/graph.h"

#include <stdlib.h>

static bool is_by_chance(const DioRuleGraph *graph, const DioTerm *term) {
    if (term->type == DIO_TERM_CONSTANT) return graph->by_chance[term->index];
    bool by_chance = term->type >= DIO_TERM_RAND && term->type <= DIO_TERM_PICK;
    for (uint32_t i = 0; !by_chance && i < term->count; i++)
        by_chance = is_by_chance(graph, &term->operands[i]);
    return by_chance;
}

/* A term that is absent is 1. One that another seed would change is not known. */
static bool is_known(const DioRuleGraph *graph, const DioTerm *term, double *value) {
    *value = term ? term->number : 1;
    if (!term || term->type == DIO_TERM_NUMBER) return true;
    return graph->by_chance && !is_by_chance(graph, term) &&
           dio_term_is_fixed(term, graph->constants, value) && isfinite(*value);
}

/* What is known of the plain options of a choice, or of those marked `otherwise`. */
typedef struct Tier {
    double most_weight;
    bool one_is_sure;
} Tier;

/* For now, the option's `least_chance` is its weight. */
static void weigh(const DioRuleGraph *graph, DioRuleOption *option, Tier *tier) {
    double weight = 0;
    double condition = 0;
    bool has_weight = is_known(graph, option->written->weight, &weight) && weight >= 0;
    bool has_condition = is_known(graph, option->written->condition, &condition);
    option->eligibility = has_condition && condition == 0             ? DIO_NEVER_TRUE
                          : has_weight && weight == 0                 ? DIO_WEIGHTLESS
                          : has_weight && !option->written->condition ? DIO_ELIGIBLE
                                                                      : DIO_GUARDED;
    if (!dio_may_be_taken(option)) return;
    option->least_chance = weight;
    tier->most_weight += has_weight ? weight : HUGE_VAL;
    tier->one_is_sure |= has_weight && has_condition;
}

static void weigh_options(DioRuleGraph *graph, DioRuleVertex *vertex, size_t first) {
    Tier tiers[2] = {{0}};
    for (size_t i = first; i < graph->options.count; i++)
        weigh(graph, &graph->options.items[i], &tiers[graph->options.items[i].written->otherwise]);
    vertex->can_stop = tiers[0].most_weight + tiers[1].most_weight == 0;
    for (size_t i = first; i < graph->options.count; i++) {
        DioRuleOption *option = &graph->options.items[i];
        bool otherwise = option->written->otherwise;
        if (otherwise && dio_may_be_taken(option) && tiers[0].most_weight > 0)
            option->eligibility = tiers[0].one_is_sure ? DIO_OVERSHADOWED : DIO_GUARDED;
        option->least_chance =
            option->eligibility == DIO_ELIGIBLE ? option->least_chance / tiers[otherwise].most_weight : 0;
        vertex->can_stop |= option->eligibility == DIO_GUARDED;
    }
}

static void add_edge(DioRuleGraph *graph, const DioSymbol *owner, const DioNext *next, bool is_fallback) {
    DioRuleEdge edge = {next, (uint32_t)graph->options.count - 1, DIO_NONE, is_fallback};
    if (next->type == DIO_NEXT_SYMBOL) edge.target = (int32_t)next->index;
    if (next->type == DIO_NEXT_GROUP) {
        edge.target = (int32_t)graph->vertices.count;
        graph->arena.failed |= !DIO_APPEND(graph->vertices, (DioRuleVertex){next->group, owner});
    }
    graph->arena.failed |= !DIO_APPEND(graph->edges, edge);
}

static void expand(DioRuleGraph *graph, uint32_t index) {
    DioRuleVertex vertex = graph->vertices.items[index];
    size_t first = graph->options.count;
    vertex.first_edge = (uint32_t)graph->edges.count;
    for (uint32_t i = 0; i < vertex.choice.count && !graph->arena.failed; i++) {
        const DioAlternative *option = &vertex.choice.options[i];
        graph->arena.failed |= !DIO_APPEND(graph->options, (DioRuleOption){option, index});
        for (const DioChain *chain = option->chains; chain < option->chains + option->count; chain++)
            for (uint32_t j = 0; j < chain->count; j++)
                add_edge(graph, vertex.owner, &chain->successors[j], j > 0);
    }
    vertex.end_edge = (uint32_t)graph->edges.count;
    weigh_options(graph, &vertex, first);
    graph->vertices.items[index] = vertex;
}

static DioChoice choice_of_start(DioRuleGraph *graph) {
    DioChain *chain = DIO_NEW(&graph->arena, DioChain, 1);
    DioAlternative *option = DIO_NEW(&graph->arena, DioAlternative, 1);
    if (!chain || !option || !graph->grammar->start) return (DioChoice){0};
    *chain = (DioChain){graph->grammar->start, 1};
    *option = (DioAlternative){chain, 1};
    return (DioChoice){option, 1};
}

bool dio_rule_graph_make(DioRuleGraph *graph, const DioGrammar *grammar, bool has_values,
                         const double *constants) {
    *graph = (DioRuleGraph){grammar, constants};
    if (has_values) graph->by_chance = DIO_NEW(&graph->arena, bool, grammar->constants.count + 1);
    for (size_t i = 0; graph->by_chance && i < grammar->constants.count; i++)
        graph->by_chance[i] = is_by_chance(graph, &grammar->constants.items[i].value);
    for (size_t i = 0; i < grammar->symbols.count; i++) {
        const DioSymbol *symbol = &grammar->symbols.items[i];
        DioRuleVertex vertex = {symbol->rules, symbol, .has_limit = symbol->limit != NULL,
                                .is_solid = symbol->is_solid};
        if (dio_name_is_lost(grammar, symbol->name)) vertex.choice = (DioChoice){0};
        graph->arena.failed |= !DIO_APPEND(graph->vertices, vertex);
    }
    DioRuleVertex start = {choice_of_start(graph)};
    graph->arena.failed |= !DIO_APPEND(graph->vertices, start);
    for (uint32_t i = 0; i < graph->vertices.count && !graph->arena.failed; i++) expand(graph, i);
    return !graph->arena.failed;
}

bool dio_rule_graph_release(DioRuleGraph *graph) {
    bool had_memory = !graph->arena.failed;
    free(graph->vertices.items);
    free(graph->options.items);
    free(graph->edges.items);
    dio_arena_release(&graph->arena);
    return had_memory;
}
