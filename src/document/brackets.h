/* Writing and changing values in brackets, which JSON and TOML share. Each new table or array copies the
 * layout of a model: a neighbour, or another of its key. */
#ifndef DIO_DOCUMENT_BRACKETS_H
#define DIO_DOCUMENT_BRACKETS_H

#include "document/syntax.h"

typedef struct DioDialect {
    bool is_toml;
    const char *after_key, *indent; /* where the text gives no example */
} DioDialect;

typedef struct DioPen {
    const DioDialect *dialect;
    DioTextPatch *patch;
    uint32_t at; /* where the text will go */
    DioText text;
} DioPen;

/* brackets_write.c. Models may be NULL, or of another type. */
void dio_pen_add(DioPen *pen, const char *words);
void dio_pen_copy(DioPen *pen, DioSpan span);
void dio_pen_key(DioPen *pen, const char *key, const DioNode *model); /* and what stands before its value */
void dio_pen_value(DioPen *pen, const DioNode *value, const DioNode *model);
/* What a value should look like as a child of `parent`, near the child of this index. */
const DioNode *dio_pen_model(DioPen *pen, const DioNode *parent, uint32_t index, const DioNode *value);
/* The white space before a new child, which will be the `place`-th of a container and near the `index`-th
 * now. */
DioSpan dio_space_before(const DioSource *source, const DioNode *container, uint32_t index, uint32_t place);
/* What lies before a container's child, or before its closing bracket: commas, white space and comments. */
DioSpan dio_gap_before(const DioNode *container, uint32_t index);
DioSpan dio_gap_tail(const DioSource *source,
                     DioSpan gap); /* its last line break and what follows, or its last spaces */
bool dio_gap_has_comma(const DioSource *source, DioSpan gap);
bool dio_is_bracketed(const DioSource *source, const DioNode *node); /* not a TOML header or dotted key */
bool dio_has_line_break(const DioSource *source, DioSpan span);

/* brackets_patch.c */
void dio_patch_child(const DioDialect *dialect, DioTextPatch *patch,
                     const DioChange *change); /* a rename or a replace */
void dio_patch_brackets(const DioDialect *dialect, DioTextPatch *patch, const DioChange *changes,
                        size_t count);

#endif
