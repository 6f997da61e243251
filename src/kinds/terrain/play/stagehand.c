/* What scripts and doors may do to a scene. */
#include "kinds/terrain/play/state.h"
#include "world/story.h"

static const double REACH = 1.5;
static const double SKIN = 0.08;       /* round a solid, so that one who walks up to it touches it */
static const double LONGEST_GLIDE = 2; /* a move of more metres than this is drawn as a cut */

static DioObject *object_of(const DioWorld *world, int32_t entity) {
    return &dio_play_of(world)->objects[entity];
}

static bool announce(const DioObject *object) {
    const DioElement *element = object->element;
    DioWorld *world = object->play->world;
    const DioLandmark *landmark = element->landmark;
    if (element->breed)
        return dio_story_born(world, dio_object_index(object),
                              (size_t)(element->breed - object->play->scene->breeds),
                              element->custom_attributes);
    if (!landmark) return true;
    dio_object_record(object)->category = landmark->leads_to ? "door" : "spot";
    return dio_story_add_waypoint(
        world,
        (DioWaypoint){dio_object_index(object), landmark->yaw + dio_degrees(dio_facing_of(object->place.z)),
                      landmark->leads_to, landmark->by_use, landmark->span, .file = landmark->file});
}

bool dio_cast_introduce(DioTerrainPlay *play) {
    for (size_t i = 0; i < play->object_count; i++)
        if (!announce(&play->objects[i])) return false;
    return true;
}

/* A box that is scaled and moved, but does not turn. */
static DioBounds upright(DioBounds box, const DioAffine *place) {
    DioVec3 scale = {dio_length3(place->x), dio_length3(place->y), dio_length3(place->z)};
    return (DioBounds){dio_add3(place->origin, dio_times3(box.min, scale)),
                       dio_add3(place->origin, dio_times3(box.max, scale))};
}

static DioBounds own_bounds(const DioObject *object) {
    const DioElement *element = object->element;
    const DioModel *model = element->look.models[0];
    if (element->player) {
        DioHull hull = dio_hero_hull(object->place.origin);
        return dio_hull_bounds(&hull);
    }
    if (element->landmark) return upright(dio_landmark_bounds(element->landmark), &object->place);
    if (element->collider) {
        DioHull hull = dio_hull_of(element, &object->place);
        DioBounds box = dio_hull_bounds(&hull);
        double skin = element->collider->is_sensor ? 0 : SKIN;
        DioVec3 margin = {skin, skin, skin};
        return (DioBounds){dio_sub3(box.min, margin), dio_add3(box.max, margin)};
    }
    if (element->breed) return upright(element->breed->bounds, &object->place);
    if (!model) return DIO_EMPTY_BOUNDS;
    return model->is_card ? upright(model->bounds, &object->place)
                          : dio_bounds_through(model->bounds, &object->place);
}

/* What has no shape of its own is as large as what it holds. */
static bool bounds(const DioWorld *world, int32_t entity, DioBounds *found) {
    const DioObject *object = object_of(world, entity);
    if (object->removed) return false;
    *found = own_bounds(object);
    if (!dio_bounds_are_empty(*found)) return true;
    for (const DioObject *each = object + 1; each < object + object->extent; each++)
        if (!each->removed) *found = dio_bounds_union(*found, own_bounds(each));
    return !dio_bounds_are_empty(*found);
}

static const char OUT_OF_MEMORY[] = "out of memory";
static const char TOO_FAR[] = "that is too far outside the scene";

static const char *spawn(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity) {
    DioTerrainPlay *play = dio_play_of(world);
    if (!dio_play_holds(play, position)) return TOO_FAR;
    if (!play->vacant.count && play->object_count == play->object_room)
        return "there are as many spawned entities as the limit, 10000";
    DioObject *object = dio_object_spawn(play, &play->scene->breeds[breed].element, position);
    if (!object) return OUT_OF_MEMORY;
    *entity = dio_object_index(object);
    if (dio_body_start(object) && dio_object_start_animator(object) && announce(object)) return NULL;
    dio_object_discard(object);
    return OUT_OF_MEMORY;
}

/* Why it cannot be changed; NULL if it can. */
static const char *refusal(const DioObject *object) {
    return object->removed          ? "it has been removed"
           : object->element->moves ? NULL
                                    : "it is part of the scenery: give it a name, outside any group";
}

static const char *remove_entity(DioWorld *world, int32_t entity) {
    DioObject *object = object_of(world, entity);
    if (refusal(object)) return refusal(object);
    if (world->player >= entity && world->player < entity + (int32_t)object->extent)
        return "the player cannot be removed";
    return dio_object_remove(object) ? NULL : OUT_OF_MEMORY;
}

static const char *move(DioWorld *world, int32_t entity, DioVec3 position) {
    DioObject *object = object_of(world, entity);
    if (refusal(object)) return refusal(object);
    DioVec3 step = dio_sub3(position, object->place.origin);
    if (!dio_object_set_position(object, (double[]){position.x, position.y, position.z})) return TOO_FAR;
    if (dio_dot3(step, step) > LONGEST_GLIDE * LONGEST_GLIDE) dio_object_cut(object);
    return NULL;
}

/* Fronts are towards +Z, and a camera with no yaw looks along -Z. */
static double facing_of_yaw(double yaw) {
    return dio_radians(yaw) + DIO_PI;
}

static const char *turn(DioWorld *world, int32_t entity, double yaw) {
    DioObject *object = object_of(world, entity);
    DioTerrainPlay *play = object->play;
    if (refusal(object)) return refusal(object);
    DioQuat rotation = dio_quat_about(DIO_UP, facing_of_yaw(yaw));
    for (size_t i = 0; object->element->agent && i < play->agents.count; i++)
        if (play->agents.items[i].object == object) play->agents.items[i].facing = facing_of_yaw(yaw);
    dio_object_move(object, object->place.origin, rotation);
    if (dio_object_is_free(object)) dio_body_after_move(object);
    if (object->element->player) {
        play->hero.facing = facing_of_yaw(yaw);
        dio_chase_cut(play, dio_radians(yaw));
    }
    DioWaypoint *waypoint = object->element->landmark ? dio_story_waypoint(world, entity) : NULL;
    if (waypoint) waypoint->yaw = yaw;
    return NULL;
}

static const char *push(DioWorld *world, int32_t entity, DioVec3 velocity) {
    DioObject *object = object_of(world, entity);
    if (refusal(object)) return refusal(object);
    return dio_object_set_velocity(object, (double[]){velocity.x, velocity.y, velocity.z}) ? NULL
                                                                                           : OUT_OF_MEMORY;
}

static const char *set(DioWorld *world, int32_t entity, const char *parameter, double value) {
    DioObject *object = object_of(world, entity);
    if (object->removed) return refusal(object);
    if (dio_object_animate(object, parameter, value)) return NULL;
    for (const DioObject *each = object; each < object + object->extent; each++)
        if (each->animator) return "its animator has no such parameter";
    return "it has no animator";
}

static bool ground(const DioWorld *world, DioVec3 near, DioVec3 *rest) {
    *rest = (DioVec3){near.x, dio_ground_height(&dio_play_of(world)->ground, near), near.z};
    return isfinite(rest->y);
}

static void arrive(DioWorld *world, int32_t entity, double yaw) {
    DioTerrainPlay *play = dio_play_of(world);
    play->hero.facing = facing_of_yaw(yaw);
    play->hero.home = object_of(world, entity)->place.origin;
    dio_hero_put(play, play->hero.home);
    dio_chase_cut(play, dio_radians(yaw));
    dio_sounds_step(play);
}

static double reach(const DioWorld *world) {
    (void)world;
    return REACH;
}

const DioStagehand dio_terrain_stagehand = {
    .bounds = bounds,
    .spawn = spawn,
    .remove = remove_entity,
    .move = move,
    .turn = turn,
    .push = push,
    .set = set,
    .ground = ground,
    .arrive = arrive,
    .reach = reach,
};
