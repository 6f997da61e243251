/* Changing one value of a JSON text, and no other byte. */
#ifndef DIO_DOCUMENT_JSON_PATCH_H
#define DIO_DOCUMENT_JSON_PATCH_H

#include "base/report.h"
#include "document/node.h"

/* Appends to `patched` the source with `json` at a JSON Pointer. A new key is added, as is an array's element
 * "-", in the manner of the one before; a NULL `json` removes the value. A bad pointer or value is reported.
 */
bool dio_json_patch(const DioSource *source, const DioNode *root, const char *pointer, const char *json,
                    DioText *patched, DioReporter *reporter);

#endif
