/* The bar at the bottom, and the title. */
#include "app/editor/inside.h"

#include <math.h>

static const float LINE = 22, MARGIN = 10;

float dio_shell_status_height(const DioShell *shell) {
    return LINE * (shell->layout.hides_hints ? 2.0F : 3.0F) + 4;
}

static void describe_view(const DioShell *shell, DioText *text) {
    const DioDesk *desk = shell->desk;
    if (shell->input.in_pane && desk->pointer.pane == DIO_PANE_PLAN && desk->editor->has_plan) {
        int decimals = (int)dio_clamp(ceil(log10(desk->plan.zoom)), 0, 6);
        dio_text_print(text, "%.*f, %.*f     ", decimals, desk->pointer.at.x, decimals, desk->pointer.at.y);
    }
    if (desk->editor->has_plan || desk->editor->drop)
        dio_text_print(text, "Cell %g     Snap %s", desk->cell, desk->snaps ? "on" : "off");
}

/* A long path loses its start, and not the file's name. */
static void write_file(DioShell *shell, DioUiBox box) {
    const char *state = dio_desk_has_edits(shell->desk) ? "  ● unsaved" : "";
    float room = box.width - dio_ui_text_width(shell->ui, state);
    DioText shown = {0};
    dio_text_print(&shown, "%s", shell->desk->path);
    for (const char *rest = shell->desk->path; dio_ui_text_width(shell->ui, dio_text_string(&shown)) > room &&
                                               *rest && (rest = strchr(rest + 1, '/'));) {
        shown.length = 0;
        dio_text_print(&shown, "...%s", rest);
    }
    float width = fminf(dio_ui_text_width(shell->ui, dio_text_string(&shown)), room);
    dio_ui_write(shell->ui, (DioUiBox){box.x, box.y, width, box.height}, dio_text_string(&shown),
                 DIO_UI_FAINT);
    dio_ui_write(shell->ui, (DioUiBox){box.x + width, box.y, box.width, box.height}, state, DIO_UI_WARNING);
    dio_text_release(&shown);
}

void dio_shell_write_status(DioShell *shell) {
    DioUi *ui = shell->ui;
    DioUiBox bar = shell->layout.status;
    DioUiBox line = {MARGIN, bar.y + 3, bar.width - 2 * MARGIN, LINE};
    dio_ui_fill(ui, (DioUiBox){bar.x, bar.y + 1, bar.width, bar.height - LINE - 2}, DIO_UI_BAR);
    DioText text = {0};
    const char *message = dio_desk_message(shell->desk);
    if (!*message) dio_desk_describe(shell->desk, &text);
    dio_ui_write(ui, line, *message ? message : dio_text_string(&text),
                 *message ? DIO_UI_WARNING : DIO_UI_TEXT);
    dio_text_release(&text);
    if (!shell->layout.hides_hints) {
        line.y += LINE;
        dio_shell_write_hints(shell, line);
    }
    line.y += LINE + 1;
    describe_view(shell, &text);
    float width = dio_ui_text_width(ui, dio_text_string(&text));
    dio_ui_write(ui, (DioUiBox){line.x + line.width - width, line.y, width, LINE}, dio_text_string(&text),
                 DIO_UI_FAINT);
    dio_text_release(&text);
    line.width -= width + 2 * MARGIN;
    write_file(shell, line);
}

void dio_shell_set_title(DioShell *shell) {
    DioText title = {0};
    dio_text_add_printable(&title, shell->desk->path, strlen(shell->desk->path));
    dio_text_print(&title, "%s - Diorama editor", dio_desk_has_edits(shell->desk) ? " (unsaved)" : "");
    if (strcmp(SDL_GetWindowTitle(shell->screen->window), dio_text_string(&title)) != 0)
        SDL_SetWindowTitle(shell->screen->window, dio_text_string(&title));
    dio_text_release(&title);
}
