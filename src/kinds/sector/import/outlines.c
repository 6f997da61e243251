/* Chains sides into closed outlines, in three rounds: within each sector; then what is left, across sectors,
 * which mends a side that names the wrong one; then within each sector again, with its gaps bridged. */
#include "kinds/sector/import/rooms.h"

#include <stdlib.h>

/* How many sides at a vertex, or gaps in a sector, are weighed for a choice. A real map has fewer. */
enum { MOST_CHOICES = 256 };

/* One end of a side. Sorted, those at one vertex of one group stand together. */
typedef struct End {
    int32_t group, side;
    DioVec2 at;
} End;

typedef struct Vertex {
    size_t unused; /* the sides that leave it are from here on, for as long as they match */
    int32_t step;  /* where on the path it is, from 1; 0 if it is not */
} Vertex;

typedef DIO_LIST(int32_t) Numbers;

typedef struct Tracer {
    DioRooms *rooms;
    bool by_sector;
    End *starts;
    size_t count;
    Vertex *vertices; /* each at the index of its first start */
    Numbers path, path_vertices, left_over;
} Tracer;

static int compare_places(const End *a, const End *b) {
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    if (a->at.x != b->at.x) return a->at.x < b->at.x ? -1 : 1;
    return (a->at.y > b->at.y) - (a->at.y < b->at.y);
}

static int compare_ends(const void *first, const void *second) {
    int order = compare_places(first, second);
    return order ? order : ((const End *)first)->side - ((const End *)second)->side;
}

static End *sorted_ends(DioRooms *rooms, const Numbers *sides, bool by_sector, bool starts) {
    End *ends = DIO_NEW(rooms->arena, End, sides->count);
    for (size_t i = 0; ends && i < sides->count; i++) {
        const DioSide *side = &rooms->sides.items[sides->items[i]];
        ends[i] = (End){by_sector ? side->sector : 0, sides->items[i], starts ? side->a : side->b};
    }
    if (ends) qsort(ends, sides->count, sizeof *ends, compare_ends);
    return ends;
}

/* DIO_NONE if no side starts there. */
static int32_t vertex_at(const Tracer *tracer, const End *place) {
    size_t low = 0;
    for (size_t high = tracer->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_places(&tracer->starts[middle], place) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < tracer->count && compare_places(&tracer->starts[low], place) == 0 ? (int32_t)low : DIO_NONE;
}

/* From -2 for straight back, through 0 for straight on, to nearly 2 for the sharpest turn to the right. */
static double turn_between(const DioSide *from, const DioSide *to) {
    DioVec2 in = dio_sub(from->b, from->a);
    DioVec2 out = dio_sub(to->b, to->a);
    double bend = 1 - dio_dot(in, out) / (fabs(dio_dot(in, out)) + fabs(dio_cross(in, out)));
    return dio_cross(in, out) > 0 ? bend : -bend;
}

/* Takes the unused side that turns most to the right, which keeps to one face. DIO_NONE if there is none. */
static int32_t leave(Tracer *tracer, int32_t vertex, const DioSide *arrival) {
    const DioSide *sides = tracer->rooms->sides.items;
    End *first = &tracer->starts[tracer->vertices[vertex].unused];
    End *best = NULL;
    for (End *start = first; start < tracer->starts + tracer->count && start < first + MOST_CHOICES &&
                             compare_places(start, &tracer->starts[vertex]) == 0;
         start++)
        if (!best || (arrival &&
                      turn_between(arrival, &sides[start->side]) > turn_between(arrival, &sides[best->side])))
            best = start;
    if (!best) return DIO_NONE;
    int32_t side = best->side;
    best->side = first->side;
    tracer->vertices[vertex].unused++;
    return side;
}

/* The sector of more than half of its length, if there is one. */
static int32_t main_sector(const DioRooms *rooms, const DioOutline *outline) {
    int32_t leader = DIO_NONE;
    double lead = 0;
    for (int32_t i = 0; i < outline->count; i++) {
        const DioSide *side = dio_outline_side(rooms, outline, i);
        lead += dio_length(dio_sub(side->b, side->a)) * (side->sector == leader ? 1 : -1);
        if (lead < 0) leader = side->sector;
        lead = fabs(lead);
    }
    return leader;
}

/* It starts with its earliest side, as the file had it. */
static void add_outline(DioRooms *rooms, const int32_t *sides, int32_t count) {
    int32_t start = 0;
    for (int32_t i = 1; i < count; i++)
        if (sides[i] < sides[start]) start = i;
    DioOutline outline = {(int32_t)rooms->order.count, count, .room = DIO_NONE, .next = DIO_NONE,
                          .box = DIO_EMPTY_BOX};
    rooms->arena->failed |= !DIO_RESERVE(rooms->order, rooms->order.count + (size_t)count);
    if (rooms->arena->failed) return;
    DioVec2 origin = rooms->sides.items[sides[start]].a;
    for (int32_t i = 0; i < count; i++) {
        const DioSide *side = &rooms->sides.items[sides[(start + i) % count]];
        rooms->order.items[rooms->order.count++] = sides[(start + i) % count];
        outline.area += dio_cross(dio_sub(side->a, origin), dio_sub(side->b, origin)) / 2;
        outline.box = dio_box_with(outline.box, side->a);
    }
    outline.sector = main_sector(rooms, &outline);
    rooms->arena->failed |= !DIO_APPEND(rooms->outlines, outline);
}

static void shorten_path(Tracer *tracer, size_t count) {
    for (size_t i = count + 1; i < tracer->path_vertices.count; i++)
        tracer->vertices[tracer->path_vertices.items[i]].step = 0;
    tracer->path.count = count;
    tracer->path_vertices.count = count + 1;
}

/* Walks until no side leaves the vertex. Coming back to the path closes an outline; a dead end is given up.
 */
static void walk_from(Tracer *tracer, int32_t origin) {
    DioRooms *rooms = tracer->rooms;
    Numbers *path = &tracer->path;
    tracer->path_vertices.items[0] = origin;
    tracer->path_vertices.count = 1;
    tracer->vertices[origin].step = 1;
    while (!rooms->arena->failed) {
        const DioSide *arrival = path->count ? &rooms->sides.items[path->items[path->count - 1]] : NULL;
        int32_t taken = leave(tracer, tracer->path_vertices.items[path->count], arrival);
        if (taken == DIO_NONE && !arrival) break;
        if (taken == DIO_NONE) {
            tracer->left_over.items[tracer->left_over.count++] = path->items[path->count - 1];
            shorten_path(tracer, path->count - 1);
            continue;
        }
        const DioSide *side = &rooms->sides.items[taken];
        int32_t reached = vertex_at(tracer, &(End){tracer->by_sector ? side->sector : 0, .at = side->b});
        if (reached == DIO_NONE) {
            tracer->left_over.items[tracer->left_over.count++] = taken;
            continue;
        }
        path->items[path->count++] = taken;
        int32_t step = tracer->vertices[reached].step;
        if (step > 0) {
            add_outline(rooms, path->items + step - 1, (int32_t)path->count - step + 1);
            shorten_path(tracer, (size_t)step - 1);
        } else {
            tracer->path_vertices.items[tracer->path_vertices.count++] = reached;
            tracer->vertices[reached].step = (int32_t)tracer->path_vertices.count;
        }
    }
    tracer->vertices[origin].step = 0;
}

/* Leaves in `sides` those that are in no outline. */
static void trace(DioRooms *rooms, Numbers *sides, bool by_sector) {
    Tracer tracer = {rooms,
                     by_sector,
                     sorted_ends(rooms, sides, by_sector, true),
                     sides->count,
                     DIO_NEW(rooms->arena, Vertex, sides->count),
                     .path.items = DIO_NEW(rooms->arena, int32_t, sides->count),
                     .path_vertices.items = DIO_NEW(rooms->arena, int32_t, sides->count + 1),
                     .left_over.items = sides->items};
    for (size_t i = 0; !rooms->arena->failed && i < tracer.count; i++) tracer.vertices[i].unused = i;
    for (size_t i = 0; tracer.starts && !rooms->arena->failed && i < tracer.count; i++)
        if (i == 0 || compare_places(&tracer.starts[i - 1], &tracer.starts[i]) != 0)
            walk_from(&tracer, (int32_t)i);
    sides->count = tracer.left_over.count;
}

/* Removes the ends and starts that meet each other, and returns how many of each are left. */
static size_t keep_loose(End *ends, End *starts, size_t count) {
    size_t loose_ends = 0;
    size_t loose_starts = 0;
    for (size_t end = 0, start = 0; end < count || start < count;) {
        int order = end == count ? 1 : start == count ? -1 : compare_places(&ends[end], &starts[start]);
        if (order < 0) ends[loose_ends++] = ends[end];
        if (order > 0) starts[loose_starts++] = starts[start];
        end += order <= 0;
        start += order >= 0;
    }
    return loose_ends;
}

/* Joins each loose end to the nearest loose start of its sector, of which there are as many. */
static void bridge_gaps(DioRooms *rooms, Numbers *sides) {
    End *ends = sorted_ends(rooms, sides, true, false);
    End *starts = sorted_ends(rooms, sides, true, true);
    size_t count = ends && starts ? keep_loose(ends, starts, sides->count) : 0;
    for (size_t i = 0; i < count && !rooms->arena->failed; i++) {
        size_t nearest = i;
        for (size_t j = i + 1; j < count && j < i + MOST_CHOICES && starts[j].group == ends[i].group; j++)
            if (dio_length(dio_sub(starts[j].at, ends[i].at)) <
                dio_length(dio_sub(starts[nearest].at, ends[i].at)))
                nearest = j;
        DioSide bridge = {ends[i].at,
                          starts[nearest].at,
                          ends[i].group,
                          DIO_NONE,
                          rooms->sides.items[ends[i].side].record,
                          .invented = true};
        starts[nearest] = starts[i];
        rooms->arena->failed |=
            !DIO_APPEND(*sides, (int32_t)rooms->sides.count) || !DIO_APPEND(rooms->sides, bridge);
    }
}

void dio_trace_outlines(DioRooms *rooms) {
    Numbers sides = {0};
    for (int32_t i = 0; (size_t)i < rooms->sides.count; i++) {
        const DioSide *side = &rooms->sides.items[i];
        const DioSide *back = side->opposite == DIO_NONE ? NULL : &rooms->sides.items[side->opposite];
        bool two_faced = back && back->sector == side->sector && back->opposite == i &&
                         back->a.x == side->b.x && back->a.y == side->b.y && back->b.x == side->a.x &&
                         back->b.y == side->a.y;
        if (!two_faced) rooms->arena->failed |= !DIO_APPEND(sides, i);
        if (two_faced && i < side->opposite) add_outline(rooms, (int32_t[]){i, side->opposite}, 2);
    }
    trace(rooms, &sides, true);
    for (size_t i = 0; i < sides.count; i++)
        rooms->faults[rooms->sides.items[sides.items[i]].sector] |= DIO_SECTOR_UNCLOSED;
    trace(rooms, &sides, false);
    bridge_gaps(rooms, &sides);
    trace(rooms, &sides, true);
    free(sides.items);
}
