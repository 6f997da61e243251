/* Ways to make one primitive simpler. */
#ifndef DIO_ASSETS_MODEL_REDUCE_H
#define DIO_ASSETS_MODEL_REDUCE_H

#include "assets/model_surface.h"

typedef struct DioReduction {
    DioArena scratch; /* holds all that is made here; its `failed` flag covers every call */
    const DioPrimitive *source;
    DioSurface surface;
    /* For each vertex, the first that is at the same place and moves with it, and the first that also has the
     * same colour and texture coordinates. */
    uint32_t *by_place, *by_paint;
    uint32_t *pieces; /* and the first that it is joined to */
} DioReduction;

/* A primitive that is being made has three vertices of its own for each triangle. */
typedef struct DioSoup {
    DioPrimitive primitive;
    DioVertex *vertices;
    DioVertexJoints *joints;
} DioSoup;
bool dio_soup_begin(DioSoup *soup, DioReduction *reduction, size_t corner_count);

/* For each vertex, the lowest-numbered one that triangles join it to, where `same` welds them. */
uint32_t *dio_join_vertices(DioReduction *reduction, const uint32_t *same);

/* Gives triangles between the source's vertices the normals, colours and texture of the surface near them. */
bool dio_repaint(DioReduction *reduction, const uint32_t *corners, size_t count, DioSoup *soup);
/* Keeps some of many small pieces, grown to cover as much. False if it is not made of such pieces. */
bool dio_thin_out(DioReduction *reduction, double share, DioSoup *soup);

#endif
