#include "api/pack/pack.h"

#include "api/pack/manifest.h"
#include "api/tour.h"
#include "assets/watched.h"
#include "base/packed.h"
#include "base/zip.h"

#include <stdlib.h>
#include <string.h>

static const char *add_from_disk(DioZipWriter *zip, DioPackedFile packed) {
    DioFile file;
    DioArena arena = {0};
    const char *problem = dio_file_open(&file, packed.path);
    if (!problem) problem = dio_zip_check_entry(&(DioZipEntry){.size = file.size, .packed_size = file.size});
    DioBytes bytes = problem ? (DioBytes){0} : dio_file_load(&file, 0, file.size, &arena);
    if (!problem && !bytes.data) problem = arena.failed ? "out of memory" : "it cannot be read";
    if (!problem) problem = dio_zip_add(zip, packed.name, bytes);
    dio_file_close(&file);
    dio_arena_release(&arena);
    return problem;
}

static const char *add_own(DioZipWriter *zip, const DioPacking *packing, const char *name) {
    DioText text = {0};
    if (strcmp(name, DIO_MANIFEST_NAME) == 0) dio_manifest_write(&packing->start, &text);
    DioBytes bytes = {(const uint8_t *)dio_text_string(&text), text.length};
    const char *problem = text.failed ? "out of memory" : dio_zip_add(zip, name, bytes);
    dio_text_release(&text);
    return problem;
}

static bool write_archive(DioPacking *packing, DioWriter *writer, DioReporter *reporter) {
    DioZipWriter zip = {writer};
    const DioPackedFile *end = packing->files.items + packing->files.count;
    for (const DioPackedFile *file = packing->files.items; file < end; file++)
        if (strlen(file->name) > zip.longest_name) zip.longest_name = strlen(file->name);
    const char *problem = NULL;
    for (const DioPackedFile *file = packing->files.items; !problem && !writer->error && file < end; file++) {
        problem = file->path ? add_from_disk(&zip, *file) : add_own(&zip, packing, file->name);
        if (problem)
            dio_error(reporter, "cannot-pack", DIO_NO_SPAN, "cannot pack %s: %s",
                      file->path ? file->path : file->name, problem);
    }
    bool finished = !dio_zip_finish(&zip);
    packing->size = zip.position;
    return finished && !problem;
}

static void report_unreached(DioPacking *packing, const char *draft, const DioWatch *read,
                             DioReporter *reporter) {
    DioNames names = {0};
    for (size_t i = 0; i < read->files.count; i++) {
        const char *path = read->files.items[i].path;
        char *name = strlen(path) > strlen(draft)
                         ? dio_arena_print(&packing->arena, "%s", path + strlen(draft))
                         : NULL;
        if (name && dio_path_tidy(name)) packing->arena.failed |= !dio_names_set(&names, name, 0);
    }
    for (size_t i = 0; !packing->arena.failed && !reporter->error_count && i < packing->files.count; i++) {
        const DioPackedFile *file = &packing->files.items[i];
        if (!file->path || dio_names_find(&names, file->name) != DIO_NONE) continue;
        dio_error(reporter, "cannot-pack", DIO_NO_SPAN, "in a pack, the game would not find %s", file->path);
        dio_set_fix(reporter, "name it by a path from the file that uses it, not by an absolute one");
    }
    dio_names_release(&names);
}

/* Loads every world from the new pack, as a player will, before the pack gets its name. */
static bool try_draft(DioPacking *packing, const char *draft, DioReporter *reporter) {
    const DioLoadOptions *given = &packing->start.options;
    DioLoadOptions options = {
        sizeof options,      given->thread_count,     .max_instances = given->max_instances,
        .simd = given->simd, .cancel = given->cancel, .user = given->user};
    DioWatch read = {0};
    DioDiagnostics *problems = dio_diagnostics_create();
    bool loads = problems && dio_tour_game(draft, &options, &read, problems);
    if (problems) report_unreached(packing, draft, &read, reporter);
    for (size_t i = 0; problems && !loads && !reporter->error_count && i < dio_diagnostics_count(problems);
         i++)
        if (dio_diagnostics_get(problems, i)->severity == DIO_SEVERITY_ERROR)
            dio_error(reporter, "cannot-pack", DIO_NO_SPAN, "in a pack, the game would not load: %s",
                      dio_diagnostics_get(problems, i)->message);
    dio_diagnostics_destroy(problems);
    dio_watch_release(&read);
    return loads && !reporter->error_count && !packing->arena.failed;
}

static bool write_pack(DioPacking *packing, const char *output, DioReporter *reporter) {
    if (dio_watch_holds(&packing->used, output)) {
        dio_error(reporter, "bad-option", DIO_NO_SPAN, "%s is part of the game, so it is not written over",
                  output);
        return false;
    }
    DioWriter writer = dio_writer_open(output);
    bool written = write_archive(packing, &writer, reporter);
    const char *draft = written ? dio_writer_draft(&writer, &packing->arena) : NULL;
    if (!written || packing->arena.failed || (draft && !try_draft(packing, draft, reporter))) {
        dio_writer_abandon(&writer);
        return false;
    }
    bool finished = dio_writer_finish(&writer, reporter->list);
    reporter->error_count += !finished;
    return finished;
}

bool dio_pack(DioPacking *packing, const char *game, const DioLoadOptions *options, const char *output,
              DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = game};
    if (dio_path_is_packed(game)) {
        dio_error(&reporter, "cannot-pack", DIO_NO_SPAN, "this is packed already");
        return false;
    }
    bool is_folder = dio_is_folder(game);
    packing->folder = is_folder ? game : dio_path_folder(&packing->arena, game);
    DioAddress first = {is_folder ? dio_find_first_world(game, options, &packing->arena, &reporter) : game,
                        *options};
    bool packed =
        first.path && dio_gather_game(packing, first, &reporter) && write_pack(packing, output, &reporter);
    if (!packed && reporter.error_count == 0) dio_report_out_of_memory(&reporter);
    return packed;
}

void dio_packing_release(DioPacking *packing) {
    free(packing->files.items);
    dio_watch_release(&packing->used);
    dio_arena_release(&packing->arena);
}
