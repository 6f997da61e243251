/* What lies about and can be pushed: crates and slimes. */
#include "kinds/level2d/physics/physics.h"

static const double SLIME_FRICTION = 1, MELTS_IN = 1;
static const DioVec2 SLIME_PICTURE = {5, 4}, SLIME_BODY = {2.5, 2};
static const double HOP = 10; /* the upward impulse that a crate starts with */
static const double LIGHTEST_HOP =
    0.25;                           /* a lighter crate hops as one of this mass, and not out of the world */
static const double LOUD_KNOCK = 7; /* units a second */
static const double THAW_MARGIN = 2, FREEZE_MARGIN = 4;

typedef struct Loose {
    DioRigid rigid;
    double friction;
    DioVec2 last_velocity;
    double melted; /* from 0 to 1 */
} Loose;

/* At the edge of what is awake a loose thing is held fast, so that a pile never loses only its base. */
static bool may_move(const DioScene *scene, const DioActor *actor, double margin) {
    DioBox bounds = dio_turned_bounds(actor->shape);
    DioBox around = dio_box_grown(bounds, scene->level.scene.wake_distance.number + margin);
    DioBox window = dio_box_grown(((const DioRigidGame *)scene->game)->window, -2 * DIO_LARGEST_MOVER);
    return (dio_boxes_touch(around, scene->view) || dio_boxes_touch(around, scene->player->shape.box)) &&
           dio_boxes_touch(bounds, window);
}

static void wake_loose(DioScene *scene, DioActor *actor) {
    DioVec2 size = dio_box_size(actor->shape.box);
    DioShapeDef shape = {DIO_BOX_SHAPE, dio_max(size.x, DIO_PHYSICS_THINNEST),
                         dio_max(size.y, DIO_PHYSICS_THINNEST), .density = 1,
                         .friction = ((const Loose *)actor)->friction};
    DioBodyDef body = {may_move(scene, actor, THAW_MARGIN) ? DIO_BODY_DYNAMIC : DIO_BODY_STATIC};
    if (actor->traits & DIO_RIGID) dio_rigid_embody(scene, actor, body, &shape, 1);
}

static void step_loose(DioScene *scene, DioActor *actor) {
    Loose *loose = (Loose *)actor;
    bool moves = loose->rigid.body_type == DIO_BODY_DYNAMIC;
    if (moves != may_move(scene, actor, moves ? FREEZE_MARGIN : THAW_MARGIN)) dio_rigid_rebuild(scene, actor);
    if (dio_length(loose->last_velocity) - dio_length(actor->velocity) > LOUD_KNOCK &&
        dio_boxes_touch(actor->shape.box, scene->view))
        dio_actor_emit(scene, actor, "bump");
    loose->last_velocity = actor->velocity;
}

static void wake_body(DioScene *scene, DioActor *actor) {
    ((Loose *)actor)->friction = DIO_RIGID_FRICTION;
    wake_loose(scene, actor);
}

static void step_body(DioScene *scene, DioActor *actor) {
    step_loose(scene, actor);
    dio_actor_set(scene, actor, DIO_SIGNAL_SPEED, fabs(actor->velocity.x));
    dio_actor_set(scene, actor, DIO_SIGNAL_VEL_Y, actor->velocity.y);
}

const DioActorType dio_rigid_body_type = {"Entity",  DIO_OBSTACLE | DIO_ROAMS, sizeof(Loose), step_body,
                                          wake_body, dio_rigid_disembody};

static DioActor *add_loose(DioScene *scene, const DioActorType *type, const char *sprite, DioBox picture,
                           DioBox collider, double friction) {
    DioActor *actor = dio_actor_add_figure(scene, type, sprite, picture, collider);
    ((Loose *)actor)->friction = friction;
    return actor;
}

static DioActor *add_crate(DioScene *scene, DioBox box) {
    static const DioActorType type = {"Box",      DIO_OBSTACLE | DIO_ROAMS, sizeof(Loose), step_loose,
                                      wake_loose, dio_rigid_disembody};
    DioActor *crate = add_loose(scene, &type, "box", box, box, DIO_RIGID_FRICTION);
    DioVec2 size = dio_box_size(box);
    DioVec2 impulse = {floor(dio_random_between(&scene->random, -5, 5)), HOP};
    crate->velocity = dio_scale(impulse, 1 / dio_max(size.x * size.y, LIGHTEST_HOP));
    return crate;
}

void dio_add_crate(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    if (dio_rigid_check(scene, region, DIO_LARGEST_MOVER))
        add_crate(scene, dio_box_of(region->rect))->shape.angle = region->angle;
}

void dio_melt_slime(DioScene *scene, DioActor *slime) {
    dio_rigid_disembody(scene, slime);
    slime->traits &= ~(unsigned)(DIO_OBSTACLE | DIO_ENEMY);
    dio_actor_emit(scene, slime, "knockout");
}

static void step_slime(DioScene *scene, DioActor *slime) {
    Loose *loose = (Loose *)slime;
    if (slime->traits & DIO_ENEMY) {
        step_loose(scene, slime);
        return;
    }
    loose->melted += scene->dt / MELTS_IN;
    dio_actor_set(scene, slime, DIO_SIGNAL_DEAD, 1);
    /* A picture that has no end of its own is shrunk. */
    if (slime->look && slime->look->parameters[DIO_SIGNAL_DEAD] == DIO_NONE)
        slime->picture = dio_box_at((DioVec2){0}, SLIME_PICTURE.x * (1 - loose->melted),
                                    SLIME_PICTURE.y * (1 - loose->melted));
    if (loose->melted >= 1) dio_actor_remove(scene, slime);
}

static DioActor *add_slime(DioScene *scene, DioVec2 centre) {
    static const DioActorType type = {"Slime",       DIO_OBSTACLE | DIO_ROAMS | DIO_ANIMATED | DIO_ENEMY,
                                      sizeof(Loose), step_slime,
                                      wake_loose,    dio_rigid_disembody};
    return add_loose(scene, &type, "slime", dio_box_at(centre, SLIME_PICTURE.x, SLIME_PICTURE.y),
                     dio_box_at(centre, SLIME_BODY.x, SLIME_BODY.y), SLIME_FRICTION);
}

void dio_add_slime(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    if (dio_rigid_check(scene, region, HUGE_VAL)) add_slime(scene, dio_box_centre(dio_box_of(region->rect)));
}

void dio_drop_at_clicks(DioScene *scene) {
    const DioInput *input = &scene->input;
    DioVec2 half = dio_scale(dio_box_size(scene->view), 0.5);
    DioVec2 at = dio_add(dio_box_centre(scene->view), (DioVec2){half.x * input->axes[DIO_AXIS_POINTER_X],
                                                                half.y * input->axes[DIO_AXIS_POINTER_Y]});
    if (input->pressed[DIO_ACTION_CLICK])
        dio_actor_emit(scene, add_crate(scene, dio_box_at(at, 1, 1)), "drop");
    if (input->pressed[DIO_ACTION_RIGHT_CLICK]) dio_actor_emit(scene, add_slime(scene, at), "drop");
}
