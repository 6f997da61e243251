#include "world/waypoints.h"

#include "base/suggest.h"
#include "world/kind.h"

#include <string.h>

enum { LOOKS_PER_STEP = 256, RANGE_IN_REACHES = 8 };

static bool bounds_of(const DioWorld *world, int32_t entity, DioBounds *bounds) {
    const DioStagehand *stagehand = world->kind->stagehand;
    return stagehand && entity != DIO_NONE && stagehand->bounds(world, entity, bounds);
}

static DioBounds widened(DioBounds bounds, double margin) {
    DioVec3 corner = {margin, margin, margin};
    return (DioBounds){dio_sub3(bounds.min, corner), dio_add3(bounds.max, corner)};
}

static bool is_inside(DioBounds inner, DioBounds outer) {
    return dio_bounds_touch((DioBounds){inner.min, inner.min}, outer) &&
           dio_bounds_touch((DioBounds){inner.max, inner.max}, outer);
}

static double gap_between(DioBounds a, DioBounds b) {
    DioVec3 ahead = dio_sub3(b.min, a.max);
    DioVec3 behind = dio_sub3(a.min, b.max);
    return dio_length3((DioVec3){fmax(fmax(ahead.x, behind.x), 0), fmax(fmax(ahead.y, behind.y), 0),
                                 fmax(fmax(ahead.z, behind.z), 0)});
}

int32_t dio_usable_entity(const DioWorld *world) {
    const DioStory *story = world->story;
    DioBounds player;
    if (!bounds_of(world, world->player, &player)) return DIO_NONE;
    int32_t nearest = DIO_NONE;
    double least_gap = world->kind->stagehand->reach(world);
    double least_apart = HUGE_VAL; /* between middles, which decides among those that the player touches */
    for (int32_t entity = 0; (size_t)entity < story->roles.count; entity++) {
        const DioWaypoint *waypoint = dio_story_waypoint(world, entity);
        bool usable = story->roles.items[entity].usable || (waypoint && waypoint->by_use);
        DioBounds bounds;
        if (!usable || entity == world->player || !bounds_of(world, entity, &bounds)) continue;
        double gap = gap_between(player, bounds);
        double apart =
            dio_length3(dio_sub3(dio_add3(bounds.min, bounds.max), dio_add3(player.min, player.max)));
        if (gap > least_gap || (gap == least_gap && apart >= least_apart)) continue;
        nearest = entity;
        least_gap = gap;
        least_apart = apart;
    }
    return nearest;
}

static void emit(DioWorld *world, int32_t entity, const char *name) {
    if (dio_world_emit(world, entity, name)) return;
    DioReporter reporter = dio_story_reporter(world);
    dio_report_out_of_memory(&reporter);
}

static void look_at(DioWorld *world, size_t index) {
    DioLookout *lookout = &world->story->lookout;
    DioWaypoint *waypoint = &world->story->waypoints.items[index];
    DioBounds bounds;
    if (waypoint->is_near) return;
    waypoint->is_near = waypoint->holds_player || (bounds_of(world, waypoint->entity, &bounds) &&
                                                   dio_bounds_touch(bounds, lookout->range));
    if (waypoint->is_near) lookout->near.items[lookout->near.count++] = (uint32_t)index;
}

static void look_round(DioWorld *world, DioBounds player) {
    DioStory *story = world->story;
    DioLookout *lookout = &story->lookout;
    size_t count = story->waypoints.count;
    if (count > LOOKS_PER_STEP && lookout->is_current && is_inside(player, lookout->range)) {
        for (int i = 0; i < LOOKS_PER_STEP; i++) look_at(world, lookout->turn++ % count);
        return;
    }
    while (lookout->near.count)
        story->waypoints.items[lookout->near.items[--lookout->near.count]].is_near = false;
    lookout->range = widened(player, RANGE_IN_REACHES * world->kind->stagehand->reach(world));
    lookout->is_current = true;
    for (size_t i = 0; i < count; i++) look_at(world, i);
}

static void meet(DioWorld *world, DioWaypoint *waypoint, DioBounds player) {
    if (waypoint->entity == DIO_NONE) return;
    DioBounds bounds;
    bool holds = bounds_of(world, waypoint->entity, &bounds) && dio_bounds_touch(bounds, player);
    bool changes = holds != waypoint->holds_player;
    if (changes) emit(world, waypoint->entity, holds ? "enter" : "exit");
    waypoint->holds_player = holds;
    waypoint->is_spent = holds && (waypoint->is_spent || !world->story->lookout.is_settled);
    if (!holds || !waypoint->leads_to || waypoint->by_use || waypoint->is_spent) return;
    if (!waypoint->locked) {
        waypoint->is_spent = true;
        dio_story_leave_for(world, waypoint->leads_to);
    } else if (changes) {
        emit(world, waypoint->entity, "locked");
    }
}

static void use(DioWorld *world) {
    int32_t entity = dio_usable_entity(world);
    if (entity == DIO_NONE) return;
    emit(world, entity, "use");
    const DioWaypoint *door = dio_story_waypoint(world, entity);
    if (!door || !door->leads_to || !door->by_use) return;
    if (door->locked) {
        emit(world, entity, "locked");
    } else {
        dio_story_leave_for(world, door->leads_to);
    }
}

static void run_caption(DioStory *story, double seconds) {
    if (!story->caption.length) return;
    story->caption_left -= seconds;
    if (story->caption_left < seconds / 2) dio_text_release(&story->caption);
}

static void run_waypoints(DioWorld *world) {
    DioStory *story = world->story;
    run_caption(story, world->step_seconds);
    if (story->lookout.has_restarted && story->entrance)
        dio_waypoints_arrive(world, story->entrance, &(DioReporter){0});
    story->lookout.has_restarted = false;
    DioBounds player;
    if (!story->roles.count || !bounds_of(world, world->player, &player)) return;
    look_round(world, player);
    for (size_t i = 0; i < story->lookout.near.count; i++)
        meet(world, &story->waypoints.items[story->lookout.near.items[i]], player);
    story->lookout.is_settled = true;
    if (world->input.pressed[DIO_ACTION_USE]) use(world);
}

const DioWaypoint *dio_waypoint_named(const DioWorld *world, const char *name) {
    const DioWaypoint *in_another_case = NULL;
    for (size_t i = 0; i < world->story->waypoints.count; i++) {
        const DioWaypoint *waypoint = &world->story->waypoints.items[i];
        if (waypoint->entity == DIO_NONE) continue;
        const char *own = world->entities.items[waypoint->entity].name;
        if (strcmp(own, name) == 0) return waypoint;
        if (!in_another_case && dio_equal_ignoring_case(own, name)) in_another_case = waypoint;
    }
    return in_another_case;
}

bool dio_waypoints_arrive(DioWorld *world, const char *spot, DioReporter *reporter) {
    DioStory *story = world->story;
    const DioWaypoint *waypoint = dio_waypoint_named(world, spot);
    if (waypoint) {
        const DioStagehand *stagehand = world->kind->stagehand;
        if (stagehand && stagehand->arrive) stagehand->arrive(world, waypoint->entity, waypoint->yaw);
        story->lookout.is_settled = false;
        return true;
    }
    DioSuggestion suggestion = {.wanted = spot};
    for (size_t i = 0; i < story->waypoints.count; i++) {
        int32_t entity = story->waypoints.items[i].entity;
        if (entity != DIO_NONE) dio_suggestion_offer(&suggestion, world->entities.items[entity].name);
    }
    dio_error(reporter, "unknown-spot", DIO_NO_SPAN, "there is no spot \"%s\"", spot);
    dio_did_you_mean(reporter, suggestion.best);
    return false;
}

void dio_waypoints_moved(DioWorld *world) {
    world->story->lookout.is_current = false;
}

/* A way that leads to another file is left for whoever can load one. */
static void travel_within(DioWorld *world) {
    DioText *destination = &world->story->destination;
    if (*dio_text_string(destination) != '#') return;
    DioReporter reporter = dio_story_reporter(world);
    reporter.file = world->story->path;
    dio_waypoints_arrive(world, destination->bytes + 1, &reporter);
    dio_text_release(destination);
}

bool dio_waypoints_install(DioWorld *world) {
    return dio_world_add_system(world, DIO_PRIORITY_WAYPOINTS, run_waypoints) &&
           dio_world_add_system(world, DIO_PRIORITY_SCRIPT + 1, travel_within);
}
