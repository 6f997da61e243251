#include "api/pack/pack.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>

static void summarise(DioPacking *packing, const char *output, DioText *text) {
    dio_text_add_printable(text, output, strlen(output));
    dio_text_print(text, ": %zu file%s, %" PRIu64 " bytes, starting in ", packing->file_count,
                   packing->file_count == 1 ? "" : "s", packing->size);
    dio_text_add_printable(text, packing->start.path, strlen(packing->start.path));
    dio_text_print(text, "\n");
    dio_list_left_out(packing, output, text);
}

static int pack(const DioCall *call) {
    const char *output = call->output.text;
    if (!output || !*output) return dio_wrong_call(call, NULL, "\"pack\" needs -o OUT, such as game.diorama");
    DioLoadOptions options = dio_load_options(call);
    DioPacking packing = {0};
    DioText text = {0};
    bool packed = dio_pack(&packing, call->operands[0], &options, output, call->diagnostics);
    if (packed && !dio_is_same_file(output, "/dev/stdout")) summarise(&packing, output, &text);
    dio_packing_release(&packing);
    return packed ? dio_print_result(call, &text) : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_pack_command = {
    .name = "pack",
    .operands = "DIR",
    .summary = "Gather a game, from its folder or its first world, into one file that plays.",
    .example = "diorama pack my-game -o my-game.diorama",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_OUTPUT,
    .run = pack,
};
