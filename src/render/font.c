#include "render/font.h"

#include "base/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H

struct DioFont {
    FT_Library library;
    FT_Face face;
    int32_t size;
};

DioFont *dio_font_open(bool bold) {
    static const char *const paths[][2] = {
        {"/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
         "/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf"},
        {"/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
         "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono-Bold.ttf"},
        {"/usr/share/fonts/TTF/DejaVuSansMono.ttf", "/usr/share/fonts/TTF/DejaVuSansMono-Bold.ttf"},
        {"/usr/share/fonts/dejavu/DejaVuSansMono.ttf", "/usr/share/fonts/dejavu/DejaVuSansMono-Bold.ttf"},
        {"/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf",
         "/usr/share/fonts/truetype/liberation/LiberationMono-Bold.ttf"},
        {"/System/Library/Fonts/Menlo.ttc", "/System/Library/Fonts/Menlo.ttc"},
    };
    DioFont *font = calloc(1, sizeof *font);
    if (font && FT_Init_FreeType(&font->library) == 0)
        for (size_t i = 0; i < DIO_COUNT(paths); i++)
            if (FT_New_Face(font->library, paths[i][bold], 0, &font->face) == 0) return font;
    dio_font_close(font);
    return NULL;
}

void dio_font_close(DioFont *font) {
    if (font && font->library) FT_Done_FreeType(font->library);
    free(font);
}

DioGlyph dio_font_glyph(DioFont *font, uint32_t character, int32_t size) {
    if (font->size != size && FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size) == 0) font->size = size;
    if (font->size != size || FT_Load_Char(font->face, character, FT_LOAD_RENDER) != 0) return (DioGlyph){0};
    FT_GlyphSlot slot = font->face->glyph;
    return (DioGlyph){slot->bitmap.buffer, (int32_t)slot->bitmap.width, (int32_t)slot->bitmap.rows,
                      slot->bitmap.pitch,  slot->bitmap_left,           slot->bitmap_top};
}
