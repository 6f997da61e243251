/* Rigid bodies in a plane. The calls are shaped like those of Box2D 3, and are served by Box2D 2.4. Any
 * number is safe to pass: what the solver could not bear is refused. A call with a stale id does nothing. */
#ifndef DIO_PHYSICS_BODIES_H
#define DIO_PHYSICS_BODIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
struct DioVec2 { /* as in base/geometry.h, which is not C++ */
    double x, y;
};
#else
#include "base/geometry.h"
#endif

typedef struct DioPhysics DioPhysics;

/* The solver's floats reach this far from the origin. No shape is larger, and nothing is faster. */
#define DIO_PHYSICS_REACH 1e5
#define DIO_PHYSICS_TOP_SPEED 400.0
#define DIO_PHYSICS_THINNEST 0.02 /* a thinner shape is widened to this */

typedef struct DioPhysicsDef {
    DioVec2 gravity;
    DioVec2 origin; /* positions are most exact near it */
} DioPhysicsDef;

/* Zeroed, it stands for none. */
typedef struct DioBodyId {
    uint32_t index, generation;
} DioBodyId;

typedef enum DioBodyType { DIO_BODY_STATIC, DIO_BODY_KINEMATIC, DIO_BODY_DYNAMIC } DioBodyType;

typedef struct DioBodyState {
    DioVec2 position, velocity;
    double angle, spin; /* radians, counter-clockwise; whole turns are dropped */
    bool resting;       /* it is not simulated until something disturbs it */
} DioBodyState;

typedef struct DioBodyDef {
    DioBodyType type;
    DioBodyState state;
    bool upright;    /* it never turns */
    bool weightless; /* gravity passes it by */
    bool bullet;     /* it is swept against dynamic bodies too, and never rests */
} DioBodyDef;

typedef enum DioShapeType { DIO_BOX_SHAPE, DIO_CIRCLE_SHAPE, DIO_CAPSULE_SHAPE } DioShapeType;

typedef struct DioShapeDef {
    DioShapeType type;
    double width, height; /* a circle has only a width; a capsule stands upright, and is at least as high */
    DioVec2 centre;       /* on the body; a dynamic one's must lie within the shape's own size */
    double angle;         /* of a box */
    double density, friction;
} DioShapeDef;

/* The point of one shape that is nearest to a probe. */
typedef struct DioSurface {
    DioBodyId body;
    DioBodyType type;
    double mass;
    DioVec2 point, normal, velocity;
    double spin;
    double distance; /* negative from inside */
    bool is_corner;
} DioSurface;

#ifdef __cplusplus
extern "C" {
#endif

bool dio_physics_is_built_in(void);
DioPhysics *dio_physics_create(const DioPhysicsDef *definition); /* NULL on failure */
void dio_physics_destroy(DioPhysics *physics);                   /* accepts NULL */
bool dio_physics_step(DioPhysics *physics, double seconds);      /* from a microsecond to a second */
/* Gives the nearest surfaces within `reach` of a point, in no order, and returns how many. */
size_t dio_physics_probe(const DioPhysics *physics, DioVec2 point, double reach, DioBodyId ignored,
                         DioSurface *found, size_t capacity);

/* None if a number is out of range, or if memory ran out. */
DioBodyId dio_body_create(DioPhysics *physics, const DioBodyDef *definition, const DioShapeDef *shapes,
                          size_t shape_count);
void dio_body_destroy(DioPhysics *physics, DioBodyId id);
bool dio_body_get_state(const DioPhysics *physics, DioBodyId id, DioBodyState *state);
void dio_body_set_velocity(DioPhysics *physics, DioBodyId id, DioVec2 velocity);
void dio_body_apply_impulse(DioPhysics *physics, DioBodyId id, DioVec2 impulse, DioVec2 point);

#ifdef __cplusplus
}
#endif

#endif
