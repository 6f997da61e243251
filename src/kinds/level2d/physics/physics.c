/* The rule set `physics`. */
#include "kinds/level2d/scene.h"

static void add_terrain(DioScene *scene, const DioRegion *region, const DioProperties *properties) {
    (void)properties;
    dio_actor_add_slabs(scene, &dio_picture_type, region, 0.5);
}

static void add_player(DioScene *scene, const DioRegion *region, const DioProperties *properties) {
    (void)properties;
    scene->player = dio_actor_add_region(scene, &dio_picture_type, region);
}

static const DioCategoryRule categories[] = {
    {"Renderable", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_add_decoration},
    {"Terrain", DIO_LINES, 0, add_terrain},
    {"Static", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_add_decoration},
    {"Gear", DIO_ANY_RECT, 0, dio_add_decoration},
    {"Box", DIO_ANY_RECT, 0, dio_add_decoration},
    {"Slime", DIO_ANY_RECT, 0, dio_add_decoration},
    {"Player", DIO_ANY_RECT, 0, add_player},
    {0},
};

const DioRules dio_physics_rules = {
    .name = "physics",
    .categories = categories,
    .help = "Arrows  move    Space  jump    Z  run    D  dash    F  fire    Clicks  drop a box or a slime",
    .y_up = true,
    .side_on = true,
    .takes_overlays = true,
    .images_need_sprite = true,
    .image_shapes = DIO_ANY_RECT,
    .image_layer = -1,
    .view = {0, 0, 24, 13},
    .solid = &dio_picture_type,
};
