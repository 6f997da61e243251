#ifndef DIO_SECTOR_KIND_H
#define DIO_SECTOR_KIND_H

#include "world/kind.h"

extern const DioKind dio_sector_kind;

#endif
