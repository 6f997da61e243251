/* Joins the boxes of neighbouring cells into few large ones. */
#ifndef DIO_LEVEL2D_TILES_MERGE_H
#define DIO_LEVEL2D_TILES_MERGE_H

#include "base/geometry.h"
#include "base/memory.h"

typedef DIO_LIST(DioBox) DioBoxes;

/* Appends a box, or widens the last if this one continues it. False when out of memory. */
bool dio_boxes_add(DioBoxes *boxes, DioBox box);
/* Joins along rows first, so that a floor has no seam, and then down columns. */
void dio_boxes_merge(DioBoxes *boxes);

#endif
