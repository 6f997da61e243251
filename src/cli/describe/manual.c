#include "cli/describe/describe.h"

#include <string.h>

static void add_escaped(DioText *text, const char *words) {
    dio_text_print(text, "\\&");
    for (; *words; words++) {
        const char *escape = *words == '-' ? "\\-" : *words == '\\' ? "\\e" : *words == '\'' ? "\\(aq" : NULL;
        dio_text_add(text, escape ? escape : words, escape ? strlen(escape) : 1);
    }
}

static void add_line(DioText *text, const char *before, const char *words, const char *after) {
    dio_text_print(text, "%s", before);
    add_escaped(text, words);
    dio_text_print(text, "%s\n", after);
}

static void add_options(DioText *text, unsigned groups) {
    const DioOptionRule *rule = NULL;
    for (size_t i = 0; (rule = dio_option_rule(i)); i++) {
        if (!(rule->group & groups)) continue;
        dio_text_print(text, ".TP\n\\fB");
        if (rule->letter) {
            add_escaped(text, rule->letter);
            dio_text_print(text, ", ");
        }
        add_escaped(text, rule->name);
        add_line(text, rule->value ? " \\fI" : "", rule->value ? rule->value : "", "\\fR");
        add_line(text, "", rule->help, "");
    }
}

void dio_describe_manual(DioText *text) {
    dio_text_print(text,
                   ".TH DIORAMA 1 \"\" \"diorama %s\" \"User Commands\"\n.nh\n.ad l\n"
                   ".SH NAME\ndiorama \\- check, play, edit, render and export game worlds written as text\n"
                   ".SH SYNOPSIS\n.nf\n",
                   dio_version());
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, "\\fBdiorama %s\\fR ", (*command)->name);
        add_line(text, "\\fI", (*command)->operands, "\\fR [\\fIOPTIONS\\fR]");
    }
    dio_text_print(text, ".fi\n.SH DESCRIPTION\nA world is a text file of one of these kinds.\n"
                         "Results go to standard output, and messages to standard error.\n");
    for (const DioKind *const *kind = dio_kinds; *kind; kind++) {
        dio_text_print(text, ".TP\n.B %s\n", (*kind)->name);
        add_line(text, "", (*kind)->files, "");
    }
    dio_text_print(text, ".SH COMMANDS\n");
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, ".SS %s\n", (*command)->name);
        add_line(text, "", (*command)->summary, "");
        add_line(text, ".IP\n.EX\n", (*command)->example, "\n.EE");
        add_options(text, (*command)->options);
    }
    dio_text_print(text, ".SH OPTIONS\nEvery command takes these.\n");
    add_options(text, DIO_OPTIONS_EVERYWHERE);
    dio_text_print(text, ".SH ENVIRONMENT\n.TP\n.B DIORAMA_SIMD\n"
                         "forces a vector path, such as \\fBscalar\\fR; it never changes a result\n"
                         ".SH EXIT STATUS\n0 for success, 1 for bad input, 2 for a wrong call.\n"
                         ".SH FILES\nThese are under the prefix of the installation, such as \\fI/usr\\fR.\n"
                         ".TP\n.I share/doc/diorama\nthe manual and the examples\n"
                         ".TP\n.I share/diorama/lua\nannotations for the Lua language server\n");
}
