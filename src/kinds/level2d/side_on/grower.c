/* The player of `slopes`, who grows and shrinks, and the walkers that it meets. */
#include "kinds/level2d/side_on/slopes.h"

static const double SMALL = 0.9375, BIG = 1.54, CROUCH = 0.55; /* the collider's height, in units */
static const double SAFE_FOR = 3, STAR_LASTS = 10;             /* seconds */
static const double WALKER_SPEED = 2, WALKER_GRAVITY = 100;

typedef struct Grower {
    DioRunner runner;
    bool big;
    double safe_until, star_until;
    double first_feet; /* where they began this step */
} Grower;

/* The feet stay where they are, and a big player keeps low until there is room to stand. */
static void fit_collider(DioScene *scene, Grower *player) {
    DioActor *actor = &player->runner.body.actor;
    bool ducks = dio_input_direction(&scene->input).y < -0.5 &&
                 (player->runner.body.ground || player->runner.crouching);
    const double heights[] = {BIG, BIG - CROUCH, SMALL};
    size_t choice = !player->big ? 2 : ducks;
    DioBox box = actor->shape.box;
    for (;; choice++) {
        box.min.y = box.max.y - heights[choice];
        if (choice == 2 || box.min.y >= actor->shape.box.min.y - DIO_SKIN || dio_is_clear(scene, box)) break;
    }
    player->runner.crouching = player->big && ducks;
    DioVec2 moved = actor->moved;
    dio_actor_put(scene, actor, (DioTurnedBox){box});
    actor->moved = moved;
    double bottom = heights[choice] / 2 + 1 - SMALL;
    actor->picture = (DioBox){{-0.5, bottom - (player->big ? 2 : 1)}, {0.5, bottom}};
}

/* A player that has been given a new look, but no big one, is stretched. */
static void set_size(DioScene *scene, Grower *player, bool big) {
    const DioLook *small = dio_looks_find(&scene->looks, "player");
    const DioLook *large = dio_looks_find(&scene->looks, "player_big");
    if (player->big != big)
        dio_actor_dress(scene, &player->runner.body.actor,
                        big && (small->built_in || !large->built_in) ? "player_big" : "player");
    player->big = big;
    fit_collider(scene, player);
}

void dio_give(DioScene *scene, DioContent content) {
    static const char *const events[] = {NULL, "coin", "powerup", "life", "powerup"};
    Grower *player = (Grower *)scene->player;
    ((DioSideOnGame *)scene->game)->coins += content == DIO_CONTENT_COIN;
    scene->lives += content == DIO_CONTENT_LIFE;
    if (content == DIO_CONTENT_POWERUP) set_size(scene, player, true);
    if (content == DIO_CONTENT_STAR) player->star_until = scene->time + STAR_LASTS;
    dio_actor_emit(scene, scene->player, events[content]);
}

static DioColor tint_of(const DioScene *scene, const Grower *player) {
    static const DioColor shimmer[] = {0xFFFFFFFF, 0xFF70F0FF, 0xFFFFFFFF, 0xFFC0A0FF};
    size_t beat = (size_t)fmod(scene->time * 8, 4);
    if (scene->status != DIO_PLAYING) return DIO_WHITE;
    return scene->time < player->star_until               ? shimmer[beat]
           : scene->time < player->safe_until && beat % 2 ? 0x60FFFFFF
                                                          : DIO_WHITE;
}

static void step_player(DioScene *scene, DioActor *actor) {
    Grower *player = (Grower *)actor;
    player->first_feet = actor->shape.box.max.y;
    if (player->big && scene->status != DIO_LOST) fit_collider(scene, player);
    DioActor *struck = dio_run(scene, &player->runner, -HUGE_VAL).ceiling;
    if (struck && struck->traits & DIO_STRIKABLE) dio_strike(scene, struck, player->big);
    actor->tint = tint_of(scene, player);
}

void dio_add_grower(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Player", DIO_ROAMS | DIO_ANIMATED | DIO_BODY, sizeof(Grower),
                                      step_player, dio_free_body};
    (void)properties;
    DioRunner *runner = dio_add_runner(scene, &type, region);
    runner->has_meter = runner->must_release = true;
}

static void hurt(DioScene *scene, Grower *player) {
    if (scene->time < player->safe_until) return;
    if (!player->big) {
        dio_scene_finish(scene, DIO_LOST);
        return;
    }
    player->safe_until = scene->time + SAFE_FOR;
    set_size(scene, player, false);
    dio_actor_emit(scene, scene->player, "hurt");
}

static void touch_walker(DioScene *scene, DioActor *walker) {
    Grower *player = (Grower *)scene->player;
    if (!(walker->traits & DIO_ENEMY)) return;
    bool from_above = player->first_feet < dio_actor_centre(walker).y - walker->moved.y &&
                      !player->runner.body.ground && scene->player->moved.y > walker->moved.y;
    if (scene->time < player->star_until) {
        dio_knock_out(scene, walker);
    } else if (from_above) {
        walker->traits &= ~(unsigned)(DIO_ENEMY | DIO_BODY);
        ((DioWalkingBody *)walker)->knocked_out_at = scene->time;
        dio_actor_set(scene, walker, DIO_SIGNAL_DEAD, 1);
        dio_actor_emit(scene, walker, "stomp");
        dio_bounce(&player->runner);
    } else {
        hurt(scene, player);
    }
}

static void step_walker(DioScene *scene, DioActor *actor) {
    DioWalkingBody *body = (DioWalkingBody *)actor;
    if (dio_step_knocked_out(scene, actor)) return;
    for (DioNear near = dio_near(scene, actor->shape.box, DIO_ENEMY); dio_near_next(&near);) {
        if (near.actor == actor) continue;
        double apart = dio_actor_centre(actor).x - dio_actor_centre(near.actor).x;
        actor->flipped = apart != 0 ? apart < 0 : actor->index < near.actor->index;
        near.actor->flipped = !actor->flipped;
    }
    actor->velocity.x = actor->flipped ? -WALKER_SPEED : WALKER_SPEED;
    if (dio_walk(scene, body, WALKER_GRAVITY, false).wall) actor->flipped ^= true;
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, WALKER_SPEED);
    dio_actor_set(scene, actor, DIO_SIGNAL_GROUNDED, body->ground != NULL);
}

void dio_add_walker(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Walker",
                                      DIO_ROAMS | DIO_ANIMATED | DIO_ENEMY | DIO_BODY,
                                      sizeof(DioWalkingBody),
                                      step_walker,
                                      dio_free_body,
                                      .touch = touch_walker};
    (void)properties;
    dio_actor_add_figure(scene, &type, "walker", dio_unit_at(region), dio_small_collider(dio_unit_at(region)))
        ->flipped = true;
}
