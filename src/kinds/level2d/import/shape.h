/* What kind of shape a foreign object turns out to be. */
#ifndef DIO_LEVEL2D_IMPORT_SHAPE_H
#define DIO_LEVEL2D_IMPORT_SHAPE_H

#include "kinds/level2d/import/draft.h"

static inline bool dio_draft_is_lines(const DioDraftObject *object) {
    return object->shape == DIO_DRAFT_POLYLINE || object->shape == DIO_DRAFT_POLYGON;
}

DioBox dio_draft_bounds(const DioDraftObject *object);
/* Whether it is an upright rectangle, however it was drawn. */
bool dio_draft_fills_bounds(const DioDraftObject *object);
/* Whether it is the lower half of its bounds, cut from corner to corner. */
bool dio_draft_is_ramp(const DioDraftObject *object, bool *rises_right);
bool dio_draft_is_level(const DioDraftObject *object); /* whether its points share one height */
bool dio_draft_runs_clockwise(const DioDraftObject *object);
void dio_draft_make_box(DioDraftObject *object, DioBox box);

#endif
