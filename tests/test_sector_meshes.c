/* Sector levels as meshes, against the ray caster and plain geometry. */
#include "support/comparison.h"
#include "world/kind.h"

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 200, MOST_HITS = 64 };
static const uint32_t SKY = 0xFF030201;

typedef struct Triangle {
    DioVec3 corner, edges[2];
    const DioVertex *vertices[3];
    const DioModelMaterial *material;
} Triangle;

typedef struct Soup {
    DioWorld *world;
    DioDrawList list;
    DIO_LIST(Triangle) triangles;
} Soup;

static bool gather(const DioPlaced *placed, void *context) {
    Soup *soup = context;
    for (uint32_t i = 0; placed->model && i < placed->model->meshes->primitive_count; i++) {
        const DioPrimitive *primitive = &placed->model->meshes->primitives[i];
        for (uint32_t j = 0; j < primitive->index_count; j += 3) {
            Triangle triangle = {.material = primitive->material};
            DioVec3 at[3];
            for (uint32_t k = 0; k < 3; k++) {
                triangle.vertices[k] = &primitive->vertices[primitive->indices[j + k]];
                at[k] = dio_affine_point(&placed->place, dio_vec3_of_floats(triangle.vertices[k]->position));
            }
            triangle.corner = at[0];
            for (int k = 0; k < 2; k++) triangle.edges[k] = dio_sub3(at[k + 1], at[0]);
            REQUIRE(DIO_APPEND(soup->triangles, triangle));
        }
    }
    return true;
}

static Soup soup_of(const DioWorld *world, DioCamera *camera) {
    Soup soup = {world->kind->as_meshes(world, camera, &(DioReporter){0})};
    REQUIRE(soup.world && soup.world->kind->each_placed(soup.world, gather, &soup));
    dio_draw_begin(&soup.list, WIDTH, HEIGHT);
    soup.world->kind->compose(soup.world, camera, DIO_SIGHT_PICTURE, &soup.list);
    return soup;
}

static void pour_away(Soup *soup) {
    dio_world_destroy(soup->world);
    dio_draw_release(&soup->list);
    free(soup->triangles.items);
}

typedef struct Hit {
    double distance;
    uint32_t texel;
} Hit;

/* A miss has no alpha. */
static Hit meet(const Triangle *triangle, DioVec3 from, DioVec3 way) {
    DioVec3 side = dio_cross3(way, triangle->edges[1]);
    double facing = dio_dot3(triangle->edges[0], side);
    if (facing == 0 || (facing < 0 && !triangle->material->double_sided)) return (Hit){0};
    DioVec3 offset = dio_sub3(from, triangle->corner);
    double s = dio_dot3(offset, side) / facing;
    if (s < 0 || s > 1) return (Hit){0};
    DioVec3 other = dio_cross3(offset, triangle->edges[0]);
    double t = dio_dot3(way, other) / facing;
    double distance = dio_dot3(triangle->edges[1], other) / facing;
    if (t < 0 || s + t > 1 || distance <= 0) return (Hit){0};
    const DioImage *image = &triangle->material->color_texture.bitmap->image;
    const DioVertex *const *vertices = triangle->vertices;
    double uv[2];
    for (int i = 0; i < 2; i++) {
        uv[i] = (1 - s - t) * vertices[0]->uv[i] + s * vertices[1]->uv[i] + t * vertices[2]->uv[i];
        uv[i] = dio_min(uv[i] - floor(uv[i]), 1 - 1e-9);
    }
    uint32_t texel = pixel_of(image, (uint32_t)(uv[0] * image->width), (uint32_t)(uv[1] * image->height));
    return (Hit){distance, triangle->material->alpha == DIO_ALPHA_OPAQUE ? texel | DIO_BLACK : texel};
}

static int farthest_first(const void *a, const void *b) {
    return (((const Hit *)a)->distance < ((const Hit *)b)->distance) -
           (((const Hit *)a)->distance > ((const Hit *)b)->distance);
}

static uint32_t color_along(const Soup *soup, DioVec3 from, DioVec3 way) {
    Hit hits[MOST_HITS];
    size_t count = 0;
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < soup->triangles.count && count < MOST_HITS; i++) {
        Hit hit = meet(&soup->triangles.items[i], from, way);
        if (!(hit.texel >> 24) || hit.distance > nearest) continue;
        if (hit.texel >> 24 == 255) nearest = hit.distance;
        hits[count++] = hit;
    }
    qsort(hits, count, sizeof *hits, farthest_first);
    uint32_t color = DIO_BLACK;
    for (int shift = 0; shift < 24; shift += 8) {
        double level = SKY >> shift & 255;
        for (size_t i = 0; i < count; i++)
            level += ((hits[i].texel >> shift & 255) - level) * (hits[i].texel >> 24) / 255;
        color |= (uint32_t)lround(level) << shift;
    }
    return color;
}

static DioVec3 way_through(const DioLens *lens, uint32_t x, uint32_t y) {
    DioVec3 gaze = dio_gaze(lens->yaw, lens->pitch);
    DioVec3 right = dio_unit3(dio_cross3(gaze, DIO_UP));
    double pixel = tan(lens->fov / 2) / (WIDTH / 2.0);
    return dio_along3(dio_along3(gaze, right, (x + 0.5 - WIDTH / 2.0) * pixel), dio_cross3(right, gaze),
                      (HEIGHT / 2.0 - y - 0.5) * pixel / lens->pixel_aspect);
}

static DioCamera in_file_units(const DioLevel *level, const RayCamera *from) {
    const double *axes = level->file_axes;
    return DIO_CAMERA(.position = {from->eye.x * axes[0], from->eye.y * axes[1], from->eye.z * axes[2]},
                      .yaw = dio_degrees(axes[1] < 0 ? -from->yaw : from->yaw),
                      .pitch = dio_degrees(from->pitch), .fov = dio_degrees(from->fov));
}

/* Leaves only what meshes promise to show alike, and marks the sky, which hides nothing in them. */
static void make_plain(DioWorld *world) {
    DioLevel *level = level_of(world);
    uint32_t color = SKY;
    const DioTexture *sky = dio_texture_create(&world->arena, &(DioImage){(uint8_t *)&color, 1, 1, 4}, false);
    light_fully(level);
    level->fade.enabled = false;
    for (int32_t i = 0; i < level->look_count; i++) level->looks[i].overlaps_flats = false;
    for (int32_t i = 0; i < level->thing_count; i++) level->things[i].shade = 0;
    for (DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        if (sector->floor.material.sky) sector->floor.material.texture = sky;
        if (sector->ceiling.material.sky) sector->ceiling.material.texture = sky;
    }
    for (DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++) {
            if (band->upper.sky) band->upper.texture = sky;
            if (band->lower.sky) band->lower.texture = sky;
            band->bare_lower = band->bare_upper = false;
        }
}

/* The percentage of rays that meet the same texel. */
static double agreement_from(const DioWorld *world, RayCamera from, int rays, Random *random) {
    const DioLevel *level = level_of(world);
    DioCamera camera = in_file_units(level, &from);
    Soup soup = soup_of(world, &camera);
    const DioLens *lens = &soup.list.vista.lens;
    int agreed = 0;
    for (int i = 0; i < rays; i++) {
        uint32_t x = random_below(random, WIDTH);
        uint32_t y = random_below(random, HEIGHT);
        uint32_t expected = cast_pixel(level, &from, x, y);
        agreed += expected == SKY || !expected ||
                  color_distance(expected, color_along(&soup, lens->eye, way_through(lens, x, y))) <= 1;
    }
    pour_away(&soup);
    return 100.0 * agreed / rays;
}

static void compare_texels(DioWorld *world) {
    enum { CAMERAS = 8 };
    make_plain(world);
    const DioLevel *level = level_of(world);
    Random random = {7};
    double mean = 0;
    for (int i = 0; i < CAMERAS; i++) {
        RayCamera from =
            i ? random_camera(level, &random, ANYWHERE, WIDTH, HEIGHT) : start_camera(level, WIDTH, HEIGHT);
        from.pitch = 0; /* a level's own pitch is a shear */
        from.yaw += 0.0123;
        mean += agreement_from(world, from, level->wall_count > 1000 ? 60 : 200, &random) / CAMERAS;
    }
    if (mean < 99) FAIL("%s: %.2f%% of texels agree", dio_world_name(world), mean);
    dio_world_destroy(world);
}

static void compare_level(const char *path) {
    compare_texels(load_level(path));
}

TEST(rays_meet_the_same_texels_as_in_the_level) {
    for_each_level(compare_level);
}

static void for_some_freedoom_maps(void (*test)(DioWorld *world)) {
    static const char *const names[] = {"E1M5", "E2M3", "E4M2"};
    const char *path = freedoom_path();
    for (size_t i = 0; path && i < DIO_COUNT(names); i++) {
        DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.level = names[i]), NULL);
        REQUIRE(world);
        test(world);
    }
}

TEST(rays_meet_the_same_texels_in_other_freedoom_maps) {
    for_some_freedoom_maps(compare_texels);
}

static void compare_areas(DioWorld *world) {
    DioLevel *level = level_of(world);
    level->thing_count = 0;
    double expected[2] = {0, 0};
    for (const DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++) {
        const DioSector *sector = &level->sectors[wall->sector];
        const DioFlat *flats[] = {&sector->floor, &sector->ceiling};
        for (int i = 0; i < 2; i++)
            if (!flats[i]->beyond && !flats[i]->material.sky)
                expected[i] += (wall->a.x * wall->b.y - wall->b.x * wall->a.y) / 2;
    }
    Soup soup = soup_of(world, NULL);
    double found[2] = {0, 0};
    for (size_t i = 0; i < soup.triangles.count; i++) {
        const Triangle *triangle = &soup.triangles.items[i];
        double upward = dio_cross3(triangle->edges[0], triangle->edges[1]).y / 2;
        if (triangle->vertices[0]->normal[1] != 0) found[upward < 0] += fabs(upward);
    }
    for (int i = 0; i < 2; i++)
        if (fabs(found[i] - expected[i]) > 1e-5 * expected[i])
            FAIL("%s: the %s cover %.9g, not %.9g", dio_world_name(world), i ? "ceilings" : "floors",
                 found[i], expected[i]);
    pour_away(&soup);
    dio_world_destroy(world);
}

static void compare_level_areas(const char *path) {
    compare_areas(load_level(path));
}

TEST(floors_and_ceilings_cover_what_the_shoelace_formula_gives) {
    for_each_level(compare_level_areas);
    for_some_freedoom_maps(compare_areas);
}

TEST(doors_and_lifts_are_where_they_are_now) {
    DioWorld *world = load_level(KEEP);
    make_plain(world);
    DioLevel *level = level_of(world);
    Random random = {3};
    REQUIRE(level->mover_count >= 2);
    for (const DioMover *mover = level->movers; mover < level->movers + level->mover_count; mover++) {
        DioSector *sector = &level->sectors[mover->sector];
        DioFlat *flat = mover->door ? &sector->ceiling : &sector->floor;
        flat->z = 0.37 * flat->rest + 0.63 * mover->target;
        DioVec2 at = dio_box_centre(sector->box);
        RayCamera from = {
            mover->sector, {at.x, at.y, (sector->floor.z + sector->ceiling.z) / 2}, 0.7, 0, 2.5, WIDTH,
            HEIGHT};
        assert_true(agreement_from(world, from, 300, &random) > 98);
    }
    dio_world_destroy(world);
}

static const char *room_with(const char *keys, const char *things) {
    static char text[1024];
    snprintf(text, sizeof text,
             "%s\nplayer = {x = 1, y = 2, z = 1.5}\n[[sectors]]\nname = 'main'\nlight = 0.5\nthings = [%s]\n"
             "floor = {z = 0, texture = 'tiles'}\nceiling = {z = 3, texture = 'beams'}\n"
             "loops = [{name = 'border', v = [0,0, 8,0, 8,6, 0,6], walls = [{texture = 'brick'}, {texture = "
             "'brick'}, "
             "{texture = 'brick'}, {texture = 'brick'}]}]\n",
             keys, things);
    return text;
}

TEST(a_voxel_model_shows_the_same_cells_from_every_side) {
    uint32_t cells[3][8];
    Random random = {5};
    for (uint32_t i = 0; i < 24; i++)
        cells[i / 8][i % 8] = i % 5 ? DIO_BLACK | random_below(&random, 1 << 24) : 0;
    REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)cells, 8, 3, sizeof cells[0]},
                                scratch_path("cells.png"), NULL));
    const char *text = room_with("things.lump = {type = 'voxel', texture = 'cells', w = 4, h = 3, d = 2}",
                                 "{thing = 'lump', x = 4, y = 3, z = 1.2, w = 6, h = 5, d = 4, angle = 25}");
    DioWorld *world = dio_world_load(write_scratch("lump.toml", text, strlen(text)),
                                     DIO_LOAD_OPTIONS(.assets = TEST_ASSETS), NULL);
    REQUIRE(world);
    make_plain(world);
    for (int i = 0; i < 8; i++) {
        RayCamera from = {
            0,     {4 - 2 * cos(i * 0.8), 3 - 2 * sin(i * 0.8), i % 2 ? 0.8 : 2.1}, i * 0.8, 0, 1.3, WIDTH,
            HEIGHT};
        assert_true(agreement_from(world, from, 500, &random) > 99);
    }
    dio_world_destroy(world);
}

TEST(heights_are_stretched_by_the_pixel_aspect_and_so_is_the_camera) {
    DioWorld *world = load_text(room_with("pixelAspect = 1.5", ""));
    DioCamera camera = DIO_CAMERA(.position = {1, 2, 1}, .yaw = 90, .pitch = 45, .fov = 70);
    Soup soup = soup_of(world, &camera);
    const DioLens *lens = &soup.list.vista.lens;
    assert_near(dio_length3(dio_sub3(soup.world->scenery->bounds.max, (DioVec3){8, 4.5, 6})), 0, 1e-6);
    assert_near(dio_length3(dio_sub3(lens->eye, (DioVec3){1, 1.5, 2})), 0, 1e-9);
    assert_near(dio_dot3(dio_gaze(lens->yaw, lens->pitch), dio_unit3((DioVec3){0, 1.5, 1})), 1, 1e-9);
    assert_near(lens->pixel_aspect, 1, 1e-9);
    pour_away(&soup);
    dio_world_destroy(world);
}

TEST(a_sectors_light_glows_for_a_camera_and_not_in_an_export) {
    DioWorld *world =
        load_text(room_with("lights = [{sector = 'main', x = 4, y = 3, z = 2, falloff = 2}]", ""));
    Soup seen = soup_of(world, &DIO_CAMERA(.position = {1, 1, 1}, .fov = 90));
    Soup exported = soup_of(world, NULL);
    REQUIRE(seen.triangles.count == 12 && exported.triangles.count == 12);
    for (size_t i = 0; i < 12; i++) {
        const DioModelMaterial *material = seen.triangles.items[i].material;
        assert_near(material->emissive[0], 0.214, 0.03); /* half, in sRGB */
        assert_ptr_equal(material->emissive_texture.bitmap, material->color_texture.bitmap);
        assert_true(exported.triangles.items[i].material->emissive[0] == 0);
    }
    REQUIRE(seen.list.vista.lights.count == 1);
    const DioLocalLight *lamp = seen.list.vista.lights.items;
    assert_near(dio_length3(dio_sub3(lamp->position, (DioVec3){4, 2, 3})), 0, 1e-9);
    /* At 2 units the level's light is 0.7, which is 0.448 in linear terms. */
    assert_near(0.214 + lamp->intensity / pow(2, lamp->decay) / DIO_PI * cos(DIO_PI / 4), 0.448, 0.03);
    assert_int_equal(seen.world->scenery->sun_count, 0);
    assert_null(seen.world->scenery->skybox.image);
    pour_away(&seen);
    pour_away(&exported);
    dio_world_destroy(world);
}

TEST(the_skybox_shows_what_the_levels_sky_does) {
    DioWorld *world = load_level(KEEP);
    DioLevel *level = level_of(world);
    level->thing_count = 0;
    RayCamera from = start_camera(level, WIDTH, HEIGHT);
    from.eye.z = 19;
    DioCamera camera = in_file_units(level, &from);
    Soup soup = soup_of(world, &camera);
    const DioScenery *scenery = soup.world->scenery;
    REQUIRE(scenery->skybox.image && scenery->sun_count == 1 && scenery->suns->direction.y > 0);
    const DioImage *image = &scenery->skybox.image->image;
    int agreed = 0;
    for (uint32_t x = 0; x < WIDTH; x++) {
        DioVec3 way = dio_unit3(way_through(&soup.list.vista.lens, x, x % 80));
        uint32_t found =
            pixel_of(image, (uint32_t)((atan2(way.z, way.x) / (2 * DIO_PI) + 0.5) * image->width),
                     (uint32_t)(acos(way.y) / DIO_PI * image->height));
        agreed += found == cast_pixel(level, &from, x, x % 80);
    }
    assert_in_range(agreed, WIDTH * 9 / 10, WIDTH);
    pour_away(&soup);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(rays_meet_the_same_texels_as_in_the_level),
        CASE(rays_meet_the_same_texels_in_other_freedoom_maps),
        CASE(floors_and_ceilings_cover_what_the_shoelace_formula_gives),
        CASE(doors_and_lifts_are_where_they_are_now),
        CASE(a_voxel_model_shows_the_same_cells_from_every_side),
        CASE(heights_are_stretched_by_the_pixel_aspect_and_so_is_the_camera),
        CASE(a_sectors_light_glows_for_a_camera_and_not_in_an_export),
        CASE(the_skybox_shows_what_the_levels_sky_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
