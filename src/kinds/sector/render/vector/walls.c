/* Upright surfaces. */
#include "kinds/sector/render/vector/kernels.h"

void dio_vector_plan_columns(DioColumns *columns, const DioCover *cover, const DioWallJob *shared_job) {
    const DioWallJob job = *shared_job; /* a local copy cannot change under the stores */
    float horizon = dio_clampf(job.horizon, -1e9F, 1e9F);
    int32_t horizon_row = (int32_t)horizon;
    for (int32_t at = dio_block_start(cover->x0); at < cover->x1; at += DIO_BLOCK) {
        Floats x = clamped(counting_from(at), (float)cover->x0, (float)(cover->x1 - 1));
        Floats nearness = max_floats(linear_at(job.nearness, x), floats(DIO_LEAST_NEARNESS));
        Floats depth = quotient(floats(1), nearness);
        Floats along = product(linear_at(job.along, x), depth);
        Mip mip = mip_of(&job.look, depth);
        Ints u = high_half(phase_of(linear_at(job.u, along)));
        store_floats(columns->nearness + at, nearness);
        store(columns->first_texel + at,
              add(mip.first_texel, texel_index(u, mip.size, ints(job.look.texture.pitch))));
        store(columns->height + at, high_half(mip.size));

        Floats v_step = scaled(depth, job.v_per_row);
        Ints phase_step = phase_of(v_step);
        Ints at_horizon_row =
            phase_of(plus(linear_at(job.v, along), scaled(v_step, (float)horizon_row - horizon)));
        store(columns->phase_step + at, phase_step);
        store(columns->phase + at, subtract(at_horizon_row, times(phase_step, ints(horizon_row))));

        Light light = faded_light(&job.look, depth);
        Floats light_step = scaled(depth, job.light_y_per_row);
        store(columns->gain + at, light.gain);
        store(columns->haze + at, light.haze);
        store_floats(columns->light_x + at, linear_at(job.light_x, along));
        store_floats(columns->light_y + at, minus(floats(job.light_y), scaled(light_step, horizon)));
        store_floats(columns->light_y_step + at, light_step);
    }
}

/* The gain at the top of each block, and under the last of each group. */
enum { KNOTS = DIO_TILE_HEIGHT / DIO_BLOCK + 1 };
typedef Ints WallLight[KNOTS][DIO_GROUPS];

static void light_groups(WallLight light, const DioCover *cover, const Reach *reach,
                         const DioColumns *columns, DioLightmap map) {
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        if (reach->any_top[group] == DIO_PAST_LAST_ROW) continue;
        Floats light_x = load_floats(columns->light_x + x);
        Floats light_y = load_floats(columns->light_y + x);
        Floats light_y_step = load_floats(columns->light_y_step + x);
        Ints gain = load(columns->gain + x);
        LightSpot spots[KNOTS];
        int32_t first = reach->any_top[group] / DIO_BLOCK;
        int32_t last = (reach->any_bottom[group] + DIO_BLOCK - 1) / DIO_BLOCK;
        Floats y = floats((float)(first * DIO_BLOCK));
        for (int32_t i = first; i <= last; i++, y = plus(y, floats(DIO_BLOCK)))
            find_light(&spots[i], &map, light_x, plus(light_y, product(light_y_step, y)));
        for (int32_t i = first; i <= last; i++) light[i][group] = read_light(&spots[i], &map, gain);
    }
}

/* Like the shading, these are always constants. */
typedef enum Masking { FILLED, COVERED, CUT_OUT } Masking;

/* How many texels a block's rows can lie in. Beyond FOUR, each half of it lies in four; a minified one is
 * fetched pixel by pixel. */
typedef enum Span { TWO, THREE, FOUR, HALVES, MINIFIED, SPANS } Span;

typedef struct Wall {
    DioTarget target;
    const DioCover *cover;
    const DioColumns *columns;
    const uint32_t *texels;
    Ints v_step[DIO_GROUPS]; /* 16.16 texels a row */
    unsigned groups[SPANS];
    WallLight light;
} Wall;

typedef struct BlockWriter {
    uint32_t *pixels;
    ptrdiff_t stride;
    Ints gain, gain_step, haze;
    Ints above_top, above_bottom; /* negative while the row is above these */
    float *depths;
    Floats nearness;
} BlockWriter;

DIO_INLINE void move_down(BlockWriter *writer, int count, Shading shading) {
    writer->pixels += count * writer->stride;
    writer->depths += (ptrdiff_t)count * DIO_TILE_WIDTH;
    writer->above_top = add(writer->above_top, ints(count));
    writer->above_bottom = add(writer->above_bottom, ints(count));
    for (int i = 0; shading == MAPPED && i < count; i++)
        writer->gain = add_halves(writer->gain, writer->gain_step);
}

/* What is cut out keeps its alpha. */
DIO_INLINE Ints shaded(const BlockWriter *writer, Ints texel, Shading shading, Masking masking) {
    if (shading == PLAIN) return masking == CUT_OUT ? texel : opaque(texel);
    Ints pixel = shade(texel, writer->gain, writer->haze);
    return masking == CUT_OUT ? both(pixel, either(texel, bits(~DIO_OPAQUE))) : pixel;
}

DIO_INLINE void write_row(BlockWriter *writer, Ints pixel, Shading shading, Masking masking) {
    Ints shown = unless(writer->above_top, writer->above_bottom);
    if (masking == CUT_OUT) {
        shown = both(both(shown, pixel), exceeds(writer->nearness, load_floats(writer->depths)));
        store_where(writer->depths, shown, bits_of(writer->nearness));
    }
    if (masking == FILLED) {
        store(writer->pixels, pixel);
    } else {
        store_where(writer->pixels, shown, pixel);
    }
    move_down(writer, 1, shading);
}

/* Writes `count` rows that lie within `span` texels, from `v` on. Even light is the same all down a column,
 * so then each texel is shaded once, and not each pixel. */
DIO_INLINE void write_rows(BlockWriter *writer, const uint32_t *texels, const Lanes *first, Ints v,
                           Ints v_step, int count, int span, Shading shading, Masking masking) {
    Ints texel[4];
    gather_four(texel, texels, first);
    if (masking == CUT_OUT &&
        !any_sign(either(either(texel[0], texel[1]), either(texel[span - 2], texel[span - 1])))) {
        move_down(writer, count, shading);
        return;
    }
    for (int i = 0; shading != MAPPED && i < span; i++) texel[i] = shaded(writer, texel[i], shading, masking);
    /* Their signs are the two bits of the count of texels passed. */
    Ints odd = shifted_down(shifted_up(v, 16), 1);
    Ints late = shifted_down(odd, 1);
#pragma GCC unroll 8
    for (int row = 0; row < count; row++) {
        int last = (row * (span - 1) + count - 2) / (count - 1);
        Ints picked = last == 0 ? texel[0] : choose(odd, texel[1], texel[0]);
        if (last > 1) picked = choose(late, last == 2 ? texel[2] : choose(odd, texel[3], texel[2]), picked);
        write_row(writer, shading == MAPPED ? shaded(writer, picked, shading, masking) : picked, shading,
                  masking);
        odd = add(odd, shifted_up(v_step, 15));
        late = add(late, shifted_up(v_step, 14));
    }
}

DIO_INLINE Ints phase_at(const DioColumns *columns, size_t x, int32_t y) {
    return add(load(columns->phase + x), times(load(columns->phase_step + x), ints(y)));
}

DIO_INLINE void write_minified(BlockWriter *writer, const Wall *wall, size_t x, int32_t y, Shading shading,
                               Masking masking) {
    const DioColumns *columns = wall->columns;
    Lanes indices[DIO_BLOCK];
    Ints phase = phase_at(columns, x, y);
    for (int row = 0; row < DIO_BLOCK; row++, phase = add(phase, load(columns->phase_step + x)))
        store(&indices[row], add(load(columns->first_texel + x),
                                 share_of_halves(high_half(phase), load(columns->height + x))));
#pragma GCC unroll 1
    for (int row = 0; row < DIO_BLOCK; row++)
        write_row(writer, shaded(writer, gather_at(wall->texels, indices[row].of, 4), shading, masking),
                  shading, masking);
}

/* Where a block starts in the texture. */
typedef struct BlockStart {
    Ints v; /* 16.16 */
    Lanes texel, lower_texel;
} BlockStart;

DIO_INLINE void start_blocks(BlockStart *starts, const Wall *wall, unsigned groups, int32_t y) {
    const DioColumns *columns = wall->columns;
    for (size_t group = (size_t)first_group(groups), end = (size_t)group_past_last(groups); group < end;
         group++) {
        size_t x = group * DIO_BLOCK;
        starts[group].v = times(high_half(phase_at(columns, x, y)), load(columns->height + x));
        store(&starts[group].texel, add(load(columns->first_texel + x), high_half(starts[group].v)));
    }
    for (unsigned left = groups & wall->groups[HALVES]; left; left &= left - 1) {
        size_t group = (size_t)first_group(left);
        Ints v = add(starts[group].v, shifted_up(wall->v_step[group], 2));
        store(&starts[group].lower_texel, add(load(columns->first_texel + group * DIO_BLOCK), high_half(v)));
    }
}

DIO_INLINE void paint_blocks(const Wall *wall, const BlockStart *starts, unsigned groups, int32_t y,
                             Span span, Shading shading, Masking masking) {
    const DioColumns *columns = wall->columns;
    const DioCover *cover = wall->cover;
    const DioTarget target = wall->target;
    const uint32_t *texels = wall->texels;
    for (unsigned left = groups & wall->groups[span]; left; left &= left - 1) {
        size_t group = (size_t)first_group(left);
        size_t x = group * DIO_BLOCK;
        BlockWriter writer = {
            .pixels = target.pixels + y * target.stride + x,
            .stride = target.stride,
            .gain = shading == MAPPED ? wall->light[y / DIO_BLOCK][group] : load(columns->gain + x),
            .haze = load(columns->haze + x),
            .above_top = subtract(ints(y), load(cover->top + x)),
            .above_bottom = subtract(ints(y), load(cover->bottom + x)),
            .depths = target.nearness + (ptrdiff_t)y * DIO_TILE_WIDTH + x,
            .nearness = load_floats(columns->nearness + x),
        };
        if (shading == MAPPED)
            writer.gain_step = gain_step(writer.gain, wall->light[y / DIO_BLOCK + 1][group]);
        const BlockStart *start = &starts[group];
        Ints v_step = wall->v_step[group];
        if (span == MINIFIED) {
            write_minified(&writer, wall, x, y, shading, masking);
        } else if (span == HALVES) {
            write_rows(&writer, texels, &start->texel, start->v, v_step, DIO_BLOCK / 2, 4, shading, masking);
            write_rows(&writer, texels, &start->lower_texel, add(start->v, shifted_up(v_step, 2)), v_step,
                       DIO_BLOCK / 2, 4, shading, masking);
        } else {
            write_rows(&writer, texels, &start->texel, start->v, v_step, DIO_BLOCK, 2 + (int)span, shading,
                       masking);
        }
    }
}

DIO_INLINE void paint_band(const Wall *wall, const BlockStart *starts, unsigned groups, int32_t y,
                           Shading shading, Masking masking) {
    if (!groups) return;
    paint_blocks(wall, starts, groups, y, TWO, shading, masking);
    paint_blocks(wall, starts, groups, y, THREE, shading, masking);
    paint_blocks(wall, starts, groups, y, FOUR, shading, masking);
    paint_blocks(wall, starts, groups, y, HALVES, shading, masking);
    paint_blocks(wall, starts, groups, y, MINIFIED, shading, masking);
}

static void sort_groups(Wall *wall) {
    const DioColumns *columns = wall->columns;
    memset(wall->groups, 0, sizeof wall->groups);
    for (int32_t x = dio_block_start(wall->cover->x0); x < wall->cover->x1; x += DIO_BLOCK) {
        Ints height = load(columns->height + x);
        Ints phase_step = load(columns->phase_step + x);
        Ints longest = add(times(high_half(phase_step), height), height);
        wall->v_step[x / DIO_BLOCK] = shifted_down(times(shifted_down(phase_step, 8), height), 8);
        Span span = any_sign(greater(longest, ints(65536)));
        for (int texels = 1; texels < 4; texels++)
            span += any_sign(greater(longest, ints(texels * 65536 / (DIO_BLOCK - 1))));
        wall->groups[span] |= 1U << x / DIO_BLOCK;
    }
}

DIO_INLINE void paint_columns_as(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                                 const DioLook *look, Shading shading, bool cut_out) {
    Reach reach;
    Wall wall;
    wall.target = *target;
    wall.cover = cover;
    wall.columns = columns;
    wall.texels = look->texture.texels;
    measure_reach(&reach, cover);
    sort_groups(&wall);
    if (shading == MAPPED) light_groups(wall.light, cover, &reach, columns, *look->lightmap);
    for (int32_t y = dio_block_start(reach.top); y < reach.bottom; y += DIO_BLOCK) {
        Groups band = groups_in(&reach, y, y + DIO_BLOCK);
        BlockStart starts[DIO_GROUPS];
        if (!band.touched) continue;
        start_blocks(starts, &wall, band.touched, y);
        if (cut_out) {
            paint_band(&wall, starts, band.touched, y, shading, CUT_OUT);
        } else {
            paint_band(&wall, starts, band.filled, y, shading, FILLED);
            paint_band(&wall, starts, band.touched & ~band.filled, y, shading, COVERED);
        }
    }
}

DIO_INLINE void paint_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                              const DioLook *look, bool cut_out) {
    if (look->lightmap) {
        paint_columns_as(target, cover, columns, look, MAPPED, cut_out);
    } else if (dio_look_is_plain(look)) {
        paint_columns_as(target, cover, columns, look, PLAIN, cut_out);
    } else {
        paint_columns_as(target, cover, columns, look, EVEN, cut_out);
    }
}

void dio_vector_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                        const DioLook *look) {
    paint_columns(target, cover, columns, look, false);
}

void dio_vector_cutout(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                       const DioLook *look) {
    paint_columns(target, cover, columns, look, true);
}
