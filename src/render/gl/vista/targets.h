/* The framebuffers that a 3D frame is drawn into. Each is empty when zeroed, and made again when its size
 * changes. */
#ifndef DIO_RENDER_GL_VISTA_TARGETS_H
#define DIO_RENDER_GL_VISTA_TARGETS_H

#include "render/gl/vista/stage.h"

typedef struct DioCanvas {
    int32_t width, height, samples;
    GLuint drawn, resolved; /* the first is 0 without multisampling */
    GLuint buffers[2], picture;
} DioCanvas;

void dio_canvas_fit(DioCanvas *canvas, int32_t width, int32_t height, int32_t samples);
void dio_canvas_bind(const DioCanvas *canvas);
GLuint dio_canvas_picture(const DioCanvas *canvas); /* changes the framebuffer */
void dio_canvas_release(DioCanvas *canvas);

typedef struct DioShadowMaps {
    int32_t side, count;
    GLuint framebuffer, texture;
} DioShadowMaps;

/* The texture stays on its unit. */
void dio_shadow_maps_bind(DioShadowMaps *maps, const DioCascades *cascades, int32_t cascade);
void dio_shadow_maps_release(DioShadowMaps *maps);

#endif
