/* Checks that each visible portal meets the sector it names. */
#include "kinds/sector/toml/reader.h"

static const double NEAR_MISS = 0.1;

/* How much of a wall the next sector's edges run along. */
typedef struct Meeting {
    double touching, leading_back;
    double longest;
} Meeting;

static bool leads_to(const DioWall *wall, int32_t sector) {
    for (int32_t i = 0; i < wall->band_count; i++)
        if (wall->bands[i].next == sector) return true;
    return false;
}

static DioBoxQuery edges_near(const DioReader *reader, const DioWall *wall) {
    return (DioBoxQuery){.tree = &reader->edge_tree,
                         .box = dio_box_with((DioBox){wall->a, wall->a}, wall->b)};
}

static void meet_next(const DioReader *reader, const DioWall *part, DioBand *band, Meeting *meeting) {
    DioBoxQuery query = edges_near(reader, part);
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        const DioWall *other = &reader->edges.items[i].wall;
        if (other->sector != band->next) continue;
        DioRange run = dio_run_back(part, other);
        double length = run.high - run.low;
        meeting->touching += length;
        if (leads_to(other, part->sector)) meeting->leading_back += length;
        if (length <= meeting->longest) continue;
        meeting->longest = length;
        band->far_start = part->start + dio_dot(part->direction, dio_sub(other->a, part->a));
    }
}

/* How far the nearest edge of a sector that runs back along the wall is from lying on it. */
static double nearest_miss(const DioReader *reader, const DioWall *wall, int32_t sector) {
    const DioDraft *draft = &reader->drafts[sector];
    double nearest = HUGE_VAL;
    for (int32_t i = draft->first_edge; i < draft->first_edge + draft->edge_count; i++) {
        const DioWall *other = &reader->edges.items[i].wall;
        const DioWall *shorter = other->length < wall->length ? other : wall;
        const DioWall *longer = other->length < wall->length ? wall : other;
        double miss = dio_max(dio_wall_distance(longer, shorter->a), dio_wall_distance(longer, shorter->b));
        if (dio_dot(wall->direction, other->direction) < -0.9 && miss > DIO_CONTACT)
            nearest = dio_min(nearest, miss);
    }
    return nearest;
}

static void explain_mismatch(DioReader *reader, const DioWall *wall, int32_t named) {
    const char *name = reader->level->sectors[named].name;
    double miss = nearest_miss(reader, wall, named);
    if (miss < NEAR_MISS) {
        dio_add_to_message(reader->reporter, "; it misses by %.2g", miss);
        dio_set_fix(reader->reporter, "move a vertex of one or the other: edges must meet within %g",
                    DIO_CONTACT);
        return;
    }
    DioBoxQuery query = edges_near(reader, wall);
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        const DioWrittenEdge *other = &reader->edges.items[i];
        DioRange run = dio_run_back(wall, &other->wall);
        if (other->wall.sector == named || other->part_count == 0 ||
            run.high - run.low < wall->length - DIO_CONTACT)
            continue;
        dio_did_you_mean(reader->reporter, reader->level->sectors[other->wall.sector].name);
        return;
    }
    DioVec2 just_inside = dio_along(dio_along(wall->a, wall->direction, wall->length / 2),
                                    dio_right_of(wall->direction), NEAR_MISS);
    if (dio_sector_contains(reader->level, named, just_inside)) {
        dio_set_fix(reader->reporter,
                    "this sector lies inside \"%s\": give that a hole, with these vertices in reverse", name);
    } else {
        dio_set_fix(reader->reporter, "give \"%s\" an edge from %g,%g to %g,%g", name, wall->b.x, wall->b.y,
                    wall->a.x, wall->a.y);
    }
}

/* How far a flat is from its `z` at one end of a wall. A wedge may hide a step, but makes none. */
static double rise_at(const DioFlat *flat, const DioWall *wall, DioVec2 end, double up) {
    if (flat->tilted) return dio_flat_height(flat, end) - flat->z;
    return up * dio_max(dio_min(up * (dio_flat_height(flat, wall->a) - flat->z),
                                up * (dio_flat_height(flat, wall->b) - flat->z)),
                        0);
}

/* The band's heights with its sector's door open or lift down. */
static DioRange band_heights(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 end) {
    const DioSector *own = &level->sectors[wall->sector];
    return (DioRange){
        dio_max(dio_flat_travel(level, own, &own->floor).low + rise_at(&own->floor, wall, end, 1),
                dio_band_bottom(wall, band)),
        dio_min(dio_flat_travel(level, own, &own->ceiling).high + rise_at(&own->ceiling, wall, end, -1),
                band->top)};
}

static DioRange step_travel(const DioLevel *level, const DioSector *sector, const DioFlat *flat, DioVec2 at) {
    DioRange travel = dio_flat_travel(level, sector, flat);
    double rise = dio_step_height(flat, at) - flat->z;
    return (DioRange){travel.low + rise, travel.high + rise};
}

static void check_step(DioReader *reader, const DioNode *table, const char *key, double height,
                       const DioMaterial *step) {
    if (step->texture || height <= 2 * DIO_CONTACT) return;
    dio_error(reader->reporter, "missing-texture", table->span,
              "the %s step, %g high, is visible but has no texture", key, height);
    dio_set_fix(reader->reporter,
                step->sky ? "add %s, with the same value as the sky's texture" : "add %s = \"NAME\"", key);
}

static void check_steps(DioReader *reader, const DioWall *wall, const DioBand *band, const DioNode *table) {
    const DioLevel *level = reader->level;
    const DioSector *next = &level->sectors[band->next];
    double lower = 0;
    double upper = 0;
    for (int i = 0; i < 2; i++) {
        DioVec2 end = i ? wall->b : wall->a;
        DioRange heights = band_heights(level, wall, band, end);
        lower = dio_max(lower, dio_min(step_travel(level, next, &next->floor, end).high, heights.high) -
                                   heights.low);
        upper = dio_max(upper, heights.high -
                                   dio_max(step_travel(level, next, &next->ceiling, end).low, heights.low));
    }
    if (!band->bare_lower) check_step(reader, table, "lower", lower, &band->lower);
    if (!band->bare_upper) check_step(reader, table, "upper", upper, &band->upper);
}

static void check_opening(DioReader *reader, const DioWall *wall, const DioBand *band, const DioNode *table,
                          bool leads_back) {
    const DioLevel *level = reader->level;
    const DioSector *next = &level->sectors[band->next];
    DioVec2 middle = dio_along(wall->a, wall->direction, wall->length / 2);
    DioRange heights = band_heights(level, wall, band, middle);
    DioRange floor = step_travel(level, next, &next->floor, middle);
    DioRange ceiling = step_travel(level, next, &next->ceiling, middle);
    bool ever_open = dio_max(heights.low, floor.low) < dio_min(heights.high, ceiling.high);
    if (!leads_back && ever_open && !reader->links_broken)
        dio_warning(reader->reporter, "one-way-portal", dio_span_of(table, "next"),
                    "sector \"%s\" has no portal back along this edge", next->name);
    bool misses = ceiling.high <= heights.low || floor.low >= heights.high;
    if (wall->band_count > 1 && heights.low < heights.high && floor.low < ceiling.high && misses)
        dio_warning(reader->reporter, "band-misses", dio_span_of(table, "next"),
                    "the band, from z = %g to %g, misses sector \"%s\", which runs from %g to %g",
                    heights.low, heights.high, next->name, floor.low, ceiling.high);
}

static void check_portal(DioReader *reader, const DioWrittenEdge *edge, DioBand *band, const DioNode *table,
                         bool first_pass) {
    const DioWall *wall = &edge->wall;
    const char *name = reader->level->sectors[band->next].name;
    Meeting meeting = {0};
    double visible = 0;
    for (int32_t i = edge->first_part; i < edge->first_part + edge->part_count; i++) {
        meet_next(reader, &reader->level->walls[i], band, &meeting);
        visible += reader->level->walls[i].length;
    }
    double enough = dio_max(visible - 2 * DIO_CONTACT, visible / 2);
    if (meeting.touching < enough) {
        if (first_pass &&
            dio_error(reader->reporter, "portal-mismatch", dio_span_of(table, "next"),
                      "the edge from %g,%g to %g,%g is not%s on the boundary of sector \"%s\"", wall->a.x,
                      wall->a.y, wall->b.x, wall->b.y, meeting.touching > 0 ? " wholly" : "", name))
            explain_mismatch(reader, wall, band->next);
        reader->links_broken = true;
        return;
    }
    if (first_pass || (edge->faulty && wall->band_count > 1)) return; /* its bands' heights are in doubt */
    check_steps(reader, wall, band, table);
    check_opening(reader, wall, band, table, meeting.leading_back >= enough);
}

static void check_all(DioReader *reader, bool first_pass) {
    for (size_t i = 0; i < reader->edges.count; i++) {
        const DioWrittenEdge *edge = &reader->edges.items[i];
        if (edge->part_count == 0 || !reader->drafts[edge->wall.sector].sound) continue;
        const DioNode *stack = dio_node_find(edge->node, "walls");
        dio_enter_edge(reader, edge);
        for (int32_t j = 0; j < edge->wall.band_count; j++) {
            DioBand *band = &edge->wall.bands[j];
            if (band->next == DIO_NONE || !reader->drafts[band->next].sound) continue;
            if (stack) dio_scope_enter(reader->reporter, "subwall", NULL, (size_t)j);
            check_portal(reader, edge, band, stack ? &stack->children[j] : edge->node, first_pass);
            if (stack) dio_scope_leave(reader->reporter);
        }
        dio_leave_edge(reader);
    }
}

/* Misplaced portals are found first, as each would also make its partner look one-way. */
void dio_check_portals(DioReader *reader) {
    check_all(reader, true);
    check_all(reader, false);
}

/* Besides bare steps, this serves for what rounding or a negative slope lays open. */
void dio_cover_steps(DioReader *reader) {
    const DioLevel *level = reader->level;
    for (const DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++) {
            if (band->next == DIO_NONE) continue;
            if (!band->lower.texture) band->lower = level->sectors[band->next].floor.material;
            if (!band->upper.texture) band->upper = level->sectors[band->next].ceiling.material;
            /* Beside a flat portal, only a script can make a step. */
            if (!band->lower.texture) band->lower = level->sectors[wall->sector].floor.material;
            if (!band->upper.texture) band->upper = level->sectors[wall->sector].ceiling.material;
        }
}
