#include "support/cameras.h"

static const DioWall *random_wall(const DioLevel *level, const DioSector *sector, Random *random) {
    const DioWall *wall = NULL;
    for (int tries = 0; tries < 4 && (!wall || wall->bands->next == DIO_NONE); tries++)
        wall =
            &level->walls[sector->first_wall + (int32_t)random_below(random, (uint32_t)sector->wall_count)];
    return wall;
}

static bool try_place(const DioLevel *level, Random *random, Place place, RayCamera *camera) {
    camera->sector = (int32_t)random_below(random, (uint32_t)level->sector_count);
    const DioSector *sector = &level->sectors[camera->sector];
    if (sector->wall_count == 0) return false;
    Point eye = {random_between(random, sector->box.min.x, sector->box.max.x),
                 random_between(random, sector->box.min.y, sector->box.max.y), 0};
    if (place == ON_AN_EDGE || place == AT_A_CORNER) {
        const DioWall *wall = random_wall(level, sector, random);
        double share = place == AT_A_CORNER ? 0 : (1 + random_below(random, 63)) / 64.0;
        eye = (Point){wall->a.x + (wall->b.x - wall->a.x) * share,
                      wall->a.y + (wall->b.y - wall->a.y) * share, 0};
    }
    double floor = height_of(&sector->floor, eye);
    double ceiling = height_of(&sector->ceiling, eye);
    eye.z = random_between(random, floor, fmin(ceiling, floor + 8));
    if (place == ON_A_FLAT)
        eye.z =
            sector->ceiling.beyond || (!sector->floor.beyond && random_below(random, 2)) ? ceiling : floor;
    camera->eye = eye;
    return ceiling - floor > 0.01 && sector_holds(level, camera->sector, eye, 1e-9);
}

RayCamera random_camera(const DioLevel *level, Random *random, Place place, uint32_t width, uint32_t height) {
    RayCamera camera = {.width = width, .height = height};
    while (!try_place(level, random, place, &camera)) {
    }
    bool round = random_below(random, 4) == 0;
    camera.yaw = round ? random_below(random, 8) * M_PI / 4 : random_between(random, -M_PI, M_PI);
    camera.pitch = round ? 0 : random_between(random, -0.9, 0.9);
    camera.fov = round ? M_PI / 2 : random_between(random, 0.5, 2.6);
    return camera;
}

/* A right angle for the view would put whole rows of pixels on the edges of texels. */
RayCamera start_camera(const DioLevel *level, uint32_t width, uint32_t height) {
    return (RayCamera){level->start.sector,
                       {level->start.at.x, level->start.at.y, level->start.z},
                       level->start_yaw,
                       0,
                       1.6,
                       width,
                       height};
}

const DioImage *render_from(DioRenderer *renderer, const DioWorld *world, const RayCamera *from) {
    const DioLevel *level = level_of(world);
    const double *axes = level->file_axes;
    double flip = axes[1] < 0 ? -1 : 1;
    DioCamera camera =
        DIO_CAMERA(.position = {from->eye.x * axes[0], from->eye.y * axes[1], from->eye.z * axes[2]},
                   .yaw = from->yaw * 180 / M_PI * flip, .pitch = from->pitch * 180 / M_PI,
                   .fov = from->fov * 180 / M_PI, .sector = level->sectors[from->sector].name);
    const DioImage *image = dio_render(renderer, world, &camera, NULL);
    REQUIRE(image);
    memset(image->pixels, 0, image->stride * image->height);
    REQUIRE(dio_render(renderer, world, &camera, NULL));
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            if (image->pixels[y * image->stride + (size_t)x * 4 + 3] != 255)
                FAIL("pixel %u,%u is unwritten in %s", x, y, dio_world_name(world));
    return image;
}
