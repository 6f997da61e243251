/* The thrower paces, lobs projectiles, changes storeys and in the end gives chase. */
#include "kinds/level2d/side_on/side_on.h"

static const double GRAVITY = 25, PACE = 0.7, PACING_SPEED = 1, CHASING_SPEED = 2;
static const double HIGH_JUMP = 15, LOW_JUMP = 2, DEEPEST_STOREY = 8;
static const double HOLDS_FOR = 0.5, PASSES_FLOORS_FOR = 0.5, JUMPS_EVERY = 1; /* seconds */
static const DioVec2 LOB = {4, -9};

/* Times are the thrower's own age, which stands still while it sleeps. */
typedef struct Thrower {
    DioWalkingBody body;
    double home, heading, age;
    double next_throw, release_at, next_jump, solid_at, chases_at;
    bool holding;
} Thrower;

static DioBox hand_of(const DioActor *thrower) {
    DioVec2 centre = dio_actor_centre(thrower);
    return dio_box_at((DioVec2){centre.x + (thrower->flipped ? 0.35 : -0.35), centre.y - 0.9}, 1, 1);
}

static void step_projectile(DioScene *scene, DioActor *actor) {
    if (!dio_step_knocked_out(scene, actor)) dio_fly(scene, actor, GRAVITY);
}

static void lob(DioScene *scene, DioActor *thrower) {
    static const DioActorType type = {"Projectile", DIO_ROAMS | DIO_ANIMATED | DIO_ENEMY,
                                      sizeof(DioWalkingBody), step_projectile, .touch = dio_touch_enemy};
    DioBox hand = hand_of(thrower);
    DioActor *projectile = dio_actor_add_figure(scene, &type, "projectile", hand, dio_box_grown(hand, -0.25));
    projectile->velocity = (DioVec2){thrower->flipped ? -LOB.x : LOB.x, LOB.y};
    projectile->flipped = thrower->flipped;
    projectile->layer = thrower->layer;
    if (dio_boxes_touch(hand, scene->view)) dio_actor_emit(scene, thrower, "throw");
}

static void consider_throw(DioScene *scene, Thrower *thrower) {
    if (thrower->holding && thrower->age >= thrower->release_at) {
        thrower->holding = false;
        lob(scene, &thrower->body.actor);
    }
    if (thrower->age < thrower->next_throw) return;
    thrower->next_throw = thrower->age + dio_random_between(&scene->random, 0.7, 0.8);
    thrower->holding = dio_random_between(&scene->random, 0, 5) < 4;
    thrower->release_at = thrower->age + HOLDS_FOR;
}

/* It drops only where it will come out of the floor, with another beneath. */
static bool has_storey_below(const DioScene *scene, DioBox box) {
    DioBox under = dio_box_moved(box, (DioVec2){0, dio_box_size(box).y + 1});
    return dio_is_clear(scene, under) && dio_drop_below(scene, under, DEEPEST_STOREY) < DEEPEST_STOREY;
}

static void consider_jump(DioScene *scene, Thrower *thrower) {
    DioActor *actor = &thrower->body.actor;
    if (thrower->age < thrower->next_jump) return;
    thrower->next_jump = thrower->age + JUMPS_EVERY;
    if (!thrower->body.ground || dio_random_between(&scene->random, 0, 2) < 1) return;
    bool drops = has_storey_below(scene, actor->shape.box) && dio_random_between(&scene->random, 0, 2) < 1;
    actor->velocity.y = drops ? -LOW_JUMP : -HIGH_JUMP;
    thrower->solid_at = thrower->age + PASSES_FLOORS_FOR;
}

static void step_thrower(DioScene *scene, DioActor *actor) {
    Thrower *thrower = (Thrower *)actor;
    if (dio_step_knocked_out(scene, actor)) return;
    double x = dio_actor_centre(actor).x;
    bool chasing = thrower->age >= thrower->chases_at;
    actor->flipped = dio_actor_centre(scene->player).x < x;
    if (fabs(x - thrower->home) >= PACE) thrower->heading = x > thrower->home ? -1 : 1;
    actor->velocity.x =
        chasing ? (actor->flipped ? -CHASING_SPEED : CHASING_SPEED) : thrower->heading * PACING_SPEED;
    consider_throw(scene, thrower);
    consider_jump(scene, thrower);
    thrower->body.passes_floors = thrower->age < thrower->solid_at;
    if (dio_walk(scene, &thrower->body, GRAVITY, false).wall) thrower->heading *= -1;
    thrower->age += scene->dt;

    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, fabs(actor->velocity.x));
    dio_actor_set(scene, actor, DIO_SIGNAL_VEL_Y, -actor->velocity.y);
    dio_actor_set(scene, actor, DIO_SIGNAL_GROUNDED, thrower->body.ground != NULL);
    dio_actor_set(scene, actor, DIO_SIGNAL_HOLDING, thrower->holding);
    dio_actor_set(scene, actor, DIO_SIGNAL_CHASING, chasing);
}

static void draw_thrower(const DioScene *scene, const DioActor *actor, const DioView *view) {
    const DioLook *projectile = dio_looks_find(&scene->looks, "projectile");
    dio_actor_draw(scene, actor, view);
    if (((const Thrower *)actor)->holding && actor->traits & DIO_ENEMY && projectile)
        dio_draw_frame(view->list, dio_machine_first_frame(projectile->machine),
                       dio_actor_place(actor,
                                       dio_box_moved(hand_of(actor), dio_scale(dio_actor_centre(actor), -1)),
                                       view),
                       DIO_WHITE);
}

void dio_add_thrower(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Thrower",           DIO_ROAMS | DIO_ANIMATED | DIO_ENEMY | DIO_BODY,
                                      sizeof(Thrower),     step_thrower,
                                      dio_free_body,       .touch = dio_touch_enemy,
                                      .draw = draw_thrower};
    (void)properties;
    DioRect at = region->rect;
    Thrower *thrower =
        (Thrower *)dio_actor_add_figure(scene, &type, "thrower", dio_box_of((DioRect){at.x, at.y, 1, 2}),
                                        dio_box_of((DioRect){at.x + 0.1, at.y + 2 - 1.54, 0.8, 1.54}));
    thrower->home = at.x + 0.5;
    thrower->heading = -1;
    thrower->next_throw = dio_random_between(&scene->random, 0.7, 0.8);
    thrower->next_jump = JUMPS_EVERY;
    thrower->chases_at = dio_random_between(&scene->random, 15, 24);
}
