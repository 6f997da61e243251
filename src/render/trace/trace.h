/* The path tracer. It exposes a film to a vista, takes the noise out of it, and develops it into a frame. */
#ifndef DIO_RENDER_TRACE_TRACE_H
#define DIO_RENDER_TRACE_TRACE_H

#include "base/pool.h"
#include "base/report.h"
#include "world/vista.h"

enum { DIO_USUAL_SAMPLES = 16, DIO_MOST_SAMPLES = 65536, DIO_MOST_TRACED_PIXELS = 1 << 25 };
#define DIO_SUN_RADIUS (DIO_PI / 180) /* four times the real one's, for softer shadows */

typedef struct DioTracing {
    uint32_t samples; /* for each pixel */
    DioPool *pool;
    void (*progress)(void *context, double share); /* may be NULL; called on the caller's thread */
    void *context;
    DioReporter *reporter;
} DioTracing;

/* Sunlight and mirror images have sharp edges, so they are filtered apart from the rest. */
enum { DIO_FILM_SHARP, DIO_FILM_SOFT, DIO_FILM_LAYERS };

typedef struct DioFilmLight {
    float color[3];
    float variance; /* of the mean's brightness */
} DioFilmLight;

/* Means over the samples that met a surface, each counted by how much of it the fog lets through. */
typedef struct DioFilmPixel {
    float place[3], normal[3], albedo[3]; /* the place is from the eye */
    float glow[3];                        /* what the surface gives off itself */
    float cover;                          /* the surfaces' share of the pixel */
    float veil[3];                        /* the sky's and the fog's share of it, in sRGB */
} DioFilmPixel;

typedef struct DioFilm {
    int32_t width, height;
    DioFilmPixel *pixels;
    DioFilmLight *layers[DIO_FILM_LAYERS]; /* reflected light, linear, divided by the albedo */
    uint64_t ray_count;
} DioFilm;

/* A function here that fails without reporting an error has run out of memory. */
bool dio_path_trace(const DioVista *vista, const DioTracing *tracing, DioImage *frame);

/* Its steps. The film starts with only its size, and is released whether or not they succeed. */
bool dio_film_expose(DioFilm *film, const DioVista *vista, const DioTracing *tracing);
bool dio_film_denoise(DioFilm *film, const DioVista *vista, DioPool *pool);
bool dio_film_develop(const DioFilm *film, const DioVista *vista, DioPool *pool, DioImage *frame);
void dio_film_release(DioFilm *film);

DioVec3 dio_film_light(const DioFilm *film, size_t pixel); /* linear, of its surfaces */
DioVec3 dio_tone_map(DioVec3 light);                       /* linear, from 0 to 1 */

static inline double dio_brightness(DioVec3 light) {
    return 0.2126 * light.x + 0.7152 * light.y + 0.0722 * light.z;
}
static inline double dio_greatest3(DioVec3 a) {
    return dio_max(dio_max(a.x, a.y), a.z);
}
static inline DioVec3 dio_all3(double value) {
    return (DioVec3){value, value, value};
}

#endif
