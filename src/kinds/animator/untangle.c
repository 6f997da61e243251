/* Moving states about a grid until few arrows cross, run close together or lack room for their labels. */
#include "base/random.h"
#include "kinds/animator/graph.h"
#include "world/draw_list.h"

#include <string.h>

enum { MOST_NODES = 24, MOST_LINKS = 48, COLUMNS = 5, ROWS = 5, TRIES = 6000, ROUNDS = 3 };

/* The arrows between two states, whichever way they go. */
typedef struct Link {
    size_t ends[2];
    double label_width;
} Link;

typedef struct Tangle {
    DioVec2 centres[COLUMNS * ROWS]; /* of each node, and then of each free cell */
    Link links[MOST_LINKS];
    size_t node_count, link_count, cell_count;
    DioVec2 node_size;
    DioBox area;
} Tangle;

static bool add_link(Tangle *tangle, size_t from, size_t to, const DioArrow *arrow) {
    Link link = {{from < to ? from : to, from < to ? to : from},
                 dio_min((double)strlen(arrow->label), 30) * dio_text_advance(DIO_LABEL_SIZE)};
    for (Link *known = tangle->links; known < tangle->links + tangle->link_count; known++) {
        if (known->ends[0] != link.ends[0] || known->ends[1] != link.ends[1]) continue;
        known->label_width = dio_max(known->label_width, link.label_width) + 40;
        return true;
    }
    if (tangle->link_count == MOST_LINKS) return false;
    tangle->links[tangle->link_count++] = link;
    return true;
}

static double cost_of_link(const Tangle *tangle, const Link *link) {
    DioVec2 start = tangle->centres[link->ends[0]];
    DioVec2 way = dio_sub(tangle->centres[link->ends[1]], start);
    double length = dio_length(way);
    double cramped =
        dio_min(tangle->node_size.x + link->label_width + 50 - fabs(way.x), 2 * (130 - fabs(way.y)));
    double cost = length / 12 + dio_max(cramped, 0) / 2;
    for (size_t i = 0; i < tangle->node_count; i++) {
        DioVec2 offset = dio_sub(tangle->centres[i], start);
        double along = dio_dot(offset, way) / (length * length);
        double reach = (fabs(way.y) * (tangle->node_size.x + link->label_width / 2) +
                        fabs(way.x) * tangle->node_size.y) /
                           2 +
                       20 * length;
        if (i != link->ends[0] && i != link->ends[1] && along > 0 && along < 1 &&
            fabs(dio_cross(way, offset)) < reach)
            cost += 120;
    }
    return cost;
}

static bool straddles(const Tangle *tangle, const Link *line, const Link *link) {
    DioVec2 start = tangle->centres[line->ends[0]];
    DioVec2 way = dio_sub(tangle->centres[line->ends[1]], start);
    return dio_cross(way, dio_sub(tangle->centres[link->ends[0]], start)) *
               dio_cross(way, dio_sub(tangle->centres[link->ends[1]], start)) <
           0;
}

static double cost_of_pair(const Tangle *tangle, const Link *a, const Link *b) {
    for (int i = 0; i < 4; i++) {
        if (a->ends[i / 2] != b->ends[i % 2]) continue;
        DioVec2 hub = tangle->centres[a->ends[i / 2]];
        DioVec2 first = dio_sub(tangle->centres[a->ends[1 - i / 2]], hub);
        DioVec2 second = dio_sub(tangle->centres[b->ends[1 - i % 2]], hub);
        return 400 *
               dio_max(dio_dot(first, second) / sqrt(dio_dot(first, first) * dio_dot(second, second)) - 0.8,
                       0);
    }
    return 80 * (straddles(tangle, a, b) && straddles(tangle, b, a));
}

static double cost_of(const Tangle *tangle) {
    double cost = (tangle->centres[0].x - tangle->area.min.x) / 60; /* the start is best on the left */
    for (const Link *link = tangle->links; link < tangle->links + tangle->link_count; link++) {
        cost += cost_of_link(tangle, link);
        for (const Link *other = tangle->links; other < link; other++)
            cost += cost_of_pair(tangle, link, other);
    }
    return cost;
}

static void swap(Tangle *tangle, size_t a, size_t b) {
    DioVec2 kept = tangle->centres[a];
    tangle->centres[a] = tangle->centres[b];
    tangle->centres[b] = kept;
}

/* Takes any swap that is not much worse, and allows less as it goes on. */
static double anneal(Tangle *tangle, DioRandom *random) {
    double cost = cost_of(tangle);
    size_t tries =
        tangle->link_count < 12 ? TRIES * tangle->link_count / 12 : TRIES * 12 / tangle->link_count;
    for (size_t left = tries; left > 0; left--) {
        size_t node = dio_random_bits(random) % tangle->node_count;
        size_t cell = dio_random_bits(random) % tangle->cell_count;
        swap(tangle, node, cell);
        double tried = cost_of(tangle);
        if (tried < cost + dio_random_between(random, 0, 90) * (double)left / (double)tries) {
            cost = tried;
        } else {
            swap(tangle, node, cell);
        }
    }
    return cost;
}

/* Spreads the nodes over the area, up to half as far again. */
static void settle(DioGraph *graph, const Tangle *tangle) {
    DioBox used = DIO_EMPTY_BOX;
    for (size_t i = 0; i < tangle->node_count; i++) used = dio_box_with(used, tangle->centres[i]);
    DioVec2 room = dio_sub(tangle->area.max, tangle->area.min);
    DioVec2 stretch = {dio_min(room.x / dio_max(used.max.x - used.min.x, 1), 1.5),
                       dio_min(room.y / dio_max(used.max.y - used.min.y, 1), 1.5)};
    for (size_t i = 0; i < tangle->node_count; i++) {
        DioVec2 offset = dio_sub(tangle->centres[i], dio_box_centre(used));
        DioVec2 centre =
            dio_add(dio_box_centre(tangle->area), (DioVec2){offset.x * stretch.x, offset.y * stretch.y});
        graph->nodes[i].box =
            (DioBox){dio_along(centre, tangle->node_size, -0.5), dio_along(centre, tangle->node_size, 0.5)};
    }
}

void dio_graph_untangle(DioGraph *graph, DioBox area) {
    Tangle tangle = {.node_count = graph->node_count,
                     .node_size = dio_sub(graph->nodes[0].box.max, graph->nodes[0].box.min)};
    DioVec2 margin = {tangle.node_size.x / 2 + 16, tangle.node_size.y + 12};
    tangle.area = (DioBox){dio_add(area.min, margin), dio_sub(area.max, margin)};
    DioVec2 room = dio_sub(tangle.area.max, tangle.area.min);
    int32_t columns = dio_min_int((int32_t)(room.x / (tangle.node_size.x + 30)) + 1, COLUMNS);
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < columns; column++)
            tangle.centres[tangle.cell_count++] = dio_add(
                tangle.area.min, (DioVec2){room.x * column / (columns - 1), room.y * row / (ROWS - 1)});
    if (graph->node_count > MOST_NODES || graph->node_count > tangle.cell_count) return;
    for (const DioArrow *arrow = graph->arrows; arrow < graph->arrows + graph->arrow_count; arrow++)
        if (arrow->from != arrow->to && !add_link(&tangle, (size_t)(arrow->from - graph->nodes),
                                                  (size_t)(arrow->to - graph->nodes), arrow))
            return;
    DioRandom random = {0};
    double least = HUGE_VAL;
    for (int round = 0; round < ROUNDS && tangle.link_count > 0; round++) {
        double cost = anneal(&tangle, &random);
        if (cost < least) settle(graph, &tangle);
        least = dio_min(cost, least);
    }
}
