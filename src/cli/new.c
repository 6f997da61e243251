#include "cli/cli.h"
#include "cli/starters.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_free(const char *path, DioDiagnostics *diagnostics) {
    struct stat status;
    if (lstat(path, &status) != 0) return true;
    dio_error(&(DioReporter){.list = diagnostics, .file = path}, "exists", DIO_NO_SPAN,
              "it already exists, so nothing was written");
    return false;
}

static int create(const DioCall *call) {
    const DioKind *kind = dio_kind_operand(call);
    const char *folder = call->operands[1];
    if (!kind) return DIO_EXIT_WRONG_CALL;
    if (!*folder) return dio_wrong_call(call, NULL, "the folder's name is empty");
    DioText path = {0};
    DioText world = {0};
    bool fine = true;
    for (int writing = 0; writing < 2; writing++)
        for (const DioStarterFile *file = dio_starter_files; fine && file->kind; file++) {
            if (strcmp(file->kind, kind->name) != 0) continue;
            path.length = 0;
            dio_text_print(&path, "%s%s%s", folder, dio_ends_with_ignoring_case(folder, "/") ? "" : "/",
                           file->path);
            world.failed |= path.failed;
            if (path.failed) break;
            fine = writing ? dio_make_folders_for(path.bytes, call->diagnostics) &&
                                 dio_file_replace(path.bytes, file->bytes, file->size, call->diagnostics)
                           : is_free(path.bytes, call->diagnostics);
            if (fine && writing && !strchr(file->path, '/')) dio_text_print(&world, "%s\n", path.bytes);
        }
    dio_text_release(&path);
    if (!fine) dio_text_release(&world);
    return fine ? dio_print_result(call, &world) : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_new_command = {
    .name = "new",
    .operands = "KIND DIR",
    .summary = "Start a small working project, and print its world's path.",
    .example = "diorama new sector my-level",
    .fewest = 2,
    .most = 2,
    .run = create,
};
