/* A window, and getting a world's picture into it: a frame of the kind's own, or a draw list through OpenGL.
 */
#ifndef DIO_APP_SCREEN_H
#define DIO_APP_SCREEN_H

#include "app/panel.h"
#include "render/gl/painter.h"
#include "world/kind.h"

#include <SDL.h>

/* Fill in the first two and zero the rest. */
typedef struct DioScreen {
    DioRendererOptions options; /* their size is the window's first */
    DioReporter *reporter;
    SDL_Window *window;
    SDL_Point size;
    DioFont *font;
    uint8_t darkness; /* over the world, and under the panels */
    /* For frames. */
    SDL_Renderer *output;
    SDL_Texture *picture;
    DioRenderer *renderer;
    /* For draw lists. */
    SDL_GLContext context;
    DioGlPainter *painter;
    DioDrawList list;
} DioScreen;

/* Opens the window, or makes it ready for draw lists in place of frames, or the reverse. Failures are
 * reported. */
bool dio_screen_suit(DioScreen *screen, bool lists);
/* `panels` ends with NULL. */
bool dio_screen_draw(DioScreen *screen, const DioWorld *world, const DioCamera *camera, bool map,
                     DioPanel *const *panels);
void dio_screen_close(DioScreen *screen);

#endif
