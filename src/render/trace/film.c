/* Each pixel is made whole by one thread from its own numbers, so threads never change the picture. */
#include "render/trace/path.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { TILE = 16 };
static const double DARKEST_ALBEDO = 0.01;

typedef struct Exposure {
    DioFilm *film;
    const DioTraceScene *scene;
    const DioTracing *tracing;
    size_t tiles_across, tile_count;
    atomic_size_t tiles_done;
    atomic_uint_least64_t ray_count;
} Exposure;

typedef struct Sums {
    DioVec3 place, normal, albedo, glow, veil, layers[DIO_FILM_LAYERS];
    double cover, squares[DIO_FILM_LAYERS];
    uint64_t ray_count;
} Sums;

/* `at` runs from -1 to 1, rightwards and upwards. As in OpenGL, the eye does not see the backs of triangles.
 */
static DioTraceRay ray_through(const DioView *view, DioVec2 at) {
    DioVec3 across = dio_along3(dio_scale3(view->right, at.x * view->half.x), view->up, at.y * view->half.y);
    if (view->is_parallel)
        return (DioTraceRay){dio_along3(across, view->forward, -view->half_depth), view->forward, HUGE_VAL,
                             .passes = 1};
    return (DioTraceRay){.direction = dio_unit3(dio_add3(view->forward, across)), HUGE_VAL, .passes = 1};
}

static void add_sample(Sums *sums, const DioTraceScene *scene, DioTraceRay ray, DioSampler sampler) {
    DioPathResult path = dio_follow_path(scene, ray, sampler);
    sums->ray_count += path.ray_count;
    if (!path.has_hit) {
        sums->veil = dio_add3(sums->veil, dio_sky_shown(scene, ray.direction, true));
        return;
    }
    double weight = dio_clearness_to(&scene->lighting, path.place);
    sums->veil = dio_along3(sums->veil, dio_vec3_of_block(scene->lighting.block.fog_color), 1 - weight);
    sums->cover += weight;
    sums->place = dio_along3(sums->place, path.place, weight);
    sums->normal = dio_along3(sums->normal, path.normal, weight);
    sums->albedo = dio_along3(sums->albedo, path.albedo, weight);
    sums->glow = dio_along3(sums->glow, path.glow, weight);
    for (int i = 0; i < DIO_FILM_LAYERS; i++) {
        double brightness = dio_brightness(path.layers[i]);
        sums->layers[i] = dio_along3(sums->layers[i], path.layers[i], weight);
        sums->squares[i] += weight * brightness * brightness;
    }
}

static void store(DioFilm *film, size_t index, const Sums *sums, uint32_t samples) {
    DioFilmPixel *pixel = &film->pixels[index];
    dio_vec3_to_floats(dio_scale3(sums->veil, 1.0 / samples), pixel->veil);
    if (!(sums->cover > 1e-9)) return;
    double share = 1 / sums->cover;
    DioVec3 albedo = dio_along3(dio_all3(DARKEST_ALBEDO), sums->albedo, share);
    pixel->cover = (float)(sums->cover / samples);
    dio_vec3_to_floats(dio_scale3(sums->place, share), pixel->place);
    dio_vec3_to_floats(dio_scale3(sums->normal, share), pixel->normal);
    dio_vec3_to_floats(dio_scale3(sums->glow, share), pixel->glow);
    dio_vec3_to_floats(albedo, pixel->albedo);
    for (int i = 0; i < DIO_FILM_LAYERS; i++) {
        DioFilmLight *light = &film->layers[i][index];
        DioVec3 mean = dio_scale3(sums->layers[i], share);
        double square = dio_brightness(mean) * dio_brightness(mean);
        double variance = samples > 1 ? (sums->squares[i] * share - square) / (samples - 1) : square;
        dio_vec3_to_floats((DioVec3){dio_clamp(mean.x / albedo.x, 0, 1e9),
                                     dio_clamp(mean.y / albedo.y, 0, 1e9),
                                     dio_clamp(mean.z / albedo.z, 0, 1e9)},
                           light->color);
        light->variance =
            (float)dio_clamp(variance / (dio_brightness(albedo) * dio_brightness(albedo)), 0, 1e18);
    }
}

static uint64_t expose_pixel(const Exposure *exposure, int32_t x, int32_t y) {
    DioFilm *film = exposure->film;
    size_t index = (size_t)y * (size_t)film->width + (size_t)x;
    Sums sums = {0};
    for (uint32_t i = 0; i < exposure->tracing->samples; i++) {
        DioSampler sampler = dio_sampler_of(index, i);
        DioVec2 within = dio_sample_square(&sampler);
        DioVec2 at = {2 * (x + within.x) / film->width - 1, 1 - 2 * (y + within.y) / film->height};
        add_sample(&sums, exposure->scene, ray_through(&exposure->scene->view, at), sampler);
    }
    store(film, index, &sums, exposure->tracing->samples);
    return sums.ray_count;
}

static void expose_tile(void *context, size_t tile, uint32_t thread) {
    Exposure *exposure = context;
    const DioTracing *tracing = exposure->tracing;
    int32_t left = (int32_t)(tile % exposure->tiles_across) * TILE;
    int32_t top = (int32_t)(tile / exposure->tiles_across) * TILE;
    uint64_t ray_count = 0;
    for (int32_t y = top; y < dio_min_int(top + TILE, exposure->film->height); y++)
        for (int32_t x = left; x < dio_min_int(left + TILE, exposure->film->width); x++)
            ray_count += expose_pixel(exposure, x, y);
    exposure->ray_count += ray_count;
    size_t before = exposure->tiles_done++;
    if (thread == 0 && tracing->progress)
        tracing->progress(tracing->context, (double)before / (double)exposure->tile_count);
}

static bool load_film(DioFilm *film) {
    size_t count = (size_t)film->width * (size_t)film->height;
    bool ok = (film->pixels = calloc(count, sizeof *film->pixels)) != NULL;
    for (int i = 0; ok && i < DIO_FILM_LAYERS; i++)
        ok = (film->layers[i] = calloc(count, sizeof(DioFilmLight))) != NULL;
    return ok;
}

bool dio_film_expose(DioFilm *film, const DioVista *vista, const DioTracing *tracing) {
    DioTraceScene scene = {0};
    bool ok =
        dio_trace_scene_build(&scene, vista, film->width, film->height, tracing->reporter) && load_film(film);
    if (ok) {
        size_t across = (size_t)(film->width + TILE - 1) / TILE;
        Exposure exposure = {film, &scene, tracing, across,
                             across * ((size_t)(film->height + TILE - 1) / TILE)};
        dio_pool_run(tracing->pool, exposure.tile_count, expose_tile, &exposure);
        film->ray_count = exposure.ray_count;
    }
    dio_trace_scene_release(&scene);
    return ok;
}

void dio_film_release(DioFilm *film) {
    free(film->pixels);
    for (int i = 0; i < DIO_FILM_LAYERS; i++) free(film->layers[i]);
    *film = (DioFilm){film->width, film->height};
}

DioVec3 dio_film_light(const DioFilm *film, size_t pixel) {
    DioVec3 sum = {0, 0, 0};
    for (int i = 0; i < DIO_FILM_LAYERS; i++)
        sum = dio_add3(sum, dio_vec3_of_floats(film->layers[i][pixel].color));
    return dio_add3(dio_times3(sum, dio_vec3_of_floats(film->pixels[pixel].albedo)),
                    dio_vec3_of_floats(film->pixels[pixel].glow));
}

bool dio_path_trace(const DioVista *vista, const DioTracing *tracing, DioImage *frame) {
    DioFilm film = {(int32_t)frame->width, (int32_t)frame->height};
    bool ok = dio_film_expose(&film, vista, tracing) && dio_film_denoise(&film, vista, tracing->pool) &&
              dio_film_develop(&film, vista, tracing->pool, frame);
    dio_film_release(&film);
    if (ok && tracing->progress) tracing->progress(tracing->context, 1);
    return ok;
}
