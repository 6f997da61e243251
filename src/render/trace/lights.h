/* Draws light straight from suns, lamps and glowing triangles. */
#ifndef DIO_RENDER_TRACE_LIGHTS_H
#define DIO_RENDER_TRACE_LIGHTS_H

#include "render/trace/surface.h"

/* Light that reaches a place unless something is in the way. All zero where there is none. */
typedef struct DioLightDraw {
    DioVec3 light; /* divided by its chance */
    DioVec3 direction;
    double distance;
    double density; /* of this direction; 0 if no bounced ray could find the same light */
} DioLightDraw;

bool dio_lights_gather(DioTraceScene *scene); /* once its copies are in place */

DioLightDraw dio_draw_sunlight(const DioTraceScene *scene, int32_t sun, DioVec2 luck);
DioLightDraw dio_draw_lamplight(const DioTraceScene *scene, const DioTraceSurface *at, double luck);
DioLightDraw dio_draw_glow(const DioTraceScene *scene, const DioTraceSurface *at, DioVec2 choice,
                           DioVec2 luck);
/* With which dio_draw_glow, at `from`, would have found what a ray hit. */
double dio_glow_density(const DioTraceScene *scene, const DioTraceSurface *from, const DioTraceHit *hit,
                        const DioTraceSurface *found);

static inline DioVec3 dio_vec3_of_block(DioFloats floats) {
    return (DioVec3){floats.x, floats.y, floats.z};
}

#endif
