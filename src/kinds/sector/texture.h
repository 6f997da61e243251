/* An image laid out for the renderer. */
#ifndef DIO_SECTOR_TEXTURE_H
#define DIO_SECTOR_TEXTURE_H

#include "base/geometry.h"
#include "base/memory.h"

#include <diorama/image.h>

/* A column is followed by this many texels of its own top, so a short run down it never has to wrap. */
enum { DIO_TEXTURE_OVERRUN = 8 };

/* Texels are 0xAABBGGRR and stored by column. Each mipmap's columns follow those of the one before. */
typedef struct DioTexture {
    const uint32_t *texels;
    int32_t width, height;
    int32_t pitch;    /* texels from one column to the next, in every mipmap */
    int32_t last_mip; /* 0 without mipmaps */
    /* For a flat's texture, if not NULL: the square of 2 by 2 texels that starts at (x, y) is at
     * 4 * (x * height + y), and a texel's place among the four is (its x + 2 * its y) % 4. */
    const uint32_t *squares;
    bool translucent;  /* some alpha is neither 0 nor 255 */
    bool partly_solid; /* some alpha is 255 */
} DioTexture;

/* These return NULL when out of memory. */
const DioTexture *dio_texture_create(DioArena *arena, const DioImage *image, bool mipmaps);
const DioTexture *dio_texture_stand_in(DioArena *arena); /* one magenta texel */
/* Whether an image's name is "#rrggbb", which stands for one texel of that colour. */
bool dio_names_a_color(const char *name, uint8_t rgba[4]);
const DioTexture *dio_texture_copy(DioArena *arena, const DioTexture *texture); /* of one without squares */
const DioTexture *dio_texture_mirrored(DioArena *arena, const DioTexture *texture); /* likewise */
/* A copy that has squares, if the size allows them. NULL when out of memory. */
const DioTexture *dio_texture_with_squares(DioArena *arena, const DioTexture *texture);

static inline int32_t dio_mip_size(int32_t size, int32_t mip) {
    return dio_max_int(size >> mip, 1);
}

/* A formula and not a table, so that vector lanes can each use their own mipmap. */
static inline int32_t dio_mip_first_column(int32_t width, int32_t mip) {
    return 2 * width - (2 * width >> mip) + mip;
}

static inline uint32_t dio_texel(const DioTexture *texture, int32_t x, int32_t y) {
    return texture->texels[x * texture->pitch + y];
}

#endif
