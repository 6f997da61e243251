#include "api/kinds.h"

#include "kinds/sector/kind.h"

const DioKind *const dio_kinds[] = {&dio_sector_kind, NULL};

const char *dio_version(void) {
    return DIO_VERSION;
}

static DioLoaded load_file(DioLoad *load, const DioLoadOptions *options) {
    load->options.struct_size = sizeof load->options;
    dio_copy_sized(&load->options, options);
    const DioKind *const *kind = dio_kinds;
    while (*kind && !(*kind)->recognise(load->path, &load->file)) kind++;
    if (!*kind) {
        dio_error(load->reporter, "unknown-format", DIO_NO_SPAN,
                  "this is not a kind of file that Diorama opens; it reads");
        for (kind = dio_kinds; *kind; kind++)
            dio_add_to_message(load->reporter, "%s %s", kind == dio_kinds ? "" : ",", (*kind)->files);
        return (DioLoaded){0};
    }
    DioWorld *world = dio_world_create(*kind);
    if (world && (*kind)->load(world, load)) return (DioLoaded){world, *kind};
    if (load->reporter->error_count == 0) dio_report_out_of_memory(load->reporter);
    dio_world_destroy(world);
    return (DioLoaded){NULL, *kind};
}

DioLoaded dio_load(const char *path, const DioLoadOptions *options, DioWatch *watch,
                   DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioLoad load = {.path = path, .reporter = &reporter, .watch = watch};
    const char *problem = dio_watch_add(watch, path) ? dio_file_open(&load.file, path) : "out of memory";
    if (problem) {
        dio_error(&reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
        return (DioLoaded){0};
    }
    DioLoaded loaded = load_file(&load, options);
    dio_file_close(&load.file);
    return loaded;
}

DioWorld *dio_world_load(const char *path, const DioLoadOptions *options, DioDiagnostics *diagnostics) {
    return dio_load(path, options, NULL, diagnostics).world;
}

DioWorld *dio_world_load_memory(const char *path, const void *bytes, size_t size,
                                const DioLoadOptions *options, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    return load_file(&(DioLoad){.path = path, .file = dio_file_in_memory(bytes, size), .reporter = &reporter},
                     options)
        .world;
}
