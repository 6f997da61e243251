/* Reads one statement at a time. A function that returns false has reported why, or has set the arena's flag.
 */
#ifndef DIO_KINDS_GRAMMAR_TEXT_PARSER_H
#define DIO_KINDS_GRAMMAR_TEXT_PARSER_H

#include "kinds/grammar/build/define.h"

typedef enum DioLexemeType {
    DIO_LEXEME_END, /* of a statement */
    DIO_LEXEME_NAME,
    DIO_LEXEME_WORD,
    DIO_LEXEME_NUMBER,
    DIO_LEXEME_STRING,
    DIO_LEXEME_SIGN,
    DIO_LEXEME_BAD
} DioLexemeType;

typedef struct DioLexeme {
    DioLexemeType type;
    DioSpan span;
    const DioWord *word;
    double number;
    uint64_t whole;
    bool is_whole, has_point;
    const char *problem; /* of a bad one */
} DioLexeme;

typedef struct DioGrammarParser {
    DioGrammar *grammar;
    DioReporter *reporter;
    const DioGrammarFile *file;
    DioLexeme token, previous;
    uint32_t position;  /* of the next token */
    DioSpan hash_color; /* a comment just before the token that looks like a colour; else empty */
    uint32_t nesting;
    bool ignoring; /* what is read will be dropped, so its shapes are not loaded */
    DioText pile;  /* the items of the lists that are being read; the owner releases it */
} DioGrammarParser;

/* lexer.c */
bool dio_lex_statement(
    DioGrammarParser *parser);          /* moves to the next one's first token; false if there is none */
void dio_lex(DioGrammarParser *parser); /* stays at a statement's end */
bool dio_lex_is(const DioGrammarParser *parser, const char *text);
bool dio_lex_take(DioGrammarParser *parser, const char *text);
bool dio_lex_starts_line(const DioGrammarParser *parser);
bool dio_lex_has_role(const DioGrammarParser *parser, DioWordRole role);
const char *dio_lex_copy(DioGrammarParser *parser); /* a string without its quotes; NULL when out of memory */
DioWhere dio_lex_place(const DioGrammarParser *parser);

/* slips.c. `roles` has a bit for each DioWordRole that may come here, for suggestions. These return false. */
bool dio_parse_expected(DioGrammarParser *parser, const char *what, uint32_t roles);
bool dio_parse_unclosed(DioGrammarParser *parser, DioWhere bracket, const char *what, uint32_t roles);
bool dio_refuse_reserved(DioReporter *reporter, DioWhere where, const char *word, const char *use);
#define DIO_ROLE(role) (1U << DIO_WORD_##role)
#define DIO_AFTER_SUCCESSOR (DIO_ROLE(MODIFIER) | DIO_ROLE(JOINER))

/* expressions.c */
bool dio_parse_deeper(DioGrammarParser *parser); /* the caller lowers `nesting` again */
/* A list is piled from a mark, the pile's length before it, and then moved to the arena. */
#define DIO_PILE(parser, item) dio_text_add(&(parser)->pile, (const char *)&(item), sizeof(item))
void *dio_parse_collect(DioGrammarParser *parser, size_t mark, size_t size, uint32_t *count);
bool dio_parse_term(DioGrammarParser *parser, DioTerm *term);
bool dio_parse_new_term(DioGrammarParser *parser, DioTerm **term);
bool dio_parse_arguments(DioGrammarParser *parser, DioTerms *arguments); /* none, unless a bracket opens */

/* rules.c */
bool dio_parse_name(DioGrammarParser *parser, const char *use, const char **name);
bool dio_parse_head(DioGrammarParser *parser, DioSymbol *symbol);
bool dio_parse_modifiers(DioGrammarParser *parser, DioNext *next);
bool dio_parse_successor(DioGrammarParser *parser, DioNext *next);
bool dio_parse_choice(DioGrammarParser *parser, DioChoice *choice);
bool dio_parse_node(DioGrammarParser *parser, DioSymbol *node); /* from its head on */

#endif
