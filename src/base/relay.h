/* Passing diagnostics from one list to another. It is part of report.c. */
#ifndef DIO_BASE_RELAY_H
#define DIO_BASE_RELAY_H

#include <diorama/diagnostics.h>

/* Copies all those of one severity. Either list may be NULL. Gives how many `from` was told of. */
size_t dio_diagnostics_relay(const DioDiagnostics *from, DioSeverity severity, DioDiagnostics *to);

#endif
