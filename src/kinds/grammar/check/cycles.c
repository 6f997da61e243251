/* Tarjan's strongly connected components, on a stack of our own. */
#include "kinds/grammar/check/graph.h"

typedef struct Mark {
    uint32_t order, lowest; /* counted from 1 */
    uint32_t set;           /* the order of its set's root, once it has one */
    uint32_t next_edge;
} Mark;

typedef struct Search {
    DioRuleGraph *graph;
    bool *kept;
    DioCycleVisitor *visit;
    void *context;
    Mark *marks;
    uint32_t *path, *finished;
    uint32_t depth, finished_count, seen;
} Search;

static void enter(Search *search, uint32_t vertex) {
    search->seen++;
    search->marks[vertex] =
        (Mark){search->seen, search->seen, 0, search->graph->vertices.items[vertex].first_edge};
    search->path[search->depth++] = vertex;
}

static void close_set(Search *search, uint32_t root_order) {
    const DioRuleGraph *graph = search->graph;
    uint32_t end = search->finished_count;
    for (; search->finished_count > 0; search->finished_count--) {
        Mark *mark = &search->marks[search->finished[search->finished_count - 1]];
        if (mark->order < root_order) break;
        mark->set = root_order;
    }
    DioRuleCycle cycle = {search->finished + search->finished_count, end - search->finished_count,
                          search->kept};
    bool has_edge = false;
    for (uint32_t i = 0; i < cycle.count; i++) {
        const DioRuleVertex *vertex = &graph->vertices.items[cycle.members[i]];
        for (uint32_t j = vertex->first_edge; j < vertex->end_edge; j++) {
            search->kept[j] =
                search->kept[j] && search->marks[graph->edges.items[j].target].set == root_order;
            has_edge |= search->kept[j];
        }
    }
    if (has_edge) search->visit(search->graph, cycle, search->context);
}

static void step(Search *search) {
    uint32_t vertex = search->path[search->depth - 1];
    Mark *mark = &search->marks[vertex];
    for (; mark->next_edge < search->graph->vertices.items[vertex].end_edge; mark->next_edge++) {
        if (!search->kept[mark->next_edge]) continue;
        uint32_t target = (uint32_t)search->graph->edges.items[mark->next_edge].target;
        const Mark *other = &search->marks[target];
        if (!other->order) {
            enter(search, target); /* and come back to this edge */
            return;
        }
        if (!other->set && other->lowest < mark->lowest) mark->lowest = other->lowest;
    }
    search->depth--;
    search->finished[search->finished_count++] = vertex;
    if (mark->lowest == mark->order) close_set(search, mark->order);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is changed through the search
void dio_each_rule_cycle(DioRuleGraph *graph, bool *kept, DioCycleVisitor *visit, void *context) {
    size_t count = graph->vertices.count;
    Search search = {graph,
                     kept,
                     visit,
                     context,
                     DIO_NEW(&graph->arena, Mark, count),
                     DIO_NEW(&graph->arena, uint32_t, count),
                     DIO_NEW(&graph->arena, uint32_t, count)};
    for (uint32_t i = 0; i < count && !graph->arena.failed; i++) {
        if (!search.marks[i].order) enter(&search, i);
        while (search.depth) step(&search);
    }
}
