/* Which files a game reads, and what each is called in its pack. */
#include "api/pack/manifest.h"
#include "api/pack/pack.h"
#include "api/tour.h"
#include "assets/watched.h"
#include "base/packed.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The files that are reached from one place keep their layout, from the highest folder that a path climbs to.
 * So a pack is the same wherever its game lies, and tells nothing of the folders above. */
typedef struct Tree {
    const char *home;   /* its folder in the pack */
    const char *prefix; /* what its paths begin with; NULL if there is no such tree */
    const char *origin; /* the file or folder that the load was given */
    const char *root;   /* a full path with no slash in front; NULL until it has a file */
    size_t root_length;
} Tree;

enum { BASE, ASSETS, GAME, TREE_COUNT };

typedef struct Gathering {
    DioPacking *packing;
    DioReporter *reporter;
    Tree trees[TREE_COUNT];
    char here[PATH_MAX];
} Gathering;

/* Each tree's paths have their own count of "./", by which they are told from the game's even where one
 * folder holds both. Gives the path for the load. */
static const char *plant(Tree *tree, const char *given, const char *mark, DioArena *arena) {
    char real[PATH_MAX];
    bool is_folder = given && dio_is_folder(given);
    const char *folder = !given || is_folder ? given : dio_path_folder(arena, given);
    if (!folder || access(given, F_OK) != 0 || !realpath(folder, real)) return given;
    const char *slash = strrchr(given, '/');
    tree->prefix = dio_arena_print(arena, "%s/%s/", real, mark);
    return tree->origin = dio_arena_print(arena, "%s/%s/%s", real, mark,
                                          is_folder ? ""
                                          : slash   ? slash + 1
                                                    : given);
}

/* With no link and no ".." of the user's own, and short if it lies below here. */
static const char *plain_path(Gathering *gathering, const char *path) {
    DioArena *arena = &gathering->packing->arena;
    char real[PATH_MAX];
    const char *folder = dio_path_folder(arena, path);
    if (!folder || !realpath(folder, real)) return path;
    const char *full = dio_path_join(arena, real, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    size_t length = strlen(gathering->here);
    return full && strncmp(full, gathering->here, length) == 0 && full[length] == '/' ? full + length + 1
                                                                                      : full;
}

static Tree *tree_of(Gathering *gathering, const char *path) {
    Tree *tree = gathering->trees;
    while (!tree->prefix || strncmp(path, tree->prefix, strlen(tree->prefix)) != 0) tree++;
    return tree;
}

/* The first `length` bytes of a path as a full, tidy one with no slash in front. */
static const char *place_of(Gathering *gathering, const char *path, size_t length) {
    char *place = dio_arena_print(&gathering->packing->arena, "%s/%.*s", *path == '/' ? "" : gathering->here,
                                  (int)length, path);
    return place && dio_path_tidy(place) ? place : "";
}

static void raise_root(Tree *tree, const char *folder) {
    if (!tree->root) {
        tree->root = folder;
        tree->root_length = strlen(folder);
    }
    size_t *length = &tree->root_length;
    while (*length &&
           (strncmp(folder, tree->root, *length) != 0 || (folder[*length] && folder[*length] != '/')))
        while (--*length && tree->root[*length] != '/') continue;
}

static const char *name_of(Gathering *gathering, const Tree *tree, const char *place, const char *ending) {
    size_t length = strlen(place);
    const char *rest =
        place + (length <= tree->root_length ? length : tree->root_length + (tree->root_length > 0));
    return dio_arena_print(&gathering->packing->arena, "%s%s%s%s", tree->home,
                           *tree->home && *rest ? "/" : "", rest, *rest ? ending : "");
}

static const char *next_climb(const char *path, const char *from) {
    const char *climb = strstr(from, "../");
    while (climb && climb != path && climb[-1] != '/') climb = strstr(climb + 1, "../");
    return climb;
}

static void measure(Gathering *gathering, const char *path) {
    Tree *tree = tree_of(gathering, path);
    const char *slash = strrchr(path, '/');
    raise_root(tree, place_of(gathering, path, slash ? (size_t)(slash - path) : 0));
    for (const char *climb = next_climb(path, path); climb; climb = next_climb(path, climb + 1))
        raise_root(tree, place_of(gathering, path, (size_t)(climb + 2 - path)));
}

static void add_file(Gathering *gathering, const char *name, const char *path) {
    DioPacking *packing = gathering->packing;
    packing->arena.failed |= !name || (*name && !DIO_APPEND(packing->files, (DioPackedFile){name, path}));
}

static void add_files(Gathering *gathering, const char *path) {
    const Tree *tree = tree_of(gathering, path);
    add_file(gathering, name_of(gathering, tree, place_of(gathering, path, strlen(path)), ""), path);
    for (const char *climb = next_climb(path, path); climb; climb = next_climb(path, climb + 1))
        add_file(gathering, name_of(gathering, tree, place_of(gathering, path, (size_t)(climb - path)), "/"),
                 NULL);
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const DioPackedFile *)a)->name, ((const DioPackedFile *)b)->name);
}

/* Drops a file that came by two paths, and a folder that has something in it. */
static void settle(DioPacking *packing, DioReporter *reporter) {
    DioPackedFile *files = packing->files.items;
    size_t count = packing->files.count;
    qsort(files, count, sizeof *files, compare_files);
    packing->files.count = 0;
    for (size_t i = 0; i < count; i++) {
        DioPackedFile file = files[i];
        DioPackedFile next = i + 1 < count ? files[i + 1] : (DioPackedFile){""};
        if (dio_ends_with_ignoring_case(file.name, "/") &&
            strncmp(file.name, next.name, strlen(file.name)) == 0)
            continue;
        if (strcmp(file.name, next.name) != 0) {
            files[packing->files.count++] = file;
            packing->file_count += file.path != NULL;
        } else if (!file.path || !next.path || !dio_is_same_file(file.path, next.path)) {
            dio_error(reporter, "cannot-pack", DIO_NO_SPAN, "%s and %s would both be \"%s\" in the pack",
                      file.path ? file.path : "the manifest", next.path ? next.path : "the manifest",
                      file.name);
        }
    }
}

/* A watch also holds folders, and the files that were looked for in vain. */
static bool is_file(const char *path, DioReporter *reporter) {
    struct stat status;
    if (!dio_path_is_packed(path)) return stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (reporter && !reporter->error_count)
        dio_error(reporter, "cannot-pack", DIO_NO_SPAN, "the game uses %s, and a pack cannot hold a pack",
                  path);
    return false;
}

static const char *origin_name(Gathering *gathering, size_t index) {
    const Tree *tree = &gathering->trees[index];
    if (!tree->root || !tree->origin) return NULL;
    return name_of(gathering, tree, place_of(gathering, tree->origin, strlen(tree->origin)), "");
}

static void name_files(Gathering *gathering) {
    DioPacking *packing = gathering->packing;
    const DioWatch *used = &packing->used;
    for (size_t i = 0; i < used->files.count; i++)
        if (is_file(used->files.items[i].path, gathering->reporter))
            measure(gathering, used->files.items[i].path);
    Tree *assets = &gathering->trees[ASSETS];
    if (assets->root) measure(gathering, assets->origin);
    for (size_t i = 0; i < used->files.count; i++)
        if (is_file(used->files.items[i].path, NULL)) add_files(gathering, used->files.items[i].path);
    add_file(gathering, DIO_MANIFEST_NAME, NULL);
    packing->start.path = origin_name(gathering, GAME);
    packing->start.options.assets = origin_name(gathering, ASSETS);
    packing->start.options.base = origin_name(gathering, BASE);
    if (!packing->arena.failed) settle(packing, gathering->reporter);
}

bool dio_gather_game(DioPacking *packing, DioAddress first, DioReporter *reporter) {
    Gathering gathering = {
        packing, reporter, {[BASE] = {"_base"}, [ASSETS] = {"_assets"}, [GAME] = {"", ""}}};
    if (!getcwd(gathering.here, sizeof gathering.here)) strcpy(gathering.here, "/");
    first.path = gathering.trees[GAME].origin = plain_path(&gathering, first.path);
    first.options.assets = plant(&gathering.trees[ASSETS], first.options.assets, ".", &packing->arena);
    first.options.base = plant(&gathering.trees[BASE], first.options.base, "./.", &packing->arena);
    if (packing->arena.failed) return false;
    if (!dio_tour_game(first.path, &first.options, &packing->used, reporter->list)) {
        dio_error(reporter, "refused", DIO_NO_SPAN, "the game has errors, so nothing was packed");
        return false;
    }
    packing->start = first;
    name_files(&gathering);
    return !packing->arena.failed && reporter->error_count == 0;
}
