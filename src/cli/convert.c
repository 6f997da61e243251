#include "cli/cli.h"

static int convert(const DioCall *call) {
    if (!call->output.text || !*call->output.text)
        return dio_wrong_call(call, NULL, "\"convert\" needs -o OUT, a file or a folder");
    DioLoadOptions options = dio_load_options(call);
    DioText written = {0};
    if (dio_convert(call->operands[0], &options, call->output.text, &written, call->diagnostics))
        return dio_print_result(call, &written);
    dio_text_release(&written);
    return DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_convert_command = {
    .name = "convert",
    .operands = "FILE",
    .summary = "Write another tool's map or sheet as text of ours, with its images, and print its path.",
    .example = "diorama convert freedoom1.wad --level E1M1 -o e1m1/level.toml",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_OUTPUT,
    .run = convert,
};
