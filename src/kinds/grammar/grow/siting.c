#include "kinds/grammar/grow/siting.h"

#include <stdlib.h>

static const double PORCH = 1; /* metres by which a part may reach past its ancestor's site */

DioVolume dio_volume_of(const DioPlot *plot, DioBounds box, const DioAffine *frame) {
    DioAffine place = dio_affine_product(&plot->frame, frame);
    DioBounds bounds = dio_bounds_through(box, &place);
    return (DioVolume){dio_footprint_under(box, &place), bounds.min.y, bounds.max.y};
}

static uint32_t site_of(const DioSiting *siting, uint32_t step) {
    return step && step <= siting->site_of_step.count ? siting->site_of_step.items[step - 1] : 0;
}

bool dio_siting_allows(DioSiting *siting, uint32_t parent, DioBounds box, const DioAffine *frame,
                       bool is_solid) {
    DioSite site = {dio_volume_of(siting->plot, box, frame), parent, is_solid};
    const DioVolume *volume = &site.volume;
    if (volume->bottom > DIO_PAVING_HEIGHT || (!is_solid && volume->top < -DIO_BURIED_DEPTH)) return true;
    uint32_t home = site_of(siting, parent);
    bool is_part = home && dio_footprint_encloses(&siting->granted.items[home - 1].volume.footprint,
                                                  &volume->footprint, is_solid ? 0 : PORCH);
    if (is_part || !siting->plot->refuses(siting->plot->context, &volume->footprint)) {
        siting->pending = site;
        siting->has_pending = !is_part || is_solid;
        return true;
    }
    siting->refusals++;
    if (volume->top > DIO_PAVING_HEIGHT) siting->failed |= !DIO_APPEND(siting->gaps, site);
    return false;
}

void dio_siting_add_step(DioSiting *siting, uint32_t parent) {
    siting->pending.step = (uint32_t)siting->site_of_step.count + 1;
    siting->failed |= siting->has_pending && !DIO_APPEND(siting->granted, siting->pending);
    uint32_t site = siting->has_pending ? (uint32_t)siting->granted.count : site_of(siting, parent);
    siting->failed |= !DIO_APPEND(siting->site_of_step, site);
}

void dio_siting_release(DioSiting *siting) {
    free(siting->granted.items);
    free(siting->gaps.items);
    free(siting->site_of_step.items);
    free(siting->step_of_marker.items);
}
