/* Levels built to hang a portal renderer or overflow its stack. */
#include "kinds/sector/trace.h"
#include "support/cameras.h"

#include <pthread.h>

static void *draw_centre(void *world) {
    const DioLevel *level = level_of(world);
    DioRenderer *renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 101, .height = 61, .thread_count = 1), NULL);
    RayCamera camera = {level->start.sector,
                        {level->start.at.x, level->start.at.y, level->start.z},
                        .fov = 0.02,
                        .width = 101,
                        .height = 61};
    const DioImage *image = render_from(renderer, world, &camera);
    uint32_t *centre = malloc(sizeof *centre);
    if (centre) *centre = pixel_of(image, 50, 30);
    dio_renderer_destroy(renderer);
    return centre;
}

/* The middle pixel of the player's view, drawn on a stack far too small for a recursion. */
static uint32_t centre_on_a_small_stack(DioWorld *world) {
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)256 * 1024);
    REQUIRE(pthread_create(&thread, &attributes, draw_centre, world) == 0 &&
            pthread_join(thread, &result) == 0 && result);
    pthread_attr_destroy(&attributes);
    uint32_t centre = *(uint32_t *)result;
    free(result);
    return centre;
}

static DioWorld *load_and_release(DioText *text) {
    DioWorld *world = load_text(text->bytes);
    dio_text_release(text);
    return world;
}

TEST(the_end_of_ten_thousand_portals_in_a_row_is_seen_and_reached) {
    enum { COUNT = 10000 };
    DioText text = {0};
    dio_text_print(&text, "player = {sector = '0', x = 0.005, y = 0, z = 0}\n");
    for (int i = 0; i < COUNT; i++) {
        dio_text_print(
            &text,
            "[[sectors]]\nname = '%d'\nfloor = {z = -2, texture = '-'}\nceiling = {z = 2, texture = '-'}\n"
            "loops = [{name = 'border', v = [%g,-2, %g,-2, %g,2, %g,2], walls = [{texture = '-'}, ",
            i, i / 100.0, (i + 1) / 100.0, (i + 1) / 100.0, i / 100.0);
        dio_text_print(&text,
                       i + 1 < COUNT ? "{next = '%d'}, {texture = '-'}, "
                                     : "{texture = 'green'}, {texture = '-'}, ",
                       i + 1);
        dio_text_print(&text, i > 0 ? "{next = '%d'}]}]\n" : "{texture = '-'}]}]\n", i - 1);
    }
    DioWorld *world = load_and_release(&text);
    assert_int_equal(centre_on_a_small_stack(world), 0xFF00FF00);
    assert_int_equal(dio_trace(level_of(world), level_of(world)->start, (DioVec2){99.995, 1}, 0).sector,
                     COUNT - 1);
    dio_world_destroy(world);
}

TEST(a_stack_of_ten_thousand_bands_is_drawn) {
    DioText text = {0};
    dio_text_print(
        &text,
        "player = {x = 1, y = 0, z = 0.50005}\n[[sectors]]\nname = 'main'\nfloor = {texture = '-'}\nceiling "
        "= {z = 1, texture = '-'}\n"
        "[[sectors.loops]]\nname = 'border'\nv = [0,0, 99,-9, 99,9]\nwalls = [{texture = '-'}, {walls = [\n");
    for (int i = 1; i < 10000; i++)
        dio_text_print(&text, "{texture = '%s', z = %g},\n", i > 4900 && i < 5100 ? "green" : "-", i / 1e4);
    dio_text_print(&text, "{texture = '-'}]}, {texture = '-'}]\n");
    DioWorld *world = load_and_release(&text);
    assert_int_equal(centre_on_a_small_stack(world), 0xFF00FF00);
    dio_world_destroy(world);
}

/* The checker refuses such levels, so these are wired up behind its back, as a bad import might. */
TEST(portals_that_lead_round_in_circles_neither_hang_nor_leave_pixels_unwritten) {
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 48, .height = 30), NULL);
    for (uint64_t seed = 0; seed < 20; seed++) {
        DioWorld *world = load_level("tests/levels/storeys.toml");
        DioLevel *level = level_of(world);
        Random random = {seed};
        int32_t *targets = DIO_NEW(&world->arena, int32_t, level->sector_count);
        for (int32_t i = 0; i < level->wall_count; i++)
            level->walls[i].bands->next = (int32_t)random_below(&random, (uint32_t)level->sector_count);
        for (int32_t i = 0; i < level->sector_count; i++) {
            targets[i] =
                random_below(&random, 2) ? i : (int32_t)random_below(&random, (uint32_t)level->sector_count);
            level->sectors[i].floor.beyond = level->sectors[i].ceiling.beyond = &targets[i];
            level->sectors[i].floor.beyond_count = level->sectors[i].ceiling.beyond_count = 1;
        }
        for (int i = 0; i < 10; i++) {
            RayCamera camera = random_camera(level, &random, ANYWHERE, 48, 30);
            render_from(renderer, world, &camera);
            DioSpot end =
                dio_trace(level, (DioSpot){camera.sector, {camera.eye.x, camera.eye.y}, camera.eye.z},
                          (DioVec2){20, 3}, -9);
            REQUIRE(sector_holds(level, end.sector, (Point){end.at.x, end.at.y, end.z}, 1e-6));
        }
        dio_world_destroy(world);
    }
    dio_renderer_destroy(renderer);
}

TEST(a_tile_crowded_with_surfaces_still_hides_things_rightly) {
    DioText text = {0};
    dio_text_print(
        &text,
        "player = {x = 1, y = 0, z = 1}\nthings.sign = {texture = 'green'}\n[[sectors]]\nname = "
        "'main'\nfloor = {texture = '-'}\nceiling = {z = 2, texture = '-'}\n"
        "things = [{thing = 'sign', x = 90, y = 0, z = 1, w = 9, h = 9}]\n[[sectors.loops]]\nname = "
        "'border'\nv = [0,-9, 99,-9, 99,9, 0,9]\n"
        "walls = [{texture = '-'}, {texture = '-'}, {texture = '-'}, {texture = "
        "'-'}]\n[[sectors.loops]]\nname = 'pillar'\nv = [50,-0.1, 50,0.1, 51,0]\nwalls = [{walls = [\n");
    for (int i = 1; i < 5000; i++) dio_text_print(&text, "{texture = '-', z = %g},\n", 0.5 + i / 5e3);
    dio_text_print(&text, "{texture = '-'}]}, {texture = '-'}, {texture = '-'}]\n");
    DioWorld *world = load_and_release(&text);
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 100, .height = 60), NULL);
    const DioImage *image = dio_render(renderer, world, &DIO_CAMERA(.position = {1, 0, 1}, .fov = 1.2), NULL);
    for (uint32_t y = 0; y < 60; y++) {
        assert_int_equal(pixel_of(image, 50, y), 0xFFFF00FF);
        assert_int_equal(pixel_of(image, 20, y), 0xFF00FF00);
    }
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
}

TEST(the_widest_and_narrowest_views_are_whole) {
    DioWorld *world = load_level(KEEP);
    static const uint32_t sizes[][2] = {{16384, 3}, {3, 16384}, {640, 608}};
    Random random = {5};
    for (size_t i = 0; i < DIO_COUNT(sizes); i++) {
        DioRenderer *renderer =
            dio_renderer_create(DIO_RENDERER_OPTIONS(.width = sizes[i][0], .height = sizes[i][1]), NULL);
        for (int j = 0; j < 24; j++) {
            RayCamera camera =
                random_camera(level_of(world), &random, (Place)(j / 6), sizes[i][0], sizes[i][1]);
            camera.fov = dio_radians(j % 2 ? 1.001 : 178.999);
            camera.pitch = dio_radians(88.999 * (j % 3 - 1));
            render_from(renderer, world, &camera);
        }
        dio_renderer_destroy(renderer);
    }
    dio_world_destroy(world);
}

int main(void) {
    write_plain_png("green.png", 1, 1, 0xFF00FF00);
    const struct CMUnitTest tests[] = {
        CASE(the_end_of_ten_thousand_portals_in_a_row_is_seen_and_reached),
        CASE(a_stack_of_ten_thousand_bands_is_drawn),
        CASE(portals_that_lead_round_in_circles_neither_hang_nor_leave_pixels_unwritten),
        CASE(a_tile_crowded_with_surfaces_still_hides_things_rightly),
        CASE(the_widest_and_narrowest_views_are_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
