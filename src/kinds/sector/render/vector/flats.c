/* Level surfaces. */
#include "kinds/sector/render/vector/kernels.h"

DIO_INLINE Floats flat_axis_at(DioFlatAxis axis, Floats depth, Floats x) {
    return plus(floats(axis.eye), product(depth, linear_at(axis.ray, x)));
}

DIO_INLINE void plan_rows(DioRows *rows, const DioFlatJob *job, int32_t first_row) {
    Floats from_horizon = magnitude(minus(counting_from(first_row), floats(job->horizon)));
    Floats depth = quotient(floats(job->depth_times_rows), max_floats(from_horizon, floats(1e-3F)));
    Mip mip = mip_of(&job->look, depth);
    Light light = faded_light(&job->look, depth);
    store(rows->first_texel, mip.first_texel);
    store(rows->size, mip.size);
    store(rows->u, phase_of(flat_axis_at(job->u, depth, floats(0))));
    store(rows->v, phase_of(flat_axis_at(job->v, depth, floats(0))));
    Ints u_step = phase_of(scaled(depth, job->u.ray.slope));
    Ints v_step = phase_of(scaled(depth, job->v.ray.slope));
    store(rows->u_step, u_step);
    store(rows->v_step, v_step);
    store(rows->group_step, join_halves(high_half(add(shifted_up(u_step, 3), ints(0x8000))),
                                        add(shifted_up(v_step, 3), ints(0x8000))));
    store(rows->gain, light.gain);
    store(rows->haze, light.haze);
    store_floats(rows->depth, depth);
}

/* The gain of each row of a band at the left edge of each group, and its step from there. */
typedef struct BandLight {
    alignas(32) int32_t gain[DIO_GROUPS + 1][DIO_BLOCK];
    int32_t step[DIO_GROUPS][DIO_BLOCK];
} BandLight;

static void light_band(BandLight *light, const DioFlatJob *job, const DioRows *rows, int32_t first,
                       int32_t end) {
    const DioLightmap map = *job->look.lightmap;
    Floats depth = load_floats(rows->depth);
    LightSpot spots[DIO_GROUPS + 1];
    Floats x = floats((float)(first * DIO_BLOCK));
    for (int32_t group = first; group <= end; group++, x = plus(x, floats(DIO_BLOCK)))
        find_light(&spots[group], &map, flat_axis_at(job->light_x, depth, x),
                   flat_axis_at(job->light_y, depth, x));
    for (int32_t group = first; group <= end; group++)
        store(light->gain[group], read_light(&spots[group], &map, load(rows->gain)));
    for (int32_t group = first; group < end; group++)
        store(light->step[group], gain_step(load(light->gain[group]), load(light->gain[group + 1])));
}

/* Eight rows, with what holds for each spread over all lanes. */
typedef struct Band {
    Ints phases[DIO_BLOCK]; /* u | v << 16 in the first group that it touches */
    Ints step[DIO_BLOCK], gain[DIO_BLOCK], haze[DIO_BLOCK];
    DioRows rows;
    BandLight light;
    Groups groups;
    int32_t top;
} Band;

DIO_INLINE Ints phases_of(Ints u, Ints v, Ints step, int32_t groups) {
    return add_halves(join_halves(high_half(u), v), times_halves(step, both_halves(ints(groups))));
}

DIO_INLINE void spread_rows(Band *band, Shading shading) {
    const DioRows *rows = &band->rows;
    for (int row = 0; row < DIO_BLOCK; row++) {
        band->step[row] = bits(rows->group_step[row]);
        band->phases[row] = phases_of(add(bits(rows->u[row]), times(bits(rows->u_step[row]), lane_numbers())),
                                      add(bits(rows->v[row]), times(bits(rows->v_step[row]), lane_numbers())),
                                      band->step[row], first_group(band->groups.touched));
        if (shading == EVEN) band->gain[row] = ints(rows->gain[row]);
        if (shading != PLAIN) band->haze[row] = bits(rows->haze[row]);
    }
}

DIO_INLINE Ints steps_too_far(const uint32_t *steps, int32_t size) {
    Ints limit = ints((INT32_MAX / size - 0x10000) / 3 * 2);
    return either(greater(load(steps), limit), greater(subtract(ints(0), limit), load(steps)));
}

/* Whether any four pixels in a row lie within a square of 2 by 2 texels. */
DIO_INLINE bool fits_squares(const DioRows *rows, const DioTexture *texture) {
    return texture->squares && !any_sign(either(greater(load(rows->first_texel), ints(0)),
                                                either(steps_too_far(rows->u_step, texture->width),
                                                       steps_too_far(rows->v_step, texture->height))));
}

/* For each group, what its block is fetched by: the texels of each row, or else the squares of the left and
 * the right half of each, in which a lane is a row. */
typedef union Indices {
    Lanes texels[DIO_GROUPS][DIO_BLOCK];
    Lanes squares[DIO_GROUPS][2];
} Indices;

/* The least phase of four pixels, from the `first` of a group. */
DIO_INLINE Ints least_phase(const uint32_t *phase, const uint32_t *step, int32_t first) {
    return add(load(phase), times(load(step), choose(load(step), ints(first + 3), ints(first))));
}

DIO_INLINE void index_squares(Indices *indices, const Band *band, const DioTexture *texture) {
    const DioRows *rows = &band->rows;
    int32_t first = first_group(band->groups.touched);
    Ints step = load(rows->group_step);
    Ints size = load(rows->size);
    Ints weights = ints(4 * texture->height | 4 << 16);
    Ints phases[2];
    for (int half = 0; half < 2; half++)
        phases[half] = phases_of(least_phase(rows->u, rows->u_step, 4 * half),
                                 least_phase(rows->v, rows->v_step, 4 * half), step, first);
    for (int32_t group = first, end = group_past_last(band->groups.touched); group < end; group++)
        for (int half = 0; half < 2; half++) {
            store(&indices->squares[group][half], texel_index(phases[half], size, weights));
            phases[half] = add_halves(phases[half], step);
        }
}

DIO_INLINE void index_texels(Indices *indices, const Band *band, const DioTexture *texture, bool mipmapped) {
    Ints pitch_and_one = ints(texture->pitch | 1 << 16);
    Ints size = ints(band->rows.size[0]);
    Ints phases[DIO_BLOCK];
    for (int row = 0; row < DIO_BLOCK; row++) phases[row] = band->phases[row];
    for (int32_t group = first_group(band->groups.touched), end = group_past_last(band->groups.touched);
         group < end; group++)
#pragma GCC unroll 8
        for (int row = 0; row < DIO_BLOCK; row++) {
            Ints index =
                texel_index(phases[row], mipmapped ? ints(band->rows.size[row]) : size, pitch_and_one);
            store(&indices->texels[group][row],
                  mipmapped ? add(index, ints(band->rows.first_texel[row])) : index);
            phases[row] = add_halves(phases[row], band->step[row]);
        }
}

typedef struct Block {
    const Band *band;
    const Indices *indices;
    const uint32_t *texels; /* or squares */
    size_t group;
    Ints groups_passed, size;
} Block;

DIO_INLINE Ints row_pixels(const Block *block, ptrdiff_t row, bool squares, Shading shading) {
    const Band *band = block->band;
    const Lanes *halves = block->indices->squares[block->group];
    Ints phases = add_halves(band->phases[row], times_halves(band->step[row], block->groups_passed));
    Ints texel = squares
                     ? pick_from_fours(block->texels + halves[0].of[row], block->texels + halves[1].of[row],
                                       texel_index(phases, block->size, ints(1 | 2 << 16)))
                     : gather_at(block->texels, block->indices->texels[block->group][row].of, 4);
    if (shading == PLAIN) return opaque(texel);
    return shade(texel,
                 shading == EVEN
                     ? band->gain[row]
                     : gains_along(band->light.gain[block->group][row], band->light.step[block->group][row]),
                 band->haze[row]);
}

DIO_INLINE void paint_band(const DioTarget *shared_target, const DioCover *cover, const Reach *reach,
                           const Band *band, const Indices *indices, const DioTexture *texture, bool squares,
                           Shading shading) {
    const DioTarget target = *shared_target; /* a local copy cannot change under the stores */
    const Groups groups = band->groups;
    const int32_t top = band->top;
    Block block = {band, indices, squares ? texture->squares : texture->texels,
                   .size = ints(band->rows.size[0])};
    for (unsigned left = groups.touched; left; left &= left - 1) {
        block.group = (size_t)first_group(left);
        block.groups_passed = ints((first_group(left) - first_group(groups.touched)) * 0x10001);
        uint32_t *pixels = target.pixels + top * target.stride + block.group * DIO_BLOCK;
        look_ahead(&target, pixels, block.group);
        if (groups.filled >> block.group & 1) {
#pragma GCC unroll 8
            for (ptrdiff_t row = 0; row < DIO_BLOCK; row++)
                store(pixels + row * target.stride, row_pixels(&block, row, squares, shading));
            continue;
        }
        int32_t end = dio_min_int(reach->any_bottom[block.group] - top, DIO_BLOCK);
        for (int32_t row = dio_max_int(reach->any_top[block.group] - top, 0); row < end; row++)
            store_where(pixels + row * target.stride,
                        covered(cover, first_group(left) * DIO_BLOCK, top + row),
                        row_pixels(&block, row, squares, shading));
    }
}

DIO_INLINE void paint_flat_as(const DioTarget *target, const DioCover *cover, const DioFlatJob *job,
                              Shading shading) {
    const DioTexture *texture = &job->look.texture;
    Reach reach;
    Band band;
    Indices indices;
    measure_reach(&reach, cover);
    for (band.top = dio_block_start(reach.top); band.top < reach.bottom; band.top += DIO_BLOCK) {
        band.groups = groups_in(&reach, band.top, band.top + DIO_BLOCK);
        if (!band.groups.touched) continue;
        plan_rows(&band.rows, job, band.top);
        spread_rows(&band, shading);
        bool squares = fits_squares(&band.rows, texture);
        if (squares) {
            index_squares(&indices, &band, texture);
        } else if (texture->last_mip > 0) {
            index_texels(&indices, &band, texture, true);
        } else {
            index_texels(&indices, &band, texture, false);
        }
        if (shading == MAPPED)
            light_band(&band.light, job, &band.rows, first_group(band.groups.touched),
                       group_past_last(band.groups.touched));
        if (squares) paint_band(target, cover, &reach, &band, &indices, texture, true, shading);
        if (!squares) paint_band(target, cover, &reach, &band, &indices, texture, false, shading);
    }
}

void dio_vector_flat(const DioTarget *target, const DioCover *cover, const DioFlatJob *job) {
    if (job->look.lightmap) {
        paint_flat_as(target, cover, job, MAPPED);
    } else if (dio_look_is_plain(&job->look)) {
        paint_flat_as(target, cover, job, PLAIN);
    } else {
        paint_flat_as(target, cover, job, EVEN);
    }
}
