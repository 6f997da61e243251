#include "support/ray_caster.h"

#include <stdlib.h>

enum { MOST_LAYERS = 256, MOST_STEPS = 2000 };

typedef struct Ray {
    Point from, step; /* the point at t is from + t * step */
} Ray;

/* Something see-through that the ray passed. */
typedef struct Layer {
    double t, light; /* `light` is what the texel is multiplied by */
    uint32_t texel;
} Layer;

typedef struct Sight {
    double t;
    int32_t sector;
    const DioMaterial *material; /* NULL if the ray left the map */
    double u, v;                 /* in repeats */
    const DioWall *wall;         /* what was hit is one of these */
    const DioFlat *flat;
    bool stop_at_doors;
    int layer_count, room_count;
    int32_t rooms[MOST_STEPS]; /* the sectors that it went through */
    Layer layers[MOST_LAYERS];
} Sight;

static double light_at(const DioLevel *level, const Sight *seen, Ray ray, const DioWall *grate);

static Point point_at(Ray ray, double t) {
    return (Point){ray.from.x + t * ray.step.x, ray.from.y + t * ray.step.y, ray.from.z + t * ray.step.z};
}

double height_of(const DioFlat *flat, Point point) {
    return flat->z + flat->rise + flat->gradient.x * point.x + flat->gradient.y * point.y;
}

static bool holds_in_plan(const DioLevel *level, int32_t index, Point point, double slack) {
    const DioSector *sector = &level->sectors[index];
    double turned = 0;
    for (int32_t i = 0; i < sector->wall_count; i++) {
        const DioWall *wall = &level->walls[sector->first_wall + i];
        double ax = wall->a.x - point.x;
        double ay = wall->a.y - point.y;
        double bx = wall->b.x - point.x;
        double by = wall->b.y - point.y;
        double share =
            fmin(fmax((ax * (ax - bx) + ay * (ay - by)) / (pow(ax - bx, 2) + pow(ay - by, 2)), 0), 1);
        if (hypot(ax + share * (bx - ax), ay + share * (by - ay)) < slack) return true;
        turned += atan2(ax * by - ay * bx, ax * bx + ay * by);
    }
    return turned > M_PI;
}

bool sector_holds(const DioLevel *level, int32_t sector, Point point, double slack) {
    return point.z >= height_of(&level->sectors[sector].floor, point) - slack &&
           point.z <= height_of(&level->sectors[sector].ceiling, point) + slack &&
           holds_in_plan(level, sector, point, slack);
}

static uint32_t texel_at(const DioTexture *texture, double u, double v) {
    int x = (int)fmin((u - floor(u)) * texture->width, texture->width - 1);
    int y = (int)fmin((v - floor(v)) * texture->height, texture->height - 1);
    return texture->texels[x * texture->pitch + y];
}

/* Where the ray leaves through a wall that faces it. */
static double wall_crossing(const DioWall *wall, Ray ray) {
    double ex = wall->b.x - wall->a.x;
    double ey = wall->b.y - wall->a.y;
    double outwards = ray.step.x * ey - ray.step.y * ex;
    if (outwards <= 0) return INFINITY;
    double ox = wall->a.x - ray.from.x;
    double oy = wall->a.y - ray.from.y;
    double share = (ox * ray.step.y - oy * ray.step.x) / outwards;
    return share < 0 || share > 1 ? INFINITY : (ox * ey - oy * ex) / outwards;
}

static double flat_crossing(const DioFlat *flat, Ray ray, double up) {
    double closing = ray.step.z - flat->gradient.x * ray.step.x - flat->gradient.y * ray.step.y;
    return closing * up > 0 ? (height_of(flat, ray.from) - ray.from.z) / closing : INFINITY;
}

static void show(Sight *sight, const DioMaterial *material, double a, double b) {
    sight->material = material;
    sight->u = a * material->scale.x + material->offset.x;
    sight->v = b * material->scale.y + material->offset.y;
}

static double foot_of_rail(const DioLevel *level, const DioWall *wall, const DioBand *band, DioVec2 end) {
    Point point = {end.x, end.y, 0};
    double floors = fmax(height_of(&level->sectors[wall->sector].floor, point),
                         height_of(&level->sectors[band->next].floor, point));
    return band == wall->bands ? floors : fmax(floors, band[-1].top);
}

static void show_flat(Sight *sight, const DioFlat *flat, Point point) {
    show(sight, &flat->material, point.x * flat->turn.x + point.y * flat->turn.y,
         point.y * flat->turn.x - point.x * flat->turn.y);
    sight->wall = NULL;
    sight->flat = flat;
}

static double step_height(const DioFlat *flat, Point point) {
    return flat->tilted ? height_of(flat, point) : flat->z;
}

static void meet_step(const DioLevel *level, const DioBand *band, bool lower, double along, Ray ray,
                      Sight *sight) {
    const DioFlat *flat = lower ? &level->sectors[band->next].floor : &level->sectors[band->next].ceiling;
    bool faces_eye = lower ? ray.from.z > flat->z : ray.from.z < flat->z;
    if ((lower ? band->bare_lower : band->bare_upper) && faces_eye && !flat->sloped) {
        sight->t = (flat->z - ray.from.z) / ray.step.z;
        sight->sector = band->next;
        show_flat(sight, flat, point_at(ray, sight->t));
        return;
    }
    const DioMaterial *step = lower ? &band->lower : &band->upper;
    show(sight, step, along, (step->anchor == DIO_ANCHOR_FIXED ? 0 : flat->z) - point_at(ray, sight->t).z);
}

/* Returns the sector to go on in, or DIO_NONE with the sight filled in. */
static int32_t meet_wall(const DioLevel *level, const DioWall *wall, Ray ray, Sight *sight) {
    Point point = point_at(ray, sight->t);
    double along = wall->start + hypot(point.x - wall->a.x, point.y - wall->a.y);
    const DioFlat *ceiling = &level->sectors[wall->sector].ceiling;
    const DioBand *band = wall->bands;
    while (point.z > band->top) band++;
    sight->wall = wall;
    if (ceiling->material.sky && !band->open_sky && point.z > height_of(ceiling, point)) {
        show_flat(sight, ceiling, point);
        return DIO_NONE;
    }
    if (band->next == DIO_NONE) {
        show(sight, &band->upper, along, -point.z);
        return DIO_NONE;
    }
    const DioSector *next = &level->sectors[band->next];
    if (point.z < step_height(&next->floor, point)) {
        meet_step(level, band, true, along, ray, sight);
    } else if (band->open_sky &&
               point.z > fmin(height_of(ceiling, point), height_of(&next->ceiling, point))) {
        return band->next;
    } else if (point.z > step_height(&next->ceiling, point)) {
        meet_step(level, band, false, along, ray, sight);
    } else if (point.z < height_of(&next->floor, point) || point.z > height_of(&next->ceiling, point)) {
        const DioFlat *slope = point.z < height_of(&next->floor, point) ? &next->floor : &next->ceiling;
        show(sight, &slope->sidewall, band->far_start - along, 0);
        sight->v = point.z - (slope->sidewall_leans ? height_of(slope, point) : slope->z);
    } else {
        const DioMaterial *grate = &band->middle;
        double rail_top = 0;
        if (band->rail > 0) {
            double share = (along - wall->start) / wall->length;
            rail_top = band->rail + foot_of_rail(level, wall, band, wall->a) * (1 - share) +
                       foot_of_rail(level, wall, band, wall->b) * share;
        }
        bool within = band->rail > 0 ? point.z <= rail_top && point.z >= rail_top - band->rail
                                     : point.z >= band->middle_bottom && point.z <= band->middle_top;
        if (grate->texture && within && sight->layer_count < MOST_LAYERS && !sight->stop_at_doors)
            sight->layers[sight->layer_count++] =
                (Layer){sight->t, light_at(level, sight, ray, wall),
                        texel_at(grate->texture, along * grate->scale.x + grate->offset.x,
                                 (rail_top - point.z) * grate->scale.y + grate->offset.y)};
        return band->next;
    }
    return DIO_NONE;
}

static int32_t meet_flat(const DioLevel *level, const DioFlat *flat, Ray ray, Sight *sight) {
    Point point = point_at(ray, sight->t + 1e-9);
    for (int32_t i = 0; i < flat->beyond_count; i++)
        if (holds_in_plan(level, flat->beyond[i], point, 0)) return flat->beyond[i];
    if (!flat->beyond) show_flat(sight, flat, point);
    return DIO_NONE;
}

/* Follows a ray until it hits something or passes `limit`. */
static void follow(const DioLevel *level, int32_t start, Ray ray, double limit, Sight *sight) {
    const DioWall *came_by = NULL;
    sight->t = 0;
    sight->sector = start;
    sight->material = NULL;
    sight->layer_count = sight->room_count = 0;
    /* Exactly through a vertex, a ray could circle it for ever. */
    for (int32_t index = start, steps = 0; index != DIO_NONE && steps < MOST_STEPS; steps++) {
        const DioSector *sector = &level->sectors[index];
        const DioWall *exit = NULL;
        double to_floor = flat_crossing(&sector->floor, ray, -1);
        /* Whether the sky is reached depends on the wall beyond it. */
        double t =
            fmin(to_floor, sector->ceiling.material.sky ? INFINITY : flat_crossing(&sector->ceiling, ray, 1));
        for (int32_t i = 0; i < sector->wall_count; i++) {
            const DioWall *wall = &level->walls[sector->first_wall + i];
            double crossing = wall_crossing(wall, ray);
            if (wall == came_by || crossing < sight->t - 1e-9 || crossing >= t) continue;
            t = crossing;
            exit = wall;
        }
        sight->t = t;
        sight->sector = sight->rooms[sight->room_count++] = index;
        bool in_door = sector->mover != DIO_NONE && level->movers[sector->mover].door && index != start;
        if (t >= limit || (sight->stop_at_doors && in_door)) return;
        came_by = exit;
        index = exit ? meet_wall(level, exit, ray, sight)
                     : meet_flat(level, t == to_floor ? &sector->floor : &sector->ceiling, ray, sight);
    }
}

/* Doom picks one of 32 shades from the light level and the depth, in units of which 32 make one of ours. */
static double dimmed(const DioLevel *level, double light, int contrast, double dimming, double depth) {
    if (level->lighting != DIO_LIGHTING_DOOM) return fmin(fmax(light - dimming * depth, 0), 1);
    int light_level = (int)fmin(fmax(fmin(floor(light * 16), 15) + contrast, 0), 15);
    double shade = 4 * (15 - light_level) - fmin(1280 / (32 * depth), 23.5) + 32 * dimming * depth;
    return 1 - fmin(fmax(shade, 0), 31) / 32;
}

/* A light counts if it reaches the point just in front of the surface, and is not behind a grate. */
static double light_at(const DioLevel *level, const Sight *seen, Ray ray, const DioWall *grate) {
    Point point = point_at(ray, seen->t * (1 - 1e-7));
    int32_t sector = seen->sector;
    const DioWall *wall = seen->wall;
    double sum = level->sectors[sector].light - (wall ? wall->shade : seen->flat->shade);
    for (int32_t i = 0; i < level->light_count; i++) {
        const DioLight *light = &level->lights[i];
        Point from = {light->spot.at.x, light->spot.at.y, light->spot.z};
        Ray shadow = {from, {point.x - from.x, point.y - from.y, point.z - from.z}};
        if (grate && wall_crossing(grate, shadow) == INFINITY) continue;
        Sight sight;
        sight.stop_at_doors = true;
        follow(level, light->spot.sector, shadow, 1, &sight);
        if (sight.t >= 1 && sight.sector == sector)
            sum += 1 / (1 + light->falloff * hypot(hypot(shadow.step.x, shadow.step.y), shadow.step.z));
    }
    int contrast = !wall ? 0 : wall->a.x == wall->b.x ? 1 : wall->a.y == wall->b.y ? -1 : 0;
    return dimmed(level, sum, contrast, level->sectors[sector].dimming, seen->t);
}

/* The ray in a thing's own terms: x along its angle, y to the right of that. */
static Ray turned_ray(Ray ray, Point origin, double angle) {
    double c = cos(angle);
    double s = sin(angle);
    Point from = {ray.from.x - origin.x, ray.from.y - origin.y, ray.from.z - origin.z};
    return (Ray){{from.x * c + from.y * s, from.y * c - from.x * s, from.z},
                 {ray.step.x * c + ray.step.y * s, ray.step.y * c - ray.step.x * s, ray.step.z}};
}

static Layer sample(const DioTexture *texture, double t, double u, double v) {
    bool hit = t > 0 && u >= 0 && u < 1 && v >= 0 && v < 1;
    return (Layer){t, 1, hit ? texel_at(texture, u, v) : 0};
}

static Layer meet_voxels(const DioThing *thing, Ray local) {
    const DioThingLook *look = thing->look;
    double from[3] = {local.from.x, local.from.y, local.from.z};
    double step[3] = {local.step.x, local.step.y, local.step.z};
    for (int i = 0; i < 3; i++) {
        from[i] = from[i] * 16 / thing->size[i] + (i < 2 ? look->cells[i] / 2.0 : 0);
        step[i] = step[i] * 16 / thing->size[i];
    }
    /* Every plane between cells is tried: the nearest where the ray goes from an empty cell to a full one. */
    Layer nearest = {INFINITY, 1, 0};
    for (int axis = 0; axis < 3; axis++)
        for (int plane = 0; plane <= look->cells[axis]; plane++) {
            double t = (plane - from[axis]) / step[axis];
            uint32_t cells[2] = {0};
            for (int after = 0; after < 2 && t > 0 && t < nearest.t; after++) {
                double at[3];
                bool inside = true;
                for (int i = 0; i < 3; i++) {
                    at[i] = i == axis ? plane - (after == (step[axis] < 0)) : floor(from[i] + t * step[i]);
                    inside &= at[i] >= 0 && at[i] < look->cells[i];
                }
                if (inside)
                    cells[after] =
                        look->images[0]
                            ->texels[(int)(at[2] * look->cells[1] + at[1]) * look->images[0]->pitch +
                                     (int)at[0]];
            }
            if (!(cells[0] >> 24) && cells[1] >> 24) nearest = (Layer){t, 1, cells[1] | 0xFF000000U};
        }
    return nearest;
}

static Layer meet_thing(const DioLevel *level, const DioThing *thing, Ray ray, double yaw) {
    const DioThingLook *look = thing->look;
    const DioFlat *floor_under = &level->sectors[thing->spot.sector].floor;
    Point centre = {thing->spot.at.x, thing->spot.at.y, thing->spot.z + floor_under->z - floor_under->rest};
    const DioTexture *const *images = thing->images ? thing->images : look->images;
    if (thing->removed || !images[0]) return (Layer){0};
    /* Most things are nowhere near the ray. */
    double aside = (centre.x - ray.from.x) * ray.step.y - (centre.y - ray.from.y) * ray.step.x;
    if (aside * aside > thing->reach * thing->reach * (ray.step.x * ray.step.x + ray.step.y * ray.step.y))
        return (Layer){0};
    Ray local = turned_ray(ray, centre, look->type == DIO_THING_FACE ? yaw : thing->angle);
    if (look->type == DIO_THING_VOXEL) return meet_voxels(thing, local);
    double t = look->type == DIO_THING_FLAT ? -local.from.z / local.step.z : -local.from.x / local.step.x;
    Point point = point_at(local, t);
    if (look->type == DIO_THING_FLAT) {
        if (!(local.from.z > 0 ? thing->shows_top : thing->shows_underside)) return (Layer){0};
        return sample(images[0], t, 0.5 + point.x / thing->size[0], 0.5 + point.y / thing->size[1]);
    }
    if (look->type == DIO_THING_WALL && !thing->shows_back && local.from.x > 0) return (Layer){0};
    long facing =
        look->directional
            ? lround(-(atan2(ray.from.y - centre.y, ray.from.x - centre.x) + thing->angle) / (M_PI / 4))
            : 0;
    return sample(images[(facing % 8 + 8) % 8], t, 0.5 + point.y / thing->size[0],
                  0.5 - point.z / thing->size[1]);
}

static void lay_over(double color[3], Layer layer, const DioFade *fade) {
    double haze = fade->enabled ? fmin(fmax((layer.t - fade->start) / (fade->end - fade->start), 0), 1) : 0;
    for (int i = 0; i < 3; i++) {
        double own =
            (layer.texel >> 8 * i & 255) * layer.light * (1 - haze) + (fade->color >> 8 * i & 255) * haze;
        color[i] += (own - color[i]) * (layer.texel >> 24) / 255;
    }
}

static int farthest_first(const void *a, const void *b) {
    double difference = ((const Layer *)b)->t - ((const Layer *)a)->t;
    return (difference > 0) - (difference < 0);
}

static uint32_t sky_texel(const DioMaterial *sky, Ray ray) {
    double v = fmax(
        sky->offset.y - sky->scale.y * ray.step.z / (sky->backdrop ? 1 : hypot(ray.step.x, ray.step.y)), 0);
    return texel_at(sky->texture, sky->offset.x + sky->scale.x * atan2(ray.step.y, ray.step.x) / (2 * M_PI),
                    sky->backdrop ? v : fmin(v, 1 - 1e-9));
}

/* The sky hides the sectors that the ray never came to, and all in them that does not rise into it. */
static bool shows_against_sky(const DioLevel *level, const DioThing *thing, const Sight *sight) {
    for (int32_t i = 0; i < level->towering_count; i++)
        if (&level->things[level->towering[i]] == thing) return true;
    for (int i = 0; i < sight->room_count; i++) {
        const DioSector *room = &level->sectors[sight->rooms[i]];
        for (int32_t j = 0; j < room->thing_count; j++)
            if (&level->things[room->things[j]] == thing) return true;
    }
    return false;
}

uint32_t cast_pixel(const DioLevel *level, const RayCamera *camera, uint32_t x, uint32_t y) {
    double focal = camera->width / 2.0 / tan(camera->fov / 2);
    double right = (x + 0.5 - camera->width / 2.0) / focal;
    double up = tan(camera->pitch) + (camera->height / 2.0 - y - 0.5) / (focal * level->pixel_aspect);
    Ray ray = {
        camera->eye,
        {cos(camera->yaw) - right * sin(camera->yaw), sin(camera->yaw) + right * cos(camera->yaw), up}};
    Sight sight;
    sight.stop_at_doors = false;
    follow(level, camera->sector, ray, INFINITY, &sight);
    if (!sight.material || !sight.material->texture) return 0;

    double color[3] = {0};
    if (sight.material->sky) {
        lay_over(color, (Layer){0, 1, sky_texel(sight.material, ray) | 0xFF000000U}, &(DioFade){0});
        sight.t = INFINITY;
    } else {
        uint32_t texel = texel_at(sight.material->texture, sight.u, sight.v) | 0xFF000000U;
        lay_over(color, (Layer){sight.t, light_at(level, &sight, ray, NULL), texel}, &level->fade);
    }
    for (int32_t i = 0; i < level->thing_count && sight.layer_count < MOST_LAYERS; i++) {
        const DioThing *thing = &level->things[i];
        const DioSector *home = &level->sectors[thing->spot.sector];
        Layer layer = meet_thing(level, thing, ray, camera->yaw);
        bool sunk = thing->look->overlaps_flats && !sight.wall && layer.texel >> 24 == 255 &&
                    sight.flat->z == (ray.step.z < 0 ? home->floor.z : home->ceiling.z);
        if (!(layer.texel >> 24) || (layer.t > sight.t * (1 + 1e-9) && !sunk)) continue;
        if (sight.material->sky && !shows_against_sky(level, thing, &sight)) continue;
        bool lit_by_sector = level->lighting == DIO_LIGHTING_DOOM && !thing->look->bright;
        layer.light = dimmed(level, (lit_by_sector ? home->light : 1) - thing->shade, 0,
                             thing->look->bright ? 0 : home->dimming, layer.t);
        sight.layers[sight.layer_count++] = layer;
    }
    qsort(sight.layers, (size_t)sight.layer_count, sizeof(Layer), farthest_first);
    for (int i = 0; i < sight.layer_count; i++) lay_over(color, sight.layers[i], &level->fade);
    return (uint32_t)lround(color[0]) | (uint32_t)lround(color[1]) << 8 | (uint32_t)lround(color[2]) << 16 |
           0xFF000000U;
}
