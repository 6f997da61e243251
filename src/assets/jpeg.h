#ifndef DIO_ASSETS_JPEG_H
#define DIO_ASSETS_JPEG_H

#include "base/files.h"

#include <diorama/image.h>

/* Decodes to 8-bit RGBA in the arena. Returns NULL, or why it could not. */
const char *dio_jpeg_decode(DioBytes file, DioArena *arena, DioImage *image);

static inline bool dio_is_jpeg(DioBytes file) {
    return file.size > 2 && file.data[0] == 0xFF && file.data[1] == 0xD8;
}

#endif
