#include "assets/model_surface.h"

#include <stdlib.h>

enum { MOST_DEPTH = 64, MOST_VISITS = 4096 }; /* a heap of triangles in one place must not take for ever */

typedef struct Range {
    uint32_t begin, end;
} Range;

typedef struct Keyed {
    uint64_t key;
    uint32_t triangle;
} Keyed;

static uint32_t middle_of(Range range) {
    return range.begin + (range.end - range.begin) / 2;
}

/* Along a Z-shaped curve, so that any run of triangles lies close together. */
static uint64_t key_of(DioVec3 point, DioBounds box) {
    enum { BITS = 16 };
    DioVec3 size = dio_sub3(box.max, box.min);
    DioVec3 at = dio_scale3(dio_sub3(point, box.min), ((1 << BITS) - 1) / dio_max(dio_length3(size), 1e-300));
    const double cells[] = {at.x, at.y, at.z};
    uint64_t key = 0;
    for (int bit = BITS; bit-- > 0;)
        for (int axis = 0; axis < 3; axis++)
            key = key << 1 | ((uint32_t)dio_clamp(cells[axis], 0, UINT16_MAX) >> bit & 1);
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const Keyed *a = first;
    const Keyed *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void enclose(DioSurface *surface, uint32_t count, uint32_t place) {
    DioBounds box = DIO_EMPTY_BOUNDS;
    for (size_t i = 0; i < 3; i++)
        box = dio_bounds_with(box,
                              dio_corner_of(surface->primitive, (size_t)3 * surface->triangles[place] + i));
    for (Range range = {0, count};;) {
        uint32_t middle = middle_of(range);
        surface->boxes[middle] = dio_bounds_union(surface->boxes[middle], box);
        if (middle == place) return;
        range = place < middle ? (Range){range.begin, middle} : (Range){middle + 1, range.end};
    }
}

bool dio_surface_build(DioSurface *surface, DioArena *arena, const DioPrimitive *primitive) {
    uint32_t count = primitive->index_count / 3;
    *surface = (DioSurface){primitive, DIO_NEW(arena, uint32_t, count), DIO_NEW(arena, DioBounds, count)};
    Keyed *keyed = DIO_NEW(arena, Keyed, count);
    if (!surface->triangles || !surface->boxes || !keyed) return false;
    DioBounds box = dio_primitive_bounds(primitive);
    for (uint32_t i = 0; i < count; i++) keyed[i] = (Keyed){key_of(dio_centre_of(primitive, i), box), i};
    qsort(keyed, count, sizeof *keyed, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        surface->triangles[i] = keyed[i].triangle;
        surface->boxes[i] = DIO_EMPTY_BOUNDS;
    }
    for (uint32_t i = 0; i < count; i++) enclose(surface, count, i);
    return true;
}

static double squared(DioVec3 a) {
    return dio_dot3(a, a);
}

static double to_box(const DioBounds *box, DioVec3 point) {
    return squared(dio_sub3(point, dio_nearest_in_bounds(box, point)));
}

static double to_triangle(const DioPrimitive *primitive, size_t triangle, DioVec3 point) {
    DioVec3 normal = dio_triangle_normal(primitive->vertices, &primitive->indices[3 * triangle]);
    bool over = squared(normal) > 0;
    double to_edges = HUGE_VAL;
    double height = 0;
    for (size_t i = 0; i < 3; i++) {
        DioVec3 start = dio_corner_of(primitive, 3 * triangle + i);
        DioVec3 edge = dio_sub3(dio_corner_of(primitive, 3 * triangle + (i + 1) % 3), start);
        DioVec3 offset = dio_sub3(point, start);
        over &= dio_dot3(dio_cross3(edge, offset), normal) >= 0;
        to_edges = dio_min(
            squared(dio_along3(offset, edge, -dio_clamp(dio_dot3(offset, edge) / squared(edge), 0, 1))),
            to_edges);
        height = dio_dot3(offset, normal);
    }
    return over ? height * height / squared(normal) : to_edges;
}

static double to_range(const DioSurface *surface, Range range, DioVec3 point) {
    return range.begin < range.end ? to_box(&surface->boxes[middle_of(range)], point) : HUGE_VAL;
}

DioNearest dio_surface_nearest(const DioSurface *surface, DioVec3 point, double enough) {
    DioNearest nearest = {0, HUGE_VAL};
    Range waiting[MOST_DEPTH] = {{0, surface->primitive->index_count / 3}};
    for (size_t count = 1, visits = 0;
         count > 0 && visits < MOST_VISITS && nearest.squared_distance > enough * enough; visits++) {
        Range range = waiting[--count];
        if (to_range(surface, range, point) >= nearest.squared_distance) continue;
        uint32_t middle = middle_of(range);
        double distance = to_triangle(surface->primitive, surface->triangles[middle], point);
        if (distance < nearest.squared_distance) nearest = (DioNearest){surface->triangles[middle], distance};
        Range halves[] = {{range.begin, middle}, {middle + 1, range.end}};
        bool nearer = to_range(surface, halves[1], point) < to_range(surface, halves[0], point);
        waiting[count++] = halves[!nearer];
        waiting[count++] = halves[nearer];
    }
    return nearest;
}

DioGap dio_surface_gap(const DioSurface *surface, const DioPrimitive *primitive) {
    DioGap gap = {0};
    for (size_t i = 0; i < primitive->index_count; i++) {
        DioVec3 corner = dio_corner_of(primitive, i);
        const DioVec3 points[] = {corner,
                                  dio_mix3(corner, dio_corner_of(primitive, i - i % 3 + (i + 1) % 3), 0.5),
                                  dio_centre_of(primitive, i / 3)};
        for (size_t j = 0; j < (i % 3 ? 2 : 3); j++) {
            double distance = sqrt(dio_surface_nearest(surface, points[j], gap.distance).squared_distance);
            if (distance > gap.distance) gap = (DioGap){distance, primitive->indices[i]};
        }
    }
    return gap;
}
