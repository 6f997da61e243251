/* What the player asks for, whatever the device. */
#ifndef DIO_WORLD_INPUT_H
#define DIO_WORLD_INPUT_H

#include <stdbool.h>
#include <stdint.h>

typedef enum DioAction {
    DIO_ACTION_FORWARD,
    DIO_ACTION_BACK,
    DIO_ACTION_LEFT,
    DIO_ACTION_RIGHT,
    DIO_ACTION_TURN_LEFT,
    DIO_ACTION_TURN_RIGHT,
    DIO_ACTION_UP,
    DIO_ACTION_DOWN,
    DIO_ACTION_JUMP,
    DIO_ACTION_RUN,
    DIO_ACTION_ATTACK,
    DIO_ACTION_USE,
    DIO_ACTION_FLY,
    DIO_ACTION_DASH,
    DIO_ACTION_FIRE,
    DIO_ACTION_ENTER,
    DIO_ACTION_PAUSE,
    DIO_ACTION_COLLIDERS,
    DIO_ACTION_REGIONS,
    DIO_ACTION_CLICK,
    DIO_ACTION_RIGHT_CLICK,
    DIO_ACTION_COUNT
} DioAction;

/* Sticks, and the pointer across the view, run from -1 to 1 and hold. The mouse, in degrees, and the wheel,
 * in notches, add up and are spent by the next step. Positive is right, and forward or up. */
typedef enum DioAxis {
    DIO_AXIS_MOVE_X,
    DIO_AXIS_MOVE_Y,
    DIO_AXIS_LOOK_X,
    DIO_AXIS_LOOK_Y,
    DIO_AXIS_POINTER_X,
    DIO_AXIS_POINTER_Y,
    DIO_AXIS_MOUSE_X,
    DIO_AXIS_MOUSE_Y,
    DIO_AXIS_WHEEL,
    DIO_AXIS_COUNT
} DioAxis;

/* Both end with NULL. */
extern const char *const dio_action_names[DIO_ACTION_COUNT + 1];
extern const char *const dio_axis_names[DIO_AXIS_COUNT + 1];
int32_t dio_action_named(const char *name); /* DIO_NONE if unknown */
int32_t dio_axis_named(const char *name);

typedef struct DioInput {
    bool held[DIO_ACTION_COUNT];
    bool pressed[DIO_ACTION_COUNT]; /* since the last step, even if already released */
    double axes[DIO_AXIS_COUNT];
} DioInput;

typedef struct DioInputChange {
    uint64_t step; /* it applies before this step, counted from 0 */
    bool is_axis;
    int32_t index;         /* a DioAction or a DioAxis */
    double value;          /* for an action, 1 or 0 */
    const char *parameter; /* if not NULL, the change sets this, and `index` is not used */
} DioInputChange;

void dio_input_apply(DioInput *input, DioInputChange change);
void dio_input_end_step(DioInput *input);

/* A tap shorter than a step still counts for that step. */
static inline bool dio_input_active(const DioInput *input, DioAction action) {
    return input->held[action] || input->pressed[action];
}

static inline double dio_input_pull(const DioInput *input, DioAction positive, DioAction negative) {
    return (double)dio_input_active(input, positive) - (double)dio_input_active(input, negative);
}

#endif
