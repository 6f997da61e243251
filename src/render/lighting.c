#include "render/lighting.h"

/* Every pattern in the shaders repeats within this many metres. */
static const double PATTERN_PERIOD = 8192;
static const double FAINTEST_LIGHT = 0.004;

DioVec3 dio_linear_of(DioRgb color) {
    float linear[3];
    dio_rgb_to_linear(color, linear);
    return (DioVec3){linear[0], linear[1], linear[2]};
}

static DioVec3 shown(DioRgb color) {
    return dio_scale3((DioVec3){color >> 16 & 255, color >> 8 & 255, color & 255}, 1.0 / 255);
}

static double encoded(double linear) {
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/* What a white surface that faces it shows. */
static DioVec3 light_of(DioRgb color, double intensity) {
    return dio_scale3(dio_linear_of(color), intensity / DIO_PI);
}

DioSkyGlow dio_sky_glow(const DioBitmap *image) {
    enum { ROWS = 32, COLUMNS = 64 };
    DioSkyGlow glow = {0};
    for (size_t row = 0; image && row < ROWS; row++) {
        const uint8_t *pixels =
            image->image.pixels + (2 * row + 1) * image->image.height / (2 * ROWS) * image->image.stride;
        double from_top = ((double)row + 0.5) * DIO_PI / ROWS;
        DioVec3 *half = row < ROWS / 2 ? &glow.above : &glow.below;
        for (size_t column = 0; column < COLUMNS; column++) {
            const uint8_t *pixel = pixels + column * image->image.width / COLUMNS * 4;
            *half = dio_along3(*half, dio_linear_of((DioRgb)(pixel[0] << 16 | pixel[1] << 8 | pixel[2])),
                               fabs(sin(2 * from_top)) * DIO_PI / (ROWS * COLUMNS));
        }
    }
    return glow;
}

static void add_sun(DioLighting *lighting, const DioSun *sun) {
    if (lighting->sun_count == DIO_MOST_SUNS) return;
    lighting->block.sun_directions[lighting->sun_count] = dio_floats_of(sun->direction, 0);
    lighting->block.sun_colors[lighting->sun_count++] =
        dio_floats_of(light_of(sun->color, sun->intensity), 0);
}

/* From the top left, as on printed maps, and so that level ground has its own colour. */
static void light_map(DioLighting *lighting) {
    const double ambient = 0.25;
    DioSun sun = {0xffffff, 0, dio_unit3((DioVec3){-1, 1.3, -1})};
    sun.intensity = DIO_PI * (1 - ambient) / sun.direction.y;
    add_sun(lighting, &sun);
    lighting->block.sky_light = lighting->block.ground_light = dio_floats(ambient, ambient, ambient, 0);
    lighting->block.zenith = lighting->block.horizon = dio_floats_of(shown(0x1c2026), 0);
}

static void set_sky(DioLighting *lighting, const DioScenery *scenery, const DioView *view, DioSkyGlow glow) {
    DioFrameBlock *block = &lighting->block;
    const DioSkyLight *light = &scenery->sky_light;
    block->sky_light = dio_floats_of(dio_add3(light_of(light->sky, light->intensity), glow.above), 0);
    block->ground_light = dio_floats_of(dio_add3(light_of(light->ground, light->intensity), glow.below), 0);
    DioVec3 sky = shown(scenery->sky_color);
    double brightest = dio_max(dio_max(sky.x, sky.y), sky.z);
    double pale = dio_min(1.12 * brightest, 1);
    block->zenith = dio_floats_of(sky, 1);
    block->horizon = dio_floats_of(
        scenery->fog ? shown(scenery->fog->color) : dio_mix3(sky, (DioVec3){pale, pale, pale}, 0.55), 0);
    lighting->has_skybox = scenery->skybox.image && scenery->skybox.is_background;
    if (!lighting->has_skybox) return;
    double texels_a_pixel = scenery->skybox.image->image.width / (2 * DIO_PI) * view->pixel_growth;
    block->skybox = dio_floats(fmod(scenery->skybox.rotation / 360, 1),
                               dio_max(log2(texels_a_pixel) - 0.5, 0), scenery->fog != NULL, 0);
}

static void set_fog(DioLighting *lighting, const DioFog *fog, const DioView *view) {
    const double mist_thinning = 0.15; /* for each metre, at a falloff of 1 */
    DioFrameBlock *block = &lighting->block;
    bool is_linear = fog->mode == DIO_FOG_LINEAR;
    double density = is_linear ? 1 / dio_max(fog->far - fog->near, 0.001) : dio_max(fog->density, 0);
    lighting->has_fog = true;
    lighting->has_mist = fog->volumetric_strength > 0;
    block->fog_color = dio_floats_of(shown(fog->color), 0);
    block->fog = dio_floats(fog->mode == DIO_FOG_EXPONENTIAL ? density : 0,
                            fog->mode == DIO_FOG_EXPONENTIAL_SQUARED ? density * density : 0, fog->near,
                            is_linear ? density : 0);
    block->mist = dio_floats(fog->volumetric_strength * (is_linear ? 1 / dio_max(fog->far, 1) : density),
                             mist_thinning * dio_max(fog->height_falloff, 0), view->eye.y - fog->base_height,
                             fog->quality > 0 ? round(fog->noise_scale * 64) / PATTERN_PERIOD : 0);
}

static void set_underwater(DioLighting *lighting, const DioWater *water) {
    DioFrameBlock *block = &lighting->block;
    DioVec3 color = water->underwater_color;
    lighting->has_fog = true;
    lighting->has_mist = lighting->has_skybox = false;
    block->fog_color = block->zenith = block->horizon =
        dio_floats(encoded(color.x), encoded(color.y), encoded(color.z), 0);
    block->fog = dio_floats(dio_max(water->underwater_density, 0), 0, 0, 0);
}

static void set_shadows(DioFrameBlock *block, const DioCascades *cascades) {
    const DioView *first = cascades->views;
    block->shadow_axes[0] = dio_floats_of(first->right, cascades->side);
    block->shadow_axes[1] = dio_floats_of(first->up, 1.0 / cascades->side);
    block->shadow_axes[2] =
        dio_floats_of(dio_scale3(first->forward, -0.5 / first->half_depth), 0.5 / first->half_depth);
    for (int32_t i = 0; i < cascades->count; i++) {
        const DioView *view = &cascades->views[i];
        block->cascades[i] = dio_floats(dio_dot3(view->centre, view->right), dio_dot3(view->centre, view->up),
                                        1 / view->half.x, view->least_pixel);
    }
}

static double lamp_reach(const DioLocalLight *lamp) {
    double fades =
        lamp->decay > 0 ? pow(lamp->intensity / DIO_PI / FAINTEST_LIGHT, 1 / lamp->decay) : HUGE_VAL;
    return dio_min(dio_min(fades, lamp->distance > 0 ? lamp->distance : HUGE_VAL), 1e9);
}

static void add_lamp(DioLighting *lighting, const DioLocalLight *lamp, DioVec3 eye) {
    DioFrameBlock *block = &lighting->block;
    int32_t i = lighting->lamp_count++;
    double reach = lamp_reach(lamp);
    double outer = cos(lamp->angle);
    double inner = cos(lamp->angle * (1 - dio_clamp(lamp->penumbra, 0, 1)));
    double sharpness = lamp->angle > 0 ? 1 / dio_max(inner - outer, 1e-4) : 0;
    lighting->lamp_reaches[i] = dio_bounds_around(lamp->position, reach);
    block->lamp_places[i] =
        dio_floats_of(dio_sub3(lamp->position, eye), pow(lamp->distance > 0 ? lamp->distance : reach, -2));
    block->lamp_colors[i] = dio_floats_of(light_of(lamp->color, lamp->intensity), lamp->decay / 2);
    block->lamp_cones[i] = dio_floats_of(dio_scale3(dio_unit3(lamp->direction), -sharpness),
                                         lamp->angle > 0 ? -outer * sharpness : 1);
}

static void set_lamps(DioLighting *lighting, const DioVista *vista, const DioView *view, int32_t most) {
    const DioLocalLight *nearest[DIO_MOST_LAMPS + 1];
    double distances[DIO_MOST_LAMPS + 1];
    int32_t count = 0;
    for (size_t i = 0; i < vista->lights.count; i++) {
        const DioLocalLight *lamp = &vista->lights.items[i];
        if (!(lamp->intensity > 0) ||
            !dio_view_touches(view, dio_bounds_around(lamp->position, lamp_reach(lamp))))
            continue;
        double distance = dio_length3(dio_sub3(lamp->position, view->eye));
        int32_t at = count;
        for (; at > 0 && distances[at - 1] > distance; at--) {
            nearest[at] = nearest[at - 1];
            distances[at] = distances[at - 1];
        }
        nearest[at] = lamp;
        distances[at] = distance;
        count = dio_min_int(count + 1, most);
    }
    for (int32_t i = 0; i < count; i++) add_lamp(lighting, nearest[i], view->eye);
    lighting->lamp_slots = (int32_t)dio_min((double)vista->lights.count, most);
}

bool dio_lamps_reach(const DioLighting *lighting, DioBounds box) {
    for (int32_t i = 0; i < lighting->lamp_count; i++) {
        DioBounds reach = lighting->lamp_reaches[i];
        if (dio_distance_to_box(dio_mix3(reach.min, reach.max, 0.5), box) < (reach.max.x - reach.min.x) / 2)
            return true;
    }
    return false;
}

void dio_block_set_view(DioFrameBlock *block, const DioView *view, double lowest_depth) {
    dio_view_matrix(view, lowest_depth, block->to_clip);
    block->right = dio_floats_of(view->right, view->half.x);
    block->up = dio_floats_of(view->up, view->half.y);
    block->forward = dio_floats_of(view->forward, view->is_parallel);
}

void dio_light_frame(DioLighting *lighting, const DioVista *vista, const DioView *view,
                     const DioCascades *cascades, const DioQuality *quality, DioSkyGlow glow) {
    const DioScenery *scenery = vista->scenery;
    *lighting = (DioLighting){0};
    lighting->block.eye = dio_floats(remainder(view->eye.x, PATTERN_PERIOD), 0,
                                     remainder(view->eye.z, PATTERN_PERIOD), fmod(vista->time, 86400));
    if (view->is_map) {
        light_map(lighting);
        return;
    }
    lighting->is_filmic = scenery->effects.filmic;
    if (cascades->sun) {
        add_sun(lighting, cascades->sun);
        set_shadows(&lighting->block, cascades);
    }
    for (uint32_t i = 0; i < scenery->sun_count; i++)
        if (&scenery->suns[i] != cascades->sun) add_sun(lighting, &scenery->suns[i]);
    set_sky(lighting, scenery, view, glow);
    const DioWater *water = dio_water_over(vista);
    if (water)
        set_underwater(lighting, water);
    else if (scenery->fog)
        set_fog(lighting, scenery->fog, view);
    set_lamps(lighting, vista, view, quality->most_lamps);
}
