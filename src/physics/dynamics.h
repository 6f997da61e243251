/* Rigid bodies in space, over solid ground, served by Bullet. Any number is safe to pass: what the solver
 * could not bear is clamped or refused. A body at rest costs nothing in a step. Every call accepts a NULL
 * world or body, and does nothing. */
#ifndef DIO_PHYSICS_DYNAMICS_H
#define DIO_PHYSICS_DYNAMICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
struct DioVec3 { /* these two as in base/space.h, which is not C++ */
    double x, y, z;
};
struct DioQuat {
    double x, y, z, w;
};
#else
#include "base/space.h"
#endif

typedef struct DioDynamics DioDynamics;
typedef struct DioMass DioMass; /* a body */

/* The solver's floats reach this far from the origin. */
#define DIO_DYNAMICS_REACH 1e5
#define DIO_DYNAMICS_TOP_SPEED 400.0
#define DIO_DYNAMICS_TOP_SPIN 100.0

typedef struct DioDynamicsDef {
    double gravity, step_seconds;
    DioVec3 origin; /* positions are most exact near it */
    /* The height of the ground, under which all is solid, or -HUGE_VAL where there is none. May be NULL. */
    double (*ground)(const void *context, double x, double z);
    const void *context;
    double ground_spacing; /* a body feels for the ground at points about this far apart */
    DioVec3
        fence[2]; /* with ground: the least and greatest x and z, which a free body within does not pass */
} DioDynamicsDef;

typedef enum DioHullShape { DIO_HULL_BOX, DIO_HULL_SPHERE, DIO_HULL_CAPSULE } DioHullShape;

typedef struct DioHull {
    DioHullShape shape;
    DioVec3 size; /* the full extent; round shapes are size.x across, and a capsule stands along its Y */
    DioVec3 centre;
    DioQuat rotation;
} DioHull;

typedef enum DioMassType { DIO_MASS_FIXED, DIO_MASS_DRIVEN, DIO_MASS_FREE } DioMassType;

typedef struct DioMassDef {
    DioMassType type;
    DioHull hull;
    double mass, friction, restitution, gravity_scale;
    double linear_damping, angular_damping; /* speed falls by a factor of e to this power each second */
    bool is_sensor;
    int32_t tag; /* yours */
} DioMassDef;

typedef struct DioMotion {
    DioVec3 centre, velocity, spin;
    DioQuat rotation;
    bool resting;
    int32_t tag;
} DioMotion;

/* Where a hull meets a body. */
typedef struct DioTouch {
    DioMass *body;
    int32_t tag;
    DioVec3 point, normal; /* on the body, and out of it */
    DioVec3 face; /* the normal; but at the edge of a box or a triangle, that of the most upward face there */
    double share; /* of a sweep, that is free */
    double depth; /* of an overlap */
} DioTouch;

/* Sensors are always passed through. */
typedef struct DioTouchFilter {
    const DioMass *ignored[2];
    bool only_fixed;
} DioTouchFilter;

typedef void DioMotionVisitor(const DioMotion *motion, void *context);
typedef void DioSensedVisitor(int32_t sensor_tag, int32_t visitor_tag, void *context);

#ifdef __cplusplus
extern "C" {
#endif

bool dio_dynamics_is_built_in(void);
DioDynamics *dio_dynamics_create(const DioDynamicsDef *definition); /* NULL on failure */
void dio_dynamics_destroy(DioDynamics *dynamics);
/* Then visits each free body that was awake. The visitor may destroy that body only. */
void dio_dynamics_step(DioDynamics *dynamics, DioMotionVisitor *visit, void *context);
size_t dio_dynamics_each_awake(const DioDynamics *dynamics, DioMotionVisitor *visit, void *context);
/* Each body that is not fixed, with each sensor that it was in at the last step. */
void dio_dynamics_each_sensed(DioDynamics *dynamics, DioSensedVisitor *visit, void *context);

/* The first thing in a hull's way, and the deepest that it is in; false if there is none. Both leave the
 * ground out. */
bool dio_dynamics_sweep(DioDynamics *dynamics, const DioHull *hull, DioVec3 motion,
                        const DioTouchFilter *filter, DioTouch *touch);
bool dio_dynamics_overlap(DioDynamics *dynamics, const DioHull *hull, const DioTouchFilter *filter,
                          DioTouch *touch);
size_t dio_dynamics_count_at(DioDynamics *dynamics, DioVec3 point); /* the bodies whose boxes hold a point */

/* NULL if it is out of reach, or if memory ran out. */
DioMass *dio_mass_create(DioDynamics *dynamics, const DioMassDef *definition);
/* The same for a fixed triangle, of no more than a few metres. */
DioMass *dio_mass_create_triangle(DioDynamics *dynamics, const DioVec3 corners[3], int32_t tag);
void dio_mass_destroy(DioDynamics *dynamics, DioMass *body, bool wakes_neighbours);
/* Goes there at once; or, for a driven body, during the next step, pushing and carrying free ones. */
void dio_mass_place(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation);
void dio_mass_drive(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation);
/* Of a free body. A steady force, such as buoyancy, should not wake it, or it would never come to rest. */
void dio_mass_set_velocity(DioDynamics *dynamics, DioMass *body, DioVec3 velocity, DioVec3 spin, bool wakes);

#ifdef __cplusplus
}
#endif

#endif
