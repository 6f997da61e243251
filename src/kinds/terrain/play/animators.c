/* Telling animators what their objects do, and passing on their events. */
#include "kinds/terrain/play/state.h"

/* A model hung under a walker, such as an NPC's, walks as that one does. */
static const DioObject *mover_of(const DioObject *object) {
    while (object->parent && !object->drifter) object = object->parent;
    return object;
}

static void publish(const DioObject *object) {
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    if (!dio_animator_status(object->play->animators, object->animator, &status)) return;
    DioEntity *entity = dio_object_record(object);
    entity->frame = status.frame;
    if (dio_object_shows_animator(object)) entity->state = status.state;
}

bool dio_object_start_animator(DioObject *object) {
    DioTerrainPlay *play = object->play;
    if (!object->element->machine) return true;
    if (!play->animators) play->animators = dio_animators_create();
    if (!play->animators || !DIO_RESERVE(play->animated, play->animated.count + 1)) return false;
    object->animator =
        dio_animator_add(play->animators, object->element->machine, (uint64_t)dio_object_index(object));
    if (!object->animator) return false;
    play->animated.items[play->animated.count++] = object;
    object->animated = (uint32_t)play->animated.count;
    publish(object);
    return true;
}

void dio_object_end_animator(DioObject *object) {
    DioObjects *animated = &object->play->animated;
    if (!object->animator) return;
    dio_animator_remove(object->play->animators, object->animator);
    DioObject *last = animated->items[--animated->count];
    animated->items[object->animated - 1] = last;
    last->animated = object->animated;
    object->animator = object->animated = 0;
}

bool dio_animation_start(DioTerrainPlay *play) {
    for (size_t i = 0; i < play->object_count; i++)
        if (!dio_object_start_animator(&play->objects[i])) return false;
    return true;
}

static bool set_parameter(const DioObject *object, const char *name, double value) {
    return object->animator &&
           dio_animator_set(object->play->animators, object->animator,
                            dio_machine_find_parameter(object->element->machine, name), value);
}

bool dio_object_animate(const DioObject *object, const char *parameter, double value) {
    bool known = false;
    for (const DioObject *each = object; each < object + object->extent; each++)
        known |= set_parameter(each, parameter, value);
    return known;
}

/* A user's recipe or a breed that nothing else moves is left to set its own. */
static void tell_motion(const DioObject *object) {
    const DioObject *mover = mover_of(object);
    const DioHero *hero = &object->play->hero;
    const DioElement *element = mover->element;
    bool has_motion = element->breed ? dio_object_is_free(mover) : element->body != NULL;
    if (!element->player && !element->agent && !has_motion && !mover->drifter) return;
    bool grounded =
        mover == hero->object ? hero->walker.grounded || hero->walker.swimming : fabs(mover->velocity.y) < 1;
    set_parameter(object, "speed", dio_length3(dio_level3(mover->velocity)));
    set_parameter(object, "verticalSpeed", grounded ? 0 : mover->velocity.y);
    set_parameter(object, "grounded", grounded);
}

void dio_animation_step(DioTerrainPlay *play) {
    if (!play->animators) return;
    for (size_t i = 0; i < play->animated.count; i++) tell_motion(play->animated.items[i]);
    dio_animators_update(play->animators, DIO_TERRAIN_STEP);
    size_t cursor = 0;
    for (const DioAnimationEvent *event; (event = dio_animators_next_event(play->animators, &cursor));)
        if (event->type == DIO_ANIMATION_FRAME) dio_object_say(&play->objects[event->entity], event->name);
    for (size_t i = 0; i < play->animated.count; i++) publish(play->animated.items[i]);
}
