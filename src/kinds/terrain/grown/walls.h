/* The villages' triangles as fixed bodies. The map is cut into cells, and the solver is given a cell's only
 * while something that moves is in it. */
#ifndef DIO_KINDS_TERRAIN_GROWN_WALLS_H
#define DIO_KINDS_TERRAIN_GROWN_WALLS_H

#include "kinds/terrain/scene.h"
#include "physics/dynamics.h"

/* Start one as `{scene}`. It does nothing until it has a solver. */
typedef struct DioWalls {
    const DioTerrainScene *scene;
    DioDynamics *dynamics;
    DIO_LIST(struct DioWallCell) cells; /* in order of place */
    size_t body_count;
} DioWalls;

void dio_walls_summon(DioWalls *walls, DioBox box, uint64_t tick);
void dio_walls_dismiss(DioWalls *walls, uint64_t unused_since); /* a few at a time */
/* A box round each shape there but paving. */
void dio_walls_each_hull(const DioWalls *walls, DioBox box, void (*visit)(const DioHull *hull, void *context),
                         void *context);
void dio_walls_release(DioWalls *walls); /* the bodies go with their solver */

#endif
