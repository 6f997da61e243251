/* Finds the patches of surface that each light reaches. */
#include "kinds/sector/beams.h"
#include "kinds/sector/light/bake.h"

/* A light looks four ways, a quarter turn each, and almost straight up and down. */
enum { COLUMNS = 1 << 22, FOCAL_Y = 1 << 10, STEEPEST = 10000 };

typedef struct Survey {
    DioBeams beams;
    DioPatches *patches;
    int32_t light;
    bool failed;
} Survey;

/* Where the ray through a point of the view meets the surface that was hit. */
static DioVec2 point_hit(const DioView *view, const DioHit *hit, const DioFlat *flat, double x, double y) {
    DioVec2 ray = dio_along(view->forward, dio_right_of(view->forward), (x - view->centre_x) / view->focal_x);
    double climb = (view->horizon - y) / view->focal_y;
    double nearness =
        flat ? (climb - dio_dot(flat->gradient, ray)) / (dio_flat_height(flat, view->eye.at) - view->eye.z)
             : dio_line_at(hit->nearness, x);
    double depth = 1 / dio_max(nearness, 1e-7);
    DioVec2 at = dio_along(view->eye.at, ray, depth);
    return flat ? at
                : (DioVec2){dio_dot(hit->wall->direction, dio_sub(at, hit->wall->a)),
                            view->eye.z + climb * depth};
}

static bool add_patch(void *context, const DioHit *hit, const DioWindow *window) {
    Survey *survey = context;
    const DioLevel *level = survey->beams.level;
    const DioView *view = &survey->beams.view;
    const DioSector *sector = &level->sectors[hit->sector];
    if (hit->part == DIO_PART_ROOM || hit->part == DIO_PART_NOTHING) return true;
    const DioFlat *flat = hit->part == DIO_PART_FLOOR     ? &sector->floor
                          : hit->part == DIO_PART_CEILING ? &sector->ceiling
                                                          : NULL;
    if (flat ? flat->material.sky : hit->part == DIO_PART_UPPER && hit->band->upper.sky) return true;

    /* An opening is lit too, for the grate or the door that may fill it. */
    DioPatch patch = {.light = survey->light};
    patch.surface = flat ? level->wall_count + 2 * hit->sector + (flat == &sector->ceiling)
                         : (int32_t)(hit->wall - level->walls);
    for (int i = 0; i < 4; i++) {
        double x = (i == 1 || i == 2 ? window->x1 : window->x0) - 0.5;
        patch.corners[i] =
            point_hit(view, hit, flat, x, dio_line_at(i < 2 ? window->top : window->bottom, x));
    }
    survey->failed |= !DIO_APPEND(*survey->patches, patch);
    return sector->mover == DIO_NONE || !level->movers[sector->mover].door || hit->sector == view->eye.sector;
}

bool dio_find_patches(const DioLevel *level, DioPatches *patches) {
    Survey survey = {.patches = patches};
    survey.failed = !dio_beams_reserve(&survey.beams, level);
    DioView view = {.forward = dio_heading(0.3),
                    .focal_x = COLUMNS / 2.0,
                    .focal_y = FOCAL_Y,
                    .centre_x = COLUMNS / 2.0 - 0.5,
                    .columns = COLUMNS};
    const DioWindow everything = {
        0, COLUMNS, {-(double)STEEPEST * FOCAL_Y, 0}, {(double)STEEPEST * FOCAL_Y, 0}};
    for (; !survey.failed && survey.light < level->light_count; survey.light++) {
        view.eye = dio_spot_settle(level, level->lights[survey.light].spot);
        for (int quarter = 0; quarter < 4; quarter++, view.forward = dio_right_of(view.forward)) {
            dio_beams_aim(&survey.beams, level, &view);
            dio_beams_trace(&survey.beams, everything, add_patch, &survey);
        }
    }
    dio_beams_release(&survey.beams);
    return !survey.failed;
}
