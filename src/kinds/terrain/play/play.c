/* Starting, stepping and ending play. */
#include "kinds/terrain/play/state.h"

#include <stdlib.h>

static const char HELP[] = "WASD or arrows  move     Mouse  look (click first)\n"
                           "Space  jump    Shift  run    C  dive    Wheel  zoom\n"
                           "V  fly    Tab  map    E  edit    F1  this help    Esc  leave";

/* How far past all that a scene holds something may go. */
static const DioVec3 ROOM_BELOW = {1000, 100, 1000}, ROOM_ABOVE = {1000, 10000, 1000};

static DioBounds limits_of(const DioTerrainPlay *play) {
    DioBounds bounds = play->scene->scenery.bounds;
    for (size_t i = 0; i < play->object_count; i++)
        bounds = dio_bounds_with(bounds, play->objects[i].place.origin);
    return (DioBounds){dio_sub3(bounds.min, ROOM_BELOW), dio_add3(bounds.max, ROOM_ABOVE)};
}

static void step_bodies(DioWorld *world) {
    DioTerrainPlay *play = dio_play_of(world);
    dio_bodies_prepare(play);
    play->tick++;
    dio_recipes_step(play);
    dio_agents_step(play);
    dio_bodies_step(play);
    dio_sensors_step(play);
}

static void step_player(DioWorld *world) {
    DioTerrainPlay *play = dio_play_of(world);
    dio_chase_turn(play);
    dio_hero_step(play);
    dio_chase_follow(play);
}

static void step_effects(DioWorld *world) {
    DioTerrainPlay *play = dio_play_of(world);
    dio_animation_step(play);
    dio_particles_step(play);
    dio_sounds_step(play);
}

bool dio_terrain_play_start(DioWorld *world, DioReporter *reporter) {
    DioTerrainScene *scene = world->state;
    DioTerrainPlay *play = scene->play = DIO_NEW(&world->arena, DioTerrainPlay, 1);
    if (!play) return false;
    *play = (DioTerrainPlay){.world = world, .scene = scene, .tick = 1};
    world->step_seconds = DIO_TERRAIN_STEP;
    world->help = HELP;
    if (!dio_ground_prepare(&play->ground, &scene->scenery, &world->arena) || !dio_objects_make(play))
        return false;
    play->limits = limits_of(play);
    for (size_t i = 0; i < play->object_count; i++)
        if (play->objects[i].element == scene->player) dio_hero_start(play, &play->objects[i]);
    if (!dio_bodies_start(play, reporter) || !dio_agents_start(play) || !dio_animation_start(play) ||
        !dio_cast_introduce(play) || !dio_recipes_start(play, reporter))
        return false;
    dio_chase_start(play);
    return dio_particles_start(play) && dio_sounds_start(play) &&
           dio_world_add_system(world, DIO_PRIORITY_PHYSICS, step_bodies) &&
           dio_world_add_system(world, DIO_PRIORITY_MOVEMENT, step_player) &&
           dio_world_add_system(world, DIO_PRIORITY_ANIMATION, step_effects);
}

void dio_terrain_play_release(DioWorld *world) {
    DioTerrainPlay *play = dio_play_of(world);
    if (!play) return;
    dio_fixtures_destroy(play->fixtures);
    dio_dynamics_destroy(play->dynamics);
    dio_animators_destroy(play->animators);
    dio_names_release(&play->event_indices);
    void *lists[] = {play->drifters.items,   play->animated.items, play->emitters.items,
                     play->custom.items,     play->sounding.items, play->agents.items,
                     play->vacant.items,     play->sensed.items,   play->sensed_before.items,
                     play->event_names.items};
    for (size_t i = 0; i < DIO_COUNT(lists); i++) free(lists[i]);
}

/* One who stood on the land stands on the new land, if there is any there. */
void dio_terrain_play_resume(DioWorld *world, const DioWorld *before) {
    DioTerrainPlay *play = dio_play_of(world);
    const DioTerrainPlay *old = dio_play_of(before);
    DioVec3 feet = old->hero.walker.feet;
    double was = dio_ground_height(&old->ground, feet);
    double is = dio_ground_height(&play->ground, feet);
    if (isfinite(is) && feet.y <= was + 1e-3) feet.y = is;
    bool fits = dio_play_holds(play, feet) && (isfinite(is) || !isfinite(was));
    play->hero.walker.flying = old->hero.walker.flying;
    play->hero.facing = old->hero.facing;
    dio_hero_put(play, fits ? feet : play->hero.walker.feet);
    dio_chase_resume(play, old);
    dio_sounds_step(play);
}
