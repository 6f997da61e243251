/* A city's entities: the markers that are spots, doors or a script's, and what a script spawns. */
#ifndef DIO_KINDS_GRAMMAR_PLAY_FOLK_H
#define DIO_KINDS_GRAMMAR_PLAY_FOLK_H

#include "animation/guise.h"
#include "kinds/grammar/world/town.h"

enum { DIO_MAX_LIVE_MARKERS = 10000 }; /* doors, and markers of a script's breeds */

typedef struct DioTownBreed {
    const DioBreed *defined;
    const DioGuise *guise; /* NULL if it is not seen */
    DioBounds bounds;
} DioTownBreed;

/* The player has one too, of which nothing is used. */
typedef struct DioTownEntity {
    const DioTownBreed *breed; /* NULL for a spot or a door */
    DioVec3 position, last_position;
    DioBounds extent; /* round the position; it does not turn */
    double yaw, scale;
    DioAnimator animator; /* may be 0 */
    bool spawned, removed;
} DioTownEntity;

typedef struct DioFolk {
    DioTownBreed *breeds;
    DIO_LIST(DioTownEntity) entities;
    DIO_LIST(int32_t) vacant; /* spawned and removed */
    size_t spawned_count;     /* the vacant too */
    DioAnimators *animators;  /* NULL if no breed has one */
    bool has_solids;
} DioFolk;

static inline DioFolk *dio_folk_of(const DioWorld *world) {
    return ((const DioTown *)world->state)->folk;
}

static inline DioBounds dio_town_entity_bounds(const DioTownEntity *entity) {
    return (DioBounds){dio_add3(entity->position, entity->extent.min),
                       dio_add3(entity->position, entity->extent.max)};
}

static inline bool dio_town_entity_is_solid(const DioTownEntity *entity) {
    return entity->breed && entity->breed->defined->solid && !entity->removed;
}

/* folk.c. The first comes after the player, if there is one; it is false after a report, or when out of
 * memory. */
bool dio_folk_start(DioWorld *world, const DioLoad *load);
void dio_folk_release(DioFolk *folk); /* accepts NULL */
void dio_folk_show(const DioWorld *world, double lag, DioDrawList *list);
/* As the stagehand's. */
const char *dio_folk_spawn(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity);
const char *dio_folk_remove(DioWorld *world, int32_t index);
void dio_folk_move(DioWorld *world, int32_t index, DioVec3 position);

extern const DioStagehand dio_town_stagehand;

#endif
