/* Heights over a square, and the surface between them. */
#ifndef DIO_ASSETS_HEIGHTFIELD_H
#define DIO_ASSETS_HEIGHTFIELD_H

#include "base/files.h"
#include "base/space.h"

/* Row 0 lies on the +Z edge and column 0 on the -X edge. Past the edges, their heights go on. */
typedef struct DioHeightfield {
    const uint16_t *samples; /* 65535 is `max_height`; relief.h knows their order */
    uint32_t columns, rows;
    DioVec3 origin; /* the square's centre, at the height of black */
    double size, max_height;
    double smoothing, spread; /* from 0 to 1; and in texels */
} DioHeightfield;

/* Its square, in x and z. */
static inline DioBox dio_heightfield_box(const DioHeightfield *field) {
    return dio_box_around((DioVec2){field->origin.x, field->origin.z}, field->size / 2);
}

/* These two set the samples and their counts. The first takes the red or grey channel of a PNG or a JPEG, as
 * it is stored, and returns NULL or why it could not. The second makes rolling hills; false when out of
 * memory. */
const char *dio_heightfield_decode(DioHeightfield *field, DioBytes file, DioArena *arena);
bool dio_heightfield_generate(DioHeightfield *field, uint32_t seed, DioArena *arena);

double dio_heightfield_raw(const DioHeightfield *field, double x,
                           double z); /* unsmoothed, above the origin */
double dio_heightfield_ground(const DioHeightfield *field, double x,
                              double z); /* what is drawn and stood on */
/* Of the unsmoothed surface, over `step` metres each way. */
DioVec3 dio_heightfield_normal(const DioHeightfield *field, double x, double z, double step);

#endif
