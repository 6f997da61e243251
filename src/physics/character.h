/* Moving someone's capsule over the land and among bodies, in metres. */
#ifndef DIO_PHYSICS_CHARACTER_H
#define DIO_PHYSICS_CHARACTER_H

#include "base/names.h"
#include "physics/dynamics.h"
#include "physics/ground.h"
#include "world/walking.h"

#define DIO_HERO_HEIGHT 1.5
#define DIO_HERO_RADIUS 0.3

typedef struct DioCharacter {
    DioVec3 feet;
    DioVec3 velocity;    /* that it tries for */
    double floor_height; /* where it last touched what it stands on */
    int32_t floor;       /* the tag of what it stands on, or DIO_NONE */
    bool grounded, flying, swimming, sliding;
} DioCharacter;

/* One move. Fill in all but the last three members. */
typedef struct DioWalk {
    DioCharacter *hero;
    DioDynamics *dynamics;
    const DioGround *ground;
    DioTouchFilter filter;
    bool (*is_loose)(const void *context, int32_t tag); /* it can be pushed; may be NULL */
    const void *context;
    bool pushes;
    int32_t pushed; /* a tag */
    DioVec3 push;   /* the way into it */
} DioWalk;

static inline DioHull dio_hero_hull(DioVec3 feet) {
    return (DioHull){DIO_HULL_CAPSULE,
                     {2 * DIO_HERO_RADIUS, DIO_HERO_HEIGHT, 2 * DIO_HERO_RADIUS},
                     dio_along3(feet, DIO_UP, DIO_HERO_HEIGHT / 2),
                     DIO_NO_TURN};
}

static inline DioVec3 dio_capped3(DioVec3 a, double most) {
    double length = dio_length3(a);
    return length <= most ? a : isfinite(length) ? dio_scale3(a, most / length) : (DioVec3){0};
}

/* Where the input asks to go, for a view of this yaw, at up to 1 along the ground and, if it flies or swims,
 * upwards. */
DioVec3 dio_character_way(const DioCharacter *hero, const DioInput *input, double yaw);
/* Sets its feet, its footing and what is left of its velocity. */
void dio_walk_by(DioWalk *walk, DioVec3 motion);
/* Where feet end up that go along whatever they meet. */
DioVec3 dio_walk_slide(DioWalk *walk, DioVec3 feet, DioVec3 motion);
/* Gets it out of whatever it is in. */
void dio_walk_clear(const DioWalk *walk);

#endif
