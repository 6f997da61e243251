/* Draws land and water. */
#ifndef DIO_RENDER_GL_VISTA_GROUND_H
#define DIO_RENDER_GL_VISTA_GROUND_H

#include "render/gl/vista/stage.h"

/* Empty when zeroed. */
typedef struct DioGround {
    struct DioHeldLand *lands;
    struct DioHeldWater *waters;
    uint32_t land_count, water_count;
    uint64_t id; /* the scenery's `ground_id` */
} DioGround;

void dio_ground_change_scenery(DioGround *ground, DioStage *stage);
void dio_draw_lands(DioGround *ground, DioStage *stage);
void dio_draw_waters(DioGround *ground, DioStage *stage);
void dio_ground_tidy(DioGround *ground); /* after each frame */
void dio_ground_release(DioGround *ground);

#endif
