/* The editor's window: a desk, with its panes, its panel and its bars. */
#ifndef DIO_APP_EDITOR_SHELL_H
#define DIO_APP_EDITOR_SHELL_H

#include "app/screen.h"
#include "app/session.h"

typedef struct DioShell DioShell;

typedef enum DioShellEnd { DIO_SHELL_GOES_ON, DIO_SHELL_PLAYS, DIO_SHELL_QUITS, DIO_SHELL_FAILS } DioShellEnd;

/* Opens the session's file, and shows nothing yet. If the session has a world, leaving the editor goes back
 * to play. NULL on failure, which is reported. */
DioShell *dio_shell_create(DioSession *session, DioDiagnostics *diagnostics);
/* Between runs: opens the file that the player has gone on to. False on failure, which is reported. */
bool dio_shell_follow(DioShell *shell, DioDiagnostics *diagnostics);
/* Takes over the screen. Before it ends in play, the session has loaded what was saved. It may run again,
 * with the history and the view that it had. */
DioShellEnd dio_shell_run(DioShell *shell, DioScreen *screen);
void dio_shell_destroy(DioShell *shell); /* accepts NULL */

#endif
