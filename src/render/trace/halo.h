/* The soft light that a lens spreads round bright things that glow. */
#ifndef DIO_RENDER_TRACE_HALO_H
#define DIO_RENDER_TRACE_HALO_H

#include "render/trace/trace.h"

typedef struct DioHalo {
    DioVec3 *cells; /* NULL if nothing glows enough; the owner frees them */
    int32_t columns, rows, cell_side;
} DioHalo;

bool dio_halo_spread(DioHalo *halo, const DioFilm *film);       /* false when out of memory */
DioVec3 dio_halo_at(const DioHalo *halo, int32_t x, int32_t y); /* linear; needs cells */

#endif
