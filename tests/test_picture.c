/* The renderer against the ray caster, on every level. */
#include "support/cameras.h"

static const uint32_t sizes[][2] = {{320, 200}, {161, 91}, {257, 433}};
static int cameras_tried;

typedef struct Comparison {
    int cameras, samples, tolerance;
    bool awkward_places;
    uint32_t width, height; /* 0 takes each of `sizes` in turn */
    double least_for_one, least_for_all;
} Comparison;

static void paint(DioWorld *world, DioMaterial *material, uint32_t *count) {
    uint32_t color = ++*count * 2654435761U; /* distinct in the low 24 bits, and never black */
    if (material->texture)
        material->texture = dio_texture_create(&world->arena, &(DioImage){(uint8_t *)&color, 1, 1, 4}, false);
}

/* Gives each surface a colour of its own, and takes away all that would change it. */
static void name_surfaces_by_color(DioWorld *world) {
    DioLevel *level = level_of(world);
    uint32_t count = 0;
    level->thing_count = level->towering_count = 0;
    level->fade.enabled = false;
    for (DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        sector->thing_count = 0;
        DioMaterial *materials[] = {&sector->floor.material, &sector->ceiling.material,
                                    &sector->floor.sidewall, &sector->ceiling.sidewall};
        for (size_t i = 0; i < DIO_COUNT(materials); i++) paint(world, materials[i], &count);
    }
    for (DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++) {
            paint(world, &band->upper, &count);
            paint(world, &band->lower, &count);
            band->middle.texture = NULL;
        }
}

static void light_fully(DioLevel *level) {
    level->light_count = 0;
    level->lighting = DIO_LIGHTING_EVEN;
    for (DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        sector->light = 1;
        sector->dimming = sector->floor.shade = sector->ceiling.shade = 0;
        sector->floor.lightmap = sector->ceiling.lightmap = NULL;
    }
    for (DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++) {
        wall->lightmap = NULL;
        wall->shade = 0;
    }
}

static void drop_mipmaps(DioWorld *world, DioMaterial *material) {
    if (!material->texture) return;
    DioTexture *copy = DIO_NEW(&world->arena, DioTexture, 1);
    *copy = *material->texture;
    copy->last_mip = 0;
    material->texture = copy;
}

static void drop_all_mipmaps(DioWorld *world) {
    DioLevel *level = level_of(world);
    for (DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        DioMaterial *materials[] = {&sector->floor.material, &sector->ceiling.material,
                                    &sector->floor.sidewall, &sector->ceiling.sidewall};
        for (size_t i = 0; i < DIO_COUNT(materials); i++) drop_mipmaps(world, materials[i]);
    }
    for (DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++) {
            drop_mipmaps(world, &band->upper);
            drop_mipmaps(world, &band->lower);
        }
}

/* From a corner two walls are equally near, and from an edge a ray may run along it.
 * There, what any eye a hair inside sees is right. */
static bool seen_from_nearby(const DioLevel *level, RayCamera camera, uint32_t x, uint32_t y,
                             uint32_t color) {
    Point corner = camera.eye;
    for (int i = 0; i < 64; i++) {
        camera.eye = (Point){corner.x + 1e-4 * cos(i * M_PI / 32 + 0.01),
                             corner.y + 1e-4 * sin(i * M_PI / 32 + 0.01), corner.z};
        if (sector_holds(level, camera.sector, camera.eye, 0) && cast_pixel(level, &camera, x, y) == color)
            return true;
    }
    return false;
}

static double agreement(const DioLevel *level, const RayCamera *camera, const DioImage *image, Place place,
                        const Comparison *how, Random *random) {
    int agreed = 0;
    for (int i = 0; i < how->samples; i++) {
        uint32_t x = random_below(random, image->width);
        uint32_t y = random_below(random, image->height);
        uint32_t expected = place == AT_A_CORNER ? 0 : cast_pixel(level, camera, x, y);
        uint32_t drawn = pixel_of(image, x, y);
        agreed +=
            (expected >> 24 && color_distance(drawn, expected) <= how->tolerance) ||
            ((place == AT_A_CORNER || place == ON_AN_EDGE) && seen_from_nearby(level, *camera, x, y, drawn));
    }
    return 100.0 * agreed / how->samples;
}

static void compare(DioWorld *world, Comparison how) {
    const DioLevel *level = level_of(world);
    Random random = {(uint64_t)level->wall_count};
    double mean = 0;
    double worst = 100;
    DioRenderer *renderers[DIO_COUNT(sizes)];
    for (size_t i = 0; i < DIO_COUNT(sizes); i++)
        renderers[i] =
            dio_renderer_create(DIO_RENDERER_OPTIONS(.width = how.width ? how.width : sizes[i][0],
                                                     .height = how.width ? how.height : sizes[i][1]),
                                NULL);
    for (int i = 0; i < how.cameras; i++, cameras_tried++) {
        size_t size = (size_t)i % DIO_COUNT(sizes);
        Place place = how.awkward_places ? (Place)(i % PLACES) : ANYWHERE;
        RayCamera camera = random_camera(level, &random, place, how.width ? how.width : sizes[size][0],
                                         how.width ? how.height : sizes[size][1]);
        double share =
            agreement(level, &camera, render_from(renderers[size], world, &camera), place, &how, &random);
        if (share < how.least_for_one)
            FAIL("%s: %.2f%% agree at --size %ux%u --sector %s --camera %.17g,%.17g,%.17g,%.17g,%.17g --fov "
                 "%.17g",
                 dio_world_name(world), share, camera.width, camera.height,
                 level->sectors[camera.sector].name, camera.eye.x, camera.eye.y, camera.eye.z,
                 camera.yaw * 180 / M_PI, camera.pitch * 180 / M_PI, camera.fov * 180 / M_PI);
        mean += share / how.cameras;
        worst = fmin(worst, share);
    }
    print_message("%-12s %.3f%% agree; %.2f%% at worst\n", dio_world_name(world), mean, worst);
    REQUIRE(mean >= how.least_for_all);
    for (size_t i = 0; i < DIO_COUNT(sizes); i++) dio_renderer_destroy(renderers[i]);
    dio_world_destroy(world);
}

static void compare_surfaces(const char *path) {
    DioWorld *world = load_level(path);
    step_for(world, 3); /* lifts are part of the way */
    light_fully(level_of(world));
    name_surfaces_by_color(world);
    compare(world, (Comparison){.cameras = 256,
                                .samples = 1000,
                                .awkward_places = true,
                                .least_for_one = 99.5,
                                .least_for_all = 99.9});
}

static void compare_texels(const char *path) {
    DioWorld *world = load_level(path);
    step_for(world, 3);
    light_fully(level_of(world));
    drop_all_mipmaps(world);
    compare(world,
            (Comparison){
                .cameras = 90, .samples = 600, .tolerance = 2, .least_for_one = 97, .least_for_all = 99.5});
}

/* Light is baked with doors open and lifts down. */
static DioWorld *load_as_baked(const char *path) {
    DioWorld *world = load_level(path);
    DioLevel *level = level_of(world);
    for (const DioMover *mover = level->movers; mover < level->movers + level->mover_count; mover++) {
        DioSector *sector = &level->sectors[mover->sector];
        if (mover->door) sector->ceiling.z = mover->target;
        if (!mover->door) sector->floor.z = fmin(sector->floor.z, mover->target);
    }
    drop_all_mipmaps(world);
    return world;
}

static void compare_light(const char *path) {
    Comparison how = {
        .cameras = 30, .samples = 300, .tolerance = 8, .least_for_one = 85, .least_for_all = 98.5};
    compare(load_as_baked(path), how);
    how.cameras = 9;
    how.width = 1280;
    how.height = 720;
    compare(load_as_baked(path), how);
}

TEST(each_pixel_shows_the_surface_that_its_ray_meets) {
    cameras_tried = 0;
    for_each_level(compare_surfaces);
    REQUIRE(cameras_tried >= 1000);
}

TEST(textures_sky_fade_grates_and_things_land_where_rays_put_them) {
    for_each_level(compare_texels);
}

TEST(baked_light_matches_a_shadow_ray_to_each_light) {
    for_each_level(compare_light);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_pixel_shows_the_surface_that_its_ray_meets),
        CASE(textures_sky_fade_grates_and_things_land_where_rays_put_them),
        CASE(baked_light_matches_a_shadow_ray_to_each_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
