#include "kinds/terrain/play/walk.h"

/* It pushes as one of 70 kg would, whose feet hold with a friction of 0.6. */
static const double MASS = 70, STRENGTH = 0.6 * 70 * DIO_TERRAIN_GRAVITY, PUSHING_PACE = 0.8;
static const double LOW_PUSH = 0.7 * DIO_TERRAIN_GRAVITY * DIO_TERRAIN_STEP;

static bool is_loose(const void *play, int32_t tag) {
    return dio_object_is_free(&((const DioTerrainPlay *)play)->objects[tag]);
}

static DioWalk walk_of(DioTerrainPlay *play) {
    return (DioWalk){&play->hero.walker,          play->dynamics, &play->ground,
                     {{play->hero.object->body}}, is_loose,       play};
}

static void push(DioTerrainPlay *play, const DioWalk *walk) {
    DioObject *pushed = &play->objects[walk->pushed];
    double mass = dio_max(pushed->element->body->mass, 1e-3);
    double pace = dio_dot3(walk->hero->velocity, walk->push) * PUSHING_PACE * MASS / (MASS + mass);
    double gain = dio_min(pace - dio_dot3(pushed->velocity, walk->push), STRENGTH * DIO_TERRAIN_STEP / mass);
    if (!(gain > 0)) return;
    pushed->velocity = dio_along3(pushed->velocity, walk->push, gain);
    /* It pushes low down, or the ground's friction would tip a box over. */
    DioHull hull = dio_hull_of(pushed->element, &pushed->place);
    double leverage = 6 * hull.size.y / dio_max(hull.size.y * hull.size.y + hull.size.x * hull.size.z, 0.1);
    if (hull.shape == DIO_HULL_BOX)
        pushed->spin =
            dio_along3(pushed->spin, dio_cross3(walk->push, DIO_UP), leverage * dio_min(gain, LOW_PUSH));
    dio_mass_set_velocity(play->dynamics, pushed->body, pushed->velocity, pushed->spin, true);
}

void dio_hero_walk(DioTerrainPlay *play, DioVec3 motion) {
    DioWalk walk = walk_of(play);
    dio_fixtures_summon(play->fixtures, walk.hero->feet,
                        dio_length3(dio_level3(motion)) + 2 * DIO_HERO_RADIUS);
    dio_walk_by(&walk, motion);
    if (walk.pushes) push(play, &walk);
    if (walk.hero->floor != DIO_NONE) play->hero.floor_place = play->objects[walk.hero->floor].place;
}

static void ride(DioTerrainPlay *play) {
    DioWalk walk = walk_of(play);
    DioHero *hero = &play->hero;
    if (!hero->walker.grounded) return;
    hero->carried = (DioVec3){0};
    const DioObject *floor = hero->walker.floor == DIO_NONE ? NULL : &play->objects[hero->walker.floor];
    if (!floor || floor->moved_at + 1 < play->tick) return; /* a script moves it after the player's step */
    DioAffine back = dio_affine_inverse(&hero->floor_place);
    if (dio_affine_determinant(&back) == 0) return;
    DioVec3 to = dio_affine_point(&floor->place, dio_affine_point(&back, hero->walker.feet));
    to = dio_ground_fenced(&play->ground, hero->walker.feet, to, DIO_HERO_RADIUS);
    DioVec3 motion = dio_capped3(dio_sub3(to, hero->walker.feet), DIO_DYNAMICS_TOP_SPEED * DIO_TERRAIN_STEP);
    walk.filter.ignored[1] = floor->body;
    hero->walker.feet = dio_walk_slide(&walk, hero->walker.feet, motion);
    hero->walker.floor_height += motion.y;
    hero->carried = dio_scale3(dio_level3(motion), 1 / DIO_TERRAIN_STEP);
}

void dio_hero_give_way(DioTerrainPlay *play) {
    DioWalk walk = walk_of(play);
    dio_fixtures_summon(play->fixtures, walk.hero->feet,
                        2 * DIO_HERO_RADIUS + dio_length3(play->hero.carried) * DIO_TERRAIN_STEP);
    ride(play);
    dio_walk_clear(&walk);
}
