#include "render/trace/path.h"

enum { MOST_BOUNCES = 100, SURE_BOUNCES = 8 };
/* Against fireflies: after a matte bounce nothing is smoother than this, and after any bounce no single light
 * adds more than that. */
static const double BLURRED_ROUGHNESS = 0.4, BRIGHTEST_BOUNCE = 8;
/* What glows is always aimed at if it is this many times as bright as the sky: from the first surface, and
 * from later ones. */
static const double FIRST_CONTRAST = 16, LATER_CONTRAST = 64;

typedef struct Path {
    const DioTraceScene *scene;
    DioSampler sampler;
    DioRandom random; /* for choices that need not be evenly spread */
    DioTraceRay ray;
    DioVec3 throughput;
    int32_t bounce;
    DioTraceSurface surface; /* the latest */
    DioBsdf bsdf;
    double first_albedo;               /* what the first bounce kept */
    double density;                    /* of the ray's direction */
    double faint;                      /* less light than this is not always worth a shadow ray */
    double glow_contrast, glow_chance; /* the second is of aiming at it from the latest surface */
    bool is_mirrored, is_blurred;      /* by the latest bounce, and by any */
    bool is_image;                     /* the first bounce was off a mirror */
    DioPathResult result;
} Path;

static double any_luck(Path *path) {
    return dio_random_between(&path->random, 0, 1);
}

/* The power heuristic. */
static double weight_against(double density, double other) {
    double ratio = other / density;
    return other > 0 ? 1 / (1 + ratio * ratio) : 1;
}

static void gather(Path *path, int layer, DioVec3 light, bool is_bounced) {
    double greatest = dio_greatest3(light);
    if (!isfinite(light.x + light.y + light.z)) return;
    if (is_bounced && greatest > BRIGHTEST_BOUNCE) light = dio_scale3(light, BRIGHTEST_BOUNCE / greatest);
    layer = path->is_image ? DIO_FILM_SHARP : is_bounced ? DIO_FILM_SOFT : layer;
    path->result.layers[layer] = dio_add3(path->result.layers[layer], light);
}

static void receive(Path *path, int layer, DioLightDraw draw, DioVec3 origin, int32_t passes) {
    if (!(dio_dot3(draw.direction, path->surface.plane) > 0)) return;
    DioScattering scattering = dio_bsdf_toward(&path->bsdf, draw.direction);
    DioVec3 light = dio_times3(dio_times3(path->throughput, scattering.share), draw.light);
    if (draw.density > 0) light = dio_scale3(light, weight_against(draw.density, scattering.density));
    double chance = dio_greatest3(light) / path->faint;
    if (!(chance > 0) || (chance < 1 && any_luck(path) >= chance)) return;
    path->result.ray_count++;
    if (!dio_ray_is_blocked(path->scene, &(DioTraceRay){origin, draw.direction, draw.distance,
                                                        dio_random_bits(&path->random), passes}))
        gather(path, layer, dio_scale3(light, 1 / dio_min(chance, 1)), path->bounce > 0);
}

/* A lamp shines out through the backs of triangles, as it is often put inside its own model. So does a map's
 * sun, through ceilings. */
static void light_surface(Path *path) {
    const DioTraceScene *scene = path->scene;
    const DioTraceSurface *surface = &path->surface;
    DioSampler *sampler = &path->sampler;
    for (int32_t i = 0; i < scene->lighting.sun_count; i++)
        receive(path, DIO_FILM_SHARP, dio_draw_sunlight(scene, i, dio_sample_square(sampler)),
                surface->rounded_place, -scene->view.is_map);
    if (scene->lamps.count)
        receive(path, DIO_FILM_SOFT, dio_draw_lamplight(scene, surface, dio_sample_square(sampler).x),
                surface->rounded_place, -1);
    if (!scene->emitters.count) return;
    path->glow_chance = dio_min(path->glow_contrast / (path->bounce ? LATER_CONTRAST : FIRST_CONTRAST), 1);
    DioVec2 choice = dio_sample_square(sampler);
    DioVec2 luck = dio_sample_square(sampler);
    choice.x /= path->glow_chance;
    if (!(choice.x < 1)) return;
    DioLightDraw draw = dio_draw_glow(scene, surface, choice, luck);
    draw.light = dio_scale3(draw.light, 1 / path->glow_chance);
    draw.density *= path->glow_chance;
    receive(path, DIO_FILM_SOFT, draw, surface->place, 0);
}

static DioBsdf bsdf_of(const Path *path, const DioTraceSurface *surface) {
    DioFinish finish = surface->finish;
    if (path->is_blurred) finish.roughness = dio_max(finish.roughness, BLURRED_ROUGHNESS);
    return dio_bsdf_of(&path->scene->gloss, finish, surface->normal, dio_scale3(path->ray.direction, -1));
}

static void note_first(Path *path, const DioTraceSurface *surface, DioVec3 albedo) {
    if (path->result.has_hit) return;
    path->result.has_hit = true;
    path->result.place = surface->place;
    path->result.normal = surface->normal;
    path->result.albedo = albedo;
}

/* Water is a mirror over a matte base, which lets some rays through to the bed. */
static bool stops_at_water(Path *path, const DioTraceHit *hit, double luck) {
    DioWaterHit water;
    if (!dio_water_before(path->scene, &path->ray, hit->distance, &water)) return false;
    DioBsdf bsdf = bsdf_of(path, &water.surface);
    double through = (1 - (bsdf.albedo.x - bsdf.matte.x)) * (1 - water.murk);
    dio_bsdf_dim_matte(&bsdf, water.murk);
    if (path->bounce == 0) {
        DioVec3 bed = hit->point.hull ? dio_surface_at(path->scene, hit, path->ray.direction).finish.color
                                      : dio_all3(1);
        note_first(path, &water.surface, dio_along3(bsdf.albedo, bed, through));
    }
    if (luck < through) return false;
    path->throughput = dio_scale3(path->throughput, 1 / (1 - through));
    path->surface = water.surface;
    path->bsdf = bsdf;
    return true;
}

static void meet_glow(Path *path, const DioTraceHit *hit, const DioTraceSurface *surface) {
    DioVec3 light = dio_times3(path->throughput, surface->glow);
    if (path->bounce == 0) {
        path->result.glow = light;
    } else if (dio_greatest3(light) > 0) {
        double other = path->glow_chance * dio_glow_density(path->scene, &path->surface, hit, surface);
        gather(path, DIO_FILM_SOFT, dio_scale3(light, weight_against(path->density, other)),
               path->bounce > 1);
    }
}

/* Moves to the next surface; false where the path ends. */
static bool advance(Path *path) {
    const DioTraceScene *scene = path->scene;
    path->ray.seed = dio_random_bits(&path->random);
    path->result.ray_count++;
    DioTraceHit hit = dio_ray_first_hit(scene, &path->ray);
    if (scene->vista->scenery->water_count && stops_at_water(path, &hit, dio_sample_square(&path->sampler).x))
        return true;
    if (!hit.point.hull) {
        if (!path->result.has_hit) return false;
        DioVec3 sky = (path->is_mirrored || path->bounce == 0 ? dio_sky_mirrored : dio_sky_light_from)(
            scene, path->ray.direction);
        gather(path, DIO_FILM_SOFT, dio_times3(path->throughput, sky), path->bounce > 1);
        return false;
    }
    DioTraceSurface surface = dio_surface_at(scene, &hit, path->ray.direction);
    meet_glow(path, &hit, &surface);
    path->surface = surface;
    path->bsdf = bsdf_of(path, &surface);
    note_first(path, &surface, path->bsdf.albedo);
    return !surface.is_unlit;
}

/* Russian roulette weighs the path against its first surface, so dark things are no noisier than pale ones.
 */
static bool scatter(Path *path) {
    DioVec2 choice = dio_sample_square(&path->sampler);
    bool from_gloss = choice.x < path->bsdf.gloss_chance;
    DioVec3 direction = dio_bsdf_draw(&path->bsdf, dio_sample_square(&path->sampler), from_gloss);
    DioScattering scattering = dio_bsdf_toward(&path->bsdf, direction);
    if (!(scattering.density > 0)) return false;
    path->throughput = dio_times3(path->throughput, dio_scale3(scattering.share, 1 / scattering.density));
    if (path->bounce == 0) path->first_albedo = dio_greatest3(path->throughput);
    double chance = dio_min(dio_greatest3(path->throughput) / (path->first_albedo + 1e-9),
                            path->bounce < SURE_BOUNCES ? 1 : 0.95);
    if (path->bounce == 0 || (path->bounce == 1 && path->is_image)) chance = chance > 0;
    if (!(choice.y < chance)) return false;
    path->throughput = dio_scale3(path->throughput, 1 / chance);
    path->density = scattering.density;
    /* A smoothed normal can send a ray into its own triangle. Folding it back loses no light. */
    double rise = dio_dot3(direction, path->surface.plane);
    if (rise < 0) {
        direction = dio_along3(direction, path->surface.plane, -2 * rise);
        path->density = dio_bsdf_toward(&path->bsdf, direction).density;
    }
    path->is_mirrored = from_gloss && path->bsdf.is_mirror;
    if (path->bounce == 0) path->is_image = path->is_mirrored;
    path->is_blurred |= !from_gloss;
    path->ray = (DioTraceRay){path->surface.place, direction, HUGE_VAL};
    return true;
}

DioPathResult dio_follow_path(const DioTraceScene *scene, DioTraceRay ray, DioSampler sampler) {
    const DioFrameBlock *block = &scene->lighting.block;
    Path path = {scene,
                 sampler,
                 {sampler.seeds.state ^ (sampler.reversed_index + UINT64_C(1)) * 0xD1342543DE82EF95U},
                 ray,
                 {1, 1, 1}};
    double sky = dio_max(dio_brightness(dio_vec3_of_block(block->sky_light)), 0);
    path.faint = 0.001 + 0.03 * sky;
    path.glow_contrast = scene->brightest_glow / (sky + 1e-9);
    for (; path.bounce < MOST_BOUNCES && advance(&path); path.bounce++) {
        light_surface(&path);
        if (!scatter(&path)) break;
    }
    return path.result;
}
