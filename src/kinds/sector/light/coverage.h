/* The exact share of each cell of a grid that polygons cover. */
#ifndef DIO_SECTOR_COVERAGE_H
#define DIO_SECTOR_COVERAGE_H

#include "base/geometry.h"

#include <stddef.h>

/* Each row holds changes in coverage from cell to cell, to be summed from the left. Its sign is the
 * polygon's winding. `changes` has `height` rows of `width` + 2, and starts as zeros. */
typedef struct DioCoverage {
    float *changes;
    int32_t width, height;
} DioCoverage;

/* Adds one edge of a closed outline, in cells. It may run outside the grid. */
void dio_coverage_add_edge(const DioCoverage *coverage, DioVec2 from, DioVec2 to);
/* Writes the shares of cells x0 <= x < x1 of a row, none of whose edges lie outside those, and zeroes it. */
void dio_coverage_take_row(const DioCoverage *coverage, int32_t y, int32_t x0, int32_t x1, float *shares);

#endif
