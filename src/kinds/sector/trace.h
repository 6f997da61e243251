/* Moving a point through a level. This alone changes the eye's sector. */
#ifndef DIO_SECTOR_TRACE_H
#define DIO_SECTOR_TRACE_H

#include "kinds/sector/level.h"

/* Goes straight from a spot inside its sector, through portals in order, and stops short of anything solid.
 * The result is always inside its sector. */
DioSpot dio_trace(const DioLevel *level, DioSpot from, DioVec2 to, double to_z);

#endif
