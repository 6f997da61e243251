#include "app/session.h"

#include <stdlib.h>

bool dio_session_load(DioSession *session, DioDiagnostics *diagnostics) {
    dio_watch_release(&session->watch);
    DioWorld *world = dio_load(session->path, &session->options, &session->watch, diagnostics).world;
    if (!world) return false;
    DioWorld *before = session->world;
    if (before) {
        world->step = before->step;
        world->input = before->input;
        if (world->kind == before->kind) world->kind->resume(world, before);
    }
    dio_world_destroy(before);
    session->world = world;
    session->events.count = 0; /* they name the old world's entities */
    return true;
}

void dio_session_input(DioSession *session, DioInputChange change) {
    change.step = session->world->step;
    if (change.parameter) {
        dio_world_set_parameter(session->world, change.parameter, change.value);
    } else {
        dio_input_apply(&session->world->input, change);
    }
    if (session->records) session->out_of_memory |= !DIO_APPEND(session->recorded.changes, change);
}

void dio_session_step(DioSession *session) {
    DioWorld *world = session->world;
    for (DioInputChange change; dio_recording_next(&session->replay, world->step, &change);)
        dio_session_input(session, change);
    dio_world_step(world);
    for (size_t i = 0; session->keeps_events && i < world->events.count; i++) {
        const DioEvent *event = &world->events.items[i];
        session->out_of_memory |=
            !DIO_APPEND(session->events,
                        (DioKeptEvent){event->step, world->entities.items[event->entity].name, event->name});
    }
}

void dio_session_release(DioSession *session) {
    dio_world_destroy(session->world);
    dio_watch_release(&session->watch);
    dio_recording_release(&session->replay);
    dio_recording_release(&session->recorded);
    free(session->events.items);
}
