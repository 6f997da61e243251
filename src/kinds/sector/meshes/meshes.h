/* A sector level as a world of meshes. Its x, y and z become X, Z and Y, and heights are stretched by its
 * pixel aspect. */
#ifndef DIO_SECTOR_MESHES_H
#define DIO_SECTOR_MESHES_H

#include "kinds/sector/render/renderer.h"

/* With a lens it is for a picture: sprites turn to that, surfaces glow with their sector's light, and
 * `camera` becomes the same view. NULL when out of memory. */
DioWorld *dio_sector_meshes(const DioLevel *level, const char *name, const DioSectorLens *lens,
                            DioCamera *camera);

#endif
