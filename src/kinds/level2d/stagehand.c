/* What a script or a door may do to a scene. */
#include "kinds/level2d/scene.h"

static const double REACH = 0.75; /* units */
static const double LONGEST_GLIDE =
    2;                           /* a longer move is a leap: it pushes nothing, and is not drawn on its way */
static const double SEAM = 1e-9; /* solids this close are one */
enum { MOST_SOLIDS_TO_CLIMB = 256 };

static const char GONE[] = "it has been removed";
static const char STOPPED[] = "the level has run out of memory";

static DioActor *living(const DioWorld *world, int32_t entity) {
    const DioScene *scene = world->state;
    DioActor *actor = (size_t)entity < scene->actors.count ? scene->actors.items[entity] : NULL;
    return actor && !actor->gone && scene->running ? actor : NULL;
}

static bool bounds_of(const DioWorld *world, int32_t entity, DioBounds *bounds) {
    const DioScene *scene = world->state;
    const DioActor *actor = living(world, entity);
    if (!actor || (actor == scene->player && scene->status == DIO_LOST)) return false;
    DioBox box = dio_box_grown(dio_turned_bounds(actor->shape), actor->traits & DIO_SOLID ? DIO_CONTACT : 0);
    *bounds = (DioBounds){{box.min.x, box.min.y, -1}, {box.max.x, box.max.y, 1}};
    return true;
}

static const char *spawn(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity) {
    DioScene *scene = world->state;
    if (!scene->running || scene->arena.failed) return STOPPED;
    if (scene->spawned >= DIO_MAX_SPAWNED)
        return "a script can have at most 10,000 entities of its own making";
    const DioSceneBreed *kept = &scene->breeds[breed];
    DioVec2 size = {kept->breed.width, kept->breed.height};
    DioVec2 centre = dio_along((DioVec2){position.x, position.y}, size, scene->rules->y_up ? 0 : 0.5);
    DioActor *actor = dio_breed_add(scene, kept, dio_box_at(centre, size.x, size.y), NULL);
    if (actor->gone) return STOPPED;
    scene->spawned++;
    scene->disturbed = true;
    dio_places_update(scene, actor); /* so that it is drawn at once */
    dio_actor_publish(scene, actor);
    *entity = actor->index;
    return NULL;
}

static const char *remove_entity(DioWorld *world, int32_t entity) {
    DioScene *scene = world->state;
    DioActor *actor = living(world, entity);
    if (!actor) return GONE;
    if (actor == scene->player) return "the player cannot be removed";
    if (actor->traits & DIO_ATTACHED) return "it is a part of the player";
    dio_actor_remove(scene, actor);
    scene->disturbed = true;
    return NULL;
}

/* What stood still is filed among the roamers from now on; if it has no life of its own, it is the script's.
 */
static void uproot(DioScene *scene, DioActor *actor) {
    actor->program.owns = !actor->type->step && actor->travel == 0;
    actor->traits |= DIO_ROAMS;
    dio_places_update(scene, actor);
}

static const char *move(DioWorld *world, int32_t entity, DioVec3 position) {
    DioScene *scene = world->state;
    DioActor *actor = living(world, entity);
    if (!actor) return GONE;
    DioVec2 by = dio_sub((DioVec2){position.x, position.y}, dio_actor_position(scene, actor));
    if (by.x == 0 && by.y == 0) return NULL;
    if (!(actor->traits & DIO_ROAMS)) uproot(scene, actor);
    bool glides = dio_max(fabs(by.x), fabs(by.y)) <= LONGEST_GLIDE;
    DioVec2 centre = dio_add(dio_actor_centre(actor), by);
    if (actor == scene->player) {
        dio_scene_leap(scene, centre);
    } else if (!glides || (!actor->program.owns && actor->type->wake)) {
        dio_actor_teleport(scene, actor, centre);
    } else if (actor->program.owns && actor->traits & DIO_SOLID) {
        scene->rules->move_solid(scene, actor, by);
    } else {
        dio_actor_move(scene, actor, by);
    }
    if (!glides) dio_places_update(scene, actor);
    dio_actor_publish_place(scene, actor);
    scene->disturbed = true;
    return NULL;
}

static const char *turn(DioWorld *world, int32_t entity, double yaw) {
    DioActor *actor = living(world, entity);
    if (actor) dio_actor_face(world->state, actor, yaw);
    return actor ? NULL : GONE;
}

static const char *push(DioWorld *world, int32_t entity, DioVec3 velocity) {
    DioScene *scene = world->state;
    DioActor *actor = living(world, entity);
    if (!actor) return GONE;
    bool pushed = scene->rules->push && scene->rules->push(scene, actor, (DioVec2){velocity.x, velocity.y});
    return pushed ? NULL : "only the player and what is dynamic can be pushed";
}

static const char *set(DioWorld *world, int32_t entity, const char *name, double value) {
    DioScene *scene = world->state;
    DioActor *actor = living(world, entity);
    if (!actor) return GONE;
    const DioMachine *machine = actor->look ? actor->look->machine : NULL;
    if (!machine) return "it has no animator";
    int32_t parameter = dio_machine_find_parameter(machine, name);
    if (parameter == DIO_NONE) return "its animator has no such parameter";
    dio_actor_keep(scene, actor);
    bool is_number = dio_machine_parameter(machine, (size_t)parameter)->type == DIO_PARAMETER_NUMBER;
    return dio_animator_set(scene->looks.animators, actor->animator, parameter,
                            is_number ? value : value != 0)
               ? NULL
               : STOPPED;
}

static const char *lock(DioWorld *world, int32_t entity, bool locked) {
    DioActor *actor = living(world, entity);
    if (!actor) return GONE;
    if (!(actor->traits & DIO_LOCKS)) return "only a door, a goal or a portal can be locked";
    actor->locked = locked;
    return NULL;
}

/* Where an upright line meets a floor, measured downwards. `top` is above `bottom` if it does. */
typedef struct Crossing {
    double top, bottom;
} Crossing;

static Crossing cross(const DioActor *floor, double x, double down) {
    DioVec2 corners[4];
    dio_turned_corners(floor->shape, corners);
    if (floor->type->corners) floor->type->corners(floor, corners);
    Crossing crossing = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 4; i++) {
        DioVec2 a = corners[i];
        DioVec2 b = corners[(i + 1) % 4];
        if (a.x == b.x || (x - a.x) * (x - b.x) > 0) continue;
        double depth = down * (a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
        crossing = (Crossing){dio_min(crossing.top, depth), dio_max(crossing.bottom, depth)};
    }
    return crossing;
}

static bool ground(const DioWorld *world, DioVec3 point, DioVec3 *rest) {
    const DioScene *scene = world->state;
    *rest = (DioVec3){point.x, point.y};
    if (!scene->rules->side_on) return true;
    double down = scene->rules->y_up ? -1 : 1;
    double depth = down * point.y;
    DioBox line = {{point.x, dio_min(point.y, scene->bounds.min.y)},
                   {point.x, dio_max(point.y, scene->bounds.max.y)}};
    for (int climbed = 0; climbed < MOST_SOLIDS_TO_CLIMB; climbed++) {
        double nearest = HUGE_VAL;
        for (DioNear near = dio_near(scene, line, DIO_SOLID | scene->rules->floors); dio_near_next(&near);) {
            Crossing crossing = cross(near.actor, point.x, down);
            if (crossing.bottom >= depth - SEAM) nearest = dio_min(nearest, crossing.top);
        }
        if (nearest == HUGE_VAL) return false;
        rest->y = down * nearest;
        if (nearest >= depth) return true;
        depth = nearest; /* it was inside, and more may stand on top */
    }
    return false;
}

static void arrive(DioWorld *world, int32_t entity, double yaw) {
    const DioActor *spot = living(world, entity);
    if (spot) dio_scene_arrive(world->state, dio_turned_bounds(spot->shape), yaw);
}

static double reach(const DioWorld *world) {
    (void)world;
    return REACH;
}

const DioStagehand dio_level2d_stagehand = {
    .bounds = bounds_of,
    .spawn = spawn,
    .remove = remove_entity,
    .move = move,
    .turn = turn,
    .push = push,
    .set = set,
    .lock = lock,
    .ground = ground,
    .arrive = arrive,
    .reach = reach,
};
