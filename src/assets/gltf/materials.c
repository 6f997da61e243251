#include "assets/gltf/reader.h"

enum { NEAREST = 9728, CLAMP = 33071, MIRROR = 33648 };
static const DioUvMapping plain_mapping = {0, {1, 0, 0}, {0, 1, 0}};

/* A vertex has one pair of coordinates, so a material's first texture settles how all are laid. */
typedef struct Reading {
    DioGltf *gltf;
    DioUvMapping mapping;
    bool mapped;
} Reading;

static DioUvMapping read_mapping(DioGltf *gltf, const DioNode *use) {
    const DioNode *transform = dio_gltf_extension(gltf, use, "KHR_texture_transform");
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    dio_gltf_numbers(gltf, transform, "offset", offset, 2);
    dio_gltf_numbers(gltf, transform, "scale", scale, 2);
    double turn = dio_gltf_number(gltf, transform, "rotation", 0);
    return (DioUvMapping){
        dio_gltf_whole(gltf, transform, "texCoord", dio_gltf_whole(gltf, use, "texCoord", 0)),
        {scale[0] * cos(turn), scale[1] * sin(turn), offset[0]},
        {-scale[0] * sin(turn), scale[1] * cos(turn), offset[1]}};
}

static bool same_mapping(const DioUvMapping *a, const DioUvMapping *b) {
    for (int i = 0; i < 3; i++)
        if (a->u[i] != b->u[i] || a->v[i] != b->v[i]) return false;
    return a->set == b->set;
}

static DioWrap read_wrap(DioGltf *gltf, const DioNode *sampler, const char *key) {
    uint32_t wrap = dio_gltf_whole(gltf, sampler, key, 0);
    return wrap == CLAMP ? DIO_WRAP_CLAMP : wrap == MIRROR ? DIO_WRAP_MIRROR : DIO_WRAP_REPEAT;
}

static DioModelTexture read_texture(Reading *reading, const DioNode *table, const char *key) {
    DioGltf *gltf = reading->gltf;
    const DioNode *use = dio_gltf_get(gltf, table, key, DIO_NODE_TABLE);
    if (!use || !dio_gltf_require(gltf, use, "index")) return (DioModelTexture){0};
    DioUvMapping mapping = read_mapping(gltf, use);
    if (reading->mapped && !same_mapping(&mapping, &reading->mapping)) {
        dio_gltf_ignore(gltf, use, DIO_GLTF_OTHER_MAPPING);
        return (DioModelTexture){0};
    }
    const DioNode *texture =
        dio_gltf_item(gltf, DIO_GLTF_TEXTURES, dio_gltf_link(gltf, use, "index", DIO_GLTF_TEXTURES));
    const DioNode *sampler =
        dio_gltf_item(gltf, DIO_GLTF_SAMPLERS, dio_gltf_link(gltf, texture, "sampler", DIO_GLTF_SAMPLERS));
    DioModelTexture read = {.bitmap = dio_gltf_texture_image(gltf, texture)};
    read.wrap[0] = read_wrap(gltf, sampler, "wrapS");
    read.wrap[1] = read_wrap(gltf, sampler, "wrapT");
    read.nearest = dio_gltf_whole(gltf, sampler, "magFilter", 0) == NEAREST;
    if (read.bitmap) *reading = (Reading){gltf, mapping, true};
    return read;
}

static float share(double number) {
    return (float)dio_clamp(number, 0, 1);
}

static void read_surface(Reading *reading, const DioNode *json, DioModelMaterial *material) {
    DioGltf *gltf = reading->gltf;
    const DioNode *metal = dio_gltf_get(gltf, json, "pbrMetallicRoughness", DIO_NODE_TABLE);
    const DioNode *gloss = dio_gltf_extension(gltf, json, "KHR_materials_pbrSpecularGlossiness");
    double color[4] = {1, 1, 1, 1};
    if (gloss) {
        dio_gltf_numbers(gltf, gloss, "diffuseFactor", color, 4);
        material->color_texture = read_texture(reading, gloss, "diffuseTexture");
        const DioNode *specular = dio_node_find(gloss, "specularGlossinessTexture");
        dio_gltf_ignore(gltf, specular, DIO_GLTF_SPECULAR);
        material->roughness = specular ? 1 : share(1 - dio_gltf_number(gltf, gloss, "glossinessFactor", 1));
    } else {
        dio_gltf_numbers(gltf, metal, "baseColorFactor", color, 4);
        material->color_texture = read_texture(reading, metal, "baseColorTexture");
        material->metal_rough_texture = read_texture(reading, metal, "metallicRoughnessTexture");
        material->metalness = share(dio_gltf_number(gltf, metal, "metallicFactor", 1));
        material->roughness = share(dio_gltf_number(gltf, metal, "roughnessFactor", 1));
    }
    for (int i = 0; i < 4; i++) material->color[i] = share(color[i]);
}

static void read_glow(Reading *reading, const DioNode *json, DioModelMaterial *material) {
    const double brightest = 1e6;
    DioGltf *gltf = reading->gltf;
    double glow[3] = {0, 0, 0};
    dio_gltf_numbers(gltf, json, "emissiveFactor", glow, 3);
    double strength = dio_gltf_number(gltf, dio_gltf_extension(gltf, json, "KHR_materials_emissive_strength"),
                                      "emissiveStrength", 1);
    material->emissive_texture = read_texture(reading, json, "emissiveTexture");
    /* Without the picture that masks it, the whole surface would shine. */
    if (dio_node_find(json, "emissiveTexture") && !material->emissive_texture.bitmap) strength = 0;
    for (int i = 0; i < 3; i++) material->emissive[i] = (float)dio_clamp(glow[i] * strength, 0, brightest);
}

static DioUvMapping read_material(DioGltf *gltf, const DioNode *json, DioModelMaterial *material) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    Reading reading = {gltf, plain_mapping, false};
    material->name = dio_gltf_name(gltf, json);
    read_surface(&reading, json, material);
    read_glow(&reading, json, material);
    material->normal_texture = read_texture(&reading, json, "normalTexture");
    material->normal_scale = (float)dio_gltf_number(gltf, dio_node_find(json, "normalTexture"), "scale", 1);
    material->alpha = dio_gltf_choice(gltf, json, "alphaMode", alpha_modes);
    material->cutoff = (float)dio_max(dio_gltf_number(gltf, json, "alphaCutoff", 0.5), 0);
    material->double_sided = dio_gltf_flag(gltf, json, "doubleSided");
    material->unlit = dio_gltf_extension(gltf, json, "KHR_materials_unlit");
    dio_gltf_ignore(gltf, dio_node_find(json, "occlusionTexture"), DIO_GLTF_OCCLUSION);
    return reading.mapping;
}

/* After the file's comes glTF's default material, which is counted once a primitive uses it. */
void dio_gltf_read_materials(DioGltf *gltf) {
    const DioNode *list = gltf->lists[DIO_GLTF_MATERIALS];
    uint32_t count = gltf->counts[DIO_GLTF_MATERIALS];
    DioModelMaterial *materials = DIO_GLTF_KEEP(gltf, list, DioModelMaterial, count + 1);
    gltf->mappings = DIO_GLTF_BORROW(gltf, list, DioUvMapping, count + 1);
    for (uint32_t i = 0; i <= count && !gltf->failed; i++)
        gltf->mappings[i] = read_material(gltf, dio_node_child(list, i), &materials[i]);
    gltf->model.materials = materials;
    gltf->model.material_count = count;
}
