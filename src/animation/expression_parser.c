/* Checking and compiling a condition, by recursive descent. */
#include "animation/expression.h"
#include "base/limits.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

/* What has already been reported is of any type, so that one mistake gives one message. */
typedef enum Type { TYPE_ANY, TYPE_NUMBER, TYPE_BOOLEAN } Type;

typedef struct Term {
    Type type;
    const char *begin, *end;
} Term;

typedef struct Parser {
    const DioNode *string;
    const char *at;
    DioExpressionScope scope;
    DioArena *arena;
    DioReporter *reporter;
    DIO_LIST(DioInstruction) code;
    DioExpression expression;
    int depth;
    bool stopped;                /* by a fault of syntax, after which nothing can be trusted */
    const char *mapped;          /* a place in the text... */
    uint32_t mapped_source_byte; /* ...and where it is in the file */
} Parser;

/* Levels rise from the loosest. A longer sign comes before one that starts it. */
enum { OR_LEVEL, AND_LEVEL, EQUALITY_LEVEL, ORDER_LEVEL, UNARY_LEVEL };
static const struct Operator {
    const char *sign;
    int level;
    DioOperation operation;
} operators[] = {
    {"||", OR_LEVEL, DIO_OPERATION_OR},          {"&&", AND_LEVEL, DIO_OPERATION_AND},
    {"==", EQUALITY_LEVEL, DIO_OPERATION_EQUAL}, {"!=", EQUALITY_LEVEL, DIO_OPERATION_UNEQUAL},
    {"<=", ORDER_LEVEL, DIO_OPERATION_AT_MOST},  {">=", ORDER_LEVEL, DIO_OPERATION_AT_LEAST},
    {"<", ORDER_LEVEL, DIO_OPERATION_LESS},      {">", ORDER_LEVEL, DIO_OPERATION_MORE},
};

static const char *const reserved[] = {"true", "false", "time", "finished", "abs", NULL};

bool dio_expression_reserves(const char *name) {
    for (size_t i = 0; reserved[i]; i++)
        if (strcmp(reserved[i], name) == 0) return true;
    return false;
}

/* An escape is longer in the file than in the text, so the two are walked side by side. */
static uint32_t source_byte(Parser *parser, const char *place) {
    const char *source = parser->reporter->source->text;
    if (parser->mapped > place) {
        parser->mapped = parser->string->text;
        parser->mapped_source_byte = parser->string->span.begin + 1;
    }
    uint32_t at = parser->mapped_source_byte;
    while (parser->mapped < place && at + 1 < parser->string->span.end) {
        uint8_t lead = (uint8_t)*parser->mapped++;
        if (source[at] != '\\') {
            at++;
            continue;
        }
        at += source[at + 1] != 'u' ? 2 : lead >= 0xF0 ? 12 : 6;
        while ((*parser->mapped & 0xC0) == 0x80) parser->mapped++;
    }
    return parser->mapped_source_byte = at;
}

static DioSpan span_of(Parser *parser, const char *begin, const char *end) {
    if (!parser->reporter->source || parser->reporter->error_count > DIO_MAX_DIAGNOSTICS)
        return parser->string->span;
    uint32_t first = source_byte(parser, begin);
    return (DioSpan){first, source_byte(parser, end)};
}

static void emit(Parser *parser, DioInstruction instruction) {
    if (!DIO_APPEND(parser->code, instruction)) parser->stopped = parser->arena->failed = true;
}

static void skip_space(Parser *parser) {
    parser->at += strspn(parser->at, " \t\r\n");
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static size_t word_length(const char *text) {
    size_t length = 0;
    for (char letter; (letter = dio_lower(text[length])); length++)
        if (!is_digit(letter) && (letter < 'a' || letter > 'z') && !strchr("_.", letter) && !(letter & 0x80))
            break;
    return length;
}

static void suggest_operator(Parser *parser, size_t length) {
    static const char *const habits[][2] = {
        {"=", "=="}, {"&", "&&"}, {"|", "||"}, {"and", "&&"}, {"or", "||"}};
    for (size_t i = 0; i < DIO_COUNT(habits); i++)
        if (strlen(habits[i][0]) == length && strncmp(habits[i][0], parser->at, length) == 0)
            dio_did_you_mean(parser->reporter, habits[i][1]);
    if (strchr("+-*/%", *parser->at))
        dio_set_fix(parser->reporter, "a condition does no arithmetic; work it out in a parameter");
}

static Term stop(Parser *parser, const char *wanted) {
    size_t length = word_length(parser->at);
    if (length == 0 && *parser->at) length = 1;
    if (!parser->stopped) {
        DioSpan span = span_of(parser, parser->at, parser->at + length);
        if (length) {
            dio_error(parser->reporter, "syntax", span, "expected %s, not \"%.*s\"", wanted, (int)length,
                      parser->at);
            suggest_operator(parser, length);
        } else {
            dio_error(parser->reporter, "syntax", span, "the condition ends where %s is expected", wanted);
        }
    }
    parser->stopped = true;
    return (Term){TYPE_ANY, parser->at, parser->at};
}

static void require(Parser *parser, Term term, Type wanted, const char *by) {
    static const char *const names[] = {[TYPE_NUMBER] = "a number", [TYPE_BOOLEAN] = "a boolean"};
    if (parser->stopped || term.type == TYPE_ANY || wanted == TYPE_ANY || term.type == wanted) return;
    dio_error(parser->reporter, "wrong-type", span_of(parser, term.begin, term.end),
              "\"%s\" takes %s here, not %s", by, names[wanted], names[term.type]);
    if (wanted == TYPE_BOOLEAN) dio_set_fix(parser->reporter, "compare it with something, as in \"x != 0\"");
}

static Term parse_level(Parser *parser, int level);

static Term parse_deeper(Parser *parser, int level) {
    if (parser->depth == DIO_MAX_NESTING) {
        dio_error(parser->reporter, "limit", span_of(parser, parser->at - 1, parser->at),
                  "the condition nests deeper than the limit, %d", DIO_MAX_NESTING);
        parser->stopped = true;
        return (Term){TYPE_ANY, parser->at, parser->at};
    }
    parser->depth++;
    Term term = parse_level(parser, level);
    parser->depth--;
    return term;
}

static Term parse_parentheses(Parser *parser) {
    skip_space(parser);
    if (*parser->at != '(') return stop(parser, "\"(\"");
    const char *begin = parser->at++;
    Type type = parse_deeper(parser, OR_LEVEL).type;
    if (*parser->at != ')') return stop(parser, "an operator or \")\"");
    return (Term){type, begin, ++parser->at};
}

static Type load_parameter(Parser *parser, const char *name, const char *begin) {
    int32_t index = dio_name_index_find(parser->scope.names, name);
    if (index == DIO_NONE) {
        if (dio_error(parser->reporter, "unknown-parameter", span_of(parser, begin, parser->at),
                      "unknown parameter \"%s\"", name)) {
            const char *nearest = dio_name_index_nearest(parser->scope.names, name);
            dio_did_you_mean(parser->reporter, nearest ? nearest : dio_nearest_name(name, reserved));
        }
        return TYPE_ANY;
    }
    DioParameterType type = parser->scope.parameters[index].type;
    parser->expression.uses_triggers |= type == DIO_PARAMETER_TRIGGER;
    emit(parser, (DioInstruction){DIO_OPERATION_LOAD, DIO_OPERAND_PARAMETER, (uint32_t)index});
    return type == DIO_PARAMETER_NUMBER ? TYPE_NUMBER : TYPE_BOOLEAN;
}

static Type load_name(Parser *parser, const char *name, const char *begin) {
    if (strcmp(name, "abs") == 0) {
        require(parser, parse_parentheses(parser), TYPE_NUMBER, "abs");
        emit(parser, (DioInstruction){DIO_OPERATION_ABS});
        return TYPE_NUMBER;
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0) {
        emit(parser, (DioInstruction){DIO_OPERATION_LOAD, .constant = name[0] == 't'});
        return TYPE_BOOLEAN;
    }
    parser->expression.constant = false;
    if (!dio_expression_reserves(name)) return load_parameter(parser, name, begin);
    bool time = strcmp(name, "time") == 0;
    parser->expression.uses_time |= time;
    emit(parser, (DioInstruction){DIO_OPERATION_LOAD, time ? DIO_OPERAND_TIME : DIO_OPERAND_FINISHED});
    return time ? TYPE_NUMBER : TYPE_BOOLEAN;
}

static Term parse_value(Parser *parser) {
    const char *begin = parser->at;
    size_t length = word_length(begin);
    double number = 0;
    if (*begin == '(') return parse_parentheses(parser);
    if (is_digit(*begin) || *begin == '.') {
        if (!dio_scan_number(&parser->at, &number)) return stop(parser, "a finite decimal number");
        emit(parser, (DioInstruction){DIO_OPERATION_LOAD, .constant = number});
        return (Term){TYPE_NUMBER, begin, parser->at};
    }
    if (length == 0) return stop(parser, "a value");
    const char *name = dio_arena_string(parser->arena, begin, length);
    parser->at += length;
    parser->stopped |= !name;
    Type type = name ? load_name(parser, name, begin) : TYPE_ANY;
    return (Term){type, begin, parser->at};
}

static Term parse_unary(Parser *parser) {
    skip_space(parser);
    const char *begin = parser->at;
    if (*begin != '!' && *begin != '-') return parse_value(parser);
    bool logical = *parser->at++ == '!';
    Term term = parse_deeper(parser, UNARY_LEVEL);
    Type type = logical ? TYPE_BOOLEAN : TYPE_NUMBER;
    require(parser, term, type, logical ? "!" : "-");
    emit(parser, (DioInstruction){logical ? DIO_OPERATION_NOT : DIO_OPERATION_NEGATE});
    return (Term){term.type == type ? type : TYPE_ANY, begin, term.end};
}

static const struct Operator *take_operator(Parser *parser, int level) {
    skip_space(parser);
    for (size_t i = 0; i < DIO_COUNT(operators) && !parser->stopped; i++) {
        size_t length = strlen(operators[i].sign);
        if (operators[i].level != level || strncmp(parser->at, operators[i].sign, length) != 0) continue;
        parser->at += length;
        return &operators[i];
    }
    return NULL;
}

/* A group of one value becomes that value. */
static void close_group(Parser *parser, size_t opener) {
    if (parser->code.count != opener + 2) {
        emit(parser, (DioInstruction){DIO_OPERATION_END});
        return;
    }
    DioInstruction *code = parser->code.items;
    code[opener + 1].operation = code[opener].operation;
    code[opener] = code[--parser->code.count];
}

static Term parse_level(Parser *parser, int level) {
    if (level == UNARY_LEVEL) return parse_unary(parser);
    Term left = parse_level(parser, level + 1);
    for (const struct Operator *found; (found = take_operator(parser, level));) {
        Type wanted = level == ORDER_LEVEL ? TYPE_NUMBER : level == EQUALITY_LEVEL ? left.type : TYPE_BOOLEAN;
        require(parser, left, wanted, found->sign);
        size_t opener = parser->code.count;
        emit(parser, (DioInstruction){found->operation, DIO_OPERAND_GROUP});
        Term right = parse_level(parser, level + 1);
        require(parser, right, wanted, found->sign);
        close_group(parser, opener);
        left = (Term){TYPE_BOOLEAN, left.begin, right.end};
    }
    return left;
}

DioExpression dio_expression_compile(DioArena *arena, const DioNode *string, DioExpressionScope scope,
                                     DioReporter *reporter) {
    size_t errors = reporter->error_count;
    Parser parser = {string,
                     string->text,
                     scope,
                     arena,
                     reporter,
                     .expression.constant = true,
                     .mapped = string->text,
                     .mapped_source_byte = string->span.begin + 1};
    Term whole = parse_level(&parser, OR_LEVEL);
    if (*parser.at) stop(&parser, "an operator");
    require(&parser, whole, TYPE_BOOLEAN, "when");
    emit(&parser, (DioInstruction){DIO_OPERATION_END});
    bool sound = !parser.stopped && reporter->error_count == errors;
    DioInstruction *code = sound ? DIO_NEW(arena, DioInstruction, parser.code.count) : NULL;
    if (code) parser.expression.code = memcpy(code, parser.code.items, parser.code.count * sizeof *code);
    parser.expression.length = (uint32_t)parser.code.count;
    free(parser.code.items);
    return parser.expression;
}
