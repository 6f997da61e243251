#include "kinds/sector/wad/art.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

enum {
    PALETTE_SIZE = 768,
    FLAT_SIDE = 64,
    DEFINITION_SIZE = 22,
    PLACEMENT_SIZE = 10,
    PATCH_HEADER = 8,
    END_OF_COLUMN = 255
};

static bool read_definitions(DioWadArt *art, const char *lump_name) {
    DioWad *wad = art->wad;
    DioBytes lump = dio_wad_read(wad, dio_wad_find(wad, DIO_LUMPS_GLOBAL, lump_name));
    for (size_t i = 0; lump.size >= 4 && i < dio_u32(lump.data); i++) {
        size_t offset = 8 + 4 * i <= lump.size ? dio_u32(lump.data + 4 + 4 * i) : lump.size;
        if (offset + DEFINITION_SIZE > lump.size) {
            dio_warning(wad->reporter, "bad-wad", DIO_NO_SPAN,
                        "%s is cut short at texture %zu; the rest are left out", lump_name, i);
            break;
        }
        DioLumpName *name = DIO_NEW(&wad->scratch, DioLumpName, 1);
        if (!name) return false;
        *name = dio_lump_name(lump.data + offset);
        if (dio_names_find(&art->definition_names, name->text) != DIO_NONE) continue; /* the first wins */
        if (!dio_names_set(&art->definition_names, name->text, (int32_t)art->definitions.count) ||
            !DIO_APPEND(art->definitions, (DioBytes){lump.data + offset, lump.size - offset}))
            return false;
    }
    return true;
}

bool dio_wad_art_open(DioWadArt *art, DioWad *wad, DioArena *arena) {
    *art = (DioWadArt){.wad = wad, .arena = arena, .stand_in = dio_texture_stand_in(arena)};
    art->palette = dio_wad_read(wad, dio_wad_find(wad, DIO_LUMPS_GLOBAL, "PLAYPAL"));
    art->patch_names = dio_wad_read(wad, dio_wad_find(wad, DIO_LUMPS_GLOBAL, "PNAMES"));
    if (art->palette.size < PALETTE_SIZE)
        dio_warning(wad->reporter, "missing-image", DIO_NO_SPAN,
                    "the WAD has no palette (PLAYPAL), so its textures are drawn magenta");
    return art->stand_in && read_definitions(art, "TEXTURE1") && read_definitions(art, "TEXTURE2");
}

void dio_wad_art_release(DioWadArt *art) {
    free(art->definitions.items);
    free(art->loaded.items);
    dio_names_release(&art->definition_names);
    dio_names_release(&art->loaded_walls);
    dio_names_release(&art->loaded_flats);
}

static void put_texel(const DioWadArt *art, const DioImage *image, int32_t x, int32_t y, size_t color) {
    if ((uint32_t)x >= image->width || (uint32_t)y >= image->height) return;
    uint8_t *pixel = image->pixels + (size_t)y * image->stride + (size_t)x * 4;
    memcpy(pixel, art->palette.data + 3 * color, 3);
    pixel[3] = 255;
}

/* False if the patch is cut short. */
static bool draw_patch(const DioWadArt *art, const DioImage *image, DioBytes patch, int32_t left,
                       int32_t top) {
    if (patch.size < PATCH_HEADER || PATCH_HEADER + 4 * (size_t)dio_u16(patch.data) > patch.size)
        return false;
    int32_t end = dio_min_int(dio_i16(patch.data), (int32_t)image->width - left);
    for (int32_t x = dio_max_int(-left, 0); x < end; x++) {
        size_t at = dio_u32(patch.data + PATCH_HEADER + 4 * (size_t)x);
        for (int32_t row = -1;
             row < DIO_MAX_IMAGE_SIDE && (at >= patch.size || patch.data[at] != END_OF_COLUMN);) {
            if (at + 3 > patch.size || at + 3 + patch.data[at + 1] > patch.size) return false;
            row = patch.data[at] <= row ? row + patch.data[at] : patch.data[at]; /* tall patches count on */
            for (int32_t i = 0; i < patch.data[at + 1]; i++)
                put_texel(art, image, left + x, top + row + i, patch.data[at + 3 + (size_t)i]);
            at += (size_t)patch.data[at + 1] + 4;
        }
    }
    return true;
}

static void place_patch(DioWadArt *art, const DioImage *image, const uint8_t *placement,
                        const char *texture_name) {
    DioWad *wad = art->wad;
    size_t index = dio_u16(placement + 4);
    if (4 + 8 * (index + 1) > art->patch_names.size || index >= dio_u32(art->patch_names.data)) {
        dio_warning(wad->reporter, "missing-image", DIO_NO_SPAN,
                    "texture %s names patch %zu, past the end of PNAMES", texture_name, index);
        return;
    }
    DioLumpName name = dio_lump_name(art->patch_names.data + 4 + 8 * index);
    int32_t lump = dio_wad_find(wad, DIO_LUMPS_GLOBAL, name.text);
    if (lump == DIO_NONE) lump = dio_wad_find(wad, DIO_LUMPS_SPRITES, name.text);
    if (!draw_patch(art, image, dio_wad_read(wad, lump), dio_i16(placement), dio_i16(placement + 2)))
        dio_warning(wad->reporter, "missing-image", DIO_NO_SPAN, "texture %s: patch %s is %s", texture_name,
                    name.text, lump == DIO_NONE ? "missing" : "not a whole Doom picture");
}

static const DioTexture *compose(DioWadArt *art, const char *name) {
    int32_t index = dio_names_find(&art->definition_names, name);
    if (index == DIO_NONE) return NULL;
    DioBytes definition = art->definitions.items[index];
    DioImage image = {NULL, dio_u16(definition.data + 12), dio_u16(definition.data + 14),
                      (size_t)dio_u16(definition.data + 12) * 4};
    size_t patch_count = dio_u16(definition.data + 20);
    if (image.width - 1 >= DIO_MAX_IMAGE_SIDE || image.height - 1 >= DIO_MAX_IMAGE_SIDE ||
        DEFINITION_SIZE + patch_count * PLACEMENT_SIZE > definition.size)
        return NULL;
    image.pixels = calloc(image.height, image.stride);
    art->wad->scratch.failed |= !image.pixels;
    if (!image.pixels) return NULL;
    for (size_t i = 0; i < patch_count; i++)
        place_patch(art, &image, definition.data + DEFINITION_SIZE + i * PLACEMENT_SIZE, name);
    const DioTexture *texture = dio_texture_create(art->arena, &image, false);
    free(image.pixels);
    return texture;
}

static const DioTexture *decode_flat(DioWadArt *art, const char *name) {
    DioBytes lump = dio_wad_read(art->wad, dio_wad_find(art->wad, DIO_LUMPS_FLATS, name));
    uint8_t pixels[FLAT_SIDE * FLAT_SIDE * 4];
    if (lump.size < sizeof pixels / 4) return NULL;
    DioImage image = {pixels, FLAT_SIDE, FLAT_SIDE, sizeof pixels / FLAT_SIDE};
    for (int32_t i = 0; i < FLAT_SIDE * FLAT_SIDE; i++)
        put_texel(art, &image, i % FLAT_SIDE, i / FLAT_SIDE, lump.data[i]);
    return dio_texture_create(art->arena, &image, false);
}

static const DioTexture *load_once(DioWadArt *art, DioLumpName name, bool flat) {
    DioNames *names = flat ? &art->loaded_flats : &art->loaded_walls;
    int32_t known = dio_names_find(names, name.text);
    if (known != DIO_NONE) return art->loaded.items[known];
    if (art->palette.size < PALETTE_SIZE) return art->stand_in;
    const DioTexture *texture = flat ? decode_flat(art, name.text) : compose(art, name.text);
    if (!texture) {
        dio_warning(art->wad->reporter, "missing-image", DIO_NO_SPAN,
                    "%s %s is missing or damaged, so it is drawn magenta", flat ? "flat" : "texture",
                    name.text);
        texture = art->stand_in;
    }
    int32_t index = (int32_t)art->loaded.count;
    const char *key = dio_arena_string(&art->wad->scratch, name.text, strlen(name.text));
    art->wad->scratch.failed |=
        !key || !DIO_APPEND(art->loaded, texture) || !dio_names_set(names, key, index);
    return texture;
}

const DioTexture *dio_wad_wall_texture(DioWadArt *art, DioLumpName name) {
    bool none =
        name.text[0] == '-' || name.text[0] == '\0' || dio_names_find(&art->definition_names, name.text) == 0;
    return none ? NULL : load_once(art, name, false);
}

const DioTexture *dio_wad_flat(DioWadArt *art, DioLumpName name) {
    return load_once(art, name, true);
}
