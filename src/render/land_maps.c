#include "render/land_maps.h"

#include "assets/relief.h"
#include "base/random.h"

#include <stddef.h>
#include <string.h>

enum { MOST_NORMALS = 2048, MOST_DEPTHS = 1024, NOISE_SIDE = 256, HOLLOW_REACH = 6 };
static const double OPEN_SEA = 40;   /* metres deep */
static const double PLAIN_DEPTH = 2; /* with no land; the depth at which water has its own opacity */

static uint8_t about_128(double value) {
    return (uint8_t)dio_clamp(128.5 + 127 * value, 0, 255);
}

static DioImage blank_image(uint32_t width, uint32_t height, DioArena *arena) {
    return (DioImage){DIO_NEW(arena, uint8_t, (size_t)width * height * 4), width, height, (size_t)width * 4};
}

/* Heights in metres, with a margin that spares every reader a test of its own. */
typedef struct Grid {
    float *first;
    int32_t columns, rows;
    ptrdiff_t stride;
} Grid;

/* The slope goes on into the margin, so the edge is shaded as the rest is. */
static void extend(const Grid *grid) {
    for (int32_t row = 0; row < grid->rows; row++) {
        float *left = grid->first + row * grid->stride;
        float *right = left + grid->columns - 1;
        for (int32_t i = 1; i <= HOLLOW_REACH; i++) {
            left[-i] = 2 * *left - left[dio_min_int(i, grid->columns - 1)];
            right[i] = 2 * *right - right[-dio_min_int(i, grid->columns - 1)];
        }
    }
    for (int32_t i = 1; i <= HOLLOW_REACH; i++)
        for (int32_t column = -HOLLOW_REACH; column < grid->columns + HOLLOW_REACH; column++) {
            float *top = grid->first + column;
            float *bottom = top + (grid->rows - 1) * grid->stride;
            ptrdiff_t inward = dio_min_int(i, grid->rows - 1) * grid->stride;
            top[-i * grid->stride] = 2 * *top - top[inward];
            bottom[i * grid->stride] = 2 * *bottom - bottom[-inward];
        }
}

/* Returns whether the samples have only 8 bits. */
static bool fill(const Grid *grid, const DioHeightfield *field) {
    bool is_stepped = true;
    float scale = (float)(field->max_height / UINT16_MAX);
    DioRelief relief = dio_relief_of(field, 1);
    for (int32_t row = 0; row < grid->rows; row++) {
        double y = row * relief.last_row / (grid->rows - 1);
        DioReliefStop down = dio_relief_row_at(y);
        double columns_each = relief.last_column / (grid->columns - 1);
        for (int32_t column = 0; column < grid->columns; column++) {
            double x = column * columns_each;
            DioReliefStop across = dio_relief_column_at(&relief, x);
            is_stepped &= field->samples[down.offset + across.offset] % 257 == 0;
            grid->first[row * grid->stride + column] = scale * (float)dio_relief_blend(&relief, across, down);
        }
    }
    extend(grid);
    return is_stepped;
}

/* Takes out the terraces of an 8-bit heightmap: no height moves by more than its rounding could have. */
static void melt_steps(const Grid *grid, float *spare, float step) {
    for (int pass = 0; pass < 4; pass++) {
        ptrdiff_t apart = (pass % 2 ? grid->stride : 1) * (pass < 2 ? 1 : 2);
        for (int32_t row = 0; row < grid->rows; row++)
            for (int32_t column = 0; column < grid->columns; column++) {
                const float *at = grid->first + row * grid->stride + column;
                float change = (at[-2 * apart] + at[-apart] + at[apart] + at[2 * apart] - 4 * *at) * 0.2F;
                spare[(size_t)row * (size_t)grid->columns + (size_t)column] =
                    *at + (float)dio_clamp(change, -step / 2, step / 2);
            }
        for (int32_t row = 0; row < grid->rows; row++)
            memcpy(grid->first + row * grid->stride, spare + (size_t)row * (size_t)grid->columns,
                   (size_t)grid->columns * sizeof *spare);
        extend(grid);
    }
}

DioImage dio_land_normals(const DioHeightfield *field, DioArena *arena) {
    Grid grid = {NULL, (int32_t)dio_clamp(field->columns, 2, MOST_NORMALS),
                 (int32_t)dio_clamp(field->rows, 2, MOST_NORMALS)};
    grid.stride = grid.columns + 2 * HOLLOW_REACH;
    float *heights = DIO_NEW(arena, float, grid.stride *(grid.rows + 2 * HOLLOW_REACH));
    DioImage image = blank_image((uint32_t)grid.columns, (uint32_t)grid.rows, arena);
    if (!heights || !image.pixels) return (DioImage){0};
    grid.first = heights + HOLLOW_REACH * (grid.stride + 1);
    if (fill(&grid, field)) melt_steps(&grid, (void *)image.pixels, (float)fabs(field->max_height) / 255);
    DioVec2 per_metre = {(grid.columns - 1) / field->size, (grid.rows - 1) / field->size};
    for (int32_t row = 0; row < grid.rows; row++)
        for (int32_t column = 0; column < grid.columns; column++) {
            const float *at = grid.first + row * grid.stride + column;
            DioVec3 normal = dio_normal_of_fall((DioVec2){
                (at[-1] - at[1]) * per_metre.x / 2, (at[grid.stride] - at[-grid.stride]) * per_metre.y / 2});
            ptrdiff_t down = HOLLOW_REACH * grid.stride;
            double hollow = ((at[-HOLLOW_REACH] + at[HOLLOW_REACH] - 2 * *at) * per_metre.x +
                             (at[-down] + at[down] - 2 * *at) * per_metre.y) /
                            HOLLOW_REACH;
            memcpy(image.pixels + (size_t)row * image.stride + 4 * (size_t)column,
                   (uint8_t[]){about_128(normal.x), about_128(normal.z), about_128(-hollow), 255}, 4);
        }
    return image;
}

static double slope_at(uint64_t layer, int32_t cells, int32_t x, int32_t y, DioVec2 offset) {
    uint64_t bits =
        dio_random_bits(&(DioRandom){layer << 32 | (uint64_t)(y % cells) << 16 | (uint64_t)(x % cells)});
    return dio_dot(offset,
                   (DioVec2){(double)(bits & 255) / 127.5 - 1, (double)(bits >> 8 & 255) / 127.5 - 1});
}

/* Gradient noise, `cells` across. */
static double octave(uint64_t layer, int32_t cells, int32_t column, int32_t row) {
    DioVec2 at = {(column + 37.3 * (double)layer) * cells / NOISE_SIDE,
                  (row + 91.7 * (double)layer) * cells / NOISE_SIDE};
    int32_t x = (int32_t)at.x;
    int32_t y = (int32_t)at.y;
    double sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        int32_t down = i / 2;
        DioVec2 offset = {at.x - x - i % 2, at.y - y - down};
        DioVec2 near = {1 - fabs(offset.x), 1 - fabs(offset.y)};
        sum += near.x * near.x * (3 - 2 * near.x) * near.y * near.y * (3 - 2 * near.y) *
               slope_at(layer, cells, x + i % 2, y + down, offset);
    }
    return sum;
}

DioImage dio_noise_image(DioArena *arena) {
    DioImage image = blank_image(NOISE_SIDE, NOISE_SIDE, arena);
    double *smooth = DIO_NEW(arena, double, NOISE_SIDE *NOISE_SIDE);
    if (!image.pixels || !smooth) return (DioImage){0};
    for (int32_t i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
        int32_t x = i % NOISE_SIDE;
        int32_t y = i / NOISE_SIDE;
        smooth[i] = 1.2 * octave(1, 5, x, y) + 0.7 * octave(2, 11, x, y) + 0.35 * octave(3, 23, x, y) +
                    0.15 * octave(4, 47, x, y);
        image.pixels[4 * i] = about_128(smooth[i]);
        image.pixels[4 * i + 3] =
            about_128(0.6 * octave(5, 19, x, y) + 0.8 * octave(6, 53, x, y) + octave(7, 113, x, y));
    }
    for (int32_t i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
        const double *row = smooth + (i - i % NOISE_SIDE);
        image.pixels[4 * i + 1] =
            about_128(4 * (row[(i + 1) % NOISE_SIDE] - row[(i + NOISE_SIDE - 1) % NOISE_SIDE]));
        image.pixels[4 * i + 2] =
            about_128(4 * (smooth[(i + NOISE_SIDE) % (NOISE_SIDE * NOISE_SIDE)] -
                           smooth[(i + NOISE_SIDE * (NOISE_SIDE - 1)) % (NOISE_SIDE * NOISE_SIDE)]));
    }
    return image;
}

static DioBox square_of(DioVec3 centre, double size) {
    return dio_box_around((DioVec2){centre.x, centre.z}, size / 2);
}

DioDepths dio_water_depths(const DioScenery *scenery, const DioWater *water, DioArena *arena) {
    DioDepths depths = {NULL, 2, square_of(water->centre, water->size)};
    const DioHeightfield *field = NULL;
    for (uint32_t i = scenery->land_count; i-- > 0;)
        if (dio_boxes_touch(depths.area,
                            square_of(scenery->lands[i].field.origin, scenery->lands[i].field.size)))
            field = &scenery->lands[i].field;
    DioRelief relief = {0};
    DioBox land = {0};
    if (field) {
        relief = dio_relief_of(field, 1);
        land = square_of(field->origin, field->size);
        if (water->size > field->size) depths.area = land;
        double texels = dio_min(water->size / field->size, 1) * dio_max(field->columns, field->rows);
        depths.side =
            dio_ceil_within(dio_min(texels, MOST_DEPTHS / sqrt(scenery->water_count)), 32, MOST_DEPTHS);
    }
    float *metres = DIO_NEW(arena, float, depths.side *depths.side);
    double step = (depths.area.max.x - depths.area.min.x) / (depths.side - 1);
    for (int32_t i = 0; metres && i < depths.side * depths.side; i++) {
        int32_t row = i / depths.side;
        DioVec2 at = {depths.area.min.x + i % depths.side * step, depths.area.min.y + row * step};
        double depth = field ? water->centre.y - dio_relief_ground(&relief, at.x, at.y) : PLAIN_DEPTH;
        /* The bed falls away towards the land's edge, which would otherwise show through as a square. */
        double inside = dio_min(dio_min(at.x - land.min.x, land.max.x - at.x),
                                dio_min(at.y - land.min.y, land.max.y - at.y));
        double edge =
            field && water->size > field->size ? dio_clamp(1 - inside / (0.08 * field->size), 0, 1) : 0;
        metres[i] = (float)dio_clamp(depth + edge * edge * edge * (OPEN_SEA - depth), -OPEN_SEA, OPEN_SEA);
    }
    depths.metres = metres;
    return depths;
}
