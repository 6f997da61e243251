/* A model made ready for writing many times. Its faces count back from its own last vertex and normal, so
 * their text is the same for every copy, and only the vertices and normals are worked out anew. */
#ifndef DIO_EXPORT_OBJ_STAMP_H
#define DIO_EXPORT_OBJ_STAMP_H

#include "export/inventory.h"
#include "export/obj/library.h"

typedef struct DioStampPart {
    const DioModelMaterial *material;
    int32_t number;      /* in the library */
    size_t name_ends[2]; /* in `faces`, where a tint goes in place of the end of the line */
} DioStampPart;

/* Where one copy goes, and its tint. */
typedef struct DioImprint {
    DioAffine place;
    DioRgb tint;
} DioImprint;

typedef struct DioStamp {
    const DioModel *model;          /* NULL until it is made */
    DioKeys points, normals, uvs;   /* each different one, once */
    struct DioStampCorner *corners; /* for the vertices of each part in turn */
    DIO_LIST(DioStampPart) parts;
    uint64_t first_uv;  /* in the file */
    DioText faces[2];   /* and as a mirror image has them; empty until they are kept */
    size_t usual_bytes; /* roughly, of a copy */
    bool has_colors;
} DioStamp;

typedef struct DioObj {
    DioStream stream;
    DioMtl mtl;
    uint64_t uv_count;
    bool has_colors; /* readers want them on every vertex or on none */
} DioObj;

/* Also writes its texture coordinates, which all its copies share. Release it whatever happens. */
bool dio_stamp_make(DioStamp *stamp, DioObj *obj, const DioUsedModel *used);
bool dio_stamp_add_materials(const DioStamp *stamp, DioObj *obj, DioRgb tint); /* for each copy */
bool dio_stamp_write(DioStamp *stamp, DioObj *obj, const DioImprint *copy);

/* The quick way, for a small one: once the faces for a place are kept, any thread may add a copy there. */
static inline bool dio_stamp_is_small(const DioStamp *stamp) {
    return stamp->usual_bytes < (size_t)2 << 20;
}
bool dio_stamp_keep_faces(DioStamp *stamp, DioObj *obj, const DioAffine *place);
void dio_stamp_add_copy(const DioStamp *stamp, DioText *text, const DioImprint *copy);

void dio_stamp_release(DioStamp *stamp);

#endif
