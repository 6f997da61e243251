/* What a script or a door may do to a city. */
#include "animation/entities.h"
#include "kinds/grammar/play/folk.h"
#include "kinds/grammar/play/stroll.h"
#include "world/waypoints.h"

/* Metres. */
static const double REACH = 1.5, STEP = 0.32;
static const double SKIN = 0.08; /* round a solid, so that one who walks up to it touches it */
static const char REMOVED[] = "it has been removed";

static DioTownEntity *entity_of(const DioWorld *world, int32_t index) {
    return &dio_folk_of(world)->entities.items[index];
}

static bool bounds(const DioWorld *world, int32_t index, DioBounds *found) {
    const DioTown *town = world->state;
    DioTownEntity entity = *entity_of(world, index);
    double metre = dio_town_metre(town);
    if (index == world->player) {
        DioVec3 corner = dio_scale3((DioVec3){DIO_HERO_RADIUS, 0, DIO_HERO_RADIUS}, metre);
        entity.position = dio_stroll_feet(town->stroll);
        entity.extent =
            (DioBounds){dio_scale3(corner, -1), dio_along3(corner, DIO_UP, DIO_HERO_HEIGHT * metre)};
    }
    DioVec3 skin = dio_scale3((DioVec3){1, 1, 1}, dio_town_entity_is_solid(&entity) ? SKIN * metre : 0);
    DioBounds box = dio_town_entity_bounds(&entity);
    *found = (DioBounds){dio_sub3(box.min, skin), dio_add3(box.max, skin)};
    return !entity.removed;
}

static const char *remove_entity(DioWorld *world, int32_t index) {
    if (index == world->player) return "the player cannot be removed";
    return entity_of(world, index)->removed ? REMOVED : dio_folk_remove(world, index);
}

static const char *move(DioWorld *world, int32_t index, DioVec3 position) {
    if (entity_of(world, index)->removed) return REMOVED;
    if (index == world->player) {
        dio_stroll_place(world, position);
    } else {
        dio_folk_move(world, index, position);
    }
    if (dio_story_waypoint(world, index)) dio_waypoints_moved(world);
    return NULL;
}

static const char *turn(DioWorld *world, int32_t index, double yaw) {
    DioStroll *stroll = ((DioTown *)world->state)->stroll;
    DioWaypoint *waypoint = dio_story_waypoint(world, index);
    if (entity_of(world, index)->removed) return REMOVED;
    entity_of(world, index)->yaw = dio_radians(yaw);
    if (index == world->player) stroll->yaw = stroll->last_yaw = dio_radians(yaw);
    if (waypoint) waypoint->yaw = yaw;
    return NULL;
}

static const char *push(DioWorld *world, int32_t index, DioVec3 velocity) {
    DioStroll *stroll = ((DioTown *)world->state)->stroll;
    if (index != world->player) return "only the player can be pushed in a city; move anything else";
    stroll->walker.velocity = dio_capped3(dio_scale3(velocity, 1 / stroll->metre), DIO_DYNAMICS_TOP_SPEED);
    stroll->walker.grounded &= velocity.y <= 0;
    return NULL;
}

static const char *set(DioWorld *world, int32_t index, const char *parameter, double value) {
    const DioTownEntity *entity = entity_of(world, index);
    if (entity->removed) return REMOVED;
    const char *refusal =
        dio_parameter_refusal(entity->animator ? entity->breed->guise->machine : NULL, parameter);
    if (!refusal) dio_animator_obey(dio_folk_of(world)->animators, entity->animator, parameter, value);
    return refusal;
}

/* The first surface under a point a step higher. */
static bool ground(const DioWorld *world, DioVec3 near, DioVec3 *rest) {
    const DioTown *town = world->state;
    DioVec3 from = dio_along3(near, DIO_UP, STEP * dio_town_metre(town));
    size_t shape = 0;
    double drop = dio_town_cast_ray(town, from, (DioVec3){0, -1, 0}, &shape);
    *rest = (DioVec3){near.x, dio_max(from.y - drop, town->ground), near.z};
    return true;
}

static void arrive(DioWorld *world, int32_t index, double yaw) {
    DioStroll *stroll = ((DioTown *)world->state)->stroll;
    DioVec3 feet = entity_of(world, index)->position;
    DioVec3 rest;
    ground(world, feet, &rest);
    stroll->pitch = stroll->last_pitch = 0;
    stroll->walker.velocity = (DioVec3){0};
    turn(world, world->player, yaw);
    dio_stroll_place(world, rest.y > feet.y ? rest : feet);
}

static double reach(const DioWorld *world) {
    return REACH * dio_town_metre(world->state);
}

const DioStagehand dio_town_stagehand = {.bounds = bounds,
                                         .spawn = dio_folk_spawn,
                                         .remove = remove_entity,
                                         .move = move,
                                         .turn = turn,
                                         .push = push,
                                         .set = set,
                                         .ground = ground,
                                         .arrive = arrive,
                                         .reach = reach};
