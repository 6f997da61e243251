/* Files that the build turns into C. A table of them is sorted by path, and ends with a NULL one. */
#ifndef DIO_BASE_EMBEDDED_H
#define DIO_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct DioEmbeddedFile {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} DioEmbeddedFile;

#endif
