#include "kinds/sector/edit/gallery.h"

#include "assets/png.h"
#include "kinds/sector/toml/toml_level.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SIZES = 16, LONGEST_NAME = 255 };

typedef struct DioExhibit {
    DioBitmap bitmaps[MOST_SIZES]; /* each half as large as the one before */
    DioFrame frames[MOST_SIZES];
    int32_t size_count; /* 0 if there is no such image */
    bool is_read, is_listed;
    const char *name;
} Exhibit;

void dio_gallery_release(DioGallery *gallery) {
    dio_finder_release(&gallery->finder);
    dio_names_release(&gallery->numbers);
    free(gallery->exhibits.items);
    free(gallery->names.items);
    *gallery = (DioGallery){0};
}

bool dio_gallery_visit(DioGallery *gallery, const char *path, const char *given, const char *own) {
    DioGallery fresh = {0};
    dio_add_level_folders(&fresh.finder, path, given, own);
    for (size_t i = 0; i < fresh.finder.roots.count; i++)
        fresh.stamp = (fresh.stamp + dio_hash_name(fresh.finder.roots.items[i])) * 31 +
                      dio_file_stamp(fresh.finder.roots.items[i]);
    bool complete = !fresh.finder.arena.failed;
    if (complete && (fresh.stamp != gallery->stamp || gallery->finder.arena.failed)) {
        dio_gallery_release(gallery);
        *gallery = fresh;
    } else {
        dio_gallery_release(&fresh);
    }
    return complete;
}

static Exhibit *exhibit_named(DioGallery *gallery, const char *name) {
    int32_t known = dio_names_find(&gallery->numbers, name);
    if (known != DIO_NONE) return gallery->exhibits.items[known];
    DioArena *arena = &gallery->finder.arena;
    Exhibit *exhibit = DIO_NEW(arena, Exhibit, 1);
    if (exhibit) exhibit->name = dio_arena_string(arena, name, strlen(name));
    bool added = exhibit && exhibit->name && DIO_APPEND(gallery->exhibits, exhibit) &&
                 dio_names_set(&gallery->numbers, exhibit->name, (int32_t)gallery->exhibits.count - 1);
    arena->failed |= !added;
    return added ? exhibit : NULL;
}

static DioImage halved(DioArena *arena, DioImage from) {
    DioImage to = {NULL, (from.width + 1) / 2, (from.height + 1) / 2, (size_t)(from.width + 1) / 2 * 4};
    uint8_t *byte = to.pixels = DIO_NEW(arena, uint8_t, to.stride * to.height);
    for (size_t y = 0; byte && y < from.height; y += 2) {
        const uint8_t *rows[] = {from.pixels + y * from.stride,
                                 from.pixels + (y + 1) % from.height * from.stride};
        for (size_t x = 0; x < from.width; x += 2)
            for (size_t i = 0; i < 4; i++) {
                size_t left = 4 * x + i;
                size_t right = (x + 1) % from.width * 4 + i;
                *byte++ =
                    (uint8_t)((rows[0][left] + rows[0][right] + rows[1][left] + rows[1][right] + 2) / 4);
            }
    }
    return to;
}

static DioImage read_image(DioGallery *gallery, const char *name) {
    DioArena *arena = &gallery->finder.arena;
    uint8_t *color = DIO_NEW(arena, uint8_t, 4);
    if (color && dio_names_a_color(name, color)) return (DioImage){color, 1, 1, 4};
    const char *path = dio_finder_find(&gallery->finder, name, ".png");
    DioImage image;
    return path && !dio_png_read(path, arena, &image) ? image : (DioImage){0};
}

static const Exhibit *read_exhibit(DioGallery *gallery, const char *value) {
    char name[LONGEST_NAME + 1] = "";
    value += strspn(value, " \t");
    size_t length = strcspn(value, " \t");
    if (length == 0 || length > LONGEST_NAME) return NULL;
    memcpy(name, value, length);
    Exhibit *exhibit = exhibit_named(gallery, name);
    if (!exhibit || exhibit->is_read) return exhibit && exhibit->size_count ? exhibit : NULL;
    exhibit->is_read = true;
    for (DioImage image = read_image(gallery, name); image.pixels && exhibit->size_count < MOST_SIZES;
         image = halved(&gallery->finder.arena, image)) {
        DioBitmap *bitmap = &exhibit->bitmaps[exhibit->size_count];
        *bitmap = dio_bitmap_of(image);
        exhibit->frames[exhibit->size_count++] =
            dio_frame_of(bitmap, 0, 0, (int32_t)image.width, (int32_t)image.height);
        if (image.width == 1 && image.height == 1) break;
    }
    return exhibit->size_count ? exhibit : NULL;
}

const DioImage *dio_gallery_image(DioGallery *gallery, const char *value) {
    const Exhibit *exhibit = read_exhibit(gallery, value);
    return exhibit ? &exhibit->bitmaps->image : NULL;
}

const DioFrame *dio_gallery_frame(DioGallery *gallery, const char *value, double pixels) {
    const Exhibit *exhibit = read_exhibit(gallery, value);
    if (!exhibit) return NULL;
    int32_t size = 0;
    while (size + 1 < exhibit->size_count && exhibit->frames[size].width > pixels * 1.25) size++;
    return &exhibit->frames[size];
}

static bool is_root(const DioFinder *finder, const char *folder) {
    for (size_t i = 0; i < finder->roots.count; i++)
        if (dio_is_same_file(finder->roots.items[i], folder)) return true;
    return false;
}

/* `inner` is a folder in a root, or "". The folders met are added to `folders`, if there is such a list. */
static void list_folder(DioGallery *gallery, const char *root, const char *inner, DioPaths *folders) {
    DioArena *arena = &gallery->finder.arena;
    DioFinder finder = {0};
    DioPaths paths = {0};
    dio_finder_add_root(&finder, root, inner);
    if (finder.roots.count) dio_finder_list(&finder, 0, "", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *slash = strrchr(paths.items[i], '/');
        const char *entry = slash ? slash + 1 : paths.items[i];
        if (*entry == '.' || strpbrk(entry, " \t")) continue;
        char *name = dio_arena_print(arena, "%s%s%s", inner, *inner ? "/" : "", entry);
        if (name && dio_ends_with_ignoring_case(name, ".png")) {
            name[strlen(name) - strlen(".png")] = '\0';
            Exhibit *exhibit = exhibit_named(gallery, name);
            if (exhibit && !exhibit->is_listed) exhibit->is_listed = DIO_APPEND(gallery->names, name);
        } else if (name && folders && dio_is_folder(paths.items[i]) &&
                   !is_root(&gallery->finder, paths.items[i])) {
            arena->failed |= !DIO_APPEND(*folders, name);
        }
    }
    arena->failed |= finder.arena.failed;
    free(paths.items);
    dio_finder_release(&finder);
}

void dio_gallery_list(DioGallery *gallery) {
    for (size_t i = 0; !gallery->is_listed && i < gallery->finder.roots.count; i++) {
        DioPaths folders = {0};
        list_folder(gallery, gallery->finder.roots.items[i], "", &folders);
        for (size_t j = 0; j < folders.count; j++)
            list_folder(gallery, gallery->finder.roots.items[i], folders.items[j], NULL);
        free(folders.items);
    }
    gallery->is_listed = true;
}
