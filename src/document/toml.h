#ifndef DIO_DOCUMENT_TOML_H
#define DIO_DOCUMENT_TOML_H

#include "base/report.h"
#include "document/syntax.h"

/* Parses the reporter's source. NULL after a syntax error, which is reported. */
const DioNode *dio_toml_parse(DioArena *arena, DioReporter *reporter);

const DioNode *dio_toml_mend(const DioMending *mending, DioArena *arena); /* as in DioSyntax */

/* The part that calls toml++, for text that dio_toml_parse has screened. */
const DioNode *dio_toml_bridge_parse(DioArena *arena, DioReporter *reporter);

#endif
