/* What the parts of the glTF reader share. The first error sets `failed`, and later ones are not reported;
 * after it, the calls here give harmless values and no memory, so that callers need check only pointers. */
#ifndef DIO_ASSETS_GLTF_READER_H
#define DIO_ASSETS_GLTF_READER_H

#include "assets/model.h"
#include "document/node.h"

enum { DIO_GLTF_MOST_TRIANGLES = 100000000 };

typedef enum DioGltfList {
    DIO_GLTF_BUFFERS,
    DIO_GLTF_VIEWS,
    DIO_GLTF_ACCESSORS,
    DIO_GLTF_IMAGES,
    DIO_GLTF_SAMPLERS,
    DIO_GLTF_TEXTURES,
    DIO_GLTF_MATERIALS,
    DIO_GLTF_MESHES,
    DIO_GLTF_NODES,
    DIO_GLTF_SKINS,
    DIO_GLTF_SCENES,
    DIO_GLTF_ANIMATIONS,
    DIO_GLTF_LIST_COUNT,
} DioGltfList;

/* Each is reported once for a file. */
typedef enum DioGltfIgnored {
    DIO_GLTF_LINES,
    DIO_GLTF_MORPHS,
    DIO_GLTF_CAMERAS,
    DIO_GLTF_OCCLUSION,
    DIO_GLTF_MORE_JOINTS,
    DIO_GLTF_OTHER_MAPPING,
    DIO_GLTF_OTHER_CHANNELS,
    DIO_GLTF_KTX2,
    DIO_GLTF_NO_POSITIONS,
    DIO_GLTF_SPECULAR,
} DioGltfIgnored;

typedef enum DioComponentType {
    DIO_GLTF_I8 = 5120,
    DIO_GLTF_U8,
    DIO_GLTF_I16,
    DIO_GLTF_U16,
    DIO_GLTF_U32 = 5125,
    DIO_GLTF_F32,
} DioComponentType;

typedef struct DioAccessor {
    const DioNode *json; /* NULL for one that is absent or failed */
    const uint8_t *data;
    size_t stride;
    uint32_t count, width;
    DioComponentType type;
    float largest;     /* the whole number that means 1, or 0 if it is not normalized */
    const float *kept; /* all its numbers, in the model's arena, once a clip has asked */
} DioAccessor;

/* Where a material's textures are laid: a set of coordinates, and the rows of a matrix. */
typedef struct DioUvMapping {
    uint32_t set;
    double u[3], v[3];
} DioUvMapping;

/* What nodes need to know of a mesh. */
typedef struct DioMeshFacts {
    DioBounds *boxes; /* of the file's primitives, drawn or not */
    uint32_t box_count, joints_used;
    bool quantized;
} DioMeshFacts;

typedef struct DioGltfImage {
    const DioBitmap *bitmap;
    bool tried;
} DioGltfImage;

typedef struct DioGltf {
    DioStore *store;
    DioArena *arena, scratch;
    DioReporter reporter;
    bool failed;
    uint32_t ignored;
    uint64_t allowance, texels; /* bytes that may still be taken, and the pictures so far */
    const DioNode *root, *lists[DIO_GLTF_LIST_COUNT];
    uint32_t counts[DIO_GLTF_LIST_COUNT];
    DioBytes binary;           /* a .glb's second chunk */
    DioNames file_of_path;     /* to a buffer that holds it */
    DioBytes *buffers, *views; /* these and the next two are filled when first used */
    DioAccessor *accessors;
    DioGltfImage *images;
    DioUvMapping *mappings; /* for each material */
    DioMeshFacts *facts;    /* for each mesh */
    int32_t *places;        /* of the file's nodes in the model, or DIO_NONE */
    DioModel model;
} DioGltf;

/* values.c. A table may be NULL, and a key that is absent gives `otherwise`, DIO_NONE or NULL. */
bool dio_gltf_fail(DioGltf *gltf, const DioNode *at, const char *code, const char *format, ...)
    DIO_PRINTF(4, 5);
void dio_gltf_ignore(DioGltf *gltf, const DioNode *at, DioGltfIgnored what); /* nothing if `at` is NULL */
const DioNode *dio_gltf_get(DioGltf *gltf, const DioNode *table, const char *key, DioNodeType type);
bool dio_gltf_require(DioGltf *gltf, const DioNode *table, const char *key);
const DioNode *dio_gltf_tables(DioGltf *gltf, const DioNode *table, const char *key); /* an array of them */
const DioNode *dio_gltf_extension(DioGltf *gltf, const DioNode *table, const char *name);
double dio_gltf_number(DioGltf *gltf, const DioNode *table, const char *key, double otherwise);
bool dio_gltf_numbers(DioGltf *gltf, const DioNode *table, const char *key, double *numbers, uint32_t count);
uint32_t dio_gltf_whole(DioGltf *gltf, const DioNode *table, const char *key, uint32_t otherwise);
bool dio_gltf_flag(DioGltf *gltf, const DioNode *table, const char *key);
/* The place of a word in a list that ends with NULL, or 0. */
uint32_t dio_gltf_choice(DioGltf *gltf, const DioNode *table, const char *key, const char *const *words);
const char *dio_gltf_name(DioGltf *gltf, const DioNode *table);
int32_t dio_gltf_index(DioGltf *gltf, const DioNode *value, uint32_t count, const char *of_what);
int32_t dio_gltf_reference(DioGltf *gltf, const DioNode *value, DioGltfList list);
int32_t dio_gltf_link(DioGltf *gltf, const DioNode *table, const char *key, DioGltfList list);
const DioNode *dio_gltf_item(const DioGltf *gltf, DioGltfList list, int32_t index);
void dio_gltf_find_lists(DioGltf *gltf);

/* A few bytes of a file can ask for any amount, so memory and work are paid for from an allowance that grows
 * with the bytes read. */
void dio_gltf_count_input(DioGltf *gltf, DioBytes bytes);
bool dio_gltf_spend(DioGltf *gltf, const DioNode *at, uint64_t bytes);
void *dio_gltf_take(DioGltf *gltf, DioArena *arena, const DioNode *at, uint64_t count, size_t size);
#define DIO_GLTF_KEEP(gltf, at, Type, count)                                                                 \
    ((Type *)dio_gltf_take(gltf, (gltf)->arena, at, count, sizeof(Type)))
#define DIO_GLTF_BORROW(gltf, at, Type, count)                                                               \
    ((Type *)dio_gltf_take(gltf, &(gltf)->scratch, at, count, sizeof(Type)))

/* uris.c. Gives the bytes of a data URI, or the path of a file that exists, or a problem. */
typedef struct DioUriTarget {
    DioBytes bytes;
    const char *path, *problem;
} DioUriTarget;
DioUriTarget dio_gltf_follow(DioGltf *gltf, const DioNode *uri);

/* buffers.c and meshopt.c. `data` is NULL on failure. */
DioBytes dio_gltf_range(DioGltf *gltf, const DioNode *table); /* its buffer, byteOffset and byteLength */
DioBytes dio_gltf_view(DioGltf *gltf, const DioNode *table);  /* its bufferView */
DioBytes dio_gltf_unpack_meshopt(DioGltf *gltf, const DioNode *extension);

/* accessors.c. `widths` has a bit for each number of components allowed. NULL if absent or on failure. */
#define DIO_WIDTH(count) (1U << (count))
DioAccessor *dio_gltf_accessor(DioGltf *gltf, const DioNode *table, const char *key, uint32_t widths);
/* False if a number is not finite, which is an error unless `gltf` is NULL. */
bool dio_gltf_read(DioGltf *gltf, const DioAccessor *accessor, uint32_t index, float *numbers);
bool dio_gltf_check_unsigned(DioGltf *gltf, const DioAccessor *accessor);
uint32_t dio_accessor_whole(const DioAccessor *accessor, uint32_t index);
double dio_accessor_normalize(const DioAccessor *accessor, double number);

/* primitives.c and draco.c */
typedef enum DioAttribute {
    DIO_GLTF_POSITION,
    DIO_GLTF_NORMAL,
    DIO_GLTF_UV,
    DIO_GLTF_COLOR,
    DIO_GLTF_JOINTS,
    DIO_GLTF_WEIGHTS,
    DIO_GLTF_ATTRIBUTE_COUNT,
} DioAttribute;
typedef struct DioGeometry {
    const DioNode *json;
    const char *names[DIO_GLTF_ATTRIBUTE_COUNT];
    DioAccessor attributes[DIO_GLTF_ATTRIBUTE_COUNT], indices;
    const DioUvMapping *mapping;
    uint32_t mode;
} DioGeometry;
enum { DIO_GLTF_TRIANGLES = 4, DIO_GLTF_STRIP, DIO_GLTF_FAN };
void dio_gltf_unpack_draco(DioGltf *gltf, const DioNode *extension, DioGeometry *geometry);
/* False if it has no triangles, or on failure. */
bool dio_gltf_build_primitive(DioGltf *gltf, const DioGeometry *geometry, DioPrimitive *primitive);

const DioBitmap *dio_gltf_texture_image(DioGltf *gltf, const DioNode *texture);
DioAffine dio_gltf_affine_of_matrix(const double columns[16]);

/* hierarchy.c. The file's nodes that the model needs, parents first: the default scene's, which are shown,
 * and then any skeleton that stands outside it. Fills `places` too. */
typedef struct DioHierarchy {
    int32_t *order, *parents; /* the parents are by the file's numbers */
    uint32_t shown, count;
} DioHierarchy;
bool dio_gltf_order_nodes(DioGltf *gltf, DioHierarchy *hierarchy);
void dio_gltf_read_skins(DioGltf *gltf); /* once the nodes are in order */

/* In the order in which they run. */
void dio_gltf_read_materials(DioGltf *gltf);
void dio_gltf_read_meshes(DioGltf *gltf);
void dio_gltf_read_nodes(DioGltf *gltf);
void dio_gltf_read_clips(DioGltf *gltf);

#endif
