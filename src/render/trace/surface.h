/* What is at a point of a triangle. */
#ifndef DIO_RENDER_TRACE_SURFACE_H
#define DIO_RENDER_TRACE_SURFACE_H

#include "render/trace/rays.h"
#include "render/trace/sampler.h"

typedef struct DioTexel {
    DioVec3 color;
    double alpha;
} DioTexel;

/* `linear` turns bytes into light; without it they are shares of 255. White where there is no texture. */
DioTexel dio_texture_at(const DioModelTexture *texture, DioVec2 uv, const float *linear);
DioTexel dio_noise_at(const DioTraceScene *scene, DioVec2 uv); /* about 0 */

double dio_opacity_at(const DioTraceScene *scene, DioHullPoint point);
DioVec3 dio_emission_at(const DioTraceScene *scene, DioHullPoint point);

/* A triangle, placed. */
typedef struct DioTraceFacet {
    DioVec3 corners[3], place;
    DioVec3 front; /* of length 1 */
    double area;
    double margin; /* this far off it, a ray is clear of it whatever the rounding */
} DioTraceFacet;
DioTraceFacet dio_facet_at(const DioHullCopy *copy, DioHullPoint point);

typedef struct DioTraceSurface {
    DioVec3 place;         /* just off it, on the viewer's side */
    DioVec3 rounded_place; /* on the curve that its smoothed normals suggest */
    DioVec3 plane, normal; /* the triangle's, on the viewer's side, and the one that shades */
    DioFinish finish;
    DioVec3 glow;
    double area; /* of its triangle */
    bool is_unlit;
} DioTraceSurface;
DioTraceSurface dio_surface_at(const DioTraceScene *scene, const DioTraceHit *hit, DioVec3 direction);

#endif
