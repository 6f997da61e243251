/* What a script calls dynamic: it falls, and keeps its speed along the ground until it meets a wall. */
#include "kinds/level2d/side_on/side_on.h"

static const double GRAVITY = 40, LOUD_LANDING = 6;

static void fall(DioScene *scene, DioActor *actor) {
    DioWalkingBody *body = (DioWalkingBody *)actor;
    DioContacts contacts = dio_walk(scene, body, GRAVITY, false);
    if (contacts.wall) dio_actor_emit(scene, actor, "bump");
    if (contacts.landed_at > LOUD_LANDING) dio_actor_emit(scene, actor, "land");
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, fabs(actor->velocity.x));
    dio_actor_set(scene, actor, DIO_SIGNAL_VEL_Y, -actor->velocity.y);
    dio_actor_set(scene, actor, DIO_SIGNAL_GROUNDED, body->ground != NULL);
}

static void step(DioScene *scene, DioActor *actor) {
    dio_body_drift(scene, actor, fall);
}

static void wake(DioScene *scene, DioActor *actor) {
    dio_body_drift(scene, actor, dio_free_body);
}

const DioActorType dio_falling_body_type = {"Entity", DIO_ROAMS | DIO_BODY, sizeof(DioWalkingBody), step,
                                            wake};

bool dio_push_body(DioScene *scene, DioActor *actor, DioVec2 velocity) {
    if (actor != scene->player && !(actor->traits & DIO_BODY)) return false;
    actor->velocity = velocity;
    if (actor == scene->player) dio_throw_runner((DioRunner *)actor);
    return true;
}
