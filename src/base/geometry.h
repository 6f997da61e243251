/* Points and boxes, in doubles: sector geometry needs more precision than float libraries give. */
#ifndef DIO_BASE_GEOMETRY_H
#define DIO_BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define DIO_PI 3.14159265358979323846

typedef struct DioVec2 {
    double x, y;
} DioVec2;

typedef struct DioBox {
    DioVec2 min, max;
} DioBox;
#define DIO_EMPTY_BOX ((DioBox){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

/* Unlike fmin and fmax these are one instruction. Given a NaN first, they return the second argument. */
static inline double dio_min(double a, double b) {
    return a < b ? a : b;
}
static inline double dio_max(double a, double b) {
    return a > b ? a : b;
}
static inline double dio_clamp(double value, double low, double high) {
    return dio_min(dio_max(value, low), high);
}
static inline int32_t dio_min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t dio_max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}
/* The first whole number at or above `value`, kept within a range. */
static inline int32_t dio_ceil_within(double value, int32_t low, int32_t high) {
    return high - (int32_t)(high - dio_clamp(value, low, high));
}
static inline double dio_radians(double degrees) {
    return degrees * (DIO_PI / 180);
}
static inline double dio_degrees(double radians) {
    return radians * (180 / DIO_PI);
}

static inline DioVec2 dio_add(DioVec2 a, DioVec2 b) {
    return (DioVec2){a.x + b.x, a.y + b.y};
}
static inline DioVec2 dio_sub(DioVec2 a, DioVec2 b) {
    return (DioVec2){a.x - b.x, a.y - b.y};
}
static inline DioVec2 dio_scale(DioVec2 a, double factor) {
    return (DioVec2){a.x * factor, a.y * factor};
}
static inline DioVec2 dio_along(DioVec2 start, DioVec2 direction, double distance) {
    return dio_add(start, dio_scale(direction, distance));
}
static inline double dio_dot(DioVec2 a, DioVec2 b) {
    return a.x * b.x + a.y * b.y;
}
/* Positive where `b` points to the right of `a`, on a map with y downwards. */
static inline double dio_cross(DioVec2 a, DioVec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline DioVec2 dio_right_of(DioVec2 a) {
    return (DioVec2){-a.y, a.x};
}
static inline double dio_length(DioVec2 a) {
    return sqrt(dio_dot(a, a));
}
static inline DioVec2 dio_heading(double radians) {
    return (DioVec2){cos(radians), sin(radians)};
}

/* Whether a ray from a point towards +x meets an edge; a point is in a polygon if it meets an odd number.
 * Taking the ends in one order makes the two sides of an edge round alike. */
static inline bool dio_edge_is_passed(DioVec2 a, DioVec2 b, DioVec2 at) {
    DioVec2 low = a.y < b.y ? a : b;
    DioVec2 high = a.y < b.y ? b : a;
    return at.y >= low.y && at.y < high.y && dio_cross(dio_sub(high, low), dio_sub(at, low)) > 0;
}

static inline DioBox dio_box_around(DioVec2 centre, double radius) {
    return (DioBox){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}
static inline DioBox dio_box_union(DioBox a, DioBox b) {
    return (DioBox){{dio_min(a.min.x, b.min.x), dio_min(a.min.y, b.min.y)},
                    {dio_max(a.max.x, b.max.x), dio_max(a.max.y, b.max.y)}};
}
static inline DioBox dio_box_with(DioBox box, DioVec2 point) {
    return dio_box_union(box, (DioBox){point, point});
}
static inline DioBox dio_box_grown(DioBox box, double margin) {
    return (DioBox){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}
static inline DioVec2 dio_box_centre(DioBox box) {
    return dio_scale(dio_add(box.min, box.max), 0.5);
}
static inline bool dio_box_encloses(DioBox outer, DioBox inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}
static inline bool dio_boxes_touch(DioBox a, DioBox b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

#endif
