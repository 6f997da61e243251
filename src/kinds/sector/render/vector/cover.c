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

static void trim_cover(DioCover *cover, DioLinear top, DioLinear bottom) {
    const DioRect tile = {0, 0, DIO_TILE_WIDTH, DIO_TILE_HEIGHT};
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        Ints y0 = max_ints(load(cover->top + x), first_rows(top, x, tile));
        Ints y1 = min_ints(load(cover->bottom + x), first_rows(bottom, x, tile));
        store(cover->top + x, choose(greater(y1, y0), y0, ints(DIO_PAST_LAST_ROW)));
        store(cover->bottom + x, both(greater(y1, y0), y1));
    }
}

const DioPaint dio_paint_vector = {
    .cover = add_cover,
    .trim = trim_cover,
    .plan_columns = dio_vector_plan_columns,
    .columns = dio_vector_columns,
    .flat = dio_vector_flat,
    .slope = dio_vector_slope,
    .plane = dio_vector_plane,
    .nearness = dio_vector_nearness,
    .thing = dio_vector_thing,
};
