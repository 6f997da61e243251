#include "kinds/sector/light/coverage.h"

static float *row_of(const DioCoverage *coverage, int32_t y) {
    return coverage->changes + (ptrdiff_t)y * (coverage->width + 2);
}

/* An edge that rises `height` while its mean x is `x`, within one cell, covers what lies to its right. */
static void add_in_cell(float *row, int32_t cell, double x, double height) {
    row[cell] += (float)(height * (cell + 1 - x));
    row[cell + 1] += (float)(height * (x - cell));
}

static void add_in_row(float *row, int32_t width, double left, double right, double height) {
    if (right - left < 1e-9) {
        double x = dio_clamp(left, 0, width);
        add_in_cell(row, (int32_t)x, x, height);
        return;
    }
    double per_x = height / (right - left);
    if (left < 0) row[0] += (float)(per_x * (dio_min(right, 0) - left));
    left = dio_clamp(left, 0, width);
    right = dio_clamp(right, 0, width);
    for (int32_t cell = (int32_t)left; cell < right; cell++) {
        double from = dio_max(left, cell);
        double to = dio_min(right, cell + 1);
        add_in_cell(row, cell, (from + to) / 2, per_x * (to - from));
    }
}

void dio_coverage_add_edge(const DioCoverage *coverage, DioVec2 from, DioVec2 to) {
    if (from.y == to.y) return;
    double sign = from.y > to.y ? 1 : -1;
    double x_per_y = (to.x - from.x) / (to.y - from.y);
    double top = dio_clamp(dio_min(from.y, to.y), 0, coverage->height);
    double bottom = dio_clamp(dio_max(from.y, to.y), 0, coverage->height);
    for (int32_t y = (int32_t)top; y < bottom; y++) {
        double upper = dio_max(top, y);
        double lower = dio_min(bottom, y + 1);
        double a = from.x + (upper - from.y) * x_per_y;
        double b = from.x + (lower - from.y) * x_per_y;
        add_in_row(row_of(coverage, y), coverage->width, dio_min(a, b), dio_max(a, b),
                   sign * (lower - upper));
    }
}

void dio_coverage_take_row(const DioCoverage *coverage, int32_t y, int32_t x0, int32_t x1, float *shares) {
    float *row = row_of(coverage, y);
    float sum = 0;
    for (int32_t x = x0; x < x1; x++) {
        sum += row[x];
        shares[x] = fabsf(sum);
        row[x] = 0;
    }
    row[x1] = row[x1 + 1] = 0;
}
