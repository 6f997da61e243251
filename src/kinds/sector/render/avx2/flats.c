/* Level surfaces in AVX2. */
#include "kinds/sector/render/avx2/kernels.h"

/* The gain of each row of a band at the left edge of each group, and its step from there. */
typedef struct BandLight {
    alignas(32) int32_t gain[DIO_GROUPS + 1][DIO_BLOCK];
    int32_t step[DIO_GROUPS][DIO_BLOCK];
} BandLight;

DIO_INLINE Floats flat_axis_at(DioFlatAxis axis, Floats depth, int32_t x) {
    return floats(axis.eye) + depth * floats(dio_linear_at(axis.ray, (float)x));
}

static void light_band(BandLight *light, const DioFlatJob *job, const DioRows *rows, int32_t first,
                       int32_t end) {
    const DioLightmap map = *job->look.lightmap;
    Floats depth = _mm256_load_ps(rows->depth);
    Ints row_gain = both_halves(load(rows->gain));
    for (int32_t group = first; group <= end; group++)
        store(light->gain[group], light_at(&map, flat_axis_at(job->light_x, depth, group * DIO_BLOCK),
                                           flat_axis_at(job->light_y, depth, group * DIO_BLOCK), row_gain));
    for (int32_t group = first; group < end; group++)
        store(light->step[group], gain_step(load(light->gain[group]), load(light->gain[group + 1])));
}

DIO_INLINE void paint_flat_row(uint32_t *pixels, const DioCover *cover, const DioFlatJob *job,
                               const DioRows *rows, const BandLight *light, Groups band, int32_t y,
                               Shading shading) {
    int32_t row = y & (DIO_BLOCK - 1);
    int32_t first = first_group(band.touched);
    int32_t end = group_past_last(band.touched);
    const uint32_t *texels = job->look.texture.texels + rows->first_texel[row];
    Ints columns = add(ints(first * DIO_BLOCK), lane_numbers());
    Ints u = add(bits(rows->u[row]), times(bits(rows->u_step[row]), columns));
    Ints v = add(bits(rows->v[row]), times(bits(rows->v_step[row]), columns));
    Ints u_step = _mm256_slli_epi32(bits(rows->u_step[row]), 3);
    Ints v_step = _mm256_slli_epi32(bits(rows->v_step[row]), 3);
    Ints size = ints(rows->size[row]);
    Ints pitch_and_one = ints(job->look.texture.pitch | 1 << 16);
    Ints gain = both_halves(ints(rows->gain[row]));
    Ints haze = bits(rows->haze[row]);
    for (int32_t group = first; group < end; group++, u = add(u, u_step), v = add(v, v_step)) {
        Ints texel =
            gather(texels, texel_index(_mm256_blend_epi16(high_half(u), v, 0xAA), size, pitch_and_one), 4);
        if (shading == MAPPED) gain = gains_along(light->gain[group][row], light->step[group][row]);
        Ints pixel = shading == PLAIN ? opaque(texel) : shade(texel, gain, haze);
        store_covered(pixels, cover, band, group, y, pixel);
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
        dio_plan_rows(&rows, job, top);
        if (shading == MAPPED)
            light_band(&light, job, &rows, first_group(band.touched), group_past_last(band.touched));
        for (int32_t y = y0; y < y1; y++)
            paint_flat_row(target->pixels + y * target->stride, cover, job, &rows, &light, band, y, shading);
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
