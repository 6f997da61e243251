/* Materials, textures and samplers that come out the same are stored once. */
#include "export/glb/document.h"

enum { NEAREST = 9728, LINEAR = 9729, LINEAR_MIPMAP_LINEAR = 9987 };

/* Closes the object, and releases its text. */
static uint32_t index_of(DioGlb *glb, DioKeys *array, DioText *object) {
    dio_add_words(object, "}");
    int32_t index = object->failed ? DIO_NONE : dio_keys_add(array, object->bytes, object->length);
    glb->failed |= index == DIO_NONE;
    dio_text_release(object);
    return (uint32_t)index;
}

/* Both makings meet the bitmaps in the same order. */
static uint32_t image_of(DioGlb *glb, const DioBitmap *bitmap) {
    DioGlbPlan *plan = glb->plan;
    int32_t index = glb->failed ? DIO_NONE : dio_keys_add(&plan->bitmaps, &bitmap->id, sizeof bitmap->id);
    glb->failed |= index == DIO_NONE;
    if (!glb->failed && (size_t)index == plan->pngs.count) {
        DioBytes png = dio_export_png(plan->inventory.job, &bitmap->image);
        glb->failed = !png.data || !DIO_APPEND(plan->pngs, png);
    }
    if (!glb->failed && (uint32_t)index == glb->images.count) {
        dio_glb_add(glb, plan->pngs.items[index].data, plan->pngs.items[index].size);
        DioText *text = dio_glb_item(&glb->images);
        dio_add_whole(text, "{\"mimeType\":\"image/png\",\"bufferView\":", dio_glb_view(glb, 0));
        dio_add_words(text, "}");
    }
    return (uint32_t)index;
}

static uint32_t texture_of(DioGlb *glb, const DioModelTexture *texture) {
    static const uint32_t wraps[] = {
        [DIO_WRAP_REPEAT] = 10497, [DIO_WRAP_CLAMP] = 33071, [DIO_WRAP_MIRROR] = 33648};
    DioText text = {0};
    dio_add_whole(&text, "{\"magFilter\":", texture->nearest ? NEAREST : LINEAR);
    dio_add_whole(&text, ",\"minFilter\":", LINEAR_MIPMAP_LINEAR);
    dio_add_whole(&text, ",\"wrapS\":", wraps[texture->wrap[0]]);
    dio_add_whole(&text, ",\"wrapT\":", wraps[texture->wrap[1]]);
    uint32_t sampler = index_of(glb, &glb->samplers, &text);
    dio_add_whole(&text, "{\"sampler\":", sampler);
    dio_add_whole(&text, ",\"source\":", image_of(glb, texture->bitmap));
    return index_of(glb, &glb->textures, &text);
}

static void add_texture(DioGlb *glb, DioText *text, const char *key, const DioModelTexture *texture,
                        float scale) {
    if (!texture->bitmap) return;
    dio_add_string(text, ",", key);
    dio_add_whole(text, ":{\"index\":", texture_of(glb, texture));
    if (scale != 1) dio_add_float(text, ",\"scale\":", scale);
    dio_add_words(text, "}");
}

static void add_factors(DioText *text, const char *before, const float *values, size_t count, double scale) {
    float factors[4];
    for (size_t i = 0; i < count; i++) factors[i] = (float)dio_clamp(values[i] * scale, 0, 1);
    dio_add_floats(text, before, factors, count);
}

static void add_extensions(DioGlb *glb, DioText *text, bool unlit, double glow) {
    if (unlit) {
        dio_add_words(text, ",\"extensions\":{\"KHR_materials_unlit\":{}}");
        glb->uses[DIO_GLB_UNLIT] = true;
    } else if (glow > 1) {
        dio_add_float(text,
                      ",\"extensions\":{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":", glow);
        dio_add_words(text, "}}");
        glb->uses[DIO_GLB_EMISSIVE_STRENGTH] = true;
    }
}

uint32_t dio_glb_material(DioGlb *glb, const DioModelMaterial *material) {
    DioText text = {0};
    add_factors(&text, "{\"pbrMetallicRoughness\":{\"baseColorFactor\":", material->color, 4, 1);
    dio_add_float(&text, ",\"metallicFactor\":", dio_clamp(material->metalness, 0, 1));
    dio_add_float(&text, ",\"roughnessFactor\":", dio_clamp(material->roughness, 0, 1));
    add_texture(glb, &text, "baseColorTexture", &material->color_texture, 1);
    add_texture(glb, &text, "metallicRoughnessTexture", &material->metal_rough_texture, 1);
    dio_add_words(&text, "}");
    dio_add_label(&text, ",\"name\":", material->name);
    add_texture(glb, &text, "normalTexture", &material->normal_texture, material->normal_scale);
    add_texture(glb, &text, "emissiveTexture", &material->emissive_texture, 1);
    double glow = dio_max(dio_max(material->emissive[0], material->emissive[1]), material->emissive[2]);
    if (glow > 0) add_factors(&text, ",\"emissiveFactor\":", material->emissive, 3, 1 / dio_max(glow, 1));
    if (material->alpha == DIO_ALPHA_BLEND) dio_add_words(&text, ",\"alphaMode\":\"BLEND\"");
    if (material->alpha == DIO_ALPHA_MASK)
        dio_add_float(&text, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":", dio_max(material->cutoff, 0));
    if (material->double_sided) dio_add_words(&text, ",\"doubleSided\":true");
    add_extensions(glb, &text, material->unlit, glow);
    return index_of(glb, &glb->materials, &text);
}
