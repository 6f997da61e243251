/* Turns surfaces into jobs for the painters. The level is in doubles and a job in floats, so every value is
 * first made relative to the eye, the tile and the nearest repeat of its texture. */
#include "kinds/sector/render/tile.h"

/* A surface seen at a slant is blurred half as much as would stop all shimmer: more looks smeared. */
static const double SLANT_BLUR = 0.5;

static float fraction(double repeats) {
    return (float)(repeats - floor(repeats));
}

DioLinear dio_tile_line(const DioTile *tile, DioLine line) {
    return (DioLinear){(float)dio_line_at(line, tile->left), (float)line.slope};
}

static void light_as_doom(DioLook *look, double light) {
    look->light = (float)dio_doom_light(light);
    look->glow = DIO_DOOM_GLOW;
    look->least = DIO_DOOM_LEAST;
}

DioLook dio_look_of(const DioScene *scene, const DioTexture *texture, DioAmbience ambience,
                    const DioLightmap *lightmap) {
    DioLook look = {.texture = *texture,
                    .lightmap = lightmap,
                    .light = lightmap ? 1 : (float)ambience.light,
                    .dimming = (float)ambience.dimming};
    if (scene->level->lighting == DIO_LIGHTING_DOOM) light_as_doom(&look, ambience.light);
    const DioFade *fade = &scene->level->fade;
    if (fade->enabled) {
        look.fade_start = (float)fade->start;
        look.fade_rate = (float)(1 / (fade->end - fade->start));
        look.fade_color = fade->color;
    }
    return look;
}

static DioLook wall_look(const DioScene *scene, const DioHit *hit, DioWallMapping mapping) {
    const DioSector *sector = &scene->level->sectors[hit->sector];
    DioAmbience ambience = {sector->light - hit->wall->shade, sector->dimming};
    /* Doom sets corners off by one light level. Its brightest is just under 1. */
    if (scene->level->lighting == DIO_LIGHTING_DOOM)
        ambience.light = dio_min(ambience.light, 0.99) +
                         ((hit->wall->direction.x == 0) - (hit->wall->direction.y == 0)) / 16.0;
    DioLook look = dio_look_of(scene, mapping.texture, ambience, hit->wall->lightmap);
    double distance = dio_wall_side(hit->wall, scene->view.eye.at);
    look.blur = (float)(fabs(mapping.v_per_z) * look.texture.height / scene->view.focal_y);
    look.blur_squared = (float)(SLANT_BLUR * fabs(mapping.per_length.x) * look.texture.width /
                                (scene->view.focal_x * distance));
    return look;
}

static DioLook flat_look(const DioScene *scene, const DioSector *sector, const DioFlat *flat) {
    DioLook look = dio_look_of(scene, flat->material.texture,
                               (DioAmbience){sector->light - flat->shade, sector->dimming}, flat->lightmap);
    double distance = fabs(dio_flat_height(flat, scene->view.eye.at) - scene->view.eye.z);
    double density = dio_max(fabs(flat->material.scale.x) * look.texture.width,
                             fabs(flat->material.scale.y) * look.texture.height);
    look.blur = (float)(density / scene->view.focal_x);
    look.blur_squared = (float)(SLANT_BLUR * density / (scene->view.focal_y * distance));
    return look;
}

/* The side of a slope takes its u from the slope's own edge, and has one repeat to a unit of height. */
static DioWallMapping sidewall_mapping(const DioHit *hit, const DioFlat *slope) {
    const DioMaterial *material = &slope->sidewall;
    const DioWall *wall = hit->wall;
    bool leans = slope->sidewall_leans;
    return (DioWallMapping){
        material->texture,
        {(hit->band->far_start - wall->start) * material->scale.x + material->offset.x,
         leans ? -dio_flat_height(slope, wall->a) : -slope->z},
        {-material->scale.x, leans ? -dio_dot(slope->gradient, wall->direction) : 0},
        1,
    };
}

DioWallMapping dio_wall_mapping(const DioLevel *level, const DioHit *hit, const DioMaterial *material) {
    double anchor = 0;
    if (hit->band->next != DIO_NONE) {
        const DioSector *next = &level->sectors[hit->band->next];
        if (hit->part == DIO_PART_FLOOR_SIDE) return sidewall_mapping(hit, &next->floor);
        if (hit->part == DIO_PART_CEILING_SIDE) return sidewall_mapping(hit, &next->ceiling);
        if (material->anchor == DIO_ANCHOR_NEXT_FLOOR) anchor = next->floor.z;
        if (material->anchor == DIO_ANCHOR_NEXT_CEILING) anchor = next->ceiling.z;
    }
    return (DioWallMapping){
        material->texture,
        {hit->wall->start * material->scale.x + material->offset.x,
         anchor * material->scale.y + material->offset.y},
        {material->scale.x, 0},
        -material->scale.y,
    };
}

/* Right, up and forward. */
static DioVec3 in_view(const DioView *view, DioVec3 vector) {
    DioVec2 plan = {vector.x, vector.y};
    return (DioVec3){dio_cross(view->forward, plan), vector.z, dio_dot(view->forward, plan)};
}

static DioVec3 cross(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* scale * vector . (the pixel's ray, taken to a depth of 1). */
static DioRamp dot_ray(const DioTile *tile, DioVec3 vector, double scale) {
    const DioView *view = &tile->scene.view;
    double per_x = scale * vector.x / view->focal_x;
    double per_y = -scale * vector.y / view->focal_y;
    return (DioRamp){
        (float)(scale * vector.z + per_x * (tile->left - view->centre_x) - per_y * view->horizon),
        (float)per_x, (float)per_y};
}

bool dio_aim_plane(DioPlaneJob *job, const DioTile *tile, DioSheet sheet) {
    const DioView *view = &tile->scene.view;
    DioVec3 origin = in_view(view, (DioVec3){sheet.origin.x - view->eye.at.x, sheet.origin.y - view->eye.at.y,
                                             sheet.origin.z - view->eye.z});
    DioVec3 s_axis = in_view(view, sheet.s_axis);
    DioVec3 t_axis = in_view(view, sheet.t_axis);
    DioVec3 normal = cross(s_axis, t_axis);
    double volume = origin.x * normal.x + origin.y * normal.y + origin.z * normal.z;
    double scale = fabs(volume) > 1e-18 ? 1 / volume : 0;
    job->nearness = dot_ray(tile, normal, scale);
    job->s = dot_ray(tile, cross(t_axis, origin), scale);
    job->t = dot_ray(tile, cross(origin, s_axis), scale);
    return scale != 0;
}

static DioVec2 sample_at(const DioLightmap *map, DioVec2 point) {
    return (DioVec2){(point.x - map->origin.x) * map->density.x - 0.5,
                     (point.y - map->origin.y) * map->density.y - 0.5};
}

static void light_plane(DioPlaneJob *job, DioVec2 origin, double s_length, double t_length) {
    const DioLightmap *map = job->look.lightmap;
    if (!map) return;
    DioVec2 sample = sample_at(map, origin);
    job->light_x = (DioRamp){(float)sample.x, (float)(s_length * map->density.x), 0};
    job->light_y = (DioRamp){(float)sample.y, 0, (float)(t_length * map->density.y)};
}

DioSheet dio_wall_sheet(const DioWall *wall, double top, double length, double height) {
    DioVec2 run = dio_scale(wall->direction, length);
    return (DioSheet){{wall->a.x, wall->a.y, top}, {run.x, run.y, 0}, {0, 0, -height}};
}

bool dio_wall_plane(DioPlaneJob *job, const DioTile *tile, const DioHit *hit, DioWallMapping mapping,
                    DioSheet sheet) {
    double length = dio_length((DioVec2){sheet.s_axis.x, sheet.s_axis.y});
    *job = (DioPlaneJob){
        .look = wall_look(&tile->scene, hit, mapping),
        .u = {fraction(mapping.at_start.x), (float)(mapping.per_length.x * length), 0},
        .v = {fraction(mapping.at_start.y + mapping.v_per_z * sheet.origin.z),
              (float)(mapping.per_length.y * length), (float)(mapping.v_per_z * sheet.t_axis.z)},
    };
    light_plane(job, (DioVec2){0, sheet.origin.z}, length, sheet.t_axis.z);
    if (hit->wall->lightmap) job->light_y.per_x = (float)(sheet.s_axis.z * hit->wall->lightmap->density.y);
    return dio_aim_plane(job, tile, sheet);
}

void dio_flat_plane(DioPlaneJob *job, const DioTile *tile, const DioSector *sector, const DioFlat *flat) {
    DioVec2 eye = tile->scene.view.eye.at;
    DioVec2 place = dio_flat_place(flat, eye);
    *job = (DioPlaneJob){
        .look = flat_look(&tile->scene, sector, flat),
        .u = {fraction(place.x), (float)dio_flat_u_rate(flat).x, (float)dio_flat_u_rate(flat).y},
        .v = {fraction(place.y), (float)dio_flat_v_rate(flat).x, (float)dio_flat_v_rate(flat).y},
    };
    light_plane(job, eye, 1, 1);
    dio_aim_plane(job, tile,
                  (DioSheet){{eye.x, eye.y, dio_flat_height(flat, eye)},
                             {1, 0, flat->gradient.x},
                             {0, 1, flat->gradient.y}});
}

DioWallJob dio_wall_job(const DioTile *tile, const DioHit *hit, DioWallMapping mapping,
                        int32_t first_column) {
    const DioView *view = &tile->scene.view;
    const DioWall *wall = hit->wall;
    /* Distances are counted from the point that the first column sees. */
    DioLine ray = dio_view_dot_ray(view, wall->direction);
    double column = tile->left + first_column;
    double to_first = dio_clamp(dio_line_at(ray, column) / dio_line_at(hit->nearness, column), -1e7, 1e7);
    double first = dio_dot(wall->direction, dio_sub(view->eye.at, wall->a)) + to_first;
    DioLine along = {ray.at_zero - to_first * hit->nearness.at_zero,
                     ray.slope - to_first * hit->nearness.slope};
    DioVec2 repeats = dio_along(mapping.at_start, mapping.per_length, first);
    DioWallJob job = {
        .look = wall_look(&tile->scene, hit, mapping),
        .nearness = dio_tile_line(tile, hit->nearness),
        .along = dio_tile_line(tile, along),
        .u = {fraction(repeats.x), (float)mapping.per_length.x},
        .v = {fraction(repeats.y + mapping.v_per_z * view->eye.z), (float)mapping.per_length.y},
        .v_per_row = (float)(-mapping.v_per_z / view->focal_y),
        .horizon = (float)view->horizon,
    };
    if (wall->lightmap) {
        DioVec2 sample = sample_at(wall->lightmap, (DioVec2){first, view->eye.z});
        job.light_x = (DioLinear){(float)sample.x, (float)wall->lightmap->density.x};
        job.light_y = (float)sample.y;
        job.light_y_per_row = (float)(-wall->lightmap->density.y / view->focal_y);
    }
    return job;
}

static DioFlatAxis flat_axis(const DioTile *tile, float at_eye, DioVec2 rate) {
    return (DioFlatAxis){at_eye, dio_tile_line(tile, dio_view_dot_ray(&tile->scene.view, rate))};
}

DioFlatJob dio_flat_job(const DioTile *tile, const DioSector *sector, const DioFlat *flat) {
    const DioView *view = &tile->scene.view;
    DioVec2 place = dio_flat_place(flat, view->eye.at);
    DioFlatJob job = {
        .look = flat_look(&tile->scene, sector, flat),
        .horizon = (float)view->horizon,
        .depth_times_rows = (float)(view->focal_y * fabs(view->eye.z - flat->z)),
        .u = flat_axis(tile, fraction(place.x), dio_flat_u_rate(flat)),
        .v = flat_axis(tile, fraction(place.y), dio_flat_v_rate(flat)),
    };
    if (flat->lightmap) {
        DioVec2 sample = sample_at(flat->lightmap, view->eye.at);
        job.light_x = flat_axis(tile, (float)sample.x, (DioVec2){flat->lightmap->density.x, 0});
        job.light_y = flat_axis(tile, (float)sample.y, (DioVec2){0, flat->lightmap->density.y});
    }
    return job;
}
