#include "kinds/grammar/text/parser.h"

#include <string.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_name_letter(char letter) {
    return is_digit(letter) || letter == '_' || (dio_lower(letter) >= 'a' && dio_lower(letter) <= 'z');
}

static const char *past_name(const char *at) {
    while (is_name_letter(*at)) at++;
    return at;
}

static size_t count_hex_digits(const char *at) {
    return strspn(at, "0123456789abcdefABCDEF");
}

static void skip_space(DioGrammarParser *parser) {
    const DioSource *source = parser->file->source;
    const char *text = source->text;
    uint32_t at = parser->position;
    for (bool in_comment = false; at < source->size; at++) {
        if (text[at] == '\n' || text[at] == '\r') {
            in_comment = false;
        } else if (!in_comment && text[at] == '#') {
            in_comment = true;
            bool is_color = count_hex_digits(text + at + 1) == 6 && !is_name_letter(text[at + 7]);
            if (is_color && !parser->hash_color.end) parser->hash_color = (DioSpan){at, at + 7};
        } else if (!in_comment && text[at] != ' ' && text[at] != '\t') {
            break;
        }
    }
    parser->position = at;
}

static bool read_whole(const char *at, const char *end, uint64_t base, uint64_t *whole) {
    for (*whole = 0; at < end; at++) {
        uint64_t digit = (uint64_t)(is_digit(*at) ? *at - '0' : dio_lower(*at) - 'a' + 10);
        if (digit >= base || *whole > (UINT64_MAX - digit) / base) return false;
        *whole = *whole * base + digit;
    }
    return true;
}

/* Takes in whatever clings to it, so that "2x" and "1.2.3" are each one mistake. */
static const char *past_number(const char *at, bool is_hex) {
    while (is_name_letter(*at) || *at == '.' ||
           (!is_hex && (*at == '-' || *at == '+') && dio_lower(at[-1]) == 'e'))
        at++;
    return at;
}

static const char *scan_number(DioGrammarParser *parser, const char *at, DioLexeme *token) {
    bool is_hex = at[0] == '0' && dio_lower(at[1]) == 'x';
    const char *end = past_number(at, is_hex);
    const char *digits = is_hex ? at + 2 : at;
    const char *point = is_hex ? NULL : memchr(at, '.', (size_t)(end - at));
    const char *last =
        point && point + 1 + strspn(point + 1, "0") == end ? point : end; /* 3.0 is whole too */
    token->has_point = point != NULL;
    token->is_whole = digits < last && read_whole(digits, last, is_hex ? 16 : 10, &token->whole);
    token->number = (double)token->whole;
    token->type = DIO_LEXEME_NUMBER;
    if (token->is_whole) return end;
    const char *copy = dio_arena_string(&parser->grammar->arena, at, (size_t)(end - at));
    if (!copy || !dio_parse_number(copy, &token->number))
        *token = (DioLexeme){DIO_LEXEME_BAD, .problem = "this is not a number, or is too large for one"};
    return end;
}

static const char *scan_string(const char *at, DioLexeme *token) {
    const char *end = at + 1 + strcspn(at + 1, "\"\r\n");
    bool closed = *end == '"';
    *token = closed ? (DioLexeme){DIO_LEXEME_STRING}
                    : (DioLexeme){DIO_LEXEME_BAD, .problem = "this string is not closed on its line"};
    return end + closed;
}

static const char *scan_sign(const char *at, const char *limit, DioLexeme *token) {
    token->type = DIO_LEXEME_SIGN;
    if (*at && strchr(":<>=!", *at) && at[1] == '=') return at + 2;
    if ((*at == '|' || *at == '&') && at[1] == *at) return at + 2;
    dio_utf8_next(&at, limit);
    return at;
}

static void scan(DioGrammarParser *parser) {
    const DioSource *source = parser->file->source;
    const char *at = source->text + parser->position;
    const char *end = NULL;
    DioLexeme token = {0};
    if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        end = scan_number(parser, at, &token);
    } else if (is_name_letter(*at)) {
        end = past_name(at);
        token.word = dio_word_find(at, (size_t)(end - at));
        token.type = token.word ? DIO_LEXEME_WORD : DIO_LEXEME_NAME;
    } else {
        end = *at == '"' ? scan_string(at, &token) : scan_sign(at, source->text + source->size, &token);
    }
    token.span = (DioSpan){parser->position, (uint32_t)(end - source->text)};
    parser->position = token.span.end;
    parser->token = token;
}

void dio_lex(DioGrammarParser *parser) {
    if (parser->token.type == DIO_LEXEME_END) return;
    const DioSource *source = parser->file->source;
    parser->previous = parser->token;
    parser->hash_color = (DioSpan){0};
    skip_space(parser);
    char before = source->text[parser->position - 1];
    if (parser->position == source->size || before == '\n' || before == '\r')
        parser->token = (DioLexeme){DIO_LEXEME_END, {parser->previous.span.end, parser->previous.span.end}};
    else
        scan(parser);
}

bool dio_lex_statement(DioGrammarParser *parser) {
    while (parser->token.type != DIO_LEXEME_END) dio_lex(parser);
    skip_space(parser);
    parser->previous = (DioLexeme){0};
    parser->hash_color = (DioSpan){0};
    parser->nesting = 0;
    parser->pile.length = 0;
    if (parser->position == parser->file->source->size) return false;
    scan(parser);
    return true;
}

bool dio_lex_is(const DioGrammarParser *parser, const char *text) {
    DioSpan span = parser->token.span;
    const char *at = parser->file->source->text + span.begin;
    return *at == *text && strlen(text) == span.end - span.begin &&
           memcmp(at, text, span.end - span.begin) == 0;
}

bool dio_lex_take(DioGrammarParser *parser, const char *text) {
    bool found = dio_lex_is(parser, text);
    if (found) dio_lex(parser);
    return found;
}

bool dio_lex_starts_line(const DioGrammarParser *parser) {
    uint32_t from = parser->previous.span.end;
    return from == 0 || memchr(parser->file->source->text + from, '\n', parser->token.span.begin - from);
}

bool dio_lex_has_role(const DioGrammarParser *parser, DioWordRole role) {
    return parser->token.word && parser->token.word->role == role;
}

const char *dio_lex_copy(DioGrammarParser *parser) {
    DioSpan span = parser->token.span;
    uint32_t quote = parser->token.type == DIO_LEXEME_STRING;
    return dio_arena_string(&parser->grammar->arena, parser->file->source->text + span.begin + quote,
                            span.end - span.begin - 2 * quote);
}

DioWhere dio_lex_place(const DioGrammarParser *parser) {
    return (DioWhere){parser->file, parser->token.span};
}
