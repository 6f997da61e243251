#include "render/cascades.h"

enum { LEAST_SIDE = 256 };
static const double HEADROOM = 40; /* for what stands on the scenery's bounds */

typedef struct Sphere {
    DioVec3 centre; /* from the eye */
    double radius;
} Sphere;

/* Round what the view sees between two distances. Its size is the same whichever way the view turns, so the
 * edges of shadows do not crawl. */
static Sphere around_slice(const DioView *view, double near, double far) {
    double cosine = 1 / sqrt(1 + dio_dot(view->half, view->half));
    double along = dio_min((near + far) / (2 * cosine), far * cosine);
    double to_rim = far * far + along * along - 2 * far * along * cosine;
    double to_front = dio_max(along - near * cosine, 0);
    return (Sphere){dio_scale3(view->forward, along), sqrt(dio_max(to_rim, to_front * to_front))};
}

static double height_over_land(const DioScenery *scenery, DioVec3 eye) {
    double height = dio_distance_to_box(eye, scenery->bounds);
    if (!scenery->land_count) return height;
    return dio_max(height, eye.y - dio_heightfield_ground(&scenery->lands[0].field, eye.x, eye.z));
}

static DioView view_from_sun(const DioView *lens, const DioCascades *cascades, Sphere sphere, double depth) {
    DioView view = *lens;
    view.is_parallel = view.is_shadow = true;
    view.forward = dio_scale3(cascades->sun->direction, -1);
    view.right =
        dio_unit3(dio_cross3(view.forward, fabs(view.forward.y) < 0.999 ? DIO_UP : (DioVec3){0, 0, -1}));
    view.up = dio_cross3(view.right, view.forward);
    view.half = (DioVec2){sphere.radius, sphere.radius};
    view.half_depth = depth;
    double texel = 2 * sphere.radius / cascades->side;
    view.least_pixel = texel;
    /* Texels stay where they are in the world as the eye moves. */
    DioVec3 centre = dio_add3(lens->eye, sphere.centre);
    double x = round(dio_dot3(centre, view.right) / texel) * texel - dio_dot3(lens->eye, view.right);
    double y = round(dio_dot3(centre, view.up) / texel) * texel - dio_dot3(lens->eye, view.up);
    view.centre = dio_along3(dio_scale3(view.right, x), view.up, y);
    dio_view_set_sides(&view);
    return view;
}

static int32_t side_for(const DioSun *sun, const DioView *view, const DioQuality *quality) {
    double width = 2 * view->half.x / view->pixel_growth;
    double most = dio_min(dio_min(sun->shadow_map_size, quality->most_shadow_side), 4 * width);
    int32_t side = LEAST_SIDE;
    while (2 * side <= most) side *= 2;
    return side;
}

DioCascades dio_cascades_of(const DioScenery *scenery, const DioView *view, const DioQuality *quality) {
    DioCascades cascades = {0};
    for (uint32_t i = scenery->sun_count; !view->is_map && i-- > 0;)
        if (scenery->suns[i].casts_shadow) cascades.sun = &scenery->suns[i];
    if (!cascades.sun) return cascades;
    cascades.count = quality->cascade_count;
    cascades.side = side_for(cascades.sun, view, quality);

    Sphere world = {dio_sub3(dio_mix3(scenery->bounds.min, scenery->bounds.max, 0.5), view->eye),
                    dio_length3(dio_sub3(scenery->bounds.max, scenery->bounds.min)) / 2 + HEADROOM};
    double sharp = dio_clamp(cascades.sun->distance, 1, 1e5);
    double first = cascades.count == 1 ? 1.5 * sharp : sharp / 2;
    double last = sharp * (cascades.count == 1 ? 1.5 : 10);
    double near = 0;
    if (quality->is_still) { /* which may be from high up, and need not match the next frame */
        near = 0.8 * height_over_land(scenery, view->eye);
        first += 2 * near;
        last =
            dio_min(dio_min(40 * sharp + 10 * near, view->range), dio_length3(world.centre) + world.radius);
        last = dio_max(last, 2 * first);
    }
    for (int32_t i = 0; i < cascades.count; i++) {
        double far = first * pow(last / first, (double)i / dio_max_int(cascades.count - 1, 1));
        Sphere sphere = around_slice(view, near, far);
        bool is_last = i == cascades.count - 1;
        if (quality->is_still && is_last && 1.1 * world.radius < sphere.radius)
            sphere = (Sphere){world.centre, 1.1 * world.radius};
        cascades.views[i] = view_from_sun(view, &cascades, sphere, 3 * last);
        near = far;
    }
    return cascades;
}
