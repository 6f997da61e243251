/* Finds the copies of a scatter by place, without visiting the others. It takes about 6 bytes for
 * each copy. */
#ifndef DIO_WORLD_CELLS_H
#define DIO_WORLD_CELLS_H

#include "world/scenery.h"

enum { DIO_CELL_SIDE = 16 }; /* the most parts that a cell is cut into, each way */

typedef struct DioCell {
    float min[3], max[3];
    float reach;           /* the greatest of its copies' */
    uint32_t first, count; /* in `order` for a leaf, and otherwise in `cells` */
    bool is_leaf;
} DioCell;

static inline DioBounds dio_cell_bounds(const DioCell *cell) {
    return (DioBounds){dio_vec3_of_floats(cell->min), dio_vec3_of_floats(cell->max)};
}

typedef struct DioCells {
    const DioScatter *scatter;
    const double *reaches; /* for each prefab, how far from its origin any of it is */
    uint32_t *order;
    DIO_LIST(DioCell) cells; /* the root is first */
} DioCells;

static inline double dio_copy_reach(const DioCells *cells, size_t copy) {
    const float *scale = cells->scatter->poses[copy].scale;
    const DioLean *lean = cells->scatter->leans ? &cells->scatter->leans[copy] : NULL;
    return cells->reaches[cells->scatter->choices ? cells->scatter->choices[copy] : 0] *
           (dio_max(dio_max(fabsf(scale[0]), fabsf(scale[1])), fabsf(scale[2])) +
            (lean ? fabsf(lean->y_along_x) + fabsf(lean->z_along_x) + fabsf(lean->z_along_y) : 0));
}

/* Set the first two members first. False when out of memory. */
bool dio_cells_build(DioCells *cells);
void dio_cells_release(DioCells *cells);

/* Visits each copy that may reach into a box of x and z, until the visitor returns false. */
typedef bool DioCopyVisitor(void *context, uint32_t copy);
void dio_cells_within(const DioCells *cells, DioBox box, DioCopyVisitor *visit, void *context);

#endif
