/* The picture as the format defines it: one ray for each pixel, followed from sector to sector.
 * It is slow and plain on purpose. It reads the level's data, and calls none of the engine's code. */
#ifndef DIO_RAY_CASTER_H
#define DIO_RAY_CASTER_H

#include "kinds/sector/level.h"

typedef struct Point {
    double x, y, z;
} Point;

typedef struct RayCamera {
    int32_t sector;
    Point eye;
    double yaw, pitch, fov; /* radians */
    uint32_t width, height;
} RayCamera;

/* 0xAABBGGRR, with light, fade, grates and things but no mipmaps. Alpha is 0 if the ray left the map. */
uint32_t cast_pixel(const DioLevel *level, const RayCamera *camera, uint32_t x, uint32_t y);
/* Whether a point is in a sector, or within `slack` of it. */
bool sector_holds(const DioLevel *level, int32_t sector, Point point, double slack);
double height_of(const DioFlat *flat, Point point);

#endif
