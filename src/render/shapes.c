#include "render/shapes.h"

enum { FEWEST_TRIANGLES = 16 };

DioAffine dio_joint_map(const DioModel *model, const DioSkin *skin, uint32_t joint, const DioAffine *nodes) {
    uint32_t node = skin->joints[joint];
    return dio_affine_product(nodes ? &nodes[node] : &model->nodes[node].rest, &skin->inverse_binds[joint]);
}

static DioVec3 vertex_at_rest(const DioModel *model, const DioModelNode *node, const DioPrimitive *primitive,
                              uint32_t vertex) {
    const float *position = primitive->vertices[vertex].position;
    DioVec3 at = {position[0], position[1], position[2]};
    if (!node->skin || !primitive->joints) return dio_affine_point(&node->rest, at);
    const DioVertexJoints *joints = &primitive->joints[vertex];
    DioVec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        if (joints->weights[i] == 0) continue;
        DioAffine map = dio_joint_map(model, node->skin, joints->joints[i], NULL);
        sum = dio_along3(sum, dio_affine_point(&map, at), joints->weights[i]);
    }
    return sum;
}

static void widen_bounds(DioShape *shape, DioVec3 vertex) {
    shape->bounds = dio_bounds_with(shape->bounds, vertex);
}

static void widen_girth(DioShape *shape, DioVec3 vertex) {
    DioVec3 out = dio_sub3(vertex, dio_mix3(shape->bounds.min, shape->bounds.max, 0.5));
    shape->girth = dio_max(dio_length((DioVec2){out.x, out.z}), shape->girth);
}

static void each_vertex(DioShape *shape, bool only_skinned, void (*visit)(DioShape *shape, DioVec3 vertex)) {
    const DioModel *model = shape->model;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const DioModelNode *node = &model->nodes[n];
        for (uint32_t i = 0; node->mesh && (node->skin || !only_skinned) && i < node->mesh->primitive_count;
             i++)
            for (uint32_t j = 0; j < node->mesh->primitives[i].vertex_count; j++)
                visit(shape, vertex_at_rest(model, node, &node->mesh->primitives[i], j));
    }
}

static void measure(DioShape *shape) {
    const DioModel *model = shape->model;
    bool glows = false;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        for (uint32_t j = 0; j < model->meshes[i].primitive_count; j++) {
            const DioModelMaterial *material = model->meshes[i].primitives[j].material;
            shape->blends |= material->alpha == DIO_ALPHA_BLEND;
            glows |=
                material->unlit || material->emissive[0] + material->emissive[1] + material->emissive[2] > 0;
        }
    shape->suits_impostor = !shape->blends && !glows && model->triangle_count > FEWEST_TRIANGLES;
    shape->known_levels = 1;
    shape->bounds = model->bounds;
    each_vertex(shape, true, widen_bounds);
}

double dio_shape_girth(DioShape *shape) {
    if (shape->girth == 0) each_vertex(shape, false, widen_girth);
    return shape->girth;
}

DioShape *dio_shape_of(DioShapes *shapes, const DioModel *model) {
    DioShape *shape = dio_id_claim(&shapes->table, model->id, sizeof *shape);
    if (!shape) return NULL;
    shape->model = shape->levels[0].model = model;
    if (!shape->known_levels) measure(shape);
    return shape;
}

const DioModel *dio_shape_model(DioShapes *shapes, DioShape *shape, int32_t level) {
    DioShapeLevel *made = &shape->levels[level];
    if (!made->model)
        made->model = dio_model_simplified(&shapes->arena, shape->model, pow(3, -level), &made->error);
    return made->model;
}

static bool add_level(DioShapes *shapes, DioShape *shape) {
    int32_t level = shape->known_levels;
    if (shape->has_all_levels || level == DIO_MESH_LEVELS) return false;
    bool is_worthwhile = (double)shape->model->triangle_count * pow(3, 1 - level) > FEWEST_TRIANGLES;
    const DioModel *model = is_worthwhile ? dio_shape_model(shapes, shape, level) : shape->model;
    if (!model) return false;
    shape->has_all_levels = model == shape->model;
    shape->known_levels += !shape->has_all_levels;
    return !shape->has_all_levels;
}

int32_t dio_shape_level(DioShapes *shapes, DioShape *shape, double error) {
    int32_t level = 0;
    while ((level + 1 < shape->known_levels || add_level(shapes, shape)) &&
           shape->levels[level + 1].error <= error)
        level++;
    return level;
}

static void forget_models(void *record, void *unused) {
    (void)unused;
    DioShape *shape = record;
    shape->model = NULL;
    for (int i = 0; i < DIO_MESH_LEVELS; i++) shape->levels[i].model = NULL;
}

void dio_shapes_change_scenery(DioShapes *shapes) {
    dio_id_each(&shapes->table, forget_models, NULL);
    shapes->table.now++;
    dio_arena_release(&shapes->arena);
    shapes->arena = (DioArena){0};
}

void dio_shapes_sweep(DioShapes *shapes) {
    dio_id_sweep(&shapes->table, NULL);
}

void dio_shapes_release(DioShapes *shapes) {
    dio_id_release(&shapes->table, NULL);
    dio_arena_release(&shapes->arena);
}
