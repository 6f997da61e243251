/* The player of `physics`. Its body is a capsule without friction that hovers a hair above the ground, so
 * that the solver deals with walls, ceilings and crates, and the gait alone with slopes, seams and ledges. */
#ifndef DIO_LEVEL2D_PHYSICS_PLAYER_H
#define DIO_LEVEL2D_PHYSICS_PLAYER_H

#include "kinds/level2d/physics/physics.h"

#define DIO_CAPSULE_RADIUS 0.6
#define DIO_CAPSULE_WAIST 0.72 /* between the centres of its ends */
#define DIO_CAPSULE_MASS (DIO_CAPSULE_RADIUS * (2 * DIO_CAPSULE_WAIST + DIO_PI * DIO_CAPSULE_RADIUS))

typedef struct DioRigidPlayer {
    DioRigid rigid;
    bool placed; /* it has been lifted out of whatever it was put in */
    bool grounded, jumping, has_dashed_in_air;
    DioSurface ground;
    double speed; /* to the right: along the ground and relative to it, or else through the air */
    /* Seconds left. */
    double grace, buffer, dash, dash_rest, attack;
    double stalled; /* seconds for which it has hung in the air */
} DioRigidPlayer;

/* Rightwards along a surface. */
static inline DioVec2 dio_tangent_of(const DioSurface *surface) {
    return (DioVec2){surface->normal.y, -surface->normal.x};
}

/* footing.c */
/* What the player stands on, or lands on within `seconds`. Its distance is from the capsule, and its velocity
 * is that with which it carries the player. */
bool dio_find_ground(const DioScene *scene, const DioBodyState *state, double seconds, DioSurface *ground);
double dio_lift_needed(const DioScene *scene); /* to get out of the ground */
bool dio_is_crushed(const DioScene *scene);

/* gait.c */
void dio_steer_player(DioScene *scene, double seconds);

#endif
