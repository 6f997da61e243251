#include "base/batch.h"
#include "base/suggest.h"
#include "cli/cli.h"
#include "cli/starters.h"

#include <stdio.h>
#include <string.h>

static bool is_of(const DioStarter *starter, const char *kind) {
    return strcmp(starter->kind, kind) == 0;
}

/* A project's own name serves as a kind, too. NULL after a wrong call. */
static const DioStarter *choose_starter(const DioCall *call) {
    const char *kind = call->operands[0];
    const char *game = call->game.text;
    DioSuggestion suggestion = {.wanted = game};
    DioText games = {0};
    const DioStarter *starter = dio_starters;
    for (; starter->kind; starter++) {
        if (strcmp(starter->name, kind) == 0 ||
            (is_of(starter, kind) && (!game || strcmp(starter->name, game) == 0)))
            break;
        if (!is_of(starter, kind)) continue;
        dio_suggestion_offer(&suggestion, starter->name);
        dio_text_print(&games, "%s%s", games.length ? ", " : "", starter->name);
    }
    if (games.length && !starter->kind) {
        dio_wrong_call(call, suggestion.best, "unknown game \"%s\" (the games are: %s)", game,
                       dio_text_string(&games));
    } else if (!starter->kind && dio_kind_operand(call)) {
        dio_wrong_call(call, NULL, "the kind \"%s\" has no project to start from", kind);
    }
    dio_text_release(&games);
    return starter->kind ? starter : NULL;
}

static bool is_free(const char *path, DioDiagnostics *diagnostics) {
    if (!dio_path_exists(path)) return true;
    dio_error(&(DioReporter){.list = diagnostics, .file = path}, "exists", DIO_NO_SPAN,
              "it already exists, so nothing was written");
    return false;
}

static int create(const DioCall *call) {
    const DioStarter *starter = choose_starter(call);
    const char *folder = call->operands[1];
    if (!starter) return DIO_EXIT_WRONG_CALL;
    if (!*folder) return dio_wrong_call(call, NULL, "the folder's name is empty");
    const char *project = starter->name;
    const char *slash = dio_ends_with_ignoring_case(folder, "/") ? "" : "/";
    size_t length = strlen(project);
    DioText path = {0};
    DioBatch batch = {0};
    bool fine = true;
    for (int writing = 0; writing < 2; writing++)
        for (const DioEmbeddedFile *file = dio_starter_files; fine && file->path; file++) {
            if (strncmp(file->path, project, length) != 0 || file->path[length] != '/') continue;
            path.length = 0;
            dio_text_print(&path, "%s%s%s", folder, slash, file->path + length + 1);
            if (path.failed) break;
            fine = writing ? dio_batch_write(&batch, path.bytes, (DioBytes){file->bytes, file->size},
                                             call->diagnostics)
                           : is_free(path.bytes, call->diagnostics);
        }
    path.length = 0;
    dio_text_print(&path, "%s%s%s\n", folder, slash, starter->world);
    dio_batch_end(&batch, fine && !path.failed);
    if (!fine) dio_text_release(&path);
    return fine ? dio_print_result(call, &path) : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_new_command = {
    .name = "new",
    .operands = "KIND DIR",
    .summary = "Start a small working project, and print its world's path.",
    .example = "diorama new level2d my-game --game rpg",
    .fewest = 2,
    .most = 2,
    .run = create,
};
