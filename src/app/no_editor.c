/* Stands in for the editor in a build that has none. */
#include "app/editor/shell.h"

DioShell *dio_shell_create(DioSession *session, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = session->path};
    dio_error(&reporter, "no-editor", DIO_NO_SPAN, "this build has no editor");
    dio_set_fix(&reporter, "install libimgui-dev, and build with -DDIORAMA_EDITOR=ON");
    return NULL;
}

bool dio_shell_follow(DioShell *shell, DioDiagnostics *diagnostics) {
    (void)shell, (void)diagnostics;
    return false;
}

DioShellEnd dio_shell_run(DioShell *shell, DioScreen *screen) {
    (void)shell, (void)screen;
    return DIO_SHELL_FAILS;
}

void dio_shell_destroy(DioShell *shell) {
    (void)shell;
}
