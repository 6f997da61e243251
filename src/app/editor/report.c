/* What the window shows, as JSON in a file, for programs that drive it. tests/support/editing.py reads it. */
#include "app/editor/inside.h"

static void write_box(DioJson *json, const char *key, DioUiBox box) {
    dio_json_numbers(json, key, (double[]){box.x, box.y, box.width, box.height}, 4);
}

static void write_text(DioJson *json, const char *key, const char *text) {
    DioText printable = {0};
    dio_text_add_printable(&printable, text, strlen(text));
    dio_json_string(json, key, dio_text_string(&printable));
    dio_text_release(&printable);
}

void dio_shell_report_widget(void *context, const char *label, DioUiBox box) {
    DioJson *json = ((DioShell *)context)->report;
    if (!json) return;
    dio_json_open_object(json, NULL);
    write_text(json, "label", label);
    write_box(json, "box", box);
    dio_json_close_object(json);
}

static void write_desk(DioJson *json, const DioDesk *desk) {
    DioText status = {0};
    dio_desk_describe(desk, &status);
    write_text(json, "status", dio_text_string(&status));
    dio_text_release(&status);
    write_text(json, "path", desk->path);
    write_text(json, "message", dio_desk_message(desk));
    dio_json_boolean(json, "unsaved", dio_desk_has_edits(desk));
    dio_json_boolean(json, "stale", desk->world_is_stale);
    dio_json_number(json, "tool", desk->tool);
    dio_json_number(json, "selected", (double)desk->selection.count);
    dio_json_numbers(json, "centre", (double[]){desk->plan.centre.x, desk->plan.centre.y}, 2);
    dio_json_number(json, "zoom", desk->plan.zoom);
    dio_json_boolean(json, "y_up", desk->plan.y_up);
    const DioCamera *camera = &desk->camera;
    dio_json_numbers(json, "camera",
                     (double[]){camera->position[0], camera->position[1], camera->position[2], camera->yaw,
                                camera->pitch, camera->fov},
                     6);
    dio_json_open_array(json, "problems");
    for (size_t i = 0; i < dio_diagnostics_count(desk->problems); i++)
        write_text(json, NULL, dio_diagnostics_get(desk->problems, i)->message);
    dio_json_close_array(json);
}

void dio_shell_report(DioShell *shell) {
    DioText text = {0};
    DioJson json = dio_json_start(&text, false);
    dio_json_open_array(&json, "widgets");
    shell->report = &json;
    dio_shell_pass(shell);
    shell->report = NULL;
    dio_json_close_array(&json);
    dio_json_number(&json, "marks", shell->input.marks);
    dio_json_number(&json, "frames", shell->frames);
    write_box(&json, "plan", shell->layout.panes[DIO_PANE_PLAN]);
    write_box(&json, "scene", shell->layout.panes[DIO_PANE_SCENE]);
    write_box(&json, "panel", shell->layout.panel);
    dio_json_string(&json, "dialog", dio_dialog_name(shell->dialog));
    write_text(&json, "alert", shell->alert.length ? shell->alert.bytes : "");
    dio_json_boolean(&json, "typing", dio_ui_focus(shell->ui) == DIO_UI_TYPING);
    write_desk(&json, shell->desk);
    dio_json_finish(&json);
    if (!text.failed) dio_file_replace(shell->report_path, text.bytes, text.length, NULL);
    dio_text_release(&text);
}
