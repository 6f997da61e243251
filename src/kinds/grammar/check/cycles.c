#include "base/graph.h"
#include "kinds/grammar/check/graph.h"

static bool find_sets(DioRuleGraph *graph, const bool *kept, uint32_t *sets, uint32_t *finished) {
    DioEdge *edges = DIO_NEW(&graph->arena, DioEdge, graph->edges.count);
    size_t count = 0;
    for (uint32_t i = 0; edges && i < graph->vertices.count; i++)
        for (uint32_t j = graph->vertices.items[i].first_edge; j < graph->vertices.items[i].end_edge; j++)
            if (kept[j]) edges[count++] = (DioEdge){i, (uint32_t)graph->edges.items[j].target};
    return edges && dio_find_components((uint32_t)graph->vertices.count, edges, count, sets, finished);
}

/* Says whether any edge is left. */
static bool keep_edges_within(const DioRuleGraph *graph, DioRuleCycle cycle, const uint32_t *sets,
                              bool *kept) {
    bool has_edge = false;
    for (uint32_t i = 0; i < cycle.count; i++) {
        const DioRuleVertex *vertex = &graph->vertices.items[cycle.members[i]];
        for (uint32_t j = vertex->first_edge; j < vertex->end_edge; j++) {
            kept[j] = kept[j] && sets[graph->edges.items[j].target] == sets[cycle.members[i]];
            has_edge |= kept[j];
        }
    }
    return has_edge;
}

void dio_each_rule_cycle(DioRuleGraph *graph, bool *kept, DioCycleVisitor *visit, void *context) {
    size_t count = graph->vertices.count;
    uint32_t *sets = DIO_NEW(&graph->arena, uint32_t, count);
    uint32_t *finished = DIO_NEW(&graph->arena, uint32_t, count);
    uint32_t *members = DIO_NEW(&graph->arena, uint32_t, count); /* set by set */
    uint32_t *starts = DIO_NEW(&graph->arena, uint32_t, count + 1);
    if (!sets || !finished || !members || !starts || !find_sets(graph, kept, sets, finished)) {
        graph->arena.failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) starts[sets[i]]++;
    for (size_t i = 1; i <= count; i++) starts[i] += starts[i - 1];
    for (size_t i = count; i-- > 0;) members[--starts[sets[finished[i]]]] = finished[i];
    for (size_t i = 0; i < count && !graph->arena.failed; i++) {
        DioRuleCycle cycle = {members + starts[i], starts[i + 1] - starts[i], kept};
        if (keep_edges_within(graph, cycle, sets, kept)) visit(graph, cycle, context);
    }
}
