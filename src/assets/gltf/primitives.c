/* Turns a primitive's accessors into vertices and a list of triangles. */
#include "assets/gltf/reader.h"

#include <float.h>
#include <stdlib.h>

static uint32_t corner_place(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == DIO_GLTF_FAN) return corner == 2 ? 0 : triangle + corner + 1;
    if (mode == DIO_GLTF_STRIP) return triangle + (corner && triangle % 2 ? 3 - corner : corner);
    return 3 * triangle + corner;
}

static uint32_t *list_corners(DioGltf *gltf, const DioGeometry *geometry, uint32_t *index_count) {
    const DioAccessor *given = &geometry->indices;
    uint32_t vertex_count = geometry->attributes[DIO_GLTF_POSITION].count;
    uint32_t count = given->json ? given->count : vertex_count;
    uint32_t triangles = geometry->mode == DIO_GLTF_TRIANGLES || count < 3 ? count / 3 : count - 2;
    if (triangles > DIO_GLTF_MOST_TRIANGLES)
        dio_gltf_fail(gltf, geometry->json, "limit", "it has more than 100 million triangles");
    uint32_t *indices = DIO_GLTF_KEEP(gltf, geometry->json, uint32_t, 3 * (uint64_t)triangles);
    if (!indices) return NULL;
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        uint32_t place = corner_place(geometry->mode, i / 3, i % 3);
        indices[i] = given->json ? dio_accessor_whole(given, place) : place;
        if (indices[i] < vertex_count) continue;
        dio_gltf_fail(gltf, given->json, "out-of-range", "element %u names vertex %u, but there are %u",
                      place, indices[i], vertex_count);
        return NULL;
    }
    *index_count = 3 * triangles;
    return indices;
}

/* Many primitives may each use a little of one long accessor. */
static void keep_used(DioGltf *gltf, uint32_t total, uint32_t *indices, uint32_t *sources,
                      DioPrimitive *primitive) {
    uint32_t *numbers = calloc(total, sizeof *numbers); /* from 1 */
    if (!numbers) dio_gltf_fail(gltf, NULL, "out-of-memory", "out of memory");
    for (uint32_t i = 0; numbers && i < primitive->index_count; i++) {
        if (!numbers[indices[i]]) {
            sources[primitive->vertex_count] = indices[i];
            numbers[indices[i]] = ++primitive->vertex_count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    free(numbers);
}

/* Gives the file's number for each vertex to be made, and renumbers the indices to suit. */
static const uint32_t *choose_vertices(DioGltf *gltf, const DioGeometry *geometry, uint32_t *indices,
                                       DioPrimitive *primitive) {
    uint32_t total = geometry->attributes[DIO_GLTF_POSITION].count;
    bool flat = !geometry->attributes[DIO_GLTF_NORMAL].json;
    uint32_t most = flat || primitive->index_count < total ? primitive->index_count : total;
    uint32_t *sources = DIO_GLTF_BORROW(gltf, geometry->json, uint32_t, most);
    if (!sources) return NULL;
    if (!flat && most < total) {
        if (dio_gltf_spend(gltf, geometry->json, total)) keep_used(gltf, total, indices, sources, primitive);
        return sources;
    }
    for (uint32_t i = 0; i < most; i++) {
        sources[i] = flat ? indices[i] : i;
        if (flat) indices[i] = i;
    }
    primitive->vertex_count = most;
    return sources;
}

/* Exporters do write normals and coordinates that are not numbers, for triangles without area. */
static void read_vertex(DioGltf *gltf, const DioGeometry *geometry, uint32_t index, DioVertex *vertex) {
    const DioAccessor *given = geometry->attributes;
    float numbers[3];
    dio_gltf_read(gltf, &given[DIO_GLTF_POSITION], index, vertex->position);
    if (given[DIO_GLTF_NORMAL].json && dio_gltf_read(NULL, &given[DIO_GLTF_NORMAL], index, numbers))
        dio_vec3_to_floats(dio_unit3(dio_vec3_of_floats(numbers)), vertex->normal);
    if (given[DIO_GLTF_UV].json && dio_gltf_read(NULL, &given[DIO_GLTF_UV], index, numbers)) {
        const double *rows[] = {geometry->mapping->u, geometry->mapping->v};
        for (int i = 0; i < 2; i++)
            vertex->uv[i] = (float)dio_clamp(rows[i][0] * numbers[0] + rows[i][1] * numbers[1] + rows[i][2],
                                             -FLT_MAX, FLT_MAX);
    }
    float color[4] = {1, 1, 1, 1};
    if (given[DIO_GLTF_COLOR].json) dio_gltf_read(gltf, &given[DIO_GLTF_COLOR], index, color);
    for (int i = 0; i < 4; i++) vertex->color[i] = (uint16_t)(dio_clamp(color[i], 0, 1) * UINT16_MAX + 0.5);
}

static void read_joints(DioGltf *gltf, const DioGeometry *geometry, uint32_t index, DioVertexJoints *bound) {
    float joints[4];
    float weights[4];
    if (!dio_gltf_read(gltf, &geometry->attributes[DIO_GLTF_JOINTS], index, joints) ||
        !dio_gltf_read(gltf, &geometry->attributes[DIO_GLTF_WEIGHTS], index, weights))
        return;
    double sum = 0;
    for (int i = 0; i < 4; i++) sum += dio_max(weights[i], 0);
    for (int i = 0; i < 4; i++) {
        if (weights[i] <= 0) continue;
        bound->joints[i] = (uint16_t)dio_clamp(joints[i], 0, UINT16_MAX);
        bound->weights[i] = (float)(weights[i] / sum);
    }
    if (sum == 0) bound->weights[0] = 1;
}

static bool lacks_normal(const DioVertex *vertex) {
    return vertex->normal[0] == 0 && vertex->normal[1] == 0 && vertex->normal[2] == 0;
}

static void fill_normals(DioVertex *vertices, const DioPrimitive *primitive) {
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        DioVertex *vertex = &vertices[primitive->indices[i]];
        if (lacks_normal(vertex))
            dio_vec3_to_floats(dio_unit3(dio_triangle_normal(vertices, &primitive->indices[i - i % 3])),
                               vertex->normal);
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        if (lacks_normal(&vertices[i])) vertices[i].normal[1] = 1;
}

bool dio_gltf_build_primitive(DioGltf *gltf, const DioGeometry *geometry, DioPrimitive *primitive) {
    uint32_t *indices = list_corners(gltf, geometry, &primitive->index_count);
    if (!indices || !primitive->index_count) return false;
    const uint32_t *sources = choose_vertices(gltf, geometry, indices, primitive);
    bool skinned = geometry->attributes[DIO_GLTF_JOINTS].json && geometry->attributes[DIO_GLTF_WEIGHTS].json;
    DioVertexJoints *joints =
        skinned ? DIO_GLTF_KEEP(gltf, geometry->json, DioVertexJoints, primitive->vertex_count) : NULL;
    DioVertex *vertices = DIO_GLTF_KEEP(gltf, geometry->json, DioVertex, primitive->vertex_count);
    if (!sources || !vertices) return false;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        read_vertex(gltf, geometry, sources[i], &vertices[i]);
        if (joints) read_joints(gltf, geometry, sources[i], &joints[i]);
    }
    primitive->vertices = vertices;
    primitive->joints = joints;
    primitive->indices = indices;
    primitive->has_colors = geometry->attributes[DIO_GLTF_COLOR].json;
    if (!gltf->failed) fill_normals(vertices, primitive);
    return !gltf->failed;
}
