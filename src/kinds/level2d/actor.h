/* The things in a scene, and finding them by place. Each actor is the world's entity of the same number. */
#ifndef DIO_LEVEL2D_ACTOR_H
#define DIO_LEVEL2D_ACTOR_H

#include "base/box_tree.h"
#include "kinds/level2d/looks.h"
#include "kinds/level2d/rules.h"
#include "kinds/level2d/turned_box.h"

#include <diorama/scene.h>

enum {
    DIO_SOLID = 1,
    DIO_ROAMS = 2,    /* it may go anywhere; all else stays within its `travel` of where it was made */
    DIO_ANIMATED = 4, /* it has an animator of its own while awake; all else of one look moves in step */
    DIO_ENEMY = 8,
    DIO_LEADS = 16,             /* it steps before the rest, as a lift must */
    DIO_SUPPORTS = 32,          /* it wakes sooner and sleeps later than what may rest on it */
    DIO_BRED = 64,              /* its category is a script's */
    DIO_KEEPS_ANIMATOR = 128,   /* it has one of its own, awake or not, since a script may have set it */
    DIO_LOCKS = 256,            /* a script may lock it, and then its touch does nothing */
    DIO_ATTACHED = 512,         /* the player points to it, and alone may remove it */
    DIO_FIRST_OWN_TRAIT = 1024, /* a rule set's own start here */
};

/* Any hook may be NULL. */
typedef struct DioActorType {
    const char *category; /* of one that no region made */
    unsigned traits;
    size_t size; /* of a struct that starts with a DioActor, at most 2 KiB; 0 for a plain one */
    /* An actor is awake within the scene's wakeDistance of the view, and only then steps. `sleep` also runs
     * when an awake actor is removed, but not at a new start. */
    void (*step)(DioScene *scene, DioActor *actor);
    void (*wake)(DioScene *scene, DioActor *actor);
    void (*sleep)(DioScene *scene, DioActor *actor);
    void (*touch)(DioScene *scene, DioActor *actor); /* at each step while the living player touches it */
    void (*draw)(const DioScene *scene, const DioActor *actor,
                 const DioView *view); /* in place of dio_actor_draw */
    void (*trace)(const DioScene *scene, const DioActor *actor,
                  const DioView *view); /* itself on a `map` picture */
    void (*draw_collider)(const DioScene *scene, const DioActor *actor,
                          const DioView *view);                 /* if it is not its box */
    void (*corners)(const DioActor *actor, DioVec2 corners[4]); /* of a floor that does not fill its box */
} DioActorType;

typedef struct DioProgramHooks {
    bool owns; /* a program added the actor */
    DioEntityCallback *on_step, *on_touch;
    void *user;
} DioProgramHooks;

struct DioActor {
    DioTurnedBox shape; /* the collider; once the actor is made, change it through dio_actor_put or _move */
    unsigned traits;
    bool awake, gone, flipped, upside_down, hidden, locked;
    int32_t index, layer;
    const DioActorType *type;
    const DioRegion *region; /* NULL if none made it */
    DioVec2 velocity;
    double travel;

    DioBox picture;      /* from the collider's centre, before turning */
    const DioLook *look; /* may be NULL */
    bool repeats;
    uint32_t tile;        /* a DioTile, in place of the look */
    DioColor color, tint; /* behind the picture, and multiplied into it */
    DioAnimator animator;
    DioProgramHooks program;

    /* The scene's own. */
    DioVec2 moved; /* in this step, for drawing between steps */
    double turned;
    bool listed_as_moved, listed_as_awake, started_inside, hashed;
    DioVec2 filed_at;
    int32_t cell[2];
    DioActor *next, **link; /* among the roamers of its cell, or the unused */
};

/* Makes an actor whose picture fills `box`. In a constructor it takes the region's name, category and
 * properties (layer, sprite, colour); in a step it roams. When memory runs out the scene is marked as failed
 * and the result is a dummy, so there is no need to test it. */
DioActor *dio_actor_add(DioScene *scene, const DioActorType *type, DioBox box);
DioActor *dio_actor_add_region(DioScene *scene, const DioActorType *type, const DioRegion *region);
/* An actor for each segment that has a length, lying on its right as seen on the screen. */
void dio_actor_add_slabs(DioScene *scene, const DioActorType *type, const DioRegion *region,
                         double thickness);
/* A character: a picture at `picture`, of a sprite from its category's list, round a collider. */
DioActor *dio_actor_add_figure(DioScene *scene, const DioActorType *type, const char *sprite, DioBox picture,
                               DioBox collider);
void dio_actor_dress(DioScene *scene, DioActor *actor, const char *sprite);
/* A picture that plays for a time, such as a puff of smoke. */
DioActor *dio_actor_add_effect(DioScene *scene, const char *sprite, DioBox box, double seconds);
/* It is gone at once, and its memory is used again after this step: keep no pointer to what may be removed.
 */
void dio_actor_remove(DioScene *scene, DioActor *actor);

void dio_actor_put(DioScene *scene, DioActor *actor, DioTurnedBox shape);
void dio_actor_move(DioScene *scene, DioActor *actor, DioVec2 by);
void dio_actor_teleport(DioScene *scene, DioActor *actor,
                        DioVec2 centre); /* between its sleep and wake hooks, with no motion drawn */

void dio_actor_keep(DioScene *scene, DioActor *actor); /* gives it DIO_KEEPS_ANIMATOR */
void dio_actor_set(DioScene *scene, const DioActor *actor, DioSignal signal, double value);
void dio_actor_emit(DioScene *scene, const DioActor *actor, const char *event);

static inline DioVec2 dio_actor_centre(const DioActor *actor) {
    return dio_box_centre(actor->shape.box);
}
static inline bool dio_actors_touch(const DioActor *a, const DioActor *b) {
    return dio_turned_overlap(a->shape, b->shape, NULL) > 0;
}

/* The actors whose colliders' bounds touch a box, and that have any of the traits (or all actors, for 0):
 *     for (DioNear near = dio_near(scene, box, DIO_SOLID); dio_near_next(&near);) use(near.actor);
 * Actors may be added, moved and removed meanwhile. One that is added is found from the next step, and
 * nothing is found before the `link` hook. */
typedef struct DioNear {
    DioActor *actor;
    const DioScene *scene;
    unsigned traits;
    bool pictures; /* set it to find what may be drawn in the box, too */
    DioBoxQuery fixed;
    DioActor *roamer;
    int32_t cell[2], first[2], last[2];
    size_t bucket;
    bool every_bucket;
} DioNear;
DioNear dio_near(const DioScene *scene, DioBox box, unsigned traits);
bool dio_near_next(DioNear *near);

/* Drawing, between the last two steps. */
DioPlace dio_actor_place(const DioActor *actor, DioBox picture, const DioView *view); /* with its flips */
void dio_actor_draw(const DioScene *scene, const DioActor *actor, const DioView *view);

#endif
