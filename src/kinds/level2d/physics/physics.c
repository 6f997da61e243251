/* The rule set `physics`: its table and its camera. */
#include "kinds/level2d/physics/physics.h"

static void follow(DioScene *scene) {
    dio_scene_scroll_right(scene, dio_box_size(scene->first_view).x / 2);
}

static const DioCategoryRule categories[] = {
    {"Renderable", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_add_decoration},
    {"Terrain", DIO_LINES, 0, dio_add_terrain},
    {"Static", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_add_static},
    {"Gear", DIO_ANY_RECT, 0, dio_add_gear},
    {"Box", DIO_ANY_RECT, 0, dio_add_crate},
    {"Slime", DIO_ANY_RECT, 0, dio_add_slime},
    {"Player", DIO_ANY_RECT, 0, dio_add_rigid_player, NULL, "fire puff box slime"},
    {0},
};

const DioRules dio_physics_rules = {
    .name = "physics",
    .categories = categories,
    .map_sprites = "terrain grass",
    .help = "Arrows  move    Space  jump    Z  run    D  dash    F  fire    Clicks  drop things",
    .y_up = true,
    .side_on = true,
    .takes_overlays = true,
    .images_need_sprite = true,
    .image_shapes = DIO_ANY_RECT,
    .image_layer = -1,
    .view = {0, 0, 24, 13},
    .solid = &dio_rigid_solid_type,
    .body = &dio_rigid_body_type,
    .body_shapes = DIO_ANY_RECT,
    .state_size = sizeof(DioRigidGame),
    .link = dio_rigid_start,
    .release = dio_rigid_stop,
    .simulate = dio_drop_at_clicks,
    .follow = follow,
    .move_solid = dio_rigid_move_solid,
    .push = dio_rigid_push,
};
