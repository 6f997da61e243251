/* Reading XML into the tree. An element is a table whose key is its name. Its children are its attributes, as
 * strings, and then its elements and its text in file order. Text that is only white space is left out. */
#ifndef DIO_DOCUMENT_XML_H
#define DIO_DOCUMENT_XML_H

#include "base/files.h"
#include "document/node.h"

#define DIO_XML_TEXT "#text" /* the key of a stretch of text */

/* Parses the reporter's source and gives the root element; NULL after an error, which is reported. It reads
 * no other file and expands no declared entity. */
const DioNode *dio_xml_parse(DioArena *arena, DioReporter *reporter);
/* NULL if the attribute is absent or `element` is NULL. */
const DioNode *dio_xml_attribute(const DioNode *element, const char *name);
/* Where the bytes `begin` to `end` of a stretch of text stand in the source; all of it, if that is unclear.
 */
DioSpan dio_xml_span_within(const DioSource *source, const DioNode *text, size_t begin, size_t end);

#endif
