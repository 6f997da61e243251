/* Turns input into walking, jumping, swimming and flying. */
#include "kinds/terrain/play/walk.h"

/* Metres and seconds. */
static const double SWIM_FACTOR = 0.6, FLY_FACTOR = 2.5, FASTEST = 100;
static const double GRACE = 0.1, BUFFER = 0.12, NOTICED_FALL = 3, STILL = 0.1;
/* It floats with its feet this deep, and swims from a little less. */
static const double FLOATING_DEPTH = 1.05, SWIMMING_DEPTH = 0.9, RISE_PER_METRE = 4, FASTEST_RISE = 3;
/* The share of a difference in velocity that is made up in each step. */
static const double GROUND_GRIP = 0.35, AIR_GRIP = 0.1, WATER_GRIP = 0.18, SLIDING_GRIP = 0.02;

static const char *state_of(const DioHero *hero, bool runs) {
    const DioCharacter *walker = &hero->walker;
    bool moves = dio_length3(dio_level3(hero->object->velocity)) >= STILL;
    if (!walker->flying && walker->swimming) return "swimming";
    if (!walker->flying && walker->sliding) return "sliding";
    if (!walker->flying && walker->grounded && moves && runs) return "running";
    return dio_walker_state(walker->flying, walker->grounded, walker->velocity.y > 0, moves);
}

static void place_object(DioTerrainPlay *play) {
    DioHero *hero = &play->hero;
    DioVec3 from = hero->object->place.origin;
    dio_object_move(hero->object, hero->walker.feet, dio_quat_about(DIO_UP, hero->facing));
    if (dio_length3(dio_sub3(from, hero->walker.feet)) > 0)
        dio_mass_place(play->dynamics, hero->object->body, dio_hero_hull(hero->walker.feet).centre,
                       DIO_NO_TURN);
}

void dio_hero_put(DioTerrainPlay *play, DioVec3 feet) {
    DioHero *hero = &play->hero;
    double ground = dio_ground_height(&play->ground, feet);
    DioCharacter walker = {{feet.x, dio_max(feet.y, ground), feet.z},
                           .floor_height = ground,
                           .floor = DIO_NONE,
                           .grounded = !hero->walker.flying && feet.y <= ground + 1e-3,
                           .flying = hero->walker.flying};
    *hero = (DioHero){hero->object, walker, hero->home, .facing = hero->facing};
    hero->object->velocity = (DioVec3){0};
    place_object(play);
    dio_object_cut(hero->object);
    dio_object_record(hero->object)->state = state_of(hero, false);
    play->chase.started = false;
}

void dio_hero_start(DioTerrainPlay *play, DioObject *object) {
    play->hero = (DioHero){object, .home = object->place.origin, .facing = dio_facing_of(object->place.z)};
    play->world->player = dio_object_index(object);
    dio_hero_put(play, play->hero.home);
}

/* To its start; or over the first land, if it fell from the start itself. */
static void put_back(DioTerrainPlay *play, bool has_stood) {
    DioVec3 home = play->hero.home;
    const DioScenery *scenery = &play->scene->scenery;
    if (!has_stood && scenery->land_count) {
        const DioHeightfield *field = &scenery->lands[0].field;
        double half = dio_max(field->size / 2 - DIO_HERO_RADIUS, 0);
        home.x = dio_clamp(home.x, field->origin.x - half, field->origin.x + half);
        home.z = dio_clamp(home.z, field->origin.z - half, field->origin.z + half);
    }
    dio_hero_put(play, home);
    dio_object_say(play->hero.object, "respawn");
}

static DioVec3 wanted_velocity(const DioTerrainPlay *play) {
    const DioInput *input = &play->world->input;
    const DioHero *hero = &play->hero;
    DioVec3 way = dio_character_way(&hero->walker, input, play->chase.now.yaw);
    double factor = (hero->walker.flying     ? FLY_FACTOR
                     : hero->walker.swimming ? SWIM_FACTOR
                                             : 1) *
                    dio_input_haste(input);
    return dio_scale3(way, dio_clamp(hero->object->element->player->speed * factor, 0, FASTEST));
}

static void accelerate(DioHero *hero, DioVec3 wanted, double depth) {
    double rise = dio_min((depth - FLOATING_DEPTH) * RISE_PER_METRE, FASTEST_RISE);
    if (hero->walker.swimming && wanted.y >= 0)
        wanted.y = depth > DIO_HERO_HEIGHT ? dio_max(rise, wanted.y) : rise;
    if (!hero->walker.swimming && !hero->walker.flying) wanted.y = hero->walker.velocity.y;
    double grip = hero->walker.swimming                          ? WATER_GRIP
                  : hero->walker.grounded || hero->walker.flying ? GROUND_GRIP
                  : hero->walker.sliding                         ? SLIDING_GRIP
                                                                 : AIR_GRIP;
    hero->walker.velocity = dio_mix3(hero->walker.velocity, wanted, grip);
    if (dio_length3(hero->walker.velocity) < 1e-3) hero->walker.velocity = (DioVec3){0};
}

static void jump_if_asked(DioHero *hero, const DioInput *input, double depth) {
    bool at_the_surface = hero->walker.swimming && depth < DIO_HERO_HEIGHT;
    hero->grace = hero->walker.grounded || at_the_surface ? GRACE : hero->grace - DIO_TERRAIN_STEP;
    hero->pending = input->pressed[DIO_ACTION_JUMP] ? BUFFER : hero->pending - DIO_TERRAIN_STEP;
    double height = hero->object->element->player->jump_height;
    if (hero->walker.flying || hero->grace <= 0 || hero->pending <= 0 || height <= 0) return;
    hero->walker.velocity.y = dio_min(dio_jump_speed(DIO_TERRAIN_GRAVITY, height), DIO_DYNAMICS_TOP_SPEED);
    hero->grace = hero->pending = 0;
    hero->walker.grounded = hero->walker.swimming = false;
    dio_object_say(hero->object, "jump");
    dio_object_animate(hero->object, "jump", 1);
}

/* The step's motion is that of its mean velocity, so a fall follows the parabola exactly. */
static DioVec3 fall(DioHero *hero) {
    DioVec3 mean = hero->walker.velocity;
    if (hero->walker.swimming || hero->walker.flying) hero->carried = (DioVec3){0};
    if (!hero->walker.grounded && !hero->walker.swimming && !hero->walker.flying) {
        hero->walker.velocity.y = dio_max(hero->walker.velocity.y - DIO_TERRAIN_GRAVITY * DIO_TERRAIN_STEP,
                                          -DIO_DYNAMICS_TOP_SPEED);
        mean = dio_add3(dio_mix3(mean, hero->walker.velocity, 0.5), hero->carried);
    }
    return dio_scale3(mean, DIO_TERRAIN_STEP);
}

static void travel(DioTerrainPlay *play, double surface) {
    DioHero *hero = &play->hero;
    DioVec3 from = hero->walker.feet;
    DioVec3 motion = fall(hero);
    bool falls =
        !hero->walker.grounded && !hero->walker.flying && motion.y < -NOTICED_FALL * DIO_TERRAIN_STEP;
    dio_hero_walk(play, motion);
    if (hero->walker.flying)
        hero->walker.feet.y = dio_clamp(hero->walker.feet.y, play->limits.min.y, play->limits.max.y);
    if (falls && hero->walker.grounded) dio_object_say(hero->object, "land");
    if (falls && from.y >= surface && hero->walker.feet.y < surface) dio_object_say(hero->object, "splash");
    /* Wedged between steep sides, it may jump out. */
    if (!hero->walker.grounded && motion.y < 0 && hero->walker.feet.y >= from.y - 1e-4) hero->grace = GRACE;
    hero->object->velocity = dio_scale3(dio_sub3(hero->walker.feet, from), 1 / DIO_TERRAIN_STEP);
}

static void act(const DioHero *hero, const DioInput *input, DioAction action) {
    if (!input->pressed[action]) return;
    dio_object_say(hero->object, dio_action_names[action]);
    dio_object_animate(hero->object, dio_action_names[action], 1);
}

static void make_body(DioTerrainPlay *play) {
    play->hero.object->body =
        dio_mass_create(play->dynamics, &(DioMassDef){DIO_MASS_DRIVEN, dio_hero_hull(play->hero.walker.feet),
                                                      .tag = play->world->player});
}

void dio_hero_step(DioTerrainPlay *play) {
    DioHero *hero = &play->hero;
    const DioInput *input = &play->world->input;
    if (!hero->object->body) make_body(play);
    hero->walker.flying ^= input->pressed[DIO_ACTION_FLY];
    dio_hero_give_way(play);
    double surface = dio_ground_water(&play->ground, hero->walker.feet);
    double depth = surface - hero->walker.feet.y;
    bool leaps = !hero->walker.swimming && !hero->walker.grounded && hero->walker.velocity.y > FASTEST_RISE &&
                 depth < DIO_HERO_HEIGHT;
    hero->walker.swimming = !hero->walker.flying && !leaps && depth > SWIMMING_DEPTH;
    hero->walker.grounded &= !hero->walker.flying && !hero->walker.swimming;
    DioVec3 wanted = wanted_velocity(play);
    accelerate(hero, wanted, depth);
    jump_if_asked(hero, input, depth);
    travel(play, surface);
    if (dio_length3(dio_level3(wanted)) > 0) {
        double most = hero->object->element->player->rotation_speed * DIO_TERRAIN_STEP;
        hero->facing += dio_clamp(remainder(dio_facing_of(wanted) - hero->facing, 2 * DIO_PI), -most, most);
    }
    act(hero, input, DIO_ACTION_ATTACK);
    act(hero, input, DIO_ACTION_USE);
    place_object(play);
    dio_object_record(hero->object)->state = state_of(hero, dio_input_active(input, DIO_ACTION_RUN));
    hero->has_stood |= hero->walker.grounded;
    if (hero->walker.feet.y < play->limits.min.y) put_back(play, hero->has_stood);
}
