/* Evenly spread numbers: the first two dimensions of Sobol's sequence, shuffled and scrambled afresh for each
 * pixel and each draw, after Burley's "Practical Hash-based Owen Scrambling". */
#ifndef DIO_RENDER_TRACE_SAMPLER_H
#define DIO_RENDER_TRACE_SAMPLER_H

#include "base/random.h"
#include "base/space.h"

typedef struct DioSampler {
    DioRandom seeds;
    uint32_t reversed_index;
} DioSampler;

static inline uint32_t dio_reversed_bits(uint32_t bits) {
    bits = (bits & 0x55555555U) << 1 | (bits >> 1 & 0x55555555U);
    bits = (bits & 0x33333333U) << 2 | (bits >> 2 & 0x33333333U);
    return __builtin_bswap32((bits & 0x0F0F0F0FU) << 4 | (bits >> 4 & 0x0F0F0F0FU));
}

/* Each bit is flipped or not by those below it. Returns them reversed. */
static inline uint32_t dio_scrambled_bits(uint32_t bits, uint32_t seed) {
    bits ^= bits * 0x3D20ADEAU;
    bits = (bits + seed) * (seed >> 16 | 1);
    bits ^= bits * 0x05526C56U;
    return dio_reversed_bits(bits ^ bits * 0x53A22864U);
}

static inline DioSampler dio_sampler_of(uint64_t pixel, uint32_t sample) {
    return (DioSampler){{dio_random_bits(&(DioRandom){pixel})}, dio_reversed_bits(sample)};
}

/* Both from 0 up to 1. A pixel's samples must make their draws in the same order. */
static inline DioVec2 dio_sample_square(DioSampler *sampler) {
    uint64_t seed = dio_random_bits(&sampler->seeds);
    uint32_t first =
        dio_scrambled_bits(sampler->reversed_index, (uint32_t)(seed * 0x9E3779B97F4A7C15U >> 32));
    uint32_t second = first ^ (first & 0xAAAAAAAAU) >> 1; /* times Pascal's triangle, modulo 2 */
    second ^= (second & 0xCCCCCCCCU) >> 2;
    second ^= (second & 0xF0F0F0F0U) >> 4;
    second ^= (second & 0xFF00FF00U) >> 8;
    second ^= second >> 16;
    return (DioVec2){dio_scrambled_bits(first, (uint32_t)seed) * 0x1p-32,
                     dio_scrambled_bits(second, (uint32_t)(seed >> 32)) * 0x1p-32};
}

/* Axes whose z is `normal`, after Duff and others. */
static inline DioAffine dio_axes_round(DioVec3 normal) {
    double sign = copysign(1, normal.z);
    double a = -1 / (sign + normal.z);
    double b = normal.x * normal.y * a;
    return (DioAffine){{1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x},
                       {b, sign + normal.y * normal.y * a, -normal.y},
                       normal};
}

/* Through the map's transpose. */
static inline DioVec3 dio_onto_axes(const DioAffine *axes, DioVec3 a) {
    return (DioVec3){dio_dot3(axes->x, a), dio_dot3(axes->y, a), dio_dot3(axes->z, a)};
}

/* The unit vector with this z, `turn` of the way round the z axis. */
static inline DioVec3 dio_on_sphere(double z, double turn) {
    double radius = sqrt(dio_max(1 - z * z, 0));
    float angle = (float)(2 * DIO_PI * turn);
    return (DioVec3){radius * cosf(angle), radius * sinf(angle), z};
}

#endif
