/* A game being played: its input, live or replayed, going through doors, and reloading when its files change.
 * Needs no window. */
#ifndef DIO_APP_SESSION_H
#define DIO_APP_SESSION_H

#include "api/game.h"
#include "api/kinds.h"
#include "world/recording.h"

/* An entity's number may later go to another, so this has its name. */
typedef struct DioKeptEvent {
    uint64_t step;
    const char *entity, *name;
} DioKeptEvent;

typedef struct DioVisit {
    uint64_t step; /* its first */
    const char *path, *kind;
    const char *spot; /* may be NULL */
} DioVisit;

/* Fill in `path` and `options`, and zero the rest. Those two follow the player from world to world. */
typedef struct DioSession {
    const char *path;
    DioLoadOptions options;
    DioWorld *world;              /* the last good one */
    DioLoadOptions first_options; /* that the game began with */
    DioWatch watch;
    DioRecording replay;
    DioRecording recorded;
    DIO_LIST(DioKeptEvent) events;
    DIO_LIST(DioVisit) visits;
    bool records, keeps_events;
    bool saves_for_user; /* progress goes to the user's data folder, whatever the options say */
    bool out_of_memory;
    DioArena arena; /* for strings that outlast a world */
    DioNames known;
    DIO_LIST(const char *) strings;
} DioSession;

/* Begins a game, or loads its world again. On failure the world stays as it was. */
bool dio_session_load(DioSession *session, DioDiagnostics *diagnostics);
/* Reads input to replay. False on failure, which is reported. */
bool dio_session_read_input(DioSession *session, const char *path, DioDiagnostics *diagnostics);
void dio_session_input(DioSession *session, DioInputChange change);
/* A step, and then the door that it took, if any. Both report the problems of play. The second says whether
 * there is a new world. */
void dio_session_step(DioSession *session, DioDiagnostics *diagnostics);
bool dio_session_travel(DioSession *session, DioDiagnostics *diagnostics);
void dio_session_release(DioSession *session);

#endif
