/* How a scene's units map to the frame's pixels. */
#ifndef DIO_LEVEL2D_VIEW_H
#define DIO_LEVEL2D_VIEW_H

#include "world/draw_list.h"

typedef struct DioView {
    DioDrawList *list;
    DioVec2 origin; /* where the scene's (0, 0) is, in whole pixels */
    DioVec2 scale;  /* pixels in a unit; y is negative where the scene's y runs up */
    DioBox seen;    /* in units */
    bool whole;     /* a map of everything, in which nothing has parallax */
    double lag;     /* what moves is drawn this far before the latest step, in steps */
    double time;    /* seconds */
} DioView;

static inline DioVec2 dio_view_point(const DioView *view, DioVec2 point) {
    return (DioVec2){view->origin.x + point.x * view->scale.x, view->origin.y + point.y * view->scale.y};
}
/* A view in which everything appears moved. */
static inline DioView dio_view_shifted(const DioView *view, DioVec2 by) {
    DioView shifted = *view;
    shifted.origin = dio_view_point(view, by);
    shifted.seen = (DioBox){dio_sub(view->seen.min, by), dio_sub(view->seen.max, by)};
    return shifted;
}
static inline DioBox dio_view_box(const DioView *view, DioBox box) {
    return dio_box_with(dio_box_with(DIO_EMPTY_BOX, dio_view_point(view, box.min)),
                        dio_view_point(view, box.max));
}

#endif
