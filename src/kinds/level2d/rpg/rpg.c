/* The rule set `rpg`: its table, its camera and its hearts. */
#include "kinds/level2d/rpg/body.h"
#include "kinds/level2d/rpg/dialogue.h"

static void simulate(DioScene *scene) {
    dio_rpg_game(scene)->step++;
    dio_rpg_step_passage(scene);
}

/* It pays the scene's bounds no heed, since rooms lie outside them. */
static void follow(DioScene *scene) {
    DioVec2 size = dio_box_size(scene->first_view);
    scene->view = dio_box_at(dio_actor_centre(scene->player), size.x, size.y);
}

static void release(DioScene *scene) {
    dio_names_release(&dio_rpg_game(scene)->portals);
}

static void draw_hearts(const DioScene *scene, const DioView *view) {
    const DioColor spent = DIO_RGBA(0, 0, 0, 170);
    double side = ceil(dio_hud_text_size(view) / 12.0) * 16;
    DioVec2 corner = dio_along(view->list->stage.min, (DioVec2){0.25, 0.25}, side);
    dio_draw_box(view->list,
                 (DioBox){corner, dio_along(corner, (DioVec2){DIO_RPG_HEARTS + 0.25, 1.25}, side)},
                 DIO_RGBA(44, 42, 78, 200));
    for (int32_t i = 0; i < DIO_RPG_HEARTS; i++) {
        DioVec2 centre = dio_along(corner, (DioVec2){0.625 + i, 0.625}, side);
        dio_look_draw(&scene->looks, dio_looks_find(&scene->looks, "life"), 0,
                      dio_place_of(dio_box_at(centre, side, side)),
                      i < ((const DioRpgPlayer *)scene->player)->hearts ? DIO_WHITE : spent, view);
    }
}

static void draw_hud(const DioScene *scene, const DioView *view) {
    dio_rpg_draw_wipe(scene, view);
    draw_hearts(scene, view);
    dio_rpg_draw_dialogue(scene, view);
}

static const DioCategoryRule categories[] = {
    {"Static", DIO_ANY_RECT | DIO_LINES, DIO_TAKES_SPRITE, dio_rpg_add_static},
    {"Bush", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_rpg_add_bush},
    {"Cliff", DIO_LINES, 0, dio_rpg_add_cliff},
    {"Portal", DIO_ANY_RECT, 0, dio_rpg_add_portal},
    {"Clipper", DIO_ANY_RECT, 0, dio_rpg_add_clipper},
    {"NPC", DIO_ANY_RECT, DIO_TAKES_TEXT, dio_rpg_add_npc},
    {"Soldier", DIO_ANY_RECT, DIO_TAKES_PATROL, dio_rpg_add_soldier, NULL, "puff"},
    {"Player", DIO_ANY_RECT, 0, dio_rpg_add_player, "Link", "sword life"},
    {0},
};

const DioRules dio_rpg_rules = {
    .name = "rpg",
    .categories = categories,
    .map_sprites = "ground floor stone bush cliff door",
    .help = "Arrows  move    A  sword    I or Enter  talk",
    .images_need_sprite = true,
    .image_shapes = DIO_ANY_RECT,
    .layer = 1,
    .image_layer = -1,
    .character_layer = 2,
    .view = {0, 0, 16, 14},
    .solid = &dio_rpg_solid_type,
    .body = &dio_rpg_body_type,
    .body_shapes = DIO_UPRIGHT,
    .state_size = sizeof(DioRpgGame),
    .link = dio_rpg_check_portals,
    .release = release,
    .simulate = simulate,
    .follow = follow,
    .move_solid = dio_rpg_move_solid,
    .push = dio_rpg_push,
    .face = dio_rpg_face,
    .draw_ground = dio_rpg_draw_ground,
    .draw_order = dio_rpg_draw_order,
    .draw_hud = draw_hud,
};
