#include "render/gl/atlas.h"

#include <stdlib.h>

enum { PAGE_SIDE = 2048, LARGEST_SHARED = PAGE_SIDE / 2, FIRST_CAPACITY = 256, SPARE_MIB = 256 };

static DioAtlasSlot *slot_for(const DioAtlas *atlas, uint64_t key) {
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        DioAtlasSlot *slot = &atlas->slots[at & (atlas->capacity - 1)];
        if (!slot->used || slot->key == key) return slot;
    }
}

/* The key's slot, which is unused if it is new. NULL when out of memory. */
static DioAtlasSlot *find(DioAtlas *atlas, uint64_t key) {
    if (2 * atlas->slot_count >= atlas->capacity) {
        DioAtlas grown = {.capacity = atlas->capacity ? 2 * atlas->capacity : FIRST_CAPACITY};
        grown.slots = calloc(grown.capacity, sizeof *grown.slots);
        atlas->failed |= !grown.slots;
        if (!grown.slots) return NULL;
        for (size_t i = 0; i < atlas->capacity; i++)
            if (atlas->slots[i].used) *slot_for(&grown, atlas->slots[i].key) = atlas->slots[i];
        free(atlas->slots);
        atlas->slots = grown.slots;
        atlas->capacity = grown.capacity;
    }
    return slot_for(atlas, key);
}

static GLuint add_texture(DioAtlas *atlas, int32_t width, int32_t height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    atlas->failed |= !DIO_APPEND(atlas->textures, texture);
    atlas->bytes += (size_t)width * (size_t)height * 4;
    return texture;
}

static void find_room(DioAtlas *atlas, DioAtlasSlot *slot) {
    if (slot->width > LARGEST_SHARED || slot->height > LARGEST_SHARED) {
        slot->texture = add_texture(atlas, slot->width, slot->height);
        return;
    }
    if (atlas->shelf_x + slot->width > PAGE_SIDE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (!atlas->page || atlas->shelf_y + slot->height > PAGE_SIDE) {
        atlas->page = add_texture(atlas, PAGE_SIDE, PAGE_SIDE);
        atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
    }
    slot->texture = atlas->page;
    slot->x = atlas->shelf_x;
    slot->y = atlas->shelf_y;
    atlas->shelf_x += slot->width;
    atlas->shelf_height = dio_max_int(atlas->shelf_height, slot->height);
}

/* Fills the slot from rows of RGBA, or of ink alone. */
static void upload(DioAtlas *atlas, DioAtlasSlot *slot, const uint8_t *rows, ptrdiff_t stride, bool ink) {
    slot->used = true;
    atlas->slot_count++;
    if (slot->width == 0 || slot->height == 0) return;
    uint8_t *texels = malloc((size_t)slot->width * (size_t)slot->height * 4);
    atlas->failed |= !texels;
    if (!texels) return;
    uint8_t *to = texels;
    for (int32_t y = 0; y < slot->height; y++)
        for (const uint8_t *from = rows + y * stride, *end = from + slot->width * (ink ? 1 : 4); from < end;
             from += ink ? 1 : 4)
            for (int channel = 0; channel < 4; channel++)
                *to++ = ink            ? *from
                        : channel == 3 ? from[3]
                                       : (uint8_t)((from[channel] * from[3] + 127) / 255);
    find_room(atlas, slot);
    glBindTexture(GL_TEXTURE_2D, slot->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, slot->x, slot->y, slot->width, slot->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels);
    free(texels);
}

/* A picture's key is odd and a glyph's is even. */
DioAtlasSlot dio_atlas_bitmap(DioAtlas *atlas, const DioBitmap *bitmap) {
    DioAtlasSlot *slot = find(atlas, bitmap->id | 1);
    if (!slot || slot->used) return slot ? *slot : (DioAtlasSlot){0};
    *slot = (DioAtlasSlot){bitmap->id | 1, .width = (int32_t)bitmap->image.width,
                           .height = (int32_t)bitmap->image.height};
    upload(atlas, slot, bitmap->image.pixels, (ptrdiff_t)bitmap->image.stride, false);
    return *slot;
}

DioAtlasSlot dio_atlas_glyph(DioAtlas *atlas, uint32_t character, int32_t size) {
    uint64_t key = (uint64_t)size << 32 | character << 1;
    DioAtlasSlot *slot = find(atlas, key);
    if (!slot || slot->used) return slot ? *slot : (DioAtlasSlot){0};
    if (!atlas->font_sought) atlas->font = dio_font_open(true);
    atlas->font_sought = true;
    /* The em is smaller than the line, which also holds accents and descenders. */
    DioGlyph glyph =
        atlas->font ? dio_font_glyph(atlas->font, character, (size * 86 + 50) / 100) : (DioGlyph){0};
    *slot = (DioAtlasSlot){key, .width = glyph.width, .height = glyph.height, .left = glyph.left,
                           .top = size * 4 / 5 - glyph.top};
    upload(atlas, slot, glyph.ink, glyph.stride, true);
    return *slot;
}

void dio_atlas_tidy(DioAtlas *atlas) {
    if (!atlas->budget && atlas->bytes) atlas->budget = atlas->bytes + ((size_t)SPARE_MIB << 20);
    if (atlas->failed || atlas->bytes > atlas->budget) dio_atlas_release(atlas);
}

void dio_atlas_release(DioAtlas *atlas) {
    if (atlas->textures.count) glDeleteTextures((GLsizei)atlas->textures.count, atlas->textures.items);
    free(atlas->textures.items);
    free(atlas->slots);
    dio_font_close(atlas->font);
    *atlas = (DioAtlas){0};
}
