/* A model's triangles near a place, in sizes that the solver can bear. */
#ifndef DIO_PHYSICS_TRIANGLES_H
#define DIO_PHYSICS_TRIANGLES_H

#include "assets/model.h"

typedef struct DioTriangleSearch {
    DioBounds box;                                         /* in metres */
    int32_t left;                                          /* triangles that may still be looked at */
    bool (*take)(const DioVec3 corners[3], void *context); /* false ends the search */
    void *context;
} DioTriangleSearch;

void dio_find_triangles(DioTriangleSearch *search, const DioModel *model, const DioAffine *place);

#endif
