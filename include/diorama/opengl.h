/* Drawing sprites and meshes. This is in a library of its own, diorama::opengl. */
#ifndef DIORAMA_OPENGL_H
#define DIORAMA_OPENGL_H

#include <diorama/render.h>

/* For DioRendererOptions.backend. It draws with OpenGL 3.3 in an EGL context of its own, so it needs no
 * display, and with Mesa no GPU. */
DIO_API const struct DioBackend *dio_opengl(void);

#endif
