/* Reduces a picture to a palette. One with few enough colours keeps them exactly. */
#ifndef DIO_ASSETS_PALETTE_H
#define DIO_ASSETS_PALETTE_H

#include <diorama/image.h>

enum { DIO_PALETTE_SIZE = 255 }; /* one is spare, for a GIF to mark what has not changed */

typedef struct DioPalette {
    uint8_t colors[DIO_PALETTE_SIZE][3];
    uint16_t count;
} DioPalette;

/* Writes an index for each pixel, row after row. Alpha is not read. False when out of memory. */
bool dio_palette_reduce(const DioImage *image, DioPalette *palette, uint8_t *indices);

#endif
