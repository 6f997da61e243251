/* Doom maps as sector levels. */
#ifndef DIO_SECTOR_WAD_LEVEL_H
#define DIO_SECTOR_WAD_LEVEL_H

#include "kinds/sector/level.h"
#include "world/kind.h"

bool dio_wad_recognise(const char *path, const DioFile *file);
/* Reports every fault, and returns whether none was an error. */
bool dio_wad_read_level(DioLevel *level, const char **name, DioArena *arena, const DioLoad *load);

#endif
