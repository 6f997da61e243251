/* What every kind of world has: entities, systems that run by priority at a fixed step, input and events. */
#ifndef DIO_WORLD_WORLD_H
#define DIO_WORLD_WORLD_H

#include "base/memory.h"
#include "world/input.h"

#include <diorama/world.h>

#define DIO_STEP_SECONDS (1.0 / 60) /* unless a world sets its own */

enum {
    DIO_PRIORITY_PHYSICS = 100,
    DIO_PRIORITY_MOVEMENT = 150,
    DIO_PRIORITY_ANIMATION = 200,
    DIO_PRIORITY_WAYPOINTS = 250,
    DIO_PRIORITY_SCRIPT = 300
}; /* lower runs first */

typedef struct DioSystem {
    int priority;
    void (*run)(DioWorld *world);
} DioSystem;

typedef struct DioStat {
    const char *name;
    size_t value;
} DioStat;

/* What became of what one rule of a file asked for. */
typedef struct DioOutcome {
    const char *name; /* may be empty */
    uint32_t line;
    size_t asked, made;
    const DioStat *dropped; /* by reason */
    size_t reason_count;
    const char *file; /* that the line is in; NULL for the main one */
} DioOutcome;

/* A sound file's bytes, played at each event of this name. */
typedef struct DioSound {
    const char *event; /* may be NULL, as may the next */
    const void *bytes;
    size_t size;
    const char *name; /* for messages, in place of the event */
    bool starts_playing, loops;
    double muffling,
        pan; /* from 0 to 1, which is silent; and from -1, the left, to 1. A step may change them */
} DioSound;

struct DioWorld {
    const struct DioKind *kind;
    void *state;    /* the kind's own */
    DioArena arena; /* whatever lasts as long as the world */
    const char *name;
    DIO_LIST(DioEntity) entities;
    DIO_LIST(DioSystem) systems;
    DIO_LIST(DioEvent) events; /* of the last step */
    DIO_LIST(DioStat) stats;   /* what `check` reports */
    DIO_LIST(DioOutcome) outcomes;
    DIO_LIST(DioSound) sounds;
    const struct DioScenery *scenery; /* NULL unless it is a world of meshes */
    const char *game;                 /* its rule set; NULL if it has none */
    const char *help;                 /* the keys, as the window shows them */
    struct DioStory *story;           /* never NULL */
    double step_seconds;
    int32_t player; /* an entity, or DIO_NONE */
    DioInput input;
    uint64_t step;
};

/* All of these return NULL or false when out of memory. Strings are borrowed. */
DioWorld *dio_world_create(const struct DioKind *kind);
bool dio_world_add_entity(DioWorld *world, const char *name, const char *category, int32_t *entity);
bool dio_world_add_system(DioWorld *world, int priority, void (*run)(DioWorld *world));
bool dio_world_emit(DioWorld *world, int32_t entity, const char *name);

#endif
