#include "base/limits.h"
#include "kinds/grammar/text/parser.h"

#include <string.h>

bool dio_parse_deeper(DioGrammarParser *parser) {
    if (++parser->nesting <= DIO_MAX_NESTING) return true;
    dio_grammar_error(parser->reporter, "limit", dio_lex_place(parser),
                      "this is nested deeper than the limit, %d", DIO_MAX_NESTING);
    return false;
}

void *dio_parse_collect(DioGrammarParser *parser, size_t mark, size_t size, uint32_t *count) {
    DioArena *arena = &parser->grammar->arena;
    size_t bytes = parser->pile.length - mark;
    arena->failed |= parser->pile.failed;
    void *items = bytes && !arena->failed ? dio_arena_alloc(arena, bytes, 1) : NULL;
    if (items) memcpy(items, parser->pile.bytes + mark, bytes);
    parser->pile.length = mark;
    *count = items ? (uint32_t)(bytes / size) : 0;
    return items;
}

/* From after the bracket to the end of the list. */
static bool parse_rest_of_list(DioGrammarParser *parser, DioWhere bracket, DioTerms *terms) {
    size_t mark = parser->pile.length;
    if (!dio_parse_deeper(parser)) return false;
    do {
        DioTerm term;
        if (!dio_parse_term(parser, &term)) return false;
        DIO_PILE(parser, term);
    } while (dio_lex_take(parser, ","));
    if (!dio_lex_take(parser, ")")) return dio_parse_unclosed(parser, bracket, "\",\" or \")\"", 0);
    parser->nesting--;
    terms->items = dio_parse_collect(parser, mark, sizeof(DioTerm), &terms->count);
    return terms->items != NULL;
}

bool dio_parse_arguments(DioGrammarParser *parser, DioTerms *arguments) {
    DioWhere bracket = dio_lex_place(parser);
    *arguments = (DioTerms){0};
    return !dio_lex_take(parser, "(") || parse_rest_of_list(parser, bracket, arguments);
}

static bool parse_probed(DioGrammarParser *parser, DioTerm *term, DioTerms *point) {
    DioWhere bracket = dio_lex_place(parser);
    if (!dio_lex_take(parser, "(")) return dio_parse_expected(parser, "\"(\"", 0);
    term->where = dio_lex_place(parser);
    if (!dio_parse_name(parser, "a symbol", &term->name)) return false;
    return dio_lex_take(parser, ",") ? parse_rest_of_list(parser, bracket, point)
                                     : dio_parse_expected(parser, "\",\" and a point", 0);
}

/* A name that is given arguments is left for the checker, which knows of no such function. */
static bool parse_named(DioGrammarParser *parser, DioTerm *term) {
    const DioWord *word = parser->token.word;
    term->type = word ? (DioTermType)word->meaning : DIO_TERM_NAME;
    if (!word) term->name = dio_lex_copy(parser);
    dio_lex(parser);
    DioTerms arguments = {0};
    bool read = term->type == DIO_TERM_PROBE ? parse_probed(parser, term, &arguments)
                                             : dio_parse_arguments(parser, &arguments);
    term->operands = arguments.items;
    term->count = arguments.count;
    return read && !parser->grammar->arena.failed;
}

static bool parse_unary(DioGrammarParser *parser, DioTerm *term);

static bool parse_prefixed(DioGrammarParser *parser, DioTerm *term) {
    term->type = dio_lex_is(parser, "-") ? DIO_TERM_NEGATIVE : DIO_TERM_NOT;
    if (!dio_parse_deeper(parser)) return false;
    dio_lex(parser);
    term->operands = DIO_NEW(&parser->grammar->arena, DioTerm, 1);
    term->count = 1;
    if (!term->operands || !parse_unary(parser, term->operands)) return false;
    parser->nesting--;
    term->where.span.end = parser->previous.span.end;
    if (term->type == DIO_TERM_NEGATIVE && term->operands->type == DIO_TERM_NUMBER)
        *term = (DioTerm){DIO_TERM_NUMBER, .number = -term->operands->number, .where = term->where};
    return true;
}

static bool parse_bracketed(DioGrammarParser *parser, DioTerm *term) {
    DioWhere bracket = dio_lex_place(parser);
    if (!dio_parse_deeper(parser)) return false;
    dio_lex(parser);
    if (!dio_parse_term(parser, term)) return false;
    parser->nesting--;
    return dio_lex_take(parser, ")") || dio_parse_unclosed(parser, bracket, "\")\"", 0);
}

static bool parse_unary(DioGrammarParser *parser, DioTerm *term) {
    *term = (DioTerm){DIO_TERM_NUMBER, .number = parser->token.number, .where = dio_lex_place(parser)};
    if (parser->token.type == DIO_LEXEME_NUMBER) {
        dio_lex(parser);
        return true;
    }
    if (dio_lex_is(parser, "-") || dio_lex_is(parser, "!")) return parse_prefixed(parser, term);
    if (dio_lex_is(parser, "(")) return parse_bracketed(parser, term);
    if (parser->token.type == DIO_LEXEME_NAME || dio_lex_has_role(parser, DIO_WORD_FUNCTION) ||
        dio_lex_has_role(parser, DIO_WORD_VARIABLE))
        return parse_named(parser, term);
    return dio_parse_expected(parser, "a value", 0);
}

/* -1 if the token is no operator. */
static int precedence_of_token(const DioGrammarParser *parser, DioOperator *found) {
    for (int i = 0; parser->token.type == DIO_LEXEME_SIGN && i < DIO_OPERATORS; i++) {
        *found = (DioOperator)i;
        if (dio_lex_is(parser, dio_operator_sign(*found)->text)) return dio_operator_sign(*found)->precedence;
    }
    return -1;
}

/* Takes in the operators of this precedence or a tighter one. */
static bool parse_series(DioGrammarParser *parser, int loosest, DioTerm *term) {
    DioWhere where = dio_lex_place(parser);
    if (!parse_unary(parser, term)) return false;
    DioOperator joint = DIO_OP_OR;
    for (int precedence = precedence_of_token(parser, &joint); precedence >= loosest;) {
        size_t mark = parser->pile.length;
        DIO_PILE(parser, *term);
        for (int own = precedence; precedence == own; precedence = precedence_of_token(parser, &joint)) {
            dio_lex(parser);
            if (!parse_series(parser, own + 1, term)) return false;
            term->before = joint;
            DIO_PILE(parser, *term);
        }
        where.span.end = parser->previous.span.end;
        *term = (DioTerm){DIO_TERM_SERIES, .where = where};
        term->operands = dio_parse_collect(parser, mark, sizeof *term, &term->count);
        if (!term->operands) return false;
    }
    return true;
}

bool dio_parse_term(DioGrammarParser *parser, DioTerm *term) {
    return parse_series(parser, 0, term);
}

bool dio_parse_new_term(DioGrammarParser *parser, DioTerm **term) {
    *term = DIO_NEW(&parser->grammar->arena, DioTerm, 1);
    return *term && dio_parse_term(parser, *term);
}
