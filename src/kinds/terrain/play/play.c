/* Starting, stepping and ending play. */
#include "kinds/terrain/play/state.h"

static void step(DioWorld *world) {
    DioTerrainPlay *play = dio_play_of(world);
    play->tick++;
    dio_chase_turn(play);
    dio_chase_follow(play);
}

bool dio_terrain_play_start(DioWorld *world, DioReporter *reporter) {
    (void)reporter;
    DioTerrainScene *scene = world->state;
    DioTerrainPlay *play = scene->play = DIO_NEW(&world->arena, DioTerrainPlay, 1);
    if (!play) return false;
    *play = (DioTerrainPlay){.world = world, .scene = scene, .tick = 1};
    world->step_seconds = DIO_TERRAIN_STEP;
    if (!dio_ground_prepare(&play->ground, &scene->scenery, &world->arena) || !dio_objects_make(play))
        return false;
    for (size_t i = 0; i < play->object_count; i++)
        if (play->objects[i].element == scene->player) play->hero.object = &play->objects[i];
    world->player = dio_object_index(play->hero.object);
    play->hero.feet = play->hero.object->place.origin;
    dio_chase_start(play);
    return dio_world_add_system(world, DIO_PRIORITY_PHYSICS, step);
}

void dio_terrain_play_release(DioWorld *world) {
    ((DioTerrainScene *)world->state)->play = NULL;
}

void dio_terrain_play_resume(DioWorld *world, const DioWorld *before) {
    dio_chase_resume(dio_play_of(world), dio_play_of(before));
}
