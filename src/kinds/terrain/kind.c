/* Terrain scenes as a kind of world. */
#include "kinds/terrain/kind.h"

#include "kinds/terrain/play/play.h"
#include "kinds/terrain/read/load.h"
#include "kinds/terrain/read/records.h"

#include <stdlib.h>

static const double MAP_MARGIN = 1.04, LEAST_MAP_SPAN = 10;
enum { MAP_SIDE = 1024 };

static bool recognise(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".html") || dio_ends_with_ignoring_case(path, ".htm") ||
           dio_ends_with_ignoring_case(path, ".xml");
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioTerrainScene *scene = world->state = DIO_NEW(&world->arena, DioTerrainScene, 1);
    if (!scene || !dio_terrain_load(world, request)) return false;
    world->name = *scene->elements->name ? scene->elements->name : dio_path_stem(&world->arena, request->path);
    scene->instance_count = dio_terrain_count_instances(scene);
    return world->name && DIO_APPEND(world->stats, (DioStat){"instances", scene->instance_count}) &&
           DIO_APPEND(world->stats, (DioStat){"groups", scene->group_count});
}

static bool convert(const DioLoad *request, const char *output, DioText *written) {
    (void)output, (void)written;
    dio_error(request->reporter, "unsupported", DIO_NO_SPAN, "it is a terrain scene already, so there is nothing to convert");
    dio_set_fix(request->reporter, "\"diorama export\" writes it for other programs");
    return false;
}

static void release(DioWorld *world) {
    const DioTerrainScene *scene = world->state;
    dio_terrain_play_release(world);
    for (size_t i = 0; i < scene->group_count; i++) {
        free(scene->groups[i].poses);
        free(scene->groups[i].choices);
    }
}

/* Round a camera, a map shows what that would see if it looked straight down with a right angle of view. */
static DioLens map_lens(const DioWorld *world, const DioCamera *camera, const DioDrawList *list) {
    DioBounds bounds = world->scenery->bounds;
    DioVec3 size = dio_sub3(bounds.max, bounds.min);
    DioLens lens = {dio_mix3(bounds.min, bounds.max, 0.5), .pitch = -DIO_PI / 2, .fov = DIO_PI / 2, .pixel_aspect = 1,
                    .map_span = MAP_MARGIN * dio_max(size.z, size.x * list->height / list->width)};
    if (camera) {
        double ground = 0;
        dio_world_ground(world, camera->position[0], camera->position[2], &ground, NULL);
        lens.eye = (DioVec3){camera->position[0], camera->position[1], camera->position[2]};
        lens.map_span = dio_max(2 * (lens.eye.y - ground), LEAST_MAP_SPAN);
    }
    return lens;
}

static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    DioVista *vista = &list->vista;
    double lag = camera ? camera->lag : 0;
    vista->scenery = world->scenery;
    vista->time = dio_max(dio_world_time(world) - lag * world->step_seconds, 0);
    vista->is_still = sight != DIO_SIGHT_WINDOW;
    vista->lens = !camera || sight == DIO_SIGHT_MAP
                      ? map_lens(world, camera, list)
                      : (DioLens){{camera->position[0], camera->position[1], camera->position[2]}, dio_radians(camera->yaw),
                                  dio_radians(camera->pitch), dio_radians(camera->fov), camera->pixel_aspect > 0 ? camera->pixel_aspect : 1};
    dio_terrain_play_show(world, lag, list);
}

static void best_size(const DioWorld *world, DioSight sight, uint32_t size[2]) {
    (void)world;
    if (sight == DIO_SIGHT_MAP) size[0] = size[1] = MAP_SIDE;
}

bool dio_world_ground(const DioWorld *world, double x, double z, double *height, double normal[3]) {
    const double usual_step = 0.75;
    if (!world->scenery || !world->scenery->land_count || !isfinite(x + z)) return false;
    const DioHeightfield *field = &world->scenery->lands->field;
    if (height) *height = dio_heightfield_ground(field, x, z);
    DioVec3 up = normal ? dio_heightfield_normal(field, x, z, usual_step) : DIO_UP;
    for (int i = 0; normal && i < 3; i++) normal[i] = (double[]){up.x, up.y, up.z}[i];
    return true;
}

const DioKind dio_terrain_kind = {
    .name = "terrain",
    .files = "terrain scenes (.html, .xml)",
    .schema = &dio_terrain_schema,
    .recognise = recognise,
    .load = load,
    .convert = convert,
    .extension = ".html",
    .release = release,
    .resume = dio_terrain_play_resume,
    .camera = dio_terrain_play_camera,
    .compose = compose,
    .best_size = best_size,
    .each_placed = dio_terrain_each_placed,
    .controls = DIO_CONTROLS_FIRST_PERSON,
};
