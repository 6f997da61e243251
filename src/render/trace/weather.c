#include "render/trace/weather.h"

static const double OPEN_SEA = 40; /* metres deep */

static DioVec3 skybox_toward(const DioTraceScene *scene, DioVec3 direction, const float *linear) {
    const DioSkybox *skybox = &scene->vista->scenery->skybox;
    DioVec2 uv = {atan2f((float)direction.z, (float)direction.x) / (2 * DIO_PI) + 0.5 +
                      skybox->rotation / 360,
                  acosf((float)dio_clamp(direction.y, -1, 1)) / DIO_PI};
    return dio_texture_at(&(DioModelTexture){skybox->image, {DIO_WRAP_REPEAT, DIO_WRAP_CLAMP}}, uv, linear)
        .color;
}

/* Two even halves light a surface just as the shaders' blend does. */
DioVec3 dio_sky_light_from(const DioTraceScene *scene, DioVec3 direction) {
    const DioFrameBlock *block = &scene->lighting.block;
    DioVec3 light = dio_vec3_of_block(direction.y > 0 ? block->sky_light : block->ground_light);
    if (!scene->vista->scenery->skybox.image || scene->view.is_map) return light;
    return dio_add3(light, skybox_toward(scene, direction, scene->linear));
}

static DioVec3 with_glare(const DioFrameBlock *block, DioVec3 color, DioVec3 direction) {
    DioVec3 off_sun = dio_sub3(direction, dio_vec3_of_block(block->sun_directions[0]));
    double square = dio_dot3(off_sun, off_sun);
    double glare = 0.35 / (1 + 60 * square) * dio_max(1 - 2 * square, 0) + dio_clamp(3 - 9000 * square, 0, 1);
    glare = dio_min(glare, 1) * dio_clamp(20 * direction.y, 0, 1) * block->zenith.w;
    DioFloats sun = block->sun_colors[0];
    DioVec3 sunlight = {sqrt(dio_clamp(2 * sun.x, 0, 1)), sqrt(dio_clamp(2 * sun.y, 0, 1)),
                        sqrt(dio_clamp(2 * sun.z, 0, 1))};
    return dio_along3(color, dio_times3(dio_sub3(dio_all3(1), color), sunlight), glare);
}

DioVec3 dio_sky_shown(const DioTraceScene *scene, DioVec3 direction, bool with_sun) {
    const DioFrameBlock *block = &scene->lighting.block;
    double low = 1 - dio_clamp(direction.y, 0, 1);
    low *= low;
    if (scene->lighting.has_skybox)
        return dio_mix3(skybox_toward(scene, direction, NULL), dio_vec3_of_block(block->horizon),
                        pow(low, 8) * block->skybox.z);
    DioVec3 color =
        dio_mix3(dio_vec3_of_block(block->zenith), dio_vec3_of_block(block->horizon), low * low * low);
    return with_sun && scene->lighting.sun_count ? with_glare(block, color, direction) : color;
}

DioVec3 dio_sky_mirrored(const DioTraceScene *scene, DioVec3 direction) {
    DioVec3 shown = dio_scale3(dio_sky_shown(scene, direction, false), 255);
    return (DioVec3){scene->linear[(int)dio_clamp(shown.x + 0.5, 0, 255)],
                     scene->linear[(int)dio_clamp(shown.y + 0.5, 0, 255)],
                     scene->linear[(int)dio_clamp(shown.z + 0.5, 0, 255)]};
}

double dio_clearness_to(const DioLighting *lighting, DioVec3 place) {
    if (!lighting->has_fog) return 1;
    DioFloats fog = lighting->block.fog;
    DioFloats mist = lighting->block.mist;
    double far = dio_length3(place);
    double thickness = far * (fog.x + far * fog.y);
    if (lighting->has_mist) {
        double low = dio_max(mist.z + dio_min(place.y, 0), 0) * mist.y;
        double rise = dio_max(mist.z + dio_max(place.y, 0), 0) * mist.y - low;
        thickness += mist.x * far * exp(-low) / (1 + rise * (0.5 + 0.5 * rise / (rise + 2.5)));
    }
    return dio_clamp(exp(-thickness) * (1 - dio_clamp((far - fog.z) * fog.w, 0, 1)), 0, 1);
}

static void shade_water(const DioTraceScene *scene, const DioWater *water, double depth, DioWaterHit *hit) {
    DioTraceSurface *surface = &hit->surface;
    DioVec3 at = dio_add3(surface->place, scene->view.eye);
    double phase = scene->vista->time * water->wave_speed;
    DioTexel swell = dio_noise_at(scene, (DioVec2){at.x / 64 + 0.007 * phase, at.z / 32 + 0.012 * phase});
    DioTexel chop = dio_noise_at(scene, (DioVec2){(4 * at.x - 3 * at.z) / 64 - 0.021 * phase,
                                                  (3 * at.x + 4 * at.z) / 64 - 0.013 * phase});
    DioVec3 slope = dio_scale3(dio_along3(chop.color, swell.color, 1.2), water->wave_scale);
    double shallow = exp2(-0.45 * depth) * dio_max(1 - depth / 7, 0);
    double surf = dio_max(1 - 1.6 * depth, 0) * (0.9 + 0.9 * chop.alpha + 0.6 * chop.color.x);
    double foam = 0.7 * dio_clamp((surf - 0.65) / 0.3, 0, 1);
    DioVec3 tint =
        dio_times3(water->tint, dio_mix3((DioVec3){0.7, 0.75, 0.85}, (DioVec3){1.3, 1.6, 1.25}, shallow));
    tint = dio_scale3(tint, 1 / dio_max(dio_greatest3(tint), 1));
    surface->normal = dio_unit3((DioVec3){-slope.y, 1, -slope.z});
    surface->finish = (DioFinish){dio_mix3(tint, dio_all3(0.9), foam), 0.12 + 0.5 * foam};
    hit->murk = dio_max(1 - pow(1 - dio_clamp(water->opacity, 0, 1), 0.15 + 0.425 * depth), foam);
}

bool dio_water_before(const DioTraceScene *scene, const DioTraceRay *ray, double distance, DioWaterHit *hit) {
    const DioScenery *scenery = scene->vista->scenery;
    const DioWater *nearest = NULL;
    double to_water = distance;
    for (uint32_t i = 0; ray->direction.y < 0 && i < scenery->water_count; i++) {
        const DioWater *water = &scenery->waters[i];
        DioVec3 from = dio_sub3(dio_add3(ray->origin, scene->view.eye), water->centre);
        double length = -from.y / ray->direction.y;
        DioVec3 at = dio_along3(from, ray->direction, length);
        if (!(length > 0 && length < to_water && dio_max(fabs(at.x), fabs(at.z)) < water->size / 2)) continue;
        nearest = water;
        to_water = length;
    }
    if (!nearest) return false;
    DioVec3 place = dio_along3(ray->origin, ray->direction, to_water * (1 - 1e-6));
    *hit = (DioWaterHit){{place, place, DIO_UP}, to_water};
    shade_water(scene, nearest, dio_min((to_water - distance) * ray->direction.y, OPEN_SEA), hit);
    return true;
}
