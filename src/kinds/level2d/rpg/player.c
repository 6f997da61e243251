/* The player: walking, and being hurt. */
#include "kinds/level2d/rpg/body.h"
#include "kinds/level2d/rpg/dialogue.h"

static const DioVec2 SIZE = {1, 1.5}, COLLIDER = {0.8, 0.9};
static const double SPEED = 4, ACCELERATION = 100; /* along each axis */
static const double KNOCK_BACK = 1.5, KNOCK_SPEED = 10, SAFE_FOR = 1.5, BLINKS_PER_SECOND = 8;

static double approach(double value, double wanted, double most) {
    return dio_clamp(wanted, value - most, value + most);
}

static void walk(DioScene *scene, DioRpgPlayer *player, DioVec2 way) {
    DioActor *actor = &player->actor;
    player->facing = dio_rpg_turn(player->facing, way);
    actor->velocity = (DioVec2){approach(actor->velocity.x, way.x * SPEED, ACCELERATION * scene->dt),
                                approach(actor->velocity.y, way.y * SPEED, ACCELERATION * scene->dt)};
    dio_rpg_slide(scene, actor, dio_scale(actor->velocity, scene->dt));
}

/* Returns whether a blow is still throwing it. */
static bool reel(DioScene *scene, DioRpgPlayer *player) {
    double left = dio_length(player->knocked);
    if (left == 0) return false;
    DioVec2 by = dio_scale(player->knocked, dio_min(KNOCK_SPEED * scene->dt / left, 1));
    player->knocked = dio_sub(player->knocked, by);
    dio_rpg_slide(scene, &player->actor, by);
    return true;
}

static void step_player(DioScene *scene, DioActor *actor) {
    DioRpgPlayer *player = (DioRpgPlayer *)actor;
    dio_rpg_leave_solids(scene, actor);
    bool free = dio_rpg_player_is_free(scene);
    dio_rpg_swing(scene, player, free && scene->input.pressed[DIO_ACTION_ATTACK]);
    if (dio_rpg_game(scene)->passage.to) player->knocked = (DioVec2){0};
    if (reel(scene, player) || !free) {
        actor->velocity = (DioVec2){0};
    } else {
        DioVec2 stick = player->swinging ? (DioVec2){0} : dio_input_direction(&scene->input);
        walk(scene, player, (DioVec2){stick.x, -stick.y});
    }
    if (free) dio_rpg_give_way(scene, actor);
    dio_rpg_step_dialogue(scene);
    dio_rpg_pose(scene, actor, player->facing, dio_length(actor->velocity));
}

bool dio_rpg_hurt_player(DioScene *scene, const DioActor *attacker) {
    DioRpgPlayer *player = (DioRpgPlayer *)scene->player;
    if (!dio_rpg_player_is_free(scene) || !dio_rpg_is_due(scene, player->safe_until)) return false;
    DioVec2 away = dio_sub(dio_actor_centre(&player->actor), dio_actor_centre(attacker));
    if (dio_length(away) == 0) away = dio_scale(player->facing, -1);
    player->knocked = dio_scale(away, KNOCK_BACK / dio_length(away));
    player->safe_until = scene->time + SAFE_FOR;
    dio_actor_emit(scene, &player->actor, "hurt");
    if (--player->hearts == 0) dio_scene_finish(scene, DIO_LOST);
    return true;
}

void dio_rpg_throw_player(DioRpgPlayer *player, DioVec2 velocity) {
    player->actor.velocity = (DioVec2){0};
    player->knocked = dio_scale(velocity, KNOCK_BACK / KNOCK_SPEED);
}

static void draw_player(const DioScene *scene, const DioActor *actor, const DioView *view) {
    const DioRpgPlayer *player = (const DioRpgPlayer *)actor;
    double safe_for = scene->status == DIO_PLAYING ? player->safe_until - view->time : 0;
    bool faint = safe_for > 0 && fmod(safe_for * BLINKS_PER_SECOND, 1) < 0.5;
    bool sword_in_front = player->facing.y > 0;
    if (!sword_in_front) dio_rpg_draw_sword(scene, player, view);
    dio_look_draw(&scene->looks, actor->look, actor->animator, dio_actor_place(actor, actor->picture, view),
                  faint ? DIO_RGBA(255, 160, 160, 110) : DIO_WHITE, view);
    if (sword_in_front) dio_rpg_draw_sword(scene, player, view);
}

static void outline_player(const DioScene *scene, const DioActor *actor, const DioView *view) {
    DioVec2 corners[4];
    DioBox box = dio_box_moved(actor->shape.box, dio_scale(actor->moved, -view->lag));
    dio_box_corners(dio_view_box(view, box), corners);
    dio_draw_outline(view->list, corners, 2, DIO_COLLIDER_COLOR);
    dio_rpg_outline_sword(scene, (const DioRpgPlayer *)actor, view);
}

void dio_rpg_add_player(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Player",
                                      DIO_ROAMS | DIO_ANIMATED | DIO_RPG_CHARACTER | DIO_RPG_WALKS,
                                      sizeof(DioRpgPlayer),
                                      step_player,
                                      .wake = dio_rpg_leave_solids,
                                      .draw = draw_player,
                                      .draw_collider = outline_player};
    (void)region;
    (void)properties;
    scene->player = dio_rpg_add_character(scene, &type, "player", SIZE,
                                          dio_box_at(dio_scale(SIZE, 0.5), COLLIDER.x, COLLIDER.y));
    DioRpgPlayer *player = (DioRpgPlayer *)scene->player;
    player->facing = (DioVec2){0, 1};
    player->hearts = DIO_RPG_HEARTS;
}
