/* Draws the throng's batches: a call for each primitive of each, however many copies it has. */
#include "render/gl/vista/meshes.h"

#include <stdlib.h>

enum { MOST_SORTED = 2000 }; /* blended copies; past that, only their batches are in order */
enum { TINT = 9 };           /* its location in shaders/model.glsl */
static const float BLENDED_SHADOW_CUTOFF = 0.5F;

void dio_upload_places(DioMeshes *meshes, const DioShownCopy *places, size_t count) {
    if (!meshes->places) glGenBuffers(1, &meshes->places);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->places);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *places), places, GL_STREAM_DRAW);
}

void dio_point_at_places(const DioMeshes *meshes, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, meshes->places);
    for (GLuint i = 0; i < 3; i++) {
        dio_set_attribute(i, 4, GL_FLOAT, sizeof(DioShownCopy),
                          first * sizeof(DioShownCopy) + i * sizeof(DioFloats));
        glVertexAttribDivisor(i, 1);
    }
    dio_set_attribute(TINT, 4, GL_UNSIGNED_SHORT, sizeof(DioShownCopy),
                      first * sizeof(DioShownCopy) + offsetof(DioShownCopy, tint));
    glVertexAttribDivisor(TINT, 1);
}

static bool upload_joints(DioMeshes *meshes, const DioModel *model, const DioSkin *skin,
                          const DioAffine *nodes) {
    if (!DIO_RESERVE(meshes->joints, skin->joint_count)) return false;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        DioAffine map = dio_joint_map(model, skin, i, nodes);
        meshes->joints.items[i] = dio_rows_of(&map, (DioVec3){0, 0, 0});
    }
    if (!meshes->joint_buffer) glGenBuffers(1, &meshes->joint_buffer);
    if (!meshes->joint_texture) glGenTextures(1, &meshes->joint_texture);
    glBindBuffer(GL_TEXTURE_BUFFER, meshes->joint_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(skin->joint_count * sizeof(DioRows)), meshes->joints.items,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + DIO_UNIT_JOINTS);
    glBindTexture(GL_TEXTURE_BUFFER, meshes->joint_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, meshes->joint_buffer);
    return true;
}

static uint32_t features_of(const DioStage *stage, const DioPrimitive *primitive, bool is_small) {
    const DioModelMaterial *material = primitive->material;
    bool is_fine = stage->quality.is_fine;
    bool cuts =
        material->alpha == DIO_ALPHA_MASK || (material->alpha == DIO_ALPHA_BLEND && stage->view.is_shadow);
    uint32_t features = (material->color_texture.bitmap ? DIO_WITH_COLOR_MAP : 0) |
                        (cuts ? DIO_WITH_CUT_OUT : 0) |
                        (cuts && stage->is_multisampled ? DIO_WITH_COVERAGE : 0) |
                        (material->alpha == DIO_ALPHA_BLEND ? DIO_WITH_BLENDED : 0);
    if (material->unlit) return features | DIO_WITH_UNLIT;
    if (material->emissive_texture.bitmap)
        features |= DIO_WITH_GLOW_MAP;
    else if (is_small)
        return features | DIO_WITH_LIT_AT_CORNERS;
    bool has_metal_map = material->metal_rough_texture.bitmap != NULL;
    bool shines = material->metalness > 0 || material->roughness < (is_fine ? 0.8F : 0.5F) || has_metal_map;
    return features | (material->normal_texture.bitmap && is_fine ? DIO_WITH_NORMAL_MAP : 0) |
           (has_metal_map ? DIO_WITH_METAL_MAP : 0) | (shines && !stage->view.is_map ? DIO_WITH_GLOSS : 0);
}

static void set_switch(GLenum name, bool on) {
    if (on)
        glEnable(name);
    else
        glDisable(name);
}

static bool use_material(DioStage *stage, const DioPrimitive *primitive, DioLayer layer, uint32_t features,
                         const DioAffine *node) {
    const DioModelMaterial *material = primitive->material;

    const uint32_t of_portraits = DIO_WITH_COLOR_MAP | DIO_WITH_CUT_OUT | DIO_WITH_SKINNED;
    DioVariant variant = layer >= DIO_LAYER_COLORS
                             ? (DioVariant){(features & of_portraits) | DIO_WITH_PORTRAIT, DIO_SHADER_MODEL}
                             : dio_lit_variant(stage, DIO_SHADER_MODEL, features);
    if (!dio_use_program(stage, variant)) return false;
    static const uint32_t maps[4] = {DIO_WITH_COLOR_MAP, DIO_WITH_GLOW_MAP, DIO_WITH_NORMAL_MAP,
                                     DIO_WITH_METAL_MAP};
    DioTextureUse uses[4];
    dio_material_textures(material, uses);
    for (int unit = 0; unit < 4; unit++)
        if (variant.features & maps[unit]) dio_bind_bitmap(stage, (DioUnit)unit, uses[unit]);
    DioRows rows = dio_rows_of(node, (DioVec3){0, 0, 0});
    DioFloats own[] = {rows.rows[0],
                       rows.rows[1],
                       rows.rows[2],
                       {material->color[0], material->color[1], material->color[2], material->color[3]},
                       {material->emissive[0], material->emissive[1], material->emissive[2],
                        layer == DIO_LAYER_NORMALS ? 1.0F : 0.0F},
                       {material->roughness, material->metalness, material->normal_scale,
                        material->alpha == DIO_ALPHA_MASK ? material->cutoff : BLENDED_SHADOW_CUTOFF},
                       {material->double_sided}};
    DIO_SET_OWN(stage, own);
    set_switch(GL_CULL_FACE, !material->double_sided && !(stage->view.is_shadow && stage->quality.is_fine));
    set_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, variant.features & DIO_WITH_COVERAGE);
    return true;
}

static bool is_in_layer(const DioStage *stage, const DioPrimitive *primitive, DioLayer layer) {
    return stage->view.is_shadow ||
           (primitive->material->alpha == DIO_ALPHA_BLEND) == (layer == DIO_LAYER_BLENDED);
}

void dio_draw_batch(DioMeshes *meshes, DioStage *stage, const DioBatch *batch, DioLayer layer) {
    const DioModel *model = batch->form->model;
    const DioPrimitiveBuffers *level = dio_held_level(meshes, batch->form, batch->level);
    const DioHeldModel *held = dio_held_model(meshes, model);
    const DioSkin *uploaded = NULL;
    stage->is_out_of_memory |= !level;
    for (uint32_t n = 0; !stage->is_out_of_memory && n < model->node_count; n++) {
        const DioModelNode *node = &model->nodes[n];
        for (uint32_t i = 0; node->mesh && i < node->mesh->primitive_count; i++) {
            const DioPrimitive *primitive = &node->mesh->primitives[i];
            const DioPrimitiveBuffers *buffers = &level[held->mesh_starts[node->mesh - model->meshes] + i];
            if (!buffers->index_count || !is_in_layer(stage, primitive, layer)) continue;
            bool is_skinned = node->skin && primitive->joints;
            if (is_skinned && uploaded != node->skin) {
                uploaded = node->skin;
                stage->is_out_of_memory |= !upload_joints(meshes, model, node->skin, batch->nodes);
            }
            const DioAffine *place = batch->nodes ? &batch->nodes[n] : &node->rest;
            uint32_t features = features_of(stage, primitive, batch->is_small) |
                                (is_skinned ? DIO_WITH_SKINNED : 0) | (model->is_card ? DIO_WITH_CARD : 0);
            if (!use_material(stage, primitive, layer, features, place)) return;
            glFrontFace(batch->is_mirrored != (dio_affine_determinant(place) < 0) ? GL_CW : GL_CCW);
            glBindVertexArray(buffers->layout);
            dio_point_at_places(meshes, batch->first);
            glDrawElementsInstanced(GL_TRIANGLES, buffers->index_count, GL_UNSIGNED_INT, NULL,
                                    (GLsizei)batch->count);
        }
    }
    glFrontFace(GL_CCW);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

void dio_draw_solid_batches(DioMeshes *meshes, DioStage *stage, int32_t first_level, int32_t last_level) {
    for (int32_t level = first_level; level <= last_level; level++)
        for (size_t i = 0; i < meshes->throng.batches.count; i++) {
            const DioBatch *batch = &meshes->throng.batches.items[i];
            if (batch->level != level) continue;
            if (level == DIO_IMPOSTOR_LEVEL)
                dio_draw_impostors(meshes, stage, batch);
            else
                dio_draw_batch(meshes, stage, batch, DIO_LAYER_SOLID);
        }
}

typedef struct Sorted {
    double depth;
    DioBatch batch;
} Sorted;

static int farthest_first(const void *first, const void *second) {
    const Sorted *a = first;
    const Sorted *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return (a->batch.first > b->batch.first) - (a->batch.first < b->batch.first);
}

void dio_draw_blended_batches(DioMeshes *meshes, DioStage *stage) {
    const DioThrong *throng = &meshes->throng;
    size_t total = 0;
    for (size_t i = 0; i < throng->batches.count; i++)
        if (throng->batches.items[i].form->blends) total += throng->batches.items[i].count;
    DIO_LIST(Sorted) sorted = {0};
    for (size_t i = 0; i < throng->batches.count; i++) {
        DioBatch batch = throng->batches.items[i];
        size_t end = batch.first + batch.count;
        if (total <= MOST_SORTED) batch.count = 1;
        for (; batch.form->blends && batch.first < end; batch.first += batch.count) {
            const DioFloats *rows = throng->places.items[batch.first].place.rows;
            double depth = dio_dot3((DioVec3){rows[0].w, rows[1].w, rows[2].w}, stage->view.forward);
            stage->is_out_of_memory |= !DIO_APPEND(sorted, (Sorted){depth, batch});
        }
    }
    if (sorted.count) qsort(sorted.items, sorted.count, sizeof *sorted.items, farthest_first);
    for (size_t i = 0; i < sorted.count; i++)
        dio_draw_batch(meshes, stage, &sorted.items[i].batch, DIO_LAYER_BLENDED);
    free(sorted.items);
}
