/* A sound for an event is sounds/EVENT.wav (or .ogg, .flac or .mp3) beside the level, or else our own. */
#include "kinds/level2d/scene.h"

#include <stdlib.h>
#include <string.h>

static void add_sound(DioScene *scene, const char *path, DioBytes bytes) {
    DioWorld *world = scene->world;
    const char *event = dio_path_stem(&world->arena, path);
    for (size_t i = 0; event && i < world->sounds.count; i++)
        if (dio_equal_ignoring_case(world->sounds.items[i].event, event)) return;
    world->arena.failed |= !event || !DIO_APPEND(world->sounds, (DioSound){event, bytes.data, bytes.size});
}

static void add_users_sounds(DioScene *scene, const char *home) {
    static const char *const extensions[] = {".wav", ".ogg", ".flac", ".mp3"};
    DioFinder *finder = &scene->store.finder;
    const char *folder = dio_path_folder(&finder->arena, home);
    if (folder) dio_finder_add_root(finder, folder, "sounds");
    DioPaths paths = {0};
    for (size_t i = 0; !finder->arena.failed && i < DIO_COUNT(extensions); i++)
        dio_finder_list(finder, finder->roots.count - 1, extensions[i], &paths);
    scene->world->arena.failed |=
        finder->arena.failed || !dio_watch_add(finder->watch, finder->roots.items[finder->roots.count - 1]);
    for (size_t i = 0; i < paths.count; i++) {
        const char *problem = NULL;
        DioBytes bytes = dio_store_bytes(&scene->store, paths.items[i], &scene->world->arena, &problem);
        if (bytes.data) add_sound(scene, paths.items[i], bytes);
        if (problem)
            dio_warning(scene->reporter, "cannot-read", DIO_NO_SPAN, "the sound \"%s\" is left out: %s",
                        paths.items[i], problem);
    }
    free(paths.items);
}

void dio_scene_load_sounds(DioScene *scene) {
    for (size_t i = 0; i < DIO_MOST_SPRITE_HOMES && scene->looks.homes[i]; i++)
        add_users_sounds(scene, scene->looks.homes[i]);
    for (const DioEmbeddedFile *file = dio_built_in_files; file->path; file++)
        if (dio_ends_with_ignoring_case(file->path, ".wav"))
            add_sound(scene, file->path, (DioBytes){file->bytes, file->size});
}
