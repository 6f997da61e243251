/* Turns the public builder's plans into syntax. These return false after an error, or with the arena's flag
 * set. */
#ifndef DIO_KINDS_GRAMMAR_BUILD_PLANS_H
#define DIO_KINDS_GRAMMAR_BUILD_PLANS_H

#include "kinds/grammar/build/define.h"

typedef struct DioPlanner {
    DioGrammar *grammar;
    DioReporter reporter;
} DioPlanner;
#define DIO_NOWHERE ((DioWhere){NULL, DIO_NO_SPAN})

bool dio_plan_refuse(DioPlanner *planner, const char *why);
bool dio_plan_name(DioPlanner *planner, const char *text, const char *use, const char **name);
bool dio_plan_head(DioPlanner *planner, const char *text, DioSymbol *head);
bool dio_plan_term(DioPlanner *planner, DioAmount given, DioTerm **term); /* left alone if none is given */
/* Left alone if none of them is given; otherwise those that are not are `missing`. */
bool dio_plan_terms(DioPlanner *planner, const DioAmount *given, size_t count, double missing,
                    DioTerms *terms);
bool dio_plan_successor(DioPlanner *planner, const DioSuccessor *given, DioNext *next); /* with no fallback */
bool dio_plan_chain(DioPlanner *planner, const DioSuccessor *given, DioChain *chain);

#endif
