/* The land as a plot for a grammar. */
#ifndef DIO_KINDS_TERRAIN_GROWN_LAND_H
#define DIO_KINDS_TERRAIN_GROWN_LAND_H

#include "assets/relief.h"
#include "kinds/terrain/scene.h"
#include "kinds/terrain/spawn/spawn.h"

typedef struct DioLease {
    const DioTerrainScene *scene; /* with the villages before this one */
    DioVillage *village;
    const DioHeightfield *ground;
    double least_upness;
    bool avoids_water;
    DioKeepOuts keep_outs;
    DioRelief relief;
} DioLease;

/* `lease` has all but its relief. */
DioPlot dio_plot_of(DioLease *lease, const DioAffine *frame);

#endif
