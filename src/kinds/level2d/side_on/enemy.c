/* What becomes of an enemy that is knocked out. */
#include "kinds/level2d/side_on/side_on.h"

static const double HOP = 8, GRAVITY = 25, GONE_IN = 2;

void dio_fly(DioScene *scene, DioActor *actor, double gravity) {
    actor->velocity.y += gravity * scene->dt;
    dio_actor_move(scene, actor, dio_scale(actor->velocity, scene->dt));
}

void dio_knock_out(DioScene *scene, DioActor *enemy) {
    if (!(enemy->traits & DIO_ENEMY)) return;
    enemy->traits &= ~(unsigned)(DIO_ENEMY | DIO_BODY);
    enemy->upside_down = true;
    enemy->velocity = (DioVec2){0, -HOP};
    ((DioWalkingBody *)enemy)->knocked_out_at = scene->time;
    dio_actor_set(scene, enemy, DIO_SIGNAL_DEAD, 1);
    dio_actor_emit(scene, enemy, "knockout");
}

bool dio_step_knocked_out(DioScene *scene, DioActor *enemy) {
    if (enemy->traits & DIO_ENEMY) return false;
    if (enemy->upside_down) dio_fly(scene, enemy, GRAVITY);
    if (scene->time - ((DioWalkingBody *)enemy)->knocked_out_at >= GONE_IN) dio_actor_remove(scene, enemy);
    return true;
}
