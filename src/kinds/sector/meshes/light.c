/* A level's light multiplies sRGB texels, and comes from nowhere. Here it becomes light that can be traced.
 */
#include "kinds/sector/meshes/maker.h"
#include "kinds/sector/things.h"

static const double USUAL_DEPTH = 4;      /* at which what dims with depth is judged */
static const double INDOOR_SHARE = 0.9;   /* of a sector's light that glows; bounces bring the rest */
static const double OUTDOOR_SHARE = 0.25; /* the same, where there is also the sun and the sky */
static const double DOOM_LIFT = 1.5;      /* its textures are so dark that little bounces */
static const double FULL_LIGHT = 0.65;    /* stands for that of a thing that the level does not light */
static const double USUAL_SLANT = 0.7;    /* the cosine that a lamp makes up for, as the level's have none */
static const double NEAR = 1.5, FAR = 8;  /* the distances at which a lamp is matched */
static const double SUN_FALLOFF = 0.05;   /* a lamp under the sky that fades no faster is there for a sun */
static const double LOWEST_SUN = 0.5;     /* the tangent of its elevation */
static const DioVec3 TO_SUN = {-0.45, 0.75, 0.48};
enum { SUN_COLOR = 0xFFF4E0, SHADOW_MAP_SIZE = 2048, SHADOW_DISTANCE = 40 };

static double linear(double light) {
    return dio_srgb_to_linear(dio_clamp(light, 0, 1));
}

static double light_of(const DioLevel *level, const DioSector *sector, double light) {
    if (level->lighting == DIO_LIGHTING_DOOM)
        light = dio_max(dio_doom_light(light) + DIO_DOOM_GLOW / USUAL_DEPTH, DIO_DOOM_LEAST);
    return linear(light - sector->dimming * USUAL_DEPTH);
}

double dio_mesh_glow(const DioMeshMaker *maker, const DioSector *sector, double shade) {
    if (!maker->lens) return 0;
    double share = sector->ceiling.material.sky ? OUTDOOR_SHARE : INDOOR_SHARE;
    if (maker->level->lighting == DIO_LIGHTING_DOOM) share *= DOOM_LIFT;
    return share * light_of(maker->level, sector, sector->light - shade);
}

bool dio_thing_holds_lamp(const DioLevel *level, const DioThing *thing) {
    DioRange heights = dio_thing_heights(level, thing);
    for (const DioLight *light = level->lights; light < level->lights + level->light_count; light++) {
        double above = light->spot.z - dio_clamp(light->spot.z, heights.low, heights.high);
        if (hypot(dio_length(dio_sub(light->spot.at, thing->spot.at)), above) <= thing->reach + 0.25)
            return true;
    }
    return false;
}

double dio_mesh_thing_glow(const DioMeshMaker *maker, const DioThing *thing, bool holds_lamp) {
    const DioSector *sector = &maker->level->sectors[thing->spot.sector];
    if (maker->lens && (thing->look->bright || holds_lamp)) return linear(1 - thing->shade);
    double lift = maker->level->lighting == DIO_LIGHTING_DOOM ? 0 : dio_max(FULL_LIGHT - sector->light, 0);
    return dio_mesh_glow(maker, sector, thing->shade - lift);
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

const DioLight *dio_lamp_for_sun(const DioLevel *level) {
    for (const DioLight *light = level->lights; light < level->lights + level->light_count; light++)
        if (light->falloff <= SUN_FALLOFF && level->sectors[light->spot.sector].ceiling.material.sky)
            return light;
    return NULL;
}

/* Over the floors of all that is under the sky. Negative if nothing is. */
static double mean_outdoor_light(const DioLevel *level) {
    double area = 0;
    double light = 0;
    for (const DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        if (!sector->ceiling.material.sky) continue;
        area += dio_mesh_area(level, sector);
        light += dio_mesh_area(level, sector) * light_of(level, sector, sector->light);
    }
    return area > 0 ? light / area : -1;
}

const DioSun *dio_mesh_sun(DioMeshMaker *maker) {
    const DioLevel *level = maker->level;
    double light = mean_outdoor_light(level);
    DioSun *sun = light >= 0 ? DIO_NEW(maker->arena, DioSun, 1) : NULL;
    if (!sun) return NULL;
    DioVec3 direction = TO_SUN;
    const DioLight *lamp = dio_lamp_for_sun(level);
    if (lamp) { /* as the player first sees it */
        DioVec2 away = dio_sub(lamp->spot.at, level->start.at);
        direction = (DioVec3){
            away.x, dio_max(lamp->spot.z - level->start.z, LOWEST_SUN * dio_length(away) + 1), away.y};
        light = dio_min(light + gain_at(level, lamp, dio_length3(direction)), 1);
    }
    *sun = (DioSun){SUN_COLOR, DIO_PI * light, dio_unit3(direction), true, SHADOW_MAP_SIZE, SHADOW_DISTANCE};
    return sun;
}
