/* Doom maps as sector levels. */
#ifndef DIO_SECTOR_WAD_LEVEL_H
#define DIO_SECTOR_WAD_LEVEL_H

#include "kinds/sector/import/import.h"

extern const DioImporter dio_wad_importer;

#endif
