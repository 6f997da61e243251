/* KHR_draco_mesh_compression: points a primitive's accessors at what the library decodes. */
#include "assets/gltf/reader.h"

#ifdef DIO_HAS_DRACO

#include "assets/gltf/draco_bridge.h"

enum { DECODER_BYTES = 32 }; /* for each vertex and triangle */

static void unpack_attribute(DioGltf *gltf, const DioNode *ids, const char *name, struct DioDracoMesh *mesh,
                             uint32_t count, DioAccessor *accessor) {
    uint32_t id = dio_gltf_whole(gltf, ids, name, UINT32_MAX);
    if (id == UINT32_MAX || !accessor->json) return;
    float *numbers = DIO_GLTF_BORROW(gltf, ids, float, (uint64_t)count * accessor->width);
    bool whole = false;
    if (numbers && !dio_draco_attribute(mesh, id, accessor->width, numbers, &whole))
        dio_gltf_fail(gltf, dio_node_find(ids, name), "bad-model",
                      "the Draco data has no attribute %u with %u components", id, accessor->width);
    *accessor = (DioAccessor){
        accessor->json, (const uint8_t *)numbers,     accessor->width * sizeof(float), count, accessor->width,
        DIO_GLTF_F32,   whole ? accessor->largest : 0};
}

void dio_gltf_unpack_draco(DioGltf *gltf, const DioNode *extension, DioGeometry *geometry) {
    dio_gltf_require(gltf, extension, "attributes");
    const DioNode *ids = dio_gltf_get(gltf, extension, "attributes", DIO_NODE_TABLE);
    DioBytes packed = dio_gltf_view(gltf, extension);
    uint64_t claim = packed.data ? dio_draco_claim(packed.data, packed.size) : 0;
    if (!claim) dio_gltf_fail(gltf, extension, "bad-model", "its data is not a Draco 2.2 mesh");
    if (!dio_gltf_spend(gltf, extension, packed.size + claim * DECODER_BYTES)) return;
    uint32_t vertex_count = 0;
    uint32_t triangle_count = 0;
    struct DioDracoMesh *mesh = dio_draco_decode(packed.data, packed.size, &vertex_count, &triangle_count);
    if (!mesh || triangle_count > DIO_GLTF_MOST_TRIANGLES)
        dio_gltf_fail(gltf, extension, "bad-model", "its Draco data is damaged");
    uint32_t *indices = DIO_GLTF_BORROW(gltf, extension, uint32_t, 3 * (uint64_t)triangle_count);
    if (indices) dio_draco_indices(mesh, indices);
    geometry->indices = (DioAccessor){
        extension, (const uint8_t *)indices, sizeof *indices, 3 * triangle_count, 1, DIO_GLTF_U32};
    geometry->mode = DIO_GLTF_TRIANGLES;
    for (size_t i = 0; i < DIO_GLTF_ATTRIBUTE_COUNT; i++)
        unpack_attribute(gltf, ids, geometry->names[i], mesh, vertex_count, &geometry->attributes[i]);
    dio_draco_destroy(mesh);
}

#else

void dio_gltf_unpack_draco(DioGltf *gltf, const DioNode *extension, DioGeometry *geometry) {
    if (!dio_node_find(geometry->attributes[DIO_GLTF_POSITION].json, "bufferView"))
        dio_gltf_fail(gltf, extension, "unsupported", "this build was made without Draco (libdraco-dev)");
}

#endif
