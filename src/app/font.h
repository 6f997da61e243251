/* Panels of monospaced text, for messages over the picture. */
#ifndef DIO_APP_FONT_H
#define DIO_APP_FONT_H

#include <SDL.h>

typedef struct DioFont DioFont;

DioFont *dio_font_open(void);       /* NULL if the system has none that we know */
void dio_font_close(DioFont *font); /* accepts NULL */
/* White text of `size` pixels, wrapped to `width`, on a 0xAARRGGBB ground. NULL on failure. */
SDL_Surface *dio_font_panel(DioFont *font, const char *text, int size, int width, uint32_t ground);

#endif
