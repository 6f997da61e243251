/* Lanes in AVX2. */
#ifndef DIO_SECTOR_VECTOR_AVX2_H
#define DIO_SECTOR_VECTOR_AVX2_H

#include <immintrin.h>

typedef __m256i Ints;
typedef __m256 Floats;

#define DEFINE(Result, name, Operand, instruction)                                                           \
    DIO_INLINE Result name(Operand a, Operand b) {                                                           \
        return instruction(a, b);                                                                            \
    }

DEFINE(Ints, add, Ints, _mm256_add_epi32)
DEFINE(Ints, subtract, Ints, _mm256_sub_epi32)
DEFINE(Ints, times, Ints, _mm256_mullo_epi32)
DEFINE(Ints, min_ints, Ints, _mm256_min_epi32)
DEFINE(Ints, max_ints, Ints, _mm256_max_epi32)
DEFINE(Ints, greater, Ints, _mm256_cmpgt_epi32) /* all ones where a > b */
DEFINE(Ints, both, Ints, _mm256_and_si256)
DEFINE(Ints, either, Ints, _mm256_or_si256)
DEFINE(Ints, unless, Ints, _mm256_andnot_si256)        /* ~a & b */
DEFINE(Ints, shifted_down_by, Ints, _mm256_srlv_epi32) /* unsigned, by less than 32 */

/* On each 16-bit half of a lane. */
DEFINE(Ints, add_halves, Ints, _mm256_add_epi16)
DEFINE(Ints, subtract_halves, Ints, _mm256_sub_epi16)
DEFINE(Ints, times_halves, Ints, _mm256_mullo_epi16)
DEFINE(Ints, share_of_halves, Ints, _mm256_mulhi_epu16) /* unsigned a * b >> 16 */
DEFINE(Ints, times_gain, Ints, _mm256_mulhrs_epi16)     /* as dio_times_gain */
DEFINE(Ints, dot_halves, Ints, _mm256_madd_epi16)       /* the sum of both signed products */
DEFINE(Ints, dot_bytes, Ints, _mm256_maddubs_epi16) /* the same for the bytes of a half; b's are under 128 */
DEFINE(Ints, add_bytes_saturating, Ints, _mm256_adds_epu8)

DEFINE(Floats, plus, Floats, _mm256_add_ps)
DEFINE(Floats, minus, Floats, _mm256_sub_ps)
DEFINE(Floats, product, Floats, _mm256_mul_ps)
DEFINE(Floats, quotient, Floats, _mm256_div_ps)
DEFINE(Floats, min_floats, Floats, _mm256_min_ps) /* as dio_minf, also for NaN */
DEFINE(Floats, max_floats, Floats, _mm256_max_ps)

#undef DEFINE

DIO_INLINE Ints ints(int32_t value) {
    return _mm256_set1_epi32(value);
}
DIO_INLINE Floats floats(float value) {
    return _mm256_set1_ps(value);
}
DIO_INLINE Ints load(const void *from) {
    return _mm256_loadu_si256(from);
}
DIO_INLINE void store(void *to, Ints value) {
    _mm256_storeu_si256(to, value);
}
DIO_INLINE Ints bits_of(Floats value) {
    return _mm256_castps_si256(value);
}
DIO_INLINE Floats from_bits(Ints value) {
    return _mm256_castsi256_ps(value);
}
DIO_INLINE Floats to_floats(Ints value) {
    return _mm256_cvtepi32_ps(value);
}
DIO_INLINE Ints truncated(Floats value) {
    return _mm256_cvttps_epi32(value);
}
DIO_INLINE Ints rounded_up(Floats value) {
    return truncated(_mm256_ceil_ps(value));
}
DIO_INLINE Ints exceeds(Floats a, Floats b) {
    return bits_of(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}
DIO_INLINE Ints at_least(Floats a, Floats b) {
    return bits_of(_mm256_cmp_ps(a, b, _CMP_GE_OQ));
}
DIO_INLINE Ints shifted_up(Ints value, int count) {
    return _mm256_slli_epi32(value, count);
}
DIO_INLINE Ints shifted_down(Ints value, int count) {
    return _mm256_srli_epi32(value, count);
}
DIO_INLINE Ints eighth_of_halves(Ints value) {
    return _mm256_srai_epi16(value, 3);
}

/* The low halves of one and the high halves of the other. */
DIO_INLINE Ints join_halves(Ints low, Ints high) {
    return _mm256_blend_epi16(low, high, 0xAA);
}

/* A bit for each negative lane. */
DIO_INLINE unsigned signs(Ints value) {
    return (unsigned)_mm256_movemask_ps(from_bits(value));
}
DIO_INLINE bool any_sign(Ints value) {
    return signs(value) != 0;
}

/* `when_set` in the lanes where `sign` is negative. */
DIO_INLINE Ints choose(Ints sign, Ints when_set, Ints otherwise) {
    return bits_of(_mm256_blendv_ps(from_bits(otherwise), from_bits(when_set), from_bits(sign)));
}

DIO_INLINE __m128i narrowed(Ints rows) {
    return _mm_packs_epi32(_mm256_castsi256_si128(rows), _mm256_extracti128_si256(rows, 1));
}

/* Of lanes from 0 to 32767. */
DIO_INLINE int32_t least(Ints rows) {
    return _mm_cvtsi128_si32(_mm_minpos_epu16(narrowed(rows))) & 0xFFFF;
}
DIO_INLINE int32_t greatest(Ints rows) {
    return ~_mm_cvtsi128_si32(_mm_minpos_epu16(~narrowed(rows))) & 0xFFFF;
}

/* As dio_dim, with the gain in both halves of a lane. Leaves alpha undefined. */
DIO_INLINE Ints dim(Ints color, Ints gain) {
    return times_gain(color & ints(0x00FF00FF), gain) |
           _mm256_slli_epi16(times_gain(_mm256_srli_epi16(color, 8), gain), 8);
}

DIO_INLINE int32_t fetch(const void *base, size_t bytes) {
    int32_t value = 0;
    memcpy(&value, (const char *)base + bytes, sizeof value);
    return value;
}

DIO_INLINE __m128i gather_half(const void *base, const uint32_t at[4], size_t scale) {
    __m128i lanes =
        _mm_insert_epi32(_mm_cvtsi32_si128(fetch(base, at[0] * scale)), fetch(base, at[1] * scale), 1);
    return _mm_insert_epi32(_mm_insert_epi32(lanes, fetch(base, at[2] * scale), 2),
                            fetch(base, at[3] * scale), 3);
}

/* Four bytes from base + index * scale for each lane. Plain loads beat the gather instruction on AMD, and on
 * Intel with its gather mitigation. */
DIO_INLINE Ints gather_at(const void *base, const uint32_t at[8], size_t scale) {
    return _mm256_set_m128i(gather_half(base, at + 4, scale), gather_half(base, at, scale));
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

/* The first four lanes choose among the texels at `left`, and the others among those at `right`, by the two
 * low bits of `slots`. */
DIO_INLINE Ints pick_from_fours(const uint32_t *left, const uint32_t *right, Ints slots) {
    return bits_of(
        _mm256_permutevar_ps(from_bits(_mm256_loadu2_m128i((const void *)right, (const void *)left)), slots));
}

/* Four texels down from each lane's index: eight loads serve up to 64 pixels. */
DIO_INLINE void gather_four(Ints rows[4], const uint32_t *texels, const Lanes *at) {
    Ints pairs[4];
    for (int i = 0; i < 4; i++)
        pairs[i] =
            _mm256_loadu2_m128i((const void *)(texels + at->of[i + 4]), (const void *)(texels + at->of[i]));
    Ints upper_left = _mm256_unpacklo_epi32(pairs[0], pairs[1]);
    Ints upper_right = _mm256_unpacklo_epi32(pairs[2], pairs[3]);
    Ints lower_left = _mm256_unpackhi_epi32(pairs[0], pairs[1]);
    Ints lower_right = _mm256_unpackhi_epi32(pairs[2], pairs[3]);
    rows[0] = _mm256_unpacklo_epi64(upper_left, upper_right);
    rows[1] = _mm256_unpackhi_epi64(upper_left, upper_right);
    rows[2] = _mm256_unpacklo_epi64(lower_left, lower_right);
    rows[3] = _mm256_unpackhi_epi64(lower_left, lower_right);
}

#endif
