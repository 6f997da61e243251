/* What one pass can see, and how finely. It is the lens's, or the sun's. */
#ifndef DIO_RENDER_VIEW_H
#define DIO_RENDER_VIEW_H

#include "world/vista.h"

#define DIO_NEAR_PLANE 0.05

typedef struct DioView {
    /* The lens's, in every view: distances are from here, and so are the floats given to the graphics card,
     * which keeps them exact far from the origin. */
    DioVec3 eye;
    DioVec3 right, up, forward;
    bool is_parallel, is_map, is_shadow;
    DioVec2 half;      /* of the picture: tangents, or metres if parallel */
    DioVec3 centre;    /* of a parallel view's box, from the eye */
    double half_depth; /* of that box; what lies before or behind it is flattened onto it */
    double least_pixel, pixel_growth;
    double near;  /* of a view in perspective; 0 means DIO_NEAR_PLANE */
    double range; /* nothing farther shows through the fog */
    DioVec3 inward[4];
    double margins[4];
} DioView;

/* Of the lens. `width` and `height` are in pixels. */
DioView dio_view_of(const DioVista *vista, int32_t width, int32_t height);
/* Works out the four sides, after anything before them has changed. */
void dio_view_set_sides(DioView *view);
/* Depth is 1 at the front and falls with distance, which suits floats. `lowest_depth` is where the card's
 * clip space has its 0: at 0 or -1. By columns. */
void dio_view_matrix(const DioView *view, double lowest_depth, float matrix[16]);

/* Where a card goes in this view: upright and square to it, or on a map lying on its back. It keeps its size,
 * and any mirror. */
DioAffine dio_card_place(const DioView *view, const DioModel *card, const DioAffine *place);

/* The water that the eye is under, or NULL. */
const DioWater *dio_water_over(const DioVista *vista);

/* In metres. */
static inline double dio_view_pixel(const DioView *view, double distance) {
    return dio_max(view->least_pixel, distance * view->pixel_growth);
}

/* What sizes are compared with, to be dropped. A far thing may cast a near shadow. */
static inline double dio_view_speck(const DioView *view, double distance) {
    return dio_view_pixel(view, view->is_shadow ? 0 : distance);
}

/* May be true of a box just past a corner. */
static inline bool dio_view_touches(const DioView *view, DioBounds box) {
    DioVec3 low = dio_sub3(box.min, view->eye);
    DioVec3 high = dio_sub3(box.max, view->eye);
    for (int i = 0; i < 4; i++) {
        DioVec3 a = dio_times3(view->inward[i], low);
        DioVec3 b = dio_times3(view->inward[i], high);
        if (!(dio_max(a.x, b.x) + dio_max(a.y, b.y) + dio_max(a.z, b.z) + view->margins[i] >= 0))
            return false;
    }
    return true;
}

static inline double dio_distance_to_box(DioVec3 point, DioBounds box) {
    DioVec3 nearest = {dio_clamp(point.x, box.min.x, box.max.x), dio_clamp(point.y, box.min.y, box.max.y),
                       dio_clamp(point.z, box.min.z, box.max.z)};
    return dio_length3(dio_sub3(nearest, point));
}

static inline DioBounds dio_bounds_around(DioVec3 centre, double reach) {
    DioVec3 corner = {reach, reach, reach};
    return (DioBounds){dio_sub3(centre, corner), dio_add3(centre, corner)};
}

/* Four floats, as a shader takes them. */
typedef struct DioFloats {
    float x, y, z, w;
} DioFloats;

static inline DioFloats dio_floats(double x, double y, double z, double w) {
    return (DioFloats){(float)x, (float)y, (float)z, (float)w};
}
static inline DioFloats dio_floats_of(DioVec3 a, double w) {
    return dio_floats(a.x, a.y, a.z, w);
}

/* An affine map, by rows. */
typedef struct DioRows {
    DioFloats rows[3];
} DioRows;

static inline DioRows dio_rows_of(const DioAffine *map, DioVec3 from) {
    DioVec3 origin = dio_sub3(map->origin, from);
    return (DioRows){{dio_floats(map->x.x, map->y.x, map->z.x, origin.x),
                      dio_floats(map->x.y, map->y.y, map->z.y, origin.y),
                      dio_floats(map->x.z, map->y.z, map->z.z, origin.z)}};
}

#endif
