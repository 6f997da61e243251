/* Numbers as text, many times as fast as printf and the same in every locale. Each function writes at `at`,
 * which has room for DIO_NUMBER_ROOM bytes, adds no terminator, and returns the end of the number. */
#ifndef DIO_BASE_DIGITS_H
#define DIO_BASE_DIGITS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { DIO_NUMBER_ROOM = 32, DIO_EIGHT_DIGITS = 100000000 };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digits are stored eight at a time");

/* A digit in each byte, the first in the lowest. Each step divides all the parts at once. */
static inline uint64_t dio_spread_digits(uint32_t number) {
    uint64_t parts = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high = parts * 10486 >> 20 & 0x7F0000007FU;
    parts = high | (parts - high * 100) << 16;
    high = parts * 103 >> 10 & 0x000F000F000F000FU;
    return high | (parts - high * 10) << 8;
}

static inline void dio_store_digits(char *at, uint64_t digits) {
    digits |= 0x3030303030303030U;
    memcpy(at, &digits, sizeof digits);
}

static inline int dio_digits_before_zeros(uint64_t digits) {
    return digits ? 8 - __builtin_clzll(digits) / 8 : 0;
}

char *dio_put_long_whole(char *at, uint64_t number);

static inline char *dio_put_whole(char *at, uint64_t number) {
    if (number >= DIO_EIGHT_DIGITS) return dio_put_long_whole(at, number);
    uint64_t digits = dio_spread_digits((uint32_t)number);
    int zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    dio_store_digits(at, digits >> 8 * zeros);
    return at + 8 - zeros;
}

/* The fewest digits that read back as the same float, with an exponent if it is very large or small. What no
 * float can hold is written as the largest. */
char *dio_put_float(char *at, double number);

/* Rounded to one part in `parts`, a power of ten up to 10^8, with no trailing zeros. */
static inline char *dio_put_decimal(char *at, double number, uint32_t parts) {
    double scaled = fabs(number) * parts;
    if (!(scaled < 1e18)) return dio_put_float(at, number);
    uint64_t units = (uint64_t)llrint(scaled);
    *at = '-';
    at = dio_put_whole(at + ((number < 0) & (units > 0)), units / parts);
    uint64_t digits = dio_spread_digits((uint32_t)(units % parts) * (DIO_EIGHT_DIGITS / parts));
    *at = '.';
    dio_store_digits(at + 1, digits);
    return at + (digits != 0) + dio_digits_before_zeros(digits);
}

#endif
