/* Gives each name its meaning, and counts arguments. */
#include "kinds/grammar/check/graph.h"

#include <string.h>

typedef enum Allowance { CONSTANTS_ONLY, WITH_CHANCE, WITH_INSTANCE } Allowance;

typedef struct Resolver {
    DioGrammar *grammar;
    DioReporter *reporter;
    DioNames parameters;
    size_t constants_in_sight;
    Allowance allowed;
    const char *context; /* for messages, where not all is allowed */
} Resolver;

/* As in "0,5": two numbers with a comma and no space between them, where other commas have one. */
static bool has_decimal_comma(DioTerms terms) {
    uint32_t tight = 0;
    for (uint32_t i = 1; i < terms.count; i++) {
        const DioTerm *term = &terms.items[i];
        tight += term[-1].type == DIO_TERM_NUMBER && term->type == DIO_TERM_NUMBER && term->where.file &&
                 term[-1].where.span.end + 1 == term->where.span.begin;
    }
    return tight > 0 && (terms.count == 2 || tight + 1 < terms.count);
}

static void check_count(Resolver *resolver, const DioWord *word, uint32_t before, DioTerms terms,
                        DioWhere where) {
    uint32_t count = before + terms.count;
    if (word->counts >> (count < 31 ? count : 31) & 1) return;
    dio_grammar_error(resolver->reporter, "argument-count", where,
                      "\"%s\" cannot take %u argument%s; it is written %s", word->text, count,
                      count == 1 ? "" : "s", word->usage);
    if (has_decimal_comma(terms)) dio_set_fix(resolver->reporter, "write decimals with a point, as in 0.5");
}

/* NULL if it is unknown, or if an error may have cost it a part. */
static const DioSymbol *resolve_symbol(Resolver *resolver, const char *name, DioWhere where,
                                       uint32_t *index) {
    const DioGrammar *grammar = resolver->grammar;
    int32_t found = dio_name_is_lost(grammar, name)
                        ? DIO_NONE
                        : dio_find_symbol(grammar, name, where, resolver->reporter);
    *index = (uint32_t)found;
    return found == DIO_NONE ? NULL : &grammar->symbols.items[found];
}

static void report_unknown(Resolver *resolver, const DioTerm *term) {
    DioSuggestion suggestion = {.wanted = term->name};
    if (term->count) {
        if (dio_grammar_error(resolver->reporter, "unknown-function", term->where, "no function \"%s\"",
                              term->name))
            dio_words_offer(&suggestion, DIO_WORD_FUNCTION);
    } else if (!dio_name_is_lost(resolver->grammar, term->name) &&
               dio_grammar_error(resolver->reporter, "unknown-constant", term->where, "no constant%s \"%s\"",
                                 resolver->parameters.count ? " or parameter" : "", term->name)) {
        dio_offer_names(&suggestion, &resolver->parameters);
        dio_offer_names(&suggestion, &resolver->grammar->constant_of_name);
        dio_words_offer(&suggestion, DIO_WORD_VARIABLE);
    }
    dio_did_you_mean(resolver->reporter, dio_within_two_edits(&suggestion));
}

static void resolve_name(Resolver *resolver, DioTerm *term) {
    int32_t parameter = dio_names_find(&resolver->parameters, term->name);
    int32_t constant = dio_names_find(&resolver->grammar->constant_of_name, term->name);
    if (term->count || (parameter == DIO_NONE && constant == DIO_NONE)) {
        report_unknown(resolver, term);
    } else if (parameter == DIO_NONE && (size_t)constant >= resolver->constants_in_sight) {
        dio_grammar_error(resolver->reporter, "unknown-constant", term->where,
                          "\"%s\" is not defined yet; a constant can use only those before it", term->name);
    } else {
        term->type = parameter == DIO_NONE ? DIO_TERM_CONSTANT : DIO_TERM_PARAMETER;
        term->index = (uint32_t)(parameter == DIO_NONE ? constant : parameter);
    }
}

static void resolve_built_in(Resolver *resolver, const DioWord *word, DioTerm *term) {
    Allowance needed = term->type >= DIO_TERM_DEPTH  ? WITH_INSTANCE
                       : term->type >= DIO_TERM_RAND ? WITH_CHANCE
                                                     : CONSTANTS_ONLY;
    if (needed > resolver->allowed) {
        dio_grammar_error(resolver->reporter, "not-constant", term->where, "\"%s\" cannot be used in %s",
                          word->text, resolver->context);
        dio_set_fix(resolver->reporter, "%s",
                    needed == WITH_CHANCE ? "draw the number in a constant, and use that here"
                                          : "it has a value only in a node or a rule");
        return;
    }
    check_count(resolver, word, term->type == DIO_TERM_PROBE, (DioTerms){term->operands, term->count},
                term->where);
    const DioSymbol *probed =
        term->type == DIO_TERM_PROBE ? resolve_symbol(resolver, term->name, term->where, &term->index) : NULL;
    if (probed && !probed->is_solid) {
        dio_grammar_error(resolver->reporter, "not-solid", term->where,
                          "\"%s\" is not solid, so a probe can never find it", term->name);
        dio_set_fix(resolver->reporter, "add \"solid\" to its node");
    }
}

static void resolve_term(Resolver *resolver, DioTerm *term) {
    if (!term) return;
    const DioWord *word = dio_word_of_term(term->type);
    if (word) resolve_built_in(resolver, word, term);
    if (term->type == DIO_TERM_NAME) resolve_name(resolver, term);
    for (uint32_t i = 0; i < term->count; i++) resolve_term(resolver, &term->operands[i]);
}

static void resolve_terms(Resolver *resolver, DioTerms terms) {
    for (uint32_t i = 0; i < terms.count; i++) resolve_term(resolver, &terms.items[i]);
}

static void resolve_call(Resolver *resolver, DioNext *next) {
    const DioGrammar *grammar = resolver->grammar;
    const DioSymbol *symbol = resolve_symbol(resolver, next->name, next->where, &next->index);
    if (!symbol || symbol->parameter_count == next->arguments.count) return;
    if (next == grammar->start && !grammar->is_set[DIO_SET_START]) {
        if (grammar->has_errors) return;
        dio_grammar_error(resolver->reporter, "argument-count", next->where,
                          "the first rule is the start, but \"%s\" needs arguments", next->name);
        dio_set_fix(resolver->reporter, "add a line such as \"start %s(...)\"", next->name);
        return;
    }
    dio_grammar_error(resolver->reporter, "argument-count", next->where, "\"%s\" takes %u argument%s, not %u",
                      next->name, symbol->parameter_count, symbol->parameter_count == 1 ? "" : "s",
                      next->arguments.count);
    if (has_decimal_comma(next->arguments))
        dio_set_fix(resolver->reporter, "write decimals with a point, as in 0.5");
}

static void resolve_choice(Resolver *resolver, DioChoice choice);

static void resolve_successor(Resolver *resolver, DioNext *next) {
    if (next->type == DIO_NEXT_SYMBOL) resolve_call(resolver, next);
    resolve_terms(resolver, next->arguments);
    resolve_choice(resolver, next->group);
    for (uint32_t i = 0; i < next->modifier_count; i++) {
        const DioModifier *modifier = &next->modifiers[i];
        check_count(resolver, dio_word_meaning(DIO_WORD_MODIFIER, (int)modifier->type), 0,
                    modifier->arguments, modifier->where);
        resolve_terms(resolver, modifier->arguments);
    }
}

static void resolve_choice(Resolver *resolver, DioChoice choice) {
    for (uint32_t i = 0; i < choice.count; i++) {
        const DioAlternative *option = &choice.options[i];
        for (const DioChain *chain = option->chains; chain < option->chains + option->count; chain++)
            for (uint32_t j = 0; j < chain->count; j++) resolve_successor(resolver, &chain->successors[j]);
        resolve_term(resolver, option->weight);
        resolve_term(resolver, option->condition);
    }
}

static void resolve_definition(Resolver *resolver, const DioSymbol *symbol) {
    if (!symbol->where.file) dio_scope_enter(resolver->reporter, "symbol", symbol->name, 0);
    for (uint32_t i = 0; i < symbol->parameter_count; i++)
        resolver->grammar->arena.failed |=
            !dio_names_set(&resolver->parameters, symbol->parameters[i], (int32_t)i);
    for (uint32_t i = 0; i < symbol->shape_count; i++) resolve_successor(resolver, &symbol->shapes[i]);
    if (symbol->solid.count)
        check_count(resolver, dio_word_find("solid", strlen("solid")), 0, symbol->solid,
                    symbol->solid.items->where);
    if (symbol->is_solid && !symbol->solid.count && !symbol->shape_count) {
        dio_grammar_error(resolver->reporter, "empty-solid", symbol->where,
                          "\"%s\" has no shapes for plain \"solid\" to measure", symbol->name);
        dio_set_fix(resolver->reporter, "give a size: solid(width, height, depth)");
    }
    resolve_terms(resolver, symbol->solid);
    resolve_term(resolver, symbol->limit);
    resolve_choice(resolver, symbol->rules);
    dio_names_release(&resolver->parameters);
    if (!symbol->where.file) dio_scope_leave(resolver->reporter);
}

void dio_resolve_grammar(DioGrammar *grammar, DioReporter *reporter) {
    Resolver resolver = {grammar, reporter, .allowed = WITH_CHANCE, .context = "a constant"};
    for (; resolver.constants_in_sight < grammar->constants.count; resolver.constants_in_sight++)
        resolve_term(&resolver, &grammar->constants.items[resolver.constants_in_sight].value);
    resolver.allowed = CONSTANTS_ONLY;
    resolver.context = "the budget";
    resolve_term(&resolver, grammar->budget);
    resolver.context = "the bounds";
    if (grammar->bounds.count)
        check_count(&resolver, dio_word_meaning(DIO_WORD_SETTING, DIO_SET_BOUNDS), 0, grammar->bounds,
                    grammar->set_at[DIO_SET_BOUNDS]);
    resolve_terms(&resolver, grammar->bounds);
    resolver.allowed = WITH_INSTANCE;
    if (grammar->start) resolve_successor(&resolver, grammar->start);
    for (size_t i = 0; i < grammar->symbols.count && !grammar->arena.failed; i++)
        resolve_definition(&resolver, &grammar->symbols.items[i]);
}
