#include "assets/model_parts.h"

#include <float.h>

bool dio_has_uvs(const DioPrimitive *primitive) {
    const DioModelMaterial *material = primitive->material;
    bool needed = material->color_texture.bitmap || material->emissive_texture.bitmap ||
                  material->normal_texture.bitmap || material->metal_rough_texture.bitmap;
    for (uint32_t i = 0; !needed && i < primitive->vertex_count; i++)
        needed = primitive->vertices[i].uv[0] != 0 || primitive->vertices[i].uv[1] != 0;
    return needed;
}

bool dio_next_part(DioPart *part) {
    const DioModel *model = part->model;
    size_t next = part->node ? (size_t)(part->primitive - part->node->mesh->primitives) + 1 : 0;
    for (size_t i = part->node ? (size_t)(part->node - model->nodes) : 0; i < model->node_count;
         i++, next = 0) {
        const DioMesh *mesh = model->nodes[i].mesh;
        for (; mesh && next < mesh->primitive_count; next++) {
            if (!dio_has_triangles(&mesh->primitives[next])) continue;
            *part = (DioPart){model, &model->nodes[i], &mesh->primitives[next]};
            return true;
        }
    }
    return false;
}

/* Joints carry a skinned vertex, and its own node does not. */
static DioAffine place_of(const DioPart *part, uint32_t index) {
    if (!part->node) return DIO_IDENTITY;
    const DioSkin *skin = part->node->skin;
    if (!skin || !part->primitive->joints) return part->node->rest;
    const DioVertexJoints *joints = &part->primitive->joints[index];
    DioAffine sum = {0};
    for (int i = 0; i < 4; i++) {
        double weight = joints->weights[i];
        if (weight == 0) continue;
        uint16_t joint = joints->joints[i];
        DioAffine map =
            dio_affine_product(&part->model->nodes[skin->joints[joint]].rest, &skin->inverse_binds[joint]);
        sum = (DioAffine){dio_along3(sum.x, map.x, weight), dio_along3(sum.y, map.y, weight),
                          dio_along3(sum.z, map.z, weight), dio_along3(sum.origin, map.origin, weight)};
    }
    return sum;
}

DioAffine dio_normal_map(const DioAffine *map) {
    double sign = dio_affine_determinant(map) < 0 ? -1 : 1;
    return (DioAffine){dio_scale3(dio_cross3(map->y, map->z), sign),
                       dio_scale3(dio_cross3(map->z, map->x), sign),
                       dio_scale3(dio_cross3(map->x, map->y), sign)};
}

void dio_store_vector(float numbers[3], DioVec3 vector) {
    numbers[0] = (float)dio_clamp(vector.x, -FLT_MAX, FLT_MAX);
    numbers[1] = (float)dio_clamp(vector.y, -FLT_MAX, FLT_MAX);
    numbers[2] = (float)dio_clamp(vector.z, -FLT_MAX, FLT_MAX);
}

DioVertex dio_part_vertex(const DioPart *part, uint32_t index) {
    DioVertex vertex = part->primitive->vertices[index];
    DioAffine place = place_of(part, index);
    DioAffine turn = dio_normal_map(&place);
    dio_store_vector(vertex.position, dio_affine_point(&place, dio_vec3_of_floats(vertex.position)));
    dio_store_vector(vertex.normal,
                     dio_unit_or_up(dio_affine_direction(&turn, dio_vec3_of_floats(vertex.normal))));
    return vertex;
}

bool dio_part_is_mirrored(const DioPart *part) {
    DioAffine place = place_of(part, part->primitive->indices[0]);
    return dio_affine_determinant(&place) < 0;
}

double dio_linear_to_srgb(double linear) {
    linear = dio_clamp(linear, 0, 1);
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

DioModelMaterial dio_material_tinted(const DioModelMaterial *material, DioRgb tint) {
    DioModelMaterial tinted = *material;
    float factors[3];
    dio_rgb_to_linear(tint, factors);
    for (int i = 0; i < 3; i++) tinted.color[i] *= factors[i];
    return tinted;
}
