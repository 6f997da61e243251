/* How the library files diagnostics. */
#ifndef DIO_BASE_REPORT_H
#define DIO_BASE_REPORT_H

#include "base/source.h"
#include "base/text.h"

#include <diorama/diagnostics.h>

/* One part of a message's prefix: `sector "hall"` if it has a name, else `wall 2`. */
typedef struct DioScope {
    const char *label, *name;
    size_t index;
} DioScope;

typedef struct DioReporter {
    DioDiagnostics *list; /* may be NULL */
    const char *file;
    const DioSource *source; /* NULL where there is no text */
    /* Where set, starts each message with the place's name in `document`, such as a JSON path. */
    void (*name_place)(const void *document, DioSpan span, DioText *message);
    const void *document;
    DioScope scopes[4];
    size_t scope_count;
    size_t error_count;
    bool muted;                                           /* nothing is filed or counted */
    void (*on_error)(const struct DioReporter *reporter); /* may be NULL */
    void *context;                                        /* for that */
} DioReporter;

/* Both return whether the list kept the diagnostic, and so whether a suggestion is worth computing. */
bool dio_error(DioReporter *reporter, const char *code, DioSpan span, const char *format, ...)
    DIO_PRINTF(4, 5);
bool dio_warning(DioReporter *reporter, const char *code, DioSpan span, const char *format, ...)
    DIO_PRINTF(4, 5);
void dio_report_out_of_memory(DioReporter *reporter);

/* These add to the diagnostic just filed, if it was kept. A NULL name adds nothing. */
void dio_did_you_mean(DioReporter *reporter, const char *name);
void dio_add_to_message(DioReporter *reporter, const char *format, ...) DIO_PRINTF(2, 3);
void dio_set_fix(DioReporter *reporter, const char *format, ...) DIO_PRINTF(2, 3);

/* A reporter for another file that a load reads. Give its errors back with dio_reporter_join. */
DioReporter dio_reporter_fork(const DioReporter *parent, const char *file);
bool dio_reporter_join(DioReporter *parent, const DioReporter *child); /* whether that file had no error */

void dio_scope_enter(DioReporter *reporter, const char *label, const char *name, size_t index);
void dio_scope_leave(DioReporter *reporter);

#endif
