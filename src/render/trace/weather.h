/* Sky, fog and water, to match the shaders in gl/vista/shaders. */
#ifndef DIO_RENDER_TRACE_WEATHER_H
#define DIO_RENDER_TRACE_WEATHER_H

#include "render/trace/lights.h"

DioVec3 dio_sky_light_from(const DioTraceScene *scene, DioVec3 direction);           /* linear */
DioVec3 dio_sky_shown(const DioTraceScene *scene, DioVec3 direction, bool with_sun); /* sRGB */
DioVec3 dio_sky_mirrored(const DioTraceScene *scene, DioVec3 direction); /* that, linear, with no sun */

/* The share of a place's light that reaches the eye. */
double dio_clearness_to(const DioLighting *lighting, DioVec3 place);

/* Water, from above. */
typedef struct DioWaterHit {
    DioTraceSurface surface;
    double distance;
    double murk; /* the share of what goes in that does not reach the bed */
} DioWaterHit;
bool dio_water_before(const DioTraceScene *scene, const DioTraceRay *ray, double distance, DioWaterHit *hit);

#endif
