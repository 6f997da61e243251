/* Build maps as sector levels. */
#ifndef DIO_SECTOR_BUILD_LEVEL_H
#define DIO_SECTOR_BUILD_LEVEL_H

#include "kinds/sector/import/import.h"

extern const DioImporter dio_build_importer;

#endif
