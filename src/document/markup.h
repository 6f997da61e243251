/* Editing HTML and XML, as html.h reads them. A kind makes its DioSyntax of the first three.
 *
 * Among an element's children, a new table is an element and anything else an attribute. A number, a boolean
 * or an array of numbers is written as a string, and a table in place of an attribute as a property string.
 * Changes may also be noted against an attribute, or the table that dio_attribute_properties makes of one:
 * they then go to its properties. */
#ifndef DIO_DOCUMENT_MARKUP_H
#define DIO_DOCUMENT_MARKUP_H

#include "document/document.h"
#include "document/html.h"

const DioNode *dio_markup_parse(DioArena *arena, DioHtmlOptions options, DioReporter *reporter);
void dio_markup_patch(DioTextPatch *patch, const DioChange *changes, size_t count, bool is_xml);
/* An attribute, or else the first element with that tag; `Tag:2`, counted from 0; `Tag:name` or `@name`, by
 * its `name` or `id`; and under an attribute, a property. */
const DioNode *dio_markup_child(const DioNode *parent, const char *part, DioArena *arena);

/* The one that counts, in any letter case: the first attribute, the last property. NULL if there is none. */
const DioNode *dio_markup_attribute(const DioNode *element, const char *name);
const DioNode *dio_markup_property(const DioNode *attribute, const char *key, DioArena *arena);

/* Notes a new value for an attribute or, unless `property` is NULL, for one of its properties. What is
 * missing is added, and a NULL value removes. The arena must last until the commit. */
void dio_markup_set(DioDocument *document, const DioNode *element, const char *attribute,
                    const char *property, const DioNode *value, DioArena *arena);

#endif
