/* Upright boxes that move among solids at any angle. Every move is swept, so none passes through. */
#ifndef DIO_RPG_BODY_H
#define DIO_RPG_BODY_H

#include "kinds/level2d/rpg/rpg.h"

typedef struct DioRpgHit {
    double share;   /* of the move that is free: 1 if nothing is met */
    DioVec2 normal; /* out of what is met */
} DioRpgHit;

DioRpgHit dio_rpg_sweep_against(DioBox box, DioVec2 by, DioTurnedBox solid);
DioRpgHit dio_rpg_sweep(const DioScene *scene, DioBox box, DioVec2 by, uint32_t obstacles); /* traits */
static inline bool dio_rpg_way_is_clear(const DioScene *scene, DioBox box, DioVec2 to, uint32_t obstacles) {
    return dio_rpg_sweep(scene, box, dio_sub(to, dio_box_centre(box)), obstacles).share == 1;
}

/* Moves an actor as far as it can go, sliding along what it meets. */
void dio_rpg_slide(DioScene *scene, DioActor *actor, DioVec2 by);
void dio_rpg_leave_solids(DioScene *scene, DioActor *actor); /* by the shortest way, if it is in any */
void dio_rpg_move_solid(DioScene *scene, DioActor *solid, DioVec2 by);

#endif
