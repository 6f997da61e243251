/* Pictures and glyphs in OpenGL's hands. Small ones share pages, so that most frames are a few batches. */
#ifndef DIO_RENDER_GL_ATLAS_H
#define DIO_RENDER_GL_ATLAS_H

#include "render/font.h"
#include "world/draw_list.h"

#include <epoxy/gl.h>

typedef struct DioAtlasSlot {
    uint64_t key;
    bool used;
    GLuint texture; /* 0 for an empty glyph */
    int32_t x, y, width, height;
    int32_t left, top; /* of a glyph, within its cell */
} DioAtlasSlot;

/* Empty when zeroed. Every call needs the context that made its textures. */
typedef struct DioAtlas {
    DioAtlasSlot *slots; /* hashed */
    size_t slot_count, capacity;
    size_t bytes, budget; /* the budget is what the first frame took, and some more */
    DIO_LIST(GLuint) textures;
    GLuint page; /* the one being filled, a shelf at a time */
    int32_t shelf_x, shelf_y, shelf_height;
    DioFont *font;
    bool font_sought, failed;
} DioAtlas;

/* Both may change which texture is bound. Alpha is multiplied in. */
DioAtlasSlot dio_atlas_bitmap(DioAtlas *atlas, const DioBitmap *bitmap);
DioAtlasSlot dio_atlas_glyph(DioAtlas *atlas, uint32_t character, int32_t size);
/* Between frames. Reloading leaves old pictures behind, so past a budget it starts afresh. */
void dio_atlas_tidy(DioAtlas *atlas);
void dio_atlas_release(DioAtlas *atlas);

#endif
