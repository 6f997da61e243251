#include "world/input.h"

#include "base/geometry.h"
#include "base/names.h"

#include <string.h>

const char *const dio_action_names[DIO_ACTION_COUNT + 1] = {
    "forward", "back",  "left",  "right",     "turn-left", "turn-right", "up",
    "down",    "jump",  "run",   "attack",    "use",       "fly",        "dash",
    "fire",    "enter", "pause", "colliders", "regions",   "click",      "right-click",
};
const char *const dio_axis_names[DIO_AXIS_COUNT + 1] = {
    "move-x", "move-y", "look-x", "look-y", "pointer-x", "pointer-y", "mouse-x", "mouse-y", "wheel"};

static int32_t index_of(const char *name, const char *const *names) {
    for (int32_t i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0) return i;
    return DIO_NONE;
}

int32_t dio_action_named(const char *name) {
    return index_of(name, dio_action_names);
}

int32_t dio_axis_named(const char *name) {
    return index_of(name, dio_axis_names);
}

void dio_input_apply(DioInput *input, DioInputChange change) {
    if (!change.is_axis) {
        bool held = change.value != 0;
        input->pressed[change.index] |= held && !input->held[change.index];
        input->held[change.index] = held;
    } else if (change.index >= DIO_AXIS_MOUSE_X) {
        input->axes[change.index] = fmod(input->axes[change.index] + change.value, 360);
    } else {
        input->axes[change.index] = dio_clamp(change.value, -1, 1);
    }
}

void dio_input_end_step(DioInput *input) {
    memset(input->pressed, 0, sizeof input->pressed);
    input->axes[DIO_AXIS_MOUSE_X] = input->axes[DIO_AXIS_MOUSE_Y] = input->axes[DIO_AXIS_WHEEL] = 0;
}
