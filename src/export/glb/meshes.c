#include "export/glb/document.h"

#include <float.h>

typedef struct Source {
    DioPart part;
    bool mirrored; /* in X */
    bool skinned;
    DioRgb tint;
} Source;

static DioVertex vertex_of(const Source *source, uint32_t index) {
    DioVertex vertex = dio_part_vertex(&source->part, index);
    if (source->mirrored) {
        vertex.position[0] = -vertex.position[0];
        vertex.normal[0] = -vertex.normal[0];
    }
    return vertex;
}

static DioGlbAccessor attribute(const DioPrimitive *primitive, const char *type, uint32_t component) {
    return (DioGlbAccessor){type, component, primitive->vertex_count, DIO_GLB_VERTICES};
}

static uint32_t add_positions(DioGlb *glb, const Source *source) {
    float min[] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float max[] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    DioGlbAccessor accessor = attribute(source->part.primitive, "VEC3", DIO_GLB_FLOAT);
    for (uint32_t i = 0; i < accessor.count; i++) {
        DioVertex vertex = vertex_of(source, i);
        dio_glb_add(glb, vertex.position, sizeof vertex.position);
        for (int axis = 0; axis < 3; axis++) {
            min[axis] = (float)dio_min(min[axis], vertex.position[axis]);
            max[axis] = (float)dio_max(max[axis], vertex.position[axis]);
        }
    }
    accessor.min = min;
    accessor.max = max;
    return dio_glb_accessor(glb, accessor);
}

static uint32_t add_normals(DioGlb *glb, const Source *source) {
    const DioPrimitive *primitive = source->part.primitive;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        DioVertex vertex = vertex_of(source, i);
        dio_glb_add(glb, vertex.normal, sizeof vertex.normal);
    }
    return dio_glb_accessor(glb, attribute(primitive, "VEC3", DIO_GLB_FLOAT));
}

static uint32_t add_uvs(DioGlb *glb, const DioPrimitive *primitive) {
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        dio_glb_add(glb, primitive->vertices[i].uv, sizeof primitive->vertices[i].uv);
    return dio_glb_accessor(glb, attribute(primitive, "VEC2", DIO_GLB_FLOAT));
}

static uint32_t add_colors(DioGlb *glb, const DioPrimitive *primitive) {
    for (uint32_t i = 0; i < primitive->vertex_count; i++)
        dio_glb_add(glb, primitive->vertices[i].color, sizeof primitive->vertices[i].color);
    DioGlbAccessor accessor = attribute(primitive, "VEC4", DIO_GLB_U16);
    accessor.normalized = true;
    return dio_glb_accessor(glb, accessor);
}

/* glTF wants each joint once, joint 0 where there is no weight, and a sum of 1 to the last bit or so. */
static DioVertexJoints tidied(DioVertexJoints given) {
    double weights[4] = {0};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        int first = 0;
        while (given.joints[first] != given.joints[i]) first++;
        weights[first] += dio_max(given.weights[i], 0);
        sum += dio_max(given.weights[i], 0);
    }
    for (int i = 0; i < 4; i++) {
        given.weights[i] = sum > 0 ? (float)(weights[i] / sum) : (float)(i == 0);
        if (given.weights[i] == 0) given.joints[i] = 0;
    }
    return given;
}

static uint32_t add_joints(DioGlb *glb, const DioPrimitive *primitive, bool weights) {
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        DioVertexJoints joints = tidied(primitive->joints[i]);
        if (weights) dio_glb_add(glb, joints.weights, sizeof joints.weights);
        if (!weights) dio_glb_add(glb, joints.joints, sizeof joints.joints);
    }
    return dio_glb_accessor(glb, attribute(primitive, "VEC4", weights ? DIO_GLB_FLOAT : DIO_GLB_U16));
}

static uint32_t add_indices(DioGlb *glb, const Source *source) {
    const DioPrimitive *primitive = source->part.primitive;
    uint32_t reversed = dio_part_is_mirrored(&source->part) != source->mirrored;
    bool wide = primitive->vertex_count > UINT16_MAX;
    uint32_t count = primitive->index_count / 3 * 3;
    for (const uint32_t *corner = primitive->indices; corner < primitive->indices + count; corner += 3) {
        const uint32_t triangle[] = {corner[0], corner[1 + reversed], corner[2 - reversed]};
        const uint16_t narrow[] = {(uint16_t)triangle[0], (uint16_t)triangle[1], (uint16_t)triangle[2]};
        if (wide) dio_glb_add(glb, triangle, sizeof triangle);
        if (!wide) dio_glb_add(glb, narrow, sizeof narrow);
    }
    return dio_glb_accessor(
        glb, (DioGlbAccessor){"SCALAR", wide ? DIO_GLB_U32 : DIO_GLB_U16, count, DIO_GLB_INDICES});
}

static void add_geometry(DioGlb *glb, DioText *text, const Source *source) {
    const DioPrimitive *primitive = source->part.primitive;
    dio_add_whole(text, "{\"attributes\":{\"POSITION\":", add_positions(glb, source));
    dio_add_whole(text, ",\"NORMAL\":", add_normals(glb, source));
    if (dio_has_uvs(primitive)) dio_add_whole(text, ",\"TEXCOORD_0\":", add_uvs(glb, primitive));
    if (primitive->has_colors) dio_add_whole(text, ",\"COLOR_0\":", add_colors(glb, primitive));
    if (source->skinned) {
        dio_add_whole(text, ",\"JOINTS_0\":", add_joints(glb, primitive, false));
        dio_add_whole(text, ",\"WEIGHTS_0\":", add_joints(glb, primitive, true));
    }
    dio_add_whole(text, "},\"indices\":", add_indices(glb, source));
}

static void add_shared_geometry(DioGlb *glb, DioText *text, const Source *source) {
    const uintptr_t key[] = {(uintptr_t)source->part.primitive, (uintptr_t)source->part.node,
                             source->mirrored, source->skinned};
    int32_t number = dio_keys_add(&glb->sources, key, sizeof key);
    glb->failed |= number == DIO_NONE;
    if (glb->failed) return;
    if ((size_t)number < glb->geometries.count) {
        dio_add_bytes(text, glb->geometries.items[number].data, glb->geometries.items[number].size);
        return;
    }
    size_t start = text->length;
    add_geometry(glb, text, source);
    const char *kept =
        text->failed ? NULL : dio_arena_string(&glb->arena, text->bytes + start, text->length - start);
    glb->failed |=
        !kept || !DIO_APPEND(glb->geometries, (DioBytes){(const uint8_t *)kept, text->length - start});
}

/* Opens the mesh before its first primitive. */
static void add_primitive(DioGlb *glb, const Source *source, bool first) {
    DioText *text = first ? dio_glb_item(&glb->meshes) : &glb->meshes.text;
    dio_add_words(text, first ? "{\"primitives\":[" : ",");
    add_shared_geometry(glb, text, source);
    DioModelMaterial material = dio_material_tinted(source->part.primitive->material, source->tint);
    dio_add_whole(text, ",\"material\":", dio_glb_material(glb, &material));
    dio_add_words(text, "}");
}

/* Gives the index that a model or a mesh has in this form, and says whether it is still to be made. */
static bool is_new(DioGlb *glb, const void *whole, bool mirrored, DioRgb tint, uint32_t *index) {
    const uintptr_t key[] = {(uintptr_t)whole, (uintptr_t)tint << 1 | mirrored};
    int32_t number = dio_keys_add(&glb->mesh_keys, key, sizeof key);
    glb->failed |= number == DIO_NONE;
    *index = (uint32_t)number;
    return !glb->failed && *index == glb->meshes.count;
}

static uint32_t close_mesh(DioGlb *glb, const char *name) {
    dio_add_words(&glb->meshes.text, "]");
    dio_add_label(&glb->meshes.text, ",\"name\":", name);
    dio_add_words(&glb->meshes.text, "}");
    return glb->meshes.count - 1;
}

uint32_t dio_glb_mesh(DioGlb *glb, const DioMesh *mesh, DioRgb tint) {
    uint32_t index = 0;
    if (!is_new(glb, mesh, false, tint, &index)) return index;
    Source source = {.skinned = dio_glb_is_skinned(mesh), .tint = tint};
    for (uint32_t i = 0, added = 0; i < mesh->primitive_count && dio_glb_spill(glb); i++) {
        source.part.primitive = &mesh->primitives[i];
        if (dio_has_triangles(source.part.primitive)) add_primitive(glb, &source, added++ == 0);
    }
    return close_mesh(glb, mesh->name);
}

uint32_t dio_glb_flat_mesh(DioGlb *glb, int32_t model, bool mirrored, DioRgb tint) {
    const DioUsedModel *used = &glb->plan->inventory.models.items[model];
    uint32_t index = 0;
    if (!is_new(glb, used->model, mirrored, tint, &index)) return index;
    /* Many nodes may show one mesh. If positions and normals alone will not fit, there is no need to work
     * them out. */
    uint64_t least = used->vertex_count * 6 * sizeof(float);
    if (least > UINT32_MAX) dio_glb_skip(glb, least);
    Source source = {{used->model}, mirrored, .tint = tint};
    const char *name = used->model->name;
    for (bool first = true; dio_glb_spill(glb) && dio_next_part(&source.part); first = false) {
        add_primitive(glb, &source, first);
        if (used->mesh_nodes == 1 && *source.part.node->mesh->name) name = source.part.node->mesh->name;
    }
    return close_mesh(glb, name);
}
