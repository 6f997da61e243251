/* How much a frame may cost. */
#ifndef DIO_RENDER_QUALITY_H
#define DIO_RENDER_QUALITY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Errors and radii are in pixels, or in a shadow map's texels where those are larger. */
typedef struct DioQuality {
    bool is_fine;  /* anti-aliasing, soft shadows, shadows of land, and the costlier terms of each shader */
    bool is_still; /* nothing may depend on earlier frames */
    double most_pixels;             /* a larger frame is drawn smaller and stretched */
    double model_error, land_error; /* how far a simpler surface may stray */
    /* Under these radii a thing is dropped, casts no shadow, is a flat picture, and is lit at its vertices.
     */
    double least_radius, least_caster, impostor_radius, small_radius;
    uint32_t most_copies; /* of one scatter in one pass, nearest cells first */
    int32_t cascade_count, most_shadow_side, most_lamps;
} DioQuality;

static inline DioQuality dio_quality_of(bool is_still, bool is_software) {
    // clang-format off
    static const DioQuality qualities[] = {
        /* fine still  pixels     errors      radii             copies   cascades, side, lamps */
        {true,  true,  HUGE_VAL,  0.5,  0.5,  0.5, 0.5, 10, 0,  2000000, 4, 2048, 8},
        {true,  false, HUGE_VAL,  0.75, 0.75, 0.5, 1,   14, 0,  1000000, 3, 4096, 8},
        {false, false, 800 * 450, 1.25, 1.25, 1,   5,   12, 50, 100000,  1, 1024, 3}};
    // clang-format on
    return qualities[is_still ? 0 : is_software ? 2 : 1];
}

#endif
