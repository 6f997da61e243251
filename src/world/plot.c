#include "world/plot.h"

#include "base/memory.h"

enum { MOST_STEPS = 24, CORNERS = 4 }; /* steps are from the middle to an edge */

DioFootprint dio_footprint_under(DioBounds box, const DioAffine *frame) {
    DioVec3 half = dio_scale3(dio_sub3(box.max, box.min), 0.5);
    const DioVec2 arms[] = {dio_scale(dio_on_map(frame->x), half.x), dio_scale(dio_on_map(frame->y), half.y),
                            dio_scale(dio_on_map(frame->z), half.z)};
    DioFootprint footprint = {dio_on_map(dio_affine_point(frame, dio_add3(box.min, half))), {1, 0}};
    double longest = 0;
    for (size_t i = 0; i < DIO_COUNT(arms); i++) {
        double length = dio_length(arms[i]);
        if (length > longest) footprint.along = dio_scale(arms[i], 1 / length);
        longest = dio_max(length, longest);
    }
    for (size_t i = 0; i < DIO_COUNT(arms); i++) {
        footprint.half.x += fabs(dio_dot(footprint.along, arms[i]));
        footprint.half.y += fabs(dio_cross(footprint.along, arms[i]));
    }
    return footprint;
}

DioFootprint dio_footprint_of_box(DioBox box) {
    return (DioFootprint){dio_box_centre(box), {1, 0}, dio_scale(dio_sub(box.max, box.min), 0.5)};
}

static double reach_along(const DioFootprint *footprint, DioVec2 direction) {
    return footprint->half.x * fabs(dio_dot(footprint->along, direction)) +
           footprint->half.y * fabs(dio_cross(footprint->along, direction));
}

DioBox dio_footprint_box(const DioFootprint *footprint) {
    DioVec2 reach = {reach_along(footprint, (DioVec2){1, 0}), reach_along(footprint, (DioVec2){0, 1})};
    return (DioBox){dio_sub(footprint->centre, reach), dio_add(footprint->centre, reach)};
}

DioVec2 dio_footprint_point(const DioFootprint *footprint, double along, double across) {
    return dio_along(dio_along(footprint->centre, footprint->along, along * footprint->half.x),
                     dio_right_of(footprint->along), across * footprint->half.y);
}

static DioVec2 corner_of(const DioFootprint *footprint, int corner) {
    return dio_footprint_point(footprint, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
}

/* How far a point is past each pair of sides. */
static DioVec2 excess_of(const DioFootprint *footprint, DioVec2 point) {
    DioVec2 offset = dio_sub(point, footprint->centre);
    return (DioVec2){fabs(dio_dot(footprint->along, offset)) - footprint->half.x,
                     fabs(dio_cross(footprint->along, offset)) - footprint->half.y};
}

double dio_footprint_distance(const DioFootprint *footprint, DioVec2 point) {
    DioVec2 excess = excess_of(footprint, point);
    return dio_length((DioVec2){dio_max(excess.x, 0), dio_max(excess.y, 0)});
}

static bool a_side_parts_them(const DioFootprint *a, const DioFootprint *b) {
    DioVec2 excess = excess_of(a, b->centre);
    return excess.x > reach_along(b, a->along) || excess.y > reach_along(b, dio_right_of(a->along));
}

double dio_footprint_gap(const DioFootprint *a, const DioFootprint *b) {
    if (!a_side_parts_them(a, b) && !a_side_parts_them(b, a)) return 0;
    double gap = HUGE_VAL;
    for (int i = 0; i < CORNERS; i++)
        gap = dio_min(gap, dio_min(dio_footprint_distance(a, corner_of(b, i)),
                                   dio_footprint_distance(b, corner_of(a, i))));
    return gap;
}

bool dio_footprint_encloses(const DioFootprint *outer, const DioFootprint *inner, double margin) {
    DioVec2 excess = excess_of(outer, inner->centre);
    return excess.x + reach_along(inner, outer->along) <= margin &&
           excess.y + reach_along(inner, dio_right_of(outer->along)) <= margin;
}

bool dio_footprint_next(DioFootprintWalk *walk, DioVec2 *point) {
    int32_t along = dio_ceil_within(walk->footprint->half.x / walk->spacing, 1, MOST_STEPS);
    int32_t across = dio_ceil_within(walk->footprint->half.y / walk->spacing, 1, MOST_STEPS);
    int32_t row = walk->next / (2 * along + 1);
    int32_t column = walk->next % (2 * along + 1);
    if (row > 2 * across) return false;
    *point = dio_footprint_point(walk->footprint, (double)column / along - 1, (double)row / across - 1);
    walk->next++;
    return true;
}
