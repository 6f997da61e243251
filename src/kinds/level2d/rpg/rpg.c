/* The rule set `rpg`. */
#include "kinds/level2d/scene.h"

static void add_player(DioScene *scene, const DioRegion *region, const DioProperties *properties) {
    static const DioActorType type = {"Player", DIO_ROAMS | DIO_ANIMATED};
    DioBox box = dio_box_of(region->rect);
    (void)properties;
    scene->player = dio_actor_add_figure(scene, &type, "player", box, box);
}

static const DioCategoryRule categories[] = {
    {"Static", DIO_ANY_RECT | DIO_LINES, DIO_TAKES_SPRITE, dio_add_decoration},
    {"Bush", DIO_ANY_RECT, DIO_TAKES_SPRITE, dio_add_decoration},
    {"Cliff", DIO_LINES, 0, dio_add_decoration},
    {"Portal", DIO_ANY_RECT, 0, dio_add_decoration},
    {"Clipper", DIO_ANY_RECT, 0, dio_add_decoration},
    {"NPC", DIO_ANY_RECT, DIO_TAKES_TEXT, dio_add_decoration},
    {"Soldier", DIO_ANY_RECT, DIO_TAKES_PATROL, dio_add_decoration},
    {"Player", DIO_ANY_RECT, 0, add_player, "Link"},
    {0},
};

const DioRules dio_rpg_rules = {
    .name = "rpg",
    .categories = categories,
    .help = "Arrows  move    A  sword    I or Enter  talk",
    .images_need_sprite = true,
    .image_shapes = DIO_ANY_RECT,
    .layer = 1,
    .image_layer = -1,
    .view = {0, 0, 16, 14},
};
