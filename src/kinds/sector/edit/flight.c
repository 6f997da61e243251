/* The 3D pane's camera. A level can only be drawn from inside, so one that is flown into a wall slides along
 * it, until it has been pushed nearer to a room beyond. */
#include "kinds/sector/edit/studio.h"

#include "kinds/sector/state.h"
#include "kinds/sector/trace.h"

static const double CLEARANCE = 0.15, DEEPEST_PUSH = 3, STEEPEST_LOOK = 65;

DioLevel *dio_studio_level(const DioDesk *desk) {
    return desk->world ? &((DioSectorState *)desk->world->state)->level : NULL;
}

static DioSpot eye_of(const DioLevel *level, const DioCamera *camera) {
    return (DioSpot){camera->sector ? dio_names_find(&level->sector_names, camera->sector) : DIO_NONE,
                     {camera->position[0], camera->position[1]},
                     camera->position[2]};
}

bool dio_studio_outlook(const DioDesk *desk, DioOutlook *outlook) {
    const DioLevel *level = dio_studio_level(desk);
    const DioCamera *camera = &desk->camera;
    if (!level) return false;
    *outlook = (DioOutlook){level,
                            {eye_of(level, camera), dio_radians(camera->yaw), dio_radians(camera->pitch),
                             dio_radians(camera->fov > 0 ? camera->fov : 90), level->pixel_aspect},
                            desk->pane_sizes[DIO_PANE_SCENE]};
    return outlook->lens.eye.sector != DIO_NONE && outlook->size.x >= 1 && outlook->size.y >= 1;
}

static double height_within(const DioSector *sector, DioVec2 at, double z) {
    double low = dio_flat_height(&sector->floor, at) + (sector->floor.beyond ? 0 : CLEARANCE);
    double high = dio_flat_height(&sector->ceiling, at) - (sector->ceiling.beyond ? 0 : CLEARANCE);
    return low < high ? dio_clamp(z, low, high) : (low + high) / 2;
}

static DioSpot nearest_in(const DioLevel *level, int32_t index, DioSpot wanted) {
    const DioSector *sector = &level->sectors[index];
    DioSpot spot = {index, wanted.at};
    double least = dio_sector_contains(level, index, wanted.at) ? 0 : HUGE_VAL;
    for (const DioWall *wall = dio_walls_begin(level, sector);
         least > 0 && wall < dio_walls_end(level, sector); wall++) {
        double distance = dio_wall_distance(wall, wanted.at);
        if (distance < least) spot.at = dio_wall_nearest(wall, wanted.at);
        least = dio_min(distance, least);
    }
    spot.z = height_within(sector, spot.at, wanted.z);
    return spot;
}

static double squared_gap(DioSpot a, DioSpot b) {
    return dio_dot(dio_sub(a.at, b.at), dio_sub(a.at, b.at)) + (a.z - b.z) * (a.z - b.z);
}

/* Keeps the spot's own sector where that holds it, since rooms may share their space. */
static DioSpot nearest_inside(const DioLevel *level, DioSpot wanted) {
    if (wanted.sector != DIO_NONE && dio_spot_is_inside(level, wanted)) return wanted;
    DioSpot best = level->start;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < level->sector_count && least > 0; i++) {
        const DioSector *sector = &level->sectors[i];
        if (!dio_boxes_touch(sector->box, dio_box_around(wanted.at, sqrt(least)))) continue;
        DioSpot spot = nearest_in(level, i, wanted);
        /* A shut door is a place of last resort. */
        double gap = squared_gap(spot, wanted) + (sector->ceiling.z - sector->floor.z < CLEARANCE ? 1e12 : 0);
        if (gap >= least || !dio_spot_is_inside(level, spot)) continue;
        best = spot;
        least = gap;
    }
    return best;
}

static DioSpot with_clearance(const DioLevel *level, DioSpot spot) {
    const DioSector *sector = &level->sectors[spot.sector];
    spot.z = height_within(sector, spot.at, spot.z);
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++) {
        double distance = dio_wall_distance(wall, spot.at);
        if (distance >= CLEARANCE) continue;
        const DioBand *band = wall->bands;
        while (spot.z > band->top) band++;
        DioRange open = dio_band_opening(level, wall, band, spot.at);
        DioSpot moved = {spot.sector, dio_along(spot.at, dio_right_of(wall->direction), CLEARANCE - distance),
                         spot.z};
        if (!(spot.z > open.low && spot.z < open.high) && dio_spot_is_inside(level, moved)) spot = moved;
    }
    return spot;
}

static void stand(DioDesk *desk, DioSpot eye) {
    DioText *name = &dio_studio(desk)->camera_sector;
    dio_text_release(name);
    dio_text_print(name, "%s", dio_studio_level(desk)->sectors[eye.sector].name);
    desk->camera.sector = name->failed ? NULL : dio_text_string(name);
    desk->camera.position[0] = eye.at.x;
    desk->camera.position[1] = eye.at.y;
    desk->camera.position[2] = eye.z;
}

void dio_studio_settle_camera(DioDesk *desk) {
    DioStudio *studio = desk->state;
    const DioLevel *level = dio_studio_level(desk);
    if (!level) return;
    if (!desk->camera.sector && studio->camera_sector.length)
        desk->camera.sector = studio->camera_sector.bytes;
    DioSpot eye = eye_of(level, &desk->camera);
    bool fits = eye.sector != DIO_NONE && dio_spot_is_inside(level, eye);
    stand(desk, fits ? eye : with_clearance(level, nearest_inside(level, eye)));
}

/* At eye height in the room that a click there would pick. */
void dio_studio_put_camera(DioDesk *desk, DioVec2 at) {
    DioStudio *studio = desk->state;
    const DioLevel *level = dio_studio_level(desk);
    if (!level) return;
    DioSpot eye = eye_of(level, &desk->camera);
    int32_t room = dio_survey_locate(&studio->survey, at, dio_studio_heights(desk));
    eye.at = at;
    if (room != DIO_NONE) {
        eye.sector = dio_names_find(&level->sector_names, studio->survey.sectors[room].name);
        eye.z = dio_survey_height(&studio->survey.sectors[room].flats[0], at) + level->body.eye_height;
        if (eye.sector != DIO_NONE) eye.z = height_within(&level->sectors[eye.sector], at, eye.z);
    }
    studio->beyond = (DioVec3){0};
    stand(desk, with_clearance(level, nearest_inside(level, eye)));
}

void dio_studio_fly(DioDesk *desk, DioVec3 move, DioVec2 turn) {
    DioStudio *studio = desk->state;
    const DioLevel *level = dio_studio_level(desk);
    DioCamera *camera = &desk->camera;
    camera->yaw = remainder(camera->yaw + turn.x, 360);
    camera->pitch = dio_clamp(camera->pitch + turn.y, -STEEPEST_LOOK, STEEPEST_LOOK);
    if (!level || dio_length3(move) == 0) return;
    DioVec2 forward = dio_heading(dio_radians(camera->yaw));
    DioVec2 step = dio_along(dio_scale(forward, move.y * cos(dio_radians(camera->pitch))),
                             dio_right_of(forward), move.x);
    DioVec3 push = {step.x, step.y, move.z + move.y * sin(dio_radians(camera->pitch))};
    if (dio_dot3(push, studio->beyond) > 0) push = dio_add3(push, studio->beyond);
    DioSpot eye = eye_of(level, camera);
    DioSpot wanted = {DIO_NONE, {eye.at.x + push.x, eye.at.y + push.y}, eye.z + push.z};
    if (eye.sector != DIO_NONE) wanted.sector = dio_trace(level, eye, wanted.at, wanted.z).sector;
    eye = with_clearance(level, nearest_inside(level, wanted));
    DioVec3 beyond = {wanted.at.x - eye.at.x, wanted.at.y - eye.at.y, wanted.z - eye.z};
    studio->beyond = dio_scale3(dio_unit3(beyond), dio_min(dio_length3(beyond), DEEPEST_PUSH));
    stand(desk, eye);
}
