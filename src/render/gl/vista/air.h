/* Draws what has no surface: the sky, particles, and a map's marks. */
#ifndef DIO_RENDER_GL_VISTA_AIR_H
#define DIO_RENDER_GL_VISTA_AIR_H

#include "render/gl/vista/stage.h"
#include "render/throng.h"

/* Empty when zeroed. */
typedef struct DioAir {
    GLuint layout, buffer;
    DIO_LIST(struct DioSpot) spots;
} DioAir;

DioTextureUse dio_skybox_texture(const DioScenery *scenery);
void dio_draw_sky(DioStage *stage);
void dio_draw_particles(DioAir *air, DioStage *stage);
void dio_draw_marks(DioStage *stage, const DioThrong *throng, int32_t width, int32_t height);
void dio_air_release(DioAir *air);

#endif
