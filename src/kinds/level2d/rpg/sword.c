/* The player's sword, which sweeps the half circle ahead. */
#include "kinds/level2d/rpg/rpg.h"

static const double LENGTH = 1.5, THICKNESS = 0.5, SWINGS_FOR = 0.25;
static const double ARM = 0.25; /* from the player's centre to the hilt */
enum { CUTS = 12 }; /* a long step is tested at this many angles a swing, so that it skips nobody */

/* `share` runs from 0 to 1. A swing to the left mirrors one to the right, as the picture does. */
static double angle_at(const DioRpgPlayer *player, double share) {
    double turn = (share - 0.5) * DIO_PI;
    return atan2(player->facing.y, player->facing.x) + (player->facing.x > 0 ? turn : -turn);
}

static DioTurnedBox blade_at(const DioRpgPlayer *player, DioVec2 centre, double share) {
    double angle = angle_at(player, share);
    return (DioTurnedBox){
        dio_box_at(dio_along(centre, dio_heading(angle), ARM + LENGTH / 2), LENGTH, THICKNESS), angle};
}

static void cut(DioScene *scene, const DioRpgPlayer *player, double share) {
    DioTurnedBox blade = blade_at(player, dio_actor_centre(&player->actor), share);
    for (DioNear near = dio_near(scene, dio_turned_bounds(blade), DIO_ENEMY); dio_near_next(&near);)
        if (dio_turned_overlap(blade, near.actor->shape, NULL) > 0) dio_rpg_knock_out(scene, near.actor);
}

void dio_rpg_swing(DioScene *scene, DioRpgPlayer *player, bool asked) {
    if (player->swung >= SWINGS_FOR - scene->dt / 1000) player->swinging = false;
    if (asked && !player->swinging) {
        player->swinging = true;
        player->swung = 0;
        dio_actor_emit(scene, &player->actor, "attack");
    }
    dio_actor_set(scene, &player->actor, DIO_SIGNAL_ATTACKING, player->swinging);
    if (!player->swinging) return;
    double from = player->swung / SWINGS_FOR;
    player->swung += scene->dt;
    double span = dio_min(player->swung / SWINGS_FOR, 1) - from;
    int32_t cuts = dio_ceil_within(span * CUTS, 1, CUTS);
    for (int32_t i = 0; i <= cuts; i++) cut(scene, player, from + span * i / cuts);
}

static double share_drawn(const DioScene *scene, const DioRpgPlayer *player, const DioView *view) {
    return dio_clamp((player->swung - view->lag * scene->dt) / SWINGS_FOR, 0, 1);
}

static DioVec2 centre_drawn(const DioRpgPlayer *player, const DioView *view) {
    return dio_along(dio_actor_centre(&player->actor), player->actor.moved, -view->lag);
}

static void blade_corners(const DioScene *scene, const DioRpgPlayer *player, const DioView *view,
                          DioVec2 corners[4]) {
    dio_turned_corners(blade_at(player, centre_drawn(player, view), share_drawn(scene, player, view)),
                       corners);
    for (int i = 0; i < 4; i++) corners[i] = dio_view_point(view, corners[i]);
}

/* A crescent behind the tip, which thins and fades. */
static void draw_trail(const DioRpgPlayer *player, double share, const DioView *view) {
    enum { PIECES = 10, BRIGHTEST = 200 };
    const double span = 0.5; /* of a swing */
    const double widest = 0.7;
    DioVec2 centre = centre_drawn(player, view);
    for (int piece = 0; piece < PIECES; piece++) {
        DioVec2 corners[4];
        for (int i = 0; i < 4; i++) {
            double age = (double)(piece + (i == 1 || i == 2)) / PIECES;
            DioVec2 heading = dio_heading(angle_at(player, dio_max(share - age * span, 0)));
            double radius = ARM + LENGTH - (i >= 2 ? widest * (1 - age) : 0);
            corners[i] = dio_view_point(view, dio_along(centre, heading, radius));
        }
        dio_draw_shape(view->list, corners, DIO_RGBA(255, 252, 235, BRIGHTEST * (PIECES - piece) / PIECES));
    }
}

void dio_rpg_draw_sword(const DioScene *scene, const DioRpgPlayer *player, const DioView *view) {
    if (!player->swinging) return;
    DioVec2 corners[4];
    blade_corners(scene, player, view, corners);
    draw_trail(player, share_drawn(scene, player, view), view);
    DioPlace place = {corners[0], dio_sub(corners[1], corners[0]), dio_sub(corners[3], corners[0])};
    dio_look_draw(&scene->looks, dio_looks_find(&scene->looks, "sword"), 0, place, DIO_WHITE, view);
}

void dio_rpg_outline_sword(const DioScene *scene, const DioRpgPlayer *player, const DioView *view) {
    if (!player->swinging) return;
    DioVec2 corners[4];
    blade_corners(scene, player, view, corners);
    dio_draw_outline(view->list, corners, 2, DIO_COLLIDER_COLOR);
}
