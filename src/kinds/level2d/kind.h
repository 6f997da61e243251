#ifndef DIO_LEVEL2D_KIND_H
#define DIO_LEVEL2D_KIND_H

#include "world/kind.h"

extern const DioKind dio_level2d_kind;

#endif
