#include "assets/model_surface.h"

enum { LEAF_SIZE = 4, MOST_DEPTH = 64 };
enum { MOST_VISITS = 2048 }; /* a heap of triangles in one place must not take for ever */

typedef struct DioSurfaceEntry {
    float centre[3];
    uint32_t triangle;
} Entry;

typedef struct Range {
    uint32_t begin, end, node;
    double distance; /* squared, to its box */
} Range;

static Range half_of(Range range, uint32_t half) {
    uint32_t middle = range.begin + (range.end - range.begin) / 2;
    return (Range){half ? middle : range.begin, half ? range.end : middle, 2 * range.node + half, 0};
}

/* Puts the lesser half first. Any order gives a sound tree, so an unlucky one is not pursued. */
static void halve(Entry *entries, int64_t count, int axis) {
    int64_t middle = count / 2;
    for (int64_t low = 0, high = count - 1, rounds = 0; low < high && rounds < MOST_DEPTH; rounds++) {
        float pivot = entries[middle].centre[axis];
        int64_t up = low;
        int64_t down = high;
        while (up <= down) {
            while (entries[up].centre[axis] < pivot) up++;
            while (entries[down].centre[axis] > pivot) down--;
            if (up > down) break;
            Entry moved = entries[up];
            entries[up++] = entries[down];
            entries[down--] = moved;
        }
        if (down < middle) low = up;
        if (up > middle) high = down;
    }
}

static DioBounds build(DioSurface *surface, Range range) {
    DioBounds box = DIO_EMPTY_BOUNDS;
    Entry *entries = surface->entries + range.begin;
    uint32_t count = range.end - range.begin;
    if (count <= LEAF_SIZE) {
        for (size_t i = 0; i < 3 * (size_t)count; i++)
            box = dio_bounds_with(
                box, dio_corner_of(surface->primitive, 3 * (size_t)entries[i / 3].triangle + i % 3));
        return surface->boxes[range.node] = box;
    }
    for (uint32_t i = 0; i < count; i += 1 + count / 64)
        box = dio_bounds_with(box, dio_vec3_of_floats(entries[i].centre));
    DioVec3 size = dio_sub3(box.max, box.min);
    halve(entries, count, size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2);
    box = build(surface, half_of(range, 0));
    return surface->boxes[range.node] = dio_bounds_union(box, build(surface, half_of(range, 1)));
}

bool dio_surface_build(DioSurface *surface, DioArena *arena, const DioPrimitive *primitive) {
    uint32_t count = primitive->index_count / 3;
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < count) leaves *= 2;
    *surface = (DioSurface){primitive, DIO_NEW(arena, Entry, count), DIO_NEW(arena, DioBounds, 2 * leaves)};
    if (!surface->entries || !surface->boxes) return false;
    for (uint32_t i = 0; i < count; i++) {
        dio_vec3_to_floats(dio_centre_of(primitive, i), surface->entries[i].centre);
        surface->entries[i].triangle = i;
    }
    build(surface, (Range){0, count, 1, 0});
    return true;
}

static double squared(DioVec3 a) {
    return dio_dot3(a, a);
}

static double to_box(const DioBounds *box, DioVec3 point) {
    return squared(dio_sub3(point, dio_nearest_in_bounds(box, point)));
}

/* The nearest point is in the face, or on an edge that the point is beyond. */
static double to_triangle(const DioPrimitive *primitive, size_t triangle, DioVec3 point) {
    DioVec3 normal = dio_triangle_normal(primitive->vertices, &primitive->indices[3 * triangle]);
    double size = squared(normal);
    double to_edges = HUGE_VAL;
    for (size_t i = 0; i < 3; i++) {
        DioVec3 start = dio_corner_of(primitive, 3 * triangle + i);
        DioVec3 edge = dio_sub3(dio_corner_of(primitive, 3 * triangle + (i + 1) % 3), start);
        DioVec3 offset = dio_sub3(point, start);
        if (size > 0 && dio_dot3(dio_cross3(edge, offset), normal) >= 0) continue;
        double along = dio_clamp(dio_dot3(offset, edge) / squared(edge), 0, 1);
        to_edges = dio_min(squared(dio_along3(offset, edge, -along)), to_edges);
    }
    double height = dio_dot3(dio_sub3(point, dio_corner_of(primitive, 3 * triangle)), normal);
    return to_edges < HUGE_VAL ? to_edges : height * height / size;
}

DioNearest dio_surface_nearest(const DioSurface *surface, DioVec3 point, uint32_t guess, double enough) {
    DioNearest nearest = {guess, to_triangle(surface->primitive, guess, point)};
    Range waiting[MOST_DEPTH];
    waiting[0] = (Range){0, surface->primitive->index_count / 3, 1, 0};
    for (size_t count = 1, visits = 0;
         count > 0 && visits < MOST_VISITS && nearest.squared_distance > enough * enough; visits++) {
        Range range = waiting[--count];
        if (range.distance >= nearest.squared_distance) continue;
        if (range.end - range.begin <= LEAF_SIZE) {
            for (const Entry *entry = surface->entries + range.begin; entry < surface->entries + range.end;
                 entry++) {
                double distance = to_triangle(surface->primitive, entry->triangle, point);
                if (distance < nearest.squared_distance) nearest = (DioNearest){entry->triangle, distance};
            }
            continue;
        }
        Range halves[] = {half_of(range, 0), half_of(range, 1)};
        for (int i = 0; i < 2; i++) halves[i].distance = to_box(&surface->boxes[halves[i].node], point);
        bool nearer = halves[1].distance < halves[0].distance;
        waiting[count++] = halves[!nearer];
        waiting[count++] = halves[nearer];
    }
    return nearest;
}

DioGap dio_surface_gap(const DioSurface *surface, const DioPrimitive *primitive) {
    enum { FINE_ENOUGH = 3 * 10000 }; /* for edges to be passed over */
    DioGap gap = {0};
    DioNearest last = {0};
    for (size_t i = 0; i < primitive->index_count; i++) {
        DioVec3 points[3] = {dio_corner_of(primitive, i)};
        size_t count = 1;
        if (i % 3 == 0) points[count++] = dio_centre_of(primitive, i / 3);
        if (primitive->index_count < FINE_ENOUGH)
            points[count++] = dio_mix3(points[0], dio_corner_of(primitive, i - i % 3 + (i + 1) % 3), 0.5);
        for (size_t j = 0; j < count; j++) {
            last = dio_surface_nearest(surface, points[j], last.triangle, gap.distance);
            if (last.squared_distance > gap.distance * gap.distance)
                gap = (DioGap){sqrt(last.squared_distance), primitive->indices[i]};
        }
    }
    return gap;
}
