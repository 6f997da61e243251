#include "kinds/grammar/check/graph.h"

static bool check_cycles(const DioGrammar *grammar, DioReporter *reporter) {
    DioRuleGraph graph;
    if (dio_rule_graph_make(&graph, grammar, false, NULL)) dio_check_endings(&graph, reporter);
    return dio_rule_graph_release(&graph);
}

bool dio_grammar_check(DioGrammar *grammar, DioReporter *reporter) {
    size_t errors = reporter->error_count;
    if (!grammar->arena.failed) dio_resolve_grammar(grammar, reporter);
    if (grammar->arena.failed || !check_cycles(grammar, reporter)) {
        dio_report_out_of_memory(reporter);
    } else if (grammar->has_errors && errors == 0) {
        dio_error(reporter, "incomplete", DIO_NO_SPAN,
                  "the grammar is incomplete, as a call that built it failed");
    } else if (!grammar->has_errors && !grammar->start) {
        dio_grammar_error(reporter, "no-start", (DioWhere){grammar->main, DIO_NO_SPAN},
                          "there is nothing to grow: no \"start\", and no rule");
        dio_set_fix(reporter, "add a rule, such as \"Town := box\"");
    }
    return reporter->error_count == errors && !grammar->has_errors;
}
