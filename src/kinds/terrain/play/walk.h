/* Moving the player's capsule over the land and among bodies. */
#ifndef DIO_KINDS_TERRAIN_PLAY_WALK_H
#define DIO_KINDS_TERRAIN_PLAY_WALK_H

#include "kinds/terrain/play/state.h"

/* Goes with what it stands on, and out of whatever it is in. */
void dio_hero_give_way(DioTerrainPlay *play);
/* Sets its feet, its footing and what is left of its velocity, and pushes what it meets. */
void dio_hero_walk(DioTerrainPlay *play, DioVec3 motion);

#endif
