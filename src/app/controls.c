#include "app/controls.h"

#include <math.h>

static const double DEGREES_PER_PIXEL = 0.12;
static const double DEAD_ZONE = 0.2;

const char dio_controls_help[] = "WASD or arrows  move     Mouse  look (click first)\n"
                                 "Space  jump    Shift  run    C  crouch    F  use\n"
                                 "V  fly    Tab  map    E  edit    F1  this help    Esc  leave";

/* A KEY goes by its place, so that WASD is one shape on every layout, and a LETTER by what is printed on it.
 */
typedef enum Device { KEY, LETTER, MOUSE, PAD } Device;

typedef struct Binding {
    Device device;
    int code;
    DioAction action;
} Binding;

static const Binding first_person[] = {
    {KEY, SDL_SCANCODE_W, DIO_ACTION_FORWARD},
    {KEY, SDL_SCANCODE_UP, DIO_ACTION_FORWARD},
    {KEY, SDL_SCANCODE_S, DIO_ACTION_BACK},
    {KEY, SDL_SCANCODE_DOWN, DIO_ACTION_BACK},
    {KEY, SDL_SCANCODE_A, DIO_ACTION_LEFT},
    {KEY, SDL_SCANCODE_D, DIO_ACTION_RIGHT},
    {KEY, SDL_SCANCODE_LEFT, DIO_ACTION_TURN_LEFT},
    {KEY, SDL_SCANCODE_RIGHT, DIO_ACTION_TURN_RIGHT},
    {KEY, SDL_SCANCODE_PAGEUP, DIO_ACTION_UP},
    {KEY, SDL_SCANCODE_PAGEDOWN, DIO_ACTION_DOWN},
    {KEY, SDL_SCANCODE_C, DIO_ACTION_DOWN},
    {KEY, SDL_SCANCODE_SPACE, DIO_ACTION_JUMP},
    {KEY, SDL_SCANCODE_LSHIFT, DIO_ACTION_RUN},
    {KEY, SDL_SCANCODE_RSHIFT, DIO_ACTION_RUN},
    {KEY, SDL_SCANCODE_F, DIO_ACTION_USE},
    {KEY, SDL_SCANCODE_RETURN, DIO_ACTION_USE},
    {KEY, SDL_SCANCODE_V, DIO_ACTION_FLY},
    {MOUSE, SDL_BUTTON_LEFT, DIO_ACTION_ATTACK},
    {MOUSE, SDL_BUTTON_RIGHT, DIO_ACTION_USE},
    {PAD, SDL_CONTROLLER_BUTTON_A, DIO_ACTION_JUMP},
    {PAD, SDL_CONTROLLER_BUTTON_B, DIO_ACTION_DOWN},
    {PAD, SDL_CONTROLLER_BUTTON_X, DIO_ACTION_USE},
    {PAD, SDL_CONTROLLER_BUTTON_Y, DIO_ACTION_FLY},
    {PAD, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, DIO_ACTION_RUN},
    {PAD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, DIO_ACTION_ATTACK},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, DIO_ACTION_FORWARD},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, DIO_ACTION_BACK},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, DIO_ACTION_TURN_LEFT},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, DIO_ACTION_TURN_RIGHT},
};

static const Binding flat[] = {
    {KEY, SDL_SCANCODE_LEFT, DIO_ACTION_LEFT},
    {KEY, SDL_SCANCODE_RIGHT, DIO_ACTION_RIGHT},
    {KEY, SDL_SCANCODE_UP, DIO_ACTION_UP},
    {KEY, SDL_SCANCODE_DOWN, DIO_ACTION_DOWN},
    {KEY, SDL_SCANCODE_SPACE, DIO_ACTION_JUMP},
    {KEY, SDL_SCANCODE_LSHIFT, DIO_ACTION_RUN},
    {KEY, SDL_SCANCODE_RETURN, DIO_ACTION_ENTER},
    {KEY, SDL_SCANCODE_ESCAPE, DIO_ACTION_PAUSE},
    {LETTER, SDLK_z, DIO_ACTION_RUN},
    {LETTER, SDLK_a, DIO_ACTION_ATTACK},
    {LETTER, SDLK_i, DIO_ACTION_USE},
    {LETTER, SDLK_d, DIO_ACTION_DASH},
    {LETTER, SDLK_f, DIO_ACTION_FIRE},
    {LETTER, SDLK_c, DIO_ACTION_COLLIDERS},
    {LETTER, SDLK_r, DIO_ACTION_REGIONS},
    {LETTER, SDLK_m, DIO_ACTION_FLY},
    {MOUSE, SDL_BUTTON_LEFT, DIO_ACTION_CLICK},
    {MOUSE, SDL_BUTTON_RIGHT, DIO_ACTION_RIGHT_CLICK},
    {PAD, SDL_CONTROLLER_BUTTON_A, DIO_ACTION_JUMP},
    {PAD, SDL_CONTROLLER_BUTTON_A, DIO_ACTION_USE},
    {PAD, SDL_CONTROLLER_BUTTON_X, DIO_ACTION_RUN},
    {PAD, SDL_CONTROLLER_BUTTON_B, DIO_ACTION_ATTACK},
    {PAD, SDL_CONTROLLER_BUTTON_B, DIO_ACTION_FIRE},
    {PAD, SDL_CONTROLLER_BUTTON_Y, DIO_ACTION_DASH},
    {PAD, SDL_CONTROLLER_BUTTON_START, DIO_ACTION_PAUSE},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_UP, DIO_ACTION_UP},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN, DIO_ACTION_DOWN},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT, DIO_ACTION_LEFT},
    {PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, DIO_ACTION_RIGHT},
};

static bool is_flat(const DioSession *session) {
    return session->world->kind->controls == DIO_CONTROLS_FLAT;
}

static bool is_held(const DioControls *controls, const Binding *bindings, size_t count, DioAction action) {
    for (size_t i = 0; i < count; i++)
        if (bindings[i].action == action && controls->down >> i & 1) return true;
    return false;
}

static const Binding *bindings_of(const DioControls *controls, size_t *count) {
    *count = controls->is_flat ? DIO_COUNT(flat) : DIO_COUNT(first_person);
    return controls->is_flat ? flat : first_person;
}

static void press(DioControls *controls, DioSession *session, Device device, int code, bool down) {
    size_t count = 0;
    const Binding *bindings = bindings_of(controls, &count);
    for (size_t i = 0; i < count; i++) {
        if (bindings[i].device != device || bindings[i].code != code) continue;
        bool was_held = is_held(controls, bindings, count, bindings[i].action);
        controls->down = (controls->down & ~((uint64_t)1 << i)) | (uint64_t)down << i;
        if (is_held(controls, bindings, count, bindings[i].action) != was_held)
            dio_session_input(session,
                              (DioInputChange){.index = (int32_t)bindings[i].action, .value = !was_held});
    }
}

static void move_axis(DioSession *session, DioAxis axis, double value) {
    bool changes = axis >= DIO_AXIS_MOUSE_X ? value != 0 : value != session->world->input.axes[axis];
    if (changes)
        dio_session_input(session, (DioInputChange){.is_axis = true, .index = (int32_t)axis, .value = value});
}

static void move_stick(DioSession *session, int stick, int position) {
    double tilt = fmin(fmax(abs(position) / 32767.0 - DEAD_ZONE, 0) / (1 - DEAD_ZONE), 1);
    double value = position < 0 ? -tilt : tilt;
    if (stick == SDL_CONTROLLER_AXIS_LEFTX) move_axis(session, DIO_AXIS_MOVE_X, value);
    if (stick == SDL_CONTROLLER_AXIS_LEFTY) move_axis(session, DIO_AXIS_MOVE_Y, -value);
    if (stick == SDL_CONTROLLER_AXIS_RIGHTX) move_axis(session, DIO_AXIS_LOOK_X, value);
    if (stick == SDL_CONTROLLER_AXIS_RIGHTY) move_axis(session, DIO_AXIS_LOOK_Y, -value);
}

int dio_letter_of(SDL_Keysym keysym) {
    bool stands_in =
        keysym.sym > SDLK_DELETE && keysym.scancode >= SDL_SCANCODE_A && keysym.scancode <= SDL_SCANCODE_Z;
    return stands_in ? SDLK_a + ((int)keysym.scancode - SDL_SCANCODE_A) : keysym.sym;
}

static void release_keys(DioControls *controls, DioSession *session) {
    size_t count = 0;
    const Binding *bindings = bindings_of(controls, &count);
    for (size_t i = 0; i < count; i++) press(controls, session, bindings[i].device, bindings[i].code, false);
}

/* A key that walks goes on walking. Any other must be pressed again, since it now means something else. */
static void take_up_held_keys(DioControls *controls, DioSession *session) {
    size_t count = 0;
    const Binding *bindings = bindings_of(controls, &count);
    for (const Binding *binding = bindings; binding < bindings + count; binding++) {
        bool walks = binding->action <= DIO_ACTION_DOWN || binding->action == DIO_ACTION_RUN;
        bool is_down = binding->device == KEY
                           ? SDL_GetKeyboardState(NULL)[binding->code]
                           : binding->device == PAD && controls->gamepad &&
                                 SDL_GameControllerGetButton(controls->gamepad, binding->code);
        if (walks && is_down) press(controls, session, binding->device, binding->code, true);
    }
}

void dio_controls_suit(DioControls *controls, DioSession *session) {
    if (controls->is_flat == is_flat(session)) return;
    release_keys(controls, session);
    controls->is_flat = is_flat(session);
    take_up_held_keys(controls, session);
    if (controls->is_flat) controls->had_mouse = SDL_GetRelativeMouseMode();
    SDL_SetRelativeMouseMode(!controls->is_flat && controls->had_mouse ? SDL_TRUE : SDL_FALSE);
}

const char *dio_use_hint(const DioWorld *world) {
    return world->kind->controls == DIO_CONTROLS_FLAT ? "I  use" : "F  use";
}

void dio_controls_let_go(DioControls *controls, DioSession *session) {
    release_keys(controls, session);
    controls->had_mouse = false;
    for (int stick = 0; stick < SDL_CONTROLLER_AXIS_MAX; stick++) move_stick(session, stick, 0);
    SDL_SetRelativeMouseMode(SDL_FALSE);
}

static void handle_key(DioControls *controls, const SDL_KeyboardEvent *key, DioSession *session) {
    if (key->repeat) return;
    press(controls, session, KEY, (int)key->keysym.scancode, key->state == SDL_PRESSED);
    int letter = dio_letter_of(key->keysym);
    press(controls, session, LETTER, letter, key->state == SDL_PRESSED);
    if (key->state != SDL_PRESSED) return;
    controls->quits |= is_flat(session) && letter == SDLK_q;
    controls->edits |= is_flat(session) ? letter == SDLK_e : key->keysym.scancode == SDL_SCANCODE_E;
    if (key->keysym.sym == SDLK_TAB && !(key->keysym.mod & KMOD_ALT))
        controls->shows_map = !controls->shows_map;
    if (key->keysym.sym == SDLK_F1) controls->toggles_help = true;
    if (key->keysym.sym == SDLK_ESCAPE && !is_flat(session)) {
        controls->quits = !SDL_GetRelativeMouseMode();
        SDL_SetRelativeMouseMode(SDL_FALSE);
    }
}

/* The pointer is told only with a click, so that a recording stays short. */
static void click(DioControls *controls, const SDL_MouseButtonEvent *button, DioSession *session) {
    DioVec2 from_centre = dio_sub((DioVec2){button->x, button->y}, dio_box_centre(controls->stage));
    DioVec2 half = dio_scale(dio_sub(controls->stage.max, controls->stage.min), 0.5);
    if (!(fabs(from_centre.x) < half.x && fabs(from_centre.y) < half.y)) return;
    move_axis(session, DIO_AXIS_POINTER_X, from_centre.x / half.x);
    move_axis(session, DIO_AXIS_POINTER_Y, -from_centre.y / half.y);
    press(controls, session, MOUSE, button->button, true);
}

/* SDL lets go of an unplugged pad's buttons and sticks itself. */
static void find_gamepad(DioControls *controls) {
    if (controls->gamepad && SDL_GameControllerGetAttached(controls->gamepad)) return;
    if (controls->gamepad) SDL_GameControllerClose(controls->gamepad);
    controls->gamepad = NULL;
    for (int i = 0; !controls->gamepad && i < SDL_NumJoysticks(); i++)
        if (SDL_IsGameController(i)) controls->gamepad = SDL_GameControllerOpen(i);
}

void dio_controls_handle(DioControls *controls, const SDL_Event *event, DioSession *session) {
    switch (event->type) {
    case SDL_QUIT: controls->quits = controls->closes = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: handle_key(controls, &event->key, session); break;
    case SDL_MOUSEBUTTONDOWN:
        if (is_flat(session)) click(controls, &event->button, session);
        if (SDL_GetRelativeMouseMode()) press(controls, session, MOUSE, event->button.button, true);
        SDL_SetRelativeMouseMode(is_flat(session) ? SDL_FALSE : SDL_TRUE);
        break;
    case SDL_MOUSEWHEEL: move_axis(session, DIO_AXIS_WHEEL, event->wheel.y); break;
    case SDL_MOUSEBUTTONUP: press(controls, session, MOUSE, event->button.button, false); break;
    case SDL_MOUSEMOTION:
        if (!SDL_GetRelativeMouseMode()) break;
        move_axis(session, DIO_AXIS_MOUSE_X, event->motion.xrel * DEGREES_PER_PIXEL);
        move_axis(session, DIO_AXIS_MOUSE_Y, -event->motion.yrel * DEGREES_PER_PIXEL);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: find_gamepad(controls); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        press(controls, session, PAD, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        if (event->cbutton.state == SDL_PRESSED && event->cbutton.button == SDL_CONTROLLER_BUTTON_BACK)
            controls->shows_map = !controls->shows_map;
        break;
    case SDL_CONTROLLERAXISMOTION: move_stick(session, event->caxis.axis, event->caxis.value); break;
    default: break;
    }
}
