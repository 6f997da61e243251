/* The system's monospaced font. */
#ifndef DIO_RENDER_FONT_H
#define DIO_RENDER_FONT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct DioFont DioFont;

typedef struct DioGlyph {
    const uint8_t *ink; /* valid until the font's next call */
    int32_t width, height, stride;
    int32_t left, top; /* from the start of the baseline; `top` is upwards */
} DioGlyph;

DioFont *dio_font_open(bool bold);  /* NULL if the system has none that we know */
void dio_font_close(DioFont *font); /* accepts NULL */
/* `size` is the em, in pixels. A glyph that cannot be drawn is empty. */
DioGlyph dio_font_glyph(DioFont *font, uint32_t character, int32_t size);

#endif
