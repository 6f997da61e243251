/* The editor's loop. It sleeps until there is input, and draws only when something has changed. */
#include "app/editor/inside.h"

#include <signal.h>
#include <stdlib.h>

enum { IDLE_WAIT = 200, FRAME_WAIT = 16 }; /* milliseconds */

DioShell *dio_shell_create(DioSession *session, DioDiagnostics *diagnostics) {
    DioDesk *desk = dio_shell_open_desk(session->path, &session->options, session->world, diagnostics);
    if (!desk) return NULL;
    DioShell *shell = malloc(sizeof *shell);
    if (!shell) {
        dio_report_out_of_memory(&(DioReporter){.list = diagnostics});
        dio_desk_close(desk);
        return NULL;
    }
    *shell = (DioShell){session,
                        session->options,
                        desk,
                        .returns_to_play = session->world != NULL,
                        .layout = {.plan_share = 0.55F},
                        .report_path = getenv("DIORAMA_EDITOR_REPORT")};
    shell->options.level = shell->options.game = shell->options.spot = NULL;
    shell->options.defines = NULL;
    shell->options.sun = NULL;
    return shell;
}

void dio_shell_destroy(DioShell *shell) {
    if (!shell) return;
    dio_desk_close(shell->desk);
    dio_text_release(&shell->answer);
    dio_text_release(&shell->other_path);
    dio_text_release(&shell->save_path);
    dio_text_release(&shell->alert);
    free(shell);
}

static void set_cursor(const DioShell *shell) {
    SDL_Cursor *cursor = shell->cursors[dio_shell_divider(shell) ? 2 : dio_ui_points_at_text(shell->ui)];
    if (cursor && cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
}

static void draw(DioShell *shell) {
    if (dio_shell_pass(shell)) dio_shell_settle(shell);
    dio_shell_paint_panes(shell);
    dio_shell_pass(shell); /* with the panes' notes, and a tooltip's size */
    dio_shell_show_panes(shell);
    dio_ui_draw(shell->ui);
    SDL_GL_SwapWindow(shell->screen->window);
    dio_shell_set_title(shell);
    set_cursor(shell);
    shell->frame_is_due = false;
    shell->frames++;
    if (shell->report_path) dio_shell_report(shell);
}

static void take_events(DioShell *shell, uint32_t ticked_at) {
    bool moves = shell->desk->editor->scene == DIO_SCENE_LIVE || dio_desk_is_flying(shell->desk);
    int wait = (moves ? FRAME_WAIT : IDLE_WAIT) - (int)(SDL_GetTicks() - ticked_at);
    SDL_WaitEventTimeout(NULL, SDL_max(wait, 0));
    /* Those after the key that ends it are left for the game. */
    for (SDL_Event event; !shell->end && SDL_PollEvent(&event);) dio_shell_handle(shell, &event);
    dio_shell_follow_pointer(shell);
}

static void loop(DioShell *shell) {
    uint32_t ticked_at = SDL_GetTicks();
    while (!shell->end) {
        uint32_t now = SDL_GetTicks();
        dio_desk_tick(shell->desk, (now - ticked_at) / 1000.0, dio_shell_take_flight(shell));
        ticked_at = now;
        dio_shell_raise_dialogs(shell);
        dio_shell_notice_changes(shell);
        if (dio_shell_measure(shell) != shell->scale && !dio_shell_start_ui(shell)) return;
        if (shell->frame_is_due) draw(shell);
        take_events(shell, ticked_at);
    }
}

DioShellEnd dio_shell_run(DioShell *shell, DioScreen *screen) {
    static const SDL_SystemCursor cursors[] = {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_IBEAM,
                                               SDL_SYSTEM_CURSOR_SIZEWE};
    if (!dio_screen_suit(screen, true)) return DIO_SHELL_FAILS;
    const DioSession *session = shell->session;
    shell->has_other_file = session->world && !dio_is_same_file(session->path, shell->desk->path);
    shell->screen = screen;
    shell->end = DIO_SHELL_GOES_ON;
    dio_shell_measure(shell);
    dio_shell_start_input(shell);
    for (size_t i = 0; i < DIO_COUNT(cursors); i++) shell->cursors[i] = SDL_CreateSystemCursor(cursors[i]);
    /* It stays on, since what is typed may be on its way before a field has opened. */
    SDL_StartTextInput();
    /* Nobody is there to answer a question when the system ends it. Edits are offered again, as after a
     * crash. */
    struct sigaction before;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = SIG_DFL}, &before);
    if (dio_shell_start_ui(shell)) loop(shell);
    sigaction(SIGTERM, &before, NULL);
    SDL_StopTextInput();
    dio_shell_stop_ui(shell);
    for (size_t i = 0; i < DIO_COUNT(cursors); i++) SDL_FreeCursor(shell->cursors[i]);
    return shell->end ? shell->end : DIO_SHELL_FAILS;
}
