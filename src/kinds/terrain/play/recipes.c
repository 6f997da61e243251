/* Users' recipes, and what they may do to objects. */
#include "kinds/terrain/play/state.h"
#include "world/story.h"

#include <string.h>

/* Every copy of a template would refuse it in the same words, so each element is heard once. */
static bool has_refused(const DioObjects *refusers, const DioElement *element) {
    for (size_t i = 0; i < refusers->count; i++)
        if (refusers->items[i]->element == element) return true;
    return false;
}

bool dio_recipes_start(DioTerrainPlay *play, DioReporter *reporter) {
    for (DioObject *object = play->objects; object < play->objects + play->object_count; object++) {
        const DioRecipe *recipe = object->element->custom;
        if (!recipe) continue;
        if (recipe->state_size) object->state = dio_arena_alloc(&play->world->arena, 1, recipe->state_size);
        if ((recipe->state_size && !object->state) || !DIO_APPEND(play->custom, object)) return false;
    }
    enum { MOST_REFUSALS = 100 };
    DioObject *refusing[MOST_REFUSALS];
    DioObjects refusers = {refusing};
    for (size_t i = 0; i < play->custom.count && refusers.count < MOST_REFUSALS; i++) {
        DioObject *object = play->custom.items[i];
        const DioElement *element = object->element;
        if (!element->custom->construct || has_refused(&refusers, element)) continue;
        const char *refusal =
            element->custom->construct(object, element->custom_attributes, element->custom->user);
        if (!refusal) continue;
        dio_error(reporter, "bad-object", element->span, "<%s>: %s", element->recipe, refusal);
        refusing[refusers.count++] = object;
    }
    return refusers.count == 0;
}

void dio_recipes_step(DioTerrainPlay *play) {
    for (size_t i = 0; i < play->custom.count; i++) {
        DioObject *object = play->custom.items[i];
        const DioRecipe *recipe = object->element->custom;
        if (recipe->step && !object->removed) recipe->step(object, recipe->user);
    }
}

static DioVec3 vector_of(const double numbers[3]) {
    return (DioVec3){numbers[0], numbers[1], numbers[2]};
}

static void give(DioVec3 vector, double numbers[3]) {
    numbers[0] = vector.x;
    numbers[1] = vector.y;
    numbers[2] = vector.z;
}

static bool can_change(const DioObject *object, const double numbers[3]) {
    return object && object->element->moves && !object->removed &&
           (!numbers || isfinite(dio_length3(vector_of(numbers))));
}

DioObject *dio_world_object(DioWorld *world, size_t entity) {
    bool is_terrain = strcmp(world->kind->name, "terrain") == 0;
    return is_terrain && entity < world->entities.count ? &dio_play_of(world)->objects[entity] : NULL;
}

DioWorld *dio_object_world(const DioObject *object) {
    return object->play->world;
}

size_t dio_object_entity(const DioObject *object) {
    return (size_t)dio_object_index(object);
}

const char *dio_object_name(const DioObject *object) {
    return dio_object_record(object)->name;
}

void *dio_object_state(const DioObject *object) {
    return object->state;
}

void dio_object_position(const DioObject *object, double position[3]) {
    give(object->place.origin, position);
}

void dio_object_rotation(const DioObject *object, double rotation[4]) {
    DioQuat turn = dio_object_turn(object);
    give((DioVec3){turn.x, turn.y, turn.z}, rotation);
    rotation[3] = turn.w;
}

void dio_object_velocity(const DioObject *object, double velocity[3]) {
    give(object->velocity, velocity);
}

bool dio_object_set_position(DioObject *object, const double position[3]) {
    if (!can_change(object, position) || !dio_play_holds(object->play, vector_of(position))) return false;
    if (object->element->player) {
        dio_hero_put(object->play, vector_of(position));
    } else {
        dio_object_shift(object, vector_of(position));
        if (dio_object_is_free(object)) dio_body_after_move(object);
    }
    return true;
}

bool dio_object_set_rotation(DioObject *object, const double rotation[4]) {
    if (!can_change(object, rotation) || !isfinite(rotation[3]) || object->element->agent) return false;
    dio_object_move(object, object->place.origin,
                    (DioQuat){rotation[0], rotation[1], rotation[2], rotation[3]});
    if (dio_object_is_free(object)) dio_body_after_move(object);
    if (object->element->player) object->play->hero.facing = dio_facing_of(object->place.z);
    return true;
}

bool dio_object_set_velocity(DioObject *object, const double velocity[3]) {
    if (!can_change(object, velocity)) return false;
    object->velocity = dio_capped3(vector_of(velocity), DIO_DYNAMICS_TOP_SPEED);
    if (object->element->player) {
        object->play->hero.walker.velocity = object->velocity;
        object->play->hero.walker.grounded &= object->velocity.y <= 0;
    } else if (object->element->agent) {
        object->velocity.y = 0;
    } else if (dio_object_is_free(object)) {
        dio_mass_set_velocity(object->play->dynamics, object->body, object->velocity, object->spin, true);
    } else {
        return dio_object_set_drifting(object);
    }
    return true;
}

bool dio_object_apply_impulse(DioObject *object, const double impulse[3]) {
    if (!can_change(object, impulse) || !dio_object_is_free(object)) return false;
    double velocity[3];
    give(dio_along3(object->velocity, vector_of(impulse), 1 / dio_max(object->element->body->mass, 1e-3)),
         velocity);
    return dio_object_set_velocity(object, velocity);
}

/* Events outlive the caller's text, so each name is copied, once. */
static const char *kept_name(DioTerrainPlay *play, const char *name) {
    int32_t known = dio_names_find(&play->event_indices, name);
    if (known != DIO_NONE) return play->event_names.items[known];
    const char *copy = dio_arena_string(&play->world->arena, name, strlen(name));
    bool kept = copy && DIO_APPEND(play->event_names, copy) &&
                dio_names_set(&play->event_indices, copy, (int32_t)play->event_names.count - 1);
    return kept ? copy : NULL;
}

bool dio_object_emit(DioObject *object, const char *event) {
    const char *kept = object && event ? kept_name(object->play, event) : NULL;
    return kept && dio_object_say(object, kept);
}

bool dio_object_set_parameter(DioObject *object, const char *name, double value) {
    return can_change(object, NULL) && name && dio_object_animate(object, name, value);
}

bool dio_object_remove(DioObject *object) {
    if (!can_change(object, NULL)) return false;
    DioTerrainPlay *play = object->play;
    if (play->hero.object >= object && play->hero.object < object + object->extent) return false;
    for (DioObject *each = object; each < object + object->extent; each++)
        if (!each->removed && !dio_story_gone(play->world, dio_object_index(each))) return false;
    dio_object_discard(object);
    return true;
}
