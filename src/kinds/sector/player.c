/* Turns input into walking, jumping, crouching and flying. */
#include "kinds/sector/state.h"
#include "kinds/sector/trace.h"
#include "world/walking.h"

/* Units, radians and seconds. */
static const double GRAVITY = 20;
static const double CROUCH_FACTOR = 0.55, STANCE_SPEED = 4;
static const double STEEPEST_LOOK = 1.0;
/* The share of a difference that is made up in each step. */
static const double GROUND_GRIP = 0.25, AIR_GRIP = 0.06, VIEW_CATCH_UP = 0.2;

static DioStance pose_of(const DioPlayer *player) {
    return (DioStance){player->body.eye.at, player->body.eye.z - player->lag, player->yaw, player->pitch};
}

static void apply_mouse(const DioInput *input, double *yaw, double *pitch) {
    DioVec2 mouse = dio_input_mouse(input);
    *yaw += mouse.x;
    *pitch = dio_clamp(*pitch + mouse.y, -STEEPEST_LOOK, STEEPEST_LOOK);
}

static void look(DioPlayer *player, const DioInput *input) {
    /* The view showed the mouse's movement at once, so it is not blended in again. */
    apply_mouse(input, &player->yaw, &player->pitch);
    player->yaw = remainder(player->yaw, 2 * DIO_PI);
    player->before = pose_of(player);
    player->came_from = player->body.eye;
    DioVec2 steering = dio_input_steering(input);
    player->yaw += steering.x * DIO_TURN_SPEED * DIO_STEP_SECONDS;
    player->pitch = dio_clamp(player->pitch + steering.y * DIO_LOOK_SPEED * DIO_STEP_SECONDS, -STEEPEST_LOOK,
                              STEEPEST_LOOK);
}

static void accelerate(DioPlayer *player, const DioInput *input, const DioBodyShape *shape) {
    DioVec2 stick = dio_input_stride(input);
    double speed = shape->speed * dio_input_haste(input);
    if (player->grounded && dio_input_active(input, DIO_ACTION_DOWN)) speed *= CROUCH_FACTOR;
    stick = dio_scale(stick, speed / dio_max(dio_length(stick), 1));
    if (player->flying) {
        player->climb +=
            (dio_input_rise(input) * speed + stick.y * sin(player->pitch) - player->climb) * GROUND_GRIP;
        stick.y *= cos(player->pitch);
    }
    DioVec2 forward = dio_heading(player->yaw);
    DioVec2 wanted = dio_along(dio_scale(forward, stick.y), dio_right_of(forward), stick.x);
    player->velocity = dio_along(player->velocity, dio_sub(wanted, player->velocity),
                                 player->grounded || player->flying ? GROUND_GRIP : AIR_GRIP);
    if (dio_length(player->velocity) < 1e-3) player->velocity = (DioVec2){0};
}

static void walk(const DioLevel *level, DioPlayer *player) {
    DioVec2 from = player->body.eye.at;
    dio_body_slide(level, &player->body, dio_scale(player->velocity, DIO_STEP_SECONDS));
    DioVec2 made = dio_scale(dio_sub(player->body.eye.at, from), 1 / DIO_STEP_SECONDS);
    if (dio_length(made) < dio_length(player->velocity) * 0.999) player->velocity = made;
}

static void rise_or_fall(DioWorld *world, const DioLevel *level, DioPlayer *player) {
    const DioInput *input = &world->input;
    DioBody *body = &player->body;
    if (player->grounded && dio_input_active(input, DIO_ACTION_JUMP) && level->body.jump > 0) {
        player->climb = dio_jump_speed(GRAVITY, level->body.jump);
        player->grounded = false;
        dio_world_emit(world, world->player, "jump");
    }
    double climb_before = player->climb;
    if (!player->flying) player->climb -= GRAVITY * DIO_STEP_SECONDS;
    player->climb = dio_clamp(player->climb, -DIO_FASTEST_FALL, DIO_FASTEST_FALL);
    double feet = dio_body_feet(body) + (climb_before + player->climb) / 2 * DIO_STEP_SECONDS;

    DioClearance room = dio_body_clearance(level, body);
    double crown = dio_body_crown(level);
    if (feet > room.ceiling - crown - body->stance) {
        feet = room.ceiling - crown - body->stance;
        player->climb = dio_min(player->climb, 0);
    }
    /* Feet that were on the ground follow it down stairs, ramps and lifts. */
    bool supported = feet <= room.floor + (player->grounded ? level->body.step : 0);
    if (supported) {
        feet = room.floor;
        player->climb = player->flying ? dio_max(player->climb, 0) : 0;
        if (!player->grounded && climb_before < -1 && !player->flying)
            dio_world_emit(world, world->player, "land");
    }
    player->grounded = supported && !player->flying;

    bool crouching = !player->flying && dio_input_active(input, DIO_ACTION_DOWN);
    double change = level->body.eye_height * (crouching ? CROUCH_FACTOR : 1) - body->stance;
    double stance =
        body->stance + dio_clamp(change, -STANCE_SPEED * DIO_STEP_SECONDS, STANCE_SPEED * DIO_STEP_SECONDS);
    dio_body_lift(level, body, feet, dio_min(stance, room.ceiling - crown - feet));
}

static void publish(DioWorld *world, const DioPlayer *player) {
    world->entities.items[world->player].state = dio_walker_state(
        player->flying, player->grounded, player->climb > 0, dio_length(player->velocity) > 0.1);
    dio_sector_place_entity(world, world->player, player->body.eye);
}

static void step_player(DioWorld *world) {
    DioSectorState *state = world->state;
    DioPlayer *player = &state->player;
    if (world->input.pressed[DIO_ACTION_FLY]) {
        player->flying = !player->flying;
        player->grounded = false;
    }
    look(player, &world->input);
    accelerate(player, &world->input, &state->level.body);
    bool was_grounded = player->grounded;
    double eye_z = player->body.eye.z;
    walk(&state->level, player);
    rise_or_fall(world, &state->level, player);
    if (was_grounded && player->grounded) player->lag += player->body.eye.z - eye_z;
    player->lag =
        dio_clamp(player->lag * (1 - VIEW_CATCH_UP), -state->level.body.step, state->level.body.step);
    publish(world, player);
}

void dio_player_place(DioWorld *world, DioSpot eye, double yaw, double pitch) {
    DioSectorState *state = world->state;
    DioPlayer *player = &state->player;
    *player = (DioPlayer){.body = dio_body_at(&state->level, eye),
                          .yaw = yaw,
                          .pitch = pitch,
                          .came_from = eye,
                          .flying = player->flying};
    player->grounded = !player->flying && dio_body_clearance(&state->level, &player->body).floor >=
                                              dio_body_feet(&player->body) - 1e-6;
    player->before = pose_of(player);
    publish(world, player);
}

bool dio_player_install(DioWorld *world) {
    const DioLevel *level = &((DioSectorState *)world->state)->level;
    if (!dio_cast_add(world, "player", "player", (DioCastMember){DIO_CAST_PLAYER}, &world->player))
        return false;
    dio_player_place(world, level->start, level->start_yaw, 0);
    return dio_world_add_system(world, DIO_PRIORITY_MOVEMENT, step_player);
}

void dio_player_view(const DioWorld *world, double blend, DioSectorLens *lens) {
    const DioSectorState *state = world->state;
    const DioPlayer *player = &state->player;
    DioStance now = pose_of(player);
    double back = 1 - dio_clamp(blend, 0, 1);
    lens->eye = dio_trace(&state->level, player->body.eye,
                          dio_along(now.at, dio_sub(player->before.at, now.at), back),
                          now.z + (player->before.z - now.z) * back);
    lens->yaw = now.yaw + (player->before.yaw - now.yaw) * back;
    lens->pitch = now.pitch + (player->before.pitch - now.pitch) * back;
    apply_mouse(&world->input, &lens->yaw, &lens->pitch);
}
