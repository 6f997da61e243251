#include "render/cells_seen.h"

typedef struct Near {
    double distance;
    const DioCell *cell;
} Near;

/* Nearest first, so that the depth test spares the shading of what is hidden. */
static void visit_cells(const DioCells *cells, const DioCell *first, uint32_t count,
                        const DioCellQuery *query) {
    Near seen[DIO_CELL_SIDE * DIO_CELL_SIDE];
    size_t seen_count = 0;
    for (const DioCell *cell = first; cell < first + count; cell++) {
        double distance = dio_distance_to_box(query->view->eye, dio_cell_bounds(cell));
        if (distance > query->range ||
            cell->reach < query->least_reach * dio_view_speck(query->view, distance) ||
            !dio_view_touches(query->view, dio_cell_bounds(cell)))
            continue;
        size_t at = seen_count++;
        for (; at > 0 && seen[at - 1].distance > distance; at--) seen[at] = seen[at - 1];
        seen[at] = (Near){distance, cell};
    }
    for (size_t i = 0; i < seen_count; i++) {
        const DioCell *cell = seen[i].cell;
        if (cell->is_leaf)
            query->visit(query->context, cells->order + cell->first, cell->count);
        else
            visit_cells(cells, cells->cells.items + cell->first, cell->count, query);
    }
}

void dio_cells_visit(const DioCells *cells, const DioCellQuery *query) {
    visit_cells(cells, cells->cells.items, 1, query);
}
