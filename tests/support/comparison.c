#include "support/comparison.h"

#include "api/kinds.h"
#include "app/messages.h"

static const uint32_t sizes[][2] = {{320, 200}, {161, 91}, {257, 433}};

static void paint(DioWorld *world, DioMaterial *material, uint32_t *count) {
    uint32_t color = ++*count * 2654435761U; /* distinct in the low 24 bits, and never black */
    if (material->sky) color = 0xFFFFFF;     /* it is one surface, over whichever sectors */
    if (material->texture)
        material->texture = dio_texture_create(&world->arena, &(DioImage){(uint8_t *)&color, 1, 1, 4}, false);
}

void name_surfaces_by_color(DioWorld *world) {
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

void light_fully(DioLevel *level) {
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

void drop_all_mipmaps(DioWorld *world) {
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

void compare(DioWorld *world, Comparison how) {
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
    for (int i = 0; i < how.cameras; i++) {
        size_t size = (size_t)i % DIO_COUNT(sizes);
        Place place = how.awkward_places ? (Place)(i % PLACES) : ANYWHERE;
        RayCamera camera = random_camera(level, &random, place, how.width ? how.width : sizes[size][0],
                                         how.width ? how.height : sizes[size][1]);
        if (i == 0 && how.from_start) camera = start_camera(level, camera.width, camera.height);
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
}

bool same_pixels(const DioImage *a, const DioImage *b) {
    for (uint32_t y = 0; y < a->height; y++)
        if (memcmp(a->pixels + y * a->stride, b->pixels + y * b->stride, (size_t)a->width * 4) != 0)
            return false;
    return true;
}

void check_conversion(const char *path, const char *level_name, const DioWorld *original) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioText written = {0};
    const char *output = scratch_path("converted/level.toml");
    REQUIRE(dio_convert(path, DIO_LOAD_OPTIONS(.level = level_name), output, &written, found));
    dio_diagnostics_clear(found);
    DioWorld *converted = dio_world_load(output, NULL, found);
    if (!converted) dio_print_diagnostics(stderr, found);
    REQUIRE(converted);
    for (size_t i = 0; i < dio_diagnostics_count(found); i++)
        assert_string_not_equal(dio_diagnostics_get(found, i)->code, "missing-image");
    enum { WIDTH = 400, HEIGHT = 250 };
    DioRenderer *renderers[2];
    for (int i = 0; i < 2; i++)
        renderers[i] = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT), NULL);
    REQUIRE(same_pixels(dio_render(renderers[0], original, NULL, NULL),
                        dio_render(renderers[1], converted, NULL, NULL)));
    Random random = {7};
    for (int i = 0; i < 20; i++) {
        RayCamera camera = random_camera(level_of(original), &random, ANYWHERE, WIDTH, HEIGHT);
        if (!same_pixels(render_from(renderers[0], original, &camera),
                         render_from(renderers[1], converted, &camera)))
            FAIL("%s differs from its conversion at camera %d", dio_world_name(original), i);
    }
    for (int i = 0; i < 2; i++) dio_renderer_destroy(renderers[i]);
    dio_world_destroy(converted);
    dio_text_release(&written);
    dio_diagnostics_destroy(found);
    remove_scratch_folder("converted");
}
