#include "assets/gltf/draco_bridge.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct DioDracoMesh {
    draco::Mesh mesh;
};

uint64_t dio_draco_claim(const uint8_t *bytes, size_t size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        draco::DracoHeader header{};
        if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
            header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
            header.version_minor != 2)
            return 0;
        buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
        draco::GeometryMetadata metadata;
        if (header.flags & METADATA_FLAG_MASK &&
            !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
            return 0;
        if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) buffer.Advance(1);
        uint32_t counts[2] = {};
        if (!draco::DecodeVarint(&counts[0], &buffer) || !draco::DecodeVarint(&counts[1], &buffer)) return 0;
        return uint64_t{counts[0]} + counts[1];
    } catch (...) {
        return 0;
    }
}

DioDracoMesh *dio_draco_decode(const uint8_t *bytes, size_t size, uint32_t *vertex_count,
                               uint32_t *triangle_count) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto decoded = std::make_unique<DioDracoMesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok()) return nullptr;
        *vertex_count = decoded->mesh.num_points();
        *triangle_count = decoded->mesh.num_faces();
        return decoded.release();
    } catch (...) {
        return nullptr;
    }
}

void dio_draco_indices(const DioDracoMesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh.face(face)) *indices++ = corner.value();
}

bool dio_draco_attribute(DioDracoMesh *mesh, uint32_t id, uint32_t width, float *numbers, bool *whole) {
    int32_t index = mesh->mesh.GetAttributeIdByUniqueId(id);
    if (index < 0) return false;
    draco::PointAttribute *attribute = mesh->mesh.attribute(index);
    uint32_t count = mesh->mesh.num_points();
    if (attribute->num_components() != width) return false;
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < count) return false;
    attribute->set_normalized(false);
    *whole = draco::IsDataTypeIntegral(attribute->data_type());
    for (draco::PointIndex point(0); point < count; ++point, numbers += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() || !attribute->ConvertValue(value, numbers)) return false;
    }
    return true;
}

void dio_draco_destroy(DioDracoMesh *mesh) {
    delete mesh;
}
