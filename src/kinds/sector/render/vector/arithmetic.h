/* The arithmetic of the picture, eight pixels at a time: each function is the twin of one in the scalar
 * loops. */
#ifndef DIO_SECTOR_VECTOR_ARITHMETIC_H
#define DIO_SECTOR_VECTOR_ARITHMETIC_H

#include "kinds/sector/render/vector/lanes.h"

DIO_INLINE Ints bits(uint32_t value) {
    return ints((int32_t)value);
}
DIO_INLINE Ints lane_numbers(void) {
    static const Lanes numbers = {{0, 1, 2, 3, 4, 5, 6, 7}};
    return load(&numbers);
}
DIO_INLINE Floats counting_from(int32_t x) {
    return to_floats(add(ints(x), lane_numbers()));
}
DIO_INLINE Floats load_floats(const float *from) {
    return from_bits(load(from));
}
DIO_INLINE void store_floats(float *to, Floats value) {
    store(to, bits_of(value));
}
DIO_INLINE Ints high_half(Ints value) {
    return shifted_down(value, 16);
}
DIO_INLINE Floats scaled(Floats value, float factor) {
    return product(value, floats(factor));
}
DIO_INLINE Floats magnitude(Floats value) {
    return from_bits(both(bits_of(value), ints(INT32_MAX)));
}
DIO_INLINE Floats clamped(Floats value, float low, float high) {
    return min_floats(max_floats(value, floats(low)), floats(high));
}
DIO_INLINE Ints within(Ints at, Ints first, Ints end) {
    return unless(greater(first, at), greater(end, at));
}

/* A masked store instruction is several times slower than this on AMD processors. */
DIO_INLINE void store_where(void *to, Ints sign, Ints value) {
    store(to, choose(sign, value, load(to)));
}

/* Gains are held in both halves of a lane. */
DIO_INLINE Ints both_halves(Ints low) {
    return either(low, shifted_up(low, 16));
}
DIO_INLINE Ints gain_step(Ints from, Ints to) {
    return eighth_of_halves(subtract_halves(to, from));
}
DIO_INLINE Ints rest_of_gain(Ints gain) {
    return subtract_halves(both_halves(ints(DIO_FULL_GAIN)), gain);
}

/* The gains of a block's row, from the first one and its step. */
DIO_INLINE Ints gains_along(int32_t first, int32_t step) {
    return add_halves(ints(first), times_halves(ints(step), both_halves(lane_numbers())));
}

DIO_INLINE Ints opaque(Ints color) {
    return either(color, bits(DIO_OPAQUE));
}
DIO_INLINE Ints shade(Ints texel, Ints gain, Ints haze) {
    return add_bytes_saturating(dim(texel, gain), haze);
}

DIO_INLINE Ints blend(Ints under, Ints over, Ints alpha) {
    Ints gain = both_halves(either(shifted_up(alpha, 7), shifted_down(alpha, 1)));
    return opaque(shade(over, gain, dim(under, rest_of_gain(gain))));
}

/* The four samples round a point of a lightmap, and their weights. */
typedef struct LightSpot {
    Lanes sample;
    Ints down, right;
} LightSpot;

DIO_INLINE void find_light(LightSpot *spot, const DioLightmap *map, Floats x, Floats y) {
    Ints fine_x = truncated(scaled(clamped(x, 0, (float)(map->width - 1)), DIO_LIGHT_STEPS));
    Ints fine_y = truncated(scaled(clamped(y, 0, (float)(map->height - 1)), DIO_LIGHT_STEPS));
    store(&spot->sample,
          add(dot_halves(shifted_down(fine_y, 6), ints(map->width + 1)), shifted_down(fine_x, 6)));
    /* (64 - f, f) as bytes is f * 255 + 64, and as halves f * 65535 + 64. */
    spot->down = add(times(both(fine_y, ints(DIO_LIGHT_STEPS - 1)), ints(0x00FF00FF)), ints(0x00400040));
    spot->right = add(times(both(fine_x, ints(DIO_LIGHT_STEPS - 1)), ints(0xFFFF)), ints(0x40));
}

DIO_INLINE Ints read_light(const LightSpot *spot, const DioLightmap *map, Ints gain) {
    Ints sum = dot_halves(dot_bytes(gather_at(map->pairs, spot->sample.of, 2), spot->down), spot->right);
    return times_gain(both_halves(add(shifted_down(sum, 5), shifted_down(sum, 13))), gain);
}

DIO_INLINE Ints light_at(const DioLightmap *map, Floats x, Floats y, Ints gain) {
    LightSpot spot;
    find_light(&spot, map, x, y);
    return read_light(&spot, map, gain);
}

typedef struct Light {
    Ints gain, haze;
} Light;

DIO_INLINE Ints gain_of(Floats share) {
    return both_halves(truncated(scaled(share, DIO_FULL_GAIN)));
}

DIO_INLINE Light faded_light(const DioLook *look, Floats depth) {
    Ints haziness = gain_of(clamped(scaled(minus(depth, floats(look->fade_start)), look->fade_rate), 0, 1));
    Floats light = floats(look->light);
    if (look->glow != 0)
        light = plus(light, min_floats(quotient(floats(look->glow), depth), floats(DIO_MOST_GLOW)));
    light = clamped(minus(light, scaled(depth, look->dimming)), look->least, 1);
    return (Light){times_gain(gain_of(light), rest_of_gain(haziness)),
                   opaque(dim(bits(look->fade_color), haziness))};
}

DIO_INLINE Floats linear_at(DioLinear line, Floats x) {
    return plus(floats(line.at_zero), scaled(x, line.slope));
}

DIO_INLINE Ints phase_of(Floats repeats) {
    repeats = clamped(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS);
    return shifted_up(truncated(scaled(minus(repeats, to_floats(truncated(repeats))), 0x1p31F)), 1);
}

DIO_INLINE Ints mip_at(const DioLook *look, Floats depth) {
    Floats texels = max_floats(
        max_floats(scaled(depth, look->blur), scaled(product(depth, depth), look->blur_squared)), floats(1));
    Ints exponent = shifted_down(add(bits_of(texels), ints(-1)), 23);
    return min_ints(add(exponent, ints(-126)), ints(look->texture.last_mip));
}

typedef struct Mip {
    Ints first_texel, size; /* width | height << 16 */
} Mip;

DIO_INLINE Ints mip_size(int32_t size, Ints mip) {
    return max_ints(shifted_down_by(ints(size), mip), ints(1));
}

DIO_INLINE Mip mip_of(const DioLook *look, Floats depth) {
    const DioTexture *texture = &look->texture;
    if (texture->last_mip == 0) return (Mip){ints(0), ints(texture->width | texture->height << 16)};
    Ints mip = mip_at(look, depth);
    Ints twice = ints(2 * texture->width);
    return (Mip){times(add(subtract(twice, shifted_down_by(twice, mip)), mip), ints(texture->pitch)),
                 either(mip_size(texture->width, mip), shifted_up(mip_size(texture->height, mip), 16))};
}

/* `phases` has u in its low half and v in its high half; `size` has width and height likewise. */
DIO_INLINE Ints texel_index(Ints phases, Ints size, Ints pitch_and_one) {
    return dot_halves(share_of_halves(phases, size), pitch_and_one);
}

#endif
