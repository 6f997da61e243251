#include "assets/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_SLOTS = 1024, CELL_BITS = 6, CELL_COUNT = 1 << 3 * CELL_BITS };

static bool keep_exact(const DioImage *image, DioPalette *palette, uint8_t *indices) {
    uint8_t slots[EXACT_SLOTS] = {0}; /* an index, plus 1 */
    palette->count = 0;
    for (uint32_t y = 0; y < image->height; y++)
        for (const uint8_t *pixel = image->pixels + y * image->stride, *end = pixel + image->width * 4;
             pixel < end; pixel += 4) {
            size_t at = (pixel[0] * 73U + pixel[1] * 179U + pixel[2] * 283U) % EXACT_SLOTS;
            while (slots[at] && memcmp(palette->colors[slots[at] - 1], pixel, 3) != 0)
                at = (at + 1) % EXACT_SLOTS;
            if (!slots[at] && palette->count == DIO_PALETTE_SIZE) return false;
            if (!slots[at]) memcpy(palette->colors[palette->count++], pixel, 3);
            if (!slots[at]) slots[at] = (uint8_t)palette->count;
            *indices++ = (uint8_t)(slots[at] - 1);
        }
    return true;
}

/* The pixels whose colours fall in one small cube. */
typedef struct Cell {
    double sums[3], weight;
    uint32_t number;
} Cell;

typedef struct Group {
    Cell *first, *end;
    double mean[3];
    double error; /* along `axis`, where it is greatest */
    int axis;
} Group;

static uint32_t cell_number(const uint8_t *pixel) {
    const int dropped = 8 - CELL_BITS;
    return (uint32_t)((pixel[0] >> dropped << CELL_BITS | pixel[1] >> dropped) << CELL_BITS |
                      pixel[2] >> dropped);
}

static Group group_of(Cell *first, Cell *end) {
    Group group = {first, end};
    for (int axis = 0; axis < 3; axis++) {
        double weight = 0;
        double sum = 0;
        double squares = 0;
        for (const Cell *cell = first; cell < end; cell++) {
            weight += cell->weight;
            sum += cell->sums[axis];
            squares += cell->sums[axis] * cell->sums[axis] / cell->weight;
        }
        group.mean[axis] = sum / weight;
        double error = squares - sum * group.mean[axis];
        if (end - first < 2 || error <= group.error) continue;
        group.error = error;
        group.axis = axis;
    }
    return group;
}

/* Cuts the worst group in two at its mean, again and again. */
static size_t cut_groups(Group *groups) {
    size_t count = 1;
    while (count < DIO_PALETTE_SIZE) {
        Group *worst = groups;
        for (size_t i = 1; i < count; i++)
            if (groups[i].error > worst->error) worst = &groups[i];
        if (worst->error == 0) break;
        Cell *middle = worst->first;
        for (Cell *cell = worst->first; cell < worst->end; cell++) {
            if (cell->sums[worst->axis] >= worst->mean[worst->axis] * cell->weight) continue;
            Cell low = *cell;
            *cell = *middle;
            *middle++ = low;
        }
        worst->error = 0;
        if (middle == worst->first || middle == worst->end) continue;
        groups[count++] = group_of(middle, worst->end);
        *worst = group_of(worst->first, middle);
    }
    return count;
}

static size_t fill_cells(const DioImage *image, Cell *cells) {
    for (uint32_t y = 0; y < image->height; y++)
        for (const uint8_t *pixel = image->pixels + y * image->stride, *end = pixel + image->width * 4;
             pixel < end; pixel += 4) {
            Cell *cell = &cells[cell_number(pixel)];
            cell->number = cell_number(pixel);
            cell->weight++;
            for (int axis = 0; axis < 3; axis++) cell->sums[axis] += pixel[axis];
        }
    size_t count = 0;
    for (size_t i = 0; i < CELL_COUNT; i++)
        if (cells[i].weight > 0) cells[count++] = cells[i];
    return count;
}

bool dio_palette_reduce(const DioImage *image, DioPalette *palette, uint8_t *indices) {
    if (keep_exact(image, palette, indices)) return true;
    Cell *cells = calloc(CELL_COUNT, sizeof *cells);
    uint8_t *index_of_cell = cells ? calloc(CELL_COUNT, 1) : NULL;
    if (index_of_cell) {
        Group groups[DIO_PALETTE_SIZE] = {group_of(cells, cells + fill_cells(image, cells))};
        palette->count = (uint16_t)cut_groups(groups);
        for (size_t i = 0; i < palette->count; i++) {
            for (int axis = 0; axis < 3; axis++)
                palette->colors[i][axis] = (uint8_t)lround(groups[i].mean[axis]);
            for (const Cell *cell = groups[i].first; cell < groups[i].end; cell++)
                index_of_cell[cell->number] = (uint8_t)i;
        }
        for (uint32_t y = 0; y < image->height; y++)
            for (size_t x = 0; x < image->width; x++)
                *indices++ = index_of_cell[cell_number(image->pixels + y * image->stride + 4 * x)];
    }
    bool reduced = index_of_cell != NULL;
    free(index_of_cell);
    free(cells);
    return reduced;
}
