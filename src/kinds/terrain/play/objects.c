/* Making the live elements into objects and entities, and moving them as a hierarchy. */
#include "kinds/terrain/play/state.h"

/* A sensor outside any group is an entity too, so that its events have a name. */
bool dio_element_has_object(const DioElement *element) {
    if (element->merged || element->left_out) return false;
    return dio_element_is_live(element) || element->player ||
           (element->collider && element->collider->is_sensor && !element->in_template);
}

static bool moves_by_itself(const DioElement *element) {
    const DioRigidbody *body = element->body;
    if (element->player || element->agent) return true;
    return body && body->type != DIO_RIGID_FIXED &&
           (body->type == DIO_RIGID_DYNAMIC || dio_length3(body->velocity) + dio_length3(body->spin) > 0);
}

static size_t count_objects(const DioElement *first, size_t count) {
    size_t objects = 0;
    for (const DioElement *element = first; element < first + count; element++)
        objects += dio_element_has_object(element) && element->in_template == first->in_template;
    return objects;
}

static size_t count_spawned(const DioGroup *group) {
    size_t most = 0;
    for (uint32_t i = 0; i < group->template_count; i++)
        most |= count_objects(group->templates[i], group->templates[i]->extent);
    size_t objects = 0;
    for (size_t i = 0; most && i < group->count; i++)
        objects += count_objects(dio_group_template(group, i), dio_group_template(group, i)->extent);
    return objects;
}

static DioAffine place_under(const DioElement *ancestor, const DioElement *element) {
    if (element == ancestor) return DIO_IDENTITY;
    DioAffine above = place_under(ancestor, element->parent);
    DioAffine own = element->merged ? DIO_IDENTITY : dio_affine_of(element->local);
    return dio_affine_product(&above, &own);
}

static void publish(const DioObject *object) {
    double *position = dio_object_record(object)->position;
    position[0] = object->place.origin.x;
    position[1] = object->place.origin.y;
    position[2] = object->place.origin.z;
}

static void attach(DioObject *object, DioObject *parent) {
    DioAffine inverse = dio_affine_inverse(&parent->place);
    object->parent = parent;
    object->local = dio_affine_determinant(&inverse) != 0 ? dio_affine_product(&inverse, &object->place)
                                                          : place_under(parent->element, object->element);
}

/* Adds an element and those under it, but for any group's templates. */
static bool add_tree(DioTerrainPlay *play, const DioElement *element, const DioAffine *root,
                     DioObject *parent) {
    DioObject *object = dio_element_has_object(element) ? &play->objects[play->object_count++] : NULL;
    if (object) {
        int32_t entity = 0;
        const char *name = *element->name || !element->player ? element->name : "player";
        if (!dio_world_add_entity(play->world, name, element->recipe, &entity)) return false;
        *object =
            (DioObject){.play = play, .element = element, .place = dio_affine_product(root, &element->world)};
        if (parent && parent->element->moves && !moves_by_itself(element)) attach(object, parent);
        publish(object);
    }
    for (const DioElement *child = element + 1; child < element + element->extent; child += child->extent)
        if (child->in_template == element->in_template &&
            !add_tree(play, child, root, object ? object : parent))
            return false;
    if (object) object->extent = (uint32_t)(play->objects + play->object_count - object);
    return true;
}

static bool add_spawned(DioTerrainPlay *play, const DioGroup *group) {
    for (size_t i = 0; i < group->count; i++) {
        DioAffine root = dio_affine_of(dio_pose_transform(&group->poses[i]));
        if (!add_tree(play, dio_group_template(group, i), &root, NULL)) return false;
    }
    return true;
}

bool dio_objects_make(DioTerrainPlay *play) {
    const DioTerrainScene *scene = play->scene;
    const DioElement *end = scene->elements + scene->element_count;
    size_t count = count_objects(scene->elements, scene->element_count);
    for (size_t i = 0; i < scene->group_count; i++) count += count_spawned(&scene->groups[i]);
    for (const DioElement *element = scene->elements; element < end; element++) count += element->spot_count;
    /* Objects never move in memory, so there is room from the start for all that may be spawned. */
    play->first_spawned = count;
    play->object_room = count + (scene->breed_count ? DIO_MAX_SPAWNED : 0);
    play->objects = DIO_NEW(&play->world->arena, DioObject, play->object_room);
    play->waiting = DIO_NEW(&play->world->arena, DioObject *, play->object_room);
    if (!play->objects || !play->waiting) return false;
    for (const DioElement *element = scene->elements; element < end; element += element->extent)
        if (!add_tree(play, element, &DIO_IDENTITY, NULL)) return false;
    for (size_t i = 0; i < scene->group_count; i++)
        if (count_spawned(&scene->groups[i]) && !add_spawned(play, &scene->groups[i])) return false;
    for (const DioElement *element = scene->elements; element < end; element++)
        for (size_t i = 0; i < element->spot_count; i++)
            if (!add_tree(play, &element->spots[i], &DIO_IDENTITY, NULL)) return false;
    return true;
}

/* The objects of a scene's own elements come first, in order. */
DioObject *dio_object_of(const DioTerrainPlay *play, const DioElement *element) {
    for (size_t low = 0, high = play->first_spawned; low < high;) {
        size_t middle = (low + high) / 2;
        const DioElement *found = play->objects[middle].element;
        if (found == element) return &play->objects[middle];
        if (found->in_template || found > element)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

/* So that discarding one never needs memory. */
static DioObject *new_object(DioTerrainPlay *play) {
    int32_t entity = 0;
    if (play->object_count == play->object_room ||
        !DIO_RESERVE(play->vacant, play->object_count + 1 - play->first_spawned) ||
        !dio_world_add_entity(play->world, "", "", &entity))
        return NULL;
    return &play->objects[play->object_count++];
}

DioObject *dio_object_spawn(DioTerrainPlay *play, const DioElement *element, DioVec3 position) {
    DioObject *object = play->vacant.count ? play->vacant.items[--play->vacant.count] : new_object(play);
    if (!object) return NULL;
    *object = (DioObject){play, element, .extent = 1, .place = DIO_IDENTITY, .waits = object->waits};
    object->place.origin = position;
    *dio_object_record(object) = (DioEntity){"", element->recipe, "", ""};
    publish(object);
    return object;
}

void dio_object_discard(DioObject *object) {
    DioTerrainPlay *play = object->play;
    for (DioObject *each = object; each < object + object->extent; each++) {
        if (each->removed) continue;
        each->removed = true;
        dio_body_end(each);
        dio_object_end_animator(each);
        dio_object_record(each)->state = "removed";
        if (play->hero.walker.floor == dio_object_index(each)) play->hero.walker.floor = DIO_NONE;
        if (each >= play->objects + play->first_spawned) play->vacant.items[play->vacant.count++] = each;
    }
}

static void set_place(DioObject *object, DioAffine place) {
    if (object->element->waits_for_script) dio_body_loose(object);
    if (object->moved_at != object->play->tick) object->before = object->place;
    object->moved_at = object->play->tick;
    object->place = place;
    publish(object);
    if (object->body && !dio_object_is_free(object) && !object->element->player) {
        DioHull hull = dio_hull_of(object->element, &place);
        dio_mass_drive(object->play->dynamics, object->body, hull.centre, hull.rotation);
    }
    for (DioObject *child = object + 1; child < object + object->extent; child += child->extent)
        if (child->parent == object && !child->removed)
            set_place(child, dio_affine_product(&object->place, &child->local));
}

void dio_object_move(DioObject *object, DioVec3 position, DioQuat rotation) {
    const DioAffine *place = &object->place;
    double mirror = dio_affine_determinant(place) < 0 ? -1 : 1;
    DioVec3 scale = {mirror * dio_length3(place->x), dio_length3(place->y), dio_length3(place->z)};
    set_place(object, dio_affine_of((DioTransform){position, dio_quat_unit(rotation), scale}));
    if (object->parent) attach(object, object->parent);
}

void dio_object_shift(DioObject *object, DioVec3 position) {
    set_place(object, (DioAffine){object->place.x, object->place.y, object->place.z, position});
    if (object->parent) attach(object, object->parent);
}

void dio_object_cut(DioObject *object) {
    for (DioObject *each = object; each < object + object->extent; each++) each->before = each->place;
}

DioAffine dio_object_seen(const DioObject *object, double lag) {
    if (lag <= 0 || object->moved_at != object->play->tick) return object->place;
    DioTransform now = dio_transform_of(&object->place);
    DioTransform before = dio_transform_of(&object->before);
    now.position = dio_mix3(now.position, before.position, lag);
    now.rotation = dio_quat_mix(now.rotation, before.rotation, lag);
    return dio_affine_of(now);
}
