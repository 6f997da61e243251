/* A text file as UTF-8 without a byte-order mark, and where its lines start. */
#ifndef DIO_BASE_SOURCE_H
#define DIO_BASE_SOURCE_H

#include "base/memory.h"

#include <stdint.h>

typedef struct DioSpan {
    uint32_t begin, end; /* bytes of the source's text */
} DioSpan;
#define DIO_NO_SPAN ((DioSpan){UINT32_MAX, UINT32_MAX})

typedef struct DioSource {
    const char *text; /* ends with a NUL */
    uint32_t size;
    const uint32_t *line_starts;
    uint32_t line_count;
} DioSource;

/* Accepts UTF-8 and UTF-16. NULL when out of memory. */
const DioSource *dio_source_create(DioArena *arena, const void *bytes, size_t size);
/* The line that holds a byte, from 0, and that line's bytes without its ending. */
uint32_t dio_source_line_at(const DioSource *source, uint32_t offset);
DioSpan dio_source_line(const DioSource *source, uint32_t line);

#endif
