#include "world/world.h"

#include "base/names.h"
#include "world/kind.h"
#include "world/story.h"

#include <math.h>
#include <stdlib.h>

DioWorld *dio_world_create(const DioKind *kind) {
    DioWorld *world = calloc(1, sizeof *world);
    if (!world) return NULL;
    *world = (DioWorld){
        .kind = kind, .name = "", .help = "", .step_seconds = DIO_STEP_SECONDS, .player = DIO_NONE};
    world->story = calloc(1, sizeof *world->story);
    if (world->story) return world;
    free(world);
    return NULL;
}

void dio_world_destroy(DioWorld *world) {
    if (!world) return;
    if (world->state && world->kind->release) world->kind->release(world);
    dio_story_release(world->story); /* the kind borrows the script's breeds */
    free(world->entities.items);
    free(world->systems.items);
    free(world->events.items);
    free(world->stats.items);
    free(world->outcomes.items);
    free(world->sounds.items);
    free(world->story);
    dio_arena_release(&world->arena);
    free(world);
}

bool dio_world_add_entity(DioWorld *world, const char *name, const char *category, int32_t *entity) {
    *entity = (int32_t)world->entities.count;
    return DIO_APPEND(world->entities,
                      (DioEntity){.name = name, .category = category, .state = "", .sector = ""});
}

bool dio_world_add_system(DioWorld *world, int priority, void (*run)(DioWorld *world)) {
    if (!DIO_RESERVE(world->systems, world->systems.count + 1)) return false;
    DioSystem *systems = world->systems.items;
    size_t at = world->systems.count++;
    for (; at > 0 && systems[at - 1].priority > priority; at--) systems[at] = systems[at - 1];
    systems[at] = (DioSystem){priority, run};
    return true;
}

bool dio_world_emit(DioWorld *world, int32_t entity, const char *name) {
    return DIO_APPEND(world->events, (DioEvent){world->step, (size_t)entity, name});
}

void dio_world_step(DioWorld *world) {
    world->events.count = 0;
    for (size_t i = 0; i < world->systems.count; i++)
        if (world->systems.items[i].priority < DIO_PRIORITY_WAYPOINTS || !world->story->is_paused)
            world->systems.items[i].run(world);
    dio_input_end_step(&world->input);
    world->step++;
}

static bool set_input(DioWorld *world, DioInputChange change) {
    if (change.index == DIO_NONE || !isfinite(change.value)) return false;
    dio_input_apply(&world->input, change);
    return true;
}

bool dio_world_set_action(DioWorld *world, const char *action, bool held) {
    return set_input(world, (DioInputChange){.index = dio_action_named(action), .value = held});
}

bool dio_world_set_axis(DioWorld *world, const char *axis, double value) {
    return set_input(world, (DioInputChange){.is_axis = true, .index = dio_axis_named(axis), .value = value});
}

const char *dio_world_kind(const DioWorld *world) {
    return world->kind->name;
}

const char *dio_world_name(const DioWorld *world) {
    return world->name;
}

double dio_world_time(const DioWorld *world) {
    const DioStory *story = world->story;
    double rate = 1 / world->step_seconds; /* a whole rate gives round times */
    return story->paced_from_time + (double)(world->step - story->paced_from_step) / rate;
}

double dio_world_step_seconds(const DioWorld *world) {
    return world->step_seconds;
}

bool dio_world_set_parameter(DioWorld *world, const char *name, double value) {
    return world->kind->set_parameter && isfinite(value) && world->kind->set_parameter(world, name, value);
}

const DioEntity *dio_world_entity(const DioWorld *world, size_t index) {
    return index < world->entities.count ? &world->entities.items[index] : NULL;
}

const DioEntity *dio_world_player(const DioWorld *world) {
    return world->player == DIO_NONE ? NULL : &world->entities.items[world->player];
}

const DioEvent *dio_world_event(const DioWorld *world, size_t index) {
    return index < world->events.count ? &world->events.items[index] : NULL;
}
