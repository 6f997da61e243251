/* Boxes, spheres and capsules as models. */
#include "assets/model.h"

enum { SLICES = 24, CAP_RINGS = 7, RINGS = 2 * CAP_RINGS }; /* a cap runs from its pole to the equator */

typedef struct Solid {
    DioModel model;
    DioModelNode node;
    DioMesh mesh;
    DioPrimitive primitive;
    DioModelMaterial material;
    DioVertex *vertices;
    uint32_t *indices;
} Solid;

static void add_vertex(Solid *solid, DioVec3 position, DioVec3 normal, double u, double v) {
    DioVertex *vertex = &solid->vertices[solid->primitive.vertex_count++];
    *vertex =
        (DioVertex){.uv = {(float)u, (float)v}, .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    dio_vec3_to_floats(position, vertex->position);
    dio_vec3_to_floats(normal, vertex->normal);
}

static void add_triangle(Solid *solid, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = &solid->indices[solid->primitive.index_count];
    corners[0] = a, corners[1] = b, corners[2] = c;
    solid->primitive.index_count += 3;
}

static void add_box(Solid *solid, DioVec3 half) {
    static const DioVec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (uint32_t face = 0; face < DIO_COUNT(normals); face++) {
        DioVec3 normal = normals[face];
        DioVec3 up = normal.y == 0 ? DIO_UP : (DioVec3){0, 0, -normal.y};
        DioVec3 right = dio_cross3(up, normal);
        for (int v = 0; v < 2; v++)
            for (int u = 0; u < 2; u++) {
                DioVec3 corner = dio_along3(dio_along3(normal, right, 2 * u - 1), up, 1 - 2 * v);
                add_vertex(solid, dio_times3(corner, half), normal, u, v);
            }
        add_triangle(solid, 4 * face, 4 * face + 2, 4 * face + 3);
        add_triangle(solid, 4 * face, 4 * face + 3, 4 * face + 1);
    }
}

/* `shaft` is the distance from the middle to the centre of each cap. */
static void add_capsule(Solid *solid, double radius, double shaft) {
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        bool lower = ring >= CAP_RINGS;
        double down = (double)(ring - lower) / (RINGS - 2);
        for (uint32_t slice = 0; slice <= SLICES; slice++) {
            double around = 2 * DIO_PI * (slice % SLICES) / SLICES;
            double out = ring == RINGS - 1 ? 0 : sin(down * DIO_PI);
            DioVec3 normal = {out * sin(around), cos(down * DIO_PI), out * cos(around)};
            add_vertex(solid, dio_along3((DioVec3){0, lower ? -shaft : shaft, 0}, normal, radius), normal,
                       (double)slice / SLICES, down);
        }
        for (uint32_t slice = 0; ring > 0 && (ring != CAP_RINGS || shaft > 0) && slice < SLICES; slice++) {
            uint32_t below = ring * (SLICES + 1) + slice;
            uint32_t above = below - (SLICES + 1);
            if (ring < RINGS - 1) add_triangle(solid, above, below, below + 1);
            if (ring > 1) add_triangle(solid, above, below + 1, above + 1);
        }
    }
}

const DioModel *dio_model_of_solid(DioArena *arena, DioSolid solid, DioVec3 size, DioRgb color) {
    static const char *const names[] = {"box", "sphere", "capsule"};
    size_t vertex_count = solid == DIO_SOLID_BOX ? 24 : RINGS * (SLICES + 1);
    Solid *made = DIO_NEW(arena, Solid, 1);
    DioVertex *vertices = DIO_NEW(arena, DioVertex, vertex_count);
    uint32_t *indices = DIO_NEW(arena, uint32_t, 6 * vertex_count);
    if (!made || !vertices || !indices) return NULL;
    DioVec3 half = {fabs(size.x) / 2, fabs(size.y) / 2, fabs(size.z) / 2};
    if (solid != DIO_SOLID_BOX)
        half = (DioVec3){half.x, solid == DIO_SOLID_CAPSULE ? dio_max(half.x, half.y) : half.x, half.x};
    const double recipe[] = {solid, half.x, half.y, half.z, color};
    const char *name = names[solid];
    *made = (Solid){
        .model = {.id = dio_model_hash(0, recipe, sizeof recipe),
                  .name = name,
                  .nodes = &made->node,
                  .meshes = &made->mesh,
                  .materials = &made->material,
                  .node_count = 1,
                  .mesh_count = 1,
                  .material_count = 1,
                  .bounds = {dio_scale3(half, -1), half}},
        .node = {name, DIO_NONE, &made->mesh, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY},
        .mesh = {name, &made->primitive, 1},
        .primitive = {.vertices = vertices, .indices = indices, .material = &made->material},
        .material = {.name = "", .color[3] = 1, .roughness = 1, .cutoff = 0.5F, .normal_scale = 1},
        .vertices = vertices,
        .indices = indices,
    };
    dio_rgb_to_linear(color, made->material.color);
    if (solid == DIO_SOLID_BOX)
        add_box(made, half);
    else
        add_capsule(made, half.x, half.y - half.x);
    made->model.triangle_count = dio_model_count_triangles(&made->model);
    return &made->model;
}
