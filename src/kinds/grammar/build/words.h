/* The reserved words and the operators: how each is spelled and what it stands for. */
#ifndef DIO_KINDS_GRAMMAR_BUILD_WORDS_H
#define DIO_KINDS_GRAMMAR_BUILD_WORDS_H

#include "base/suggest.h"
#include "kinds/grammar/syntax.h"

typedef enum DioWordRole {
    DIO_WORD_STATEMENT,
    DIO_WORD_SETTING,
    DIO_WORD_PROPERTY,
    DIO_WORD_JOINER,
    DIO_WORD_SUCCESSOR,
    DIO_WORD_PRIMITIVE,
    DIO_WORD_MODIFIER,
    DIO_WORD_FUNCTION,
    DIO_WORD_VARIABLE
} DioWordRole;

typedef struct DioWord {
    const char *text;
    DioWordRole role;
    int meaning;     /* a DioSetting, DioPrimitiveShape, DioModifierType or DioTermType, as the role has it */
    uint32_t counts; /* a bit for each count of arguments allowed; the highest stands for any more */
    const char *usage; /* of a word with arguments */
} DioWord;

const DioWord *dio_word_find(const char *text, size_t length);  /* NULL if it is not reserved */
const DioWord *dio_word_meaning(DioWordRole role, int meaning); /* NULL if none has it */
const DioWord *dio_word_of_term(DioTermType type);              /* a function, a variable or NULL */
void dio_offer_names(DioSuggestion *suggestion, const DioNames *names);
const char *dio_within_two_edits(const DioSuggestion *suggestion); /* the best, or NULL */
void dio_words_offer(DioSuggestion *suggestion, DioWordRole role);

typedef struct DioOperatorSign {
    const char *text;
    int precedence; /* from 0, the loosest */
} DioOperatorSign;
enum { DIO_OPERATORS = DIO_OP_MODULO + 1, DIO_PRECEDENCES = 5 };
const DioOperatorSign *dio_operator_sign(DioOperator type);

#endif
