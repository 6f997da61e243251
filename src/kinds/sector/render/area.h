/* Rectangles of a tile's pixels. */
#ifndef DIO_SECTOR_AREA_H
#define DIO_SECTOR_AREA_H

#include "base/geometry.h"

/* Columns x0 <= x < x1 and rows y0 <= y < y1. */
typedef struct DioRect {
    int32_t x0, y0, x1, y1;
} DioRect;
#define DIO_NO_AREA ((DioRect){INT16_MAX, INT16_MAX, 0, 0})

static inline bool dio_rect_is_empty(DioRect area) {
    return area.x0 >= area.x1 || area.y0 >= area.y1;
}

static inline DioRect dio_rect_overlap(DioRect a, DioRect b) {
    return (DioRect){dio_max_int(a.x0, b.x0), dio_max_int(a.y0, b.y0), dio_min_int(a.x1, b.x1),
                     dio_min_int(a.y1, b.y1)};
}

static inline DioRect dio_rect_joined(DioRect a, DioRect b) {
    if (dio_rect_is_empty(b)) return a;
    return (DioRect){dio_min_int(a.x0, b.x0), dio_min_int(a.y0, b.y0), dio_max_int(a.x1, b.x1),
                     dio_max_int(a.y1, b.y1)};
}

#endif
