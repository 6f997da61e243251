/* Cuts polygons into triangles, using no points but their own. */
#ifndef DIO_BASE_TRIANGULATE_H
#define DIO_BASE_TRIANGULATE_H

#include "base/geometry.h"
#include "base/memory.h"

typedef struct DioOutlinePoint {
    DioVec2 at;
    uint32_t next; /* the point that follows it in its loop */
} DioOutlinePoint;

/* Empty when zeroed, and keeps its memory from one polygon to the next. */
typedef struct DioTriangulator {
    DIO_LIST(DioOutlinePoint) outline; /* the caller fills this */
    DIO_LIST(uint32_t) corners;        /* three points for each triangle, whose dio_cross is positive */
    DIO_LIST(struct DioSweepStop) stops;
    DIO_LIST(struct DioSweepEdge) edges, crossed;
    DIO_LIST(struct DioSweepLink) links;
} DioTriangulator;

/* Fills what is inside an odd number of loops. They may run either way, touch and overlap; where they cross,
 * the result is only roughly right. False when out of memory. */
bool dio_triangulate(DioTriangulator *work);
void dio_triangulator_release(DioTriangulator *work);

#endif
