/* From light to bytes. As in OpenGL, sky, fog and particles come after tone mapping, and keep their colours.
 */
#include "assets/model_parts.h"
#include "render/trace/halo.h"
#include "render/trace/weather.h"

#include <stdlib.h>

/* Light is shown as it is up to the shoulder. Far past it, colours pale as they do on film. */
static const double SHOULDER = 0.6, PALING = 0.12;

typedef struct Spot {
    const DioParticle *particle;
    DioVec2 centre, radius; /* in pixels */
    double depth;
    DioVec3 color; /* sRGB, with fog */
} Spot;

typedef struct Darkroom {
    const DioFilm *film;
    const DioVista *vista;
    DioView view;
    DioHalo halo;
    Spot *spots; /* farthest first */
    size_t spot_count;
    DioVec3 *rows; /* one for each thread */
    DioImage *frame;
} Darkroom;

DioVec3 dio_tone_map(DioVec3 light) {
    double peak = dio_greatest3(light);
    if (!(peak > SHOULDER)) return light;
    double room = 1 - SHOULDER;
    double shown = 1 - room * room / (peak - SHOULDER + room);
    return dio_mix3(dio_all3(shown), dio_scale3(light, shown / peak), 1 / (1 + PALING * (peak - shown)));
}

static DioVec3 encoded(DioVec3 light) {
    return (DioVec3){dio_linear_to_srgb(light.x), dio_linear_to_srgb(light.y), dio_linear_to_srgb(light.z)};
}

/* The halo fills a share of the room left in each channel, so nothing clips. */
static DioVec3 with_halo(DioVec3 shown, DioVec3 halo) {
    DioVec3 light = {dio_srgb_to_linear(shown.x), dio_srgb_to_linear(shown.y), dio_srgb_to_linear(shown.z)};
    return encoded(dio_add3(light, dio_times3(dio_tone_map(halo), dio_sub3(dio_all3(1), light))));
}

static int farthest_first(const void *first, const void *second) {
    const Spot *a = first;
    const Spot *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? 1 : -1;
    return (a->particle > b->particle) - (a->particle < b->particle);
}

static void place_spots(Darkroom *room) {
    const DioView *view = &room->view;
    DioVec2 half = {room->film->width / 2.0, room->film->height / 2.0};
    DioLighting lighting;
    dio_light_frame(&lighting, room->vista, view, &(DioCascades){0}, &(DioQuality){0}, (DioSkyGlow){0});
    for (size_t i = 0; i < room->vista->particles.count; i++) {
        const DioParticle *particle = &room->vista->particles.items[i];
        DioVec3 place = dio_sub3(dio_vec3_of_floats(particle->position), view->eye);
        double depth = dio_dot3(place, view->forward);
        double distance = view->is_parallel ? 1 : depth;
        if (!(distance > DIO_NEAR_PLANE && isfinite(depth))) continue;
        DioVec2 scale = {half.x / (view->half.x * distance), half.y / (view->half.y * distance)};
        DioVec3 color = dio_vec3_of_floats(particle->color);
        DioVec3 fog = dio_scale3(dio_vec3_of_block(lighting.block.fog_color), !particle->adds);
        if (particle->adds)
            color = (DioVec3){dio_clamp(color.x, 0, 1), dio_clamp(color.y, 0, 1), dio_clamp(color.z, 0, 1)};
        room->spots[room->spot_count++] = (Spot){
            particle,
            {half.x + dio_dot3(place, view->right) * scale.x, half.y - dio_dot3(place, view->up) * scale.y},
            dio_scale(scale, particle->size / 2),
            depth,
            dio_mix3(fog, particle->adds ? color : encoded(color), dio_clearness_to(&lighting, place))};
    }
    qsort(room->spots, room->spot_count, sizeof *room->spots, farthest_first);
}

/* As in particle.glsl. */
static void draw_spot(const Darkroom *room, const Spot *spot, size_t y, DioVec3 *row) {
    int32_t width = room->film->width;
    double down = ((double)y + 0.5 - spot->centre.y) / spot->radius.y;
    if (!(fabs(down) < 1)) return;
    int32_t end = dio_ceil_within(spot->centre.x + spot->radius.x, 0, width);
    for (int32_t x = dio_ceil_within(spot->centre.x - spot->radius.x - 1, 0, width); x < end; x++) {
        const DioFilmPixel *pixel = &room->film->pixels[y * (size_t)width + (size_t)x];
        if (pixel->cover > 0 && dio_dot3(dio_vec3_of_floats(pixel->place), room->view.forward) < spot->depth)
            continue;
        double across = (x + 0.5 - spot->centre.x) / spot->radius.x;
        double body = dio_max(1 - across * across - down * down, 0);
        DioVec3 full = spot->particle->adds
                           ? dio_add3(row[x], dio_times3(spot->color, dio_sub3(dio_all3(1), row[x])))
                           : spot->color;
        row[x] = dio_mix3(row[x], full, body * body * spot->particle->color[3]);
    }
}

/* As in picture.glsl. */
static double lens_effects(const Darkroom *room, int32_t x, size_t y, double speck) {
    const DioEffects *effects = &room->vista->scenery->effects;
    if (room->view.is_map) return 1;
    DioVec2 out = {(x + 0.5) / room->film->width - 0.5, ((double)y + 0.5) / room->film->height - 0.5};
    double dark = dio_clamp((dio_length(out) * sqrt(2) - effects->vignette_offset) /
                                dio_max(1 - effects->vignette_offset, 0.01),
                            0, 1);
    return (1 - dio_clamp(effects->vignette, 0, 1) * dark * dark) * (1 + effects->grain * speck);
}

static void develop_row(void *context, size_t y, uint32_t thread) {
    const Darkroom *room = context;
    size_t width = (size_t)room->film->width;
    DioVec3 *row = room->rows + thread * width;
    uint8_t *bytes = room->frame->pixels + y * room->frame->stride;
    for (size_t x = 0; x < width; x++) {
        const DioFilmPixel *pixel = &room->film->pixels[y * width + x];
        row[x] = dio_along3(dio_vec3_of_floats(pixel->veil),
                            encoded(dio_tone_map(dio_film_light(room->film, y * width + x))), pixel->cover);
        if (room->halo.cells) row[x] = with_halo(row[x], dio_halo_at(&room->halo, (int32_t)x, (int32_t)y));
    }
    for (size_t i = 0; i < room->spot_count; i++) draw_spot(room, &room->spots[i], y, row);
    DioRandom random = {y};
    for (size_t x = 0; x < width; x++, bytes += 4) {
        double scale = 255 * lens_effects(room, (int32_t)x, y, dio_random_between(&random, -0.5, 0.5));
        const double levels[3] = {row[x].x, row[x].y, row[x].z};
        for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)dio_clamp(levels[i] * scale + 0.5, 0, 255);
        bytes[3] = UINT8_MAX;
    }
}

bool dio_film_develop(const DioFilm *film, const DioVista *vista, DioPool *pool, DioImage *frame) {
    Darkroom room = {film, vista, dio_view_of(vista, film->width, film->height), .frame = frame};
    room.spots = calloc(vista->particles.count + 1, sizeof *room.spots);
    room.rows = calloc((size_t)film->width * dio_pool_thread_count(pool), sizeof *room.rows);
    bool ok = room.spots && room.rows && dio_halo_spread(&room.halo, film);
    if (ok) {
        place_spots(&room);
        dio_pool_run(pool, (size_t)film->height, develop_row, &room);
    }
    free(room.halo.cells);
    free(room.spots);
    free(room.rows);
    return ok;
}
