/* A file is refused with an error, or else it loads, steps and draws. */
#include "targets.h"

#include "world/kind.h"
#include "world/recording.h"

#include <diorama/game.h>
#include <diorama/instances.h>
#include <math.h>
#include <string.h>

enum { STEPS = 8, MOST_INSTANCES = 3000, MOST_ATTEMPTS = 100000 };

static bool has_grown_enough(uint64_t attempts, void *user) {
    (void)user;
    return attempts > MOST_ATTEMPTS;
}

static DioWorld *load(const char *path) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load(
        path,
        DIO_LOAD_OPTIONS(.thread_count = 1, .max_instances = MOST_INSTANCES, .cancel = has_grown_enough),
        found);
    FUZZ_CHECK(!world == (dio_diagnostics_total(found, DIO_SEVERITY_ERROR) > 0));
    /* A failure that nothing explains is reported as this. */
    for (size_t i = 0; i < dio_diagnostics_count(found); i++)
        FUZZ_CHECK(strcmp(dio_diagnostics_get(found, i)->code, "out-of-memory") != 0);
    dio_diagnostics_destroy(found);
    return world;
}

static void step(DioWorld *world) {
    dio_world_step(world);
    const DioEntity *player = dio_world_player(world);
    FUZZ_CHECK(!player || isfinite(player->position[0] + player->position[1] + player->position[2]));
    for (size_t i = 0; dio_world_event(world, i); i++)
        FUZZ_CHECK(dio_world_entity(world, dio_world_event(world, i)->entity));
}

static void play(DioWorld *world, uint32_t hash) {
    for (uint32_t i = 0; i < STEPS; i++) {
        dio_world_set_action(world, dio_action_names[(hash + i * 7) % DIO_ACTION_COUNT], true);
        dio_world_set_action(world, i % 2 ? "use" : "forward", i % 4 < 2);
        step(world);
    }
    FUZZ_CHECK(dio_world_state(world));
}

static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight) {
    DioDrawList list = {0};
    dio_draw_begin(&list, 48, 32);
    world->kind->compose(world, camera, sight, &list);
    FUZZ_CHECK(dio_draw_end(&list));
    dio_draw_release(&list);
}

static void draw(Fuzzer *fuzzer, const DioWorld *world, uint32_t hash) {
    if (world->kind->draw || hash % fuzzer->opengl_every == 0) {
        DioDiagnostics *found = dio_diagnostics_create();
        bool drawn = dio_render(fuzzer->renderer, world, NULL, found) &&
                     dio_render_map(fuzzer->renderer, world, NULL, found);
        if (!drawn) fuzz_fail(dio_diagnostics_get(found, 0)->message, __FILE__, __LINE__);
        dio_diagnostics_destroy(found);
        return;
    }
    DioCamera camera = {.struct_size = sizeof camera};
    dio_world_camera(world, 0.5, &camera);
    compose(world, &camera, DIO_SIGHT_WINDOW);
    compose(world, NULL, DIO_SIGHT_MAP);
}

static const char *write_host(const Fuzzer *fuzzer, const FuzzForm *form, DioArena *arena) {
    return fuzzer_write(fuzzer, form->host_name, (DioBytes){(const uint8_t *)form->host, strlen(form->host)},
                        arena);
}

void fuzz_world(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input) {
    DioArena arena = {0};
    const char *path = fuzzer_write(fuzzer, form->name, input, &arena);
    DioWorld *world = load(form->host ? write_host(fuzzer, form, &arena) : path);
    if (world) {
        uint32_t hash = fuzz_hash(input);
        play(world, hash);
        draw(fuzzer, world, hash);
        if (hash % 8 == 1)
            dio_world_export(world, dio_path_join(&arena, fuzzer->folder.bytes, "out.json"), NULL);
    }
    dio_world_destroy(world);
    dio_arena_release(&arena);
}

/* Every change is applied, however late its step. */
void fuzz_recording(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input) {
    DioArena arena = {0};
    DioRecording recording = {0};
    DioWorld *world = load(write_host(fuzzer, form, &arena));
    FUZZ_CHECK(world);
    if (dio_recording_read(&recording, fuzzer_write(fuzzer, form->name, input, &arena), world, NULL)) {
        for (DioInputChange change; dio_recording_next(&recording, UINT64_MAX, &change); step(world))
            if (!change.parameter) dio_input_apply(&world->input, change);
        draw(fuzzer, world, 0);
    }
    dio_recording_release(&recording);
    dio_world_destroy(world);
    dio_arena_release(&arena);
}
