#include "kinds/grammar/build/plans.h"

#include "base/limits.h"
#include "kinds/grammar/text/parser.h"

#include <string.h>

bool dio_plan_refuse(DioPlanner *planner, const char *why) {
    dio_error(&planner->reporter, "bad-option", DIO_NO_SPAN, "%s", why);
    return false;
}

/* A piece of text is a file of its own, so that a message can point into it. */
static bool open_text(DioPlanner *planner, const char *text, DioGrammarParser *parser) {
    DioArena *arena = &planner->grammar->arena;
    *parser = (DioGrammarParser){planner->grammar, &planner->reporter};
    size_t size = text ? strlen(text) : 0;
    if (size > (size_t)DIO_MAX_TEXT_MIB << 20)
        return dio_plan_refuse(planner, "the text is larger than the limit");
    DioGrammarFile *file = DIO_NEW(arena, DioGrammarFile, 1);
    const DioSource *source = dio_source_create(arena, text ? text : "", size);
    if (!file || !source) return false;
    *file = (DioGrammarFile){.path = "<text>", .source = source};
    parser->file = file;
    return dio_lex_statement(parser) || dio_plan_refuse(planner, "a name or an expression is missing");
}

static bool close_text(DioGrammarParser *parser, bool read, uint32_t roles) {
    if (read && (parser->token.type != DIO_LEXEME_END || dio_lex_statement(parser)))
        read = dio_parse_expected(parser, "the end of the text", roles);
    dio_text_release(&parser->pile);
    return read;
}

bool dio_plan_name(DioPlanner *planner, const char *text, const char *use, const char **name) {
    DioGrammarParser parser;
    return open_text(planner, text, &parser) && close_text(&parser, dio_parse_name(&parser, use, name), 0);
}

bool dio_plan_head(DioPlanner *planner, const char *text, DioSymbol *head) {
    DioGrammarParser parser;
    if (!open_text(planner, text, &parser) || !close_text(&parser, dio_parse_head(&parser, head), 0))
        return false;
    head->where = DIO_NOWHERE;
    return true;
}

static bool is_given(DioAmount expression) {
    return expression.text || expression.is_number;
}

static bool fill_term(DioPlanner *planner, DioAmount given, DioTerm *term) {
    *term = (DioTerm){DIO_TERM_NUMBER, .number = given.number, .where = DIO_NOWHERE};
    if (!given.text) return isfinite(given.number) || dio_plan_refuse(planner, "a number is not finite");
    DioGrammarParser parser;
    if (!open_text(planner, given.text, &parser)) return false;
    parser.nesting = 1; /* for the brackets that it may be printed in */
    return close_text(&parser, dio_parse_term(&parser, term), 0);
}

bool dio_plan_terms(DioPlanner *planner, const DioAmount *given, size_t count, double missing,
                    DioTerms *terms) {
    bool any = false;
    for (size_t i = 0; i < count; i++) any |= is_given(given[i]);
    if (!any) return true;
    DioTerm *items = DIO_NEW(&planner->grammar->arena, DioTerm, count);
    for (size_t i = 0; i < count; i++)
        if (!items ||
            !fill_term(planner, is_given(given[i]) ? given[i] : (DioAmount){.number = missing}, &items[i]))
            return false;
    *terms = (DioTerms){items, (uint32_t)count};
    return true;
}

bool dio_plan_term(DioPlanner *planner, DioAmount given, DioTerm **term) {
    DioTerms one = {*term, 1};
    bool planned = dio_plan_terms(planner, &given, 1, 0, &one);
    *term = one.items;
    return planned;
}

static bool add_modifiers(DioPlanner *planner, const DioSuccessor *plan, DioNext *next) {
    const struct {
        DioModifierType type;
        const DioAmount *given;
        size_t count;
    } fields[] = {
        {DIO_MODIFY_AT, plan->at, 3},
        {DIO_MODIFY_SNAP, NULL, 0},
        {DIO_MODIFY_TURN, &plan->turn, 1},
        {DIO_MODIFY_PITCH, &plan->pitch, 1},
        {DIO_MODIFY_ROLL, &plan->roll, 1},
        {DIO_MODIFY_SCALE, plan->scale, is_given(plan->scale[1]) || is_given(plan->scale[2]) ? 3 : 1},
        {DIO_MODIFY_COLOR, &plan->color, 1}};
    DioModifier *all =
        DIO_NEW(&planner->grammar->arena, DioModifier, next->modifier_count + DIO_COUNT(fields));
    if (!all) return false;
    for (uint32_t i = 0; i < next->modifier_count; i++) all[i] = next->modifiers[i];
    next->modifiers = all;
    for (size_t i = 0; i < DIO_COUNT(fields); i++) {
        DioModifier modifier = {fields[i].type, .where = DIO_NOWHERE};
        if (!dio_plan_terms(planner, fields[i].given, fields[i].count, modifier.type == DIO_MODIFY_SCALE,
                            &modifier.arguments))
            return false;
        if (modifier.arguments.count || (modifier.type == DIO_MODIFY_SNAP && plan->snap))
            all[next->modifier_count++] = modifier;
    }
    return true;
}

static bool fill_successor(DioPlanner *planner, const DioSuccessor *plan, DioNext *next) {
    if (!plan->symbol == !plan->mesh)
        return dio_plan_refuse(planner, "a successor needs a symbol or a mesh, and not both");
    DioGrammarParser parser;
    *next = (DioNext){0};
    if (plan->mesh) {
        const char *name = dio_arena_string(&planner->grammar->arena, plan->mesh, strlen(plan->mesh));
        if (!name || !dio_define_mesh(planner->grammar, name, DIO_NOWHERE, next, &planner->reporter))
            return false;
    } else if (!open_text(planner, plan->symbol, &parser) ||
               !close_text(&parser, dio_parse_successor(&parser, next), DIO_ROLE(MODIFIER))) {
        return false;
    }
    next->where = DIO_NOWHERE;
    if (plan->argument_count && (!plan->arguments || next->type != DIO_NEXT_SYMBOL || next->arguments.count))
        return dio_plan_refuse(planner, "a list of arguments goes only with a plain symbol");
    return dio_plan_terms(planner, plan->arguments, plan->argument_count, 0, &next->arguments) &&
           add_modifiers(planner, plan, next);
}

static DioSuccessor whole_plan(const DioSuccessor *given) {
    DioSuccessor plan = {.struct_size = sizeof plan};
    dio_copy_sized(&plan, given);
    return plan;
}

bool dio_plan_successor(DioPlanner *planner, const DioSuccessor *given, DioNext *next) {
    DioSuccessor plan = whole_plan(given);
    return plan.fallback ? dio_plan_refuse(planner, "only a rule's successor can have a fallback")
                         : fill_successor(planner, &plan, next);
}

bool dio_plan_chain(DioPlanner *planner, const DioSuccessor *given, DioChain *chain) {
    chain->count = 1;
    for (const DioSuccessor *at = whole_plan(given).fallback; at; at = whole_plan(at).fallback)
        if (++chain->count > DIO_MAX_NESTING)
            return dio_plan_refuse(planner, "fallbacks go round in a ring, or past the limit of 256");
    chain->successors = DIO_NEW(&planner->grammar->arena, DioNext, chain->count);
    for (uint32_t i = 0; i < chain->count; i++) {
        DioSuccessor plan = whole_plan(given);
        if (!chain->successors || !fill_successor(planner, &plan, &chain->successors[i])) return false;
        given = plan.fallback;
    }
    return true;
}
