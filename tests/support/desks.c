#include "support/desks.h"

#include "api/kinds.h"
#include "app/messages.h"

#include <stdio.h>

static DioArena kept;

static const char *keep(DioText *text) {
    const char *copy = dio_arena_string(&kept, dio_text_string(text), text->length);
    dio_text_release(text);
    return copy;
}

void desk_use_scratch_state(void) {
    static bool is_set;
    if (!is_set) setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    is_set = true;
}

const DioKind *desk_kind_of(const char *path) {
    DioFile file;
    REQUIRE(!dio_file_open(&file, path));
    const DioKind *const *kind = dio_kinds;
    while (*kind && !(*kind)->recognise(path, &file)) kind++;
    dio_file_close(&file);
    return *kind;
}

DioDesk *desk_open_path(const DioKind *kind, const char *path, const DioLoadOptions *options) {
    desk_use_scratch_state();
    if (!kind) kind = desk_kind_of(path);
    REQUIRE(kind);
    DioDiagnostics *found = dio_diagnostics_create();
    DioDesk *desk = dio_desk_open_in(&dio_engine, kind, path, options, NULL, found);
    if (!desk) dio_print_diagnostics(stderr, found);
    dio_diagnostics_destroy(found);
    REQUIRE(desk);
    if (kind->editor->has_plan) dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){DESK_WIDTH, DESK_HEIGHT});
    if (kind->editor->scene) dio_desk_resize(desk, DIO_PANE_SCENE, (DioVec2){DESK_WIDTH, DESK_HEIGHT});
    return desk;
}

DioDesk *desk_open_as(const DioKind *kind, const char *name, const char *text) {
    const char *path = scratch_path(name);
    remove(path);
    if (text) {
        FILE *file = fopen(path, "wb");
        REQUIRE(file);
        fputs(text, file);
        REQUIRE(fclose(file) == 0);
    }
    return desk_open_path(kind, path, NULL);
}

DioDesk *desk_open(const char *name, const char *text) {
    return desk_open_as(NULL, name, text);
}

const char *desk_text(const DioDesk *desk) {
    return dio_document_source(desk->document)->text;
}

const char *desk_file_text(const char *path) {
    DioFile file;
    REQUIRE(!dio_file_open(&file, path));
    char *text = DIO_NEW(&kept, char, file.size + 1);
    REQUIRE(text && dio_file_read(&file, 0, text, file.size));
    dio_file_close(&file);
    return text;
}

const char *desk_status(const DioDesk *desk) {
    DioText text = {0};
    dio_desk_describe(desk, &text);
    return keep(&text);
}

const char *desk_problems(const DioDesk *desk) {
    DioText text = {0};
    const DioDiagnostic *problem = NULL;
    for (size_t i = 0; (problem = dio_diagnostics_get(desk->problems, i)); i++)
        dio_text_print(&text, "%s %s %u:%u %s\n",
                       problem->severity == DIO_SEVERITY_ERROR ? "error" : "warning", problem->code,
                       problem->line, problem->column, problem->message);
    return keep(&text);
}

size_t desk_draw(const DioDesk *desk, DioPane pane) {
    DioDrawList list = {0};
    dio_draw_begin(&list, (uint32_t)desk->pane_sizes[pane].x, (uint32_t)desk->pane_sizes[pane].y);
    dio_desk_draw(desk, pane, &list);
    REQUIRE(dio_draw_end(&list));
    size_t count = list.items.count;
    dio_draw_release(&list);
    return count;
}

void desk_wait(DioDesk *desk, double seconds) {
    for (long frames = lround(seconds * 60); frames > 0; frames--)
        dio_desk_tick(desk, 1.0 / 60, (DioVec3){0});
}

static DioVec2 pixel_in_view(DioDesk *desk, DioVec2 at) {
    if (!dio_box_encloses(dio_plan_in_view(desk), dio_box_around(at, 1 / desk->plan.zoom)))
        desk->plan.centre = at;
    return dio_plan_to_pixel(desk, at);
}

void desk_point(DioDesk *desk, DioVec2 at, unsigned modifiers) {
    dio_desk_point(desk, DIO_PANE_PLAN, pixel_in_view(desk, at), modifiers);
}

void desk_click_pixel(DioDesk *desk, DioPane pane, DioVec2 pixel, DioButton button, unsigned modifiers) {
    dio_desk_point(desk, pane, pixel, modifiers);
    dio_desk_press(desk, button);
    dio_desk_release(desk, button);
}

void desk_click(DioDesk *desk, DioVec2 at, unsigned modifiers) {
    desk_click_pixel(desk, DIO_PANE_PLAN, pixel_in_view(desk, at), DIO_BUTTON_LEFT, modifiers);
}

void desk_right_click(DioDesk *desk, DioVec2 at) {
    desk_click_pixel(desk, DIO_PANE_PLAN, pixel_in_view(desk, at), DIO_BUTTON_RIGHT, 0);
}

/* A short drag goes the long way round, so that it is no click. */
void desk_hold_pixels(DioDesk *desk, DioPane pane, DioVec2 from, DioVec2 to, DioButton button,
                      unsigned modifiers) {
    bool is_short = dio_length(dio_sub(to, from)) < 2 * DIO_GRAB_PIXELS;
    dio_desk_point(desk, pane, from, modifiers);
    dio_desk_press(desk, button);
    dio_desk_point(desk, pane,
                   is_short ? dio_add(from, (DioVec2){DIO_GRAB_PIXELS, 0})
                            : dio_scale(dio_add(from, to), 0.5),
                   modifiers);
    dio_desk_point(desk, pane, to, modifiers);
}

void desk_drag_pixels(DioDesk *desk, DioPane pane, DioVec2 from, DioVec2 to, DioButton button,
                      unsigned modifiers) {
    desk_hold_pixels(desk, pane, from, to, button, modifiers);
    dio_desk_release(desk, button);
}

void desk_hold(DioDesk *desk, DioVec2 from, DioVec2 to, unsigned modifiers) {
    DioVec2 pixel = pixel_in_view(desk, from);
    desk_hold_pixels(desk, DIO_PANE_PLAN, pixel, dio_plan_to_pixel(desk, to), DIO_BUTTON_LEFT, modifiers);
}

void desk_let_go(DioDesk *desk) {
    dio_desk_release(desk, DIO_BUTTON_LEFT);
}

void desk_drag(DioDesk *desk, DioVec2 from, DioVec2 to, unsigned modifiers) {
    desk_hold(desk, from, to, modifiers);
    desk_let_go(desk);
}

void desk_wheel(DioDesk *desk, double notches, unsigned modifiers) {
    dio_desk_point(desk, desk->pointer.pane, desk->pointer.pixel, modifiers);
    dio_desk_wheel(desk, (DioVec2){0, notches});
}

DioVec2 desk_pixel_of(const DioDesk *desk, DioVec3 point) {
    DioVec2 pixel;
    REQUIRE(dio_scene_to_pixel(desk, point, &pixel));
    return pixel;
}

void desk_key(DioDesk *desk, int key, unsigned modifiers) {
    if (!dio_desk_key(desk, key, modifiers)) FAIL("key %d with modifiers %u meant nothing", key, modifiers);
}

void desk_undo(DioDesk *desk) {
    desk_key(desk, 'z', DIO_CONTROL);
}

void desk_redo(DioDesk *desk) {
    desk_key(desk, 'z', DIO_CONTROL | DIO_SHIFT);
}

void desk_run(DioDesk *desk, const char *label) {
    const DioEditCommand *command = NULL;
    for (size_t i = 0; (command = dio_desk_command(desk, i)); i++)
        if (strcmp(command->label, label) == 0 && (!command->applies || command->applies(desk))) break;
    if (!command) FAIL("no command \"%s\" applies", label);
    dio_desk_run(desk, command);
}
