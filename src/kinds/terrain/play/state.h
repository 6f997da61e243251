/* All that changes while a terrain scene is played. */
#ifndef DIO_KINDS_TERRAIN_PLAY_STATE_H
#define DIO_KINDS_TERRAIN_PLAY_STATE_H

#include "base/names.h"
#include "base/random.h"
#include "kinds/terrain/play/play.h"
#include "physics/character.h"

#define DIO_TERRAIN_STEP 0.02
#define DIO_TERRAIN_GRAVITY 60.0

typedef struct DioTerrainPlay DioTerrainPlay;

/* A live element, or one instance's copy of it. They lie in one array, in the order of the world's entities,
 * and each is followed by those under it. Those that a script spawns come last, and take the places of any
 * that it has removed. */
struct DioObject {
    DioTerrainPlay *play;
    const DioElement *element;
    DioObject *parent; /* NULL unless it goes where that one does */
    uint32_t extent;   /* itself and all under it */
    DioAffine local;   /* from its parent */
    DioAffine place, before;
    uint64_t moved_at; /* `before` counts only while this is the play's tick */
    DioVec3 velocity, spin;
    DioMass *body; /* made at the first step, or later in a crowd */
    DioAnimator animator;
    struct DioTrail *trail;     /* of an emitter that can move */
    void *state;                /* of a user's recipe */
    uint32_t drifter, animated; /* its places in those lists, counted from 1; 0 if it is not in one */
    bool removed, lost;
    bool waits;     /* this place in the array is in `waiting` */
    bool is_loosed; /* a script has moved or removed what was fixed */
};

typedef DIO_LIST(DioObject *) DioObjects;

typedef struct DioHero {
    DioObject *object;
    DioCharacter walker; /* its object has the velocity that it achieves; tags are objects */
    DioVec3 home;
    DioAffine floor_place; /* where the object that it stands on was after its last step */
    DioVec3 carried;       /* the velocity of what it last stood on */
    double facing;         /* radians from +Z towards +X */
    double grace, pending; /* seconds left in which it may still jump, and in which a press still counts */
    bool has_stood;        /* since it was last put somewhere */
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

typedef struct DioSteering {
    DioObject *object;
    DioRandom random;
    DioVec3 home;
    double height; /* above the ground */
    double facing;
    DioVec2 whim; /* a wanderer's point on its circle */
    bool keeps_dry;
} DioSteering;

/* Where an emitter has been: one place every `interval` steps, in a ring. */
enum { DIO_TRAIL_LENGTH = 24 };
typedef struct DioTrail {
    uint64_t interval;
    DioVec3 places[DIO_TRAIL_LENGTH];
} DioTrail;

typedef DIO_LIST(uint64_t) DioSensed; /* a sensor's object in the high half, and a visitor's in the low */

struct DioTerrainPlay {
    DioWorld *world;
    const DioTerrainScene *scene;
    DioGround ground;
    DioBounds limits; /* what passes these has left the world */
    uint64_t tick;    /* counts steps from 1, and starts again at a reload */
    DioObject *objects;
    size_t object_count, object_room;
    size_t first_spawned;
    DioObjects vacant; /* spawned and removed */
    DioObjects drifters, animated, emitters, custom, sounding;
    DIO_LIST(DioSteering) agents;
    DioAnimators *animators;
    DioDynamics *dynamics; /* made at the first step, as are the next two */
    struct DioFixtures *fixtures;
    DioObject **waiting; /* for a body; a ring of `object_room`, from `next_waiting` */
    size_t next_waiting, waiting_count;
    DioSensed sensed, sensed_before;
    DIO_LIST(const char *) event_names; /* that users have emitted */
    DioNames event_indices;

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

static inline bool dio_object_say(const DioObject *object, const char *event) {
    return dio_world_emit(object->play->world, dio_object_index(object), event);
}
/* Whether its entity's state is its animator's, and not how it moves. */
static inline bool dio_object_shows_animator(const DioObject *object) {
    const DioElement *element = object->element;
    return object->animator && !element->player && !element->agent && (!element->body || element->breed);
}
static inline DioQuat dio_object_turn(const DioObject *object) {
    return dio_transform_of(&object->place).rotation;
}
static inline double dio_facing_of(DioVec3 direction) {
    return atan2(direction.x, direction.z);
}
static inline bool dio_play_holds(const DioTerrainPlay *play, DioVec3 point) {
    DioBounds in = play->limits;
    return point.x >= in.min.x && point.y >= in.min.y && point.z >= in.min.z && point.x <= in.max.x &&
           point.y <= in.max.y && point.z <= in.max.z;
}

/* A function here that returns a bool without saying why returns false when out of memory. */

/* objects.c */
bool dio_element_has_object(const DioElement *element);
bool dio_objects_make(DioTerrainPlay *play);
/* Makes a spawned one, with its entity. NULL if there is no room. */
DioObject *dio_object_spawn(DioTerrainPlay *play, const DioElement *element, DioVec3 position);
void dio_object_discard(DioObject *object); /* and those under it */
DioObject *dio_object_of(const DioTerrainPlay *play,
                         const DioElement *element); /* outside a template; may be NULL */
/* Each takes those under it along, and keeps its scale. */
void dio_object_move(DioObject *object, DioVec3 position, DioQuat rotation);
void dio_object_shift(DioObject *object, DioVec3 position);
void dio_object_cut(DioObject *object); /* its last move is not drawn as a glide */
DioAffine dio_object_seen(const DioObject *object, double lag);

/* hulls.c */
DioHull dio_hull_of(const DioElement *element, const DioAffine *place);
DioMassDef dio_mass_def_of(const DioElement *element, const DioAffine *place);
DioVec3 dio_hull_nearest(const DioHull *hull, DioVec3 point); /* the point itself, if that is inside */
DioBounds dio_hull_bounds(const DioHull *hull);

/* fixtures.c: fixed bodies, which exist only near what moves. */
bool dio_element_is_fixture(const DioElement *element);
struct DioFixtures *dio_fixtures_create(DioTerrainPlay *play); /* NULL when out of memory */
void dio_fixtures_destroy(struct DioFixtures *fixtures);       /* each of these accepts NULL */
void dio_fixtures_summon(struct DioFixtures *fixtures, DioVec3 centre, double reach);
void dio_fixtures_forget(struct DioFixtures *fixtures, const DioElement *element); /* for good */
void dio_fixtures_dismiss_unused(struct DioFixtures *fixtures);
typedef void DioHullVisitor(const DioHull *hull, void *context);
void dio_fixtures_each_solid(struct DioFixtures *fixtures, DioVec3 centre, double reach,
                             DioHullVisitor *visit, void *context);

/* bodies.c */
bool dio_object_is_free(const DioObject *object); /* physics moves it */
bool dio_body_start(DioObject *object);
void dio_body_loose(DioObject *object); /* before it moves or goes, if it was fixed until now */
void dio_body_end(DioObject *object);
bool dio_bodies_start(DioTerrainPlay *play, DioReporter *reporter);
bool dio_object_set_drifting(DioObject *object); /* from now on it moves at its velocity and spin */
void dio_bodies_prepare(
    DioTerrainPlay *play); /* before each step; it works at the first, or when memory allows */
void dio_body_after_move(DioObject *object); /* of a free one, by hand; one that was lost comes back */
void dio_bodies_step(DioTerrainPlay *play);

/* sensors.c */
void dio_sensors_step(DioTerrainPlay *play);

/* player.c */
void dio_hero_start(DioTerrainPlay *play, DioObject *object);
void dio_hero_put(DioTerrainPlay *play, DioVec3 feet);
void dio_hero_step(DioTerrainPlay *play);

/* agents.c */
bool dio_agents_start(DioTerrainPlay *play);
void dio_agents_step(DioTerrainPlay *play);

/* animators.c */
bool dio_animation_start(DioTerrainPlay *play);
bool dio_object_start_animator(DioObject *object);
void dio_object_end_animator(DioObject *object);
bool dio_object_animate(const DioObject *object, const char *parameter,
                        double value); /* false if it has none */
void dio_animation_step(DioTerrainPlay *play);

/* particles.c */
bool dio_particles_start(DioTerrainPlay *play);
void dio_particles_step(DioTerrainPlay *play);
bool dio_particles_show(const DioTerrainPlay *play, double lag, DioVista *vista);

/* sounds.c */
bool dio_sounds_start(DioTerrainPlay *play);
void dio_sounds_step(DioTerrainPlay *play);

/* recipes.c */
bool dio_recipes_start(DioTerrainPlay *play, DioReporter *reporter); /* also false if one refuses the file */
void dio_recipes_step(DioTerrainPlay *play);

/* stagehand.c */
bool dio_cast_introduce(DioTerrainPlay *play); /* tells it of the waypoints, and of what has a breed */

/* camera.c */
void dio_chase_start(DioTerrainPlay *play);
void dio_chase_resume(DioTerrainPlay *play, const DioTerrainPlay *before);
void dio_chase_cut(DioTerrainPlay *play, double yaw); /* to the player, at once */
void dio_chase_turn(DioTerrainPlay *play);            /* before the player moves */
void dio_chase_follow(DioTerrainPlay *play);          /* and after */

#endif
