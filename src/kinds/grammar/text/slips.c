/* Syntax errors, and what was probably meant. */
#include "kinds/grammar/text/parser.h"

#include <string.h>

enum { LONGEST_QUOTE = 60 };

bool dio_refuse_reserved(DioReporter *reporter, DioWhere where, const char *word, const char *use) {
    dio_grammar_error(reporter, "reserved-word", where, "\"%s\" is a reserved word, and cannot name %s", word,
                      use);
    dio_set_fix(reporter, "choose another name; none that starts with a capital is reserved");
    return false;
}

static bool blame_hash_color(DioGrammarParser *parser) {
    const char *text = parser->file->source->text;
    DioLexeme before = parser->previous;
    if (!parser->hash_color.end || before.type != DIO_LEXEME_SIGN || !strchr("(,=", text[before.span.begin]))
        return false;
    dio_grammar_error(parser->reporter, "syntax", (DioWhere){parser->file, parser->hash_color},
                      "\"#\" starts a comment, not a colour");
    dio_set_fix(parser->reporter, "write 0x%.6s", text + parser->hash_color.begin + 1);
    return true;
}

static void suggest_word(DioGrammarParser *parser, uint32_t roles) {
    DioSuggestion suggestion = {.wanted = dio_lex_copy(parser)};
    for (uint32_t role = 0; suggestion.wanted && roles >> role; role++)
        if (roles >> role & 1) dio_words_offer(&suggestion, (DioWordRole)role);
    dio_did_you_mean(parser->reporter, dio_within_two_edits(&suggestion));
    if (!dio_within_two_edits(&suggestion) && (roles & DIO_ROLE(JOINER)))
        dio_set_fix(parser->reporter,
                    "put \"and\" between successors that all grow, and \"|\" between options");
}

static bool starts_indented_rule(const DioGrammarParser *parser) {
    const char *at = parser->file->source->text + parser->token.span.begin;
    return parser->token.type == DIO_LEXEME_NAME && dio_lex_starts_line(parser) &&
           memmem(at, strcspn(at, "#\r\n"), ":=", 2);
}

static const char *fix_for(const DioGrammarParser *parser, uint32_t roles) {
    const char *text = parser->file->source->text;
    DioSpan span = parser->token.span;
    bool in_rule = roles & DIO_ROLE(JOINER);
    if (parser->token.type == DIO_LEXEME_END)
        return parser->position < parser->file->source->size
                   ? "a line that continues a statement must be indented"
                   : NULL;
    if (dio_lex_is(parser, ",") && parser->previous.type == DIO_LEXEME_NUMBER &&
        parser->previous.span.end == span.begin && text[span.end] >= '0' && text[span.end] <= '9')
        return "write decimals with a point, as in 0.5";
    if (starts_indented_rule(parser)) return "a rule starts in column 1";
    if (dio_lex_is(parser, ":="))
        return "a rule starts in column 1, and a node or a constant is given with \"=\"";
    if (dio_lex_is(parser, "=")) return "compare with \"==\"";
    if (dio_lex_is(parser, ")")) return "look for a missing \"(\" or a missing value";
    if (dio_lex_is(parser, ";")) return "a statement ends with its line";
    if (dio_lex_is(parser, "'")) return "write strings in double quotes";
    if (dio_lex_is(parser, "/")) return "comments start with \"#\"";
    if (dio_lex_is(parser, "or") || dio_lex_is(parser, "||"))
        return "put \"|\" between options, and \"||\" between conditions";
    if (dio_lex_is(parser, "and") || dio_lex_is(parser, "&") || dio_lex_is(parser, "&&") ||
        (in_rule && dio_lex_is(parser, ",")))
        return "put \"and\" between successors, before any \"weight\" or \"if\", and \"&&\" between "
               "conditions";
    if (in_rule && dio_lex_has_role(parser, DIO_WORD_PROPERTY))
        return "that belongs on the symbol's \"node\" line";
    if (dio_lex_has_role(parser, DIO_WORD_STATEMENT) || dio_lex_has_role(parser, DIO_WORD_SETTING))
        return "a statement starts in column 1";
    if (in_rule && parser->token.word && (DIO_AFTER_SUCCESSOR >> parser->token.word->role & 1))
        return "an option is its successors with their modifiers, then \"weight\", then \"if\" or "
               "\"otherwise\"";
    if (dio_lex_has_role(parser, DIO_WORD_MODIFIER)) return "a modifier follows a shape or a successor";
    return NULL;
}

bool dio_parse_expected(DioGrammarParser *parser, const char *what, uint32_t roles) {
    if (parser->grammar->arena.failed || blame_hash_color(parser)) return false;
    DioReporter *reporter = parser->reporter;
    DioWhere where = dio_lex_place(parser);
    const char *text = parser->file->source->text + where.span.begin;
    int length = dio_min_int((int32_t)(where.span.end - where.span.begin), LONGEST_QUOTE);
    if (parser->token.type == DIO_LEXEME_BAD) {
        dio_grammar_error(reporter, "syntax", where, "%s", parser->token.problem);
        return false;
    }
    bool kept = false;
    if (parser->token.type == DIO_LEXEME_END)
        kept = dio_grammar_error(reporter, "syntax", where, "expected %s, but the statement ends", what);
    else if (parser->token.type == DIO_LEXEME_STRING)
        kept = dio_grammar_error(reporter, "syntax", where, "expected %s, not a string", what);
    else if (*text < ' ' || *text > '~')
        kept = dio_grammar_error(reporter, "syntax", where, "expected %s, not the character U+%04X", what,
                                 dio_utf8_next(&text, text + length));
    else
        kept = dio_grammar_error(reporter, "syntax", where, "expected %s, not \"%.*s\"", what, length, text);
    const char *fix = fix_for(parser, roles);
    if (fix) dio_set_fix(reporter, "%s", fix);
    if (kept && !fix && parser->token.type == DIO_LEXEME_NAME) suggest_word(parser, roles);
    return false;
}

bool dio_parse_unclosed(DioGrammarParser *parser, DioWhere bracket, const char *what, uint32_t roles) {
    if (parser->token.type != DIO_LEXEME_END) return dio_parse_expected(parser, what, roles);
    dio_grammar_error(parser->reporter, "syntax", bracket, "this \"(\" is never closed");
    dio_set_fix(parser->reporter, "add a \")\", or indent the line that goes on to it");
    return false;
}
