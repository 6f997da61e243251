#include "kinds/grammar/text/parser.h"

#include <string.h>

bool dio_parse_name(DioGrammarParser *parser, const char *use, const char **name) {
    if (parser->token.word)
        return dio_refuse_reserved(parser->reporter, dio_lex_place(parser), parser->token.word->text, use);
    if (parser->token.type != DIO_LEXEME_NAME) return dio_parse_expected(parser, "a name", 0);
    *name = dio_lex_copy(parser);
    dio_lex(parser);
    return *name != NULL;
}

bool dio_parse_head(DioGrammarParser *parser, DioSymbol *symbol) {
    *symbol = (DioSymbol){.where = dio_lex_place(parser)};
    if (!dio_parse_name(parser, "a symbol", &symbol->name)) return false;
    DioWhere bracket = dio_lex_place(parser);
    if (!dio_lex_take(parser, "(")) return true;
    size_t mark = parser->pile.length;
    do {
        const char *name = NULL;
        if (!dio_parse_name(parser, "a parameter", &name)) return false;
        DIO_PILE(parser, name);
    } while (dio_lex_take(parser, ","));
    if (!dio_lex_take(parser, ")")) return dio_parse_unclosed(parser, bracket, "\",\" or \")\"", 0);
    symbol->parameters = dio_parse_collect(parser, mark, sizeof(char *), &symbol->parameter_count);
    return symbol->parameters != NULL;
}

bool dio_parse_modifiers(DioGrammarParser *parser, DioNext *next) {
    size_t mark = parser->pile.length;
    while (dio_lex_has_role(parser, DIO_WORD_MODIFIER)) {
        DioModifier modifier = {(DioModifierType)parser->token.word->meaning, .where = dio_lex_place(parser)};
        dio_lex(parser);
        if (modifier.type != DIO_MODIFY_SNAP && !dio_lex_is(parser, "("))
            return dio_parse_expected(parser, "\"(\"", 0);
        if (!dio_parse_arguments(parser, &modifier.arguments)) return false;
        DIO_PILE(parser, modifier);
    }
    next->modifiers = dio_parse_collect(parser, mark, sizeof(DioModifier), &next->modifier_count);
    return !parser->grammar->arena.failed;
}

static bool parse_mesh(DioGrammarParser *parser, DioNext *next) {
    DioWhere bracket = dio_lex_place(parser);
    if (!dio_lex_take(parser, "(")) return dio_parse_expected(parser, "\"(\"", 0);
    if (parser->token.type != DIO_LEXEME_STRING)
        return dio_parse_expected(parser, "a path in double quotes", 0);
    DioWhere where = dio_lex_place(parser);
    const char *name = dio_lex_copy(parser);
    dio_lex(parser);
    if (!dio_lex_take(parser, ")")) return dio_parse_unclosed(parser, bracket, "\")\"", 0);
    return name &&
           (parser->ignoring || dio_define_mesh(parser->grammar, name, where, next, parser->reporter));
}

static bool parse_shape(DioGrammarParser *parser, const char *wanted, DioNext *next) {
    if (dio_lex_take(parser, "mesh")) return parse_mesh(parser, next);
    if (!dio_lex_has_role(parser, DIO_WORD_PRIMITIVE))
        return dio_parse_expected(parser, wanted, DIO_ROLE(PRIMITIVE) | DIO_ROLE(SUCCESSOR));
    const DioWord *word = parser->token.word;
    dio_lex(parser);
    return parser->ignoring || dio_define_primitive(parser->grammar, word, next);
}

static bool parse_group(DioGrammarParser *parser, DioNext *next) {
    next->type = DIO_NEXT_GROUP;
    if (!dio_parse_deeper(parser)) return false;
    dio_lex(parser);
    if (!dio_parse_choice(parser, &next->group)) return false;
    parser->nesting--;
    return dio_lex_take(parser, ")") ||
           dio_parse_unclosed(parser, next->where, "a modifier, \"and\", \"|\" or \")\"",
                              DIO_AFTER_SUCCESSOR);
}

bool dio_parse_successor(DioGrammarParser *parser, DioNext *next) {
    *next = (DioNext){DIO_NEXT_NIL, .where = dio_lex_place(parser)};
    bool read = true;
    if (parser->token.type == DIO_LEXEME_NAME) {
        next->type = DIO_NEXT_SYMBOL;
        read =
            dio_parse_name(parser, "a symbol", &next->name) && dio_parse_arguments(parser, &next->arguments);
    } else if (dio_lex_is(parser, "(")) {
        read = parse_group(parser, next);
    } else if (!dio_lex_take(parser, "nil")) {
        read = parse_shape(parser, "a symbol, a shape, \"nil\" or \"(\"", next);
    }
    return read && dio_parse_modifiers(parser, next);
}

static bool parse_chain(DioGrammarParser *parser, DioChain *chain) {
    size_t mark = parser->pile.length;
    do {
        DioNext next;
        if (!dio_parse_successor(parser, &next)) return false;
        DIO_PILE(parser, next);
    } while (dio_lex_take(parser, "else"));
    chain->successors = dio_parse_collect(parser, mark, sizeof(DioNext), &chain->count);
    return chain->successors != NULL;
}

static bool parse_option(DioGrammarParser *parser, DioAlternative *option) {
    *option = (DioAlternative){.where = dio_lex_place(parser)};
    size_t mark = parser->pile.length;
    do {
        DioChain chain;
        if (!parse_chain(parser, &chain)) return false;
        DIO_PILE(parser, chain);
    } while (dio_lex_take(parser, "and"));
    option->chains = dio_parse_collect(parser, mark, sizeof(DioChain), &option->count);
    if (dio_lex_take(parser, "weight") && !dio_parse_new_term(parser, &option->weight)) return false;
    if (dio_lex_take(parser, "if") && !dio_parse_new_term(parser, &option->condition)) return false;
    option->otherwise = !option->condition && dio_lex_take(parser, "otherwise");
    option->where.span.end = parser->previous.span.end;
    return option->chains != NULL;
}

bool dio_parse_choice(DioGrammarParser *parser, DioChoice *choice) {
    size_t mark = parser->pile.length;
    do {
        DioAlternative option;
        if (!parse_option(parser, &option)) return false;
        DIO_PILE(parser, option);
    } while (dio_lex_take(parser, "|"));
    choice->options = dio_parse_collect(parser, mark, sizeof(DioAlternative), &choice->count);
    return choice->options != NULL;
}

static bool parse_shapes(DioGrammarParser *parser, DioSymbol *node) {
    size_t mark = parser->pile.length;
    do {
        DioNext shape = {.where = dio_lex_place(parser)};
        if (!parse_shape(parser, "a shape, such as box or mesh(\"house.obj\")", &shape) ||
            !dio_parse_modifiers(parser, &shape))
            return false;
        DIO_PILE(parser, shape);
    } while (dio_lex_take(parser, "and"));
    node->shapes = dio_parse_collect(parser, mark, sizeof(DioNext), &node->shape_count);
    return node->shapes != NULL;
}

static bool parse_stage(DioGrammarParser *parser, DioSymbol *node) {
    if (!parser->token.is_whole || parser->token.whole >= DIO_STAGES)
        return dio_parse_expected(parser, "a stage from 0 to 15", 0);
    node->stage = (uint32_t)parser->token.whole;
    dio_lex(parser);
    return true;
}

static bool parse_settling(DioGrammarParser *parser, DioSymbol *node) {
    const char *name = parser->token.type == DIO_LEXEME_NAME ? dio_lex_copy(parser) : NULL;
    for (DioSettling settling = DIO_SETTLE_UPRIGHT; name && settling < DIO_SETTLINGS; settling++)
        if (strcmp(name, dio_settling_name(settling)) == 0) node->settles = settling;
    if (!node->settles) return dio_parse_expected(parser, "\"upright\", \"leaning\" or \"draped\"", 0);
    dio_lex(parser);
    return true;
}

static bool parse_door(DioGrammarParser *parser, DioSymbol *node) {
    DioWhere bracket = dio_lex_place(parser);
    if (!dio_lex_take(parser, "(")) return dio_parse_expected(parser, "\"(\"", 0);
    if (parser->token.type != DIO_LEXEME_STRING || dio_lex_is(parser, "\"\""))
        return dio_parse_expected(parser, "where it leads, as in \"keep.toml#gate\"", 0);
    node->leads_where = dio_lex_place(parser);
    node->leads_to = dio_lex_copy(parser);
    dio_lex(parser);
    if (dio_lex_take(parser, ",")) {
        node->by_use = dio_lex_take(parser, "\"use\"");
        if (!node->by_use && !dio_lex_take(parser, "\"touch\""))
            return dio_parse_expected(parser, "\"touch\" or \"use\", in double quotes", 0);
    }
    return node->leads_to && (dio_lex_take(parser, ")") || dio_parse_unclosed(parser, bracket, "\")\"", 0));
}

/* "door" is not reserved, as it is a likely name for a colour or a size. */
bool dio_parse_node(DioGrammarParser *parser, DioSymbol *node) {
    if (!dio_parse_head(parser, node) || (dio_lex_take(parser, "=") && !parse_shapes(parser, node)))
        return false;
    for (bool has_stage = false, read = true;
         dio_lex_has_role(parser, DIO_WORD_PROPERTY) || dio_lex_is(parser, "door");) {
        DioWhere where = dio_lex_place(parser);
        if (!node->is_solid && dio_lex_take(parser, "solid")) {
            node->is_solid = true;
            read = dio_parse_arguments(parser, &node->solid);
        } else if (!node->limit && dio_lex_take(parser, "limit")) {
            read = dio_parse_new_term(parser, &node->limit);
        } else if (!has_stage && dio_lex_take(parser, "stage")) {
            has_stage = true;
            read = parse_stage(parser, node);
        } else if (!node->settles && dio_lex_take(parser, "settle")) {
            read = parse_settling(parser, node);
        } else if (!node->leads_to && dio_lex_take(parser, "door")) {
            read = parse_door(parser, node);
        } else {
            dio_grammar_error(parser->reporter, "duplicate-setting", where, "a second \"%s\" for this node",
                              parser->token.type == DIO_LEXEME_WORD ? parser->token.word->text : "door");
            read = false;
        }
        if (!read) return false;
    }
    return true;
}
