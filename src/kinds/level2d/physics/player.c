/* The player's body, its keys and what it tells its animator. */
#include "kinds/level2d/physics/player.h"

static const DioVec2 PICTURE = {2, 3.2};
static const double CAPSULE_DROP = 0.5; /* below the picture's centre */
static const double HOVER = 0.04;       /* the solver's capsule is this much shorter at the foot */
static const double BUFFER = 0.12, DASHES_FOR = 0.5, DASH_REST = 0.4, ATTACKS_FOR = 0.25; /* seconds */
static const double PUFF_LASTS = 0.3;

static const DioShapeDef CAPSULE = {DIO_CAPSULE_SHAPE, 2 * DIO_CAPSULE_RADIUS,
                                    2 * DIO_CAPSULE_RADIUS + DIO_CAPSULE_WAIST};

static void wake_player(DioScene *scene, DioActor *actor) {
    DioShapeDef shape = CAPSULE;
    shape.height -= HOVER;
    shape.centre.y = HOVER / 2;
    shape.density = DIO_CAPSULE_MASS / (DIO_CAPSULE_MASS - HOVER * shape.width);
    DioBodyDef body = {DIO_BODY_DYNAMIC, .upright = true, .weightless = true, .bullet = true};
    dio_rigid_embody(scene, actor, body, &shape, 1);
    ((DioRigidPlayer *)actor)->placed = false;
}

/* A level or a program may well put the player's feet in the ground. */
static void place(DioScene *scene, DioRigidPlayer *player) {
    DioActor *actor = &player->rigid.actor;
    double lift = dio_lift_needed(scene);
    if (lift > 0) dio_actor_teleport(scene, actor, dio_add(dio_actor_centre(actor), (DioVec2){0, lift}));
    player->placed = true;
}

static void dash(DioScene *scene, DioRigidPlayer *player) {
    const DioActor *actor = &player->rigid.actor;
    DioVec2 heel = {actor->flipped ? actor->shape.box.max.x : actor->shape.box.min.x,
                    actor->shape.box.min.y + 0.5};
    player->dash = DASHES_FOR;
    player->dash_rest = DASHES_FOR + DASH_REST;
    player->has_dashed_in_air = !player->grounded;
    dio_actor_add_effect(scene, "puff", dio_box_at(heel, 1, 1), PUFF_LASTS);
    dio_actor_emit(scene, actor, "dash");
}

static void read_keys(DioScene *scene, DioRigidPlayer *player) {
    const DioInput *input = &scene->input;
    double steer = dio_input_direction(input).x;
    player->attack -= scene->dt;
    player->dash_rest -= scene->dt;
    if (scene->status != DIO_PLAYING) player->dash = player->buffer = 0;
    if (steer != 0 && player->dash <= 0) player->rigid.actor.flipped = steer < 0;
    if (input->pressed[DIO_ACTION_JUMP]) player->buffer = BUFFER;
    if (input->pressed[DIO_ACTION_DASH] && player->dash_rest <= 0 && !player->has_dashed_in_air)
        dash(scene, player);
    if (!input->pressed[DIO_ACTION_FIRE]) return;
    player->attack = ATTACKS_FOR;
    dio_shoot_fireball(scene, &player->rigid.actor);
}

/* The grace counts as ground, so that the hops from tooth to tooth of a gear look like running. */
static void signal_animator(DioScene *scene, const DioRigidPlayer *player) {
    const DioActor *actor = &player->rigid.actor;
    double steer = dio_input_direction(&scene->input).x;
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, fabs(player->speed));
    dio_actor_set(scene, actor, DIO_SIGNAL_VEL_Y, actor->velocity.y);
    dio_actor_set(scene, actor, DIO_SIGNAL_GROUNDED, player->grace > 0);
    dio_actor_set(scene, actor, DIO_SIGNAL_SKIDDING, player->grounded && steer * player->speed < 0);
    dio_actor_set(scene, actor, DIO_SIGNAL_DASHING, player->dash > 0);
    dio_actor_set(scene, actor, DIO_SIGNAL_ATTACKING, player->attack > 0);
}

/* All bodies move here, since the player is always awake and steps after the solids that a program moves. */
static void step_player(DioScene *scene, DioActor *actor) {
    DioRigidPlayer *player = (DioRigidPlayer *)actor;
    if (!player->placed) place(scene, player);
    read_keys(scene, player);
    dio_rigid_advance(scene, dio_steer_player);
    signal_animator(scene, player);
    if (dio_is_crushed(scene)) dio_scene_finish(scene, DIO_LOST);
}

bool dio_rigid_push(DioScene *scene, DioActor *actor, DioVec2 velocity) {
    bool is_loose = actor->traits & DIO_RIGID && actor->type->step;
    if (!is_loose) return false;
    actor->velocity = velocity;
    ((DioRigid *)actor)->resting = false;
    dio_body_set_velocity(dio_physics_of(scene), ((DioRigid *)actor)->body, velocity);
    if (actor != scene->player) return true;
    DioRigidPlayer *player = (DioRigidPlayer *)actor;
    player->speed = velocity.x;
    player->grounded = player->jumping = false;
    player->dash = player->grace = 0;
    return true;
}

static void outline_player(const DioScene *scene, const DioActor *actor, const DioView *view) {
    (void)scene;
    dio_outline_shapes(actor, &CAPSULE, 1, view);
}

void dio_add_rigid_player(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Player",
                                      DIO_RIGID | DIO_ROAMS | DIO_ANIMATED,
                                      sizeof(DioRigidPlayer),
                                      step_player,
                                      wake_player,
                                      dio_rigid_disembody,
                                      .draw_collider = outline_player};
    (void)properties;
    if (!dio_rigid_check(scene, region, HUGE_VAL)) return;
    DioVec2 centre = dio_box_centre(dio_box_of(region->rect));
    DioBox capsule = dio_box_at((DioVec2){centre.x, centre.y - CAPSULE_DROP}, CAPSULE.width, CAPSULE.height);
    scene->player =
        dio_actor_add_figure(scene, &type, "player", dio_box_at(centre, PICTURE.x, PICTURE.y), capsule);
}
