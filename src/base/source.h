/* A text file as UTF-8 without a byte-order mark, and where its lines start. */
#ifndef DIO_BASE_SOURCE_H
#define DIO_BASE_SOURCE_H

#include "base/text.h"

#include <stdint.h>

typedef struct DioSpan {
    uint32_t begin, end; /* bytes of the source's text */
} DioSpan;
#define DIO_NO_SPAN ((DioSpan){UINT32_MAX, UINT32_MAX})

typedef struct DioEncoding {
    bool utf16, big_endian;
    uint32_t marks; /* of byte order, at the start */
} DioEncoding;

typedef struct DioSource {
    DioEncoding encoding; /* of the file that it came from */
    const char *text;     /* ends with a NUL */
    uint32_t size;
    const uint32_t *line_starts;
    uint32_t line_count;
} DioSource;

/* Accepts UTF-8 and UTF-16. NULL when out of memory. */
const DioSource *dio_source_create(DioArena *arena, const void *bytes, size_t size);
/* For text that is UTF-8 already, ends with a NUL, and is borrowed. */
const DioSource *dio_source_around(DioArena *arena, DioEncoding encoding, const char *text, size_t size);
/* Appends well-formed UTF-8 as a file of this encoding holds it. */
void dio_source_encode(DioEncoding encoding, const char *text, size_t size, DioText *bytes);
/* The line that holds a byte, from 0, and that line's bytes without its ending. */
uint32_t dio_source_line_at(const DioSource *source, uint32_t offset);
DioSpan dio_source_line(const DioSource *source, uint32_t line);

#endif
