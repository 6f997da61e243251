/* A grammar as text that grows the same city. */
#include "kinds/grammar/build/define.h"

#include <inttypes.h>
#include <string.h>

typedef struct Printer {
    const DioGrammar *grammar;
    DioText text;
    DioArena arena;
    const char **paths; /* of each shape that is a mesh */
    bool in_color;
} Printer;

static void put(Printer *printer, const char *text) {
    dio_text_add(&printer->text, text, strlen(text));
}

static void print_number(Printer *printer, double number) {
    DioText *text = &printer->text;
    if (printer->in_color && number > 255 && number <= 0xFFFFFF && number == floor(number)) {
        dio_text_print(text, "0x%06X", (unsigned)number);
        return;
    }
    size_t start = text->length;
    for (int digits = 15; digits <= 17; digits++) {
        double read = 0;
        text->length = start;
        dio_text_print(text, "%.*g", digits, number);
        if (text->failed || (dio_parse_number(text->bytes + start, &read) && read == number)) return;
    }
}

static void print_term(Printer *printer, const DioTerm *term);

static void print_arguments(Printer *printer, const char *first, DioTerms terms) {
    if (first) dio_text_print(&printer->text, "(%s", first);
    for (uint32_t i = 0; i < terms.count; i++) {
        put(printer, i || first ? ", " : "(");
        print_term(printer, &terms.items[i]);
    }
    if (terms.count) put(printer, ")");
}

static int precedence_of(const DioTerm *term) {
    return term->type == DIO_TERM_SERIES ? dio_operator_sign(term->operands[1].before)->precedence
                                         : DIO_PRECEDENCES;
}

static void print_operand(Printer *printer, const DioTerm *operand, int loosest) {
    bool bracketed = precedence_of(operand) < loosest;
    if (bracketed) put(printer, "(");
    print_term(printer, operand);
    if (bracketed) put(printer, ")");
}

static void print_term(Printer *printer, const DioTerm *term) {
    const DioWord *word = dio_word_of_term(term->type);
    if (word) {
        put(printer, word->text);
        print_arguments(printer, term->name, (DioTerms){term->operands, term->count});
    } else if (term->type == DIO_TERM_SERIES) {
        for (uint32_t i = 0; i < term->count; i++) {
            if (i) dio_text_print(&printer->text, " %s ", dio_operator_sign(term->operands[i].before)->text);
            print_operand(printer, &term->operands[i], precedence_of(term) + 1);
        }
    } else if (term->type == DIO_TERM_NEGATIVE || term->type == DIO_TERM_NOT) {
        put(printer, term->type == DIO_TERM_NOT ? "!" : "-");
        print_operand(printer, term->operands, DIO_PRECEDENCES);
    } else if (term->type == DIO_TERM_NUMBER) {
        print_number(printer, term->number);
    } else {
        put(printer, term->name);
    }
}

static void print_if_given(Printer *printer, const char *before, const DioTerm *term, const char *after) {
    if (!term) return;
    put(printer, before);
    print_term(printer, term);
    put(printer, after);
}

static void print_choice(Printer *printer, DioChoice choice, const char *between);

static void print_successor(Printer *printer, const DioNext *next) {
    if (next->type == DIO_NEXT_GROUP) {
        put(printer, "(");
        print_choice(printer, next->group, " | ");
        put(printer, ")");
    } else if (next->type != DIO_NEXT_SHAPE) {
        put(printer, next->type == DIO_NEXT_NIL ? "nil" : next->name);
        print_arguments(printer, NULL, next->arguments);
    } else if (printer->paths[next->index]) {
        dio_text_print(&printer->text, "mesh(\"%s\")", printer->paths[next->index]);
    } else {
        put(printer, printer->grammar->shapes.items[next->index].name);
    }
    for (uint32_t i = 0; i < next->modifier_count; i++) {
        const DioModifier *modifier = &next->modifiers[i];
        dio_text_print(&printer->text, " %s", dio_word_meaning(DIO_WORD_MODIFIER, (int)modifier->type)->text);
        printer->in_color = modifier->type == DIO_MODIFY_COLOR;
        print_arguments(printer, NULL, modifier->arguments);
        printer->in_color = false;
    }
}

static void print_successors(Printer *printer, const char *before, const DioNext *successors, uint32_t count,
                             const char *between) {
    for (uint32_t i = 0; i < count; i++) {
        put(printer, i ? between : before);
        print_successor(printer, &successors[i]);
    }
}

static void print_choice(Printer *printer, DioChoice choice, const char *between) {
    for (uint32_t i = 0; i < choice.count; i++) {
        const DioAlternative *option = &choice.options[i];
        for (uint32_t j = 0; j < option->count; j++)
            print_successors(printer,
                             j   ? " and "
                             : i ? between
                                 : "",
                             option->chains[j].successors, option->chains[j].count, " else ");
        print_if_given(printer, " weight ", option->weight, "");
        print_if_given(printer, " if ", option->condition, "");
        if (option->otherwise) put(printer, " otherwise");
    }
}

static void print_head(Printer *printer, const char *before, const DioSymbol *symbol) {
    dio_text_print(&printer->text, "%s%s", before, symbol->name);
    for (uint32_t i = 0; i < symbol->parameter_count; i++)
        dio_text_print(&printer->text, "%s%s", i ? ", " : "(", symbol->parameters[i]);
    if (symbol->parameter_count) put(printer, ")");
}

static void print_symbol(Printer *printer, const DioSymbol *symbol) {
    if (symbol->has_node) {
        print_head(printer, "\nnode ", symbol);
        print_successors(printer, " = ", symbol->shapes, symbol->shape_count, "\n    and ");
        if (symbol->is_solid) put(printer, " solid");
        print_arguments(printer, NULL, symbol->solid);
        print_if_given(printer, " limit ", symbol->limit, "");
        if (symbol->stage) dio_text_print(&printer->text, " stage %u", symbol->stage);
        if (symbol->settles) dio_text_print(&printer->text, " settle %s", dio_settling_name(symbol->settles));
        if (symbol->leads_to)
            dio_text_print(&printer->text, " door(\"%s\"%s)", symbol->leads_to,
                           symbol->by_use ? ", \"use\"" : "");
    }
    if (symbol->rules.count) {
        print_head(printer, "\n", symbol);
        put(printer, " := ");
        print_choice(printer, symbol->rules, "\n    | ");
    }
    put(printer, "\n");
}

static void print_grammar(Printer *printer) {
    const DioGrammar *grammar = printer->grammar;
    for (size_t i = 0; i < grammar->constants.count; i++) {
        dio_text_print(&printer->text, "const %s", grammar->constants.items[i].name);
        print_if_given(printer, " = ", &grammar->constants.items[i].value, "\n");
    }
    if (grammar->seed) dio_text_print(&printer->text, "seed %" PRIu64 "\n", grammar->seed);
    print_if_given(printer, "budget ", grammar->budget, "\n");
    if (grammar->bounds.count) {
        put(printer, "bounds");
        print_arguments(printer, NULL, grammar->bounds);
        put(printer, "\n");
    }
    print_successors(printer, "start ", grammar->start, 1, "");
    put(printer, "\n");
    for (size_t i = 0; i < grammar->symbols.count; i++) print_symbol(printer, &grammar->symbols.items[i]);
}

/* The folder ends with a slash. Unless both are from the root, the path is left whole. */
static const char *path_from(DioArena *arena, const char *folder, const char *path) {
    if (folder[0] != '/' || path[0] != '/') return path;
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == path[i]; i++)
        if (folder[i] == '/') shared = i + 1;
    path += shared;
    for (const char *at = folder + shared; *at && path; at++)
        if (*at == '/') path = dio_arena_print(arena, "../%s", path);
    return path;
}

static void choose_paths(Printer *printer, const char *folder, DioReporter *reporter) {
    const DioGrammar *grammar = printer->grammar;
    DioArena *arena = &printer->arena;
    printer->paths = DIO_NEW(arena, const char *, grammar->shapes.count);
    folder = folder && dio_is_folder(folder) ? dio_true_path(arena, folder) : "";
    if (folder && *folder) folder = dio_path_join(arena, folder, "");
    for (size_t i = 0; i < grammar->shapes.count && folder && !arena->failed; i++) {
        const DioGrammarShape *shape = &grammar->shapes.items[i];
        const char *path = shape->is_mesh ? path_from(arena, folder, shape->path) : NULL;
        if (path && strpbrk(path, "\"\\\r\n"))
            dio_error(reporter, "cannot-write", DIO_NO_SPAN,
                      "the path %s has a character that a grammar's text cannot hold", path);
        printer->paths[i] = path;
    }
    printer->text.failed |= !folder || arena->failed;
}

char *dio_grammar_print(DioGrammar *grammar, const char *folder, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics};
    if (!grammar) dio_error(&reporter, "bad-option", DIO_NO_SPAN, "there is no grammar to print");
    if (!grammar || !dio_grammar_check(grammar, &reporter)) return NULL;
    Printer printer = {grammar};
    choose_paths(&printer, folder, &reporter);
    if (!printer.text.failed) print_grammar(&printer);
    if (printer.text.failed) dio_report_out_of_memory(&reporter);
    if (reporter.error_count) dio_text_release(&printer.text);
    dio_arena_release(&printer.arena);
    return printer.text.bytes;
}
