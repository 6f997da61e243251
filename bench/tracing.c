/* The path tracer's rays a second on one thread, against bare Embree with its own instances of the same
 * scene. */
#include "render/trace/surface.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#if DIO_HAS_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

enum { FEW = 100000, MANY = 1000000, WIDTH = 480, HEIGHT = 270, SAMPLES = 4, ROUNDS = 3 };
static const double MOST_RATIO = 2;

typedef struct Rays {
    DioTraceRay *items;
    size_t count;
} Rays;

/* The first is the ground, and the rest stand on it in a spiral round the origin. */
static void place_blocks(DioPose *poses, uint32_t *choices) {
    DioRandom random = {1};
    poses[0] = dio_pose_of((DioTransform){{0, -1, 0}, DIO_NO_TURN, {20000, 1, 20000}});
    for (uint32_t i = 1; i < MANY; i++) {
        DioVec2 at = dio_scale(dio_heading(i * DIO_PI * (3 - sqrt(5))), 5 * sqrt(i));
        DioVec3 size = {5, dio_random_between(&random, 4, 14), 5};
        poses[i] = dio_pose_of((DioTransform){{at.x, 0, at.y}, dio_quat_about(DIO_UP, i), size});
        choices[i] = i % 4;
    }
}

static RTCScene committed(RTCScene scene) {
    rtcCommitScene(scene);
    return scene;
}

static void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

static RTCScene bare_hull(RTCDevice device, const DioHull *hull) {
    RTCScene scene = rtcNewScene(device);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, hull->vertices, 0,
                               sizeof *hull->vertices, hull->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, hull->triangles, 0,
                               sizeof *hull->triangles, hull->triangle_count);
    attach(scene, geometry);
    return committed(scene);
}

static RTCScene bare_scene(const DioTraceScene *ours) {
    RTCScene scene = rtcNewScene(ours->device);
    for (size_t i = 0; i < ours->hulls.count; i++) {
        RTCScene hull = bare_hull(ours->device, ours->hulls.items[i]);
        for (const DioHullCopy *copy = ours->copies.items; copy < ours->copies.items + ours->copies.count;
             copy++) {
            if (copy->hull != ours->hulls.items[i]) continue;
            float columns[12];
            for (int j = 0; j < 12; j++) columns[j] = j < 9 ? copy->axes[j / 3][j % 3] : copy->origin[j - 9];
            RTCGeometry instance = rtcNewGeometry(ours->device, RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, hull);
            rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
            attach(scene, instance);
        }
        rtcReleaseScene(hull);
    }
    return committed(scene);
}

static bool bare_hit(RTCScene scene, const DioTraceRay *ray) {
    struct RTCRayHit query = {{(float)ray->origin.x, (float)ray->origin.y, (float)ray->origin.z, 0,
                               (float)ray->direction.x, (float)ray->direction.y, (float)ray->direction.z, 0,
                               INFINITY, UINT32_MAX},
                              .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if DIO_HAS_EMBREE >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

/* One from the eye through each pixel, and up to two bounces. */
static void record_rays(const DioTraceScene *scene, Rays *rays) {
    const DioView *view = &scene->view;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t row = i / WIDTH;
        DioSampler sampler = dio_sampler_of(i, 0);
        DioVec3 way = dio_along3(view->forward, view->right, view->half.x * (2.0 * (i % WIDTH) / WIDTH - 1));
        DioTraceRay ray = {.direction =
                               dio_unit3(dio_along3(way, view->up, view->half.y * (1 - 2.0 * row / HEIGHT))),
                           HUGE_VAL};
        for (int bounce = 0; bounce < 3; bounce++) {
            rays->items[rays->count++] = ray;
            DioTraceHit hit = dio_ray_first_hit(scene, &ray);
            if (!hit.point.hull) break;
            DioTraceSurface surface = dio_surface_at(scene, &hit, ray.direction);
            DioBsdf matte = {dio_axes_round(surface.plane)};
            ray = (DioTraceRay){surface.place, dio_bsdf_draw(&matte, dio_sample_square(&sampler), false),
                                HUGE_VAL};
        }
    }
}

/* Processor time, so that other work on the machine does not count. */
static double used_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Millions a second, at best. Without `bare`, through our own index. */
static double rate_of(const DioTraceScene *scene, RTCScene bare, Rays rays, size_t *hits) {
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = used_seconds();
        *hits = 0;
        for (const DioTraceRay *ray = rays.items; ray < rays.items + rays.count; ray++)
            *hits += bare ? bare_hit(bare, ray) : dio_ray_first_hit(scene, ray).point.hull != NULL;
        best = dio_max(best, (double)rays.count / (used_seconds() - start) / 1e6);
    }
    return best;
}

static bool race(const DioTraceScene *scene, Rays rays, double whole_rate) {
    size_t hits[2];
    RTCScene bare = bare_scene(scene);
    record_rays(scene, &rays);
    double bare_rate = rate_of(scene, bare, rays, &hits[0]);
    double our_rate = rate_of(scene, NULL, rays, &hits[1]);
    rtcReleaseScene(bare);
    printf("\n| Among %d copies | Million rays a second | Bare Embree is × as fast |\n|---|---|---|\n", FEW);
    printf("| Bare Embree | %.2f | |\n| Our index, the same rays | %.2f | %.2f |\n", bare_rate, our_rate,
           bare_rate / our_rate);
    printf("| Whole paths, with shading and shadow rays | %.2f | %.2f |\n", whole_rate,
           bare_rate / whole_rate);
    bool agree = fabs((double)hits[0] - (double)hits[1]) < (double)rays.count / 10000;
    if (!agree) printf("Embree found %zu hits, and we found %zu.\n", hits[0], hits[1]);
    return agree && bare_rate < MOST_RATIO * our_rate;
}

static double peak_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* With rays, it races too. */
static bool measure(const DioVista *vista, DioPool *pool, Rays rays) {
    DioTracing tracing = {SAMPLES, pool, .reporter = &(DioReporter){0}};
    DioFilm film = {WIDTH, HEIGHT};
    DioTraceScene scene = {0};
    double start = used_seconds();
    bool ok = dio_film_expose(&film, vista, &tracing);
    double exposed = used_seconds();
    ok = ok && dio_trace_scene_build(&scene, vista, WIDTH, HEIGHT, tracing.reporter);
    double building = used_seconds() - exposed;
    double rate = (double)film.ray_count / (exposed - start - building) / 1e6;
    if (ok && rays.items)
        ok = race(&scene, rays, rate);
    else if (ok)
        printf("%d copies are ready in %.2f s, and traced at %.2f million rays a second, in %.0f MiB.\n",
               MANY, building, rate, peak_mib());
    dio_trace_scene_release(&scene);
    dio_film_release(&film);
    return ok;
}

int main(void) {
    DioArena arena = {0};
    DioPose *poses = DIO_NEW(&arena, DioPose, MANY);
    uint32_t *choices = DIO_NEW(&arena, uint32_t, MANY);
    Rays rays = {DIO_NEW(&arena, DioTraceRay, 3 * WIDTH * HEIGHT)};
    DioPiece pieces[4];
    DioPrefab prefabs[4];
    for (int i = 0; i < 4; i++) {
        pieces[i] = (DioPiece){{{dio_model_of_primitive(&arena, (DioPrimitiveShape)i)}}, DIO_IDENTITY};
        prefabs[i] = (DioPrefab){&pieces[i], 1};
    }
    DioScatter scatter = {poses, choices, MANY, prefabs, 4};
    DioSun sun = {0xffffff, 3, dio_unit3((DioVec3){-1, 2, 1})};
    DioScenery scenery = {.scatters = &scatter,
                          .suns = &sun,
                          .scatter_count = 1,
                          .sun_count = 1,
                          .sky_light = {0xc0d0ff, 0x808080, 1}};
    DioVista vista = {&scenery, {{0, 60, 0}, 0.5, -0.5, DIO_PI / 2}};
    DioPool *pool = dio_pool_create(1);
    bool sound = pool && !arena.failed;
    if (sound) place_blocks(poses, choices);
    sound = sound && measure(&vista, pool, (Rays){0});
    scatter.count = FEW;
    sound = sound && measure(&vista, pool, rays);
    dio_pool_destroy(pool);
    dio_arena_release(&arena);
    return sound ? 0 : 1;
}
