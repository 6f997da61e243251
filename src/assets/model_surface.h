/* The nearest triangle of a primitive to a point. */
#ifndef DIO_ASSETS_MODEL_SURFACE_H
#define DIO_ASSETS_MODEL_SURFACE_H

#include "assets/model.h"

typedef struct DioSurface {
    const DioPrimitive *primitive;
    struct DioSurfaceEntry *entries; /* a tree, in which each range is halved */
    DioBounds *boxes;                /* of the ranges: those of the halves of n are 2n and 2n + 1 */
} DioSurface;

/* The primitive is borrowed, and has a triangle. False when out of memory. */
bool dio_surface_build(DioSurface *surface, DioArena *arena, const DioPrimitive *primitive);

typedef struct DioNearest {
    uint32_t triangle;
    double squared_distance;
} DioNearest;
/* The search starts at the triangle `guess`, and stops at any that is within `enough`. */
DioNearest dio_surface_nearest(const DioSurface *surface, DioVec3 point, uint32_t guess, double enough);

/* The furthest that a corner, or the middle of an edge or a face, of a primitive lies from a surface. */
typedef struct DioGap {
    double distance;
    uint32_t vertex; /* of the triangle where it is */
} DioGap;
DioGap dio_surface_gap(const DioSurface *surface, const DioPrimitive *primitive);

static inline DioVec3 dio_nearest_in_bounds(const DioBounds *box, DioVec3 point) {
    return (DioVec3){dio_clamp(point.x, box->min.x, box->max.x), dio_clamp(point.y, box->min.y, box->max.y),
                     dio_clamp(point.z, box->min.z, box->max.z)};
}
static inline DioVec3 dio_corner_of(const DioPrimitive *primitive, size_t index) {
    return dio_vec3_of_floats(primitive->vertices[primitive->indices[index]].position);
}
static inline DioVec3 dio_centre_of(const DioPrimitive *primitive, size_t triangle) {
    DioVec3 sum =
        dio_add3(dio_corner_of(primitive, 3 * triangle), dio_corner_of(primitive, 3 * triangle + 1));
    return dio_scale3(dio_add3(sum, dio_corner_of(primitive, 3 * triangle + 2)), 1.0 / 3);
}

#endif
