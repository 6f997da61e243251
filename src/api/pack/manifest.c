#include "api/pack/manifest.h"

#include "base/packed.h"
#include "base/zip.h"
#include "document/json.h"
#include "document/json_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1, LARGEST_MANIFEST = 1 << 20 };

typedef struct Manifest {
    DioValue format, start, assets, base, level, game, seed, defines;
} Manifest;

static const DioField fields[] = {
    DIO_FIELD(Manifest, format, "format", INTEGER, "the version of this format", .required = true, .min = 1,
              .max = FORMAT),
    DIO_FIELD(Manifest, start, "start", STRING, "the first world", .required = true),
    DIO_FIELD(Manifest, assets, "assets", STRING, "as --assets"),
    DIO_FIELD(Manifest, base, "base", STRING, "as --base"),
    DIO_FIELD(Manifest, level, "level", STRING, "as --level"),
    DIO_FIELD(Manifest, game, "game", STRING, "as --game"),
    DIO_FIELD(Manifest, seed, "seed", STRING, "as --seed, in digits"),
    DIO_FIELD(Manifest, defines, "defines", NAMES, "each as --define"),
};
static const DioSchema schema = {"manifest", fields, DIO_COUNT(fields)};

void dio_manifest_write(const DioAddress *start, DioText *text) {
    const DioLoadOptions *options = &start->options;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, options->seed);
    const char *const strings[][2] = {
        {"start", start->path},  {"assets", options->assets},
        {"base", options->base}, {"level", options->level},
        {"game", options->game}, {"seed", options->flags & DIO_LOAD_SEEDED ? seed : NULL}};
    DioJson json = dio_json_start(text, true);
    dio_json_number(&json, "format", FORMAT);
    for (size_t i = 0; i < DIO_COUNT(strings); i++)
        if (strings[i][1]) dio_json_string(&json, strings[i][0], strings[i][1]);
    if (options->defines && *options->defines) {
        dio_json_open_array(&json, "defines");
        for (const char *const *define = options->defines; *define; define++)
            dio_json_string(&json, NULL, *define);
        dio_json_close_array(&json);
    }
    dio_json_finish(&json);
}

static bool check_archive(const char *pack, DioReporter *reporter) {
    DioZip zip;
    const char *problem = dio_file_open(&zip.file, pack);
    if (!problem) problem = dio_zip_open(&zip);
    if (problem) dio_error(reporter, "bad-pack", DIO_NO_SPAN, "the pack cannot be used: %s", problem);
    bool sound = !problem && dio_zip_check(&zip, reporter);
    dio_file_close(&zip.file);
    return sound;
}

static bool is_newer(const DioNode *root, DioReporter *reporter) {
    for (size_t i = 0; root->type == DIO_NODE_TABLE && i < root->count; i++) {
        const DioNode *format = &root->children[i];
        if (strcmp(format->key, "format") != 0 || !dio_node_is_number(format) || format->number <= FORMAT)
            continue;
        dio_error(reporter, "bad-pack", format->span,
                  "the pack is in format %g, and this release reads format %d", format->number, FORMAT);
        dio_set_fix(reporter, "use a newer release of Diorama");
        return true;
    }
    return false;
}

static void check_values(const Manifest *manifest, DioReporter *reporter) {
    const DioValue paths[] = {manifest->start, manifest->assets, manifest->base};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        const char *problem = paths[i].node ? dio_zip_check_name(paths[i].text) : NULL;
        if (problem) dio_error(reporter, "bad-pack", paths[i].node->span, "%s", problem);
    }
    const char *seed = manifest->seed.text;
    if (manifest->seed.node && (!*seed || seed[strspn(seed, "0123456789")]))
        dio_error(reporter, "bad-pack", manifest->seed.node->span, "a seed is a string of digits");
}

static bool read_manifest(Manifest *manifest, DioArena *arena, DioReporter *reporter) {
    DioFile file;
    const char *problem = dio_file_open(&file, reporter->file);
    if (!problem && file.size > LARGEST_MANIFEST) problem = "it is larger than the limit, 1 MiB";
    if (problem) {
        dio_error(reporter, "bad-pack", DIO_NO_SPAN, "cannot read the pack's manifest: %s", problem);
        dio_set_fix(reporter,
                    "make the pack with \"diorama pack\", or zip a folder's contents, not the folder");
    }
    const DioNode *root =
        !problem && dio_file_load_text(&file, arena, reporter) ? dio_json_parse(arena, reporter) : NULL;
    dio_file_close(&file);
    if (root && root->type != DIO_NODE_TABLE)
        dio_error(reporter, "bad-pack", root->span, "the manifest must be a JSON object");
    if (!root || reporter->error_count || is_newer(root, reporter) ||
        !dio_schema_read(&schema, root, manifest, reporter))
        return false;
    check_values(manifest, reporter);
    return reporter->error_count == 0;
}

/* The player's come last, and so win. */
static const char *const *join_defines(DioValue packed, const char *const *given, DioArena *arena) {
    size_t count = 0;
    while (given && given[count]) count++;
    size_t own = dio_value_count(packed);
    const char **all = DIO_NEW(arena, const char *, own + count + 1);
    for (size_t i = 0; all && i < own + count; i++)
        all[i] = i < own ? packed.node->children[i].text : given[i - own];
    return all;
}

static const char *path_in(const char *pack, DioValue name, DioArena *arena) {
    return name.node ? dio_path_join(arena, pack, name.text) : NULL;
}

static void take_options(DioLoadOptions *options, const Manifest *manifest, const char *pack, bool is_start,
                         DioArena *arena) {
    options->assets = path_in(pack, manifest->assets, arena);
    options->base = is_start ? path_in(pack, manifest->base, arena) : NULL;
    if (manifest->seed.node && !options->seed && !(options->flags & DIO_LOAD_SEEDED)) {
        options->seed = strtoull(manifest->seed.text, NULL, 10);
        options->flags |= DIO_LOAD_SEEDED;
    }
    if (!is_start) return;
    if (!options->level && manifest->level.node) options->level = manifest->level.text;
    if (!options->game && manifest->game.node) options->game = manifest->game.text;
    options->defines = join_defines(manifest->defines, options->defines, arena);
}

bool dio_enter_pack(DioAddress *address, DioArena *arena, DioWatch *watch, DioDiagnostics *diagnostics) {
    DioPackedPath split;
    if (!dio_path_split(address->path, &split)) return true;
    DioReporter reporter = {.list = diagnostics, .file = split.pack};
    bool is_whole = !split.rest[strspn(split.rest, "/")];
    arena->failed |= !dio_watch_add(watch, split.pack);
    if (is_whole && !check_archive(split.pack, &reporter)) return false;
    /* Through either, the pack could name any file. */
    if (is_whole && (address->options.assets || address->options.base))
        dio_warning(&reporter, "no-effect", DIO_NO_SPAN, "%s is ignored: a pack reads only its own files",
                    address->options.assets ? "--assets" : "--base");
    Manifest manifest = {0};
    DioReporter inside = {.list = diagnostics, .file = dio_path_join(arena, split.pack, DIO_MANIFEST_NAME)};
    bool read = inside.file && read_manifest(&manifest, arena, &inside);
    const char *start = read ? path_in(split.pack, manifest.start, arena) : NULL;
    if (start && is_whole) address->path = start;
    if (start)
        take_options(&address->options, &manifest, split.pack, dio_is_same_file(start, address->path), arena);
    if (arena->failed && !inside.error_count) dio_report_out_of_memory(&reporter);
    return start && !arena->failed;
}
