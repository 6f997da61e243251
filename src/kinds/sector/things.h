/* The space that things take up. */
#ifndef DIO_SECTOR_THINGS_H
#define DIO_SECTOR_THINGS_H

#include "kinds/sector/level.h"

enum { DIO_CELLS_PER_UNIT = 16 };

/* Its z now: a thing rides its sector's lift. */
static inline double dio_thing_z(const DioLevel *level, const DioThing *thing) {
    const DioFlat *floor = &level->sectors[thing->spot.sector].floor;
    return thing->spot.z + (floor->z - floor->rest);
}

DioRange dio_thing_heights(const DioLevel *level, const DioThing *thing);
/* The image that it shows to an eye. */
const DioTexture *dio_thing_image(const DioThing *thing, DioVec2 eye);
/* The radius of a solid thing's cylinder. */
double dio_thing_girth(const DioThing *thing);

/* Sets each thing's reach, and lists it in every sector that it reaches into. False when out of memory. */
bool dio_things_link(DioLevel *level, DioArena *arena);

/* Sets an animated look's images to those of a frame of one of its machine's clips. */
void dio_look_show(DioThingLook *look, ptrdiff_t clip, uint32_t frame);

/* Fills in the look's faces from an image of slices, whose size fits `look->cells`. False when out of memory.
 */
bool dio_voxel_build(DioThingLook *look, const DioTexture *slices, DioArena *arena);

#endif
