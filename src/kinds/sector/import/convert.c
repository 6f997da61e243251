/* Writes an imported map as TOML and PNG files, and never over anything that a person has made or changed. */
#include "assets/png.h"
#include "document/toml_writer.h"
#include "kinds/sector/import/import.h"
#include "kinds/sector/toml/records.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The first line holds a checksum of the rest, by which an untouched conversion is known. */
#define FIRST_LINE "# Made by diorama convert, which replaces this file only until it is edited. %08X\n"

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool may_replace(DioImport *import, const char *path) {
    DioFile file;
    if (!exists(path)) return true;
    DioReporter quiet = {0};
    const DioSource *old =
        dio_file_open(&file, path) ? NULL : dio_file_load_text(&file, &import->scratch, &quiet);
    dio_file_close(&file);
    const char *rest = old ? strchr(old->text, '\n') : NULL;
    const char *untouched = rest ? dio_import_text(import, FIRST_LINE, dio_hash_name(rest + 1)) : NULL;
    if (old && (old->size == 0 || (untouched && strncmp(old->text, untouched, strlen(untouched)) == 0)))
        return true;
    DioReporter *reporter = import->reporter;
    const char *input = reporter->file;
    reporter->file = path;
    dio_error(reporter, "exists", DIO_NO_SPAN,
              "it already exists and is not an untouched conversion, so nothing was written");
    dio_set_fix(reporter, "give another name, or remove it");
    reporter->file = input;
    return false;
}

static DioImage image_of(const DioTexture *texture, DioArena *arena) {
    DioImage image = {DIO_NEW(arena, uint8_t, (size_t)texture->width * (size_t)texture->height * 4),
                      (uint32_t)texture->width, (uint32_t)texture->height, (size_t)texture->width * 4};
    uint8_t *byte = image.pixels;
    for (int32_t y = 0; byte && y < texture->height; y++)
        for (int32_t x = 0; x < texture->width; x++)
            for (int shift = 0; shift < 32; shift += 8)
                *byte++ = (uint8_t)(dio_texel(texture, x, y) >> shift);
    return image;
}

static bool holds_picture(const char *path, const DioTexture *texture) {
    DioArena arena = {0};
    DioImage found;
    DioImage wanted = image_of(texture, &arena);
    bool same = wanted.pixels && !dio_png_read(path, &arena, &found) && found.width == wanted.width &&
                found.height == wanted.height &&
                memcmp(found.pixels, wanted.pixels, wanted.height * wanted.stride) == 0;
    dio_arena_release(&arena);
    return same;
}

static const char *picture_path(DioImport *import, const char *home, const char *folder,
                                const DioPicture *picture) {
    return dio_import_text(import, "%s/%s/%s.png", home, folder, picture->name);
}

/* textures/STEM, or textures/STEM-2 and so on if that holds other pictures under the same names. */
static const char *choose_folder(DioImport *import, const char *home, const char *stem) {
    const DioPicture *end = import->pictures.items + import->pictures.count;
    for (int number = 1;; number++) {
        const char *folder = number == 1 ? dio_import_text(import, "textures/%s", stem)
                                         : dio_import_text(import, "textures/%s-%d", stem, number);
        const DioPicture *picture = import->pictures.items;
        for (; picture < end && !import->scratch.failed; picture++) {
            const char *path = picture_path(import, home, folder, picture);
            if (exists(path) && !holds_picture(path, picture->texture)) break;
        }
        if (picture == end || import->scratch.failed) return folder;
    }
}

static bool write_pictures(DioImport *import, const char *home, const char *folder) {
    bool written = true;
    for (size_t i = 0; written && i < import->pictures.count; i++) {
        const char *path = picture_path(import, home, folder, &import->pictures.items[i]);
        if (exists(path)) continue;
        DioArena arena = {0};
        DioImage image = image_of(import->pictures.items[i].texture, &arena);
        import->scratch.failed |= !image.pixels;
        written = !import->scratch.failed && dio_make_folders_for(path, import->reporter->list) &&
                  dio_image_write_png(&image, path, import->reporter->list);
        dio_arena_release(&arena);
    }
    return written;
}

static bool write_level(DioImport *import, const DioNode *root, const char *folder, const char *path) {
    DioTree head = {.arena = &import->scratch};
    dio_tree_number(&head, "version", DIO_LEVEL_FORMAT_VERSION);
    dio_tree_string(&head, "assets", folder);
    const DioNode *first_keys = dio_tree_finish(&head);
    DioText body = {0};
    if (first_keys) dio_toml_write(first_keys, &body);
    dio_toml_write(root, &body);
    const char *whole = dio_import_text(import, FIRST_LINE "%s", dio_hash_name(dio_text_string(&body)),
                                        dio_text_string(&body));
    import->scratch.failed |= body.failed;
    dio_text_release(&body);
    return !import->scratch.failed && dio_make_folders_for(path, import->reporter->list) &&
           dio_file_replace(path, whole, strlen(whole), import->reporter->list);
}

/* An output that is not a .toml file is a folder, in which the level takes its own name. */
static const char *level_path(DioImport *import, const DioNode *root, const char *output) {
    if (dio_ends_with_ignoring_case(output, ".toml")) return output;
    const char *file = dio_import_text(import, "%s.toml",
                                       dio_import_safe_name(import, "", dio_node_find(root, "name")->text));
    return dio_path_join(&import->scratch, output, file);
}

static bool write_files(DioImport *import, const DioNode *root, const char *output, DioText *written) {
    const char *path = level_path(import, root, output);
    const char *home = path ? dio_path_folder(&import->scratch, path) : NULL;
    const char *stem = home ? dio_path_stem(&import->scratch, path) : NULL;
    if (!stem || !may_replace(import, path)) return false;
    const char *folder = choose_folder(import, home, dio_import_safe_name(import, "", stem));
    /* The level comes last, so that it never stands without its pictures. */
    bool complete = write_pictures(import, home, folder) && write_level(import, root, folder, path);
    if (complete) dio_text_print(written, "%s\n", path);
    import->reporter->error_count += !complete && !import->scratch.failed; /* the writers have said why */
    return complete;
}

bool dio_import_convert(const DioImporter *importer, const DioLoad *load, const char *output,
                        DioText *written) {
    DioArena arena = {0};
    DioImport import = {.load = load, .arena = &arena};
    DioNode *root = dio_import_read(&import, importer);
    bool converted =
        root && dio_import_regularise(&import, root) && write_files(&import, root, output, written);
    dio_import_release(&import);
    dio_arena_release(&arena);
    return converted;
}
