#include "app/session.h"

#include "edit/paths.h"
#include "world/story.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_GAME_NAME = 40 };

/* One copy of each, however often it is asked for. NULL stays NULL. */
static const char *kept(DioSession *session, const char *text) {
    if (!text) return NULL;
    int32_t index = dio_names_find(&session->known, text);
    if (index != DIO_NONE) return session->strings.items[index];
    const char *copy = dio_arena_string(&session->arena, text, strlen(text));
    bool is_kept = copy && DIO_APPEND(session->strings, copy) &&
                   dio_names_set(&session->known, copy, (int32_t)session->strings.count - 1);
    session->out_of_memory |= !is_kept;
    return is_kept ? copy : "";
}

/* A game is known by its first file: by the name, for people, and by a hash of the full path, so that no
 * other game can claim its progress. NULL if the user has no data folder. */
static const char *users_folder_for(DioSession *session) {
    const char *data = getenv("XDG_DATA_HOME");
    bool is_given = data && *data == '/';
    if (!is_given) data = getenv("HOME");
    const char *full = dio_full_path(&session->arena, session->path);
    const char *stem = full ? dio_path_stem(&session->arena, full) : NULL;
    if (!data || !*data || !stem) return NULL;
    char name[LONGEST_GAME_NAME + 1] = "";
    for (size_t length = 0; *stem && length < LONGEST_GAME_NAME; stem++)
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", dio_lower(*stem))) name[length++] = *stem;
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (; *full; full++) hash = (hash ^ (uint8_t)*full) * 0x100000001B3U;
    return dio_arena_print(&session->arena, "%s%s/diorama/%s-%016" PRIx64, data,
                           is_given ? "" : "/.local/share", *name ? name : "game", hash);
}

static void note_visit(DioSession *session) {
    const DioWorld *world = session->world;
    DioVisit visit = {world->step, session->path, world->kind->name, session->options.spot};
    session->out_of_memory |= !DIO_APPEND(session->visits, visit);
    session->options.spot = NULL; /* it is the editor's start too, and may be renamed */
}

bool dio_session_load(DioSession *session, DioDiagnostics *diagnostics) {
    dio_watch_release(&session->watch);
    DioWorld *before = session->world;
    DioAddress address = {session->path, session->options};
    if (session->saves_for_user)
        address.options.saves = before ? session->first_options.saves : users_folder_for(session);
    DioWorld *world = before ? dio_reload(before, address, &session->watch, diagnostics)
                             : dio_load(address.path, &address.options, &session->watch, diagnostics).world;
    if (!world) return false;
    dio_world_destroy(before);
    session->world = world;
    session->path = kept(session, session->path);
    if (before) return true;
    session->first_options = address.options;
    if (session->saves_for_user && !address.options.saves && world->story->script)
        dio_warning(&(DioReporter){.list = diagnostics}, "no-saves", DIO_NO_SPAN,
                    "progress lasts only while the game runs: neither XDG_DATA_HOME nor HOME is set");
    note_visit(session);
    return true;
}

bool dio_session_read_input(DioSession *session, const char *path, DioDiagnostics *diagnostics) {
    DioWorld *world = session->world;
    bool has_doors = world && dio_next_doorway(world, &(size_t){0}, &(DioDoorway){0});
    /* A parameter may be a later world's. */
    return dio_recording_read(&session->replay, path, has_doors ? NULL : world, diagnostics);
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

void dio_session_step(DioSession *session, DioDiagnostics *diagnostics) {
    DioWorld *world = session->world;
    for (DioInputChange change; dio_recording_next(&session->replay, world->step, &change);)
        dio_session_input(session, change);
    dio_world_step(world);
    for (size_t i = 0; session->keeps_events && i < world->events.count; i++) {
        const DioEvent *event = &world->events.items[i];
        DioKeptEvent copy = {event->step, kept(session, world->entities.items[event->entity].name),
                             kept(session, event->name)};
        session->out_of_memory |= !DIO_APPEND(session->events, copy);
    }
    dio_world_take_problems(world, diagnostics);
}

bool dio_session_travel(DioSession *session, DioDiagnostics *diagnostics) {
    DioFinder finder = {0};
    DioWatch watch = {0};
    DioAddress to;
    DioWorld *next = dio_travel(session->world, &session->first_options, &finder, &to, &watch, diagnostics);
    if (next) {
        session->path = kept(session, to.path);
        session->options = to.options;
        session->options.level = kept(session, to.options.level);
        session->options.spot = kept(session, to.options.spot);
        dio_world_destroy(session->world);
        session->world = next;
        note_visit(session);
    }
    dio_watch_release(next ? &session->watch : &watch);
    if (next) session->watch = watch;
    dio_finder_release(&finder);
    return next != NULL;
}

void dio_session_release(DioSession *session) {
    dio_world_destroy(session->world);
    dio_watch_release(&session->watch);
    dio_recording_release(&session->replay);
    dio_recording_release(&session->recorded);
    free(session->events.items);
    free(session->visits.items);
    free(session->strings.items);
    dio_names_release(&session->known);
    dio_arena_release(&session->arena);
}
