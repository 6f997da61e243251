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

/* Like the shading, these are always constants. */
typedef enum Masking { FILLED, COVERED, CUT_OUT, CUT_OUT_BY_DEPTH, BLENDED } Masking;

/* How many texels a block's rows can lie in. Beyond FOUR, each half of it lies in four; a minified one is
 * fetched pixel by pixel. */
typedef enum Span { TWO, THREE, FOUR, HALVES, MINIFIED } Span;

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
    if (shading == PLAIN) return masking >= CUT_OUT ? texel : opaque(texel);
    Ints pixel = shade(texel, writer->gain, writer->haze);
    return masking >= CUT_OUT ? both(pixel, either(texel, bits(~DIO_OPAQUE))) : pixel;
}

DIO_INLINE void write_row(BlockWriter *writer, Ints pixel, Shading shading, Masking masking) {
    Ints shown = unless(writer->above_top, writer->above_bottom);
    if (masking == CUT_OUT || masking == CUT_OUT_BY_DEPTH) shown = both(shown, pixel);
    if (masking >= CUT_OUT_BY_DEPTH)
        shown = both(shown, exceeds(writer->nearness, load_floats(writer->depths)));
    if (masking == CUT_OUT_BY_DEPTH) store_where(writer->depths, shown, bits_of(writer->nearness));
    if (masking == BLENDED) pixel = blend(load(writer->pixels), pixel, shifted_down(pixel, 24));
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
    Ints alphas =
        shifted_down(either(either(texel[0], texel[1]), either(texel[span - 2], texel[span - 1])), 24);
    if (masking >= CUT_OUT && !any_sign(greater(alphas, ints(0)))) {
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

enum { BLOCKS = DIO_TILE_HEIGHT / DIO_BLOCK };

/* Eight columns of a wall, and where each of their blocks starts. */
typedef struct Strip {
    const DioTarget *target;
    const DioCover *cover;
    const DioColumns *columns;
    const uint32_t *texels;
    size_t x;
    int32_t first, end; /* blocks */
    Ints v_step;        /* 16.16 texels a row */
    Ints v[BLOCKS];
    Lanes texel[BLOCKS], lower_texel[BLOCKS];
    Ints gain[BLOCKS + 1]; /* under a lightmap */
} Strip;

static void light_strip(Strip *strip, DioLightmap map) {
    Floats light_x = load_floats(strip->columns->light_x + strip->x);
    Floats light_y = load_floats(strip->columns->light_y + strip->x);
    Floats light_y_step = load_floats(strip->columns->light_y_step + strip->x);
    Ints gain = load(strip->columns->gain + strip->x);
    LightSpot spots[BLOCKS + 1];
    Floats y = floats((float)(strip->first * DIO_BLOCK));
    for (int32_t i = strip->first, end = strip->end; i <= end; i++, y = plus(y, floats(DIO_BLOCK)))
        find_light(&spots[i], &map, light_x, plus(light_y, product(light_y_step, y)));
    for (int32_t i = strip->first, end = strip->end; i <= end; i++)
        strip->gain[i] = read_light(&spots[i], &map, gain);
}

DIO_INLINE Ints phase_at(const Strip *strip, int32_t y) {
    return add(load(strip->columns->phase + strip->x),
               times(load(strip->columns->phase_step + strip->x), ints(y)));
}

DIO_INLINE void start_blocks(Strip *strip, Span span) {
    Ints phase = phase_at(strip, strip->first * DIO_BLOCK);
    Ints block_step = shifted_up(load(strip->columns->phase_step + strip->x), 3);
    Ints height = load(strip->columns->height + strip->x);
    Ints first_texel = load(strip->columns->first_texel + strip->x);
    Ints half_block = shifted_up(strip->v_step, 2);
    for (int32_t i = strip->first, end = strip->end; span != MINIFIED && i < end;
         i++, phase = add(phase, block_step)) {
        Ints v = strip->v[i] = times(high_half(phase), height);
        store(&strip->texel[i], add(first_texel, high_half(v)));
        if (span == HALVES) store(&strip->lower_texel[i], add(first_texel, high_half(add(v, half_block))));
    }
}

DIO_INLINE void write_minified(BlockWriter *writer, const Strip *strip, int32_t y, Shading shading,
                               Masking masking) {
    const DioColumns *columns = strip->columns;
    Lanes indices[DIO_BLOCK];
    Ints phase = phase_at(strip, y);
    for (int row = 0; row < DIO_BLOCK; row++, phase = add(phase, load(columns->phase_step + strip->x)))
        store(&indices[row], add(load(columns->first_texel + strip->x),
                                 share_of_halves(high_half(phase), load(columns->height + strip->x))));
#pragma GCC unroll 1
    for (int row = 0; row < DIO_BLOCK; row++)
        write_row(writer, shaded(writer, gather_at(strip->texels, indices[row].of, 4), shading, masking),
                  shading, masking);
}

DIO_INLINE void paint_blocks(const Strip *strip, int32_t first, int32_t end, Span span, Shading shading,
                             Masking masking) {
    if (first >= end) return;
    const DioTarget target = *strip->target;
    const uint32_t *texels = strip->texels;
    size_t x = strip->x;
    ptrdiff_t y = (ptrdiff_t)first * DIO_BLOCK;
    Ints v_step = strip->v_step;
    BlockWriter writer = {
        .pixels = target.pixels + y * target.stride + x,
        .stride = target.stride,
        .gain = load(strip->columns->gain + x),
        .haze = load(strip->columns->haze + x),
        .above_top = subtract(ints((int32_t)y), load(strip->cover->top + x)),
        .above_bottom = subtract(ints((int32_t)y), load(strip->cover->bottom + x)),
        .depths = target.nearness + y * DIO_TILE_WIDTH + x,
        .nearness = load_floats(strip->columns->nearness + x),
    };
    for (ptrdiff_t i = first; i < end; i++) {
        if (masking < CUT_OUT) look_ahead(&target, writer.pixels, x / DIO_BLOCK);
        if (shading == MAPPED) {
            writer.gain = strip->gain[i];
            writer.gain_step = gain_step(writer.gain, strip->gain[i + 1]);
        }
        if (span == MINIFIED) {
            write_minified(&writer, strip, (int32_t)i * DIO_BLOCK, shading, masking);
        } else if (span == HALVES) {
            write_rows(&writer, texels, &strip->texel[i], strip->v[i], v_step, DIO_BLOCK / 2, 4, shading,
                       masking);
            write_rows(&writer, texels, &strip->lower_texel[i], add(strip->v[i], shifted_up(v_step, 2)),
                       v_step, DIO_BLOCK / 2, 4, shading, masking);
        } else {
            write_rows(&writer, texels, &strip->texel[i], strip->v[i], v_step, DIO_BLOCK, 2 + (int)span,
                       shading, masking);
        }
    }
}

DIO_INLINE void paint_strip(Strip *strip, Span span, Shading shading, DioHoles holes) {
    start_blocks(strip, span);
    if (holes == DIO_HOLES) paint_blocks(strip, strip->first, strip->end, span, shading, CUT_OUT);
    if (holes == DIO_HOLES_AND_DEPTH)
        paint_blocks(strip, strip->first, strip->end, span, shading, CUT_OUT_BY_DEPTH);
    if (holes == DIO_BLENDED) paint_blocks(strip, strip->first, strip->end, span, shading, BLENDED);
    if (holes != DIO_NO_HOLES) return;
    int32_t filled =
        dio_min_int((greatest(load(strip->cover->top + strip->x)) + DIO_BLOCK - 1) / DIO_BLOCK, strip->end);
    int32_t filled_end = dio_max_int(least(load(strip->cover->bottom + strip->x)) / DIO_BLOCK, filled);
    paint_blocks(strip, filled, filled_end, span, shading, FILLED);
#pragma GCC unroll 1
    for (int below = 0; below < 2; below++)
        paint_blocks(strip, below ? filled_end : strip->first, below ? strip->end : filled, span, shading,
                     COVERED);
}

DIO_INLINE void paint_columns_as(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                                 const DioLook *look, Shading shading, DioHoles holes) {
    Strip strip;
    strip.target = target;
    strip.cover = cover;
    strip.columns = columns;
    strip.texels = look->texture.texels;
    for (strip.x = (size_t)dio_block_start(cover->x0); strip.x < (size_t)cover->x1; strip.x += DIO_BLOCK) {
        strip.first = least(load(cover->top + strip.x)) / DIO_BLOCK;
        strip.end = (greatest(load(cover->bottom + strip.x)) + DIO_BLOCK - 1) / DIO_BLOCK;
        if (strip.first >= strip.end) continue;
        if (shading == MAPPED) light_strip(&strip, *look->lightmap);
        Ints height = load(columns->height + strip.x);
        Ints phase_step = load(columns->phase_step + strip.x);
        strip.v_step = shifted_down(times(shifted_down(phase_step, 8), height), 8);
        /* The most texels that a row can step, as 16.16. */
        Ints longest = add(times(high_half(phase_step), height), height);
        if (!any_sign(greater(longest, ints(65536 / 7)))) {
            paint_strip(&strip, TWO, shading, holes);
        } else if (!any_sign(greater(longest, ints(2 * 65536 / 7)))) {
            paint_strip(&strip, THREE, shading, holes);
        } else if (!any_sign(greater(longest, ints(3 * 65536 / 7)))) {
            paint_strip(&strip, FOUR, shading, holes);
        } else if (!any_sign(greater(longest, ints(65536)))) {
            paint_strip(&strip, HALVES, shading, holes);
        } else {
            paint_strip(&strip, MINIFIED, shading, holes);
        }
    }
}

void dio_vector_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                        const DioLook *look, DioHoles holes) {
    if (look->lightmap) {
        paint_columns_as(target, cover, columns, look, MAPPED, holes);
    } else if (dio_look_is_plain(look)) {
        paint_columns_as(target, cover, columns, look, PLAIN, holes);
    } else {
        paint_columns_as(target, cover, columns, look, EVEN, holes);
    }
}
