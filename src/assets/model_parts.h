/* A model's triangles at rest, in the model's own space. */
#ifndef DIO_ASSETS_MODEL_PARTS_H
#define DIO_ASSETS_MODEL_PARTS_H

#include "assets/model.h"

/* A primitive as one node shows it. With no node, it is as it is stored. */
typedef struct DioPart {
    const DioModel *model;
    const DioModelNode *node;
    const DioPrimitive *primitive;
} DioPart;

static inline bool dio_has_triangles(const DioPrimitive *primitive) {
    return primitive->index_count >= 3;
}

DioModelMaterial dio_material_tinted(const DioModelMaterial *material, DioRgb tint);

bool dio_has_uvs(const DioPrimitive *primitive); /* for a texture, or for one that someone may add */

/* Steps through those that have triangles, starting from `{model}`. */
bool dio_next_part(DioPart *part);
DioVertex dio_part_vertex(const DioPart *part, uint32_t index); /* finite, with a normal of length 1 */
bool dio_part_is_mirrored(const DioPart *part);

/* Carries normals as `map` carries points, though not at their length. It suits a flat map too. */
DioAffine dio_normal_map(const DioAffine *map);

static inline DioVec3 dio_unit_or_up(DioVec3 normal) {
    double length = dio_length3(normal);
    return length > 1e-150 && length < 1e150 ? dio_scale3(normal, 1 / length) : DIO_UP;
}

void dio_store_vector(float numbers[3], DioVec3 vector); /* within a float's range */
double dio_linear_to_srgb(double linear);                /* from 0 to 1 */

#endif
