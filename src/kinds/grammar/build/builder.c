#include "kinds/grammar/build/plans.h"

static bool begin(DioPlanner *planner, DioGrammar *grammar, DioDiagnostics *diagnostics) {
    *planner = (DioPlanner){grammar, {.list = diagnostics}};
    if (!grammar) dio_plan_refuse(planner, "there is no grammar to add to");
    return grammar != NULL;
}

static bool finish(DioPlanner *planner, bool done) {
    if (planner->grammar->arena.failed || (!done && !planner->reporter.error_count))
        dio_report_out_of_memory(&planner->reporter);
    planner->grammar->has_errors |= planner->reporter.error_count > 0;
    return planner->reporter.error_count == 0;
}

bool dio_grammar_constant(DioGrammar *grammar, const char *name, const DioAmount *value,
                          DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioTerm *term = NULL;
    bool done =
        dio_plan_name(&planner, name, "a constant", &name) &&
        (!value || dio_plan_term(&planner, *value, &term)) &&
        (term ? dio_define_constant(grammar, &(DioConstant){name, *term, DIO_NOWHERE}, &planner.reporter)
              : dio_plan_refuse(&planner, "a constant needs a value"));
    return finish(&planner, done);
}

bool dio_grammar_node(DioGrammar *grammar, const char *head, DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioSymbol node;
    return finish(&planner,
                  dio_plan_head(&planner, head, &node) && dio_define_node(grammar, &node, &planner.reporter));
}

static bool add_shapes(DioPlanner *planner, const DioSuccessor *const *given, size_t count, DioSymbol *node) {
    if (count == 0) return true;
    DioNext *shapes = DIO_NEW(&planner->grammar->arena, DioNext, node->shape_count + count);
    if (!shapes) return false;
    for (uint32_t i = 0; i < node->shape_count; i++) shapes[i] = node->shapes[i];
    for (size_t i = 0; i < count; i++) {
        DioNext *shape = &shapes[node->shape_count + i];
        if (!dio_plan_successor(planner, given ? given[i] : NULL, shape)) return false;
        if (shape->type != DIO_NEXT_SHAPE)
            return dio_plan_refuse(planner, "a node's shape is a primitive or a mesh");
    }
    node->shapes = shapes;
    node->shape_count += (uint32_t)count;
    return true;
}

bool dio_grammar_load_node(DioGrammar *grammar, const char *head, const char *path,
                           DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    const DioSuccessor *mesh = DIO_SUCCESSOR(.mesh = path);
    DioSymbol node;
    return finish(&planner, dio_plan_head(&planner, head, &node) && add_shapes(&planner, &mesh, 1, &node) &&
                                dio_define_node(grammar, &node, &planner.reporter));
}

static bool change_node(DioPlanner *planner, const DioNodePlan *plan, DioSymbol *node) {
    if (plan->stage >= DIO_STAGES) return dio_plan_refuse(planner, "a stage is from 0 to 15");
    if (!add_shapes(planner, plan->shapes, plan->shape_count, node) ||
        !dio_plan_terms(planner, plan->size, 3, 1, &node->solid))
        return false;
    node->has_node = true;
    node->is_solid |= plan->solid || node->solid.count;
    if (plan->stage) node->stage = plan->stage;
    return dio_plan_term(planner, plan->limit, &node->limit);
}

bool dio_grammar_set_node(DioGrammar *grammar, const char *name, const DioNodePlan *plan,
                          DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioNodePlan whole = {.struct_size = sizeof whole};
    dio_copy_sized(&whole, plan);
    if (!dio_plan_name(&planner, name, "a symbol", &name)) return finish(&planner, false);
    int32_t index = dio_find_symbol(grammar, name, DIO_NOWHERE, &planner.reporter);
    return finish(&planner,
                  index != DIO_NONE && change_node(&planner, &whole, &grammar->symbols.items[index]));
}

static bool plan_option(DioPlanner *planner, const DioSuccessor *const *successors, size_t count,
                        const DioOdds *odds, DioAlternative *option) {
    DioOdds whole = {.struct_size = sizeof whole};
    dio_copy_sized(&whole, odds);
    *option = (DioAlternative){DIO_NEW(&planner->grammar->arena, DioChain, count), (uint32_t)count,
                               .otherwise = whole.otherwise, .where = DIO_NOWHERE};
    for (size_t i = 0; i < count; i++)
        if (!option->chains ||
            !dio_plan_chain(planner, successors ? successors[i] : NULL, &option->chains[i]))
            return false;
    if (!dio_plan_term(planner, whole.weight, &option->weight) ||
        !dio_plan_term(planner, whole.condition, &option->condition))
        return false;
    return !(option->condition && option->otherwise) ||
           dio_plan_refuse(planner, "an option cannot have a condition and be \"otherwise\"");
}

static bool begin_rule(DioPlanner *planner, const char *head, bool has_successors, size_t option_count,
                       DioSymbol *rule) {
    if (!dio_plan_head(planner, head, rule)) return false;
    dio_scope_enter(&planner->reporter, "symbol", rule->name, 0);
    if (!has_successors) return dio_plan_refuse(planner, "a rule needs a successor");
    rule->rules =
        (DioChoice){DIO_NEW(&planner->grammar->arena, DioAlternative, option_count), (uint32_t)option_count};
    return rule->rules.options != NULL;
}

bool dio_grammar_or(DioGrammar *grammar, const char *head, const DioSuccessor *const *successors,
                    size_t count, const double *weights, DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioSymbol rule;
    bool done = begin_rule(&planner, head, successors && count, count, &rule);
    for (size_t i = 0; done && i < count; i++)
        done =
            plan_option(&planner, &successors[i], 1,
                        weights ? DIO_ODDS(.weight = DIO_NUMBER(weights[i])) : NULL, &rule.rules.options[i]);
    return finish(&planner, done && dio_define_rule(grammar, &rule, &planner.reporter));
}

bool dio_grammar_and(DioGrammar *grammar, const char *head, const DioSuccessor *const *successors,
                     size_t count, const DioOdds *odds, DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioSymbol rule;
    return finish(&planner, begin_rule(&planner, head, successors && count, 1, &rule) &&
                                plan_option(&planner, successors, count, odds, rule.rules.options) &&
                                dio_define_rule(grammar, &rule, &planner.reporter));
}

static bool plan_settings(DioPlanner *planner, const DioGrammarSettings *plan, DioGivenSettings *given) {
    if (!dio_plan_term(planner, plan->budget, &given->budget) ||
        !dio_plan_terms(planner, plan->bounds, 6, 0, &given->bounds))
        return false;
    if (!plan->start) return true;
    given->start = DIO_NEW(&planner->grammar->arena, DioNext, 1);
    return given->start && dio_plan_successor(planner, plan->start, given->start);
}

bool dio_grammar_set(DioGrammar *grammar, const DioGrammarSettings *settings, DioDiagnostics *diagnostics) {
    DioPlanner planner;
    if (!begin(&planner, grammar, diagnostics)) return false;
    DioGrammarSettings plan = {.struct_size = sizeof plan};
    dio_copy_sized(&plan, settings);
    DioGivenSettings given = {.has_seed = plan.seed != 0, .seed = plan.seed};
    return finish(&planner, plan_settings(&planner, &plan, &given) &&
                                dio_define_settings(grammar, &given, DIO_NOWHERE, &planner.reporter));
}
