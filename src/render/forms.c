#include "render/forms.h"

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

static void widen_bounds(DioForm *form, DioVec3 vertex) {
    form->bounds = dio_bounds_with(form->bounds, vertex);
}

static void widen_girth(DioForm *form, DioVec3 vertex) {
    DioVec3 out = dio_sub3(vertex, dio_mix3(form->bounds.min, form->bounds.max, 0.5));
    form->girth = dio_max(dio_length((DioVec2){out.x, out.z}), form->girth);
}

static void each_vertex(DioForm *form, bool only_skinned, void (*visit)(DioForm *form, DioVec3 vertex)) {
    const DioModel *model = form->model;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const DioModelNode *node = &model->nodes[n];
        for (uint32_t i = 0; node->mesh && (node->skin || !only_skinned) && i < node->mesh->primitive_count;
             i++)
            for (uint32_t j = 0; j < node->mesh->primitives[i].vertex_count; j++)
                visit(form, vertex_at_rest(model, node, &node->mesh->primitives[i], j));
    }
}

static void measure(DioForm *form) {
    const DioModel *model = form->model;
    bool glows = false;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        for (uint32_t j = 0; j < model->meshes[i].primitive_count; j++) {
            const DioModelMaterial *material = model->meshes[i].primitives[j].material;
            form->blends |= material->alpha == DIO_ALPHA_BLEND;
            glows |=
                material->unlit || material->emissive[0] + material->emissive[1] + material->emissive[2] > 0;
        }
    form->suits_impostor = !form->blends && !glows && model->triangle_count > FEWEST_TRIANGLES;
    form->known_levels = 1;
    form->bounds = model->bounds;
    each_vertex(form, true, widen_bounds);
}

double dio_form_girth(DioForm *form) {
    if (form->girth == 0) each_vertex(form, false, widen_girth);
    return form->girth;
}

DioForm *dio_form_of(DioForms *forms, const DioModel *model) {
    DioForm *form = dio_id_claim(&forms->table, model->id, sizeof *form);
    if (!form) return NULL;
    form->model = form->levels[0].model = model;
    if (!form->known_levels) measure(form);
    return form;
}

const DioModel *dio_form_model(DioForms *forms, DioForm *form, int32_t level) {
    DioFormLevel *made = &form->levels[level];
    if (!made->model)
        made->model = dio_model_simplified(&forms->arena, form->model, pow(3, -level), &made->error);
    return made->model;
}

static bool add_level(DioForms *forms, DioForm *form) {
    int32_t level = form->known_levels;
    if (form->has_all_levels || level == DIO_MESH_LEVELS) return false;
    bool is_worthwhile = (double)form->model->triangle_count * pow(3, 1 - level) > FEWEST_TRIANGLES;
    const DioModel *model = is_worthwhile ? dio_form_model(forms, form, level) : form->model;
    if (!model) return false;
    form->has_all_levels = model == form->model;
    form->known_levels += !form->has_all_levels;
    return !form->has_all_levels;
}

int32_t dio_form_level(DioForms *forms, DioForm *form, double error) {
    int32_t level = 0;
    while ((level + 1 < form->known_levels || add_level(forms, form)) &&
           form->levels[level + 1].error <= error)
        level++;
    return level;
}

static void forget_models(void *record, void *unused) {
    (void)unused;
    DioForm *form = record;
    form->model = NULL;
    for (int i = 0; i < DIO_MESH_LEVELS; i++) form->levels[i].model = NULL;
}

void dio_forms_change_scenery(DioForms *forms) {
    dio_id_each(&forms->table, forget_models, NULL);
    forms->table.now++;
    dio_arena_release(&forms->arena);
    forms->arena = (DioArena){0};
}

void dio_forms_sweep(DioForms *forms) {
    dio_id_sweep(&forms->table, NULL);
}

void dio_forms_release(DioForms *forms) {
    dio_id_release(&forms->table, NULL);
    dio_arena_release(&forms->arena);
}
