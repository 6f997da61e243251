/* Where everything is, and a pass over it. */
#include "app/editor/inside.h"

#include <math.h>

static const float DIVIDER = 3, NARROWEST_PANEL = 220, USUAL_PANEL = 340, MARGIN = 12, NOTE_HEIGHT = 26;
static const DioColor ALERT_GROUND = DIO_RGBA(120, 32, 32, 255), NOTE_GROUND = DIO_RGBA(96, 72, 8, 235);

static void place_panes(DioShell *shell) {
    DioShellLayout *layout = &shell->layout;
    DioDesk *desk = shell->desk;
    DioUiBox stage = layout->stage;
    DioUiBox *plan = &layout->panes[DIO_PANE_PLAN];
    DioUiBox *scene = &layout->panes[DIO_PANE_SCENE];
    *plan = desk->editor->has_plan ? stage : (DioUiBox){0};
    *scene = desk->editor->scene ? stage : (DioUiBox){0};
    layout->dividers[DIO_DIVIDER_PANES] = (DioUiBox){0};
    if (desk->editor->has_plan && desk->editor->scene) {
        plan->width = ceilf(stage.width * (float)dio_clamp(layout->plan_share, 0.1, 0.9));
        scene->x = plan->width + DIVIDER;
        scene->width = fmaxf(stage.width - scene->x, 1);
        layout->dividers[DIO_DIVIDER_PANES] = (DioUiBox){plan->width, stage.y, DIVIDER, stage.height};
    }
    for (DioPane pane = 0; pane < DIO_PANE_COUNT; pane++) {
        DioVec2 size = {layout->panes[pane].width, layout->panes[pane].height};
        if (size.x == 0 || (size.x == desk->pane_sizes[pane].x && size.y == desk->pane_sizes[pane].y))
            continue;
        dio_desk_resize(desk, pane, size);
        dio_shell_touch(shell);
    }
}

/* Problems go under the panel, so that the panes keep their size as they come and go. */
static void place_all(DioShell *shell) {
    DioShellLayout *layout = &shell->layout;
    float width = floorf(shell->input.ui.width);
    float top = layout->toolbar_height;
    float height = fmaxf(floorf(shell->input.ui.height - dio_shell_status_height(shell) - top), 1);
    float wanted = layout->panel_width != 0 ? layout->panel_width : fminf(USUAL_PANEL, width * 0.38F);
    float panel = floorf(fminf(fmaxf(wanted, NARROWEST_PANEL), width * 0.6F));
    float problems =
        dio_diagnostics_count(shell->desk->problems) ? floorf(fminf(layout->problems_height, height / 3)) : 0;
    layout->stage = (DioUiBox){0, top, fmaxf(width - panel - DIVIDER, 1), height};
    layout->dividers[DIO_DIVIDER_PANEL] = (DioUiBox){layout->stage.width, top, DIVIDER, height};
    layout->panel = (DioUiBox){width - panel, top, panel, height - problems};
    layout->problems = (DioUiBox){width - panel, top + height - problems, panel, problems};
    layout->status = (DioUiBox){0, top + height, width + 1, dio_shell_status_height(shell) + 1};
    place_panes(shell);
}

static void list_problems(DioShell *shell, const DioWidgets *widgets) {
    const DioDiagnostics *problems = shell->desk->problems;
    size_t errors = dio_diagnostics_total(problems, DIO_SEVERITY_ERROR);
    size_t warnings = dio_diagnostics_total(problems, DIO_SEVERITY_WARNING);
    DioText text = {0};
    dio_text_print(&text, "%zu error%s, %zu warning%s", errors, errors == 1 ? "" : "s", warnings,
                   warnings == 1 ? "" : "s");
    widgets->text(shell->ui, dio_text_string(&text), DIO_UI_FAINT);
    const DioDiagnostic *clicked = NULL;
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++) {
        const DioDiagnostic *problem = dio_diagnostics_get(problems, i);
        const char *slash = strrchr(problem->file, '/');
        text.length = 0;
        if (*problem->file && strcmp(problem->file, shell->desk->path) != 0)
            dio_text_print(&text, "%s: ", slash ? slash + 1 : problem->file);
        if (problem->line) dio_text_print(&text, "Line %u: ", problem->line);
        dio_text_print(&text, "%s%s%s", problem->message, *problem->fix ? "\nFix: " : "", problem->fix);
        DioColor color = problem->severity == DIO_SEVERITY_ERROR ? DIO_UI_ERROR : DIO_UI_WARNING;
        if (widgets->row(shell->ui, dio_text_string(&text), color, false)) clicked = problem;
    }
    if (clicked) dio_desk_jump_to(shell->desk, clicked);
    dio_text_release(&text);
}

static void write_note(DioShell *shell, DioUiBox pane, const char *note) {
    float width = fminf(dio_ui_text_width(shell->ui, note), pane.width - 4 * MARGIN);
    DioUiBox box = {pane.x + MARGIN, pane.y + pane.height - MARGIN - NOTE_HEIGHT, width + 2 * MARGIN,
                    NOTE_HEIGHT};
    dio_ui_fill(shell->ui, box, NOTE_GROUND);
    dio_ui_write(shell->ui, (DioUiBox){box.x + MARGIN, box.y, width, box.height}, note, DIO_WHITE);
}

static void list_over_panes(DioShell *shell, const DioWidgets *widgets) {
    DioShellLayout *layout = &shell->layout;
    const DioDesk *desk = shell->desk;
    DioPane of_world = desk->editor->scene ? DIO_PANE_SCENE : DIO_PANE_PLAN;
    for (DioPane pane = 0; pane < DIO_PANE_COUNT; pane++) {
        const char *note = dio_text_string(&shell->pictures.notes[pane]);
        if (!*note && pane == of_world && desk->world && desk->world_is_stale)
            note = "Out of date: the last world that could be made";
        if (*note) write_note(shell, layout->panes[pane], note);
    }
    DioDivider divider = dio_shell_divider(shell);
    if (divider) dio_ui_fill(shell->ui, layout->dividers[divider], DIO_UI_ACCENT);
    if (!shell->alert.length) return;
    DioUiBox box = {MARGIN, layout->stage.y + MARGIN, layout->stage.width - 2 * MARGIN, layout->alert_height};
    dio_ui_begin_area(shell->ui, "alert", box, ALERT_GROUND, false);
    widgets->text(shell->ui, shell->alert.bytes, DIO_WHITE);
    layout->alert_height = dio_ui_end_area(shell->ui);
}

bool dio_shell_pass(DioShell *shell) {
    DioShellLayout *layout = &shell->layout;
    DioUiInput *input = &shell->input.ui;
    DioUi *ui = shell->ui;
    DioWidgets widgets = dio_ui_widgets(ui);
    dio_ui_begin(ui, input);
    input->key = 0;
    input->text = NULL;
    input->seconds = input->wheel = 0;

    dio_ui_begin_area(ui, "toolbar", (DioUiBox){0, 0, input->width, layout->toolbar_height - 1}, DIO_UI_BAR,
                      false);
    dio_shell_list_tools(shell);
    layout->toolbar_height = ceilf(dio_ui_end_area(ui)) + 1;
    place_all(shell);

    dio_ui_begin_area(ui, "panel", layout->panel, DIO_UI_PANEL, true);
    if (shell->desk->editor->panel) shell->desk->editor->panel(shell->desk, &widgets);
    dio_ui_end_area(ui);
    if (dio_diagnostics_count(shell->desk->problems)) {
        dio_ui_begin_area(ui, "problems", layout->problems, DIO_UI_GROUND, true);
        list_problems(shell, &widgets);
        layout->problems_height = dio_ui_end_area(ui) + 4;
    }
    list_over_panes(shell, &widgets);
    dio_shell_write_status(shell);
    if (shell->dialog) dio_shell_list_dialog(shell);
    bool changed = dio_ui_end(ui);
    if (changed) dio_shell_touch(shell);
    return changed;
}
