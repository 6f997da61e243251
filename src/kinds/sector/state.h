/* A sector world while it is played. */
#ifndef DIO_SECTOR_STATE_H
#define DIO_SECTOR_STATE_H

#include "kinds/sector/body.h"
#include "kinds/sector/cast.h"
#include "kinds/sector/render/renderer.h"

#define DIO_FASTEST_FALL 30.0 /* or rise, in units a second */

typedef struct DioStance {
    DioVec2 at;
    double z, yaw, pitch;
} DioStance;

typedef struct DioPlayer {
    DioBody body;
    DioVec2 velocity;
    double climb; /* upward speed */
    double yaw, pitch;
    double lag; /* how far the view still is below the eye after a step */
    bool grounded, flying;
    DioStance before;  /* the view one step ago */
    DioSpot came_from; /* the eye one step ago */
} DioPlayer;

typedef enum DioMoverPhase {
    DIO_MOVER_RESTING,
    DIO_MOVER_LEAVING,
    DIO_MOVER_WAITING,
    DIO_MOVER_RETURNING
} DioMoverPhase;

/* What a script has asked of a mover, until the player uses it. */
typedef enum DioMoverOrder { DIO_ORDER_NONE, DIO_ORDER_OPEN, DIO_ORDER_CLOSE } DioMoverOrder;

typedef struct DioMoverState {
    DioMoverPhase phase;
    double waited;
    bool touched; /* in the last step */
    bool locked;
    DioMoverOrder order;
    int32_t entity;
} DioMoverState;

/* A floor or a ceiling that a script has set going. */
typedef struct DioShift {
    int32_t sector;
    bool ceiling;
    double goal, speed;
    double gap; /* the least between the sector's two heights */
} DioShift;

typedef struct DioSectorState {
    DioLevel level;
    DioPlayer player;
    DioMoverState *movers;
    DIO_LIST(DioShift) shifts;
    DioCast cast;
    struct DioAnimators *animators; /* NULL if nothing is animated */
    struct DioPlayingLook *playing; /* for each look */
} DioSectorState;

extern const DioStagehand dio_sector_stagehand;

/* Sets an entity's sector, and its position in the file's own axes and units. */
void dio_sector_place_entity(DioWorld *world, int32_t entity, DioSpot spot);

/* Each adds its entities and its system. False when out of memory. */
bool dio_player_install(DioWorld *world);
bool dio_movers_install(DioWorld *world);
bool dio_shifts_install(DioWorld *world);
bool dio_animations_install(DioWorld *world); /* for the things, whose entities it does not add */

/* These take a thing's index. The first gives it an animator of its own, and is false when out of memory. */
bool dio_thing_animator_start(DioWorld *world, int32_t index);
void dio_thing_animator_stop(DioWorld *world, int32_t index);
const char *dio_thing_animator_set(DioWorld *world, int32_t index, const char *name, double value);

const char *dio_shift_start(DioWorld *world, DioShift shift); /* NULL, or why not */
/* Moves one of a sector's flats, unless that would crush the player. */
bool dio_flat_try_move(DioSectorState *state, int32_t sector, DioFlat *flat, double z);
/* Both act on all that share the mover's tag. */
void dio_movers_send(DioWorld *world, int32_t index, bool to_far_end);
void dio_movers_lock(DioWorld *world, int32_t index, bool locked);
/* Puts doors and lifts where those of the same name and travel were. */
void dio_movers_resume(DioWorld *world, const DioSectorState *before);
/* Stands the player at a spot, at rest. */
void dio_player_place(DioWorld *world, DioSpot eye, double yaw, double pitch);
/* Sets the eye, yaw and pitch of the view, part of the way through the last step. */
void dio_player_view(const DioWorld *world, double blend, DioSectorLens *lens);

#endif
