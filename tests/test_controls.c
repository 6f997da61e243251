/* A virtual gamepad, through SDL's own events. */
#include "app/controls.h"
#include "support/testing.h"

static DioControls controls;
static DioSession session = {KEEP, {.struct_size = sizeof(DioLoadOptions)}};

static void play_for(double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) dio_controls_handle(&controls, &event, &session);
    step_for(session.world, seconds);
}

static DioCamera view(void) {
    DioCamera camera = {.struct_size = sizeof camera};
    dio_world_camera(session.world, 1, &camera);
    return camera;
}

TEST(a_gamepad_walks_turns_and_jumps_and_lets_go_when_unplugged) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    REQUIRE(pad);
    play_for(0);
    DioCamera start = view();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -3000);
    play_for(1);
    assert_near(view().position[0], start.position[0], 0); /* a stick at rest is never quite centred */
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32768);
    play_for(1);
    assert_near(view().position[0], start.position[0] + 4.5, 0.3);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -32768);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_BACK, 1);
    play_for(0.1);
    REQUIRE(view().yaw > start.yaw + 10 && view().pitch > 5 && controls.shows_map);
    assert_string_equal(dio_world_player(session.world)->state, "jumping");

    SDL_JoystickDetachVirtual(device);
    play_for(2);
    assert_string_equal(dio_world_player(session.world)->state, "standing");
    SDL_JoystickClose(pad);
}

static void key(SDL_Scancode code, bool down) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym.scancode = code}};
    dio_controls_handle(&controls, &event, &session);
}

TEST(an_action_holds_while_either_of_its_keys_is_down) {
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_UP, true);
    key(SDL_SCANCODE_W, false);
    assert_true(session.world->input.held[DIO_ACTION_FORWARD]);
    key(SDL_SCANCODE_UP, false);
    assert_false(session.world->input.held[DIO_ACTION_FORWARD]);
}

int main(void) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0 || !dio_session_load(&session, NULL)) return 1;
    const struct CMUnitTest tests[] = {
        CASE(a_gamepad_walks_turns_and_jumps_and_lets_go_when_unplugged),
        CASE(an_action_holds_while_either_of_its_keys_is_down),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_session_release(&session);
    SDL_Quit();
    return failures;
}
