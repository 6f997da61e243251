#include "api/kinds.h"

#include "api/pack/manifest.h"
#include "base/packed.h"
#include "script/script.h"
#include "world/waypoints.h"

#include <string.h>
#include <unistd.h>

enum { DEEPEST_WORLD = 32 };

const char *dio_version(void) {
    return DIO_VERSION;
}

/* Sets the options, and finds the file's kind. NULL if it has none, which is reported. */
static const DioKind *prepare(DioLoad *load, const DioLoadOptions *options) {
    load->engine = &dio_engine;
    load->options.struct_size = sizeof load->options;
    dio_copy_sized(&load->options, options);
    for (const DioKind *const *kind = dio_kinds; *kind; kind++)
        if ((*kind)->recognise(load->path, &load->file)) return *kind;
    dio_error(load->reporter, "unknown-format", DIO_NO_SPAN,
              "this is not a kind of file that Diorama opens; it reads");
    for (const DioKind *const *kind = dio_kinds; *kind; kind++)
        dio_add_to_message(load->reporter, "%s %s", kind == dio_kinds ? "" : ",", (*kind)->files);
    return NULL;
}

static void warn_of_unused(const DioLoad *load, const DioWorld *world) {
    const DioLoadOptions *options = &load->options;
    if (options->game && !world->game)
        dio_warning(load->reporter, "no-effect", DIO_NO_SPAN,
                    "--game is ignored: only a 2D level has rule sets");
    if (options->defines && *options->defines && !world->kind->grows)
        dio_warning(load->reporter, "no-effect", DIO_NO_SPAN,
                    "--define is ignored: only a grammar has constants");
    if (options->sun && !world->kind->grows)
        dio_warning(load->reporter, "no-effect", DIO_NO_SPAN,
                    "--sun is ignored: only a grammar leaves its light to options");
}

static bool fill_with_script(DioWorld *world, DioLoad *load) {
    DioScript *script = NULL;
    if (!dio_script_open(load, &script)) return false;
    /* The world borrows the script's breeds, even if it fails to load. */
    world->story->keeps_news = script != NULL;
    world->story->script = script;
    world->story->release_script = dio_script_close;
    if (!world->kind->load(world, load)) return false;
    DioReporter reporter = dio_reporter_fork(load->reporter, load->path);
    bool is_attached = !script || dio_script_attach(script, world, &reporter);
    return dio_reporter_join(load->reporter, &reporter) && is_attached;
}

static bool fill_outermost(DioWorld *world, DioLoad *load) {
    DioStory *story = world->story;
    story->path = story->first_path = dio_arena_string(&world->arena, load->path, strlen(load->path));
    if (!story->path || !fill_with_script(world, load) || !dio_waypoints_install(world)) return false;
    warn_of_unused(load, world);
    const char *spot = load->options.spot;
    if (!spot) return true;
    story->entrance = dio_arena_string(&world->arena, spot, strlen(spot));
    DioReporter reporter = dio_reporter_fork(load->reporter, load->path); /* the kind's text has gone */
    dio_waypoints_arrive(world, spot, &reporter);
    return dio_reporter_join(load->reporter, &reporter) && story->entrance;
}

static DioLoaded load_file(DioLoad *load, const DioLoadOptions *options) {
    const DioKind *kind = prepare(load, options);
    if (!kind) return (DioLoaded){0};
    DioWorld *world = dio_world_create(kind);
    if (world && (load->outer ? kind->load(world, load) : fill_outermost(world, load)))
        return (DioLoaded){world, kind};
    if (load->reporter->error_count == 0) dio_report_out_of_memory(load->reporter);
    dio_world_destroy(world);
    return (DioLoaded){NULL, kind};
}

static bool open_file(DioLoad *load) {
    const char *problem =
        dio_watch_add(load->watch, load->path) ? dio_file_open(&load->file, load->path) : "out of memory";
    if (problem) dio_error(load->reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    return !problem;
}

static void add_chain(DioReporter *reporter, const DioLoad *load) {
    if (load->outer) add_chain(reporter, load->outer);
    dio_add_to_message(reporter, "%s%s", load->outer ? " -> " : "", load->path);
}

static bool may_nest(const DioLoad *inner) {
    int depth = 0;
    for (const DioLoad *outer = inner->outer; outer; outer = outer->outer, depth++) {
        if (!dio_is_same_file(outer->path, inner->path)) continue;
        dio_error(inner->reporter, "cycle", DIO_NO_SPAN, "a world cannot be inside itself: ");
        add_chain(inner->reporter, inner);
        return false;
    }
    if (depth >= DEEPEST_WORLD)
        dio_error(inner->reporter, "limit", DIO_NO_SPAN, "worlds lie inside worlds deeper than the limit, %d",
                  DEEPEST_WORLD);
    return depth < DEEPEST_WORLD;
}

static DioWorld *load_inner(DioLoad *inner) {
    if (!may_nest(inner) || !open_file(inner)) return NULL;
    DioLoadOptions options = inner->options;
    options.struct_size = sizeof options;
    DioWorld *world = load_file(inner, &options).world;
    dio_file_close(&inner->file);
    return world;
}

const DioEngine dio_engine = {load_inner, dio_script_open, dio_script_close};

const DioKind *dio_kind_at(const char *path, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioLoad load = {.path = path, .file = dio_file_in_memory("", 0), .reporter = &reporter};
    if (dio_refuse_packed(path, &reporter) || (access(path, F_OK) == 0 && !open_file(&load))) return NULL;
    const DioKind *kind = prepare(&load, NULL);
    dio_file_close(&load.file);
    return kind;
}

static DioLoaded load_path(const char *path, const DioLoadOptions *options, DioWatch *watch,
                           DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioLoad load = {.path = path, .reporter = &reporter, .watch = watch};
    if (!open_file(&load)) return (DioLoaded){0};
    DioLoaded loaded = load_file(&load, options);
    dio_file_close(&load.file);
    return loaded;
}

DioLoaded dio_load(const char *path, const DioLoadOptions *options, DioWatch *watch,
                   DioDiagnostics *diagnostics) {
    DioArena arena = {0};
    DioAddress address = {path, {.struct_size = sizeof address.options}};
    dio_copy_sized(&address.options, options);
    DioLoaded loaded = {0};
    if (dio_enter_pack(&address, &arena, watch, diagnostics))
        loaded = load_path(address.path, &address.options, watch, diagnostics);
    dio_arena_release(&arena);
    return loaded;
}

void dio_choose_size(const DioWorld *world, DioSight sight, DioRendererOptions *options) {
    uint32_t size[2] = {options->width, options->height};
    if (!options->width && world->kind->best_size) world->kind->best_size(world, sight, size);
    options->width = size[0];
    options->height = size[1];
}

static bool can_convert(const DioKind *kind, DioReporter *reporter) {
    if (kind->convert) return true;
    dio_error(reporter, "unsupported", DIO_NO_SPAN, "it is a %s file already, so there is nothing to convert",
              kind->name);
    if (kind->each_placed) dio_set_fix(reporter, "\"diorama export\" writes it for other programs");
    return false;
}

/* A name with an extension is taken for a file, and any other for a folder. */
static bool fits_output(const DioKind *kind, const char *output, DioReporter *reporter) {
    const char *name = strrchr(output, '/') ? strrchr(output, '/') + 1 : output;
    if (!strchr(name, '.') || dio_ends_with_ignoring_case(name, kind->extension) || dio_is_folder(output))
        return true;
    dio_error(reporter, "bad-option", DIO_NO_SPAN, "it converts to a %s file or into a folder, not to \"%s\"",
              kind->extension, output);
    return false;
}

bool dio_convert(const char *path, const DioLoadOptions *options, const char *output, DioText *written,
                 DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioLoad load = {.path = path, .reporter = &reporter};
    if (!open_file(&load)) return false;
    const DioKind *kind = prepare(&load, options);
    bool converted = kind && can_convert(kind, &reporter) && fits_output(kind, output, &reporter) &&
                     kind->convert(&load, output, written);
    if (!converted && reporter.error_count == 0) dio_report_out_of_memory(&reporter);
    dio_file_close(&load.file);
    return converted;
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
