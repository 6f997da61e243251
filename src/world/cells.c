/* Each cell is cut into a grid over x and z, as fine as its number of copies asks, so that crowded places go
 * deeper than empty ones. */
#include "world/cells.h"

#include <stdlib.h>
#include <string.h>

enum { LEAF_AIM = 24, LEAF_MOST = 64, MOST_DEPTH = 10, AHEAD = 12 };

typedef struct Builder {
    DioCells *cells;
    uint32_t *sorted; /* these two are as long as `order` */
    uint8_t *squares;
} Builder;

static void include(DioCell *cell, const DioCell *part) {
    for (int i = 0; i < 3; i++) {
        cell->min[i] = part->min[i] < cell->min[i] ? part->min[i] : cell->min[i];
        cell->max[i] = part->max[i] > cell->max[i] ? part->max[i] : cell->max[i];
    }
    cell->reach = part->reach > cell->reach ? part->reach : cell->reach;
}

static DioCell empty_cell(uint32_t first, uint32_t count, bool is_leaf) {
    return (DioCell){
        {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0, first, count, is_leaf};
}

static DioCell leaf_of(const DioCells *cells, uint32_t first, uint32_t count) {
    DioCell leaf = empty_cell(first, count, true);
    for (uint32_t i = first; i < first + count; i++) {
        const float *at = cells->scatter->poses[cells->order[i]].position;
        float reach = (float)dio_copy_reach(cells, cells->order[i]);
        include(&leaf, &(DioCell){{at[0] - reach, at[1] - reach, at[2] - reach},
                                  {at[0] + reach, at[1] + reach, at[2] + reach},
                                  reach});
    }
    return leaf;
}

static DioBox ground_under(const DioPose *poses, const uint32_t *copies, uint32_t count) {
    DioBox box = DIO_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) __builtin_prefetch(&poses[copies[i + AHEAD]]);
        DioVec2 at = {poses[copies[i]].position[0], poses[copies[i]].position[2]};
        if (isfinite(at.x + at.y)) box = dio_box_with(box, at);
    }
    return box;
}

/* Sorts copies by square, keeping their order within each. Returns how many squares hold any. */
static uint32_t sort_by_square(const Builder *builder, uint32_t *copies, uint32_t count, uint32_t *counts) {
    const DioPose *poses = builder->cells->scatter->poses;
    DioBox box = ground_under(poses, copies, count);
    uint32_t side = (uint32_t)dio_ceil_within(sqrt((double)count / LEAF_AIM), 2, DIO_CELL_SIDE);
    double scale = side / dio_max(box.max.x - box.min.x, box.max.y - box.min.y);
    for (uint32_t i = 0; i < count; i++) {
        const float *at = poses[copies[i]].position;
        uint32_t column = (uint32_t)dio_clamp((at[0] - box.min.x) * scale, 0, side - 1);
        uint32_t row = (uint32_t)dio_clamp((at[2] - box.min.y) * scale, 0, side - 1);
        builder->squares[i] = (uint8_t)(row * side + column);
        counts[builder->squares[i]]++;
    }
    uint32_t places[DIO_CELL_SIDE * DIO_CELL_SIDE];
    uint32_t filled = 0;
    for (uint32_t i = 0, place = 0; i < side * side; place += counts[i++]) {
        places[i] = place;
        filled += counts[i] > 0;
    }
    for (uint32_t i = 0; i < count; i++) builder->sorted[places[builder->squares[i]]++] = copies[i];
    memcpy(copies, builder->sorted, count * sizeof *copies);
    return filled;
}

static bool build_cell(const Builder *builder, size_t index, uint32_t first, uint32_t count, int depth) {
    DioCells *cells = builder->cells;
    uint32_t counts[DIO_CELL_SIDE * DIO_CELL_SIDE] = {0};
    uint32_t children = count > LEAF_MOST && depth < MOST_DEPTH
                            ? sort_by_square(builder, cells->order + first, count, counts)
                            : 0;
    if (children < 2) {
        cells->cells.items[index] = leaf_of(cells, first, count);
        return true;
    }
    DioCell cell = empty_cell((uint32_t)cells->cells.count, children, false);
    if (!DIO_RESERVE(cells->cells, cells->cells.count + children)) return false;
    cells->cells.count += children;
    for (size_t i = 0, child = cell.first; i < DIO_COUNT(counts); first += counts[i++]) {
        if (!counts[i]) continue;
        if (!build_cell(builder, child, first, counts[i], depth + 1)) return false;
        include(&cell, &cells->cells.items[child++]);
    }
    cells->cells.items[index] = cell;
    return true;
}

bool dio_cells_build(DioCells *cells) {
    size_t count = cells->scatter->count;
    if (count >= UINT32_MAX) return false;
    cells->order = malloc((count + 1) * sizeof *cells->order);
    Builder builder = {cells, malloc((count + 1) * sizeof *builder.sorted), malloc(count + 1)};
    bool built = cells->order && builder.sorted && builder.squares && DIO_APPEND(cells->cells, (DioCell){0});
    for (size_t i = 0; built && i < count; i++) cells->order[i] = (uint32_t)i;
    built = built && build_cell(&builder, 0, 0, (uint32_t)count, 0);
    free(builder.sorted);
    free(builder.squares);
    return built;
}

void dio_cells_release(DioCells *cells) {
    free(cells->order);
    free(cells->cells.items);
    *cells = (DioCells){0};
}

static bool is_over(const DioCell *cell, DioBox box) {
    return (cell->min[0] <= box.max.x) && (cell->max[0] >= box.min.x) && (cell->min[2] <= box.max.y) &&
           (cell->max[2] >= box.min.y);
}

static bool visit_within(const DioCells *cells, const DioCell *cell, DioBox box, DioCopyVisitor *visit,
                         void *context) {
    uint32_t end = cell->first + cell->count;
    for (uint32_t i = cell->first; !cell->is_leaf && i < end; i++)
        if (is_over(&cells->cells.items[i], box) &&
            !visit_within(cells, &cells->cells.items[i], box, visit, context))
            return false;
    DioBox reached = dio_box_grown(box, cell->reach);
    for (uint32_t i = cell->first; cell->is_leaf && i < end; i++) {
        const float *at = cells->scatter->poses[cells->order[i]].position;
        if (dio_boxes_touch(reached, dio_box_around((DioVec2){at[0], at[2]}, 0)) &&
            !visit(context, cells->order[i]))
            return false;
    }
    return true;
}

void dio_cells_within(const DioCells *cells, DioBox box, DioCopyVisitor *visit, void *context) {
    if (is_over(cells->cells.items, box)) visit_within(cells, cells->cells.items, box, visit, context);
}
