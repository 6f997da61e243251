#include "kinds/sector/toml/kept_images.h"

#include <stdlib.h>
#include <string.h>

typedef struct DioKeptImage {
    uint64_t stamp;
    DioArena arena;
    const DioTexture *texture;
} DioKeptImage;

const DioTexture *dio_kept_image(const DioKeptImages *kept, const char *path, uint64_t stamp) {
    int32_t index = kept ? dio_names_find(&kept->paths, path) : DIO_NONE;
    if (index == DIO_NONE || kept->images.items[index].stamp != stamp) return NULL;
    return kept->images.items[index].texture;
}

bool dio_keep_image(DioKeptImages *kept, const char *path, uint64_t stamp, const DioTexture *texture) {
    if (!kept) return true;
    int32_t index = dio_names_find(&kept->paths, path);
    if (index == DIO_NONE) {
        index = (int32_t)kept->images.count;
        const char *key = dio_arena_string(&kept->arena, path, strlen(path));
        if (!key || !DIO_APPEND(kept->images, (DioKeptImage){0}) || !dio_names_set(&kept->paths, key, index))
            return false;
    }
    DioKeptImage *image = &kept->images.items[index];
    dio_arena_release(&image->arena);
    image->stamp = stamp;
    image->texture = dio_texture_copy(&image->arena, texture);
    return image->texture != NULL;
}

void dio_kept_images_release(DioKeptImages *kept) {
    for (size_t i = 0; i < kept->images.count; i++) dio_arena_release(&kept->images.items[i].arena);
    free(kept->images.items);
    dio_names_release(&kept->paths);
    dio_arena_release(&kept->arena);
    *kept = (DioKeptImages){0};
}
