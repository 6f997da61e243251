#include "kinds/level2d/import/shape.h"

#define SLACK 1e-4 /* pixels; turning a shape leaves less noise than this */

DioBox dio_draft_bounds(const DioDraftObject *object) {
    DioVec2 heading = dio_heading(dio_radians(object->angle));
    if (fmod(object->angle, 90) == 0) heading = (DioVec2){round(heading.x), round(heading.y)};
    DioVec2 reach = {(fabs(heading.x) * object->size.x + fabs(heading.y) * object->size.y) / 2,
                     (fabs(heading.y) * object->size.x + fabs(heading.x) * object->size.y) / 2};
    if (!object->point_count) return (DioBox){dio_sub(object->centre, reach), dio_add(object->centre, reach)};
    DioBox box = DIO_EMPTY_BOX;
    for (uint32_t i = 0; i < object->point_count; i++) box = dio_box_with(box, object->points[i]);
    return box;
}

static double signed_area(const DioDraftObject *object) {
    double twice = 0;
    for (uint32_t i = 2; i < object->point_count; i++)
        twice += dio_cross(dio_sub(object->points[i - 1], object->points[0]),
                           dio_sub(object->points[i], object->points[0]));
    return twice / 2;
}

bool dio_draft_runs_clockwise(const DioDraftObject *object) {
    return signed_area(object) >= 0;
}

enum { TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, ELSEWHERE = 16 };

/* Which corners of its bounds a polygon's points are at. */
static unsigned corners_used(const DioDraftObject *object) {
    DioBox box = dio_draft_bounds(object);
    unsigned used = object->shape == DIO_DRAFT_POLYGON ? 0 : ELSEWHERE;
    for (uint32_t i = 0; i < object->point_count; i++) {
        DioVec2 low = dio_sub(object->points[i], box.min);
        DioVec2 high = dio_sub(box.max, object->points[i]);
        bool at_corner = dio_min(low.x, high.x) < SLACK && dio_min(low.y, high.y) < SLACK;
        used |= at_corner ? 1U << ((low.x >= SLACK) + 2 * (low.y >= SLACK)) : ELSEWHERE;
    }
    return used;
}

bool dio_draft_fills_bounds(const DioDraftObject *object) {
    if (!dio_draft_is_lines(object)) return fmod(object->angle, 90) == 0;
    return corners_used(object) == (TOP_LEFT | TOP_RIGHT | BOTTOM_LEFT | BOTTOM_RIGHT) &&
           fabs(signed_area(object)) > SLACK;
}

bool dio_draft_is_ramp(const DioDraftObject *object, bool *rises_right) {
    unsigned used = corners_used(object);
    *rises_right = used & TOP_RIGHT;
    return used == (BOTTOM_LEFT | BOTTOM_RIGHT | (*rises_right ? TOP_RIGHT : TOP_LEFT));
}

bool dio_draft_is_level(const DioDraftObject *object) {
    DioBox box = dio_draft_bounds(object);
    return box.max.y == box.min.y;
}

void dio_draft_make_box(DioDraftObject *object, DioBox box) {
    object->shape = DIO_DRAFT_BOX;
    object->centre = dio_box_centre(box);
    object->size = dio_sub(box.max, box.min);
    object->angle = 0;
    object->point_count = 0;
}
