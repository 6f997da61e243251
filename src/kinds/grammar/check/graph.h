/* Which symbols lead to which, laid flat so that no walk of it recurses. */
#ifndef DIO_KINDS_GRAMMAR_CHECK_GRAPH_H
#define DIO_KINDS_GRAMMAR_CHECK_GRAPH_H

#include "kinds/grammar/build/define.h"

/* The symbols come first, in their own order, then the start, then each group after what holds it. */
typedef struct DioRuleVertex {
    DioChoice choice;
    const DioSymbol *owner; /* NULL within the start */
    uint32_t first_edge, end_edge;
    bool has_limit, is_solid;
    bool can_stop; /* it has no option that may be taken, or has one that is guarded */
} DioRuleVertex;

typedef enum DioEligibility {
    DIO_ELIGIBLE,
    DIO_GUARDED, /* by a condition, or by a weight that is not known */
    DIO_NEVER_TRUE,
    DIO_WEIGHTLESS,
    DIO_OVERSHADOWED /* an `otherwise` beside an option that is always eligible */
} DioEligibility;

typedef struct DioRuleOption {
    const DioAlternative *written;
    uint32_t vertex;
    DioEligibility eligibility;
    double least_chance; /* of being taken */
} DioRuleOption;

typedef struct DioRuleEdge {
    const DioNext *next;
    uint32_t option;
    int32_t target; /* DIO_NONE for a shape, nil or an unknown symbol */
    bool is_fallback;
} DioRuleEdge;

typedef struct DioRuleGraph {
    const DioGrammar *grammar;
    const double *constants;
    bool *by_chance; /* for each constant; NULL if their values are not known */
    DioArena arena;  /* for whoever walks it too; its flag covers all that is here */
    DIO_LIST(DioRuleVertex) vertices;
    DIO_LIST(DioRuleOption) options;
    DIO_LIST(DioRuleEdge) edges;
} DioRuleGraph;

/* Release it either way. False when out of memory. */
bool dio_rule_graph_make(DioRuleGraph *graph, const DioGrammar *grammar, bool has_values,
                         const double *constants);
bool dio_rule_graph_release(DioRuleGraph *graph); /* false if memory ran out at any time */
static inline bool dio_may_be_taken(const DioRuleOption *option) {
    return option->eligibility <= DIO_GUARDED;
}

/* cycles.c. The sets of vertices that all lead to each other by edges for which `kept` is true, and so hold a
 * cycle. Within a set, a vertex comes after those it leads to, but for the edges that close a cycle. */
typedef struct DioRuleCycle {
    const uint32_t *members;
    uint32_t count;
    const bool *kept; /* now only of the edges within a set */
} DioRuleCycle;
typedef void DioCycleVisitor(DioRuleGraph *graph, DioRuleCycle cycle, void *context);
void dio_each_rule_cycle(DioRuleGraph *graph, bool *kept, DioCycleVisitor *visit, void *context);

/* names.c. An unknown symbol is given the index DIO_NONE. */
void dio_resolve_grammar(DioGrammar *grammar, DioReporter *reporter);

/* endings.c */
bool dio_check_endings(DioRuleGraph *graph, DioReporter *reporter); /* false if a symbol can never finish */
void dio_review_growth(DioRuleGraph *graph, bool has_bounds, DioReporter *reporter);

/* reach.c */
void dio_review_reach(DioRuleGraph *graph, DioReporter *reporter);

#endif
