/* A vista as rays meet it: copies of a few hulls. Places are from the eye, which keeps floats exact near it.
 */
#ifndef DIO_RENDER_TRACE_SCENE_H
#define DIO_RENDER_TRACE_SCENE_H

#include "render/lighting.h"
#include "render/trace/bsdf.h"
#include "render/trace/light_tree.h"
#include "render/trace/trace.h"

typedef struct DioHullTriangle {
    uint32_t corners[3]; /* anticlockwise from the front */
    uint32_t material;
} DioHullTriangle;

/* A model in one pose, as one list of triangles in its own space. */
typedef struct DioHull {
    DioVertex *vertices;
    DioHullTriangle *triangles;
    const DioModelMaterial **materials;
    uint32_t vertex_count, triangle_count;
    DioBounds bounds;
    DioLightTree emitters; /* of its triangles */
    DioBounds glow_bounds; /* of those */
    DioVec3 glow_sides;    /* their power, by how squarely they face along each axis */
    const DioLand *land;   /* if it is one */
    const DioModel *card;  /* the same */
    void *index;           /* of its triangles; rays.c owns it */
} DioHull;

typedef struct DioHullCopy {
    float origin[3], inverse[3][3], axes[3][3];
    DioRgb tint;
    const DioHull *hull;
} DioHullCopy;

typedef struct DioTraceScene {
    DioArena arena;
    const DioVista *vista;
    DioView view;
    DioLighting lighting; /* its suns, sky and fog */
    DIO_LIST(DioHull *) hulls;
    DIO_LIST(DioHullCopy) copies;
    DioLightTree emitters, lamps; /* of the copies, and of the vista's lights */
    double brightest_glow;
    DioVec3 *lamp_colors;
    DioBitmap noise; /* has no pixels unless there is land or water */
    float linear[256];
    DioGlossTable gloss;
    void *device, *index; /* rays.c owns them */
} DioTraceScene;

/* scene.c. The scene starts zeroed, must not move, and is released either way. */
bool dio_trace_scene_build(DioTraceScene *scene, const DioVista *vista, int32_t width, int32_t height,
                           DioReporter *reporter);
void dio_trace_scene_release(DioTraceScene *scene);

static inline DioAffine dio_hull_place(const DioHullCopy *copy) {
    return (DioAffine){dio_vec3_of_floats(copy->axes[0]), dio_vec3_of_floats(copy->axes[1]),
                       dio_vec3_of_floats(copy->axes[2]), dio_vec3_of_floats(copy->origin)};
}
/* For directions: it has no origin. */
static inline DioAffine dio_hull_inverse(const DioHullCopy *copy) {
    return (DioAffine){dio_vec3_of_floats(copy->inverse[0]), dio_vec3_of_floats(copy->inverse[1]),
                       dio_vec3_of_floats(copy->inverse[2])};
}
static inline DioVec3 dio_into_hull(const DioHullCopy *copy, DioVec3 place) {
    DioAffine inverse = dio_hull_inverse(copy);
    return dio_affine_direction(&inverse, dio_sub3(place, dio_vec3_of_floats(copy->origin)));
}

/* A point of a triangle, by the weights of its second and third corners. */
typedef struct DioHullPoint {
    const DioHull *hull;
    uint32_t triangle;
    double u, v;
} DioHullPoint;

static inline const DioModelMaterial *dio_material_at(DioHullPoint point) {
    return point.hull->materials[point.hull->triangles[point.triangle].material];
}
static inline const DioVertex *dio_corner_at(DioHullPoint point, int corner) {
    return &point.hull->vertices[point.hull->triangles[point.triangle].corners[corner]];
}

#endif
