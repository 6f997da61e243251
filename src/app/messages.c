#include "app/messages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void dio_describe(DioText *text, const DioDiagnostic *diagnostic, bool color) {
    bool error = diagnostic->severity == DIO_SEVERITY_ERROR;
    const char *bold = color ? "\033[1m" : "";
    const char *loud = !color ? "" : error ? "\033[1;31m" : "\033[1;33m";
    const char *plain = color ? "\033[0m" : "";
    const char *file = *diagnostic->file ? diagnostic->file : "diorama";
    dio_text_print(text, "%s", bold);
    dio_text_add_printable(text, file, strlen(file));
    if (diagnostic->line) dio_text_print(text, ":%u:%u", diagnostic->line, diagnostic->column);
    dio_text_print(text, ": %s%s:%s %s\n", loud, error ? "error" : "warning", plain, diagnostic->message);
    if (*diagnostic->excerpt) {
        dio_text_print(text, "    %s\n    %*s%s^", diagnostic->excerpt, (int)diagnostic->mark_start, "",
                       loud);
        for (uint32_t i = 1; i < diagnostic->mark_length; i++) dio_text_add(text, "~", 1);
        dio_text_print(text, "%s\n", plain);
    }
    if (*diagnostic->fix) dio_text_print(text, "    %sfix:%s %s\n", bold, plain, diagnostic->fix);
}

void dio_print_diagnostics(FILE *stream, const DioDiagnostics *list) {
    DioText text = {0};
    bool color = isatty(fileno(stream)) && !getenv("NO_COLOR");
    size_t shown = dio_diagnostics_count(list);
    for (size_t i = 0; i < shown; i++) dio_describe(&text, dio_diagnostics_get(list, i), color);
    size_t total =
        dio_diagnostics_total(list, DIO_SEVERITY_ERROR) + dio_diagnostics_total(list, DIO_SEVERITY_WARNING);
    if (total > shown) dio_text_print(&text, "... and %zu more\n", total - shown);
    fputs(dio_text_string(&text), stream);
    dio_text_release(&text);
}
