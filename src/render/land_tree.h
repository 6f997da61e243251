/* Cuts a land into square chunks, small near the eye, and chooses how many triangles each needs. */
#ifndef DIO_RENDER_LAND_TREE_H
#define DIO_RENDER_LAND_TREE_H

#include "render/id_table.h"
#include "render/quality.h"
#include "render/view.h"

enum { DIO_CHUNK_GRADES = 8 }; /* at grade g, a chunk uses one in 2^g of its rows and columns */

typedef struct DioChunk {
    DioRecord record;
    DioBounds bounds;
    double errors[DIO_CHUNK_GRADES]; /* how far each grade strays from the ground */
    double skirt_lean;               /* outwards, in metres */
    bool is_made, was_split;
    uint32_t buffer; /* the renderer's */
    /* Above the land's origin, by rising x and then z: segments + 1 a side, with the skirt's foot all round.
     */
    float heights[];
} DioChunk;

typedef struct DioChunkChoice {
    DioChunk *chunk;
    int32_t grade;
    double distance;
} DioChunkChoice;

typedef struct DioLandTree {
    const DioLand *land;
    int32_t segments, levels; /* the first is a power of two */
    DioIdTable chunks;
    DIO_LIST(DioChunkChoice) chosen; /* nearest first */
} DioLandTree;

static inline size_t dio_chunk_side(const DioLandTree *tree) {
    return (size_t)tree->segments + 3;
}

DioLandTree dio_land_tree_of(const DioLand *land);
bool dio_land_choose(DioLandTree *tree, const DioView *view,
                     const DioQuality *quality); /* false when out of memory */
/* After a frame. Once there are too many chunks, it drops those that the frame did not use. */
void dio_land_tidy(DioLandTree *tree, DioRecordVisitor *release);
void dio_land_release(DioLandTree *tree, DioRecordVisitor *release);

/* A grade's triangles: the surface's, then the skirt's. `indices` has room for 6 * side * side. */
typedef struct DioChunkIndices {
    size_t surface_count, count;
} DioChunkIndices;
DioChunkIndices dio_chunk_indices(const DioLandTree *tree, int32_t grade, uint16_t *indices);

#endif
