/* Boxes, spheres and other plain shapes as models. */
#include "assets/model_builder.h"

enum { SLICES = 24, CAP_RINGS = 7, RINGS = 2 * CAP_RINGS }; /* a cap runs from its pole to the equator */
enum { BOX_VERTICES = 24, CAPSULE_VERTICES = RINGS * (SLICES + 1), TUBE_VERTICES = 4 * (SLICES + 1) };

static void add_vertex(DioPlainModel *solid, DioVec3 position, DioVec3 normal, double u, double v) {
    solid->vertices[solid->primitive.vertex_count++] = dio_vertex_of(position, normal, (DioVec2){u, v});
}

static void add_box(DioPlainModel *solid, DioVec3 half) {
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
        dio_plain_add_triangle(solid, 4 * face, 4 * face + 2, 4 * face + 3);
        dio_plain_add_triangle(solid, 4 * face, 4 * face + 3, 4 * face + 1);
    }
}

/* `shaft` is the distance from the middle to the centre of each cap. */
static void add_capsule(DioPlainModel *solid, double radius, double shaft) {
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
            if (ring < RINGS - 1) dio_plain_add_triangle(solid, above, below, below + 1);
            if (ring > 1) dio_plain_add_triangle(solid, above, below + 1, above + 1);
        }
    }
}

/* A convex face, anticlockwise from outside, with the picture upright on its first edge. */
static void add_face(DioPlainModel *solid, const DioVec3 *corners, uint32_t count) {
    uint32_t first = solid->primitive.vertex_count;
    DioVec3 base = dio_sub3(corners[1], corners[0]);
    DioVec3 normal = dio_unit3(dio_cross3(base, dio_sub3(corners[2], corners[0])));
    for (uint32_t i = 0; i < count; i++) {
        double along = dio_dot3(dio_sub3(corners[i], corners[0]), base) / dio_dot3(base, base);
        add_vertex(solid, corners[i], normal, along, i < 2);
        if (i >= 2) dio_plain_add_triangle(solid, first, first + i - 1, first + i);
    }
}

/* A square that rises to a ridge, which runs `reach` each way along X. */
static void add_roof(DioPlainModel *solid, double reach) {
    static const DioVec3 base[] = {
        {-0.5, -0.5, 0.5}, {0.5, -0.5, 0.5}, {0.5, -0.5, -0.5}, {-0.5, -0.5, -0.5}};
    add_face(solid, (DioVec3[]){base[3], base[2], base[1], base[0]}, 4);
    for (int side = 0; side < 4; side++) {
        DioVec3 from = base[side];
        DioVec3 to = base[(side + 1) % 4];
        const DioVec3 corners[] = {from, to, {2 * reach * to.x, 0.5, 0}, {2 * reach * from.x, 0.5, 0}};
        add_face(solid, corners, corners[2].x == corners[3].x ? 3 : 4);
    }
}

static DioVec3 spoke(double slice) {
    double around = 2 * DIO_PI * fmod(slice, SLICES) / SLICES;
    return (DioVec3){sin(around), 0, cos(around)};
}

/* `side` is 1 for the top and -1 for the bottom. */
static void add_disc(DioPlainModel *solid, double side) {
    uint32_t first = solid->primitive.vertex_count;
    DioVec3 normal = {0, side, 0};
    for (uint32_t slice = 0; slice < SLICES; slice++) {
        DioVec3 at = dio_scale3(dio_add3(spoke(side > 0 ? slice : SLICES - slice), normal), 0.5);
        add_vertex(solid, at, normal, 0.5 + at.x, 0.5 + side * at.z);
        if (slice >= 2) dio_plain_add_triangle(solid, first, first + slice - 1, first + slice);
    }
}

/* A cylinder, or a cone, whose tip has the normal of the middle of each slice. */
static void add_tube(DioPlainModel *solid, bool pointed) {
    DioVec3 lean = {0, pointed ? 0.5 : 0, 0};
    for (uint32_t slice = 0; slice <= SLICES; slice++) {
        for (int top = 0; top < 2; top++) {
            bool tip = top && pointed;
            double around = slice + (tip ? 0.5 : 0);
            add_vertex(solid, dio_along3((DioVec3){0, top - 0.5, 0}, spoke(around), tip ? 0 : 0.5),
                       dio_unit3(dio_add3(spoke(around), lean)), around / SLICES, !top);
        }
        if (slice == SLICES) break;
        dio_plain_add_triangle(solid, 2 * slice, 2 * slice + 2, 2 * slice + 1);
        if (!pointed) dio_plain_add_triangle(solid, 2 * slice + 2, 2 * slice + 3, 2 * slice + 1);
    }
    solid->primitive.vertex_count -= pointed; /* no slice follows the last tip */
    add_disc(solid, -1);
    if (!pointed) add_disc(solid, 1);
}

/* A model with room for its triangles. NULL when out of memory. */
static DioPlainModel *begin_solid(DioArena *arena, const char *name, size_t vertex_count, DioRgb color) {
    DioPlainModel *made = dio_plain_model(arena, name, vertex_count, 6 * vertex_count);
    if (!made) return NULL;
    dio_rgb_to_linear(color, made->material.color);
    return made;
}

static const DioModel *end_solid(DioPlainModel *made, uint64_t id, DioBounds bounds) {
    made->model.id = id;
    made->model.bounds = bounds;
    return &made->model;
}

const DioModel *dio_model_of_solid(DioArena *arena, DioSolid solid, DioVec3 size, DioRgb color) {
    static const char *const names[] = {"box", "sphere", "capsule"};
    DioPlainModel *made =
        begin_solid(arena, names[solid], solid == DIO_SOLID_BOX ? BOX_VERTICES : CAPSULE_VERTICES, color);
    if (!made) return NULL;
    DioVec3 half = {fabs(size.x) / 2, fabs(size.y) / 2, fabs(size.z) / 2};
    if (solid != DIO_SOLID_BOX)
        half = (DioVec3){half.x, solid == DIO_SOLID_CAPSULE ? dio_max(half.x, half.y) : half.x, half.x};
    if (solid == DIO_SOLID_BOX)
        add_box(made, half);
    else
        add_capsule(made, half.x, half.y - half.x);
    const double recipe[] = {solid, half.x, half.y, half.z, color};
    return end_solid(made, dio_model_hash(0, recipe, sizeof recipe), (DioBounds){dio_scale3(half, -1), half});
}

const DioModel *dio_model_of_primitive(DioArena *arena, DioPrimitiveShape shape) {
    static const char *const names[] = {"box", "cylinder", "cone", "sphere", "pyramid", "wedge"};
    DioPlainModel *made = begin_solid(
        arena, names[shape], shape == DIO_PRIMITIVE_SPHERE ? CAPSULE_VERTICES : TUBE_VERTICES, 0xFFFFFF);
    if (!made) return NULL;
    switch (shape) {
    case DIO_PRIMITIVE_BOX: add_box(made, (DioVec3){0.5, 0.5, 0.5}); break;
    case DIO_PRIMITIVE_CYLINDER: add_tube(made, false); break;
    case DIO_PRIMITIVE_CONE: add_tube(made, true); break;
    case DIO_PRIMITIVE_SPHERE: add_capsule(made, 0.5, 0); break;
    case DIO_PRIMITIVE_PYRAMID: add_roof(made, 0); break;
    case DIO_PRIMITIVE_WEDGE: add_roof(made, 0.5); break;
    }
    for (uint32_t i = 0; i < made->primitive.vertex_count; i++) made->vertices[i].position[1] += 0.5F;
    const double recipe[] = {shape};
    return end_solid(made, dio_model_hash(0, recipe, sizeof recipe),
                     (DioBounds){{-0.5, 0, -0.5}, {0.5, 1, 0.5}});
}
