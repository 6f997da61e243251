/* Ever smaller copies of a picture. */
#ifndef DIO_RENDER_MIPMAPS_H
#define DIO_RENDER_MIPMAPS_H

#include "assets/bitmap.h"
#include "base/memory.h"

enum { DIO_MOST_MIPMAPS = 16 };

typedef struct DioMipRules {
    bool is_color; /* sRGB, and so averaged as light */
    /* What is clear then lends no colour to its neighbours. Above a cutoff of 0, the share of texels that
     * pass it is also the same at every size, so far leaves do not thin out. */
    bool has_alpha;
    float cutoff;
} DioMipRules;

/* Returns how many there are, from the full size down to one texel, or 0 when out of memory. */
int32_t dio_make_mipmaps(DioImage image, DioMipRules rules, DioArena *arena,
                         DioImage levels[DIO_MOST_MIPMAPS]);

#endif
