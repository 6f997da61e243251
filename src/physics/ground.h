/* A scene's lands and waters, as play asks about them. */
#ifndef DIO_PHYSICS_GROUND_H
#define DIO_PHYSICS_GROUND_H

#include "assets/relief.h"
#include "world/scenery.h"

typedef struct DioGround {
    const DioScenery *scenery;
    DioRelief *reliefs; /* one for each land */
    DioBox fence;       /* round all the lands, in x and z */
    double spacing;     /* of the finest detail that bodies feel */
    bool has_floor;     /* level, and without end */
    double floor;
} DioGround;

static inline DioVec3 dio_level3(DioVec3 a) {
    return (DioVec3){a.x, 0, a.z};
}

bool dio_ground_prepare(DioGround *ground, const DioScenery *scenery, DioArena *arena);
/* Of the highest land there, and of the highest water; -HUGE_VAL where there is none. */
double dio_ground_height(const DioGround *ground, DioVec3 at);
double dio_ground_water(const DioGround *ground, DioVec3 at);
DioVec3 dio_ground_normal(const DioGround *ground, DioVec3 at, double reach);
/* What was inside the fence does not move to within `margin` of it. */
DioVec3 dio_ground_fenced(const DioGround *ground, DioVec3 from, DioVec3 to, double margin);

#endif
