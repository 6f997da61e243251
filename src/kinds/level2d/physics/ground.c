/* What stays put: terrain, static boxes and solid tiles; and the solids that a program moves. */
#include "kinds/level2d/physics/physics.h"

static const double SLAB_THICKNESS = 0.5;
static const double FASTEST_SOLID = 100; /* units a second */

/* Only the part that is near the window gets a body, since the solver's floats could not place the rest. */
static void wake_solid(DioScene *scene, DioActor *actor) {
    DioBox window = ((const DioRigidGame *)scene->game)->window;
    DioVec2 size = dio_box_size(actor->shape.box);
    DioBox whole = dio_box_at((DioVec2){0}, size.x, size.y);
    DioBox near = dio_box_around(
        dio_turned(dio_sub(dio_box_centre(window), dio_actor_centre(actor)), -actor->shape.angle),
        dio_box_size(window).x / 2);
    if (!dio_boxes_touch(whole, near)) return;
    DioBox part = {{dio_max(whole.min.x, near.min.x), dio_max(whole.min.y, near.min.y)},
                   {dio_min(whole.max.x, near.max.x), dio_min(whole.max.y, near.max.y)}};
    size = dio_box_size(part);
    DioRigid *rigid = (DioRigid *)actor;
    rigid->offset = dio_turned(dio_box_centre(part), actor->shape.angle);
    DioShapeDef shape = {DIO_BOX_SHAPE, dio_max(size.x, DIO_PHYSICS_THINNEST),
                         dio_max(size.y, DIO_PHYSICS_THINNEST), .friction = DIO_RIGID_FRICTION};
    dio_rigid_embody(scene, actor, (DioBodyDef){rigid->body_type}, &shape, 1);
}

void dio_add_terrain(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {
        "Terrain",          DIO_OBSTACLE | DIO_TERRAIN,   sizeof(DioRigid),
        .wake = wake_solid, .sleep = dio_rigid_disembody, .trace = dio_trace_terrain};
    (void)properties;
    if (dio_rigid_check(scene, region, HUGE_VAL)) dio_actor_add_slabs(scene, &type, region, SLAB_THICKNESS);
}

void dio_add_static(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"Static",
                                      DIO_OBSTACLE,
                                      sizeof(DioRigid),
                                      .wake = wake_solid,
                                      .sleep = dio_rigid_disembody,
                                      .trace = dio_trace_static};
    (void)properties;
    if (dio_rigid_check(scene, region, HUGE_VAL)) dio_actor_add_region(scene, &type, region);
}

const DioActorType dio_rigid_solid_type = {"Static", DIO_OBSTACLE, sizeof(DioRigid), .wake = wake_solid,
                                           .sleep = dio_rigid_disembody};

/* The actor is there at once, and its body glides there in the next advance. A leap pushes nothing. */
void dio_rigid_move_solid(DioScene *scene, DioActor *solid, DioVec2 by) {
    DioRigid *rigid = (DioRigid *)solid;
    if (rigid->body_type == DIO_BODY_STATIC) {
        rigid->body_type = DIO_BODY_KINEMATIC;
        dio_rigid_rebuild(scene, solid);
    }
    dio_actor_move(scene, solid, by);
    if (dio_length(by) > FASTEST_SOLID * scene->dt) dio_rigid_rebuild(scene, solid);
}
