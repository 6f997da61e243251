/* Decodes the pictures that walls and sprites are made of. */
#include "assets/png.h"
#include "base/limits.h"
#include "kinds/sector/wad/art.h"

#include <string.h>

enum { HEADER = 8, END_OF_COLUMN = 255, PNG_WIDTH = 16, PNG_HEIGHT = 20, CHUNK_FRAME = 12 };

bool dio_is_png(DioBytes lump) {
    return lump.size >= PNG_HEIGHT + 4 && memcmp(lump.data, "\x89PNG", 4) == 0;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool may_decode(DioImport *import, uint32_t width, uint32_t height) {
    return width - 1 < DIO_MAX_IMAGE_SIDE && height - 1 < DIO_MAX_IMAGE_SIDE &&
           dio_import_spend_texels(import, (size_t)width * height);
}

static bool decode_png(DioImport *import, DioBytes lump, DioPatchImage *patch) {
    /* Doom's editors keep a sprite's origin in a chunk of their own. */
    for (size_t at = 8; at + CHUNK_FRAME + 8 <= lump.size;
         at += CHUNK_FRAME + (size_t)big_endian(lump.data + at)) {
        if (memcmp(lump.data + at + 4, "grAb", 4) != 0) continue;
        patch->left = dio_i16((uint8_t[]){lump.data[at + 11], lump.data[at + 10]});
        patch->top = dio_i16((uint8_t[]){lump.data[at + 15], lump.data[at + 14]});
    }
    return may_decode(import, big_endian(lump.data + PNG_WIDTH), big_endian(lump.data + PNG_HEIGHT)) &&
           !dio_png_decode(lump, &import->scratch, &patch->image);
}

/* False if the column is cut short. */
static bool decode_column(const DioWadArt *art, DioBytes lump, const DioImage *image, size_t x) {
    size_t at = dio_u32(lump.data + HEADER + 4 * x);
    /* More posts than rows can only be a loop of empty ones. */
    for (size_t top = 0, posts = 0; posts <= image->height + END_OF_COLUMN; posts++) {
        if (at < lump.size && lump.data[at] == END_OF_COLUMN) return true;
        if (at + 3 > lump.size || at + 3 + lump.data[at + 1] > lump.size) return false;
        top = posts > 0 && lump.data[at] <= top ? top + lump.data[at]
                                                : lump.data[at]; /* tall patches count on */
        for (size_t i = 0; i < lump.data[at + 1] && top + i < image->height; i++)
            memcpy(image->pixels + (top + i) * image->stride + 4 * x, art->palette[lump.data[at + 3 + i]], 4);
        at += (size_t)lump.data[at + 1] + 4;
    }
    return false;
}

static bool decode_posts(DioWadArt *art, DioBytes lump, DioPatchImage *patch) {
    if (lump.size < HEADER) return false;
    uint32_t width = dio_u16(lump.data);
    uint32_t height = dio_u16(lump.data + 2);
    if (HEADER + 4 * (size_t)width > lump.size || !may_decode(art->import, width, height)) return false;
    patch->image = (DioImage){DIO_NEW(&art->import->scratch, uint8_t, (size_t)width * height * 4), width,
                              height, (size_t)width * 4};
    patch->left = dio_i16(lump.data + 4);
    patch->top = dio_i16(lump.data + 6);
    for (size_t x = 0; patch->image.pixels && x < width; x++)
        if (!decode_column(art, lump, &patch->image, x)) return false;
    return true;
}

const DioPatchImage *dio_wad_patch(DioWadArt *art, int32_t lump) {
    DioPatchImage *patch = &art->patches[lump];
    if (patch->tried) return patch;
    DioBytes bytes = dio_wad_read(art->wad, lump);
    if (!(dio_is_png(bytes) ? decode_png(art->import, bytes, patch) : decode_posts(art, bytes, patch)))
        *patch = (DioPatchImage){0};
    patch->tried = true;
    return patch;
}
