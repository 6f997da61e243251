#include "kinds/terrain/grown/land.h"

static const double SLOPE_STEP = 0.75, FINEST_DETAIL = 0.5; /* metres */

static bool is_over(const DioWater *water, DioVec2 at) {
    return fabs(at.x - water->centre.x) <= water->size / 2 && fabs(at.y - water->centre.z) <= water->size / 2;
}

/* What may stand in water stands on it, as a jetty does. */
static double height_at(void *context, DioVec2 at) {
    const DioLease *lease = context;
    const DioScenery *scenery = &lease->scene->scenery;
    double height = dio_relief_ground(&lease->relief, at.x, at.y);
    for (uint32_t i = 0; !lease->avoids_water && i < scenery->water_count; i++)
        if (is_over(&scenery->waters[i], at))
            height = dio_max(height, scenery->waters[i].centre.y + DIO_SHORE);
    return height;
}

static bool is_wet(const DioLease *lease, DioVec2 at) {
    const DioScenery *scenery = &lease->scene->scenery;
    for (const DioWater *water = scenery->waters; water < scenery->waters + scenery->water_count; water++)
        if (is_over(water, at) && dio_relief_ground(&lease->relief, at.x, at.y) < water->centre.y + DIO_SHORE)
            return true;
    return false;
}

static bool is_excluded(const DioKeepOuts *keep_outs, const DioFootprint *footprint) {
    DioBoxQuery query = {keep_outs->tree, dio_footprint_box(footprint)};
    for (int32_t index = 0; query.tree && dio_box_query_next(&query, &index);) {
        DioFootprint other = dio_footprint_of_box(keep_outs->items[index].box);
        if (dio_footprint_gap(&other, footprint) <= keep_outs->items[index].margin) return true;
    }
    return false;
}

static double detail_of(const DioHeightfield *ground) {
    return dio_max(ground->size / dio_max(ground->columns, ground->rows), FINEST_DETAIL);
}

static DioPlotRefusal judge(const DioLease *lease, const DioFootprint *footprint) {
    if (!dio_box_encloses(dio_heightfield_box(lease->ground), dio_footprint_box(footprint)))
        return DIO_PLOT_EDGE;
    if (is_excluded(&lease->keep_outs, footprint)) return DIO_PLOT_EXCLUSION;
    for (size_t i = 0; i < lease->scene->villages.count; i++)
        if (lease->scene->villages.items[i] != lease->village &&
            dio_village_claims(lease->scene->villages.items[i], footprint))
            return DIO_PLOT_VILLAGE;
    bool is_steep = false;
    DioVec2 at;
    for (DioFootprintWalk walk = {footprint, detail_of(lease->ground)}; dio_footprint_next(&walk, &at);) {
        bool wet = is_wet(lease, at);
        if (wet && lease->avoids_water) return DIO_PLOT_WATER;
        is_steep =
            is_steep || (!wet && dio_relief_normal(&lease->relief, at.x, at.y).y < lease->least_upness);
    }
    return is_steep ? DIO_PLOT_SLOPE : DIO_PLOT_REFUSALS;
}

static bool refuses(void *context, const DioFootprint *footprint) {
    const DioLease *lease = context;
    DioPlotRefusal refusal = judge(lease, footprint);
    if (refusal != DIO_PLOT_REFUSALS) lease->village->refused[refusal]++;
    return refusal != DIO_PLOT_REFUSALS;
}

static bool cover(void *context, const DioFootprint *footprint) {
    DioVillage *village = ((DioLease *)context)->village;
    village->box = dio_box_union(village->box, dio_footprint_box(footprint));
    return village->cover.count < INT32_MAX && DIO_APPEND(village->cover, *footprint);
}

DioPlot dio_plot_of(DioLease *lease, const DioAffine *frame) {
    lease->relief = dio_relief_of(lease->ground, SLOPE_STEP);
    return (DioPlot){*frame, detail_of(lease->ground), height_at, refuses, cover, lease};
}
