#ifndef DIO_RENDER_GL_HEADLESS_H
#define DIO_RENDER_GL_HEADLESS_H

#include "render/gl/painter.h"

/* The painter in a state that dio_opengl() has created. */
const DioGlPainter *dio_headless_painter(const void *state);

#endif
