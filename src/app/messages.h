/* Diagnostics as a person reads them, in a terminal or in the window. */
#ifndef DIO_APP_MESSAGES_H
#define DIO_APP_MESSAGES_H

#include "base/text.h"

#include <diorama/diagnostics.h>
#include <stdio.h>

/* `file:line:column: error: message`, then the source line with a caret, then the fix. */
void dio_describe(DioText *text, const DioDiagnostic *diagnostic, bool color);
/* Prints the whole list, in colour on a terminal. */
void dio_print_diagnostics(FILE *stream, const DioDiagnostics *list);

#endif
