/* What the sprite renderer draws, against pictures worked out here pixel by pixel. */
#include "render/gl/headless.h"
#include "support/scenes.h"
#include "world/backend.h"

#include <diorama/opengl.h>
#include <stdio.h>

enum { SIDE = 8 };
static const uint32_t BLACK = 0xFF000000, RED = 0xFF0000FF, GREEN = 0xFF00FF00, BLUE = 0xFFFF0000;

/* Each texel tells where it is. */
static uint32_t texel(int x, int y) {
    return 0xFF400000 | (uint32_t)(y * 16 + 8) << 8 | (uint32_t)(x * 16 + 8);
}

static void write_chart(const char *name) {
    uint32_t pixels[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) pixels[i / SIDE][i % SIDE] = texel(i % SIDE, i / SIDE);
    REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)pixels, SIDE, SIDE, sizeof pixels[0]},
                                scratch_path(name), NULL));
}

static DioRenderer *renderer;
static const DioImage *image;

static void draw_world(const DioWorld *world, uint32_t width, uint32_t height, const DioCamera *camera) {
    dio_renderer_destroy(renderer);
    renderer = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.width = width, .height = height, .thread_count = 1, .backend = dio_opengl()),
        NULL);
    image = dio_render(renderer, world, camera, NULL);
    REQUIRE(image);
}

/* A view of 4 by 3 units from (x, 0), at 8 pixels a unit. Its one category is 0, and the player, if any,
 * is 1. */
static DioWorld *load_small(const char *game, double x, const char *scene, const char *rest) {
    DioText text = {0};
    bool up = strcmp(game, "physics") == 0;
    dio_text_print(&text,
                   "{'game':'%s','categories':['Decoration','Player'],'scene':{'rect':{'x':%.17g,'y':0,'"
                   "width':99,'height':3,'yUp':%s},"
                   "'view':{'x':%.17g,'y':0,'width':4,'height':3,'yUp':%s},%s'pixelUnitSize':{'x':8,'y':8},'"
                   "dt':0.01},%s}",
                   game, x, up ? "true" : "false", x, up ? "true" : "false", scene, rest);
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_scene(dio_text_string(&text), NULL, found);
    if (dio_diagnostics_count(found)) FAIL("%s", dio_diagnostics_get(found, 0)->message);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
    return world;
}

static void draw_small(const char *game, const char *rest) {
    DioWorld *world = load_small(game, 0, "", rest);
    draw_world(world, 32, 24, NULL);
    dio_world_destroy(world);
}

#define SHOWN(...) "{'category':0," __VA_ARGS__ "}"
#define FAR_PLAYER "{'category':1," RECT(-30, 0, 1, 1) "}"
#define FAR_PLAYER_UP "{'category':1," RECT_UP(-30, 0, 1, 1) "}"

TEST(every_texel_is_a_whole_square_of_pixels_at_any_size_and_far_from_the_origin) {
    static const uint32_t sizes[][2] = {{32, 24}, {33, 25}, {64, 48}, {127, 201}, {301, 77}, {640, 361}};
    for (size_t i = 0; i < DIO_COUNT(sizes); i++) {
        char objects[512];
        double left = i % 2 ? 3e6 : 0;
        snprintf(objects, sizeof objects,
                 "'objects':[{'category':0,'sprite':'chart','rect':{'x':%.17g,'y':1,'width':1,'height':1,'"
                 "yUp':false}},"
                 "{'category':0,'sprite':'chart','seamless':true,'rect':{'x':%.17g,'y':2,'width':2000,'"
                 "height':1,'yUp':false}}," FAR_PLAYER "]",
                 left + 1, left - 1000);
        DioWorld *world = load_small("platformer", left, "'backgroundColor':[0,0,255,255],", objects);
        draw_world(world, sizes[i][0], sizes[i][1], NULL);
        int zoom = dio_min_int((int)sizes[i][0] / 32, (int)sizes[i][1] / 24);
        for (uint32_t y = 0; y < image->height; y++)
            for (uint32_t x = 0; x < image->width; x++) {
                int u = (int)floor((x - floor((image->width - 32.0 * zoom) / 2)) / zoom);
                int v = (int)floor((y - floor((image->height - 24.0 * zoom) / 2)) / zoom);
                bool outside = u < 0 || v < 0 || u >= 32 || v >= 24;
                uint32_t expected = outside                                 ? BLACK
                                    : v >= 16 || (u / 8 == 1 && v / 8 == 1) ? texel(u % 8, v % 8)
                                                                            : BLUE;
                if (pixel_of(image, x, y) != expected)
                    FAIL("at %ux%u, pixel %u,%u is wrong", image->width, image->height, x, y);
            }
        dio_world_destroy(world);
    }
}

TEST(texels_stay_whole_wherever_a_sprite_and_the_camera_are) {
    Random random = {2};
    for (int i = 0; i < 12; i++) {
        char objects[256];
        double x = random_between(&random, 1, 2);
        snprintf(objects, sizeof objects,
                 "'objects':[{'category':0,'sprite':'chart','rect':{'x':%.17g,'y':%.17g,'width':1,'height':1,"
                 "'yUp':false}}]",
                 x, 3 - x);
        DioWorld *world = load_small("none", 0, "", objects);
        draw_world(
            world, 96, 72,
            &DIO_CAMERA(.position = {random_between(&random, 1.5, 2.5), random_between(&random, 1.5, 2)}));
        int counts[SIDE][SIDE] = {0};
        for (uint32_t at = 0; at < 96 * 72; at++) {
            uint32_t pixel = pixel_of(image, at % 96, at / 96);
            if (pixel != BLACK) counts[(pixel >> 8 & 255) / 16][(pixel & 255) / 16]++;
        }
        for (int at = 0; at < SIDE * SIDE; at++) assert_int_equal(counts[at / SIDE][at % SIDE], 9);
        dio_world_destroy(world);
    }
}

TEST(a_picture_is_upright_and_turns_counter_clockwise_whichever_way_y_runs) {
    draw_small(
        "physics",
        "'objects':[" SHOWN(RECT_UP(0, 0, 1, 1) ",'sprite':'chart'") "," FAR_PLAYER_UP "," SHOWN(
            "'rotRect':{'cx':2.5,'cy':1.5,'width':1,'height':1,'angle':90,'yUp':true},'sprite':'chart'") "]");
    assert_int_equal(pixel_of(image, 1, 16 + 2), texel(1, 2));
    assert_int_equal(pixel_of(image, 16, 8), texel(7, 0));
    draw_small("none", "'objects':[" SHOWN("'rotRect':{'cx':2.5,'cy':1.5,'width':1,'height':1,'angle':90,'"
                                           "yUp':false},'sprite':'chart'") "]");
    assert_int_equal(pixel_of(image, 16, 8), texel(7, 0));
    assert_int_equal(pixel_of(image, 23, 15), texel(0, 7));
}

TEST(things_draw_by_layer_then_in_file_order_and_blend_over_what_is_there) {
    draw_small(
        "slopes",
        "'backgroundImages':[{" RECT(0, 2, 4, 1) ",'sprite':'red'}],'objects':[" SHOWN(RECT(
            0, 2, 1,
            1) ",'"
               "spri"
               "te':"
               "'gre"
               "en',"
               "'lay"
               "er':"
               "5") "," SHOWN(RECT(0, 2, 2,
                                   1) ",'color':[0,0,255,255]") "," SHOWN(RECT(1.5, 2, 1,
                                                                               1) ",'sprite':'"
                                                                                  "green'") "," SHOWN(RECT(3,
                                                                                                           2,
                                                                                                           1,
                                                                                                           1) ",'"
                                                                                                              "sprit"
                                                                                                              "e':'"
                                                                                                              "mist"
                                                                                                              "'") "," FAR_PLAYER
                                                                                                                   "]");
    const uint32_t expected[] = {GREEN, GREEN, BLUE, GREEN, GREEN, RED};
    for (uint32_t i = 0; i < DIO_COUNT(expected); i++)
        assert_int_equal(pixel_of(image, 4 * i, 23), expected[i]);
    REQUIRE(color_distance(pixel_of(image, 28, 23), 0xFF4000BF) <= 1); /* a quarter blue, over red */
}

TEST(an_overlay_falls_behind_the_camera_by_its_parallax) {
    DioWorld *world = load_small(
        "physics", 0, "",
        "'objects':[" FAR_PLAYER_UP "," SHOWN(RECT_UP(
            0, 0, 99,
            1) ",'sprite':'green'") "],'overlays':["
                                    "{'placement':'background','sprite':'red'},{'placement':'background','"
                                    "sprite':'chart','seamless':true,'parallax':{'x':0.5,'y':1}}]");
    draw_world(world, 32, 24, &DIO_CAMERA(.position = {2 + 60.75, 1.5}));
    /* A copy is 24 pixels square, and has gone 243 pixels. */
    for (uint32_t x = 0; x < 32; x++)
        assert_int_equal(pixel_of(image, x, 4), texel((int)(x + 243) / 3 % 8, 1));
    assert_int_equal(pixel_of(image, 0, 23), GREEN);
    dio_world_destroy(world);
    draw_small(
        "physics",
        "'objects':[" FAR_PLAYER_UP "," SHOWN(RECT_UP(
            0, 0, 99, 1) ",'sprite':'green'") "],'overlays':[{'placement':'foreground','sprite':'red'}]");
    assert_int_equal(pixel_of(image, 0, 23), RED);
}

static uint32_t color_of_coin(void) {
    draw_small("none", "'objects':[" SHOWN(RECT(0, 0, 1, 1) ",'sprite':'coin'") "]");
    return pixel_of(image, 2, 4);
}

static void write_json(const char *name, const char *text) {
    char *json = with_double_quotes(text);
    write_scratch(name, json, strlen(json));
    free(json);
}

TEST(a_name_goes_to_the_levels_sheet_then_the_shared_one_then_the_folder_then_our_own) {
#define SHEET(image)                                                                                         \
    "{'frames':{'coin.png':{'frame':{'x':0,'y':0,'w':4,'h':4}}},'meta':{'image':'sprites/" image ".png'}}"
    REQUIRE(color_of_coin() != BLACK);
    write_plain_png("sprites/Coin.PNG", 4, 4, BLUE);
    assert_int_equal(color_of_coin(), BLUE);
    write_json("sprites/coin.anim.json",
               "{'image':'chart.png','grid':{'w':1,'h':1},'clips':{'a':{'frames':[9]}}}");
    assert_int_equal(color_of_coin(), texel(1, 1));
    write_json("sprites.json", SHEET("red"));
    assert_int_equal(color_of_coin(), RED);
    write_json("level.sprites.json", SHEET("green"));
    assert_int_equal(color_of_coin(), GREEN);
    remove(scratch_path("sprites.json"));
    remove(scratch_path("level.sprites.json"));
}

TEST(a_map_picture_shows_the_colliders_within_it) {
    DioWorld *world =
        try_scene(level_text("slopes", "'backgroundImages':[{" RECT(0, -12, 8, 15) ",'sprite':'level_1_1'}],",
                             OBJECT("Static", RECT(0, 1, 16, 2)) OBJECT("Player", RECT(3, 0, 1, 1))),
                  NULL, NULL);
    draw_world(world, 256, 240, &DIO_CAMERA(.position = {8, -4.5}));
    REQUIRE(pixel_of(image, 100, 230) != BLACK && pixel_of(image, 100, 200) == BLACK &&
            pixel_of(image, 140, 230) == BLACK);
    tap(world, "colliders");
    run_steps(world, 1, NULL);
    draw_world(world, 256, 240, &DIO_CAMERA(.position = {8, -4.5}));
    assert_int_equal(pixel_of(image, 140, 208), DIO_COLLIDER_COLOR);
    dio_world_destroy(world);
}

TEST(a_frame_holds_only_what_is_in_view_and_many_sprites_are_one_batch) {
    static const char *const sprites[] = {"chart", "red", "green", "brick", "wood"};
    DioText objects = {0};
    dio_text_print(&objects, "'objects':[");
    for (int i = 0; i < 3000; i++)
        dio_text_print(&objects,
                       "%s{'category':0,'layer':%d,'sprite':'%s','rect':{'x':%d,'y':%d,'width':1,'height':1,'"
                       "yUp':false}}",
                       i ? "," : "", i % 7, sprites[i % 5], i / 3, i % 3);
    dio_text_print(&objects, "]");
    DioWorld *world = load_small("none", 0, "", dio_text_string(&objects));
    DioDrawList list = {0};
    dio_draw_begin(&list, 32, 24);
    world->kind->compose(world, &DIO_CAMERA(.position = {502, 1.5}), DIO_SIGHT_PICTURE, &list);
    REQUIRE(dio_draw_end(&list));
    assert_int_equal(list.items.count, 4 * 3);
    uint32_t pixels[24][32];
    DioReporter reporter = {0};
    void *state = dio_opengl()->create(&reporter);
    REQUIRE(state && dio_opengl()->draw(state, &list,
                                        &(DioImage){(uint8_t *)pixels, 32, 24, sizeof pixels[0]}, &reporter));
    assert_int_equal(dio_gl_batch_count(dio_headless_painter(state)), 1);
    REQUIRE(pixels[0][0] == texel(0, 0) && pixels[8][0] == RED && pixels[16][0] == GREEN);
    dio_opengl()->destroy(state);
    dio_draw_release(&list);
    dio_world_destroy(world);
    dio_text_release(&objects);
}

TEST(without_a_backend_the_error_names_it) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = load_small("none", 0, "", "'objects':[]");
    DioRenderer *plain = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 8, .height = 8), NULL);
    assert_null(dio_render(plain, world, NULL, found));
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->fix, "dio_opengl"));
    dio_renderer_destroy(plain);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

static int write_sprites(void **unused) {
    (void)unused;
    write_chart("sprites/chart.png");
    write_plain_png("sprites/red.png", 4, 4, RED);
    write_plain_png("sprites/green.png", 4, 4, GREEN);
    write_plain_png("sprites/mist.png", 4, 4, 0x40FF0000);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_texel_is_a_whole_square_of_pixels_at_any_size_and_far_from_the_origin),
        CASE(texels_stay_whole_wherever_a_sprite_and_the_camera_are),
        CASE(a_picture_is_upright_and_turns_counter_clockwise_whichever_way_y_runs),
        CASE(things_draw_by_layer_then_in_file_order_and_blend_over_what_is_there),
        CASE(an_overlay_falls_behind_the_camera_by_its_parallax),
        CASE(a_name_goes_to_the_levels_sheet_then_the_shared_one_then_the_folder_then_our_own),
        CASE(a_map_picture_shows_the_colliders_within_it),
        CASE(a_frame_holds_only_what_is_in_view_and_many_sprites_are_one_batch),
        CASE(without_a_backend_the_error_names_it),
    };
    int failures = cmocka_run_group_tests(tests, write_sprites, NULL);
    dio_renderer_destroy(renderer);
    return failures;
}
