/* The copies are one geometry of our own, whose callbacks carry a ray into a hull. An instance of Embree's
 * takes about 500 bytes, and a copy a third of that. */
#include "render/trace/rays.h"

#ifdef DIO_HAS_EMBREE
#include "render/trace/surface.h"

#if DIO_HAS_EMBREE >= 4
#include <embree4/rtcore.h>
typedef struct RTCRayQueryContext Context;
#define START_CONTEXT rtcInitRayQueryContext

static void intersect(RTCScene index, Context *context, struct RTCRayHit *ray) {
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = context;
    rtcIntersect1(index, ray, &arguments);
}

static void occlude(RTCScene index, Context *context, struct RTCRay *ray) {
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = context;
    rtcOccluded1(index, ray, &arguments);
}
#else
#include <embree3/rtcore.h>
typedef struct RTCIntersectContext Context;
#define START_CONTEXT rtcInitIntersectContext
#define intersect rtcIntersect1
#define occlude rtcOccluded1
#endif

static const double GREATEST = 1e18; /* that Embree takes */

static const double CARD_THICKNESS = 0.004; /* of half its width */

typedef struct Query {
    Context context;
    const DioTraceScene *scene;
    const DioTraceRay *ray;
    uint32_t copy; /* that the ray is in */
    DioTraceHit hit;
} Query;

static inline bool set_ray(struct RTCRay *ray, DioVec3 from, DioVec3 way, double length) {
    if (!(dio_dot3(from, from) + dio_dot3(way, way) < GREATEST * GREATEST && length >= 0)) return false;
    *ray = (struct RTCRay){(float)from.x,
                           (float)from.y,
                           (float)from.z,
                           0,
                           (float)way.x,
                           (float)way.y,
                           (float)way.z,
                           0,
                           (float)dio_min(length, GREATEST),
                           UINT32_MAX};
    return true;
}

/* A card turns to face a shadow ray, as it turns to the sun in OpenGL, and is not met by its own rays. */
static bool turn_card(DioVec3 *from, DioVec3 *way, bool is_shadow, const DioBounds *bounds) {
    if (fabs(from->z) < CARD_THICKNESS * bounds->max.x && fabs(from->x) <= bounds->max.x) return false;
    double level = hypot(way->x, way->z);
    if (!is_shadow || level == 0) return true;
    DioVec2 along = {way->x / level, way->z / level};
    *from = (DioVec3){from->z * along.x - from->x * along.y, from->y, -from->x * along.x - from->z * along.y};
    *way = (DioVec3){0, way->y, -level};
    return true;
}

/* The hull's index, or NULL if the ray cannot go in. */
static inline RTCScene enter(Query *query, uint32_t number, float length, bool is_shadow,
                             struct RTCRay *ray) {
    const DioHullCopy *copy = &query->scene->copies.items[number];
    DioAffine inverse = dio_hull_inverse(copy);
    query->copy = number;
    DioVec3 from = dio_into_hull(copy, query->ray->origin);
    DioVec3 way = dio_affine_direction(&inverse, query->ray->direction);
    if (copy->hull->card &&
        !turn_card(&from, &way, is_shadow && !query->scene->view.is_map, &copy->hull->bounds))
        return NULL;
    return set_ray(ray, from, way, length) ? copy->hull->index : NULL;
}

static void intersect_copy(const struct RTCIntersectFunctionNArguments *call) {
    Query *query = (Query *)call->context;
    struct RTCRayHit *outer = (struct RTCRayHit *)call->rayhit;
    struct RTCRayHit inner;
    RTCScene index = enter(query, call->primID, outer->ray.tfar, false, &inner.ray);
    if (!index) return;
    inner.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect(index, &query->context, &inner);
    if (inner.hit.geomID == RTC_INVALID_GEOMETRY_ID) return;
    outer->ray.tfar = inner.ray.tfar;
    query->hit = (DioTraceHit){
        {query->scene->copies.items[call->primID].hull, inner.hit.primID, inner.hit.u, inner.hit.v},
        call->primID,
        inner.ray.tfar};
}

static void occlude_copy(const struct RTCOccludedFunctionNArguments *call) {
    Query *query = (Query *)call->context;
    struct RTCRay *outer = (struct RTCRay *)call->ray;
    struct RTCRay inner;
    RTCScene index = enter(query, call->primID, outer->tfar, true, &inner);
    if (!index) return;
    occlude(index, &query->context, &inner);
    outer->tfar = inner.tfar;
}

static void bound_copy(const struct RTCBoundsFunctionArguments *call) {
    const DioHullCopy *copy = (const DioHullCopy *)call->geometryUserPtr + call->primID;
    DioAffine place = dio_hull_place(copy);
    DioBounds box = dio_bounds_through(copy->hull->bounds, &place);
    DioVec3 margin = dio_all3(4e-7 * dio_max(dio_length3(box.min), dio_length3(box.max)));
    DioVec3 low = dio_sub3(box.min, margin);
    DioVec3 high = dio_add3(box.max, margin);
    if (!(margin.x < 4e-7 * GREATEST)) low = high = dio_all3(0);
    *call->bounds_o = (struct RTCBounds){(float)low.x,  (float)low.y,  (float)low.z, 0,
                                         (float)high.x, (float)high.y, (float)high.z};
}

/* The answer does not depend on the order in which triangles are met. */
static void filter(const struct RTCFilterFunctionNArguments *call) {
    const Query *query = (const Query *)call->context;
    const struct RTCRay *ray = (const struct RTCRay *)call->ray;
    const struct RTCHit *hit = (const struct RTCHit *)call->hit;
    DioHullPoint point = {call->geometryUserPtr, hit->primID, hit->u, hit->v};
    const DioModelMaterial *material = dio_material_at(point);
    float facing = hit->Ng_x * ray->dir_x + hit->Ng_y * ray->dir_y + hit->Ng_z * ray->dir_z;
    if (!material->double_sided && facing * (float)query->ray->passes > 0) {
        *call->valid = 0;
    } else if (material->alpha != DIO_ALPHA_OPAQUE) {
        DioRandom random = {query->ray->seed ^ ((uint64_t)query->copy << 32 | hit->primID)};
        if (dio_opacity_at(query->scene, point) <= dio_random_between(&random, 0, 1)) *call->valid = 0;
    }
}

static RTCScene index_of(RTCDevice device, RTCGeometry geometry) {
    RTCScene index = rtcNewScene(device);
    rtcCommitGeometry(geometry);
    if (index) {
        rtcSetSceneFlags(index, RTC_SCENE_FLAG_ROBUST);
        rtcAttachGeometry(index, geometry);
        rtcCommitScene(index);
    }
    rtcReleaseGeometry(geometry);
    return index;
}

static RTCScene index_hull(RTCDevice device, DioHull *hull) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry) return NULL;
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, hull->vertices, 0,
                               sizeof *hull->vertices, hull->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, hull->triangles, 0,
                               sizeof *hull->triangles, hull->triangle_count);
    rtcSetGeometryUserData(geometry, hull);
    rtcSetGeometryIntersectFilterFunction(geometry, filter);
    rtcSetGeometryOccludedFilterFunction(geometry, filter);
    return index_of(device, geometry);
}

static RTCScene index_copies(const DioTraceScene *scene) {
    RTCGeometry geometry = rtcNewGeometry(scene->device, RTC_GEOMETRY_TYPE_USER);
    if (!geometry) return NULL;
    rtcSetGeometryUserPrimitiveCount(geometry, (unsigned)scene->copies.count);
    rtcSetGeometryUserData(geometry, scene->copies.items);
    rtcSetGeometryBoundsFunction(geometry, bound_copy, NULL);
    rtcSetGeometryIntersectFunction(geometry, intersect_copy);
    rtcSetGeometryOccludedFunction(geometry, occlude_copy);
    return index_of(scene->device, geometry);
}

static bool is_well(RTCDevice device, DioReporter *reporter) {
    enum RTCError error = rtcGetDeviceError(device);
    if (error != RTC_ERROR_NONE && error != RTC_ERROR_OUT_OF_MEMORY)
        dio_error(reporter, "unsupported", DIO_NO_SPAN, "Embree failed, with its error %d", (int)error);
    return error == RTC_ERROR_NONE;
}

bool dio_rays_open(DioTraceScene *scene, DioReporter *reporter) {
    /* One thread always builds the same trees, so where two triangles tie, the same one wins. */
    scene->device = rtcNewDevice("threads=1");
    if (!is_well(scene->device, reporter) || !scene->device) return false;
    if (rtcGetDeviceProperty(scene->device, RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED)) return true;
    dio_error(reporter, "unsupported", DIO_NO_SPAN,
              "path tracing needs an Embree built with filter functions");
    return false;
}

bool dio_rays_index(DioTraceScene *scene, DioReporter *reporter) {
    for (size_t i = 0; i < scene->hulls.count; i++) {
        DioHull *hull = scene->hulls.items[i];
        hull->index = index_hull(scene->device, hull);
        if (!is_well(scene->device, reporter) || !hull->index) return false;
    }
    scene->index = index_copies(scene);
    return is_well(scene->device, reporter) && scene->index;
}

void dio_rays_close(DioTraceScene *scene) {
    if (scene->index) rtcReleaseScene(scene->index);
    for (size_t i = 0; i < scene->hulls.count; i++)
        if (scene->hulls.items[i]->index) rtcReleaseScene(scene->hulls.items[i]->index);
    if (scene->device) rtcReleaseDevice(scene->device);
}

DioTraceHit dio_ray_first_hit(const DioTraceScene *scene, const DioTraceRay *ray) {
    Query query = {.scene = scene, .ray = ray, .hit.distance = HUGE_VAL};
    struct RTCRayHit outer;
    outer.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    START_CONTEXT(&query.context);
    if (set_ray(&outer.ray, ray->origin, ray->direction, ray->length))
        intersect(scene->index, &query.context, &outer);
    return query.hit;
}

bool dio_ray_is_blocked(const DioTraceScene *scene, const DioTraceRay *ray) {
    Query query = {.scene = scene, .ray = ray};
    struct RTCRay outer;
    START_CONTEXT(&query.context);
    if (!set_ray(&outer, ray->origin, ray->direction, ray->length)) return false;
    occlude(scene->index, &query.context, &outer);
    return outer.tfar < 0;
}

#else
bool dio_rays_open(DioTraceScene *scene, DioReporter *reporter) {
    (void)scene;
    dio_error(reporter, "unsupported", DIO_NO_SPAN, "path tracing needs Embree, which this build lacks");
    dio_set_fix(reporter, "install libembree-dev, and build with -DDIORAMA_EMBREE=ON");
    return false;
}

bool dio_rays_index(DioTraceScene *scene, DioReporter *reporter) {
    return dio_rays_open(scene, reporter);
}

void dio_rays_close(DioTraceScene *scene) {
    (void)scene;
}

DioTraceHit dio_ray_first_hit(const DioTraceScene *scene, const DioTraceRay *ray) {
    (void)scene, (void)ray;
    return (DioTraceHit){.distance = HUGE_VAL};
}

bool dio_ray_is_blocked(const DioTraceScene *scene, const DioTraceRay *ray) {
    return dio_ray_first_hit(scene, ray).point.hull;
}
#endif
