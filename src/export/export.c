#include "export/export.h"

#include "assets/png.h"
#include "export/job.h"

#include <diorama/instances.h>

typedef struct Format {
    const char *ending;
    bool (*write)(DioExport *job);
} Format;

static const Format formats[] = {{".glb", dio_write_glb}, {".obj", dio_write_obj}, {".json", dio_write_json}};

static const Format *format_of(const char *path) {
    for (size_t i = 0; i < DIO_COUNT(formats); i++)
        if (dio_ends_with_ignoring_case(path, formats[i].ending)) return &formats[i];
    return NULL;
}

bool dio_is_export_path(const char *path) {
    return format_of(path) != NULL;
}

DioBytes dio_export_png(DioExport *job, const DioImage *image) {
    DioBytes png;
    const char *problem = dio_png_encode(image, &job->arena, &png);
    if (problem)
        dio_error(&job->reporter, "cannot-write", DIO_NO_SPAN, "cannot encode a texture: %s", problem);
    return png;
}

static bool may_start(DioExport *job) {
    DioReporter *reporter = &job->reporter;
    if (!format_of(job->path)) {
        dio_error(reporter, "bad-option", DIO_NO_SPAN, "the name of an export ends in .glb, .obj or .json");
    } else if (!job->world->kind->each_placed && !job->world->kind->as_meshes) {
        dio_error(reporter, "nothing-to-export", DIO_NO_SPAN,
                  "a world of the kind \"%s\" has no instances or meshes to export", job->world->kind->name);
    } else if (dio_watch_holds(job->sources, job->path)) {
        dio_error(reporter, "exists", DIO_NO_SPAN,
                  "the world is loaded from this file, so nothing was written");
        dio_set_fix(reporter, "give another name");
    }
    return reporter->error_count == 0;
}

bool dio_export(const DioWorld *world, const char *path, DioExportOptions options,
                DioDiagnostics *diagnostics) {
    DioExport job = {.world = world,
                     .path = path,
                     .sources = options.sources,
                     .thread_count = options.thread_count,
                     .reporter = {.list = diagnostics, .file = path}};
    if (!may_start(&job)) return false;
    DioWorld *meshes = world->kind->as_meshes ? world->kind->as_meshes(world, NULL, &job.reporter) : NULL;
    if (world->kind->as_meshes && !meshes) return false;
    if (meshes) job.world = meshes;
    job.writer = dio_writer_open(path);
    bool written = !job.writer.error && format_of(path)->write(&job);
    if (written || job.writer.error) {
        written = dio_writer_finish(&job.writer, diagnostics);
    } else {
        if (job.reporter.error_count == 0) dio_report_out_of_memory(&job.reporter);
        dio_writer_abandon(&job.writer);
    }
    dio_batch_end(&job.companions, written);
    dio_arena_release(&job.arena);
    dio_world_destroy(meshes);
    return written;
}

bool dio_world_export(const DioWorld *world, const char *path, DioDiagnostics *diagnostics) {
    return dio_export(world, path, (DioExportOptions){0}, diagnostics);
}
