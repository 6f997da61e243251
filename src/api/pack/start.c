/* Which of a folder's worlds a game starts in. */
#include "api/kinds.h"
#include "api/pack/pack.h"
#include "api/tour.h"
#include "base/packed.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 8 };

static bool is_hidden(const char *path) {
    const char *slash = strrchr(path, '/');
    return (slash ? slash[1] : path[0]) == '.';
}

/* Folders are added to the finder's roots. */
static void list_worlds(DioFinder *finder, size_t root, DioPaths *worlds) {
    DioPaths paths = {0};
    dio_finder_list(finder, root, "", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (is_hidden(path)) continue;
        if (dio_is_folder(path)) {
            dio_finder_add_root(finder, path, "");
        } else if (dio_kind_at(path, NULL)) {
            finder->arena.failed |= !DIO_APPEND(*worlds, path);
        }
    }
    free(paths.items);
}

/* Keeps the worlds of this name, if there are any. */
static bool keep_named(DioPaths *worlds, const char *name, DioArena *arena) {
    size_t kept = 0;
    for (size_t i = 0; i < worlds->count; i++) {
        const char *stem = dio_path_stem(arena, worlds->items[i]);
        if (stem && dio_equal_ignoring_case(stem, name)) worlds->items[kept++] = worlds->items[i];
    }
    if (kept) worlds->count = kept;
    return kept;
}

/* `reaches[i * count + j]` is whether world i uses world j. One that is used by a world that it does not use
 * in turn cannot be the start. */
static void drop_reached(DioPaths *worlds, const bool *reaches) {
    size_t count = worlds->count;
    worlds->count = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_later = false;
        for (size_t j = 0; j < count; j++) is_later |= reaches[j * count + i] && !reaches[i * count + j];
        if (!is_later) worlds->items[worlds->count++] = worlds->items[i];
    }
}

static void keep_unreached(DioPaths *worlds, const DioLoadOptions *options, DioArena *arena) {
    size_t count = worlds->count;
    bool *reaches = DIO_NEW(arena, bool, count *count);
    for (size_t i = 0; reaches && i < count; i++) {
        DioWatch used = {0};
        dio_tour_game(worlds->items[i], options, &used, NULL);
        for (size_t j = 0; j < count; j++) reaches[i * count + j] = dio_watch_holds(&used, worlds->items[j]);
        dio_watch_release(&used);
    }
    if (reaches) drop_reached(worlds, reaches);
}

static void report_choice(const DioPaths *worlds, DioReporter *reporter) {
    if (worlds->count == 0) {
        dio_error(reporter, "no-start", DIO_NO_SPAN,
                  "there is no world in this folder, or in those within it");
        return;
    }
    dio_error(reporter, "ambiguous-start", DIO_NO_SPAN,
              "the game could start in any of %zu worlds:", worlds->count);
    for (size_t i = 0; i < worlds->count && i <= MOST_NAMED; i++)
        dio_add_to_message(reporter, "%s %s", i ? "," : "", i < MOST_NAMED ? worlds->items[i] : "...");
    dio_set_fix(reporter, "give the first world in place of the folder, or name it main, as in main.toml");
}

const char *dio_find_first_world(const char *folder, const DioLoadOptions *options, DioArena *arena,
                                 DioReporter *reporter) {
    DioFinder finder = {0};
    DioPaths worlds = {0};
    dio_finder_add_root(&finder, folder, "");
    if (!finder.arena.failed) list_worlds(&finder, 0, &worlds);
    size_t folders = worlds.count ? 0 : finder.roots.count;
    for (size_t root = 1; root < folders; root++) list_worlds(&finder, root, &worlds);
    char real[PATH_MAX];
    if (!keep_named(&worlds, "main", &finder.arena) && dio_real_path(folder, real))
        keep_named(&worlds, strrchr(real, '/') + 1, &finder.arena);
    if (worlds.count > 1) keep_unreached(&worlds, options, &finder.arena);
    const char *first = NULL;
    if (!finder.arena.failed && worlds.count != 1) report_choice(&worlds, reporter);
    if (!finder.arena.failed && worlds.count == 1) first = dio_arena_print(arena, "%s", worlds.items[0]);
    free(worlds.items);
    dio_finder_release(&finder);
    return first;
}
