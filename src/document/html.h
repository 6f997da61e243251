/* Reading the elements that describe a world out of an HTML page, into the tree that xml.h describes.
 *
 * Inside them, tags must pair up as they do in XML, so that a mistake is reported where a browser would
 * repair it in silence. Names match in any letter case, values need no quotes, and text between tags is left
 * out. */
#ifndef DIO_DOCUMENT_HTML_H
#define DIO_DOCUMENT_HTML_H

#include "base/files.h"
#include "document/node.h"

#define DIO_HTML_SPACE " \t\r\n\f"

typedef struct DioHtmlOptions {
    const char *const *roots; /* the elements to read, wherever they stand; ends with NULL */
    const char *const *inner; /* elements that are worth a warning outside those; the same */
    bool is_xml;              /* `<a/>` is no mistake */
} DioHtmlOptions;

/* Parses the reporter's source, and gives a table of those elements. It carries on past most errors, which
 * are reported; NULL if it could not. An attribute with no value is an empty string whose span is its name's.
 */
const DioNode *dio_html_parse(DioArena *arena, DioHtmlOptions options, DioReporter *reporter);

/* Appends an attribute's value with its character references decoded. */
void dio_html_decode(const char *value, size_t length, DioText *text);

#endif
