#include "assets/watched.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

bool dio_watch_add(DioWatch *watch, const char *path) {
    if (!watch || dio_names_find(&watch->known, path) != DIO_NONE) return true;
    const char *copy = dio_arena_string(&watch->arena, path, strlen(path));
    return copy && dio_names_set(&watch->known, copy, 0) &&
           DIO_APPEND(watch->files, (DioWatched){copy, dio_file_stamp(path)});
}

bool dio_watch_add_all(DioWatch *watch, const DioWatch *other) {
    for (size_t i = 0; i < other->files.count; i++)
        if (!dio_watch_add(watch, other->files.items[i].path)) return false;
    return true;
}

bool dio_watch_changed(const DioWatch *watch) {
    for (size_t i = 0; i < watch->files.count; i++)
        if (dio_file_stamp(watch->files.items[i].path) != watch->files.items[i].stamp) return true;
    return false;
}

bool dio_watch_holds(const DioWatch *watch, const char *path) {
    for (size_t i = 0; watch && i < watch->files.count; i++)
        if (dio_is_same_file(path, watch->files.items[i].path)) return true;
    return false;
}

void dio_watch_release(DioWatch *watch) {
    free(watch->files.items);
    dio_names_release(&watch->known);
    dio_arena_release(&watch->arena);
    *watch = (DioWatch){0};
}
