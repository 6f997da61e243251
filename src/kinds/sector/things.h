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

static inline DioSpot dio_thing_spot(const DioLevel *level, const DioThing *thing) {
    return (DioSpot){thing->spot.sector, thing->spot.at, dio_thing_z(level, thing)};
}

static inline void dio_thing_put(const DioLevel *level, DioThing *thing, DioSpot spot) {
    const DioFlat *floor = &level->sectors[spot.sector].floor;
    thing->spot = (DioSpot){spot.sector, spot.at, spot.z - (floor->z - floor->rest)};
}

static inline bool dio_thing_is_seen(const DioThing *thing) {
    return !thing->removed && thing->look->images[0];
}

/* One, or DIO_VIEWS if its look is directional. */
static inline const DioTexture *const *dio_thing_images(const DioThing *thing) {
    return thing->images ? thing->images : thing->look->images;
}

double dio_thing_reach(const DioThing *thing);
DioRange dio_thing_heights(const DioLevel *level, const DioThing *thing);
/* The image that it shows to an eye. */
const DioTexture *dio_thing_image(const DioThing *thing, DioVec2 eye);
/* The radius of a solid thing's cylinder. */
double dio_thing_girth(const DioThing *thing);

/* An animated look's images for a frame of one of its machine's clips. */
static inline const DioTexture *const *dio_look_images(const DioThingLook *look, DioShown shown) {
    return look->animation->images[shown.clip] + (size_t)shown.frame * (look->directional ? DIO_VIEWS : 1);
}
void dio_look_show(DioThingLook *look, DioShown shown);

/* Fills in the look's faces from an image of slices, whose size fits `look->cells`. False when out of memory.
 */
bool dio_voxel_build(DioThingLook *look, const DioTexture *slices, DioArena *arena);

#endif
