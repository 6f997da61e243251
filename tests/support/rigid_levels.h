/* What the tests of the rule set `physics` share. */
#ifndef DIO_TESTING_RIGID_LEVELS_H
#define DIO_TESTING_RIGID_LEVELS_H

#include "physics/bodies.h"
#include "support/scenes.h"

#include <stdio.h>

#define POINT(x, y) "{'x':" #x ",'y':" #y "}"
#define THEN(x, y) "," POINT(x, y)
#define TERRAIN(points) OBJECT("Terrain", "'multiline':[" points "]")
#define TURNED(x, y, width, height, angle)                                                                   \
    "'rotRect':{'cx':" #x ",'cy':" #y ",'width':" #width ",'height':" #height ",'angle':" #angle             \
    ",'yUp':true}"
#define FLOOR TERRAIN(POINT(-40, 0) THEN(340, 0))
/* The capsule's foot is 1.46 below this point. */
#define PLAYER_AT(x, y) OBJECT("Player", TURNED(x, y, 2, 3.2, 0))
#define PLAYER PLAYER_AT(5, 1.46)

#define GRAVITY 24.0
#define PLAYER_MASS 1.995
#define RADIUS 0.6

static inline double distance_to(DioVec2 point, DioVec2 from, DioVec2 to) {
    DioVec2 way = dio_sub(to, from);
    double share = dio_clamp(dio_dot(dio_sub(point, from), way) / dio_dot(way, way), 0, 1);
    return dio_length(dio_sub(point, dio_along(from, way, share)));
}

static inline DioVec2 centre_of(const DioWorld *world, const char *name) {
    return dio_actor_centre(actor_named(world, name));
}

static inline DioVec2 feet_of(const DioWorld *world) {
    const DioActor *player = scene_of(world)->player;
    return (DioVec2){dio_actor_centre(player).x, player->shape.box.min.y};
}

/* Measured over one more step of 0.01 s. */
static inline DioVec2 velocity_of(DioWorld *world, const char *name) {
    DioVec2 before = centre_of(world, name);
    dio_world_step(world);
    return dio_scale(dio_sub(centre_of(world, name), before), 100);
}

static inline DioWorld *load_settled(const char *objects) {
    DioWorld *world = load_scene("physics", objects);
    run_steps(world, 150, NULL);
    return world;
}

/* As try_scene, with these keys of the scene in place of its "dt". */
static inline DioWorld *try_with_keys(const char *keys, const char *objects, DioDiagnostics *found) {
    const char *text = level_text("physics", "", objects);
    const char *usual = strstr(text, "'dt':0.01");
    REQUIRE(usual);
    DioText changed = {0};
    dio_text_print(&changed, "%.*s%s%s", (int)(usual - text), text, keys, usual + strlen("'dt':0.01"));
    DioWorld *world = try_scene(dio_text_string(&changed), NULL, found);
    dio_text_release(&changed);
    return world;
}

static inline bool lacks_box2d(void) {
    if (!dio_physics_is_built_in()) printf("Skipped: this build leaves Box2D out\n");
    return !dio_physics_is_built_in();
}

#endif
