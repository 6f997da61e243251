#include "kinds/grammar/text/read.h"

#include "kinds/grammar/text/parser.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_INCLUDE = 32 };

typedef struct Reading {
    DioGrammar *grammar;
    DioReporter *reporter;
    DioNames seen; /* the true path of each file, and how deep it was included */
    const DioGrammarFile *open[DEEPEST_INCLUDE + 1]; /* the main file, and those being read within it */
    const char *open_paths[DEEPEST_INCLUDE + 1];
    int32_t depth;
} Reading;

static void read_file(Reading *reading, const DioGrammarFile *file, const char *true_path);

static bool is_at_end(DioGrammarParser *parser, const char *instead, uint32_t roles) {
    return parser->token.type == DIO_LEXEME_END || dio_parse_expected(parser, instead, roles);
}

static void report_cycle(Reading *reading, int32_t from, DioWhere where) {
    dio_grammar_error(reading->reporter, "include-cycle", where, "files include each other");
    for (int32_t i = from; i <= reading->depth; i++)
        dio_add_to_message(reading->reporter, "%s %s", i == from ? ":" : " ->", reading->open[i]->path);
    dio_add_to_message(reading->reporter, " -> %s", reading->open[from]->path);
}

/* False if what the file defines is lost. */
static bool include(Reading *reading, const char *name, DioWhere where) {
    DioGrammar *grammar = reading->grammar;
    const char *path = dio_grammar_locate(grammar, "file", name, where, reading->reporter);
    const char *true_path = path ? dio_true_path(&grammar->arena, path) : NULL;
    if (!true_path) return false;
    int32_t depth = dio_names_find(&reading->seen, true_path);
    if (depth != DIO_NONE) {
        if (depth <= reading->depth && strcmp(reading->open_paths[depth], true_path) == 0)
            report_cycle(reading, depth, where);
        return true;
    }
    if (reading->depth == DEEPEST_INCLUDE) {
        dio_grammar_error(reading->reporter, "limit", where, "files are included deeper than the limit, %d",
                          DEEPEST_INCLUDE);
        return false;
    }
    DioReporter inner = dio_reporter_fork(reading->reporter, path);
    DioGrammarFile *file = DIO_NEW(&grammar->arena, DioGrammarFile, 1);
    bool read =
        file && dio_store_text(&grammar->store, &grammar->arena, &inner) && dio_check_encoding(&inner);
    if (!dio_reporter_join(reading->reporter, &inner))
        dio_grammar_error(reading->reporter, "cannot-read", where, "the file \"%s\" cannot be included",
                          name);
    if (!read) return false;
    *file = (DioGrammarFile){path, inner.source, where.file, where.span};
    reading->depth++;
    read_file(reading, file, true_path);
    reading->depth--;
    return true;
}

static bool read_include(Reading *reading, DioGrammarParser *parser) {
    if (parser->token.type != DIO_LEXEME_STRING)
        return dio_parse_expected(parser, "a path in double quotes", 0);
    DioWhere where = dio_lex_place(parser);
    const char *name = dio_lex_copy(parser);
    dio_lex(parser);
    return name && is_at_end(parser, "the end of the line", 0) && include(reading, name, where);
}

static bool read_constant(DioGrammarParser *parser) {
    DioConstant constant = {.where = dio_lex_place(parser)};
    if (!dio_parse_name(parser, "a constant", &constant.name)) return false;
    if (!dio_lex_take(parser, "=")) return dio_parse_expected(parser, "\"=\"", 0);
    return dio_parse_term(parser, &constant.value) &&
           is_at_end(parser, "an operator or the end of the line", 0) &&
           dio_define_constant(parser->grammar, &constant, parser->reporter);
}

static bool read_node(DioGrammarParser *parser) {
    DioSymbol node;
    if (!dio_parse_node(parser, &node)) return false;
    const char *instead = node.shapes ? "a modifier, \"and\", \"solid\", \"limit\" or \"stage\""
                                      : "\"=\", \"solid\", \"limit\" or \"stage\"";
    return is_at_end(parser, instead, DIO_ROLE(MODIFIER) | DIO_ROLE(PROPERTY)) &&
           dio_define_node(parser->grammar, &node, parser->reporter);
}

static bool parse_setting(DioGrammarParser *parser, DioSetting setting, DioGivenSettings *given) {
    if (setting == DIO_SET_BUDGET) return dio_parse_new_term(parser, &given->budget);
    if (setting == DIO_SET_BOUNDS)
        return dio_lex_is(parser, "(") ? dio_parse_arguments(parser, &given->bounds)
                                       : dio_parse_expected(parser, "\"(\"", 0);
    if (setting == DIO_SET_START) {
        given->start = DIO_NEW(&parser->grammar->arena, DioNext, 1);
        return given->start && dio_parse_successor(parser, given->start);
    }
    if (!parser->token.is_whole) return dio_parse_expected(parser, "a whole number from 0 to 2^64 - 1", 0);
    given->seed = parser->token.whole;
    dio_lex(parser);
    return true;
}

static bool read_setting(DioGrammarParser *parser) {
    DioGrammar *grammar = parser->grammar;
    DioSetting setting = (DioSetting)parser->token.word->meaning;
    DioWhere where = dio_lex_place(parser);
    DioGivenSettings given = {.has_seed = setting == DIO_SET_SEED};
    parser->ignoring = parser->file->includer != NULL;
    dio_lex(parser);
    if (!parse_setting(parser, setting, &given) ||
        !is_at_end(parser, "the end of the line", setting == DIO_SET_START ? DIO_ROLE(MODIFIER) : 0))
        return false;
    return parser->ignoring || dio_define_settings(grammar, &given, where, parser->reporter);
}

static bool refuse_head(DioGrammarParser *parser, const DioSymbol *head) {
    DioSuggestion statement = {.wanted = head->name};
    dio_words_offer(&statement, DIO_WORD_STATEMENT);
    dio_words_offer(&statement, DIO_WORD_SETTING);
    if (dio_lex_is(parser, "=") || dio_lex_is(parser, ":") || dio_lex_is(parser, "-")) {
        dio_grammar_error(parser->reporter, "syntax", dio_lex_place(parser), "a rule is written with \":=\"");
        dio_set_fix(parser->reporter,
                    "write \"%s := ...\" for a rule, \"node %s = ...\" for shapes, or \"const %s = ...\" for "
                    "a number",
                    head->name, head->name, head->name);
    } else if (dio_within_two_edits(&statement)) {
        dio_grammar_error(parser->reporter, "syntax", head->where, "no statement starts with \"%s\"",
                          head->name);
        dio_did_you_mean(parser->reporter, statement.best);
        parser->grammar->lost_a_file |= strcmp(statement.best, "include") == 0;
    } else {
        dio_parse_expected(parser, "\":=\"", 0);
    }
    return false;
}

static bool read_rule(DioGrammarParser *parser) {
    DioSymbol rule;
    if (!dio_parse_head(parser, &rule)) return false;
    if (!dio_lex_take(parser, ":=")) return refuse_head(parser, &rule);
    return dio_parse_choice(parser, &rule.rules) &&
           is_at_end(parser, "a modifier, \"and\", \"|\" or the end of the rule", DIO_AFTER_SUCCESSOR) &&
           dio_define_rule(parser->grammar, &rule, parser->reporter);
}

static bool heads_a_rule(const DioGrammarParser *parser) {
    DioGrammarParser ahead = *parser;
    dio_lex(&ahead);
    return dio_lex_is(&ahead, ":=");
}

static bool can_only_continue(const DioGrammarParser *parser) {
    return dio_lex_is(parser, "|") || dio_lex_is(parser, ")") || dio_lex_is(parser, "=") ||
           dio_lex_is(parser, ":=") || dio_lex_has_role(parser, DIO_WORD_JOINER) ||
           dio_lex_has_role(parser, DIO_WORD_MODIFIER) || dio_lex_has_role(parser, DIO_WORD_PROPERTY);
}

static bool read_statement(Reading *reading, DioGrammarParser *parser) {
    parser->ignoring = false;
    if (parser->token.type == DIO_LEXEME_NAME || (parser->token.word && heads_a_rule(parser)))
        return read_rule(parser);
    if (dio_lex_take(parser, "node")) return read_node(parser);
    if (dio_lex_take(parser, "const")) return read_constant(parser);
    if (dio_lex_has_role(parser, DIO_WORD_SETTING)) return read_setting(parser);
    if (dio_lex_take(parser, "include")) {
        bool included = read_include(reading, parser);
        reading->grammar->lost_a_file |= !included;
        return included;
    }
    if (!can_only_continue(parser))
        return parser->token.word ? read_rule(parser)
                                  : dio_parse_expected(parser, "a rule, a node or a setting", 0);
    dio_grammar_error(parser->reporter, "syntax", dio_lex_place(parser),
                      "a statement cannot start with this");
    dio_set_fix(parser->reporter, "indent the line, to continue the statement above");
    return false;
}

/* What a statement defines is named at its start, after a keyword that may be misspelled. One that was
 * indented by mistake starts a later line. */
static void lose_names(DioGrammarParser from) {
    DioGrammar *grammar = from.grammar;
    for (uint32_t i = 0; from.token.type != DIO_LEXEME_END; i++, dio_lex(&from)) {
        bool follows_keyword = from.previous.word && from.previous.word->role == DIO_WORD_STATEMENT;
        if (from.token.type != DIO_LEXEME_NAME || !(i == 1 || follows_keyword || dio_lex_starts_line(&from)))
            continue;
        const char *name = dio_lex_copy(&from);
        grammar->arena.failed |= !name || !dio_names_set(&grammar->lost_names, name, 0);
    }
}

static bool looks_like_a_statement(DioGrammarParser ahead) {
    if (dio_lex_has_role(&ahead, DIO_WORD_STATEMENT) || dio_lex_has_role(&ahead, DIO_WORD_SETTING))
        return true;
    while (ahead.token.type != DIO_LEXEME_END && !dio_lex_is(&ahead, ":=") && !dio_lex_is(&ahead, "="))
        dio_lex(&ahead);
    return ahead.token.type != DIO_LEXEME_END;
}

static bool stopped_short(const DioGrammarParser *parser) {
    return parser->token.type == DIO_LEXEME_END &&
           (parser->previous.type == DIO_LEXEME_SIGN || parser->previous.word || parser->nesting > 0);
}

static void read_file(Reading *reading, const DioGrammarFile *file, const char *true_path) {
    DioGrammar *grammar = reading->grammar;
    reading->open[reading->depth] = file;
    reading->open_paths[reading->depth] = true_path;
    grammar->arena.failed |= !dio_names_set(&reading->seen, true_path, reading->depth);
    DioGrammarParser parser = {grammar, reading->reporter, file};
    bool lost_indent = false; /* and so the lines that go on with that statement are no new mistake */
    while (!grammar->arena.failed && dio_lex_statement(&parser)) {
        DioGrammarParser start = parser;
        if (lost_indent && !looks_like_a_statement(start)) continue;
        bool read = read_statement(reading, &parser);
        lost_indent = !read && (stopped_short(&parser) || can_only_continue(&start));
        if (!read) lose_names(start);
    }
    dio_text_release(&parser.pile);
}

static void read_main(DioGrammar *grammar, const DioLoad *load) {
    DioArena *arena = &grammar->arena;
    DioReporter text = dio_reporter_fork(load->reporter, load->path);
    bool read = dio_file_load_text(&load->file, arena, &text) && dio_check_encoding(&text);
    if (!dio_reporter_join(load->reporter, &text) || !read) return;
    const char *assets = load->options.assets;
    grammar->assets = assets ? dio_arena_string(arena, assets, strlen(assets)) : NULL;
    DioGrammarFile *file = DIO_NEW(arena, DioGrammarFile, 1);
    const char *path = dio_arena_string(arena, load->path, strlen(load->path));
    const char *true_path = dio_true_path(arena, load->path);
    if (!arena->failed) {
        *file = (DioGrammarFile){.path = path, .source = text.source};
        grammar->main = file;
        size_t errors = load->reporter->error_count;
        Reading reading = {grammar, load->reporter};
        read_file(&reading, file, true_path);
        dio_names_release(&reading.seen);
        grammar->has_errors = load->reporter->error_count > errors;
    }
    dio_grammar_check(grammar, load->reporter);
}

DioGrammar *dio_grammar_read(const DioLoad *load) {
    size_t errors = load->reporter->error_count;
    DioGrammar *grammar = dio_grammar_create();
    if (!grammar) {
        dio_report_out_of_memory(load->reporter);
        return NULL;
    }
    grammar->store.finder.watch = load->watch;
    read_main(grammar, load);
    grammar->store.finder.watch = NULL;
    if (grammar->main && load->reporter->error_count == errors) return grammar;
    dio_grammar_destroy(grammar);
    return NULL;
}

DioGrammar *dio_grammar_parse(const char *path, const char *text, size_t size, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path ? path : ""};
    return dio_grammar_read(
        &(DioLoad){.path = reporter.file, .file = dio_file_in_memory(text, size), .reporter = &reporter});
}

DioGrammar *dio_grammar_load(const char *path, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioLoad load = {.path = path, .reporter = &reporter};
    const char *problem = dio_file_open(&load.file, path);
    if (problem) dio_error(&reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    DioGrammar *grammar = problem ? NULL : dio_grammar_read(&load);
    dio_file_close(&load.file);
    return grammar;
}
