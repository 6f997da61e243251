/* Paths for a graph's arrows and places for their labels. Each tries a few, and takes the least cluttered. */
#include "kinds/animator/graph.h"
#include "world/draw_list.h"

#include <string.h>

enum { LAST_POINT = DIO_ARROW_POINTS - 1, GAP = 3 };

typedef struct Curve {
    DioVec2 start, pulls[2], end;
} Curve;

static DioVec2 point_on(const Curve *curve, double along) {
    double rest = 1 - along;
    DioVec2 point = dio_along(dio_scale(curve->start, rest * rest * rest), curve->end, along * along * along);
    return dio_along(dio_along(point, curve->pulls[0], 3 * rest * rest * along), curve->pulls[1],
                     3 * rest * along * along);
}

/* How far along the curve it leaves a box, going from one of its ends to its middle. */
static double edge_of(const Curve *curve, DioBox box, double inside) {
    double outside = 0.5;
    for (int i = 0; i < 14; i++) {
        double middle = (inside + outside) / 2;
        *(dio_box_holds(dio_box_grown(box, GAP), point_on(curve, middle)) ? &inside : &outside) = middle;
    }
    return outside;
}

/* An arrow and its reverse keep to opposite sides, like traffic. */
static void trace(DioArrow *arrow, double bend) {
    DioVec2 start = dio_box_centre(arrow->from->box);
    DioVec2 end = dio_box_centre(arrow->to->box);
    Curve curve = {
        start, {{start.x - 60, start.y - 62 - bend / 4}, {start.x + 60, start.y - 62 - bend / 4}}, end};
    if (arrow->from != arrow->to) {
        DioVec2 way = dio_sub(end, start);
        DioVec2 side = dio_scale(dio_right_of(way), 1 / dio_length(way));
        double lane = dio_clamp(bend, -6, 6);
        curve = (Curve){dio_along(start, side, lane),
                        {dio_along(dio_along(start, way, 0.3), side, bend),
                         dio_along(dio_along(start, way, 0.7), side, bend)},
                        dio_along(end, side, lane)};
    }
    double first = edge_of(&curve, arrow->from->box, 0);
    double last = edge_of(&curve, arrow->to->box, 1);
    for (int i = 0; i <= LAST_POINT; i++)
        arrow->points[i] = point_on(&curve, first + (last - first) * i / LAST_POINT);
}

/* It turns early and then runs level, which leaves a line of its own for a long label. */
static void trace_rib(DioArrow *arrow) {
    enum { TURN = 10 };
    DioVec2 start = {arrow->from->box.max.x + GAP, dio_box_centre(arrow->from->box).y};
    DioVec2 end = {arrow->to->box.min.x - GAP, dio_box_centre(arrow->to->box).y};
    Curve curve = {start, {{start.x + 45, start.y}, {start.x + 15, end.y}}, {start.x + 70, end.y}};
    for (int i = 0; i <= TURN; i++) arrow->points[i] = point_on(&curve, (double)i / TURN);
    for (int i = TURN; i <= LAST_POINT; i++)
        arrow->points[i] =
            dio_along(curve.end, dio_sub(end, curve.end), (double)(i - TURN) / (LAST_POINT - TURN));
}

static double clutter_of_path(const DioGraph *graph, const DioArrow *arrow, DioBox area) {
    double clutter = 0;
    for (int i = 0; i <= LAST_POINT; i++) {
        clutter += 40 * !dio_box_holds(area, arrow->points[i]);
        for (const DioGraphNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++)
            clutter += 30 * (node != arrow->from && node != arrow->to &&
                             dio_box_holds(dio_box_grown(node->box, 10), arrow->points[i]));
    }
    for (const DioArrow *other = graph->arrows; other < arrow; other++)
        clutter +=
            10 *
            dio_max(22 - dio_length(dio_sub(other->points[LAST_POINT / 2], arrow->points[LAST_POINT / 2])),
                    0);
    return clutter;
}

static void route(const DioGraph *graph, DioArrow *arrow, DioBox area) {
    static const double bends[] = {0, 20, -20, 50, -50, 90, -90, 140, -140, 200, -200};
    if (graph->is_fan) {
        trace_rib(arrow);
        return;
    }
    bool two_way = false;
    for (size_t i = 0; i < graph->arrow_count; i++)
        two_way |= graph->arrows[i].from == arrow->to && graph->arrows[i].to == arrow->from;
    double best = 0;
    double least = HUGE_VAL;
    for (size_t i = two_way; i < DIO_COUNT(bends); i++) {
        trace(arrow, bends[i]);
        double clutter = clutter_of_path(graph, arrow, area) + fabs(bends[i]) / 4;
        if (clutter < least) best = bends[i];
        least = dio_min(clutter, least);
    }
    trace(arrow, best);
}

static double overlap(DioBox a, DioBox b) {
    return dio_max(dio_min(a.max.x, b.max.x) - dio_max(a.min.x, b.min.x), 0) *
           dio_max(dio_min(a.max.y, b.max.y) - dio_max(a.min.y, b.min.y), 0);
}

/* The area of a label that would cover states or earlier labels, or stick out. */
static double covered(const DioGraph *graph, const DioArrow *arrow, DioBox box, DioBox area) {
    double total = overlap(box, box) - overlap(box, area);
    for (size_t i = 0; i < graph->node_count; i++)
        total += overlap(box, dio_box_grown(graph->nodes[i].box, 12));
    for (const DioArrow *other = graph->arrows; other < arrow; other++)
        if (!other->crowded && other->label[0]) total += overlap(box, dio_box_grown(other->label_box, 2));
    return total;
}

static double arrows_under(const DioGraph *graph, const DioArrow *arrow, DioBox box) {
    double count = 0;
    for (const DioArrow *other = graph->arrows; other < graph->arrows + graph->arrow_count; other++)
        for (int i = 0; other != arrow && i <= LAST_POINT; i++)
            count += dio_box_holds(dio_box_grown(box, 4), other->points[i]);
    return count;
}

/* A label lies on its arrow, by its middle or by one end. Returns the least clutter so far. */
static double try_label(const DioGraph *graph, DioArrow *arrow, DioBox area, double characters,
                        double penalty, double least) {
    DioVec2 half = {characters * dio_text_advance(DIO_LABEL_SIZE) / 2 + 5, DIO_LABEL_SIZE / 2.0 + 2};
    for (int point = graph->is_fan ? LAST_POINT / 2 : 3; point <= LAST_POINT - 3; point++)
        for (int side = -1; side <= 1; side++) {
            double clutter =
                penalty + fabs(point - LAST_POINT * (graph->is_fan ? 0.7 : 0.5)) + 4 * side * side;
            if (clutter >= least) continue;
            DioVec2 centre = {arrow->points[point].x + side * dio_max(half.x - 14, 0),
                              arrow->points[point].y};
            DioBox box = {dio_sub(centre, half), dio_add(centre, half)};
            double hidden = covered(graph, arrow, box, area);
            clutter += hidden * 10;
            if (clutter >= least || (clutter += arrows_under(graph, arrow, box) * 6) >= least) continue;
            least = clutter;
            arrow->label_box = box;
            arrow->crowded = hidden > 100;
        }
    return least;
}

static void place_label(const DioGraph *graph, DioArrow *arrow, DioBox area) {
    static const double widths[] = {80, 44, 26, 14}; /* in characters; a longer label is cut */
    double length = (double)dio_utf8_length(arrow->label, arrow->label + strlen(arrow->label));
    double least = HUGE_VAL;
    for (size_t i = 0; i < DIO_COUNT(widths); i++) {
        double shown = dio_min(length, widths[i]);
        if (i == 0 || shown < length)
            least = try_label(graph, arrow, area, shown, 200 * (1 - shown / length), least);
    }
}

void dio_graph_route(DioGraph *graph, DioBox area) {
    for (size_t i = 0; i < graph->arrow_count; i++) route(graph, &graph->arrows[i], area);
    for (size_t i = 0; i < graph->arrow_count; i++)
        if (graph->arrows[i].label[0]) place_label(graph, &graph->arrows[i], area);
}
