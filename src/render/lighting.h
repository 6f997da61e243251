/* The light and air of a frame, as every shader takes them. */
#ifndef DIO_RENDER_LIGHTING_H
#define DIO_RENDER_LIGHTING_H

#include "render/cascades.h"

enum { DIO_MOST_SUNS = 4, DIO_MOST_LAMPS = 8 };

/* The block `Frame` in shaders/common.glsl, which says what each holds. */
typedef struct DioFrameBlock {
    float to_clip[16];
    DioFloats eye, right, up, forward;
    DioFloats sky_light, ground_light;
    DioFloats sun_directions[DIO_MOST_SUNS], sun_colors[DIO_MOST_SUNS];
    DioFloats zenith, horizon, skybox, fog_color, fog, mist;
    DioFloats shadow_axes[3], cascades[DIO_MOST_CASCADES];
    DioFloats lamp_places[DIO_MOST_LAMPS], lamp_colors[DIO_MOST_LAMPS], lamp_cones[DIO_MOST_LAMPS];
} DioFrameBlock;

typedef struct DioLighting {
    DioFrameBlock block;
    int32_t sun_count, lamp_count;
    int32_t lamp_slots; /* changes less often than their count, so shaders are made for this */
    DioBounds lamp_reaches[DIO_MOST_LAMPS];
    bool has_fog, has_mist, has_skybox, is_filmic;
} DioLighting;

/* Linear: what a white surface shows under a skybox, facing up and facing down. */
typedef struct DioSkyGlow {
    DioVec3 above, below;
} DioSkyGlow;
DioSkyGlow dio_sky_glow(const DioBitmap *image); /* accepts NULL */

void dio_light_frame(DioLighting *lighting, const DioVista *vista, const DioView *view,
                     const DioCascades *cascades, const DioQuality *quality, DioSkyGlow glow);
/* Sets the members of the block that say where a pass looks. */
void dio_block_set_view(DioFrameBlock *block, const DioView *view, double lowest_depth);
bool dio_lamps_reach(const DioLighting *lighting, DioBounds box);

DioVec3 dio_linear_of(DioRgb color);

#endif
