#include "kinds/sector/cast.h"

#include "kinds/sector/state.h"
#include "kinds/sector/things.h"
#include "world/story.h"

#include <stdlib.h>
#include <string.h>

bool dio_cast_add(DioWorld *world, const char *name, const char *category, DioCastMember member,
                  int32_t *entity) {
    DioCast *cast = &((DioSectorState *)world->state)->cast;
    return DIO_RESERVE(cast->members, cast->members.count + 1) &&
           dio_world_add_entity(world, name, category, entity) && DIO_APPEND(cast->members, member);
}

static void publish_thing(DioWorld *world, int32_t index) {
    const DioSectorState *state = world->state;
    dio_sector_place_entity(world, state->cast.things.items[index].entity,
                            dio_thing_spot(&state->level, &state->level.things[index]));
}

static void publish_spot(DioWorld *world, const DioNamedSpot *spot) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    dio_sector_place_entity(world, spot->entity, dio_named_spot_floor(level, spot));
}

bool dio_cast_add_things(DioWorld *world) {
    DioSectorState *state = world->state;
    const DioLevel *level = &state->level;
    state->cast.placed_count = state->cast.capacity = level->thing_count;
    for (int32_t i = 0, entity = 0; i < level->thing_count; i++) {
        const DioThingLook *look = level->things[i].look;
        const DioThingLabel *label = &level->labels[i];
        if (!dio_cast_add(world, label->name ? label->name : look->name, look->breed ? look->name : "thing",
                          (DioCastMember){DIO_CAST_THING, i}, &entity) ||
            !DIO_APPEND(state->cast.things, (DioThingState){entity}) ||
            (look->breed &&
             !dio_story_born(world, entity, (size_t)(look - level->breeds), label->properties)))
            return false;
        publish_thing(world, i);
    }
    return true;
}

bool dio_cast_add_spots(DioWorld *world) {
    const DioLevel *level = &((DioSectorState *)world->state)->level;
    for (int32_t i = 0; i < level->spot_count; i++) {
        DioNamedSpot *spot = &level->spots[i];
        if (!dio_cast_add(world, spot->name, spot->leads_to ? "exit" : "spot",
                          (DioCastMember){DIO_CAST_SPOT, i}, &spot->entity) ||
            !dio_story_add_waypoint(
                world, (DioWaypoint){spot->entity, spot->degrees, spot->leads_to, spot->by_use, spot->span}))
            return false;
        publish_spot(world, spot);
    }
    return true;
}

void dio_cast_release(DioCast *cast) {
    free(cast->members.items);
    free(cast->things.items);
    free(cast->vacant.items);
    dio_links_release(&cast->links);
}

void dio_cast_ride(DioWorld *world, int32_t sector_index) {
    DioSectorState *state = world->state;
    DioLevel *level = &state->level;
    const DioSector *sector = &level->sectors[sector_index];
    for (int32_t i = 0; i < sector->thing_count; i++) {
        int32_t index = sector->things[i];
        if (level->things[index].spot.sector != sector_index) continue;
        /* It may have risen into a storey above. Without memory, it is only not seen from there. */
        if (state->cast.links.of_sector.count)
            dio_links_put(&state->cast.links, level, index, &level->things[index]);
        publish_thing(world, index);
    }
    for (int32_t i = 0; i < sector->spot_count; i++)
        publish_spot(world, &level->spots[sector->first_spot + i]);
}

/* What it outgrows stays in the arena, which at most doubles what the things take. */
static bool make_room(DioWorld *world) {
    DioSectorState *state = world->state;
    DioLevel *level = &state->level;
    if (level->thing_count < state->cast.capacity) return true;
    int32_t capacity = dio_min_int(2 * level->thing_count + 64, state->cast.placed_count + DIO_MAX_SPAWNED);
    DioThing *things = DIO_NEW(&world->arena, DioThing, capacity);
    if (!things) return false;
    if (level->thing_count) memcpy(things, level->things, (size_t)level->thing_count * sizeof *things);
    level->things = things;
    state->cast.capacity = capacity;
    return true;
}

/* Adds a thing that is already removed, for a spawn to take. */
static bool add_vacancy(DioWorld *world, const DioThingLook *look, DioSpot spot) {
    DioSectorState *state = world->state;
    DioCast *cast = &state->cast;
    int32_t index = state->level.thing_count;
    int32_t entity = 0;
    /* With room for all to be vacant, removing one needs no memory. */
    if (!make_room(world) || !DIO_RESERVE(cast->vacant, (size_t)(index - cast->placed_count) + 1) ||
        !DIO_RESERVE(cast->things, cast->things.count + 1) ||
        !dio_cast_add(world, look->name, look->name, (DioCastMember){DIO_CAST_THING, index}, &entity))
        return false;
    world->entities.items[entity].state = "removed";
    cast->things.items[cast->things.count++] = (DioThingState){entity};
    cast->vacant.items[cast->vacant.count++] = index;
    state->level.things[state->level.thing_count++] = (DioThing){look, spot, .removed = true};
    return true;
}

static void withdraw(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    DioThing gone = state->level.things[index];
    gone.removed = true;
    dio_links_put(&state->cast.links, &state->level, index, &gone);
    dio_thing_animator_stop(world, index);
    world->entities.items[state->cast.things.items[index].entity].state = "removed";
}

const char *dio_cast_spawn(DioWorld *world, size_t breed, DioSpot spot, int32_t *entity) {
    DioSectorState *state = world->state;
    DioCast *cast = &state->cast;
    DioLevel *level = &state->level;
    const DioThingLook *look = &level->breeds[breed];
    if (cast->vacant.count == 0 && level->thing_count - cast->placed_count >= DIO_MAX_SPAWNED)
        return "there are already 10,000 spawned entities, which is the limit";
    if (!dio_links_prepare(&cast->links, level) ||
        (cast->vacant.count == 0 && !add_vacancy(world, look, spot)))
        return DIO_NO_MEMORY;
    int32_t index = cast->vacant.items[cast->vacant.count - 1];
    DioThing thing = {look, .size = {look->size[0], look->size[1], 1}, .shows_back = true, .shows_top = true,
                      .shows_underside = true};
    thing.reach = dio_thing_reach(&thing);
    dio_thing_put(level, &thing, spot);
    if (!dio_links_put(&cast->links, level, index, &thing)) return DIO_NO_MEMORY;
    *entity = cast->things.items[index].entity;
    world->entities.items[*entity] = (DioEntity){.name = look->name, .category = look->name, .state = ""};
    publish_thing(world, index);
    if (!dio_thing_animator_start(world, index) || !dio_story_born(world, *entity, breed, NULL)) {
        withdraw(world, index);
        return DIO_NO_MEMORY;
    }
    cast->vacant.count--;
    return NULL;
}

const char *dio_cast_move(DioWorld *world, int32_t index, DioSpot spot) {
    DioSectorState *state = world->state;
    DioThing thing = state->level.things[index];
    dio_thing_put(&state->level, &thing, spot);
    if (!dio_links_prepare(&state->cast.links, &state->level) ||
        !dio_links_put(&state->cast.links, &state->level, index, &thing))
        return DIO_NO_MEMORY;
    dio_sector_place_entity(world, state->cast.things.items[index].entity, spot);
    return NULL;
}

const char *dio_cast_remove(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    DioCast *cast = &state->cast;
    if (!dio_links_prepare(&cast->links, &state->level) ||
        !dio_story_gone(world, cast->things.items[index].entity))
        return DIO_NO_MEMORY;
    withdraw(world, index);
    if (index >= cast->placed_count) cast->vacant.items[cast->vacant.count++] = index;
    return NULL;
}
