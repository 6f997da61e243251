/* What a <Grammar> grew on the land. It never changes, so an editor's worlds may share it. */
#ifndef DIO_KINDS_TERRAIN_GROWN_VILLAGE_H
#define DIO_KINDS_TERRAIN_GROWN_VILLAGE_H

#include "assets/model.h"
#include "base/box_tree.h"
#include "world/plot.h"
#include "world/world.h"

typedef enum DioPlotRefusal {
    DIO_PLOT_EDGE,
    DIO_PLOT_EXCLUSION,
    DIO_PLOT_VILLAGE,
    DIO_PLOT_WATER,
    DIO_PLOT_SLOPE,
    DIO_PLOT_REFUSALS
} DioPlotRefusal;

typedef struct DioVillageShape {
    const DioModel *model;
    DioAffine place;
    bool is_paving;
} DioVillageShape;

typedef struct DioVillage {
    DioWorld *world; /* in the scene's own space */
    DioArena arena;
    DIO_LIST(DioFootprint) cover;
    DIO_LIST(DioVillageShape) shapes;
    DioBoxTree cover_tree, shape_tree;
    DioBox box; /* round the cover */
    double clearance;
    size_t instance_count, refused[DIO_PLOT_REFUSALS];
    uint64_t key; /* in an editor, a hash of all that decides it */
    size_t shares;
} DioVillage;

/* Once its world has grown: fills the shapes, the trees and the count. False when out of memory. */
bool dio_village_index(DioVillage *village);
/* Whether its cover, with its clearance, reaches a footprint. */
bool dio_village_claims(const DioVillage *village, const DioFootprint *footprint);
void dio_village_let_go(DioVillage *village); /* of one share */

#endif
