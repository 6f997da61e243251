/* Moving, resizing and turning regions, and dragging the points of lines. */
#include "kinds/level2d/edit/edit.h"

static const double SNAPPED_TURN = 15, WHEEL_TURN = 10, FINE_TURN = 1; /* degrees */

/* How far a value goes when it is dragged by so much: onto the grid, or nowhere if the pointer has hardly
 * moved on its axis, so that sliding one way leaves the other number alone. */
static double snapped_step(const DioDesk *desk, double value, double by) {
    return dio_snap(desk, by) == 0 ? 0 : dio_snap(desk, value + by) - value;
}

static DioVec2 snapped_shift(const DioDesk *desk, DioVec2 anchor, DioVec2 by) {
    return (DioVec2){snapped_step(desk, anchor.x, by.x), snapped_step(desk, anchor.y, by.y)};
}

/* Moves one end of a stretch, which is never turned inside out. */
static void stretch(const DioDesk *desk, double *low, double *high, bool at_low, double by) {
    double least = dio_min(desk->snaps ? desk->cell : desk->cell / 16, *high - *low);
    if (at_low) *low = dio_min(*low + snapped_step(desk, *low, by), *high - least);
    if (!at_low) *high = dio_max(*high + snapped_step(desk, *high, by), *low + least);
}

/* The edges of a turned rectangle meet no grid, so it is measured from the corner that stays. */
static DioRect resized(const DioDesk *desk, const DioRegion *region, int32_t grip, DioVec2 by) {
    DioTurnedBox shape = dio_region_box(desk, region);
    DioBox before = shape.box;
    if (shape.angle != 0)
        before = dio_box_moved(before, (DioVec2){-(grip & DIO_GRIP_LEAST_X ? before.max.x : before.min.x),
                                                 -(grip & DIO_GRIP_LEAST_Y ? before.max.y : before.min.y)});
    DioBox box = before;
    by = dio_turned(by, -shape.angle);
    if (grip & (DIO_GRIP_LEAST_X | DIO_GRIP_MOST_X))
        stretch(desk, &box.min.x, &box.max.x, grip & DIO_GRIP_LEAST_X, by.x);
    if (grip & (DIO_GRIP_LEAST_Y | DIO_GRIP_MOST_Y))
        stretch(desk, &box.min.y, &box.max.y, grip & DIO_GRIP_LEAST_Y, by.y);
    DioVec2 centre = dio_add(dio_box_centre(shape.box),
                             dio_turned(dio_sub(dio_box_centre(box), dio_box_centre(before)), shape.angle));
    DioVec2 size = dio_box_size(box);
    return (DioRect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

static double angle_towards(const DioDesk *desk, const DioRegion *region, DioVec2 at) {
    DioVec2 way = dio_sub(at, dio_box_centre(dio_box_of(region->rect)));
    double step = desk->snaps ? SNAPPED_TURN : FINE_TURN;
    return dio_radians(round(dio_degrees(atan2(-way.x, desk->plan.y_up ? way.y : -way.y)) / step) * step);
}

/* A middle becomes a new point. The two ends of a closed line stay together. */
static void bend(DioDesk *desk, const DioRegion *region, int32_t grip, DioVec2 by) {
    DioEdit2d *edit = dio_edit2d(desk);
    size_t added = (size_t)(grip - DIO_GRIP_LINE) % 2;
    size_t index = (size_t)(grip - DIO_GRIP_LINE) / 2 + added;
    size_t count = region->point_count + added;
    if (index >= region->point_count || !DIO_RESERVE(edit->points, 2 * count)) return;
    DioVec2 at = dio_grip_place(desk, region, grip);
    at = added ? dio_snap_point(desk, dio_add(at, by)) : dio_add(at, snapped_shift(desk, at, by));
    bool closed = count > 2 && dio_length(dio_sub(dio_region_point(region, 0),
                                                  dio_region_point(region, region->point_count - 1))) == 0;
    bool both_ends = closed && (index == 0 || index == count - 1);
    for (size_t i = 0; i < count; i++) {
        bool held = i == index || (both_ends && (i == 0 || i == count - 1));
        DioVec2 point = held ? at : dio_region_point(region, i > index ? i - added : i);
        edit->points.items[2 * i] = point.x;
        edit->points.items[2 * i + 1] = point.y;
    }
    edit->reshaped.points = edit->points.items;
    edit->reshaped.point_count = count;
}

void dio_edit2d_preview(DioDesk *desk, const DioDrag *drag) {
    DioEdit2d *edit = dio_edit2d(desk);
    const DioRegion *region = drag ? dio_picked_region(desk, drag->pick) : NULL;
    edit->shift = (DioVec2){0};
    edit->reshaped = region && drag->handle ? *region : (DioRegion){0};
    if (!region) return;
    DioVec2 by = dio_sub(drag->to.at, drag->from.at);
    if (!drag->handle) {
        bool upright = dio_region_shape(region) == DIO_UPRIGHT;
        edit->shift = snapped_shift(desk, upright ? dio_box_of(region->rect).min : (DioVec2){0}, by);
    } else if (drag->handle >= DIO_GRIP_LINE) {
        bend(desk, region, drag->handle, by);
    } else if (drag->handle == DIO_GRIP_TURN) {
        edit->reshaped.angle = angle_towards(desk, region, drag->to.at);
    } else {
        edit->reshaped.rect = resized(desk, region, drag->handle, by);
    }
}

/* Gives the step's label. */
static const char *note_drop(DioDesk *desk, const DioRegion *region, int32_t grip) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioRegion *shown = &edit->reshaped;
    if (!grip) {
        for (size_t i = 0; i < desk->selection.count; i++) {
            const DioRegion *moved = dio_picked_region(desk, desk->selection.items[i]);
            if (moved) dio_region_note_move(desk->document, moved, edit->shift);
        }
        return "Move";
    }
    if (region->shape != DIO_SHAPE_MULTILINE) {
        dio_region_note_rectangle(desk->document, region, shown->rect, shown->angle);
        return grip == DIO_GRIP_TURN ? "Rotate" : "Resize";
    }
    if (shown->point_count > region->point_count) {
        size_t index = (size_t)(grip - DIO_GRIP_LINE + 1) / 2;
        dio_region_note_new_point(desk->document, region, index, dio_region_point(shown, index));
        return "Add point";
    }
    for (size_t i = 0; i < shown->point_count; i++)
        dio_region_note_point(desk->document, region, i, dio_region_point(shown, i));
    return "Move point";
}

void dio_edit2d_drop(DioDesk *desk, const DioDrag *drag) {
    const DioRegion *region = dio_picked_region(desk, drag->pick);
    if (!region) return;
    dio_edit2d_preview(desk, drag);
    const char *label = note_drop(desk, region, drag->handle);
    dio_edit2d_preview(desk, NULL);
    dio_desk_commit(desk, label);
}

/* Each rectangle turns about its own centre. */
bool dio_edit2d_wheel(DioDesk *desk, const DioPointer *pointer, double notches) {
    DioEdit2d *edit = dio_edit2d(desk);
    if (desk->drag) return false;
    double steps = trunc(edit->notches + notches);
    double turn = dio_radians(steps * (pointer->modifiers & DIO_CONTROL ? FINE_TURN : WHEEL_TURN));
    bool any = false;
    for (size_t i = 0; i < desk->selection.count; i++) {
        const DioRegion *region = dio_picked_region(desk, desk->selection.items[i]);
        if (!region || region->shape == DIO_SHAPE_MULTILINE) continue;
        if (steps != 0) dio_region_note_rectangle(desk->document, region, region->rect, region->angle + turn);
        any = true;
    }
    edit->notches = any ? edit->notches + notches - steps : 0;
    if (any && steps != 0) dio_desk_commit(desk, "Rotate");
    return any;
}
