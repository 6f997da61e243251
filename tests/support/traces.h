/* The frames of vistas.h, path traced. Light is read before it is denoised or tone mapped. */
#ifndef DIO_TESTS_TRACES_H
#define DIO_TESTS_TRACES_H

#include "render/trace/trace.h"
#include "support/vistas.h"

static DioFilm film;
static DioPool *pool;

static inline DioTracing tracing_of(uint32_t samples) {
    static DioReporter reporter;
    if (!pool) pool = dio_pool_create(1);
    REQUIRE(pool);
    return (DioTracing){samples, pool, .reporter = &reporter};
}

static inline void expose(int32_t width, int32_t height, uint32_t samples) {
    DioTracing tracing = tracing_of(samples);
    dio_film_release(&film);
    film = (DioFilm){width, height};
    REQUIRE(dio_film_expose(&film, vista, &tracing));
}

/* The whole way, into `pixels`. */
static inline bool try_to_trace(DioTracing tracing) {
    return dio_path_trace(vista, &tracing, &(DioImage){(uint8_t *)pixels, WIDTH, HEIGHT, sizeof pixels[0]});
}

static inline int end_traces(void **unused) {
    (void)unused;
    dio_film_release(&film);
    dio_pool_destroy(pool);
    dio_draw_release(&list);
    dio_arena_release(&arena);
    return 0;
}

static inline size_t film_size(void) {
    return (size_t)film.width * (size_t)film.height;
}

/* Over what shows surfaces, of which there must be some. */
static inline DioVec3 mean_light(void) {
    DioVec3 sum = {0, 0, 0};
    double cover = 0;
    for (size_t i = 0; i < film_size(); i++) {
        sum = dio_along3(sum, dio_film_light(&film, i), film.pixels[i].cover);
        cover += film.pixels[i].cover;
    }
    REQUIRE(cover > 0);
    return dio_scale3(sum, 1 / cover);
}

/* The root mean square, in green. */
static inline double error_from(double expected) {
    double sum = 0;
    for (size_t i = 0; i < film_size(); i++) sum += pow(dio_film_light(&film, i).y - expected, 2);
    return sqrt(sum / (double)film_size());
}

static inline void aim(DioVec3 eye, DioVec3 target, double fov) {
    DioVec3 way = dio_unit3(dio_sub3(target, eye));
    vista->lens = (DioLens){eye, atan2(-way.x, -way.z), asin(way.y), fov};
}

/* What leaves a point of the floor, from 16 times as many paths as `samples`. */
static inline DioVec3 light_on_floor(double x, double z, uint32_t samples) {
    aim((DioVec3){x, 0.1, z + 0.1}, (DioVec3){x, 0, z}, 1e-4);
    expose(4, 4, samples);
    return mean_light();
}

static inline Card *add_floor(DioModelMaterial material) {
    Card *card = card_of(material);
    add_figure(&card->model, laid(0, 0, 0, 1000));
    return card;
}

/* Turns a card to face down. */
static inline DioAffine hung(double x, double y, double z, double scale) {
    return (DioAffine){{scale, 0, 0}, {0, 0, scale}, {0, -scale, 0}, {x, y, z}};
}

static inline DioModelMaterial glowing(float albedo, float emission) {
    DioModelMaterial material = matte(albedo, albedo, albedo);
    for (int i = 0; i < 3; i++) material.emissive[i] = emission;
    return material;
}

/* One metre across. */
static inline const DioModel *ball_of(DioModelMaterial material) {
    const DioModel *ball = dio_model_of_solid(&arena, DIO_SOLID_SPHERE, (DioVec3){1, 1, 1}, 0xffffff);
    REQUIRE(ball);
    Card *card = card_of(material);
    card->primitive = ball->meshes[0].primitives[0];
    card->primitive.material = &card->material;
    card->model.bounds = ball->bounds;
    return &card->model;
}

/* The first of six walls that face in, two metres apart round the origin. The last is at +Z. */
static inline void add_walls(DioModelMaterial material, int count) {
    const DioAffine walls[] = {laid(0, -1, 0, 1),
                               hung(0, 1, 0, 1),
                               placed(0, 0, -1, 1),
                               {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
                               {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}},
                               {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
    Card *card = card_of(material);
    for (int i = 0; i < count; i++) add_figure(&card->model, walls[i]);
}

/* Of radiance 1, all round. */
static inline void set_white_sky(void) {
    scenery.sky_light = (DioSkyLight){0xffffff, 0xffffff, DIO_PI};
    scenery.sky_color = 0xffffff;
}

static inline void add_lamp(DioLocalLight lamp) {
    REQUIRE(DIO_APPEND(vista->lights, lamp));
}

#endif
