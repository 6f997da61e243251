/* Chooses which models a view sees and at what level, and puts those that are alike together. */
#ifndef DIO_RENDER_THRONG_H
#define DIO_RENDER_THRONG_H

#include "render/cells_seen.h"
#include "render/forms.h"
#include "render/quality.h"

/* On a map, a copy that reaches fewer pixels than this is a mark, if its scatter has them. */
#define DIO_MARK_REACH 2.5

typedef struct DioBatch {
    DioForm *form;
    int32_t level;
    bool is_mirrored;
    bool is_small;          /* enough on the screen to be lit only at its vertices */
    const DioAffine *nodes; /* of its one copy; NULL at rest */
    size_t first, count;    /* in `places` */
} DioBatch;

typedef struct DioLookForms {
    DioForm *forms[DIO_LOOK_LEVELS];
} DioLookForms;

typedef struct DioScatterIndex {
    DioCells cells;
    DioLookForms **looks; /* by prefab, then by piece */
    double range;
} DioScatterIndex;

/* One copy, as a shader takes it. */
typedef struct DioShownCopy {
    DioRows place;    /* from the eye */
    uint16_t tint[4]; /* linear */
} DioShownCopy;

typedef struct DioSighting {
    DioShownCopy shown;
    uint32_t batch;
} DioSighting;

/* Empty when zeroed. */
typedef struct DioThrong {
    DioForms forms;
    DioArena arena;
    DioScatterIndex *scatters;
    uint32_t scatter_count;
    DIO_LIST(DioSighting) sightings;
    DIO_LIST(DioBatch) batches;
    DIO_LIST(DioShownCopy) places;
    uint16_t linear[256]; /* of each level of sRGB */
} DioThrong;

/* Both are false when out of memory. The second fills `batches` and `places`. */
bool dio_throng_index(DioThrong *throng, const DioScenery *scenery);
bool dio_throng_gather(DioThrong *throng, const DioVista *vista, const DioView *view,
                       const DioQuality *quality);
void dio_throng_release(DioThrong *throng);

#endif
