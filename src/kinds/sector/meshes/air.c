/* The sky and the fog. */
#include "kinds/sector/meshes/maker.h"

enum { FEWEST_ROWS = 32, MOST_ROWS = 1024, PIXELS_TO_A_TEXEL = 4 }; /* of a skybox */

static bool is_sky(const DioMaterial *material) {
    return material->sky && material->texture;
}

/* A world has one sky, so it is that over the largest sector. NULL if there is none. */
static const DioMaterial *choose_sky(const DioLevel *level) {
    const DioMaterial *sky = NULL;
    double largest = 0;
    for (const DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        if (!sky && is_sky(&sector->floor.material)) sky = &sector->floor.material;
        if (!is_sky(&sector->ceiling.material) || dio_mesh_area(level, sector) < largest) continue;
        sky = &sector->ceiling.material;
        largest = dio_mesh_area(level, sector);
    }
    for (const DioWall *wall = level->walls; wall < level->walls + level->wall_count; wall++)
        for (int32_t i = 0; !sky && i < wall->band_count; i++)
            if (is_sky(&wall->bands[i].upper)) sky = &wall->bands[i].upper;
    return sky;
}

static int32_t texel_at(double repeats, int32_t size) {
    return dio_min_int((int32_t)((repeats - floor(repeats)) * size), size - 1);
}

/* Equirectangular. A backdrop is laid as it is in the middle of the screen. */
static DioImage paint_skybox(DioMeshMaker *maker, const DioMaterial *sky) {
    const DioTexture *texture = sky->texture;
    double texels =
        dio_max(fabs(sky->scale.x) * texture->width / 2, fabs(sky->scale.y) * texture->height * DIO_PI);
    uint32_t rows = FEWEST_ROWS; /* an export has no sky */
    while (maker->lens && rows < MOST_ROWS && rows < PIXELS_TO_A_TEXEL * texels) rows *= 2;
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
    const DioMaterial *sky = choose_sky(maker->level);
    if (!sky) return;
    DioImage image = paint_skybox(maker, sky);
    DioBitmap *skybox = DIO_NEW(maker->arena, DioBitmap, 1);
    if (!image.pixels || !skybox) return;
    *skybox = dio_bitmap_of(image);
    scenery->skybox = (DioSkybox){skybox, .is_background = true};
    scenery->sky_color = color_above(&image);
}
