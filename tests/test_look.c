/* Light, fade, mipmaps and sprites, against values worked out by hand. */
#include "support/testing.h"

static DioRenderer *renderer;

/* A white room from 0,0 to 20,20, 4 high, with more keys at the top and in its sector. */
static DioWorld *room(const char *top, const char *sector, const char *floor) {
    DioText text = {0};
    dio_text_print(&text,
                   "player = {x = 10, y = 10, z = 2}\n%s\n[[sectors]]\nname = 'main'\nfloor = {texture = "
                   "'%s'}\nceiling = {z = 4, texture = 'white'}\n"
                   "loops = [{name = 'border', v = [0,0, 20,0, 20,20, 0,20], walls = [{texture = 'white'}, "
                   "{texture = 'white'}, {texture = 'white'}, {texture = 'white'}]}]\n%s\n",
                   top, floor, sector);
    DioWorld *world = load_text(text.bytes);
    dio_text_release(&text);
    return world;
}

static const DioImage *look(const DioWorld *world, double x, double y, double z, double yaw) {
    const DioImage *image = dio_render(renderer, world, &DIO_CAMERA(.position = {x, y, z}, .yaw = yaw), NULL);
    REQUIRE(image);
    return image;
}

static uint32_t straight_ahead(const DioWorld *world, double x, double y, double z, double yaw) {
    return pixel_of(look(world, x, y, z, yaw), 100, 100) & 0xFFFFFF;
}

TEST(a_level_with_no_light_is_fully_lit_and_ambient_light_scales_it) {
    static const char *const keys[] = {"", "light = 0.5", "light = 0"};
    static const uint32_t expected[] = {0xFFFFFF, 0x808080, 0};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) {
        DioWorld *world = room("", keys[i], "white");
        assert_in_range(color_distance(straight_ahead(world, 10, 10, 2, 0), expected[i]), 0, i == 1);
        dio_world_destroy(world);
    }
}

TEST(a_light_adds_one_over_one_plus_falloff_times_distance) {
    DioWorld *world =
        room("lights = [{sector = 'main', x = 17, y = 10, z = 2, falloff = 0.5}]", "light = 0.1", "white");
    assert_near(straight_ahead(world, 10, 10, 2, 0) & 255, 255 * (0.1 + 1 / (1 + 0.5 * 3)), 1.5);
    assert_near(straight_ahead(world, 10, 14, 2, 0) & 255, 255 * (0.1 + 1 / (1 + 0.5 * 5)), 1.5);
    dio_world_destroy(world);
}

TEST(the_fade_runs_evenly_from_its_start_to_its_colour_at_its_end) {
    DioWorld *world = room("fade = {start = 4, end = 12, color = '#ff8000'}", "", "white");
    assert_int_equal(straight_ahead(world, 17, 10, 2, 0), 0xFFFFFF);
    assert_in_range(color_distance(straight_ahead(world, 12, 10, 2, 0), 0x80C0FF), 0, 1);
    assert_int_equal(straight_ahead(world, 5, 10, 2, 0), 0x0080FF);
    dio_world_destroy(world);
}

TEST(mipmaps_turn_a_distant_chequer_grey_and_leave_a_near_one_sharp) {
    uint32_t chequer[] = {0xFF000000, 0xFFFFFFFF, 0xFFFFFFFF, 0xFF000000};
    REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)chequer, 2, 2, 8}, scratch_path("chequer.png"), NULL));
    for (int mipmaps = 0; mipmaps < 2; mipmaps++) {
        DioWorld *world = room(mipmaps ? "mipmaps = true" : "", "", "chequer 0.1,0.1");
        const DioImage *image = look(world, 1, 10, 1, 0);
        for (uint32_t x = 80; x < 120; x++) {
            uint32_t far = pixel_of(image, x, 108) & 255;
            uint32_t near = pixel_of(image, x, 200) & 255;
            REQUIRE(mipmaps ? far == 128 : far == 0 || far == 255);
            REQUIRE(near == 0 || near == 255);
        }
        dio_world_destroy(world);
    }
}

TEST(a_directional_sprite_shows_the_image_for_its_bearing) {
    for (uint32_t i = 1; i <= 8; i++)
        write_plain_png((char[]){'g', (char)('0' + i), '.', 'p', 'n', 'g', 0}, 2, 2, 0xFF000000 | i);
    DioWorld *world = room("things.guard = {clips.idle = {frames = ['g'], directional = true}}",
                           "things = [{thing = 'guard', x = 10, y = 10, z = 2, angle = 90}]", "white");
    /* It faces -angle, which is -y; going round to its left counts up. */
    static const double bearings[] = {-90, -135, 180, 135, 90, 45, 0, -45};
    for (uint32_t i = 0; i < 8; i++) {
        double bearing = dio_radians(bearings[i] + 10);
        assert_int_equal(
            straight_ahead(world, 10 + 3 * cos(bearing), 10 + 3 * sin(bearing), 2, bearings[i] + 190), i + 1);
    }
    dio_world_destroy(world);
}

TEST(translucent_things_that_cross_blend_in_a_different_order_on_each_side) {
    write_plain_png("red.png", 1, 1, 0x800000FF);
    write_plain_png("blue.png", 1, 1, 0x80FF0000);
    DioWorld *world =
        room("things = {red = {texture = 'red', type = 'wall'}, blue = {texture = 'blue', type = 'wall'}}",
             "things = [{thing = 'red', x = 13, y = 10, z = 2, w = 3, angle = 45}, {thing = 'blue', x = 13, "
             "y = 10, z = 2, w = 3, angle = -45}]",
             "white");
    const DioImage *image = look(world, 10, 10, 2, 0);
    assert_in_range(color_distance(pixel_of(image, 110, 100), 0x7F3FBF), 0, 1);
    assert_in_range(color_distance(pixel_of(image, 90, 100), 0xBF3F7F), 0, 1);
    dio_world_destroy(world);
}

TEST(a_tree_taller_than_the_walls_shows_over_them_from_the_next_yard) {
    write_plain_png("green.png", 1, 1, 0xFF00FF00);
    DioWorld *world = load_text("player = {x = 1, y = 1, z = 1}\nthings.tree = {texture = 'green'}\n"
                                "[[sectors]]\nname = 'main'\nfloor = {texture = '-'}\nceiling = {z = 2, "
                                "texture = 'white', parallax = true}\n"
                                "loops = [{name = 'border', v = [0,0, 9,0, 0,9], walls = [{texture = '-'}, "
                                "{texture = '-'}, {texture = '-'}]}]\n"
                                "[[sectors]]\nname = 'next'\nfloor = {texture = '-'}\nceiling = {z = 2, "
                                "texture = 'white', parallax = true}\n"
                                "things = [{thing = 'tree', x = 11, y = 1, z = 2, h = 12}]\n"
                                "loops = [{name = 'border', v = [10,0, 19,0, 10,9], walls = [{texture = "
                                "'-'}, {texture = '-'}, {texture = '-'}]}]\n");
    const DioImage *image = look(world, 1, 1, 1, 0);
    assert_int_equal(pixel_of(image, 100, 100), 0xFFFF00FF);
    assert_int_equal(pixel_of(image, 100, 50), 0xFF00FF00);
    dio_world_destroy(world);
}

TEST(the_map_shows_the_floor_with_x_right_and_y_down) {
    write_plain_png("green.png", 1, 1, 0xFF00FF00);
    DioWorld *world =
        load_text("player = {x = 1, y = 1}\n[[sectors]]\nname = 'main'\nfloor = {texture = 'green'}\nceiling "
                  "= {z = 2, texture = '-'}\n"
                  "loops = [{name = 'border', v = [0,0, 9,0, 9,9, 6,3, 0,3], walls = [{texture = '-'}, "
                  "{texture = '-'}, {texture = '-'}, {texture = '-'}, {texture = '-'}]}]\n");
    const DioImage *image = dio_render_map(renderer, world, NULL, NULL);
    assert_int_equal(pixel_of(image, 80, 40), 0xFF00FF00);
    assert_int_equal(pixel_of(image, 185, 140), 0xFF00FF00);
    assert_int_equal(pixel_of(image, 80, 160), pixel_of(image, 0, 0));
    dio_world_destroy(world);
}

int main(void) {
    renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 201, .height = 201), NULL);
    write_plain_png("white.png", 1, 1, 0xFFFFFFFF);
    const struct CMUnitTest tests[] = {
        CASE(a_level_with_no_light_is_fully_lit_and_ambient_light_scales_it),
        CASE(a_light_adds_one_over_one_plus_falloff_times_distance),
        CASE(the_fade_runs_evenly_from_its_start_to_its_colour_at_its_end),
        CASE(mipmaps_turn_a_distant_chequer_grey_and_leave_a_near_one_sharp),
        CASE(a_directional_sprite_shows_the_image_for_its_bearing),
        CASE(translucent_things_that_cross_blend_in_a_different_order_on_each_side),
        CASE(a_tree_taller_than_the_walls_shows_over_them_from_the_next_yard),
        CASE(the_map_shows_the_floor_with_x_right_and_y_down),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_renderer_destroy(renderer);
    return failures;
}
