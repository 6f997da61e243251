/* Bakes point lights into lightmaps.
 *
 * Each light looks round itself with the renderer's beams, which gives the exact patches of surface that it
 * reaches. Those are then drawn into the maps. No ray is cast for a sample, and shadows get smooth edges.
 */
#ifndef DIO_SECTOR_BAKE_H
#define DIO_SECTOR_BAKE_H

#include "kinds/sector/level.h"

/* Doors stand open and lifts at their lowest, but no light passes right through a door's sector.
 * False when out of memory. */
bool dio_bake_light(DioLevel *level, DioArena *arena, uint32_t thread_count);

/* Surfaces are numbered: walls first, then each sector's floor and ceiling. */
typedef struct DioPatch {
    int32_t surface, light;
    DioVec2 corners[4]; /* in the terms of the surface's lightmap */
} DioPatch;

typedef DIO_LIST(DioPatch) DioPatches;

/* Adds what every light reaches, in order of light. False when out of memory. */
bool dio_find_patches(const DioLevel *level, DioPatches *patches);

#endif
