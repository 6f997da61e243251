/* Markup's values, which are all strings, read by a schema's fields into plain members of a record:
 *
 *     NUMBER, INTEGER  double     CHOICE  int32_t     STRING   const char *     PAIR            DioVec2
 *     BOOLEAN          bool       COLOR   uint32_t    NUMBERS  DioNumbers       VECTOR, EXTENT  DioVec3
 *
 * Several fields may share a member. Keys and keywords match in any letter case. */
#ifndef DIO_DOCUMENT_ATTRIBUTES_H
#define DIO_DOCUMENT_ATTRIBUTES_H

#include "document/schema.h"

typedef struct DioNumbers {
    const double *items;
    size_t count;
} DioNumbers;

/* Sets each member but for strings, lists and `computed` fields to its field's `initial`. */
void dio_attributes_start(const DioSchema *schema, void *record);
const DioField *dio_attribute_field(const DioSchema *schema, const char *key); /* NULL if unknown */
/* False, with the member as it was, after an error. */
bool dio_attribute_read(const DioField *field, const DioNode *value, void *record, DioArena *arena,
                        DioReporter *reporter);
/* A property string, `key: value; key: value`, as a table of strings. Each piece with no colon is reported.
 */
DioNode dio_attribute_properties(const DioNode *value, DioArena *arena, DioReporter *reporter);

#endif
