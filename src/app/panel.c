#include "app/panel.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 40, LINES_IN_A_WINDOW = 45, SMALLEST_TEXT = 12 };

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

/* With no pixels yet, it only measures, margins included. */
static void lay_out(DioFont *font, const char *text, int32_t size, int32_t width, DioImage *image) {
    int32_t cell = (size * 6 + 5) / 10;
    int32_t line_height = (size * 12 + 5) / 10;
    int32_t columns = dio_max_int(width / cell - 2, 1);
    int32_t column = 0;
    int32_t line = 0;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = dio_utf8_next(&text, end);
        if (character == '\n' || column == columns) {
            column = 0;
            line++;
        }
        if (line == MOST_LINES) break;
        if (character == '\n') continue;
        column++;
        if (image->pixels) {
            draw_glyph(dio_font_glyph(font, character, size), image, column * cell,
                       (line + 1) * line_height + line_height / 4);
        } else {
            image->width = (uint32_t)dio_max_int((int32_t)image->width, (column + 2) * cell);
            image->height = (uint32_t)((line + 2) * line_height);
        }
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

bool dio_panel_prepare(DioPanel *panel, DioFont *font, int32_t width, int32_t height, DioBox *place) {
    int32_t size = dio_max_int(height / LINES_IN_A_WINDOW, SMALLEST_TEXT);
    if (!font || !panel->text.length) return false;
    if (!panel->picture.image.pixels || panel->made_for[0] != width || panel->made_for[1] != height) {
        drop_picture(panel);
        DioImage image = {0};
        lay_out(font, panel->text.bytes, size, width - 2 * size, &image);
        image.stride = (size_t)image.width * 4;
        image.pixels = image.width ? malloc(image.stride * image.height) : NULL;
        if (!image.pixels) return false;
        for (size_t i = 0; i < image.stride * image.height; i++)
            image.pixels[i] = (uint8_t)(panel->ground >> 8 * (i % 4));
        lay_out(font, panel->text.bytes, size, width - 2 * size, &image);
        panel->picture = dio_bitmap_of(image);
        panel->made_for[0] = width;
        panel->made_for[1] = height;
    }
    DioVec2 extent = {panel->picture.image.width, panel->picture.image.height};
    DioVec2 corner = {size, panel->at_top ? size : height - size - extent.y};
    *place = (DioBox){corner, dio_add(corner, extent)};
    return true;
}
