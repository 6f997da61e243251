/* Reading JSON into the tree, and writing a tree as JSON. */
#ifndef DIO_DOCUMENT_JSON_H
#define DIO_DOCUMENT_JSON_H

#include "base/files.h"
#include "document/node.h"

/* Parses the reporter's source; NULL after a syntax error, which is reported. Keys keep their order, and one
 * given twice is kept twice. From here on the reporter's messages start with a JSON path. */
const DioNode *dio_json_parse(DioArena *arena, DioReporter *reporter);
void dio_json_name_places(DioReporter *reporter, const DioNode *root); /* the same for a tree parsed before */

/* The same for one value that a user gave, which `name` stands for in messages. */
const DioNode *dio_json_parse_value(const char *json, const char *name, DioArena *arena, DioReporter *parent);

/* Where the bytes `begin` to `end` of a string's value stand in the source, whatever escapes come before. */
DioSpan dio_json_span_within(const DioSource *source, const DioNode *string, size_t begin, size_t end);

/* Whether the file's outermost object has one of these keys, a list that ends with NULL. It is quick and
 * works on a broken file, for telling formats apart. */
bool dio_json_has_key(const DioFile *file, const char *const *keys);

/* Appends a value as a person would lay it out: indented by three spaces, with short tables and arrays on one
 * line. Parsing it gives back the same values. */
void dio_json_write(const DioNode *node, DioText *text);
void dio_json_write_string(const char *string, DioText *text);

#endif
