/* What a drag means: a move in plan, a change of height, or a turn. */
#include "kinds/sector/edit/studio.h"

#include <stdlib.h>

typedef struct Shift {
    DioVec2 by;
    double rise;
} Shift;

/* In the 3D pane, what is dragged keeps up with the pointer at the depth where it was taken. Upwards on the
 * screen is away from the eye, for what does not rise. */
static Shift raw_shift(const DioDesk *desk, const DioDrag *drag) {
    DioOutlook outlook;
    if (drag->from.pane == DIO_PANE_PLAN) return (Shift){dio_sub(drag->to.at, drag->from.at)};
    if (!dio_studio_outlook(desk, &outlook)) return (Shift){0};
    DioVec2 rate = dio_sight_units_per_pixel(&outlook, dio_clamp(dio_studio(desk)->grip_depth, 1, 100));
    DioVec2 pull = dio_sub(drag->to.pixel, drag->from.pixel);
    if (dio_picks_a_room(drag->pick) || drag->to.modifiers & DIO_ALT)
        return (Shift){.rise = -pull.y * rate.y};
    DioVec2 forward = dio_heading(outlook.lens.yaw);
    return (Shift){
        dio_along(dio_scale(forward, -2 * pull.y * rate.y), dio_right_of(forward), pull.x * rate.x)};
}

static Shift shift_of(const DioDesk *desk, const DioDrag *drag) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    const DioSurveyItem *item = dio_picked_item(survey, drag->pick);
    const DioSurveyLoop *loop = dio_picked_loop(survey, drag->pick);
    Shift shift = raw_shift(desk, drag);
    double step = desk->snaps ? dio_height_step(desk) : 0.01;
    if (shift.rise != 0) return (Shift){.rise = dio_tidy_number(round(shift.rise / step) * step)};
    if (shift.by.x == 0 && shift.by.y == 0) return shift;
    if (item) return (Shift){dio_sub(dio_snap_point(desk, dio_add(item->spot.at, shift.by)), item->spot.at)};
    if (!loop) return (Shift){dio_snap_point(desk, shift.by)};
    DioVec2 vertex = loop->walls[drag->pick.index[2]].at;
    if (drag->pick.type == DIO_PICKED_VERTEX)
        return (Shift){dio_sub(dio_studio_snap(desk, dio_add(vertex, shift.by), &vertex), vertex)};
    DioVec2 normal = dio_right_of(dio_sub(dio_survey_wall_end(loop, drag->pick.index[2]), vertex));
    if (drag->from.pane == DIO_PANE_SCENE && dio_length(normal) > 0)
        shift.by = dio_scale(normal, dio_dot(normal, shift.by) / dio_dot(normal, normal));
    return (Shift){dio_snap_point(desk, shift.by)};
}

static double angle_of(const DioDesk *desk, DioVec2 pivot, const DioDrag *drag) {
    double angle = atan2(drag->to.at.y - pivot.y, drag->to.at.x - pivot.x);
    double step = dio_radians(desk->snaps ? 15 : 1);
    return round(angle / step) * step;
}

static void steer_camera(DioDesk *desk, const DioDrag *drag) {
    const double *before = dio_studio(desk)->camera_before.position;
    DioVec2 at = {before[0], before[1]};
    if (drag->handle == DIO_HANDLE_TURN) {
        desk->camera.yaw = dio_degrees(angle_of(desk, at, drag));
    } else {
        dio_studio_put_camera(desk, dio_add(at, dio_sub(drag->to.at, drag->from.at)));
    }
}

static void begin(DioDesk *desk, const DioDrag *drag) {
    DioStudio *studio = desk->state;
    if (studio->is_dragging) return;
    studio->is_dragging = true;
    studio->camera_before = desk->camera;
    if (drag->from.pane == DIO_PANE_SCENE)
        dio_studio_pick_in_scene(desk, drag->from.pixel, &studio->grip_depth);
}

/* What is dragged over the camera pushes it only for as long as it is there. */
static void put_camera_back(DioDesk *desk) {
    const char *sector = desk->camera.sector;
    desk->camera = dio_studio(desk)->camera_before;
    desk->camera.sector = sector;
    dio_studio_settle_camera(desk);
}

void dio_studio_preview(DioDesk *desk, const DioDrag *drag) {
    DioStudio *studio = desk->state;
    if (!drag) {
        dio_rehearsal_end(desk);
        if (studio->is_dragging) put_camera_back(desk);
        studio->is_dragging = false;
        return;
    }
    begin(desk, drag);
    if (drag->pick.type == DIO_PICKED_CAMERA) {
        steer_camera(desk, drag);
        return;
    }
    Shift shift = drag->handle ? (Shift){0} : shift_of(desk, drag);
    DioLevelParts parts = dio_selected_parts(desk, shift.rise != 0 ? DIO_PART_FLOOR : DIO_PART_SECTOR);
    dio_rehearse(desk, &parts, shift.by, shift.rise);
    free(parts.items);
    if (drag->handle)
        studio->rehearsal.survey.player.angle = angle_of(desk, studio->survey.player.spot.at, drag);
    put_camera_back(desk);
}

void dio_studio_drop(DioDesk *desk, const DioDrag *drag) {
    DioStudio *studio = desk->state;
    dio_studio_preview(desk, NULL);
    begin(desk, drag);
    studio->is_dragging = false;
    if (drag->pick.type == DIO_PICKED_CAMERA) {
        steer_camera(desk, drag);
    } else if (drag->handle) {
        double angle = angle_of(desk, studio->survey.player.spot.at, drag);
        dio_document_put_number(desk->document, studio->survey.player.node, "angle",
                                round(angle * 1e4) / 1e4);
        dio_desk_commit(desk, "Turn the player");
    } else {
        Shift shift = shift_of(desk, drag);
        if (shift.rise != 0) {
            dio_studio_raise(desk, DIO_PART_FLOOR, shift.rise);
        } else if (shift.by.x != 0 || shift.by.y != 0) {
            dio_studio_move(desk, shift.by);
        }
    }
}
