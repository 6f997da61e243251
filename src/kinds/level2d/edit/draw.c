/* The regions over the world, the selection's handles, and what a tool is about to make. */
#include "kinds/level2d/edit/edit.h"

static const double SMALLEST_OUTLINED = 8, SOLID_SIDE = 6; /* pixels */
enum { FILL = 48, STRONG_FILL = 72, SPECK_FILL = 170 };    /* of 255 */

typedef struct Pen {
    DioColor color, edge;
    uint32_t fill;
    double width;
} Pen;

static DioColor faded(DioColor color, uint32_t alpha) {
    return (color & 0xFFFFFFU) | alpha << 24;
}

static void draw_frame(DioDrawList *list, DioBox box, double width, DioColor color) {
    dio_draw_box(list, (DioBox){box.min, {box.max.x, box.min.y + width}}, color);
    dio_draw_box(list, (DioBox){{box.min.x, box.max.y - width}, box.max}, color);
    dio_draw_box(list, (DioBox){box.min, {box.min.x + width, box.max.y}}, color);
    dio_draw_box(list, (DioBox){{box.max.x - width, box.min.y}, box.max}, color);
}

/* One too small to have an inside is a speck of its edge's colour, and never less than a pixel. */
static void draw_rectangle(const DioView *view, DioTurnedBox shape, Pen pen) {
    DioVec2 size = dio_scale(dio_box_size(shape.box), view->scale.x);
    bool speck = dio_min(size.x, size.y) < SMALLEST_OUTLINED;
    DioColor fill = speck ? faded(pen.edge, SPECK_FILL) : faded(pen.color, pen.fill);
    if (speck)
        shape.box.max =
            dio_along(shape.box.min, (DioVec2){dio_max(size.x, 1), dio_max(size.y, 1)}, 1 / view->scale.x);
    if (shape.angle == 0) {
        DioBox box = dio_view_box(view, shape.box);
        dio_draw_box(view->list, box, fill);
        if (!speck) draw_frame(view->list, box, pen.width, pen.edge);
        return;
    }
    DioVec2 corners[4];
    dio_turned_corners(shape, corners);
    for (int i = 0; i < 4; i++) corners[i] = dio_view_point(view, corners[i]);
    dio_draw_shape(view->list, corners, fill);
    if (!speck) dio_draw_outline(view->list, corners, pen.width + 0.5, pen.edge);
}

/* The shade is on the side where a solid one has its slab. */
static void draw_segment(const DioView *view, DioVec2 from, DioVec2 to, Pen pen) {
    from = dio_view_point(view, from);
    to = dio_view_point(view, to);
    double length = dio_length(dio_sub(to, from));
    if (length >= SMALLEST_OUTLINED) {
        DioVec2 side = dio_scale(dio_right_of(dio_sub(to, from)), SOLID_SIDE / length);
        const DioVec2 corners[] = {from, to, dio_add(to, side), dio_add(from, side)};
        dio_draw_shape(view->list, corners, faded(pen.color, pen.fill + FILL));
    }
    dio_draw_line(view->list, from, to, pen.width + 1, pen.edge);
}

static void draw_region(const DioDesk *desk, size_t index, DioColor highlight, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioRegion *region = dio_shown_region(edit, index);
    if (region != &edit->reshaped && !dio_boxes_touch(edit->marks[index].bounds, view->seen)) return;
    DioColor color = edit->categories[edit->marks[index].category].color;
    Pen pen = highlight ? (Pen){color, highlight, STRONG_FILL, 2} : (Pen){color, color, FILL, 1};
    for (size_t i = 1; i < region->point_count; i++)
        draw_segment(view, dio_region_point(region, i - 1), dio_region_point(region, i), pen);
    if (region->shape != DIO_SHAPE_MULTILINE) {
        draw_rectangle(view, dio_region_box(desk, region), pen);
    } else if (dio_max(region->rect.width, region->rect.height) * view->scale.x < 1) {
        dio_draw_box(view->list, dio_box_around(dio_view_point(view, dio_region_point(region, 0)), 1),
                     pen.edge);
    }
}

static void draw_regions(const DioDesk *desk, const DioView *view, const DioView *shifted) {
    const DioEdit2d *edit = dio_edit2d(desk);
    for (size_t i = 0; i < edit->region_count; i++)
        if (dio_boxes_touch(edit->marks[i].bounds, view->seen) &&
            !dio_desk_is_selected(desk, dio_region_pick(i)))
            draw_region(desk, i, 0, view);
    if (!desk->tool && !desk->drag && dio_picked_region(desk, desk->hovered) &&
        !dio_desk_is_selected(desk, desk->hovered))
        draw_region(desk, (size_t)desk->hovered.index[0], DIO_HOVERED_COLOR, view);
    for (size_t i = 0; i < desk->selection.count; i++)
        if (dio_picked_region(desk, desk->selection.items[i]))
            draw_region(desk, (size_t)desk->selection.items[i].index[0], DIO_SELECTED_COLOR, shifted);
}

static DioVec2 draw_grip(const DioDesk *desk, const DioRegion *region, int32_t grip, const DioView *view) {
    DioVec2 pixel = dio_view_point(view, dio_grip_place(desk, region, grip));
    DioColor color = !desk->drag && desk->hovered_handle == grip ? DIO_HOVERED_COLOR : DIO_SELECTED_COLOR;
    if (grip >= DIO_GRIP_LINE && (grip - DIO_GRIP_LINE) % 2) {
        dio_draw_box(view->list, dio_box_around(pixel, 3), DIO_BLACK);
        dio_draw_box(view->list, dio_box_around(pixel, 2), color);
    } else {
        dio_draw_handle(view->list, pixel, color);
    }
    return pixel;
}

static void draw_grips(const DioDesk *desk, const DioRegion *region, const DioView *view) {
    for (size_t i = 0; i + 1 < 2 * region->point_count; i++)
        draw_grip(desk, region, DIO_GRIP_LINE + (int32_t)i, view);
    if (region->shape == DIO_SHAPE_MULTILINE) return;
    int32_t top = desk->plan.y_up ? DIO_GRIP_MOST_Y : DIO_GRIP_LEAST_Y;
    dio_draw_line(view->list, dio_view_point(view, dio_grip_place(desk, region, top)),
                  draw_grip(desk, region, DIO_GRIP_TURN, view), 1, DIO_SELECTED_COLOR);
    bool roomy = dio_min(region->rect.width, region->rect.height) * view->scale.x >= 4 * DIO_GRAB_PIXELS;
    for (int32_t x = 0; x < 3; x++)
        for (int32_t y = 0; y < 3; y++)
            if ((x && y) || ((x || y) && roomy))
                draw_grip(desk, region, x * DIO_GRIP_LEAST_X | y * DIO_GRIP_LEAST_Y, view);
}

static void draw_patrol(const DioRegion *region, const DioView *view) {
    DioRect patrol;
    if (dio_node_rect(dio_node_find(region->node, "patrolRect"), &patrol))
        draw_frame(view->list, dio_view_box(view, dio_box_of(patrol)), 1, DIO_SELECTED_COLOR);
}

static void draw_tool(const DioDesk *desk, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioOfferedCategory *category = &edit->categories[edit->category];
    Pen pen = {category->color, DIO_TOOL_COLOR, STRONG_FILL, 2};
    DioVec2 next = dio_snap_point(desk, desk->pointer.at);
    if (desk->tool == DIO_REGION_TOOL_RECTANGLE)
        draw_rectangle(view, (DioTurnedBox){dio_edit2d_tool_box(desk)}, pen);
    for (size_t i = 0; desk->tool == DIO_REGION_TOOL_LINE && i <= edit->clicks.count; i++) {
        DioVec2 point = i < edit->clicks.count ? edit->clicks.items[i] : next;
        if (i) draw_segment(view, edit->clicks.items[i - 1], point, pen);
        dio_draw_handle(view->list, dio_view_point(view, point), DIO_TOOL_COLOR);
    }
    dio_draw_label(view->list, category->name,
                   dio_add(desk->pointer.pixel, (DioVec2){0, 6 * DIO_GRAB_PIXELS}), category->color);
}

void dio_edit2d_draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    const DioEdit2d *edit = dio_edit2d(desk);
    double zoom = desk->plan.zoom;
    DioView view = {list,
                    dio_plan_to_pixel(desk, (DioVec2){0}),
                    {zoom, desk->plan.y_up ? -zoom : zoom},
                    dio_plan_in_view(desk),
                    .whole = true};
    DioView shifted = dio_view_shifted(&view, edit->shift);
    (void)pane;
    dio_edit2d_draw_world(desk, &view);
    list->plane = DIO_PLANE_GUIDES;
    dio_plan_draw_grid(desk, list);
    if (!edit->scene) return;
    draw_regions(desk, &view, &shifted);
    dio_edit2d_draw_labels(desk, &view);
    const DioRegion *lone = dio_lone_region(desk);
    if (desk->tool) {
        draw_tool(desk, &view);
    } else if (lone) {
        draw_patrol(lone, &view);
        draw_grips(desk, dio_shown_region(edit, lone->index), &shifted);
    }
}
