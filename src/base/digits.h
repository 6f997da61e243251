/* Numbers as text, many times as fast as printf and the same in every locale. Each function writes at `at`,
 * which has room for DIO_NUMBER_ROOM bytes, adds no terminator, and returns the end of the number. */
#ifndef DIO_BASE_DIGITS_H
#define DIO_BASE_DIGITS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { DIO_NUMBER_ROOM = 32, DIO_BILLION = 1000000000 };

typedef struct DioTriple {
    char digits[3];
    uint8_t length; /* without trailing zeros */
} DioTriple;
extern __attribute__((visibility("hidden"))) const DioTriple dio_triples[1000];

static inline char *dio_put_triple(char *at, uint32_t number) {
    memcpy(at, &dio_triples[number], sizeof(DioTriple));
    return at + 3;
}

/* Writes all nine, and returns how many come before trailing zeros. */
static inline int dio_put_nine_digits(char *at, uint32_t first, uint32_t second, uint32_t third) {
    dio_put_triple(dio_put_triple(dio_put_triple(at, first), second), third);
    return third    ? 6 + dio_triples[third].length
           : second ? 3 + dio_triples[second].length
                    : dio_triples[first].length;
}

static inline char *dio_put_short_whole(char *at, uint32_t number) {
    size_t zeros = (size_t)(number < 10) + (number < 100);
    memcpy(at, (const char *)dio_triples + number * sizeof(DioTriple) + zeros, 4);
    return at + 3 - zeros;
}

char *dio_put_long_whole(char *at, uint64_t number);

static inline char *dio_put_whole(char *at, uint64_t number) {
    if (number < 1000) return dio_put_short_whole(at, (uint32_t)number);
    if (number >= 1000000) return dio_put_long_whole(at, number);
    return dio_put_triple(dio_put_short_whole(at, (uint32_t)number / 1000), (uint32_t)number % 1000);
}

/* The fewest digits that read back as the same float, with an exponent if it is very large or small. What no
 * float can hold is written as the largest. */
char *dio_put_float(char *at, double number);

/* Rounded to one part in `parts`, a power of ten up to a billion, with no trailing zeros. */
static inline __attribute__((always_inline)) char *dio_put_decimal(char *at, double number, uint32_t parts) {
    double scaled = fabs(number) * parts;
    if (!(scaled < 1e18)) return dio_put_float(at, number);
    uint64_t units = (uint64_t)llrint(scaled);
    *at = '-';
    at = dio_put_whole(at + ((number < 0) & (units > 0)), units / parts);
    uint32_t fraction = (uint32_t)(units % parts);
    uint32_t millionths = parts <= 1000000 ? fraction * (1000000 / parts) : fraction / (parts / 1000000);
    uint32_t rest = parts <= 1000000 ? 0 : fraction * (DIO_BILLION / parts) % 1000;
    *at = '.';
    return at + (fraction != 0) + dio_put_nine_digits(at + 1, millionths / 1000, millionths % 1000, rest);
}

#endif
