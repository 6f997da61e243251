#include "assets/heightfield.h"

#include "assets/jpeg.h"
#include "assets/png.h"
#include "assets/relief.h"
#include "base/random.h"

#include <string.h>

enum { WHITE = 65535, HILL_SAMPLES = 513, HILL_OCTAVES = 5, FIRST_HILLS = 3 };

static const double VALLEY = 0.16, RISE = 1.1, ROUGHNESS = 0.4; /* of the hills */

static uint32_t strip_count(const DioHeightfield *field) {
    return (field->columns - 1) / (DIO_STRIP - 1) + 1;
}

static uint16_t *make_samples(DioHeightfield *field, uint32_t columns, uint32_t rows, DioArena *arena) {
    field->columns = columns;
    field->rows = rows;
    uint16_t *samples = DIO_NEW(arena, uint16_t, (size_t)strip_count(field) * (rows + 1) * DIO_STRIP);
    field->samples = samples;
    return samples;
}

/* `values` has room for a strip more than the row. */
static void store_row(const DioHeightfield *field, uint16_t *samples, size_t row, uint16_t *values) {
    for (size_t i = 0; i < DIO_STRIP; i++) values[field->columns + i] = values[field->columns - 1];
    for (size_t strip = 0; strip < strip_count(field); strip++) {
        uint16_t *to = samples + (strip * (field->rows + 1) + row) * DIO_STRIP;
        memcpy(to, values + strip * (DIO_STRIP - 1), DIO_STRIP * sizeof *to);
        if (row + 1 == field->rows) memcpy(to + DIO_STRIP, to, DIO_STRIP * sizeof *to);
    }
}

const char *dio_heightfield_decode(DioHeightfield *field, DioBytes file, DioArena *arena) {
    DioArena scratch = {0};
    DioImage image = {0};
    const char *problem = (dio_is_jpeg(file) ? dio_jpeg_decode : dio_png_decode_deep)(file, &scratch, &image);
    uint16_t *values = problem ? NULL : DIO_NEW(&scratch, uint16_t, image.width + DIO_STRIP);
    uint16_t *samples = values ? make_samples(field, image.width, image.height, arena) : NULL;
    bool deep = image.stride == (size_t)image.width * 8;
    for (size_t row = 0; samples && row < image.height; row++) {
        const uint8_t *from = image.pixels + row * image.stride;
        for (size_t i = 0; !deep && i < image.width; i++) values[i] = (uint16_t)(from[4 * i] * (WHITE / 255));
        for (size_t i = 0; deep && i < image.width; i++) memcpy(values + i, from + 8 * i, sizeof *values);
        store_row(field, samples, row, values);
    }
    arena->failed |= scratch.failed;
    dio_arena_release(&scratch);
    return problem || samples ? problem : "out of memory";
}

/* The hills are part of the format: they use only arithmetic that every machine rounds alike. */
static double lattice(uint64_t layer, int32_t x, int32_t y) {
    DioRandom random = {layer << 24 | (uint64_t)y << 12 | (uint64_t)x};
    return dio_random_between(&random, 0, 1);
}

static double eased(double share) {
    return share * share * share * (share * (share * 6 - 15) + 10);
}

static void add_octave(double *heights, uint64_t layer, int32_t cells, double weight) {
    double across[(FIRST_HILLS << (HILL_OCTAVES - 1)) + 3];
    DioVec2 shift = {lattice(layer, 4095, 0),
                     lattice(layer, 0, 4095)}; /* so that the lattices do not line up */
    for (int32_t row = 0; row < HILL_SAMPLES; row++) {
        double y = (double)row * cells / (HILL_SAMPLES - 1) + shift.y;
        for (int32_t i = 0; i < cells + 3; i++) {
            double near = lattice(layer, i, (int32_t)y);
            across[i] = near + (lattice(layer, i, (int32_t)y + 1) - near) * eased(y - (int32_t)y);
        }
        for (int32_t column = 0; column < HILL_SAMPLES; column++) {
            double x = (double)column * cells / (HILL_SAMPLES - 1) + shift.x;
            int32_t i = (int32_t)x;
            heights[row * HILL_SAMPLES + column] +=
                weight * (across[i] + (across[i + 1] - across[i]) * eased(x - i));
        }
    }
}

/* Low round the middle, where scenes put their things and their player, and rising from there. */
static double hollow(int32_t column, int32_t row) {
    DioVec2 from_centre = {2.0 * column / (HILL_SAMPLES - 1) - 1, 2.0 * row / (HILL_SAMPLES - 1) - 1};
    return 0.12 + 0.88 * eased(dio_min(dio_length(from_centre), 1));
}

bool dio_heightfield_generate(DioHeightfield *field, uint32_t seed, DioArena *arena) {
    DioArena scratch = {0};
    double *heights = DIO_NEW(&scratch, double, (size_t)HILL_SAMPLES *HILL_SAMPLES);
    uint16_t *samples = heights ? make_samples(field, HILL_SAMPLES, HILL_SAMPLES, arena) : NULL;
    double weight = 1 - ROUGHNESS;
    for (int32_t octave = 0; samples && octave < HILL_OCTAVES; octave++) {
        add_octave(heights, (uint64_t)seed << 8 | (uint64_t)octave, FIRST_HILLS << octave, weight);
        weight *= ROUGHNESS;
    }
    for (int32_t row = 0; samples && row < HILL_SAMPLES; row++) {
        uint16_t values[HILL_SAMPLES + DIO_STRIP];
        for (int32_t column = 0; column < HILL_SAMPLES; column++) {
            double height =
                VALLEY + RISE * (heights[row * HILL_SAMPLES + column] - 0.32) * hollow(column, row);
            values[column] = (uint16_t)(dio_clamp(height, 0, 1) * WHITE + 0.5);
        }
        store_row(field, samples, (size_t)row, values);
    }
    dio_arena_release(&scratch);
    return samples != NULL;
}

double dio_heightfield_raw(const DioHeightfield *field, double x, double z) {
    DioRelief relief = dio_relief_of(field, 1);
    return relief.height_scale *
           dio_relief_blend(&relief, dio_relief_column(&relief, x), dio_relief_row(&relief, z));
}

double dio_heightfield_ground(const DioHeightfield *field, double x, double z) {
    DioRelief relief = dio_relief_of(field, 1);
    return dio_relief_ground(&relief, x, z);
}

DioVec3 dio_heightfield_normal(const DioHeightfield *field, double x, double z, double step) {
    DioRelief relief = dio_relief_of(field, step);
    return dio_relief_normal(&relief, x, z);
}
