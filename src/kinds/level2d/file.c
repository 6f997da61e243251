/* The public calls on a level's file. */
#include "document/document.h"
#include "document/json.h"
#include "kinds/level2d/format.h"

#include <stdlib.h>
#include <string.h>

/* Fills a zeroed level, or else leaves it empty and says why. */
static bool read_level(DioLevel2d *level, const DioFile *file, const char *path,
                       DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    level->path = dio_arena_string(&level->arena, path, strlen(path));
    bool read = level->path && dio_file_load_text(file, &level->arena, &reporter) &&
                dio_level2d_read(level, &reporter);
    if (!read && !reporter.error_count) dio_report_out_of_memory(&reporter);
    if (reporter.error_count) dio_arena_release(&level->arena);
    return !reporter.error_count;
}

DioLevel2d *dio_level2d_open(const char *path, DioDiagnostics *diagnostics) {
    DioFile file;
    const char *problem = dio_file_open(&file, path);
    DioLevel2d *level = problem ? NULL : calloc(1, sizeof *level);
    if (!level)
        dio_error(&(DioReporter){.list = diagnostics, .file = path}, "cannot-read", DIO_NO_SPAN,
                  "cannot open the file: %s", problem ? problem : "out of memory");
    bool read = level && read_level(level, &file, path, diagnostics);
    dio_file_close(&file);
    if (!read) free(level);
    return read ? level : NULL;
}

void dio_level2d_close(DioLevel2d *level) {
    if (level) dio_arena_release(&level->arena);
    free(level);
}

const char *dio_level2d_path(const DioLevel2d *level) {
    return level->path;
}

const DioNode *dio_level2d_document(const DioLevel2d *level) {
    return level->root;
}

const DioSceneSettings *dio_level2d_settings(const DioLevel2d *level) {
    return &level->settings;
}

const DioRegion *dio_level2d_region(const DioLevel2d *level, size_t index) {
    return index < level->region_count ? &level->regions[index] : NULL;
}

bool dio_node_rect(const DioNode *node, DioRect *rect) {
    bool y_up = false;
    return node && node->type == DIO_NODE_TABLE && dio_read_rect(node, rect, &y_up, &(DioReporter){0});
}

static void patch(const DioSource *source, const char *pointer, const char *json, DioText *bytes,
                  DioReporter *reporter) {
    DioArena arena = {0};
    DioDocument *document = dio_document_open(
        &dio_json_syntax, (DioBytes){(const uint8_t *)source->text, source->size}, reporter);
    const DioNode *value = json ? dio_json_parse_value(json, "the new value", &arena, reporter) : NULL;
    if (document && !reporter->error_count && dio_document_set(document, pointer, value, reporter)) {
        const DioSource *patched = dio_document_source(document);
        dio_source_encode(source->encoding, patched->text, patched->size, bytes);
    }
    if (bytes->failed) dio_report_out_of_memory(reporter);
    dio_document_close(document);
    dio_arena_release(&arena);
}

bool dio_level2d_set(DioLevel2d *level, const char *pointer, const char *json, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = level->path};
    DioText bytes = {0};
    DioLevel2d changed = {0};
    patch(level->source, pointer, json, &bytes, &reporter);
    DioFile file = dio_file_in_memory(bytes.bytes, bytes.length);
    bool taken = !reporter.error_count && read_level(&changed, &file, level->path, diagnostics);
    if (taken) {
        dio_arena_release(&level->arena);
        *level = changed;
    }
    dio_text_release(&bytes);
    return taken;
}

/* A level in memory has always passed the format's checks. */
bool dio_level2d_save(const DioLevel2d *level, const char *path, DioDiagnostics *diagnostics) {
    DioText bytes = {0};
    dio_source_encode(level->source->encoding, level->source->text, level->source->size, &bytes);
    if (bytes.failed) dio_report_out_of_memory(&(DioReporter){.list = diagnostics, .file = path});
    bool saved = !bytes.failed && dio_file_replace(path, bytes.bytes, bytes.length, diagnostics);
    dio_text_release(&bytes);
    return saved;
}
