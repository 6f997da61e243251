#include "api/game.h"

#include "api/kinds.h"
#include "base/relay.h"
#include "script/script.h"
#include "world/waypoints.h"

#include <string.h>

const char *dio_world_path(const DioWorld *world) {
    return world->story->path ? world->story->path : "";
}

const char *dio_world_destination(const DioWorld *world) {
    return world->story->destination.length ? world->story->destination.bytes : NULL;
}

const char *dio_world_state(DioWorld *world) {
    DioText *json = &world->story->state_shown;
    dio_text_release(json);
    dio_script_write_state(world, json);
    return json->failed ? NULL : json->length ? json->bytes : "{}";
}

const char *dio_world_caption(const DioWorld *world) {
    return dio_text_string(&world->story->caption);
}

const char *dio_world_status(const DioWorld *world) {
    return dio_text_string(&world->story->status);
}

const char *dio_world_ending(const DioWorld *world) {
    return world->story->has_ended ? dio_text_string(&world->story->ending) : NULL;
}

const DioEntity *dio_world_usable(const DioWorld *world) {
    int32_t entity = dio_usable_entity(world);
    return entity == DIO_NONE ? NULL : &world->entities.items[entity];
}

size_t dio_world_take_problems(DioWorld *world, DioDiagnostics *diagnostics) {
    DioDiagnostics *problems = world->story->problems;
    size_t count = dio_diagnostics_relay(problems, DIO_SEVERITY_ERROR, diagnostics) +
                   dio_diagnostics_relay(problems, DIO_SEVERITY_WARNING, diagnostics);
    if (count) dio_diagnostics_clear(problems);
    return count;
}

static bool copy_text(DioText *to, const DioText *from) {
    dio_text_release(to);
    if (from->length) dio_text_add(to, from->bytes, from->length);
    return !to->failed;
}

/* What goes on through a door and through a reload alike. False when out of memory. */
static bool carry_game(DioWorld *world, const DioWorld *before) {
    DioStory *story = world->story;
    const DioStory *old = before->story;
    bool keeps_pace = world->step_seconds == before->step_seconds;
    world->step = before->step;
    world->input = before->input;
    story->paced_from_step = keeps_pace ? old->paced_from_step : before->step;
    story->paced_from_time = keeps_pace ? old->paced_from_time : dio_world_time(before);
    story->first_path = dio_arena_string(&world->arena, old->first_path, strlen(old->first_path));
    dio_script_write_state(before, &story->carried);
    return story->first_path && !story->carried.failed && copy_text(&story->saved, &old->saved) &&
           copy_text(&story->status, &old->status);
}

static bool carry_texts(DioStory *story, const DioStory *old) {
    story->caption_left = old->caption_left;
    story->has_ended = old->has_ended;
    return copy_text(&story->caption, &old->caption) && copy_text(&story->ending, &old->ending);
}

static DioWorld *give_up(DioWorld *world, DioDiagnostics *diagnostics) {
    dio_report_out_of_memory(&(DioReporter){.list = diagnostics});
    dio_world_destroy(world);
    return NULL;
}

static DioDoorway door_taken(const DioWorld *world) {
    const char *leads_to = dio_world_destination(world);
    DioDoorway door;
    for (size_t cursor = 0; dio_next_doorway(world, &cursor, &door);)
        if (strcmp(door.leads_to, leads_to) == 0) return door;
    return (DioDoorway){leads_to, world->story->path, DIO_NO_SPAN};
}

DioWorld *dio_travel(DioWorld *world, const DioLoadOptions *options, DioFinder *finder, DioAddress *to,
                     DioWatch *watch, DioDiagnostics *diagnostics) {
    DioStory *story = world->story;
    if (story->destination.failed) {
        dio_text_release(&story->destination);
        return give_up(NULL, diagnostics);
    }
    if (!dio_world_destination(world)) return NULL;
    DioAddress first = {story->first_path, {.struct_size = sizeof first.options}};
    dio_copy_sized(&first.options, options);
    DioReporter reporter = {.list = diagnostics};
    DioDoorway door = door_taken(world);
    DioWorld *next = NULL;
    if (dio_follow_doorway(finder, &first, story->path, &door, to, &reporter)) {
        next = dio_load(to->path, &to->options, watch, diagnostics).world;
        if (!next)
            dio_doorway_error(&reporter, &door, "broken-world",
                              "this door leads to \"%s\", which cannot be entered", door.leads_to);
    }
    dio_text_release(&story->destination);
    return !next || (carry_game(next, world) && carry_texts(next->story, story)) ? next
                                                                                 : give_up(next, diagnostics);
}

DioWorld *dio_world_travel(DioWorld *world, const DioLoadOptions *options, DioDiagnostics *diagnostics) {
    DioFinder finder = {0};
    DioAddress to;
    DioWorld *next = dio_travel(world, options, &finder, &to, NULL, diagnostics);
    dio_finder_release(&finder);
    return next;
}

DioWorld *dio_reload(DioWorld *before, DioAddress address, DioWatch *watch, DioDiagnostics *diagnostics) {
    address.options.spot = NULL;
    DioWorld *world = dio_load(address.path, &address.options, watch, diagnostics).world;
    if (!world) return NULL;
    const char *entrance = before->story->entrance;
    if (entrance) world->story->entrance = dio_arena_string(&world->arena, entrance, strlen(entrance));
    if (!carry_game(world, before) || world->arena.failed) return give_up(world, diagnostics);
    if (world->kind == before->kind && world->kind->resume) world->kind->resume(world, before);
    return world;
}
