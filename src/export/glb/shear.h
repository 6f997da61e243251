/* A glTF node cannot shear, but a stretched node with a turned child can. */
#ifndef DIO_EXPORT_GLB_SHEAR_H
#define DIO_EXPORT_GLB_SHEAR_H

#include "world/placed.h"

bool dio_is_sheared(const DioPlaced *placed); /* it has a shape, which its transform would misplace */
/* Finds the two whose product is `map`. */
void dio_split_shear(const DioAffine *map, DioTransform *parent, DioTransform *child);

#endif
