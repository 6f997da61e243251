/* What a script or a door may do to a world, whatever its kind. Positions are those of DioEntity, in the
 * file's own axes and units, and angles are in degrees, as a camera's yaw. */
#ifndef DIO_WORLD_STAGEHAND_H
#define DIO_WORLD_STAGEHAND_H

#include "base/report.h"
#include "base/space.h"
#include "world/world.h"

enum { DIO_MAX_SPAWNED = 10000 }; /* entities that a script has made and not removed */

/* A category that a script defines. The world's file may then use its name: as a thing in a sector level, a
 * category in a 2D level, a tag in a terrain scene or a marker in a grammar. It outlasts the world. */
typedef struct DioBreed {
    const char *name;
    /* A picture, a sheet, an animator or a model, named as the kind names its own; NULL if it is not seen. */
    const char *look;
    const char *clip; /* or state, that it starts in; may be NULL */
    double width, height;
    bool solid;
    bool directional;              /* a sprite in a 3D world has eight views */
    bool dynamic;                  /* physics moves it, in a kind that has any */
    const char *const *properties; /* the keys that the file may give it; the list ends with NULL */
    const char *file;              /* where it is defined, for messages */
    uint32_t line;
    bool bright; /* a sprite in a 3D world is not shaded */
} DioBreed;

/* A function here returns NULL, or else changes nothing and says why, as in "only a door can be opened". Any
 * but the first may be NULL, where the kind has no such thing. Numbers are finite and within a million, and
 * `entity` is one that the world has, though it may be removed. They are called between the kind's systems.
 */
typedef struct DioStagehand {
    /* False for one that is removed or takes no room. In 2D, z runs from -1 to 1. */
    bool (*bounds)(const DioWorld *world, int32_t entity, DioBounds *bounds);
    /* It may take the number of one that was removed. `breed` is an index in the load's list. */
    const char *(*spawn)(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity);
    const char *(*remove)(DioWorld *world, int32_t entity);
    const char *(*move)(DioWorld *world, int32_t entity, DioVec3 position);
    const char *(*turn)(DioWorld *world, int32_t entity, double yaw);
    const char *(*push)(DioWorld *world, int32_t entity, DioVec3 velocity); /* sets it */
    const char *(*set)(DioWorld *world, int32_t entity, const char *parameter, double value);
    /* Sends a door or a lift to its far end, or back. */
    const char *(*open)(DioWorld *world, int32_t entity, bool open);
    const char *(*lock)(DioWorld *world, int32_t entity, bool locked); /* against the player, not `open` */
    /* Starts a sector's floor or ceiling towards a height, at so many units a second. */
    const char *(*move_flat)(DioWorld *world, const char *sector, bool ceiling, double z, double speed);
    /* The position at which an entity of no height would rest, below or above this one. */
    bool (*ground)(const DioWorld *world, DioVec3 near, DioVec3 *rest);
    /* Stands the player, at rest, where a waypoint's entity is, and turns it and the camera to `yaw`. */
    void (*arrive)(DioWorld *world, int32_t entity, double yaw);
    double (*reach)(const DioWorld *world); /* how far from its bounds the player can use things; required */
} DioStagehand;

#endif
