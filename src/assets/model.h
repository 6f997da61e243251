/* A 3D model as glTF shapes it: nodes that place meshes of triangles. Nothing in it changes once it is made,
 * and every index in it is in range. */
#ifndef DIO_ASSETS_MODEL_H
#define DIO_ASSETS_MODEL_H

#include "assets/store.h"
#include "base/space.h"

typedef uint32_t DioRgb;                 /* 0xrrggbb, in sRGB */
double dio_srgb_to_linear(double level); /* from 0 to 1 */
void dio_rgb_to_linear(DioRgb color, float linear[3]);

typedef enum DioWrap { DIO_WRAP_REPEAT, DIO_WRAP_CLAMP, DIO_WRAP_MIRROR } DioWrap;

typedef struct DioModelTexture {
    const DioBitmap *bitmap; /* NULL where there is no texture */
    DioWrap wrap[2];
    bool nearest; /* when magnified */
} DioModelTexture;

typedef enum DioAlphaMode { DIO_ALPHA_OPAQUE, DIO_ALPHA_MASK, DIO_ALPHA_BLEND } DioAlphaMode;

/* The factors are linear, and the first two textures sRGB. */
typedef struct DioModelMaterial {
    const char *name; /* as for every name here, empty and not NULL if there is none */
    float color[4], emissive[3], metalness, roughness, cutoff, normal_scale;
    DioModelTexture color_texture, emissive_texture, normal_texture, metal_rough_texture;
    DioAlphaMode alpha;
    bool double_sided, unlit;
} DioModelMaterial;

typedef struct DioVertex {
    float position[3], normal[3];
    float uv[2];       /* from the image's top left */
    uint16_t color[4]; /* linear; white if the file has none */
} DioVertex;

typedef struct DioVertexJoints {
    uint16_t joints[4]; /* into the skin of any node that shows this mesh */
    float weights[4];   /* adding up to 1 */
} DioVertexJoints;

/* Triangles of one material, anticlockwise from the front. */
typedef struct DioPrimitive {
    const DioVertex *vertices;
    const DioVertexJoints *joints; /* one for each vertex, or NULL */
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    const DioModelMaterial *material; /* never NULL */
    bool has_colors;
} DioPrimitive;

typedef struct DioMesh {
    const char *name;
    const DioPrimitive *primitives;
    uint32_t primitive_count;
} DioMesh;

typedef struct DioSkin {
    const uint32_t *joints; /* nodes */
    const DioAffine *inverse_binds;
    uint32_t joint_count;
} DioSkin;

typedef struct DioModelNode {
    const char *name;
    int32_t parent;      /* an earlier node, or DIO_NONE */
    const DioMesh *mesh; /* may be NULL, as may the skin */
    const DioSkin *skin;
    DioTransform local; /* at rest */
    DioAffine rest;     /* in the model's space */
} DioModelNode;

typedef enum DioChannelPath { DIO_CHANNEL_POSITION, DIO_CHANNEL_ROTATION, DIO_CHANNEL_SCALE } DioChannelPath;
typedef enum DioInterpolation { DIO_KEYS_LINEAR, DIO_KEYS_STEP, DIO_KEYS_CUBIC } DioInterpolation;

typedef struct DioChannel {
    uint32_t node, key_count;
    DioChannelPath path;
    DioInterpolation interpolation;
    const float *times; /* rising */
    const float
        *values; /* 3 numbers a key, or 4 for a rotation; if cubic, in-tangent, value and out-tangent */
} DioChannel;

typedef struct DioModelClip {
    const char *name;
    const DioChannel *channels;
    uint32_t channel_count;
    double seconds;
} DioModelClip;

typedef struct DioModel {
    uint64_t id; /* a hash of what it was made from, by which a renderer or an exporter knows it again */
    const char *name;
    const DioModelNode *nodes; /* of the default scene */
    const DioMesh *meshes;
    const DioModelMaterial *materials;
    const DioSkin *skins;
    const DioModelClip *clips;
    uint32_t node_count, mesh_count, material_count, skin_count, clip_count;
    DioBounds
        bounds; /* of each primitive's box, carried through the nodes by its corners; a point if empty */
    size_t triangle_count; /* as drawn: a mesh counts for each node that shows it */
    /* A picture in the XY plane, which renderers keep upright and turn to the viewer. Its bounds hold it
     * however it is turned. */
    bool is_card;
} DioModel;

static inline DioVec3 dio_vec3_of_floats(const float *numbers) {
    return (DioVec3){numbers[0], numbers[1], numbers[2]};
}
static inline void dio_vec3_to_floats(DioVec3 a, float *numbers) {
    numbers[0] = (float)a.x, numbers[1] = (float)a.y, numbers[2] = (float)a.z;
}

/* Twice as long as the triangle's area. */
static inline DioVec3 dio_triangle_normal(const DioVertex *vertices, const uint32_t *corners) {
    DioVec3 first = dio_vec3_of_floats(vertices[corners[0]].position);
    return dio_cross3(dio_sub3(dio_vec3_of_floats(vertices[corners[1]].position), first),
                      dio_sub3(dio_vec3_of_floats(vertices[corners[2]].position), first));
}

/* For those who make models. */
uint64_t dio_model_hash(uint64_t hash, const void *bytes, size_t size);
size_t dio_model_count_triangles(const DioModel *model);
DioBounds dio_primitive_bounds(const DioPrimitive *primitive);
DioAffine dio_skin_at_rest(const DioModel *model, const DioSkin *skin); /* as its first joint places a mesh */

/* Reads the .glb, .gltf or .obj at a path that exists, into the store's arena and once for each path.
 * Problems inside it are reported as that file's, and counted in `reporter`. NULL on failure. */
const DioModel *dio_store_model(DioStore *store, const char *path, DioReporter *reporter);

typedef enum DioSolid { DIO_SOLID_BOX, DIO_SOLID_SPHERE, DIO_SOLID_CAPSULE } DioSolid;
/* Centred on its origin. A sphere is size.x across, and so is a capsule, which is size.y tall in all. NULL
 * when out of memory. */
const DioModel *dio_model_of_solid(DioArena *arena, DioSolid solid, DioVec3 size, DioRgb color);

typedef enum DioPrimitiveShape {
    DIO_PRIMITIVE_BOX,
    DIO_PRIMITIVE_CYLINDER,
    DIO_PRIMITIVE_CONE,
    DIO_PRIMITIVE_SPHERE,
    DIO_PRIMITIVE_PYRAMID,
    DIO_PRIMITIVE_WEDGE /* a gable roof, with its ridge along X */
} DioPrimitiveShape;
/* White, and standing on its origin: x and z run from -0.5 to 0.5, and y from 0 to 1. NULL when out of
 * memory. */
const DioModel *dio_model_of_primitive(DioArena *arena, DioPrimitiveShape shape);

/* The same nodes and materials with about `share` of the triangles. `error` is how far the surface has moved,
 * in the model's units. Gives the model itself if it cannot be made simpler, or NULL when out of memory. */
const DioModel *dio_model_simplified(DioArena *arena, const DioModel *model, double share, double *error);

#endif
