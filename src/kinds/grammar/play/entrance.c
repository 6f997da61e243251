/* Finds a street to start in. Streets are flat, low and open along their length, and mostly grow first. */
#include "kinds/grammar/play/stroll.h"

#include <string.h>

static const double FLAT = 0.3;   /* a paving's thickness, at most, as a share of its width */
static const double OUTLOOK = 20; /* in the walker's heights */
enum { SHAPES_SEEN = 20000, PLACES_TRIED = 24, MOST_OBSTACLES = 4096 };

static const DioGrown *find_marker(const DioTown *town) {
    for (size_t i = 0; i < town->city->markers.count; i++) {
        const char *name = dio_town_symbol(town, &town->city->markers.items[i]);
        if (strcmp(name, "Player") == 0 || strcmp(name, "Spawn") == 0) return &town->city->markers.items[i];
    }
    return NULL;
}

/* The top of the paving under a point, if it has any within a walker's height above it. */
static double floor_at(const DioTown *town, DioVec3 at, double height) {
    double top = town->ground;
    DioTownQuery query = {town, {{at.x, top, at.z}, {at.x, at.y + height, at.z}}};
    for (DioBounds box; dio_town_next_near(&query, &box);)
        if (box.max.y <= at.y + height) top = dio_max(box.max.y, top);
    return dio_max(top, at.y);
}

/* How far the view at head height is free, along whichever of the world's axes is nearest to `way`. */
static double outlook(const DioTown *town, DioVec3 feet, DioVec3 way, double height) {
    way = fabs(way.x) >= fabs(way.z) ? (DioVec3){copysign(1, way.x), 0, 0}
                                     : (DioVec3){0, 0, copysign(1, way.z)};
    DioBounds body = {dio_add3(feet, dio_scale3((DioVec3){-0.3, 0.3, -0.3}, height)),
                      dio_add3(feet, dio_scale3((DioVec3){0.3, 1, 0.3}, height))};
    double clear = OUTLOOK * height;
    DioTownQuery query = {town,
                          dio_bounds_with(body, dio_along3(dio_along3(feet, DIO_UP, height), way, clear))};
    DioBounds box;
    for (int i = 0; i < MOST_OBSTACLES && dio_town_next_near(&query, &box); i++) {
        double nearest =
            dio_min(dio_dot3(dio_sub3(box.min, feet), way), dio_dot3(dio_sub3(box.max, feet), way));
        clear = dio_clamp(nearest, 0, clear);
    }
    return clear;
}

static bool is_paving(const DioTown *town, DioBounds box, double height) {
    DioVec3 size = dio_sub3(box.max, box.min);
    double width = dio_min(size.x, size.z);
    return width >= height && size.y <= FLAT * width && box.min.y <= dio_max(town->ground, 0) + height;
}

/* Returns the outlook from the best place, which is 0 if there is none. */
static double find_street(const DioTown *town, double height, DioVec3 *feet, double *yaw) {
    double best = 0;
    int tried = 0;
    for (size_t i = 0; i < town->city->shapes.count && i < SHAPES_SEEN && tried < PLACES_TRIED; i++) {
        const DioGrown *grown = &town->city->shapes.items[i];
        DioBounds box = dio_town_bounds(town, grown);
        if (!is_paving(town, box, height)) continue;
        tried++;
        DioVec3 at = {(box.min.x + box.max.x) / 2, box.max.y, (box.min.z + box.max.z) / 2};
        at.y = floor_at(town, at, height / 4);
        DioVec3 ahead = dio_grown_frame(grown).x;
        for (int side = 0; side < 2; side++) {
            DioVec3 way = dio_scale3(ahead, side ? -1 : 1);
            double clear = outlook(town, at, way, height);
            /* Facing the middle shows more than facing the edge. */
            clear *= dio_dot3(way, dio_sub3(dio_mix3(town->scenery.bounds.min, town->scenery.bounds.max, 0.5),
                                            at)) < 0
                         ? 0.9
                         : 1;
            if (clear <= best) continue;
            best = clear;
            *feet = at;
            *yaw = dio_yaw_along(way);
        }
    }
    return best;
}

DioVec3 dio_town_entrance(const DioTown *town, double height, double *yaw) {
    const DioGrown *marker = find_marker(town);
    DioVec3 feet = {0, 0, 0};
    if (marker) {
        DioAffine frame = dio_grown_frame(marker);
        *yaw = dio_yaw_along(frame.x);
        return (DioVec3){frame.origin.x, floor_at(town, frame.origin, height), frame.origin.z};
    }
    if (find_street(town, height, &feet, yaw) > height) return feet;
    /* With no street, it stands back to see the whole. */
    DioBounds all = town->scenery.bounds;
    *yaw = 0;
    return (DioVec3){(all.min.x + all.max.x) / 2, town->ground,
                     all.max.z + dio_max(1.5 * (all.max.y - all.min.y), 3 * height)};
}
