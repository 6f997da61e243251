/* The camera that trails or circles the player. */
#include "kinds/terrain/play/state.h"

/* Metres, radians and seconds. */
static const double LOWEST_PITCH = -1.2, HIGHEST_PITCH = 1.5;
static const double ZOOM_PER_NOTCH = 0.88, NEAREST = 0.3, CLEARANCE = 0.4;
static const double SWING = 0.3;     /* of the yaw's smoothness, while walking sideways */
static const double MOST_LAG = 0.25; /* of the distance, so that a falling player stays in the picture */
static const double FURTHEST_FELT = 40, SHORTEST_ARM = 0.8; /* of fixed bodies behind it */
static const double FRAME_ASPECT = 16.0 / 9;
enum { GROUND_SAMPLES = 16 };

/* A smoothness is the share of a difference that is made up in a sixtieth of a second. */
static double share_of(double smoothness) {
    return smoothness > 0 ? 1 - pow(1 - dio_min(smoothness, 1), DIO_TERRAIN_STEP * 60) : 1;
}

static DioVec3 focus_over(const DioChase *chase, DioVec3 feet) {
    return dio_along3(feet, DIO_UP, chase->settings->offset_y);
}

static double allowed_distance(const DioChaseCamera *settings, double distance) {
    return dio_clamp(dio_clamp(distance, settings->min_distance, settings->max_distance), NEAREST, 1e6);
}

static void swing(DioBoom *boom, double right, double up) {
    boom->yaw -= right;
    boom->pitch = dio_clamp(boom->pitch - up, LOWEST_PITCH, HIGHEST_PITCH);
}

static void apply_mouse(DioBoom *boom, const DioInput *input) {
    DioVec2 mouse = dio_input_mouse(input);
    swing(boom, mouse.x, mouse.y);
}

static void find_top(const DioElement *element, DioVec3 feet, double *top) {
    DioHull hull = dio_hull_of(element, &element->world);
    DioBounds box = dio_hull_bounds(&hull);
    if (box.max.y <= feet.y && dio_boxes_touch((DioBox){dio_on_map(box.min), dio_on_map(box.max)},
                                               dio_box_around(dio_on_map(feet), 0)))
        *top = dio_max(box.max.y, *top);
}

static DioVec3 landing_place(const DioTerrainPlay *play) {
    DioVec3 feet = play->hero.walker.feet;
    double top = dio_max(dio_ground_height(&play->ground, feet), dio_ground_water(&play->ground, feet));
    for (size_t i = 0; i < play->scene->element_count; i++) {
        const DioElement *element = &play->scene->elements[i];
        if (dio_element_is_fixture(element) && !element->in_template) find_top(element, feet, &top);
    }
    if (isfinite(top)) feet.y = top;
    return feet;
}

void dio_chase_start(DioTerrainPlay *play) {
    DioChase *chase = &play->chase;
    const DioChaseCamera *settings = chase->settings = play->scene->camera->camera;
    chase->wanted = (DioBoom){focus_over(chase, landing_place(play)), remainder(settings->yaw, 2 * DIO_PI),
                              dio_clamp(settings->pitch, LOWEST_PITCH, HIGHEST_PITCH),
                              allowed_distance(settings, settings->distance)};
    chase->now = chase->before = chase->wanted;
    chase->idle = HUGE_VAL;
}

/* What the file has changed is taken from the file. */
void dio_chase_resume(DioTerrainPlay *play, const DioTerrainPlay *before) {
    DioChase *chase = &play->chase;
    const DioChase *old = &before->chase;
    if (chase->settings->yaw == old->settings->yaw) chase->wanted.yaw = old->now.yaw;
    if (chase->settings->pitch == old->settings->pitch) chase->wanted.pitch = old->now.pitch;
    if (chase->settings->distance == old->settings->distance)
        chase->wanted.distance = allowed_distance(chase->settings, old->wanted.distance);
    chase->wanted.focus = focus_over(chase, play->hero.walker.feet);
    chase->now = chase->before = chase->wanted;
    chase->started = true;
}

void dio_chase_cut(DioTerrainPlay *play, double yaw) {
    DioChase *chase = &play->chase;
    chase->wanted.yaw = remainder(yaw, 2 * DIO_PI);
    chase->wanted.focus = focus_over(chase, play->hero.walker.feet);
    chase->now = chase->before = chase->wanted;
    chase->started = true;
}

void dio_chase_turn(DioTerrainPlay *play) {
    DioChase *chase = &play->chase;
    const DioInput *input = &play->world->input;
    /* The view showed the mouse's movement at once, so it is not blended in again. */
    apply_mouse(&chase->wanted, input);
    apply_mouse(&chase->now, input);
    chase->before = chase->now;
    DioVec2 steering = dio_input_steering(input);
    swing(&chase->wanted, steering.x * DIO_TURN_SPEED * DIO_TERRAIN_STEP,
          steering.y * DIO_LOOK_SPEED * DIO_TERRAIN_STEP);
    chase->wanted.distance = allowed_distance(
        chase->settings, chase->wanted.distance * pow(ZOOM_PER_NOTCH, input->axes[DIO_AXIS_WHEEL]));
    chase->idle = steering.x != 0 || input->axes[DIO_AXIS_MOUSE_X] != 0 ? 0 : chase->idle + DIO_TERRAIN_STEP;
}

/* Walking towards the camera does not turn it, or the player could never go that way. */
static void swing_behind(DioChase *chase, DioVec3 velocity) {
    const DioChaseCamera *settings = chase->settings;
    if (!settings->auto_rotate || chase->idle <= settings->auto_rotate_delay || settings->yaw_smoothness <= 0)
        return;
    DioVec3 way = dio_unit3(dio_level3(velocity));
    double ahead = dio_dot3(way, dio_gaze(chase->wanted.yaw, 0));
    double left = dio_dot3(way, dio_gaze(chase->wanted.yaw + DIO_PI / 2, 0));
    double eagerness = dio_min(dio_length3(dio_level3(velocity)) / 3, 1) * dio_clamp(1 + 1.5 * ahead, 0, 1);
    chase->wanted.yaw += left * eagerness * SWING * share_of(settings->yaw_smoothness);
}

/* In a village it comes as near as it must, as houses are hollow. */
static double shortest_arm(const DioTerrainScene *scene, DioVec3 obstacle) {
    DioFootprint around = dio_footprint_of_box(dio_box_around(dio_on_map(obstacle), CLEARANCE));
    for (size_t i = 0; i < scene->villages.count; i++)
        if (dio_village_claims(scene->villages.items[i], &around)) return NEAREST / 4;
    return SHORTEST_ARM;
}

/* It comes in front of a fixed body at once, and goes back out gently. */
static void find_room(DioTerrainPlay *play) {
    DioChase *chase = &play->chase;
    double distance = dio_min(chase->wanted.distance, FURTHEST_FELT);
    DioVec3 arm = dio_scale3(dio_gaze(chase->now.yaw, -chase->now.pitch), -distance);
    DioHull ball = {DIO_HULL_SPHERE, {CLEARANCE, CLEARANCE, CLEARANCE}, chase->now.focus, DIO_NO_TURN};
    DioTouch touch;
    dio_fixtures_summon(play->fixtures, dio_along3(ball.centre, arm, 0.5), distance / 2 + CLEARANCE);
    bool blocked =
        dio_dynamics_sweep(play->dynamics, &ball, arm, &(DioTouchFilter){.only_fixed = true}, &touch);
    if (blocked)
        chase->now.distance = dio_min(
            chase->now.distance, dio_max(distance * touch.share, shortest_arm(play->scene, touch.point)));
}

void dio_chase_follow(DioTerrainPlay *play) {
    DioChase *chase = &play->chase;
    const DioChaseCamera *settings = chase->settings;
    DioBoom *now = &chase->now;
    DioVec3 focus = focus_over(chase, play->hero.walker.feet);
    if (!chase->started) now->focus = chase->before.focus = focus;
    chase->started = true;
    if (settings->follows) swing_behind(chase, play->hero.object->velocity);
    double share = share_of(settings->smoothness);
    now->yaw += (chase->wanted.yaw - now->yaw) * share;
    now->pitch += (chase->wanted.pitch - now->pitch) * share;
    now->distance += (chase->wanted.distance - now->distance) * share;
    double kept =
        settings->follows ? exp(-DIO_TERRAIN_STEP / dio_max(settings->position_lag, 1e-6)) : 1 - share;
    DioVec3 lag = dio_scale3(dio_sub3(now->focus, focus), kept);
    now->focus = dio_add3(focus, dio_capped3(lag, MOST_LAG * now->distance));
    find_room(play);
}

static DioVec3 above_ground(const DioGround *ground, DioVec3 point) {
    point.y = dio_max(point.y, dio_ground_height(ground, point) + CLEARANCE);
    return point;
}

/* Rises until no hill hides the focus. */
static DioVec3 eye_of(const DioGround *ground, const DioBoom *boom) {
    DioVec3 arm = dio_scale3(dio_gaze(boom->yaw, -boom->pitch), -boom->distance);
    for (int i = 1; i <= GROUND_SAMPLES; i++) {
        double share = (double)i / GROUND_SAMPLES;
        double rise = dio_ground_height(ground, dio_along3(boom->focus, arm, share)) - boom->focus.y;
        arm.y = dio_max(arm.y, rise / share + CLEARANCE);
    }
    return above_ground(ground, dio_along3(boom->focus, arm, dio_min(boom->distance / dio_length3(arm), 1)));
}

void dio_terrain_play_camera(const DioWorld *world, double blend, DioCamera *camera) {
    const DioTerrainPlay *play = dio_play_of(world);
    const DioBoom *now = &play->chase.now;
    const DioBoom *before = &play->chase.before;
    double lag = 1 - dio_clamp(blend, 0, 1);
    DioBoom boom = {above_ground(&play->ground, dio_mix3(now->focus, before->focus, lag)),
                    now->yaw + (before->yaw - now->yaw) * lag,
                    now->pitch + (before->pitch - now->pitch) * lag,
                    now->distance + (before->distance - now->distance) * lag};
    apply_mouse(&boom, &world->input);
    DioVec3 eye = eye_of(&play->ground, &boom);
    DioVec3 sight = dio_sub3(boom.focus, eye);
    double half_height = tan(dio_radians(dio_clamp(play->chase.settings->fov, 1, 179)) / 2);
    camera->position[0] = eye.x;
    camera->position[1] = eye.y;
    camera->position[2] = eye.z;
    camera->yaw = dio_degrees(remainder(boom.yaw, 2 * DIO_PI));
    camera->pitch = dio_clamp(dio_degrees(atan2(sight.y, dio_length3(dio_level3(sight)))), -89, 89);
    camera->fov = dio_clamp(dio_degrees(2 * atan(half_height * FRAME_ASPECT)), 1, 179);
}
