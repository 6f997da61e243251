/* An edge-avoiding à-trous filter, steered by variance as in Schied and others' SVGF. It blurs only the light
 * that falls on surfaces, so their textures stay sharp, and it does less as samples rise. */
#include "render/trace/trace.h"
#include "render/view.h"

#include <stdlib.h>
#include <string.h>

typedef struct Strength {
    int32_t passes;
    float deviations; /* two pixels this far apart in brightness are mixed less, by a factor of e */
} Strength;
static const Strength strengths[DIO_FILM_LAYERS] = {[DIO_FILM_SHARP] = {2, 2}, [DIO_FILM_SOFT] = {5, 3}};

typedef struct Pass {
    const DioFilm *film;
    DioView view;
    const DioFilmLight *from;
    DioFilmLight *to;
    int32_t step;
    float deviations;
} Pass;

static inline float dot(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline float squared_distance(const float *a, const float *b) {
    const float apart[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return dot(apart, apart);
}

static inline float brightness_of(const DioFilmLight *light) {
    return dot(light->color, (const float[]){0.2126F, 0.7152F, 0.0722F});
}

/* Near exp(-x), and 0 from 8 on. */
static inline float falling(float x) {
    float root = x < 8 ? 1 - x * 0.125F : 0;
    root *= root;
    root *= root;
    return root * root;
}

/* How unlike two pixels' surfaces are. `slack` is the inverse of how far off each other's plane they may lie.
 */
static inline float unlikeness(const DioFilmPixel *a, const DioFilmPixel *b, float slack) {
    const float apart[3] = {b->place[0] - a->place[0], b->place[1] - a->place[1], b->place[2] - a->place[2]};
    return 8 * squared_distance(a->normal, b->normal) + 2 * squared_distance(a->albedo, b->albedo) +
           slack * (fabsf(dot(a->normal, apart)) + fabsf(dot(b->normal, apart)));
}

static inline bool is_on(const DioFilm *film, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < film->width && y < film->height &&
           film->pixels[y * film->width + x].cover > 0;
}

/* A few samples may all miss the light, and so seem sure of the dark. Their neighbours know better. */
static void spread_variance(void *context, size_t row, uint32_t thread) {
    const Pass *pass = context;
    const DioFilm *film = pass->film;
    (void)thread;
    for (int32_t x = 0, y = (int32_t)row; x < film->width; x++) {
        float sum = 0;
        float total = 1e-20F;
        for (int32_t i = 0; i < 9; i++) {
            if (!is_on(film, x + i % 3 - 1, y + i / 3 - 1)) continue;
            float weight = (i % 3 == 1 ? 2.0F : 1.0F) * (i / 3 == 1 ? 2.0F : 1.0F);
            sum += weight * pass->from[(y + i / 3 - 1) * film->width + x + i % 3 - 1].variance;
            total += weight;
        }
        pass->to[y * film->width + x] = pass->from[y * film->width + x];
        pass->to[y * film->width + x].variance = sum / total;
    }
}

/* Every weight is the same both ways, which keeps the picture's mean. */
static DioFilmLight filtered(const Pass *pass, int32_t x, int32_t y) {
    static const float kernel[5] = {1, 4, 6, 4, 1};
    const DioFilm *film = pass->film;
    const DioFilmPixel *pixel = &film->pixels[y * film->width + x];
    const DioFilmLight *light = &pass->from[y * film->width + x];
    double metres = dio_view_pixel(&pass->view, dio_length3(dio_vec3_of_floats(pixel->place)));
    float slack = (float)(1 / (metres * (3 + pass->step) + 1e-20));
    float brightness = brightness_of(light);
    DioFilmLight sum = {0};
    float total = 0;
    for (int32_t row = 0; row < 5; row++)
        for (int32_t column = 0; column < 5; column++) {
            int32_t across = x + (column - 2) * pass->step;
            int32_t down = y + (row - 2) * pass->step;
            if (!is_on(film, across, down)) continue;
            const DioFilmLight *other = &pass->from[down * film->width + across];
            float tolerance = pass->deviations * sqrtf(light->variance + other->variance) + 1e-6F;
            float weight = kernel[row] * kernel[column] *
                           falling(unlikeness(pixel, &film->pixels[down * film->width + across], slack) +
                                   fabsf(brightness_of(other) - brightness) / tolerance);
            for (int i = 0; i < 3; i++) sum.color[i] += weight * other->color[i];
            sum.variance += weight * weight * other->variance;
            total += weight;
        }
    if (!(total > 0)) return *light;
    return (DioFilmLight){{sum.color[0] / total, sum.color[1] / total, sum.color[2] / total},
                          sum.variance / (total * total)};
}

static void filter_row(void *context, size_t row, uint32_t thread) {
    const Pass *pass = context;
    (void)thread;
    for (int32_t x = 0, y = (int32_t)row; x < pass->film->width; x++)
        pass->to[y * pass->film->width + x] =
            is_on(pass->film, x, y) ? filtered(pass, x, y) : (DioFilmLight){0};
}

bool dio_film_denoise(DioFilm *film, const DioVista *vista, DioPool *pool) {
    Pass pass = {film, dio_view_of(vista, film->width, film->height)};
    pass.to = calloc((size_t)film->width * (size_t)film->height, sizeof *pass.to);
    if (!pass.to) return false;
    for (int layer = 0; layer < DIO_FILM_LAYERS; layer++)
        for (int32_t i = 0; i <= strengths[layer].passes; i++) {
            DioFilmLight *from = film->layers[layer];
            pass.from = from;
            pass.step = (1 << i) / 2;
            pass.deviations = strengths[layer].deviations;
            dio_pool_run(pool, (size_t)film->height, i ? filter_row : spread_variance, &pass);
            film->layers[layer] = pass.to;
            pass.to = from;
        }
    free(pass.to);
    return true;
}
