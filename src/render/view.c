#include "render/view.h"

#include <string.h>

/* Fog this thick leaves under half a step of an 8-bit colour. */
static const double OPAQUE_THICKNESS = 6.3;
/* Above and below the scenery's bounds, which are only the land's. */
static const double MAP_HEADROOM = 500;

const DioWater *dio_water_over(const DioVista *vista) {
    for (uint32_t i = 0; vista->lens.map_span <= 0 && i < vista->scenery->water_count; i++) {
        const DioWater *water = &vista->scenery->waters[i];
        DioVec3 from = dio_sub3(vista->lens.eye, water->centre);
        if (from.y < 0 && dio_max(fabs(from.x), fabs(from.z)) < water->size / 2) return water;
    }
    return NULL;
}

static double clear_range(const DioVista *vista) {
    const DioWater *water = dio_water_over(vista);
    const DioFog *fog = vista->scenery->fog;
    if (water) return water->underwater_density > 0 ? OPAQUE_THICKNESS / water->underwater_density : HUGE_VAL;
    if (fog && fog->mode == DIO_FOG_LINEAR) return dio_max(fog->far, fog->near);
    if (!fog || !(fog->density > 0)) return HUGE_VAL;
    return (fog->mode == DIO_FOG_EXPONENTIAL ? OPAQUE_THICKNESS : sqrt(OPAQUE_THICKNESS)) / fog->density;
}

static DioView map_view(const DioVista *vista, double aspect, int32_t height) {
    const DioLens *lens = &vista->lens;
    DioBounds bounds = vista->scenery->bounds;
    return (DioView){.eye = {lens->eye.x, (bounds.min.y + bounds.max.y) / 2, lens->eye.z},
                     .right = {1, 0, 0},
                     .up = {0, 0, -1},
                     .forward = {0, -1, 0},
                     .is_parallel = true,
                     .is_map = true,
                     .half = {lens->map_span / 2 * aspect, lens->map_span / 2},
                     .half_depth = (bounds.max.y - bounds.min.y) / 2 + MAP_HEADROOM,
                     .least_pixel = lens->map_span / height,
                     .range = HUGE_VAL};
}

DioView dio_view_of(const DioVista *vista, int32_t width, int32_t height) {
    const DioLens *lens = &vista->lens;
    double aspect = (double)width / height;
    double across = tan(lens->fov / 2);
    DioView view = {.eye = lens->eye,
                    .right = {cos(lens->yaw), 0, -sin(lens->yaw)},
                    .forward = dio_gaze(lens->yaw, lens->pitch),
                    .half = {across, across / aspect / (lens->pixel_aspect > 0 ? lens->pixel_aspect : 1)},
                    .pixel_growth = 2 * across / width,
                    .near = lens->near,
                    .range = clear_range(vista)};
    view.up = dio_cross3(view.right, view.forward);
    if (lens->map_span > 0) view = map_view(vista, aspect, height);
    dio_view_set_sides(&view);
    return view;
}

void dio_view_set_sides(DioView *view) {
    for (int i = 0; i < 4; i++) {
        DioVec3 axis = dio_scale3(i < 2 ? view->right : view->up, i % 2 ? 1 : -1);
        double half = i < 2 ? view->half.x : view->half.y;
        view->inward[i] = view->is_parallel ? axis : dio_along3(axis, view->forward, half);
        view->margins[i] = view->is_parallel ? half - dio_dot3(axis, view->centre) : 0;
    }
}

void dio_view_matrix(const DioView *view, double lowest_depth, float matrix[16]) {
    DioVec3 axes[4] = {dio_scale3(view->right, 1 / view->half.x),
                       dio_scale3(view->up, 1 / view->half.y),
                       {0, 0, 0},
                       view->forward};
    double offsets[4] = {0, 0, view->near > 0 ? view->near : DIO_NEAR_PLANE, 0};
    if (view->is_parallel) {
        axes[2] = dio_scale3(view->forward, -0.5 / view->half_depth);
        axes[3] = (DioVec3){0, 0, 0};
        for (int i = 0; i < 3; i++) offsets[i] = (i == 2 ? 0.5 : 0) - dio_dot3(axes[i], view->centre);
        offsets[3] = 1;
    }
    axes[2] = dio_along3(dio_scale3(axes[2], 1 - lowest_depth), axes[3], lowest_depth);
    offsets[2] = offsets[2] * (1 - lowest_depth) + offsets[3] * lowest_depth;
    DioFloats columns[4] = {dio_floats(axes[0].x, axes[1].x, axes[2].x, axes[3].x),
                            dio_floats(axes[0].y, axes[1].y, axes[2].y, axes[3].y),
                            dio_floats(axes[0].z, axes[1].z, axes[2].z, axes[3].z),
                            dio_floats(offsets[0], offsets[1], offsets[2], offsets[3])};
    memcpy(matrix, columns, sizeof columns);
}

DioAffine dio_card_place(const DioView *view, const DioModel *card, const DioAffine *place) {
    double width = dio_length3(place->x);
    double height = dio_length3(place->y);
    DioVec3 up = view->is_map ? view->up : DIO_UP;
    DioAffine turned = {dio_scale3(view->right, dio_affine_determinant(place) < 0 ? -width : width),
                        dio_scale3(up, height), dio_scale3(dio_cross3(view->right, up), width),
                        place->origin};
    if (view->is_map)
        turned.origin = dio_along3(dio_along3(place->origin, DIO_UP, height * card->bounds.max.y), turned.y,
                                   -(card->bounds.min.y + card->bounds.max.y) / 2);
    return turned;
}
