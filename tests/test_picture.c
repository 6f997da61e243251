/* The renderer against the ray caster, on every level. */
#include "support/comparison.h"

static int cameras_tried;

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
    cameras_tried += 256;
    dio_world_destroy(world);
}

static void compare_texels(const char *path) {
    DioWorld *world = load_level(path);
    step_for(world, 3);
    light_fully(level_of(world));
    drop_all_mipmaps(world);
    compare(world,
            (Comparison){
                .cameras = 90, .samples = 600, .tolerance = 2, .least_for_one = 97, .least_for_all = 99.5});
    dio_world_destroy(world);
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
    DioWorld *world = load_as_baked(path);
    compare(world, how);
    how.cameras = 9;
    how.width = 1280;
    how.height = 720;
    compare(world, how);
    dio_world_destroy(world);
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
