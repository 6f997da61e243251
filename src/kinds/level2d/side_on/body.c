/* Sweeping an upright box past boxes, ramps and one-way platforms. Each move is cut short at the first thing
 * in its way, so nothing is passed through at any speed. */
#include "kinds/level2d/side_on/side_on.h"

static const double TOP_FALL = 15;      /* units a second, both ways */
static const double TOP_THROW = 60;     /* upwards, for a player on a script's spring */
static const double SILL = 1.0 / 16;    /* a step this low is walked over, so that joints never snag */
static const double STEEPEST_HELD = 64; /* a body keeps to a ramp that falls away this fast */
enum { MOST_TURNS = 8 };

typedef struct Side {
    DioVec2 normal; /* outwards */
    double offset;  /* of a box, along that */
} Side;

static double slope_of(const DioActor *solid) {
    DioVec2 size = dio_box_size(solid->shape.box);
    return solid->traits & DIO_RISES_RIGHT  ? size.y / size.x
           : solid->traits & DIO_RISES_LEFT ? -size.y / size.x
                                            : 0;
}

/* How far a box is outside each side of a solid. The top comes first, and so wins a tie. */
static int gaps_of(const DioActor *solid, DioBox box, Side gaps[5]) {
    DioBox other = solid->shape.box;
    gaps[0] = (Side){{0, -1}, other.min.y - box.max.y};
    gaps[1] = (Side){{0, 1}, box.min.y - other.max.y};
    gaps[2] = (Side){{-1, 0}, other.min.x - box.max.x};
    gaps[3] = (Side){{1, 0}, box.min.x - other.max.x};
    if (!(solid->traits & DIO_RAMP)) return 4;
    double slope = slope_of(solid);
    DioVec2 normal = dio_scale((DioVec2){-slope, -1}, 1 / sqrt(1 + slope * slope));
    DioVec2 uphill_corner = {slope > 0 ? box.max.x : box.min.x, box.max.y};
    gaps[4] = (Side){normal, dio_dot(normal, dio_sub(uphill_corner, dio_box_centre(other)))};
    return 5;
}

double dio_solid_depth(const DioActor *solid, DioBox box, DioVec2 *away) {
    Side gaps[5];
    int widest = 0;
    for (int i = 1, count = gaps_of(solid, box, gaps); i < count; i++)
        if (gaps[i].offset > gaps[widest].offset) widest = i;
    if (away) *away = gaps[widest].normal;
    return -gaps[widest].offset;
}

typedef struct Hit {
    DioActor *solid; /* NULL if the way is clear */
    double share;    /* of the move that is made first */
    DioVec2 normal;
} Hit;

/* The box hits if it would get deeper than the skin, and then stops where it touches. One that is inside
 * already is let out freely. */
static Hit meet(DioActor *solid, DioBox box, DioVec2 way) {
    Side gaps[5];
    Hit hit = {0};
    double enters = -HUGE_VAL;
    double leaves = 1;
    for (int i = 0, count = gaps_of(solid, box, gaps); i < count; i++) {
        double closing = -dio_dot(gaps[i].normal, way);
        double gap = gaps[i].offset + DIO_SKIN;
        if (gap >= 0 && closing <= gap) return (Hit){0};
        if (gap < 0 && closing < 0) leaves = dio_min(leaves, gap / closing);
        if (gap < 0 || gap / closing <= enters) continue;
        enters = gap / closing;
        hit = (Hit){solid, dio_max(gaps[i].offset / closing, 0), gaps[i].normal};
    }
    return enters < leaves ? hit : (Hit){0};
}

typedef struct Sweep {
    const DioScene *scene;
    DioBox box;
    double first_feet; /* a one-way platform holds only feet that began the step above it */
    const DioActor *ignored;
} Sweep;

static double off_centre(const Sweep *sweep, const DioActor *solid) {
    return fabs(dio_actor_centre(solid).x - dio_box_centre(sweep->box).x);
}

/* Of solids met at once, a level floor holds a body rather than a ramp, and the nearest block is the one
 * struck. */
static bool comes_first(const Sweep *sweep, Hit hit, Hit other, double length) {
    if (!other.solid || fabs(hit.share - other.share) * length > DIO_SKIN)
        return !other.solid || hit.share < other.share;
    if (fabs(hit.normal.y) != fabs(other.normal.y)) return fabs(hit.normal.y) > fabs(other.normal.y);
    return off_centre(sweep, hit.solid) < off_centre(sweep, other.solid);
}

static Hit first_hit(const Sweep *sweep, DioVec2 way) {
    Hit first = {.share = 1};
    double least = 1;
    double length = dio_length(way);
    DioBox reach = dio_box_union(sweep->box, dio_box_moved(sweep->box, way));
    for (DioNear near = dio_near(sweep->scene, reach, DIO_SOLID | DIO_ONE_WAY);
         length > 0 && dio_near_next(&near);) {
        Hit hit = meet(near.actor, sweep->box, way);
        bool lets_through = near.actor->traits & DIO_ONE_WAY &&
                            (hit.normal.y >= 0 || sweep->first_feet > near.actor->shape.box.min.y + DIO_SKIN);
        if (!hit.solid || lets_through || hit.solid == sweep->ignored) continue;
        least = dio_min(least, hit.share);
        if (comes_first(sweep, hit, first, length)) first = hit;
    }
    first.share = least;
    return first;
}

static Hit advance(Sweep *sweep, DioVec2 way) {
    Hit hit = first_hit(sweep, way);
    sweep->box = dio_box_moved(sweep->box, dio_scale(way, hit.share));
    return hit;
}

static bool step_over(Sweep *sweep, const DioActor *sill) {
    bool low_side = sill->traits & (dio_box_centre(sweep->box).x < dio_actor_centre(sill).x ? DIO_RISES_RIGHT
                                                                                            : DIO_RISES_LEFT);
    double height = sweep->box.max.y - (low_side ? sill->shape.box.max.y : sill->shape.box.min.y);
    if (height <= 0 || height > SILL || first_hit(sweep, (DioVec2){0, -height}).solid) return false;
    advance(sweep, (DioVec2){0, -height});
    return true;
}

/* Returns the wall that stopped it, if any. */
static DioActor *go_sideways(Sweep *sweep, double distance, bool steps) {
    double slope = 0;
    for (int turn = 0; turn < MOST_TURNS && distance != 0; turn++) {
        Hit hit = advance(sweep, (DioVec2){distance, -slope * distance});
        if (!hit.solid) break;
        distance *= 1 - hit.share;
        if (hit.normal.y < 0 && hit.normal.x != 0) {
            slope = slope_of(hit.solid);
        } else if (!steps || hit.normal.y != 0 || !step_over(sweep, hit.solid)) {
            return hit.solid;
        }
    }
    return NULL;
}

static void stand_on(DioWalkingBody *body, Hit hit) {
    body->ground = hit.solid;
    body->slope = hit.solid && hit.normal.x != 0 ? slope_of(hit.solid) : 0;
}

/* A body that was on the ground stays on it down any ramp, and over the crest of one. */
static bool keep_to_ground(Sweep *sweep, DioWalkingBody *body, double travelled, double climbed) {
    double reach = travelled * dio_max(STEEPEST_HELD, fabs(body->slope)) + climbed + SILL;
    Hit hit = first_hit(sweep, (DioVec2){0, reach});
    if (!hit.solid) return false;
    double steepness = dio_max(fabs(body->slope), hit.normal.x != 0 ? fabs(slope_of(hit.solid)) : 0);
    if (hit.share * reach > travelled * steepness + climbed + SILL) return false;
    sweep->box = dio_box_moved(sweep->box, (DioVec2){0, hit.share * reach});
    stand_on(body, hit);
    return true;
}

static double travel_on(double slope, double distance) {
    return distance * slope > 0 ? distance / (1 + fabs(slope)) : distance * (1 + fabs(slope));
}

static double slide_on(double slope) {
    const double speed = 5;
    const double steepest = 2;
    return -speed * dio_clamp(slope, -steepest, steepest) / sqrt(1 + slope * slope);
}

DioContacts dio_walk(DioScene *scene, DioWalkingBody *body, double gravity, bool rests) {
    DioActor *actor = &body->actor;
    DioBox from = actor->shape.box;
    Sweep sweep = {scene, from, from.max.y};
    bool grounded = body->ground && actor->velocity.y >= 0 && !body->passes_floors;
    double slope = grounded ? body->slope : 0;
    double top_rise = actor == scene->player ? TOP_THROW : TOP_FALL;
    actor->velocity.y = dio_clamp(actor->velocity.y + gravity * scene->dt, -top_rise, TOP_FALL);

    DioContacts contacts = {
        .wall = go_sideways(&sweep, travel_on(slope, actor->velocity.x * scene->dt), grounded)};
    if (contacts.wall) actor->velocity.x = 0;
    /* A slide stops at whatever it meets, so a body settles in a valley. */
    if (rests && slope != 0) advance(&sweep, dio_scale((DioVec2){1, -slope}, slide_on(slope) * scene->dt));

    DioVec2 fall = {0, actor->velocity.y * scene->dt};
    if (body->passes_floors) {
        sweep.box = dio_box_moved(sweep.box, fall);
        stand_on(body, (Hit){0});
    } else if (grounded && keep_to_ground(&sweep, body, fabs(sweep.box.min.x - from.min.x),
                                          dio_max(from.max.y - sweep.box.max.y, 0))) {
        actor->velocity.y = 0;
    } else {
        Hit hit = advance(&sweep, fall);
        stand_on(body, fall.y > 0 ? hit : (Hit){0});
        contacts.ceiling = fall.y < 0 ? hit.solid : NULL;
        contacts.landed_at = body->ground && !grounded ? actor->velocity.y : 0;
        if (hit.solid) actor->velocity.y = 0;
    }
    dio_actor_put(scene, actor, (DioTurnedBox){sweep.box});
    return contacts;
}

void dio_shove(DioScene *scene, DioWalkingBody *body, DioVec2 by, const DioActor *pusher) {
    Sweep sweep = {scene, body->actor.shape.box, body->actor.shape.box.max.y, pusher};
    go_sideways(&sweep, by.x, false);
    advance(&sweep, (DioVec2){0, by.y});
    dio_actor_put(scene, &body->actor, (DioTurnedBox){sweep.box});
}

bool dio_is_clear(const DioScene *scene, DioBox box) {
    for (DioNear near = dio_near(scene, box, DIO_SOLID); dio_near_next(&near);)
        if (dio_solid_depth(near.actor, box, NULL) > DIO_SKIN) return false;
    return true;
}

double dio_drop_below(const DioScene *scene, DioBox box, double most) {
    return most * first_hit(&(Sweep){scene, box, box.max.y}, (DioVec2){0, most}).share;
}

/* The nearest way out that ends in the open; failing that, upwards. */
void dio_free_body(DioScene *scene, DioActor *actor) {
    DioBox box = actor->shape.box;
    for (int turn = 0; turn < MOST_TURNS * MOST_TURNS && !dio_is_clear(scene, box); turn++) {
        DioBox next = box;
        for (DioNear near = dio_near(scene, box, DIO_SOLID); dio_near_next(&near);) {
            DioVec2 away;
            double depth = dio_solid_depth(near.actor, box, &away);
            if (depth <= DIO_SKIN) continue;
            next = dio_box_moved(box, dio_scale(away, depth));
            if (dio_is_clear(scene, next)) break;
            next = dio_box_moved(box, (DioVec2){0, near.actor->shape.box.min.y - box.max.y});
        }
        box = next;
    }
    dio_actor_put(scene, actor, (DioTurnedBox){box});
}
