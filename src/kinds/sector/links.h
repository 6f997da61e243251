/* Each sector lists the things that stand in it or reach into it, in rising order. */
#ifndef DIO_SECTOR_LINKS_H
#define DIO_SECTOR_LINKS_H

#include "kinds/sector/level.h"

/* Sets each thing's reach, and makes the lists. False when out of memory. */
bool dio_things_link(DioLevel *level, DioArena *arena);

typedef DIO_LIST(int32_t) DioIndices;

/* The lists in a form that can change. It stays empty until a thing first comes, moves or goes. */
typedef struct DioLinks {
    DIO_LIST(DioIndices) of_sector; /* and last, the towering things */
    DIO_LIST(DioIndices) of_thing;
} DioLinks;

/* Both change nothing when out of memory, and return false. */
bool dio_links_prepare(DioLinks *links, DioLevel *level);
/* Puts `thing` at an index of the level's things, which must have room, and lists it where it now is. */
bool dio_links_put(DioLinks *links, DioLevel *level, int32_t index, const DioThing *thing);
void dio_links_release(DioLinks *links);

#endif
