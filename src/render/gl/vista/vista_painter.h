/* Draws a 3D frame with OpenGL 3.3, over the whole of the current framebuffer. */
#ifndef DIO_RENDER_GL_VISTA_VISTA_PAINTER_H
#define DIO_RENDER_GL_VISTA_VISTA_PAINTER_H

#include "base/report.h"
#include "world/draw_list.h"

typedef struct DioVistaPainter DioVistaPainter;

DioVistaPainter *dio_vista_painter_create(void);          /* NULL when out of memory */
void dio_vista_painter_destroy(DioVistaPainter *painter); /* accepts NULL */
/* It leaves no test or culling on, but changes the program, the vertex array and what is bound. */
bool dio_paint_vista(DioVistaPainter *painter, const DioDrawList *list, bool to_window,
                     DioReporter *reporter);

typedef struct DioVistaHoldings {
    size_t models, textures;
} DioVistaHoldings;
DioVistaHoldings dio_vista_holdings(const DioVistaPainter *painter); /* what it has uploaded and keeps */

#endif
