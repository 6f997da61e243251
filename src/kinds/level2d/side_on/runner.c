/* How the player runs and jumps. Speeds are in units a second. */
#include "kinds/level2d/side_on/side_on.h"

static const double WALK = 6, RUN = 10, SPRINT = 13, STOPS_BELOW = 0.3;
static const double WALK_ACCELERATION = 8, RUN_ACCELERATION = 13, COASTING = 11, REVERSING = 23,
                    CLIMB_BRAKING = 60;
static const double JUMP = 15, GRAVITY = 100, HELD_GRAVITY = 25, FAST_GRAVITY = 21, SPRINT_GRAVITY = 17,
                    FAST = 9;
static const double GRACE = 0.08, BUFFER = 0.12, METER_FILLS_IN = 1, METER_DRAINS_IN = 0.5; /* seconds */
static const double LOUD_LANDING = 6;

DioRunner *dio_add_runner(DioScene *scene, const DioActorType *type, const DioRegion *region) {
    scene->player = dio_actor_add_figure(scene, type, "player", dio_unit_at(region),
                                         dio_small_collider(dio_unit_at(region)));
    return (DioRunner *)scene->player;
}

static double towards(double value, double target, double most) {
    return value + dio_clamp(target - value, -most, most);
}

static void change_gait(const DioScene *scene, DioRunner *runner, double steer) {
    double speed = runner->body.actor.velocity.x;
    if (!runner->body.ground) return;
    runner->running = dio_input_active(&scene->input, DIO_ACTION_RUN);
    bool sustained = runner->has_meter && runner->running && fabs(speed) >= RUN && steer * speed > 0;
    runner->meter =
        dio_clamp(runner->meter + scene->dt / (sustained ? METER_FILLS_IN : -METER_DRAINS_IN), 0, 1);
}

static void steer_by(const DioScene *scene, DioRunner *runner, double steer) {
    double *speed = &runner->body.actor.velocity.x;
    double top = steer * (!runner->running ? WALK : runner->meter < 1 ? RUN : SPRINT);
    double rate = *speed * steer < 0          ? REVERSING
                  : fabs(*speed) >= fabs(top) ? COASTING
                  : runner->running           ? RUN_ACCELERATION
                                              : WALK_ACCELERATION;
    if (steer == 0 && *speed * runner->body.slope > 0) rate += CLIMB_BRAKING * (1 + fabs(runner->body.slope));
    *speed = towards(*speed, top, rate * scene->dt);
    if (steer == 0 && fabs(*speed) < STOPS_BELOW) *speed = 0;
    if (steer != 0) runner->body.actor.flipped = steer < 0;
}

void dio_bounce(DioRunner *runner) {
    runner->body.actor.velocity.y = -JUMP;
    runner->held_gravity = runner->meter >= 1                            ? SPRINT_GRAVITY
                           : fabs(runner->body.actor.velocity.x) >= FAST ? FAST_GRAVITY
                                                                         : HELD_GRAVITY;
    runner->grace = runner->buffer = 0;
}

void dio_throw_runner(DioRunner *runner) {
    runner->thrown = runner->body.actor.velocity.y < 0;
    if (!runner->thrown) return;
    runner->body.ground = NULL;
    runner->held_gravity = HELD_GRAVITY;
    runner->grace = 0;
}

static void consider_jump(DioScene *scene, DioRunner *runner) {
    bool held = dio_input_active(&scene->input, DIO_ACTION_JUMP);
    runner->grace = runner->body.ground ? GRACE : runner->grace - scene->dt;
    runner->buffer = scene->input.pressed[DIO_ACTION_JUMP] ? BUFFER : runner->buffer - scene->dt;
    if (runner->body.ground) runner->held_gravity = 0;
    if (runner->grace > 0 && (runner->buffer > 0 || (held && !runner->must_release))) {
        dio_bounce(runner);
        dio_actor_emit(scene, &runner->body.actor, "jump");
    }
    runner->thrown &= runner->body.actor.velocity.y < 0;
    if (!held && !runner->thrown) runner->held_gravity = 0;
}

/* A player who has lost hops, and falls off the screen. */
static void tumble(DioScene *scene, DioActor *actor) {
    const double hop = 14;
    const double gravity = 40;
    if (actor->traits & DIO_BODY) actor->velocity = (DioVec2){0, -hop};
    actor->traits &= ~(unsigned)DIO_BODY;
    actor->layer = INT32_MAX;
    dio_fly(scene, actor, gravity);
}

DioContacts dio_run(DioScene *scene, DioRunner *runner, double least_x) {
    DioActor *actor = &runner->body.actor;
    if (scene->status == DIO_LOST) {
        tumble(scene, actor);
        return (DioContacts){0};
    }
    double steer = runner->crouching && runner->body.ground ? 0 : dio_input_direction(&scene->input).x;
    change_gait(scene, runner, steer);
    steer_by(scene, runner, steer);
    consider_jump(scene, runner);
    actor->velocity.x = dio_max(actor->velocity.x, dio_min(least_x - actor->shape.box.min.x, 0) / scene->dt);
    DioContacts contacts = dio_walk(scene, &runner->body,
                                    runner->held_gravity != 0 ? runner->held_gravity : GRAVITY, steer == 0);
    if (contacts.landed_at > LOUD_LANDING) dio_actor_emit(scene, actor, "land");

    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, fabs(actor->velocity.x));
    dio_actor_set(scene, actor, DIO_SIGNAL_VEL_Y, -actor->velocity.y);
    dio_actor_set(scene, actor, DIO_SIGNAL_GROUNDED, runner->body.ground != NULL);
    dio_actor_set(scene, actor, DIO_SIGNAL_SKIDDING, runner->body.ground && steer * actor->velocity.x < 0);
    dio_actor_set(scene, actor, DIO_SIGNAL_CROUCHING, runner->crouching);
    return contacts;
}
