/* Gathers loose triangles into a model, with a primitive for each material and equal vertices shared. */
#ifndef DIO_ASSETS_MODEL_BUILDER_H
#define DIO_ASSETS_MODEL_BUILDER_H

#include "assets/model.h"

#define DIO_PLAIN_MATERIAL                                                                                   \
    ((DioModelMaterial){.name = "", .color = {1, 1, 1, 1}, .roughness = 1, .cutoff = 0.5F, .normal_scale = 1})

static inline DioVertex dio_vertex_of(DioVec3 position, DioVec3 normal, DioVec2 uv) {
    DioVertex vertex = {.uv = {(float)uv.x, (float)uv.y},
                        .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    dio_vec3_to_floats(position, vertex.position);
    dio_vec3_to_floats(normal, vertex.normal);
    return vertex;
}

/* For one who knows the indices: a model of one primitive, with room for its triangles and none yet. Its
 * maker gives it an id and bounds. */
typedef struct DioPlainModel {
    DioModel model;
    DioModelNode node;
    DioMesh mesh;
    DioPrimitive primitive;
    DioModelMaterial material;
    DioVertex *vertices;
    uint32_t *indices;
} DioPlainModel;

/* NULL when out of memory. */
DioPlainModel *dio_plain_model(DioArena *arena, const char *name, size_t vertex_room, size_t index_room);

static inline void dio_plain_add_triangle(DioPlainModel *plain, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = &plain->indices[plain->primitive.index_count];
    corners[0] = a, corners[1] = b, corners[2] = c;
    plain->primitive.index_count += 3;
    plain->model.triangle_count++;
}

/* Empty when zeroed. */
typedef struct DioModelBuilder {
    DIO_LIST(struct DioBuilderPart) parts;
    bool failed; /* stays set once memory has run out */
} DioModelBuilder;

/* Gives the material's number, counting from 0. Its name and pictures must last as long as the model. */
uint32_t dio_model_builder_add_material(DioModelBuilder *builder, const DioModelMaterial *material);
/* Anticlockwise from the front. One without area is left out. */
void dio_model_builder_add_triangle(DioModelBuilder *builder, uint32_t material, const DioVertex corners[3]);
/* One mesh, without the materials that have no triangles. NULL when out of memory. Empties the builder. */
const DioModel *dio_model_builder_finish(DioModelBuilder *builder, DioArena *arena, const char *name);
void dio_model_builder_release(DioModelBuilder *builder);

#endif
