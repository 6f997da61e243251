#include "base/packed.h"
#include "edit/inside.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double MESSAGE_SECONDS = 3, FAILURE_SECONDS = 10, POLL_SECONDS = 0.25;

void dio_desk_say(DioDesk *desk, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(desk->inside->message, sizeof desk->inside->message, format, arguments);
    va_end(arguments);
    desk->inside->message_seconds = MESSAGE_SECONDS;
}

void dio_desk_say_why(DioDesk *desk, const char *what, const DioDiagnostics *found) {
    const DioDiagnostic *error = NULL;
    for (size_t i = 0; found && (error = dio_diagnostics_get(found, i)); i++)
        if (error->severity == DIO_SEVERITY_ERROR) break;
    if (error && error->line) {
        dio_desk_say(desk, "%s: line %u: %s", what, error->line, error->message);
    } else {
        dio_desk_say(desk, "%s: %s", what, error ? error->message : "out of memory");
    }
    desk->inside->message_seconds = FAILURE_SECONDS;
}

void dio_desk_say_out_of_memory(DioDesk *desk) {
    dio_desk_say(desk, "Out of memory");
}

const char *dio_desk_message(const DioDesk *desk) {
    return desk->inside->message_seconds > 0 ? desk->inside->message : "";
}

void dio_desk_ask(DioDesk *desk, const char *question, const char *answer,
                  void (*accept)(DioDesk *desk, const char *answer)) {
    DioPrompt prompt = {question, .accept = accept};
    if (answer) dio_text_add(&prompt.answer, answer, strlen(answer));
    dio_desk_answer(desk, NULL);
    desk->prompt = prompt;
    if (!prompt.answer.failed) return;
    dio_desk_answer(desk, NULL);
    dio_desk_say_out_of_memory(desk);
}

void dio_desk_answer(DioDesk *desk, const char *answer) {
    DioPrompt prompt = desk->prompt; /* the answer may be its own, and accepting it may ask again */
    desk->prompt = (DioPrompt){0};
    if (prompt.question && answer) {
        dio_desk_begin_action(desk);
        prompt.accept(desk, answer);
        dio_desk_end_action(desk);
    }
    dio_text_release(&prompt.answer);
}

void dio_desk_take_tool(DioDesk *desk, int32_t tool) {
    if (desk->tool && desk->editor->put_down && !desk->inside->is_putting_down) {
        desk->inside->is_putting_down = true;
        desk->editor->put_down(desk);
        desk->inside->is_putting_down = false;
    }
    desk->tool = tool;
    dio_desk_hover(desk);
}

static bool open_document(DioDesk *desk, const DioText *bytes, DioReporter *reporter) {
    DioFile file = dio_file_in_memory(dio_text_string(bytes), bytes->length);
    const DioSyntax *syntax = desk->editor->syntax(desk->path, &file);
    if (!syntax) {
        dio_error(reporter, "foreign-file", DIO_NO_SPAN, "this file is another program's, and is not edited");
        dio_set_fix(reporter, "make a copy that can be with `diorama convert %s -o FOLDER`", reporter->file);
        return false;
    }
    desk->document = dio_document_open(syntax, dio_bytes_of(bytes), reporter);
    return desk->document != NULL;
}

static bool open_text(DioDesk *desk, DioReporter *reporter) {
    DioOnDisk *disk = &desk->inside->disk;
    struct stat status;
    disk->stamp = dio_file_stamp(desk->path);
    disk->exists = stat(desk->path, &status) == 0 || errno != ENOENT || !desk->editor->blank;
    if (!disk->exists) desk->editor->blank(desk, &disk->bytes);
    if (disk->exists && !dio_desk_read_file(desk->path, &disk->bytes, reporter)) return false;
    if (disk->bytes.failed || !open_document(desk, &disk->bytes, reporter)) return false;
    disk->version = dio_document_version(desk->document);
    disk->encoding = dio_document_source(desk->document)->encoding;
    return true;
}

static bool furnish(DioDesk *desk, const char *path) {
    desk->inside = calloc(1, sizeof *desk->inside);
    if (!desk->inside) return false;
    desk->path = dio_full_path(&desk->inside->arena, path);
    desk->problems = dio_diagnostics_create();
    desk->state = calloc(1, desk->editor->state_size ? desk->editor->state_size : 1);
    return desk->path && desk->problems && desk->state;
}

DioDesk *dio_desk_open_in(const DioEngine *engine, const DioKind *kind, const char *path,
                          const DioLoadOptions *options, const DioWorld *played,
                          DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    if (dio_refuse_packed(path, &reporter)) return NULL;
    const DioEditor *editor = kind->editor;
    if (!editor) {
        dio_error(&reporter, "unsupported", DIO_NO_SPAN, "there is no editor for a %s file", kind->name);
        return NULL;
    }
    DioDesk *desk = malloc(sizeof *desk);
    if (desk) {
        *desk = (DioDesk){.kind = kind,
                          .editor = editor,
                          .engine = engine,
                          .options.struct_size = sizeof desk->options,
                          .played = played && played->kind == kind ? played : NULL,
                          .plan.zoom = 1,
                          .camera = DIO_CAMERA(.fov = DIO_DESK_FOV),
                          .cell = editor->cell > 0 ? editor->cell : 1,
                          .shows_grid = true,
                          .snaps = true,
                          .pointer.pane = editor->has_plan ? DIO_PANE_PLAN : DIO_PANE_SCENE};
        dio_copy_sized(&desk->options, options);
    }
    if (!desk || !furnish(desk, path) || !open_text(desk, &reporter) || !dio_desk_load(desk)) {
        if (reporter.error_count == 0) dio_report_out_of_memory(&reporter);
        dio_desk_close(desk);
        return NULL;
    }
    desk->played = NULL;
    dio_desk_seek_lost_edits(desk);
    return desk;
}

DioDesk *dio_desk_open(const DioKind *kind, const char *path, const DioLoadOptions *options,
                       const DioWorld *played, DioDiagnostics *diagnostics) {
    return dio_desk_open_in(NULL, kind, path, options, played, diagnostics);
}

static void release_inside(DioDesk *desk) {
    DioDeskInside *inside = desk->inside;
    dio_desk_drop_aside(desk);
    dio_desk_release_breeds(desk);
    dio_aside_let_go(&inside->recovery.offered);
    dio_steps_release(&inside->steps);
    dio_text_release(&inside->disk.bytes);
    dio_keys_release(&inside->selected);
    dio_watch_release(&inside->watch);
    dio_arena_release(&inside->arena);
    free(inside);
}

void dio_desk_close(DioDesk *desk) {
    if (!desk) return;
    if (desk->state && desk->editor->release) desk->editor->release(desk);
    dio_world_destroy(desk->world);
    desk->world = NULL;
    if (desk->inside) release_inside(desk);
    dio_document_close(desk->document);
    dio_diagnostics_destroy(desk->problems);
    dio_text_release(&desk->prompt.answer);
    free(desk->selection.items);
    free(desk->state);
    free(desk);
}

/* The disk is left alone while the user is in the middle of something. */
static void mind_files(DioDesk *desk, double seconds) {
    DioDeskInside *inside = desk->inside;
    inside->unpolled += seconds;
    if (inside->gesture.type != DIO_GESTURE_NONE || inside->steps.is_held) return;
    dio_desk_keep_aside(desk, seconds);
    if (inside->unpolled < POLL_SECONDS || desk->prompt.question) return;
    inside->unpolled = 0;
    dio_desk_follow_file(desk);
    if (dio_watch_changed(&inside->watch) || dio_watch_changed(&inside->breeds.watch)) dio_desk_reload(desk);
}

void dio_desk_tick(DioDesk *desk, double seconds, DioVec3 move) {
    desk->inside->message_seconds -= seconds;
    dio_desk_settle_step(desk);
    if (dio_length3(move) > 0) dio_desk_move_camera(desk, move, seconds);
    if (desk->editor->scene == DIO_SCENE_LIVE && desk->world) dio_desk_step_world(desk, seconds);
    mind_files(desk, seconds);
}

void dio_desk_draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    enum { BAND_PLANE = 100 };
    if (desk->editor->draw) desk->editor->draw(desk, pane, list);
    DioBox band;
    if (pane != desk->pointer.pane || !dio_desk_band(desk, &band)) return;
    DioVec2 corners[4];
    dio_box_corners(band, corners);
    list->plane = BAND_PLANE;
    dio_draw_box(list, band, (DIO_SELECTED_COLOR & 0xFFFFFF) | DIO_RGBA(0, 0, 0, 32));
    dio_draw_outline(list, corners, 1, DIO_SELECTED_COLOR);
}

void dio_desk_describe(const DioDesk *desk, DioText *status) {
    if (desk->editor->describe) desk->editor->describe(desk, status);
}
