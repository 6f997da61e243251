#include "cli/cli.h"

static int edit(const DioCall *call) {
    DioSession session = {call->operands[0], dio_load_options(call), .saves_for_user = true};
    bool edited = dio_run_in_window(call, &session);
    dio_session_release(&session);
    return edited ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_edit_command = {
    .name = "edit",
    .operands = "FILE",
    .summary = "Edit a world in a window; a new name starts a new one.",
    .example = "diorama edit my-level/level.toml",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_LENS,
    .run = edit,
};
