#include "edit/inside.h"

#include <string.h>

enum { LEAST_GRID_PIXELS = 8, CELLS_TO_A_MAJOR_LINE = 4, MOST_DECIMALS = 6, LABEL_SIZE = 13 };

static double down_of(const DioDesk *desk) {
    return desk->plan.y_up ? -1 : 1;
}

DioVec2 dio_plan_to_pixel(const DioDesk *desk, DioVec2 at) {
    DioVec2 off = dio_scale(dio_sub(at, desk->plan.centre), desk->plan.zoom);
    return dio_along((DioVec2){off.x, off.y * down_of(desk)}, desk->pane_sizes[DIO_PANE_PLAN], 0.5);
}

DioVec2 dio_plan_from_pixel(const DioDesk *desk, DioVec2 pixel) {
    DioVec2 off = dio_along(pixel, desk->pane_sizes[DIO_PANE_PLAN], -0.5);
    return dio_along(desk->plan.centre, (DioVec2){off.x, off.y * down_of(desk)}, 1 / desk->plan.zoom);
}

DioBox dio_plan_in_view(const DioDesk *desk) {
    DioVec2 half = dio_scale(desk->pane_sizes[DIO_PANE_PLAN], 0.5 / desk->plan.zoom);
    return (DioBox){dio_sub(desk->plan.centre, half), dio_add(desk->plan.centre, half)};
}

double dio_snap(const DioDesk *desk, double value) {
    if (desk->snaps) return dio_tidy_number(round(value / desk->cell) * desk->cell) + 0.0; /* never -0 */
    double zoom = desk->editor->has_plan ? desk->plan.zoom : dio_orbit_zoom(desk);
    double parts = pow(10, dio_ceil_within(log10(zoom), 0, MOST_DECIMALS));
    return round(value * parts) / parts + 0.0;
}

DioVec2 dio_snap_point(const DioDesk *desk, DioVec2 at) {
    return (DioVec2){dio_snap(desk, at.x), dio_snap(desk, at.y)};
}

static DioColor grid_color(double line) {
    return DIO_RGBA(255, 255, 255, line == 0 ? 72 : fmod(line, CELLS_TO_A_MAJOR_LINE) == 0 ? 36 : 16);
}

static void draw_lines(const DioDesk *desk, DioDrawList *list, double spacing, bool upright) {
    DioBox view = dio_plan_in_view(desk);
    DioVec2 size = desk->pane_sizes[DIO_PANE_PLAN];
    double first = ceil((upright ? view.min.x : view.min.y) / spacing);
    int count = (int)((upright ? size.x : size.y) / (spacing * desk->plan.zoom)) + 1;
    for (int i = 0; i < count; i++) {
        double line = first + i;
        DioVec2 pixel = dio_plan_to_pixel(desk, (DioVec2){line * spacing, line * spacing});
        DioVec2 corner = upright ? (DioVec2){floor(pixel.x), 0} : (DioVec2){0, floor(pixel.y)};
        DioVec2 extent = upright ? (DioVec2){1, size.y} : (DioVec2){size.x, 1};
        dio_draw_box(list, (DioBox){corner, dio_add(corner, extent)}, grid_color(line));
    }
}

/* From afar, only every fourth line is left, and so on. */
void dio_plan_draw_grid(const DioDesk *desk, DioDrawList *list) {
    if (!desk->shows_grid) return;
    double spacing = desk->cell;
    while (spacing * desk->plan.zoom < LEAST_GRID_PIXELS) spacing *= CELLS_TO_A_MAJOR_LINE;
    draw_lines(desk, list, spacing, true);
    draw_lines(desk, list, spacing, false);
}

void dio_draw_handle(DioDrawList *list, DioVec2 pixel, DioColor color) {
    DioVec2 middle = {floor(pixel.x) + 0.5, floor(pixel.y) + 0.5};
    dio_draw_box(list, dio_box_around(middle, 4.5), DIO_RGBA(0, 0, 0, 200));
    dio_draw_box(list, dio_box_around(middle, 3.5), color);
}

void dio_draw_label(DioDrawList *list, const char *text, DioVec2 pixel, DioColor color) {
    size_t length = strlen(text);
    if (!length) return;
    DioVec2 size = {(double)dio_utf8_length(text, text + length) * dio_text_advance(LABEL_SIZE), LABEL_SIZE};
    DioVec2 corner = {round(pixel.x - size.x / 2), round(pixel.y - size.y / 2)};
    dio_draw_box(list, dio_box_grown((DioBox){corner, dio_add(corner, size)}, 2), DIO_RGBA(16, 18, 22, 190));
    dio_draw_text(list, text, length, corner, LABEL_SIZE, color);
}
