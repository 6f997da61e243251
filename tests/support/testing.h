/* What the C tests share. They run in the repository's root. */
#ifndef DIO_TESTING_H
#define DIO_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <diorama/diorama.h>

#include "kinds/sector/state.h"

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define CASE(name) cmocka_unit_test(name)
/* cmocka does not say that a failure ends the test, and the static analyser needs to know. */
#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), fail(), abort())
#define REQUIRE(condition) ((condition) ? (void)0 : FAIL("not true: %s", #condition))
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __LINE__)
void check_near(double value, double expected, double tolerance, const char *text, int line);

#include <stdlib.h>
#include <string.h>

#define KEEP "examples/keep/keep.toml"
#define TEST_ASSETS "examples/keep/textures"

typedef struct Random {
    uint64_t state;
} Random;
uint32_t random_below(Random *random, uint32_t bound);
double random_between(Random *random, double low, double high);

/* Each fails the test on any error. */
DioWorld *load_level(const char *path);
DioWorld *load_text(const char *text);
DioLevel *level_of(const DioWorld *world);
int32_t sector_named(const DioLevel *level, const char *name);

/* Our own levels, then the samples and Freedoom where they are installed; those that are not are reported. */
typedef void LevelTest(const char *path);
void for_each_level(LevelTest *test);
void for_each_generated_map(LevelTest *test); /* only the Build maps and the WAD among our own */
const char *freedoom_path(void);              /* NULL, after a report, if it is not installed */

/* A path in a folder that is removed when the program ends. Valid until then. */
const char *scratch_path(const char *name);
void remove_scratch_folder(const char *name);
const char *write_scratch(const char *name, const void *bytes, size_t size);
void write_plain_png(const char *name, uint32_t width, uint32_t height, uint32_t color);

/* Turkish, with a decimal comma and its own capital of i. Skips the test where it cannot be made. */
void use_foreign_locale(void);

/* 0xAABBGGRR. */
uint32_t pixel_of(const DioImage *image, uint32_t x, uint32_t y);
int color_distance(uint32_t a, uint32_t b); /* the largest difference in red, green or blue */
void step_for(DioWorld *world, double seconds);

#endif
