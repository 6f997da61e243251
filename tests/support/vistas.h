/* 3D frames built by hand, drawn through OpenGL and read back. The lens starts at the origin, looking along
 * -Z with a right angle across, under a black sky and no light. */
#ifndef DIO_TESTS_VISTAS_H
#define DIO_TESTS_VISTAS_H

#include "assets/relief.h"
#include "support/testing.h"
#include "world/backend.h"

#include <diorama/opengl.h>

enum { WIDTH = 160, HEIGHT = 120 };
static const uint32_t BLACK = 0xFF000000, RED = 0xFF0000FF, GREEN = 0xFF00FF00, BLUE = 0xFFFF0000,
                      WHITE = 0xFFFFFFFF;

static DioArena arena;
static DioScenery scenery;
static DioDrawList list;
static DioVista *const vista = &list.vista;
static void *backend;
static uint32_t pixels[HEIGHT][WIDTH];
static uint64_t last_id;

static inline void *kept(const void *bytes, size_t size) {
    void *copy = dio_arena_alloc(&arena, 1, size);
    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}
#define KEPT(Type, ...) ((Type *)kept(&(Type){__VA_ARGS__}, sizeof(Type)))

static inline void begin_world(void) {
    scenery = (DioScenery){.id = ++last_id, .bounds = {{-50, -5, -50}, {50, 5, 50}}};
    dio_draw_begin(&list, WIDTH, HEIGHT);
    vista->scenery = &scenery;
    vista->lens = (DioLens){.fov = DIO_PI / 2};
    vista->time = 0;
    vista->is_still = true;
}

static inline bool try_to_draw(DioReporter *reporter) {
    if (!backend) backend = dio_opengl()->create(reporter);
    return backend && dio_draw_end(&list) &&
           dio_opengl()->draw(backend, &list, &(DioImage){(uint8_t *)pixels, WIDTH, HEIGHT, sizeof pixels[0]},
                              reporter);
}

static inline void draw(void) {
    DioReporter reporter = {.list = dio_diagnostics_create()};
    if (!try_to_draw(&reporter)) FAIL("%s", dio_diagnostics_get(reporter.list, 0)->message);
    dio_diagnostics_destroy(reporter.list);
}

static inline void draw_changed(void) {
    scenery.id = ++last_id;
    draw();
}

static inline void close_backend(void) {
    if (backend) dio_opengl()->destroy(backend);
    backend = NULL;
}

static inline int end_vistas(void **unused) {
    (void)unused;
    close_backend();
    dio_draw_release(&list);
    dio_arena_release(&arena);
    return 0;
}

static inline DioVec2 project(DioVec3 point) {
    const DioLens *lens = &vista->lens;
    DioVec3 at = dio_sub3(point, lens->eye);
    if (lens->map_span > 0)
        return (DioVec2){WIDTH / 2.0 + at.x * HEIGHT / lens->map_span,
                         HEIGHT / 2.0 + at.z * HEIGHT / lens->map_span};
    at = dio_rotate(dio_quat_about((DioVec3){1, 0, 0}, -lens->pitch),
                    dio_rotate(dio_quat_about(DIO_UP, -lens->yaw), at));
    double focal = WIDTH / 2.0 / tan(lens->fov / 2);
    return (DioVec2){WIDTH / 2.0 - focal * at.x / at.z, HEIGHT / 2.0 + focal * at.y / at.z};
}

static inline uint32_t seen_at(double x, double y, double z) {
    DioVec2 at = project((DioVec3){x, y, z});
    REQUIRE(at.x >= 0 && at.y >= 0 && at.x < WIDTH && at.y < HEIGHT);
    return pixels[(int)at.y][(int)at.x];
}

static inline int count_of(uint32_t color) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) count += pixels[i / WIDTH][i % WIDTH] == color;
    return count;
}

static inline double srgb(double light) {
    return light < 0.0031308 ? 12.92 * light : 1.055 * pow(dio_min(light, 1), 1 / 2.4) - 0.055;
}

static inline uint32_t rgb(double red, double green, double blue) {
    return DIO_RGBA(lround(255 * red), lround(255 * green), lround(255 * blue), 255);
}

static inline uint32_t grey_of(double light) {
    return rgb(srgb(light), srgb(light), srgb(light));
}

static inline void check_color(uint32_t found, uint32_t expected, int tolerance, int line) {
    if (color_distance(found, expected) > tolerance) FAIL("line %d: %08X, not %08X", line, found, expected);
}
#define assert_color(found, expected, tolerance) check_color(found, expected, tolerance, __LINE__)

static inline const DioBitmap *bitmap_of(const uint32_t *texels, uint32_t width, uint32_t height) {
    DioBitmap bitmap =
        dio_bitmap_of((DioImage){kept(texels, (size_t)width * height * 4), width, height, (size_t)width * 4});
    return kept(&bitmap, sizeof bitmap);
}

static inline DioModelMaterial matte(float red, float green, float blue) {
    return (DioModelMaterial){"", {red, green, blue, 1}, .roughness = 1, .cutoff = 0.5F, .normal_scale = 1};
}

static inline DioModelMaterial unlit(float red, float green, float blue) {
    DioModelMaterial material = matte(red, green, blue);
    material.unlit = true;
    return material;
}

/* A square two metres across that faces +Z, with everything open to change. */
typedef struct Card {
    DioModel model;
    DioModelNode nodes[3];
    DioMesh mesh;
    DioPrimitive primitive;
    DioModelMaterial material;
    DioVertex vertices[4];
} Card;

static inline Card *card_of(DioModelMaterial material) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    Card *card = KEPT(Card, .material = material);
    for (int i = 0; i < 4; i++) {
        float x = (float)(i & 1);
        float y = (float)(i >> 1);
        card->vertices[i] =
            (DioVertex){{2 * x - 1, 2 * y - 1, 0}, {0, 0, 1}, {x, 1 - y}, {65535, 65535, 65535, 65535}};
    }
    card->primitive = (DioPrimitive){card->vertices, NULL, indices, 4, 6, &card->material};
    card->mesh = (DioMesh){"", &card->primitive, 1};
    for (int i = 0; i < 3; i++)
        card->nodes[i] = (DioModelNode){"", -1, i ? NULL : &card->mesh, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY};
    card->model = (DioModel){++last_id,
                             "",
                             card->nodes,
                             &card->mesh,
                             &card->material,
                             .node_count = 3,
                             .mesh_count = 1,
                             .material_count = 1,
                             .bounds = {{-1, -1, 0}, {1, 1, 0}},
                             .triangle_count = 2};
    return card;
}

static inline DioAffine placed(double x, double y, double z, double scale) {
    return (DioAffine){{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {x, y, z}};
}

/* Turns a card to face up. */
static inline DioAffine laid(double x, double y, double z, double scale) {
    return (DioAffine){{scale, 0, 0}, {0, 0, -scale}, {0, scale, 0}, {x, y, z}};
}

static inline DioFigure *add_figure(const DioModel *model, DioAffine place) {
    REQUIRE(DIO_APPEND(vista->figures,
                       (DioFigure){KEPT(DioModelLook, {model}, .casts_shadow = true), place, -1}));
    return &vista->figures.items[vista->figures.count - 1];
}

static inline DioPose pose_at(double x, double y, double z, double scale) {
    return dio_pose_of((DioTransform){{x, y, z}, DIO_NO_TURN, {scale, scale, scale}});
}

static inline DioScatter *set_scatter(DioModelLook look, const DioPose *poses, size_t count) {
    DioScatter *scatter = KEPT(DioScatter, kept(poses, count * sizeof *poses), NULL, count,
                               KEPT(DioPrefab, KEPT(DioPiece, look, DIO_IDENTITY), 1), 1);
    scenery.scatters = scatter;
    scenery.scatter_count = 1;
    return scatter;
}

static inline DioSun *set_sun(DioVec3 direction, double intensity, bool casts_shadow) {
    DioSun *sun = KEPT(DioSun, 0xffffff, intensity, dio_unit3(direction), casts_shadow, 4096, 30);
    scenery.suns = sun;
    scenery.sun_count = 1;
    return sun;
}

/* A white land, centred on the origin. `height` gives a share of `max_height` for each x and z. */
static inline DioLand *set_land(double size, double max_height, uint32_t side,
                                double (*height)(double x, double z)) {
    DioRelief relief = dio_relief_of(&(DioHeightfield){NULL, side, side, .size = size}, 1);
    uint16_t *samples = DIO_NEW(&arena, uint16_t, (side / (DIO_STRIP - 1) + 1) * relief.strip_length);
    REQUIRE(samples);
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column < side; column++) {
            uint16_t *pair =
                samples + dio_relief_row_at(row).offset + dio_relief_column_at(&relief, column).offset;
            double z = (0.5 - dio_min(row / (side - 1.0), 1)) * size;
            for (uint32_t i = 0; i < 2; i++)
                pair[i] = (uint16_t)lround(65535 *
                                           height((dio_min((column + i) / (side - 1.0), 1) - 0.5) * size, z));
        }
    DioLand *land =
        KEPT(DioLand, {samples, side, side, {0, 0, 0}, size, max_height, 0.35, 1.25}, .color = 0xffffff,
             .roughness = 1, .levels = 6, .resolution = 64, .lod_distance_ratio = 2, .lod_hysteresis = 1.2,
             .skirt_depth = 1, .skirt_width = 1.0 / 64);
    scenery.lands = land;
    scenery.land_count = 1;
    scenery.bounds = (DioBounds){{-size / 2, 0, -size / 2}, {size / 2, max_height, size / 2}};
    return land;
}

static inline double level_ground(double x, double z) {
    return 0 * (x + z);
}

static inline double rough_ground(double x, double z) {
    return 0.5 + 0.3 * sin(x / 17) * cos(z / 23) + 0.1 * sin(x / 3.1 + z / 4.3) +
           0.05 * sin(1.1 * x) * sin(1.3 * z);
}

#endif
