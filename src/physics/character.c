#include "physics/character.h"

/* Metres. The steepest firm ground is a little over 45 degrees, so that 45 itself is never in doubt. */
static const double FIRM = 0.695, STEP = 0.32, STRIDE = 0.25, SKIN = 0.004, TOUCHING = 0.02, TOO_DEEP = 0.03;
static const double SAME_WAY = 0.999; /* the cosine between two normals of one surface */
enum { MOST_SLIDES = 4, MOST_NUDGES = 6, MOST_LIFTS = 20, MOST_STRIDES = 64 };

typedef struct Footing {
    bool found, firm;
    double feet, height; /* they differ on an edge or a slope, as the capsule is round */
    DioVec3 normal;
    int32_t object;
} Footing;

DioVec3 dio_character_way(const DioCharacter *hero, const DioInput *input, double yaw) {
    DioVec2 stride = dio_input_stride(input);
    DioVec3 way = dio_capped3(
        dio_along3(dio_scale3(dio_gaze(yaw, 0), stride.y), dio_gaze(yaw - DIO_PI / 2, 0), stride.x), 1);
    if (hero->flying || hero->swimming) way.y = dio_input_rise(input);
    return way;
}

static bool is_loose(const DioWalk *walk, int32_t tag) {
    return tag != DIO_NONE && walk->is_loose && walk->is_loose(walk->context, tag);
}

/* Moves as far as is free, and says whether something stopped it. */
static bool advance(const DioWalk *walk, DioVec3 *feet, DioVec3 motion, DioTouch *touch) {
    DioHull hull = dio_hero_hull(*feet);
    bool stopped = dio_dynamics_sweep(walk->dynamics, &hull, motion, &walk->filter, touch);
    touch->share = stopped ? dio_max(touch->share - SKIN / fabs(dio_dot3(motion, touch->normal)), 0) : 1;
    *feet = dio_along3(*feet, motion, touch->share);
    return stopped;
}

static DioVec3 without_entering(DioVec3 motion, DioVec3 normal) {
    return dio_along3(motion, normal, -dio_min(dio_dot3(motion, normal), 0));
}

/* What is too steep to stand on is a wall, so running at it gains no height. */
static DioVec3 deflected(DioVec3 motion, DioVec3 normal) {
    if (fabs(normal.y) < FIRM) motion = without_entering(motion, dio_unit3(dio_level3(normal)));
    return without_entering(motion, normal);
}

static void note_push(DioWalk *walk, const DioTouch *touch) {
    if (touch->tag == walk->hero->floor || fabs(touch->normal.y) > FIRM || !is_loose(walk, touch->tag))
        return;
    walk->pushes = true;
    walk->pushed = touch->tag;
    walk->push = dio_unit3(dio_level3(dio_scale3(touch->normal, -1)));
}

DioVec3 dio_walk_slide(DioWalk *walk, DioVec3 feet, DioVec3 motion) {
    DioVec3 last_normal = {0};
    DioTouch touch;
    for (int i = 0; i < MOST_SLIDES && advance(walk, &feet, motion, &touch); i++) {
        note_push(walk, &touch);
        bool lands = touch.normal.y >= FIRM; /* which does not send it down the slope */
        if (lands) motion.y = dio_max(motion.y, 0);
        if (!walk->hero->grounded && !walk->pushes && !lands)
            walk->hero->velocity = deflected(walk->hero->velocity, touch.normal);
        motion = deflected(dio_scale3(motion, 1 - touch.share), touch.normal);
        if (dio_dot3(motion, last_normal) < -1e-6 && dio_dot3(touch.normal, last_normal) < SAME_WAY) {
            DioVec3 crease = dio_unit3(dio_cross3(touch.normal, last_normal));
            motion = dio_scale3(crease, dio_dot3(motion, crease));
        }
        last_normal = touch.normal;
    }
    return feet;
}

/* The feet stand on the land itself; its slope is taken across the capsule, which smooths a coarse image. */
static Footing land_at(const DioWalk *walk, DioVec3 feet) {
    double height = dio_ground_height(walk->ground, feet);
    DioVec3 normal = dio_ground_normal(walk->ground, feet, DIO_HERO_RADIUS);
    return (Footing){isfinite(height), normal.y >= FIRM, height, height, normal, DIO_NONE};
}

static Footing footing_under(const DioWalk *walk, DioVec3 feet, double depth) {
    Footing land = land_at(walk, feet);
    DioTouch touch;
    bool on_a_body = advance(walk, &feet, (DioVec3){0, -depth, 0}, &touch);
    if (land.feet >= feet.y - (on_a_body ? TOUCHING : 0)) return land;
    if (!on_a_body) return (Footing){.feet = -HUGE_VAL};
    return (Footing){
        true, touch.face.y >= FIRM && touch.normal.y > 0.05, feet.y, touch.point.y, touch.normal, touch.tag};
}

static bool is_barred(const DioWalk *walk, DioVec3 feet, DioVec3 motion, Footing *land) {
    *land = land_at(walk, dio_add3(feet, motion));
    double rise = land->height - dio_max(feet.y, feet.y + motion.y);
    return rise > (land->firm ? STEP + dio_length3(motion) : walk->hero->grounded ? -TOUCHING : 0);
}

/* What the land allows of a motion: along a steep slope, but not up it. */
static DioVec3 over_the_land(const DioWalk *walk, DioVec3 feet, DioVec3 motion) {
    Footing land;
    if (!is_barred(walk, feet, motion, &land)) return motion;
    DioVec3 along = without_entering(motion, dio_unit3(dio_level3(land.normal)));
    along = dio_mix3(motion, along, 1.1); /* a little away, to get round a hollow */
    return is_barred(walk, feet, along, &land) ? (DioVec3){0, motion.y, 0} : along;
}

static void stand(DioCharacter *hero, Footing footing) {
    hero->grounded = footing.found && footing.firm;
    hero->floor = hero->grounded ? footing.object : DIO_NONE;
    hero->floor_height = footing.height;
    hero->feet.y = hero->grounded ? footing.feet : dio_max(hero->feet.y, footing.feet);
    if (hero->grounded) hero->velocity.y = 0;
}

/* Up by a step, along, and down again; or just along, if that ends on something too high or too steep. */
static void stride_on_foot(DioWalk *walk, DioVec3 motion) {
    DioCharacter *hero = walk->hero;
    DioVec3 from = hero->feet;
    DioVec3 raised = from;
    DioTouch touch;
    advance(walk, &raised, (DioVec3){0, STEP, 0}, &touch);
    hero->feet = dio_walk_slide(walk, raised, motion);
    Footing footing = footing_under(walk, hero->feet, hero->feet.y - from.y + STEP);
    bool too_high =
        footing.height != footing.feet && footing.height > dio_max(from.y, hero->floor_height) + STEP;
    if (footing.feet > from.y && (!footing.firm || too_high)) {
        hero->feet = dio_walk_slide(walk, from, motion);
        footing = footing_under(walk, hero->feet, STEP);
    } else {
        hero->feet.y = from.y;
    }
    stand(hero, footing);
}

static void stride_in_the_air(DioWalk *walk, DioVec3 motion) {
    DioCharacter *hero = walk->hero;
    hero->feet = dio_walk_slide(walk, hero->feet, motion);
    Footing footing = footing_under(walk, hero->feet, TOUCHING);
    hero->sliding = footing.found && !footing.firm && !hero->flying && !hero->swimming;
    if (footing.found && !footing.firm) hero->velocity = deflected(hero->velocity, footing.normal);
    footing.firm &= motion.y <= 0 && !hero->flying && !hero->swimming;
    stand(hero, footing);
}

static double depth_in_bodies(const DioWalk *walk, DioVec3 feet, DioTouch *touch) {
    DioHull hull = dio_hero_hull(feet);
    return dio_dynamics_overlap(walk->dynamics, &hull, &walk->filter, touch) ? touch->depth : 0;
}

void dio_walk_by(DioWalk *walk, DioVec3 motion) {
    DioCharacter *hero = walk->hero;
    int32_t strides = dio_ceil_within(dio_length3(motion) / STRIDE, 1, MOST_STRIDES);
    hero->sliding = false;
    for (int32_t i = 0; i < strides; i++) {
        DioCharacter before = *hero;
        DioVec3 part = dio_scale3(hero->grounded ? dio_level3(motion) : motion, 1.0 / strides);
        part =
            dio_sub3(dio_ground_fenced(walk->ground, hero->feet, dio_add3(hero->feet, part), DIO_HERO_RADIUS),
                     hero->feet);
        (hero->grounded ? stride_on_foot : stride_in_the_air)(walk, over_the_land(walk, hero->feet, part));
        hero->feet = dio_ground_fenced(walk->ground, before.feet, hero->feet, DIO_HERO_RADIUS);
        hero->feet.y = dio_max(hero->feet.y, dio_ground_height(walk->ground, hero->feet));
        /* The land may have lifted it into something overhead. */
        DioTouch touch;
        double depth = depth_in_bodies(walk, hero->feet, &touch);
        if (depth > TOO_DEEP && depth > depth_in_bodies(walk, before.feet, &touch)) {
            *hero = before;
            if (!hero->grounded) hero->velocity = (DioVec3){0};
            break;
        }
    }
}

/* Whether that got it clear. */
static bool nudge_out(const DioWalk *walk, DioVec3 *feet) {
    DioTouch touch;
    for (int i = 0; i < MOST_NUDGES; i++) {
        feet->y = dio_max(feet->y, dio_ground_height(walk->ground, *feet));
        if (depth_in_bodies(walk, *feet, &touch) <= SKIN) return true;
        DioVec3 way = touch.normal.y >= FIRM ? dio_scale3(DIO_UP, 1 / touch.normal.y) : touch.normal;
        DioVec3 out = dio_along3(*feet, way, touch.depth + SKIN);
        *feet = dio_ground_fenced(walk->ground, *feet, out, DIO_HERO_RADIUS);
    }
    feet->y = dio_max(feet->y, dio_ground_height(walk->ground, *feet));
    return depth_in_bodies(walk, *feet, &touch) <= 2 * TOO_DEEP || is_loose(walk, touch.tag);
}

void dio_walk_clear(const DioWalk *walk) {
    /* Where there is no way out to the side, there is one above. */
    for (int i = 0; i < MOST_LIFTS; i++) {
        DioVec3 feet = dio_along3(walk->hero->feet, DIO_UP, STRIDE * (exp2(i) - 1));
        if (!nudge_out(walk, &feet)) continue;
        walk->hero->feet = feet;
        return;
    }
}
