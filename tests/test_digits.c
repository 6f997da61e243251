/* Our number formatting against the C library's. */
#include "base/digits.h"
#include "support/testing.h"

#include <stdio.h>

enum { TRIALS = 100000 };

static const char *ended(const char *text, char *end) {
    *end = '\0';
    return text;
}

static uint32_t random_bits(Random *random) {
    return random_below(random, 1 << 16) << 16 | random_below(random, 1 << 16);
}

static void check_round_trip(float value) {
    char text[DIO_NUMBER_ROOM];
    ended(text, dio_put_float(text, value));
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value) FAIL("%a became %s", value, text);
}

TEST(any_float_reads_back_as_itself) {
    Random random = {1};
    for (int i = 0; i < TRIALS; i++) {
        uint32_t bits = random_bits(&random);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) check_round_trip(value);
    }
    for (int power = -149; power < 128; power++) {
        const float edges[] = {ldexpf(1, power), powf(10, (float)(power % 39))};
        for (size_t i = 0; i < DIO_COUNT(edges); i++) {
            check_round_trip(nextafterf(edges[i], 0));
            check_round_trip(edges[i]);
            check_round_trip(nextafterf(edges[i], INFINITY));
        }
    }
}

TEST(a_short_number_stays_short) {
    static const char *const numbers[] = {
        "0",        "1",    "-1",       "0.1", "0.3",       "100",          "2.5",        "-123.456",
        "0.000001", "1e-7", "-1.5e-20", "1e9", "120000000", "3.4028235e38", "0.70710677", "16777216"};
    char text[DIO_NUMBER_ROOM];
    for (size_t i = 0; i < DIO_COUNT(numbers); i++)
        assert_string_equal(ended(text, dio_put_float(text, strtod(numbers[i], NULL))), numbers[i]);
    assert_string_equal(ended(text, dio_put_float(text, -0.0)), "0");
    assert_string_equal(ended(text, dio_put_float(text, -HUGE_VAL)), "-3.4028235e38");
    assert_string_equal(ended(text, dio_put_decimal(text, 1e30, 1000)), "1e30");
}

TEST(whole_numbers_are_those_of_printf) {
    Random random = {2};
    char text[DIO_NUMBER_ROOM];
    char expected[DIO_NUMBER_ROOM];
    for (uint32_t i = 0; i < TRIALS; i++) {
        uint64_t number =
            i < 2000 ? i : ((uint64_t)random_bits(&random) << 32 | random_bits(&random)) >> i % 64;
        snprintf(expected, sizeof expected, "%llu", (unsigned long long)number);
        assert_string_equal(ended(text, dio_put_whole(text, number)), expected);
    }
}

TEST(decimals_are_those_of_printf_without_trailing_zeros) {
    Random random = {3};
    char text[DIO_NUMBER_ROOM];
    char expected[64];
    for (int i = 0; i < TRIALS; i++) {
        int places = 1 + i % 9;
        /* Few enough bits that scaling it is exact. */
        double number =
            ldexp((double)random_below(&random, 1 << 24) - (1 << 23), -(int)random_below(&random, 40));
        char *end = expected + snprintf(expected, sizeof expected, "%.*f", places, number);
        while (end[-1] == '0') end--;
        ended(expected, end - (end[-1] == '.'));
        assert_string_equal(ended(text, dio_put_decimal(text, number, (uint32_t)lround(pow(10, places)))),
                            strcmp(expected, "-0") != 0 ? expected : "0");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_float_reads_back_as_itself),
        CASE(a_short_number_stays_short),
        CASE(whole_numbers_are_those_of_printf),
        CASE(decimals_are_those_of_printf_without_trailing_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
