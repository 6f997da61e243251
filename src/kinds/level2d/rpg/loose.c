/* What a script calls dynamic, which keeps its velocity and slides along walls; and pushing and turning. */
#include "kinds/level2d/rpg/body.h"

static void glide(DioScene *scene, DioActor *actor) {
    dio_rpg_leave_solids(scene, actor);
    DioVec2 by = dio_scale(actor->velocity, scene->dt);
    DioRpgHit hit = dio_rpg_sweep(scene, actor->shape.box, by, DIO_SOLID);
    dio_rpg_slide(scene, actor, by);
    if (hit.share < 1) {
        actor->velocity = dio_along(actor->velocity, hit.normal, -dio_dot(actor->velocity, hit.normal));
        dio_actor_emit(scene, actor, "bump");
    }
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, dio_length(actor->velocity));
}

static void step(DioScene *scene, DioActor *actor) {
    dio_body_drift(scene, actor, glide);
}

const DioActorType dio_rpg_body_type = {"Entity", DIO_ROAMS | DIO_RPG_WALKS, .step = step};

bool dio_rpg_push(DioScene *scene, DioActor *actor, DioVec2 velocity) {
    if (actor == scene->player) dio_rpg_throw_player((DioRpgPlayer *)actor, velocity);
    if (actor->type == &dio_rpg_body_type) actor->velocity = velocity;
    return actor == scene->player || actor->type == &dio_rpg_body_type;
}

void dio_rpg_face(DioScene *scene, DioActor *actor, DioVec2 way) {
    DioVec2 facing = dio_rpg_turn((DioVec2){0, 1}, (DioVec2){way.x, -way.y});
    if (actor == scene->player) ((DioRpgPlayer *)actor)->facing = facing;
    dio_rpg_pose(scene, actor, facing, dio_length(actor->velocity));
}
