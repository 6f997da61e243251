/* Keeping actors and their bodies in step. */
#include "kinds/level2d/physics/physics.h"

static const double LONGEST_SUB_STEP = 0.0025; /* seconds: four to the usual step */
/* The solver works in floats, so its origin moves to the player whenever that has strayed this far. */
static const double STRAY = 128;
static const double WINDOW_MARGIN = 1024, WIDEST_WINDOW = DIO_PHYSICS_REACH / 4;

static void open_window(DioScene *scene) {
    DioRigidGame *game = scene->game;
    DioVec2 centre = scene->player ? dio_actor_centre(scene->player) : (DioVec2){0};
    DioVec2 origin = {round(centre.x), round(centre.y)};
    double awake = scene->level.scene.wake_distance.number + dio_length(dio_box_size(scene->first_view));
    game->window = dio_box_around(origin, dio_min(awake + WINDOW_MARGIN, WIDEST_WINDOW));
    game->physics = dio_physics_create(&(DioPhysicsDef){{0, -DIO_RIGID_GRAVITY}, origin});
    scene->arena.failed |= !game->physics;
}

void dio_rigid_start(DioScene *scene) {
    if (dio_physics_is_built_in()) {
        open_window(scene);
        return;
    }
    dio_error(scene->reporter, "unsupported", DIO_NO_SPAN,
              "physics needs Box2D (libbox2d-dev), which this build leaves out");
    dio_set_fix(scene->reporter, "install it, and build with -DDIORAMA_BOX2D=ON");
}

void dio_rigid_stop(DioScene *scene) {
    dio_physics_destroy(dio_physics_of(scene));
}

bool dio_rigid_check(DioScene *scene, const DioRegion *region, double largest) {
    DioBox bounds = region->shape == DIO_SHAPE_MULTILINE ? DIO_EMPTY_BOX : dio_box_of(region->rect);
    for (size_t i = 0; i < region->point_count; i++)
        bounds = dio_box_with(bounds, dio_region_point(region, i));
    DioSpan span = dio_region_geometry(region)->key_span;
    if (dio_max(dio_max(-bounds.min.x, bounds.max.x), dio_max(-bounds.min.y, bounds.max.y)) >
        DIO_FURTHEST_BODY) {
        dio_error(scene->reporter, "limit", span, "a body must lie within %g units of 0, 0",
                  DIO_FURTHEST_BODY);
        return false;
    }
    if (dio_max(region->rect.width, region->rect.height) <= largest) return true;
    dio_error(scene->reporter, "limit", span, "it can be at most %g units across", largest);
    return false;
}

void dio_rigid_embody(DioScene *scene, DioActor *actor, DioBodyDef definition, const DioShapeDef *shapes,
                      size_t shape_count) {
    DioRigid *rigid = (DioRigid *)actor;
    definition.state = (DioBodyState){dio_add(dio_actor_centre(actor), rigid->offset), actor->velocity,
                                      actor->shape.angle, rigid->spin, rigid->resting};
    rigid->body_type = definition.type;
    rigid->body = dio_body_create(dio_physics_of(scene), &definition, shapes, shape_count);
}

void dio_rigid_disembody(DioScene *scene, DioActor *actor) {
    dio_body_destroy(dio_physics_of(scene), ((DioRigid *)actor)->body);
    ((DioRigid *)actor)->body = (DioBodyId){0};
}

void dio_rigid_rebuild(DioScene *scene, DioActor *actor) {
    if (!actor->awake || !(actor->traits & DIO_RIGID)) return;
    dio_rigid_disembody(scene, actor);
    actor->type->wake(scene, actor);
}

static void follow_player(DioScene *scene) {
    const DioRigidGame *game = scene->game;
    if (dio_length(dio_sub(dio_actor_centre(scene->player), dio_box_centre(game->window))) < STRAY) return;
    for (size_t i = 0; i < scene->awake.count; i++)
        if (scene->awake.items[i]->traits & DIO_RIGID) dio_rigid_disembody(scene, scene->awake.items[i]);
    dio_rigid_stop(scene);
    open_window(scene);
    for (size_t i = 0; i < scene->awake.count; i++) dio_rigid_rebuild(scene, scene->awake.items[i]);
}

/* A program's solid is where the program has put it, and its body makes for there. */
static void lead_body(DioScene *scene, const DioRigid *rigid) {
    DioBodyState state;
    if (rigid->body_type != DIO_BODY_KINEMATIC ||
        !dio_body_get_state(dio_physics_of(scene), rigid->body, &state))
        return;
    DioVec2 way = dio_sub(dio_add(dio_actor_centre(&rigid->actor), rigid->offset), state.position);
    dio_body_set_velocity(dio_physics_of(scene), rigid->body, dio_scale(way, 1 / scene->dt));
}

static void follow_body(DioScene *scene, DioRigid *rigid) {
    DioActor *actor = &rigid->actor;
    DioBodyState state;
    if (rigid->body_type == DIO_BODY_STATIC || actor->program.owns ||
        !dio_body_get_state(dio_physics_of(scene), rigid->body, &state) || (rigid->resting && state.resting))
        return;
    actor->velocity = state.velocity;
    rigid->spin = state.spin;
    rigid->resting = state.resting;
    DioVec2 by = actor->traits & DIO_ROAMS ? dio_sub(state.position, dio_actor_centre(actor)) : (DioVec2){0};
    double angle = actor->shape.angle + remainder(state.angle - actor->shape.angle, 2 * DIO_PI);
    dio_actor_put(scene, actor, (DioTurnedBox){dio_box_moved(actor->shape.box, by), angle});
}

void dio_rigid_advance(DioScene *scene, void (*steer)(DioScene *scene, double seconds)) {
    follow_player(scene);
    for (size_t i = 0; i < scene->awake.count; i++)
        if (scene->awake.items[i]->traits & DIO_RIGID && scene->awake.items[i]->program.owns)
            lead_body(scene, (const DioRigid *)scene->awake.items[i]);
    int32_t count = dio_ceil_within(scene->dt / LONGEST_SUB_STEP - 1e-6, 1, INT16_MAX);
    for (int32_t i = 0; i < count; i++) {
        steer(scene, scene->dt / count);
        scene->arena.failed |= !dio_physics_step(dio_physics_of(scene), scene->dt / count);
    }
    for (size_t i = 0; i < scene->awake.count; i++)
        if (scene->awake.items[i]->traits & DIO_RIGID) follow_body(scene, (DioRigid *)scene->awake.items[i]);
}
