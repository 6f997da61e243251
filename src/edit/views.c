/* Moving the plan's view and the scene's camera. */
#include "edit/inside.h"

static const double LEAST_ZOOM = 1e-4, LARGEST_ZOOM = 1e4, ZOOM_STEP = 1.25, FILL = 0.9;
static const double DEGREES_PER_PIXEL = 0.25, METRES_PER_SECOND = 6, HASTE = 3, METRES_PER_PIXEL = 0.02;
enum { LEAST_CELLS_SHOWN = 16, PIXELS_TO_SEE = 6 };

static bool has_size(const DioDesk *desk, DioPane pane) {
    return desk->pane_sizes[pane].x > 0 && desk->pane_sizes[pane].y > 0;
}

static bool orbits(const DioDesk *desk) {
    return desk->editor->scene == DIO_SCENE_ORBIT && has_size(desk, DIO_PANE_SCENE);
}

DioBounds dio_desk_bounds(const DioDesk *desk, DioPick pick) {
    DioBounds bounds = desk->editor->bounds ? desk->editor->bounds(desk, pick) : DIO_EMPTY_BOUNDS;
    return isfinite(bounds.min.x + bounds.min.y + bounds.max.x + bounds.max.y) ? bounds : DIO_EMPTY_BOUNDS;
}

static DioBox box_of(DioBounds bounds) {
    return (DioBox){{bounds.min.x, bounds.min.y}, {bounds.max.x, bounds.max.y}};
}

static void frame_plan(DioDesk *desk, DioBounds bounds) {
    if (!has_size(desk, DIO_PANE_PLAN)) return;
    DioBox box = dio_bounds_are_empty(bounds) ? (DioBox){0} : box_of(bounds);
    DioVec2 size = desk->pane_sizes[DIO_PANE_PLAN];
    double least = LEAST_CELLS_SHOWN * (desk->editor->cell > 0 ? desk->editor->cell : 1);
    double zoom = dio_min(size.x / dio_max(box.max.x - box.min.x, least),
                          size.y / dio_max(box.max.y - box.min.y, least));
    desk->plan.centre = dio_box_centre(box);
    desk->plan.zoom = dio_clamp(FILL * zoom, LEAST_ZOOM, LARGEST_ZOOM);
}

void dio_desk_frame(DioDesk *desk, DioBounds bounds) {
    if (dio_bounds_are_empty(bounds)) return;
    if (desk->editor->has_plan) frame_plan(desk, bounds);
    if (orbits(desk)) dio_orbit_frame(desk, bounds);
    dio_desk_point_again(desk);
}

static void fit_pane(DioDesk *desk, DioPane pane) {
    if (pane == DIO_PANE_PLAN && desk->editor->has_plan)
        frame_plan(desk, dio_desk_bounds(desk, (DioPick){0}));
    if (pane == DIO_PANE_SCENE && orbits(desk)) dio_orbit_show_all(desk);
}

void dio_desk_resize(DioDesk *desk, DioPane pane, DioVec2 size) {
    DioVec2 before = desk->pane_sizes[pane];
    if (!(size.x >= 1 && size.y >= 1) || (size.x == before.x && size.y == before.y)) return;
    desk->pane_sizes[pane] = size;
    if (!desk->inside->is_fitted[pane]) fit_pane(desk, pane);
    DioBox first = desk->plan.first;
    if (!desk->inside->is_fitted[pane] && pane == DIO_PANE_PLAN && first.min.x < first.max.x)
        frame_plan(desk, (DioBounds){{first.min.x, first.min.y}, {first.max.x, first.max.y}});
    desk->inside->is_fitted[pane] = true;
    if (!desk->inside->has_pointer && pane == desk->pointer.pane)
        desk->pointer = dio_desk_pointer(desk, pane, dio_scale(size, 0.5), 0);
}

static bool is_plain_to_see(const DioDesk *desk, DioBounds bounds) {
    DioBox box = box_of(bounds);
    double across = dio_max(dio_length(dio_sub(box.max, box.min)), desk->cell) * desk->plan.zoom;
    return desk->editor->has_plan && dio_box_encloses(dio_plan_in_view(desk), box) && across >= PIXELS_TO_SEE;
}

void dio_desk_show(DioDesk *desk, DioPick pick) {
    if (pick.type) {
        DioBounds bounds = dio_desk_bounds(desk, pick);
        if (!is_plain_to_see(desk, bounds)) dio_desk_frame(desk, bounds);
        return;
    }
    fit_pane(desk, DIO_PANE_PLAN);
    fit_pane(desk, DIO_PANE_SCENE);
    dio_desk_point_again(desk);
}

static void fly(DioDesk *desk, DioVec3 move, DioVec2 turn) {
    if (desk->editor->scene == DIO_SCENE_FLY && desk->editor->fly) desk->editor->fly(desk, move, turn);
}

/* Moves the plan so that a point lies at a pixel. */
static void pin(DioDesk *desk, DioVec2 at, DioVec2 pixel) {
    desk->plan.centre = dio_add(desk->plan.centre, dio_sub(at, dio_plan_from_pixel(desk, pixel)));
}

void dio_desk_zoom(DioDesk *desk, DioPane pane, DioVec2 pixel, double notches) {
    if (pane == DIO_PANE_PLAN) {
        DioVec2 at = dio_plan_from_pixel(desk, pixel);
        desk->plan.zoom = dio_clamp(desk->plan.zoom * pow(ZOOM_STEP, notches), LEAST_ZOOM, LARGEST_ZOOM);
        pin(desk, at, pixel);
    } else if (orbits(desk)) {
        dio_orbit_approach(desk, pixel, pow(ZOOM_STEP, -notches));
    } else if (desk->editor->scene == DIO_SCENE_LIVE && desk->world) {
        dio_world_set_axis(desk->world, dio_axis_names[DIO_AXIS_WHEEL], notches);
    } else {
        fly(desk, (DioVec3){0, notches, 0}, (DioVec2){0, 0});
    }
}

void dio_desk_drag_view(DioDesk *desk, DioButton button, DioVec2 from, DioVec2 to) {
    DioVec2 moved = {to.x - from.x, from.y - to.y};
    DioVec2 turn = dio_scale(moved, DEGREES_PER_PIXEL);
    bool pans = button == DIO_BUTTON_MIDDLE;
    if (moved.x == 0 && moved.y == 0) return;
    if (desk->pointer.pane == DIO_PANE_PLAN) {
        pin(desk, dio_plan_from_pixel(desk, from), to);
    } else if (orbits(desk) && pans) {
        dio_orbit_pan(desk, from, to);
    } else if (orbits(desk)) {
        dio_orbit_turn(desk, turn);
    } else if (pans) {
        fly(desk, dio_scale3((DioVec3){moved.x, 0, moved.y}, -METRES_PER_PIXEL), (DioVec2){0, 0});
    } else {
        fly(desk, (DioVec3){0, 0, 0}, turn);
    }
}

void dio_desk_move_camera(DioDesk *desk, DioVec3 move, double seconds) {
    move = dio_scale3(move, seconds * (desk->pointer.modifiers & DIO_SHIFT ? HASTE : 1));
    if (orbits(desk)) dio_orbit_move(desk, move);
    fly(desk, dio_scale3(move, METRES_PER_SECOND), (DioVec2){0, 0});
    if (dio_desk_is_flying(desk)) desk->inside->gesture.type = DIO_GESTURE_VIEW; /* and so is no click */
    dio_desk_point_again(desk);
}

void dio_desk_take_camera(DioDesk *desk, const DioWorld *world) {
    desk->camera = DIO_CAMERA(.fov = DIO_DESK_FOV);
    if (desk->kind->camera) desk->kind->camera(world, 1, &desk->camera);
    if (world != desk->world) desk->camera.sector = NULL;
}
