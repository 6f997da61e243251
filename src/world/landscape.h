/* Land and water as models, each round its own centre. Both are NULL when out of memory, and have no id. */
#ifndef DIO_WORLD_LANDSCAPE_H
#define DIO_WORLD_LANDSCAPE_H

#include "world/scenery.h"

/* Land too large to give whole is finest under `footprint`, which may be empty. */
DioModel *dio_model_of_land(DioArena *arena, const DioLand *land, DioBounds footprint);
DioModel *dio_model_of_water(DioArena *arena, const DioWater *water);

#endif
