#include "kinds/sector/texture.h"

#include <string.h>

static size_t texel_count(const DioTexture *texture) {
    return (size_t)dio_mip_first_column(texture->width, texture->last_mip + 1) * (size_t)texture->pitch;
}

#include <stdlib.h>
#include <string.h>

static uint32_t average(const uint32_t *columns, int32_t pitch, int32_t x0, int32_t x1, int32_t y0,
                        int32_t y1) {
    uint32_t sums[4] = {0};
    uint32_t count = 0;
    for (int32_t x = x0; x < x1; x++)
        for (int32_t y = y0; y < y1; y++, count++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += columns[x * pitch + y] >> 8 * channel & 255;
    uint32_t texel = 0;
    for (int channel = 0; count && channel < 4; channel++)
        texel |= (sums[channel] + count / 2) / count << 8 * channel;
    return texel;
}

static uint32_t *mip_columns(const DioTexture *texture, uint32_t *texels, int32_t mip) {
    return texels + (ptrdiff_t)dio_mip_first_column(texture->width, mip) * texture->pitch;
}

static void shrink(const DioTexture *texture, uint32_t *texels, int32_t mip) {
    const uint32_t *from = mip_columns(texture, texels, mip - 1);
    uint32_t *to = mip_columns(texture, texels, mip);
    int32_t from_width = dio_mip_size(texture->width, mip - 1);
    int32_t from_height = dio_mip_size(texture->height, mip - 1);
    int32_t width = dio_mip_size(texture->width, mip);
    int32_t height = dio_mip_size(texture->height, mip);
    for (int32_t x = 0; x < width; x++)
        for (int32_t y = 0; y < height; y++)
            to[x * texture->pitch + y] =
                average(from, texture->pitch, x * from_width / width, (x + 1) * from_width / width,
                        y * from_height / height, (y + 1) * from_height / height);
}

static void repeat_tops(const DioTexture *texture, uint32_t *texels, int32_t mip) {
    uint32_t *column = mip_columns(texture, texels, mip);
    int32_t height = dio_mip_size(texture->height, mip);
    for (int32_t x = 0; x < dio_mip_size(texture->width, mip); x++, column += texture->pitch)
        for (int32_t y = 0; y < DIO_TEXTURE_OVERRUN; y++) column[height + y] = column[y];
}

const DioTexture *dio_texture_create(DioArena *arena, const DioImage *image, bool mipmaps) {
    DioTexture *texture = DIO_NEW(arena, DioTexture, 1);
    if (!texture) return NULL;
    texture->width = (int32_t)image->width;
    texture->height = (int32_t)image->height;
    texture->pitch = texture->height + DIO_TEXTURE_OVERRUN;
    while (mipmaps && dio_max_int(texture->width, texture->height) >> texture->last_mip > 1)
        texture->last_mip++;
    uint32_t *texels = DIO_NEW(arena, uint32_t, texel_count(texture));
    if (!texels) return NULL;
    for (int32_t y = 0; y < texture->height; y++) {
        const uint8_t *pixel = image->pixels + (size_t)y * image->stride;
        for (int32_t x = 0; x < texture->width; x++, pixel += 4) {
            texels[x * texture->pitch + y] =
                pixel[0] | (uint32_t)pixel[1] << 8 | (uint32_t)pixel[2] << 16 | (uint32_t)pixel[3] << 24;
            texture->partly_solid |= pixel[3] == 255;
            texture->translucent |= pixel[3] != 0 && pixel[3] != 255;
        }
    }
    for (int32_t mip = 0; mip <= texture->last_mip; mip++) {
        if (mip > 0) shrink(texture, texels, mip);
        repeat_tops(texture, texels, mip);
    }
    texture->texels = texels;
    return texture;
}

const DioTexture *dio_texture_copy(DioArena *arena, const DioTexture *texture) {
    DioTexture *copy = DIO_NEW(arena, DioTexture, 1);
    uint32_t *texels = DIO_NEW(arena, uint32_t, texel_count(texture));
    if (!copy || !texels) return NULL;
    *copy = *texture;
    copy->texels = memcpy(texels, texture->texels, texel_count(texture) * sizeof *texels);
    return copy;
}

const DioTexture *dio_texture_mirrored(DioArena *arena, const DioTexture *texture) {
    DioTexture *copy = DIO_NEW(arena, DioTexture, 1);
    uint32_t *texels = DIO_NEW(arena, uint32_t, texel_count(texture));
    if (!copy || !texels) return NULL;
    *copy = *texture;
    copy->texels = texels;
    for (ptrdiff_t x = 0; x < texture->width; x++)
        memcpy(texels + x * texture->pitch, texture->texels + (texture->width - 1 - x) * texture->pitch,
               (size_t)texture->pitch * sizeof *texels);
    for (int32_t mip = 1; mip <= texture->last_mip; mip++) {
        shrink(copy, texels, mip);
        repeat_tops(copy, texels, mip);
    }
    return copy;
}

const DioTexture *dio_texture_with_squares(DioArena *arena, const DioTexture *texture) {
    enum { MOST_TEXELS = 128 * 128 }; /* larger ones would crowd the cache */
    int32_t width = texture->width;
    int32_t height = texture->height;
    if (width % 4 || height % 2 || width * height > MOST_TEXELS) return texture;
    DioTexture *copy = DIO_NEW(arena, DioTexture, 1);
    uint32_t *square = DIO_NEW(arena, uint32_t, 4 * width * height);
    if (!copy || !square) return NULL;
    *copy = *texture;
    copy->squares = square;
    for (int32_t x = 0; x < width; x++)
        for (int32_t y = 0; y < height; y++, square += 4)
            for (int32_t i = 0; i < 4; i++)
                square[(x + 2 * y + i) % 4] =
                    dio_texel(texture, x + i % 2 == width ? 0 : x + i % 2, y + i / 2);
    return copy;
}

bool dio_names_a_color(const char *name, uint8_t rgba[4]) {
    if (name[0] != '#' || strspn(name + 1, "0123456789abcdefABCDEF") != 6 || name[7]) return false;
    unsigned long rgb = strtoul(name + 1, NULL, 16);
    for (int i = 0; i < 3; i++) rgba[i] = (uint8_t)(rgb >> (16 - 8 * i));
    rgba[3] = 255;
    return true;
}

const DioTexture *dio_texture_stand_in(DioArena *arena) {
    uint8_t magenta[] = {255, 0, 255, 255};
    return dio_texture_create(arena, &(DioImage){magenta, 1, 1, sizeof magenta}, false);
}
