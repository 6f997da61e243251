/* Lanes in 64-bit ARM's NEON, two registers to a value. avx2.h says what each function gives. */
#ifndef DIO_SECTOR_VECTOR_NEON_H
#define DIO_SECTOR_VECTOR_NEON_H

#include <arm_neon.h>

/* The compiler casts one 128-bit vector to another without touching its bits. */
typedef struct Ints {
    int32x4_t left, right;
} Ints;

typedef struct Floats {
    float32x4_t left, right;
} Floats;

DIO_INLINE int32x4_t unless_4(int32x4_t a, int32x4_t b) {
    return vbicq_s32(b, a);
}
DIO_INLINE uint32x4_t shifted_down_4(uint32x4_t value, uint32x4_t counts) {
    return vshlq_u32(value, vnegq_s32((int32x4_t)counts));
}
DIO_INLINE uint16x8_t share_of_4(uint16x8_t a, uint16x8_t b) {
    return vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (uint16x8_t)vmull_high_u16(a, b));
}
DIO_INLINE int32x4_t dot_halves_4(int16x8_t a, int16x8_t b) {
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}
DIO_INLINE uint16x8_t dot_bytes_4(uint8x16_t a, uint8x16_t b) {
    return vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
}
DIO_INLINE uint32x4_t join_4(uint32x4_t low, uint32x4_t high) {
    return vbslq_u32(vdupq_n_u32(0xFFFF), low, high);
}
DIO_INLINE uint16x8_t dim_4(uint16x8_t color, uint16x8_t gain) {
    int16x8_t even = vqrdmulhq_s16((int16x8_t)vandq_u16(color, vdupq_n_u16(255)), (int16x8_t)gain);
    int16x8_t odd = vqrdmulhq_s16((int16x8_t)vshrq_n_u16(color, 8), (int16x8_t)gain);
    return vsliq_n_u16((uint16x8_t)even, (uint16x8_t)odd, 8);
}
/* NEON's own minimum and maximum treat NaN in another way. */
DIO_INLINE float32x4_t min_4(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}
DIO_INLINE float32x4_t max_4(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

#define DEFINE(name, Operand, Register, instruction)                                                         \
    DIO_INLINE Ints name(Operand a, Operand b) {                                                             \
        return (Ints){(int32x4_t)instruction((Register)a.left, (Register)b.left),                            \
                      (int32x4_t)instruction((Register)a.right, (Register)b.right)};                         \
    }

DEFINE(add, Ints, uint32x4_t, vaddq_u32)
DEFINE(subtract, Ints, uint32x4_t, vsubq_u32)
DEFINE(times, Ints, uint32x4_t, vmulq_u32)
DEFINE(min_ints, Ints, int32x4_t, vminq_s32)
DEFINE(max_ints, Ints, int32x4_t, vmaxq_s32)
DEFINE(greater, Ints, int32x4_t, vcgtq_s32)
DEFINE(both, Ints, int32x4_t, vandq_s32)
DEFINE(either, Ints, int32x4_t, vorrq_s32)
DEFINE(unless, Ints, int32x4_t, unless_4)
DEFINE(shifted_down_by, Ints, uint32x4_t, shifted_down_4)
DEFINE(add_halves, Ints, uint16x8_t, vaddq_u16)
DEFINE(subtract_halves, Ints, uint16x8_t, vsubq_u16)
DEFINE(times_halves, Ints, uint16x8_t, vmulq_u16)
DEFINE(share_of_halves, Ints, uint16x8_t, share_of_4)
DEFINE(times_gain, Ints, int16x8_t, vqrdmulhq_s16)
DEFINE(dot_halves, Ints, int16x8_t, dot_halves_4)
DEFINE(dot_bytes, Ints, uint8x16_t, dot_bytes_4)
DEFINE(add_bytes_saturating, Ints, uint8x16_t, vqaddq_u8)
DEFINE(join_halves, Ints, uint32x4_t, join_4)
DEFINE(dim, Ints, uint16x8_t, dim_4)
DEFINE(exceeds, Floats, float32x4_t, vcgtq_f32)
DEFINE(at_least, Floats, float32x4_t, vcgeq_f32)

#undef DEFINE
#define DEFINE(name, instruction)                                                                            \
    DIO_INLINE Floats name(Floats a, Floats b) {                                                             \
        return (Floats){instruction(a.left, b.left), instruction(a.right, b.right)};                         \
    }

DEFINE(plus, vaddq_f32)
DEFINE(minus, vsubq_f32)
DEFINE(product, vmulq_f32)
DEFINE(quotient, vdivq_f32)
DEFINE(min_floats, min_4)
DEFINE(max_floats, max_4)

#undef DEFINE

DIO_INLINE Ints ints(int32_t value) {
    return (Ints){vdupq_n_s32(value), vdupq_n_s32(value)};
}
DIO_INLINE Floats floats(float value) {
    return (Floats){vdupq_n_f32(value), vdupq_n_f32(value)};
}
/* As bytes, which may stand for any type. */
DIO_INLINE Ints load(const void *from) {
    return (Ints){(int32x4_t)vld1q_u8(from), (int32x4_t)vld1q_u8((const uint8_t *)from + 16)};
}
DIO_INLINE void store(void *to, Ints value) {
    vst1q_u8(to, (uint8x16_t)value.left);
    vst1q_u8((uint8_t *)to + 16, (uint8x16_t)value.right);
}
DIO_INLINE Ints bits_of(Floats value) {
    return (Ints){(int32x4_t)value.left, (int32x4_t)value.right};
}
DIO_INLINE Floats from_bits(Ints value) {
    return (Floats){(float32x4_t)value.left, (float32x4_t)value.right};
}
DIO_INLINE Floats to_floats(Ints value) {
    return (Floats){vcvtq_f32_s32(value.left), vcvtq_f32_s32(value.right)};
}
DIO_INLINE Ints truncated(Floats value) {
    return (Ints){vcvtq_s32_f32(value.left), vcvtq_s32_f32(value.right)};
}
DIO_INLINE Ints rounded_up(Floats value) {
    return (Ints){vcvtpq_s32_f32(value.left), vcvtpq_s32_f32(value.right)};
}
DIO_INLINE Ints shifted_up(Ints value, int count) {
    return (Ints){(int32x4_t)((uint32x4_t)value.left << count),
                  (int32x4_t)((uint32x4_t)value.right << count)};
}
DIO_INLINE Ints shifted_down(Ints value, int count) {
    return (Ints){(int32x4_t)((uint32x4_t)value.left >> count),
                  (int32x4_t)((uint32x4_t)value.right >> count)};
}
DIO_INLINE Ints eighth_of_halves(Ints value) {
    return (Ints){(int32x4_t)vshrq_n_s16((int16x8_t)value.left, 3),
                  (int32x4_t)vshrq_n_s16((int16x8_t)value.right, 3)};
}

DIO_INLINE unsigned signs(Ints value) {
    const uint16x8_t weights = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(
        vandq_u16(vcltzq_s16(vuzp2q_s16((int16x8_t)value.left, (int16x8_t)value.right)), weights));
}
DIO_INLINE bool any_sign(Ints value) {
    return vminvq_s32(vorrq_s32(value.left, value.right)) < 0;
}

DIO_INLINE Ints choose(Ints sign, Ints when_set, Ints otherwise) {
    return (Ints){vbslq_s32(vcltzq_s32(sign.left), when_set.left, otherwise.left),
                  vbslq_s32(vcltzq_s32(sign.right), when_set.right, otherwise.right)};
}

DIO_INLINE int32_t least(Ints rows) {
    return vminvq_s32(vminq_s32(rows.left, rows.right));
}
DIO_INLINE int32_t greatest(Ints rows) {
    return vmaxvq_s32(vmaxq_s32(rows.left, rows.right));
}

DIO_INLINE int32x4_t gather_half(const void *base, const uint32_t at[4], size_t scale) {
    int32_t lanes[4];
    for (int i = 0; i < 4; i++) memcpy(&lanes[i], (const char *)base + at[i] * scale, sizeof *lanes);
    return (int32x4_t){lanes[0], lanes[1], lanes[2], lanes[3]};
}

DIO_INLINE Ints gather_at(const void *base, const uint32_t at[8], size_t scale) {
    return (Ints){gather_half(base, at, scale), gather_half(base, at + 4, scale)};
}

DIO_INLINE Ints gather(const void *base, Ints indices, size_t scale) {
    Lanes at;
    store(&at, indices);
    return gather_at(base, at.of, scale);
}

DIO_INLINE int32x4_t pick_from_four(const uint32_t *texels, int32x4_t slots) {
    int32x4_t bytes =
        vmlaq_s32(vdupq_n_s32(0x03020100), vandq_s32(slots, vdupq_n_s32(3)), vdupq_n_s32(0x04040404));
    return (int32x4_t)vqtbl1q_u8((uint8x16_t)vld1q_u32(texels), (uint8x16_t)bytes);
}

DIO_INLINE Ints pick_from_fours(const uint32_t *left, const uint32_t *right, Ints slots) {
    return (Ints){pick_from_four(left, slots.left), pick_from_four(right, slots.right)};
}

DIO_INLINE void transpose_four(int32x4_t rows[4], const uint32_t *texels, const uint32_t at[4]) {
    uint32x4x2_t left = vtrnq_u32(vld1q_u32(texels + at[0]), vld1q_u32(texels + at[1]));
    uint32x4x2_t right = vtrnq_u32(vld1q_u32(texels + at[2]), vld1q_u32(texels + at[3]));
    for (int i = 0; i < 2; i++) {
        rows[i] = (int32x4_t)vzip1q_u64((uint64x2_t)left.val[i], (uint64x2_t)right.val[i]);
        rows[i + 2] = (int32x4_t)vzip2q_u64((uint64x2_t)left.val[i], (uint64x2_t)right.val[i]);
    }
}

DIO_INLINE void gather_four(Ints rows[4], const uint32_t *texels, const Lanes *at) {
    int32x4_t left[4];
    int32x4_t right[4];
    transpose_four(left, texels, at->of);
    transpose_four(right, texels, at->of + 4);
    for (int i = 0; i < 4; i++) rows[i] = (Ints){left[i], right[i]};
}

#endif
