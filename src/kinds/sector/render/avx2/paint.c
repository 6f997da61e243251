#include "kinds/sector/render/avx2/kernels.h"

DIO_INLINE Ints first_rows(DioLinear line, int32_t x, DioRect area) {
    return truncated(
        _mm256_ceil_ps(clamped(linear_at(line, counting_from(x)), (float)area.y0, (float)area.y1)));
}

static bool add_cover(DioCover *cover, DioRect area, DioLinear top, DioLinear bottom) {
    Ints tops[DIO_GROUPS];
    Ints bottoms[DIO_GROUPS];
    Ints gaps = ints(0);
    for (int32_t x = dio_block_start(area.x0), i = 0; x < area.x1; x += DIO_BLOCK, i++) {
        Ints y0 = first_rows(top, x, area);
        Ints y1 = first_rows(bottom, x, area);
        Ints used =
            within(add(ints(x), lane_numbers()), ints(area.x0), ints(area.x1)) & _mm256_cmpgt_epi32(y1, y0);
        Ints old_top = load(cover->top + x);
        Ints old_bottom = load(cover->bottom + x);
        gaps |= used & _mm256_cmpgt_epi32(old_bottom, ints(0)) &
                (_mm256_cmpgt_epi32(y0, old_bottom) | _mm256_cmpgt_epi32(old_top, y1));
        tops[i] = choose(used, _mm256_min_epi32(old_top, y0), old_top);
        bottoms[i] = _mm256_max_epi32(old_bottom, y1 & used);
    }
    if (signs(gaps)) return false;
    for (int32_t x = dio_block_start(area.x0), i = 0; x < area.x1; x += DIO_BLOCK, i++) {
        store(cover->top + x, tops[i]);
        store(cover->bottom + x, bottoms[i]);
    }
    cover->x0 = dio_min_int(cover->x0, area.x0);
    cover->x1 = dio_max_int(cover->x1, area.x1);
    return true;
}

const DioPaint dio_paint_avx2 = {
    .cover = add_cover,
    .plan_columns = dio_avx2_plan_columns,
    .columns = dio_avx2_columns,
    .cutout = dio_avx2_cutout,
    .flat = dio_avx2_flat,
    .slope = dio_avx2_slope,
    .plane = dio_avx2_plane,
    .nearness = dio_avx2_nearness,
    .thing = dio_avx2_thing,
};
