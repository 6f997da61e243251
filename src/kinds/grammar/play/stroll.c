/* Turns input into looking, walking and flying. */
#include "kinds/grammar/play/stroll.h"

#include "world/story.h"

#include <stdlib.h>

#define KEYS                                                                                                 \
    "WASD or arrows  move     Mouse  look (click first)\n"                                                   \
    "Space  jump    Shift  run    V  fly    C  sink\n"                                                       \
    "F  use, or grow again    Wheel  your size\n"                                                            \
    "Tab  map    E  edit    F1  this help    Esc  leave"

static const double METRES_A_BLOCK = 5, SIZE_PER_NOTCH = 1.15, MOST_RESIZING = 100;
/* Metres, radians and seconds. Streets are long, so running is faster than in other worlds. */
static const double EYE_HEIGHT = 1.4, PACE = 4, RUN_FACTOR = 2.5, FLYING_PACE = 15,
                    FLYING_PACE_PER_METRE = 0.75;
static const double GRAVITY = 24, JUMP_HEIGHT = 1.2, FASTEST_FALL = 50,
                    HIGHEST_FLIGHT = 0.25 /* of the horizon */;
static const double TURN_SPEED = 2.2, STEEPEST_LOOK = 1.55, FOV = 80, STILL = 1e-2, REPLAY_SECONDS = 6;
/* The share of a difference that is made up in each step: of velocity, and of the eye's height after a kerb.
 */
static const double GROUND_GRIP = 0.3, AIR_GRIP = 0.08, EYE_GRIP = 0.3;

static DioStroll *stroll_of(const DioWorld *world) {
    return ((const DioTown *)world->state)->stroll;
}

static void apply_mouse(const DioInput *input, double *yaw, double *pitch) {
    DioVec2 mouse = dio_input_mouse(input);
    *yaw -= mouse.x;
    *pitch = dio_clamp(*pitch + mouse.y, -STEEPEST_LOOK, STEEPEST_LOOK);
}

static void look_around(DioStroll *stroll, const DioInput *input) {
    /* The view showed the mouse's movement at once, so it is not blended in again. */
    apply_mouse(input, &stroll->yaw, &stroll->pitch);
    stroll->last_yaw = stroll->yaw = isfinite(stroll->yaw) ? remainder(stroll->yaw, 2 * DIO_PI) : 0;
    stroll->last_pitch = stroll->pitch;
    DioVec2 steering = dio_input_steering(input);
    stroll->yaw -= dio_clamp(steering.x, -1, 1) * TURN_SPEED * DIO_STEP_SECONDS;
    stroll->pitch =
        dio_clamp(stroll->pitch + steering.y * TURN_SPEED * DIO_STEP_SECONDS, -STEEPEST_LOOK, STEEPEST_LOOK);
}

static void put(DioStroll *stroll, DioVec3 feet) {
    stroll->anchor = feet;
    stroll->walker = (DioCharacter){
        .velocity = stroll->walker.velocity, .floor = DIO_NONE, .flying = stroll->walker.flying};
    stroll->has_triangles = false;
}

static void resize(const DioTown *town, double notches) {
    DioStroll *stroll = town->stroll;
    double usual = town->unit / METRES_A_BLOCK;
    put(stroll, dio_stroll_feet(stroll));
    stroll->metre =
        dio_clamp(stroll->metre * pow(SIZE_PER_NOTCH, notches), usual / MOST_RESIZING, usual * MOST_RESIZING);
}

/* Flight goes through everything, and faster higher up. */
static void fly(const DioTown *town, DioVec3 way) {
    DioStroll *stroll = town->stroll;
    DioVec3 feet = dio_stroll_feet(stroll);
    double pace = FLYING_PACE + FLYING_PACE_PER_METRE * (feet.y - town->ground) / stroll->metre;
    stroll->walker.velocity = dio_mix3(stroll->walker.velocity, dio_scale3(way, pace), GROUND_GRIP);
    feet = dio_along3(feet, stroll->walker.velocity, DIO_STEP_SECONDS * stroll->metre);
    feet.y = dio_clamp(feet.y, town->ground, town->ground + HIGHEST_FLIGHT * town->horizon);
    put(stroll, feet);
}

static void walk(const DioTown *town, DioVec3 way, bool jumps) {
    DioStroll *stroll = town->stroll;
    DioCharacter *walker = &stroll->walker;
    double rise = walker->velocity.y;
    walker->velocity = dio_capped3(dio_level3(dio_mix3(walker->velocity, dio_scale3(way, PACE),
                                                       walker->grounded ? GROUND_GRIP : AIR_GRIP)),
                                   RUN_FACTOR * PACE);
    if (dio_length3(walker->velocity) < STILL) walker->velocity = (DioVec3){0, 0, 0};
    if (walker->grounded && !jumps && dio_length3(walker->velocity) == 0 && !stroll->is_disturbed) return;
    if (walker->grounded && jumps) {
        rise = dio_jump_speed(GRAVITY, JUMP_HEIGHT);
        walker->grounded = false;
    }
    walker->velocity.y =
        walker->grounded ? 0 : dio_clamp(rise - GRAVITY * DIO_STEP_SECONDS, -FASTEST_FALL, FASTEST_FALL);
    bool may_be_stuck = !stroll->has_triangles || stroll->is_disturbed;
    dio_stroll_feel_around(town);
    DioWalk move = {walker, stroll->dynamics, &stroll->ground};
    if (may_be_stuck) dio_walk_clear(&move);
    dio_walk_by(&move, dio_scale3(walker->velocity, DIO_STEP_SECONDS));
}

static void show(DioWorld *world, double grip) {
    DioStroll *stroll = stroll_of(world);
    DioVec3 feet = dio_stroll_feet(stroll);
    double height = feet.y + EYE_HEIGHT * stroll->metre;
    stroll->last_eye = stroll->eye;
    stroll->eye = (DioVec3){feet.x, height + (stroll->eye.y - height) * (1 - grip), feet.z};
    DioEntity *player = &world->entities.items[world->player];
    player->position[0] = feet.x;
    player->position[1] = feet.y;
    player->position[2] = feet.z;
    const DioCharacter *walker = &stroll->walker;
    player->state = dio_walker_state(walker->flying, walker->grounded, walker->velocity.y > 0,
                                     dio_length3(walker->velocity) > 0);
}

/* Where there is a game, the use key is the game's. */
static bool is_a_game(const DioWorld *world) {
    for (size_t i = 0; i < world->story->waypoints.count; i++)
        if (world->story->waypoints.items[i].leads_to) return true;
    return world->story->script != NULL;
}

static void step(DioWorld *world) {
    const DioTown *town = world->state;
    const DioInput *input = &world->input;
    DioStroll *stroll = town->stroll;
    look_around(stroll, input);
    if (input->pressed[DIO_ACTION_USE] && !is_a_game(world)) dio_town_replay(world, REPLAY_SECONDS);
    if (input->axes[DIO_AXIS_WHEEL] != 0) resize(town, input->axes[DIO_AXIS_WHEEL]);
    stroll->walker.flying ^= input->pressed[DIO_ACTION_FLY];
    DioVec3 way = dio_scale3(dio_character_way(&stroll->walker, input, stroll->yaw),
                             dio_input_active(input, DIO_ACTION_RUN) ? RUN_FACTOR : 1);
    bool was_grounded = stroll->walker.grounded;
    if (stroll->walker.flying) {
        fly(town, way);
    } else {
        walk(town, way, dio_input_active(input, DIO_ACTION_JUMP));
    }
    show(world, was_grounded && stroll->walker.grounded ? EYE_GRIP : 1);
}

bool dio_stroll_start(DioWorld *world) {
    DioTown *town = world->state;
    DioStroll *stroll = town->stroll = DIO_NEW(&world->arena, DioStroll, 1);
    if (!stroll || !dio_ground_prepare(&stroll->ground, &town->scenery, &world->arena) ||
        !dio_world_add_entity(world, "player", "player", &world->player))
        return false;
    world->help =
        dio_dynamics_is_built_in() ? KEYS : KEYS "\nNothing is solid: this build lacks libbullet-dev";
    stroll->ground.has_floor = true;
    stroll->metre = town->unit / METRES_A_BLOCK;
    put(stroll, dio_town_entrance(town, DIO_HERO_HEIGHT * stroll->metre, &stroll->yaw));
    stroll->last_yaw = stroll->yaw;
    show(world, 1);
    stroll->last_eye = stroll->eye;
    return dio_world_add_system(world, DIO_PRIORITY_MOVEMENT, step);
}

void dio_stroll_place(DioWorld *world, DioVec3 feet) {
    const DioTown *town = world->state;
    put(town->stroll, (DioVec3){feet.x, dio_max(feet.y, town->ground), feet.z});
    show(world, 1);
    town->stroll->last_eye = town->stroll->eye;
}

/* The walker keeps its size, unless the city's blocks have changed theirs a great deal. */
void dio_stroll_resume(DioWorld *world, const DioWorld *before) {
    const DioTown *town = world->state;
    const DioStroll *old = stroll_of(before);
    DioStroll *stroll = town->stroll;
    double change = town->unit / ((const DioTown *)before->state)->unit;
    stroll->metre = old->metre * (change > 2 || change < 0.5 ? change : 1);
    stroll->walker.flying = old->walker.flying;
    stroll->last_yaw = stroll->yaw = old->yaw;
    stroll->last_pitch = stroll->pitch = old->pitch;
    dio_stroll_place(world, dio_stroll_feet(old));
}

void dio_stroll_camera(const DioWorld *world, double blend, DioCamera *camera) {
    const DioStroll *stroll = stroll_of(world);
    blend = dio_clamp(blend, 0, 1);
    DioVec3 eye = dio_mix3(stroll->last_eye, stroll->eye, blend);
    double yaw = stroll->last_yaw + (stroll->yaw - stroll->last_yaw) * blend;
    double pitch = stroll->last_pitch + (stroll->pitch - stroll->last_pitch) * blend;
    apply_mouse(&world->input, &yaw, &pitch);
    camera->position[0] = eye.x;
    camera->position[1] = eye.y;
    camera->position[2] = eye.z;
    camera->yaw = dio_degrees(yaw);
    camera->pitch = dio_degrees(pitch);
    camera->fov = FOV;
}

void dio_stroll_release(DioTown *town) {
    if (!town->stroll) return;
    dio_dynamics_destroy(town->stroll->dynamics);
    free(town->stroll->triangles.items);
    free(town->stroll->boxes.items);
}
