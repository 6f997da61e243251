/* The pixel loops in plain C. These define the picture; every other set must match them byte for byte. */
#include "kinds/sector/render/paint_shared.h"

static uint32_t add_saturating(uint32_t a, uint32_t b) {
    uint32_t even = (a & 0x00FF00FF) + (b & 0x00FF00FF);
    uint32_t odd = (a >> 8 & 0x00FF00FF) + (b >> 8 & 0x00FF00FF);
    even |= (even >> 8 & 0x00010001) * 255;
    odd |= (odd >> 8 & 0x00010001) * 255;
    return (even & 0x00FF00FF) | (odd & 0x00FF00FF) << 8;
}

DIO_INLINE uint32_t shade(uint32_t texel, int32_t gain, uint32_t haze, bool plain) {
    return plain ? texel | DIO_OPAQUE : add_saturating(dio_dim(texel, gain), haze);
}

static uint32_t blend(uint32_t under, uint32_t over, uint32_t alpha) {
    int32_t gain = (int32_t)(alpha << 7 | alpha >> 1);
    return add_saturating(dio_dim(over, gain), dio_dim(under, DIO_FULL_GAIN - gain)) | DIO_OPAQUE;
}

/* `gain`, times the lightmap's blend of the four samples round a point. */
static int32_t light_at(const DioLightmap *map, float x, float y, int32_t gain) {
    if (!map) return gain;
    int32_t fine_x = (int32_t)(dio_clampf(x, 0, (float)(map->width - 1)) * DIO_LIGHT_STEPS);
    int32_t fine_y = (int32_t)(dio_clampf(y, 0, (float)(map->height - 1)) * DIO_LIGHT_STEPS);
    const uint8_t *four =
        map->pairs + (ptrdiff_t)2 * (fine_y / DIO_LIGHT_STEPS * (map->width + 1) + fine_x / DIO_LIGHT_STEPS);
    int32_t right = fine_x % DIO_LIGHT_STEPS;
    int32_t down = fine_y % DIO_LIGHT_STEPS;
    int32_t sum = (four[0] * (DIO_LIGHT_STEPS - down) + four[1] * down) * (DIO_LIGHT_STEPS - right) +
                  (four[2] * (DIO_LIGHT_STEPS - down) + four[3] * down) * right;
    return dio_times_gain((sum >> 5) + (sum >> 13), gain);
}

/* Light is sampled at the two ends of a block's row or column, and runs evenly between them. */
static int32_t gain_step(int32_t from, int32_t to) {
    return (to - from) >> 3;
}

static int32_t column_light(const DioColumns *columns, const DioLook *look, int32_t x, int32_t y) {
    return light_at(look->lightmap, columns->light_x[x],
                    columns->light_y[x] + columns->light_y_step[x] * (float)y, columns->gain[x]);
}

static int32_t first_row(DioLinear line, int32_t x, DioRect area) {
    float row = dio_clampf(dio_linear_at(line, (float)x), (float)area.y0, (float)area.y1);
    return (int32_t)row + ((float)(int32_t)row < row);
}

static bool add_cover(DioCover *cover, DioRect area, DioLinear top, DioLinear bottom) {
    for (int writing = 0; writing < 2; writing++)
        for (int32_t x = area.x0; x < area.x1; x++) {
            int32_t y0 = first_row(top, x, area);
            int32_t y1 = first_row(bottom, x, area);
            if (y0 >= y1) continue;
            if (cover->bottom[x] > 0 && (y0 > cover->bottom[x] || y1 < cover->top[x])) return false;
            if (writing) cover->top[x] = dio_min_int(cover->top[x], y0);
            if (writing) cover->bottom[x] = dio_max_int(cover->bottom[x], y1);
        }
    cover->x0 = dio_min_int(cover->x0, area.x0);
    cover->x1 = dio_max_int(cover->x1, area.x1);
    return true;
}

static void trim_cover(DioCover *cover, DioLinear top, DioLinear bottom) {
    const DioRect tile = {0, 0, DIO_TILE_WIDTH, DIO_TILE_HEIGHT};
    for (int32_t x = cover->x0; x < cover->x1; x++) {
        int32_t y0 = dio_max_int(cover->top[x], first_row(top, x, tile));
        int32_t y1 = dio_min_int(cover->bottom[x], first_row(bottom, x, tile));
        cover->top[x] = y0 < y1 ? y0 : DIO_PAST_LAST_ROW;
        cover->bottom[x] = y0 < y1 ? y1 : 0;
    }
}

static void plan_columns(DioColumns *columns, const DioCover *cover, const DioWallJob *job) {
    const DioLook *look = &job->look;
    float horizon = dio_clampf(job->horizon, -1e9F, 1e9F);
    int32_t horizon_row = (int32_t)horizon;
    float to_horizon_row = (float)horizon_row - horizon;
    for (int32_t at = dio_block_start(cover->x0); at < dio_block_start(cover->x1 + DIO_BLOCK - 1); at++) {
        float x = dio_clampf((float)at, (float)cover->x0, (float)(cover->x1 - 1));
        columns->nearness[at] = dio_maxf(dio_linear_at(job->nearness, x), DIO_LEAST_NEARNESS);
        float depth = 1 / columns->nearness[at];
        float along = dio_linear_at(job->along, x) * depth;
        int32_t mip = dio_mip_at(look, depth);
        int32_t column =
            dio_texel_of(dio_phase_of(dio_linear_at(job->u, along)), dio_mip_size(look->texture.width, mip));
        columns->first_texel[at] =
            (dio_mip_first_column(look->texture.width, mip) + column) * look->texture.pitch;
        columns->height[at] = dio_mip_size(look->texture.height, mip);

        float v_step = job->v_per_row * depth;
        uint32_t phase_step = dio_phase_of(v_step);
        columns->phase_step[at] = phase_step;
        columns->phase[at] = dio_phase_of(dio_linear_at(job->v, along) + v_step * to_horizon_row) -
                             phase_step * (uint32_t)horizon_row;

        int32_t clearness = dio_clearness_at(look, depth);
        columns->gain[at] = dio_gain_at(look, depth, clearness);
        columns->haze[at] = dio_haze_of(look, clearness);
        float light_step = job->light_y_per_row * depth;
        columns->light_x[at] = dio_linear_at(job->light_x, along);
        columns->light_y[at] = job->light_y - light_step * horizon;
        columns->light_y_step[at] = light_step;
    }
}

/* Whether no column of the group steps more than one texel a row. */
static bool is_magnified(const DioColumns *columns, int32_t start) {
    for (int32_t x = start; x < start + DIO_BLOCK; x++)
        if ((columns->phase_step[x] >> 16) * (uint32_t)columns->height[x] + (uint32_t)columns->height[x] >
            65536)
            return false;
    return true;
}

static void paint_column_block(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                               const DioLook *look, int32_t x, int32_t block_top, bool magnified,
                               DioHoles holes) {
    int32_t first = dio_max_int(cover->top[x] - block_top, 0);
    int32_t end = dio_min_int(cover->bottom[x] - block_top, DIO_BLOCK);
    if (first >= end) return;
    const uint32_t *texels = look->texture.texels + columns->first_texel[x];
    uint32_t height = (uint32_t)columns->height[x];
    uint32_t step = columns->phase_step[x];
    uint32_t phase = columns->phase[x] + step * (uint32_t)block_top;
    /* When magnified, a block counts 16.16 texels from its top row, and runs into the overrun. */
    uint32_t v = (phase >> 16) * height;
    uint32_t v_step = (step >> 8) * height >> 8;
    int32_t gain = column_light(columns, look, x, block_top);
    int32_t gain_per_row = gain_step(gain, column_light(columns, look, x, block_top + DIO_BLOCK));
    bool plain = dio_look_is_plain(look);
    for (int32_t i = first; i < end; i++) {
        uint32_t row = magnified ? (v + v_step * (uint32_t)i) >> 16
                                 : (uint32_t)dio_texel_of(phase + step * (uint32_t)i, (int32_t)height);
        float *nearness = &target->nearness[(block_top + i) * DIO_TILE_WIDTH + x];
        if ((holes == DIO_HOLES || holes == DIO_HOLES_AND_DEPTH) && !(texels[row] >> 31)) continue;
        if (holes >= DIO_HOLES_AND_DEPTH && columns->nearness[x] <= *nearness) continue;
        if (holes == DIO_HOLES_AND_DEPTH) *nearness = columns->nearness[x];
        uint32_t *pixel = &target->pixels[(block_top + i) * target->stride + x];
        uint32_t color = shade(texels[row], gain + gain_per_row * i, columns->haze[x], plain);
        *pixel = holes == DIO_BLENDED ? blend(*pixel, color, texels[row] >> 24) : color;
    }
}

static DioRect bounds_of(const DioCover *cover, int32_t x0, int32_t x1) {
    DioRect bounds = {x0, DIO_PAST_LAST_ROW, x1, 0};
    for (int32_t x = x0; x < x1; x++) {
        bounds.y0 = dio_min_int(bounds.y0, cover->top[x]);
        bounds.y1 = dio_max_int(bounds.y1, cover->bottom[x]);
    }
    return bounds;
}

static bool covers(const DioCover *cover, int32_t x, int32_t y) {
    return y >= cover->top[x] && y < cover->bottom[x];
}

static void paint_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                          const DioLook *look, DioHoles holes) {
    for (int32_t start = dio_block_start(cover->x0); start < cover->x1; start += DIO_BLOCK) {
        DioRect group = bounds_of(cover, start, start + DIO_BLOCK);
        bool magnified = is_magnified(columns, start);
        for (int32_t y = dio_block_start(group.y0); y < group.y1; y += DIO_BLOCK)
            for (int32_t x = group.x0; x < group.x1; x++)
                paint_column_block(target, cover, columns, look, x, y, magnified, holes);
    }
}

static void plan_rows(DioRows *rows, const DioFlatJob *job, int32_t first_row) {
    const DioLook *look = &job->look;
    for (int32_t i = 0; i < DIO_BLOCK; i++) {
        float depth = job->depth_times_rows / dio_maxf(fabsf((float)(first_row + i) - job->horizon), 1e-3F);
        int32_t mip = dio_mip_at(look, depth);
        rows->first_texel[i] = dio_mip_first_column(look->texture.width, mip) * look->texture.pitch;
        rows->size[i] = dio_mip_size(look->texture.width, mip) | dio_mip_size(look->texture.height, mip)
                                                                     << 16;
        rows->u[i] = dio_phase_of(dio_flat_axis_at(job->u, depth, 0));
        rows->v[i] = dio_phase_of(dio_flat_axis_at(job->v, depth, 0));
        rows->u_step[i] = dio_phase_of(depth * job->u.ray.slope);
        rows->v_step[i] = dio_phase_of(depth * job->v.ray.slope);
        rows->group_step[i] = (rows->u_step[i] * DIO_BLOCK + 0x8000) >> 16 |
                              ((rows->v_step[i] * DIO_BLOCK + 0x8000) & 0xFFFF0000);
        int32_t clearness = dio_clearness_at(look, depth);
        rows->gain[i] = dio_gain_at(look, depth, clearness);
        rows->haze[i] = dio_haze_of(look, clearness);
        rows->depth[i] = depth;
    }
}

static int32_t row_light(const DioFlatJob *job, const DioRows *rows, int32_t row, int32_t x) {
    return light_at(job->look.lightmap, dio_flat_axis_at(job->light_x, rows->depth[row], (float)x),
                    dio_flat_axis_at(job->light_y, rows->depth[row], (float)x), rows->gain[row]);
}

static void paint_flat_row(const DioTarget *target, const DioCover *cover, const DioFlatJob *job,
                           const DioRows *rows, int32_t y) {
    int32_t row = y % DIO_BLOCK;
    const uint32_t *texels = job->look.texture.texels + rows->first_texel[row];
    uint32_t *pixels = target->pixels + y * target->stride;
    bool plain = dio_look_is_plain(&job->look);
    int32_t next_gain = row_light(job, rows, row, dio_block_start(cover->x0));
    for (int32_t start = dio_block_start(cover->x0); start < cover->x1; start += DIO_BLOCK) {
        int32_t gain = next_gain;
        next_gain = row_light(job, rows, row, start + DIO_BLOCK);
        uint32_t u_phase = rows->u[row] + (rows->group_step[row] << 16) * (uint32_t)(start / DIO_BLOCK);
        uint32_t v_phase =
            rows->v[row] + (rows->group_step[row] & 0xFFFF0000) * (uint32_t)(start / DIO_BLOCK);
        for (int32_t x = start; x < start + DIO_BLOCK;
             x++, u_phase += rows->u_step[row], v_phase += rows->v_step[row]) {
            if (!covers(cover, x, y)) continue;
            int32_t u = dio_texel_of(u_phase, rows->size[row] & 0xFFFF);
            int32_t v = dio_texel_of(v_phase, rows->size[row] >> 16);
            pixels[x] = shade(texels[u * job->look.texture.pitch + v],
                              gain + gain_step(gain, next_gain) * (x - start), rows->haze[row], plain);
        }
    }
}

static void paint_flat(const DioTarget *target, const DioCover *cover, const DioFlatJob *job) {
    DioRect bounds = bounds_of(cover, cover->x0, cover->x1);
    for (int32_t top = dio_block_start(bounds.y0); top < bounds.y1; top += DIO_BLOCK) {
        DioRows rows;
        plan_rows(&rows, job, top);
        for (int32_t y = dio_max_int(top, bounds.y0); y < dio_min_int(top + DIO_BLOCK, bounds.y1); y++)
            paint_flat_row(target, cover, job, &rows, y);
    }
}

typedef struct PlanePoint {
    float depth, s, t;
} PlanePoint;

static PlanePoint plane_point(const DioPlaneJob *job, float x, float y) {
    float depth = 1 / dio_maxf(dio_affine_at(job->nearness, x, y), DIO_LEAST_NEARNESS);
    return (PlanePoint){depth, dio_affine_at(job->s, x, y) * depth, dio_affine_at(job->t, x, y) * depth};
}

static uint32_t coarse_phase_of(float repeats) {
    return (uint32_t)(int32_t)(dio_clampf(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS) * 65536) << 16;
}

static uint32_t plane_texel(const DioPlaneJob *job, PlanePoint point, int32_t mip) {
    const DioTexture *texture = &job->look.texture;
    int32_t u = dio_texel_of(coarse_phase_of(dio_affine_at(job->u, point.s, point.t)),
                             dio_mip_size(texture->width, mip));
    int32_t v = dio_texel_of(coarse_phase_of(dio_affine_at(job->v, point.s, point.t)),
                             dio_mip_size(texture->height, mip));
    return dio_texel(texture, dio_mip_first_column(texture->width, mip) + u, v);
}

typedef struct Light {
    int32_t gain;
    uint32_t haze;
} Light;

static Light plane_light(const DioPlaneJob *job, PlanePoint point) {
    const DioLook *look = &job->look;
    int32_t clearness = dio_clearness_at(look, point.depth);
    return (Light){light_at(look->lightmap, dio_affine_at(job->light_x, point.s, point.t),
                            dio_affine_at(job->light_y, point.s, point.t),
                            dio_gain_at(look, point.depth, clearness)),
                   dio_haze_of(look, clearness)};
}

static uint32_t plane_shade(const DioPlaneJob *job, PlanePoint point, uint32_t texel) {
    if (dio_look_is_plain(&job->look)) return texel | DIO_OPAQUE;
    Light light = plane_light(job, point);
    return shade(texel, light.gain, light.haze, false);
}

static void paint_slope(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job) {
    bool plain = dio_look_is_plain(&job->look);
    for (int32_t start = dio_block_start(cover->x0); start < cover->x1; start += DIO_BLOCK) {
        DioRect group = bounds_of(cover, start, start + DIO_BLOCK);
        for (int32_t y = group.y0; y < group.y1; y++) {
            PlanePoint left = plane_point(job, (float)group.x0, (float)y);
            Light light = plane_light(job, left);
            int32_t step =
                gain_step(light.gain, plane_light(job, plane_point(job, (float)group.x1, (float)y)).gain);
            int32_t mip = dio_mip_at(&job->look, left.depth);
            for (int32_t x = group.x0; x < group.x1; x++, light.gain += step)
                if (covers(cover, x, y))
                    target->pixels[y * target->stride + x] =
                        shade(plane_texel(job, plane_point(job, (float)x, (float)y), mip), light.gain,
                              light.haze, plain);
        }
    }
}

static void paint_plane(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job) {
    DioRect bounds = bounds_of(cover, cover->x0, cover->x1);
    for (int32_t y = bounds.y0; y < bounds.y1; y++)
        for (int32_t x = bounds.x0; x < bounds.x1; x++) {
            if (!covers(cover, x, y)) continue;
            PlanePoint point = plane_point(job, (float)x, (float)y);
            target->pixels[y * target->stride + x] =
                plane_shade(job, point, plane_texel(job, point, dio_mip_at(&job->look, point.depth)));
        }
}

static void paint_nearness(const DioTarget *target, const DioCover *cover, DioRamp nearness) {
    for (int32_t x = cover->x0; x < cover->x1; x++)
        for (int32_t y = cover->top[x]; y < cover->bottom[x]; y++)
            target->nearness[y * DIO_TILE_WIDTH + x] = dio_affine_at(nearness, (float)x, (float)y);
}

static void paint_thing(const DioTarget *target, DioRect area, const DioPlaneJob *job, DioThingPass pass) {
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t x = area.x0; x < area.x1; x++) {
            float nearness = dio_affine_at(job->nearness, (float)x, (float)y);
            float behind = target->nearness[y * DIO_TILE_WIDTH + x];
            float ground = dio_affine_at(job->ground, (float)x, (float)y);
            bool on_ground = pass == DIO_PASS_SUNK && ground * DIO_SAME_GROUND > fabsf(behind - ground);
            if (!(nearness > dio_maxf(behind, DIO_LEAST_NEARNESS) || on_ground)) continue;
            PlanePoint point = plane_point(job, (float)x, (float)y);
            if (!(dio_minf(point.s, point.t) >= 0 && dio_maxf(point.s, point.t) <= 1)) continue;
            point.s = dio_clampf(point.s, 0, DIO_THING_EDGE);
            point.t = dio_clampf(point.t, 0, DIO_THING_EDGE);
            uint32_t texel = plane_texel(job, point, dio_mip_at(&job->look, point.depth));
            uint32_t alpha = texel >> 24;
            uint32_t *pixel = &target->pixels[y * target->stride + x];
            if (pass != DIO_PASS_TRANSLUCENT && alpha == 255) {
                *pixel = plane_shade(job, point, texel);
                target->nearness[y * DIO_TILE_WIDTH + x] = nearness;
            } else if (pass == DIO_PASS_TRANSLUCENT && alpha > 0 && alpha < 255) {
                *pixel = blend(*pixel, plane_shade(job, point, texel), alpha);
            }
        }
}

const DioPaint dio_paint_scalar = {
    .cover = add_cover,
    .trim = trim_cover,
    .plan_columns = plan_columns,
    .columns = paint_columns,
    .flat = paint_flat,
    .slope = paint_slope,
    .plane = paint_plane,
    .nearness = paint_nearness,
    .thing = paint_thing,
};
