/* Commits, undo and redo, and the selection that goes with each step. */
#include "edit/inside.h"

#include <stdlib.h>
#include <string.h>

static DioStepPicks *step_to(const DioSteps *steps, uint64_t version) {
    for (size_t i = steps->picks.count; i-- > 0;)
        if (steps->picks.items[i].version == version) return &steps->picks.items[i];
    return NULL;
}

static void keep_steps(DioSteps *steps, size_t count) {
    for (; steps->picks.count > count; steps->picks.count--) {
        free(steps->picks.items[steps->picks.count - 1].before.items);
        free(steps->picks.items[steps->picks.count - 1].after.items);
    }
}

void dio_steps_release(DioSteps *steps) {
    keep_steps(steps, 0);
    free(steps->picks.items);
    free(steps->at_start.items);
}

void dio_desk_settle_step(DioDesk *desk) {
    DioSteps *steps = &desk->inside->steps;
    DioStepPicks *step = steps->is_open ? step_to(steps, dio_document_version(desk->document)) : NULL;
    if (step) dio_picks_copy(&step->after, &desk->selection);
    steps->is_open = false;
}

void dio_desk_begin_action(DioDesk *desk) {
    DioSteps *steps = &desk->inside->steps;
    if (steps->actions++) return;
    dio_desk_settle_step(desk);
    dio_picks_copy(&steps->at_start, &desk->selection);
}

void dio_desk_end_action(DioDesk *desk) {
    if (--desk->inside->steps.actions == 0) dio_desk_settle_step(desk);
}

/* Without the memory for this, the step is still undone, but with the selection left as it is. */
static void note_step(DioDesk *desk, uint64_t before, bool joins) {
    DioSteps *steps = &desk->inside->steps;
    uint64_t version = dio_document_version(desk->document);
    DioStepPicks *last = step_to(steps, before);
    keep_steps(steps, last ? (size_t)(last - steps->picks.items) + 1 : 0);
    steps->is_open = true;
    if (joins && last) last->version = version;
    if (joins || !DIO_APPEND(steps->picks, (DioStepPicks){.version = version})) return;
    dio_picks_copy(&steps->picks.items[steps->picks.count - 1].before,
                   steps->actions ? &steps->at_start : &desk->selection);
}

/* Moves along the history, and brings back the selection of the step that was passed. */
static bool travel(DioDesk *desk, bool back) {
    DioSteps *steps = &desk->inside->steps;
    dio_desk_settle_step(desk);
    uint64_t before = dio_document_version(desk->document);
    if (!(back ? dio_document_undo : dio_document_redo)(desk->document, &(DioReporter){0})) {
        dio_desk_say_out_of_memory(desk);
        return false;
    }
    const DioStepPicks *step = step_to(steps, back ? before : dio_document_version(desk->document));
    if (step) dio_desk_select_only(desk, back ? &step->before : &step->after);
    dio_desk_reload(desk);
    return true;
}

static void take_back(DioDesk *desk) {
    desk->inside->steps.is_held = false;
    if (travel(desk, true)) dio_document_forget_redo(desk->document);
}

static bool commit(DioDesk *desk, const char *label, bool holds, const char *failure) {
    DioSteps *steps = &desk->inside->steps;
    uint64_t before = dio_document_version(desk->document);
    bool joins = steps->is_held;
    DioDiagnostics *found = dio_diagnostics_create();
    bool made =
        dio_document_commit(desk->document, label, joins, &(DioReporter){.list = found, .file = desk->path});
    if (!made) dio_desk_say_why(desk, failure, found);
    dio_diagnostics_destroy(found);
    bool changed = dio_document_version(desk->document) != before;
    steps->is_held = holds && (joins || changed);
    if (!changed) return made;
    note_step(desk, before, joins);
    if (dio_desk_load(desk)) return true;
    take_back(desk);
    dio_desk_say_why(desk, failure, NULL);
    return false;
}

bool dio_desk_commit(DioDesk *desk, const char *label) {
    return commit(desk, label, false, "Not changed");
}

bool dio_desk_commit_held(DioDesk *desk, const char *label) {
    return commit(desk, label, true, "Not changed");
}

bool dio_desk_cancel_held(DioDesk *desk) {
    if (!desk->inside->steps.is_held) return false;
    take_back(desk);
    return true;
}

void dio_desk_undo(DioDesk *desk) {
    const char *label = dio_document_undo_label(desk->document);
    if (!label) return;
    dio_desk_say(desk, "Undone: %s", label);
    travel(desk, true);
}

void dio_desk_redo(DioDesk *desk) {
    const char *label = dio_document_redo_label(desk->document);
    if (!label) return;
    dio_desk_say(desk, "Redone: %s", label);
    travel(desk, false);
}

/* Only the part that differs is spliced, which keeps the history small. */
bool dio_desk_take_text(DioDesk *desk, const char *text, size_t size, const char *label,
                        const char *failure) {
    dio_desk_interrupt(desk);
    const DioSource *source = dio_document_source(desk->document);
    DioSpan span = {0, source->size};
    while (span.begin < span.end && span.begin < size && source->text[span.begin] == text[span.begin])
        span.begin++;
    for (; span.begin < span.end && span.begin < size && source->text[span.end - 1] == text[size - 1]; size--)
        span.end--;
    DioText middle = {0};
    dio_text_add(&middle, text + span.begin, size - span.begin);
    bool is_text = !middle.failed && strlen(dio_text_string(&middle)) == middle.length;
    if (is_text) dio_document_splice(desk->document, span, dio_text_string(&middle));
    if (!is_text) dio_desk_say(desk, "%s: %s", failure, middle.failed ? "out of memory" : "it is not text");
    bool taken = is_text && commit(desk, label, false, failure);
    dio_text_release(&middle);
    return taken;
}
