#include "kinds/grammar/check/graph.h"

static void review_bounds(const DioGrammar *grammar, const double *constants, DioReporter *reporter) {
    for (uint32_t axis = 0; axis < grammar->bounds.count / 2; axis++) {
        const DioTerm *low = &grammar->bounds.items[axis];
        double from = 0;
        double to = 0;
        if (!dio_term_is_fixed(low, constants, &from) || !dio_term_is_fixed(low + 3, constants, &to) ||
            !(from >= to))
            continue;
        dio_grammar_error(reporter, "empty-bounds", low->where, "the bounds are empty: %c runs from %g to %g",
                          "xyz"[axis], from, to);
        dio_set_fix(reporter, "give the low corner and then the high one: bounds(x0, y0, z0, x1, y1, z1)");
        return;
    }
}

static const char *owner_of(const DioRuleGraph *graph, const DioRuleOption *option) {
    const DioSymbol *owner = graph->vertices.items[option->vertex].owner;
    return owner ? owner->name : "start";
}

static void review_options(const DioRuleGraph *graph, DioReporter *reporter) {
    static const char *const reasons[] = {[DIO_NEVER_TRUE] = "its condition is always false",
                                          [DIO_WEIGHTLESS] = "its weight is 0",
                                          [DIO_OVERSHADOWED] =
                                              "it is \"otherwise\", and another is always eligible"};
    for (size_t i = 0; i < graph->options.count; i++) {
        const DioRuleOption *option = &graph->options.items[i];
        if (!dio_may_be_taken(option))
            dio_grammar_warning(reporter, "never-eligible", option->written->where,
                                "this option of \"%s\" is never taken: %s", owner_of(graph, option),
                                reasons[option->eligibility]);
    }
}

static void review_fallbacks(const DioRuleGraph *graph, DioReporter *reporter) {
    for (size_t i = 1; i < graph->edges.count; i++) {
        const DioRuleEdge *edge = &graph->edges.items[i];
        if (!edge->is_fallback) continue;
        const DioNext *before = edge[-1].next;
        const DioSymbol *symbol =
            before->type == DIO_NEXT_SYMBOL ? &graph->grammar->symbols.items[before->index] : NULL;
        if (symbol && (symbol->limit || symbol->is_solid)) continue;
        dio_grammar_warning(reporter, "needless-else", edge->next->where,
                            "this fallback in \"%s\" is never tried",
                            owner_of(graph, &graph->options.items[edge->option]));
        if (symbol)
            dio_add_to_message(reporter,
                               ": \"%s\" has no \"limit\" and is not \"solid\", so it is never refused",
                               symbol->name);
        else
            dio_add_to_message(reporter, ": %s is never refused",
                               before->type == DIO_NEXT_GROUP ? "a group"
                               : before->type == DIO_NEXT_NIL ? "nil"
                                                              : "a bare shape");
        if (before->type == DIO_NEXT_GROUP)
            dio_set_fix(reporter, "give each option in the group an \"else\" of its own");
    }
}

/* A solid symbol's box; or, for a group, its rule's box and the group's frame within it. */
typedef struct Claim {
    bool is_known;
    DioBounds box;
    DioAffine frame;
} Claim;

static bool encloses(DioBounds outer, DioBounds inner) {
    DioVec3 low = dio_sub3(inner.min, outer.min);
    DioVec3 high = dio_sub3(outer.max, inner.max);
    return dio_min(dio_min(low.x, low.y), low.z) > -1e-9 && dio_min(dio_min(high.x, high.y), high.z) > -1e-9;
}

static void review_nested_solids(DioRuleGraph *graph, DioReporter *reporter) {
    const DioGrammar *grammar = graph->grammar;
    Claim *claims = DIO_NEW(&graph->arena, Claim, graph->vertices.count);
    for (size_t i = 0; claims && i < grammar->symbols.count; i++) {
        const DioSymbol *symbol = &grammar->symbols.items[i];
        claims[i].frame = DIO_IDENTITY;
        claims[i].is_known =
            symbol->is_solid && dio_solid_is_fixed(grammar, symbol, graph->constants, &claims[i].box);
    }
    for (size_t i = 0; claims && i < graph->edges.count; i++) {
        const DioRuleEdge *edge = &graph->edges.items[i];
        const DioRuleOption *option = &graph->options.items[edge->option];
        Claim parent = claims[option->vertex];
        if (!parent.is_known || edge->target == DIO_NONE || !dio_may_be_taken(option) ||
            !dio_modifiers_are_fixed(edge->next->modifiers, edge->next->modifier_count, graph->constants,
                                     &parent.frame))
            continue;
        Claim *child = &claims[edge->target];
        if (edge->next->type == DIO_NEXT_GROUP) {
            *child = parent;
        } else if (child->is_known && encloses(parent.box, dio_bounds_through(child->box, &parent.frame))) {
            dio_grammar_warning(reporter, "inside-parent", edge->next->where,
                                "\"%s\" always sits inside the solid box of \"%s\", so it is always refused",
                                edge->next->name, owner_of(graph, option));
            dio_set_fix(reporter, "move it clear with at(...), or let only one of the two be solid");
        }
    }
}

bool dio_grammar_review(const DioGrammar *grammar, const double *constants, bool has_bounds, bool has_plot,
                        DioReporter *reporter) {
    size_t errors = reporter->error_count;
    review_bounds(grammar, constants, reporter);
    DioRuleGraph graph;
    if (dio_rule_graph_make(&graph, grammar, true, constants)) {
        if (dio_check_endings(&graph, reporter)) dio_review_growth(&graph, has_bounds || has_plot, reporter);
        dio_review_reach(&graph, reporter);
        review_options(&graph, reporter);
        if (!has_plot) review_fallbacks(&graph, reporter);
        review_nested_solids(&graph, reporter);
    }
    if (!dio_rule_graph_release(&graph)) dio_report_out_of_memory(reporter);
    return reporter->error_count == errors;
}
