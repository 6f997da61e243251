/* Dragging, turning and nudging the selection.
 *
 * A drag is shown by making the same change to a copy of the text and loading that, so it shows exactly what
 * letting go will give. That load reads no file, and spawns only the groups whose rules have changed. */
#include "kinds/terrain/edit/state.h"

#include <stdlib.h>

static const double COARSE_TURN = 10, FINE_TURN = 1;

DioSceneChange dio_begin_scene_change(const DioDesk *desk) {
    return (DioSceneChange){desk, desk->document, dio_scene_editor(desk)->rows.items};
}

void dio_commit_scene_change(DioDesk *desk, DioSceneChange *change, const char *label) {
    if (change->arena.failed) {
        dio_document_discard(desk->document);
        dio_desk_say(desk, "Out of memory");
    }
    dio_desk_commit(desk, label);
    dio_arena_release(&change->arena);
}

static void shift_selection(DioSceneChange *change, DioVec2 shift, double lift) {
    const DioPicks *selection = &change->desk->selection;
    for (size_t i = 0; i < selection->count; i++)
        if (dio_row_leads_selection(change->desk, selection->items[i].index[0]))
            dio_shift_row(change, selection->items[i].index[0], shift, lift);
}

static void note_drag(DioSceneChange *change, const DioDrag *drag, DioVec2 shift) {
    if (drag->handle) dio_resize_area(change, drag->pick.index[0], drag->handle, shift);
    if (!drag->handle) shift_selection(change, shift, 0);
}

static void take_hold(DioDesk *desk, const DioDrag *drag) {
    DioSceneEditor *editor = dio_scene_editor(desk);
    double distance = dio_scene_hit(desk, &drag->from).distance;
    DioVec3 point = dio_along3(drag->from.eye, drag->from.direction, isfinite(distance) ? distance : 0);
    editor->grip = isfinite(distance) ? point.y - dio_scene_surface(desk, dio_on_map(point)).y : 0;
    editor->shift = (DioVec2){0};
    editor->is_dragging = true;
}

/* Pointing at the sky leaves it where it last was. */
static DioVec2 shift_of(const DioDesk *desk, const DioDrag *drag) {
    const DioSceneEditor *editor = dio_scene_editor(desk);
    double from = dio_scene_cast(desk, &drag->from, editor->grip);
    double to = dio_scene_cast(desk, &drag->to, editor->grip);
    if (!isfinite(from + to)) return editor->shift;
    return dio_snap_point(desk, dio_on_map(dio_sub3(dio_along3(drag->to.eye, drag->to.direction, to),
                                                    dio_along3(drag->from.eye, drag->from.direction, from))));
}

static DioWorld *load_draft(DioDesk *desk, const DioDrag *drag, DioVec2 shift) {
    const DioSceneEditor *editor = dio_scene_editor(desk);
    const DioSource *source = dio_document_source(desk->document);
    DioReporter reporter = {.file = desk->path};
    DioDocument *copy = dio_document_open(dio_document_syntax(desk->document),
                                          (DioBytes){(const uint8_t *)source->text, source->size}, &reporter);
    DioSceneRows rows = {0};
    DioWorld *world = NULL;
    if (copy && dio_list_scene_rows(dio_document_root(copy), &rows)) {
        DioSceneChange change = {desk, copy, rows.items};
        note_drag(&change, drag, shift);
        if (!change.arena.failed && dio_document_commit(copy, "", false, &reporter)) {
            DioLoad load = dio_desk_request(desk, &reporter);
            load.source = dio_document_source(copy);
            world = dio_load_edited_scene(desk, &load, editor->draft ? editor->draft : desk->world, NULL);
        }
        dio_arena_release(&change.arena);
    }
    free(rows.items);
    dio_document_close(copy);
    return world;
}

void dio_scene_preview(DioDesk *desk, const DioDrag *drag) {
    DioSceneEditor *editor = dio_scene_editor(desk);
    bool was_shown = editor->waiting != NULL;
    if (was_shown) desk->world = editor->waiting;
    editor->waiting = NULL;
    if (!drag || desk->world_is_stale) {
        editor->is_dragging = false;
        return;
    }
    if (!editor->is_dragging) take_hold(desk, drag);
    DioVec2 shift = shift_of(desk, drag);
    DioWorld *draft = dio_length(dio_sub(shift, editor->shift)) > 0 ? load_draft(desk, drag, shift) : NULL;
    if (draft) {
        dio_world_destroy(editor->draft);
        editor->draft = draft;
        editor->shift = shift;
    }
    if (!draft && !was_shown) return;
    editor->waiting = desk->world;
    desk->world = editor->draft;
}

void dio_scene_drop(DioDesk *desk, const DioDrag *drag) {
    if (desk->world_is_stale) return;
    DioSceneChange change = dio_begin_scene_change(desk);
    note_drag(&change, drag, dio_scene_editor(desk)->shift);
    dio_commit_scene_change(desk, &change, drag->handle ? "Resize" : "Move");
}

bool dio_scene_wheel(DioDesk *desk, const DioPointer *pointer, double notches) {
    if (!desk->selection.count) return false;
    double degrees = round(notches * (pointer->modifiers & DIO_CONTROL ? FINE_TURN : COARSE_TURN));
    DioSceneChange change = dio_begin_scene_change(desk);
    for (size_t i = 0; degrees != 0 && i < desk->selection.count; i++)
        if (dio_row_leads_selection(desk, desk->selection.items[i].index[0]))
            dio_turn_row(&change, desk->selection.items[i].index[0], degrees);
    dio_commit_scene_change(desk, &change, "Turn");
    return true;
}

void dio_scene_nudge(DioDesk *desk, DioVec3 cells) {
    DioVec3 away = dio_gaze(round(desk->camera.yaw / 90) * DIO_PI / 2, 0);
    DioVec3 way = dio_along3(dio_scale3(away, cells.z), dio_cross3(away, DIO_UP), cells.x);
    DioSceneChange change = dio_begin_scene_change(desk);
    shift_selection(&change, dio_scale(dio_on_map(way), desk->cell), cells.y * desk->cell);
    dio_commit_scene_change(desk, &change, "Move");
}
