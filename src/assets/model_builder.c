#include "assets/model_builder.h"

#include "base/keys.h"

#include <stdlib.h>
#include <string.h>

DioPlainModel *dio_plain_model(DioArena *arena, const char *name, size_t vertex_room, size_t index_room) {
    DioPlainModel *made = DIO_NEW(arena, DioPlainModel, 1);
    DioVertex *vertices = DIO_NEW(arena, DioVertex, vertex_room);
    uint32_t *indices = DIO_NEW(arena, uint32_t, index_room);
    if (!made || !vertices || !indices) return NULL;
    *made = (DioPlainModel){
        .model = {.name = name,
                  .nodes = &made->node,
                  .meshes = &made->mesh,
                  .materials = &made->material,
                  .node_count = 1,
                  .mesh_count = 1,
                  .material_count = 1},
        .node = {name, DIO_NONE, &made->mesh, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY},
        .mesh = {name, &made->primitive, 1},
        .primitive = {.vertices = vertices, .indices = indices, .material = &made->material},
        .material = DIO_PLAIN_MATERIAL,
        .vertices = vertices,
        .indices = indices,
    };
    return made;
}

typedef struct DioBuilderPart {
    DioModelMaterial material;
    DioKeys vertices;
    DIO_LIST(uint32_t) indices;
    bool has_colors;
} Part;

uint32_t dio_model_builder_add_material(DioModelBuilder *builder, const DioModelMaterial *material) {
    builder->failed |= !DIO_APPEND(builder->parts, (Part){*material});
    return (uint32_t)builder->parts.count - 1;
}

void dio_model_builder_add_triangle(DioModelBuilder *builder, uint32_t material, const DioVertex corners[3]) {
    if (builder->failed || dio_length3(dio_triangle_normal(corners, (uint32_t[]){0, 1, 2})) == 0) return;
    Part *part = &builder->parts.items[material];
    for (int i = 0; i < 3; i++) {
        DioVertex vertex = corners[i];
        for (int axis = 0; axis < 3; axis++) {
            vertex.position[axis] += 0.0F; /* -0 and 0 are one number */
            vertex.normal[axis] += 0.0F;
            part->has_colors |= vertex.color[axis] != UINT16_MAX;
        }
        int32_t index = dio_keys_add(&part->vertices, &vertex, sizeof vertex);
        builder->failed |= index == DIO_NONE || !DIO_APPEND(part->indices, (uint32_t)index);
    }
}

static uint64_t hash_texture(uint64_t hash, const DioModelTexture *texture) {
    const uint64_t facts[] = {texture->bitmap ? texture->bitmap->id : 0, texture->wrap[0], texture->wrap[1],
                              texture->nearest};
    return dio_model_hash(hash, facts, sizeof facts);
}

static uint64_t hash_material(uint64_t hash, const DioModelMaterial *material) {
    const float facts[] = {material->metalness,    material->roughness,    material->cutoff,
                           material->normal_scale, (float)material->alpha, material->double_sided,
                           material->unlit};
    hash = dio_model_hash(hash, facts, sizeof facts);
    hash = dio_model_hash(hash, material->name, strlen(material->name));
    hash = dio_model_hash(hash, material->color, sizeof material->color);
    hash = dio_model_hash(hash, material->emissive, sizeof material->emissive);
    hash = hash_texture(hash_texture(hash, &material->color_texture), &material->emissive_texture);
    return hash_texture(hash_texture(hash, &material->normal_texture), &material->metal_rough_texture);
}

static bool keep_triangles(const Part *part, DioArena *arena, DioPrimitive *primitive, uint64_t *hash) {
    size_t vertex_count = dio_keys_count(&part->vertices);
    DioVertex *vertices = DIO_NEW(arena, DioVertex, vertex_count);
    uint32_t *indices = DIO_NEW(arena, uint32_t, part->indices.count);
    if (!vertices || !indices) return false;
    memcpy(vertices, part->vertices.bytes.bytes, vertex_count * sizeof *vertices);
    memcpy(indices, part->indices.items, part->indices.count * sizeof *indices);
    *hash = dio_model_hash(*hash, vertices, vertex_count * sizeof *vertices);
    *hash = dio_model_hash(*hash, indices, part->indices.count * sizeof *indices);
    *primitive = (DioPrimitive){vertices,
                                NULL,
                                indices,
                                (uint32_t)vertex_count,
                                (uint32_t)part->indices.count,
                                .has_colors = part->has_colors};
    return true;
}

static const DioModel *make_model(const DioModelBuilder *builder, DioArena *arena, const char *name) {
    DioModel *model = DIO_NEW(arena, DioModel, 1);
    DioModelNode *node = DIO_NEW(arena, DioModelNode, 1);
    DioMesh *mesh = DIO_NEW(arena, DioMesh, 1);
    DioPrimitive *primitives = DIO_NEW(arena, DioPrimitive, builder->parts.count + 1);
    DioModelMaterial *materials = DIO_NEW(arena, DioModelMaterial, builder->parts.count + 1);
    if (builder->failed || !name || !model || !node || !mesh || !primitives || !materials) return NULL;
    uint64_t id = 0;
    uint32_t count = 0;
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (size_t i = 0; i < builder->parts.count; i++) {
        const Part *part = &builder->parts.items[i];
        if (!part->indices.count) continue;
        if (!keep_triangles(part, arena, &primitives[count], &id)) return NULL;
        materials[count] = part->material;
        primitives[count].material = &materials[count];
        id = hash_material(id, &part->material);
        bounds = dio_bounds_union(bounds, dio_primitive_bounds(&primitives[count++]));
    }
    *mesh = (DioMesh){name, primitives, count};
    *node = (DioModelNode){name, DIO_NONE, count ? mesh : NULL, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY};
    *model = (DioModel){
        id, name, node, mesh, materials, .node_count = 1, .mesh_count = count > 0, .material_count = count};
    if (count) model->bounds = bounds;
    model->triangle_count = dio_model_count_triangles(model);
    return model;
}

const DioModel *dio_model_builder_finish(DioModelBuilder *builder, DioArena *arena, const char *name) {
    const DioModel *model = make_model(builder, arena, name);
    dio_model_builder_release(builder);
    return model;
}

void dio_model_builder_release(DioModelBuilder *builder) {
    for (size_t i = 0; i < builder->parts.count; i++) {
        dio_keys_release(&builder->parts.items[i].vertices);
        free(builder->parts.items[i].indices.items);
    }
    free(builder->parts.items);
    *builder = (DioModelBuilder){0};
}
