/* Cycles that cannot end, and cycles that may well not. */
#include "kinds/grammar/check/graph.h"

enum { MOST_NAMED = 6, MOST_SWEEPS = 200 };

static const DioSymbol *first_symbol(const DioRuleGraph *graph, DioRuleCycle cycle, bool solid) {
    uint32_t first = UINT32_MAX;
    for (uint32_t i = 0; i < cycle.count; i++)
        if (cycle.members[i] < first && (!solid || graph->vertices.items[cycle.members[i]].is_solid))
            first = cycle.members[i];
    return first == UINT32_MAX ? NULL : graph->vertices.items[first].owner;
}

static void mention_others(const DioRuleGraph *graph, DioRuleCycle cycle, const DioSymbol *subject,
                           DioReporter *reporter) {
    uint32_t named = 0;
    for (uint32_t i = cycle.count; i-- > 0 && named <= MOST_NAMED;) {
        const DioSymbol *symbol = graph->vertices.items[cycle.members[i]].owner;
        if (cycle.members[i] >= graph->grammar->symbols.count || symbol == subject) continue;
        dio_add_to_message(reporter, "%s%s", named ? ", " : "; the cycle runs through ",
                           named < MOST_NAMED ? symbol->name : "...");
        named++;
    }
}

/* A vertex can finish if it can stop or be refused, or if the first successors of one of its options all can.
 */
typedef struct Endings {
    bool *finishes;
    uint32_t *queue, queued;
    uint32_t *awaited;          /* by each option */
    uint32_t *last_in, *before; /* lists of the edges that lead to each vertex, counted from 1 */
} Endings;

static bool always_follows(const DioRuleGraph *graph, const DioRuleEdge *edge) {
    return edge->target != DIO_NONE && !edge->is_fallback &&
           graph->options.items[edge->option].eligibility == DIO_ELIGIBLE;
}

static void mark_finishing(Endings *endings, uint32_t vertex) {
    if (!endings->finishes[vertex]) endings->queue[endings->queued++] = vertex;
    endings->finishes[vertex] = true;
}

static void find_endings(const DioRuleGraph *graph, Endings *endings) {
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        const DioRuleEdge *edge = &graph->edges.items[i];
        if (!always_follows(graph, edge)) continue;
        endings->awaited[edge->option]++;
        endings->before[i] = endings->last_in[edge->target];
        endings->last_in[edge->target] = i + 1;
    }
    for (uint32_t i = 0; i < graph->vertices.count; i++) {
        const DioRuleVertex *vertex = &graph->vertices.items[i];
        if (vertex->can_stop || vertex->has_limit || vertex->is_solid) mark_finishing(endings, i);
    }
    for (uint32_t i = 0; i < graph->options.count; i++)
        if (dio_may_be_taken(&graph->options.items[i]) && !endings->awaited[i])
            mark_finishing(endings, graph->options.items[i].vertex);
    while (endings->queued) {
        for (uint32_t in = endings->last_in[endings->queue[--endings->queued]]; in;
             in = endings->before[in - 1]) {
            uint32_t option = graph->edges.items[in - 1].option;
            if (--endings->awaited[option] == 0) mark_finishing(endings, graph->options.items[option].vertex);
        }
    }
}

static void report_endless(DioRuleGraph *graph, DioRuleCycle cycle, void *reporter) {
    const DioSymbol *symbol = first_symbol(graph, cycle, false);
    if (!dio_grammar_error(reporter, "never-finishes", symbol->where,
                           "\"%s\" can never finish: every option leads back into a cycle", symbol->name))
        return;
    mention_others(graph, cycle, symbol, reporter);
    dio_set_fix(reporter, "add an option that ends, an \"if\", or a node with \"limit\" or \"solid\"");
}

bool dio_check_endings(DioRuleGraph *graph, DioReporter *reporter) {
    DioArena *arena = &graph->arena;
    size_t errors = reporter->error_count;
    Endings endings = {.finishes = DIO_NEW(arena, bool, graph->vertices.count),
                       .queue = DIO_NEW(arena, uint32_t, graph->vertices.count),
                       .awaited = DIO_NEW(arena, uint32_t, graph->options.count),
                       .last_in = DIO_NEW(arena, uint32_t, graph->vertices.count),
                       .before = DIO_NEW(arena, uint32_t, graph->edges.count)};
    bool *kept = DIO_NEW(arena, bool, graph->edges.count);
    if (arena->failed) return false;
    find_endings(graph, &endings);
    for (size_t i = 0; i < graph->edges.count; i++)
        kept[i] =
            always_follows(graph, &graph->edges.items[i]) && !endings.finishes[graph->edges.items[i].target];
    dio_each_rule_cycle(graph, kept, report_endless, reporter);
    return reporter->error_count == errors;
}

typedef struct Brood {
    double before, after; /* how many it stands for, around one sweep */
    bool is_swept, closes_cycle, is_reported;
} Brood;

typedef struct Growth {
    DioReporter *reporter;
    Brood *broods;
    bool through_solids;
} Growth;

static void sweep(const DioRuleGraph *graph, DioRuleCycle cycle, Brood *broods) {
    for (uint32_t i = 0; i < cycle.count; i++) broods[cycle.members[i]].is_swept = false;
    for (uint32_t i = 0; i < cycle.count; i++) {
        const DioRuleVertex *vertex = &graph->vertices.items[cycle.members[i]];
        double sum = 0;
        for (uint32_t j = vertex->first_edge; j < vertex->end_edge; j++) {
            if (!cycle.kept[j]) continue;
            Brood *child = &broods[graph->edges.items[j].target];
            child->closes_cycle |= !child->is_swept;
            sum += graph->options.items[graph->edges.items[j].option].least_chance *
                   (child->is_swept ? child->after : child->before);
        }
        broods[cycle.members[i]].after = dio_min(sum, 1e100);
        broods[cycle.members[i]].is_swept = true;
    }
}

/* Whether the matrix of mean offspring has a spectral radius of 1 or more. A Gauss-Seidel sweep has the same
 * answer and goes right round a cycle at once; it is settled when all that close a cycle grow, or all shrink.
 */
static bool sustains_itself(const DioRuleGraph *graph, DioRuleCycle cycle, Brood *broods) {
    for (uint32_t i = 0; i < cycle.count; i++)
        broods[cycle.members[i]] = (Brood){.before = 1, .is_reported = broods[cycle.members[i]].is_reported};
    for (int round = 0; round < MOST_SWEEPS; round++) {
        sweep(graph, cycle, broods);
        bool grows = false;
        bool shrinks = false;
        double largest = 0;
        for (uint32_t i = 0; i < cycle.count; i++) {
            Brood *brood = &broods[cycle.members[i]];
            if (!brood->closes_cycle) continue;
            *(brood->after >= brood->before * (1 - 1e-9) ? &grows : &shrinks) = true;
            brood->before += brood->after; /* which stills any swing */
            largest = dio_max(largest, brood->before);
        }
        if (grows != shrinks) return grows;
        for (uint32_t i = 0; i < cycle.count; i++) broods[cycle.members[i]].before /= largest;
    }
    return false;
}

static void review_cycle(DioRuleGraph *graph, DioRuleCycle cycle, void *context) {
    Growth *growth = context;
    const DioSymbol *symbol = first_symbol(graph, cycle, growth->through_solids);
    for (uint32_t i = 0; i < cycle.count; i++)
        if (growth->broods[cycle.members[i]].is_reported) return;
    if (!symbol || !sustains_itself(graph, cycle, growth->broods)) return;
    growth->broods[cycle.members[0]].is_reported = true;
    if (growth->through_solids) {
        dio_grammar_warning(growth->reporter, "no-bounds", symbol->where,
                            "only a collision stops \"%s\" from growing for ever, and there are no bounds",
                            symbol->name);
        dio_set_fix(growth->reporter, "add bounds(x0, y0, z0, x1, y1, z1), or a \"limit\"");
    } else {
        dio_grammar_warning(
            growth->reporter, "may-not-finish", symbol->where,
            "on average each \"%s\" leads to one more or several, so it may grow until the budget is spent",
            symbol->name);
        dio_set_fix(growth->reporter, "give more weight to the options that end, or add a \"limit\"");
    }
    mention_others(graph, cycle, symbol, growth->reporter);
}

void dio_review_growth(DioRuleGraph *graph, bool has_bounds, DioReporter *reporter) {
    Growth growth = {reporter, DIO_NEW(&graph->arena, Brood, graph->vertices.count)};
    bool *kept = DIO_NEW(&graph->arena, bool, graph->edges.count);
    for (int pass = 0; pass < (has_bounds ? 1 : 2) && !graph->arena.failed; pass++) {
        growth.through_solids = pass == 1;
        for (size_t i = 0; i < graph->edges.count; i++) {
            const DioRuleEdge *edge = &graph->edges.items[i];
            const DioRuleVertex *target =
                always_follows(graph, edge) ? &graph->vertices.items[edge->target] : NULL;
            kept[i] = target && !target->has_limit && (growth.through_solids || !target->is_solid) &&
                      graph->options.items[edge->option].least_chance > 0;
        }
        dio_each_rule_cycle(graph, kept, review_cycle, &growth);
    }
}
