#include "kinds/grammar/edit/outline.h"

#include "document/tree.h"
#include "kinds/grammar/text/parser.h"

#include <inttypes.h>

typedef struct Outliner {
    DioGrammarParser parser;
    DioArena *arena;
    DioTree settings, constants;
} Outliner;

static DioNode read_since(Outliner *outliner, uint32_t begin, DioNode node) {
    node.type = DIO_NODE_STRING;
    node.span = (DioSpan){begin, outliner->parser.previous.span.end};
    node.text =
        dio_arena_string(outliner->arena, outliner->parser.file->source->text + begin, node.span.end - begin);
    return node;
}

/* Each of these is given a node with its key alone. */
static bool read_value(Outliner *outliner, DioTree *tree, DioNode node) {
    DioGrammarParser *parser = &outliner->parser;
    uint32_t begin = parser->token.span.begin;
    DioTerm term;
    if (!dio_parse_term(parser, &term)) return false;
    node = read_since(outliner, begin, node);
    if (term.type == DIO_TERM_NUMBER && term.where.span.begin == begin &&
        parser->previous.type == DIO_LEXEME_NUMBER) {
        node.type =
            parser->previous.is_whole && !parser->previous.has_point ? DIO_NODE_INTEGER : DIO_NODE_FLOAT;
        node.number = term.number;
        node.text = NULL;
    }
    dio_tree_add(tree, node);
    return true;
}

static bool read_seed(Outliner *outliner, DioNode node) {
    DioLexeme token = outliner->parser.token;
    if (!token.is_whole) return dio_parse_expected(&outliner->parser, "a whole number from 0 to 2^64 - 1", 0);
    node.type = DIO_NODE_INTEGER;
    node.span = token.span;
    node.number = token.number;
    node.text = dio_arena_print(outliner->arena, "%" PRIu64, token.whole); /* a double would round it */
    dio_tree_add(&outliner->settings, node);
    dio_lex(&outliner->parser);
    return true;
}

static bool read_start(Outliner *outliner, DioNode node) {
    uint32_t begin = outliner->parser.token.span.begin;
    DioNext start;
    if (!dio_parse_successor(&outliner->parser, &start)) return false;
    dio_tree_add(&outliner->settings, read_since(outliner, begin, node));
    return true;
}

static bool read_bounds(Outliner *outliner, DioNode node) {
    DioGrammarParser *parser = &outliner->parser;
    DioGrammarParser ahead = *parser;
    if (!dio_lex_take(parser, "(")) return dio_parse_expected(parser, "\"(\"", 0);
    while (ahead.token.type != DIO_LEXEME_END) dio_lex(&ahead);
    node.type = DIO_NODE_ARRAY;
    node.span = (DioSpan){parser->previous.span.begin, ahead.token.span.end};
    dio_tree_add(&outliner->settings, node);
    bool read = read_value(outliner, &outliner->settings, (DioNode){0});
    while (read && dio_lex_take(parser, ",")) read = read_value(outliner, &outliner->settings, (DioNode){0});
    dio_tree_close(&outliner->settings);
    return read && (dio_lex_take(parser, ")") || dio_parse_expected(parser, "\",\" or \")\"", 0));
}

static bool read_setting(Outliner *outliner) {
    const DioWord *word = outliner->parser.token.word;
    DioNode node = {.key = word->text, .key_span = outliner->parser.token.span};
    dio_lex(&outliner->parser);
    switch (word->meaning) {
    case DIO_SET_SEED: return read_seed(outliner, node);
    case DIO_SET_START: return read_start(outliner, node);
    case DIO_SET_BOUNDS: return read_bounds(outliner, node);
    default: return read_value(outliner, &outliner->settings, node);
    }
}

static bool read_constant(Outliner *outliner) {
    DioGrammarParser *parser = &outliner->parser;
    DioNode node = {.key_span = parser->token.span};
    const char *name = NULL;
    if (!dio_parse_name(parser, "a constant", &name)) return false;
    node.key = dio_arena_print(outliner->arena, "%s", name);
    if (!dio_lex_take(parser, "=")) return dio_parse_expected(parser, "\"=\"", 0);
    return read_value(outliner, &outliner->constants, node);
}

static bool read_statement(Outliner *outliner) {
    DioGrammarParser *parser = &outliner->parser;
    bool is_constant = dio_lex_take(parser, "const");
    if (!is_constant && !dio_lex_has_role(parser, DIO_WORD_SETTING)) return true;
    return (is_constant ? read_constant(outliner) : read_setting(outliner)) &&
           (parser->token.type == DIO_LEXEME_END || dio_parse_expected(parser, "the end of the line", 0));
}

static const DioNode *finish(Outliner *outliner, DioSpan all) {
    dio_tree_open_table(&outliner->settings, "constants");
    dio_tree_close(&outliner->settings);
    DioNode *constants = dio_tree_finish(&outliner->constants);
    DioNode *root = dio_tree_finish(&outliner->settings);
    DioNode *children = root && constants ? DIO_NEW(outliner->arena, DioNode, root->count) : NULL;
    if (!children) return NULL;
    constants->key = "constants";
    constants->key_span = (DioSpan){0};
    constants->span = root->span = all;
    for (uint32_t i = 0; i < root->count; i++)
        children[i] = i + 1 < root->count ? root->children[i] : *constants;
    root->children = children;
    return root;
}

static const DioNode *parse(DioArena *arena, DioReporter *reporter) {
    if (!dio_check_encoding(reporter)) return NULL;
    DioGrammar scratch = {0};
    DioGrammarFile file = {reporter->file, reporter->source};
    Outliner outliner = {{&scratch, reporter, &file, .ignoring = true}, arena, {arena}, {arena}};
    bool read = true;
    while (!scratch.arena.failed && dio_lex_statement(&outliner.parser)) read &= read_statement(&outliner);
    const DioNode *root = finish(&outliner, (DioSpan){0, file.source->size});
    bool starved = !root || scratch.arena.failed || arena->failed;
    if (starved) dio_report_out_of_memory(reporter);
    dio_text_release(&outliner.parser.pile);
    dio_arena_release(&scratch.arena);
    return read && !starved ? root : NULL;
}

const DioSyntax dio_grammar_syntax = {.parse = parse, .patch = dio_outline_patch};
