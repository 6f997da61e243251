#include "kinds/sector/body.h"

#include "kinds/sector/things.h"
#include "kinds/sector/trace.h"

static const double TOUCH = 1e-6;
static const double JAMMED = 1e-3;  /* more overlap than rounding leaves */
static const double LOOK_AHEAD = 1; /* above and below: farther than the body moves in a step */
static const double LEAST_STANCE = 0.01;
static const double DUCK = 0.8;      /* the body ducks by itself to this share of its eye height */
static const double STEEPEST = 1.75; /* rise over run: just past 60 degrees */
enum { MOST_PUSHES = 4 };

typedef struct Probe {
    const DioLevel *level;
    DioVec2 from, at;
    double feet, head;
    double highest_step;
    DioClearance found;
    DioFlood flood;
} Probe;

static void meet_floor(Probe *probe, double z, DioVec2 gradient) {
    if (z <= probe->found.floor) return;
    double steepness = dio_length(gradient);
    probe->found.floor = z;
    probe->found.uphill = steepness > STEEPEST ? dio_scale(gradient, 1 / steepness) : (DioVec2){0};
}

/* Something solid between two heights, under the body's outline, is a floor, a ceiling or an obstacle. */
static void meet_solid(Probe *probe, DioRange solid, double depth, DioVec2 out) {
    DioClearance *found = &probe->found;
    if (solid.high <= probe->highest_step + TOUCH) {
        meet_floor(probe, solid.high, (DioVec2){0});
    } else if (solid.low >= probe->head - TOUCH) {
        found->ceiling = dio_min(found->ceiling, solid.low);
    } else if (depth > found->depth) {
        found->depth = depth;
        found->out = out;
    }
}

static bool is_near(const Probe *probe, DioRange range) {
    return range.high > probe->feet - LOOK_AHEAD && range.low < probe->head + LOOK_AHEAD;
}

static void meet_wall(Probe *probe, const DioSector *sector, const DioWall *wall) {
    DioVec2 nearest = dio_wall_nearest(wall, probe->at);
    DioVec2 away = dio_sub(probe->at, nearest);
    double distance = dio_length(away);
    double depth = probe->level->body.radius - distance;
    if (depth <= 0) return;
    DioVec2 out = distance > TOUCH ? dio_scale(away, 1 / distance) : dio_right_of(wall->direction);
    /* A goal pushed right through the wall belongs back on the eye's side. */
    if (dio_wall_side(wall, probe->from) >= 0 && dio_wall_side(wall, probe->at) < TOUCH - distance) {
        depth += 2 * distance;
        out = dio_right_of(wall->direction);
    }
    for (const DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++) {
        DioRange whole = {dio_max(dio_band_bottom(wall, band), dio_flat_height(&sector->floor, nearest)),
                          dio_min(band->top, dio_flat_height(&sector->ceiling, nearest))};
        DioRange open = dio_band_passage(probe->level, wall, band, nearest);
        if (whole.low > whole.high) continue;
        if (open.low >= open.high) {
            meet_solid(probe, whole, depth, out);
            continue;
        }
        /* A floor that goes on level is a step of no height: it holds up a body that overhangs a hole. */
        const DioSector *next = &probe->level->sectors[band->next];
        if (open.low > whole.low ||
            (!next->floor.beyond && dio_flat_height(&next->floor, nearest) >= whole.low))
            meet_solid(probe, (DioRange){whole.low, open.low}, depth, out);
        if (open.high < whole.high ||
            (!next->ceiling.beyond && dio_flat_height(&next->ceiling, nearest) <= whole.high))
            meet_solid(probe, (DioRange){open.high, whole.high}, depth, out);
        if (is_near(probe, open)) dio_flood_add(&probe->flood, band->next);
    }
}

static void meet_things(Probe *probe, const DioSector *sector) {
    for (int32_t i = 0; i < sector->thing_count; i++) {
        const DioThing *thing = &probe->level->things[sector->things[i]];
        if (!thing->look->solid) continue;
        DioVec2 away = dio_sub(probe->at, thing->spot.at);
        double distance = dio_length(away);
        double depth = probe->level->body.radius + dio_thing_girth(thing) - distance;
        DioVec2 out = distance > TOUCH ? dio_scale(away, 1 / distance) : (DioVec2){1, 0};
        if (depth > 0) meet_solid(probe, dio_thing_heights(probe->level, thing), depth, out);
    }
}

static void meet_flats(Probe *probe, const DioSector *sector, bool holds_eye) {
    for (const DioFlat *flat = &sector->floor; flat;
         flat = flat == &sector->floor ? &sector->ceiling : NULL) {
        double z = dio_flat_height(flat, probe->at);
        if (flat->beyond) {
            if (is_near(probe, (DioRange){z, z}))
                dio_flood_add(&probe->flood, dio_flat_beyond(probe->level, flat, probe->at));
        } else if (flat == &sector->floor && (holds_eye || z <= probe->highest_step + TOUCH)) {
            meet_floor(probe, z, flat->gradient);
        } else if (flat == &sector->ceiling && (holds_eye || z > probe->highest_step)) {
            probe->found.ceiling = dio_min(probe->found.ceiling, z);
        }
    }
}

static DioClearance probe_once(const DioLevel *level, const DioBody *body, DioVec2 at, double feet) {
    Probe probe;
    probe.level = level;
    probe.from = body->eye.at;
    probe.at = at;
    probe.feet = feet;
    probe.head = feet + dio_min(body->stance, DUCK * level->body.eye_height) + dio_body_crown(level);
    probe.highest_step = dio_body_feet(body) + dio_min(level->body.step, body->stance * 0.9);
    probe.found = (DioClearance){.floor = -HUGE_VAL, .ceiling = HUGE_VAL};
    probe.flood.count = 0;
    dio_flood_add(&probe.flood, body->eye.sector);
    bool unmoved = at.x == body->eye.at.x && at.y == body->eye.at.y;
    for (int32_t i = 0; i < probe.flood.count; i++) {
        const DioSector *sector = &level->sectors[probe.flood.items[i]];
        if ((i == 0 && unmoved) || dio_sector_contains(level, probe.flood.items[i], at))
            meet_flats(&probe, sector, i == 0);
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++)
            if (fabs(dio_wall_side(wall, at)) < level->body.radius) meet_wall(&probe, sector, wall);
        meet_things(&probe, sector);
    }
    probe.found.squeezed = probe.found.ceiling - probe.found.floor < probe.head - probe.feet - TOUCH;
    return probe.found;
}

/* On top of a step, what was overhead may be in the way. */
static DioClearance probe_at(const DioLevel *level, const DioBody *body, DioVec2 at) {
    DioClearance found = probe_once(level, body, at, dio_body_feet(body));
    return found.floor > dio_body_feet(body) + TOUCH ? probe_once(level, body, at, found.floor) : found;
}

DioBody dio_body_at(const DioLevel *level, DioSpot eye) {
    const DioFlat *floor = &level->sectors[eye.sector].floor;
    double room = floor->beyond ? HUGE_VAL : eye.z - dio_flat_height(floor, eye.at);
    return (DioBody){eye, dio_clamp(room, LEAST_STANCE, level->body.eye_height)};
}

DioClearance dio_body_clearance(const DioLevel *level, const DioBody *body) {
    return probe_at(level, body, body->eye.at);
}

void dio_body_lift(const DioLevel *level, DioBody *body, double feet, double stance) {
    body->stance = dio_max(stance, LEAST_STANCE);
    if (feet + body->stance != body->eye.z)
        body->eye = dio_trace(level, body->eye, body->eye.at, feet + body->stance);
}

/* Pushes the goal out of what is in the way, and off a slope too steep to climb. */
static DioClearance deflect(const DioLevel *level, const DioBody *body, DioVec2 *to) {
    DioClearance found = probe_at(level, body, *to);
    for (int i = 0; i < MOST_PUSHES; i++) {
        double climbed =
            found.floor > dio_body_feet(body) + TOUCH ? dio_dot(found.uphill, dio_sub(*to, body->eye.at)) : 0;
        if (found.depth <= 0 && climbed <= 0) break;
        *to = climbed > 0 ? dio_along(*to, found.uphill, -climbed - TOUCH)
                          : dio_along(*to, found.out, dio_min(found.depth, level->body.radius / 2) + TOUCH);
        found = probe_at(level, body, *to);
    }
    return found;
}

/* A body that starts inside something, or in a gap too low for it, may move as long as that gets no worse. */
static bool is_no_worse(DioClearance found, DioClearance before) {
    return found.depth <= before.depth + TOUCH &&
           (!found.squeezed || found.ceiling - found.floor >= before.ceiling - before.floor - TOUCH);
}

static bool slide_once(const DioLevel *level, DioBody *body, DioVec2 move) {
    DioClearance before = dio_body_clearance(level, body);
    DioVec2 to = dio_add(body->eye.at, move);
    DioClearance found = deflect(level, body, &to);
    if (found.depth > JAMMED && before.depth > JAMMED && dio_length(move) > 0) {
        /* Wedged between two things, the pushes only cancel, so it goes where it was asked to. */
        to = dio_add(body->eye.at, move);
        found = probe_at(level, body, to);
    }
    bool flung = dio_length(dio_sub(to, body->eye.at)) > dio_length(move) + before.depth + JAMMED;
    if (flung || !is_no_worse(found, before)) return false;
    double highest_eye = found.ceiling - dio_body_crown(level);
    double feet = dio_max(dio_min(dio_body_feet(body), highest_eye - body->stance), found.floor);
    body->stance = dio_clamp(highest_eye - feet, LEAST_STANCE, body->stance);
    body->eye = dio_trace(level, body->eye, to, feet + body->stance);
    return true;
}

void dio_body_slide(const DioLevel *level, DioBody *body, DioVec2 move) {
    /* In pieces shorter than the radius, so that no wall is jumped. */
    int32_t pieces = dio_ceil_within(dio_length(move) / (level->body.radius / 2), 1, 1000);
    for (int32_t i = 0; i < pieces; i++)
        if (!slide_once(level, body, dio_scale(move, 1.0 / pieces))) return;
}
