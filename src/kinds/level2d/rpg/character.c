/* What the player, the soldiers and the NPCs have in common. */
#include "kinds/level2d/rpg/body.h"

static const double PUSH = 0.1; /* of an overlap, in each step */
enum { FACING_DOWN, FACING_UP, FACING_SIDEWAYS };

DioActor *dio_rpg_add_character(DioScene *scene, const DioActorType *type, const char *sprite, DioVec2 size,
                                DioBox collider) {
    DioVec2 corner = {scene->region->rect.x, scene->region->rect.y};
    DioActor *actor = dio_actor_add_figure(scene, type, sprite, (DioBox){corner, dio_add(corner, size)},
                                           dio_box_moved(collider, corner));
    if (!scene->properties->layer.node) actor->layer = scene->rules->character_layer;
    return actor;
}

DioVec2 dio_rpg_turn(DioVec2 facing, DioVec2 way) {
    const double nearly = 0.8; /* so that a way near a diagonal does not flicker between two facings */
    if (dio_dot(facing, way) >= nearly * dio_max(fabs(way.x), fabs(way.y))) return facing;
    return fabs(way.x) >= fabs(way.y) ? (DioVec2){copysign(1, way.x), 0} : (DioVec2){0, copysign(1, way.y)};
}

void dio_rpg_pose(DioScene *scene, DioActor *actor, DioVec2 facing, double speed) {
    actor->flipped = facing.x < 0;
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, speed);
    dio_actor_set(scene, actor, DIO_SIGNAL_FACING,
                  facing.y > 0   ? FACING_DOWN
                  : facing.y < 0 ? FACING_UP
                                 : FACING_SIDEWAYS);
}

DioVec2 dio_rpg_give_way(DioScene *scene, DioActor *actor) {
    DioVec2 push = {0};
    for (DioNear near = dio_near(scene, actor->shape.box, DIO_RPG_CHARACTER); dio_near_next(&near);) {
        if (near.actor == actor) continue;
        DioVec2 away = {0};
        double depth = dio_turned_overlap(actor->shape, near.actor->shape, &away);
        push = dio_along(push, away, depth * PUSH);
    }
    dio_rpg_slide(scene, actor, push);
    return push;
}

/* Whoever stands lower on the screen is nearer, and all stand on the scenery of their layer. */
static double nearness(const DioActor *actor) {
    return actor->traits & (DIO_RPG_CHARACTER | DIO_BRED) ? dio_actor_centre(actor).y + actor->picture.max.y
                                                          : -HUGE_VAL;
}

int dio_rpg_draw_order(const void *first, const void *second) {
    const DioActor *a = *(DioActor *const *)first;
    const DioActor *b = *(DioActor *const *)second;
    if (nearness(a) != nearness(b)) return nearness(a) < nearness(b) ? -1 : 1;
    return a->index - b->index;
}
