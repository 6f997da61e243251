/* A level's things and spots as entities, and what a script does to things. */
#ifndef DIO_SECTOR_CAST_H
#define DIO_SECTOR_CAST_H

#include "kinds/sector/links.h"
#include "world/stagehand.h"

#include <diorama/animation.h>

typedef enum DioCastType { DIO_CAST_PLAYER, DIO_CAST_THING, DIO_CAST_MOVER, DIO_CAST_SPOT } DioCastType;

/* What an entity is in the level. */
typedef struct DioCastMember {
    DioCastType type;
    int32_t index;
} DioCastMember;

typedef struct DioThingState {
    int32_t entity;
    DioAnimator animator; /* 0 while it shares its look's */
} DioThingState;

typedef struct DioCast {
    DIO_LIST(DioCastMember) members; /* by entity */
    DIO_LIST(DioThingState) things;
    int32_t placed_count, capacity; /* of the level's things */
    DioIndices vacant;              /* things that were spawned and removed */
    DioLinks links;
} DioCast;

/* These return false when out of memory. */
bool dio_cast_add(DioWorld *world, const char *name, const char *category, DioCastMember member,
                  int32_t *entity);
bool dio_cast_add_things(DioWorld *world);
bool dio_cast_add_spots(DioWorld *world);
void dio_cast_release(DioCast *cast);

/* Call this when a sector's floor has moved. */
void dio_cast_ride(DioWorld *world, int32_t sector);

/* As the stagehand's, but with a thing's index and in the level's own units. */
const char *dio_cast_spawn(DioWorld *world, size_t breed, DioSpot spot, int32_t *entity);
const char *dio_cast_move(DioWorld *world, int32_t index, DioSpot spot);
const char *dio_cast_remove(DioWorld *world, int32_t index);

#define DIO_NO_MEMORY "there is not enough memory"

#endif
