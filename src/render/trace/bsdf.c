#include "render/trace/bsdf.h"

#include "render/trace/sampler.h"
#include "render/trace/trace.h"

static const double LEAST_ROUGHNESS = 0.08, LEAST_COSINE = 0.01, PLAIN_MIRROR = 0.04;
/* A mirror's image is hardly denoised, so however faint it is, it gets this share of the rays. */
static const double MIRROR_ROUGHNESS = 0.3, MIRROR_CHANCE = 0.5;
/* Between these, the gloss of what is not metal fades away. */
static const double SHINY = 0.7, MATTE = 0.9;

static double width_of(double roughness) {
    roughness = dio_clamp(roughness, LEAST_ROUGHNESS, 1);
    return roughness * roughness;
}

/* Smith's, times the cosine. */
static double masking(double width, double cosine) {
    return sqrt(width * width * (1 - cosine * cosine) + cosine * cosine);
}

static double grazing(double cosine) {
    double rest = 1 - cosine;
    return rest * rest * rest * rest * rest;
}

/* Off a facet that the viewer sees, after Dupuy and Benyoub. */
static DioVec3 draw_gloss(DioVec3 to_eye, double width, DioVec2 luck) {
    DioVec3 stretch = {width, width, 1};
    DioVec3 seen = dio_unit3(dio_times3(to_eye, stretch));
    DioVec3 on_cap = dio_on_sphere((1 - luck.x) * (1 + seen.z) - seen.z, luck.y);
    DioVec3 facet = dio_unit3(dio_times3(dio_add3(on_cap, seen), stretch));
    return dio_sub3(dio_scale3(facet, 2 * dio_dot3(facet, to_eye)), to_eye);
}

/* The share of the facets that the viewer sees which the light reaches too. */
static double unshadowed(double width, double eye, double light) {
    double seen = masking(width, eye);
    return light * (eye + seen) / (light * seen + eye * masking(width, light));
}

void dio_gloss_table_fill(DioGlossTable *table) {
    enum { DRAWS = 256 };
    for (int i = 0; i < DIO_GLOSS_STEPS * DIO_GLOSS_STEPS; i++) {
        int row = i / DIO_GLOSS_STEPS;
        double width = width_of(row / (DIO_GLOSS_STEPS - 1.0));
        double root = i % DIO_GLOSS_STEPS / (DIO_GLOSS_STEPS - 1.0);
        DioVec3 to_eye = dio_on_sphere(dio_max(root * root, LEAST_COSINE), 0);
        DioVec2 sum = {0, 0};
        for (uint32_t j = 0; j < DRAWS; j++) {
            DioVec2 luck = {(j + 0.5) / DRAWS, dio_reversed_bits(j) * 0x1p-32 + 0.5 / DRAWS};
            DioVec3 to_light = draw_gloss(to_eye, width, luck);
            if (to_light.z <= 0) continue;
            double white = grazing(dio_dot3(to_eye, dio_unit3(dio_add3(to_eye, to_light))));
            sum =
                dio_along(sum, (DioVec2){1 - white, white}, unshadowed(width, to_eye.z, to_light.z) / DRAWS);
        }
        table->shares[row][i % DIO_GLOSS_STEPS] = sum;
    }
}

static DioVec2 gloss_shares(const DioGlossTable *table, double roughness, double cosine) {
    DioVec2 at = {dio_clamp(sqrt(cosine), 0, 0.9999) * (DIO_GLOSS_STEPS - 1),
                  dio_clamp(roughness, 0, 0.9999) * (DIO_GLOSS_STEPS - 1)};
    int column = (int)at.x;
    int row = (int)at.y;
    DioVec2 sum = {0, 0};
    for (int i = 0; i < 4; i++)
        sum = dio_along(sum, table->shares[row + i / 2][column + i % 2],
                        (i % 2 ? at.x - column : column + 1 - at.x) * (i / 2 ? at.y - row : row + 1 - at.y));
    return sum;
}

DioBsdf dio_bsdf_of(const DioGlossTable *table, DioFinish finish, DioVec3 normal, DioVec3 to_eye) {
    double seen = dio_dot3(normal, to_eye);
    /* A smoothed normal may lean away from a viewer who sees its triangle. */
    if (seen < LEAST_COSINE) normal = dio_unit3(dio_along3(normal, to_eye, LEAST_COSINE - seen));
    DioBsdf bsdf = {dio_axes_round(normal), .matte = finish.color, .albedo = finish.color};
    double metalness = dio_clamp(finish.metalness, 0, 1);
    bsdf.gloss = dio_clamp((MATTE - finish.roughness) / (MATTE - SHINY), metalness > 0, 1);
    if (bsdf.gloss == 0) return bsdf;
    bsdf.to_eye = dio_onto_axes(&bsdf.axes, to_eye);
    bsdf.width = width_of(finish.roughness);
    bsdf.mirror = dio_mix3(dio_all3(PLAIN_MIRROR), finish.color, metalness);
    DioVec2 shares = dio_scale(gloss_shares(table, finish.roughness, bsdf.to_eye.z), bsdf.gloss);
    DioVec3 glossy = dio_along3(dio_all3(shares.y), bsdf.mirror, shares.x);
    bsdf.matte = dio_scale3(finish.color, (1 - metalness) * (1 - PLAIN_MIRROR * shares.x - shares.y));
    bsdf.albedo = dio_add3(bsdf.matte, glossy);
    bsdf.is_mirror = finish.roughness < MIRROR_ROUGHNESS;
    dio_bsdf_dim_matte(&bsdf, 1);
    return bsdf;
}

void dio_bsdf_dim_matte(DioBsdf *bsdf, double share) {
    DioVec3 glossy = dio_sub3(bsdf->albedo, bsdf->matte);
    bsdf->matte = dio_scale3(bsdf->matte, share);
    bsdf->albedo = dio_add3(bsdf->matte, glossy);
    bsdf->gloss_chance =
        dio_max(dio_greatest3(glossy) / (dio_greatest3(glossy) + dio_greatest3(bsdf->matte) + 1e-30),
                bsdf->is_mirror ? MIRROR_CHANCE : 0);
}

DioScattering dio_bsdf_toward(const DioBsdf *bsdf, DioVec3 to_light) {
    double cosine = dio_dot3(bsdf->axes.z, to_light);
    if (!(cosine > 0)) return (DioScattering){0};
    DioScattering result = {dio_scale3(bsdf->matte, cosine / DIO_PI),
                            (1 - bsdf->gloss_chance) * cosine / DIO_PI};
    if (bsdf->gloss == 0) return result;
    DioVec3 facet = dio_unit3(dio_add3(bsdf->to_eye, dio_onto_axes(&bsdf->axes, to_light)));
    double square = bsdf->width * bsdf->width;
    double peak = facet.z * facet.z * (square - 1) + 1;
    double eye = bsdf->to_eye.z;
    double density = square / (2 * DIO_PI * peak * peak * (eye + masking(bsdf->width, eye)));
    DioVec3 fresnel = dio_mix3(bsdf->mirror, dio_all3(1), grazing(dio_dot3(facet, bsdf->to_eye)));
    result.share =
        dio_along3(result.share, fresnel, bsdf->gloss * density * unshadowed(bsdf->width, eye, cosine));
    result.density += bsdf->gloss_chance * density;
    return result;
}

DioVec3 dio_bsdf_draw(const DioBsdf *bsdf, DioVec2 luck, bool from_gloss) {
    return dio_affine_direction(&bsdf->axes, from_gloss ? draw_gloss(bsdf->to_eye, bsdf->width, luck)
                                                        : dio_on_sphere(sqrt(1 - luck.x), luck.y));
}
