/* Moving the player's capsule over the land and among bodies. */
#ifndef DIO_KINDS_TERRAIN_PLAY_WALK_H
#define DIO_KINDS_TERRAIN_PLAY_WALK_H

#include "kinds/terrain/play/state.h"

#define DIO_HERO_HEIGHT 1.5
#define DIO_HERO_RADIUS 0.3

static inline DioHull dio_hero_hull(DioVec3 feet) {
    return (DioHull){DIO_HULL_CAPSULE,
                     {2 * DIO_HERO_RADIUS, DIO_HERO_HEIGHT, 2 * DIO_HERO_RADIUS},
                     dio_along3(feet, DIO_UP, DIO_HERO_HEIGHT / 2),
                     DIO_NO_TURN};
}

/* Goes with what it stands on, and out of whatever it is in. */
void dio_hero_give_way(DioTerrainPlay *play);
/* Sets its feet, its footing and what is left of its velocity, and pushes what it meets. */
void dio_hero_walk(DioTerrainPlay *play, DioVec3 motion);

#endif
