/* Loops: their geometry and its faults, and which parts of their edges can be seen. */
#include "kinds/sector/toml/reader.h"

#include <stdlib.h>
#include <string.h>

static const double SHORTEST_EDGE = 1e-9;

static DioVec2 point_after(const DioLoop *loop, int32_t index) {
    return loop->points[(index + 1) % loop->count];
}

static DioSpan vertex_span(const DioLoop *loop, int32_t index) {
    const DioNode *x = &loop->v->children[(ptrdiff_t)2 * index];
    return (DioSpan){x->span.begin, x[1].span.end};
}

static double signed_area(const DioLoop *loop) {
    double sum = 0;
    for (int32_t i = 0; i < loop->count; i++)
        sum += dio_cross(dio_sub(loop->points[i], loop->points[0]),
                         dio_sub(point_after(loop, i), loop->points[0]));
    return sum / 2;
}

static double perimeter(const DioLoop *loop) {
    double sum = 0;
    for (int32_t i = 0; i < loop->count; i++)
        sum += dio_length(dio_sub(point_after(loop, i), loop->points[i]));
    return sum;
}

static double y_on(DioVec2 a, DioVec2 b, double x) {
    return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

/* The integral of the lesser y of two edges, from `base`, over the x that they share. */
static double area_under_both(DioVec2 a, DioVec2 b, DioVec2 c, DioVec2 d, double base) {
    double left = dio_max(dio_min(a.x, b.x), dio_min(c.x, d.x));
    double right = dio_min(dio_max(a.x, b.x), dio_max(c.x, d.x));
    if (left >= right) return 0;
    double first[2] = {y_on(a, b, left) - base, y_on(a, b, right) - base};
    double second[2] = {y_on(c, d, left) - base, y_on(c, d, right) - base};
    double gap_left = fabs(first[0] - second[0]);
    double gap_right = fabs(first[1] - second[1]);
    bool cross = (first[0] - second[0]) * (first[1] - second[1]) < 0;
    double mean_gap = cross ? (gap_left * gap_left + gap_right * gap_right) / (2 * (gap_left + gap_right))
                            : (gap_left + gap_right) / 2;
    double area = (right - left) * ((first[0] + first[1] + second[0] + second[1]) / 4 - mean_gap / 2);
    return (a.x < b.x) == (c.x < d.x) ? area : -area;
}

/* The area inside both, times both windings. Each loop is a signed sum of the strips under its edges, so
 * there is no special case for edges that touch. */
static double signed_overlap(const DioLoop *a, const DioLoop *b) {
    if (!dio_boxes_touch(dio_box_grown(a->box, -SHORTEST_EDGE), b->box)) return 0;
    double sum = 0;
    for (int32_t i = 0; i < a->count; i++) {
        DioVec2 from = a->points[i];
        DioVec2 to = point_after(a, i);
        if (dio_max(from.x, to.x) <= b->box.min.x || dio_min(from.x, to.x) >= b->box.max.x) continue;
        for (int32_t j = 0; j < b->count; j++)
            sum += area_under_both(from, to, b->points[j], point_after(b, j), a->box.min.y);
    }
    return sum;
}

double dio_shared_area(const DioDraft *a, const DioDraft *b) {
    double sum = 0;
    for (int32_t i = 0; i < a->loop_count; i++)
        for (int32_t j = 0; j < b->loop_count; j++) sum += signed_overlap(&a->loops[i], &b->loops[j]);
    return sum;
}

DioRange dio_run_back(const DioWall *wall, const DioWall *other) {
    DioRange run = {dio_max(dio_dot(wall->direction, dio_sub(other->b, wall->a)), 0),
                    dio_min(dio_dot(wall->direction, dio_sub(other->a, wall->a)), wall->length)};
    bool lies_along =
        run.high - run.low > dio_min(DIO_CONTACT, wall->length / 2) &&
        fabs(dio_wall_side(other, dio_along(wall->a, wall->direction, run.low))) <= DIO_CONTACT &&
        fabs(dio_wall_side(other, dio_along(wall->a, wall->direction, run.high))) <= DIO_CONTACT;
    return lies_along ? run : (DioRange){0};
}

static void enter_loop(DioReader *reader, const DioDraft *draft, const DioLoop *loop) {
    if (loop->fence == DIO_NONE) {
        dio_scope_enter(reader->reporter, "loop", loop->name, (size_t)(loop - draft->loops));
    } else {
        dio_scope_enter(reader->reporter, "fence", NULL, (size_t)loop->fence);
    }
}

void dio_enter_edge(DioReader *reader, const DioWrittenEdge *edge) {
    dio_enter_sector(reader, edge->wall.sector);
    enter_loop(reader, &reader->drafts[edge->wall.sector], edge->loop);
    dio_scope_enter(reader->reporter, "wall", NULL, (size_t)edge->index);
}

void dio_leave_edge(DioReader *reader) {
    for (int i = 0; i < 3; i++) dio_scope_leave(reader->reporter);
}

static void read_points(DioReader *reader, DioLoop *loop) {
    DioReporter *reporter = reader->reporter;
    const DioNode *v = loop->v;
    size_t errors = reporter->error_count;
    if (loop->fence != DIO_NONE) {
        if (v->count != 4)
            dio_error(reporter, "bad-loop", v->span, "a fence's \"v\" is its two ends, 4 numbers, not %u",
                      v->count);
    } else if (v->count % 2) {
        dio_error(reporter, "bad-loop", v->span, "\"v\" has %u numbers, but they come in x,y pairs",
                  v->count);
    } else if (v->count < 6) {
        dio_error(reporter, "bad-loop", v->span, "a loop needs at least 3 vertices, and \"v\" has %u",
                  v->count / 2);
    }
    DioVec2 *points =
        reporter->error_count > errors ? NULL : DIO_NEW(&reader->scratch, DioVec2, v->count / 2);
    if (!points) return;
    int32_t count = (int32_t)v->count / 2;
    for (ptrdiff_t i = 0; i < count; i++) {
        points[i] = (DioVec2){v->children[2 * i].number, v->children[2 * i + 1].number};
        loop->box = dio_box_with(loop->box, points[i]);
    }
    bool sound = true;
    for (int32_t i = 0; i < count; i++) {
        if (dio_length(dio_sub(points[(i + 1) % count], points[i])) >= SHORTEST_EDGE) continue;
        dio_error(reporter, "bad-loop", vertex_span(loop, i + 1 < count ? i + 1 : i),
                  "wall %d has zero length: the vertex %g,%g is repeated", i, points[i].x, points[i].y);
        if (i + 1 == count) dio_set_fix(reporter, "a loop closes by itself; remove its last vertex");
        sound = false;
    }
    if (!sound) return;
    loop->points = points;
    loop->count = count;
    if (loop->walls && loop->walls->count != (uint32_t)count)
        dio_error(reporter, "bad-loop", loop->walls->key_span,
                  "\"v\" has %d vertices but \"walls\" has %u entries; give one for each vertex", count,
                  loop->walls->count);
}

static void add_edges(DioReader *reader, int32_t sector, DioLoop *loop) {
    uint32_t wall_count = loop->walls ? loop->walls->count : 0;
    /* With the wrong number of walls, nobody knows which edge each was meant for. */
    bool matched = loop->points && wall_count == (uint32_t)loop->count;
    reader->drafts[sector].sound &= matched;
    loop->first_edge = (int32_t)reader->edges.count;
    for (int32_t i = 0; i < dio_max_int(loop->count, (int32_t)wall_count); i++) {
        DioWrittenEdge edge = {.wall.sector = sector,
                               .loop = loop,
                               .index = i,
                               .node = (uint32_t)i < wall_count ? &loop->walls->children[i] : NULL};
        if (loop->points && i < loop->count)
            edge.wall = dio_wall_between(loop->points[i], point_after(loop, i), sector);
        reader->scratch.failed |= !DIO_APPEND(reader->edges, edge);
    }
}

void dio_read_loops(DioReader *reader, int32_t sector, const DioSectorRecord *sector_record) {
    DioDraft *draft = &reader->drafts[sector];
    DioValue loops = sector_record->loops;
    int32_t closed = (int32_t)dio_value_count(loops);
    int32_t count = closed + (int32_t)dio_value_count(sector_record->fences);
    DioNames names = {0};
    draft->first_edge = (int32_t)reader->edges.count;
    draft->loops = DIO_NEW(&reader->scratch, DioLoop, count);
    for (int32_t i = 0; draft->loops && i < count; i++) {
        const DioNode *table =
            i < closed ? &loops.node->children[i] : &sector_record->fences.node->children[i - closed];
        const DioNode *name = i < closed ? dio_node_find(table, "name") : NULL;
        DioLoop *loop = &draft->loops[draft->loop_count++];
        DioLoopRecord record;
        *loop = (DioLoop){name ? name->text : NULL, .box = DIO_EMPTY_BOX,
                          .fence = i < closed ? DIO_NONE : i - closed};
        enter_loop(reader, draft, loop);
        draft->sound &= dio_schema_read(i < closed ? &dio_loop_schema : &dio_fence_schema, table, &record,
                                        reader->reporter);
        loop->v = record.v.node;
        loop->walls = record.walls.node;
        if (loop->name && dio_names_find(&names, loop->name) != DIO_NONE) {
            dio_error(reader->reporter, "repeated-name", dio_span_of(table, "name"),
                      "the sector already has a loop \"%s\"", loop->name);
            draft->sound = false;
        } else if (loop->name) {
            reader->scratch.failed |= !dio_names_set(&names, loop->name, 0);
            if (strcmp(loop->name, "border") == 0) draft->border = loop;
        }
        if (loop->v) read_points(reader, loop);
        add_edges(reader, sector, loop);
        dio_scope_leave(reader->reporter);
    }
    dio_names_release(&names);
    draft->edge_count = (int32_t)reader->edges.count - draft->first_edge;
    draft->sound &= draft->border != NULL;
    if (loops.node && !draft->border)
        dio_error(reader->reporter, "bad-loop",
                  closed ? dio_span_of(loops.node->children, "name") : loops.node->span,
                  "there is no loop named \"border\", which is the sector's outline");
}

static DioBox box_of(const DioWall *wall) {
    return wall->length > 0 ? dio_box_grown(dio_box_with((DioBox){wall->a, wall->a}, wall->b), DIO_CONTACT)
                            : DIO_EMPTY_BOX;
}

static bool straddles(const DioWall *wall, const DioWall *other) {
    double a = dio_wall_side(wall, other->a);
    double b = dio_wall_side(wall, other->b);
    return dio_min(a, b) < -DIO_CONTACT && dio_max(a, b) > DIO_CONTACT;
}

/* Whether any edge of the loop crosses an earlier one of the sector. Reports the first. */
static bool check_crossings(DioReader *reader, const DioDraft *draft, const DioLoop *loop) {
    for (int32_t i = loop->first_edge; i < loop->first_edge + loop->count; i++) {
        const DioWrittenEdge *edge = &reader->edges.items[i];
        DioBoxQuery query = {.tree = &reader->edge_tree, .box = box_of(&edge->wall)};
        for (int32_t j = 0; dio_box_query_next(&query, &j);) {
            const DioWrittenEdge *other = &reader->edges.items[j];
            if (j >= i || j < draft->first_edge || !straddles(&edge->wall, &other->wall) ||
                !straddles(&other->wall, &edge->wall))
                continue;
            dio_error(reader->reporter, "bad-loop", vertex_span(loop, edge->index),
                      "wall %d crosses wall %d of ", edge->index, other->index);
            if (other->loop == loop)
                dio_add_to_message(reader->reporter, "the same loop");
            else if (other->loop->fence != DIO_NONE)
                dio_add_to_message(reader->reporter, "fence %d", other->loop->fence);
            else
                dio_add_to_message(reader->reporter, "loop \"%s\"",
                                   other->loop->name ? other->loop->name : "");
            return false;
        }
    }
    return true;
}

static bool check_winding(DioReader *reader, const DioDraft *draft, const DioLoop *loop) {
    double area = signed_area(loop);
    /* A loop that winds once everywhere overlaps itself by just its area; this finds crossings at vertices.
     */
    if (signed_overlap(loop, loop) - fabs(area) > DIO_CONTACT * perimeter(loop)) {
        dio_error(reader->reporter, "bad-loop", loop->v->span, "the loop crosses itself at a vertex");
    } else if (fabs(area) <= SHORTEST_EDGE * perimeter(loop)) {
        dio_error(reader->reporter, "bad-loop", loop->v->span, "the loop has zero area");
    } else if (draft->border && (area > 0) != (loop == draft->border)) {
        dio_error(reader->reporter, "wrong-winding", loop->v->span, "%s, seen with y downwards: reverse it",
                  area > 0 ? "a hole must run anticlockwise" : "the border must run clockwise");
        for (int32_t i = 0; loop->count <= 16 && i < loop->count; i++) {
            DioVec2 point = loop->points[(loop->count - i) % loop->count];
            dio_set_fix(reader->reporter, "%s%.10g,%.10g%s", i ? ", " : "v = [", point.x, point.y,
                        i + 1 < loop->count ? "" : "], with the walls in reverse order");
        }
    } else {
        return true;
    }
    return false;
}

static bool check_hole(DioReader *reader, const DioDraft *draft, const DioLoop *hole) {
    double slack = dio_min(DIO_CONTACT * perimeter(hole), -signed_area(hole) / 2);
    if (signed_overlap(draft->border, hole) - signed_area(hole) > slack) {
        dio_error(reader->reporter, "bad-loop", hole->v->span, "the hole lies outside the border");
        return false;
    }
    for (const DioLoop *other = draft->loops; other < hole; other++) {
        if (other == draft->border || signed_overlap(other, hole) <= slack) continue;
        dio_error(reader->reporter, "bad-loop", hole->v->span, "the hole overlaps the hole \"%s\"",
                  other->name);
        return false;
    }
    return true;
}

static void check_loops(DioReader *reader, DioDraft *draft) {
    for (const DioLoop *loop = draft->loops; loop < draft->loops + draft->loop_count; loop++) {
        if (!loop->points) continue;
        enter_loop(reader, draft, loop);
        draft->sound &= check_crossings(reader, draft, loop) &&
                        (loop->fence != DIO_NONE || check_winding(reader, draft, loop));
        draft->area += signed_area(loop);
        dio_scope_leave(reader->reporter);
    }
    bool loops_sound = draft->sound;
    for (const DioLoop *loop = draft->loops; loops_sound && loop < draft->loops + draft->loop_count; loop++) {
        enter_loop(reader, draft, loop);
        if (loop != draft->border && loop->fence == DIO_NONE) draft->sound &= check_hole(reader, draft, loop);
        dio_scope_leave(reader->reporter);
    }
}

/* A stretch of an edge that another loop lies against, and the two vertices that bound it. */
typedef struct Hidden {
    DioRange run;
    DioVec2 from, to;
} Hidden;

static int compare_hidden(const void *first, const void *second) {
    double a = ((const Hidden *)first)->run.low;
    double b = ((const Hidden *)second)->run.low;
    return (a > b) - (a < b);
}

static void add_part(DioReader *reader, DioWrittenEdge *edge, DioVec2 from, DioVec2 to, double start) {
    DioWall part = dio_wall_between(from, to, edge->wall.sector);
    part.start = start;
    reader->scratch.failed |= !DIO_APPEND(reader->walls, part);
    edge->part_count++;
}

/* Where a hole touches the border or another hole, the sector has no width, and neither edge can be seen. */
static void add_visible_parts(DioReader *reader, const DioDraft *draft, DioWrittenEdge *edge) {
    DIO_LIST(Hidden) hidden = {0};
    DioBoxQuery query = {.tree = &reader->edge_tree, .box = box_of(&edge->wall)};
    for (int32_t j = 0; draft->loop_count > 1 && dio_box_query_next(&query, &j);) {
        const DioWrittenEdge *other = &reader->edges.items[j];
        if (other->wall.sector != edge->wall.sector || other->loop == edge->loop) continue;
        DioRange run = dio_run_back(&edge->wall, &other->wall);
        if (run.low < run.high)
            reader->scratch.failed |= !DIO_APPEND(hidden, (Hidden){run, other->wall.b, other->wall.a});
    }
    if (hidden.count) qsort(hidden.items, hidden.count, sizeof(Hidden), compare_hidden);
    DioVec2 from = edge->wall.a;
    double start = 0;
    for (size_t i = 0; i < hidden.count; i++) {
        if (hidden.items[i].run.low > start + DIO_CONTACT)
            add_part(reader, edge, from, hidden.items[i].from, start);
        if (hidden.items[i].run.high > start) from = hidden.items[i].to;
        start = dio_max(start, hidden.items[i].run.high);
    }
    if (hidden.count == 0 || edge->wall.length > start + DIO_CONTACT)
        add_part(reader, edge, from, edge->wall.b, start);
    free(hidden.items);
}

void dio_check_shapes(DioReader *reader) {
    DioLevel *level = reader->level;
    DioBox *boxes = DIO_NEW(&reader->scratch, DioBox, reader->edges.count);
    if (!boxes) return;
    for (size_t i = 0; i < reader->edges.count; i++) boxes[i] = box_of(&reader->edges.items[i].wall);
    reader->scratch.failed |=
        !dio_box_tree_build(&reader->edge_tree, &reader->scratch, boxes, (int32_t)reader->edges.count);
    for (int32_t i = 0; i < level->sector_count && !dio_reader_failed(reader); i++) {
        DioDraft *draft = &reader->drafts[i];
        dio_enter_sector(reader, i);
        if (!draft->irregular) check_loops(reader, draft);
        dio_scope_leave(reader->reporter);
        level->sectors[i].first_wall = (int32_t)reader->walls.count;
        for (int32_t j = draft->first_edge; j < draft->first_edge + draft->edge_count; j++) {
            DioWrittenEdge *edge = &reader->edges.items[j];
            edge->first_part = (int32_t)reader->walls.count;
            if (edge->wall.length > 0) add_visible_parts(reader, draft, edge);
        }
        level->sectors[i].wall_count = (int32_t)reader->walls.count - level->sectors[i].first_wall;
    }
    level->walls = dio_reader_failed(reader) ? NULL : DIO_NEW(reader->arena, DioWall, reader->walls.count);
    if (!level->walls) return;
    level->wall_count = (int32_t)reader->walls.count;
    if (level->wall_count) memcpy(level->walls, reader->walls.items, reader->walls.count * sizeof(DioWall));
    reader->scratch.failed |= !dio_level_index(level, reader->arena);
}
