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
