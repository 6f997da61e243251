/* Solids: those that stay, and those that carry and push. */
#include "kinds/level2d/side_on/side_on.h"

static const double TOP_SPEED = 3, ACCELERATION = 3;

/* Grass grows where nothing stands on the ground. */
static void trace_wall(const DioScene *scene, const DioActor *wall, const DioView *view) {
    const DioLook *terrain = dio_looks_find(&scene->looks, "terrain");
    DioBox box = wall->shape.box;
    if (!wall->region || wall->look || wall->tile || wall->color || !terrain) return;
    dio_look_repeat(&scene->looks, terrain, dio_place_of(dio_view_box(view, box)), DIO_WHITE, view);
    DioBox above = {{dio_max(box.min.x, view->seen.min.x), box.min.y - 0.01},
                    {dio_min(box.max.x, view->seen.max.x), box.min.y - 0.01}};
    for (DioNear near = dio_near(scene, above, DIO_SOLID); dio_near_next(&near);) {
        DioBox other = near.actor->shape.box;
        DioVec2 corners[4];
        if (!(near.actor->traits & DIO_RAMP) && (near.actor->type != wall->type || near.actor->look))
            continue;
        dio_box_corners((DioBox){{dio_max(box.min.x, other.min.x), box.min.y},
                                 {dio_min(box.max.x, other.max.x), dio_min(box.max.y, box.min.y + 1)}},
                        corners);
        dio_look_fill(&scene->looks, terrain, corners, view);
    }
}

const DioActorType dio_wall_type = {"Static", DIO_SOLID, .trace = trace_wall};

/* How far a body must go, the way the solid goes, to be out of it. */
static DioVec2 push_of(DioBox solid, DioBox body, DioVec2 by) {
    if (by.x != 0) return (DioVec2){by.x > 0 ? solid.max.x - body.min.x : solid.min.x - body.max.x, 0};
    return (DioVec2){0, by.y > 0 ? solid.max.y - body.min.y : solid.min.y - body.max.y};
}

/* Along one axis. It stays where it was, and returns false, rather than crush a body into something else. */
static bool move_along(DioScene *scene, DioActor *solid, DioVec2 by) {
    DioBox from = solid->shape.box;
    DioBox to = dio_box_moved(from, by);
    const DioActor swept = {.shape.box = dio_box_union(from, to)};
    for (DioNear near = dio_near(scene, swept.shape.box, DIO_BODY); dio_near_next(&near);) {
        DioWalkingBody *body = (DioWalkingBody *)near.actor;
        const DioBox *box = &body->actor.shape.box;
        if (body->passes_floors || dio_solid_depth(&swept, *box, NULL) <= DIO_SKIN ||
            dio_solid_depth(solid, *box, NULL) > DIO_SKIN)
            continue;
        dio_shove(scene, body, push_of(to, *box, by), solid);
        if (dio_solid_depth(&swept, *box, NULL) > DIO_SKIN) return false;
    }
    dio_actor_put(scene, solid, (DioTurnedBox){to});
    for (DioNear near = dio_near(scene, dio_box_grown(from, DIO_SKIN), DIO_BODY);
         by.y >= 0 && dio_near_next(&near);)
        if (((DioWalkingBody *)near.actor)->ground == solid)
            dio_shove(scene, (DioWalkingBody *)near.actor, by, NULL);
    return true;
}

void dio_move_solid(DioScene *scene, DioActor *solid, DioVec2 by) {
    if (by.x != 0) move_along(scene, solid, (DioVec2){by.x, 0});
    if (by.y != 0) move_along(scene, solid, (DioVec2){0, by.y});
}

typedef struct Lift {
    DioActor actor;
    DioVec2 axis;
    double range, offset, speed, heading;
} Lift;

static void step_lift(DioScene *scene, DioActor *actor) {
    Lift *lift = (Lift *)actor;
    if (((const DioSideOnGame *)scene->game)->lifts_frozen) return;
    if (fabs(lift->offset) > lift->range / 2) lift->heading = lift->offset > 0 ? -1 : 1;
    lift->speed = dio_clamp(lift->speed + lift->heading * ACCELERATION * scene->dt, -TOP_SPEED, TOP_SPEED);
    if (lift->speed == 0 || move_along(scene, actor, dio_scale(lift->axis, lift->speed * scene->dt))) {
        lift->offset += lift->speed * scene->dt;
    } else {
        lift->heading = lift->speed > 0 ? -1 : 1;
        lift->speed = 0;
    }
}

DioActor *dio_add_lift(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Lift", DIO_SOLID | DIO_LEADS | DIO_SUPPORTS, sizeof(Lift), step_lift};
    Lift *lift = (Lift *)dio_actor_add_region(scene, &type, region);
    lift->axis = properties->vertical.flag ? (DioVec2){0, 1} : (DioVec2){1, 0};
    lift->range = properties->range.number;
    lift->heading = 1;
    double overshoot = TOP_SPEED * TOP_SPEED / (2 * ACCELERATION) + 2 * TOP_SPEED * scene->dt;
    lift->actor.travel = lift->range / 2 + overshoot;
    ((DioSideOnGame *)scene->game)->has_lifts = true;
    return &lift->actor;
}
