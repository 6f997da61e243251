#include "export/export.h"
#include "api/kinds.h"
#include "cli/cli.h"

static int export(const DioCall *call) {
    const char *output = call->output.text;
    if (!output) return dio_wrong_call(call, NULL, "\"export\" needs -o OUT.glb, -o OUT.obj or -o OUT.json");
    if (!dio_is_export_path(output))
        return dio_wrong_call(call, NULL, "\"%s\" must end in .glb, .obj or .json, which chooses the format",
                              output);
    DioLoadOptions options = dio_load_options(call);
    DioWatch sources = {0};
    DioWorld *world = dio_load(call->operands[0], &options, &sources, call->diagnostics).world;
    bool written = world && dio_export(world, output, (DioExportOptions){&sources, options.thread_count},
                                       call->diagnostics);
    dio_world_destroy(world);
    dio_watch_release(&sources);
    return written ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_export_command = {
    .name = "export",
    .operands = "FILE",
    .summary = "Write a 3D world as .glb or .obj, or list its instances as .json.",
    .example = "diorama export island.html -o island.glb",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_OUTPUT,
    .run = export,
};
