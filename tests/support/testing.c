#include "support/testing.h"

#include "app/messages.h"

#include <ftw.h>
#include <glob.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

static DioArena paths;
static char *scratch_folder;

void check_near(double value, double expected, double tolerance, const char *text, int line) {
    if (!(fabs(value - expected) <= tolerance))
        FAIL("line %d: %s is %.9g, not %.9g", line, text, value, expected);
}

static uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U; /* SplitMix64 */
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)(random_bits(random) % bound);
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

static DioWorld *or_fail(DioWorld *world, DioDiagnostics *found) {
    if (!world) dio_print_diagnostics(stderr, found);
    dio_diagnostics_destroy(found);
    REQUIRE(world);
    return world;
}

DioWorld *load_level(const char *path) {
    DioDiagnostics *found = dio_diagnostics_create();
    return or_fail(dio_world_load(path,
                                  DIO_LOAD_OPTIONS(.assets = strncmp(path, "tests/", 6) ? NULL : TEST_ASSETS),
                                  found),
                   found);
}

DioWorld *load_text(const char *text) {
    DioDiagnostics *found = dio_diagnostics_create();
    return or_fail(dio_world_load_memory(scratch_path("text.toml"), text, strlen(text), NULL, found), found);
}

DioLevel *level_of(const DioWorld *world) {
    return &((DioSectorState *)world->state)->level;
}

int32_t sector_named(const DioLevel *level, const char *name) {
    int32_t sector = dio_names_find(&level->sector_names, name);
    if (sector == DIO_NONE) FAIL("no sector \"%s\"", name);
    return sector;
}

const char *freedoom_path(void) {
    const char *path = getenv("FREEDOOM");
    if (!path) path = "/usr/share/games/doom/freedoom1.wad";
    if (access(path, R_OK) == 0) return path;
    print_message("Skipped: Freedoom is not installed\n");
    return NULL;
}

void for_each_generated_map(LevelTest *test) {
    test(GENERATED_MAPS "/build7.map");
    test(GENERATED_MAPS "/build8.map");
    test(GENERATED_MAPS "/build9.map");
    test(GENERATED_MAPS "/untidy.wad");
}

void for_each_level(LevelTest *test) {
    const char *data = getenv("DIORAMA_DATA");
    glob_t found;
    REQUIRE(glob("tests/levels/*.toml", 0, NULL, &found) == 0);
    if (glob(dio_path_join(&paths, data ? data : "../shared/data", "sectors/levels/*.toml"), GLOB_APPEND,
             NULL, &found) != 0)
        print_message("Skipped: the sample levels are not here\n");
    test(KEEP);
    test("examples/starters/sector/level.toml");
    for (size_t i = 0; i < found.gl_pathc; i++) test(found.gl_pathv[i]);
    globfree(&found);
    for_each_generated_map(test);
    const char *freedoom = freedoom_path();
    if (freedoom) test(freedoom);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        const char *pattern =
            dio_path_join(&paths, getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "diorama-test-XXXXXX");
        scratch_folder = mkdtemp(dio_arena_string(&paths, pattern, strlen(pattern)));
        REQUIRE(scratch_folder);
        atexit(remove_scratch);
    }
    const char *path = dio_path_join(&paths, scratch_folder, name);
    for (const char *slash = path + strlen(scratch_folder); (slash = strchr(slash + 1, '/'));)
        mkdir(dio_arena_string(&paths, path, (size_t)(slash - path)), 0777);
    return path;
}

void remove_scratch_folder(const char *name) {
    nftw(scratch_path(name), remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void use_foreign_locale(void) {
    const char *command = dio_arena_print(&paths, "localedef -i tr_TR -f ISO-8859-9 '%s' >/dev/null 2>&1",
                                          scratch_path("locales/comma"));
    bool built = system(command) == 0; // NOLINT(cert-env33-c)
    setenv("LOCPATH", scratch_path("locales"), 1);
    if (!built || !setlocale(LC_ALL, "comma")) {
        print_message("Skipped: there is no locale with a decimal comma\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
}

const char *write_scratch(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    REQUIRE(dio_file_replace(path, bytes, size, NULL));
    return path;
}

void write_plain_png(const char *name, uint32_t width, uint32_t height, uint32_t color) {
    uint32_t *pixels = DIO_NEW(&paths, uint32_t, width * height);
    for (uint32_t i = 0; i < width * height; i++) pixels[i] = color;
    REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)pixels, width, height, (size_t)width * 4},
                                scratch_path(name), NULL));
}

uint32_t pixel_of(const DioImage *image, uint32_t x, uint32_t y) {
    uint32_t pixel = 0;
    memcpy(&pixel, image->pixels + y * image->stride + (size_t)x * 4, sizeof pixel);
    return pixel;
}

int color_distance(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = dio_max_int(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return largest;
}

void step_for(DioWorld *world, double seconds) {
    for (long steps = lround(seconds / dio_world_step_seconds(world)); steps > 0; steps--)
        dio_world_step(world);
}
