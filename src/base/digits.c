#include "base/digits.h"

#include <float.h>

char *dio_put_long_whole(char *at, uint64_t number) {
    at = dio_put_whole(at, number / DIO_EIGHT_DIGITS);
    dio_store_digits(at, dio_spread_digits((uint32_t)(number % DIO_EIGHT_DIGITS)));
    return at + 8;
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
    if (best >= (int64_t)10 * DIO_EIGHT_DIGITS) return (Scientific){DIO_EIGHT_DIGITS, exponent + 1};
    return (Scientific){(uint32_t)best, exponent};
}

char *dio_put_float(char *at, double number) {
    float value = fabs(number) < FLT_MAX ? (float)fabs(number) : FLT_MAX;
    if (value == 0) return dio_put_whole(at, 0);
    *at = '-';
    at += number < 0;
    Scientific found = shortest(value);
    char first = (char)('0' + found.digits / DIO_EIGHT_DIGITS);
    uint64_t rest = dio_spread_digits(found.digits % DIO_EIGHT_DIGITS);
    int length = dio_digits_before_zeros(rest);
    if (found.exponent < 0 && found.exponent > -7) {
        dio_store_digits(at, 0);
        at[1] = '.';
        at += 1 - found.exponent;
        *at = first;
        dio_store_digits(at + 1, rest);
        return at + 1 + length;
    }
    int whole = found.exponent >= 0 && found.exponent < 8 ? found.exponent
                                                          : 0; /* digits of `rest` before the point */
    *at = first;
    dio_store_digits(at + 1, rest);
    at[1 + whole] = '.';
    dio_store_digits(at + 2 + whole, rest >> 8 * whole);
    at += length > whole ? 2 + length : 1 + whole;
    if (whole == found.exponent) return at;
    *at++ = 'e';
    *at = '-';
    return dio_put_whole(at + (found.exponent < 0),
                         (uint64_t)(found.exponent < 0 ? -found.exponent : found.exponent));
}
