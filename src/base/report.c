#include "base/report.h"

#include "base/limits.h"
#include "base/relay.h"

#include <stdlib.h>
#include <string.h>

enum { EXCERPT_BEFORE = 70, EXCERPT_AFTER = 90 }; /* bytes kept around a fault in a long line */

typedef struct Entry {
    DioDiagnostic shown;
    DioText file, message, fix, excerpt;
} Entry;

struct DioDiagnostics {
    Entry entries[DIO_MAX_DIAGNOSTICS];
    size_t count;
    size_t totals[2];
    Entry *latest; /* NULL if the last one reported was not kept */
};

static void release_entry(Entry *entry) {
    dio_text_release(&entry->file);
    dio_text_release(&entry->message);
    dio_text_release(&entry->fix);
    dio_text_release(&entry->excerpt);
}

static void publish(Entry *entry) {
    entry->shown.file = dio_text_string(&entry->file);
    bool incomplete =
        entry->file.failed || entry->message.failed || entry->fix.failed || entry->excerpt.failed;
    entry->shown.message = incomplete ? "out of memory" : dio_text_string(&entry->message);
    entry->shown.fix = dio_text_string(&entry->fix);
    entry->shown.excerpt = dio_text_string(&entry->excerpt);
}

DioDiagnostics *dio_diagnostics_create(void) {
    return calloc(1, sizeof(DioDiagnostics));
}

void dio_diagnostics_clear(DioDiagnostics *list) {
    for (size_t i = 0; i < list->count; i++) release_entry(&list->entries[i]);
    list->count = list->totals[DIO_SEVERITY_ERROR] = list->totals[DIO_SEVERITY_WARNING] = 0;
    list->latest = NULL;
}

void dio_diagnostics_destroy(DioDiagnostics *list) {
    if (list) dio_diagnostics_clear(list);
    free(list);
}

size_t dio_diagnostics_count(const DioDiagnostics *list) {
    return list->count;
}

const DioDiagnostic *dio_diagnostics_get(const DioDiagnostics *list, size_t index) {
    return index < list->count ? &list->entries[index].shown : NULL;
}

size_t dio_diagnostics_total(const DioDiagnostics *list, DioSeverity severity) {
    return (size_t)severity < DIO_COUNT(list->totals) ? list->totals[severity] : 0;
}

/* In a full list, an error takes the place of the last warning. */
static bool make_room(DioDiagnostics *list, DioSeverity severity) {
    if (list->count < DIO_MAX_DIAGNOSTICS) return true;
    for (size_t i = list->count; severity == DIO_SEVERITY_ERROR && i-- > 0;) {
        if (list->entries[i].shown.severity != DIO_SEVERITY_WARNING) continue;
        release_entry(&list->entries[i]);
        memmove(&list->entries[i], &list->entries[i + 1], (--list->count - i) * sizeof(Entry));
        return true;
    }
    return false;
}

static bool comes_after(const DioDiagnostic *a, const DioDiagnostic *b) {
    return strcmp(a->file, b->file) == 0 && (a->line != b->line ? a->line > b->line : a->column > b->column);
}

static Entry *insert_in_order(DioDiagnostics *list, const Entry *entry) {
    size_t at = list->count++;
    for (; at > 0 && comes_after(&list->entries[at - 1].shown, &entry->shown); at--)
        list->entries[at] = list->entries[at - 1];
    list->entries[at] = *entry;
    return &list->entries[at];
}

static void locate(Entry *entry, const DioSource *source, DioSpan span) {
    uint32_t line_index = dio_source_line_at(source, span.begin);
    DioSpan line = dio_source_line(source, line_index);
    const char *text = source->text;
    uint32_t at = span.begin < line.end ? span.begin : line.end;
    entry->shown.line = line_index + 1;
    entry->shown.column = (uint32_t)dio_utf8_length(text + line.begin, text + at) + 1;

    DioSpan shown = line;
    if (at - line.begin > 2 * EXCERPT_BEFORE) shown.begin = at - EXCERPT_BEFORE;
    if (line.end - at > 2 * EXCERPT_AFTER) shown.end = at + EXCERPT_AFTER;
    while (shown.begin < at && (text[shown.begin] & 0xC0) == 0x80) shown.begin++;
    while (shown.end < line.end && (text[shown.end] & 0xC0) == 0x80) shown.end++;
    size_t dots = shown.begin > line.begin ? 3 : 0;
    dio_text_add(&entry->excerpt, "...", dots);
    dio_text_add_printable(&entry->excerpt, text + shown.begin, shown.end - shown.begin);
    dio_text_add(&entry->excerpt, "...", shown.end < line.end ? 3 : 0);
    size_t marked = dio_utf8_length(text + at, text + (span.end < shown.end ? span.end : shown.end));
    entry->shown.mark_start = (uint32_t)(dots + dio_utf8_length(text + shown.begin, text + at));
    entry->shown.mark_length = marked ? (uint32_t)marked : 1;
}

/* Messages quote the user's text, which must not reach a terminal as control codes. */
DIO_PRINTF(2, 0) static void vprint_safely(DioText *text, const char *format, va_list arguments) {
    DioText raw = {0};
    dio_text_vprint(&raw, format, arguments);
    dio_text_add_printable(text, dio_text_string(&raw), raw.length);
    text->failed |= raw.failed;
    dio_text_release(&raw);
}

static void print_scopes(DioText *message, const DioReporter *reporter, DioSpan span) {
    if (reporter->name_place) reporter->name_place(reporter->document, span, message);
    if (message->length) dio_text_add(message, reporter->scope_count ? ", " : ": ", 2);
    for (size_t i = 0; i < reporter->scope_count && i < DIO_COUNT(reporter->scopes); i++) {
        const DioScope *scope = &reporter->scopes[i];
        if (scope->name) {
            dio_text_print(message, "%s \"", scope->label);
            dio_text_add_printable(message, scope->name, strlen(scope->name));
            dio_text_add(message, "\"", 1);
        } else {
            dio_text_print(message, "%s %zu", scope->label, scope->index);
        }
        dio_text_add(message, i + 1 < reporter->scope_count ? ", " : ": ", 2);
    }
}

DIO_PRINTF(5, 0)
static bool report(DioReporter *reporter, DioSeverity severity, const char *code, DioSpan span,
                   const char *format, va_list arguments) {
    DioDiagnostics *list = reporter->list;
    if (list) list->latest = NULL;
    if (reporter->muted) return false;
    reporter->error_count += severity == DIO_SEVERITY_ERROR;
    if (severity == DIO_SEVERITY_ERROR && reporter->on_error) reporter->on_error(reporter);
    if (!list) return false;
    list->totals[severity]++;
    if (!make_room(list, severity)) return false;

    Entry entry = {.shown = {.severity = severity, .code = code}};
    if (reporter->file) dio_text_add(&entry.file, reporter->file, strlen(reporter->file));
    if (reporter->source && span.begin <= reporter->source->size) locate(&entry, reporter->source, span);
    print_scopes(&entry.message, reporter, span);
    vprint_safely(&entry.message, format, arguments);
    publish(&entry);
    list->latest = insert_in_order(list, &entry);
    return true;
}

bool dio_error(DioReporter *reporter, const char *code, DioSpan span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool kept = report(reporter, DIO_SEVERITY_ERROR, code, span, format, arguments);
    va_end(arguments);
    return kept;
}

bool dio_warning(DioReporter *reporter, const char *code, DioSpan span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool kept = report(reporter, DIO_SEVERITY_WARNING, code, span, format, arguments);
    va_end(arguments);
    return kept;
}

void dio_report_out_of_memory(DioReporter *reporter) {
    dio_error(reporter, "out-of-memory", DIO_NO_SPAN, "out of memory");
}

void dio_add_to_message(DioReporter *reporter, const char *format, ...) {
    if (!reporter->list || !reporter->list->latest) return;
    va_list arguments;
    va_start(arguments, format);
    vprint_safely(&reporter->list->latest->message, format, arguments);
    va_end(arguments);
    publish(reporter->list->latest);
}

void dio_set_fix(DioReporter *reporter, const char *format, ...) {
    if (!reporter->list || !reporter->list->latest) return;
    va_list arguments;
    va_start(arguments, format);
    vprint_safely(&reporter->list->latest->fix, format, arguments);
    va_end(arguments);
    publish(reporter->list->latest);
}

void dio_did_you_mean(DioReporter *reporter, const char *name) {
    if (name) dio_add_to_message(reporter, "; did you mean \"%s\"?", name);
}

DioReporter dio_reporter_fork(const DioReporter *parent, const char *file) {
    return (DioReporter){.list = parent->list, .file = file, .muted = parent->muted};
}

bool dio_reporter_join(DioReporter *parent, const DioReporter *child) {
    parent->error_count += child->error_count;
    return child->error_count == 0;
}

void dio_scope_enter(DioReporter *reporter, const char *label, const char *name, size_t index) {
    if (reporter->scope_count < DIO_COUNT(reporter->scopes))
        reporter->scopes[reporter->scope_count] = (DioScope){label, name, index};
    reporter->scope_count++;
}

void dio_scope_leave(DioReporter *reporter) {
    reporter->scope_count--;
}

static void add_copy(DioDiagnostics *list, const DioDiagnostic *diagnostic) {
    Entry entry = {*diagnostic};
    dio_text_add(&entry.file, diagnostic->file, strlen(diagnostic->file));
    dio_text_add(&entry.message, diagnostic->message, strlen(diagnostic->message));
    dio_text_add(&entry.fix, diagnostic->fix, strlen(diagnostic->fix));
    dio_text_add(&entry.excerpt, diagnostic->excerpt, strlen(diagnostic->excerpt));
    publish(&entry);
    insert_in_order(list, &entry);
}

size_t dio_diagnostics_relay(const DioDiagnostics *from, DioSeverity severity, DioDiagnostics *to) {
    if (!from) return 0;
    if (!to) return from->totals[severity];
    to->latest = NULL;
    to->totals[severity] += from->totals[severity];
    for (const Entry *entry = from->entries; entry < from->entries + from->count; entry++)
        if (entry->shown.severity == severity && make_room(to, severity)) add_copy(to, &entry->shown);
    return from->totals[severity];
}
