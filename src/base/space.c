#include "base/space.h"

DioQuat dio_quat_about(DioVec3 unit_axis, double radians) {
    DioVec3 part = dio_scale3(unit_axis, sin(radians / 2));
    return (DioQuat){part.x, part.y, part.z, cos(radians / 2)};
}

DioQuat dio_quat_of_euler(DioVec3 degrees) {
    return dio_quat_product(dio_quat_product(dio_quat_about((DioVec3){1, 0, 0}, dio_radians(degrees.x)),
                                             dio_quat_about(DIO_UP, dio_radians(degrees.y))),
                            dio_quat_about((DioVec3){0, 0, 1}, dio_radians(degrees.z)));
}

static double quat_dot(DioQuat a, DioQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

DioQuat dio_quat_unit(DioQuat turn) {
    double length = sqrt(quat_dot(turn, turn));
    if (!(length > 0)) return DIO_NO_TURN;
    return (DioQuat){turn.x / length, turn.y / length, turn.z / length, turn.w / length};
}

DioQuat dio_quat_mix(DioQuat from, DioQuat to, double share) {
    double cosine = quat_dot(from, to);
    double angle = acos(dio_min(fabs(cosine), 1));
    bool near = angle < 1e-4;
    double a = near ? 1 - share : sin((1 - share) * angle);
    double b = (near ? share : sin(share * angle)) * (cosine < 0 ? -1 : 1);
    return dio_quat_unit((DioQuat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z,
                                   a * from.w + b * to.w});
}

DioAffine dio_affine_of(DioTransform transform) {
    return (DioAffine){dio_rotate(transform.rotation, (DioVec3){transform.scale.x, 0, 0}),
                       dio_rotate(transform.rotation, (DioVec3){0, transform.scale.y, 0}),
                       dio_rotate(transform.rotation, (DioVec3){0, 0, transform.scale.z}),
                       transform.position};
}

DioAffine dio_affine_product(const DioAffine *parent, const DioAffine *child) {
    return (DioAffine){dio_affine_direction(parent, child->x), dio_affine_direction(parent, child->y),
                       dio_affine_direction(parent, child->z), dio_affine_point(parent, child->origin)};
}

double dio_affine_determinant(const DioAffine *map) {
    return dio_dot3(map->x, dio_cross3(map->y, map->z));
}

DioAffine dio_affine_inverse(const DioAffine *map) {
    double factor = 1 / dio_affine_determinant(map);
    if (!isfinite(factor)) return (DioAffine){0};
    DioVec3 a = dio_scale3(dio_cross3(map->y, map->z), factor);
    DioVec3 b = dio_scale3(dio_cross3(map->z, map->x), factor);
    DioVec3 c = dio_scale3(dio_cross3(map->x, map->y), factor);
    DioAffine inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    inverse.origin = dio_scale3(dio_affine_direction(&inverse, map->origin), -1);
    return inverse;
}

/* Built on the largest component, so that nothing small is divided by. */
static DioQuat quat_of_axes(DioVec3 x, DioVec3 y, DioVec3 z) {
    if (x.x + y.y + z.z > 0) return (DioQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    if (x.x > y.y && x.x > z.z) return (DioQuat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    if (y.y > z.z) return (DioQuat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    return (DioQuat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
}

DioTransform dio_transform_of(const DioAffine *map) {
    double mirror = dio_affine_determinant(map) < 0 ? -1 : 1;
    DioVec3 scale = {mirror * dio_length3(map->x), dio_length3(map->y), dio_length3(map->z)};
    DioVec3 x = dio_scale3(dio_unit3(map->x), mirror);
    DioVec3 y = dio_unit3(map->y);
    DioVec3 z = dio_unit3(map->z);
    if (scale.x == 0) x = dio_cross3(y, z);
    if (scale.y == 0) y = dio_cross3(z, x);
    if (scale.z == 0) z = dio_cross3(x, y);
    bool turned = (scale.x != 0) + (scale.y != 0) + (scale.z != 0) >= 2;
    return (DioTransform){map->origin, turned ? dio_quat_unit(quat_of_axes(x, y, z)) : DIO_NO_TURN, scale};
}

DioBounds dio_bounds_union(DioBounds a, DioBounds b) {
    return (DioBounds){{dio_min(a.min.x, b.min.x), dio_min(a.min.y, b.min.y), dio_min(a.min.z, b.min.z)},
                       {dio_max(a.max.x, b.max.x), dio_max(a.max.y, b.max.y), dio_max(a.max.z, b.max.z)}};
}

DioBounds dio_bounds_with(DioBounds bounds, DioVec3 point) {
    return dio_bounds_union(bounds, (DioBounds){point, point});
}

static DioVec3 magnitudes(DioVec3 a) {
    return (DioVec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

DioBounds dio_bounds_through(DioBounds bounds, const DioAffine *map) {
    if (dio_bounds_are_empty(bounds)) return bounds;
    DioVec3 centre = dio_affine_point(map, dio_mix3(bounds.min, bounds.max, 0.5));
    DioAffine reach = {magnitudes(map->x), magnitudes(map->y), magnitudes(map->z)};
    DioVec3 half = dio_affine_direction(&reach, dio_scale3(dio_sub3(bounds.max, bounds.min), 0.5));
    return (DioBounds){dio_sub3(centre, half), dio_add3(centre, half)};
}
