/* The ground that one world lends to another that grows on it. All is in the outer world's metres, and a
 * point on the map is an x and a z. */
#ifndef DIO_WORLD_PLOT_H
#define DIO_WORLD_PLOT_H

#include "base/space.h"

/* A rectangle on the map. */
typedef struct DioFootprint {
    DioVec2 centre;
    DioVec2 along; /* of length 1 */
    DioVec2 half;  /* its reach that way, and across */
} DioFootprint;

typedef struct DioPlot {
    DioAffine frame; /* to the outer world, were its ground level at a height of 0; it does not tilt */
    double detail;   /* the ground has none that is finer */
    double (*height)(void *context, DioVec2 at);
    bool (*refuses)(void *context, const DioFootprint *footprint); /* and counts why */
    bool (*cover)(void *context, const DioFootprint *footprint); /* takes ground; false when out of memory */
    void *context;
} DioPlot;

/* Round a box as seen from above; exact if one of its axes is upright. */
DioFootprint dio_footprint_under(DioBounds box, const DioAffine *frame);
DioFootprint dio_footprint_of_box(DioBox box);
DioBox dio_footprint_box(const DioFootprint *footprint);
/* Each share runs from -1 to 1. */
DioVec2 dio_footprint_point(const DioFootprint *footprint, double along, double across);
double dio_footprint_distance(const DioFootprint *footprint, DioVec2 point); /* 0 inside it */
double dio_footprint_gap(const DioFootprint *a, const DioFootprint *b);      /* 0 if they meet */
bool dio_footprint_encloses(const DioFootprint *outer, const DioFootprint *inner, double margin);

static inline double dio_footprint_area(const DioFootprint *footprint) {
    return 4 * footprint->half.x * footprint->half.y;
}

/* Points over a footprint, with its corners and its middle: `spacing` apart or less, unless that would take
 * thousands. Start one as `{footprint, spacing}`. */
typedef struct DioFootprintWalk {
    const DioFootprint *footprint;
    double spacing;
    int32_t next;
} DioFootprintWalk;
bool dio_footprint_next(DioFootprintWalk *walk, DioVec2 *point);

#endif
