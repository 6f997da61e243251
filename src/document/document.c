/* A document's text and history. A commit, an undo and a redo are all a list of splices. */
#include "document/document_inside.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

static const DioNode *parse(const DioSyntax *syntax, const DioSource *source, DioArena *arena,
                            DioReporter *parent) {
    DioReporter reporter = dio_reporter_fork(parent, parent->file);
    reporter.source = source;
    const DioNode *root = source ? syntax->parse(arena, &reporter) : NULL;
    if ((!root || arena->failed) && !reporter.error_count) dio_report_out_of_memory(&reporter);
    return dio_reporter_join(parent, &reporter) && !arena->failed ? root : NULL;
}

DioDocument *dio_document_open(const DioSyntax *syntax, DioBytes bytes, DioReporter *reporter) {
    DioDocument *document = calloc(1, sizeof *document);
    if (!document) {
        dio_report_out_of_memory(reporter);
        return NULL;
    }
    DioFile file = dio_file_in_memory(bytes.data, bytes.size);
    DioReporter reader = dio_reporter_fork(reporter, reporter->file);
    document->syntax = syntax;
    document->source = dio_file_load_text(&file, &document->arena, &reader);
    /* A page may hold stray bytes, but those of UTF-16 could not be written back. */
    if (document->source && document->source->encoding.utf16) dio_check_encoding(&reader);
    if (dio_reporter_join(reporter, &reader) && document->source)
        document->root = parse(syntax, document->source, &document->arena, reporter);
    document->patch.arena = &document->pending;
    if (document->root) return document;
    dio_document_close(document);
    return NULL;
}

void dio_document_discard(DioDocument *document) {
    DioTextPatch *patch = &document->patch;
    free(patch->splices.items);
    free(patch->models.items);
    dio_names_release(&patch->model_of_key);
    dio_arena_release(&document->pending);
    document->pending.failed = false;
    document->noted.count = 0;
    *patch = (DioTextPatch){.arena = &document->pending};
}

void dio_document_forget_redo(DioDocument *document) {
    while (document->steps.count > document->steps_done)
        free(document->steps.items[--document->steps.count].forwards);
}

void dio_document_close(DioDocument *document) {
    if (!document) return;
    document->steps_done = 0;
    dio_document_forget_redo(document);
    dio_document_discard(document);
    dio_arena_release(&document->arena);
    free(document->noted.items);
    free(document->steps.items);
    free(document);
}

const DioSyntax *dio_document_syntax(const DioDocument *document) {
    return document->syntax;
}

const DioNode *dio_document_root(const DioDocument *document) {
    return document->root;
}

const DioSource *dio_document_source(const DioDocument *document) {
    return document->source;
}

void dio_document_bytes(const DioDocument *document, DioText *bytes) {
    dio_source_encode(document->source->encoding, document->source->text, document->source->size, bytes);
}

static size_t size_after(const DioSource *source, const DioSplice *splices, size_t count) {
    size_t size = source->size;
    for (size_t i = 0; i < count; i++)
        size = size + splices[i].length - (splices[i].span.end - splices[i].span.begin);
    return size;
}

const DioSource *dio_source_spliced(const DioSource *source, const DioSplice *splices, size_t count,
                                    DioArena *arena) {
    size_t size = size_after(source, splices, count);
    char *text = DIO_NEW(arena, char, size + 1);
    if (!text) return NULL;
    char *to = text;
    uint32_t from = 0;
    for (size_t i = 0; i < count; from = splices[i++].span.end) {
        to = mempcpy(to, source->text + from, splices[i].span.begin - from);
        to = mempcpy(to, splices[i].text, splices[i].length);
    }
    memcpy(to, source->text + from, source->size - from);
    return dio_source_around(arena, source->encoding, text, size);
}

/* Takes a run of steps in either direction. Only the last text is parsed. */
static bool travel(DioDocument *document, const DioStep *steps, size_t count, bool back,
                   DioReporter *reporter) {
    DioArena arena = {0};
    const DioSource *source = document->source;
    for (size_t i = 0; source && i < count; i++) {
        const DioStep *step = &steps[back ? count - 1 - i : i];
        DioArena before = arena;
        arena = (DioArena){0};
        source = dio_source_spliced(source, back ? step->backwards : step->forwards, step->count, &arena);
        dio_arena_release(&before);
    }
    DioMending mending = {document->source, source, document->root, back ? steps->backwards : steps->forwards,
                          steps->count};
    const DioNode *root =
        source && count == 1 && document->syntax->mend ? document->syntax->mend(&mending, &arena) : NULL;
    if (!root) root = parse(document->syntax, source, &arena, reporter);
    dio_arena_release(root ? &document->arena : &arena);
    if (!root) return false;
    document->arena = arena;
    document->source = source;
    document->root = root;
    return true;
}

static int by_place(const void *first, const void *second) {
    const DioSplice *a = first;
    const DioSplice *b = second;
    if (a->span.begin != b->span.begin) return a->span.begin < b->span.begin ? -1 : 1;
    if (a->span.end != b->span.end) return a->span.end < b->span.end ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

/* Sorts the splices, and drops those that change nothing. */
static bool settle(DioTextPatch *patch) {
    DioSplice *splices = patch->splices.items;
    size_t kept = 0;
    if (splices) qsort(splices, patch->splices.count, sizeof *splices, by_place);
    for (size_t i = 0; splices && i < patch->splices.count; i++) {
        DioSpan span = splices[i].span;
        if (span.begin > span.end || span.end > patch->source->size ||
            (kept && span.begin < splices[kept - 1].span.end)) {
            dio_error(patch->reporter, "bad-edit", DIO_NO_SPAN, "two of the changes are to the same text");
            return false;
        }
        if (span.end - span.begin != splices[i].length ||
            memcmp(patch->source->text + span.begin, splices[i].text, splices[i].length) != 0)
            splices[kept++] = splices[i];
    }
    patch->splices.count = kept;
    if (size_after(patch->source, splices, kept) <= (size_t)DIO_MAX_TEXT_MIB << 20) return true;
    dio_error(patch->reporter, "limit", DIO_NO_SPAN, "the text would be larger than the limit, %d MiB",
              DIO_MAX_TEXT_MIB);
    return false;
}

static const char *keep(char **cursor, const char *text, size_t length) {
    const char *kept = *cursor;
    *cursor = mempcpy(*cursor, text, length);
    return kept;
}

/* `forwards` is NULL when out of memory. */
static DioStep step_of(const DioTextPatch *patch, const char *label) {
    const DioSplice *splices = patch->splices.items;
    size_t count = patch->splices.count;
    size_t size = 2 * count * sizeof *splices + strlen(label) + 1;
    for (size_t i = 0; i < count; i++)
        size += (size_t)splices[i].length + splices[i].span.end - splices[i].span.begin;
    DioStep step = {malloc(size), .count = count};
    if (!step.forwards) return step;
    step.backwards = step.forwards + count;
    char *cursor = (char *)(step.backwards + count);
    step.label = keep(&cursor, label, strlen(label) + 1);
    for (uint32_t i = 0, shift = 0; i < count; i++) {
        DioSpan span = splices[i].span;
        uint32_t added = splices[i].length;
        uint32_t removed = span.end - span.begin;
        step.forwards[i] = (DioSplice){span, keep(&cursor, splices[i].text, added), added};
        step.backwards[i] = (DioSplice){{span.begin + shift, span.begin + shift + added},
                                        keep(&cursor, patch->source->text + span.begin, removed),
                                        removed};
        shift += added - removed;
    }
    return step;
}

static bool take_step(DioDocument *document, const char *label, bool joins, DioReporter *reporter) {
    DioStep step = step_of(&document->patch, label);
    bool ready = step.forwards && DIO_RESERVE(document->steps, document->steps_done + 1);
    if (!ready) dio_report_out_of_memory(reporter);
    if (!ready || !travel(document, &step, 1, false, reporter)) {
        free(step.forwards);
        return false;
    }
    dio_document_forget_redo(document);
    step.version = ++document->last_version;
    step.joins = joins && document->steps_done > 0;
    document->steps.items[document->steps.count++] = step;
    document->steps_done++;
    return true;
}

bool dio_document_commit(DioDocument *document, const char *label, bool joins, DioReporter *reporter) {
    DioTextPatch *patch = &document->patch;
    DioReporter planner = dio_reporter_fork(reporter, reporter->file);
    patch->source = planner.source = document->source;
    patch->root = document->root;
    patch->reporter = &planner;
    dio_document_plan(document);
    if (document->pending.failed) dio_report_out_of_memory(&planner);
    bool planned = !document->pending.failed && !planner.error_count && settle(patch);
    dio_reporter_join(reporter, &planner);
    bool made = planned && (!patch->splices.count || take_step(document, label, joins, reporter));
    dio_document_discard(document);
    return made;
}

bool dio_document_undo(DioDocument *document, DioReporter *reporter) {
    dio_document_discard(document);
    if (!document->steps_done) return false;
    size_t first = document->steps_done - 1;
    while (document->steps.items[first].joins) first--;
    if (!travel(document, document->steps.items + first, document->steps_done - first, true, reporter))
        return false;
    document->steps_done = first;
    return true;
}

bool dio_document_redo(DioDocument *document, DioReporter *reporter) {
    dio_document_discard(document);
    size_t first = document->steps_done;
    if (first == document->steps.count) return false;
    size_t end = first + 1;
    while (end < document->steps.count && document->steps.items[end].joins) end++;
    if (!travel(document, document->steps.items + first, end - first, false, reporter)) return false;
    document->steps_done = end;
    return true;
}

const char *dio_document_undo_label(const DioDocument *document) {
    return document->steps_done ? document->steps.items[document->steps_done - 1].label : NULL;
}

const char *dio_document_redo_label(const DioDocument *document) {
    return document->steps_done < document->steps.count ? document->steps.items[document->steps_done].label
                                                        : NULL;
}

uint64_t dio_document_version(const DioDocument *document) {
    return document->steps_done ? document->steps.items[document->steps_done - 1].version : 0;
}
