/* A camera that circles a point ahead of it. Its rays are those of render/view.c. */
#include "edit/inside.h"

static const double STEEPEST = 89, FIRST_YAW = 20, FIRST_PITCH = -40, FIRST_FOV = 60;
static const double NEAREST = 0.5, FURTHEST = 1e6, LEAST_RADIUS = 4, LEAST_FROM_PLAYER = 8;
/* A ray meets the level of that point only if it falls at least this steeply. */
static const double LEAST_FALL = 0.15;

typedef struct Lens {
    DioVec3 right, up, forward;
    DioVec2 half; /* of the picture, one unit ahead */
    DioVec2 size;
} Lens;

static Lens lens_of(const DioDesk *desk) {
    const DioCamera *camera = &desk->camera;
    double yaw = dio_radians(camera->yaw);
    double across = tan(dio_radians(camera->fov > 0 ? camera->fov : DIO_DESK_FOV) / 2);
    DioVec2 size = desk->pane_sizes[DIO_PANE_SCENE];
    Lens lens = {.right = {cos(yaw), 0, -sin(yaw)},
                 .forward = dio_gaze(yaw, dio_radians(camera->pitch)),
                 .size = {dio_max(size.x, 1), dio_max(size.y, 1)}};
    double stretch = camera->pixel_aspect > 0 ? camera->pixel_aspect : 1;
    lens.up = dio_cross3(lens.right, lens.forward);
    lens.half = (DioVec2){across, across * lens.size.y / lens.size.x / stretch};
    return lens;
}

DioVec3 dio_orbit_eye(const DioDesk *desk) {
    return (DioVec3){desk->camera.position[0], desk->camera.position[1], desk->camera.position[2]};
}

static void put_eye(DioDesk *desk, DioVec3 eye) {
    desk->camera.position[0] = eye.x;
    desk->camera.position[1] = eye.y;
    desk->camera.position[2] = eye.z;
}

static DioVec3 pivot_of(const DioDesk *desk) {
    return dio_along3(dio_orbit_eye(desk), lens_of(desk).forward, desk->inside->orbit);
}

static void look_at(DioDesk *desk, DioVec3 pivot, double distance) {
    desk->inside->orbit = dio_clamp(distance, NEAREST, FURTHEST);
    put_eye(desk, dio_along3(pivot, lens_of(desk).forward, -desk->inside->orbit));
}

DioVec3 dio_orbit_ray(const DioDesk *desk, DioVec2 pixel) {
    Lens lens = lens_of(desk);
    DioVec3 ray = dio_along3(lens.forward, lens.right, (2 * pixel.x / lens.size.x - 1) * lens.half.x);
    return dio_unit3(dio_along3(ray, lens.up, (1 - 2 * pixel.y / lens.size.y) * lens.half.y));
}

bool dio_scene_to_pixel(const DioDesk *desk, DioVec3 point, DioVec2 *pixel) {
    Lens lens = lens_of(desk);
    DioVec3 from_eye = dio_sub3(point, dio_orbit_eye(desk));
    double depth = dio_dot3(from_eye, lens.forward);
    if (!(depth > 1e-6)) return false;
    *pixel = (DioVec2){(1 + dio_dot3(from_eye, lens.right) / depth / lens.half.x) * lens.size.x / 2,
                       (1 - dio_dot3(from_eye, lens.up) / depth / lens.half.y) * lens.size.y / 2};
    return true;
}

double dio_orbit_zoom(const DioDesk *desk) {
    Lens lens = lens_of(desk);
    return lens.size.x / (2 * lens.half.x * dio_max(desk->inside->orbit, NEAREST));
}

static DioBounds whole_bounds(const DioDesk *desk) {
    DioBounds bounds = dio_desk_bounds(desk, (DioPick){0});
    if (dio_bounds_are_empty(bounds) && desk->world && desk->world->scenery)
        bounds = desk->world->scenery->bounds;
    return dio_bounds_are_empty(bounds) ? (DioBounds){0} : bounds;
}

/* Leaves the camera as it is, and circles what is ahead at the depth of a point. */
static void circle_near(DioDesk *desk, DioVec3 point, double least) {
    double depth = dio_dot3(dio_sub3(point, dio_orbit_eye(desk)), lens_of(desk).forward);
    desk->inside->orbit = dio_clamp(depth, least, FURTHEST);
}

static void circle_middle(DioDesk *desk) {
    DioBounds bounds = whole_bounds(desk);
    circle_near(desk, dio_mix3(bounds.min, bounds.max, 0.5), LEAST_RADIUS);
}

void dio_orbit_start(DioDesk *desk, const DioWorld *played) {
    dio_desk_take_camera(desk, played);
    desk->inside->is_fitted[DIO_PANE_SCENE] = true;
    const DioEntity *player = dio_world_player(played);
    if (player) {
        circle_near(desk, (DioVec3){player->position[0], player->position[1], player->position[2]},
                    LEAST_FROM_PLAYER);
    } else {
        circle_middle(desk);
    }
}

/* As near as leaves every corner in the picture. */
static void fit(DioDesk *desk, DioBounds bounds, double margin) {
    Lens lens = lens_of(desk);
    DioVec3 half = dio_scale3(dio_sub3(bounds.max, bounds.min), margin / 2);
    double distance = LEAST_RADIUS / dio_min(lens.half.x, lens.half.y);
    for (int i = 0; i < 8; i++) {
        DioVec3 corner = dio_times3(half, (DioVec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        double depth = dio_max(fabs(dio_dot3(corner, lens.right)) / lens.half.x,
                               fabs(dio_dot3(corner, lens.up)) / lens.half.y);
        distance = dio_max(depth - dio_dot3(corner, lens.forward), distance);
    }
    look_at(desk, dio_mix3(bounds.min, bounds.max, 0.5), distance);
}

void dio_orbit_frame(DioDesk *desk, DioBounds bounds) {
    fit(desk, bounds, 2);
}

void dio_orbit_show_all(DioDesk *desk) {
    if (desk->kind->overview && desk->world) {
        DioVec2 size = lens_of(desk).size;
        desk->camera = DIO_CAMERA(.fov = 0);
        desk->kind->overview(desk->world, size.x / size.y, &desk->camera);
        circle_middle(desk);
    } else {
        desk->camera = DIO_CAMERA(.yaw = FIRST_YAW, .pitch = FIRST_PITCH, .fov = FIRST_FOV);
        fit(desk, whole_bounds(desk), 1.02);
    }
}

void dio_orbit_turn(DioDesk *desk, DioVec2 degrees) {
    DioVec3 pivot = pivot_of(desk);
    desk->camera.yaw = remainder(desk->camera.yaw - degrees.x, 360);
    desk->camera.pitch = dio_clamp(desk->camera.pitch + degrees.y, -STEEPEST, STEEPEST);
    look_at(desk, pivot, desk->inside->orbit);
}

static bool falls(const DioDesk *desk, DioVec2 pixel) {
    return lens_of(desk).forward.y < -LEAST_FALL && dio_orbit_ray(desk, pixel).y < -LEAST_FALL;
}

/* Where a ray meets a plane through the pivot. Keeping to the level one keeps the pivot on the ground. */
static DioVec3 grasp(const DioDesk *desk, DioVec2 pixel, bool level) {
    DioVec3 normal = level ? DIO_UP : lens_of(desk).forward;
    DioVec3 eye = dio_orbit_eye(desk);
    DioVec3 ray = dio_orbit_ray(desk, pixel);
    return dio_along3(eye, ray, dio_dot3(dio_sub3(pivot_of(desk), eye), normal) / dio_dot3(ray, normal));
}

void dio_orbit_pan(DioDesk *desk, DioVec2 from, DioVec2 to) {
    bool level = falls(desk, from) && falls(desk, to);
    put_eye(desk, dio_add3(dio_orbit_eye(desk), dio_sub3(grasp(desk, from, level), grasp(desk, to, level))));
}

/* At the nearest, the pivot is pushed ahead, so that zooming never sticks. */
void dio_orbit_approach(DioDesk *desk, DioVec2 pixel, double factor) {
    double *orbit = &desk->inside->orbit;
    factor = dio_min(factor, FURTHEST / *orbit);
    put_eye(desk, dio_mix3(grasp(desk, pixel, falls(desk, pixel)), dio_orbit_eye(desk), factor));
    *orbit = dio_max(*orbit * factor, NEAREST);
}

/* A move of 1 goes as far as the pivot is. */
void dio_orbit_move(DioDesk *desk, DioVec3 move) {
    DioVec3 way = dio_scale3(lens_of(desk).right, move.x);
    way = dio_along3(dio_along3(way, dio_gaze(dio_radians(desk->camera.yaw), 0), move.y), DIO_UP, move.z);
    put_eye(desk, dio_along3(dio_orbit_eye(desk), way, dio_max(desk->inside->orbit, LEAST_RADIUS)));
}
