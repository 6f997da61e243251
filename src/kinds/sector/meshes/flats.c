/* Floors and ceilings. One that is sky, or a portal to another storey, is left open. */
#include "kinds/sector/meshes/rooms.h"

#include <stdlib.h>

enum { MOST_TRIED = 256 }; /* of the loose starts, for each loose end */

typedef struct DioWallEnd {
    DioVec2 at;
    uint32_t point;
} End;

static int compare_places(const End *a, const End *b) {
    return a->at.x != b->at.x ? (a->at.x > b->at.x) - (a->at.x < b->at.x)
                              : (a->at.y > b->at.y) - (a->at.y < b->at.y);
}

static int compare_ends(const void *a, const void *b) {
    int order = compare_places(a, b);
    return order ? order : ((const End *)a)->point > ((const End *)b)->point ? 1 : -1;
}

/* Joins the ends and the starts that are at one place, and moves the others to the front. Gives their count.
 */
static size_t join_equal(DioOutlinePoint *points, End *starts, End *ends, size_t count) {
    qsort(starts, count, sizeof *starts, compare_ends);
    qsort(ends, count, sizeof *ends, compare_ends);
    size_t loose_starts = 0;
    size_t loose_ends = 0;
    for (size_t start = 0, end = 0; start < count || end < count;) {
        int order = start == count ? 1 : end == count ? -1 : compare_places(&starts[start], &ends[end]);
        if (order == 0) points[ends[end++].point].next = starts[start++].point;
        if (order < 0) starts[loose_starts++] = starts[start++];
        if (order > 0) ends[loose_ends++] = ends[end++];
    }
    return loose_ends;
}

/* Where a hole touches the border, the walls that are left may miss each other by a hair. */
static void join_nearest(DioOutlinePoint *points, End *starts, const End *ends, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t best = i;
        for (size_t j = i + 1; j < count && j < i + MOST_TRIED; j++)
            if (dio_length(dio_sub(starts[j].at, ends[i].at)) <
                dio_length(dio_sub(starts[best].at, ends[i].at)))
                best = j;
        points[ends[i].point].next = starts[best].point;
        starts[best] = starts[i];
    }
}

/* A sector's walls come in no order. False when out of memory. */
static bool trace_outline(DioRoomMeshes *rooms, const DioSector *sector) {
    DioTriangulator *work = &rooms->triangulator;
    size_t count = (size_t)sector->wall_count;
    if (!DIO_RESERVE(work->outline, 2 * count + 1) || !DIO_RESERVE(rooms->starts, count + 1) ||
        !DIO_RESERVE(rooms->ends, count + 1))
        return false;
    DioOutlinePoint *points = work->outline.items;
    const DioWall *wall = dio_walls_begin(rooms->maker->level, sector);
    work->outline.count = 0;
    for (size_t i = 0; i < count; i++, wall++) {
        uint32_t first = (uint32_t)work->outline.count;
        points[work->outline.count++] = (DioOutlinePoint){wall->a, first + 1};
        points[work->outline.count++] = (DioOutlinePoint){wall->b};
        rooms->starts.items[i] = (End){wall->a, first};
        rooms->ends.items[i] = (End){wall->b, first + 1};
    }
    join_nearest(points, rooms->starts.items, rooms->ends.items,
                 join_equal(points, rooms->starts.items, rooms->ends.items, count));
    return true;
}

/* `up` is 1 for a floor and -1 for a ceiling. */
static void add_flat(DioRoomMeshes *rooms, const DioSector *sector, const DioFlat *flat, double up) {
    if (flat->beyond || flat->material.sky || !flat->material.texture) return;
    DioMeshMaker *maker = rooms->maker;
    const DioTriangulator *work = &rooms->triangulator;
    uint32_t material = dio_room_material(
        rooms, dio_coat_of(maker, flat->material.texture, false, dio_mesh_glow(maker, sector, flat->shade)));
    DioVec2 gradient = dio_scale(flat->gradient, maker->level->pixel_aspect);
    DioVec3 normal = dio_unit3((DioVec3){-up * gradient.x, up, -up * gradient.y});
    DioVec2 repeats = dio_whole_repeats(dio_flat_place(flat, sector->box.min));
    for (size_t i = 0; i < work->corners.count; i += 3) {
        DioVertex corners[3];
        for (size_t j = 0; j < 3; j++) {
            DioVec2 at = work->outline.items[work->corners.items[i + (up > 0 ? 2 - j : j)]].at;
            corners[j] = dio_vertex_of(dio_mesh_point(maker->level, at, dio_flat_height(flat, at)), normal,
                                       dio_sub(dio_flat_place(flat, at), repeats));
        }
        dio_model_builder_add_triangle(&rooms->builder, material, corners);
    }
}

void dio_mesh_flats(DioRoomMeshes *rooms, const DioSector *sector) {
    rooms->builder.failed |= !trace_outline(rooms, sector) || !dio_triangulate(&rooms->triangulator);
    if (rooms->builder.failed) return;
    add_flat(rooms, sector, &sector->floor, 1);
    add_flat(rooms, sector, &sector->ceiling, -1);
}

double dio_mesh_area(const DioLevel *level, const DioSector *sector) {
    double twice = 0;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        twice += dio_cross(wall->a, wall->b);
    return fabs(twice) / 2;
}
