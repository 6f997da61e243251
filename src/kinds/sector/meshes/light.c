/* A level's light multiplies sRGB texels, and comes from nowhere. Here it becomes light that can be traced.
 */
#include "kinds/sector/meshes/maker.h"

static const double USUAL_DEPTH = 5;     /* at which what dims with depth is judged */
static const double INDOOR_SHARE = 0.85; /* of a sector's light that glows; bounces bring the rest */
static const double OUTDOOR_SHARE = 0.3; /* the same, where there is also the sun and the sky */
static const double SUN_SHARE = 1.1;   /* of the light of sectors under the sky, on a surface that faces it */
static const double USUAL_SLANT = 0.7; /* the cosine that a lamp makes up for, as the level's have none */
static const double NEAR = 1.5, FAR = 8; /* the distances at which a lamp is matched */
static const DioVec3 TO_SUN = {-0.45, 0.75, 0.48};
enum { SUN_COLOR = 0xFFF4E0, SKYBOX_ROWS = 1024, ROUGH_SKYBOX_ROWS = 32 };

static double linear(double light) {
    return dio_srgb_to_linear(dio_clamp(light, 0, 1));
}

static double light_of(const DioLevel *level, const DioSector *sector, double shade) {
    double light = sector->light - shade;
    if (level->lighting == DIO_LIGHTING_DOOM)
        light = dio_max(dio_doom_light(light) + DIO_DOOM_GLOW / USUAL_DEPTH, DIO_DOOM_LEAST);
    return light - sector->dimming * USUAL_DEPTH;
}

double dio_mesh_glow(const DioMeshMaker *maker, const DioSector *sector, double shade) {
    if (!maker->lens) return 0;
    return linear(light_of(maker->level, sector, shade)) *
           (sector->ceiling.material.sky ? OUTDOOR_SHARE : INDOOR_SHARE);
}

static double gain_at(const DioLevel *level, const DioLight *light, double distance) {
    double ambient = dio_min(level->sectors[light->spot.sector].light, 0.8);
    return linear(ambient + 1 / (1 + light->falloff * distance)) - linear(ambient);
}

DioLocalLight dio_mesh_lamp(const DioLevel *level, const DioLight *light) {
    double near = gain_at(level, light, NEAR);
    double decay = dio_clamp(log(near / gain_at(level, light, FAR)) / log(FAR / NEAR), 0, 2);
    return (DioLocalLight){dio_mesh_point(level, light->spot.at, light->spot.z), .color = 0xFFFFFF,
                           .intensity = DIO_PI * near * pow(NEAR, decay) / USUAL_SLANT, .decay = decay};
}

static double area_of(const DioLevel *level, const DioSector *sector) {
    double twice = 0;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        twice += dio_cross(wall->a, wall->b);
    return fabs(twice) / 2;
}

typedef struct Outdoors {
    const DioMaterial *sky; /* over the largest sector; NULL if there is none */
    double largest, area, light;
} Outdoors;

static void note_sky(Outdoors *outdoors, const DioMaterial *material, double area) {
    if (!material->sky || !material->texture || (outdoors->sky && area <= outdoors->largest)) return;
    outdoors->sky = material;
    outdoors->largest = area;
}

static Outdoors survey(const DioLevel *level) {
    Outdoors outdoors = {0};
    for (const DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        double area = sector->ceiling.material.sky ? area_of(level, sector) : 0;
        outdoors.area += area;
        outdoors.light += area * linear(light_of(level, sector, 0));
        note_sky(&outdoors, &sector->ceiling.material, area);
        note_sky(&outdoors, &sector->floor.material, 0);
    }
    for (const DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (int32_t i = 0; i < wall->band_count; i++) note_sky(&outdoors, &wall->bands[i].upper, 0);
    return outdoors;
}

static int32_t texel_at(double repeats, int32_t size) {
    return dio_min_int((int32_t)((repeats - floor(repeats)) * size), size - 1);
}

/* Equirectangular. A backdrop is laid as it is in the middle of the screen. */
static DioImage paint_skybox(DioMeshMaker *maker, const DioMaterial *sky, uint32_t rows) {
    const DioTexture *texture = sky->texture;
    DioImage image = {DIO_NEW(maker->arena, uint8_t, (size_t)8 * rows * rows), 2 * rows, rows,
                      (size_t)8 * rows};
    uint8_t *pixel = image.pixels;
    for (uint32_t y = 0; pixel && y < rows; y++) {
        double rise = tan(DIO_PI * (0.5 - (y + 0.5) / rows)) / maker->level->pixel_aspect;
        double v = dio_max(sky->offset.y - sky->scale.y * rise, 0);
        int32_t row = texel_at(sky->backdrop ? v : dio_min(v, 1 - 1e-9), texture->height);
        for (uint32_t x = 0; x < image.width; x++) {
            double u = sky->offset.x + sky->scale.x * ((x + 0.5) / image.width - 0.5);
            uint32_t texel = dio_texel(texture, texel_at(u, texture->width), row) | DIO_BLACK;
            for (int channel = 0; channel < 4; channel++) *pixel++ = (uint8_t)(texel >> 8 * channel);
        }
    }
    return image;
}

static DioRgb color_above(const DioImage *skybox) {
    size_t count = (size_t)skybox->width * (skybox->height / 2);
    DioRgb color = 0;
    for (size_t channel = 0; count && channel < 3; channel++) {
        size_t sum = 0;
        for (size_t i = 0; i < count; i++) sum += skybox->pixels[4 * i + channel];
        color = color << 8 | (DioRgb)(sum / count);
    }
    return color;
}

static void add_fog(DioMeshMaker *maker, DioScenery *scenery) {
    const DioFade *fade = &maker->level->fade;
    DioFog *fog = fade->enabled ? DIO_NEW(maker->arena, DioFog, 1) : NULL;
    DioRgb color = (fade->color & 0xFF) << 16 | (fade->color & 0xFF00) | (fade->color >> 16 & 0xFF);
    if (fog) *fog = (DioFog){DIO_FOG_LINEAR, color, .near = fade->start, .far = fade->end};
    scenery->fog = fog;
}

void dio_mesh_air(DioMeshMaker *maker, DioScenery *scenery) {
    add_fog(maker, scenery);
    Outdoors outdoors = survey(maker->level);
    if (!outdoors.sky) return;
    DioImage image = paint_skybox(maker, outdoors.sky, maker->lens ? SKYBOX_ROWS : ROUGH_SKYBOX_ROWS);
    DioBitmap *skybox = DIO_NEW(maker->arena, DioBitmap, 1);
    DioSun *sun = DIO_NEW(maker->arena, DioSun, 1);
    if (!image.pixels || !skybox || !sun) return;
    *skybox = dio_bitmap_of(image);
    scenery->skybox = (DioSkybox){skybox, .is_background = true};
    scenery->sky_color = color_above(&image);
    if (outdoors.area == 0) return;
    *sun = (DioSun){
        SUN_COLOR, DIO_PI * SUN_SHARE * outdoors.light / outdoors.area, dio_unit3(TO_SUN), true, 2048, 40};
    scenery->suns = sun;
    scenery->sun_count = 1;
}
