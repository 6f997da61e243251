/* Blocks that are struck from below, and the items that come out of them. */
#include "kinds/level2d/side_on/slopes.h"

static const double HOP = 12, HOP_GRAVITY = 100;
static const double ITEM_SPEED = 3, ITEM_GRAVITY = 50, RISES_FOR = 1, EFFECT_LASTS = 0.3;

typedef enum Material { BLOCK, BRICK, WOOD } Material;

typedef struct Block {
    DioActor actor;
    Material material;
    DioContent content;
    bool spent;
    double struck_at;
} Block;

typedef struct Item {
    DioWalkingBody body;
    DioContent content;
    double risen; /* from 0 to 1 */
} Item;

static void step_item(DioScene *scene, DioActor *actor) {
    Item *item = (Item *)actor;
    if (item->risen < 1) {
        double rise = dio_min(scene->dt / RISES_FOR, 1 - item->risen);
        item->risen += rise;
        dio_actor_move(scene, actor, (DioVec2){0, -rise});
        if (item->risen < 1) return;
        actor->traits |= DIO_BODY;
        dio_free_body(scene, actor);
    }
    actor->velocity.x = actor->flipped ? -ITEM_SPEED : ITEM_SPEED;
    if (dio_walk(scene, &item->body, ITEM_GRAVITY, false).wall) actor->flipped ^= true;
}

static void touch_item(DioScene *scene, DioActor *actor) {
    if (((Item *)actor)->risen < 0.5) return; /* not through the block, from beneath */
    dio_give(scene, ((Item *)actor)->content);
    dio_actor_remove(scene, actor);
}

static const char *sprite_of(DioContent content) {
    static const char *const sprites[] = {NULL, "coin", "powerup", "life", "star"};
    return sprites[content];
}

static void step_flung(DioScene *scene, DioActor *actor) {
    const double gravity = 50;
    const double fastest = 20;
    dio_fly(scene, actor, gravity);
    if (actor->velocity.y > fastest) dio_actor_remove(scene, actor);
}

static void step_popped_coin(DioScene *scene, DioActor *actor) {
    dio_fly(scene, actor, HOP_GRAVITY);
    if (actor->velocity.y < HOP / 2) return;
    dio_actor_add_effect(scene, "sparkle", actor->shape.box, EFFECT_LASTS);
    dio_actor_remove(scene, actor);
}

static void release_content(DioScene *scene, Block *block) {
    static const DioActorType popped_coin = {"Effect", DIO_ROAMS, 0, step_popped_coin};
    static const DioActorType item_type = {"Item", DIO_ROAMS, sizeof(Item), step_item, .touch = touch_item};
    DioBox box = block->actor.shape.box;
    DioActor *actor = NULL;
    if (block->content == DIO_CONTENT_COIN) {
        actor = dio_actor_add_figure(scene, &popped_coin, "coin", box, box);
        actor->velocity.y = -2 * HOP;
        dio_give(scene, DIO_CONTENT_COIN);
    } else {
        actor =
            dio_actor_add_figure(scene, &item_type, sprite_of(block->content), box,
                                 (DioBox){{box.min.x + 0.1, box.min.y + 0.1}, {box.max.x - 0.1, box.max.y}});
        ((Item *)actor)->content = block->content;
        actor->flipped = true;
        dio_actor_emit(scene, &block->actor, "sprout");
    }
    actor->layer = block->actor.layer - (block->actor.layer > INT32_MIN);
}

static void shatter(DioScene *scene, DioActor *brick) {
    static const DioActorType debris = {"Effect", DIO_ROAMS, 0, step_flung};
    for (int i = 0; i < 4; i++) {
        DioVec2 way = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        DioBox box = dio_box_at(dio_along(dio_actor_centre(brick), way, 0.25), 0.5, 0.5);
        DioActor *piece = dio_actor_add_figure(scene, &debris, "debris", box, box);
        piece->velocity = (DioVec2){way.x * 3, way.y * 3 - HOP};
        piece->flipped = way.x < 0;
        piece->layer = brick->layer;
    }
    dio_actor_emit(scene, brick, "shatter");
    dio_actor_remove(scene, brick);
}

void dio_strike(DioScene *scene, DioActor *actor, bool by_a_big_player) {
    Block *block = (Block *)actor;
    dio_actor_emit(scene, actor, "bump");
    if (block->spent) return;
    DioBox top = {actor->shape.box.min, {actor->shape.box.max.x, actor->shape.box.min.y}};
    for (DioNear near = dio_near(scene, dio_box_grown(top, DIO_SKIN), DIO_ENEMY);
         block->material != WOOD && dio_near_next(&near);)
        dio_knock_out(scene, near.actor);
    if (block->material != WOOD) block->struck_at = scene->time;
    if (block->content) release_content(scene, block);
    block->spent = block->content || block->material == BLOCK;
    if (block->spent) scene->world->entities.items[actor->index].state = "spent";
    if (block->spent && block->material != WOOD) dio_actor_dress(scene, actor, "bonus_empty");
    if (!block->spent && block->material == BRICK && by_a_big_player) shatter(scene, actor);
}

/* Only the picture hops, so that nothing is pushed into it or out of it. */
static void draw_block(const DioScene *scene, const DioActor *actor, const DioView *view) {
    double since = view->time - ((const Block *)actor)->struck_at;
    DioActor lifted = *actor;
    lifted.picture =
        dio_box_moved(actor->picture, (DioVec2){0, -dio_max(since * (HOP - HOP_GRAVITY / 2 * since), 0)});
    dio_actor_draw(scene, &lifted, view);
}

static void add_strikable(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties,
                          Material material) {
    static const DioActorType type = {"Block", DIO_SOLID | DIO_STRIKABLE, sizeof(Block), .draw = draw_block};
    static const char *const sprites[] = {[BLOCK] = "bonus", [BRICK] = "brick", [WOOD] = "wood"};
    Block *block = (Block *)dio_actor_add_figure(scene, &type, sprites[material], dio_unit_at(region),
                                                 dio_unit_at(region));
    block->material = material;
    block->content = (DioContent)properties->content.number;
    block->struck_at = -1;
    if (block->content) dio_scene_look(scene, sprite_of(block->content));
}

void dio_add_block(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    add_strikable(scene, region, properties, BLOCK);
}

void dio_add_brick(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    add_strikable(scene, region, properties, BRICK);
}

void dio_add_wood(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    add_strikable(scene, region, properties, WOOD);
}

static void touch_coin(DioScene *scene, DioActor *coin) {
    dio_give(scene, DIO_CONTENT_COIN);
    dio_actor_add_effect(scene, "sparkle", coin->shape.box, EFFECT_LASTS);
    dio_actor_remove(scene, coin);
}

void dio_add_coin(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Coin", .touch = touch_coin};
    (void)properties;
    dio_actor_add_figure(scene, &type, "coin", dio_unit_at(region), dio_unit_at(region));
}
