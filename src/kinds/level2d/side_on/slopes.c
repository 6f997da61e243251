/* The rule set `slopes`: its table, its ground and its camera. */
#include "kinds/level2d/side_on/slopes.h"

#include "world/story.h"

#include <stdio.h>

static const DioColor LIFT_COLOR = DIO_RGBA(100, 160, 220, 255), SLOPE_COLOR = DIO_RGBA(190, 120, 65, 255);
static const double PLATFORM_THICKNESS = 0.5;

static void add_static(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    dio_actor_add_region(scene, &dio_wall_type, region);
}

static void trace_as(const DioScene *scene, const DioActor *actor, const char *sprite, const DioView *view) {
    if (!actor->look && !actor->tile)
        dio_look_repeat(&scene->looks, dio_looks_find(&scene->looks, sprite),
                        dio_actor_place(actor, actor->picture, view), DIO_WHITE, view);
}

static void trace_pipe(const DioScene *scene, const DioActor *actor, const DioView *view) {
    trace_as(scene, actor, "pipe", view);
}

static void add_pipe(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Pipe", DIO_SOLID, .trace = trace_pipe};
    (void)properties;
    dio_actor_add_region(scene, &type, region);
}

static void add_lift(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    DioActor *lift = dio_add_lift(scene, region, properties);
    if (!properties->color.node && !lift->look && !lift->tile) lift->color = LIFT_COLOR;
}

/* From the left end of the slanted side, clockwise. */
static void slope_corners(const DioActor *slope, const DioView *view, DioVec2 corners[4]) {
    dio_box_corners(slope->shape.box, corners);
    corners[slope->traits & DIO_RISES_RIGHT ? 0 : 1].y = slope->shape.box.max.y;
    for (int i = 0; view && i < 4; i++) corners[i] = dio_view_point(view, corners[i]);
}

static void cut_slope(const DioActor *slope, DioVec2 corners[4]) {
    slope_corners(slope, NULL, corners);
}

static void draw_slope(const DioScene *scene, const DioActor *slope, const DioView *view) {
    DioVec2 corners[4];
    (void)scene;
    slope_corners(slope, view, corners);
    dio_draw_shape(view->list, corners, slope->color);
}

static void outline_slope(const DioScene *scene, const DioActor *slope, const DioView *view) {
    DioVec2 corners[4];
    (void)scene;
    slope_corners(slope, view, corners);
    dio_draw_outline(view->list, corners, 2, DIO_COLLIDER_COLOR);
}

static void trace_slope(const DioScene *scene, const DioActor *slope, const DioView *view) {
    DioVec2 corners[4];
    slope_corners(slope, NULL, corners);
    dio_look_fill(&scene->looks, dio_looks_find(&scene->looks, "terrain"), corners, view);
    if (slope->color >> 24 == 255) return;
    view->list->layer++; /* its turf hangs over the ground that it stands on */
    dio_look_line(&scene->looks, dio_looks_find(&scene->looks, "grass"), corners[0], corners[1], view);
    view->list->layer--;
}

static void add_slope(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Slope",
                                      DIO_SOLID,
                                      .draw = draw_slope,
                                      .trace = trace_slope,
                                      .draw_collider = outline_slope,
                                      .corners = cut_slope};
    DioActor *slope = dio_actor_add_region(scene, &type, region);
    slope->traits |= properties->rises_right.flag ? DIO_RISES_RIGHT : DIO_RISES_LEFT;
    if (!properties->color.node) slope->color = SLOPE_COLOR;
}

static void trace_platform(const DioScene *scene, const DioActor *actor, const DioView *view) {
    trace_as(scene, actor, "platform", view);
}

static void add_platform(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Platform", DIO_ONE_WAY, .trace = trace_platform};
    (void)properties;
    for (size_t i = 1; i < region->point_count; i++) {
        DioVec2 from = dio_region_point(region, i - 1);
        DioVec2 to = dio_region_point(region, i);
        if (from.y != to.y) {
            dio_error(scene->reporter, "bad-shape", dio_region_geometry(region)->children[i].span,
                      "a platform is level, but this point's y is %.10g and the one before has %.10g", to.y,
                      from.y);
        } else if (from.x != to.x) {
            dio_actor_add(
                scene, &type,
                (DioBox){{dio_min(from.x, to.x), to.y}, {dio_max(from.x, to.x), to.y + PLATFORM_THICKNESS}});
        }
    }
}

static void kill_player(DioWorld *world, bool entered, void *user) {
    (void)entered;
    (void)user;
    dio_scene_end(world, false);
}

static void link_triggers(DioScene *scene) {
    double y = scene->level.scene.death_y.number;
    DioBox line = {{scene->bounds.min.x, y}, {scene->bounds.max.x, y}};
    scene->arena.failed |= !DIO_APPEND(scene->triggers, (DioSceneTrigger){line, DIO_THE_PLAYER, kill_player});
}

/* The player roams freely in the middle of the view, and drags it along beyond that. It sinks back to where
 * it began whenever the player's height allows. */
static void follow(DioScene *scene) {
    DioVec2 size = dio_box_size(scene->first_view);
    DioVec2 feet = {dio_actor_centre(scene->player).x, scene->player->shape.box.max.y};
    dio_scene_aim(
        scene, (DioVec2){dio_clamp(scene->view.min.x, feet.x - size.x * 0.5, feet.x - size.x * 0.42),
                         dio_clamp(scene->first_view.min.y, feet.y - size.y * 0.9, feet.y - size.y * 0.3)});
}

static void draw_count(const DioScene *scene, const DioView *view, const char *sprite, int32_t count,
                       DioVec2 at) {
    char text[16];
    int32_t size = dio_hud_text_size(view);
    double side = ceil(size / 16.0) * 16;
    snprintf(text, sizeof text, "%d", count);
    dio_look_draw(&scene->looks, dio_looks_find(&scene->looks, sprite), 0,
                  dio_place_of(dio_box_at(at, side, side)), DIO_WHITE, view);
    dio_hud_text(view, text, (DioVec2){at.x + side * 0.6, at.y - size / 2.0}, size, 0, DIO_WHITE);
}

static void draw_hud(const DioScene *scene, const DioView *view) {
    if (scene->world->story->status.length) return; /* a script keeps its own score */
    double size = dio_hud_text_size(view);
    DioVec2 at = dio_add(view->list->stage.min, (DioVec2){size * 1.2, size * 1.2});
    draw_count(scene, view, "life", scene->lives, at);
    draw_count(scene, view, "coin", ((const DioSideOnGame *)scene->game)->coins,
               (DioVec2){at.x + size * 3.2, at.y});
    double meter = ((const DioRunner *)scene->player)->meter;
    DioVec2 corner = {at.x + size * 6.4, at.y - size / 6};
    if (meter > 0)
        dio_draw_box(view->list, (DioBox){corner, dio_add(corner, (DioVec2){size * 3 * meter, size / 3})},
                     meter < 1 ? DIO_WHITE : DIO_RGBA(255, 216, 96, 255));
}

static const DioCategoryRule categories[] = {
    {"Static", DIO_UPRIGHT, DIO_TAKES_SPRITE | DIO_TAKES_COLOR, add_static},
    {"Pipe", DIO_UPRIGHT, DIO_TAKES_SPRITE | DIO_TAKES_COLOR, add_pipe},
    {"Lift", DIO_UPRIGHT, DIO_TAKES_SPRITE | DIO_TAKES_COLOR | DIO_TAKES_TRAVEL, add_lift},
    {"Slope", DIO_UPRIGHT, DIO_TAKES_RISES_RIGHT | DIO_TAKES_COLOR, add_slope},
    {"Platform", DIO_LINES, 0, add_platform},
    {"Block", DIO_UPRIGHT, DIO_TAKES_CONTENT, dio_add_block, NULL, "bonus_empty sparkle"},
    {"Brick", DIO_UPRIGHT, DIO_TAKES_CONTENT, dio_add_brick, NULL, "bonus_empty sparkle debris"},
    {"Wood", DIO_UPRIGHT, DIO_TAKES_CONTENT, dio_add_wood, NULL, "sparkle"},
    {"Coin", DIO_UPRIGHT, 0, dio_add_coin, NULL, "sparkle"},
    {"Walker", DIO_UPRIGHT, 0, dio_add_walker, "Goomba"},
    {"Player", DIO_UPRIGHT, 0, dio_add_grower, "Mario", "player_big coin life"},
    {0},
};

const DioRules dio_slopes_rules = {
    .name = "slopes",
    .categories = categories,
    .map_sprites = "terrain grass pipe platform",
    .help = "Arrows  move and crouch    Space  jump    Z  run",
    .side_on = true,
    .strict_direction = true,
    .triggers_on_exit = true,
    .counts_lives = true,
    .image_shapes = DIO_UPRIGHT,
    .layer = 1,
    .character_layer = 1,
    .view = {0, -12, 16, 15},
    .solid = &dio_wall_type,
    .body = &dio_falling_body_type,
    .body_shapes = DIO_UPRIGHT,
    .floors = DIO_ONE_WAY,
    .state_size = sizeof(DioSideOnGame),
    .link = link_triggers,
    .follow = follow,
    .move_solid = dio_move_solid,
    .push = dio_push_body,
    .draw_hud = draw_hud,
};
