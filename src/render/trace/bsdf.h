/* How a surface scatters light: a GGX gloss over a matte base, which gets only what the gloss leaves. */
#ifndef DIO_RENDER_TRACE_BSDF_H
#define DIO_RENDER_TRACE_BSDF_H

#include "base/space.h"

enum { DIO_GLOSS_STEPS = 16 };

/* The gloss reflects x times its colour, plus y. By roughness, and then the root of the viewer's cosine. */
typedef struct DioGlossTable {
    DioVec2 shares[DIO_GLOSS_STEPS][DIO_GLOSS_STEPS];
} DioGlossTable;
void dio_gloss_table_fill(DioGlossTable *table);

typedef struct DioFinish {
    DioVec3 color;
    double roughness, metalness;
} DioFinish;

/* For one viewer. */
typedef struct DioBsdf {
    DioAffine axes; /* z is the normal */
    DioVec3 to_eye; /* on those axes */
    DioVec3 matte, mirror;
    DioVec3 albedo;      /* of both together */
    double gloss, width; /* the gloss's strength, and its alpha */
    double gloss_chance;
    bool is_mirror; /* its gloss shows an image */
} DioBsdf;

DioBsdf dio_bsdf_of(const DioGlossTable *table, DioFinish finish, DioVec3 normal, DioVec3 to_eye);

void dio_bsdf_dim_matte(DioBsdf *bsdf, double share);

typedef struct DioScattering {
    DioVec3 share;  /* the BSDF times the light's cosine */
    double density; /* with which that direction is drawn */
} DioScattering;
DioScattering dio_bsdf_toward(const DioBsdf *bsdf, DioVec3 to_light);
DioVec3 dio_bsdf_draw(const DioBsdf *bsdf, DioVec2 luck, bool from_gloss);

#endif
