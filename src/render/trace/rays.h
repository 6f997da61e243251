/* Finds what rays meet, through Embree. */
#ifndef DIO_RENDER_TRACE_RAYS_H
#define DIO_RENDER_TRACE_RAYS_H

#include "render/trace/scene.h"

typedef struct DioTraceRay {
    DioVec3 origin, direction; /* the direction is of length 1 */
    double length;
    uint64_t seed; /* decides at what is partly clear */
    /* The side of a one-sided triangle that it passes through: 1 for the back, -1 for the front, or 0. */
    int32_t passes;
} DioTraceRay;

typedef struct DioTraceHit {
    DioHullPoint point; /* has no hull after a miss */
    uint32_t copy;
    double distance;
} DioTraceHit;

bool dio_rays_open(DioTraceScene *scene, DioReporter *reporter);
bool dio_rays_index(DioTraceScene *scene, DioReporter *reporter); /* once its copies are in place */
void dio_rays_close(DioTraceScene *scene);

DioTraceHit dio_ray_first_hit(const DioTraceScene *scene, const DioTraceRay *ray);
bool dio_ray_is_blocked(const DioTraceScene *scene, const DioTraceRay *ray);

#endif
