/* Paints what the beams hit. Each pixel of a tile is shaded here exactly once. */
#include "kinds/sector/render/tile.h"

void dio_cover_clear(DioCover *cover) {
    for (int32_t start = cover->x0 / DIO_BLOCK * DIO_BLOCK; start < cover->x1; start += DIO_BLOCK)
        for (int32_t i = 0; i < DIO_BLOCK; i++) {
            cover->top[start + i] = DIO_PAST_LAST_ROW;
            cover->bottom[start + i] = 0;
        }
    cover->x0 = DIO_TILE_WIDTH;
    cover->x1 = 0;
}

void dio_cover_reset(DioCover *cover) {
    cover->x0 = 0;
    cover->x1 = DIO_TILE_WIDTH;
    dio_cover_clear(cover);
}

static const DioFlat *flat_of(const DioLevel *level, const DioHit *hit) {
    const DioSector *sector = &level->sectors[hit->sector];
    return hit->part == DIO_PART_FLOOR     ? &sector->floor
           : hit->part == DIO_PART_CEILING ? &sector->ceiling
                                           : NULL;
}

/* NULL where there is nothing to show. */
static const DioMaterial *material_of(const DioLevel *level, const DioHit *hit) {
    const DioMaterial *material = NULL;
    switch (hit->part) {
    case DIO_PART_FLOOR: material = &level->sectors[hit->sector].floor.material; break;
    case DIO_PART_CEILING: material = &level->sectors[hit->sector].ceiling.material; break;
    case DIO_PART_UPPER: material = &hit->band->upper; break;
    case DIO_PART_LOWER: material = &hit->band->lower; break;
    case DIO_PART_FLOOR_SIDE: material = &level->sectors[hit->band->next].floor.sidewall; break;
    case DIO_PART_CEILING_SIDE: material = &level->sectors[hit->band->next].ceiling.sidewall; break;
    default: break;
    }
    return material && material->texture ? material : NULL;
}

bool dio_surface_is_sky(const DioLevel *level, const DioHit *hit) {
    const DioMaterial *material = material_of(level, hit);
    return material && material->sky;
}

DioHit dio_surface_shown(const DioScene *scene, const DioHit *hit) {
    bool lower = hit->part == DIO_PART_LOWER;
    if (!(lower ? hit->band->bare_lower : hit->part == DIO_PART_UPPER && hit->band->bare_upper)) return *hit;
    DioHit beyond = {.part = lower ? DIO_PART_FLOOR : DIO_PART_CEILING, .sector = hit->band->next};
    const DioFlat *flat = flat_of(scene->level, &beyond);
    bool faces_eye = lower ? scene->view.eye.z > flat->z : scene->view.eye.z < flat->z;
    return faces_eye && !flat->sloped ? beyond : *hit;
}

static void paint_black(const DioTile *tile, const DioCover *cover) {
    static const uint32_t black[1];
    const DioFlatJob job = {.look = {.texture = {black, 1, 1, 1}, .light = 1}, .depth_times_rows = 1};
    tile->scene.paint->flat(&tile->target, cover, &job);
}

static void paint_surface(DioTile *tile, const DioHit *hit, const DioCover *cover) {
    const DioScene *scene = &tile->scene;
    const DioSector *sector = &scene->level->sectors[hit->sector];
    const DioMaterial *material = material_of(scene->level, hit);
    const DioFlat *flat = flat_of(scene->level, hit);
    DioPlaneJob plane;
    if (!material) {
        paint_black(tile, cover);
    } else if (material->sky) {
        dio_sky_paint(tile, cover, material);
    } else if (flat && (flat->sloped || (flat->lightmap && scene->light_each_pixel))) {
        dio_flat_plane(&plane, tile, sector, flat);
        (scene->light_each_pixel ? scene->paint->plane : scene->paint->slope)(&tile->target, cover, &plane);
    } else if (flat) {
        DioFlatJob job = dio_flat_job(tile, sector, flat);
        scene->paint->flat(&tile->target, cover, &job);
    } else if (hit->wall->lightmap && scene->light_each_pixel) {
        dio_wall_plane(&plane, tile, hit, dio_wall_mapping(scene->level, hit, material),
                       dio_wall_sheet(hit->wall, scene->view.eye.z, 1, 1));
        scene->paint->plane(&tile->target, cover, &plane);
    } else {
        DioWallJob job = dio_wall_job(tile, hit, dio_wall_mapping(scene->level, hit, material), cover->x0);
        scene->paint->plan_columns(&tile->columns, cover, &job);
        scene->paint->columns(&tile->target, cover, &tile->columns, &job.look, DIO_NO_HOLES);
    }
}

static void flush(DioTile *tile, DioPending *pending) {
    if (pending->cover.x0 >= pending->cover.x1) return;
    paint_surface(tile, &pending->hit, &pending->cover);
    dio_cover_clear(&pending->cover);
}

/* Neighbouring sectors often share a sky or a floor, and one large piece paints faster than many slivers. */
static bool paints_alike(const DioLevel *level, const DioHit *a, const DioHit *b) {
    const DioFlat *flats[] = {flat_of(level, a), flat_of(level, b)};
    if (a->part == b->part && (flats[0] ? flats[0] == flats[1] : a->wall == b->wall && a->band == b->band))
        return true;
    const DioMaterial *materials[] = {material_of(level, a), material_of(level, b)};
    if (!materials[0] || !materials[1] || !dio_same_material(materials[0], materials[1])) return false;
    return materials[0]->sky ||
           (flats[0] && flats[1] && flats[0]->z == flats[1]->z && !flats[0]->sloped && !flats[1]->sloped &&
            !flats[0]->lightmap && !flats[1]->lightmap && flats[0]->turn.x == flats[1]->turn.x &&
            flats[0]->turn.y == flats[1]->turn.y && flats[0]->shade == flats[1]->shade &&
            level->sectors[a->sector].dimming == level->sectors[b->sector].dimming &&
            level->sectors[a->sector].light == level->sectors[b->sector].light);
}

void dio_surfaces_add(DioTile *tile, const DioHit *hit, const DioWindow *window) {
    DioPending *pending =
        &tile->pending[dio_surface_is_sky(tile->scene.level, hit) ? DIO_PENDING_SKY : hit->part];
    DioRect area = {window->x0 - tile->left, 0, window->x1 - tile->left, tile->target.height};
    DioLinear top = dio_tile_line(tile, window->top);
    DioLinear bottom = dio_tile_line(tile, window->bottom);
    bool joins = pending->cover.x0 < pending->cover.x1 &&
                 paints_alike(tile->scene.level, &pending->hit, hit) &&
                 tile->scene.paint->cover(&pending->cover, area, top, bottom);
    if (joins) return;
    flush(tile, pending);
    pending->hit = *hit;
    tile->scene.paint->cover(&pending->cover, area, top, bottom);
}

void dio_surfaces_finish(DioTile *tile) {
    for (size_t i = 0; i < DIO_COUNT(tile->pending); i++) flush(tile, &tile->pending[i]);
}

DioRamp dio_surface_nearness(const DioTile *tile, const DioHit *hit) {
    const DioLevel *level = tile->scene.level;
    const DioMaterial *material = material_of(level, hit);
    const DioFlat *flat = flat_of(level, hit);
    if (!material || material->sky) return (DioRamp){0};
    if (flat) {
        const DioView *view = &tile->scene.view;
        double above = dio_flat_height(flat, view->eye.at) - view->eye.z;
        DioLine level_ray = dio_view_dot_ray(view, dio_scale(flat->gradient, -1 / above));
        double per_row = -1 / (view->focal_y * above);
        return (DioRamp){(float)(dio_line_at(level_ray, tile->left) - per_row * view->horizon),
                         (float)level_ray.slope, (float)per_row};
    }
    DioLinear nearness = dio_tile_line(tile, hit->nearness);
    return (DioRamp){nearness.at_zero, nearness.slope, 0};
}
