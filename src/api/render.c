/* The public renderer: a frame, threads and an instruction set, lent to whichever kind draws. */
#include "base/geometry.h"
#include "base/limits.h"
#include "render/trace/trace.h"
#include "world/backend.h"
#include "world/kind.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, DEFAULT_FOV = 90 };
enum { ROW_GAP = 1024, CACHE_LINE = 64 }; /* bytes */

struct DioRenderer {
    DioImage frame;
    DioPool *pool;
    DioSimd simd;
    const DioKind *kind; /* the owner of the cache */
    void *cache;
    const DioBackend *backend;
    bool for_play;
    void *backend_state; /* made for the first draw list */
    DioDrawList list;
    DioTracing tracing; /* has no samples unless it path traces */
};

static size_t padded(uint32_t pixels) {
    return ((size_t)pixels + DIO_FRAME_PADDING - 1) / DIO_FRAME_PADDING * DIO_FRAME_PADDING;
}

static bool allocate_frame(DioImage *frame) {
    /* The gap keeps the prefetcher, running off the end of one row, out of the next, which may be another
     * thread's. An odd number of cache lines spreads the rows over the cache's sets. */
    frame->stride = (padded(frame->width) * 4 + ROW_GAP) | CACHE_LINE;
    frame->pixels = dio_alloc_pages(frame->stride * padded(frame->height));
    if (frame->pixels) memset(frame->pixels, 0, frame->stride * padded(frame->height));
    return frame->pixels != NULL;
}

static bool check_tracing(const DioRendererOptions *options, DioReporter *reporter) {
    if (options->samples > DIO_MOST_SAMPLES)
        dio_error(reporter, "limit", DIO_NO_SPAN, "the limit of samples for each pixel is %d",
                  DIO_MOST_SAMPLES);
    if ((uint64_t)options->width * options->height > DIO_MOST_TRACED_PIXELS)
        dio_error(reporter, "limit", DIO_NO_SPAN,
                  "a frame of %ux%u is larger than the limit for path tracing, %d pixels", options->width,
                  options->height, DIO_MOST_TRACED_PIXELS);
    return reporter->error_count == 0;
}

DioRenderer *dio_renderer_create(const DioRendererOptions *given, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics};
    DioRendererOptions options = {.struct_size = sizeof options};
    DioSimd simd = DIO_SIMD_SCALAR;
    dio_copy_sized(&options, given);
    if (!dio_simd_choose(options.simd, &simd, &reporter)) return NULL;
    if (options.width > DIO_MAX_IMAGE_SIDE || options.height > DIO_MAX_IMAGE_SIDE) {
        dio_error(&reporter, "limit", DIO_NO_SPAN,
                  "a frame of %ux%u is larger than the limit, %d pixels a side", options.width,
                  options.height, DIO_MAX_IMAGE_SIDE);
        return NULL;
    }
    bool traces = options.flags & DIO_RENDER_PATH_TRACE;
    if (traces && !check_tracing(&options, &reporter)) return NULL;
    DioRenderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) {
        renderer->frame = (DioImage){.width = options.width ? options.width : DEFAULT_WIDTH,
                                     .height = options.height ? options.height : DEFAULT_HEIGHT};
        renderer->pool = dio_pool_create(options.thread_count);
        renderer->simd = simd;
        renderer->backend = options.backend;
        renderer->for_play = options.flags & DIO_RENDER_FOR_PLAY;
        if (traces)
            renderer->tracing = (DioTracing){options.samples ? (uint32_t)options.samples : DIO_USUAL_SAMPLES,
                                             renderer->pool, options.progress, options.progress_context};
        if (renderer->pool && allocate_frame(&renderer->frame)) return renderer;
    }
    dio_report_out_of_memory(&reporter);
    dio_renderer_destroy(renderer);
    return NULL;
}

static void drop_cache(DioRenderer *renderer) {
    if (renderer->cache) renderer->kind->release_cache(renderer->cache);
    renderer->cache = NULL;
}

void dio_renderer_destroy(DioRenderer *renderer) {
    if (!renderer) return;
    drop_cache(renderer);
    if (renderer->backend_state) renderer->backend->destroy(renderer->backend_state);
    dio_draw_release(&renderer->list);
    dio_pool_destroy(renderer->pool);
    free(renderer->frame.pixels);
    free(renderer);
}

const char *dio_renderer_simd(const DioRenderer *renderer) {
    return dio_simd_name(renderer->simd);
}

uint32_t dio_renderer_thread_count(const DioRenderer *renderer) {
    return dio_pool_thread_count(renderer->pool);
}

void dio_world_camera(const DioWorld *world, double blend, DioCamera *camera) {
    DioCamera whole = DIO_CAMERA(.fov = DEFAULT_FOV, .lag = 1 - dio_clamp(blend, 0, 1));
    if (world->kind->camera) world->kind->camera(world, blend, &whole);
    dio_copy_sized(camera, &whole);
}

static bool check_camera(const DioCamera *camera, DioReporter *reporter) {
    const char *problem = NULL;
    if (!isfinite(camera->position[0] + camera->position[1] + camera->position[2] + camera->yaw))
        problem = "position and yaw must be finite";
    if (!(fabs(camera->pitch) <= 89)) problem = "pitch must be between -89 and 89 degrees";
    if (!(camera->fov >= 1 && camera->fov <= 179))
        problem = "field of view must be between 1 and 179 degrees";
    if (camera->pixel_aspect != 0 && !(camera->pixel_aspect >= 0.1 && camera->pixel_aspect <= 10))
        problem = "pixel aspect must be between 0.1 and 10";
    if (!(camera->lag >= 0 && camera->lag <= 1)) problem = "lag must be between 0 and 1";
    if (problem) dio_error(reporter, "bad-option", DIO_NO_SPAN, "the camera's %s", problem);
    return !problem;
}

static bool compose(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera, bool map) {
    dio_draw_begin(&renderer->list, renderer->frame.width, renderer->frame.height);
    world->kind->compose(world, camera, map ? DIO_SIGHT_MAP : DIO_SIGHT_PICTURE, &renderer->list);
    renderer->list.vista.is_still &= !renderer->for_play;
    return dio_draw_end(&renderer->list);
}

static bool draw_traced(DioRenderer *renderer, const DioWorld *world, const DioDraw *request) {
    if (!world->scenery && !world->kind->as_meshes) {
        dio_error(request->reporter, "unsupported", DIO_NO_SPAN,
                  "only a 3D world can be path traced, and this one is 2D");
        return false;
    }
    DioCamera moved = request->camera ? *request->camera : (DioCamera){0};
    DioCamera *camera = request->camera ? &moved : NULL;
    DioWorld *meshes = NULL;
    if (world->kind->as_meshes) world = meshes = world->kind->as_meshes(world, camera, request->reporter);
    DioTracing tracing = renderer->tracing;
    tracing.reporter = request->reporter;
    bool ok = world && compose(renderer, world, camera, request->map) &&
              dio_path_trace(&renderer->list.vista, &tracing, &renderer->frame);
    dio_world_destroy(meshes);
    return ok;
}

static bool draw_composed(DioRenderer *renderer, const DioWorld *world, const DioDraw *request) {
    if (!renderer->backend) {
        dio_error(request->reporter, "unsupported", DIO_NO_SPAN, "drawing this kind of world needs OpenGL");
        dio_set_fix(request->reporter,
                    "build with -DDIORAMA_OPENGL=ON, and make dio_opengl() the renderer's backend");
        return false;
    }
    if (!renderer->backend_state) renderer->backend_state = renderer->backend->create(request->reporter);
    return compose(renderer, world, request->camera, request->map) && renderer->backend_state &&
           renderer->backend->draw(renderer->backend_state, &renderer->list, &renderer->frame,
                                   request->reporter);
}

static const DioImage *draw(DioRenderer *renderer, const DioWorld *world, const DioCamera *given, bool map,
                            DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics};
    DioCamera camera = {.struct_size = sizeof camera};
    dio_copy_sized(&camera, given);
    if (camera.fov == 0) camera.fov = DEFAULT_FOV;
    if (!check_camera(&camera, &reporter)) return NULL;
    if (renderer->kind != world->kind) drop_cache(renderer);
    renderer->kind = world->kind;
    DioDraw request = {&renderer->frame, renderer->pool, renderer->simd, given ? &camera : NULL, map,
                       &renderer->cache, &reporter};
    if (renderer->tracing.samples ? draw_traced(renderer, world, &request)
        : world->kind->draw       ? world->kind->draw(world, &request)
                                  : draw_composed(renderer, world, &request))
        return &renderer->frame;
    if (reporter.error_count == 0) dio_report_out_of_memory(&reporter);
    return NULL;
}

const DioImage *dio_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                           DioDiagnostics *diagnostics) {
    DioCamera players = {.struct_size = sizeof players};
    if (!camera) dio_world_camera(world, 1, &players);
    return draw(renderer, world, camera ? camera : &players, false, diagnostics);
}

const DioImage *dio_render_map(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                               DioDiagnostics *diagnostics) {
    return draw(renderer, world, camera, true, diagnostics);
}
