#include "assets/model.h"

#include <string.h>

double dio_srgb_to_linear(double level) {
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

void dio_rgb_to_linear(DioRgb color, float linear[3]) {
    for (int i = 0; i < 3; i++) linear[i] = (float)dio_srgb_to_linear((color >> (16 - 8 * i) & 0xFF) / 255.0);
}

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

uint64_t dio_model_hash(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    hash = stir(hash + 1, size);
    for (uint64_t word = 0; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = stir(hash, word);
    }
    for (size_t i = 0; i < size; i++) hash = stir(hash, at[i]);
    return hash;
}

size_t dio_model_count_triangles(const DioModel *model) {
    size_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const DioMesh *mesh = model->nodes[i].mesh;
        for (uint32_t j = 0; mesh && j < mesh->primitive_count; j++)
            count += mesh->primitives[j].index_count / 3;
    }
    return count;
}

DioBounds dio_primitive_bounds(const DioPrimitive *primitive) {
    DioBounds box = DIO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        box = dio_bounds_with(box, dio_vec3_of_floats(primitive->vertices[i].position));
    return box;
}

DioAffine dio_skin_at_rest(const DioModel *model, const DioSkin *skin) {
    return dio_affine_product(&model->nodes[skin->joints[0]].rest, &skin->inverse_binds[0]);
}
