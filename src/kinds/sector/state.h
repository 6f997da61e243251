/* A sector world while it is played. */
#ifndef DIO_SECTOR_STATE_H
#define DIO_SECTOR_STATE_H

#include "kinds/sector/body.h"
#include "kinds/sector/render/renderer.h"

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

typedef struct DioMoverState {
    DioMoverPhase phase;
    double waited;
    bool touched; /* in the last step */
    int32_t entity;
} DioMoverState;

typedef struct DioSectorState {
    DioLevel level;
    DioPlayer player;
    DioMoverState *movers;
    int32_t first_thing_entity;
    struct DioAnimators *animators; /* NULL if nothing is animated */
    struct DioPlayingLook *playing;
    size_t playing_count;
} DioSectorState;

/* Sets an entity's sector, and its position in the file's own axes and units. */
void dio_sector_place_entity(DioWorld *world, int32_t entity, DioSpot spot);

/* Each adds its entities and its system. False when out of memory. */
bool dio_player_install(DioWorld *world);
bool dio_movers_install(DioWorld *world);
bool dio_animations_install(DioWorld *world); /* for the things, whose entities it does not add */

/* Puts doors and lifts where those of the same name and travel were. */
void dio_movers_resume(DioWorld *world, const DioSectorState *before);
/* Stands the player at a spot, at rest. */
void dio_player_place(DioWorld *world, DioSpot eye, double yaw, double pitch);
/* Sets the eye, yaw and pitch of the view, part of the way through the last step. */
void dio_player_view(const DioWorld *world, double blend, DioSectorLens *lens);

#endif
