/* The sun, the sky and the haze over a city, from noon to night. */
#include "kinds/grammar/world/town.h"

static const double USUAL_SUN[2] = {220, 40};
/* In spans of the city: where haze has taken 63% of the light, and where the ground ends, unseen. */
static const double HAZE_SPANS = 5, HORIZON_SPANS = 16;
static const double LEAST_SPAN = 12, SHARP_SHADOWS = 10; /* in blocks */
enum { SHADOW_SIDE = 4096 };

typedef struct Hour {
    double elevation;
    DioRgb sun, sky, haze, from_above, from_below;
    double sunlight, skylight; /* as shares of a surface's own colour */
} Hour;

// clang-format off
static const Hour hours[] = {
    {-8, 0xFF7A3C, 0x0A1230, 0x1C2444, 0x8498DC, 0x484C68, 0,    0.18},
    { 0, 0xFF9048, 0x2A3868, 0xC08468, 0xA4ACE4, 0x907078, 0.8,  0.36},
    { 8, 0xFFBC70, 0x48659E, 0xF0BC8C, 0xB8C0EC, 0xC09C84, 1.55, 0.5},
    {20, 0xFFE0B4, 0x5C94D4, 0xE8E0D8, 0xCCDCF8, 0xD4C0A4, 1.15, 0.56},
    {40, 0xFFF1DC, 0x5C9CE0, 0xD8E6F2, 0xD8E6FF, 0xE0D0B8, 0.85, 0.58},
};
// clang-format on

static DioRgb mix_colors(DioRgb from, DioRgb to, double share) {
    DioRgb mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (DioRgb)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift;
    return mixed;
}

static Hour hour_at(double elevation) {
    const Hour *a = hours;
    while (a + 2 < hours + DIO_COUNT(hours) && elevation > a[1].elevation) a++;
    const Hour *b = a + 1;
    double share = dio_clamp((elevation - a->elevation) / (b->elevation - a->elevation), 0, 1);
    return (Hour){elevation,
                  mix_colors(a->sun, b->sun, share),
                  mix_colors(a->sky, b->sky, share),
                  mix_colors(a->haze, b->haze, share),
                  mix_colors(a->from_above, b->from_above, share),
                  mix_colors(a->from_below, b->from_below, share),
                  a->sunlight + (b->sunlight - a->sunlight) * share,
                  a->skylight + (b->skylight - a->skylight) * share};
}

void dio_town_light(DioTown *town, const double *sun) {
    DioScenery *scenery = &town->scenery;
    if (!sun) sun = USUAL_SUN;
    Hour hour = hour_at(sun[1]);
    double span =
        dio_max(dio_length3(dio_sub3(scenery->bounds.max, scenery->bounds.min)), LEAST_SPAN * town->unit);
    town->horizon = HORIZON_SPANS * span;
    town->sun = (DioSun){
        hour.sun,    DIO_PI * hour.sunlight,    dio_gaze(dio_radians(-sun[0]), dio_radians(sun[1])), true,
        SHADOW_SIDE, SHARP_SHADOWS * town->unit};
    town->fog = (DioFog){DIO_FOG_EXPONENTIAL_SQUARED, hour.haze, 1 / (HAZE_SPANS * span)};
    scenery->suns = &town->sun;
    scenery->sun_count = sun[1] >= 0;
    scenery->fog = &town->fog;
    scenery->sky_color = hour.sky;
    scenery->sky_light = (DioSkyLight){hour.from_above, hour.from_below, DIO_PI * hour.skylight};
}
