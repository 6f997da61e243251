/* Writes a document as TOML, laid out as a person would. toml++ cannot: it sorts keys and gives every number
 * 17 digits. */
#ifndef DIO_DOCUMENT_TOML_WRITER_H
#define DIO_DOCUMENT_TOML_WRITER_H

#include "base/text.h"
#include "document/node.h"

/* Appends a table's contents. Parsing them gives back the same values, bit for bit. */
void dio_toml_write(const DioNode *root, DioText *text);
void dio_toml_write_key(DioText *text, const char *key);
/* Whether a value is big enough for headers: a table of tables, or tables that hold lists of tables. */
bool dio_toml_has_headers(const DioNode *node);

#endif
