/* All that changes while a terrain scene is played. */
#ifndef DIO_KINDS_TERRAIN_PLAY_STATE_H
#define DIO_KINDS_TERRAIN_PLAY_STATE_H

#include "base/names.h"
#include "base/random.h"
#include "kinds/terrain/play/ground.h"
#include "kinds/terrain/play/play.h"
#include "physics/dynamics.h"

#define DIO_TERRAIN_STEP 0.02
#define DIO_TERRAIN_GRAVITY 60.0

typedef struct DioTerrainPlay DioTerrainPlay;

/* A live element, or one instance's copy of it. They lie in one array, in the order of the world's entities,
 * and each is followed by those under it. */
struct DioObject {
    DioTerrainPlay *play;
    const DioElement *element;
    DioObject *parent; /* NULL unless it goes where that one does */
    uint32_t extent;   /* itself and all under it */
    DioAffine local;   /* from its parent */
    DioAffine place, before;
    uint64_t moved_at; /* `before` counts only while this is the play's tick */
    DioVec3 velocity, spin;
    DioMass *body;
    DioAnimator animator;
    struct DioTrail *trail; /* of an emitter that can move */
    void *state;            /* of a user's recipe */
    bool removed, drifts;
};

typedef DIO_LIST(DioObject *) DioObjects;

typedef struct DioHero {
    DioObject *object;
    DioVec3 feet, home;
    double facing;         /* radians from +Z towards +X */
    double floor_height;   /* where it last touched what it stands on */
    int32_t floor;         /* the object that it stands on, or DIO_NONE */
    double grace, pending; /* seconds left in which it may still jump, and in which a press still counts */
    bool grounded, flying, swimming, sliding;
} DioHero;

/* The camera looks at `focus` from `distance` away; a positive pitch is from above. */
typedef struct DioBoom {
    DioVec3 focus;
    double yaw, pitch, distance;
} DioBoom;

typedef struct DioChase {
    const DioChaseCamera *settings;
    DioBoom wanted, now, before;
    double idle;  /* seconds since it was turned by hand */
    bool started; /* until then it looks at where the player will land */
} DioChase;

struct DioTerrainPlay {
    DioWorld *world;
    const DioTerrainScene *scene;
    DioGround ground;
    DioBounds limits; /* what passes these has left the world */
    uint64_t tick;    /* counts steps from 1, and starts again at a reload */
    DioObject *objects;
    size_t object_count;
    DioHero hero;
    DioChase chase;
};

static inline DioTerrainPlay *dio_play_of(const DioWorld *world) {
    return ((const DioTerrainScene *)world->state)->play;
}
static inline int32_t dio_object_index(const DioObject *object) {
    return (int32_t)(object - object->play->objects);
}
static inline DioEntity *dio_object_record(const DioObject *object) {
    return &object->play->world->entities.items[dio_object_index(object)];
}
static inline double dio_input_pull(const DioInput *input, DioAction positive, DioAction negative) {
    return (double)dio_input_active(input, positive) - (double)dio_input_active(input, negative);
}
/* From `from` towards `to` by a share of the shorter way round. */
static inline double dio_turned_towards(double from, double to, double share) {
    return from + remainder(to - from, 2 * DIO_PI) * share;
}

/* objects.c */
bool dio_objects_make(DioTerrainPlay *play);
/* Each takes those under it along, and keeps its scale. */
void dio_object_move(DioObject *object, DioVec3 position, DioQuat rotation);
void dio_object_cut(DioObject *object); /* its last move is not drawn as a glide */
DioAffine dio_object_seen(const DioObject *object, double lag);

/* camera.c */
void dio_chase_start(DioTerrainPlay *play);
void dio_chase_resume(DioTerrainPlay *play, const DioTerrainPlay *before);
void dio_chase_turn(DioTerrainPlay *play);   /* before the player moves */
void dio_chase_follow(DioTerrainPlay *play); /* and after */

#endif
