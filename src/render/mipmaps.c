#include "render/mipmaps.h"

#include "base/geometry.h"

#include <string.h>

static uint8_t *texel_at(const DioImage *image, uint32_t x, uint32_t y) {
    return image->pixels + (y < image->height ? y : image->height - 1) * image->stride +
           4 * (size_t)(x < image->width ? x : image->width - 1);
}

static DioImage blank_image(uint32_t width, uint32_t height, DioArena *arena) {
    return (DioImage){DIO_NEW(arena, uint8_t, (size_t)width * height * 4), width, height, (size_t)width * 4};
}

/* Squares stand in for sRGB's curve. */
static void average(const uint8_t *const from[4], DioMipRules rules, uint8_t *to) {
    uint32_t sums[4] = {0};
    uint32_t total = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t weight = rules.has_alpha ? 16U * from[i][3] + 1 : 1;
        for (int c = 0; c < 3; c++) sums[c] += weight * from[i][c] * (rules.is_color ? from[i][c] : 1U);
        sums[3] += from[i][3];
        total += weight;
    }
    for (int c = 0; c < 3; c++) {
        float mean = (float)sums[c] / (float)total;
        to[c] = (uint8_t)lrintf(rules.is_color ? sqrtf(mean) : mean);
    }
    to[3] = (uint8_t)((sums[3] + 2) / 4);
}

static DioImage halved(const DioImage *image, DioMipRules rules, DioArena *arena) {
    DioImage half = blank_image(image->width > 1 ? image->width / 2 : 1,
                                image->height > 1 ? image->height / 2 : 1, arena);
    for (uint32_t y = 0; half.pixels && y < half.height; y++)
        for (uint32_t x = 0; x < half.width; x++) {
            uint32_t left = x * image->width / half.width;
            uint32_t top = y * image->height / half.height;
            const uint8_t *const from[4] = {texel_at(image, left, top), texel_at(image, left + 1, top),
                                            texel_at(image, left, top + 1),
                                            texel_at(image, left + 1, top + 1)};
            average(from, rules, texel_at(&half, x, y));
        }
    return half;
}

static void color_clear_texels(const DioImage *image, const DioImage *half) {
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            if (!texel_at(image, x, y)[3]) memcpy(texel_at(image, x, y), texel_at(half, x / 2, y / 2), 3);
}

/* For each alpha, the share that has at least that, as filtering sees it: between texels. */
static void find_shares(const DioImage *image, double shares[256]) {
    size_t counts[256] = {0};
    size_t count = (size_t)image->width * image->height;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            counts[(4 * texel_at(image, x, y)[3] + 2 * texel_at(image, x + 1, y)[3] +
                    2 * texel_at(image, x, y + 1)[3] + texel_at(image, x + 1, y + 1)[3]) /
                   9]++;
    for (size_t alpha = 256, sum = 0; alpha-- > 0;) {
        sum += counts[alpha];
        shares[alpha] = (double)sum / (double)count;
    }
}

static void keep_share(const DioImage *image, int32_t cutoff, double share) {
    double shares[256];
    find_shares(image, shares);
    int32_t passing = cutoff;
    while (passing > 1 && shares[passing] < share) passing--;
    /* The margin keeps filtered values, and soft edges, clear of the cutoff. */
    double gain = passing < cutoff ? 1.04 * cutoff / passing : 1;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        image->pixels[4 * i + 3] = (uint8_t)dio_min(image->pixels[4 * i + 3] * gain + 0.5, 255);
}

int32_t dio_make_mipmaps(DioImage image, DioMipRules rules, DioArena *arena,
                         DioImage levels[DIO_MOST_MIPMAPS]) {
    levels[0] = rules.has_alpha ? blank_image(image.width, image.height, arena) : image;
    if (!levels[0].pixels) return 0;
    for (uint32_t y = 0; rules.has_alpha && y < image.height; y++)
        memcpy(texel_at(levels, 0, y), texel_at(&image, 0, y), levels->stride);
    int32_t count = 1;
    for (; count < DIO_MOST_MIPMAPS && levels[count - 1].width + levels[count - 1].height > 2; count++) {
        levels[count] = halved(&levels[count - 1], rules, arena);
        if (!levels[count].pixels) return 0;
    }
    if (!rules.has_alpha) return count;
    for (int32_t i = count - 1; i > 0; i--) color_clear_texels(&levels[i - 1], &levels[i]);
    int32_t cutoff = dio_ceil_within(255 * rules.cutoff, 0, 255);
    size_t texel_count = (size_t)image.width * image.height;
    size_t solid = 0;
    for (size_t i = 0; i < texel_count; i++) solid += levels->pixels[4 * i + 3] >= cutoff;
    for (int32_t i = 1; cutoff && i < count; i++)
        keep_share(&levels[i], cutoff, (double)solid / (double)texel_count);
    return count;
}
