/* An OBJ's materials: the .mtl and the textures that go beside it. */
#ifndef DIO_EXPORT_OBJ_LIBRARY_H
#define DIO_EXPORT_OBJ_LIBRARY_H

#include "base/keys.h"
#include "export/job.h"

typedef struct DioMtl {
    DioExport *job;
    const char *folder, *stem;
    const char *file; /* the .mtl's name */
    DioText text;
    DioKeys bodies, names; /* a material has the same number in both */
    DioKeys tinted;        /* each is a material's number and a tint */
    DioKeys bitmaps;
    DIO_LIST(struct DioMtlImage) images;
} DioMtl;

/* Start one as `{.job = job}`, and release it whatever happens. Nothing is written until it is finished. */
bool dio_mtl_start(DioMtl *mtl);
int32_t dio_mtl_add(DioMtl *mtl, const DioModelMaterial *material); /* its number, or DIO_NONE on failure */
/* Adds a material that already has this number, as a tint changes it. */
bool dio_mtl_add_tinted(DioMtl *mtl, int32_t number, const DioModelMaterial *material, DioRgb tint);
/* Ends a line that names a material. No safe name has the "+" that comes before a tint. */
void dio_end_material_name(DioText *text, DioRgb tint);
bool dio_mtl_finish(DioMtl *mtl);
void dio_mtl_release(DioMtl *mtl);

/* Adds a name as one word, which no reader takes for a comment, an option, a folder or the end of a line. */
void dio_add_safe_name(DioText *text, DioBytes name);

#endif
