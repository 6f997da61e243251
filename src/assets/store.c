#include "assets/store.h"

#include "assets/jpeg.h"
#include "assets/png.h"
#include "assets/webp.h"
#include "base/limits.h"
#include "base/packed.h"

#include <stdlib.h>
#include <string.h>

static bool is_built_in(const char *path) {
    return strncmp(path, DIO_BUILT_IN, strlen(DIO_BUILT_IN)) == 0;
}

static const DioEmbeddedFile *built_in_file(const char *path) {
    for (const DioEmbeddedFile *file = dio_built_in_files; is_built_in(path) && file->path; file++)
        if (strcmp(file->path, path + strlen(DIO_BUILT_IN)) == 0) return file;
    return NULL;
}

static const char *locate_built_in(DioArena *arena, const char *beside, const char *name) {
    const char *folder = dio_path_folder(arena, beside);
    for (; folder && strncmp(name, "../", 3) == 0; name += 3) folder = dio_path_folder(arena, folder);
    const char *path = folder ? dio_path_join(arena, folder, name) : NULL;
    return path && built_in_file(path) ? path : NULL;
}

const char *dio_store_locate(DioStore *store, const char *beside, const char *name) {
    DioFinder *finder = &store->finder;
    const char *path = NULL;
    if (is_built_in(beside)) {
        path = locate_built_in(&finder->arena, beside, name);
    } else if (name[0] != '/' || !dio_path_is_packed(beside)) { /* nothing in a pack reaches outside it */
        const char *folder = name[0] == '/' ? "/" : dio_path_folder(&finder->arena, beside);
        path = folder ? dio_finder_follow(finder, folder, name) : NULL;
    }
    store->arena->failed |= finder->arena.failed;
    return path;
}

static const char *open_file(DioStore *store, const char *path, DioFile *file) {
    const DioEmbeddedFile *embedded = built_in_file(path);
    *file = embedded ? dio_file_in_memory(embedded->bytes, embedded->size) : dio_file_in_memory(NULL, 0);
    if (embedded) return NULL;
    return dio_watch_add(store->finder.watch, path) ? dio_file_open(file, path) : "out of memory";
}

DioBytes dio_store_bytes(DioStore *store, const char *path, DioArena *arena, const char **problem) {
    DioFile file;
    DioBytes bytes = {0};
    *problem = open_file(store, path, &file);
    if (!*problem && file.size > (size_t)DIO_MAX_TEXT_MIB << 20)
        *problem = "it is larger than the limit, 256 MiB";
    if (!*problem) bytes = dio_file_load(&file, 0, file.size, arena);
    if (!*problem && !bytes.data) *problem = arena->failed ? "out of memory" : "it cannot be read";
    dio_file_close(&file);
    return bytes;
}

const DioBitmap *dio_store_decode(DioStore *store, DioBytes bytes, const char **problem) {
    DioImage image;
    if (dio_is_jpeg(bytes))
        *problem = dio_jpeg_decode(bytes, store->arena, &image);
    else if (dio_is_webp(bytes))
        *problem = dio_webp_decode(bytes, store->arena, &image);
    else
        *problem = dio_png_decode(bytes, store->arena, &image);
    DioBitmap *bitmap = *problem ? NULL : DIO_NEW(store->arena, DioBitmap, 1);
    if (bitmap) *bitmap = dio_bitmap_of(image);
    if (!bitmap && !*problem) *problem = "out of memory";
    return bitmap;
}

static const DioBitmap *decode(DioStore *store, const char *path, const char **problem) {
    DioArena scratch = {0};
    DioBytes bytes = dio_store_bytes(store, path, &scratch, problem);
    const DioBitmap *bitmap = bytes.data ? dio_store_decode(store, bytes, problem) : NULL;
    dio_arena_release(&scratch);
    return bitmap;
}

const DioBitmap *dio_store_bitmap(DioStore *store, const char *path, const char **problem) {
    int32_t known = dio_names_find(&store->bitmap_of_path, path);
    if (known != DIO_NONE) return store->bitmaps.items[known];
    const DioBitmap *bitmap = decode(store, path, problem);
    const char *key = dio_arena_string(&store->finder.arena, path, strlen(path));
    if (bitmap)
        store->arena->failed |=
            !key || !DIO_APPEND(store->bitmaps, bitmap) ||
            !dio_names_set(&store->bitmap_of_path, key, (int32_t)store->bitmaps.count - 1);
    return bitmap;
}

bool dio_store_text(DioStore *store, DioArena *arena, DioReporter *reporter) {
    DioFile file;
    const char *problem = open_file(store, reporter->file, &file);
    if (problem) dio_error(reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    bool read = !problem && dio_file_load_text(&file, arena, reporter);
    dio_file_close(&file);
    return read;
}

void dio_store_release(DioStore *store) {
    dio_finder_release(&store->finder);
    dio_names_release(&store->bitmap_of_path);
    free(store->bitmaps.items);
    dio_names_release(&store->model_of_path);
    free(store->models.items);
    *store = (DioStore){.arena = store->arena};
}
