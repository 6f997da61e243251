/* What a game's folder holds that its pack does not. */
#include "api/pack/pack.h"
#include "base/packed.h"

#include <stdlib.h>
#include <string.h>

typedef struct Search {
    DioFinder finder;
    DioNames packed; /* the real paths of the packed files, and of the folders above them */
    DioNames entered;
    const char *output;
    DioText *lines;
} Search;

static const char *real_path(Search *search, const char *path) {
    char real[PATH_MAX];
    return dio_arena_print(&search->finder.arena, "%s", dio_real_path(path, real) ? real : path);
}

static void note_packed(Search *search, const char *path) {
    DioArena *arena = &search->finder.arena;
    for (path = path ? real_path(search, path) : NULL;
         path && dio_names_find(&search->packed, path) == DIO_NONE; path = dio_path_folder(arena, path))
        arena->failed |= !dio_names_set(&search->packed, path, 0);
}

static void search_folder(Search *search, size_t root) {
    DioFinder *finder = &search->finder;
    DioPaths paths = {0};
    dio_finder_list(finder, root, "", &paths);
    for (size_t i = 0; !finder->arena.failed && i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *slash = strrchr(path, '/');
        const char *real = (slash ? slash[1] : path[0]) == '.' ? NULL : real_path(search, path);
        if (!real || dio_is_same_file(path, search->output)) continue;
        if (dio_names_find(&search->packed, real) == DIO_NONE) {
            dio_text_print(search->lines, "left out: ");
            dio_text_add_printable(search->lines, path, strlen(path));
            dio_text_print(search->lines, "%s\n", dio_is_folder(path) ? "/" : "");
        } else if (dio_is_folder(path) && dio_names_find(&search->entered, real) == DIO_NONE) {
            finder->arena.failed |= !dio_names_set(&search->entered, real, 0);
            dio_finder_add_root(finder, path, "");
        }
    }
    free(paths.items);
}

void dio_list_left_out(DioPacking *packing, const char *output, DioText *lines) {
    Search search = {.output = output, .lines = lines};
    for (size_t i = 0; i < packing->files.count; i++) {
        const char *path = packing->files.items[i].path;
        note_packed(&search, path);
        if (path)
            note_packed(&search, dio_path_folder(&search.finder.arena, path)); /* the file may be a link */
    }
    dio_finder_add_root(&search.finder, packing->folder, "");
    for (size_t root = 0; root < search.finder.roots.count; root++) search_folder(&search, root);
    lines->failed |= search.finder.arena.failed;
    dio_names_release(&search.packed);
    dio_names_release(&search.entered);
    dio_finder_release(&search.finder);
}
