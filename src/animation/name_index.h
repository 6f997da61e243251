/* Names sorted once and then looked up, in an arena, so that what holds them needs no freeing. */
#ifndef DIO_ANIMATION_NAME_INDEX_H
#define DIO_ANIMATION_NAME_INDEX_H

#include "base/names.h"
#include "base/report.h"

typedef struct DioIndexedName {
    const char *name;
    int32_t index;
} DioIndexedName;

typedef struct DioNameIndex {
    const DioIndexedName *entries;
    size_t count;
} DioNameIndex;

/* Sorts the entries in place, and borrows them. */
DioNameIndex dio_name_index_of(DioIndexedName *entries, size_t count);
/* The lowest index with this name, or DIO_NONE. */
int32_t dio_name_index_find(DioNameIndex names, const char *name);
const char *dio_name_index_nearest(DioNameIndex names, const char *name); /* NULL if none is near */
/* Finds a name, or reports `unknown WHAT "name"` with a suggestion. */
int32_t dio_name_index_require(DioNameIndex names, const char *name, const char *code, const char *what,
                               DioSpan span, DioReporter *reporter);

#endif
