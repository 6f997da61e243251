/* A fireball meets nothing but enemies, so it needs no body. */
#include "kinds/level2d/physics/physics.h"

static const double SPEED = 30, BURNS_FOR = 3;
static const double SIZE = 0.5, PICTURE_SIZE = 1, MUZZLE = 0.8;
static const double PUFF_SIZE = 2, PUFF_LASTS = 0.3;

typedef struct Fireball {
    DioActor actor;
    double age;
} Fireball;

/* The first in its way, so that a long step hits the same one as a short step. */
static DioActor *enemy_within(const DioScene *scene, const DioActor *fireball, DioVec2 way) {
    DioTurnedBox swept = {dio_box_union(fireball->shape.box, dio_box_moved(fireball->shape.box, way))};
    DioActor *first = NULL;
    for (DioNear near = dio_near(scene, swept.box, DIO_ENEMY); dio_near_next(&near);)
        if (near.actor->awake && dio_turned_overlap(swept, near.actor->shape, NULL) > 0 &&
            (!first || dio_dot(dio_sub(dio_actor_centre(near.actor), dio_actor_centre(first)), way) < 0))
            first = near.actor;
    return first;
}

static void step_fireball(DioScene *scene, DioActor *actor) {
    Fireball *fireball = (Fireball *)actor;
    DioVec2 way = dio_scale(actor->velocity, scene->dt);
    DioActor *enemy = enemy_within(scene, actor, way);
    dio_actor_move(scene, actor, way);
    fireball->age += scene->dt;
    if (enemy) {
        dio_melt_slime(scene, enemy);
        dio_actor_add_effect(scene, "puff", dio_box_at(dio_actor_centre(enemy), PUFF_SIZE, PUFF_SIZE),
                             PUFF_LASTS);
    }
    if (enemy || fireball->age + scene->dt / 2 > BURNS_FOR) dio_actor_remove(scene, actor);
}

void dio_shoot_fireball(DioScene *scene, const DioActor *shooter) {
    static const DioActorType type = {"Fireball", DIO_ROAMS | DIO_ANIMATED, sizeof(Fireball), step_fireball};
    DioVec2 ahead = {shooter->flipped ? -1 : 1, 0};
    DioVec2 centre = dio_along(dio_actor_centre(shooter), ahead, MUZZLE);
    DioActor *fireball = dio_actor_add_figure(
        scene, &type, "fire", dio_box_at(centre, PICTURE_SIZE, PICTURE_SIZE), dio_box_at(centre, SIZE, SIZE));
    fireball->velocity = dio_scale(ahead, SPEED);
    fireball->flipped = shooter->flipped;
    fireball->layer = shooter->layer;
    dio_actor_emit(scene, shooter, "fire");
}
