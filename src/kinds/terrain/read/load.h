#ifndef DIO_KINDS_TERRAIN_READ_LOAD_H
#define DIO_KINDS_TERRAIN_READ_LOAD_H

#include "kinds/terrain/scene.h"
#include "world/kind.h"

/* Fills the world's state, a zeroed scene, and starts it. */
bool dio_terrain_load(DioWorld *world, const DioLoad *load);

#endif
