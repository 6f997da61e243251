#include "edit/inside.h"

#include <stdlib.h>
#include <string.h>

void dio_picks_copy(DioPicks *to, const DioPicks *from) {
    to->count = DIO_RESERVE(*to, from->count) ? from->count : 0;
    if (to->count) memcpy(to->items, from->items, to->count * sizeof *to->items);
}

bool dio_desk_is_selected(const DioDesk *desk, DioPick pick) {
    return dio_keys_hold(&desk->inside->selected, &pick, sizeof pick);
}

void dio_desk_select_none(DioDesk *desk) {
    desk->selection.count = 0;
    desk->inside->selectings++;
    dio_keys_release(&desk->inside->selected);
}

void dio_desk_select(DioDesk *desk, DioPick pick) {
    if (!pick.type || dio_desk_is_selected(desk, pick)) return;
    desk->inside->selectings++;
    if (dio_keys_add(&desk->inside->selected, &pick, sizeof pick) != DIO_NONE &&
        DIO_APPEND(desk->selection, pick))
        return;
    dio_desk_select_none(desk);
    dio_desk_say_out_of_memory(desk);
}

void dio_desk_select_only(DioDesk *desk, const DioPicks *picks) {
    dio_desk_select_none(desk);
    for (size_t i = 0; i < picks->count; i++) dio_desk_select(desk, picks->items[i]);
}

static bool exists(const DioDesk *desk, DioPick pick) {
    return !desk->editor->node_of || desk->editor->node_of(desk, pick);
}

/* Keeps what exists, but for one pick. */
static void sift(DioDesk *desk, DioPick unwanted) {
    DioPicks kept = desk->selection;
    size_t count = 0;
    for (size_t i = 0; i < kept.count; i++)
        if (!dio_same_pick(kept.items[i], unwanted) && exists(desk, kept.items[i]))
            kept.items[count++] = kept.items[i];
    if (count == kept.count) return;
    kept.count = count;
    desk->selection = (DioPicks){0};
    dio_desk_select_only(desk, &kept);
    free(kept.items);
}

void dio_desk_toggle(DioDesk *desk, DioPick pick) {
    (dio_desk_is_selected(desk, pick) ? sift : dio_desk_select)(desk, pick);
}

void dio_desk_prune_selection(DioDesk *desk) {
    uint64_t selectings = desk->inside->selectings; /* this is nobody's choice */
    sift(desk, (DioPick){0});
    desk->inside->selectings = selectings;
}

void dio_desk_select_within(DioDesk *desk, DioPane pane, const DioBox *band) {
    DioPicks picks = {0};
    desk->editor->pick_within(desk, pane, band, &picks);
    for (size_t i = 0; i < picks.count; i++) dio_desk_select(desk, picks.items[i]);
    free(picks.items);
}

static uint32_t offset_of(const DioSource *source, const DioDiagnostic *problem) {
    DioSpan line = dio_source_line(source, problem->line - 1);
    const char *cursor = source->text + line.begin;
    const char *end = source->text + line.end;
    for (uint32_t column = 1; column < problem->column && cursor < end; column++) dio_utf8_next(&cursor, end);
    return (uint32_t)(cursor - source->text);
}

void dio_desk_jump_to(DioDesk *desk, const DioDiagnostic *problem) {
    const DioSource *source = dio_document_source(desk->document);
    if (!problem->line) return;
    if (strcmp(problem->file, desk->path) != 0) {
        dio_desk_say(desk, "That is in another file: %s, line %u", problem->file, problem->line);
        return;
    }
    DioPick pick = {0};
    if (desk->editor->pick_at_offset && problem->line <= source->line_count)
        pick = desk->editor->pick_at_offset(desk, offset_of(source, problem));
    /* With nothing selected, a panel shows the file's own settings. */
    dio_desk_select_none(desk);
    dio_desk_select(desk, pick);
    if (pick.type) {
        dio_desk_show(desk, pick);
        if (desk->editor->chosen) desk->editor->chosen(desk, pick);
    } else {
        dio_desk_say(desk, "That is on line %u of the file", problem->line);
    }
}
