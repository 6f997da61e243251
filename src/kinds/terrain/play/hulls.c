/* The shapes of colliders. */
#include "kinds/terrain/play/state.h"

static const double THINNEST_FITTED = 0.1;

static double fitted_extent(double extent, double margin) {
    return dio_max(fabs(extent) + 2 * margin, THINNEST_FITTED);
}

static void fit(DioHull *hull, DioBounds bounds, DioVec3 scale, double margin) {
    DioVec3 box = dio_times3(dio_sub3(bounds.max, bounds.min), scale);
    box = (DioVec3){fitted_extent(box.x, margin), fitted_extent(box.y, margin), fitted_extent(box.z, margin)};
    hull->size = box;
    if (hull->shape == DIO_HULL_SPHERE) hull->size.x = dio_length3(box);
    if (hull->shape == DIO_HULL_CAPSULE) hull->size.x = dio_min(dio_min(box.x, box.y), box.z);
}

DioHull dio_hull_of(const DioElement *element, const DioAffine *place) {
    static const DioHullShape shapes[] = {[DIO_SOLID_BOX] = DIO_HULL_BOX,
                                          [DIO_SOLID_SPHERE] = DIO_HULL_SPHERE,
                                          [DIO_SOLID_CAPSULE] = DIO_HULL_CAPSULE};
    const DioCollider *collider = element->collider;
    const DioModel *model = element->look.models[0];
    DioTransform transform = dio_transform_of(place);
    DioVec3 size = dio_times3(collider->size, transform.scale);
    DioHull hull = {shapes[collider->shape],
                    {fabs(size.x), fabs(size.y), fabs(size.z)},
                    dio_affine_point(place, collider->centre),
                    transform.rotation};
    if (collider->fitted && model) {
        fit(&hull, model->bounds, transform.scale, collider->margin);
        hull.centre = dio_affine_point(place, dio_mix3(model->bounds.min, model->bounds.max, 0.5));
    }
    if (hull.shape != DIO_HULL_BOX) {
        hull.size.y = hull.shape == DIO_HULL_SPHERE ? hull.size.x : dio_max(hull.size.y, hull.size.x);
        hull.size.z = hull.size.x;
    }
    return hull;
}

DioMassDef dio_mass_def_of(const DioElement *element, const DioAffine *place) {
    const DioRigidbody *body = element->body;
    return (DioMassDef){.type = DIO_MASS_FIXED,
                        .hull = dio_hull_of(element, place),
                        .mass = body->mass,
                        .friction = element->collider->friction,
                        .restitution = element->collider->restitution,
                        .gravity_scale = body->gravity_scale,
                        .linear_damping = body->linear_damping,
                        .angular_damping = body->angular_damping,
                        .is_sensor = element->collider->is_sensor,
                        .tag = DIO_NONE};
}

/* Each shape is a box, perhaps of no size, grown by a radius. */
static DioVec3 core_of(const DioHull *hull, double *radius) {
    *radius = hull->shape == DIO_HULL_BOX ? 0 : hull->size.x / 2;
    return dio_sub3(dio_scale3(hull->size, 0.5), (DioVec3){*radius, *radius, *radius});
}

DioVec3 dio_hull_nearest(const DioHull *hull, DioVec3 point) {
    double radius = 0;
    DioVec3 half = core_of(hull, &radius);
    DioQuat back = {hull->rotation.x, hull->rotation.y, hull->rotation.z, -hull->rotation.w};
    DioVec3 local = dio_rotate(back, dio_sub3(point, hull->centre));
    DioVec3 core = {dio_clamp(local.x, -half.x, half.x), dio_clamp(local.y, -half.y, half.y),
                    dio_clamp(local.z, -half.z, half.z)};
    return dio_add3(hull->centre,
                    dio_rotate(hull->rotation, dio_add3(core, dio_capped3(dio_sub3(local, core), radius))));
}

DioBounds dio_hull_bounds(const DioHull *hull) {
    double radius = 0;
    DioVec3 half = core_of(hull, &radius);
    DioAffine place = dio_affine_of((DioTransform){hull->centre, hull->rotation, {1, 1, 1}});
    DioBounds core = dio_bounds_through((DioBounds){dio_scale3(half, -1), half}, &place);
    DioVec3 margin = {radius, radius, radius};
    return (DioBounds){dio_sub3(core.min, margin), dio_add3(core.max, margin)};
}
