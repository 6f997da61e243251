/* The boxes that have claimed space. Boxes of about one size share a grid, whose cells are kept in small
 * bricks that are found by hashing. The grids only find candidates, so they never change an answer. */
#ifndef DIO_KINDS_GRAMMAR_GROW_SOLIDS_H
#define DIO_KINDS_GRAMMAR_GROW_SOLIDS_H

#include "base/memory.h"
#include "base/space.h"

#define DIO_TOUCHING 0.0001 /* an overlap of no more than this is none */

typedef struct DioSolidBox {
    DioAffine halves; /* of its edges, from its centre */
    DioBounds hull;
    bool is_upright; /* its edges run along the axes, so it is its hull */
} DioSolidBox;

DioSolidBox dio_solid_box(const DioAffine *frame, const DioBounds *local);
bool dio_solid_boxes_collide(const DioAffine *a, const DioAffine *b);
bool dio_solid_box_holds(const DioAffine *halves, DioVec3 point);

/* Empty when zeroed. */
typedef struct DioSolids {
    DIO_LIST(struct DioClaim) claims;
    DIO_LIST(DioAffine) slanted; /* the boxes that are not upright */
    DIO_LIST(struct DioClaimGrid) grids;
    DIO_LIST(struct DioBrick) bricks;
    DIO_LIST(struct DioClaimLink) links;
    DioVec3 corner, unit; /* the first box's, which the others most likely tile with */
    size_t bytes;
} DioSolids;

bool dio_solids_collide(const DioSolids *solids, const DioSolidBox *box);
bool dio_solids_hold(const DioSolids *solids, uint32_t symbol,
                     DioVec3 point); /* in or on one of that symbol's */
bool dio_solids_add(DioSolids *solids, const DioSolidBox *box,
                    uint32_t symbol); /* false when out of memory */
void dio_solids_release(DioSolids *solids);

#endif
