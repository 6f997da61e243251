#include "kinds/sector/beams.h"

#include <stdlib.h>

static const double SAME_ROW = 1e-6; /* lines this close are one line, so no sliver is followed */
static const double IN_FRONT = 1e-12;
enum { SPARE_BEAMS = 4096 };

/* A wall that faces the eye, as seen. */
typedef struct DioEdge {
    int32_t x0, x1;
    const DioWall *wall; /* NULL stands for the horizon, where a sector has no wall */
    DioLine nearness;
} DioEdge;

typedef struct DioProjected {
    uint64_t aim;
    int32_t edge_count; /* its edges are stored where its walls are in the level */
} DioProjected;

/* Work that waits. It is a list and not recursion, so no level can overflow the call stack. */
typedef struct DioBeam {
    DioWindow window;
    DioLine past;        /* the nearness of what it came through; only what lies beyond counts */
    const DioFlat *flat; /* if set, it crosses this flat portal */
    const DioWall *wall; /* else if set, it meets this stack at `index` or a lower band */
    int32_t index;       /* else it enters this sector */
    int32_t crossings;
} DioBeam;

/* What the steps that are not parts do with a window. */
enum { MEET_WALL = DIO_PART_ROOM + 1, MEET_BAND, MEET_LOWER_BANDS, ENTER_MEMBER, TRY_FARTHER };

/* Takes what lies above or below a line. The last cut of a list has no line, and takes what is left. */
typedef struct Cut {
    int step;
    bool takes_above;
    DioLine line;
} Cut;

typedef struct Meeting {
    DioBeams *beams;
    const DioBeam *beam;
    DioHit hit;
} Meeting;

static void carve(Meeting *meeting, DioWindow window, const Cut *cut, const Cut *last);

bool dio_beams_reserve(DioBeams *beams, const DioLevel *level) {
    size_t walls = (size_t)level->wall_count + 1;
    if (!DIO_RESERVE(beams->projected, (size_t)level->sector_count)) return false;
    while (beams->projected.count < (size_t)level->sector_count)
        beams->projected.items[beams->projected.count++] = (DioProjected){0};
    return DIO_RESERVE(beams->edges, walls) && DIO_RESERVE(beams->candidates, walls) &&
           DIO_RESERVE(beams->waiting, walls + SPARE_BEAMS);
}

void dio_beams_aim(DioBeams *beams, const DioLevel *level, const DioView *view) {
    beams->level = level;
    beams->view = *view;
    beams->aim++;
}

void dio_beams_release(DioBeams *beams) {
    free(beams->projected.items);
    free(beams->edges.items);
    free(beams->candidates.items);
    free(beams->waiting.items);
    *beams = (DioBeams){0};
}

/* The first column at or to the right of a point, or DIO_NONE if the point is behind the eye. */
static int32_t column_of(const DioView *view, DioVec2 point) {
    DioVec2 offset = dio_sub(point, view->eye.at);
    double depth = dio_dot(view->forward, offset);
    if (depth <= IN_FRONT) return DIO_NONE;
    return dio_ceil_within(view->centre_x + view->focal_x * dio_cross(view->forward, offset) / depth, 0,
                           view->columns);
}

static int32_t project_sector(DioBeams *beams, const DioSector *sector) {
    const DioView *view = &beams->view;
    DioEdge *edges = beams->edges.items + sector->first_wall;
    int32_t count = 0;
    for (int32_t i = 0; i < sector->wall_count; i++) {
        const DioWall *wall = &beams->level->walls[sector->first_wall + i];
        double distance = dio_wall_side(wall, view->eye.at);
        if (distance <= IN_FRONT) continue;
        int32_t x0 = column_of(view, wall->a);
        int32_t x1 = column_of(view, wall->b);
        if (x0 == x1) continue;
        DioVec2 outwards = dio_scale(dio_right_of(wall->direction), -1 / distance);
        edges[count] = (DioEdge){dio_max_int(x0, 0), x1 == DIO_NONE ? view->columns : x1, wall,
                                 dio_view_dot_ray(view, outwards)};
        count += edges[count].x0 < edges[count].x1;
    }
    return count;
}

/* The first column past the point where a difference, `left` at x0 and `right` at x1 - 1, changes sign. */
static int32_t column_after_zero(double left, double right, int32_t x0, int32_t x1) {
    return dio_ceil_within(x0 + left / (left - right) * (x1 - 1 - x0), x0 + 1, x1 - 1);
}

/* Adds the sector's edges, or the parts of them, that lie within the beam and beyond its entry. */
static void add_candidates(DioBeams *beams, int32_t sector_index, const DioBeam *beam) {
    const DioSector *sector = &beams->level->sectors[sector_index];
    DioProjected *projected = &beams->projected.items[sector_index];
    if (projected->aim != beams->aim) *projected = (DioProjected){beams->aim, project_sector(beams, sector)};
    const DioEdge *edges = beams->edges.items + sector->first_wall;
    for (int32_t i = 0; i < projected->edge_count; i++) {
        int32_t x0 = dio_max_int(edges[i].x0, beam->window.x0);
        int32_t x1 = dio_min_int(edges[i].x1, beam->window.x1);
        if (x0 >= x1) continue;
        double left = dio_line_at(beam->past, x0) - dio_line_at(edges[i].nearness, x0);
        double right = dio_line_at(beam->past, x1 - 1) - dio_line_at(edges[i].nearness, x1 - 1);
        if (left <= 0 && right <= 0) continue;
        if (left <= 0) x0 = column_after_zero(left, right, x0, x1);
        if (right <= 0) x1 = column_after_zero(left, right, x0, x1);
        beams->candidates.items[beams->candidates.count++] =
            (DioEdge){x0, x1, edges[i].wall, edges[i].nearness};
    }
}

/* The nearest candidate at column x, for as long as it stays nearest. Edges do not cross, so another can
 * take over only where it begins. */
static DioEdge nearest_run(const DioBeams *beams, int32_t x, int32_t end) {
    const DioEdge *first = beams->candidates.items;
    const DioEdge *stop = first + beams->candidates.count;
    DioEdge run = {.x1 = end};
    for (const DioEdge *edge = first; edge < stop; edge++)
        if (edge->x0 <= x && x < edge->x1 &&
            (!run.wall || dio_line_at(edge->nearness, x) > dio_line_at(run.nearness, x)))
            run = *edge;
    for (const DioEdge *edge = first; edge < stop; edge++)
        if (edge->x0 > x && edge->x0 < run.x1 &&
            dio_line_at(edge->nearness, edge->x0) > dio_line_at(run.nearness, edge->x0))
            run.x1 = edge->x0;
    run.x0 = x;
    return run;
}

static DioLine row_of_height(const Meeting *meeting, double z) {
    return dio_view_row(&meeting->beams->view, meeting->hit.nearness, z);
}

static DioLine row_of_flat(const Meeting *meeting, const DioFlat *flat) {
    if (!flat->sloped) return row_of_height(meeting, flat->z);
    const DioView *view = &meeting->beams->view;
    DioLine row = row_of_height(meeting, dio_flat_height(flat, view->eye.at));
    DioLine climb = dio_view_dot_ray(view, dio_scale(flat->gradient, view->focal_y));
    return (DioLine){row.at_zero - climb.at_zero, row.slope - climb.slope};
}

static DioLine row_of_step(const Meeting *meeting, const DioFlat *flat) {
    return flat->tilted ? row_of_flat(meeting, flat) : row_of_height(meeting, flat->z);
}

static bool tell(Meeting *meeting, DioPart part, const DioWindow *window) {
    meeting->hit.part = part;
    return meeting->beams->sink(meeting->beams->context, &meeting->hit, window);
}

static bool same_line(DioLine a, DioLine b) {
    return a.at_zero == b.at_zero && a.slope == b.slope;
}

static bool continues(const DioBeam *left, const DioBeam *right) {
    return left->window.x1 == right->window.x0 && left->index == right->index && left->flat == right->flat &&
           left->wall == right->wall && same_line(left->past, right->past) &&
           same_line(left->window.top, right->window.top) &&
           same_line(left->window.bottom, right->window.bottom);
}

static void postpone(Meeting *meeting, DioBeam beam) {
    DioBeams *beams = meeting->beams;
    size_t count = beams->waiting.count;
    beam.crossings = meeting->beam->crossings + !beam.wall;
    /* A straight ray meets each wall and flat at most once. */
    bool circling = beam.crossings > beams->level->wall_count + beams->level->sector_count;
    if (count > 0 && continues(&beams->waiting.items[count - 1], &beam)) {
        beams->waiting.items[count - 1].window.x1 = beam.window.x1;
    } else if (circling || count >= (size_t)beams->level->wall_count + SPARE_BEAMS) {
        tell(meeting, DIO_PART_NOTHING, &beam.window);
    } else {
        beams->waiting.items[beams->waiting.count++] = beam;
    }
}

static void meet_band(Meeting *meeting, const DioWindow *window) {
    if (meeting->hit.band->next == DIO_NONE) {
        tell(meeting, DIO_PART_UPPER, window);
        return;
    }
    const DioSector *own = &meeting->beams->level->sectors[meeting->hit.sector];
    const DioSector *next = &meeting->beams->level->sectors[meeting->hit.band->next];
    Cut cuts[5];
    Cut *cut = cuts;
    bool closed_above = !meeting->hit.band->open_sky;
    if (next->floor.z > own->floor.z || own->floor.sloped || next->floor.tilted)
        *cut++ = (Cut){DIO_PART_LOWER, false, row_of_step(meeting, &next->floor)};
    if (closed_above && (next->ceiling.z < own->ceiling.z || own->ceiling.sloped || next->ceiling.tilted))
        *cut++ = (Cut){DIO_PART_UPPER, true, row_of_step(meeting, &next->ceiling)};
    if (next->floor.sloped && !next->floor.tilted)
        *cut++ = (Cut){DIO_PART_FLOOR_SIDE, false, row_of_flat(meeting, &next->floor)};
    if (closed_above && next->ceiling.sloped && !next->ceiling.tilted)
        *cut++ = (Cut){DIO_PART_CEILING_SIDE, true, row_of_flat(meeting, &next->ceiling)};
    cut->step = DIO_PART_OPENING;
    carve(meeting, *window, cuts, cut);
}

static void meet_bands(Meeting *meeting, const DioWindow *window, int32_t highest) {
    const DioBand *band = meeting->hit.band = &meeting->hit.wall->bands[highest];
    if (highest == 0) {
        meet_band(meeting, window);
        return;
    }
    const Cut cuts[] = {{MEET_LOWER_BANDS, false, row_of_height(meeting, band[-1].top)}, {.step = MEET_BAND}};
    carve(meeting, *window, cuts, cuts + 1);
}

/* Divides a window among the sector's ceiling, its floor and the edge by which the beam would leave. */
static void leave_sector(Meeting *meeting, const DioWindow *window) {
    const DioSector *sector = &meeting->beams->level->sectors[meeting->hit.sector];
    DioSpot eye = meeting->beams->view.eye;
    Cut cuts[3];
    Cut *cut = cuts;
    if (meeting->hit.wall && meeting->hit.wall->bands->open_sky) {
        if (eye.z < sector->skyline)
            *cut++ = (Cut){DIO_PART_CEILING, true, row_of_height(meeting, sector->skyline)};
    } else if (sector->ceiling.material.sky || eye.z < dio_flat_height(&sector->ceiling, eye.at)) {
        *cut++ = (Cut){DIO_PART_CEILING, true, row_of_flat(meeting, &sector->ceiling)};
    }
    if (eye.z > dio_flat_height(&sector->floor, eye.at))
        *cut++ = (Cut){DIO_PART_FLOOR, false, row_of_flat(meeting, &sector->floor)};
    cut->step = meeting->hit.wall ? MEET_WALL : DIO_PART_NOTHING;
    carve(meeting, *window, cuts, cut);
}

static void take_step(Meeting *meeting, int step, const DioWindow *window) {
    const DioHit *hit = &meeting->hit;
    const DioSector *sector = &meeting->beams->level->sectors[hit->sector];
    const DioFlat *flat = step == DIO_PART_FLOOR ? &sector->floor : &sector->ceiling;
    switch (step) {
    case DIO_PART_FLOOR:
    case DIO_PART_CEILING:
        if (!flat->beyond) break;
        postpone(meeting, (DioBeam){*window, meeting->beam->past, .flat = flat});
        return;
    case DIO_PART_OPENING:
        if (tell(meeting, DIO_PART_OPENING, window))
            postpone(meeting, (DioBeam){*window, hit->nearness, .index = hit->band->next});
        return;
    case MEET_WALL: meet_bands(meeting, window, hit->wall->band_count - 1); return;
    case MEET_BAND: meet_band(meeting, window); return;
    case MEET_LOWER_BANDS:
        postpone(meeting, (DioBeam){*window, hit->nearness, .wall = hit->wall,
                                    .index = (int32_t)(hit->band - hit->wall->bands) - 1});
        return;
    case ENTER_MEMBER:
        tell(meeting, DIO_PART_ROOM, window);
        leave_sector(meeting, window);
        return;
    case TRY_FARTHER:
        postpone(meeting, (DioBeam){*window, hit->nearness, .flat = meeting->beam->flat});
        return;
    default: break;
    }
    tell(meeting, (DioPart)step, window);
}

/* Whether `lower` stays at or below `upper` throughout the window. If they cross, gives the column. */
static bool stays_below(DioLine lower, DioLine upper, const DioWindow *window, int32_t *crossing) {
    double left = dio_line_at(lower, window->x0) - dio_line_at(upper, window->x0);
    double right = dio_line_at(lower, window->x1 - 1) - dio_line_at(upper, window->x1 - 1);
    if (dio_min(left, right) >= -SAME_ROW) return true;
    if (dio_max(left, right) > SAME_ROW) *crossing = column_after_zero(left, right, window->x0, window->x1);
    return false;
}

static void carve(Meeting *meeting, DioWindow window, const Cut *cut, const Cut *last) {
    while (cut < last) {
        int32_t crossing = DIO_NONE;
        bool all_below = stays_below(window.top, cut->line, &window, &crossing);
        bool all_above = !all_below && stays_below(cut->line, window.bottom, &window, &crossing);
        DioWindow piece = window;
        if (all_above || all_below) {
            if (all_above == cut->takes_above) break;
            cut++;
        } else if (crossing != DIO_NONE) {
            piece.x1 = window.x0 = crossing;
            carve(meeting, piece, cut, last);
        } else {
            *(cut->takes_above ? &piece.bottom : &piece.top) = cut->line;
            *(cut->takes_above ? &window.top : &window.bottom) = cut->line;
            take_step(meeting, cut++->step, &piece);
        }
    }
    take_step(meeting, cut->step, &window);
}

/* The members of a flat portal tile it, so the first edge past a point belongs to the member that holds the
 * point. Rows that cross the flat before that edge enter its sector; the others try the next edge. */
static void cross_flat(Meeting *meeting, const DioWindow *window) {
    const DioFlat *flat = meeting->beam->flat;
    DioSpot eye = meeting->beams->view.eye;
    bool looking_up = eye.z < dio_flat_height(flat, eye.at);
    const Cut cuts[] = {{ENTER_MEMBER, looking_up, row_of_flat(meeting, flat)},
                        {.step = meeting->hit.wall ? TRY_FARTHER : DIO_PART_NOTHING}};
    carve(meeting, *window, cuts, cuts + 1);
}

static void follow(DioBeams *beams, const DioBeam *beam) {
    Meeting meeting = {.beams = beams, .beam = beam};
    if (beam->wall) {
        meeting.hit = (DioHit){.sector = beam->wall->sector, .wall = beam->wall, .nearness = beam->past};
        meet_bands(&meeting, &beam->window, beam->index);
        return;
    }
    const int32_t *sectors = beam->flat ? beam->flat->beyond : &beam->index;
    beams->candidates.count = 0;
    for (int32_t i = 0; i < (beam->flat ? beam->flat->beyond_count : 1); i++)
        add_candidates(beams, sectors[i], beam);
    meeting.hit.sector = sectors[0];
    if (!beam->flat) tell(&meeting, DIO_PART_ROOM, &beam->window);
    for (DioWindow window = beam->window; window.x0 < beam->window.x1; window.x0 = window.x1) {
        DioEdge run = nearest_run(beams, window.x0, beam->window.x1);
        window.x1 = run.x1;
        meeting.hit = (DioHit){
            .sector = run.wall ? run.wall->sector : sectors[0], .wall = run.wall, .nearness = run.nearness};
        if (beam->flat) {
            cross_flat(&meeting, &window);
        } else {
            leave_sector(&meeting, &window);
        }
    }
}

void dio_beams_trace(DioBeams *beams, DioWindow window, DioBeamSink *sink, void *context) {
    beams->sink = sink;
    beams->context = context;
    beams->waiting.items[0] = (DioBeam){window, .past = {1e300, 0}, .index = beams->view.eye.sector};
    for (beams->waiting.count = 1; beams->waiting.count > 0;) {
        DioBeam beam = beams->waiting.items[--beams->waiting.count];
        follow(beams, &beam);
    }
}
