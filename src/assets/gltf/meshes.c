/* Finds each primitive's accessors, material and box. */
#include "assets/gltf/reader.h"

#include <stdio.h>

static void find_attributes(DioGltf *gltf, const DioNode *attributes, DioGeometry *geometry) {
    static const uint32_t widths[DIO_GLTF_ATTRIBUTE_COUNT] = {
        DIO_WIDTH(3), DIO_WIDTH(3), DIO_WIDTH(2), DIO_WIDTH(3) | DIO_WIDTH(4), DIO_WIDTH(4), DIO_WIDTH(4)};
    for (size_t i = 0; i < DIO_GLTF_ATTRIBUTE_COUNT; i++) {
        const DioAccessor *accessor = dio_gltf_accessor(gltf, attributes, geometry->names[i], widths[i]);
        if (accessor) geometry->attributes[i] = *accessor;
    }
    const DioAccessor *indices = dio_gltf_accessor(gltf, geometry->json, "indices", DIO_WIDTH(1));
    if (indices && dio_gltf_check_unsigned(gltf, indices)) geometry->indices = *indices;
}

static void check_counts(DioGltf *gltf, const DioNode *attributes, const DioGeometry *geometry) {
    uint32_t count = geometry->attributes[DIO_GLTF_POSITION].count;
    for (size_t i = 0; i < DIO_GLTF_ATTRIBUTE_COUNT; i++)
        if (geometry->attributes[i].json && geometry->attributes[i].count < count)
            dio_gltf_fail(gltf, dio_node_find(attributes, geometry->names[i]), "bad-model",
                          "it has %u elements, but POSITION has %u", geometry->attributes[i].count, count);
}

/* The box that the file states, or else the one round the positions. */
static DioBounds box_of(DioGltf *gltf, const DioAccessor *positions) {
    DioBounds box = DIO_EMPTY_BOUNDS;
    double ends[2][3];
    if (dio_gltf_numbers(gltf, positions->json, "min", ends[0], 3) &&
        dio_gltf_numbers(gltf, positions->json, "max", ends[1], 3)) {
        for (int i = 0; i < 2; i++)
            box = dio_bounds_with(box, (DioVec3){dio_accessor_normalize(positions, ends[i][0]),
                                                 dio_accessor_normalize(positions, ends[i][1]),
                                                 dio_accessor_normalize(positions, ends[i][2])});
        return box;
    }
    float position[3];
    dio_gltf_spend(gltf, positions->json, (uint64_t)positions->count * sizeof position);
    for (uint32_t i = 0; i < positions->count && !gltf->failed; i++)
        if (dio_gltf_read(gltf, positions, i, position))
            box = dio_bounds_with(box, dio_vec3_of_floats(position));
    return box;
}

static uint32_t material_of(DioGltf *gltf, const DioNode *json) {
    int32_t index = dio_gltf_link(gltf, json, "material", DIO_GLTF_MATERIALS);
    if (index != DIO_NONE) return (uint32_t)index;
    gltf->model.material_count = gltf->counts[DIO_GLTF_MATERIALS] + 1;
    return gltf->counts[DIO_GLTF_MATERIALS];
}

static bool read_primitive(DioGltf *gltf, const DioNode *json, DioMeshFacts *facts, DioPrimitive *primitive) {
    uint32_t material = material_of(gltf, json);
    char uv_name[24];
    snprintf(uv_name, sizeof uv_name, "TEXCOORD_%u", gltf->mappings[material].set);
    DioGeometry geometry = {json,
                            {"POSITION", "NORMAL", uv_name, "COLOR_0", "JOINTS_0", "WEIGHTS_0"},
                            .mapping = &gltf->mappings[material],
                            .mode = dio_gltf_whole(gltf, json, "mode", DIO_GLTF_TRIANGLES)};
    if (geometry.mode > DIO_GLTF_FAN)
        dio_gltf_fail(gltf, dio_node_find(json, "mode"), "unknown-choice", "glTF has no mode %u",
                      geometry.mode);
    dio_gltf_require(gltf, json, "attributes");
    const DioNode *attributes = dio_gltf_get(gltf, json, "attributes", DIO_NODE_TABLE);
    find_attributes(gltf, attributes, &geometry);
    const DioAccessor *positions = &geometry.attributes[DIO_GLTF_POSITION];
    if (!positions->json) dio_gltf_ignore(gltf, json, DIO_GLTF_NO_POSITIONS);
    if (!positions->json || gltf->failed) return false;
    facts->quantized |= positions->type != DIO_GLTF_F32;
    const DioNode *draco = dio_gltf_extension(gltf, json, "KHR_draco_mesh_compression");
    if (draco) dio_gltf_unpack_draco(gltf, draco, &geometry);
    check_counts(gltf, attributes, &geometry);
    facts->boxes[facts->box_count++] = box_of(gltf, positions);
    dio_gltf_ignore(gltf, dio_node_child(dio_node_find(json, "targets"), 0), DIO_GLTF_MORPHS);
    dio_gltf_ignore(gltf, dio_node_find(attributes, "JOINTS_1"), DIO_GLTF_MORE_JOINTS);
    if (geometry.mode < DIO_GLTF_TRIANGLES) dio_gltf_ignore(gltf, json, DIO_GLTF_LINES);
    *primitive = (DioPrimitive){.material = &gltf->model.materials[material]};
    return geometry.mode >= DIO_GLTF_TRIANGLES && dio_gltf_build_primitive(gltf, &geometry, primitive);
}

static void count_joints(const DioPrimitive *primitive, DioMeshFacts *facts) {
    for (uint32_t i = 0; primitive->joints && i < primitive->vertex_count; i++)
        for (int j = 0; j < 4; j++)
            if (primitive->joints[i].joints[j] >= facts->joints_used)
                facts->joints_used = primitive->joints[i].joints[j] + 1U;
}

static void read_mesh(DioGltf *gltf, const DioNode *json, DioMeshFacts *facts, DioMesh *mesh) {
    const DioNode *list = dio_gltf_tables(gltf, json, "primitives");
    uint32_t count = list ? list->count : 0;
    DioPrimitive *primitives = DIO_GLTF_KEEP(gltf, json, DioPrimitive, count);
    facts->boxes = DIO_GLTF_BORROW(gltf, json, DioBounds, count);
    *mesh = (DioMesh){dio_gltf_name(gltf, json), primitives, 0};
    for (uint32_t i = 0; i < count && !gltf->failed; i++)
        if (read_primitive(gltf, &list->children[i], facts, &primitives[mesh->primitive_count]))
            count_joints(&primitives[mesh->primitive_count++], facts);
}

void dio_gltf_read_meshes(DioGltf *gltf) {
    const DioNode *list = gltf->lists[DIO_GLTF_MESHES];
    uint32_t count = gltf->counts[DIO_GLTF_MESHES];
    DioMesh *meshes = DIO_GLTF_KEEP(gltf, list, DioMesh, count);
    gltf->facts = DIO_GLTF_BORROW(gltf, list, DioMeshFacts, count);
    for (uint32_t i = 0; i < count && !gltf->failed; i++)
        read_mesh(gltf, &list->children[i], &gltf->facts[i], &meshes[i]);
    gltf->model.meshes = meshes;
    gltf->model.mesh_count = count;
}
