/* Someone who walks or flies through a city. */
#ifndef DIO_KINDS_GRAMMAR_PLAY_STROLL_H
#define DIO_KINDS_GRAMMAR_PLAY_STROLL_H

#include "kinds/grammar/world/town.h"
#include "physics/character.h"

/* Physics is in metres from `anchor`, whatever the city's units, and knows only the triangles near there. */
typedef struct DioStroll {
    DioCharacter walker;
    DioVec3 anchor;
    double metre;                            /* in the city's units */
    DioVec3 eye, last_eye;                   /* in the city, as is the anchor */
    double yaw, pitch, last_yaw, last_pitch; /* radians */
    DioGround ground;
    DioDynamics *dynamics; /* made when it first moves */
    DIO_LIST(DioMass *) triangles;
    bool has_triangles;        /* for this anchor and this metre */
    DIO_LIST(DioMass *) boxes; /* of solid entities */
    bool is_disturbed;         /* one of those has come, moved or gone nearby */
} DioStroll;

static inline DioVec3 dio_stroll_feet(const DioStroll *stroll) {
    return dio_along3(stroll->anchor, stroll->walker.feet, stroll->metre);
}

/* In the city's units. On a plot those are metres. */
static inline double dio_town_metre(const DioTown *town) {
    return town->stroll ? town->stroll->metre : 1;
}

static inline double dio_yaw_along(DioVec3 way) {
    return atan2(-way.x, -way.z);
}

/* stroll.c */
bool dio_stroll_start(DioWorld *world); /* false when out of memory */
void dio_stroll_place(DioWorld *world, DioVec3 feet);
void dio_stroll_resume(DioWorld *world, const DioWorld *before);
void dio_stroll_camera(const DioWorld *world, double blend, DioCamera *camera);
void dio_stroll_release(DioTown *town);

/* entrance.c. Where someone so tall starts, and which way they face. */
DioVec3 dio_town_entrance(const DioTown *town, double height, double *yaw);

/* surroundings.c. Makes solid what the walker may meet in this step. */
void dio_stroll_feel_around(const DioTown *town);
/* Says that something solid has changed within these bounds. */
void dio_stroll_disturb(const DioTown *town, DioBounds bounds);

#endif
