/* Level surfaces in AVX2. */
#include "kinds/sector/render/avx2/kernels.h"

DIO_INLINE Floats flat_axis_at(DioFlatAxis axis, Floats depth, Floats x) {
    return floats(axis.eye) + depth * linear_at(axis.ray, x);
}

DIO_INLINE void plan_rows(DioRows *rows, const DioFlatJob *job, int32_t first_row) {
    Floats from_horizon = _mm256_andnot_ps(floats(-0.0F), counting_from(first_row) - floats(job->horizon));
    Floats depth = floats(job->depth_times_rows) / _mm256_max_ps(from_horizon, floats(1e-3F));
    Mip mip = mip_of(&job->look, depth);
    Light light = faded_light(&job->look, depth);
    store(rows->first_texel, mip.first_texel);
    store(rows->size, mip.size);
    store(rows->u, phase_of(flat_axis_at(job->u, depth, floats(0))));
    store(rows->v, phase_of(flat_axis_at(job->v, depth, floats(0))));
    store(rows->u_step, phase_of(depth * floats(job->u.ray.slope)));
    store(rows->v_step, phase_of(depth * floats(job->v.ray.slope)));
    store(rows->gain, light.gain);
    store(rows->haze, light.haze);
    _mm256_store_ps(rows->depth, depth);
}

/* The gain of each row of a band at the left edge of each group, and its step from there. */
typedef struct BandLight {
    alignas(32) int32_t gain[DIO_GROUPS + 1][DIO_BLOCK];
    int32_t step[DIO_GROUPS][DIO_BLOCK];
} BandLight;

static void light_band(BandLight *light, const DioFlatJob *job, const DioRows *rows, int32_t first,
                       int32_t end) {
    const DioLightmap map = *job->look.lightmap;
    Floats depth = _mm256_load_ps(rows->depth);
    LightSpot spots[DIO_GROUPS + 1];
    Floats x = floats((float)(first * DIO_BLOCK));
    for (int32_t group = first; group <= end; group++, x += floats(DIO_BLOCK))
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
    Ints columns = add(ints(first * DIO_BLOCK), lane_numbers());
    Ints u = add(bits(rows->u[row]), times(bits(rows->u_step[row]), columns));
    Ints v = add(bits(rows->v[row]), times(bits(rows->v_step[row]), columns));
    Ints u_step = _mm256_slli_epi32(bits(rows->u_step[row]), 3);
    Ints v_step = _mm256_slli_epi32(bits(rows->v_step[row]), 3);
    Ints size = ints(rows->size[row]);
    Ints pitch_and_one = ints(job->look.texture.pitch | 1 << 16);
#pragma GCC unroll 2
    for (int32_t group = first, end = group_past_last(band.touched); group < end;
         group++, u = add(u, u_step), v = add(v, v_step))
        store(&indices[group], texel_index(_mm256_blend_epi16(high_half(u), v, 0xAA), size, pitch_and_one));
}

DIO_INLINE void paint_flat_row(uint32_t *pixels, const DioCover *cover, const DioFlatJob *job,
                               const DioRows *rows, const Lanes *indices, const BandLight *light, Groups band,
                               int32_t y, Shading shading) {
    int32_t row = y & (DIO_BLOCK - 1);
    const uint32_t *texels = job->look.texture.texels + rows->first_texel[row];
    Ints gain = ints(rows->gain[row]);
    Ints haze = bits(rows->haze[row]);
    for (int32_t group = first_group(band.touched), end = group_past_last(band.touched); group < end;
         group++) {
        Ints texel = gather_at(texels, indices[group].of, 4);
        if (shading == MAPPED) gain = gains_along(light->gain[group][row], light->step[group][row]);
        store_covered(pixels, cover, band, group, y,
                      shading == PLAIN ? opaque(texel) : shade(texel, gain, haze));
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
        Lanes indices[DIO_BLOCK][DIO_GROUPS];
        plan_rows(&rows, job, top);
        for (int32_t y = y0; y < y1; y++) index_row(indices[y - top], job, &rows, band, y - top);
        if (shading == MAPPED)
            light_band(&light, job, &rows, first_group(band.touched), group_past_last(band.touched));
        for (int32_t y = y0; y < y1; y++)
            paint_flat_row(target->pixels + y * target->stride, cover, job, &rows, indices[y - top], &light,
                           band, y, shading);
    }
}

void dio_avx2_flat(const DioTarget *target, const DioCover *cover, const DioFlatJob *job) {
    if (job->look.lightmap) {
        paint_flat_as(target, cover, job, MAPPED);
    } else if (dio_look_is_plain(&job->look)) {
        paint_flat_as(target, cover, job, PLAIN);
    } else {
        paint_flat_as(target, cover, job, EVEN);
    }
}
