/* What `platformer` and `slopes` share: upright boxes that sweep past solids, lifts, the runner and enemies.
 * Here y runs down, so a positive vertical speed falls. */
#ifndef DIO_LEVEL2D_SIDE_ON_H
#define DIO_LEVEL2D_SIDE_ON_H

#include "kinds/level2d/scene.h"

enum {
    DIO_BODY = DIO_FIRST_OWN_TRAIT, /* a DioWalkingBody */
    DIO_ONE_WAY = DIO_FIRST_OWN_TRAIT << 1,
    DIO_RISES_RIGHT = DIO_FIRST_OWN_TRAIT << 2, /* a solid with either of these is a ramp */
    DIO_RISES_LEFT = DIO_FIRST_OWN_TRAIT << 3,
    DIO_STRIKABLE = DIO_FIRST_OWN_TRAIT << 4,
    DIO_RAMP = DIO_RISES_RIGHT | DIO_RISES_LEFT,
};

typedef struct DioWalkingBody {
    DioActor actor;
    const DioActor *ground; /* what it stood on after its last move; only compare it */
    double slope;           /* of that: rise over run, positive where it climbs to the right */
    bool passes_floors;
    double knocked_out_at; /* the scene's time, for one that is an enemy no more */
} DioWalkingBody;

/* What stopped a move; each may be NULL. */
typedef struct DioContacts {
    DioActor *wall, *ceiling;
    double landed_at; /* the speed of a fall that ended */
} DioContacts;

/* body.c */
/* One step at its velocity, which is zeroed against what it meets. It slides down a ramp if it `rests`. */
DioContacts dio_walk(DioScene *scene, DioWalkingBody *body, double gravity, bool rests);
/* Moves along one axis as far as solids other than `pusher` allow. */
void dio_shove(DioScene *scene, DioWalkingBody *body, DioVec2 by, const DioActor *pusher);
bool dio_is_clear(const DioScene *scene, DioBox box);                     /* of solids */
double dio_solid_depth(const DioActor *solid, DioBox box, DioVec2 *away); /* above DIO_SKIN if it is inside */
double dio_drop_below(const DioScene *scene, DioBox box, double most);    /* how far it could fall */
void dio_free_body(DioScene *scene, DioActor *actor); /* from a solid that it was put in */
#define DIO_SKIN 1e-7                                 /* units; less than this is touching */

/* lift.c */
extern const DioActorType dio_wall_type;
DioActor *dio_add_lift(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
void dio_move_solid(DioScene *scene, DioActor *solid, DioVec2 by);

/* runner.c */
typedef struct DioRunner {
    DioWalkingBody body;
    bool has_meter, must_release; /* the rule set's choices */
    bool running, crouching;
    double meter;         /* from 0 to 1 */
    double held_gravity;  /* while the jump is held; 0 once it is let go */
    bool thrown;          /* it rises as if the jump were held */
    double grace, buffer; /* seconds left in which a jump still counts: after a ledge, and after a press */
} DioRunner;
DioRunner *dio_add_runner(DioScene *scene, const DioActorType *type, const DioRegion *region);
DioContacts dio_run(DioScene *scene, DioRunner *runner, double least_x);
void dio_bounce(DioRunner *runner);
void dio_throw_runner(DioRunner *runner); /* at the velocity that it has been given */

/* loose.c */
extern const DioActorType dio_falling_body_type;
bool dio_push_body(DioScene *scene, DioActor *actor, DioVec2 velocity);

/* thrower.c */
void dio_add_thrower(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);

/* platformer.c */
void dio_touch_enemy(DioScene *scene, DioActor *enemy);

/* enemy.c. Every enemy is a DioWalkingBody. */
void dio_knock_out(DioScene *scene, DioActor *enemy);
bool dio_step_knocked_out(DioScene *scene, DioActor *enemy);    /* false if it is not */
void dio_fly(DioScene *scene, DioActor *actor, double gravity); /* through everything */

static inline DioBox dio_unit_at(const DioRegion *region) {
    return dio_box_of((DioRect){region->rect.x, region->rect.y, 1, 1});
}
/* The player's and a walker's: centred on the picture, and flush with its top. */
static inline DioBox dio_small_collider(DioBox picture) {
    return dio_box_of((DioRect){picture.min.x + 0.2, picture.min.y, 0.6, 0.9375});
}

/* What each keeps for a game. */
typedef struct DioSideOnGame {
    bool has_lifts, lifts_frozen;
    int32_t coins;
} DioSideOnGame;

#endif
