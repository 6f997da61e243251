/* The sun's views of a frame: each covers more ground than the last, with larger texels. */
#ifndef DIO_RENDER_CASCADES_H
#define DIO_RENDER_CASCADES_H

#include "render/quality.h"
#include "render/view.h"

enum { DIO_MOST_CASCADES = 4 };

typedef struct DioCascades {
    const DioSun *sun; /* NULL if nothing casts a shadow; the count is then 0 */
    int32_t count, side;
    DioView views[DIO_MOST_CASCADES]; /* with the same axes and the same range of depth */
} DioCascades;

DioCascades dio_cascades_of(const DioScenery *scenery, const DioView *view, const DioQuality *quality);

#endif
