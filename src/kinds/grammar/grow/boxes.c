/* Boxes at any angle and shear, tested on separating axes. */
#include "kinds/grammar/grow/solids.h"

static const double ROUNDING = 1e-9;

static bool runs_along_an_axis(DioVec3 edge) {
    return (edge.x != 0) + (edge.y != 0) + (edge.z != 0) == 1;
}

DioSolidBox dio_solid_box(const DioAffine *frame, const DioBounds *local) {
    DioVec3 half = dio_scale3(dio_sub3(local->max, local->min), 0.5);
    DioVec3 x = dio_scale3(frame->x, half.x);
    DioVec3 y = dio_scale3(frame->y, half.y);
    DioVec3 z = dio_scale3(frame->z, half.z);
    DioVec3 centre = dio_affine_point(frame, dio_add3(local->min, half));
    DioVec3 reach = {fabs(x.x) + fabs(y.x) + fabs(z.x), fabs(x.y) + fabs(y.y) + fabs(z.y),
                     fabs(x.z) + fabs(y.z) + fabs(z.z)};
    return (DioSolidBox){{x, y, z, centre},
                         {dio_sub3(centre, reach), dio_add3(centre, reach)},
                         runs_along_an_axis(x) && runs_along_an_axis(y) && runs_along_an_axis(z)};
}

static double reach_along(const DioAffine *halves, DioVec3 axis) {
    return fabs(dio_dot3(halves->x, axis)) + fabs(dio_dot3(halves->y, axis)) +
           fabs(dio_dot3(halves->z, axis));
}

static bool are_parted(const DioAffine *a, const DioAffine *b, DioVec3 first_edge, DioVec3 second_edge) {
    DioVec3 axis = dio_cross3(first_edge, second_edge);
    double squared = dio_dot3(axis, axis);
    if (squared <=
        ROUNDING * ROUNDING * dio_dot3(first_edge, first_edge) * dio_dot3(second_edge, second_edge))
        return false;
    double overlap =
        reach_along(a, axis) + reach_along(b, axis) - fabs(dio_dot3(dio_sub3(a->origin, b->origin), axis));
    return overlap <= DIO_TOUCHING * sqrt(squared);
}

/* Each pair of the six edges gives an axis: a face's normal, or an edge of one across an edge of the other.
 */
bool dio_solid_boxes_collide(const DioAffine *a, const DioAffine *b) {
    const DioVec3 edges[] = {a->x, a->y, a->z, b->x, b->y, b->z};
    for (size_t i = 0; i < DIO_COUNT(edges); i++)
        for (size_t j = i + 1; j < DIO_COUNT(edges); j++)
            if (are_parted(a, b, edges[i], edges[j])) return false;
    return true;
}

bool dio_solid_box_holds(const DioAffine *halves, DioVec3 point) {
    const DioVec3 normals[] = {dio_cross3(halves->x, halves->y), dio_cross3(halves->y, halves->z),
                               dio_cross3(halves->z, halves->x)};
    for (size_t i = 0; i < DIO_COUNT(normals); i++)
        if (fabs(dio_dot3(dio_sub3(point, halves->origin), normals[i])) >
            reach_along(halves, normals[i]) + ROUNDING * dio_length3(normals[i]))
            return false;
    return true;
}
