/* What went wrong, as data. A call that can fail takes a list to report into, or NULL. */
#ifndef DIORAMA_DIAGNOSTICS_H
#define DIORAMA_DIAGNOSTICS_H

#include <diorama/api.h>

typedef struct DioDiagnostics DioDiagnostics;

typedef enum DioSeverity { DIO_SEVERITY_ERROR, DIO_SEVERITY_WARNING } DioSeverity;

/* No string is NULL; one that does not apply is empty. */
typedef struct DioDiagnostic {
    DioSeverity severity;
    uint32_t line, column; /* from 1, columns in characters; 0 where there is no text to point at */
    const char *code;      /* stable, such as "unknown-sector" */
    const char *file;
    const char *message;
    const char *fix;
    const char *excerpt;              /* the source line, shortened if it is long */
    uint32_t mark_start, mark_length; /* the characters of `excerpt` at fault, from 0 */
} DioDiagnostic;

DIO_API DioDiagnostics *dio_diagnostics_create(void);       /* NULL when out of memory */
DIO_API void dio_diagnostics_destroy(DioDiagnostics *list); /* accepts NULL */
DIO_API void dio_diagnostics_clear(DioDiagnostics *list);

/* A list keeps 100 diagnostics, errors before warnings, and gives them in file order. */
DIO_API size_t dio_diagnostics_count(const DioDiagnostics *list);
/* NULL past the end. Valid until the list next changes. */
DIO_API const DioDiagnostic *dio_diagnostics_get(const DioDiagnostics *list, size_t index);
/* How many were reported, kept or not. */
DIO_API size_t dio_diagnostics_total(const DioDiagnostics *list, DioSeverity severity);

#endif
