#include "kinds/animator/page.h"

#include <string.h>

DioPage dio_page_of(const DioWorld *world, DioVec2 size, DioDrawList *list) {
    const DioPreview *preview = world->state;
    DioVec2 whole = {DIO_PAGE_WIDTH, DIO_PAGE_HEIGHT};
    double scale = dio_min(size.x / whole.x, size.y / whole.y);
    return (DioPage){list,
                     dio_scale(dio_along(size, whole, -scale), 0.5),
                     scale,
                     world,
                     preview,
                     dio_preview_state(preview),
                     dio_preview_status(preview)};
}

DioColor dio_color_between(DioColor from, DioColor to, double share) {
    DioColor color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= (DioColor)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift;
    return color;
}

static DioVec2 to_frame(const DioPage *page, DioVec2 point) {
    return dio_along(page->origin, point, page->scale);
}

DioBox dio_page_to_frame(const DioPage *page, DioBox box) {
    return (DioBox){to_frame(page, box.min), to_frame(page, box.max)};
}

/* A rounded corner is a row of pixels at a time, with the pixel at each end of the row partly covered. */
void dio_page_box(const DioPage *page, DioBox box, double radius, DioColor color) {
    box = dio_page_to_frame(page, box);
    box = (DioBox){{round(box.min.x), round(box.min.y)}, {round(box.max.x), round(box.max.y)}};
    int rows =
        (int)dio_min(round(radius * page->scale), dio_min(box.max.x - box.min.x, box.max.y - box.min.y) / 2);
    if (rows < 0) return;
    dio_draw_box(page->list, (DioBox){{box.min.x, box.min.y + rows}, {box.max.x, box.max.y - rows}}, color);
    for (int i = 0; i < 2 * rows; i++) {
        int row = i / 2;
        double inset = rows - sqrt(rows * rows - (rows - row - 0.5) * (rows - row - 0.5));
        double y = i % 2 ? box.max.y - row - 1 : box.min.y + row;
        DioColor rim = dio_color_between(color & 0xFFFFFF, color, ceil(inset) - inset);
        dio_draw_box(page->list, (DioBox){{box.min.x + floor(inset), y}, {box.max.x - floor(inset), y + 1}},
                     rim);
        dio_draw_box(page->list, (DioBox){{box.min.x + ceil(inset), y}, {box.max.x - ceil(inset), y + 1}},
                     color);
    }
}

/* Strokes of rising width and falling strength soften the edge. */
void dio_page_line(const DioPage *page, DioVec2 from, DioVec2 to, double width, DioColor color) {
    static const double strengths[] = {1, 0.5, 0.34, 0.25};
    for (size_t i = 0; i < DIO_COUNT(strengths); i++)
        dio_draw_line(page->list, to_frame(page, from), to_frame(page, to),
                      dio_max(width * page->scale, 1) + ((double)i - 1.5) / 2,
                      dio_color_between(color & 0xFFFFFF, color, strengths[i]));
}

void dio_page_pointer(const DioPage *page, DioVec2 base, DioVec2 tip, double width, DioColor color) {
    DioVec2 way = dio_sub(tip, base);
    if (!(dio_length(way) > 0)) return;
    DioVec2 side = dio_scale(dio_right_of(way), width / 2 / dio_length(way));
    const DioVec2 corners[] = {tip, dio_add(base, side), dio_sub(base, side)};
    DioVec2 shape[4];
    for (int i = 0; i < 4; i++) shape[i] = to_frame(page, corners[i % 3]);
    dio_draw_shape(page->list, shape, color);
    for (int i = 0; i < 3; i++) dio_page_line(page, corners[i], corners[(i + 1) % 3], 1, color);
}

void dio_page_text(const DioPage *page, DioBox box, DioLettering lettering, const char *format, ...) {
    char text[1024]; /* more than the page has room for */
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    box = dio_page_to_frame(page, box);
    int32_t size = dio_max_int((int32_t)lround(lettering.size * page->scale), 2);
    while (size > 2 && dio_text_advance(size) > dio_text_advance(lettering.size) * page->scale + 0.01) size--;
    double advance = dio_text_advance(size);
    const char *end = text + strlen(text);
    double room = dio_max(floor((box.max.x - box.min.x) / advance + 0.01), 0);
    double length = (double)dio_utf8_length(text, end);
    const char *cut = length > room ? text : end;
    for (int kept = 1; kept < room && cut < end; kept++) dio_utf8_next(&cut, end);
    double slack = box.max.x - box.min.x - dio_min(length, room) * advance;
    DioVec2 corner = {round(box.min.x + slack * lettering.alignment / 2),
                      round((box.min.y + box.max.y - size) / 2)};
    dio_draw_text(page->list, text, (size_t)(cut - text), corner, size, lettering.color);
    if (cut < end && room > 0)
        dio_draw_text(page->list, "\u2026", strlen("\u2026"),
                      (DioVec2){corner.x + (room - 1) * advance, corner.y}, size, lettering.color);
}

DioBox dio_page_panel(const DioPage *page, DioBox box, const char *title) {
    DioBox strip = {{box.min.x + 14, box.min.y + 8}, {box.max.x - 14, box.min.y + 28}};
    dio_page_box(page, box, 8, DIO_PAGE_PANEL);
    dio_page_text(page, strip, (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_QUIET}, "%s", title);
    strip.min.x += (double)(strlen(title) + 2) * dio_text_advance(DIO_LABEL_SIZE);
    return strip;
}

DioVec2 dio_draw_fitted(DioDrawList *list, const DioFrameShare *shares, size_t count, DioBox bounds,
                        DioBox box) {
    DioVec2 size = dio_sub(bounds.max, bounds.min);
    double scale = dio_min((box.max.x - box.min.x) / size.x, (box.max.y - box.min.y) / size.y);
    if (scale + 1e-4 >= 1) scale = floor(scale + 1e-4);
    DioVec2 corner = dio_along(dio_box_centre(box), size, -scale / 2);
    DioVec2 pivot = dio_along((DioVec2){floor(corner.x + 0.25), floor(corner.y + 0.25)}, bounds.min, -scale);
    if (count == 0 || !(scale > 0)) return pivot;
    DioBox canvas = dio_canvas_of(shares[0].frame);
    dio_draw_mix(
        list, shares, count,
        dio_place_of((DioBox){dio_along(pivot, canvas.min, scale), dio_along(pivot, canvas.max, scale)}),
        DIO_WHITE);
    return pivot;
}
