#include "cli/cli.h"
#include "document/json_writer.h"

static void write_entity(DioJson *json, const char *key, const DioEntity *entity) {
    dio_json_open_object(json, key);
    dio_json_string(json, "name", entity->name);
    dio_json_string(json, "category", entity->category);
    dio_json_numbers(json, "position", entity->position, 3);
    dio_json_string(json, "sector", entity->sector);
    dio_json_string(json, "state", entity->state);
    dio_json_number(json, "frame", entity->frame);
    dio_json_close_object(json);
}

static void write_story(DioJson *json, const DioSession *session) {
    const DioWorld *world = session->world;
    dio_json_string(json, "file", session->path);
    dio_json_string(json, "kind", dio_world_kind(world));
    dio_json_string(json, "caption", dio_world_caption(world));
    dio_json_string(json, "status", dio_world_status(world));
    dio_json_boolean(json, "ended", dio_world_ending(world) != NULL);
    dio_json_string(json, "ending", dio_world_ending(world) ? dio_world_ending(world) : "");
    dio_json_open_array(json, "visits");
    for (size_t i = 0; i < session->visits.count; i++) {
        const DioVisit *visit = &session->visits.items[i];
        dio_json_open_object(json, NULL);
        dio_json_number(json, "step", (double)visit->step);
        dio_json_string(json, "file", visit->path);
        dio_json_string(json, "kind", visit->kind);
        dio_json_string(json, "spot", visit->spot ? visit->spot : "");
        dio_json_close_object(json);
    }
    dio_json_close_array(json);
    const char *state = dio_world_state(session->world);
    if (state) dio_json_verbatim(json, "state", state);
    json->text->failed |= !state;
}

static int dump(const DioCall *call, const DioSession *session) {
    const DioWorld *world = session->world;
    DioText text = {0};
    DioJson json = dio_json_start(&text, false);
    dio_json_number(&json, "time", dio_world_time(world));
    if (dio_world_player(world)) write_entity(&json, "player", dio_world_player(world));
    dio_json_open_array(&json, "entities");
    for (size_t i = 0; dio_world_entity(world, i); i++) write_entity(&json, NULL, dio_world_entity(world, i));
    dio_json_close_array(&json);
    dio_json_open_array(&json, "events");
    for (size_t i = 0; i < session->events.count; i++) {
        const DioKeptEvent *event = &session->events.items[i];
        dio_json_open_object(&json, NULL);
        dio_json_number(&json, "step", (double)event->step);
        dio_json_string(&json, "entity", event->entity);
        dio_json_string(&json, "name", event->name);
        dio_json_close_object(&json);
    }
    dio_json_close_array(&json);
    write_story(&json, session);
    dio_json_finish(&json);
    return dio_print_result(call, &text);
}

static bool run_headless(const DioCall *call, DioSession *session) {
    const DioRecording *replay = &session->replay;
    uint64_t steps = (uint64_t)call->steps.numbers[0];
    if (!call->steps.text && replay->changes.count)
        steps = replay->changes.items[replay->changes.count - 1].step + 1;
    while (session->world->step < steps) {
        dio_session_step(session, call->diagnostics);
        dio_session_travel(session, call->diagnostics);
    }
    return true;
}

static int play(const DioCall *call) {
    if (call->headless.text && !call->steps.text && !call->input.text)
        return dio_wrong_call(call, NULL, "--headless needs --steps or --input");
    if (call->record.text && dio_is_same_file(call->record.text, call->operands[0]))
        return dio_wrong_call(call, NULL, "--record would overwrite the world itself");
    DioSession session = {call->operands[0], dio_load_options(call), .records = call->record.text,
                          .keeps_events = call->dump.text,
                          .saves_for_user = !call->headless.text && !call->saves.text};
    bool ready = dio_session_load(&session, call->diagnostics);
    if (call->input.text) ready &= dio_session_read_input(&session, call->input.text, call->diagnostics);
    bool played = ready && (call->headless.text ? run_headless : dio_run_in_window)(call, &session);
    if (session.out_of_memory) {
        dio_report_out_of_memory(&(DioReporter){.list = call->diagnostics, .file = call->operands[0]});
        played = false;
    }
    if (played && call->record.text)
        played = dio_recording_write(&session.recorded, call->record.text, call->diagnostics);
    int status = !played ? DIO_EXIT_BAD_INPUT : call->dump.text ? dump(call, &session) : DIO_EXIT_OK;
    if (dio_diagnostics_total(call->diagnostics, DIO_SEVERITY_ERROR)) status = DIO_EXIT_BAD_INPUT;
    dio_session_release(&session);
    return status;
}

const DioCommand dio_play_command = {
    .name = "play",
    .operands = "FILE",
    .summary = "Play a world in a window; it reloads when its files change.",
    .example = "diorama play freedoom1.wad --level E1M1",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_PLAY | DIO_OPTIONS_INPUT | DIO_OPTIONS_LENS,
    .run = play,
};
