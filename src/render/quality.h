/* How much a frame may cost. */
#ifndef DIO_RENDER_QUALITY_H
#define DIO_RENDER_QUALITY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct DioQuality {
    bool is_fine;  /* anti-aliasing, soft shadows, shadows of land, and the costlier terms of each shader */
    bool is_still; /* nothing may depend on earlier frames */
    double most_pixels; /* a larger frame is drawn smaller and stretched */
    /* In pixels: how far a simpler surface may stray, the radius under which a thing is dropped, and the one
     * under which a picture of it will do. */
    double model_error, land_error, least_radius, impostor_radius;
    int32_t cascade_count, most_shadow_side, most_lamps;
} DioQuality;

static inline DioQuality dio_quality_of(bool is_still, bool is_software) {
    if (is_still) return (DioQuality){true, true, 1e9, 0.5, 0.5, 0.5, 10, 4, is_software ? 2048 : 4096, 8};
    if (is_software) return (DioQuality){false, false, 800 * 450, 1.5, 1.25, 1, 20, 1, 1024, 3};
    return (DioQuality){true, false, 1e9, 0.75, 0.75, 0.5, 14, 3, 2048, 8};
}

#endif
