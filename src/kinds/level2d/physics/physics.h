/* What the parts of the rule set `physics` share. An actor has a rigid body only while it is awake. */
#ifndef DIO_LEVEL2D_PHYSICS_H
#define DIO_LEVEL2D_PHYSICS_H

#include "kinds/level2d/scene.h"
#include "physics/bodies.h"

#define DIO_RIGID_GRAVITY 24.0
#define DIO_RIGID_FRICTION 0.2
#define DIO_FURTHEST_BODY 1e9 /* units from the origin */

enum {
    DIO_RIGID = DIO_FIRST_OWN_TRAIT,        /* it is a DioRigid */
    DIO_TERRAIN = DIO_FIRST_OWN_TRAIT << 1, /* a slab */
    /* Anything may be rested on, and so has to be there before what rests on it moves. */
    DIO_OBSTACLE = DIO_RIGID | DIO_SOLID | DIO_SUPPORTS,
};

typedef struct DioRigidGame {
    DioPhysics *physics;
    DioBox window; /* round the solver's origin, which follows the player; nothing moves outside it */
} DioRigidGame;

typedef struct DioRigid {
    DioActor actor;
    DioBodyId body;
    DioBodyType body_type;
    DioVec2 offset; /* from the actor's centre to the body's */
    double spin;
    bool resting;
} DioRigid;

static inline DioPhysics *dio_physics_of(const DioScene *scene) {
    return ((const DioRigidGame *)scene->game)->physics;
}

/* rigid.c */
void dio_rigid_start(DioScene *scene);
void dio_rigid_stop(DioScene *scene);
/* Reports a region that is further out than bodies can be, or that is more than `largest` across. */
bool dio_rigid_check(DioScene *scene, const DioRegion *region, double largest);
/* For a `wake` hook. The body's state is the actor's, whatever `definition` says. */
void dio_rigid_embody(DioScene *scene, DioActor *actor, DioBodyDef definition, const DioShapeDef *shapes,
                      size_t shape_count);
void dio_rigid_disembody(DioScene *scene, DioActor *actor); /* a `sleep` hook */
void dio_rigid_rebuild(DioScene *scene, DioActor *actor);
/* Moves every body through one step, and its actor with it. `steer` runs before each sub-step. */
void dio_rigid_advance(DioScene *scene, void (*steer)(DioScene *scene, double seconds));

/* ground.c */
extern const DioActorType dio_rigid_solid_type;
void dio_add_terrain(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
void dio_add_static(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
void dio_rigid_move_solid(DioScene *scene, DioActor *solid, DioVec2 by);

/* earth.c */
void dio_trace_terrain(const DioScene *scene, const DioActor *slab, const DioView *view);
void dio_trace_static(const DioScene *scene, const DioActor *actor, const DioView *view);

/* gear.c */
void dio_add_gear(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);

/* loose.c */
extern const DioActorType dio_rigid_body_type;
void dio_add_crate(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
void dio_add_slime(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
void dio_drop_at_clicks(DioScene *scene);
void dio_melt_slime(DioScene *scene, DioActor *slime);

/* fireball.c */
void dio_shoot_fireball(DioScene *scene, const DioActor *shooter);

/* player.c */
bool dio_rigid_push(DioScene *scene, DioActor *actor, DioVec2 velocity);
void dio_add_rigid_player(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);

/* outline.c */
void dio_outline_shapes(const DioActor *actor, const DioShapeDef *shapes, size_t count, const DioView *view);

#endif
