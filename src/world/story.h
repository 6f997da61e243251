/* What makes a world part of a game, whatever its kind: named spots and doors, a script, the text that is
 * shown, and the state that is carried from world to world. */
#ifndef DIO_WORLD_STORY_H
#define DIO_WORLD_STORY_H

#include "document/schema.h"
#include "world/stagehand.h"

/* A named spot. It is an entity, whose bounds are its extent. With somewhere to lead to, it is a door. */
typedef struct DioWaypoint {
    int32_t entity; /* DIO_NONE once it has gone */
    double yaw;
    const char *leads_to; /* "FILE", "FILE#SPOT" or "#SPOT", from the world's folder; may be NULL */
    bool by_use;          /* walking into it is not enough */
    DioSpan span;         /* of `leads_to` in the world's text, while it loads; or DIO_NO_SPAN */
    bool locked, holds_player;
    const char *file; /* that `span` is in; NULL for the main one */
    bool is_near;
    bool is_spent; /* it will not take the player until the player has left it */
} DioWaypoint;

/* What an entity is to the story. */
typedef struct DioRole {
    uint32_t waypoint; /* counted from 1; 0 if it is none */
    bool usable;
} DioRole;

/* A step looks only at the waypoints near the player, and at a few others in turn in case they have moved. */
typedef struct DioLookout {
    DIO_LIST(uint32_t) near;
    DioBounds range; /* `near` holds good while the player is inside this */
    size_t turn;
    bool is_current;
    bool is_settled; /* the player has been here for a step, and so has walked into whatever it now meets */
    bool has_restarted;
} DioLookout;

typedef enum DioNewsType { DIO_NEWS_BORN, DIO_NEWS_GONE, DIO_NEWS_RESTART } DioNewsType;

/* What a script has yet to hear of. */
typedef struct DioNews {
    DioNewsType type;
    int32_t entity;
    size_t breed;
    size_t properties, properties_size; /* a JSON object in the story's `news_text`; none if the size is 0 */
} DioNews;

typedef struct DioStory {
    const char *path,
        *first_path;      /* of this world, and of the game's first; NULL in a world inside another */
    const char *entrance; /* the spot that the player came in by, and starts again at; may be NULL */
    /* Steps have been of this world's length since then. */
    uint64_t paced_from_step;
    double paced_from_time;

    DIO_LIST(DioWaypoint) waypoints;
    DIO_LIST(DioRole) roles; /* by entity; may be shorter */
    DioLookout lookout;

    bool keeps_news; /* set before the kind loads, if there is a script */
    DIO_LIST(DioNews) news;
    DioText news_text;

    DioText caption;     /* shown for a time */
    double caption_left; /* seconds */
    DioText status;      /* shown until it is changed */
    DioText ending;
    bool has_ended;
    bool is_paused; /* by the kind; spots, doors and the script then stand still */

    DioText destination; /* as `leads_to`; once set, the player leaves for it after this step */
    DioText carried;     /* the game's state as a JSON object, when the world was entered; may be empty */
    DioText saved;       /* progress, where there is no folder for it */
    DioText state_shown; /* what dio_world_state last gave */

    DioDiagnostics *problems; /* that arose in play and have not been shown; may be NULL */
    struct DioScript *script;
    void (*release_script)(struct DioScript *script);
} DioStory;

/* These return false when out of memory. The first is for a kind's loader; strings are borrowed. A 2D level
 * that starts again adds its waypoints again. */
bool dio_story_add_waypoint(DioWorld *world, DioWaypoint waypoint);
/* A kind tells of each entity of a breed that it makes, from the file or by `spawn`. `properties` is a table
 * or NULL, and is copied. */
bool dio_story_born(DioWorld *world, int32_t entity, size_t breed, const DioNode *properties);
/* It tells of every entity that goes, of a breed or not, for whatever reason. */
bool dio_story_gone(DioWorld *world, int32_t entity);
/* And it tells, before making them again, that all entities and waypoints are gone. */
bool dio_story_restart(DioWorld *world);

/* Says whether a script listens for an entity's "use" event, which waypoints.h emits. It ends when that goes.
 */
bool dio_story_set_usable(DioWorld *world, int32_t entity, bool usable);
DioWaypoint *dio_story_waypoint(const DioWorld *world, int32_t entity); /* NULL if it is none */
/* Sets the destination, unless the player is leaving already. */
void dio_story_leave_for(DioWorld *world, const char *leads_to);
DioReporter dio_story_reporter(DioWorld *world); /* into `problems` */

void dio_story_release(DioStory *story);

#endif
