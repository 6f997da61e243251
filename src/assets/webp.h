#ifndef DIO_ASSETS_WEBP_H
#define DIO_ASSETS_WEBP_H

#include "base/files.h"

#include <diorama/image.h>
#include <string.h>

/* Decodes to 8-bit RGBA in the arena. Returns NULL, or why it could not. */
const char *dio_webp_decode(DioBytes file, DioArena *arena, DioImage *image);

static inline bool dio_is_webp(DioBytes file) {
    return file.size > 12 && memcmp(file.data, "RIFF", 4) == 0 && memcmp(file.data + 8, "WEBP", 4) == 0;
}

#endif
