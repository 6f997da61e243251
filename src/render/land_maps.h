/* Pictures that shade land and water, whatever triangles they are drawn with. Each has no pixels when memory
 * runs out. */
#ifndef DIO_RENDER_LAND_MAPS_H
#define DIO_RENDER_LAND_MAPS_H

#include "world/scenery.h"

/* Laid out as the heightmap is. Red and green are the normal's x and z, about 128; blue is how open the
 * ground is to the sky. */
DioImage dio_land_normals(const DioHeightfield *field, DioArena *arena);

/* Repeats. Red and alpha are two noises about 128; green and blue are red's slopes. */
DioImage dio_noise_image(DioArena *arena);

/* How deep a water is, by rising x and then z, with the outermost samples on the edges of `area`. */
typedef struct DioDepths {
    const float *metres;
    int32_t side;
    DioBox area;
} DioDepths;
DioDepths dio_water_depths(const DioScenery *scenery, const DioWater *water, DioArena *arena);

#endif
