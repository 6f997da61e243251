/* From options to the library's calls. */
#include "app/messages.h"
#include "app/window.h"
#include "base/suggest.h"
#include "cli/cli.h"

#include <diorama/opengl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

DioLoadOptions dio_load_options(const DioCall *call) {
    /* A double would lose a long seed's last digits. */
    bool digits = call->seed.text && !call->seed.text[strspn(call->seed.text, "0123456789")];
    uint64_t seed =
        digits ? strtoull(call->seed.text, NULL, 10) : (uint64_t)fmod(call->seed.numbers[0], 0x1p64);
    return *DIO_LOAD_OPTIONS(.thread_count = (uint32_t)call->threads.numbers[0], .assets = call->assets.text,
                             .level = call->level.text, .base = call->base.text, .game = call->game.text,
                             .seed = seed, .simd = getenv("DIORAMA_SIMD"),
                             .max_instances = (uint64_t)call->max_instances.numbers[0],
                             .flags = (call->seed.text ? DIO_LOAD_SEEDED : 0) |
                                      (call->why.text ? DIO_LOAD_TRAILS : 0) |
                                      (call->no_script.text ? DIO_LOAD_UNSCRIPTED : 0),
                             .defines = call->defines, .sun = call->sun.text ? call->sun.numbers : NULL,
                             .cancel = dio_show_growth, .user = call->growth, .spot = call->spot.text,
                             .saves = call->saves.text);
}

DioRendererOptions dio_renderer_options(const DioCall *call) {
    DioRendererOptions options =
        *DIO_RENDERER_OPTIONS(.thread_count = (uint32_t)call->threads.numbers[0],
                              .width = (uint32_t)call->size.numbers[0],
                              .height = (uint32_t)call->size.numbers[1], .simd = getenv("DIORAMA_SIMD"));
#ifdef DIO_HAS_OPENGL
    options.backend = dio_opengl();
#endif
    return options;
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

bool dio_run_in_window(const DioCall *call, DioSession *session) {
    dio_print_diagnostics(stderr, call->diagnostics);
    dio_diagnostics_clear(call->diagnostics);
#ifdef DIO_HAS_WINDOW
    DioWindowOptions options = {dio_renderer_options(call), call->fov.numbers[0],
                                call->pixel_aspect.numbers[0],
                                call->steps.text ? (uint64_t)call->steps.numbers[0] : UINT64_MAX};
    return dio_window_run(session, &options, call->diagnostics);
#else
    DioReporter reporter = {.list = call->diagnostics};
    dio_error(&reporter, "no-window", DIO_NO_SPAN, "this build has no window");
    dio_set_fix(&reporter, "install libsdl2-dev%s and libsdl2-mixer-dev, and build with -DDIORAMA_WINDOW=ON",
                session->world ? "" : ", libimgui-dev");
    return false;
#endif
}

double dio_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
