/* Pictures in memory. */
#ifndef DIORAMA_IMAGE_H
#define DIORAMA_IMAGE_H

#include <diorama/diagnostics.h>

/* Four bytes a pixel (red, green, blue, alpha), top row first. This struct will not grow. */
typedef struct DioImage {
    uint8_t *pixels;
    uint32_t width, height;
    size_t stride; /* bytes from one row to the next */
} DioImage;

/* Replaces the file whole or not at all. */
DIO_API bool dio_image_write_png(const DioImage *image, const char *path, DioDiagnostics *diagnostics);

#endif
