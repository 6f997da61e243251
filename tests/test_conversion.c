/* Generated maps against their conversions. The tests of every level check them against the ray caster. */
#include "support/comparison.h"

static void convert_and_compare(const char *path) {
    DioWorld *world = load_level(path);
    check_conversion(path, NULL, world);
    dio_world_destroy(world);
}

TEST(build_maps_of_each_version_and_an_untidy_wad_survive_conversion) {
    for_each_generated_map(convert_and_compare);
}

TEST(decimals_are_written_as_printf_would) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        double number = round(random_between(&random, -1e9, 1e9) / pow(10, i % 11)) / pow(10, i % 8) + 0.0;
        DioText ours = {0};
        DioText expected = {0};
        dio_text_add_decimal(&ours, number);
        dio_text_print(&expected, "%.*f", i % 8, number);
        while (strchr(expected.bytes, '.') && strchr("0.", expected.bytes[expected.length - 1]))
            expected.bytes[--expected.length] = '\0';
        assert_string_equal(dio_text_string(&ours), dio_text_string(&expected));
        dio_text_release(&ours);
        dio_text_release(&expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(build_maps_of_each_version_and_an_untidy_wad_survive_conversion),
        CASE(decimals_are_written_as_printf_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
