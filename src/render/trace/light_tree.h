/* Picks one of many lights, about in proportion to what each gives a place. */
#ifndef DIO_RENDER_TRACE_LIGHT_TREE_H
#define DIO_RENDER_TRACE_LIGHT_TREE_H

#include "base/memory.h"
#include "base/space.h"

/* One light, or all those under a branch. */
typedef struct DioLightNode {
    float centre[3], radius;
    float
        facing[3];  /* the mean way that it shines: of length 1 if it is flat, and 0 if it shines all round */
    float flatness; /* that length */
    float power;
    float slowness; /* 0 if it falls as the square of the distance, and 1 if as the distance */
    float reach;    /* it gives nothing this far beyond its radius */
    uint32_t item;
} DioLightNode;

typedef struct DioLightTree {
    DioLightNode *nodes; /* each is followed by the first half of its lights, and then the second */
    uint32_t *ranks;     /* of each item among the leaves, from 1; 0 if it is no light */
    uint32_t count;
} DioLightTree;

/* Describes an item, or leaves its power at 0. */
typedef void DioLightLister(const void *context, uint32_t item, DioLightNode *light);
bool dio_light_tree_build(DioLightTree *tree, uint32_t item_count, DioLightLister *describe,
                          const void *context, DioArena *arena);

/* Both return the item's chance, for a place that faces along the unit `normal`. At 0, none was picked. */
double dio_light_tree_pick(const DioLightTree *tree, DioVec3 place, DioVec3 normal, double luck,
                           uint32_t *item);
double dio_light_tree_chance(const DioLightTree *tree, DioVec3 place, DioVec3 normal, uint32_t item);

#endif
