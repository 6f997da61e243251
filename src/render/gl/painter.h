/* Draws a draw list with OpenGL 3.3, into whatever context and framebuffer are current. */
#ifndef DIO_RENDER_GL_PAINTER_H
#define DIO_RENDER_GL_PAINTER_H

#include "base/report.h"
#include "world/draw_list.h"

typedef struct DioGlPainter DioGlPainter;

DioGlPainter *dio_gl_painter_create(DioReporter *reporter); /* NULL on failure */
void dio_gl_painter_destroy(DioGlPainter *painter);         /* accepts NULL */
/* A window has its top row last, and a frame that is read back has it first. */
bool dio_gl_paint(DioGlPainter *painter, const DioDrawList *list, bool to_window, DioReporter *reporter);
size_t dio_gl_batch_count(const DioGlPainter *painter); /* of the last frame */
const struct DioVistaPainter *
dio_gl_vista_painter(const DioGlPainter *painter); /* NULL before any 3D frame */

#endif
