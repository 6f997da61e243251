/* What the player's capsule feels around it. */
#include "kinds/level2d/physics/player.h"

enum { MOST_SURFACES = 16 };
static const double LEAST_UPRIGHT = 0.499; /* a normal's y: slopes up to 60 degrees can be stood on */
static const double CLING = 0.05, TOUCH = 0.003;
static const double LOOK_AHEAD = 0.25;
static const double EMBEDDED = 0.1, CRUSHED = 0.3, HIGHEST_LIFT = 2;

static size_t feel(const DioScene *scene, DioVec2 at, double reach, DioSurface found[MOST_SURFACES]) {
    return dio_physics_probe(dio_physics_of(scene), at, reach, ((const DioRigid *)scene->player)->body, found,
                             MOST_SURFACES);
}

static bool goes_on_beyond(const DioScene *scene, DioVec2 corner, double way) {
    DioSurface found[MOST_SURFACES];
    size_t count =
        feel(scene, (DioVec2){corner.x + copysign(LOOK_AHEAD, way), corner.y}, LOOK_AHEAD * 0.9, found);
    for (size_t i = 0; i < count; i++)
        if (found[i].normal.y >= LEAST_UPRIGHT || found[i].distance <= 0) return true;
    return false;
}

/* At a ledge the player flies off, unless it is slow enough for gravity to roll it round. At a crest it never
 * does. */
static bool flies_off(const DioScene *scene, const DioSurface *surface, double speed) {
    return surface->is_corner && surface->normal.x * speed > 0 &&
           speed * speed > DIO_RIGID_GRAVITY * DIO_CAPSULE_RADIUS * surface->normal.y &&
           !goes_on_beyond(scene, surface->point, speed);
}

static bool can_land(const DioRigidPlayer *player, const DioSurface *surface, DioVec2 velocity,
                     double seconds) {
    DioVec2 relative = dio_sub(velocity, surface->velocity);
    double closing = -dio_dot(relative, surface->normal);
    return !(player->jumping && relative.y > 0) && closing > -0.1 &&
           surface->distance <= closing * seconds + TOUCH;
}

bool dio_find_ground(const DioScene *scene, const DioBodyState *state, double seconds, DioSurface *ground) {
    const DioRigidPlayer *player = (const DioRigidPlayer *)scene->player;
    DioVec2 foot = {state->position.x, state->position.y - DIO_CAPSULE_WAIST / 2};
    DioSurface found[MOST_SURFACES];
    size_t count =
        feel(scene, foot, DIO_CAPSULE_RADIUS + CLING + dio_length(state->velocity) * seconds, found);
    const DioSurface *nearest = NULL;
    for (DioSurface *surface = found; surface < found + count; surface++) {
        if (surface->type == DIO_BODY_KINEMATIC)
            surface->velocity = dio_along(surface->velocity, dio_right_of(surface->normal),
                                          surface->spin * surface->distance);
        surface->distance -= DIO_CAPSULE_RADIUS;
        if (surface->normal.y >= LEAST_UPRIGHT && (!nearest || surface->distance < nearest->distance) &&
            (player->grounded || can_land(player, surface, state->velocity, seconds)))
            nearest = surface;
    }
    if (!nearest || (player->grounded && flies_off(scene, nearest, player->speed))) return false;
    *ground = *nearest;
    return true;
}

/* The fixed and driven shapes that reach more than `depth` into the capsule's ends or middle. */
static size_t feel_intruders(const DioScene *scene, double lift, double depth,
                             DioSurface found[3 * MOST_SURFACES]) {
    size_t count = 0;
    for (int part = -1; part <= 1; part++) {
        DioVec2 at =
            dio_add(dio_actor_centre(scene->player), (DioVec2){0, lift + part * DIO_CAPSULE_WAIST / 2});
        size_t end = count + feel(scene, at, DIO_CAPSULE_RADIUS - depth, found + count);
        for (size_t i = count; i < end; i++)
            if (found[i].type != DIO_BODY_DYNAMIC) found[count++] = found[i];
    }
    return count;
}

double dio_lift_needed(const DioScene *scene) {
    DioSurface found[3 * MOST_SURFACES];
    for (int i = 0; i * EMBEDDED <= HIGHEST_LIFT; i++)
        if (!feel_intruders(scene, i * EMBEDDED, EMBEDDED, found)) return i * EMBEDDED;
    return 0;
}

/* Between something that cannot be stopped and something that cannot give way. */
bool dio_is_crushed(const DioScene *scene) {
    DioSurface found[3 * MOST_SURFACES];
    size_t count = feel_intruders(scene, 0, -CLING, found);
    for (const DioSurface *a = found; a < found + count; a++)
        for (const DioSurface *b = found; a->type == DIO_BODY_KINEMATIC && b < found + count; b++)
            if (a->body.index != b->body.index && dio_dot(a->normal, b->normal) < 0 &&
                2 * DIO_CAPSULE_RADIUS - a->distance - b->distance > CRUSHED)
                return true;
    return false;
}
