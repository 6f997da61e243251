#include "render/trace/surface.h"

static const double ROUNDING = 1e-6; /* a few of a float's steps */

static inline double weight_of(DioHullPoint point, int corner) {
    return corner == 0 ? 1 - point.u - point.v : corner == 1 ? point.u : point.v;
}

static inline DioVec2 uv_of(const DioVertex *vertex) {
    return (DioVec2){vertex->uv[0], vertex->uv[1]};
}

static DioTexel texel_at(const DioModelTexture *texture, DioHullPoint point, const float *linear) {
    if (!texture->bitmap) return (DioTexel){{1, 1, 1}, 1};
    DioVec2 uv = {0, 0};
    for (int i = 0; i < 3; i++) uv = dio_along(uv, uv_of(dio_corner_at(point, i)), weight_of(point, i));
    return dio_texture_at(texture, uv, linear);
}

static DioTexel base_color(const DioTraceScene *scene, DioHullPoint point) {
    const DioModelMaterial *material = dio_material_at(point);
    DioTexel texel = texel_at(&material->color_texture, point, scene->linear);
    DioTexel painted = {0};
    for (int i = 0; i < 3; i++) {
        const uint16_t *color = dio_corner_at(point, i)->color;
        double weight = weight_of(point, i) * (1.0 / UINT16_MAX);
        painted.color = dio_along3(painted.color, (DioVec3){color[0], color[1], color[2]}, weight);
        painted.alpha += color[3] * weight;
    }
    return (DioTexel){dio_times3(dio_times3(texel.color, painted.color), dio_vec3_of_floats(material->color)),
                      texel.alpha * painted.alpha * material->color[3]};
}

double dio_opacity_at(const DioTraceScene *scene, DioHullPoint point) {
    const DioModelMaterial *material = dio_material_at(point);
    if (material->alpha == DIO_ALPHA_OPAQUE) return 1;
    double alpha = base_color(scene, point).alpha;
    return material->alpha == DIO_ALPHA_MASK ? alpha + 1e-9 >= material->cutoff : dio_clamp(alpha, 0, 1);
}

static DioVec3 within(DioVec3 color, double most) {
    return (DioVec3){dio_clamp(color.x, 0, most), dio_clamp(color.y, 0, most), dio_clamp(color.z, 0, most)};
}

DioVec3 dio_emission_at(const DioTraceScene *scene, DioHullPoint point) {
    const DioModelMaterial *material = dio_material_at(point);
    DioVec3 emissive = dio_vec3_of_floats(material->emissive);
    if (material->unlit || !(dio_greatest3(emissive) > 0)) return dio_all3(0);
    return dio_times3(within(emissive, 1e9),
                      texel_at(&material->emissive_texture, point, scene->linear).color);
}

static inline DioVec3 sizes_of(DioVec3 a) {
    return (DioVec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

DioTraceFacet dio_facet_at(const DioHullCopy *copy, DioHullPoint point) {
    DioAffine place = dio_hull_place(copy);
    DioTraceFacet facet;
    DioVec3 extent = sizes_of(place.origin);
    facet.place = dio_all3(0);
    for (int i = 0; i < 3; i++) {
        facet.corners[i] = dio_affine_point(&place, dio_vec3_of_floats(dio_corner_at(point, i)->position));
        facet.place = dio_along3(facet.place, facet.corners[i], weight_of(point, i));
        extent = dio_add3(extent, sizes_of(facet.corners[i]));
    }
    DioVec3 across = dio_cross3(dio_sub3(facet.corners[1], facet.corners[0]),
                                dio_sub3(facet.corners[2], facet.corners[0]));
    double length = dio_length3(across) + 1e-100;
    facet.area = length / 2;
    facet.front = dio_scale3(across, copysign(1 / length, dio_dot3(place.x, dio_cross3(place.y, place.z))));
    facet.margin = ROUNDING * (dio_dot3(sizes_of(facet.front), extent) + 1);
    return facet;
}

/* Lifting the place towards its corners' tangent planes keeps a coarse curve from shading itself in steps,
 * after Hanika's "Hacking the Shadow Terminator". */
static void smooth(DioTraceSurface *surface, const DioHullCopy *copy, DioHullPoint point,
                   const DioTraceFacet *facet) {
    DioAffine inverse = dio_hull_inverse(copy);
    DioVec3 sum = {0, 0, 0};
    double lift = 0;
    for (int i = 0; i < 3; i++) {
        DioVec3 normal =
            dio_unit3(dio_onto_axes(&inverse, dio_vec3_of_floats(dio_corner_at(point, i)->normal)));
        double agreement = dio_dot3(normal, surface->plane);
        if (agreement < 0) normal = dio_scale3(normal, -1);
        sum = dio_along3(sum, normal, weight_of(point, i));
        if (fabs(agreement) > 0.7)
            lift +=
                weight_of(point, i) * dio_max(dio_dot3(dio_sub3(facet->corners[i], facet->place), normal), 0);
    }
    surface->normal = dio_dot3(sum, sum) > 1e-12 ? dio_unit3(sum) : surface->plane;
    surface->rounded_place = dio_along3(surface->place, surface->plane, lift);
}

/* It takes light from all round its leaning normal, even from behind it. */
static void light_as_card(DioTraceSurface *surface, const DioHullCopy *copy, DioHullPoint point,
                          const DioTraceFacet *facet) {
    const float *lean = dio_corner_at(point, 0)->normal;
    bool lies = fabsf(copy->axes[1][1]) < fabsf(copy->axes[1][2]);
    surface->normal = lies ? DIO_UP : dio_along3(dio_scale3(DIO_UP, lean[1]), surface->plane, lean[2]);
    surface->plane = surface->normal;
    surface->place = surface->rounded_place = facet->place;
}

static void bump(DioTraceSurface *surface, DioHullPoint point, const DioTraceFacet *facet) {
    const DioModelMaterial *material = dio_material_at(point);
    DioVec2 first = dio_sub(uv_of(dio_corner_at(point, 1)), uv_of(dio_corner_at(point, 0)));
    DioVec2 second = dio_sub(uv_of(dio_corner_at(point, 2)), uv_of(dio_corner_at(point, 0)));
    DioVec3 a = dio_sub3(facet->corners[1], facet->corners[0]);
    DioVec3 b = dio_sub3(facet->corners[2], facet->corners[0]);
    DioVec3 along_u = dio_unit3(dio_along3(dio_scale3(a, second.y), b, -first.y));
    DioVec3 along_v = dio_unit3(dio_along3(dio_scale3(b, first.x), a, -second.x));
    DioVec3 lean = dio_along3(dio_all3(-1), texel_at(&material->normal_texture, point, NULL).color, 2);
    double scale = material->normal_scale *
                   copysign(1, dio_cross(first, second) * dio_dot3(facet->front, surface->plane));
    DioVec3 normal = dio_along3(dio_scale3(surface->normal, lean.z),
                                dio_along3(dio_scale3(along_u, lean.x), along_v, -lean.y), scale);
    if (dio_dot3(normal, surface->plane) > 1e-6) surface->normal = dio_unit3(normal);
}

/* As in land.glsl. */
static void add_grain(const DioTraceScene *scene, DioTraceSurface *surface, const DioLand *land) {
    DioVec3 at = dio_add3(surface->place, scene->view.eye);
    DioTexel fine = dio_noise_at(scene, (DioVec2){at.x / 8, at.z / 8});
    DioVec3 slope = {fine.color.y, 0, fine.color.z};
    surface->finish.color = dio_scale3(surface->finish.color, 1 + 0.3 * fine.alpha + 0.15 * fine.color.x);
    surface->normal = dio_unit3(dio_along3(surface->normal, slope, -0.35 * land->normal_strength));
}

DioTraceSurface dio_surface_at(const DioTraceScene *scene, const DioTraceHit *hit, DioVec3 direction) {
    DioHullPoint point = hit->point;
    const DioHullCopy *copy = &scene->copies.items[hit->copy];
    const DioModelMaterial *material = dio_material_at(point);
    DioTraceFacet facet = dio_facet_at(copy, point);
    bool is_front = dio_dot3(facet.front, direction) < 0;
    DioVec3 tint = {scene->linear[copy->tint >> 16 & 255], scene->linear[copy->tint >> 8 & 255],
                    scene->linear[copy->tint & 255]};
    DioVec3 polish = texel_at(&material->metal_rough_texture, point, NULL).color;
    DioTraceSurface surface = {.plane = dio_scale3(facet.front, is_front ? 1 : -1),
                               .finish = {dio_times3(base_color(scene, point).color, tint),
                                          material->roughness * polish.y, material->metalness * polish.z},
                               .area = facet.area,
                               .is_unlit = material->unlit};
    surface.place = dio_along3(facet.place, surface.plane, facet.margin);
    (point.hull->card ? light_as_card : smooth)(&surface, copy, point, &facet);
    if (material->normal_texture.bitmap) bump(&surface, point, &facet);
    if (point.hull->land) add_grain(scene, &surface, point.hull->land);
    if (is_front || material->double_sided)
        surface.glow = material->unlit ? within(surface.finish.color, 1e9) : dio_emission_at(scene, point);
    surface.finish.color = material->unlit ? dio_all3(0) : within(surface.finish.color, 1);
    return surface;
}
