/* Opening and saving, and what follows a save. */
#include "app/editor/inside.h"

#include <unistd.h>

DioDesk *dio_shell_open_desk(const char *path, const DioLoadOptions *options, const DioWorld *played,
                             DioDiagnostics *diagnostics) {
    const DioKind *kind = played ? played->kind : dio_kind_at(path, diagnostics);
    if (kind && !kind->editor)
        dio_error(&(DioReporter){.list = diagnostics, .file = path}, "unsupported", DIO_NO_SPAN,
                  "this kind of file has no editor");
    return kind && kind->editor ? dio_desk_open_in(&dio_engine, kind, path, options, played, diagnostics)
                                : NULL;
}

void dio_shell_alert(DioShell *shell, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_text_release(&shell->alert);
    dio_text_vprint(&shell->alert, format, arguments);
    va_end(arguments);
    shell->frame_is_due = true;
}

static void alert_of(DioShell *shell, const char *what, const DioDiagnostics *found) {
    const DioDiagnostic *error = NULL;
    for (size_t i = 0; found && !error && i < dio_diagnostics_count(found); i++)
        if (dio_diagnostics_get(found, i)->severity == DIO_SEVERITY_ERROR)
            error = dio_diagnostics_get(found, i);
    dio_shell_alert(shell, "%s.\n", what);
    if (error && error->line) dio_text_print(&shell->alert, "Line %u: ", error->line);
    dio_text_print(&shell->alert, "%s", error ? error->message : "out of memory");
    if (error && *error->fix) dio_text_print(&shell->alert, "\nFix: %s", error->fix);
}

static void start_play(DioShell *shell, DioDiagnostics *found) {
    DioSession *session = shell->session;
    session->path = shell->desk->path;
    session->options = shell->desk->options;
    /* The player of another file is not carried over. */
    DioWorld *other = shell->has_other_file ? session->world : NULL;
    if (other) session->world = NULL;
    if (dio_session_load(session, found)) {
        dio_world_destroy(other);
        shell->has_other_file = false;
        shell->end = DIO_SHELL_PLAYS;
        return;
    }
    if (other) session->world = other;
    alert_of(shell, "It is saved, but cannot be played yet", found);
}

static void take_desk(DioShell *shell, DioDesk *desk) {
    dio_desk_close(shell->desk);
    shell->desk = desk;
    shell->input.buttons = 0;
}

static void open_other(DioShell *shell, DioDiagnostics *found) {
    DioDesk *desk = dio_shell_open_desk(dio_text_string(&shell->other_path), &shell->options, NULL, found);
    if (!desk) {
        alert_of(shell, "That file cannot be opened", found);
        return;
    }
    take_desk(shell, desk);
    shell->has_other_file = true;
    dio_shell_release_pictures(shell);
}

bool dio_shell_follow(DioShell *shell, DioDiagnostics *diagnostics) {
    const DioSession *session = shell->session;
    if (dio_is_same_file(session->path, shell->desk->path)) return true;
    DioDesk *desk = dio_shell_open_desk(session->path, &session->options, session->world, diagnostics);
    if (desk) take_desk(shell, desk);
    return desk != NULL;
}

void dio_shell_go_on(DioShell *shell) {
    DioDiagnostics *found = dio_diagnostics_create();
    if (shell->sequel == DIO_THEN_QUIT) shell->end = DIO_SHELL_QUITS;
    if (shell->sequel == DIO_THEN_PLAY) start_play(shell, found);
    if (shell->sequel == DIO_THEN_OPEN) open_other(shell, found);
    dio_diagnostics_destroy(found);
    dio_shell_touch(shell);
}

void dio_shell_save(DioShell *shell, bool overwrite) {
    const char *path = shell->save_path.length ? shell->save_path.bytes : NULL;
    DioSaving saving =
        shell->save_path.failed ? DIO_SAVE_FAILED : dio_desk_save(shell->desk, path, overwrite);
    if (saving == DIO_SAVED) dio_shell_go_on(shell);
    if (saving == DIO_SAVE_CONFLICT) dio_shell_ask(shell, DIO_DIALOG_CONFLICT);
    if (saving == DIO_SAVE_FAILED)
        dio_shell_alert(shell, "%s\nYour edits are still here.", dio_desk_message(shell->desk));
}

void dio_shell_save_then(DioShell *shell, DioSequel sequel) {
    DioDesk *desk = shell->desk;
    shell->sequel = sequel;
    dio_text_release(&shell->save_path);
    if (sequel != DIO_THEN_STAY) dio_desk_take_tool(desk, 0); /* which finishes what it was drawing */
    if (sequel == DIO_THEN_STAY || dio_desk_has_edits(desk) || access(desk->path, F_OK) != 0) {
        dio_shell_save(shell, false);
    } else {
        dio_shell_go_on(shell);
    }
}

void dio_shell_ask_then(DioShell *shell, DioSequel sequel) {
    if (shell->dialog == DIO_DIALOG_PROMPT) dio_shell_answer_key(shell, DIO_KEY_ENTER);
    dio_shell_leave_field(shell);
    dio_desk_take_tool(shell->desk, 0);
    shell->sequel = sequel;
    if (dio_desk_has_edits(shell->desk)) {
        dio_shell_ask(shell, DIO_DIALOG_UNSAVED);
    } else {
        dio_shell_go_on(shell);
    }
}

void dio_shell_open(DioShell *shell, const char *path) {
    dio_text_release(&shell->other_path);
    dio_text_print(&shell->other_path, "%s", path);
    if (dio_is_same_file(path, shell->desk->path)) {
        dio_desk_say(shell->desk, "That file is open already");
    } else {
        dio_shell_ask_then(shell, DIO_THEN_OPEN);
    }
}
