#include "kinds/grammar/build/define.h"

uint32_t dio_line_of(DioWhere where) {
    bool has_line = where.file && where.span.begin <= where.file->source->size;
    return has_line ? dio_source_line_at(where.file->source, where.span.begin) + 1 : 0;
}

static void add_includers(DioReporter *reporter, const DioGrammarFile *file) {
    for (const DioGrammarFile *at = file; at && at->includer; at = at->includer)
        dio_add_to_message(reporter, "%s from %s:%u%s", at == file ? " (included" : ",", at->includer->path,
                           dio_line_of((DioWhere){at->includer, at->included_at}),
                           at->includer->includer ? "" : ")");
}

DIO_PRINTF(5, 0)
static bool report(DioReporter *reporter, DioSeverity severity, const char *code, DioWhere where,
                   const char *format, va_list arguments) {
    DioReporter there = *reporter;
    there.name_place = NULL;
    there.source = where.file ? where.file->source : NULL;
    if (where.file) there.file = where.file->path;
    bool kept = severity == DIO_SEVERITY_ERROR ? dio_error(&there, code, where.span, "%s", "")
                                               : dio_warning(&there, code, where.span, "%s", "");
    reporter->error_count = there.error_count;
    if (!kept) return false; /* before formatting, as a very long name may be in very many messages */
    DioText text = {0};
    dio_text_vprint(&text, format, arguments);
    dio_add_to_message(reporter, "%s", text.failed ? "out of memory" : dio_text_string(&text));
    dio_text_release(&text);
    add_includers(reporter, where.file);
    return true;
}

bool dio_grammar_error(DioReporter *reporter, const char *code, DioWhere where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool kept = report(reporter, DIO_SEVERITY_ERROR, code, where, format, arguments);
    va_end(arguments);
    return kept;
}

bool dio_grammar_warning(DioReporter *reporter, const char *code, DioWhere where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool kept = report(reporter, DIO_SEVERITY_WARNING, code, where, format, arguments);
    va_end(arguments);
    return kept;
}

void dio_mention_first(DioReporter *reporter, DioWhere first) {
    if (first.file)
        dio_add_to_message(reporter, "; the first is at %s:%u", first.file->path, dio_line_of(first));
}
