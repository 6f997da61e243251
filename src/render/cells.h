/* Finds the copies of a scatter that a view may see, without visiting the others. It takes about 6 bytes for
 * each copy. */
#ifndef DIO_RENDER_CELLS_H
#define DIO_RENDER_CELLS_H

#include "render/view.h"

typedef struct DioCell {
    float min[3], max[3];
    float reach;           /* the greatest of its copies' */
    uint32_t first, count; /* in `order` for a leaf, and otherwise in `cells` */
    bool is_leaf;
} DioCell;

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

typedef struct DioCellQuery {
    const DioView *view;
    double range;       /* in metres */
    double least_reach; /* in pixels */
    void (*visit)(void *context, const uint32_t *copies, uint32_t count);
    void *context;
} DioCellQuery;
void dio_cells_visit(const DioCells *cells, const DioCellQuery *query);

#endif
