/* What the parts of the markup patcher share. */
#ifndef DIO_DOCUMENT_MARKUP_WRITING_H
#define DIO_DOCUMENT_MARKUP_WRITING_H

#include "document/markup.h"

#include <string.h>

/* The changes to one element. */
typedef struct DioMarkupEdit {
    DioTextPatch *patch;
    const char *text; /* the source's */
    const DioNode *parent;
    uint32_t attribute_count;
    const DioChange *changes;
    size_t count;
    bool *removed; /* for each child */
    bool is_xml;
} DioMarkupEdit;

static inline bool dio_is_markup_space(char letter) {
    return letter && strchr(DIO_HTML_SPACE, letter);
}
static inline bool dio_is_bare(const DioNode *attribute) {
    return attribute->type == DIO_NODE_STRING && !*attribute->text &&
           attribute->span.end > attribute->span.begin && attribute->span.begin == attribute->key_span.begin;
}
static inline uint32_t dio_count_attributes(const DioNode *element) {
    uint32_t count = 0;
    while (count < element->count && element->children[count].type != DIO_NODE_TABLE) count++;
    return count;
}
static inline void dio_add_span(DioText *text, const char *source, DioSpan span) {
    dio_text_add(text, source + span.begin, span.end - span.begin);
}

/* values.c. The first two append an attribute's new string, keeping what they can of its old one. */
void dio_spell_markup_value(DioTextPatch *patch, const char *old, const DioNode *value, DioText *text);
void dio_spell_properties(DioTextPatch *patch, const char *old, const DioChange *changes, size_t count,
                          DioText *text);

/* tags.c */
bool dio_check_markup_name(DioTextPatch *patch, const char *name);
/* In the manner of `like`, an attribute of the source; if that is NULL, of the source's first. */
void dio_write_attribute(const DioMarkupEdit *edit, const DioNode *value, const DioNode *like, DioText *text);
void dio_rewrite_attribute(DioTextPatch *patch, const DioNode *attribute,
                           DioText *string); /* and releases it */
void dio_patch_attributes(const DioMarkupEdit *edit);

void dio_patch_elements(const DioMarkupEdit *edit); /* elements.c */

#endif
