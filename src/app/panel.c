#include "app/panel.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 40, LINES_IN_A_WINDOW = 45, SMALLEST_TEXT = 12, LONGEST_PROSE = 60 };

static void draw_glyph(DioGlyph glyph, const DioImage *image, int32_t left, int32_t baseline) {
    for (int32_t row = 0; row < glyph.height; row++)
        for (int32_t column = 0; column < glyph.width; column++) {
            uint32_t x = (uint32_t)(left + glyph.left + column);
            uint32_t y = (uint32_t)(baseline - glyph.top + row);
            if (x >= image->width || y >= image->height) continue;
            uint8_t *pixel = image->pixels + y * image->stride + 4 * (size_t)x;
            int ink = glyph.ink[row * glyph.stride + column];
            for (int channel = 0; channel < 4; channel++)
                pixel[channel] = (uint8_t)(pixel[channel] + (255 - pixel[channel]) * ink / 255);
        }
}

typedef struct Line {
    const char *end, *next;
    int32_t length; /* in characters */
} Line;

typedef struct Layout {
    int32_t size, columns;
    bool is_prose;
} Layout;

static Line line_from(const char *text, const char *end, Layout layout) {
    Line line = {text, text, 0};
    Line to_last_space = line;
    while (line.end < end && *line.end != '\n') {
        if (layout.is_prose && *line.end == ' ') to_last_space = (Line){line.end, line.end + 1, line.length};
        if (line.length == layout.columns) return to_last_space.length ? to_last_space : line;
        dio_utf8_next(&line.next, end);
        line.end = line.next;
        line.length++;
    }
    line.next += line.end < end;
    return line;
}

/* With no pixels yet, it only measures, margins included. */
static void lay_out(DioFont *font, const DioText *text, Layout layout, DioImage *image) {
    int32_t cell = (layout.size * 6 + 5) / 10;
    int32_t line_height = (layout.size * (layout.is_prose ? 14 : 12) + 5) / 10;
    int32_t margin = layout.is_prose ? 3 * cell / 2 : cell;
    int32_t rim = layout.size * (layout.is_prose ? 4 : 6) / 10;
    const char *at = text->bytes;
    const char *end = at + text->length;
    for (int32_t row = 0; at < end && row < MOST_LINES; row++) {
        Line line = line_from(at, end, layout);
        int32_t left = layout.is_prose ? ((int32_t)image->width - line.length * cell) / 2 : margin;
        int32_t baseline = rim + row * line_height + line_height / 2 + layout.size * 36 / 100;
        for (; image->pixels && at < line.end; left += cell) {
            uint32_t character = dio_utf8_next(&at, end);
            if (character > ' ')
                draw_glyph(dio_font_glyph(font, character, layout.size), image, left, baseline);
        }
        if (!image->pixels && line.length) {
            image->width = (uint32_t)dio_max_int((int32_t)image->width, line.length * cell + 2 * margin);
            image->height = (uint32_t)((row + 1) * line_height + 2 * rim);
        }
        at = line.next;
    }
}

static void paint_ground(const DioImage *image, DioColor ground, double corner_radius) {
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) {
            uint8_t *pixel = image->pixels + y * image->stride + 4 * (size_t)x;
            for (int channel = 0; channel < 4; channel++) pixel[channel] = (uint8_t)(ground >> 8 * channel);
            double across = corner_radius - dio_min(x + 0.5, image->width - x - 0.5);
            double down = corner_radius - dio_min(y + 0.5, image->height - y - 0.5);
            if (across > 0 && down > 0)
                pixel[3] = (uint8_t)(pixel[3] * dio_clamp(corner_radius + 0.5 - hypot(across, down), 0, 1));
        }
}

static void drop_picture(DioPanel *panel) {
    free(panel->picture.image.pixels);
    panel->picture = (DioBitmap){0};
}

void dio_panel_clear(DioPanel *panel) {
    drop_picture(panel);
    dio_text_release(&panel->text);
}

void dio_panel_show(DioPanel *panel, const char *text) {
    if (strcmp(dio_text_string(&panel->text), text) == 0) return;
    dio_panel_clear(panel);
    dio_text_add(&panel->text, text, strlen(text));
}

static bool make_picture(DioPanel *panel, DioFont *font, int32_t usual_size, int32_t width) {
    Layout layout = {usual_size * (100 + panel->enlargement) / 100, 0, panel->anchor >= DIO_ANCHOR_BOTTOM};
    layout.columns =
        dio_max_int((width - 2 * usual_size) / ((layout.size * 6 + 5) / 10) - 2 - layout.is_prose, 1);
    if (layout.is_prose) layout.columns = dio_min_int(layout.columns, LONGEST_PROSE);
    DioImage image = {0};
    lay_out(font, &panel->text, layout, &image);
    image.stride = (size_t)image.width * 4;
    image.pixels = image.width ? malloc(image.stride * image.height) : NULL;
    if (!image.pixels) return false;
    paint_ground(&image, panel->ground, layout.size * 0.4);
    lay_out(font, &panel->text, layout, &image);
    panel->picture = dio_bitmap_of(image);
    return true;
}

bool dio_panel_prepare(DioPanel *panel, DioFont *font, DioPanelRoom *room, DioBox *place) {
    int32_t size = dio_max_int(room->height / LINES_IN_A_WINDOW, SMALLEST_TEXT);
    if (!font || !panel->text.length) return false;
    if (!panel->picture.image.pixels || panel->made_for[0] != room->width ||
        panel->made_for[1] != room->height) {
        drop_picture(panel);
        if (!make_picture(panel, font, size, room->width)) return false;
        panel->made_for[0] = room->width;
        panel->made_for[1] = room->height;
    }
    int32_t width = (int32_t)panel->picture.image.width;
    int32_t height = (int32_t)panel->picture.image.height;
    int32_t x = panel->anchor >= DIO_ANCHOR_BOTTOM      ? (room->width - width) / 2
                : panel->anchor == DIO_ANCHOR_TOP_RIGHT ? room->width - size - width
                                                        : size;
    int32_t y = (room->height - height) * 2 / 5;
    if (panel->anchor == DIO_ANCHOR_BOTTOM_LEFT || panel->anchor == DIO_ANCHOR_BOTTOM) {
        room->bottom += size + height;
        y = room->height - room->bottom;
    } else if (panel->anchor != DIO_ANCHOR_MIDDLE) {
        int32_t under_scores = panel->anchor == DIO_ANCHOR_TOP ? room->height / 10 : 0;
        y = dio_max_int(room->top, under_scores) + size;
        room->top = y + height;
    }
    *place = (DioBox){{x, y}, {x + width, y + height}};
    return true;
}
