#include "app/font.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "base/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H

enum { MOST_LINES = 40 };

struct DioFont {
    FT_Library library;
    FT_Face face;
};

DioFont *dio_font_open(void) {
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
        "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
        "/usr/share/fonts/TTF/DejaVuSansMono.ttf",
        "/usr/share/fonts/dejavu/DejaVuSansMono.ttf",
        "/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf",
        "/System/Library/Fonts/Menlo.ttc",
    };
    DioFont *font = calloc(1, sizeof *font);
    if (font && FT_Init_FreeType(&font->library) == 0)
        for (size_t i = 0; i < DIO_COUNT(paths); i++)
            if (FT_New_Face(font->library, paths[i], 0, &font->face) == 0) return font;
    dio_font_close(font);
    return NULL;
}

void dio_font_close(DioFont *font) {
    if (font && font->library) FT_Done_FreeType(font->library);
    free(font);
}

static void draw_glyph(FT_Face face, uint32_t character, SDL_Surface *surface, int left, int baseline) {
    if (FT_Load_Char(face, character, FT_LOAD_RENDER) != 0) return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    for (int row = 0; row < (int)bitmap->rows; row++)
        for (int column = 0; column < (int)bitmap->width; column++) {
            int x = left + face->glyph->bitmap_left + column;
            int y = baseline - face->glyph->bitmap_top + row;
            if (x < 0 || y < 0 || x >= surface->w || y >= surface->h) continue;
            uint8_t *pixel = (uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch + (ptrdiff_t)4 * x;
            int ink = bitmap->buffer[row * bitmap->pitch + column];
            for (int channel = 0; channel < 4; channel++)
                pixel[channel] = (uint8_t)(pixel[channel] + (255 - pixel[channel]) * ink / 255);
        }
}

/* Returns the size with its margins. With no surface, it only measures. */
static SDL_Point lay_out(FT_Face face, const char *text, int width, SDL_Surface *surface) {
    int cell = dio_max_int((int)(face->size->metrics.max_advance >> 6), 1);
    int line_height = (int)(face->size->metrics.height >> 6);
    int columns = dio_max_int(width / cell - 2, 1);
    SDL_Point at = {0};
    SDL_Point size = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = dio_utf8_next(&text, end);
        if (character == '\n' || at.x == columns) at = (SDL_Point){0, at.y + 1};
        if (at.y == MOST_LINES) break;
        if (character == '\n') continue;
        if (surface)
            draw_glyph(face, character, surface, (at.x + 1) * cell,
                       (at.y + 1) * line_height + line_height / 4);
        size = (SDL_Point){dio_max_int(size.x, ++at.x), at.y + 1};
    }
    return (SDL_Point){(size.x + 2) * cell, (size.y + 1) * line_height};
}

SDL_Surface *dio_font_panel(DioFont *font, const char *text, int size, int width, uint32_t ground) {
    if (!font || FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size) != 0) return NULL;
    SDL_Point extent = lay_out(font->face, text, width, NULL);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, extent.x, extent.y, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface) return NULL;
    SDL_FillRect(surface, NULL, ground);
    lay_out(font->face, text, width, surface);
    return surface;
}
