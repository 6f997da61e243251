#include "world/kind.h"

static const double MAP_MARGIN = 1.04;
enum { MAP_SIDE = 1024 };

/* Round a camera, a map shows what that would see if it looked straight down with a right angle of view. */
static DioLens map_lens(const DioWorld *world, const DioCamera *camera, DioMapFloor floor,
                        const DioDrawList *list) {
    DioBounds bounds = world->scenery->bounds;
    DioVec3 size = dio_sub3(bounds.max, bounds.min);
    DioLens lens = {dio_mix3(bounds.min, bounds.max, 0.5), .pitch = -DIO_PI / 2, .fov = DIO_PI / 2,
                    .pixel_aspect = 1,
                    .map_span = MAP_MARGIN * dio_max(size.z, size.x * list->height / list->width)};
    if (camera) {
        lens.eye = (DioVec3){camera->position[0], camera->position[1], camera->position[2]};
        lens.map_span = dio_max(2 * (lens.eye.y - floor.height), floor.least_span);
    }
    return lens;
}

void dio_compose_scenery(const DioWorld *world, const DioCamera *camera, DioSight sight, DioMapFloor floor,
                         DioDrawList *list) {
    DioVista *vista = &list->vista;
    vista->scenery = world->scenery;
    vista->time = dio_max(dio_world_time(world) - (camera ? camera->lag : 0) * world->step_seconds, 0);
    vista->is_still = sight != DIO_SIGHT_WINDOW;
    vista->hidden_copies = 0;
    vista->lens = !camera || sight == DIO_SIGHT_MAP
                      ? map_lens(world, camera, floor, list)
                      : (DioLens){{camera->position[0], camera->position[1], camera->position[2]},
                                  dio_radians(camera->yaw),
                                  dio_radians(camera->pitch),
                                  dio_radians(camera->fov),
                                  camera->pixel_aspect > 0 ? camera->pixel_aspect : 1};
}

void dio_best_size_for_scenery(const DioWorld *world, DioSight sight, uint32_t size[2]) {
    (void)world;
    if (sight == DIO_SIGHT_MAP) size[0] = size[1] = MAP_SIDE;
}
