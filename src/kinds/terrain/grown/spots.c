/* A village's spots and doors become the scene's. */
#include "base/packed.h"
#include "kinds/terrain/read/reader.h"
#include "world/story.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The grammar's folder, from the scene's. */
static const char *way_to(DioSceneReader *reader, const char *path) {
    char whole[PATH_MAX];
    size_t length = strlen(reader->folder);
    bool is_within = strncmp(path, reader->folder, length) == 0 && path[length] == '/';
    bool is_from_here = strcmp(reader->folder, ".") == 0 || length == 0;
    const char *way = is_within                    ? path + length + 1
                      : is_from_here               ? path
                      : dio_real_path(path, whole) ? whole
                                                   : NULL;
    const char *slash = way ? strrchr(way, '/') : NULL;
    return slash ? dio_arena_string(&reader->scratch, way, (size_t)(slash - way) + 1) : "";
}

static void adopt(DioSceneReader *reader, const DioWorld *inner, const DioWaypoint *waypoint, const char *way,
                  DioElement *element, DioLandmark *landmark) {
    const DioEntity *entity = &inner->entities.items[waypoint->entity];
    DioBounds bounds = {0};
    inner->kind->stagehand->bounds(inner, waypoint->entity, &bounds);
    DioVec3 size = dio_sub3(bounds.max, bounds.min);
    const char *to = waypoint->leads_to;
    if (to && *to != '#' && *to != '/') to = dio_arena_print(reader->arena, "%s%s", way, to);
    *landmark = (DioLandmark){.leads_to = to,
                              .span = waypoint->span,
                              .by_use = waypoint->by_use,
                              .radius = dio_max(size.x, size.z) / 2,
                              .height = size.y,
                              .yaw = waypoint->yaw};
    DioTransform local = {
        {entity->position[0], entity->position[1], entity->position[2]}, DIO_NO_TURN, {1, 1, 1}};
    *element = (DioElement){to ? "Door" : "Spot",
                            entity->name,
                            "",
                            "",
                            "",
                            "",
                            "",
                            DIO_NO_SPAN,
                            .extent = 1,
                            .in_template = true,
                            .moves = true,
                            .local = local,
                            .world = dio_affine_of(local),
                            .landmark = landmark};
}

void dio_adopt_spots(DioSceneReader *reader, DioElement *grammar, const char *path) {
    const DioWorld *inner = grammar->village->world;
    size_t count = inner->story->waypoints.count;
    if (!count) return;
    if (count > DIO_MAX_LIVE_OBJECTS) {
        dio_error(reader->reporter, "limit", grammar->span, "it has %zu spots, more than the limit, %d",
                  count, DIO_MAX_LIVE_OBJECTS);
        return;
    }
    DioElement *spots = DIO_NEW(reader->arena, DioElement, count);
    DioLandmark *landmarks = DIO_NEW(reader->arena, DioLandmark, count);
    const char *file = dio_arena_string(reader->arena, path, strlen(path));
    const char *way = way_to(reader, path);
    if (!spots || !landmarks || !file || !way) return;
    for (size_t i = 0; i < count; i++) {
        const DioWaypoint *waypoint = &inner->story->waypoints.items[i];
        adopt(reader, inner, waypoint, way, &spots[i], &landmarks[i]);
        landmarks[i].file = waypoint->file ? waypoint->file : file;
    }
    grammar->spots = spots;
    grammar->spot_count = count;
}
