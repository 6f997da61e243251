/* Seeded cameras all over a level, the awkward places included. */
#ifndef DIO_TEST_CAMERAS_H
#define DIO_TEST_CAMERAS_H

#include "support/ray_caster.h"
#include "support/testing.h"

typedef enum Place { ANYWHERE, ON_AN_EDGE, AT_A_CORNER, ON_A_FLAT, PLACES } Place;

/* Edges are portals where the sector has any. One camera in four has round angles. */
RayCamera random_camera(const DioLevel *level, Random *random, Place place, uint32_t width, uint32_t height);
RayCamera start_camera(const DioLevel *level, uint32_t width, uint32_t height);
/* Draws over a frame of zeros, and fails if any pixel stays unwritten. */
const DioImage *render_from(DioRenderer *renderer, const DioWorld *world, const RayCamera *from);

#endif
