/* A line sweeps towards +y and stops at each point. Each stretch of it that is inside has a front: the chain
 * of points behind which all is filled. A new point joins a front and cuts off every triangle that it sees.
 */
#include "base/triangulate.h"

#include <stdlib.h>
#include <string.h>

#define NO_LINK UINT32_MAX
enum { MOST_LINKS_A_POINT = 16 }; /* only a scribble needs more, and is left unfinished */

typedef struct DioSweepStop {
    DioVec2 at;
    uint32_t point;
} Stop;

typedef struct DioSweepLink {
    uint32_t point, beside[2]; /* towards -x and +x, as for every pair here */
} Link;

typedef struct Front {
    uint32_t ends[2], newest;
} Front;

typedef struct DioSweepEdge {
    DioVec2 low, high;
    Front front; /* of the stretch after it, which is inside if the edge's index is even */
} Edge;

static int order_of(DioVec2 a, DioVec2 b) {
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static int compare_stops(const void *a, const void *b) {
    const Stop *first = a;
    const Stop *second = b;
    int order = order_of(first->at, second->at);
    return order ? order : (first->point > second->point) - (first->point < second->point);
}

static int compare_starts(const void *a, const void *b) {
    const Edge *first = a;
    const Edge *second = b;
    int order = order_of(first->low, second->low);
    return order ? order : order_of(first->high, second->high);
}

/* Negative where the point is on the edge's +x side. */
static double side_of(const Edge *edge, DioVec2 at) {
    return dio_cross(dio_sub(edge->high, edge->low), dio_sub(at, edge->low));
}

static uint32_t add_link(DioTriangulator *work, uint32_t point) {
    work->links.items[work->links.count] = (Link){point, {NO_LINK, NO_LINK}};
    return (uint32_t)work->links.count++;
}

static void extend(DioTriangulator *work, Front *front, int side, uint32_t point) {
    const DioOutlinePoint *points = work->outline.items;
    Link *links = work->links.items;
    uint32_t end = front->ends[side];
    for (; end != front->ends[!side]; end = links[end].beside[!side]) {
        uint32_t inner = links[links[end].beside[!side]].point;
        const uint32_t corners[] = {side ? inner : point, links[end].point, side ? point : inner};
        DioVec2 first = points[corners[0]].at;
        if (dio_cross(dio_sub(points[corners[1]].at, first), dio_sub(points[corners[2]].at, first)) <= 0)
            break;
        for (int i = 0; i < 3; i++) work->corners.items[work->corners.count++] = corners[i];
    }
    uint32_t added = add_link(work, point);
    links[added].beside[!side] = end;
    links[end].beside[side] = front->ends[side] = front->newest = added;
}

/* Cuts a front at its newest point, and gives the part towards +x. */
static Front split(DioTriangulator *work, Front *front) {
    Link *links = work->links.items;
    uint32_t copy = add_link(work, links[front->newest].point);
    Front rest = {{copy, copy}, copy};
    if (front->newest != front->ends[1]) {
        links[copy].beside[1] = links[front->newest].beside[1];
        links[links[copy].beside[1]].beside[0] = copy;
        rest.ends[1] = front->ends[1];
    }
    front->ends[1] = front->newest;
    return rest;
}

/* Both have just been extended to the same point. */
static void join(DioTriangulator *work, Front *front, Front rest) {
    Link *links = work->links.items;
    uint32_t after = links[rest.ends[0]].beside[1];
    links[front->ends[1]].beside[1] = after;
    links[after].beside[0] = front->ends[1];
    front->ends[1] = rest.ends[1];
}

typedef struct Range {
    size_t first, end;
} Range;

/* The crossed edges that end at a point or pass through it, or else the gap that it lies in. */
static Range find_edges_at(const DioTriangulator *work, DioVec2 at) {
    Range found = {0, 0};
    size_t before = 0;
    for (size_t i = 0; i < work->crossed.count; i++) {
        const Edge *edge = &work->crossed.items[i];
        double side = order_of(edge->high, at) ? side_of(edge, at) : 0;
        before += side < 0;
        if (side == 0) found = (Range){found.end ? found.first : i, i + 1};
    }
    return found.end ? found : (Range){before, before};
}

/* Replaces the edges that reach a point with those that leave it, in order, and gives where those are. */
static Range replace_edges(DioTriangulator *work, Range old, DioVec2 at, size_t *unstarted) {
    Edge *crossed = work->crossed.items;
    size_t kept = old.first;
    for (size_t i = old.first; i < old.end; i++)
        if (order_of(crossed[i].high, at)) crossed[kept++] = (Edge){at, crossed[i].high};
    const Edge *starting = &work->edges.items[*unstarted];
    size_t count = 0;
    while (*unstarted + count < work->edges.count && !order_of(starting[count].low, at)) count++;
    *unstarted += count;
    memmove(&crossed[kept + count], &crossed[old.end], (work->crossed.count - old.end) * sizeof(Edge));
    memcpy(&crossed[kept], starting, count * sizeof(Edge));
    work->crossed.count += kept + count - old.end;
    for (size_t i = old.first + 1; i < kept + count; i++) {
        Edge edge = crossed[i];
        size_t to = i;
        for (; to > old.first && side_of(&crossed[to - 1], edge.high) > 0; to--)
            crossed[to] = crossed[to - 1];
        crossed[to] = edge;
    }
    return (Range){old.first, kept + count};
}

static void visit(DioTriangulator *work, Stop stop, size_t *unstarted) {
    Edge *crossed = work->crossed.items;
    Range old = find_edges_at(work, stop.at);
    bool inside_before = old.first % 2;
    bool inside_after = old.end % 2;
    Front after = {0};
    if (inside_after)
        after =
            old.first == old.end ? split(work, &crossed[old.first - 1].front) : crossed[old.end - 1].front;
    for (size_t i = old.first - inside_before; i + 1 < old.end + (old.first == old.end); i += 2)
        extend(work, &crossed[i].front, 1, stop.point);
    if (inside_after) extend(work, &after, 0, stop.point);

    Range new = replace_edges(work, old, stop.at, unstarted);
    for (size_t i = new.first + inside_before; i + 1 < new.end; i += 2) {
        uint32_t link = add_link(work, stop.point);
        crossed[i].front = (Front){{link, link}, link};
    }
    if (inside_after && new.first == new.end) join(work, &crossed[new.first - 1].front, after);
    if (inside_after && new.first != new.end) crossed[new.end - 1].front = after;
}

/* A stop adds at most a link for each edge there, and each link is cut off once, with a triangle. */
static bool make_room(DioTriangulator *work) {
    size_t links = work->links.count + work->crossed.count + work->edges.count + 3;
    return DIO_RESERVE(work->links, links) && DIO_RESERVE(work->corners, 3 * links);
}

bool dio_triangulate(DioTriangulator *work) {
    size_t count = work->outline.count;
    work->corners.count = work->edges.count = work->crossed.count = work->links.count = 0;
    if (count < 3) return true;
    if (!DIO_RESERVE(work->stops, count) || !DIO_RESERVE(work->edges, count) ||
        !DIO_RESERVE(work->crossed, count))
        return false;
    Stop *stops = work->stops.items;
    for (uint32_t i = 0; i < count; i++) {
        DioVec2 from = work->outline.items[i].at;
        DioVec2 to = work->outline.items[work->outline.items[i].next].at;
        int order = order_of(from, to);
        stops[i] = (Stop){from, i};
        if (order) work->edges.items[work->edges.count++] = order < 0 ? (Edge){from, to} : (Edge){to, from};
    }
    qsort(stops, count, sizeof *stops, compare_stops);
    qsort(work->edges.items, work->edges.count, sizeof(Edge), compare_starts);
    size_t unstarted = 0;
    for (size_t i = 0; i < count && work->links.count < MOST_LINKS_A_POINT * count; i++) {
        if (!make_room(work)) return false;
        if (i == 0 || order_of(stops[i - 1].at, stops[i].at)) visit(work, stops[i], &unstarted);
    }
    return true;
}

void dio_triangulator_release(DioTriangulator *work) {
    free(work->outline.items);
    free(work->corners.items);
    free(work->stops.items);
    free(work->edges.items);
    free(work->crossed.items);
    free(work->links.items);
    *work = (DioTriangulator){0};
}
