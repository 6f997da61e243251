/* What a program adds to a scene: entities of its own, triggers and events. */
#include "kinds/level2d/kind.h"
#include "kinds/level2d/scene.h"

#include <float.h>
#include <string.h>

static DioScene *scene_of(const DioWorld *world) {
    return world->kind == &dio_level2d_kind ? world->state : NULL;
}

static DioActor *actor_of(DioScene *scene, size_t entity) {
    if (!scene) return NULL;
    DioActor *actor = entity == DIO_THE_PLAYER       ? scene->player
                      : entity < scene->actors.count ? scene->actors.items[entity]
                                                     : NULL;
    scene->disturbed |= scene->running;
    return actor && !actor->gone ? actor : NULL;
}

static bool is_sound(DioRect rect) {
    return rect.width > 0 && rect.height > 0 &&
           fabs(rect.x) + fabs(rect.y) + rect.width + rect.height <= FLT_MAX;
}

bool dio_scene_add(DioWorld *world, const DioSceneEntity *given, size_t *entity) {
    static const DioActorType plain = {"Entity"};
    DioScene *scene = scene_of(world);
    DioSceneEntity description = {.struct_size = sizeof description};
    dio_copy_sized(&description, given);
    if (!scene || !is_sound(description.rect)) return false;
    bool pictured = description.sprite && *description.sprite;
    if (pictured && !dio_scene_look(scene, description.sprite)) return false;
    DioActor *actor =
        dio_actor_add(scene, description.solid && scene->rules->solid ? scene->rules->solid : &plain,
                      dio_box_of(description.rect));
    if (actor->gone) return false;
    actor->program = (DioProgramHooks){true, description.on_step, description.on_touch, description.user};
    actor->traits |= DIO_ROAMS | (description.solid ? DIO_LEADS : 0);
    actor->layer = description.layer;
    actor->color =
        DIO_RGBA(description.color[0], description.color[1], description.color[2], description.color[3]);
    if (pictured) dio_actor_dress(scene, actor, description.sprite);
    dio_actor_publish(scene, actor);
    scene->disturbed |= scene->running;
    if (entity) *entity = (size_t)actor->index;
    return true;
}

bool dio_scene_move(DioWorld *world, size_t entity, double x, double y) {
    DioScene *scene = scene_of(world);
    DioActor *actor = actor_of(scene, entity);
    if (!actor || !(actor->program.owns || actor == scene->player) || !(fabs(x) + fabs(y) <= FLT_MAX))
        return false;
    DioVec2 by = {x, y};
    if (actor == scene->player) {
        dio_actor_teleport(scene, actor, dio_add(dio_actor_centre(actor), by));
    } else if (actor->traits & DIO_SOLID && scene->rules->move_solid && scene->running) {
        scene->rules->move_solid(scene, actor, by);
    } else {
        dio_actor_move(scene, actor, by);
    }
    dio_actor_publish(scene, actor);
    return true;
}

bool dio_scene_remove(DioWorld *world, size_t entity) {
    DioScene *scene = scene_of(world);
    DioActor *actor = actor_of(scene, entity);
    if (!actor || actor == scene->player) return false;
    dio_actor_remove(scene, actor);
    return true;
}

static const char *keep_name(DioScene *scene, const char *name) {
    for (size_t i = 0; i < scene->event_names.count; i++)
        if (strcmp(scene->event_names.items[i], name) == 0) return scene->event_names.items[i];
    const char *copy = dio_arena_string(&scene->world->arena, name, strlen(name));
    return copy && DIO_APPEND(scene->event_names, copy) ? copy : NULL;
}

bool dio_scene_emit(DioWorld *world, size_t entity, const char *name) {
    DioScene *scene = scene_of(world);
    const DioActor *actor = actor_of(scene, entity);
    const char *kept = actor && name ? keep_name(scene, name) : NULL;
    return kept && dio_world_emit(world, actor->index, kept);
}

bool dio_scene_end(DioWorld *world, bool won) {
    DioScene *scene = scene_of(world);
    if (!scene || !scene->running || !scene->player || scene->status != DIO_PLAYING) return false;
    dio_scene_finish(scene, won ? DIO_WON : DIO_LOST);
    return true;
}

bool dio_scene_add_trigger(DioWorld *world, DioRect rect, size_t watched, DioTriggerCallback *callback,
                           void *user) {
    DioScene *scene = scene_of(world);
    return scene && callback && is_sound(rect) && (watched == DIO_THE_PLAYER || actor_of(scene, watched)) &&
           DIO_APPEND(scene->triggers, (DioSceneTrigger){dio_box_of(rect), watched, callback, user});
}

const DioLevel2d *dio_scene_level(const DioWorld *world) {
    return scene_of(world) ? &scene_of(world)->level : NULL;
}

const char *dio_scene_game(const DioWorld *world) {
    return scene_of(world) ? scene_of(world)->rules->name : NULL;
}
