/* Turns an OBJ file's faces into triangles, and gives them the normals that they lack. */
#include "assets/obj/reader.h"
#include "base/keys.h"
#include "base/triangulate.h"

#include <stdlib.h>

typedef struct Faces {
    DioObjReader *reader;
    const struct DioObjArrays *arrays;
    DioModelBuilder *builder;
    const DioObjMaterial *materials; /* of each use */
    DioKeys smoothed;                /* pairs of a position and a smoothing group */
    DIO_LIST(DioVec3) sums;          /* of the normals round each of those */
    DioTriangulator triangulator;
    DIO_LIST(DioVertex) vertices;
} Faces;

/* The library makes a NaN of some ways to write zero, such as 0e999. */
static float tidy(double number) {
    return fabs(number) < 1e30 ? (float)number : 0;
}

static DioVec3 vector_at(const float *numbers, int32_t index) {
    numbers += 3 * (size_t)index;
    return (DioVec3){tidy(numbers[0]), tidy(numbers[1]), tidy(numbers[2])};
}

static DioVec3 position_of(const Faces *faces, const struct DioObjCorner *corner) {
    return vector_at(faces->arrays->positions, corner->position);
}

static DioVec3 face_normal(const Faces *faces, const struct DioObjCorner *corners, uint32_t count) {
    DioVec3 first = position_of(faces, corners);
    DioVec3 sum = {0};
    for (uint32_t i = 2; i < count; i++)
        sum = dio_add3(sum, dio_cross3(dio_sub3(position_of(faces, &corners[i - 1]), first),
                                       dio_sub3(position_of(faces, &corners[i]), first)));
    return dio_unit3(sum);
}

/* NULL when out of memory. */
static DioVec3 *sum_at(Faces *faces, const DioObjFace *face, const struct DioObjCorner *corner) {
    const uint32_t key[] = {(uint32_t)corner->position, face->smoothing};
    int32_t number = faces->builder->failed ? DIO_NONE : dio_keys_add(&faces->smoothed, key, sizeof key);
    faces->builder->failed =
        number == DIO_NONE || ((size_t)number == faces->sums.count && !DIO_APPEND(faces->sums, (DioVec3){0}));
    return faces->builder->failed ? NULL : &faces->sums.items[number];
}

/* A face counts by its angle at the corner, so the result does not depend on how a surface is divided. */
static void add_to_sums(Faces *faces, const DioObjFace *face, const struct DioObjCorner *corners) {
    uint32_t count = face->corner_count;
    DioVec3 normal = face_normal(faces, corners, count);
    for (uint32_t i = 0; i < count; i++) {
        DioVec3 *sum = corners[i].normal == DIO_NONE ? sum_at(faces, face, &corners[i]) : NULL;
        if (!sum) continue;
        DioVec3 at = position_of(faces, &corners[i]);
        DioVec3 on = dio_sub3(position_of(faces, &corners[(i + 1) % count]), at);
        DioVec3 back = dio_sub3(position_of(faces, &corners[(i + count - 1) % count]), at);
        *sum = dio_along3(*sum, normal, atan2(dio_length3(dio_cross3(on, back)), dio_dot3(on, back)));
    }
}

static DioVertex vertex_of(Faces *faces, const DioObjFace *face, const struct DioObjCorner *corner,
                           DioVec3 flat) {
    const struct DioObjArrays *arrays = faces->arrays;
    const DioVec3 *sum = corner->normal == DIO_NONE && face->smoothing ? sum_at(faces, face, corner) : NULL;
    DioVec3 normal = corner->normal != DIO_NONE ? vector_at(arrays->normals, corner->normal)
                     : sum                      ? *sum
                                                : flat;
    DioVertex vertex = dio_vertex_of(position_of(faces, corner),
                                     dio_length3(normal) > 1e-9 ? dio_unit3(normal) : flat, (DioVec2){0});
    if (corner->uv != DIO_NONE) {
        const struct DioObjMap *map = &faces->materials[face->use].map;
        const float *uv = &arrays->uvs[2 * (size_t)corner->uv];
        vertex.uv[0] = tidy((double)uv[0] * map->scale[0] + map->offset[0]);
        vertex.uv[1] = tidy(1 - ((double)uv[1] * map->scale[1] + map->offset[1]));
    }
    double white = faces->reader->brightest_color > 2 ? 255 : 1;
    for (size_t i = 0; i < 3; i++) {
        float level = arrays->colors[3 * (size_t)corner->position + i];
        if (level != 1 || white != 1)
            vertex.color[i] =
                (uint16_t)lrint(UINT16_MAX * dio_srgb_to_linear(dio_clamp(level / white, 0, 1)));
    }
    return vertex;
}

/* Drops the axis that the face is most square to, which rounds nothing. Anticlockwise stays so. */
static DioVec2 flatten(const float at[3], DioVec3 normal) {
    const double parts[] = {normal.x, normal.y, normal.z};
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (fabs(parts[i]) > fabs(parts[axis])) axis = i;
    return (DioVec2){at[(axis + 1) % 3], parts[axis] < 0 ? -at[(axis + 2) % 3] : at[(axis + 2) % 3]};
}

static void add_face(Faces *faces, const DioObjFace *face, const struct DioObjCorner *corners) {
    DioTriangulator *work = &faces->triangulator;
    uint32_t count = face->corner_count;
    DioVec3 normal = face_normal(faces, corners, count);
    faces->builder->failed |= !DIO_RESERVE(faces->vertices, count) || !DIO_RESERVE(work->outline, count);
    DioVertex *vertices = faces->vertices.items;
    if (faces->builder->failed || !vertices || dio_length3(normal) == 0) return;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = vertex_of(faces, face, &corners[i], normal);
        work->outline.items[i] = (DioOutlinePoint){flatten(vertices[i].position, normal), (i + 1) % count};
    }
    if (count == 3) {
        dio_model_builder_add_triangle(faces->builder, face->use, vertices);
        return;
    }
    work->outline.count = count;
    faces->builder->failed |= !dio_triangulate(work);
    for (size_t i = 0; i < work->corners.count; i += 3) {
        const uint32_t *three = &work->corners.items[i];
        dio_model_builder_add_triangle(
            faces->builder, face->use,
            (DioVertex[]){vertices[three[0]], vertices[three[1]], vertices[three[2]]});
    }
}

void dio_obj_add_faces(DioObjReader *reader, const struct DioObjArrays *arrays,
                       const DioObjMaterial *materials, DioModelBuilder *builder) {
    Faces faces = {reader, arrays, builder, materials};
    for (size_t i = 0; i < reader->uses.count; i++)
        dio_model_builder_add_material(builder, &materials[i].material);
    const DioObjFace *list = reader->faces.items;
    for (size_t i = 0, at = 0; i < reader->faces.count; at += list[i++].corner_count)
        if (list[i].smoothing) add_to_sums(&faces, &list[i], &arrays->corners[at]);
    for (size_t i = 0, at = 0; i < reader->faces.count; at += list[i++].corner_count)
        add_face(&faces, &list[i], &arrays->corners[at]);
    dio_keys_release(&faces.smoothed);
    free(faces.sums.items);
    dio_triangulator_release(&faces.triangulator);
    free(faces.vertices.items);
}
