/* Level surfaces. */
#include "kinds/sector/render/vector/kernels.h"

enum { SPARE_GROUPS = 3 };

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

DIO_INLINE void index_row(Lanes *indices, const DioFlatJob *job, const DioRows *rows, Groups band,
                          int32_t row) {
    int32_t first = first_group(band.touched);
    Ints u = add(bits(rows->u[row]), times(bits(rows->u_step[row]), lane_numbers()));
    Ints v = add(bits(rows->v[row]), times(bits(rows->v_step[row]), lane_numbers()));
    Ints step = bits(rows->group_step[row]);
    Ints phases = add_halves(join_halves(high_half(u), v), times_halves(step, both_halves(ints(first))));
    Ints size = ints(rows->size[row]);
    Ints pitch_and_one = ints(job->look.texture.pitch | 1 << 16);
    /* Four at a time, into the spare room at the end. */
    for (Lanes *at = indices + first, *end = indices + group_past_last(band.touched); at < end;
         at += SPARE_GROUPS + 1)
        for (int i = 0; i <= SPARE_GROUPS; i++, phases = add_halves(phases, step))
            store(at + i, texel_index(phases, size, pitch_and_one));
}

typedef struct RowPainter {
    const uint32_t *texels;
    const Lanes *indices;
    const BandLight *light;
    int32_t row;
    Ints gain, haze;
} RowPainter;

DIO_INLINE Ints row_pixels(const RowPainter *painter, size_t group, Shading shading) {
    Ints texel = gather_at(painter->texels, painter->indices[group].of, 4);
    if (shading == PLAIN) return opaque(texel);
    return shade(texel,
                 shading == EVEN ? painter->gain
                                 : gains_along(painter->light->gain[group][painter->row],
                                               painter->light->step[group][painter->row]),
                 painter->haze);
}

DIO_INLINE void paint_flat_row(uint32_t *pixels, const DioCover *cover, const RowPainter *painter,
                               Groups band, int32_t y, Shading shading) {
    /* The first run of filled groups is usually all of them, and has the tightest loop. */
    unsigned run = first_run(band.filled);
    for (size_t group = run ? (size_t)first_group(run) : 0, end = run ? (size_t)group_past_last(run) : 0;
         group < end; group++)
        store(pixels + group * DIO_BLOCK, row_pixels(painter, group, shading));
    for (unsigned left = band.touched & ~run; left; left &= left - 1) {
        size_t group = (size_t)first_group(left);
        store_where(pixels + group * DIO_BLOCK, covered(cover, (int32_t)group * DIO_BLOCK, y),
                    row_pixels(painter, group, shading));
    }
}

DIO_INLINE void paint_flat_as(const DioTarget *target, const DioCover *cover, const DioFlatJob *job,
                              Shading shading) {
    Reach reach;
    measure_reach(&reach, cover);
    for (int32_t top = dio_block_start(reach.top); top < reach.bottom; top += DIO_BLOCK) {
        int32_t y0 = dio_max_int(top, reach.top);
        int32_t y1 = dio_min_int(top + DIO_BLOCK, reach.bottom);
        Groups band = groups_in(&reach, y0, y1);
        if (!band.touched) continue;
        DioRows rows;
        BandLight light;
        Lanes indices[DIO_BLOCK][DIO_GROUPS + SPARE_GROUPS];
        plan_rows(&rows, job, top);
        for (int32_t y = y0; y < y1; y++) index_row(indices[y - top], job, &rows, band, y - top);
        if (shading == MAPPED)
            light_band(&light, job, &rows, first_group(band.touched), group_past_last(band.touched));
        for (int32_t y = y0, row = y0 - top; y < y1; y++, row++) {
            const RowPainter painter = {job->look.texture.texels + rows.first_texel[row],
                                        indices[row],
                                        &light,
                                        row,
                                        ints(rows.gain[row]),
                                        bits(rows.haze[row])};
            paint_flat_row(target->pixels + y * target->stride, cover, &painter, band, y, shading);
        }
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
