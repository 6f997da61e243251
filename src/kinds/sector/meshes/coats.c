/* Textures as materials. */
#include "kinds/sector/meshes/maker.h"

#include <stdlib.h>

enum { GLOW_STEPS = 32 };

typedef struct DioMeshPicture {
    const DioTexture *texture;
    const char *name;
    const DioBitmap *bitmap; /* made when it is first used */
} Picture;

static int32_t picture_of(DioMeshMaker *maker, const DioTexture *texture, const char *name) {
    int32_t number = maker->arena->failed
                         ? DIO_NONE
                         : dio_keys_add(&maker->texels, &texture->texels, sizeof texture->texels);
    maker->arena->failed = number == DIO_NONE || ((size_t)number == maker->pictures.count &&
                                                  !DIO_APPEND(maker->pictures, (Picture){texture, name}));
    return number;
}

void dio_coats_begin(DioMeshMaker *maker) {
    for (const DioTextureName *named = maker->level->texture_names; named; named = named->next)
        picture_of(maker, named->texture, named->name);
}

DioCoat dio_coat_of(DioMeshMaker *maker, const DioTexture *texture, bool see_through, double glow) {
    DioAlphaMode alpha = texture->translucent ? DIO_ALPHA_BLEND : DIO_ALPHA_MASK;
    return (DioCoat){picture_of(maker, texture, ""), (int32_t)lrint(GLOW_STEPS * sqrt(glow)),
                     (int32_t)(see_through ? alpha : DIO_ALPHA_OPAQUE)};
}

static const DioBitmap *bitmap_of(DioArena *arena, const DioTexture *texture) {
    DioImage image = {NULL, (uint32_t)texture->width, (uint32_t)texture->height, (size_t)texture->width * 4};
    uint8_t *pixel = image.pixels = DIO_NEW(arena, uint8_t, image.stride * image.height);
    DioBitmap *bitmap = DIO_NEW(arena, DioBitmap, 1);
    if (!pixel || !bitmap) return NULL;
    for (int32_t y = 0; y < texture->height; y++)
        for (int32_t x = 0; x < texture->width; x++)
            for (int channel = 0; channel < 4; channel++)
                *pixel++ = (uint8_t)(dio_texel(texture, x, y) >> 8 * channel);
    *bitmap = dio_bitmap_of(image);
    return bitmap;
}

DioModelMaterial dio_coat_material(DioMeshMaker *maker, DioCoat coat) {
    DioModelMaterial material = DIO_PLAIN_MATERIAL;
    if (maker->arena->failed) return material;
    Picture *picture = &maker->pictures.items[coat.picture];
    if (!picture->bitmap) picture->bitmap = bitmap_of(maker->arena, picture->texture);
    material.name = picture->name;
    material.alpha = (DioAlphaMode)coat.alpha;
    material.double_sided = coat.double_sided;
    material.color_texture =
        (DioModelTexture){picture->bitmap, {(DioWrap)coat.wrap, (DioWrap)coat.wrap}, .nearest = true};
    if (coat.glow) material.emissive_texture = material.color_texture;
    for (int i = 0; i < 3; i++)
        material.emissive[i] = (float)(coat.glow * coat.glow) / (GLOW_STEPS * GLOW_STEPS);
    return material;
}

void dio_coats_release(DioMeshMaker *maker) {
    dio_keys_release(&maker->texels);
    free(maker->pictures.items);
}
