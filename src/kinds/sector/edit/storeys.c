/* The height filter: a level cut through the rooms, which picks among those that are stacked. */
#include "kinds/sector/edit/studio.h"

DioRange dio_studio_heights(const DioDesk *desk) {
    const DioStudio *studio = desk->state;
    return studio->is_cut ? (DioRange){studio->cut, studio->cut} : DIO_ALL_HEIGHTS;
}

bool dio_studio_counts(const DioDesk *desk, int32_t sector) {
    const DioStudio *studio = desk->state;
    if (!studio->is_cut || sector == DIO_NONE) return true;
    const DioSurveyFlat *flats = dio_studio_shown(desk)->sectors[sector].flats;
    return dio_min(flats[0].z, flats[0].to) <= studio->cut && studio->cut <= dio_max(flats[1].z, flats[1].to);
}

/* A room is cut at waist height, above the steps in it. */
static double cut_of(const DioSurveySector *sector) {
    return sector->flats[0].z + dio_clamp((sector->flats[1].z - sector->flats[0].z) / 2, 0, 1);
}

void dio_studio_step_cut(DioDesk *desk, int way) {
    DioStudio *studio = desk->state;
    double from = studio->is_cut ? studio->cut : desk->camera.position[2];
    double nearest = way * HUGE_VAL;
    for (int32_t i = 0; i < studio->survey.sector_count; i++) {
        const DioSurveySector *sector = &studio->survey.sectors[i];
        double cut = cut_of(sector);
        bool is_beyond = way > 0 ? sector->flats[0].z > from : cut < from - (studio->is_cut ? 1 : 0);
        if (is_beyond && sector->flats[1].z - sector->flats[0].z >= 1 && way * cut < way * nearest)
            nearest = cut;
    }
    studio->is_cut = true;
    studio->cut = isfinite(nearest) ? nearest : from;
    dio_desk_say(desk, isfinite(nearest) ? "Rooms at height %g" : "Rooms at height %g: there are none beyond",
                 studio->cut);
}
