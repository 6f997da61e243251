/* Follows one path from the eye. */
#ifndef DIO_RENDER_TRACE_PATH_H
#define DIO_RENDER_TRACE_PATH_H

#include "render/trace/weather.h"

typedef struct DioPathResult {
    bool has_hit;                        /* without one, only the count of rays is set */
    DioVec3 place, normal, albedo, glow; /* of the first surface */
    DioVec3 layers[DIO_FILM_LAYERS];
    uint32_t ray_count;
} DioPathResult;

DioPathResult dio_follow_path(const DioTraceScene *scene, DioTraceRay ray, DioSampler sampler);

#endif
