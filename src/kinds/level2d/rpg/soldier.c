/* Soldiers, who patrol a rectangle and chase the player. */
#include "kinds/level2d/rpg/body.h"
#include "kinds/level2d/rpg/path.h"

static const DioVec2 SIZE = {1.625, 2};
static const double COLLIDER = 0.8, COLLIDER_Y = 1.3; /* its side, and its centre below the picture's top */
static const double PATROL_SPEED = 2, CHASE_SPEED = 3.5;
static const double SHORTEST_REST = 1, LONGEST_REST = 5, RECOVERS_IN = 0.75, LIES_FOR = 0.7, PUFFS_FOR = 0.3;
static const double REPLANS_EVERY = 0.25, PATIENCE = 2;
static const double SEARCH_TURN =
    0.01;                           /* seconds that each search has to itself, so a crowd stalls no step */
static const double ARRIVED = 1e-4; /* units */

typedef struct Soldier {
    DioActor actor;
    DioBox patrol;
    double sight;
    int32_t corner; /* that it is making for */
    bool chasing;
    bool awaits_search;
    DioVec2 facing;
    DioRpgPath path;
    double rests_until, plans_at;
    double held_up_for; /* by other characters, on this leg */
} Soldier;

static DioVec2 goal_of(const DioScene *scene, const Soldier *soldier) {
    if (soldier->chasing) return dio_actor_centre(scene->player);
    /* Top-left, bottom-left, bottom-right, top-right. */
    return (DioVec2){soldier->corner < 2 ? soldier->patrol.min.x : soldier->patrol.max.x,
                     soldier->corner % 3 == 0 ? soldier->patrol.min.y : soldier->patrol.max.y};
}

static void rest(DioScene *scene, Soldier *soldier) {
    soldier->rests_until = scene->time + dio_random_between(&scene->random, SHORTEST_REST, LONGEST_REST);
    soldier->path.count = 0;
    soldier->held_up_for = 0;
    if (!soldier->chasing) soldier->corner = (soldier->corner + 1) % 4;
}

/* A chase must be able to end beside an NPC, so it plans through them, and edges past. */
static uint32_t obstacles_of(const Soldier *soldier) {
    return soldier->chasing ? DIO_SOLID : DIO_SOLID | DIO_RPG_TALKS;
}

/* A chase goes straight, and a patrol goes up or down first. False if something is in the way. */
static bool plan_plainly(const DioScene *scene, Soldier *soldier, DioVec2 goal) {
    DioBox box = soldier->actor.shape.box;
    DioVec2 start = dio_box_centre(box);
    DioVec2 bend = soldier->chasing ? start : (DioVec2){start.x, goal.y};
    if (!dio_rpg_way_is_clear(scene, box, bend, obstacles_of(soldier)) ||
        !dio_rpg_way_is_clear(scene, dio_box_moved(box, dio_sub(bend, start)), goal, obstacles_of(soldier)))
        return false;
    soldier->path = (DioRpgPath){{goal, bend}, 2};
    return true;
}

static void plan(DioScene *scene, Soldier *soldier) {
    DioRpgGame *game = dio_rpg_game(scene);
    DioVec2 goal = goal_of(scene, soldier);
    bool plain = plan_plainly(scene, soldier, goal);
    if (!plain && !soldier->awaits_search) {
        soldier->plans_at = dio_max(game->search_booked_until, scene->time);
        game->search_booked_until = soldier->plans_at + SEARCH_TURN;
        soldier->awaits_search = !dio_rpg_is_due(scene, soldier->plans_at);
        if (soldier->awaits_search) return;
    }
    soldier->awaits_search = false;
    soldier->plans_at = scene->time + REPLANS_EVERY;
    if (!plain)
        soldier->path =
            dio_rpg_find_path(game->search, scene, soldier->actor.shape.box, goal, obstacles_of(soldier));
    if (!soldier->path.count) rest(scene, soldier);
}

static bool needs_plan(const DioScene *scene, const Soldier *soldier) {
    if (!soldier->path.count && !soldier->awaits_search) return true;
    return (soldier->chasing || soldier->awaits_search) && dio_rpg_is_due(scene, soldier->plans_at);
}

/* A path is dropped once the soldier has been pushed off it, or something has moved into the way. */
static void follow_path(DioScene *scene, Soldier *soldier, double distance) {
    DioActor *actor = &soldier->actor;
    DioRpgPath *path = &soldier->path;
    while (path->count && distance > 0) {
        DioVec2 from = dio_actor_centre(actor);
        DioVec2 way = dio_sub(path->turns[path->count - 1], from);
        double length = dio_length(way);
        if (length > ARRIVED) soldier->facing = dio_rpg_turn(soldier->facing, way);
        if (length > distance) way = dio_scale(way, distance / length);
        dio_rpg_slide(scene, actor, way);
        path->count -= length <= distance;
        distance -= length;
        if (dio_length(dio_sub(dio_actor_centre(actor), from)) < dio_length(way) / 2 - ARRIVED / 100)
            path->count = 0;
    }
}

static void look_out(const DioScene *scene, Soldier *soldier) {
    double distance = dio_length(dio_sub(dio_actor_centre(scene->player), dio_actor_centre(&soldier->actor)));
    bool sees = dio_rpg_player_is_free(scene) && distance < soldier->sight;
    if (sees == soldier->chasing) return;
    soldier->chasing = sees;
    soldier->path.count = 0;
    /* Having lost sight, it looks about; else it would step in and out of range, turning all the time. */
    soldier->rests_until = scene->time + (sees ? 0 : SHORTEST_REST);
}

static bool is_done_with_leg(const DioScene *scene, const Soldier *soldier) {
    double left = dio_length(dio_sub(goal_of(scene, soldier), dio_actor_centre(&soldier->actor)));
    return !soldier->chasing && (left <= ARRIVED || soldier->held_up_for > PATIENCE);
}

/* It passes a character in its way by keeping to its right. */
static void edge_past(DioScene *scene, Soldier *soldier, double distance) {
    if (soldier->chasing && dio_actors_touch(&soldier->actor, scene->player)) return;
    if (!soldier->chasing) soldier->held_up_for += scene->dt;
    dio_rpg_slide(scene, &soldier->actor,
                  dio_scale(dio_right_of(soldier->facing), dio_min(distance, COLLIDER)));
}

static void step_soldier(DioScene *scene, DioActor *actor) {
    Soldier *soldier = (Soldier *)actor;
    dio_rpg_leave_solids(scene, actor);
    look_out(scene, soldier);
    double speed = 0;
    if (dio_rpg_is_due(scene, soldier->rests_until)) {
        if (needs_plan(scene, soldier)) plan(scene, soldier);
        if (soldier->path.count) speed = soldier->chasing ? CHASE_SPEED : PATROL_SPEED;
        follow_path(scene, soldier, speed * scene->dt);
        if (speed > 0 && is_done_with_leg(scene, soldier)) rest(scene, soldier);
    }
    DioVec2 push = dio_rpg_give_way(scene, actor);
    if (speed > 0 && dio_dot(push, soldier->facing) < 0) edge_past(scene, soldier, speed * scene->dt);
    dio_rpg_pose(scene, actor, soldier->facing, speed);
    dio_actor_set(scene, actor, DIO_SIGNAL_CHASING, soldier->chasing);
}

static void strike(DioScene *scene, DioActor *actor) {
    if (dio_rpg_hurt_player(scene, actor)) ((Soldier *)actor)->rests_until = scene->time + RECOVERS_IN;
}

/* Only a picture of a soldier, who is gone already. */
typedef struct Remains {
    DioActor actor;
    double until;
} Remains;

static void fall(DioScene *scene, DioActor *remains) {
    dio_actor_set(scene, remains, DIO_SIGNAL_DEAD, 1);
}

static void step_remains(DioScene *scene, DioActor *remains) {
    if (!dio_rpg_is_due(scene, ((Remains *)remains)->until)) return;
    dio_actor_add_effect(scene, "puff", dio_box_around(dio_actor_centre(remains), 0.5), PUFFS_FOR);
    dio_actor_remove(scene, remains);
}

void dio_rpg_knock_out(DioScene *scene, DioActor *soldier) {
    static const DioActorType type = {"Effect", DIO_ROAMS | DIO_ANIMATED, sizeof(Remains), step_remains,
                                      fall};
    DioActor *remains =
        dio_actor_add_figure(scene, &type, "soldier",
                             dio_box_moved(soldier->picture, dio_actor_centre(soldier)), soldier->shape.box);
    remains->layer = soldier->layer;
    remains->flipped = soldier->flipped;
    ((Remains *)remains)->until = scene->time + LIES_FOR;
    dio_actor_emit(scene, soldier, "knockout");
    dio_actor_remove(scene, soldier);
}

void dio_rpg_add_soldier(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {
        "Soldier", DIO_ROAMS | DIO_ANIMATED | DIO_ENEMY | DIO_RPG_CHARACTER | DIO_RPG_WALKS, sizeof(Soldier),
        step_soldier, .touch = strike};
    if (!properties->patrol_rect.given) {
        dio_error(scene->reporter, "missing-key", region->node->span, "the soldier has no \"patrolRect\"");
        dio_set_fix(scene->reporter, "give it a rectangle to walk round, with the keys of a \"rect\"");
    }
    DioRect patrol = {0};
    bool y_up = false;
    const DioNode *node = properties->patrol_rect.node;
    if (!node || !dio_read_rect(node, &patrol, &y_up, scene->reporter)) return;
    dio_scene_check_direction(scene, node);
    DioRpgGame *game = dio_rpg_game(scene);
    if (!game->search) game->search = dio_rpg_search_create(&scene->arena);
    Soldier *soldier = (Soldier *)dio_rpg_add_character(
        scene, &type, "soldier", SIZE, dio_box_around((DioVec2){SIZE.x / 2, COLLIDER_Y}, COLLIDER / 2));
    soldier->patrol = dio_box_of(patrol);
    soldier->sight = properties->sight.number;
    soldier->facing = (DioVec2){0, 1};
}
