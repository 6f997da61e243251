/* Growing on a plot. The grammar grows as it would on level ground, but the plot may refuse what would stand
 * on it; settle/ then brings the result to the hills. */
#ifndef DIO_KINDS_GRAMMAR_GROW_SITING_H
#define DIO_KINDS_GRAMMAR_GROW_SITING_H

#include "kinds/grammar/city.h"
#include "world/plot.h"

/* Metres. What is no higher than the first is paving; what is deeper than the second is out of sight. */
#define DIO_PAVING_HEIGHT 0.6
#define DIO_BURIED_DEPTH 0.3

/* An upright box in the outer world, before settling. */
typedef struct DioVolume {
    DioFootprint footprint;
    double bottom, top;
} DioVolume;

DioVolume dio_volume_of(const DioPlot *plot, DioBounds box, const DioAffine *frame);

/* Ground that the plot has granted, or has refused with nothing grown in its stead. */
typedef struct DioSite {
    DioVolume volume;
    uint32_t step; /* of the instance that was granted it, or of the parent of what was refused */
    bool is_solid;
} DioSite;

/* Start one as `{plot}`. Its city must keep trails, and steps are counted from 1 as they are there. */
typedef struct DioSiting {
    const DioPlot *plot;
    DIO_LIST(DioSite) granted, gaps;
    DIO_LIST(uint32_t) site_of_step; /* the last that it or an ancestor was granted, counted from 1 */
    DIO_LIST(uint32_t) step_of_marker;
    size_t gaps_before_chain;
    DioSite pending; /* of the instance being admitted */
    bool has_pending, failed;
    uint64_t refusals;
} DioSiting;

/* Whether a child of that step may stand there. If so, and it is a symbol, the second call follows. */
bool dio_siting_allows(DioSiting *siting, uint32_t parent, DioBounds box, const DioAffine *frame,
                       bool is_solid);
void dio_siting_add_step(DioSiting *siting, uint32_t parent);
void dio_siting_release(DioSiting *siting);

/* build.c. As dio_grow_city; `siting` may be NULL. */
DioCity *dio_grow_city_on(DioGrammar *grammar, const DioGrowOptions *options, DioSiting *siting,
                          DioReporter *reporter);

#endif
