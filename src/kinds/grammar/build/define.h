/* What puts a grammar together, for the parser and for the public builder alike. All that these are given
 * must be in the grammar's arena. They return false after an error, or with the arena's flag set. */
#ifndef DIO_KINDS_GRAMMAR_BUILD_DEFINE_H
#define DIO_KINDS_GRAMMAR_BUILD_DEFINE_H

#include "kinds/grammar/build/words.h"

#include <diorama/grammar.h>

bool dio_define_constant(DioGrammar *grammar, const DioConstant *constant, DioReporter *reporter);
bool dio_define_node(DioGrammar *grammar, const DioSymbol *node,
                     DioReporter *reporter); /* all but its rules */
bool dio_define_rule(DioGrammar *grammar, const DioSymbol *rule,
                     DioReporter *reporter); /* its head and rules */

typedef struct DioGivenSettings {
    bool has_seed;
    uint64_t seed;
    DioTerm *budget; /* this and the rest are NULL or empty where they are not given */
    DioTerms bounds;
    DioNext *start;
} DioGivenSettings;
bool dio_define_settings(DioGrammar *grammar, const DioGivenSettings *given, DioWhere where,
                         DioReporter *reporter);

/* DIO_NONE, after an error, if there is none. */
int32_t dio_find_symbol(const DioGrammar *grammar, const char *name, DioWhere where, DioReporter *reporter);
bool dio_name_is_lost(const DioGrammar *grammar, const char *name);
static inline bool dio_is_included(DioWhere where) {
    return where.file && where.file->includer;
}

/* These fill in a successor's type and index. A mesh that cannot be read is reported, and has no model. */
bool dio_define_primitive(DioGrammar *grammar, const DioWord *word, DioNext *next);
bool dio_define_mesh(DioGrammar *grammar, const char *name, DioWhere where, DioNext *next,
                     DioReporter *reporter);

/* The path of a file that is named at a place; if there is none, that is reported. `what` is for the message.
 */
const char *dio_grammar_locate(DioGrammar *grammar, const char *what, const char *name, DioWhere where,
                               DioReporter *reporter);
/* One name for a file, however it is reached. NULL when out of memory. */
const char *dio_true_path(DioArena *arena, const char *path);

/* Adds "; the first is at FILE:LINE" to the message just filed. */
void dio_mention_first(DioReporter *reporter, DioWhere first);
uint32_t dio_line_of(DioWhere where); /* from 1; 0 if it has none */

#endif
