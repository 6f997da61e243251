/* Eight pixels at a time in AVX2: each function here is the twin of one in the scalar loops. */
#ifndef DIO_SECTOR_AVX2_LANES_H
#define DIO_SECTOR_AVX2_LANES_H

#include "kinds/sector/render/paint_shared.h"

#include <immintrin.h>

typedef __m256i Ints;
typedef __m256 Floats; /* the compiler gives these + - * / */

DIO_INLINE Ints ints(int32_t value) {
    return _mm256_set1_epi32(value);
}
DIO_INLINE Ints bits(uint32_t value) {
    return _mm256_set1_epi32((int32_t)value);
}
DIO_INLINE Floats floats(float value) {
    return _mm256_set1_ps(value);
}
DIO_INLINE Ints lane_numbers(void) {
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}
DIO_INLINE Ints load(const void *from) {
    return _mm256_loadu_si256(from);
}
DIO_INLINE void store(void *to, Ints value) {
    _mm256_storeu_si256(to, value);
}
DIO_INLINE Ints add(Ints a, Ints b) {
    return _mm256_add_epi32(a, b);
}
DIO_INLINE Ints times(Ints a, Ints b) {
    return _mm256_mullo_epi32(a, b);
}
DIO_INLINE Ints high_half(Ints value) {
    return _mm256_srli_epi32(value, 16);
}
DIO_INLINE Ints truncated(Floats value) {
    return _mm256_cvttps_epi32(value);
}
DIO_INLINE Floats clamped(Floats value, float low, float high) {
    return _mm256_min_ps(_mm256_max_ps(value, floats(low)), floats(high));
}
DIO_INLINE unsigned signs(Ints value) {
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(value));
}

/* `when_set` in the lanes where `sign` is negative. */
DIO_INLINE Ints choose(Ints sign, Ints when_set, Ints otherwise) {
    return _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(otherwise), _mm256_castsi256_ps(when_set),
                                                _mm256_castsi256_ps(sign)));
}

/* A masked store instruction is several times slower than this on AMD processors. */
DIO_INLINE void store_where(void *to, Ints sign, Ints value) {
    store(to, choose(sign, value, load(to)));
}

DIO_INLINE Ints exceeds(Floats a, Floats b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}
DIO_INLINE Ints at_least(Floats a, Floats b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GE_OQ));
}

DIO_INLINE Ints within(Ints at, Ints first, Ints end) {
    return _mm256_andnot_si256(_mm256_cmpgt_epi32(first, at), _mm256_cmpgt_epi32(end, at));
}

/* Lanes in memory, for a later loop to read one at a time. Fetching in the loop that computes the indices
 * makes a chain of waits too long for the processor to overlap. */
typedef struct Lanes {
    alignas(32) uint32_t of[8];
} Lanes;

DIO_INLINE Ints spread(const void *base, size_t bytes) {
    uint32_t value = 0;
    memcpy(&value, (const char *)base + bytes, sizeof value);
    return bits(value);
}

/* Plain loads beat the gather instruction on AMD, and on Intel with its gather mitigation. */
DIO_INLINE Ints gather_at(const void *base, const uint32_t at[8], size_t scale) {
    Ints a = _mm256_blend_epi32(spread(base, at[0] * scale), spread(base, at[1] * scale), 0x02);
    Ints b = _mm256_blend_epi32(spread(base, at[2] * scale), spread(base, at[3] * scale), 0x08);
    Ints c = _mm256_blend_epi32(spread(base, at[4] * scale), spread(base, at[5] * scale), 0x20);
    Ints d = _mm256_blend_epi32(spread(base, at[6] * scale), spread(base, at[7] * scale), 0x80);
    return _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0x0C), _mm256_blend_epi32(c, d, 0xC0), 0xF0);
}

DIO_INLINE Ints gather(const void *base, Ints indices, size_t scale) {
    __m128i low = _mm256_castsi256_si128(indices);
    __m128i high = _mm256_extracti128_si256(indices, 1);
    const uint64_t pairs[4] = {(uint64_t)_mm_cvtsi128_si64(low), (uint64_t)_mm_extract_epi64(low, 1),
                               (uint64_t)_mm_cvtsi128_si64(high), (uint64_t)_mm_extract_epi64(high, 1)};
    uint32_t at[8];
    for (int i = 0; i < 8; i++) at[i] = (uint32_t)(pairs[i / 2] >> i % 2 * 32);
    return gather_at(base, at, scale);
}

/* Gains are held in both halves of a lane. */
DIO_INLINE Ints both_halves(Ints low) {
    return low | _mm256_slli_epi32(low, 16);
}
DIO_INLINE Ints times_gain(Ints value, Ints gain) {
    return _mm256_mulhrs_epi16(value, gain);
}
DIO_INLINE Ints gain_step(Ints from, Ints to) {
    return _mm256_srai_epi16(_mm256_sub_epi16(to, from), 3);
}

DIO_INLINE Ints opaque(Ints color) {
    return color | bits(DIO_OPAQUE);
}

/* The gains of a block's row, from the first one and its step. */
DIO_INLINE Ints gains_along(int32_t first, int32_t step) {
    return _mm256_add_epi16(ints(first), _mm256_mullo_epi16(ints(step), both_halves(lane_numbers())));
}

/* Leaves alpha undefined. */
DIO_INLINE Ints dim(Ints color, Ints gain) {
    return times_gain(color & ints(0x00FF00FF), gain) |
           _mm256_slli_epi16(times_gain(_mm256_srli_epi16(color, 8), gain), 8);
}

DIO_INLINE Ints shade(Ints texel, Ints gain, Ints haze) {
    return _mm256_adds_epu8(dim(texel, gain), haze);
}

/* The four samples round a point of a lightmap, and their weights. */
typedef struct LightSpot {
    Lanes sample;
    Ints down, right;
} LightSpot;

DIO_INLINE void find_light(LightSpot *spot, const DioLightmap *map, Floats x, Floats y) {
    Ints fine_x = truncated(clamped(x, 0, (float)(map->width - 1)) * floats(DIO_LIGHT_STEPS));
    Ints fine_y = truncated(clamped(y, 0, (float)(map->height - 1)) * floats(DIO_LIGHT_STEPS));
    Ints row = _mm256_madd_epi16(_mm256_srli_epi32(fine_y, 6), ints(map->width + 1));
    store(&spot->sample, add(row, _mm256_srli_epi32(fine_x, 6)));
    /* (64 - f, f) as bytes is f * 255 + 64, and as halves f * 65535 + 64. */
    spot->down = add(times(fine_y & ints(DIO_LIGHT_STEPS - 1), ints(0x00FF00FF)), ints(0x00400040));
    spot->right = add(times(fine_x & ints(DIO_LIGHT_STEPS - 1), ints(0xFFFF)), ints(0x40));
}

DIO_INLINE Ints read_light(const LightSpot *spot, const DioLightmap *map, Ints gain) {
    Ints sum = _mm256_madd_epi16(_mm256_maddubs_epi16(gather_at(map->pairs, spot->sample.of, 2), spot->down),
                                 spot->right);
    return times_gain(both_halves(add(_mm256_srli_epi32(sum, 5), _mm256_srli_epi32(sum, 13))), gain);
}

DIO_INLINE Ints light_at(const DioLightmap *map, Floats x, Floats y, Ints gain) {
    LightSpot spot;
    find_light(&spot, map, x, y);
    return read_light(&spot, map, gain);
}

typedef struct Light {
    Ints gain, haze;
} Light;

DIO_INLINE Light faded_light(const DioLook *look, Floats depth) {
    Floats fade = clamped((depth - floats(look->fade_start)) * floats(look->fade_rate), 0, 1);
    Ints haziness = both_halves(truncated(fade * floats(DIO_FULL_GAIN)));
    Floats light = floats(look->light) + _mm256_min_ps(floats(look->glow) / depth, floats(DIO_MOST_GLOW)) -
                   floats(look->dimming) * depth;
    return (Light){times_gain(both_halves(truncated(clamped(light, look->least, 1) * floats(DIO_FULL_GAIN))),
                              _mm256_sub_epi16(both_halves(ints(DIO_FULL_GAIN)), haziness)),
                   opaque(dim(bits(look->fade_color), haziness))};
}

DIO_INLINE Floats linear_at(DioLinear line, Floats x) {
    return floats(line.at_zero) + floats(line.slope) * x;
}

DIO_INLINE Ints phase_of(Floats repeats) {
    repeats = clamped(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS);
    return _mm256_slli_epi32(truncated((repeats - _mm256_cvtepi32_ps(truncated(repeats))) * floats(0x1p31F)),
                             1);
}

DIO_INLINE Floats counting_from(int32_t x) {
    return _mm256_cvtepi32_ps(add(ints(x), lane_numbers()));
}

DIO_INLINE Ints mip_at(const DioLook *look, Floats depth) {
    Floats texels = _mm256_max_ps(
        _mm256_max_ps(depth * floats(look->blur), depth * depth * floats(look->blur_squared)), floats(1));
    Ints exponent = _mm256_srai_epi32(add(_mm256_castps_si256(texels), ints(-1)), 23);
    return _mm256_min_epi32(add(exponent, ints(-126)), ints(look->texture.last_mip));
}

typedef struct Mip {
    Ints first_texel, size; /* width | height << 16 */
} Mip;

DIO_INLINE Mip mip_of(const DioLook *look, Floats depth) {
    const DioTexture *texture = &look->texture;
    if (texture->last_mip == 0) return (Mip){ints(0), ints(texture->width | texture->height << 16)};
    Ints mip = mip_at(look, depth);
    Ints twice = ints(2 * texture->width);
    return (Mip){
        times(add(_mm256_sub_epi32(twice, _mm256_srlv_epi32(twice, mip)), mip), ints(texture->pitch)),
        _mm256_max_epi16(_mm256_srlv_epi32(ints(texture->width), mip) |
                             _mm256_slli_epi32(_mm256_srlv_epi32(ints(texture->height), mip), 16),
                         ints(0x10001))};
}

/* `phases` has u in its low half and v in its high half; `size` has width and height likewise. */
DIO_INLINE Ints texel_index(Ints phases, Ints size, Ints pitch_and_one) {
    return _mm256_madd_epi16(_mm256_mulhi_epu16(phases, size), pitch_and_one);
}

#endif
