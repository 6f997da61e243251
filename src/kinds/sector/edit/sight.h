/* What each part of the 3D pane shows, found with the renderer's own beams, so that the two always agree. */
#ifndef DIO_SECTOR_EDIT_SIGHT_H
#define DIO_SECTOR_EDIT_SIGHT_H

#include "base/space.h"
#include "kinds/sector/render/renderer.h"

typedef enum DioSeen {
    DIO_SEEN_NOTHING,
    DIO_SEEN_FLOOR,
    DIO_SEEN_CEILING,
    DIO_SEEN_UPPER, /* a solid band, or an upper step */
    DIO_SEEN_LOWER,
    DIO_SEEN_THING
} DioSeen;

typedef struct DioSighting {
    DioSeen seen;
    int32_t sector;
    const DioWall *wall;
    int32_t band;
    const DioThing *thing;
    double depth; /* only from dio_sight_at */
} DioSighting;

typedef struct DioOutlook {
    const DioLevel *level;
    DioSectorLens lens;
    DioVec2 size; /* of the pane */
} DioOutlook;

DioSighting dio_sight_at(const DioOutlook *outlook, DioVec2 pixel);
/* Covers what is in view of each surface with its colour, if that is not 0. */
typedef DioColor DioTinter(const void *context, const DioSighting *sighting);
void dio_sight_tint(const DioOutlook *outlook, DioTinter *tint, const void *context, DioDrawList *list);

/* A point's pixel, and its depth as z. False if it is behind the eye. */
bool dio_sight_project(const DioOutlook *outlook, DioVec2 at, double z, DioVec3 *seen);
DioBox dio_sight_thing(const DioOutlook *outlook, const DioThing *thing); /* in pixels; may be empty */
DioVec2 dio_sight_units_per_pixel(const DioOutlook *outlook, double depth);

#endif
