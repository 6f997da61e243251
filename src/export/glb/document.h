/* A .glb as it is written. The whole of it is made twice, the same way: first only to learn its size, and so
 * where its binary part starts; then with its nodes and its binary part streaming to their places. */
#ifndef DIO_EXPORT_GLB_DOCUMENT_H
#define DIO_EXPORT_GLB_DOCUMENT_H

#include "assets/model_parts.h"
#include "export/inventory.h"

/* The items of one of the document's arrays. */
typedef struct DioGlbArray {
    DioText text;
    uint32_t count;
} DioGlbArray;

typedef enum DioGlbExtension {
    DIO_GLB_UNLIT,
    DIO_GLB_EMISSIVE_STRENGTH,
    DIO_GLB_LIGHTS,
    DIO_GLB_INSTANCING,
    DIO_GLB_EXTENSION_COUNT
} DioGlbExtension;

typedef struct DioGlbModel {
    struct DioGlbLink *links; /* for each of its nodes; NULL until it is placed as a tree */
    DIO_LIST(uint32_t) trees; /* the first node of each copy that its clips move */
} DioGlbModel;

/* What lasts from the first making to the second. */
typedef struct DioGlbPlan {
    DioInventory inventory;
    DioKeys bitmaps;
    DIO_LIST(DioBytes) pngs;
    DioKeys batch_keys;
    DIO_LIST(struct DioGlbBatch) batches; /* none unless the world is very large */
    DioText key;
} DioGlbPlan;

typedef struct DioGlb {
    DioGlbPlan *plan;
    DioArena arena;
    DioStream json, binary;
    uint64_t binary_start, view_start;
    DioGlbModel *models; /* as in the inventory */
    DioGlbArray accessors, views, meshes, images, skins, animations, lights, roots;
    DioKeys samplers, textures, materials; /* each is its own JSON */
    DioKeys mesh_keys;                     /* one for each mesh */
    DioKeys sources;                       /* each primitive's geometry, which all its tints share */
    DIO_LIST(DioBytes) geometries;         /* the JSON for each of those */
    uint32_t node_count;
    uint64_t instance_count;
    bool uses[DIO_GLB_EXTENSION_COUNT];
    bool failed;
} DioGlb;

/* buffer.c */
DioText *dio_glb_item(DioGlbArray *array); /* for the next item, whose index is the count before the call */
bool dio_glb_spill(DioGlb *glb);           /* false once anything has failed, or the file is too large */
bool dio_glb_is_too_large(const DioGlb *glb);
void dio_glb_add(DioGlb *glb, const void *bytes, size_t size);
uint64_t dio_glb_skip(DioGlb *glb, uint64_t size); /* leaves a gap, and gives its place in the file */

enum { DIO_GLB_U16 = 5123, DIO_GLB_U32 = 5125, DIO_GLB_FLOAT = 5126 };
enum { DIO_GLB_VERTICES = 34962, DIO_GLB_INDICES = 34963 };

typedef struct DioGlbAccessor {
    const char *type;
    uint32_t component;
    uint64_t count;
    uint32_t target; /* may be 0 */
    bool normalized;
    const float *min, *max; /* may be NULL; one number for a scalar, else three */
} DioGlbAccessor;

/* Each is of the bytes added since the last, and returns its index. */
uint32_t dio_glb_view(DioGlb *glb, uint32_t target);
uint32_t dio_glb_accessor(DioGlb *glb, DioGlbAccessor accessor);

/* materials.c and meshes.c: these return an index. */
uint32_t dio_glb_material(DioGlb *glb, const DioModelMaterial *material);
uint32_t dio_glb_mesh(DioGlb *glb, const DioMesh *mesh, DioRgb tint); /* which has triangles */
uint32_t dio_glb_flat_mesh(DioGlb *glb, int32_t model, bool mirrored,
                           DioRgb tint); /* all of a model, at rest */

/* rigs.c */
bool dio_glb_is_skinned(const DioMesh *mesh);
/* `binds` holds the accessor + 1 of its inverse binds, or 0 until one is made. */
uint32_t dio_glb_skin(DioGlb *glb, const DioSkin *skin, uint32_t first_node, uint32_t *binds);
void dio_glb_add_clips(DioGlb *glb, int32_t model);

/* nodes.c */
DioText *dio_glb_open_node(DioGlb *glb, bool is_root);
/* Adds its name, and leaves its extras open. */
void dio_glb_describe(DioGlb *glb, const DioPlaced *placed);
uint64_t dio_glb_node_estimate(const DioInventory *inventory);
bool dio_glb_add_nodes(DioGlb *glb);

/* batches.c */
bool dio_glb_plan_batches(DioGlbPlan *plan);
/* Whether a batch has taken it. The instance count is its number in the list. */
bool dio_glb_add_to_batch(DioGlb *glb, const DioPlaced *placed);

#endif
