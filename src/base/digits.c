#include "base/digits.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>

// clang-format off
#define TRIPLE(a, b, c) {{'0' + (a), '0' + (b), '0' + (c)}, (c) ? 3 : (b) ? 2 : (a) != 0}
#define TEN(a, b) TRIPLE(a, b, 0), TRIPLE(a, b, 1), TRIPLE(a, b, 2), TRIPLE(a, b, 3), TRIPLE(a, b, 4), \
                  TRIPLE(a, b, 5), TRIPLE(a, b, 6), TRIPLE(a, b, 7), TRIPLE(a, b, 8), TRIPLE(a, b, 9)
#define HUNDRED(a) TEN(a, 0), TEN(a, 1), TEN(a, 2), TEN(a, 3), TEN(a, 4), \
                   TEN(a, 5), TEN(a, 6), TEN(a, 7), TEN(a, 8), TEN(a, 9)
const DioTriple dio_triples[] = {HUNDRED(0), HUNDRED(1), HUNDRED(2), HUNDRED(3), HUNDRED(4),
                                 HUNDRED(5), HUNDRED(6), HUNDRED(7), HUNDRED(8), HUNDRED(9)};
// clang-format on

char *dio_put_long_whole(char *at, uint64_t number) {
    return dio_put_triple(dio_put_whole(at, number / 1000), (uint32_t)(number % 1000));
}

static double ten_to(int power) {
    static const double eights[] = {1e-48, 1e-40, 1e-32, 1e-24, 1e-16, 1e-8, 1,
                                    1e8,   1e16,  1e24,  1e32,  1e40,  1e48};
    static const double ones[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    unsigned place = (unsigned)(power + 48);
    return eights[place / 8] * ones[place % 8];
}

typedef struct Scientific {
    uint32_t digits; /* nine of them */
    int exponent;    /* of the first */
} Scientific;

static Scientific shortest(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    int binary = bits >> 23 ? (int)(bits >> 23) - 127 : ilogbf(value);
    int exponent = (binary + 4096) * 1233 / 4096 - 1233; /* 1233 / 4096 is log10(2) */
    exponent += value >= ten_to(exponent + 1);
    float below = 0;
    bits--;
    memcpy(&below, &bits, sizeof below);

    /* Anything nearer than halfway to the next float reads back as this one. */
    double scale = ten_to(8 - exponent);
    double exact = value * scale;
    double reach = (double)(value - below) * scale * 0.49999;
    int64_t best = llrint(exact);
    static const int64_t steps[] = {10, 100, 1000};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int64_t rounder = llrint(exact * (1.0 / (double)steps[i])) * steps[i];
        best = fabs((double)rounder - exact) < reach ? rounder : best;
    }
    if (best >= DIO_BILLION) return (Scientific){DIO_BILLION / 10, exponent + 1};
    return (Scientific){(uint32_t)best, exponent};
}

static int put_digits(char *at, uint32_t digits) {
    return dio_put_nine_digits(at, digits / 1000000, digits / 1000 % 1000, digits % 1000);
}

char *dio_put_float(char *at, double number) {
    float value = fabs(number) < FLT_MAX ? (float)fabs(number) : FLT_MAX;
    if (value == 0) return dio_put_whole(at, 0);
    *at = '-';
    at += number < 0;
    Scientific found = shortest(value);
    if (found.exponent < 0 && found.exponent > -7) {
        memset(at, '0', 8);
        at[1] = '.';
        at += 1 - found.exponent;
        return at + put_digits(at, found.digits);
    }
    bool plain = found.exponent >= 0 && found.exponent < 9;
    int whole = plain ? found.exponent + 1 : 1; /* digits before the point */
    int length = put_digits(at + 1, found.digits);
    for (int i = 0; i < whole; i++) at[i] = at[i + 1];
    at[whole] = '.';
    at += length > whole ? length + 1 : whole;
    if (plain) return at;
    *at++ = 'e';
    *at = '-';
    return dio_put_whole(at + (found.exponent < 0), (uint64_t)abs(found.exponent));
}
