/* The panes' pictures. A scene is kept apart from what lies over it, so that hovering does not draw it again.
 */
#include "app/editor/inside.h"

#include <math.h>
#include <stdlib.h>

void dio_shell_touch(DioShell *shell) {
    shell->frame_is_due = shell->pictures.panes_are_due = shell->pictures.scene_is_due = true;
}

static bool is_same_scene(const DioSceneMark *a, const DioSceneMark *b) {
    for (size_t i = 0; i < DIO_COUNT(a->camera); i++)
        if (a->camera[i] != b->camera[i]) return false;
    return a->world == b->world && a->version == b->version && a->step == b->step;
}

void dio_shell_notice_changes(DioShell *shell) {
    const DioDesk *desk = shell->desk;
    const DioCamera *camera = &desk->camera;
    DioSceneMark mark = {desk->world,
                         dio_document_version(desk->document),
                         desk->world ? desk->world->step : 0,
                         {camera->position[0], camera->position[1], camera->position[2], camera->yaw,
                          camera->pitch, camera->fov}};
    uint32_t message_hash = dio_hash_name(dio_desk_message(desk));
    if (!is_same_scene(&mark, &shell->pictures.mark)) dio_shell_touch(shell);
    shell->frame_is_due |= message_hash != shell->message_hash;
    shell->pictures.mark = mark;
    shell->message_hash = message_hash;
}

static int32_t in_pixels(const DioShell *shell, float points) {
    return (int32_t)lroundf(points * shell->scale);
}

static DioDrawList *begin_list(DioShell *shell, DioPane pane) {
    DioUiBox box = shell->layout.panes[pane];
    dio_draw_begin(&shell->screen->list, (uint32_t)box.width, (uint32_t)box.height);
    return &shell->screen->list;
}

static bool paint_list(DioShell *shell, DioGlPicture *picture, DioDiagnostics *found) {
    DioDrawList *list = &shell->screen->list;
    if (shell->scale != 1) dio_draw_enlarge(list, shell->scale);
    return dio_draw_end(list) &&
           dio_gl_picture_paint(picture, shell->screen->painter, list, &(DioReporter){.list = found});
}

static bool render_frame(DioShell *shell, DioDiagnostics *found) {
    DioShellPictures *pictures = &shell->pictures;
    DioUiBox box = shell->layout.panes[DIO_PANE_SCENE];
    DioRendererOptions options = shell->screen->options;
    options.width = (uint32_t)in_pixels(shell, box.width);
    options.height = (uint32_t)in_pixels(shell, box.height);
    if (!pictures->renderer || options.width != pictures->made_for[0] ||
        options.height != pictures->made_for[1]) {
        dio_renderer_destroy(pictures->renderer);
        pictures->renderer = dio_renderer_create(&options, found);
        pictures->made_for[0] = options.width;
        pictures->made_for[1] = options.height;
    }
    const DioImage *frame =
        pictures->renderer ? dio_render(pictures->renderer, shell->desk->world, &shell->desk->camera, found)
                           : NULL;
    if (frame) dio_gl_picture_load(&pictures->scene, frame);
    return frame != NULL;
}

static bool paint_scene(DioShell *shell, DioDiagnostics *found) {
    const DioDesk *desk = shell->desk;
    if (!desk->world) {
        dio_error(&(DioReporter){.list = found}, "no-world", DIO_NO_SPAN, "there is no world to show yet");
        return false;
    }
    if (!desk->kind->compose) return render_frame(shell, found);
    desk->kind->compose(desk->world, &desk->camera, DIO_SIGHT_WINDOW, begin_list(shell, DIO_PANE_SCENE));
    return paint_list(shell, &shell->pictures.scene, found);
}

static bool paint_pane(DioShell *shell, DioPane pane, DioDiagnostics *found) {
    DioShellPictures *pictures = &shell->pictures;
    DioDrawList *list = begin_list(shell, pane);
    list->is_overlay = pane == DIO_PANE_SCENE;
    if (list->is_overlay) dio_gl_picture_copy(&pictures->panes[pane], &pictures->scene);
    dio_desk_draw(shell->desk, pane, list);
    return paint_list(shell, &pictures->panes[pane], found);
}

static void note_failure(DioText *note, const DioDiagnostics *found) {
    const DioDiagnostic *first = found ? dio_diagnostics_get(found, 0) : NULL;
    dio_text_print(note, "No picture: %s", first ? first->message : "out of memory");
}

void dio_shell_paint_panes(DioShell *shell) {
    DioShellPictures *pictures = &shell->pictures;
    for (DioPane pane = 0; pictures->panes_are_due && pane < DIO_PANE_COUNT; pane++) {
        if (shell->layout.panes[pane].width == 0) continue;
        DioDiagnostics *found = dio_diagnostics_create();
        DioText *note = &pictures->notes[pane];
        bool has_scene = pane == DIO_PANE_SCENE && pictures->scene_is_due;
        if (has_scene || pane == DIO_PANE_PLAN) dio_text_release(note);
        if (!note->length && ((has_scene && !paint_scene(shell, found)) || !paint_pane(shell, pane, found)))
            note_failure(note, found);
        dio_diagnostics_destroy(found);
    }
    pictures->panes_are_due = pictures->scene_is_due = false;
}

void dio_shell_show_panes(DioShell *shell) {
    dio_gl_clear_window(DIO_UI_GROUND);
    for (DioPane pane = 0; pane < DIO_PANE_COUNT; pane++) {
        DioUiBox box = shell->layout.panes[pane];
        if (box.width > 0 && !shell->pictures.notes[pane].length)
            dio_gl_picture_show(&shell->pictures.panes[pane], in_pixels(shell, box.x),
                                shell->screen->size.y - in_pixels(shell, box.y));
    }
}

void dio_shell_release_pictures(DioShell *shell) {
    DioShellPictures *pictures = &shell->pictures;
    for (DioPane pane = 0; pane < DIO_PANE_COUNT; pane++) {
        dio_gl_picture_release(&pictures->panes[pane]);
        dio_text_release(&pictures->notes[pane]);
    }
    dio_gl_picture_release(&pictures->scene);
    dio_renderer_destroy(pictures->renderer);
    for (size_t i = 0; i < pictures->swatches.count; i++)
        dio_gl_picture_release(&pictures->swatches.items[i]);
    free(pictures->swatches.items);
    dio_names_release(&pictures->swatch_names);
    dio_arena_release(&pictures->arena);
    *pictures = (DioShellPictures){0};
}
