#include "kinds/grammar/build/define.h"

#include <stdlib.h>
#include <string.h>

DioGrammar *dio_grammar_create(void) {
    DioGrammar *grammar = calloc(1, sizeof *grammar);
    if (grammar) grammar->store.arena = &grammar->arena;
    return grammar;
}

void dio_grammar_destroy(DioGrammar *grammar) {
    if (!grammar) return;
    dio_store_release(&grammar->store);
    dio_names_release(&grammar->symbol_of_name);
    dio_names_release(&grammar->constant_of_name);
    dio_names_release(&grammar->shape_of_path);
    dio_names_release(&grammar->lost_names);
    free(grammar->symbols.items);
    free(grammar->constants.items);
    free(grammar->shapes.items);
    dio_arena_release(&grammar->arena);
    free(grammar);
}

bool dio_define_constant(DioGrammar *grammar, const DioConstant *constant, DioReporter *reporter) {
    int32_t known = dio_names_find(&grammar->constant_of_name, constant->name);
    if (known != DIO_NONE) {
        dio_grammar_error(reporter, "duplicate-name", constant->where, "a second constant named \"%s\"",
                          constant->name);
        dio_mention_first(reporter, grammar->constants.items[known].where);
        return false;
    }
    grammar->arena.failed |=
        !DIO_APPEND(grammar->constants, *constant) ||
        !dio_names_set(&grammar->constant_of_name, constant->name, (int32_t)grammar->constants.count - 1);
    return !grammar->arena.failed;
}

static bool claim(DioGrammar *grammar, DioSetting setting, DioWhere where, DioReporter *reporter) {
    if (grammar->is_set[setting]) {
        dio_grammar_error(reporter, "duplicate-setting", where, "a second \"%s\"",
                          dio_word_meaning(DIO_WORD_SETTING, (int)setting)->text);
        dio_mention_first(reporter, grammar->set_at[setting]);
        return false;
    }
    grammar->is_set[setting] = true;
    grammar->set_at[setting] = where;
    return true;
}

bool dio_define_settings(DioGrammar *grammar, const DioGivenSettings *given, DioWhere where,
                         DioReporter *reporter) {
    size_t errors = reporter->error_count;
    if (given->has_seed && claim(grammar, DIO_SET_SEED, where, reporter)) grammar->seed = given->seed;
    if (given->budget && claim(grammar, DIO_SET_BUDGET, where, reporter)) grammar->budget = given->budget;
    if (given->bounds.count && claim(grammar, DIO_SET_BOUNDS, where, reporter))
        grammar->bounds = given->bounds;
    if (given->start && claim(grammar, DIO_SET_START, where, reporter)) grammar->start = given->start;
    return reporter->error_count == errors;
}

bool dio_name_is_lost(const DioGrammar *grammar, const char *name) {
    return grammar->lost_a_file || dio_names_find(&grammar->lost_names, name) != DIO_NONE;
}

int32_t dio_find_symbol(const DioGrammar *grammar, const char *name, DioWhere where, DioReporter *reporter) {
    int32_t found = dio_names_find(&grammar->symbol_of_name, name);
    if (found != DIO_NONE || !dio_grammar_error(reporter, "unknown-symbol", where, "no symbol \"%s\"", name))
        return found;
    DioSuggestion suggestion = {.wanted = name};
    dio_offer_names(&suggestion, &grammar->symbol_of_name);
    dio_words_offer(&suggestion, DIO_WORD_PRIMITIVE);
    dio_words_offer(&suggestion, DIO_WORD_SUCCESSOR);
    dio_did_you_mean(reporter, dio_within_two_edits(&suggestion));
    return DIO_NONE;
}

static void mention_head(DioReporter *reporter, const DioSymbol *head) {
    dio_add_to_message(reporter, "%s", head->name);
    for (uint32_t i = 0; i < head->parameter_count; i++)
        dio_add_to_message(reporter, "%s%s%s", i ? ", " : "(", head->parameters[i],
                           i + 1 == head->parameter_count ? ")" : "");
}

static bool heads_agree(const DioSymbol *first, const DioSymbol *head, DioReporter *reporter) {
    bool same = first->parameter_count == head->parameter_count;
    for (uint32_t i = 0; same && i < head->parameter_count; i++)
        same = strcmp(first->parameters[i], head->parameters[i]) == 0;
    if (same || !dio_grammar_error(reporter, "heads-disagree", head->where,
                                   "the parameters of \"%s\" differ from those it had", head->name))
        return same;
    dio_add_to_message(reporter, " as ");
    mention_head(reporter, first);
    dio_mention_first(reporter, first->where);
    dio_set_fix(reporter, "give the node and every rule of a symbol the same parameters, by the same names");
    return false;
}

static bool parameters_differ(DioGrammar *grammar, const DioSymbol *head, DioReporter *reporter) {
    DioNames seen = {0};
    const char *twice = NULL;
    for (uint32_t i = 0; !twice && i < head->parameter_count; i++) {
        if (dio_names_find(&seen, head->parameters[i]) != DIO_NONE) twice = head->parameters[i];
        grammar->arena.failed |= !dio_names_set(&seen, head->parameters[i], 0);
    }
    dio_names_release(&seen);
    if (twice)
        dio_grammar_error(reporter, "duplicate-name", head->where, "\"%s\" has two parameters named \"%s\"",
                          head->name, twice);
    return !twice;
}

static DioSymbol *symbol_for(DioGrammar *grammar, const DioSymbol *head, DioReporter *reporter) {
    int32_t known = dio_names_find(&grammar->symbol_of_name, head->name);
    if (known != DIO_NONE)
        return heads_agree(&grammar->symbols.items[known], head, reporter) ? &grammar->symbols.items[known]
                                                                           : NULL;
    if (!parameters_differ(grammar, head, reporter)) return NULL;
    DioSymbol symbol = {.name = head->name,
                        .parameters = head->parameters,
                        .parameter_count = head->parameter_count,
                        .where = head->where};
    size_t index = grammar->symbols.count;
    grammar->arena.failed |= !DIO_APPEND(grammar->symbols, symbol) ||
                             !dio_names_set(&grammar->symbol_of_name, head->name, (int32_t)index);
    return grammar->arena.failed ? NULL : &grammar->symbols.items[index];
}

bool dio_define_node(DioGrammar *grammar, const DioSymbol *node, DioReporter *reporter) {
    DioSymbol *symbol = symbol_for(grammar, node, reporter);
    if (!symbol) return false;
    if (symbol->has_node) {
        dio_grammar_error(reporter, "duplicate-name", node->where, "a second node named \"%s\"", node->name);
        dio_mention_first(reporter, symbol->where);
        return false;
    }
    DioSymbol before = *symbol;
    *symbol = *node;
    symbol->has_node = true;
    symbol->rules = before.rules;
    symbol->rule_capacity = before.rule_capacity;
    return true;
}

static bool add_options(DioArena *arena, DioSymbol *symbol, DioChoice more) {
    DioChoice *rules = &symbol->rules;
    if (rules->count == 0) {
        *rules = more;
        return true;
    }
    size_t count = (size_t)rules->count + more.count;
    if (count > symbol->rule_capacity) {
        DioAlternative *options = DIO_NEW(arena, DioAlternative, 2 * count);
        if (!options) return false;
        rules->options = memcpy(options, rules->options, rules->count * sizeof *options);
        symbol->rule_capacity = 2 * count;
    }
    memcpy(rules->options + rules->count, more.options, more.count * sizeof *more.options);
    rules->count += more.count;
    return true;
}

bool dio_define_rule(DioGrammar *grammar, const DioSymbol *rule, DioReporter *reporter) {
    DioSymbol *symbol = symbol_for(grammar, rule, reporter);
    if (!symbol || !add_options(&grammar->arena, symbol, rule->rules)) return false;
    if (grammar->start || dio_is_included(rule->where)) return true;
    grammar->start = DIO_NEW(&grammar->arena, DioNext, 1); /* until one is set */
    if (grammar->start)
        *grammar->start = (DioNext){.type = DIO_NEXT_SYMBOL, .name = rule->name, .where = rule->where};
    return grammar->start != NULL;
}
