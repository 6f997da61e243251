/* Objects that have bodies: giving them to the solver, floating them, and taking back where they went. */
#include "kinds/terrain/play/state.h"

#include <stdlib.h>

/* A large scene settles a part at a time, from the player outwards; and bodies that share a place come out of
 * it a few at a time. */
enum { MOST_AWAKE = 1000, FEWEST_ADMITTED = 4, MOST_CROWDED = 12, MOST_REFUSALS = 128 };
/* The scenes' crates weigh no more than foam, but should sit in the water and not on it. */
static const double WATER_DENSITY = 1000, LEAST_DRAUGHT = 0.4, WATER_DRAG = 7, LEAST_FLOAT_HEIGHT = 0.3;
static const double SPLASH_SPEED = 3, LOOK_ROUND = 0.5;

bool dio_object_is_free(const DioObject *object) {
    const DioElement *element = object->element;
    return element->body && element->body->type == DIO_RIGID_DYNAMIC && !element->agent && !element->player;
}

static bool needs_body(const DioObject *object) {
    return object->element->body && !object->element->player &&
           (object->is_loosed || !dio_element_is_fixture(object->element));
}

static void wait_for_body(DioObject *object) {
    DioTerrainPlay *play = object->play;
    if (!object->waits)
        play->waiting[(play->next_waiting + play->waiting_count++) % play->object_room] = object;
    object->waits = true;
}

static void lose(DioObject *object) {
    dio_mass_destroy(object->play->dynamics, object->body, false);
    object->body = NULL;
    object->lost = true;
    object->velocity = object->spin = (DioVec3){0};
    dio_object_record(object)->state = "lost";
    dio_object_say(object, "lost");
}

static void make_body(DioObject *object, DioMassDef definition) {
    DioDynamics *dynamics = object->play->dynamics;
    bool is_driven = object->element->moves && (!object->element->waits_for_script || object->is_loosed);
    definition.type = dio_object_is_free(object) ? DIO_MASS_FREE
                      : is_driven                ? DIO_MASS_DRIVEN
                                                 : DIO_MASS_FIXED;
    definition.tag = dio_object_index(object);
    object->body = dio_mass_create(dynamics, &definition);
    dio_mass_set_velocity(dynamics, object->body, object->velocity, object->spin, true);
    if (!object->body && dio_object_is_free(object)) lose(object);
}

bool dio_object_set_drifting(DioObject *object) {
    DioObjects *drifters = &object->play->drifters;
    if (!object->drifter && DIO_APPEND(*drifters, object)) object->drifter = (uint32_t)drifters->count;
    return object->drifter;
}

bool dio_body_start(DioObject *object) {
    if (!needs_body(object)) return true;
    wait_for_body(object);
    const DioRigidbody *body = object->element->body;
    if (body->type == DIO_RIGID_FIXED || object->element->agent) return true;
    object->velocity = dio_capped3(body->velocity, DIO_DYNAMICS_TOP_SPEED);
    object->spin = dio_capped3(body->spin, DIO_DYNAMICS_TOP_SPIN);
    dio_object_record(object)->state = dio_object_is_free(object) ? "waiting" : "resting";
    return dio_object_is_free(object) || dio_length3(object->velocity) + dio_length3(object->spin) == 0 ||
           dio_object_set_drifting(object);
}

void dio_body_loose(DioObject *object) {
    if (object->is_loosed || !object->element->waits_for_script || !object->element->body) return;
    DioTerrainPlay *play = object->play;
    object->is_loosed = true;
    dio_fixtures_forget(play->fixtures, object->element);
    dio_mass_destroy(play->dynamics, object->body, true);
    object->body = NULL;
    if (!object->removed) make_body(object, dio_mass_def_of(object->element, &object->place));
    if (!object->removed && !object->body) wait_for_body(object);
}

void dio_body_end(DioObject *object) {
    DioObjects *drifters = &object->play->drifters;
    dio_body_loose(object);
    dio_mass_destroy(object->play->dynamics, object->body, true);
    object->body = NULL;
    if (!object->drifter) return;
    DioObject *last = drifters->items[--drifters->count];
    drifters->items[object->drifter - 1] = last;
    last->drifter = object->drifter;
    object->drifter = 0;
}

static void warn_of_no_physics(const DioTerrainScene *scene, DioReporter *reporter) {
    const DioElement *element = scene->elements;
    while (element < scene->elements + scene->element_count && !element->body) element++;
    if (element == scene->elements + scene->element_count) return;
    dio_warning(reporter, "no-physics", element->span,
                "this build has no 3D physics, so nothing falls or collides but the player on the land");
    dio_set_fix(reporter, "install libbullet-dev, and build with -DDIORAMA_BULLET=ON");
}

bool dio_bodies_start(DioTerrainPlay *play, DioReporter *reporter) {
    if (!dio_dynamics_is_built_in()) warn_of_no_physics(play->scene, reporter);
    for (size_t i = 0; i < play->object_count; i++)
        if (!dio_body_start(&play->objects[i])) return false;
    return true;
}

static double ground_under(const void *ground, double x, double z) {
    return dio_ground_height(ground, (DioVec3){x, 0, z});
}

/* Then by index, so that the order is the same everywhere. */
static int compare_distances(const void *first, const void *second) {
    const DioObject *a = *(DioObject *const *)first;
    const DioObject *b = *(DioObject *const *)second;
    double near =
        dio_min(dio_length3(dio_level3(dio_sub3(a->place.origin, a->play->hero.walker.feet))), HUGE_VAL);
    double far =
        dio_min(dio_length3(dio_level3(dio_sub3(b->place.origin, b->play->hero.walker.feet))), HUGE_VAL);
    return near != far ? (near < far ? -1 : 1) : dio_object_index(a) - dio_object_index(b);
}

static void make_dynamics(DioTerrainPlay *play) {
    const DioScenery *scenery = &play->scene->scenery;
    DioVec3 origin = scenery->land_count ? scenery->lands[0].field.origin : play->hero.walker.feet;
    DioBox fence = play->ground.fence;
    play->dynamics = dio_dynamics_create(
        &(DioDynamicsDef){.gravity = DIO_TERRAIN_GRAVITY,
                          .step_seconds = DIO_TERRAIN_STEP,
                          .origin = origin,
                          .ground = scenery->land_count ? ground_under : NULL,
                          .context = &play->ground,
                          .ground_spacing = play->ground.spacing,
                          .fence = {{fence.min.x, 0, fence.min.y}, {fence.max.x, 0, fence.max.y}}});
    if (play->dynamics) qsort(play->waiting, play->waiting_count, sizeof(DioObject *), compare_distances);
}

void dio_bodies_prepare(DioTerrainPlay *play) {
    if (!play->dynamics && dio_dynamics_is_built_in()) make_dynamics(play);
    if (!play->fixtures) play->fixtures = dio_fixtures_create(play);
}

void dio_body_after_move(DioObject *object) {
    DioHull hull = dio_hull_of(object->element, &object->place);
    dio_mass_place(object->play->dynamics, object->body, hull.centre, hull.rotation);
    if (object->lost) wait_for_body(object);
    object->lost = false;
}

static void ignore_motion(const DioMotion *motion, void *context) {
    (void)motion, (void)context;
}

static void admit(DioTerrainPlay *play) {
    if (!play->waiting_count || !play->dynamics) return;
    size_t awake = dio_dynamics_each_awake(play->dynamics, ignore_motion, NULL);
    size_t room = awake + FEWEST_ADMITTED < MOST_AWAKE ? MOST_AWAKE - awake : FEWEST_ADMITTED;
    for (size_t left = play->waiting_count, refusals = 0; left > 0 && room > 0 && refusals < MOST_REFUSALS;
         left--) {
        DioObject *object = play->waiting[play->next_waiting++ % play->object_room];
        play->waiting_count--;
        object->waits = false;
        if (object->removed || object->body || !needs_body(object)) continue;
        DioMassDef definition = dio_mass_def_of(object->element, &object->place);
        if (dio_dynamics_count_at(play->dynamics, definition.hull.centre) < MOST_CROWDED) {
            make_body(object, definition);
            room -= dio_object_is_free(object);
        } else {
            wait_for_body(object);
            refusals++;
        }
    }
}

static void drift(DioObject *object) {
    DioVec3 position = dio_along3(object->place.origin, object->velocity, DIO_TERRAIN_STEP);
    if (!dio_play_holds(object->play, position)) object->velocity = object->spin = (DioVec3){0};
    double spin = dio_length3(object->spin);
    bool moving = dio_length3(object->velocity) + spin > 0;
    if (object->element->body && !dio_object_shows_animator(object))
        dio_object_record(object)->state = moving ? "moving" : "resting";
    if (!moving) return;
    DioQuat turn = dio_quat_about(dio_unit3(object->spin), spin * DIO_TERRAIN_STEP);
    dio_object_move(object, position, dio_quat_product(turn, dio_object_turn(object)));
}

static double volume_of(const DioHull *hull) {
    double box = hull->size.x * hull->size.y * hull->size.z;
    return hull->shape == DIO_HULL_BOX ? box : (box - pow(hull->size.x, 3) / 3) * DIO_PI / 4;
}

static void float_in_water(DioObject *object, const DioMotion *motion, DioHull hull, double surface) {
    DioBounds bounds = dio_hull_bounds(&hull);
    double height = dio_max(bounds.max.y - bounds.min.y, LEAST_FLOAT_HEIGHT);
    double sunk = dio_clamp((surface - hull.centre.y) / height + 0.5, 0, 1);
    if (sunk == 0) return;
    const DioRigidbody *body = object->element->body;
    double draught = dio_max(body->mass / (volume_of(&hull) * WATER_DENSITY), LEAST_DRAUGHT);
    double lift = DIO_TERRAIN_GRAVITY * dio_clamp(body->gravity_scale, 0, 1) * sunk / draught;
    double kept = exp(-WATER_DRAG * sqrt(sunk) * DIO_TERRAIN_STEP);
    dio_mass_set_velocity(object->play->dynamics, object->body,
                          dio_along3(dio_scale3(motion->velocity, kept), DIO_UP, lift * DIO_TERRAIN_STEP),
                          dio_scale3(motion->spin, kept), false);
}

static void surround(const DioMotion *motion, void *context) {
    DioTerrainPlay *play = context;
    DioObject *object = &play->objects[motion->tag];
    DioHull hull = dio_hull_of(object->element, &object->place);
    double travel = dio_length3(dio_level3(motion->velocity)) * DIO_TERRAIN_STEP;
    dio_fixtures_summon(play->fixtures, hull.centre, dio_length3(hull.size) / 2 + travel + LOOK_ROUND);
    double surface = dio_ground_water(&play->ground, hull.centre);
    if (isfinite(surface)) float_in_water(object, motion, hull, surface);
}

static void take_motion(const DioMotion *motion, void *context) {
    DioTerrainPlay *play = context;
    DioObject *object = &play->objects[motion->tag];
    DioHull before = dio_hull_of(object->element, &object->place);
    object->velocity = motion->velocity;
    object->spin = motion->spin;
    DioVec3 centre = motion->centre;
    DioQuat back = {before.rotation.x, before.rotation.y, before.rotation.z, -before.rotation.w};
    DioVec3 offset = dio_rotate(back, dio_sub3(object->place.origin, before.centre));
    DioQuat rotation = dio_quat_unit(motion->rotation);
    dio_object_move(object, dio_add3(centre, dio_rotate(rotation, offset)), rotation);
    if (!dio_object_shows_animator(object))
        dio_object_record(object)->state = motion->resting ? "resting" : "moving";
    double surface = dio_ground_water(&play->ground, centre);
    if (before.centre.y > surface && centre.y <= surface && motion->velocity.y < -SPLASH_SPEED)
        dio_object_say(object, "splash");
    if (!dio_play_holds(play, centre)) lose(object);
}

void dio_bodies_step(DioTerrainPlay *play) {
    admit(play);
    for (size_t i = 0; i < play->drifters.count; i++) drift(play->drifters.items[i]);
    dio_dynamics_each_awake(play->dynamics, surround, play);
    dio_dynamics_step(play->dynamics, take_motion, play);
    dio_fixtures_dismiss_unused(play->fixtures);
}
