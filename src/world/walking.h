/* What the input asks of someone on foot, in any 3D world. Each kind has its own bodies and its own grip. */
#ifndef DIO_WORLD_WALKING_H
#define DIO_WORLD_WALKING_H

#include "base/geometry.h"
#include "world/input.h"

#define DIO_RUN_FACTOR 1.8
/* Radians a second, with a key held or a stick right over. */
#define DIO_TURN_SPEED 2.6
#define DIO_LOOK_SPEED 1.8

/* To the right and ahead. A diagonal is longer than 1. */
static inline DioVec2 dio_input_stride(const DioInput *input) {
    return (DioVec2){dio_input_pull(input, DIO_ACTION_RIGHT, DIO_ACTION_LEFT) + input->axes[DIO_AXIS_MOVE_X],
                     dio_input_pull(input, DIO_ACTION_FORWARD, DIO_ACTION_BACK) +
                         input->axes[DIO_AXIS_MOVE_Y]};
}

/* Upwards, from -1 to 1, for one who flies or swims. */
static inline double dio_input_rise(const DioInput *input) {
    return dio_min(
        dio_input_pull(input, DIO_ACTION_UP, DIO_ACTION_DOWN) + dio_input_active(input, DIO_ACTION_JUMP), 1);
}

static inline double dio_input_haste(const DioInput *input) {
    return dio_input_active(input, DIO_ACTION_RUN) ? DIO_RUN_FACTOR : 1;
}

/* The next two turn the view to the right and up: keys and sticks by a share of the speeds above, and the
 * mouse by radians. */
static inline DioVec2 dio_input_steering(const DioInput *input) {
    return (DioVec2){dio_input_pull(input, DIO_ACTION_TURN_RIGHT, DIO_ACTION_TURN_LEFT) +
                         input->axes[DIO_AXIS_LOOK_X],
                     input->axes[DIO_AXIS_LOOK_Y]};
}
static inline DioVec2 dio_input_mouse(const DioInput *input) {
    return (DioVec2){dio_radians(input->axes[DIO_AXIS_MOUSE_X]), dio_radians(input->axes[DIO_AXIS_MOUSE_Y])};
}

static inline double dio_jump_speed(double gravity, double height) {
    return sqrt(2 * gravity * height);
}

/* The player's state, as its entity gives it. */
static inline const char *dio_walker_state(bool flying, bool grounded, bool rising, bool moving) {
    if (flying) return "flying";
    if (!grounded) return rising ? "jumping" : "falling";
    return moving ? "walking" : "standing";
}

#endif
