/* Making, changing and removing actors. */
#include "kinds/level2d/scene.h"
#include "world/story.h"

#include <string.h>

/* The dummy is this large, so that it can stand for any type. */
enum { LARGEST_ACTOR = 2048 };

static size_t size_of(const DioActorType *type) {
    return type->size ? type->size : sizeof(DioActor);
}

/* A removed actor's place goes only to one of its type, so that an entity's number keeps its meaning. */
static DioActor *reuse(DioScene *scene, const DioActorType *type) {
    for (DioActor **link = &scene->unused; *link; link = &(*link)->next) {
        DioActor *actor = *link;
        if (actor->type != type) continue;
        *link = actor->next;
        int32_t index = actor->index;
        memset(actor, 0, size_of(type));
        actor->index = index;
        return actor;
    }
    return NULL;
}

static DioActor *allocate(DioScene *scene, const DioActorType *type) {
    DioActor *actor = reuse(scene, type);
    if (actor) return actor;
    actor = dio_arena_alloc(&scene->arena, 1, size_of(type));
    if (actor && DIO_RESERVE(scene->actors, scene->actors.count + 1) &&
        dio_world_add_entity(scene->world, "", "", &actor->index))
        return scene->actors.items[scene->actors.count++] = actor;
    scene->arena.failed = true;
    memset(scene->dummy, 0, LARGEST_ACTOR);
    scene->dummy->gone = true;
    return scene->dummy;
}

bool dio_actor_make_dummy(DioScene *scene) {
    scene->dummy = dio_arena_alloc(&scene->world->arena, 1, LARGEST_ACTOR);
    return scene->dummy != NULL;
}

void dio_actor_take_properties(DioScene *scene, DioActor *actor, const DioObjectRecord *properties) {
    if (properties->layer.node) actor->layer = (int32_t)properties->layer.number;
    if (properties->color.node) actor->color = (DioColor)properties->color.number;
    if (properties->opacity.node)
        actor->tint = DIO_RGBA(255, 255, 255, lround(properties->opacity.number * 255));
    actor->hidden = properties->hidden.flag;
    if (properties->tile.node)
        dio_tiles_resolve(&scene->tiles, properties->tile.node, &actor->tile, scene->reporter);
    if (!properties->sprite.node || !*properties->sprite.text) return;
    const DioLook *look = dio_looks_load(&scene->looks, properties->sprite.text,
                                         properties->sprite.node->span, scene->reporter);
    if (look && !look->machine && !scene->has_map) dio_scene_load_looks(scene, scene->rules->map_sprites);
    scene->has_map |= look && !look->machine;
    actor->look = look;
    actor->repeats = properties->seamless.node ? properties->seamless.flag : look && look->repeats;
}

static void note_moved(DioScene *scene, DioActor *actor) {
    if (actor->listed_as_moved || actor->gone || !scene->running) return;
    actor->listed_as_moved = DIO_APPEND(scene->moved, actor);
    scene->arena.failed |= !actor->listed_as_moved;
}

DioActor *dio_actor_add(DioScene *scene, const DioActorType *type, DioBox box) {
    DioActor *actor = allocate(scene, type);
    DioVec2 size = dio_box_size(box);
    actor->type = type;
    actor->traits = type->traits | (scene->running ? DIO_ROAMS : 0);
    actor->shape.box = box;
    actor->picture = dio_box_at((DioVec2){0}, size.x, size.y);
    actor->layer = scene->rules->layer;
    actor->tint = DIO_WHITE;
    actor->region = scene->region;
    actor->started_inside = dio_boxes_touch(box, scene->bounds);
    if (actor->gone) return actor;
    const char *category = scene->region ? scene->category : type->category;
    const char *name = scene->region && *scene->region->name ? scene->region->name : category;
    scene->world->entities.items[actor->index] =
        (DioEntity){.name = name, .category = category, .state = "", .sector = ""};
    if (scene->properties) dio_actor_take_properties(scene, actor, scene->properties);
    note_moved(scene, actor); /* it is filed and woken at the end of this step */
    return actor;
}

DioActor *dio_actor_add_region(DioScene *scene, const DioActorType *type, const DioRegion *region) {
    DioActor *actor = dio_actor_add(scene, type, dio_box_of(region->rect));
    actor->shape.angle = dio_scene_angle(scene, region->angle);
    return actor;
}

void dio_actor_add_slabs(DioScene *scene, const DioActorType *type, const DioRegion *region,
                         double thickness) {
    for (size_t i = 1; i < region->point_count; i++) {
        DioVec2 from = dio_region_point(region, i - 1);
        DioVec2 along = dio_sub(dio_region_point(region, i), from);
        double length = dio_length(along);
        if (length == 0) continue;
        DioVec2 centre = dio_along(dio_along(from, along, 0.5), dio_right_of(along),
                                   (scene->level.settings.y_up ? -thickness : thickness) / 2 / length);
        dio_actor_add(scene, type, dio_box_at(centre, length, thickness))->shape.angle =
            atan2(along.y, along.x);
    }
}

DioActor *dio_actor_add_figure(DioScene *scene, const DioActorType *type, const char *sprite, DioBox picture,
                               DioBox collider) {
    DioActor *actor = dio_actor_add(scene, type, collider);
    actor->picture = dio_box_moved(picture, dio_scale(dio_box_centre(collider), -1));
    dio_actor_dress(scene, actor, sprite);
    return actor;
}

static void start_animator(DioScene *scene, DioActor *actor) {
    const DioMachine *machine = actor->look ? actor->look->machine : NULL;
    dio_animator_remove(scene->looks.animators, actor->animator);
    bool wanted = machine && !actor->gone &&
                  (actor->traits & DIO_KEEPS_ANIMATOR || (actor->awake && actor->traits & DIO_ANIMATED));
    actor->animator = wanted ? dio_animator_add(scene->looks.animators, machine, (uint64_t)actor->index) : 0;
    scene->arena.failed |= wanted && !actor->animator;
}

void dio_actor_keep(DioScene *scene, DioActor *actor) {
    actor->traits |= DIO_KEEPS_ANIMATOR | DIO_ANIMATED;
    if (!actor->animator) start_animator(scene, actor);
}

void dio_actor_dress(DioScene *scene, DioActor *actor, const char *sprite) {
    actor->look = dio_scene_look(scene, sprite);
    actor->repeats = actor->look && actor->look->repeats;
    start_animator(scene, actor);
}

typedef struct Effect {
    DioActor actor;
    double until;
} Effect;

static void step_effect(DioScene *scene, DioActor *actor) {
    if (scene->time >= ((Effect *)actor)->until) dio_actor_remove(scene, actor);
}

DioActor *dio_actor_add_effect(DioScene *scene, const char *sprite, DioBox box, double seconds) {
    static const DioActorType type = {"Effect", DIO_ROAMS | DIO_ANIMATED, sizeof(Effect), step_effect};
    DioActor *actor = dio_actor_add_figure(scene, &type, sprite, box, box);
    ((Effect *)actor)->until = scene->time + seconds;
    actor->layer = INT32_MAX;
    return actor;
}

void dio_actor_wake(DioScene *scene, DioActor *actor) {
    if (actor->awake || actor->gone) return;
    actor->awake = actor->listed_as_awake || DIO_APPEND(scene->awake, actor);
    actor->listed_as_awake = actor->awake;
    scene->arena.failed |= !actor->awake;
    if (!(actor->traits & DIO_KEEPS_ANIMATOR)) start_animator(scene, actor);
    if (actor->awake && actor->type->wake) actor->type->wake(scene, actor);
}

void dio_actor_sleep(DioScene *scene, DioActor *actor) {
    if (!actor->awake) return;
    if (actor->type->sleep) actor->type->sleep(scene, actor);
    actor->awake = false;
    if (!(actor->traits & DIO_KEEPS_ANIMATOR)) start_animator(scene, actor);
}

void dio_actor_remove(DioScene *scene, DioActor *actor) {
    if (actor->gone) return;
    dio_actor_sleep(scene, actor);
    actor->gone = true;
    if (actor->animator) start_animator(scene, actor);
    scene->spawned -= actor->traits & DIO_BRED && !actor->region;
    scene->arena.failed |= !dio_story_gone(scene->world, actor->index);
    scene->world->entities.items[actor->index].state = "removed";
    scene->arena.failed |= !DIO_APPEND(scene->removed, actor);
}

void dio_actor_put(DioScene *scene, DioActor *actor, DioTurnedBox shape) {
    actor->moved = dio_add(actor->moved, dio_sub(dio_box_centre(shape.box), dio_actor_centre(actor)));
    actor->turned += shape.angle - actor->shape.angle;
    actor->shape = shape;
    if (actor->hashed) {
        DioVec2 drift = dio_sub(dio_box_centre(shape.box), actor->filed_at);
        scene->roamer_drift = dio_max(scene->roamer_drift, dio_max(fabs(drift.x), fabs(drift.y)));
    }
    note_moved(scene, actor);
}

void dio_actor_move(DioScene *scene, DioActor *actor, DioVec2 by) {
    dio_actor_put(scene, actor, (DioTurnedBox){dio_box_moved(actor->shape.box, by), actor->shape.angle});
}

void dio_actor_teleport(DioScene *scene, DioActor *actor, DioVec2 centre) {
    bool awake = actor->awake;
    if (awake && actor->type->sleep) actor->type->sleep(scene, actor);
    dio_actor_move(scene, actor, dio_sub(centre, dio_actor_centre(actor)));
    actor->moved = (DioVec2){0};
    if (awake && actor->type->wake) actor->type->wake(scene, actor);
}

void dio_actor_set(DioScene *scene, const DioActor *actor, DioSignal signal, double value) {
    if (actor->animator && actor->look->parameters[signal] != DIO_NONE)
        dio_animator_set(scene->looks.animators, actor->animator, actor->look->parameters[signal], value);
}

void dio_actor_emit(DioScene *scene, const DioActor *actor, const char *event) {
    scene->arena.failed |= actor != scene->dummy && !dio_world_emit(scene->world, actor->index, event);
}

void dio_actor_publish_place(DioScene *scene, const DioActor *actor) {
    DioEntity *entity = &scene->world->entities.items[actor->index];
    DioVec2 position = dio_actor_position(scene, actor);
    entity->position[0] = position.x;
    entity->position[1] = position.y;
}

void dio_actor_publish(DioScene *scene, const DioActor *actor) {
    DioEntity *entity = &scene->world->entities.items[actor->index];
    dio_actor_publish_place(scene, actor);
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    if (!actor->animator || !dio_animator_status(scene->looks.animators, actor->animator, &status)) return;
    entity->state = status.state;
    entity->frame = status.frame;
}
