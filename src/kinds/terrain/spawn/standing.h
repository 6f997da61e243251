/* How a thing stands on the ground, whether it is placed or spawned. */
#ifndef DIO_KINDS_TERRAIN_SPAWN_STANDING_H
#define DIO_KINDS_TERRAIN_SPAWN_STANDING_H

#include "assets/model.h"

/* The least normal.y of ground that is no steeper than this. */
static inline double dio_least_upness(double max_slope_degrees) {
    return max_slope_degrees >= 90 - 1e-6 ? -1 : cos(dio_radians(dio_max(max_slope_degrees, 0))) - 1e-5;
}

#define DIO_LEVEL_UPNESS 0.9999 /* on ground more level than this, nothing is tilted */

/* The shortest turn of +Y onto a unit vector that is not below the level. */
static inline DioQuat dio_tilt_onto(DioVec3 up) {
    if (up.y > DIO_LEVEL_UPNESS) return DIO_NO_TURN;
    double factor = 1 / sqrt(2 + 2 * up.y);
    return (DioQuat){up.z * factor, 0, -up.x * factor, (1 + up.y) * factor};
}

/* How far a model is raised for its base to be at its origin's height. */
static inline double dio_lift_of(double base, double scale_y) {
    return -base * dio_max(scale_y, 1e-6);
}

#endif
