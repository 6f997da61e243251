/* The sky is a wall whose texture stops: above and below its one repeat, the edge row goes on.
 * A backdrop stops only above. */
#include "kinds/sector/render/tile.h"

typedef enum Zone { ABOVE, PICTURE, BELOW } Zone;

typedef struct Sky {
    DioLook look;
    bool backdrop;
    double edge_v[2];    /* the middles of the first and the last row met going down, in repeats */
    double edge_rows[2]; /* how far those are below the horizon, straight ahead */
} Sky;

static uint32_t phase_of(double repeats) {
    return (uint32_t)(int64_t)(dio_clamp(repeats, -1e9, 1e9) * 0x1p32);
}

static void plan_picture(DioTile *tile, const DioMaterial *material, int32_t x0, int32_t x1) {
    const DioView *view = &tile->scene.view;
    const DioMaterial sky = *material;
    const DioTexture texture = *sky.texture;
    double u_ahead = atan2(view->forward.y, view->forward.x) / (2 * DIO_PI) * sky.scale.x + sky.offset.x;
    double v_per_row = sky.scale.y / view->focal_y;
    double horizon = view->horizon;
    const DioBearing *bearings = tile->scene.bearings + tile->left;
    DioColumns *columns = &tile->columns;
    for (int32_t x = x0; x < x1; x++) {
        uint64_t u = phase_of(u_ahead + bearings[x].turns * sky.scale.x);
        double v_step = (sky.backdrop ? 1 : bearings[x].cosine) * v_per_row;
        columns->first_texel[x] = (int32_t)(u * (uint64_t)texture.width >> 32) * texture.pitch;
        columns->height[x] = texture.height;
        columns->phase[x] = phase_of(sky.offset.y - horizon * v_step);
        columns->phase_step[x] = phase_of(v_step);
    }
}

static void paint_zone(DioTile *tile, const Sky *sky, const DioCover *cover, Zone zone) {
    DioCover *part = &tile->spare_cover;
    double horizon = tile->scene.view.horizon;
    for (int32_t x = cover->x0; x < cover->x1; x++) {
        double secant = sky->backdrop ? 1 : tile->scene.bearings[tile->left + x].secant;
        int32_t top = cover->top[x];
        int32_t bottom = cover->bottom[x];
        if (top >= bottom) continue;
        part->top[x] =
            zone == ABOVE ? top : dio_ceil_within(horizon + sky->edge_rows[zone - 1] * secant, top, bottom);
        part->bottom[x] =
            zone == BELOW ? bottom : dio_ceil_within(horizon + sky->edge_rows[zone] * secant, top, bottom);
    }
    part->x0 = cover->x0;
    part->x1 = cover->x1;
    tile->scene.paint->columns(&tile->target, part, &tile->columns, &sky->look, DIO_NO_HOLES);
    dio_cover_clear(part);
}

void dio_sky_paint(DioTile *tile, const DioCover *cover, const DioMaterial *material) {
    Sky sky = {.look = {.texture = *material->texture, .light = 1}, .backdrop = material->backdrop};
    bool reaches[2];
    for (int i = 0; i < 2; i++) {
        double half_texel = 0.5 / sky.look.texture.height;
        sky.edge_v[i] = (material->scale.y > 0) == (i == 0) ? half_texel : 1 - half_texel;
        sky.edge_rows[i] =
            (sky.edge_v[i] - material->offset.y) * tile->scene.view.focal_y / material->scale.y;
        if (sky.backdrop && i == 1) sky.edge_rows[i] = HUGE_VAL;
        /* An edge bends away from the horizon, so it is at its extremes at the ends or straight ahead. */
        double farthest = dio_max(tile->scene.bearings[tile->left].secant,
                                  tile->scene.bearings[tile->left + tile->width - 1].secant) *
                          sky.edge_rows[i];
        reaches[i] =
            i == 0 ? tile->scene.view.horizon + dio_max(sky.edge_rows[i], farthest) > 0
                   : tile->scene.view.horizon + dio_min(sky.edge_rows[i], farthest) < tile->target.height;
    }
    int32_t x0 = cover->x0 / DIO_BLOCK * DIO_BLOCK;
    int32_t x1 = (cover->x1 + DIO_BLOCK - 1) / DIO_BLOCK * DIO_BLOCK;
    plan_picture(tile, material, x0, x1);
    if (reaches[0] || reaches[1]) {
        paint_zone(tile, &sky, cover, PICTURE);
    } else {
        tile->scene.paint->columns(&tile->target, cover, &tile->columns, &sky.look, DIO_NO_HOLES);
    }
    for (int i = 0; i < 2; i++) {
        if (!reaches[i]) continue;
        for (int32_t x = x0; x < x1; x++) {
            tile->columns.phase[x] = phase_of(sky.edge_v[i]);
            tile->columns.phase_step[x] = 0;
        }
        paint_zone(tile, &sky, cover, i == 0 ? ABOVE : BELOW);
    }
}
