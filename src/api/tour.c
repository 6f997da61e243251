#include "api/tour.h"

#include "api/kinds.h"
#include "base/relay.h"
#include "base/suggest.h"
#include "world/story.h"

#include <stdlib.h>
#include <string.h>

/* What is kept of a world. Its strings are in the finder's arena. */
typedef struct DioStop {
    DioAddress address;
    uint64_t stamp;
    DioDiagnostics *errors; /* NULL if it loaded */
    DIO_LIST(const char *) spots;
    DIO_LIST(DioDoorway) doors;
    size_t last_walk;
} DioStop;

typedef struct Walk {
    DioTour *tour;
    DioAddress first;
    DioReporter reporter;
    DIO_LIST(DioStop *) reached;
} Walk;

static const char *kept(DioTour *tour, const char *text) {
    return text ? dio_arena_string(&tour->finder.arena, text, strlen(text)) : NULL;
}

static bool has_own_options(const DioLoadOptions *options) {
    return options->game || options->base || options->sun || (options->defines && *options->defines);
}

static DioStop *find_stop(const DioTour *tour, const DioAddress *address) {
    uint64_t stamp = dio_file_stamp(address->path);
    const char *level = address->options.level;
    for (size_t i = 0; i < tour->stops.count; i++) {
        DioStop *stop = tour->stops.items[i];
        const DioLoadOptions *own = &stop->address.options;
        if (stop->stamp == stamp && has_own_options(own) == has_own_options(&address->options) &&
            dio_equal_ignoring_case(own->level ? own->level : "", level ? level : "") &&
            dio_is_same_file(stop->address.path, address->path))
            return stop;
    }
    return NULL;
}

static bool take_notes(DioTour *tour, DioStop *stop, const DioWorld *world) {
    for (size_t i = 0; i < world->story->waypoints.count; i++) {
        int32_t entity = world->story->waypoints.items[i].entity;
        if (entity != DIO_NONE && !DIO_APPEND(stop->spots, kept(tour, world->entities.items[entity].name)))
            return false;
    }
    /* A grammar's rule makes many doors of one line. */
    DioNames seen = {0};
    DioDoorway door;
    bool noted = true;
    for (size_t cursor = 0; noted && dio_next_doorway(world, &cursor, &door);) {
        const char *key = dio_arena_print(&tour->finder.arena, "%u %u %s %s", door.span.begin, door.line,
                                          door.file, door.leads_to);
        if (key && dio_names_find(&seen, key) != DIO_NONE) continue;
        noted = key && dio_names_set(&seen, key, 0) &&
                DIO_APPEND(stop->doors, (DioDoorway){kept(tour, door.leads_to), kept(tour, door.file),
                                                     door.span, door.line});
    }
    dio_names_release(&seen);
    return noted;
}

/* `world` is NULL for one that is yet to be loaded. Gives NULL when out of memory. */
static DioStop *add_stop(DioTour *tour, DioAddress address, const DioWorld *world) {
    DioStop *stop = DIO_NEW(&tour->finder.arena, DioStop, 1);
    address.path = kept(tour, address.path);
    address.options.spot = NULL;
    if (!stop || !address.path || !DIO_APPEND(tour->stops, stop)) return NULL;
    *stop = (DioStop){address, dio_file_stamp(address.path), world ? NULL : dio_diagnostics_create()};
    DioWorld *loaded = NULL;
    if (stop->errors)
        world = loaded = dio_load(address.path, &address.options, tour->finder.watch, stop->errors).world;
    if (loaded) {
        dio_diagnostics_destroy(stop->errors);
        stop->errors = NULL;
    }
    tour->finder.arena.failed |= world ? !take_notes(tour, stop, world) : !stop->errors;
    dio_world_destroy(loaded);
    return tour->finder.arena.failed ? NULL : stop;
}

static bool reach(Walk *walk, DioStop *stop) {
    if (stop->last_walk == walk->tour->walks) return true;
    stop->last_walk = walk->tour->walks;
    dio_diagnostics_relay(stop->errors, DIO_SEVERITY_ERROR, walk->reporter.list);
    return DIO_APPEND(walk->reached, stop);
}

static void check_spot(Walk *walk, const DioDoorway *door, const DioStop *stop, const char *spot) {
    for (size_t i = 0; i < stop->spots.count; i++)
        if (dio_equal_ignoring_case(stop->spots.items[i], spot)) return;
    DioSuggestion suggestion = {.wanted = spot};
    for (size_t i = 0; i < stop->spots.count; i++) dio_suggestion_offer(&suggestion, stop->spots.items[i]);
    dio_doorway_error(&walk->reporter, door, "unknown-spot", "there is no spot \"%s\" in %s", spot,
                      stop->address.path);
    dio_did_you_mean(&walk->reporter, suggestion.best);
}

/* False when out of memory. */
static bool try_door(Walk *walk, const DioStop *from, const DioDoorway *door) {
    if (*door->leads_to == '#') {
        check_spot(walk, door, from, door->leads_to + 1);
        return true;
    }
    DioTour *tour = walk->tour;
    DioAddress to;
    if (!dio_follow_doorway(&tour->finder, &walk->first, from->address.path, door, &to, &walk->reporter))
        return !tour->finder.arena.failed;
    DioStop *stop = find_stop(tour, &to);
    if (!stop) stop = add_stop(tour, to, NULL);
    if (!stop) return false;
    if (stop->errors) {
        dio_doorway_error(&walk->reporter, door, "broken-world", "this door leads to %s, which has errors",
                          to.path);
    } else if (to.options.spot) {
        check_spot(walk, door, stop, to.options.spot);
    }
    return reach(walk, stop);
}

bool dio_tour_from(DioTour *tour, const DioWorld *start, const DioLoadOptions *options,
                   DioDiagnostics *diagnostics) {
    if (!dio_next_doorway(start, &(size_t){0}, &(DioDoorway){0})) return true;
    Walk walk = {tour, {start->story->path, {.struct_size = sizeof *options}}, {.list = diagnostics}};
    dio_copy_sized(&walk.first.options, options);
    tour->walks++;
    DioStop *first = tour->finder.arena.failed ? NULL : find_stop(tour, &walk.first);
    if (!first) first = add_stop(tour, walk.first, start);
    bool has_memory = first && reach(&walk, first);
    for (size_t i = 0; has_memory && i < walk.reached.count; i++) {
        const DioStop *stop = walk.reached.items[i];
        for (size_t j = 0; has_memory && j < stop->doors.count; j++)
            has_memory = try_door(&walk, stop, &stop->doors.items[j]);
    }
    if (!has_memory) dio_report_out_of_memory(&walk.reporter);
    free(walk.reached.items);
    return walk.reporter.error_count == 0;
}

void dio_tour_release(DioTour *tour) {
    for (size_t i = 0; i < tour->stops.count; i++) {
        dio_diagnostics_destroy(tour->stops.items[i]->errors);
        free(tour->stops.items[i]->spots.items);
        free(tour->stops.items[i]->doors.items);
    }
    free(tour->stops.items);
    dio_finder_release(&tour->finder);
}

bool dio_tour_game(const char *path, const DioLoadOptions *options, DioWatch *watch,
                   DioDiagnostics *diagnostics) {
    DioTour tour = {.finder.watch = watch};
    DioWorld *start = dio_load(path, options, watch, diagnostics).world;
    bool is_whole = start && dio_tour_from(&tour, start, options, diagnostics);
    dio_world_destroy(start);
    dio_tour_release(&tour);
    return is_whole;
}
