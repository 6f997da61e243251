#include "render/trace/halo.h"

#include <stdlib.h>

enum { CELLS_ACROSS = 400 };
/* Glow past the first is spread, up to the second. */
static const double DIMMEST = 0.8, BRIGHTEST = 12;
/* Each blur is wider than the last, and adds this share of the light. */
static const double SHARES[] = {0.05, 0.05, 0.035, 0.025, 0.015};

static DioVec3 excess_of(const DioFilmPixel *pixel) {
    DioVec3 glow = dio_vec3_of_floats(pixel->glow);
    double peak = dio_greatest3(glow);
    if (!(peak > DIMMEST)) return dio_all3(0);
    /* It rises steeply at first, so that a glow of 1 counts in full. */
    double counted = dio_min(dio_min(peak, BRIGHTEST), (peak - DIMMEST) / (1 - DIMMEST));
    return dio_scale3(glow, pixel->cover * counted / peak);
}

static DioVec3 cell_at(const DioHalo *halo, const DioVec3 *cells, int32_t column, int32_t row) {
    return cells[dio_min_int(dio_max_int(row, 0), halo->rows - 1) * halo->columns +
                 dio_min_int(dio_max_int(column, 0), halo->columns - 1)];
}

static void blur(const DioHalo *halo, const DioVec3 *from, DioVec3 *to, int32_t across, int32_t down) {
    static const double kernel[] = {1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};
    for (int32_t row = 0; row < halo->rows; row++)
        for (int32_t column = 0; column < halo->columns; column++, to++) {
            *to = dio_all3(0);
            for (int32_t i = -2; i <= 2; i++)
                *to =
                    dio_along3(*to, cell_at(halo, from, column + i * across, row + i * down), kernel[i + 2]);
        }
}

static bool has_excess(const DioFilm *film) {
    for (int32_t i = 0; i < film->width * film->height; i++)
        if (dio_greatest3(excess_of(&film->pixels[i])) > 0) return true;
    return false;
}

bool dio_halo_spread(DioHalo *halo, const DioFilm *film) {
    int32_t side = dio_max_int((dio_max_int(film->width, film->height) + CELLS_ACROSS / 2) / CELLS_ACROSS, 1);
    *halo = (DioHalo){NULL, (film->width + side - 1) / side, (film->height + side - 1) / side, side};
    if (!has_excess(film)) return true;
    size_t count = (size_t)halo->columns * (size_t)halo->rows;
    halo->cells = calloc(3 * count, sizeof *halo->cells);
    if (!halo->cells) return false;
    DioVec3 *blurred = halo->cells + count;
    for (int32_t i = 0; i < film->width * film->height; i++) {
        DioVec3 *cell = &blurred[i / film->width / side * halo->columns + i % film->width / side];
        *cell = dio_along3(*cell, excess_of(&film->pixels[i]), 1.0 / (side * side));
    }
    for (size_t i = 0; i < DIO_COUNT(SHARES); i++) {
        blur(halo, blurred, blurred + count, 1 << i, 0);
        blur(halo, blurred + count, blurred, 0, 1 << i);
        for (size_t j = 0; j < count; j++) halo->cells[j] = dio_along3(halo->cells[j], blurred[j], SHARES[i]);
    }
    return true;
}

DioVec3 dio_halo_at(const DioHalo *halo, int32_t x, int32_t y) {
    DioVec2 at = {(x + 0.5) / halo->cell_side + 0.5, (y + 0.5) / halo->cell_side + 0.5};
    int32_t column = (int32_t)at.x;
    int32_t row = (int32_t)at.y;
    DioVec3 lines[2];
    for (int32_t i = 0; i < 2; i++)
        lines[i] = dio_mix3(cell_at(halo, halo->cells, column - 1, row - 1 + i),
                            cell_at(halo, halo->cells, column, row - 1 + i), at.x - column);
    return dio_mix3(lines[0], lines[1], at.y - row);
}
