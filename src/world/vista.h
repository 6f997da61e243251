/* One frame of a 3D world: its scenery, the lens, and whatever moves. It is drawn under a draw list's flat
 * items. */
#ifndef DIO_WORLD_VISTA_H
#define DIO_WORLD_VISTA_H

#include "world/scenery.h"

typedef struct DioLens {
    DioVec3 eye;
    double yaw, pitch; /* radians, as dio_gaze takes them */
    double fov;        /* horizontal, in radians */
    double pixel_aspect;
    /* A map looks straight down on the eye's x and z, with -Z at the top, no perspective, no fog and no limit
     * of distance. This is the metres that its height shows, and 0 in any other view. */
    double map_span;
    double near; /* nothing nearer is drawn; 0 suits a world in metres */
} DioLens;

typedef struct DioFigure {
    const DioModelLook *look;
    DioAffine place;
    int64_t first_node; /* in `nodes`, where each of its finest model's nodes has a place; negative at rest */
} DioFigure;

/* A soft round spot that faces the lens. */
typedef struct DioParticle {
    float position[3], size; /* across */
    float color[4];          /* linear, with alpha not multiplied in */
    bool adds;
} DioParticle;

typedef struct DioLocalLight {
    DioVec3 position, direction;
    DioRgb color;
    double intensity, distance, decay; /* a distance of 0 is no limit */
    double angle, penumbra;            /* from a spot's axis to its edge, in radians; 0 for a point light */
} DioLocalLight;

typedef struct DioVista {
    const DioScenery *scenery; /* NULL in a flat frame */
    DioLens lens;
    double time;
    bool is_still;        /* a picture, and not a frame of play: it may take longer to look better */
    size_t hidden_copies; /* so many at the end of the first scatter are not drawn */
    DIO_LIST(DioFigure) figures;
    DIO_LIST(DioAffine) nodes; /* in their models' space */
    DIO_LIST(DioParticle) particles;
    DIO_LIST(DioLocalLight) lights;
} DioVista;

static inline size_t dio_copies_shown(const DioVista *vista, uint32_t scatter) {
    return vista->scenery->scatters[scatter].count - (scatter == 0 ? vista->hidden_copies : 0);
}

#endif
