/* Models in OpenGL's hands, each level from when it is first seen. */
#ifndef DIO_RENDER_GL_VISTA_MESHES_H
#define DIO_RENDER_GL_VISTA_MESHES_H

#include "render/gl/vista/stage.h"
#include "render/throng.h"

typedef struct DioPrimitiveBuffers {
    GLuint layout, buffers[3];
    GLsizei index_count;
} DioPrimitiveBuffers;

typedef struct DioHeldModel {
    DioRecord record;
    DioPrimitiveBuffers *levels[DIO_MESH_LEVELS]; /* by mesh, then by primitive */
    size_t *mesh_starts;
    size_t primitive_count;
    GLuint portraits[2]; /* an impostor's colours and normals */
} DioHeldModel;

/* Empty when zeroed. */
typedef struct DioMeshes {
    DioThrong throng;
    DioIdTable held;
    uint64_t assets_id; /* of the scenery */
    GLuint places, card_layout, joint_buffer, joint_texture;
    DIO_LIST(DioRows) joints;
} DioMeshes;

/* Which of a batch's primitives to draw. A portrait's two come unlit. */
typedef enum DioLayer { DIO_LAYER_SOLID, DIO_LAYER_BLENDED, DIO_LAYER_COLORS, DIO_LAYER_NORMALS } DioLayer;

/* Both are NULL when out of memory. */
DioHeldModel *dio_held_model(DioMeshes *meshes, const DioModel *model);
const DioPrimitiveBuffers *dio_held_level(DioMeshes *meshes, DioForm *form, int32_t level);
void dio_material_textures(const DioModelMaterial *material, DioTextureUse uses[4]); /* by unit */
/* Impostors are forgotten at once, if a model's textures may have changed. What else the new scenery lacks
 * goes in the sweep, after its first frame. */
void dio_meshes_change_scenery(DioMeshes *meshes, DioStage *stage);
void dio_meshes_sweep(DioMeshes *meshes, DioStage *stage);
void dio_meshes_release(DioMeshes *meshes);

void dio_upload_places(DioMeshes *meshes, const DioShownCopy *places, size_t count);
void dio_point_at_places(const DioMeshes *meshes, size_t first);
void dio_draw_batch(DioMeshes *meshes, DioStage *stage, const DioBatch *batch, DioLayer layer);
void dio_draw_solid_batches(DioMeshes *meshes, DioStage *stage, int32_t first_level, int32_t last_level);
void dio_draw_blended_batches(DioMeshes *meshes, DioStage *stage);

/* Takes any pictures that the throng's batches lack. It changes the framebuffer, the view and the places. */
void dio_prepare_impostors(DioMeshes *meshes, DioStage *stage);
void dio_draw_impostors(DioMeshes *meshes, DioStage *stage, const DioBatch *batch);

#endif
