/* Finds the copies of a scatter that a view may see. */
#ifndef DIO_RENDER_CELLS_SEEN_H
#define DIO_RENDER_CELLS_SEEN_H

#include "render/view.h"
#include "world/cells.h"

typedef struct DioCellQuery {
    const DioView *view;
    double range;       /* in metres */
    double least_reach; /* in pixels */
    void (*visit)(void *context, const uint32_t *copies, uint32_t count);
    void *context;
} DioCellQuery;
void dio_cells_visit(const DioCells *cells, const DioCellQuery *query);

#endif
