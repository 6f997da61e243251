/* Draws a sector level on the CPU. */
#ifndef DIO_SECTOR_RENDERER_H
#define DIO_SECTOR_RENDERER_H

#include "kinds/sector/level.h"
#include "world/kind.h"

/* A camera in the level's own terms; angles are radians. */
typedef struct DioSectorLens {
    DioSpot eye;
    double yaw, pitch, fov, pixel_aspect;
} DioSectorLens;

/* Only the image's size is read. */
struct DioView dio_view_through(const DioLevel *level, const DioSectorLens *lens, const DioImage *image);

/* Both return false when out of memory. */
bool dio_sector_draw(const DioLevel *level, const DioSectorLens *lens, const DioDraw *draw);
/* Around the lens, or the whole level if it is NULL. */
bool dio_sector_draw_map(const DioLevel *level, const DioSectorLens *lens, const DioDraw *draw);
void dio_sector_release_cache(void *memory);

#endif
