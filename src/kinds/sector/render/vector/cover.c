/* Covers, and the table of the vector loops. */
#include "kinds/sector/render/vector/kernels.h"

DIO_INLINE Ints first_rows(DioLinear line, int32_t x, DioRect area) {
    return rounded_up(clamped(linear_at(line, counting_from(x)), (float)area.y0, (float)area.y1));
}

static bool add_cover(DioCover *cover, DioRect area, DioLinear top, DioLinear bottom) {
    Ints tops[DIO_GROUPS];
    Ints bottoms[DIO_GROUPS];
    Ints gaps = ints(0);
    for (int32_t x = dio_block_start(area.x0), i = 0; x < area.x1; x += DIO_BLOCK, i++) {
        Ints y0 = first_rows(top, x, area);
        Ints y1 = first_rows(bottom, x, area);
        Ints used = both(within(add(ints(x), lane_numbers()), ints(area.x0), ints(area.x1)), greater(y1, y0));
        Ints old_top = load(cover->top + x);
        Ints old_bottom = load(cover->bottom + x);
        Ints apart = either(greater(y0, old_bottom), greater(old_top, y1));
        gaps = either(gaps, both(both(used, greater(old_bottom, ints(0))), apart));
        tops[i] = choose(used, min_ints(old_top, y0), old_top);
        bottoms[i] = max_ints(old_bottom, both(y1, used));
    }
    if (any_sign(gaps)) return false;
    for (int32_t x = dio_block_start(area.x0), i = 0; x < area.x1; x += DIO_BLOCK, i++) {
        store(cover->top + x, tops[i]);
        store(cover->bottom + x, bottoms[i]);
    }
    cover->x0 = dio_min_int(cover->x0, area.x0);
    cover->x1 = dio_max_int(cover->x1, area.x1);
    return true;
}

const DioPaint dio_paint_vector = {
    .cover = add_cover,
    .plan_columns = dio_vector_plan_columns,
    .columns = dio_vector_columns,
    .cutout = dio_vector_cutout,
    .flat = dio_vector_flat,
    .slope = dio_vector_slope,
    .plane = dio_vector_plane,
    .nearness = dio_vector_nearness,
    .thing = dio_vector_thing,
};
