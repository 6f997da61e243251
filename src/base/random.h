/* Seeded random numbers (SplitMix64), the same on every machine. Any state is a good seed. */
#ifndef DIO_BASE_RANDOM_H
#define DIO_BASE_RANDOM_H

#include <stdint.h>

typedef struct DioRandom {
    uint64_t state;
} DioRandom;

static inline uint64_t dio_random_bits(DioRandom *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* From `low` up to, but not including, `high`. */
static inline double dio_random_between(DioRandom *random, double low, double high) {
    return low + (high - low) * ((double)(dio_random_bits(random) >> 11) * 0x1p-53);
}

#endif
