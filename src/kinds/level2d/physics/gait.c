/* How the player runs, jumps and falls, in each sub-step. Speeds are in units a second. */
#include "kinds/level2d/physics/player.h"

static const double PUSH = 20, DASH_PUSH = 50, JUMP_IMPULSE = 30;
static const double WALK = 5, RUN = 10, FASTEST_DASH = 25, FASTEST_FALL = 40;
static const double GROUND_BRAKING = 30, AIR_BRAKING = 6; /* units a second, each second */
static const double CUT_JUMP_GRAVITY = 3;             /* times the usual, while rising with the key let go */
static const double GRACE = 0.1, WEDGED_AFTER = 0.05; /* seconds */
static const double LOUD_LANDING = 6, FASTEST_RISE = 10, FASTEST_DIP = 60, STILL = 0.05;
static const double NEAR_ENOUGH = 0.001; /* units: to correct less would only spread rounding errors */

static double towards(double value, double target, double most) {
    return value + dio_clamp(target - value, -most, most);
}

static double next_speed(const DioScene *scene, const DioRigidPlayer *player, double seconds) {
    if (player->dash > seconds / 2)
        return towards(player->speed, player->rigid.actor.flipped ? -FASTEST_DASH : FASTEST_DASH,
                       DASH_PUSH / DIO_CAPSULE_MASS * seconds);
    double top =
        dio_input_direction(&scene->input).x * (dio_input_active(&scene->input, DIO_ACTION_RUN) ? RUN : WALK);
    double braking = player->grounded ? GROUND_BRAKING : AIR_BRAKING;
    double rate = player->speed * top < 0           ? PUSH / DIO_CAPSULE_MASS + braking
                  : fabs(player->speed) > fabs(top) ? braking
                                                    : PUSH / DIO_CAPSULE_MASS;
    return towards(player->speed, top, rate * seconds);
}

static DioVec2 ground_velocity(const DioRigidPlayer *player) {
    return dio_along(player->ground.velocity, dio_tangent_of(&player->ground), player->speed);
}

/* The solver does not see the player stand on a crate. A light or falling one gets less than the whole
 * weight, since the player would follow it down however fast it went. */
static void press_on_ground(DioScene *scene, const DioSurface *ground, double speed) {
    const double giving_way = -3;
    if (ground->type == DIO_BODY_DYNAMIC && ground->velocity.y > giving_way)
        dio_body_apply_impulse(dio_physics_of(scene), ground->body,
                               (DioVec2){0, -speed * dio_min(DIO_CAPSULE_MASS, ground->mass / 2)},
                               ground->point);
}

/* Only the speed across survives a landing, so that a fall onto a slope does not turn into a slide. */
static void land(DioScene *scene, DioRigidPlayer *player, const DioSurface *ground, DioVec2 velocity) {
    DioVec2 relative = dio_sub(velocity, ground->velocity);
    player->speed = relative.x;
    player->jumping = false;
    press_on_ground(scene, ground, dio_max(-relative.y, 0) / 2);
    if (-relative.y > LOUD_LANDING) dio_actor_emit(scene, &player->rigid.actor, "land");
}

/* Takes over what the solver has made of the last sub-step, and returns the upward speed. */
static double find_footing(DioScene *scene, DioRigidPlayer *player, const DioBodyState *state,
                           double seconds) {
    DioVec2 velocity = state->velocity;
    if (player->grounded) {
        player->speed = dio_dot(dio_sub(velocity, player->ground.velocity), dio_tangent_of(&player->ground));
        velocity = ground_velocity(player);
    }
    DioSurface ground;
    bool grounded = dio_find_ground(scene, state, seconds, &ground);
    if (grounded && !player->grounded) land(scene, player, &ground, velocity);
    if (grounded) player->ground = ground;
    if (!grounded) player->speed = velocity.x;
    player->grounded = grounded;
    /* Wedged between two steep sides, it may still jump out. */
    player->stalled = !grounded && fabs(velocity.y) < 2 * STILL ? player->stalled + seconds : 0;
    player->grace = grounded || player->stalled > WEDGED_AFTER ? GRACE : player->grace - seconds;
    if (player->grace == GRACE) player->has_dashed_in_air = false;
    return velocity.y;
}

static double jump(DioScene *scene, DioRigidPlayer *player) {
    double carried = player->grounded ? dio_max(player->ground.velocity.y, 0) : 0;
    if (player->grounded) player->speed = ground_velocity(player).x;
    player->grounded = false;
    player->jumping = true;
    player->grace = player->buffer = player->stalled = 0;
    dio_actor_emit(scene, &player->rigid.actor, "jump");
    return carried + JUMP_IMPULSE / DIO_CAPSULE_MASS;
}

static DioVec2 stand(DioScene *scene, const DioRigidPlayer *player, double seconds) {
    double gap = fabs(player->ground.distance) > NEAR_ENOUGH ? player->ground.distance : 0;
    press_on_ground(scene, &player->ground, DIO_RIGID_GRAVITY * seconds);
    return dio_along(ground_velocity(player), player->ground.normal,
                     dio_clamp(-gap / seconds, -FASTEST_DIP, FASTEST_RISE));
}

static DioVec2 fly(const DioScene *scene, DioRigidPlayer *player, double rising, double seconds) {
    player->jumping &= rising > 0;
    bool cut = player->jumping && !dio_input_active(&scene->input, DIO_ACTION_JUMP);
    rising -= DIO_RIGID_GRAVITY * (cut ? CUT_JUMP_GRAVITY : 1) * seconds;
    return (DioVec2){player->speed, dio_max(rising, -FASTEST_FALL)};
}

void dio_steer_player(DioScene *scene, double seconds) {
    DioRigidPlayer *player = (DioRigidPlayer *)scene->player;
    DioBodyState state;
    if (!dio_body_get_state(dio_physics_of(scene), player->rigid.body, &state)) return;
    double rising = find_footing(scene, player, &state, seconds);
    if (player->buffer > 0 && player->grace > 0) rising = jump(scene, player);
    player->speed = next_speed(scene, player, seconds);
    player->buffer -= seconds;
    player->dash -= seconds;

    double least = dio_min(dio_scene_left_limit(scene) + DIO_CAPSULE_RADIUS - state.position.x, 0) / seconds;
    player->speed = dio_max(player->speed, least);
    DioVec2 velocity = player->grounded ? stand(scene, player, seconds) : fly(scene, player, rising, seconds);
    velocity.x = dio_max(velocity.x, least);
    dio_body_set_velocity(dio_physics_of(scene), player->rigid.body, velocity);
}
