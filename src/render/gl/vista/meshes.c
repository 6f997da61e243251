#include "render/gl/vista/meshes.h"

#include <stdlib.h>

static void upload(DioPrimitiveBuffers *held, const DioPrimitive *primitive) {
    held->index_count = (GLsizei)primitive->index_count;
    glGenVertexArrays(1, &held->layout);
    glBindVertexArray(held->layout);
    glGenBuffers(3, held->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held->buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(primitive->index_count * sizeof(uint32_t)),
                 primitive->indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, held->buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(primitive->vertex_count * sizeof(DioVertex)),
                 primitive->vertices, GL_STATIC_DRAW);
    dio_set_attribute(3, 3, GL_FLOAT, sizeof(DioVertex), offsetof(DioVertex, position));
    dio_set_attribute(4, 3, GL_FLOAT, sizeof(DioVertex), offsetof(DioVertex, normal));
    dio_set_attribute(5, 2, GL_FLOAT, sizeof(DioVertex), offsetof(DioVertex, uv));
    dio_set_attribute(6, 4, GL_UNSIGNED_SHORT, sizeof(DioVertex), offsetof(DioVertex, color));
    if (!primitive->joints) return;
    glBindBuffer(GL_ARRAY_BUFFER, held->buffers[2]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(primitive->vertex_count * sizeof(DioVertexJoints)),
                 primitive->joints, GL_STATIC_DRAW);
    glEnableVertexAttribArray(7);
    glVertexAttribIPointer(7, 4, GL_UNSIGNED_SHORT, sizeof(DioVertexJoints), NULL);
    dio_set_attribute(8, 4, GL_FLOAT, sizeof(DioVertexJoints), offsetof(DioVertexJoints, weights));
}

DioHeldModel *dio_held_model(DioMeshes *meshes, const DioModel *model) {
    DioHeldModel *held = dio_id_claim(&meshes->held, model->id, sizeof *held);
    if (!held || held->mesh_starts) return held;
    held->mesh_starts = calloc((size_t)model->mesh_count + 1, sizeof *held->mesh_starts);
    if (!held->mesh_starts) return NULL;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        held->mesh_starts[i + 1] = held->mesh_starts[i] + model->meshes[i].primitive_count;
    held->primitive_count = held->mesh_starts[model->mesh_count];
    return held;
}

const DioPrimitiveBuffers *dio_held_level(DioMeshes *meshes, DioForm *form, int32_t level) {
    DioHeldModel *held = dio_held_model(meshes, form->model);
    if (!held || held->levels[level]) return held ? held->levels[level] : NULL;
    const DioModel *model = dio_form_model(&meshes->throng.forms, form, level);
    DioPrimitiveBuffers *buffers = model ? calloc(held->primitive_count + 1, sizeof *buffers) : NULL;
    for (uint32_t i = 0; buffers && i < model->mesh_count; i++)
        for (uint32_t j = 0; j < model->meshes[i].primitive_count; j++)
            upload(&buffers[held->mesh_starts[i] + j], &model->meshes[i].primitives[j]);
    return held->levels[level] = buffers;
}

void dio_material_textures(const DioModelMaterial *material, DioTextureUse uses[4]) {
    uses[DIO_UNIT_COLOR] =
        (DioTextureUse){material->color_texture,
                        {true, material->alpha != DIO_ALPHA_OPAQUE,
                         material->alpha == DIO_ALPHA_MASK ? material->cutoff / material->color[3] : 0}};
    uses[DIO_UNIT_GLOW] = (DioTextureUse){material->emissive_texture, {true}};
    uses[DIO_UNIT_NORMAL] = (DioTextureUse){material->normal_texture};
    uses[DIO_UNIT_METAL] = (DioTextureUse){material->metal_rough_texture};
}

static void forget_portraits(void *record, void *unused) {
    (void)unused;
    DioHeldModel *held = record;
    glDeleteTextures(2, held->portraits);
    held->portraits[0] = held->portraits[1] = 0;
}

static void release_held(void *record) {
    DioHeldModel *held = record;
    forget_portraits(held, NULL);
    for (int level = 0; level < DIO_MESH_LEVELS; level++) {
        for (size_t i = 0; held->levels[level] && i < held->primitive_count; i++) {
            glDeleteVertexArrays(1, &held->levels[level][i].layout);
            glDeleteBuffers(3, held->levels[level][i].buffers);
        }
        free(held->levels[level]);
    }
    free(held->mesh_starts);
}

void dio_meshes_change_scenery(DioMeshes *meshes, DioStage *stage) {
    uint64_t assets_id = stage->vista->scenery->assets_id;
    if (!assets_id || assets_id != meshes->assets_id) dio_id_each(&meshes->held, forget_portraits, NULL);
    meshes->assets_id = assets_id;
    meshes->held.now++;
    stage->is_out_of_memory |= !dio_throng_index(&meshes->throng, stage->vista->scenery);
}

typedef struct Keeper {
    DioMeshes *meshes;
    DioStage *stage;
} Keeper;

static void keep_form(void *record, void *context) {
    const Keeper *keeper = context;
    const DioModel *model = ((DioForm *)record)->model;
    dio_id_find(&keeper->meshes->held, model->id);
    for (const DioMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (uint32_t i = 0; i < mesh->primitive_count; i++) {
            DioTextureUse uses[4];
            dio_material_textures(mesh->primitives[i].material, uses);
            for (int unit = 0; unit < 4; unit++) dio_keep_bitmap(keeper->stage, uses[unit]);
        }
}

void dio_meshes_sweep(DioMeshes *meshes, DioStage *stage) {
    dio_forms_sweep(&meshes->throng.forms);
    dio_id_each(&meshes->throng.forms.table, keep_form, &(Keeper){meshes, stage});
    dio_id_sweep(&meshes->held, release_held);
}

void dio_meshes_release(DioMeshes *meshes) {
    dio_throng_release(&meshes->throng);
    dio_id_release(&meshes->held, release_held);
    glDeleteBuffers(1, &meshes->places);
    glDeleteBuffers(1, &meshes->joint_buffer);
    glDeleteTextures(1, &meshes->joint_texture);
    glDeleteVertexArrays(1, &meshes->card_layout);
    free(meshes->joints.items);
}
