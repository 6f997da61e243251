/* Three dimensions, in doubles: right-handed, with +Y up. */
#ifndef DIO_BASE_SPACE_H
#define DIO_BASE_SPACE_H

#include "base/geometry.h"

typedef struct DioVec3 {
    double x, y, z;
} DioVec3;
#define DIO_UP ((DioVec3){0, 1, 0})

typedef struct DioQuat {
    double x, y, z, w;
} DioQuat;
#define DIO_NO_TURN ((DioQuat){0, 0, 0, 1})

/* Scales, then turns, then moves. */
typedef struct DioTransform {
    DioVec3 position;
    DioQuat rotation;
    DioVec3 scale;
} DioTransform;
#define DIO_NO_TRANSFORM ((DioTransform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

/* Where the axes and the origin go. Unlike a transform it can shear, so products are exact. */
typedef struct DioAffine {
    DioVec3 x, y, z, origin;
} DioAffine;
#define DIO_IDENTITY ((DioAffine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

typedef struct DioBounds {
    DioVec3 min, max;
} DioBounds;
#define DIO_EMPTY_BOUNDS ((DioBounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline DioVec3 dio_add3(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline DioVec3 dio_sub3(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline DioVec3 dio_scale3(DioVec3 a, double factor) {
    return (DioVec3){a.x * factor, a.y * factor, a.z * factor};
}
static inline DioVec3 dio_times3(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline DioVec3 dio_along3(DioVec3 start, DioVec3 direction, double distance) {
    return dio_add3(start, dio_scale3(direction, distance));
}
static inline DioVec3 dio_mix3(DioVec3 from, DioVec3 to, double share) {
    return dio_along3(from, dio_sub3(to, from), share);
}
static inline double dio_dot3(DioVec3 a, DioVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline DioVec3 dio_cross3(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double dio_length3(DioVec3 a) {
    return sqrt(dio_dot3(a, a));
}
static inline DioVec2 dio_on_map(DioVec3 point) {
    return (DioVec2){point.x, point.z};
}
/* Zero stays zero. */
static inline DioVec3 dio_unit3(DioVec3 a) {
    double length = dio_length3(a);
    return length > 0 ? dio_scale3(a, 1 / length) : a;
}

/* `b` acts first. */
static inline DioQuat dio_quat_product(DioQuat a, DioQuat b) {
    return (DioQuat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
static inline DioVec3 dio_rotate(DioQuat turn, DioVec3 a) {
    DioVec3 axis = {turn.x, turn.y, turn.z};
    DioVec3 twice = dio_scale3(dio_cross3(axis, a), 2);
    return dio_add3(dio_along3(a, twice, turn.w), dio_cross3(axis, twice));
}
DioQuat dio_quat_about(DioVec3 unit_axis, double radians);
DioQuat dio_quat_of_euler(DioVec3 degrees);                   /* intrinsic XYZ */
DioQuat dio_quat_unit(DioQuat turn);                          /* zero becomes no turn */
DioQuat dio_quat_mix(DioQuat from, DioQuat to, double share); /* the shorter way, at an even rate */

static inline DioVec3 dio_affine_direction(const DioAffine *map, DioVec3 a) {
    return dio_along3(dio_along3(dio_scale3(map->x, a.x), map->y, a.y), map->z, a.z);
}
static inline DioVec3 dio_affine_point(const DioAffine *map, DioVec3 a) {
    return dio_add3(dio_affine_direction(map, a), map->origin);
}
DioAffine dio_affine_of(DioTransform transform);
DioAffine dio_affine_product(const DioAffine *parent, const DioAffine *child);
DioAffine dio_affine_inverse(const DioAffine *map); /* of a flat one, a map of everything to the origin */
double dio_affine_determinant(const DioAffine *map);
DioTransform dio_transform_of(const DioAffine *map); /* shear is lost, and a mirror goes into scale.x */

static inline bool dio_bounds_are_empty(DioBounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}
static inline bool dio_bounds_touch(DioBounds a, DioBounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}
DioBounds dio_bounds_union(DioBounds a, DioBounds b);
DioBounds dio_bounds_with(DioBounds bounds, DioVec3 point);
DioBounds dio_bounds_through(DioBounds bounds, const DioAffine *map); /* round its eight corners */

/* A transform as it is kept in bulk: 40 bytes. */
typedef struct DioPose {
    float position[3], rotation[4], scale[3];
} DioPose;

static inline DioPose dio_pose_of(DioTransform t) {
    return (DioPose){{(float)t.position.x, (float)t.position.y, (float)t.position.z},
                     {(float)t.rotation.x, (float)t.rotation.y, (float)t.rotation.z, (float)t.rotation.w},
                     {(float)t.scale.x, (float)t.scale.y, (float)t.scale.z}};
}
static inline DioTransform dio_pose_transform(const DioPose *pose) {
    return (DioTransform){{pose->position[0], pose->position[1], pose->position[2]},
                          {pose->rotation[0], pose->rotation[1], pose->rotation[2], pose->rotation[3]},
                          {pose->scale[0], pose->scale[1], pose->scale[2]}};
}

/* Where a camera looks. Yaw 0 is along -Z, a positive yaw turns left and a positive pitch up; in radians. */
static inline DioVec3 dio_gaze(double yaw, double pitch) {
    return (DioVec3){-sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)};
}

#endif
