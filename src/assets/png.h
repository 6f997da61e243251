#ifndef DIO_ASSETS_PNG_H
#define DIO_ASSETS_PNG_H

#include "base/files.h"

#include <diorama/image.h>

/* Decodes any PNG to 8-bit RGBA in the arena. Returns NULL, or why it could not. */
const char *dio_png_decode(DioBytes file, DioArena *arena, DioImage *image);
/* The same, but a 16-bit file keeps its depth, in pixels of four uint16_t. */
const char *dio_png_decode_deep(DioBytes file, DioArena *arena, DioImage *image);
const char *dio_png_read(const char *path, DioArena *arena, DioImage *image);
/* Makes a PNG file of 8-bit RGBA in the arena. Returns NULL, or why it could not. */
const char *dio_png_encode(const DioImage *image, DioArena *arena, DioBytes *file);

#endif
