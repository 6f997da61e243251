/* Arithmetic that defines the picture. Floats use only exactly rounded operations, and are clamped before
 * they become integers, so every processor agrees. */
#ifndef DIO_SECTOR_PAINT_SHARED_H
#define DIO_SECTOR_PAINT_SHARED_H

#include "kinds/sector/render/paint.h"

#include <string.h>

#define DIO_INLINE static inline __attribute__((always_inline))

#define DIO_OPAQUE 0xFF000000U
#define DIO_LEAST_NEARNESS 1e-7F
#define DIO_MOST_REPEATS 32000.0F
#define DIO_THING_EDGE 0.99998F /* the last place within one repeat */
#define DIO_MOST_GLOW (23.5F / 32)
#define DIO_SAME_GROUND 1e-3F  /* of its nearness */
enum { DIO_LIGHT_STEPS = 64 }; /* blend weights between two samples */

DIO_INLINE float dio_minf(float a, float b) {
    return a < b ? a : b;
}
DIO_INLINE float dio_maxf(float a, float b) {
    return a > b ? a : b;
}
DIO_INLINE float dio_clampf(float value, float low, float high) {
    return dio_minf(dio_maxf(value, low), high);
}
DIO_INLINE float dio_linear_at(DioLinear line, float x) {
    return line.at_zero + line.slope * x;
}
DIO_INLINE float dio_affine_at(DioRamp affine, float x, float y) {
    return (affine.at_zero + affine.per_y * y) + affine.per_x * x;
}
DIO_INLINE float dio_flat_axis_at(DioFlatAxis axis, float depth, float x) {
    return axis.eye + depth * dio_linear_at(axis.ray, x);
}

DIO_INLINE uint32_t dio_phase_of(float repeats) {
    repeats = dio_clampf(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS);
    return (uint32_t)(int32_t)((repeats - (float)(int32_t)repeats) * 0x1p31F) << 1;
}

DIO_INLINE int32_t dio_texel_of(uint32_t phase, int32_t size) {
    return (int32_t)((phase >> 16) * (uint32_t)size >> 16);
}

/* The first mipmap in which a pixel spans at most one texel. */
DIO_INLINE int32_t dio_mip_at(const DioLook *look, float depth) {
    float texels = dio_maxf(dio_maxf(depth * look->blur, depth * depth * look->blur_squared), 1);
    int32_t bits = 0;
    memcpy(&bits, &texels, sizeof bits);
    return dio_min_int(((bits - 1) >> 23) - 126, look->texture.last_mip);
}

DIO_INLINE int32_t dio_times_gain(int32_t value, int32_t gain) {
    return (value * gain + 0x4000) >> 15;
}

DIO_INLINE uint32_t dio_dim(uint32_t color, int32_t gain) {
    return (uint32_t)(dio_times_gain((int32_t)(color & 255), gain) |
                      dio_times_gain((int32_t)(color >> 8 & 255), gain) << 8 |
                      dio_times_gain((int32_t)(color >> 16 & 255), gain) << 16);
}

/* The share of a surface's own colour that the fade leaves, as a gain. */
DIO_INLINE int32_t dio_clearness_at(const DioLook *look, float depth) {
    return DIO_FULL_GAIN -
           (int32_t)(dio_clampf((depth - look->fade_start) * look->fade_rate, 0, 1) * DIO_FULL_GAIN);
}

DIO_INLINE int32_t dio_gain_at(const DioLook *look, float depth, int32_t clearness) {
    float light = look->light + (look->glow != 0 ? dio_minf(look->glow / depth, DIO_MOST_GLOW) : 0) -
                  look->dimming * depth;
    return dio_times_gain((int32_t)(dio_clampf(light, look->least, 1) * DIO_FULL_GAIN), clearness);
}

DIO_INLINE uint32_t dio_haze_of(const DioLook *look, int32_t clearness) {
    return dio_dim(look->fade_color, DIO_FULL_GAIN - clearness) | DIO_OPAQUE;
}

/* Texels come through as they are. */
DIO_INLINE bool dio_look_is_plain(const DioLook *look) {
    return !look->lightmap && look->light >= 1 && look->dimming == 0 && look->fade_rate == 0;
}

DIO_INLINE int32_t dio_block_start(int32_t at) {
    return at & ~(DIO_BLOCK - 1);
}

/* A flat job worked out for the eight rows of a block. */
typedef struct DioRows {
    alignas(32) int32_t first_texel[DIO_BLOCK];
    int32_t size[DIO_BLOCK];             /* width | height << 16 */
    uint32_t u[DIO_BLOCK], v[DIO_BLOCK]; /* phases at column 0 */
    uint32_t u_step[DIO_BLOCK], v_step[DIO_BLOCK];
    /* From one group of columns to the next, phases have only 16 bits. These are u | v << 16. */
    uint32_t group_step[DIO_BLOCK];
    int32_t gain[DIO_BLOCK];
    uint32_t haze[DIO_BLOCK];
    float depth[DIO_BLOCK];
} DioRows;

#endif
