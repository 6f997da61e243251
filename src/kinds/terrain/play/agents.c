/* NPCs, which steer by Reynolds's rules. They have a mass of 1, so a force is an acceleration. */
#include "kinds/terrain/play/state.h"

/* Metres and seconds. */
static const double WANDER_JITTER = 5, WANDER_RADIUS = 1, WANDER_AHEAD = 5, AVOIDANCE = 1.5;
static const double RADIUS = 0.22, NEAREST_LOOK = 1, FURTHEST_LOOK = 12, SHORE = 0.1;
static const double FASTEST = 100, TURN_SHARE = 0.2, STILL = 0.05;

typedef struct Surroundings {
    DioVec3 centre, heading;
    double look;
    DioVec3 swerve; /* away from the most pressing obstacle; at most 1 long */
    DioVec3 out;    /* and from the nearest */
    double gap;
} Surroundings;

static bool is_wet(const DioGround *ground, DioVec3 at) {
    return dio_ground_height(ground, at) < dio_ground_water(ground, at) + SHORE;
}

bool dio_agents_start(DioTerrainPlay *play) {
    DioRandom seeds = {play->scene->seed};
    for (DioObject *object = play->objects; object < play->objects + play->object_count; object++) {
        if (!object->element->agent || object->element->player) continue;
        DioVec3 home = object->place.origin;
        double ground = dio_ground_height(&play->ground, home);
        DioSteering agent = {object,
                             {dio_random_bits(&seeds)},
                             home,
                             isfinite(ground) ? dio_max(home.y - ground, 0) : 0,
                             dio_facing_of(object->place.z)};
        agent.whim = dio_heading(dio_random_between(&agent.random, 0, 2 * DIO_PI));
        agent.keeps_dry =
            object->element->agent->behavior == DIO_BEHAVIOR_WANDER && !is_wet(&play->ground, home);
        dio_object_record(object)->state = "standing";
        if (!DIO_APPEND(play->agents, agent)) return false;
    }
    return true;
}

static void notice(const DioHull *hull, void *context) {
    Surroundings *around = context;
    DioVec3 away = dio_sub3(around->centre, dio_hull_nearest(hull, around->centre));
    double gap = dio_length3(dio_level3(away));
    if (gap >= around->look || gap < 1e-6 || fabs(away.y) > dio_max(gap, RADIUS / 2))
        return; /* a floor or a roof */
    away = dio_scale3(dio_level3(away), 1 / gap);
    if (gap < around->gap) around->out = away, around->gap = gap;
    double approach = -dio_dot3(away, around->heading);
    double urgency = approach > 0 ? 1 - gap / around->look : 0;
    if (urgency <= dio_length3(around->swerve)) return;
    DioVec3 side = dio_cross3(DIO_UP, away);
    side = dio_scale3(side, dio_dot3(side, around->heading) < 0 ? -1 : 1);
    around->swerve = dio_scale3(dio_unit3(dio_along3(side, away, approach)), urgency);
}

static bool may_be_at(const DioSteering *agent, DioVec3 from, DioVec3 to) {
    const DioGround *ground = &agent->object->play->ground;
    DioVec3 fenced = dio_ground_fenced(ground, from, to, RADIUS);
    bool leaves_the_land =
        isfinite(dio_ground_height(ground, from)) && !isfinite(dio_ground_height(ground, to));
    return fenced.x == to.x && fenced.z == to.z && !leaves_the_land &&
           !(agent->keeps_dry && is_wet(ground, to)) && dio_play_holds(agent->object->play, to);
}

/* The force that would give it this velocity in a quarter of a second. */
static DioVec3 force_for(const DioObject *object, DioVec3 way, double speed) {
    return dio_scale3(dio_sub3(dio_scale3(dio_unit3(dio_level3(way)), speed), object->velocity), 4);
}

static DioVec3 wander(DioSteering *agent, DioVec3 heading) {
    double jitter = WANDER_JITTER * DIO_TERRAIN_STEP;
    DioVec2 whim = {dio_random_between(&agent->random, -jitter, jitter), 0};
    whim.y = dio_random_between(&agent->random, -jitter, jitter);
    whim = dio_add(agent->whim, whim);
    agent->whim = dio_scale(whim, WANDER_RADIUS / dio_length(whim));
    return dio_along3(dio_scale3(heading, WANDER_AHEAD + agent->whim.y), dio_cross3(DIO_UP, heading),
                      agent->whim.x);
}

static DioVec3 urge(DioSteering *agent, const DioAgent *rules, const Surroundings *around) {
    const DioObject *object = agent->object;
    DioVec3 at = object->place.origin;
    DioVec3 to_target = dio_level3(dio_sub3(rules->target, at));
    if (rules->behavior == DIO_BEHAVIOR_FLEE)
        return force_for(object, dio_length3(to_target) > 0 ? dio_scale3(to_target, -1) : around->heading,
                         rules->max_speed);
    if (rules->behavior == DIO_BEHAVIOR_SEEK) { /* it slows in time to stop there */
        double distance = dio_length3(to_target);
        return force_for(
            object, to_target,
            dio_min(dio_min(sqrt(rules->max_force * distance), 1.5 * distance), rules->max_speed));
    }
    DioVec3 to_home = dio_level3(dio_sub3(agent->home, at));
    if (rules->range > 0 && dio_length3(to_home) > rules->range)
        return force_for(object, to_home, rules->max_speed);
    if (may_be_at(agent, at, dio_along3(at, around->heading, around->look)))
        return wander(agent, around->heading);
    DioVec3 side = dio_cross3(DIO_UP, around->heading);
    return force_for(object, dio_scale3(side, agent->whim.x < 0 ? -1 : 1), rules->max_speed);
}

static DioVec3 next_position(const DioSteering *agent, const Surroundings *around) {
    DioObject *object = agent->object;
    DioVec3 from = object->place.origin;
    double room = dio_max(around->gap - RADIUS, 0) / DIO_TERRAIN_STEP;
    DioVec3 velocity = dio_along3(object->velocity, around->out,
                                  dio_max(-dio_dot3(object->velocity, around->out) - room, 0));
    const DioVec3 choices[] = {velocity, {velocity.x, 0, 0}, {0, 0, velocity.z}};
    for (size_t i = 0; i < DIO_COUNT(choices); i++) {
        DioVec3 to = dio_along3(from, choices[i], DIO_TERRAIN_STEP);
        if (!may_be_at(agent, from, to)) continue;
        double ground = dio_ground_height(&object->play->ground, to);
        object->velocity = choices[i];
        return (DioVec3){to.x, isfinite(ground) ? ground + agent->height : to.y, to.z};
    }
    object->velocity = (DioVec3){0};
    return from;
}

static void steer(DioSteering *agent) {
    DioObject *object = agent->object;
    DioAgent rules = *object->element->agent;
    rules.max_speed = dio_clamp(rules.max_speed, 0, FASTEST);
    rules.max_force = dio_clamp(rules.max_force, 0, FASTEST / DIO_TERRAIN_STEP);
    double speed = dio_length3(object->velocity);
    Surroundings around = {
        dio_along3(object->place.origin, DIO_UP, RADIUS),
        speed > STILL ? dio_unit3(object->velocity) : dio_scale3(dio_gaze(agent->facing, 0), -1),
        dio_min(NEAREST_LOOK + speed * (0.5 + speed / rules.max_force / 2), FURTHEST_LOOK), .gap = HUGE_VAL};
    dio_fixtures_each_solid(object->play->fixtures, around.centre, around.look, notice, &around);
    DioVec3 force = dio_capped3(urge(agent, &rules, &around), rules.max_force);
    /* An obstacle pushes no harder than the wish that leads towards it, so that one who has arrived stays. */
    double effort = dio_max(dio_length3(force), rules.max_force * dio_min(speed / rules.max_speed, 1));
    force = dio_capped3(dio_along3(force, around.swerve, AVOIDANCE * effort), rules.max_force);
    object->velocity = dio_capped3(dio_along3(object->velocity, force, DIO_TERRAIN_STEP), rules.max_speed);
    DioVec3 position = next_position(agent, &around);
    bool walks = dio_length3(object->velocity) > STILL;
    DioVec3 way = walks ? object->velocity : force;
    if (dio_length3(way) > (walks ? 0 : 1))
        agent->facing += remainder(dio_facing_of(way) - agent->facing, 2 * DIO_PI) * TURN_SHARE;
    dio_object_move(object, position, dio_quat_about(DIO_UP, agent->facing));
    dio_object_record(object)->state = walks ? "walking" : "standing";
}

void dio_agents_step(DioTerrainPlay *play) {
    for (size_t i = 0; i < play->agents.count; i++) {
        DioSteering *agent = &play->agents.items[i];
        if (!agent->object->removed && agent->object->element->agent->active) steer(agent);
    }
}
