/* From options to the library's calls. */
#include "base/suggest.h"
#include "cli/cli.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

DioLoadOptions dio_load_options(const DioCall *call) {
    return *DIO_LOAD_OPTIONS(.thread_count = (uint32_t)call->threads.numbers[0], .assets = call->assets.text,
                             .level = call->level.text, .base = call->base.text);
}

DioRendererOptions dio_renderer_options(const DioCall *call) {
    return *DIO_RENDERER_OPTIONS(.thread_count = (uint32_t)call->threads.numbers[0],
                                 .width = (uint32_t)call->size.numbers[0],
                                 .height = (uint32_t)call->size.numbers[1], .simd = getenv("DIORAMA_SIMD"));
}

const DioKind *dio_kind_operand(const DioCall *call) {
    DioSuggestion suggestion = {.wanted = call->operands[0]};
    DioText known = {0};
    const DioKind *const *kind = dio_kinds;
    for (; *kind && strcmp((*kind)->name, call->operands[0]) != 0; kind++) {
        dio_suggestion_offer(&suggestion, (*kind)->name);
        dio_text_print(&known, "%s%s", known.length ? ", " : "", (*kind)->name);
    }
    if (!*kind)
        dio_wrong_call(call, suggestion.best, "unknown kind \"%s\" (the kinds are: %s)", call->operands[0],
                       dio_text_string(&known));
    dio_text_release(&known);
    return *kind;
}

int dio_print_result(const DioCall *call, DioText *text) {
    bool failed = text->failed;
    if (failed) dio_report_out_of_memory(&(DioReporter){.list = call->diagnostics});
    if (!failed) fputs(dio_text_string(text), stdout);
    dio_text_release(text);
    return failed ? DIO_EXIT_BAD_INPUT : DIO_EXIT_OK;
}

double dio_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool dio_shot_prepare(DioShot *shot, const DioCall *call) {
    DioLoadOptions load = dio_load_options(call);
    double started = dio_seconds_now();
    *shot = (DioShot){.world = dio_world_load(call->operands[0], &load, call->diagnostics),
                      .camera.struct_size = sizeof(DioCamera)};
    shot->load_seconds = dio_seconds_now() - started;
    if (!shot->world) return false;
    for (long steps = lround(call->time.numbers[0] / shot->world->step_seconds); steps > 0; steps--)
        dio_world_step(shot->world);

    const double *given = call->camera.numbers;
    if (call->camera.text) {
        shot->camera =
            DIO_CAMERA(.position = {given[0], given[1], given[2]}, .yaw = given[3], .pitch = given[4]);
    } else {
        dio_world_camera(shot->world, 1, &shot->camera);
    }
    if (call->sector.text) shot->camera.sector = call->sector.text;
    if (call->fov.text) shot->camera.fov = call->fov.numbers[0];
    shot->camera.pixel_aspect = call->pixel_aspect.numbers[0];
    DioRendererOptions renderer = dio_renderer_options(call);
    shot->renderer = dio_renderer_create(&renderer, call->diagnostics);
    return shot->renderer != NULL;
}

const DioImage *dio_shot_draw(const DioShot *shot, const DioCall *call) {
    if (call->map.text)
        return dio_render_map(shot->renderer, shot->world, call->camera.text ? &shot->camera : NULL,
                              call->diagnostics);
    return dio_render(shot->renderer, shot->world, &shot->camera, call->diagnostics);
}

void dio_shot_release(DioShot *shot) {
    dio_renderer_destroy(shot->renderer);
    dio_world_destroy(shot->world);
}
