/* What is under the pointer, or within a band. */
#include "kinds/level2d/edit/edit.h"

static const double EDGE_REACH = 0.25, LINE_REACH = 0.3; /* units */
static const double TURN_ARM = 26;                       /* pixels above the top edge */

static double grab_reach(const DioDesk *desk) {
    return DIO_GRAB_PIXELS / desk->plan.zoom;
}

static double line_reach(const DioDesk *desk) {
    return dio_max(LINE_REACH, grab_reach(desk));
}

static double side_of(int32_t grip, int32_t least, int32_t most) {
    return grip & least ? -0.5 : grip & most ? 0.5 : 0;
}

DioVec2 dio_grip_place(const DioDesk *desk, const DioRegion *region, int32_t grip) {
    if (grip >= DIO_GRIP_LINE) {
        size_t half_steps = (size_t)(grip - DIO_GRIP_LINE);
        return dio_scale(
            dio_add(dio_region_point(region, half_steps / 2), dio_region_point(region, (half_steps + 1) / 2)),
            0.5);
    }
    DioTurnedBox shape = dio_region_box(desk, region);
    DioVec2 offset = {side_of(grip, DIO_GRIP_LEAST_X, DIO_GRIP_MOST_X) * region->rect.width,
                      side_of(grip, DIO_GRIP_LEAST_Y, DIO_GRIP_MOST_Y) * region->rect.height};
    if (grip == DIO_GRIP_TURN)
        offset.y = (region->rect.height / 2 + TURN_ARM / desk->plan.zoom) * (desk->plan.y_up ? 1 : -1);
    return dio_add(dio_box_centre(shape.box), dio_turned(offset, shape.angle));
}

/* From a rectangle's centre, before it is turned. */
static DioVec2 within(const DioDesk *desk, const DioRegion *region, DioVec2 at) {
    DioTurnedBox shape = dio_region_box(desk, region);
    return dio_turned(dio_sub(at, dio_box_centre(shape.box)), -shape.angle);
}

/* The middle half is always the body, however small the rectangle looks. */
static int32_t edge_grip(double offset, double size, double reach, int32_t least, int32_t most) {
    return size / 2 - fabs(offset) > dio_min(reach, size / 4) ? 0 : offset < 0 ? least : most;
}

static int32_t rectangle_grip(const DioDesk *desk, const DioRegion *region, DioVec2 at) {
    if (dio_length(dio_sub(at, dio_grip_place(desk, region, DIO_GRIP_TURN))) <= grab_reach(desk))
        return DIO_GRIP_TURN;
    double reach = dio_max(EDGE_REACH, grab_reach(desk));
    DioVec2 offset = within(desk, region, at);
    DioRect rect = region->rect;
    if (fabs(offset.x) > rect.width / 2 + reach || fabs(offset.y) > rect.height / 2 + reach) return 0;
    return edge_grip(offset.x, rect.width, reach, DIO_GRIP_LEAST_X, DIO_GRIP_MOST_X) |
           edge_grip(offset.y, rect.height, reach, DIO_GRIP_LEAST_Y, DIO_GRIP_MOST_Y);
}

/* The nearest point, or failing that a middle, which must be met more exactly. */
static int32_t line_grip(const DioDesk *desk, const DioRegion *region, DioVec2 at) {
    int32_t found = 0;
    for (int32_t middles = 0; middles < 2 && !found; middles++) {
        double nearest = middles ? grab_reach(desk) : line_reach(desk);
        for (size_t i = (size_t)middles; i < 2 * region->point_count - 1; i += 2) {
            double distance =
                dio_length(dio_sub(at, dio_grip_place(desk, region, DIO_GRIP_LINE + (int32_t)i)));
            if (distance >= nearest) continue;
            nearest = distance;
            found = DIO_GRIP_LINE + (int32_t)i;
        }
    }
    return found;
}

static double distance_to_line(const DioRegion *region, DioVec2 at) {
    double nearest = HUGE_VAL;
    for (size_t i = 1; i < region->point_count; i++) {
        DioVec2 from = dio_region_point(region, i - 1);
        DioVec2 way = dio_sub(dio_region_point(region, i), from);
        double share = dio_clamp(dio_dot(dio_sub(at, from), way) / dio_dot(way, way), 0, 1);
        nearest = dio_min(dio_length(dio_sub(at, dio_along(from, way, share))), nearest);
    }
    return nearest;
}

/* The least rank wins, so that nothing can be hidden: a line by its distance, and then a rectangle by its
 * area. It is infinite for a miss. */
typedef struct Hit {
    DioPick pick;
    double rank;
} Hit;

static Hit hit_on(const DioDesk *desk, const DioRegion *region, DioVec2 at) {
    DioPick pick = dio_region_pick(region->index);
    if (region->shape == DIO_SHAPE_MULTILINE) {
        double beyond = distance_to_line(region, at) - line_reach(desk);
        return (Hit){pick, beyond <= 0 ? beyond : HUGE_VAL};
    }
    DioVec2 offset = within(desk, region, at);
    bool inside = 2 * fabs(offset.x) <= dio_max(region->rect.width, grab_reach(desk)) &&
                  2 * fabs(offset.y) <= dio_max(region->rect.height, grab_reach(desk));
    return (Hit){pick, inside ? region->rect.width * region->rect.height : HUGE_VAL};
}

/* Of equals the later comes first, as it is drawn on top. */
static bool comes_before(Hit a, Hit b) {
    return a.rank < b.rank || (a.rank == b.rank && a.pick.index[0] > b.pick.index[0]);
}

static Hit first_hit_after(const DioDesk *desk, DioVec2 at, Hit passed) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioBox near = dio_box_around(at, line_reach(desk));
    Hit best = {.rank = HUGE_VAL};
    for (size_t i = 0; i < edit->region_count; i++) {
        if (!dio_boxes_touch(edit->marks[i].bounds, near)) continue;
        Hit hit = hit_on(desk, &edit->regions[i], at);
        if (hit.rank < HUGE_VAL && comes_before(passed, hit) && comes_before(hit, best)) best = hit;
    }
    return best;
}

/* What is selected alone keeps the pointer against its equals, so that one of a pile can be dragged out. */
DioPick dio_edit2d_pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    const DioRegion *lone = dio_lone_region(desk);
    Hit first = first_hit_after(desk, pointer->at, (Hit){.rank = -HUGE_VAL});
    *handle = 0;
    if (!lone) return first.pick;
    *handle = (lone->shape == DIO_SHAPE_MULTILINE ? line_grip : rectangle_grip)(desk, lone, pointer->at);
    Hit own = hit_on(desk, lone, pointer->at);
    return *handle || (first.pick.type && own.rank == first.rank) ? own.pick : first.pick;
}

/* The next of a pile of equals. A larger region can be reached where the smaller leaves it bare. */
DioPick dio_edit2d_pick_again(const DioDesk *desk, const DioPointer *pointer, DioPick pick) {
    const DioRegion *region = dio_picked_region(desk, pick);
    if (!region) return pick;
    Hit own = hit_on(desk, region, pointer->at);
    Hit next = first_hit_after(desk, pointer->at, own);
    if (next.rank != own.rank) next = first_hit_after(desk, pointer->at, (Hit){.rank = -HUGE_VAL});
    return next.pick.type ? next.pick : pick;
}

void dio_edit2d_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioBox box = DIO_EMPTY_BOX;
    (void)pane;
    if (band)
        box = dio_box_with(dio_box_with(box, dio_plan_from_pixel(desk, band->min)),
                           dio_plan_from_pixel(desk, band->max));
    for (size_t i = 0; i < edit->region_count; i++) {
        bool wanted = edit->regions[i].category && (!band || dio_box_encloses(box, edit->marks[i].bounds));
        if (wanted && !DIO_APPEND(*picks, dio_region_pick(i))) return;
    }
}
