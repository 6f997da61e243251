#include "kinds/level2d/rpg/body.h"

/* Units. An overlap this slight is only rounding, so a body that lies flush with a wall glides along it. */
static const double GRAZE = 1e-6;
/* A body steps round what juts out no more than this, such as the end of the next slab. */
static const double LIP = 0.15;
enum { MOST_SLIDES = 4, MOST_SOLIDS_TO_LEAVE = 32 };

/* When a moving box is inside a solid, in shares of the move; never, unless `enter` is below `leave`. */
typedef struct Crossing {
    double enter, leave;
    DioRpgHit touch; /* where it first lies flush */
} Crossing;

/* The two overlap while they do so along each of their four axes. */
static Crossing cross(DioBox box, DioVec2 by, DioTurnedBox solid) {
    DioVec2 heading = dio_turned((DioVec2){1, 0}, solid.angle);
    const DioVec2 axes[] = {{1, 0}, {0, 1}, heading, dio_right_of(heading)};
    DioVec2 between = dio_sub(dio_box_centre(box), dio_box_centre(solid.box));
    DioVec2 own = dio_box_size(box);
    DioVec2 other = dio_box_size(solid.box);
    Crossing crossing = {-HUGE_VAL, HUGE_VAL};
    for (int i = 0; i < (solid.angle == 0 ? 2 : 4); i++) {
        DioVec2 axis = dio_dot(by, axes[i]) > 0 ? dio_scale(axes[i], -1) : axes[i];
        double reach = (fabs(axis.x) * own.x + fabs(axis.y) * own.y + fabs(dio_dot(heading, axis)) * other.x +
                        fabs(dio_cross(heading, axis)) * other.y) /
                       2;
        double apart = dio_dot(between, axis);
        double closing = -dio_dot(by, axis);
        if (closing == 0 && fabs(apart) >= reach - GRAZE) return (Crossing){HUGE_VAL, -HUGE_VAL};
        if (closing == 0) continue;
        double enter = (apart - reach + GRAZE) / closing;
        if (enter > crossing.enter) crossing.touch = (DioRpgHit){dio_max((apart - reach) / closing, 0), axis};
        crossing.enter = dio_max(crossing.enter, enter);
        crossing.leave = dio_min(crossing.leave, (apart + reach - GRAZE) / closing);
    }
    return crossing;
}

DioRpgHit dio_rpg_sweep_against(DioBox box, DioVec2 by, DioTurnedBox solid) {
    const DioRpgHit nothing = {1};
    Crossing crossing = cross(box, by, solid);
    if (crossing.enter >= dio_min(crossing.leave, 1) || crossing.leave <= 0) return nothing;
    if (crossing.enter >= 0) return crossing.touch;
    /* It is inside already, and may go anywhere but deeper. */
    DioRpgHit hit = {0};
    dio_turned_overlap((DioTurnedBox){box}, solid, &hit.normal);
    return dio_dot(by, hit.normal) < -GRAZE * dio_length(by) ? hit : nothing;
}

static DioBox swept(DioBox box, DioVec2 by) {
    return dio_box_union(box, dio_box_moved(box, by));
}

DioRpgHit dio_rpg_sweep(const DioScene *scene, DioBox box, DioVec2 by, uint32_t obstacles) {
    DioRpgHit first = {1};
    for (DioNear near = dio_near(scene, swept(box, by), obstacles); dio_near_next(&near);) {
        DioRpgHit hit = dio_rpg_sweep_against(box, by, near.actor->shape);
        if (hit.share < first.share) first = hit;
    }
    return first;
}

/* As far as it gets in a straight line. */
static DioVec2 advance(const DioScene *scene, DioBox box, DioVec2 by) {
    return dio_scale(by, dio_rpg_sweep(scene, box, by, DIO_SOLID).share);
}

/* Goes aside, on, and back as far as it can. That has to gain ground towards `wish`, or a body would shiver
 * in a corner; and to clear a notch in short steps may take a longer one. */
static DioVec2 step_round(const DioScene *scene, DioBox box, DioVec2 blocked, DioVec2 wish) {
    DioVec2 stride = dio_scale(blocked, LIP / dio_length(blocked));
    for (int attempt = 0; attempt < 4; attempt++) {
        DioVec2 on = attempt < 2 ? blocked : stride;
        DioVec2 aside = advance(scene, box, dio_scale(dio_right_of(stride), attempt % 2 ? -1 : 1));
        if (dio_rpg_sweep(scene, dio_box_moved(box, aside), on, DIO_SOLID).share < 1) continue;
        DioVec2 way = dio_add(aside, on);
        way = dio_add(way, advance(scene, dio_box_moved(box, way), dio_scale(aside, -1)));
        if (dio_dot(way, wish) > GRAZE * dio_length(wish)) return way;
    }
    return (DioVec2){0};
}

void dio_rpg_slide(DioScene *scene, DioActor *actor, DioVec2 by) {
    DioVec2 rest = by;
    for (int slide = 0; slide < MOST_SLIDES && dio_length(rest) > GRAZE; slide++) {
        DioRpgHit hit = dio_rpg_sweep(scene, actor->shape.box, rest, DIO_SOLID);
        dio_actor_move(scene, actor, dio_scale(rest, hit.share));
        DioVec2 blocked = dio_scale(rest, 1 - hit.share);
        if (dio_length(blocked) <= GRAZE) return;
        /* What is left of the move itself is turned along each surface, so that no way leads backwards. */
        by = dio_scale(by, 1 - hit.share);
        DioVec2 along = dio_along(by, hit.normal, -dio_dot(by, hit.normal));
        if (dio_length(along) <= GRAZE || dio_dot(along, rest) <= 0 || slide == MOST_SLIDES - 1) {
            /* Of the two surfaces that hold it, either may be the lip. */
            DioVec2 way = step_round(scene, actor->shape.box, blocked, by);
            if (dio_length(way) == 0 && dio_length(along) > GRAZE)
                way = step_round(scene, actor->shape.box, along, by);
            dio_actor_move(scene, actor, way);
            return;
        }
        rest = along;
    }
}

typedef struct WayOut {
    DioVec2 direction;
    double length;
    bool found;
    bool crosses; /* a solid that the body was clear of */
} WayOut;

static WayOut way_out(const DioScene *scene, DioBox box, DioVec2 direction) {
    WayOut way = {direction};
    for (int i = 0; i < MOST_SOLIDS_TO_LEAVE && !way.found; i++) {
        double tried = way.length;
        for (DioNear near = dio_near(scene, swept(box, dio_scale(direction, tried)), DIO_SOLID);
             dio_near_next(&near);) {
            Crossing crossing = cross(box, direction, near.actor->shape);
            if (crossing.enter >= dio_min(crossing.leave, tried) || crossing.leave <= 0) continue;
            way.crosses |= crossing.enter >= 0;
            if (crossing.leave > tried) way.length = dio_max(way.length, crossing.leave + GRAZE);
        }
        way.found = way.length == tried;
    }
    return way;
}

/* A body that a moving solid crushes comes out beside it, not beyond the wall that it is crushed against. */
static bool is_better(WayOut way, WayOut best, bool crushed) {
    if (!way.found || !best.found) return way.found;
    return crushed && way.crosses != best.crosses ? best.crosses : way.length < best.length;
}

void dio_rpg_leave_solids(DioScene *scene, DioActor *actor) {
    DioVec2 directions[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0, 0}};
    double deepest = 0;
    bool crushed = false;
    for (DioNear near = dio_near(scene, actor->shape.box, DIO_SOLID); dio_near_next(&near);) {
        DioVec2 away = {0};
        double depth = dio_turned_overlap(actor->shape, near.actor->shape, &away);
        if (depth <= 2 * GRAZE) continue;
        if (depth > deepest) directions[DIO_COUNT(directions) - 1] = away;
        deepest = dio_max(deepest, depth);
        crushed |= near.actor->program.owns;
    }
    if (deepest == 0) return;
    /* If no way out is found, it gets some way down, and goes on from there in the next step. */
    WayOut best = way_out(scene, actor->shape.box, directions[0]);
    for (size_t i = 1; i < DIO_COUNT(directions); i++) {
        WayOut way = way_out(scene, actor->shape.box, directions[i]);
        if (is_better(way, best, crushed)) best = way;
    }
    DioVec2 moved = actor->moved;
    dio_actor_move(scene, actor, dio_scale(best.direction, best.length));
    actor->moved = moved; /* it is not drawn on its way through */
}

void dio_rpg_move_solid(DioScene *scene, DioActor *solid, DioVec2 by) {
    for (DioNear near = dio_near(scene, swept(solid->shape.box, by), DIO_RPG_WALKS); dio_near_next(&near);) {
        if (near.actor == solid) continue;
        DioRpgHit hit = dio_rpg_sweep_against(near.actor->shape.box, dio_scale(by, -1), solid->shape);
        dio_rpg_slide(scene, near.actor, dio_scale(hit.normal, dio_dot(by, hit.normal) * (1 - hit.share)));
    }
    dio_actor_move(scene, solid, by);
}
