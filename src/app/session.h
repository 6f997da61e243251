/* A world being played: its input, live or replayed, and reloading when its files change. Needs no window. */
#ifndef DIO_APP_SESSION_H
#define DIO_APP_SESSION_H

#include "api/kinds.h"
#include "world/recording.h"

/* An entity's number may later go to another, so this has its name. */
typedef struct DioKeptEvent {
    uint64_t step;
    const char *entity, *name;
} DioKeptEvent;

/* Fill in `path` and `options`, and zero the rest. */
typedef struct DioSession {
    const char *path;
    DioLoadOptions options;
    DioWorld *world; /* the last good one */
    DioWatch watch;
    DioRecording replay;
    DioRecording recorded;
    DIO_LIST(DioKeptEvent) events; /* of the present world, if they are kept */
    bool records, keeps_events;
    bool out_of_memory;
} DioSession;

/* Loads the file, or loads it again. On failure the world stays as it was. */
bool dio_session_load(DioSession *session, DioDiagnostics *diagnostics);
void dio_session_input(DioSession *session, DioInputChange change);
void dio_session_step(DioSession *session);
void dio_session_release(DioSession *session);

#endif
