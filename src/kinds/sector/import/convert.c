/* Writes an imported map as TOML and PNG files. */
#include "assets/conversion.h"
#include "assets/png.h"
#include "document/toml_writer.h"
#include "kinds/sector/import/import.h"
#include "kinds/sector/toml/records.h"

#include <stdlib.h>
#include <string.h>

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
            if (dio_path_exists(path) && !holds_picture(path, picture->texture)) break;
        }
        if (picture == end || import->scratch.failed) return folder;
    }
}

static bool write_pictures(DioImport *import, DioConversion *conversion, const char *folder) {
    bool written = true;
    for (size_t i = 0; written && i < import->pictures.count; i++) {
        const char *path = picture_path(import, conversion->folder, folder, &import->pictures.items[i]);
        if (dio_path_exists(path)) continue;
        DioArena arena = {0};
        DioImage image = image_of(import->pictures.items[i].texture, &arena);
        import->scratch.failed |= !image.pixels;
        written = !import->scratch.failed &&
                  dio_batch_expect(&conversion->batch, path, import->reporter->list) &&
                  dio_make_folders_for(path, import->reporter->list) &&
                  dio_image_write_png(&image, path, import->reporter->list);
        dio_arena_release(&arena);
    }
    return written;
}

static bool write_level(DioConversion *conversion, const DioNode *root, const char *folder,
                        DioText *written) {
    DioTree head = {.arena = conversion->arena};
    dio_tree_number(&head, "version", DIO_LEVEL_FORMAT_VERSION);
    dio_tree_string(&head, "assets", folder);
    const DioNode *first_keys = dio_tree_finish(&head);
    DioText body = {0};
    if (first_keys) dio_toml_write(first_keys, &body);
    dio_toml_write(root, &body);
    bool complete = !body.failed && dio_conversion_finish(conversion, dio_text_string(&body), written);
    dio_text_release(&body);
    return complete;
}

static bool write_files(DioImport *import, const DioNode *root, const char *output, DioText *written) {
    DioConversion conversion = {&import->scratch, import->reporter, &dio_toml_seal};
    const char *name = dio_import_safe_name(import, "", dio_node_find(root, "name")->text);
    if (!dio_conversion_begin(&conversion, output, name, ".toml")) return false;
    const char *stem = dio_path_stem(&import->scratch, conversion.path);
    if (!stem) return false;
    const char *folder = choose_folder(import, conversion.folder, dio_import_safe_name(import, "", stem));
    bool has_pictures = write_pictures(import, &conversion, folder);
    import->reporter->error_count += !has_pictures && !import->scratch.failed; /* the writers have said why */
    return dio_batch_end(&conversion.batch, has_pictures && write_level(&conversion, root, folder, written));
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
