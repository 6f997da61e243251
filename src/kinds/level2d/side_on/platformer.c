/* The rule set `platformer`. */
#include "kinds/level2d/side_on/side_on.h"

static const double SWINGS_FOR = 0.5, BLADE_REACH = 1, CAMERA_LEAD = 7;
static const DioRect LIFT_SWITCH = {1, -12, 0.5, 13};

typedef struct Player {
    DioRunner runner;
    bool invincible;
    DioActor *blade; /* NULL between swings */
    double swing_ends;
} Player;

void dio_touch_enemy(DioScene *scene, DioActor *enemy) {
    if (!(enemy->traits & DIO_ENEMY)) return;
    if (((const Player *)scene->player)->invincible) {
        dio_knock_out(scene, enemy);
    } else {
        dio_scene_finish(scene, DIO_LOST);
    }
}

static DioBox blade_box(const DioActor *player) {
    DioVec2 centre = dio_actor_centre(player);
    double ahead = (dio_box_size(player->shape.box).x + BLADE_REACH) / 2;
    return dio_box_at((DioVec2){centre.x + (player->flipped ? -ahead : ahead), centre.y}, BLADE_REACH, 1);
}

static void swing(DioScene *scene, Player *player) {
    static const DioActorType type = {"Blade", DIO_ATTACHED | DIO_ROAMS | DIO_ANIMATED};
    DioActor *actor = &player->runner.body.actor;
    if (player->blade && (scene->time >= player->swing_ends || scene->status != DIO_PLAYING)) {
        dio_actor_remove(scene, player->blade);
        player->blade = NULL;
    }
    DioBox box = blade_box(actor);
    if (!player->blade && scene->input.pressed[DIO_ACTION_ATTACK]) {
        player->blade = dio_actor_add_figure(scene, &type, "blade", box, box);
        player->blade->started_inside = false; /* so that it goes wherever the player does */
        player->swing_ends = scene->time + SWINGS_FOR;
        dio_actor_emit(scene, actor, "attack");
    }
    dio_actor_set(scene, actor, DIO_SIGNAL_ATTACKING, player->blade != NULL);
    if (!player->blade) return;
    dio_actor_put(scene, player->blade, (DioTurnedBox){box});
    player->blade->moved = actor->moved;
    player->blade->flipped = actor->flipped;
    player->blade->layer = actor->layer;
    for (DioNear near = dio_near(scene, box, DIO_ENEMY); dio_near_next(&near);)
        dio_knock_out(scene, near.actor);
}

static void step_player(DioScene *scene, DioActor *actor) {
    dio_run(scene, (DioRunner *)actor, dio_scene_left_limit(scene));
    swing(scene, (Player *)actor);
}

static void add_player(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Player", DIO_ROAMS | DIO_ANIMATED | DIO_BODY, sizeof(Player),
                                      step_player, dio_free_body};
    ((Player *)dio_add_runner(scene, &type, region))->invincible = properties->invincible.flag;
}

static void add_static(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    dio_actor_add_region(scene, &dio_wall_type, region);
}

static void add_lift(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    dio_actor_dress(scene, dio_add_lift(scene, region, properties), "platform");
}

static void toggle_lifts(DioWorld *world, bool entered, void *game) {
    (void)world;
    (void)entered;
    ((DioSideOnGame *)game)->lifts_frozen ^= true;
}

static void link_triggers(DioScene *scene) {
    if (((const DioSideOnGame *)scene->game)->has_lifts)
        scene->arena.failed |=
            !dio_scene_add_trigger(scene->world, LIFT_SWITCH, DIO_THE_PLAYER, toggle_lifts, scene->game);
}

static void follow(DioScene *scene) {
    dio_scene_scroll_right(scene, CAMERA_LEAD);
}

static const DioCategoryRule categories[] = {
    {"Static", DIO_UPRIGHT, DIO_TAKES_SPRITE, add_static},
    {"Lift", DIO_UPRIGHT, DIO_TAKES_TRAVEL, add_lift},
    {"Thrower", DIO_UPRIGHT, 0, dio_add_thrower, "HammerBrother", "projectile"},
    {"Player", DIO_UPRIGHT, DIO_TAKES_INVINCIBLE, add_player, "Mario", "blade"},
    {0},
};

const DioRules dio_platformer_rules = {
    .name = "platformer",
    .categories = categories,
    .map_sprites = "terrain",
    .help = "Arrows  move    Space  jump    Z  run    A  swing",
    .side_on = true,
    .triggers_on_exit = true,
    .view = {0, -12, 16, 15},
    .solid = &dio_wall_type,
    .body = &dio_falling_body_type,
    .body_shapes = DIO_UPRIGHT,
    .state_size = sizeof(DioSideOnGame),
    .link = link_triggers,
    .follow = follow,
    .move_solid = dio_move_solid,
    .push = dio_push_body,
};
